//! What stands above a task: its verdict, and the help that can be had.

use super::standing::verdict;
use crate::diagnostic::Span;
use crate::eval::{Analysis, Outcome, Question, Verdict};
use crate::syntax::tree::Assist;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LensKind {
    Verdict,
    Solution,
    Hint,
}

pub struct Lens {
    pub kind: LensKind,
    pub title: String,
    pub statement: usize,
    pub span: Span,
}

/// They start no search, so they cannot say what the help will be.
pub fn lenses(analysis: &Analysis) -> Vec<Lens> {
    let mut lenses = Vec::new();
    for (statement, evaluated) in analysis.evaluated.iter().enumerate() {
        let Some(task) = analysis.task(statement) else { continue };
        let mut add =
            |kind, title| lenses.push(Lens { kind, title, statement, span: task.keyword });
        if let Some(verdict) = verdict(analysis, statement) {
            add(LensKind::Verdict, verdict);
        }
        let judged = match evaluated.outcome {
            Some(Outcome::Verdict { verdict, .. }) => Some(verdict),
            _ => None,
        };
        let has_result = task.work.is_none() && analysis.statements()[statement].stored.is_some();
        let is_done = has_result || judged == Some(Verdict::Correct);
        if evaluated.settings.assist != Assist::Full || is_done {
            continue;
        }
        match evaluated.question {
            Some(Question::Solve(_) | Question::Reduce(_)) => {
                add(LensKind::Solution, "Insert solution".into());
                if matches!(judged, Some(Verdict::Unanswered | Verdict::Wrong)) {
                    add(LensKind::Hint, "Hint".into());
                }
            }
            Some(Question::Find(_)) => add(LensKind::Solution, "Insert answer".into()),
            _ => {}
        }
    }
    lenses
}
