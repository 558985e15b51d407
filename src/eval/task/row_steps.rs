//! Reading the items of `reduce` work as elementary row operations.

use super::question::ReduceQuestion;
use super::steps::{Step, foreign_item};
use crate::algebra::{Budget, Effort, Limits, Matrix, Ring, Scalar};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::eval::failure::{Attempt, Failure, fail_with_hint};
use crate::eval::literal::read_to_fit;
use crate::eval::number::scalar_of;
use crate::puzzle::rowops::{Allowed, Operation, RowOperation};
use crate::syntax::tree::{Item, Marking, Numeral, RowRef, RowStep, Spanned, Term};
use crate::wording::{counted, listed};

/// What carrying out one piece of work over the rationals may take: a few seconds.
const REPLAY_WORK: u64 = 5_000_000_000;
const REPLAY_BYTES: usize = 64 << 20;
/// Finding an unnamed round takes about so many sums and products for each entry.
const STEPS_PER_ROUND: u64 = 8;

impl ReduceQuestion {
    pub(super) fn read_item(
        &self,
        item: &Spanned<Item>,
        steps: &mut Vec<Spanned<Step>>,
    ) -> Attempt<()> {
        let span = item.span;
        let read = match &item.value {
            Item::RowStep(step) => {
                let operations = self.operations(step, span)?;
                operations
                    .into_iter()
                    .map(|operation| self.permitted(operation, span))
                    .collect::<Attempt<_>>()?
            }
            Item::Grid(literal) => {
                let start = &self.matrix.grid;
                let fits = |written: &Matrix| written.size() == start.size();
                vec![Step::Checkpoint(read_to_fit(literal, start.ring(), None, fits)?)]
            }
            Item::Impossible(_) => vec![Step::Claim { witness: None }],
            _ => return foreign_item(item),
        };
        steps.extend(read.into_iter().map(|value| Spanned { value, span }));
        Ok(())
    }

    /// Fractions can grow with every step, and steps are replayed with no budget. So this drops the
    /// steps from the first that takes too much, and gives the error for that one.
    pub(super) fn cut_at_limit(&self, steps: &mut Vec<Spanned<Step>>) -> Option<Diagnostic> {
        self.matrix.grid.rational()?;
        // Under `marking lenient`, the steps may also go on from the last matrix that was written.
        let (mut matrix, mut as_written) = (self.matrix.grid.clone(), None);
        let budget =
            &mut Budget::within(Limits::new(Effort::MIN).within(REPLAY_WORK, REPLAY_BYTES));
        let mut follow = |step: &Step| match step {
            Step::Operation(operation) => std::iter::once(&mut matrix)
                .chain(&mut as_written)
                .try_for_each(|matrix| operation.apply_within(matrix, budget)),
            Step::Checkpoint(written)
                if self.marking == Marking::Lenient && written.size() == matrix.size() =>
            {
                let before = as_written.replace(written.clone()).unwrap_or_else(|| matrix.clone());
                let each = STEPS_PER_ROUND * written.bits().work_with(before.bits());
                budget.spend_now(each.saturating_mul(written.size().area() as u64))
            }
            _ => Ok(()),
        };
        let first = steps.iter().position(|step| follow(&step.value).is_err())?;
        let message = "the numbers in this work grow too long to follow from here";
        let error = Diagnostic::new(Code::LimitExceeded, steps[first].span, message);
        steps.truncate(first);
        Some(error.with_hint("keep them small, by dividing each row by its common factor"))
    }

    fn operations(&self, step: &RowStep, span: Span) -> Attempt<Vec<RowOperation>> {
        match step {
            RowStep::Swap(first, second) => {
                Ok(vec![Operation::Swap(self.row(first)?, self.row(second)?)])
            }
            RowStep::Scale(row, factor) => {
                Ok(vec![self.scaling(self.row(row)?, self.factor(factor, span)?, span)?])
            }
            RowStep::Add(target, terms) => self.combination(
                self.row(target)?,
                Some(self.matrix.grid.ring().integer(1)),
                terms,
                span,
            ),
            RowStep::Assign(target, terms) => {
                self.combination(self.row(target)?, None, terms, span)
            }
            RowStep::Untargeted(_) => not_elementary(
                span,
                "this does not say which row changes",
                "name it, as in `R2 = R2 - R1` or `R2 -= R1`",
            ),
        }
    }

