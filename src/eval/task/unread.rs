//! Telling a slip of notation from a mistake in the mathematics.

use super::question::Question;
use super::steps::{Reading, Step};
use super::verdict::Verdict;
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::eval::scope::Scope;
use crate::syntax::tree::{Item, RowStep, Spanned, Work};

impl Scope<'_> {
    /// The error for a note such as `(mod 5)` that is not true of the task.
    pub fn other_modulus(&self, work: &Work) -> Option<Diagnostic> {
        let modulus = self.settings.modulus.as_ref().ok()?;
        let note =
            work.moduli.iter().find(|it| modulus.is_none_or(|m| it.value != u64::from(m.get())))?;
        let message = match modulus {
            Some(modulus) => format!("this task is mod {modulus}"),
            None => "this task has no modulus".into(),
        };
        let error = Diagnostic::new(Code::Syntax, note.span, message);
        Some(
            error
                .with_hint("check your work, and remove this")
                .with_fix("Remove it", Edit::replace(note.span, "")),
        )
    }
}

/// Whether work may have lost points only by being written in a way that puz does not read.
pub fn may_be_misread(
    question: &Question,
    work: &Work,
    reading: &Reading,
    verdict: Verdict,
) -> bool {
    if matches!(verdict, Verdict::Correct | Verdict::Unanswered) {
        return false;
    }
    let is_other_size = |size| question.start().is_some_and(|start| start.size() != size);
    let is_misshapen = |step: &Step| match step {
        Step::Checkpoint(grid) => is_other_size(grid.size()),
        Step::Claim { witness: Some(grid) } => is_other_size(grid.size()),
        // The reason may stand beside it as prose.
        Step::Claim { witness: None } => verdict == Verdict::Partial && !work.prose.is_empty(),
        _ => false,
    };
    reading.error.as_ref().is_some_and(|error| !is_forbidden_step(error, work))
        || work.grids().any(|grid| grid.doubt.is_some())
        || reading.steps.iter().any(|step| is_misshapen(&step.value))
        || work.is_ambiguous
        || shows_only_grids(question, work)
        || verdict == Verdict::Wrong && solves_as_cells(question, reading)
}

/// Whether the error is for a row operation that was understood, and may not be done.
fn is_forbidden_step(error: &Diagnostic, work: &Work) -> bool {
    let is_untargeted = |span: Span| {
        let mut items = work.items.iter().filter(|item| item.span == span);
        items.any(|item| matches!(item.value, Item::RowStep(RowStep::Untargeted(_))))
    };
    matches!(error.code, Code::NotElementary | Code::OperationNotAllowed)
        && !is_untargeted(error.span)
}

/// Several grids and no press may be a pattern and the board that it leaves.
fn shows_only_grids(question: &Question, work: &Work) -> bool {
    matches!(question, Question::Solve(_))
        && work.items.len() > 1
        && work.items.iter().all(|item| matches!(item.value, Item::Grid(_)))
}

/// Whether the presses reach the goal if each two are a row and a column, as in `press 2,2`.
fn solves_as_cells(question: &Question, reading: &Reading) -> bool {
    let Question::Solve(solve) = question else { return false };
    let cells = solve.look.geometry_for(solve.game.pattern_size());
    let cell = |pair: &[Spanned<Step>]| match (&pair[0].value, &pair.get(1)?.value) {
        (&Step::Press { index: row, times: 1 }, &Step::Press { index: col, times }) => {
            let value = Step::Press { index: cells.cell_named(row, col)?, times };
            Some(Spanned { value, span: pair[0].span })
        }
        _ => None,
    };
    let cells: Option<Vec<_>> = reading.steps.chunks(2).map(cell).collect();
    cells.and_then(|cells| question.replay(&cells)).is_some_and(|end| question.is_goal(&end))
}
