//! The board or matrix at one point of someone's work.

use super::Hovering;
use crate::algebra::Matrix;
use crate::diagnostic::Span;
use crate::eval::{Question, Step};
use crate::ide::cursor::covers;
use crate::ide::progress::{drawing, length, progress};
use crate::puzzle::rowops::{Operation, RowOperation};
use crate::render::drawing::{Drawing, Mark, Style};
use crate::syntax::tree::{Spanned, Work};
use crate::wording::counted;

impl Hovering<'_> {
    /// The one step at an offset or, between steps, all those of the item there.
    pub(super) fn step(&mut self, work: &Work, offset: usize) -> Option<Span> {
        let (question, steps) = self.analysis.work_to_preview(self.statement)?;
        let spans =
            steps.iter().map(|step| step.span).chain(work.items.iter().map(|item| item.span));
        let span = spans.into_iter().find(|&span| covers(span, offset))?;
        let first = steps.partition_point(|step| step.span.start < span.start);
        let end = steps.partition_point(|step| step.span.start < span.end);
        let (earlier, these) = (&steps[..first], &steps[first..end]);

        let before = question.replay(earlier)?;
        let mut after = before.clone();
        these.iter().for_each(|step| step.value.apply(question, &mut after));
        let done = counted(length(&steps[..end]), question.step_noun());
        let heading = format!("After {done}: {}", progress(question, &after));
        match &these.first()?.value {
            Step::Claim { witness } => {
                let witness = witness.as_ref()?;
                self.card.say("The witness");
                self.card
                    .grid(Drawing::new(witness, Style::Board).with(&question.look().for_counts()));
            }
            Step::Checkpoint(written) => {
                self.card.say(heading);
                self.checkpoint(question, written, &after);
            }
            Step::Slip(written) => {
                self.card.say("A slip, from which the work goes on");
                self.checkpoint(question, written, &before);
            }
            Step::Press { .. } | Step::Pattern(_) => {
                self.card.say(heading);
                self.presses(question, these, &before, &after);
            }
            Step::Operation(operation) => {
                self.card.say(heading);
                self.operation(question, operation, &before, &after);
            }
        }
        Some(span)
    }

    fn checkpoint(&mut self, question: &Question, written: &Matrix, actual: &Matrix) {
        if written == actual || written.size() != actual.size() {
            return self.card.grid(drawing(question, actual));
        }
        let mark = |row, col| changed(written, actual, row, col);
        let focus = first_difference(written, actual);
        let draw = |grid| Drawing { mark: &mark, focus, ..drawing(question, grid) };
        self.card.grids(&[("written", draw(written)), ("true", draw(actual))]);
    }

    fn presses(
        &mut self,
        question: &Question,
        steps: &[Spanned<Step>],
        before: &Matrix,
        after: &Matrix,
    ) {
        let Some(solve) = question.as_solve() else { return };
        let on_cells = solve.game.has_move_for_each_cell();
        let cols = after.cols();
        let is_pressed = |row, col| {
            steps.iter().any(|step| match &step.value {
                Step::Press { index, .. } => *index == row * cols + col,
                Step::Pattern(pattern) => pattern.get(row, col) != 0,
                _ => false,
            })
        };
        let mark = |row, col| match on_cells && is_pressed(row, col) {
            true => Mark::Chosen,
            false => changed(before, after, row, col),
        };
        let focus = match steps[0].value {
            Step::Press { index, .. } if on_cells => (index / cols, index % cols),
            _ => first_difference(before, after),
        };
        let plain = |grid| Drawing { focus, ..drawing(question, grid) };
        self.card.grids(&[
            ("before", plain(before)),
            ("after", Drawing { mark: &mark, ..plain(after) }),
        ]);
        self.card.legend(on_cells.then_some("pressed"));
    }

    fn operation(
        &mut self,
        question: &Question,
        operation: &RowOperation,
        before: &Matrix,
        after: &Matrix,
    ) {
        let (Operation::Swap(row, _)
        | Operation::Scale { row, .. }
        | Operation::Add { target: row, .. }) = *operation;
        let (old_pivots, new_pivots) = (pivots(before), pivots(after));
        let old_mark = |row: usize, col| match old_pivots[row] == Some(col) {
            true => Mark::Chosen,
            false => Mark::None,
        };
        let new_mark = |row: usize, col| match new_pivots[row] == Some(col) {
            true => Mark::Chosen,
            false => changed(before, after, row, col),
        };
        let focus = (row, first_difference(before, after).1);
        let plain = |grid| Drawing { focus, ..drawing(question, grid) };
        self.card.grids(&[
            ("before", Drawing { mark: &old_mark, ..plain(before) }),
            ("after", Drawing { mark: &new_mark, ..plain(after) }),
        ]);
        self.card.legend(Some("pivot"));
    }
}

/// For each row, the column of its leading entry, unless a row above leads in the same column.
fn pivots(matrix: &Matrix) -> Vec<Option<usize>> {
    let mut taken = vec![false; matrix.cols()];
    let mut is_first = |col: &usize| !std::mem::replace(&mut taken[*col], true);
    (0..matrix.rows()).map(|row| matrix.leading_column(row).filter(&mut is_first)).collect()
}

fn changed(before: &Matrix, after: &Matrix, row: usize, col: usize) -> Mark {
    if before.entry(row, col) == after.entry(row, col) { Mark::None } else { Mark::Changed }
}

fn first_difference(before: &Matrix, after: &Matrix) -> (usize, usize) {
    let difference = after.minus(before);
    (0..difference.rows())
        .find_map(|row| Some((row, difference.leading_column(row)?)))
        .unwrap_or((0, 0))
}
