//! What is wrong with some work, in words and grids. No message gives the answer away.

use super::question::{Question, SolveQuestion};
use crate::algebra::{Grid, Matrix};
use crate::diagnostic::{Code, Comparison, Diagnostic, Edit, Severity, Span};
use crate::puzzle::rowops::Form;
use crate::syntax::tree::Marking;
use crate::wording::{brief, counted, differing_cells};

impl Question {
    pub(super) fn wrong_checkpoint(
        &self,
        written: &Matrix,
        actual: &Matrix,
        follows_move: bool,
        span: Span,
    ) -> Diagnostic {
        let warning = |message: String| Diagnostic::new(Code::WrongCheckpoint, span, message);
        if written.size() != actual.size() {
            return warning(format!(
                "this checkpoint is {}, but it should be {}",
                written.size(),
                actual.size()
            ));
        }
        let hint = match self {
            Question::Reduce(reduce) if !follows_move => match reduce.marking {
                Marking::Strict => "name each row operation before the matrix that it gives, as in `R2 += R1`".into(),
                Marking::Lenient => "name the row operations, or do less at once: reorder the rows, or else scale rows and add multiples of just one".into(),
            },
            _ => differing_cells(written, actual, self.look()),
        };
        warning("this is not what the steps before it give".into())
            .with_hint(hint)
            .with_fix(
                "Correct this checkpoint",
                Edit::replace(span, self.checkpoint(actual).inline()),
            )
            .with_comparison(Comparison {
                left: ("written", written.clone()),
                right: ("true", actual.clone()),
                boards: self.as_solve().is_some(),
                look: self.look().clone(),
                marked: true,
            })
    }

    pub(super) fn slip(&self, written: &Matrix, actual: &Matrix, span: Span) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message: "this is not what the step before it gives, but the rest follows from it"
                .into(),
            fixes: Vec::new(),
            ..self.wrong_checkpoint(written, actual, true, span)
        }
    }

    /// After a false checkpoint, the steps end at a grid that their writer never saw.
    pub(super) fn off_goal(&self, end: Matrix, is_as_written: bool, span: Span) -> Diagnostic {
        let (caption, whose) = match is_as_written {
            true => ("yours", ""),
            false => ("true end", "in what the steps really give, "),
        };
        match self {
            Question::Solve(solve) => {
                let goal = Matrix::from(solve.still_needed(end.board()).plus(end.board()));
                let aim = if solve.game.has_any_goal() { "the others" } else { "the goal" };
                let message = format!(
                    "these presses leave {} different from {aim}",
                    counted(end.minus(&goal).weight(), "cell")
                );
                Diagnostic::new(Code::NotSolved, span, message)
                    .with_hint(format!("{whose}{}", differing_cells(&end, &goal, &solve.look)))
                    .with_comparison(Comparison {
                        left: (caption, end),
                        right: ("goal", goal),
                        boards: true,
                        look: solve.look.clone(),
                        marked: true,
                    })
            }
            Question::Reduce(reduce) => {
                let form = if reduce.form == Form::Reduced {
                    "reduced row echelon form"
                } else {
                    "row echelon form"
                };
                Diagnostic::new(
                    Code::NotReduced,
                    span,
                    format!("these operations do not end in {form}"),
                )
                .with_hint(format!("{whose}{}", first_fault(&end, reduce.form)))
                .with_comparison(Comparison {
                    left: ("start", reduce.matrix.grid.clone()),
                    right: (caption, end),
                    boards: false,
                    marked: false,
                    look: self.look().clone(),
                })
            }
            _ => unreachable!("only `solve` and `reduce` have steps"),
        }
    }
}

pub(super) fn wrong_claim(question: &Question, span: Span) -> Diagnostic {
    let message = match question {
        Question::Solve(_) => "this board can be solved",
        Question::Reduce(_) => "this matrix can be reduced",
        _ => "this question has an answer",
    };
    Diagnostic::new(Code::WrongClaim, span, message)
        .with_hint("there is an answer, so keep looking")
}

pub(super) fn wrong_witness(solve: &SolveQuestion, witness: &Grid, span: Span) -> Diagnostic {
    let (modulus, cols) = (witness.modulus(), witness.cols());
    let dot_with_move = |index| {
        let products = solve
            .game
            .touched(index)
            .into_iter()
            .map(|(cell, weight)| modulus.mul(witness.get(cell / cols, cell % cols), weight));
        products.fold(0, |sum, product| modulus.add(sum, product))
    };
    let hint = if witness.size() != solve.board.size() {
        format!("a witness has the size of the board, {}", solve.game.geometry())
    } else if let Some(index) =
        (0..solve.game.move_count()).find(|&index| dot_with_move(index) != 0)
    {
        format!(
            "its dot product with move {} is {}, and it must be 0 with every move",
            solve.moves.name_of(index),
            dot_with_move(index)
        )
    } else if solve.game.has_any_goal() && !witness.sum().is_multiple_of(modulus.get().into()) {
        "any goal will do here, so its entries must also add up to 0".into()
    } else {
        "its dot product with the goal minus the board is 0, and it must not be".into()
    };
    Diagnostic::new(
        Code::WrongWitness,
        span,
        "the board cannot be solved, but this grid does not prove it",
    )
    .with_hint(hint)
}

/// The first thing that keeps a matrix from being in the form.
fn first_fault(matrix: &Matrix, form: Form) -> String {
    let leading: Vec<_> = (0..matrix.rows()).map(|row| matrix.leading_column(row)).collect();
    let out_of_order = leading.windows(2).zip(1..).find_map(|(pair, above)| match *pair {
        [None, Some(_)] => Some(format!("row {above} is all zeros, so it belongs at the bottom")),
        [Some(upper), Some(lower)] if lower <= upper => {
            Some(format!("row {} must start further right than row {above}", above + 1))
        }
        _ => None,
    });
    let unreduced = || {
        leading.iter().flatten().enumerate().filter(|_| form == Form::Reduced).find_map(
            |(row, &col)| {
                if !matrix.entry(row, col).is_one() {
                    return Some(format!(
                        "row {} starts with {}, and it must start with 1",
                        row + 1,
                        brief(matrix.entry(row, col))
                    ));
                }
                let above = (0..row).find(|&above| !matrix.entry(above, col).is_zero())?;
                Some(format!("r{}c{} is above a pivot, so it must be 0", above + 1, col + 1))
            },
        )
    };
    out_of_order.or_else(unreduced).unwrap_or_default()
}
