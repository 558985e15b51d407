//! An analysis as JSON. Every key here is a promise.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::algebra::{Grid, Matrix};
use crate::diagnostic::{Diagnostic, Lines};
use crate::eval::{Analysis, Answer, Outcome, SpaceValue, Value, why_irreducible};
use crate::puzzle::methods::{Ending, Method};
use crate::puzzle::rowops::Reduction;
use crate::puzzle::shortest::Presses;
use crate::syntax::tree::TaskKind;

/// The version of every JSON document that puz prints.
pub const FORMAT: u32 = 1;
/// From here on, a reader that keeps numbers as doubles would round them.
const FIRST_INEXACT: u64 = 1 << 53;

/// The entry of one file in the list `files`.
pub fn file(path: &str, analysis: &Analysis) -> String {
    #[derive(serde::Serialize)]
    struct File<'a> {
        path: &'a str,
        results: Vec<StepResult<'a>>,
        diagnostics: Vec<Problem>,
    }
    let lines = Lines::new(&analysis.notebook.text);
    let results = analysis.evaluated.iter().enumerate().filter_map(|(statement, evaluated)| {
        let line = lines.line(analysis.statements()[statement].span.start);
        Some(StepResult { analysis, statement, line, outcome: evaluated.outcome.as_ref()? })
    });
    let diagnostics =
        analysis.diagnostics.iter().map(|diagnostic| Problem::new(diagnostic, &lines)).collect();
    serde_json::to_string(&File { path, results: results.collect(), diagnostics })
        .expect("every key is a string")
}

/// The whole document, from the entries of its files.
pub fn document(files: &[String]) -> String {
    format!("{{\"format\":{FORMAT},\"files\":[{}]}}\n", files.join(","))
}

/// A diagnostic with its place in the file. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// `"error"`, `"warning"` or `"hint"`.
    pub severity: &'static str,
    /// A code such as `"not-solved"`, which keeps its meaning in every release.
    pub code: &'static str,
    /// What is wrong. The wording may change.
    pub message: String,
    /// What to try.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The line on which it starts.
    pub line: usize,
    /// The column at which it starts.
    pub column: usize,
    /// The line on which it ends.
    pub end_line: usize,
    /// The column just after its end.
    pub end_column: usize,
}

impl Problem {
    pub(crate) fn new(diagnostic: &Diagnostic, lines: &Lines) -> Self {
        let ((line, column), (end_line, end_column)) =
            (lines.position(diagnostic.span.start), lines.position(diagnostic.span.end));
        let (message, hint) = (diagnostic.message.clone(), diagnostic.hint.clone());
        Self {
            severity: diagnostic.severity.name(),
            code: diagnostic.code.name(),
            message,
            hint,
            line,
            column,
            end_line,
            end_column,
        }
    }
}

struct StepResult<'a> {
    analysis: &'a Analysis,
    statement: usize,
    line: usize,
    outcome: &'a Outcome,
}

impl StepResult<'_> {
    fn kind(&self) -> &'static str {
        match (self.outcome, self.analysis.task(self.statement).map(|task| &task.kind)) {
            (Outcome::Show(_), _) => "show",
            (Outcome::Check(_), _) => "check",
            (Outcome::Survey(_), _) => "survey",
            (Outcome::Census(_), _) => "census",
            (_, Some(TaskKind::Solve { .. })) => "solve",
            (_, Some(TaskKind::Reduce { .. })) => "reduce",
            (_, Some(TaskKind::Explain)) => "explain",
            _ => "find",
        }
    }
}

impl Serialize for StepResult<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("kind", self.kind())?;
        if let Some(id) = self.analysis.exercise_id(self.statement) {
            map.serialize_entry("exercise", id)?;
        }
        match self.outcome {
            Outcome::Show(values) => {
                map.serialize_entry("values", &values.iter().map(Json).collect::<Vec<_>>())?
            }
            Outcome::Check(holds) => map.serialize_entry("holds", holds)?,
            Outcome::Survey(survey) => {
                map.serialize_entry("value", &*survey.nullities)?;
                survey
                    .footnote()
                    .map(|footnote| map.serialize_entry("footnote", footnote))
                    .transpose()?;
            }
            Outcome::Census(census) => map.serialize_entry("value", &Json(&*census.counts))?,
            Outcome::Answer(answer) => answer_entries(&mut map, answer)?,
            Outcome::Verdict { verdict, count } => {
                map.serialize_entry("verdict", verdict.name())?;
                count
                    .map(|count| map.serialize_entry("count", &Json(&BigInt::from(count))))
                    .transpose()?;
            }
        }
        map.end()
    }
}

