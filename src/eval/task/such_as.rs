//! The author's own answer to a `find … where`.

use super::condition::turned;
use super::judge::Judge;
use super::question::Question;
use super::verdict::{Audience, Verdict};
use crate::algebra::Ring;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::eval::failure::Attempt;
use crate::eval::operators::scalar;
use crate::eval::scope::{Scope, expect_grid, wrong_kind};
use crate::eval::value::Value;
use crate::syntax::tree::{Expr, Sought, Task, TaskKind};

impl Scope<'_> {
    /// The values after `such as`, each with its unknown's name. They are judged as a student's
    /// would be, since the key must earn its points.
    pub(super) fn such_as(&self, task: &Task) -> Attempt<Vec<(String, Value)>> {
        let TaskKind::FindWhere { unknowns, condition, such_as } = &task.kind else {
            return Ok(Vec::new());
        };
        let Some(span) = such_as.iter().map(|it| it.span).reduce(|all, next| all.to(next)) else {
            return Ok(Vec::new());
        };
        let (mut named, mut readings) = (Vec::new(), Vec::new());
        for (unknown, expr) in unknowns.iter().zip(such_as) {
            let value = self.value_as(unknown.kind, expr)?;
            let other = match (&value, unknown.kind) {
                (Value::Grid(grid), Sought::Matrix) => turned(grid).map(Value::Grid),
                _ => None,
            };
            readings.push([value.clone()].into_iter().chain(other).collect());
            named.push((unknown.name.value.clone(), self.settings.dressed(value)));
        }
        let question = &Question::FindWhere { such_as: Vec::new() };
        let judge = Judge { scope: self, task, question, audience: Audience::Author };
        let judgement = judge.try_readings(unknowns, condition, &readings, span)?;
        let Some(reason) = judgement.diagnostics.into_iter().next() else { return Ok(named) };
        Err(match judgement.verdict {
            Verdict::Wrong => {
                let message = "the answer after `such as` is not a right one";
                Diagnostic {
                    hint: reason.hint,
                    ..Diagnostic::new(Code::CheckFailed, span, message)
                }
            }
            _ => Diagnostic { severity: Severity::Error, ..reason }
                .with_hint("puz cannot test the answer after `such as`, so ask something smaller"),
        }
        .into())
    }

    fn value_as(&self, kind: Sought, expr: &Expr) -> Attempt<Value> {
        let span = expr.span;
        match kind {
            Sought::Matrix => expect_grid(self.evaluate(expr)?, span).map(Value::Grid),
            Sought::Board => self.fitting_board(expr).map(Value::Grid),
            Sought::Number => match self.evaluate(expr)? {
                number @ Value::Number(_) => Ok(number),
                other => wrong_kind(Value::NUMBER, &other, span),
            },
            Sought::Residue => {
                let (ring, value) = (Ring::Mod(self.settings.modulus(span)?), self.evaluate(expr)?);
                match scalar(&value, ring, span)? {
                    Some(residue) => Ok(Value::scalar(&residue, ring)),
                    None => wrong_kind(Value::RESIDUE, &value, span),
                }
            }
        }
    }
}
