//! The one judge: a verdict on some work, given its question.

use super::answer::optimum_unknown;
use super::faults::{wrong_claim, wrong_witness};
use super::question::{Question, SolveQuestion};
use super::rounding::explain_rounding;
use super::steps::{Reading, Step};
use super::unread::may_be_misread;
use super::verdict::{Audience, Judgement, Verdict};
use crate::algebra::{Grid, Matrix};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::eval::failure::{Attempt, Failure};
use crate::eval::scope::Scope;
use crate::eval::stored::work_from;
use crate::eval::value::Value;
use crate::puzzle::rowops;
use crate::syntax::tree::{Item, Marking, Spanned, Task, TaskKind, Work};
use crate::wording::counted;

/// One judging. `task` gives `optimal`, `justify` and the place for remarks on the work as a whole.
pub(super) struct Judge<'a> {
    pub scope: &'a Scope<'a>,
    pub task: &'a Task,
    pub question: &'a Question,
    pub audience: Audience,
}

impl Scope<'_> {
    /// `reading` is `question.read(work)`. The work need not be the task's own.
    pub fn judge(
        &self,
        task: &Task,
        question: &Question,
        work: &Work,
        reading: &Reading,
        audience: Audience,
    ) -> Attempt<Judgement> {
        let judge = Judge { scope: self, task, question, audience };
        let mut judgement = judge.verdict(work, reading)?;
        if matches!(self.settings.modulus, Ok(None)) {
            explain_rounding(work, &mut judgement.diagnostics);
        }
        let is_right_otherwise = |text: &String| {
            let other = work_from(text, task.kind.work_kind(), &self.frame.statement().symbols);
            let judgement = judge.verdict(&other, &question.read(&other));
            judgement.is_ok_and(|it| it.verdict == Verdict::Correct)
        };
        let unread = judgement.unread
            || may_be_misread(question, work, reading, judgement.verdict)
            || audience == Audience::Grader
                && judgement.verdict == Verdict::Wrong
                && work.other_numerals.as_ref().is_some_and(is_right_otherwise);
        Ok(Judgement { unread, ..judgement })
    }

    /// The value that the answer to a `find` is read as.
    pub fn given_value(&self, task: &Task, question: &Question, work: &Work) -> Option<Value> {
        let judge = Judge { scope: self, task, question, audience: Audience::Grader };
        let answer = work.items.first()?;
        match question.about_space() {
            Some((wanted, space)) => judge.given_space(wanted, space, work).ok()?,
            None => judge.given_value(answer).ok()?,
        }
    }
}

