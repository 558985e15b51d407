//! `marking lenient`: matrices that stand for unnamed operations, and the one slip that is forgiven.

use super::judge::Judge;
use super::question::{Question, ReduceQuestion};
use super::steps::Step;
use super::verdict::{Judgement, Verdict};
use crate::algebra::Grid;
use crate::diagnostic::{Diagnostic, Severity};
use crate::eval::failure::Attempt;
use crate::puzzle::rowops::round_between;
use crate::syntax::tree::{Spanned, Work};

/// So many entries of a checkpoint may be wrong in a slip.
const SLIPPED_ENTRIES: u64 = 2;

impl ReduceQuestion {
    /// Puts the operations of its round before each checkpoint that follows no operation.
    pub(super) fn with_rounds(&self, steps: &[Spanned<Step>]) -> Vec<Spanned<Step>> {
        let mut matrix = Grid::clone(&self.matrix.grid);
        let (mut all, mut follows_operation) = (Vec::new(), false);
        for step in steps {
            match &step.value {
                Step::Operation(operation) => operation.apply(&mut matrix),
                Step::Checkpoint(written) if !follows_operation => {
                    for operation in
                        round_between(&matrix, written, self.allowed).unwrap_or_default()
                    {
                        operation.apply(&mut matrix);
                        all.push(Spanned { value: Step::Operation(operation), span: step.span });
                    }
                }
                _ => {}
            }
            follows_operation = matches!(step.value, Step::Operation(_));
            all.push(step.clone());
        }
        all
    }
}

impl Judge<'_> {
    /// The best of three verdicts: with a slip forgiven, with the rounds in `steps`, and strictly.
    pub fn leniently(&self, work: &Work, steps: &[Spanned<Step>]) -> Attempt<Judgement> {
        let start = self.question.start().expect("only `reduce` is marked leniently");
        let with_rounds = self.steps(start, steps)?;
        if with_rounds.verdict == Verdict::Correct {
            return Ok(with_rounds);
        }
        let written = self.question.read_strictly(work).steps;
        let strict = self.steps(start, &written)?;
        let forgiven = self.forgiving_a_slip(steps, &written)?;
        let rank =
            |it: &Judgement| [it.verdict != Verdict::Correct, it.verdict != Verdict::Partial];
        Ok(forgiven
            .into_iter()
            .chain([with_rounds, strict])
            .min_by_key(rank)
            .expect("there are two"))
    }

    /// `partial`, if the first false checkpoint is a slip and the work goes on from it without a fault.
    fn forgiving_a_slip(
        &self,
        steps: &[Spanned<Step>],
        written: &[Spanned<Step>],
    ) -> Attempt<Option<Judgement>> {
        let Some((place, slipped, actual)) = self.first_false_checkpoint(steps) else {
            return Ok(None);
        };
        let span = steps[place].span;
        let is_slip = place > 0
            && matches!(steps[place - 1].value, Step::Operation(_))
            && slipped.size() == actual.size()
            && slipped.minus(&actual).weight() <= SLIPPED_ENTRIES;
        let question = self.question.starting_at(Grid::clone(slipped));
        let (true, Question::Reduce(reduce)) = (is_slip, &question) else { return Ok(None) };

        let rest = reduce
            .with_rounds(&written[written.partition_point(|it| it.span.start < span.start)..]);
        let ends_well = match rest.last().map(|step| &step.value) {
            Some(Step::Operation(_)) if self.task.justify => false,
            _ => question.replay(&rest).is_some_and(|end| question.is_goal(&end)),
        };
        if !ends_well
            || (Judge { question: &question, ..*self }).first_false_checkpoint(&rest).is_some()
        {
            return Ok(None);
        }
        let count = steps[..place].iter().chain(&rest).map(|step| step.value.length()).sum();
        if self.length(count)?.is_some_and(|remark| remark.severity == Severity::Error) {
            return Ok(None);
        }
        let error = Diagnostic {
            severity: Severity::Error,
            message: "this is not what the step before it gives, but the rest follows from it"
                .into(),
            fixes: Vec::new(),
            ..self.question.wrong_checkpoint(slipped, &actual, true, span)
        };
        Ok(Some(Judgement { count: Some(count), ..Judgement::new(Verdict::Partial, [error]) }))
    }

    /// Its place among the steps, what it says, and what it should say.
    fn first_false_checkpoint<'s>(
        &self,
        steps: &'s [Spanned<Step>],
    ) -> Option<(usize, &'s std::sync::Arc<Grid>, Grid)> {
        let mut matrix = Grid::clone(self.question.start()?);
        for (place, step) in steps.iter().enumerate() {
            match &step.value {
                Step::Checkpoint(written) if **written != matrix => {
                    return Some((place, written, matrix));
                }
                step => step.apply(self.question, &mut matrix),
            }
        }
        None
    }
}
