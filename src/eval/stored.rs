//! Keeping a file's `=>` lines up to date.

use super::analysis::{Analysis, Outcome};
use super::key::Key;
use super::literal::{Position, read_grid};
use super::result_lines::Detail;
use super::solver::Solver;
use super::task::{Answer, Audience, Question, Step, Verdict};
use super::value::Value;
use crate::board::Symbols;
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::syntax::tree::{
    Assist, Braces, Item, Spanned, StatementKind, StoredResult, TaskKind, Work, WorkKind,
};
use crate::syntax::{parse_work, print};

impl Analysis {
    /// The edits that write or refresh every result. A step without one keeps whatever it has.
    pub fn result_edits(&self, solver: &Solver) -> Vec<Edit> {
        (0..self.evaluated.len())
            .filter_map(|statement| self.result_edit(statement, solver))
            .collect()
    }

    pub fn result_edit(&self, index: usize, solver: &Solver) -> Option<Edit> {
        let (statement, evaluated) = (&self.statements()[index], &self.evaluated[index]);
        let outcome =
            evaluated.outcome.as_ref().filter(|_| evaluated.settings.assist == Assist::Full)?;
        if self.never_had_result(index) {
            return None;
        }
        let key =
            Key::of(&("is current", evaluated.key, statement.stored.as_ref().map(|it| &it.lines)));
        if solver.recall::<bool>(key).is_some() {
            return None;
        }
        let lines = outcome.lines();
        let current = statement.stored.as_ref().is_some_and(|stored| {
            says(stored, &lines)
                || match outcome {
                    Outcome::Answer(Answer::Reduction(reduce, _)) if reduce.by_elimination => false,
                    Outcome::Answer(answer @ (Answer::Presses(..) | Answer::Reduction(..))) => {
                        self.is_as_good(index, stored, answer, solver)
                    }
                    Outcome::Answer(Answer::Value(_)) if evaluated.question.as_ref().is_some_and(Question::has_many_forms) => {
                        let work = stored_work(stored, WorkKind::Answer, &statement.symbols);
                        let judgement = self.judge(index, &work, Audience::Grader, solver);
                        judgement.is_ok_and(|it| it.verdict == Verdict::Correct)
                    }
                    Outcome::Answer(Answer::Value(value)) => self.is_equivalent(index, stored, value, solver),
                    Outcome::Show(values) => {
                        matches!(&values[..], [value] if self.is_equivalent(index, stored, value, solver))
                    }
                    _ => false,
                }
        });
        if current {
            solver.remember(key, true);
            return None;
        }
        print::store_result(&self.notebook.text, statement, &lines)
    }

    /// Whether a task is answered by `=>` lines that are there to be read, and not to be played
    /// over: those of an example, and those outside exercises that `assist` cannot write again.
    pub fn is_worked_example(&self, index: usize) -> bool {
        let evaluated = &self.evaluated[index];
        self.task(index).is_some_and(|task| task.work.is_none())
            && self.statements()[index].stored.is_some()
            && self.exercise_id(index).is_none()
            && (evaluated.exercise.is_some() || evaluated.settings.assist != Assist::Full)
    }

    /// Then `=>` lines under it are a person's, who may have meant "implies".
    fn never_had_result(&self, index: usize) -> bool {
        match &self.statements()[index].kind {
            StatementKind::Task(task) => {
                let has_no_answer = match &task.kind {
                    TaskKind::FindWhere { such_as, .. } => such_as.is_empty(),
                    kind => matches!(kind, TaskKind::Explain | TaskKind::FindHidden(_)),
                };
                has_no_answer || task.work.as_ref().is_some_and(|work| !work.braces.closed)
            }
            kind => matches!(kind, StatementKind::Check(_)),
        }
    }

    pub(super) fn stale_results(&self, solver: &Solver) -> Vec<Diagnostic> {
        let stale = self.statements().iter().enumerate().filter_map(|(index, statement)| {
            let warning = Diagnostic::new(
                Code::StaleResult,
                statement.stored.as_ref()?.span,
                "this is no longer the result of the step above",
            );
            let edit = self.result_edit(index, solver)?;
            Some(
                warning
                    .with_hint("`puz run --write` brings it up to date")
                    .with_fix("Refresh this result", edit),
            )
        });
        stale.collect()
    }

