//! How far some work has come, in the words that hovers, hints and lenses share.

use crate::algebra::{Entries, Matrix};
use crate::eval::{Analysis, Question, Step};
use crate::puzzle::rowops::Form;
use crate::render::drawing::{Drawing, Style};
use crate::syntax::tree::Spanned;
use crate::wording::counted;

/// How many presses or row operations these steps count for.
pub fn length(steps: &[Spanned<Step>]) -> u128 {
    steps.iter().map(|step| step.value.length()).sum()
}

/// How a board or a matrix stands to the goal.
pub fn progress(question: &Question, grid: &Matrix) -> String {
    match question.as_solve() {
        Some(_) if question.is_goal(grid) => "solved".into(),
        Some(solve) => {
            format!("{} off", counted(solve.still_needed(grid.board()).weight(), "cell"))
        }
        _ if Form::Reduced.holds_of(grid) => "reduced".into(),
        _ if Form::Echelon.holds_of(grid) => "in echelon form".into(),
        _ => "not yet in echelon form".into(),
    }
}

/// The verdict on a task's work with its length, if there is one to tell.
pub fn verdict(analysis: &Analysis, statement: usize) -> Option<String> {
    let (verdict, count) = analysis.verdict(statement)?;
    Some(match count.zip(analysis.question(statement)) {
        Some((count, question)) => {
            format!("{}, {}", verdict.name(), counted(count, question.step_noun()))
        }
        None => verdict.name().into(),
    })
}

/// A board or a matrix of a task.
pub fn drawing<'a>(question: &'a Question, grid: &'a dyn Entries) -> Drawing<'a> {
    let style =
        question.as_reduce().map_or(Style::Board, |it| Style::Matrix { bar: it.matrix.bar });
    Drawing::new(grid, style).with(question.look())
}