fn answer_entries<M: SerializeMap>(map: &mut M, answer: &Answer) -> Result<(), M::Error> {
    let solved = |map: &mut M, pattern: &Grid| {
        map.serialize_entry("status", "solved")?;
        map.serialize_entry("presses", &Json(pattern))?;
        map.serialize_entry("count", &Json(&BigInt::from(pattern.sum())))
    };
    let disproved = |map: &mut M, witness: &Grid| {
        map.serialize_entry("status", "impossible")?;
        map.serialize_entry("witness", &Json(witness))
    };
    let ended = |map: &mut M, status: &str, reason: &str| {
        map.serialize_entry("status", status)?;
        map.serialize_entry("reason", reason)
    };
    match answer {
        Answer::Presses(_, presses) => match &**presses {
            Presses::Found(solution) => solved(map, &solution.pattern)?,
            Presses::Impossible { witness } => disproved(map, witness)?,
        },
        Answer::Worked(question, worked) => {
            match &worked.ending {
                Ending::Solved(pattern) => {
                    solved(map, pattern)?;
                    let at_least = match question.method {
                        Some(Method::Search) => pattern.sum(),
                        // The others prove nothing about length, except that a change needs a press.
                        _ => u64::from(!question.still_needed(&question.board).is_zero()),
                    };
                    map.serialize_entry("optimal", &(pattern.sum() == at_least))?;
                    map.serialize_entry("at_least", &at_least)?;
                }
                Ending::Impossible { witness } => disproved(map, witness)?,
                Ending::Stuck { why, solvable } => {
                    ended(map, "stuck", why)?;
                    map.serialize_entry("solvable", solvable)?;
                }
            }
            map.serialize_entry("method", &question.method.map(|method| method.name()))?;
            worked
                .stages
                .as_ref()
                .map(|stages| {
                    map.serialize_entry("stages", &stages.iter().map(Json).collect::<Vec<_>>())
                })
                .transpose()?;
        }
        Answer::Reduction(question, reduction) => match &**reduction {
            Reduction::Found(route) => {
                map.serialize_entry("status", "solved")?;
                map.serialize_entry(
                    "operations",
                    &route.operations.iter().map(ToString::to_string).collect::<Vec<_>>(),
                )?;
                map.serialize_entry("count", &route.count())?;
                map.serialize_entry("result", &Json(&route.result))?;
                if question.by_elimination {
                    map.serialize_entry("method", Method::Elimination.name())?;
                }
                if let Some(stages) = question.stages(route) {
                    map.serialize_entry("stages", &stages.iter().map(Json).collect::<Vec<_>>())?;
                }
            }
            Reduction::Impossible(obstacle) => {
                ended(map, "impossible", &why_irreducible(*obstacle, question.matrix.grid.ring()))?
            }
        },
        Answer::Value(value) => map.serialize_entry("value", &Json(value))?,
        Answer::Values(values) => {
            let named = values.iter().map(|(name, value)| (name, Json(value)));
            map.serialize_entry("unknowns", &named.collect::<std::collections::BTreeMap<_, _>>())?
        }
        Answer::Undefined(why) => ended(map, "impossible", why)?,
    }
    if let Some(length) = answer.length() {
        map.serialize_entry("optimal", &length.is_proven())?;
        map.serialize_entry("at_least", &Json(&BigInt::from(length.at_least)))?;
    }
    Ok(())
}

/// Writes a value straight out, since a tree of JSON for a large grid would not fit in memory.
pub struct Json<'a, T>(pub &'a T);

impl Serialize for Json<'_, BigInt> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_i64().filter(|integer| integer.unsigned_abs() < FIRST_INEXACT) {
            Some(integer) => serializer.serialize_i64(integer),
            None => serializer.collect_str(self.0),
        }
    }
}

impl Serialize for Json<'_, Vec<BigUint>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        for count in self.0 {
            list.serialize_element(&Json(&BigInt::from(count.clone())))?;
        }
        list.end()
    }
}

impl Serialize for Json<'_, Grid> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.0.rows()).map(|row| self.0.row(row).collect::<Vec<_>>()))
    }
}

/// Over the rationals, each entry is written as a number is.
impl Serialize for Json<'_, Matrix> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Matrix::Modular(grid) => Json(&**grid).serialize(serializer),
            Matrix::Rational(fractions) => {
                let rows = fractions.entries().chunks(self.0.cols());
                serializer.collect_seq(rows.map(|row| row.iter().map(Json).collect::<Vec<_>>()))
            }
        }
    }
}

impl Serialize for Json<'_, BigRational> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.is_integer() {
            true => Json(self.0.numer()).serialize(serializer),
            false => serializer.collect_str(self.0),
        }
    }
}

impl Serialize for Json<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Number(number) => Json(number).serialize(serializer),
            Value::Residue(residue, _) => serializer.serialize_u32(*residue),
            Value::Truth(truth) => serializer.serialize_bool(*truth),
            Value::Grid(value) => Json(&value.grid).serialize(serializer),
            Value::Set(set) if let Some(space) = set.as_space() => {
                serializer.collect_map([("space", Json(space))])
            }
            Value::Set(set) => {
                let members: Vec<_> = set.members().collect();
                serializer.collect_map([("set", members.iter().map(Json).collect::<Vec<_>>())])
            }
        }
    }
}

impl Serialize for Json<'_, SpaceValue> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let space = &self.0.space;
        let entries = |row: &Matrix| -> Vec<_> {
            row.entries().map(|entry| Value::scalar(&entry, space.ring())).collect()
        };
        let point = space.point().map(entries);
        let directions: Vec<_> = space.directions().map(|row| entries(&row)).collect();
        let point = point.as_ref().map(|it| it.iter().map(Json).collect::<Vec<_>>());
        let directions: Vec<Vec<_>> =
            directions.iter().map(|it| it.iter().map(Json).collect()).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("point", &point)?;
        map.serialize_entry("directions", &directions)?;
        map.end()
    }
}