impl Judge<'_> {
    fn verdict(&self, work: &Work, reading: &Reading) -> Attempt<Judgement> {
        let Self { task, question, .. } = *self;
        let already_done = || question.start().is_some_and(|start| question.is_goal(&start));
        let error = reading.error.clone().or_else(|| self.scope.other_modulus(work));
        match (question, error, &work.items[..], &reading.steps[..]) {
            (Question::Explain, error, [_, ..], _) => Ok(Judgement::new(Verdict::Review, error)),
            (_, Some(error), ..) if error.code == Code::Syntax => Ok(Judgement::unread(error)),
            (Question::Reduce(reduce), Some(error), ..)
                if error.code == Code::LimitExceeded && reduce.matrix.grid.rational().is_some() =>
            {
                Judgement::undecided(error.into())
            }
            (_, Some(error), ..) => Ok(Judgement::wrong(error)),
            (_, None, [], _) if !already_done() => {
                let warning =
                    Diagnostic::new(Code::Unanswered, task.keyword, "this task has no answer yet");
                Ok(Judgement::new(Verdict::Unanswered, [warning.with_hint(self.how_to_answer())]))
            }
            (_, None, [item], [Spanned { value: Step::Claim { witness }, .. }]) => {
                let has_reason = matches!(&item.value, Item::Impossible(claim) if claim.has_reason);
                self.claim(witness.as_deref(), has_reason, item.span)
            }
            (Question::Reduce(reduce), None, ..) if reduce.marking == Marking::Lenient => {
                self.leniently(reduce, work)
            }
            (_, None, items, _)
                if let TaskKind::FindWhere { unknowns, condition, .. } = &task.kind
                    && unknowns.len() > 1
                    && !matches!(items[0].value, Item::Impossible(_)) =>
            {
                self.several_unknowns(unknowns, condition, items)
            }
            (_, None, ..) if let Some((wanted, space)) = question.about_space() => {
                self.about_space(wanted, space, work)
            }
            (Question::Choose(choice), None, items, _) => self.member(&choice.set, &items[0]),
            (_, None, items, steps) => match question.start() {
                Some(start) => self.steps(&start, steps),
                None => self.find(&items[0]),
            },
        }
    }

    fn how_to_answer(&self) -> &'static str {
        match self.question {
            Question::Solve(_) => "write your presses between the braces, as in `press 1 5`",
            Question::Reduce(_) => "write your row operations between the braces, as in `R2 += R1`",
            question => match question.about_space() {
                Some((wanted, _)) => wanted.how_to_write(),
                None => "write it between the braces",
            },
        }
    }

    /// A flaw that is a warning, or an error under `justify`.
    fn flaw(&self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic {
            severity: if self.task.justify { Severity::Error } else { Severity::Warning },
            ..diagnostic
        }
    }

    fn claim(&self, witness: Option<&Grid>, has_reason: bool, span: Span) -> Attempt<Judgement> {
        let possible = match self.question {
            Question::Solve(solve) if witness.is_some_and(|witness| proves(solve, witness)) => {
                return Ok(Judgement::new(Verdict::Correct, []));
            }
            Question::Solve(solve) => self.scope.can_reach(&solve.game, solve.change(), span),
            Question::Reduce(reduce) => {
                let inputs = (reduce.matrix.grid.clone(), reduce.allowed, reduce.form);
                let obstacle = self.scope.ask(
                    "whether the matrix can be reduced",
                    span,
                    inputs,
                    |(matrix, allowed, form), budget| {
                        rowops::obstacle_to(matrix, *allowed, *form, budget)
                    },
                );
                obstacle.map(|obstacle| obstacle.is_none())
            }
            _ => unreachable!("only `solve` and `reduce` have steps"),
        };
        let flaw = match (possible, self.question, witness) {
            (Err(failure), ..) => return Judgement::undecided(failure),
            (Ok(true), ..) => return Ok(Judgement::wrong(wrong_claim(self.question, span))),
            (_, Question::Solve(_), _) if has_reason => {
                let verdict = if self.task.justify { Verdict::Review } else { Verdict::Correct };
                return Ok(Judgement::new(verdict, []));
            }
            (_, Question::Solve(solve), Some(witness)) => {
                Some(self.flaw(wrong_witness(solve, witness, span)))
            }
            (_, Question::Solve(_), None) if self.task.justify => {
                let hint = "write `impossible because [...]`, with a grid whose dot product is 0 with every move, but not with the goal minus the board";
                Some(
                    Diagnostic::new(
                        Code::NoWitness,
                        span,
                        "the board cannot be solved, but this task asks you to show why",
                    )
                    .with_hint(hint),
                )
            }
            _ => None,
        };
        Ok(Judgement::right_in_the_end(flaw.into_iter().collect()))
    }

    pub fn steps(&self, start: &Matrix, steps: &[Spanned<Step>]) -> Attempt<Judgement> {
        let mut grid = start.clone();
        let mut diagnostics = Vec::new();
        let mut follows_move = false;
        for step in steps {
            if let Step::Slip(written) = &step.value {
                diagnostics.push(self.question.slip(written, &grid, step.span));
            }
            step.value.apply(self.question, &mut grid);
            if let Step::Checkpoint(written) = &step.value
                && *written != grid
            {
                let mut warning =
                    self.question.wrong_checkpoint(written, &grid, follows_move, step.span);
                // Checkpoints can earn marks, so a student writes their own.
                warning.fixes.retain(|_| self.audience == Audience::Author);
                diagnostics.push(self.flaw(warning));
            }
            follows_move = !matches!(step.value, Step::Checkpoint(_));
        }
        let count = steps.iter().map(|step| step.value.length()).sum();
        let judgement = if self.question.is_goal(&grid) {
            if let Some(Spanned { value: Step::Operation(_), span }) =
                steps.last().filter(|_| self.task.justify)
            {
                let error = Diagnostic::new(
                    Code::NoCheckpoint,
                    *span,
                    "this task asks you to write out the matrix after the last row operation",
                );
                diagnostics.push(error.with_hint("write it on the next line, in square brackets"));
            }
            diagnostics.extend(self.length(count)?);
            Judgement::right_in_the_end(diagnostics)
        } else {
            let is_as_written = diagnostics.is_empty();
            diagnostics.push(self.question.off_goal(grid, is_as_written, self.task.keyword));
            Judgement::new(Verdict::Wrong, diagnostics)
        };
        Ok(Judgement { count: Some(count), ..judgement })
    }

    /// A remark on the length of work that reaches the goal.
    fn length(&self, count: u128) -> Attempt<Option<Diagnostic>> {
        let (span, optimal) = (self.task.keyword, self.task.optimal);
        if count == 0
            || self.scope.settings.over_rationals
            || !optimal && self.audience == Audience::Grader
        {
            return Ok(None);
        }
        let length = match self.scope.shortest(self.question, span) {
            Err(Failure::Pending) if optimal => return Err(Failure::Pending),
            shortest => shortest.ok().flatten().and_then(|answer| answer.length()),
        };
        Ok(match length {
            Some(length) if count > length.best.into() => {
                let enough = if self.audience == Audience::Author { length.best.to_string() } else { "fewer".into() };
                let message = format!("this takes {}, and it can be done in {enough}", counted(count, self.question.step_noun()));
                Some(match optimal {
                    true => Diagnostic::new(Code::NotOptimal, span, message).with_hint("the task says `optimal`, so look for a shorter way"),
                    false => Diagnostic::new(Code::CanBeShorter, span, message),
                })
            }
            Some(length) if count == length.at_least.into() => None,
            _ => optimal.then(|| optimum_unknown(span, "no shorter way was found, but the budget ran out before this was proven shortest")),
        })
    }
}

fn proves(solve: &SolveQuestion, witness: &Grid) -> bool {
    witness.size() == solve.board.size() && solve.game.is_witness(witness, &solve.change())
}
