//! Results as lines of the language. Those of a task can be pasted into its braces as they stand,
//! so whatever is not work is a comment.

use num_bigint::BigUint;

use super::analysis::Outcome;
use super::searches::{way_round, why_irreducible};
use super::set::Set;
use super::space::SpaceValue;
use super::survey::Survey;
use super::task::{Answer, Length, ReduceQuestion, SolveQuestion};
use super::value::Value;
use crate::algebra::{Grid, Matrix, Scalar};
use crate::board::Look;
use crate::puzzle::methods::{Ending, Figure, Worked};
use crate::puzzle::rowops::{Reduction, Route, RowOperation};
use crate::puzzle::shortest::Presses;
use crate::syntax::print::Literal;
use crate::wording::counted;

const LINE_WIDTH: usize = 80;
/// A grid that is wider than this on one line gets a line for each row.
const INLINE_WIDTH: usize = 24;
/// More moves than this are easier to read as a pattern.
const MOVES_LISTED: u64 = 60;
const READABLE_SIDE: usize = 64;
const READABLE_ENTRIES: usize = 400;
const READABLE_OPERATIONS: usize = 200;
const READABLE_DIAMETER: usize = 200;
const READABLE_DIGITS: usize = 400;
const READABLE_BITS: u64 = READABLE_DIGITS as u64 * 10 / 3;
/// The matrices of a reduction's steps are shown if they have no more entries than this in all.
const STAGE_ENTRIES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What is too big to read is summarised in a comment.
    Readable,
    Whole,
}

impl Detail {
    fn shows(self, rows: usize, cols: usize) -> bool {
        self == Self::Whole || rows.max(cols) <= READABLE_SIDE || rows * cols <= READABLE_ENTRIES
    }

    fn has_room_for(self, literal: Literal) -> bool {
        self.shows(literal.frame().rows, literal.frame().cols)
    }

    /// A grid after some words, or a comment in place of both.
    fn grid(self, words: &str, grid: &Matrix, bar: Option<usize>, look: &Look) -> Vec<String> {
        let literal = Literal { grid, bar, look };
        if !self.has_room_for(literal) {
            return vec![format!(
                "# {words}a {} grid with {} other than 0 (`--json` has it whole)",
                grid.size(),
                counted(grid.weight(), "entry")
            )];
        }
        if self == Self::Readable && grid.bits().longest() > READABLE_BITS {
            let size = grid.size();
            return vec![format!(
                "# {words}a {size} grid with numbers too long to read (`--json` has it whole)"
            )];
        }
        let inline =
            (grid.size().area() <= INLINE_WIDTH && grid.cols() == 1).then(|| literal.inline());
        let mut lines = inline.map_or_else(|| literal.lines(), |line| vec![line]);
        lines[0].insert_str(0, words);
        lines
    }
}

impl Outcome {
    /// What `=>` lines hold. A check or a verdict has none, since its diagnostics say it all.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Show(values) => {
                let each: Vec<_> =
                    values.iter().map(|value| value.lines(Detail::Readable)).collect();
                let plain =
                    each.iter().all(|lines| matches!(&lines[..], [line] if !line.starts_with('#')));
                let together = each.concat().join(", ");
                if plain && together.len() <= LINE_WIDTH { vec![together] } else { each.concat() }
            }
            Self::Survey(survey) => survey_lines(survey),
            Self::Census(census) => census_lines(&census.counts),
            Self::Answer(answer) => answer.lines(Detail::Readable),
            Self::Check(_) | Self::Verdict { .. } => Vec::new(),
        }
    }
}

fn entries_in(members: &[Value]) -> usize {
    members.iter().map(|it| if let Value::Grid(it) = it { it.grid.size().area() } else { 1 }).sum()
}

impl Value {
    pub fn lines(&self, detail: Detail) -> Vec<String> {
        let text = match self {
            Self::Grid(value) => return detail.grid("", &value.grid, value.bar, &value.look),
            Self::Set(set)
                if let Set::Listed(members) = &**set
                    && !detail.shows(1, entries_in(members)) =>
            {
                let are_integers =
                    members.iter().all(|it| matches!(it, Self::Number(it) if it.is_integer()));
                let noun = if are_integers { "integer" } else { "member" };
                format!("# a set of {} (`--json` has it whole)", counted(members.len(), noun))
            }
            Self::Set(set)
                if let Some(SpaceValue { space, .. }) = set.as_space()
                    && space.point().is_some()
                    && !detail.shows(space.directions().len() + 1, space.length()) =>
            {
                let directions = counted(space.directions().len(), "direction");
                format!("# a space with {directions} (`--json` has it whole)")
            }
            _ => self.to_string(),
        };
        if matches!(self, Self::Number(_))
            && detail == Detail::Readable
            && text.len() > READABLE_DIGITS
        {
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            return vec![format!(
                "# {}…{} has {digits} digits (`--json` has it whole)",
                &text[..20],
                &text[text.len() - 20..]
            )];
        }
        vec![text]
    }
}

