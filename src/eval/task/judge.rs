//! The one judge: a verdict on some work, given its question. No message gives the answer away.

use std::sync::Arc;

use super::answer::optimum_unknown;
use super::question::{Question, SolveQuestion};
use super::steps::{Reading, Step};
use crate::algebra::Grid;
use crate::diagnostic::{Code, Comparison, Diagnostic, Edit, Severity, Span};
use crate::eval::failure::{Attempt, Failure};
use crate::eval::scope::Scope;
use crate::eval::wording::{counted, differing_cells};
use crate::puzzle::rowops::{self, Form};
use crate::syntax::print;
use crate::syntax::tree::{Spanned, Task, Work};

/// The judgement on the work in a task's braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal, or the claim or answer is right.
    Correct,
    /// It is right in the end, but falls short of `optimal` or `justify`.
    Partial,
    /// It ends elsewhere, is false, or cannot be read.
    Wrong,
    /// The braces hold no work.
    Unanswered,
    /// A person must mark it.
    Review,
}

impl Verdict {
    /// The word for it in messages and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Partial => "partial",
            Self::Wrong => "wrong",
            Self::Unanswered => "unanswered",
            Self::Review => "review",
        }
    }
}

/// Who will read the judgement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Is told everything.
    Author,
    /// Is not told the shortest length, nor whether a guess at true or false is right.
    Student,
    /// Gets the real verdict, with messages that are fit to hand to a student, and no hints.
    Grader,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The presses or row operations, where the work is steps that could be carried out.
    pub count: Option<u128>,
    /// In the order of the work, with those about the work as a whole last.
    pub diagnostics: Vec<Diagnostic>,
}

impl Judgement {
    pub(super) fn new(verdict: Verdict, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { verdict, count: None, diagnostics: diagnostics.into_iter().collect() }
    }

    pub(super) fn wrong(error: Diagnostic) -> Self {
        Self::new(Verdict::Wrong, [error])
    }

    /// The tool could not decide, so nobody is marked wrong for it.
    pub(super) fn undecided(failure: Failure) -> Attempt<Self> {
        match failure {
            Failure::Error(error) => Ok(Self::new(Verdict::Review, [*error])),
            waiting => Err(waiting),
        }
    }

    /// Work that is right in the end is `partial` if any error was found on the way.
    fn right_in_the_end(diagnostics: Vec<Diagnostic>) -> Self {
        let flawed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        Self::new(if flawed { Verdict::Partial } else { Verdict::Correct }, diagnostics)
    }
}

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
        let already_done = || question.start().is_some_and(|start| question.is_goal(start));
        match (question, &reading.error, &work.items[..]) {
            (Question::Explain, error, [_, ..]) => {
                Ok(Judgement::new(Verdict::Review, error.clone()))
            }
            (_, Some(error), _) => Ok(Judgement::wrong(error.clone())),
            (_, None, []) if !already_done() => {
                let warning =
                    Diagnostic::new(Code::Unanswered, task.keyword, "this task has no answer yet");
                Ok(Judgement::new(Verdict::Unanswered, [warning.with_hint(judge.how_to_answer())]))
            }
            _ => match (question.start(), &reading.steps[..]) {
                (None, _) => judge.find(&work.items[0]),
                (Some(_), [Spanned { value: Step::Claim { witness }, span }]) => {
                    judge.claim(witness.as_deref(), *span)
                }
                (Some(start), steps) => judge.steps(start, steps),
            },
        }
    }
}