    /// `kept` is the factor of the target's old self, if the form of the step settles it.
    fn combination(
        &self,
        target: usize,
        mut kept: Option<Scalar>,
        terms: &[Term],
        span: Span,
    ) -> Attempt<Vec<RowOperation>> {
        let ring = self.matrix.grid.ring();
        let mut added: Option<(usize, Scalar)> = None;
        for term in terms {
            let (row, factor) = (self.row(&term.row)?, self.factor(&term.factor, span)?);
            match (&mut kept, &mut added) {
                (None, _) if row == target => kept = Some(factor),
                (Some(_), _) if row == target && factor.is_zero() => {}
                (Some(_), _) if row == target => {
                    return not_elementary(
                        span,
                        "a row cannot be added to itself",
                        "to scale it, write the factor, as in `R1 *= 2`",
                    );
                }
                (_, None) => added = Some((row, factor)),
                (_, Some((source, sum))) if *source == row => *sum = ring.add(sum, &factor),
                (_, Some(_)) => {
                    return not_elementary(
                        span,
                        "one step can use only two rows",
                        "add the other rows one at a time, each on its own line",
                    );
                }
            }
        }
        let Some(kept) = kept else {
            let message = format!("this replaces row {}, so its numbers are lost", target + 1);
            return not_elementary(
                span,
                message,
                "a row can only be swapped, scaled, or have another row added to it",
            );
        };
        let scaling = (!kept.is_one() || added.is_none())
            .then(|| self.scaling(target, kept, span))
            .transpose()?;
        Ok(scaling
            .into_iter()
            .chain(added.map(|(source, factor)| Operation::Add { target, source, factor }))
            .collect())
    }

    fn scaling(&self, row: usize, factor: Scalar, span: Span) -> Attempt<RowOperation> {
        let ring = self.matrix.grid.ring();
        if ring.inverse(&factor).is_some() {
            return Ok(Operation::Scale { row, factor });
        }
        let Ring::Mod(modulus) = ring else {
            let message = "this scales a row by 0, which cannot be undone";
            return not_elementary(span, message, "the factor can be any number but 0");
        };
        let message =
            format!("mod {modulus} this scales a row by {factor}, which cannot be undone");
        not_elementary(span, message, format!("the factor must share no factor with {modulus}"))
    }

    fn factor(&self, numeral: &Numeral, span: Span) -> Attempt<Scalar> {
        scalar_of(numeral, self.matrix.grid.ring(), span).map_err(|mut failure| {
            if let Failure::Error(error) = &mut failure {
                error.code = Code::NotElementary;
            }
            failure
        })
    }

    fn row(&self, row: &RowRef) -> Attempt<usize> {
        let rows = self.matrix.grid.rows();
        if (1..=rows as u64).contains(&row.value) {
            return Ok(row.value as usize - 1);
        }
        let message = format!("there is no such row: the matrix has {}", counted(rows, "row"));
        fail_with_hint(Code::OutOfRange, row.span, message, format!("rows run from R1 to R{rows}"))
    }

    fn permitted(&self, operation: RowOperation, span: Span) -> Attempt<Step> {
        if self.allowed.permits(operation.clone()) {
            return Ok(Step::Operation(operation));
        }
        let what = match operation {
            Operation::Swap(..) => "swapping rows",
            Operation::Scale { .. } => "scaling a row",
            Operation::Add { .. } => "subtracting a row, or adding a multiple of one,",
        };
        fail_with_hint(
            Code::OperationNotAllowed,
            span,
            format!("{what} is not allowed here"),
            format!("you may {}", self.allowed_in_words()),
        )
    }

    /// Completes "you may …".
    pub fn allowed_in_words(&self) -> String {
        let Allowed { swap, scale, combine, .. } = self.allowed;
        let adding = if combine {
            "add a multiple of one row to another"
        } else {
            "add one row to another, once a step"
        };
        let ways = [swap.then_some("swap two rows"), scale.then_some("scale a row"), Some(adding)];
        listed(&ways.into_iter().flatten().map(String::from).collect::<Vec<_>>(), "or")
    }
}

fn not_elementary<T>(
    span: Span,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Attempt<T> {
    fail_with_hint(Code::NotElementary, span, message, hint)
}
