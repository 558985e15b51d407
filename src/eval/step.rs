//! Running one step, as far as `assist` allows.

use super::analysis::{Evaluated, Options, Outcome};
use super::failure::Attempt;
use super::literal::measure;
use super::scope::Scope;
use super::task::{Audience, Question, reading_error};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{Assist, Expr, ExprKind, Item, StatementKind, Task, TaskKind, Work};

pub struct StepRun<'a> {
    pub scope: &'a Scope<'a>,
    pub options: &'a Options,
    pub evaluated: &'a mut Evaluated,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl StepRun<'_> {
    /// Does nothing for a statement that is not a step.
    pub fn run(mut self, kind: &StatementKind) -> Attempt<()> {
        let scope = self.scope;
        let worked_out = self.works_out();
        self.evaluated.outcome = match kind {
            StatementKind::Show(exprs) => {
                self.read(exprs)?;
                worked_out
                    .then(|| exprs.iter().map(|expr| scope.evaluate(expr)).collect())
                    .transpose()?
                    .map(Outcome::Show)
            }
            StatementKind::Check(claim) => {
                self.read(std::slice::from_ref(claim))?;
                worked_out.then(|| scope.refute(claim)).transpose()?.map(|refutation| {
                    let holds = refutation.is_none();
                    self.diagnostics.extend(refutation);
                    Outcome::Check(holds)
                })
            }
            StatementKind::Survey(largest) => {
                worked_out.then(|| scope.survey(largest)).transpose()?.map(Outcome::Survey)
            }
            StatementKind::Task(task) => self.task(task)?,
            _ => None,
        };
        Ok(())
    }

    /// Finds what is misspelt or miswritten, also in a step that is not worked out.
    fn read(&self, exprs: &[Expr]) -> Attempt<()> {
        let mut outcome = self.scope.resolve(exprs);
        for expr in exprs.iter().filter(|_| !self.works_out()) {
            expr.walk(&mut |part| {
                if let (ExprKind::Grid(literal), Ok(())) = (&part.kind, &outcome) {
                    outcome = measure(literal, false, self.scope.settings.modulus(part.span).ok())
                        .map(drop);
                }
            });
        }
        outcome
    }

    fn assist(&self) -> Assist {
        self.scope.settings.assist
    }

    /// Whether steps without braces are worked out.
    fn works_out(&self) -> bool {
        self.assist() == Assist::Full && !self.options.questions_only
    }

    fn task(&mut self, task: &Task) -> Attempt<Option<Outcome>> {
        let holds_answer = matches!(task.kind, TaskKind::Find(_)) && self.assist() != Assist::Full;
        let wanted = !holds_answer || self.assist() == Assist::Check && task.work.is_some();
        let question = self
            .scope
            .resolve_task(task)
            .and_then(|()| wanted.then(|| self.scope.question(task)).transpose());
        let Ok(Some(question)) = question else {
            self.diagnostics.extend(task.work.as_ref().and_then(reading_error));
            if let (Ok(None), Some([answer])) =
                (&question, task.work.as_ref().map(|work| &work.items[..]))
                && let Item::Grid(literal) = &answer.value
            {
                // Its size would tell whether its digits are packed, so either reading will do.
                measure(literal, true, None).or_else(|_| measure(literal, false, None))?;
            }
            return question.map(|_| None);
        };
        self.diagnostics.extend(self.scope.caution(task, &question));
        let outcome = match &task.work {
            _ if self.options.questions_only => Ok(None),
            Some(work) => self.judge(task, &question, work),
            None if self.works_out() => self.scope.answer(&question, task.head).map(|answer| {
                self.diagnostics.extend(answer.as_ref().and_then(|answer| answer.caution(task)));
                answer.map(Outcome::Answer)
            }),
            None => Ok(None),
        };
        self.evaluated.question = (!holds_answer).then_some(question);
        outcome
    }

    fn judge(&mut self, task: &Task, question: &Question, work: &Work) -> Attempt<Option<Outcome>> {
        let reading = question.read(work);
        let audience = match self.assist() {
            Assist::Full => Audience::Author,
            Assist::Check => Audience::Student,
            Assist::None => {
                let error = reading_error(work).or(reading.error);
                self.diagnostics.extend(error.or_else(|| self.scope.other_modulus(work)));
                return Ok(None);
            }
        };
        let judgement = self.scope.judge(task, question, work, &reading, audience);
        self.evaluated.steps = reading.steps;
        let judgement = judgement?;
        self.diagnostics.extend(judgement.diagnostics);
        Ok(Some(Outcome::Verdict { verdict: judgement.verdict, count: judgement.count }))
    }
}