    /// Whether a stored solution or witness, though not the one found now, is right and as short.
    fn is_as_good(
        &self,
        statement: usize,
        stored: &StoredResult,
        answer: &Answer,
        solver: &Solver,
    ) -> bool {
        let (Some(task), Some(question)) =
            (self.task(statement), &self.evaluated[statement].question)
        else {
            return false;
        };
        let work = stored_work(stored, task.kind.work_kind(), self.symbols_at(statement));
        let Ok(judgement) = self.judge(statement, &work, Audience::Grader, solver) else {
            return false;
        };
        let flawless =
            judgement.diagnostics.iter().all(|diagnostic| diagnostic.code == Code::OptimumUnknown);
        // A result stays current without the line that points to `solutionset`.
        let is_pointer_missing = || {
            let lines = answer.lines(Detail::Readable);
            matches!(question, Question::Reduce(_))
                && matches!(&lines[..], [rest @ .., _] if rest.len() > 1 && says(stored, rest))
        };
        let as_short = match (answer.length(), &question.read(&work).steps[..]) {
            (Some(length), [_, ..]) => {
                judgement.count.is_some_and(|count| count <= length.best.into())
            }
            (None, [Spanned { value: Step::Claim { witness }, .. }]) => {
                witness.is_some() || is_pointer_missing()
            }
            _ => false,
        };
        judgement.verdict == Verdict::Correct && flawless && as_short
    }

    /// Whether a stored grid would do as well as the one found now: a `solution(b)` or `dotgrid` of
    /// the same effect and length, or a `hardest` that is as hard.
    fn is_equivalent(
        &self,
        statement: usize,
        stored: &StoredResult,
        value: &Value,
        solver: &Solver,
    ) -> bool {
        let expr =
            match (&self.statements()[statement].kind, self.task(statement).map(|task| &task.kind))
            {
                (StatementKind::Show(exprs), _) => &exprs[0],
                (_, Some(TaskKind::Find(expr))) => expr,
                _ => return false,
            };
        let work = stored_work(stored, WorkKind::Answer, self.symbols_at(statement));
        let (Some((builtin, _)), Value::Grid(found), [Spanned { value: Item::Grid(literal), .. }]) =
            (self.links(statement).builtin_call(expr.without_parentheses()), value, &work.items[..])
        else {
            return false;
        };
        let (geometry, ring) = (found.geometry(), found.grid.ring());
        let Some(found) = found.grid.modular() else { return false };
        let written = read_grid(literal, ring, Position::Elsewhere, geometry.layout.as_ref());
        let Some(written) = written.ok().filter(|it| it.grid.size() == found.size()) else {
            return false;
        };
        if builtin.is_hardest_board {
            return self
                .in_scope(statement, solver, |scope| scope.is_hardest(&written, expr.span))
                .unwrap_or(false);
        }
        let (settings, grid) = (&self.evaluated[statement].settings, written.grid.board());
        let game = || settings.game(Some(geometry), expr.span);
        builtin.is_shortest_pattern
            && grid.sum() == found.sum()
            && game().is_ok_and(|game| game.effect(grid) == game.effect(found))
    }
}

/// A task's `=>` lines, read as if they stood in its braces.
pub fn stored_work(stored: &StoredResult, kind: WorkKind, symbols: &Symbols) -> Work {
    work_from(&stored.lines.join("\n"), kind, symbols)
}

/// Any text, read as if it stood in a task's braces.
pub fn work_from(text: &str, kind: WorkKind, symbols: &Symbols) -> Work {
    let text = format!("{{\n{text}\n}}");
    parse_work(&text, Braces { span: Span::new(0, text.len()), closed: true }, kind, symbols)
}

/// Whether these are its words, whatever comments were added after them.
fn says(stored: &StoredResult, lines: &[String]) -> bool {
    let is_kept = |(old, new): (&String, &String)| {
        let added = old.strip_prefix(new.trim_end());
        added.is_some_and(|added| added.is_empty() || added.trim_start().starts_with('#'))
    };
    words(&stored.lines).eq(words(lines))
        || stored.lines.len() == lines.len() && stored.lines.iter().zip(lines).all(is_kept)
}

fn words(lines: &[String]) -> impl Iterator<Item = &str> {
    lines.iter().flat_map(|line| line.split_whitespace())
}
