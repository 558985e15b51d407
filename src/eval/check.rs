//! `check`: finds the part of a statement that is false, and says why.

use std::ops::ControlFlow::Continue;

use super::failure::{Attempt, Failure};
use super::generator::Turns;
use super::number::reduce;
use super::operators::equal;
use super::scope::Scope;
use super::value::Value;
use crate::algebra::Matrix;
use crate::diagnostic::{Code, Comparison, Diagnostic, Span};
use crate::syntax::tree::{Expr, ExprKind, Generator, Operator};
use crate::wording::{brief, differing_cells};

impl Scope<'_> {
    /// `None` if the claim is true.
    pub fn refute(&self, claim: &Expr) -> Attempt<Option<Diagnostic>> {
        let claim = claim.without_parentheses();
        match &claim.kind {
            ExprKind::Chain(first, links) if links[0].0.value == Operator::And => {
                let held = self.held.get();
                for part in [&**first].into_iter().chain(links.iter().map(|(_, part)| part)) {
                    if let Some(refutation) = self.refute(part)? {
                        return Ok(Some(refutation));
                    }
                    self.held.set(held);
                }
                Ok(None)
            }
            ExprKind::Chain(left, links) if links[0].0.value == Operator::Equal => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(&links[0].1)?);
                self.spend_on(left.bytes() + right.bytes(), claim.span)?;
                Ok((!equal(&left, &right, claim.span)?)
                    .then(|| self.unequal(&left, &right, claim.span)))
            }
            _ if let Some(generator) = claim.generator()
                && self
                    .links
                    .builtin_call(claim)
                    .is_some_and(|(builtin, _)| builtin.is_universal) =>
            {
                self.counterexample(generator)
            }
            _ => Ok((!self.truth(claim)?)
                .then(|| Diagnostic::new(Code::CheckFailed, claim.span, "this is false"))),
        }
    }

    /// Why the first turn that fails is false. As with any error in a turn, its message names the turn.
    fn counterexample(&self, generator: &Generator) -> Attempt<Option<Diagnostic>> {
        let outcome = self.each_turn(generator, Turns::AsNeeded, &mut |scope| {
            scope.refute(&generator.value)?.map_or(Ok(Continue(())), |why| Err(why.into()))
        });
        match outcome {
            Err(Failure::Error(error)) if error.code == Code::CheckFailed => Ok(Some(*error)),
            outcome => outcome.map(|()| None),
        }
    }

    fn unequal(&self, left: &Value, right: &Value, span: Span) -> Diagnostic {
        let failed = |message: String| Diagnostic::new(Code::CheckFailed, span, message);
        let grid_like = |value: &Value, other: &Matrix| match value {
            Value::Grid(value) => value.grid.clone(),
            _ => Matrix::filled(other.ring(), other.size(), 0),
        };
        if let (Value::Grid(model), _) | (_, Value::Grid(model)) = (left, right) {
            let look = self.settings.dressed_grid(model.clone()).look;
            let (left, right) = (grid_like(left, &model.grid), grid_like(right, &model.grid));
            if left.size() != right.size() {
                return failed(format!(
                    "the left side is {} and the right side is {}",
                    left.size(),
                    right.size()
                ));
            }
            let hint = differing_cells(&left, &right, &look);
            let comparison = Comparison {
                left: ("left", left),
                right: ("right", right),
                boards: false,
                marked: true,
                look,
            };
            return failed("these grids are not equal".into())
                .with_hint(hint)
                .with_comparison(comparison);
        }
        let error = failed(format!(
            "the left side is {} and the right side is {}",
            brief(left),
            brief(right)
        ));
        match (left, right, self.settings.modulus(span)) {
            (Value::Number(left), Value::Number(right), Ok(modulus))
                if reduce(left, modulus, span).is_ok_and(|left| reduce(right, modulus, span).is_ok_and(|right| left == right)) =>
            {
                error.with_hint(format!("if you mean to compare these numbers mod {modulus}, put `residue(…)` around one side"))
            }
            _ => error,
        }
    }
}
