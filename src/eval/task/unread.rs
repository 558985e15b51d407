//! Telling a slip of notation from a mistake in the mathematics.

use super::question::Question;
use super::steps::{Reading, Step};
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::eval::scope::Scope;
use crate::syntax::tree::{Item, RowStep, Work};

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

/// Whether work that is not correct may only have been written in a way that puz does not read.
pub fn may_be_misread(question: &Question, work: &Work, reading: &Reading) -> bool {
    let is_misshapen = |step: &Step| matches!(step, Step::Checkpoint(grid) if question.start().is_some_and(|it| it.size() != grid.size()));
    reading.error.as_ref().is_some_and(|error| !is_forbidden_step(error, work))
        || work.grids().any(|grid| grid.doubt.is_some())
        || reading.steps.iter().any(|step| is_misshapen(&step.value))
        || shows_only_grids(question, work)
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