impl Judge<'_> {
    fn how_to_answer(&self) -> &'static str {
        match self.question {
            Question::Solve(_) => "write your presses between the braces, as in `press 1 5`",
            Question::Reduce(_) => "write your row operations between the braces, as in `R2 += R1`",
            _ => "write it between the braces",
        }
    }

    /// A flaw that is a warning, or an error under `justify`.
    fn flaw(&self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic {
            severity: if self.task.justify { Severity::Error } else { Severity::Warning },
            ..diagnostic
        }
    }

    fn claim(&self, witness: Option<&Grid>, span: Span) -> Attempt<Judgement> {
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
                        rowops::obstacle(matrix, *allowed, *form, budget)
                    },
                );
                obstacle.map(|obstacle| obstacle.is_none())
            }
            _ => unreachable!("only `solve` and `reduce` have steps"),
        };
        let flaw = match (possible, self.question, witness) {
            (Err(failure), ..) => return Judgement::undecided(failure),
            (Ok(true), ..) => return Ok(Judgement::wrong(wrong_claim(span))),
            (_, Question::Solve(solve), Some(witness)) => {
                Some(self.flaw(wrong_witness(solve, witness, span)))
            }
            (_, Question::Solve(_), None) if self.task.justify => {
                let hint = "write `impossible because [...]`, with a grid whose dot product is 0 with every move, but not with the change that is needed";
                Some(
                    Diagnostic::new(
                        Code::NoWitness,
                        span,
                        "the board is impossible, but this task asks you to show why",
                    )
                    .with_hint(hint),
                )
            }
            _ => None,
        };
        Ok(Judgement::right_in_the_end(flaw.into_iter().collect()))
    }

    fn steps(&self, start: &Grid, steps: &[Spanned<Step>]) -> Attempt<Judgement> {
        let mut grid = start.clone();
        let mut diagnostics = Vec::new();
        for step in steps {
            step.value.apply(self.question, &mut grid);
            if let Step::Checkpoint(written) = &step.value
                && **written != grid
            {
                diagnostics.push(self.flaw(self.wrong_checkpoint(written, &grid, step.span)));
            }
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
            diagnostics.push(self.off_goal(grid));
            Judgement::new(Verdict::Wrong, diagnostics)
        };
        Ok(Judgement { count: Some(count), ..judgement })
    }

    fn wrong_checkpoint(&self, written: &Arc<Grid>, actual: &Grid, span: Span) -> Diagnostic {
        let warning = |message: String| Diagnostic::new(Code::WrongCheckpoint, span, message);
        if written.size() != actual.size() {
            return warning(format!(
                "this checkpoint is {}, but it should be {}",
                written.size(),
                actual.size()
            ));
        }
        let (boards, bar) = match self.question {
            Question::Reduce(reduce) => (false, reduce.matrix.bar),
            _ => (true, None),
        };
        warning("this is not what the steps before it give".into())
            .with_hint(differing_cells(written, actual))
            .with_fix(
                "Correct this checkpoint",
                Edit::replace(span, print::grid_inline(actual, bar)),
            )
            .with_comparison(Comparison {
                left: ("written", written.clone()),
                right: ("true", Arc::new(actual.clone())),
                boards,
                marked: true,
            })
    }

    fn off_goal(&self, end: Grid) -> Diagnostic {
        let (span, end) = (self.task.keyword, Arc::new(end));
        match self.question {
            Question::Solve(solve) => {
                let message = format!(
                    "these presses leave {} off the goal",
                    counted(end.minus(&solve.goal).weight(), "cell")
                );
                Diagnostic::new(Code::NotSolved, span, message)
                    .with_hint(differing_cells(&end, &solve.goal))
                    .with_comparison(Comparison {
                        left: ("yours", end),
                        right: ("goal", solve.goal.clone()),
                        boards: true,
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
                .with_hint(first_fault(&end, reduce.form))
                .with_comparison(Comparison {
                    left: ("start", reduce.matrix.grid.clone()),
                    right: ("yours", end),
                    boards: false,
                    marked: false,
                })
            }
            _ => unreachable!("only `solve` and `reduce` have steps"),
        }
    }

    /// A remark on the length of work that reaches the goal.
    fn length(&self, count: u128) -> Attempt<Option<Diagnostic>> {
        let (span, optimal) = (self.task.keyword, self.task.optimal);
        if count == 0 || !optimal && self.audience == Audience::Grader {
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

pub(super) fn wrong_claim(span: Span) -> Diagnostic {
    Diagnostic::new(Code::WrongClaim, span, "this is not impossible")
        .with_hint("there is an answer, so keep looking")
}

fn proves(solve: &SolveQuestion, witness: &Grid) -> bool {
    witness.size() == solve.board.size() && solve.game.is_witness(witness, &solve.change())
}

fn wrong_witness(solve: &SolveQuestion, witness: &Grid, span: Span) -> Diagnostic {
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
        format!("a witness has the size of the board, {}", solve.board.size())
    } else if let Some(index) =
        (0..solve.game.move_count()).find(|&index| dot_with_move(index) != 0)
    {
        format!(
            "its dot product with move {} is {}, and it must be 0 with every move",
            solve.moves.name_of(index),
            dot_with_move(index)
        )
    } else {
        "its dot product with the goal minus the board is 0, and it must not be".into()
    };
    Diagnostic::new(
        Code::WrongWitness,
        span,
        "the board is impossible, but this grid does not prove it",
    )
    .with_hint(hint)
}

/// The first thing that keeps a matrix from being in the form.
fn first_fault(matrix: &Grid, form: Form) -> String {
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
                if matrix.get(row, col) != 1 {
                    return Some(format!(
                        "row {} starts with {}, and it must start with 1",
                        row + 1,
                        matrix.get(row, col)
                    ));
                }
                let above = (0..row).find(|&above| matrix.get(above, col) != 0)?;
                Some(format!("r{}c{} is above a pivot, so it must be 0", above + 1, col + 1))
            },
        )
    };
    out_of_order.or_else(unreduced).unwrap_or_default()
}