impl Answer {
    pub fn lines(&self, detail: Detail) -> Vec<String> {
        let unproven = self.length().filter(|length| !length.is_proven() && self.was_searched()).map(|Length { best, at_least }| {
            format!("# {best} steps, the best found within the budget; at least {at_least} are needed")
        });
        let lines = match self {
            Self::Presses(solve, presses) => match &**presses {
                Presses::Found(solution) => solve.press_lines(&solution.pattern, detail),
                Presses::Impossible { witness } => solve.witness_lines(witness, detail),
            },
            Self::Worked(solve, worked) => worked_lines(solve, worked, detail),
            Self::Reduction(reduce, reduction) => match &**reduction {
                Reduction::Found(route) => route_lines(reduce, route, detail),
                Reduction::Impossible(obstacle) => {
                    let mut lines =
                        impossible(&why_irreducible(*obstacle, reduce.matrix.grid.ring()));
                    lines.extend(way_round(*obstacle).map(|way| format!("# {way}")));
                    lines
                }
            },
            Self::Value(Value::Set(members)) if members.is_empty() => vec!["none".into()],
            Self::Value(value) => value.lines(detail),
            Self::Values(values) => {
                values.iter().flat_map(|(name, value)| named_lines(name, value, detail)).collect()
            }
            Self::Undefined(why) => impossible(why),
        };
        unproven.into_iter().chain(lines).collect()
    }
}

impl SolveQuestion {
    /// Work that presses this pattern.
    pub fn press_lines(&self, pattern: &Grid, detail: Detail) -> Vec<String> {
        if pattern.is_zero() {
            return vec!["# already at the goal".into()];
        }
        if pattern.weight() > MOVES_LISTED {
            return match detail.has_room_for(Literal::board(pattern, &self.look)) {
                true => {
                    detail.grid("press ", &pattern.clone().into(), None, &self.look.for_counts())
                }
                false => vec![format!(
                    "# {}, too many to list (`--json` has them all)",
                    counted(pattern.sum(), "press")
                )],
            };
        }
        let mut lines: Vec<String> = Vec::new();
        for (index, times) in pattern.entries().enumerate().filter(|&(_, times)| times != 0) {
            let name = self.moves.name_of(index);
            let press = if times == 1 { format!(" {name}") } else { format!(" {name}^{times}") };
            match lines.last_mut().filter(|line| line.len() + press.len() <= LINE_WIDTH) {
                Some(line) => line.push_str(&press),
                None => lines.push(format!("press{press}")),
            }
        }
        lines
    }

    fn witness_lines(&self, witness: &Grid, detail: Detail) -> Vec<String> {
        let look = &self.look.for_counts();
        match detail.has_room_for(Literal::board(witness, look)) {
            true => detail.grid("impossible because ", &witness.clone().into(), None, look),
            false => impossible("the witness is too large to show (`--json` has it whole)"),
        }
    }
}

fn named_lines(name: &str, value: &Value, detail: Detail) -> Vec<String> {
    let mut lines = value.lines(detail);
    let start = if lines[0].starts_with('#') { "# ".len() } else { 0 };
    lines[0].insert_str(start, &format!("{name} = "));
    lines
}

fn impossible(why: &str) -> Vec<String> {
    vec!["impossible".into(), format!("# {why}")]
}

