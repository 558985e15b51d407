//! Working out one statement, as far as `assist` allows.

use super::analysis::Outcome;
use super::failure::{Attempt, Failure};
use super::frame::Product;
use super::literal::measure;
use super::scope::Scope;
use super::task::{Audience, Question, Step, reading_error};
use crate::diagnostic::Diagnostic;
use crate::syntax::Shift;
use crate::syntax::tree::{
    Assist, Declaration, Expr, ExprKind, Item, Spanned, StatementKind, Task, TaskKind, Work,
};

/// All that comes of a statement. It is remembered, and moved when the statement moves.
#[derive(Clone, Debug)]
pub struct Computed {
    /// Where the statement started when the spans in here were made.
    pub start: usize,
    pub product: Attempt<Product>,
    pub question: Option<Question>,
    pub steps: Vec<Spanned<Step>>,
    pub outcome: Option<Outcome>,
    /// Without the error that `product` may hold.
    pub diagnostics: Vec<Diagnostic>,
}

impl Computed {
    pub fn empty(start: usize, product: Attempt<Product>) -> Self {
        let (question, steps, outcome, diagnostics) = Default::default();
        Self { start, product, question, steps, outcome, diagnostics }
    }

    /// The same for a statement that starts at another place.
    pub fn moved_to(mut self, start: usize) -> Self {
        let by = start.wrapping_sub(self.start).cast_signed();
        self.steps.iter_mut().for_each(|step| step.span.shift(by));
        self.diagnostics.shift(by);
        if let Err(Failure::Error(error)) = &mut self.product {
            error.shift(by);
        }
        Self { start, ..self }
    }
}

/// With `questions_only`, no step's result and no verdict is worked out.
pub fn compute(scope: &Scope, questions_only: bool) -> Computed {
    let computed = Computed::empty(scope.frame.statement().span.start, Ok(Product::Nothing));
    let mut run = Run { scope, questions_only, computed };
    Computed { product: run.run(), ..run.computed }
}

struct Run<'a> {
    scope: &'a Scope<'a>,
    questions_only: bool,
    computed: Computed,
}

impl Run<'_> {
    fn run(&mut self) -> Attempt<Product> {
        let (scope, worked_out) = (self.scope, self.works_out());
        let statement = scope.frame.statement();
        self.computed.outcome = match &statement.kind {
            StatementKind::Setting(setting) => {
                scope.check_names(statement.expressions())?;
                return scope.setting(setting, statement.span).map(Product::Setting);
            }
            StatementKind::Declaration(declaration) => {
                let Declaration { name, parameters, value, condition, .. } = declaration;
                scope.check_names(statement.all_expressions())?;
                scope.check_drawn(condition.as_ref())?;
                return match parameters {
                    Some(names) => scope.function(name, names, value).map(Product::Function),
                    None => scope.declaration(declaration),
                };
            }
            StatementKind::Show(exprs) => {
                self.read(exprs)?;
                worked_out
                    .then(|| exprs.iter().map(|expr| scope.result(expr)).collect())
                    .transpose()?
                    .map(Outcome::Show)
            }
            StatementKind::Check(claim) => {
                self.read(std::slice::from_ref(claim))?;
                worked_out.then(|| scope.refute(claim)).transpose()?.map(|refutation| {
                    let holds = refutation.is_none();
                    self.computed.diagnostics.extend(refutation);
                    Outcome::Check(holds)
                })
            }
            StatementKind::Survey(largest) => {
                worked_out.then(|| scope.survey(largest)).transpose()?.map(Outcome::Survey)
            }
            StatementKind::Census => {
                worked_out.then(|| scope.census(statement.span)).transpose()?.map(Outcome::Census)
            }
            StatementKind::Task(task) => self.task(task)?,
            _ => None,
        };
        Ok(Product::Nothing)
    }

    /// Finds what is misspelt or miswritten, also in a step that is not worked out.
    fn read(&self, exprs: &[Expr]) -> Attempt<()> {
        let (mut outcome, settings) = (self.scope.check_names(exprs), self.scope.settings);
        for expr in exprs.iter().filter(|_| !self.works_out()) {
            expr.walk(&mut |part| {
                if let (ExprKind::Grid(literal), Ok(())) = (&part.kind, &outcome) {
                    outcome = measure(
                        literal,
                        false,
                        settings.modulus(part.span).ok(),
                        settings.layout(),
                    )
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
        self.assist() == Assist::Full && !self.questions_only
    }

    fn task(&mut self, task: &Task) -> Attempt<Option<Outcome>> {
        let holds_answer = matches!(task.kind, TaskKind::Find(_)) && self.assist() != Assist::Full;
        let wanted = !holds_answer || self.assist() == Assist::Check && task.work.is_some();
        let question = self
            .scope
            .check_task_names(task)
            .and_then(|()| wanted.then(|| self.scope.question(task)).transpose());
        let Ok(Some(question)) = question else {
            self.computed.diagnostics.extend(task.work.as_ref().and_then(reading_error));
            if let (Ok(None), Some([answer])) =
                (&question, task.work.as_ref().map(|work| &work.items[..]))
                && let Item::Grid(literal) = &answer.value
            {
                // Its size would tell whether its digits are packed, so either reading will do.
                let measured =
                    |packed| measure(literal, packed, None, self.scope.settings.layout());
                measured(true).or_else(|_| measured(false))?;
            }
            return question.map(|_| None);
        };
        self.computed.diagnostics.extend(self.scope.caution(task, &question));
        let outcome = match &task.work {
            _ if self.questions_only => Ok(None),
            Some(work) => self.judge(task, &question, work),
            None if self.works_out() => self.scope.answer(&question, task.head).map(|answer| {
                self.computed
                    .diagnostics
                    .extend(answer.as_ref().and_then(|answer| answer.caution(task)));
                answer.map(Outcome::Answer)
            }),
            None => Ok(None),
        };
        self.computed.question = (!holds_answer).then_some(question);
        outcome
    }

    fn judge(&mut self, task: &Task, question: &Question, work: &Work) -> Attempt<Option<Outcome>> {
        let reading = question.read(work);
        let audience = match self.assist() {
            Assist::Full => Audience::Author,
            Assist::Check => Audience::Student,
            Assist::None => {
                let error = reading_error(work).or(reading.error);
                self.computed.diagnostics.extend(error.or_else(|| self.scope.other_modulus(work)));
                return Ok(None);
            }
        };
        let judgement = self.scope.judge(task, question, work, &reading, audience);
        self.computed.steps = reading.steps;
        let judgement = judgement?;
        self.computed.diagnostics.extend(judgement.diagnostics);
        Ok(Some(Outcome::Verdict { verdict: judgement.verdict, count: judgement.count }))
    }
}