fn route_lines(
    reduce: &ReduceQuestion,
    route: &Route<Scalar, Matrix>,
    detail: Detail,
) -> Vec<String> {
    if detail == Detail::Readable && route.operations.len() > READABLE_OPERATIONS {
        return vec![format!(
            "# {} row operations, too many to list (`--json` has them all)",
            route.count()
        )];
    }
    if detail == Detail::Readable && route.bits() > READABLE_BITS {
        let steps = counted(route.count(), "row operation");
        return vec![format!("# {steps}, with numbers too long to read (`--json` has them all)")];
    }
    let grid = |matrix| detail.grid("", matrix, reduce.matrix.bar, Look::plain());
    let operations = route.operations.iter().map(ToString::to_string);
    match reduce.stages(route) {
        Some(stages) if !stages.is_empty() => operations
            .zip(&stages)
            .flat_map(|(step, stage)| [vec![step], grid(stage)].concat())
            .collect(),
        _ => operations.chain(grid(&route.result)).collect(),
    }
}

impl ReduceQuestion {
    /// Under `by elimination`, the matrix after each step, unless nobody could read so many.
    pub fn stages(&self, route: &Route<Scalar, Matrix>) -> Option<Vec<Matrix>> {
        let mut matrix = self.matrix.grid.clone();
        let entries = route.operations.len().saturating_mul(matrix.size().area());
        let stage = |operation: &RowOperation| {
            operation.apply_to(&mut matrix);
            matrix.clone()
        };
        (self.by_elimination && entries <= STAGE_ENTRIES && route.bits() <= READABLE_BITS)
            .then(|| route.operations.iter().map(stage).collect())
    }
}

fn worked_lines(solve: &SolveQuestion, worked: &Worked, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    for note in &worked.working {
        lines.push(format!("# {}", note.caption));
        let written = |grid: &Grid, bar, look: &Look| {
            Detail::Readable.grid("", &grid.clone().into(), bar, look)
        };
        let figure = match &note.figure {
            Some(Figure::Board(grid)) => written(grid, None, &solve.look),
            Some(Figure::Pattern(grid)) => written(grid, None, &solve.look.for_counts()),
            Some(Figure::Matrix { grid, bar }) => written(grid, *bar, Look::plain()),
            None => Vec::new(),
        };
        let rows = figure.iter().filter(|line| !matches!(line.as_str(), "[" | "]"));
        lines.extend(rows.map(|line| {
            format!("#   {}", line.strip_prefix("  ").or(line.strip_prefix("# ")).unwrap_or(line))
        }));
    }
    lines.extend(match &worked.ending {
        Ending::Solved(pattern) => solve.press_lines(pattern, detail),
        Ending::Impossible { witness } => solve.witness_lines(witness, detail),
        Ending::Stuck { why, .. } => vec![format!("# stuck: {why}")],
    });
    lines
}

fn survey_lines(survey: &Survey) -> Vec<String> {
    let table = &survey.nullities;
    let (rows, cols) = (table.len(), table[0].len());
    let mut lines = Vec::new();
    if Detail::Readable.shows(rows, cols) {
        let width = table
            .iter()
            .flatten()
            .chain([&cols])
            .max()
            .map_or(1, |largest| largest.to_string().len());
        let margin = rows.to_string().len();
        let spaced = |numbers: &mut dyn Iterator<Item = usize>| {
            numbers.map(|number| format!(" {number:>width$}")).collect::<String>()
        };
        lines.push(format!("{:margin$} |{}", "", spaced(&mut (1..=cols))));
        lines.push(format!("{}-+{}", "-".repeat(margin), "-".repeat(cols * (width + 1))));
        lines.extend(table.iter().zip(1..).map(|(row, label): (_, usize)| {
            format!("{label:>margin$} |{}", spaced(&mut row.iter().copied()))
        }));
    } else {
        let singular = table.iter().flatten().filter(|&&nullity| nullity > 0).count();
        lines.push(format!(
            "# {singular} of the {} sizes have unsolvable boards (`--json` has the table)",
            rows * cols
        ));
    }
    lines.extend(survey.footnote().map(|footnote| format!("# {footnote}")));
    lines
}

fn census_lines(counts: &[BigUint]) -> Vec<String> {
    let diameter = counts.len() - 1;
    if diameter > READABLE_DIAMETER {
        return vec![format!(
            "# boards need from 0 to {diameter} presses (`--json` has every count)"
        )];
    }
    let counts: Vec<_> = counts.iter().map(ToString::to_string).collect();
    let width = counts.iter().map(String::len).fold("boards".len(), usize::max);
    let heading =
        [format!("presses | {:>width$}", "boards"), format!("--------+-{}", "-".repeat(width))];
    let rows =
        counts.iter().enumerate().map(|(presses, count)| format!("{presses:>7} | {count:>width$}"));
    heading.into_iter().chain(rows).collect()
}
