//! The value of a declaration, which is drawn again until its `where` holds.

use super::failure::{Attempt, fail_with_hint};
use super::frame::Product;
use super::loops::Loop;
use super::scope::{Local, Scope, expect_grid};
use super::value::{GridValue, Role, Value};
use crate::diagnostic::Code;
use crate::syntax::tree::{Declaration, DeclarationKind, Expr};

const MOST_DRAWS: u32 = 1000;

impl Scope<'_> {
    pub(super) fn declaration(&self, declaration: &Declaration) -> Attempt<Product> {
        let Some(condition) = &declaration.condition else {
            return self.declared(&declaration.value, self.value_as_declared(declaration)?);
        };
        let turns = Loop::default();
        for refused_draws in 0..MOST_DRAWS {
            let scope = Scope { refused_draws, in_loop: Some(&turns), ..self.clone() };
            let value = scope.value_as_declared(declaration)?;
            let drawn = Local { name: &declaration.name, value: &value, outer: None };
            if (Scope { locals: Some(&drawn), ..scope.clone() }).truth(condition)? {
                return scope.declared(&declaration.value, value);
            }
        }
        let hint = "ask for less, or build the value so that it meets the condition";
        fail_with_hint(
            Code::BudgetExceeded,
            condition.span,
            "none of 1,000 draws met this condition",
            hint,
        )
    }

    /// Only a value that can be drawn again may have a `where`.
    pub(super) fn check_drawn(&self, condition: Option<&Expr>) -> Attempt<()> {
        let Some(condition) = condition.filter(|_| !self.links.is_random()) else { return Ok(()) };
        let message = "this declaration draws no random value, so it cannot end in `where`";
        let hint = "to test a value, write `check` on the next line";
        fail_with_hint(Code::Misplaced, condition.span, message, hint)
    }

    fn value_as_declared(
        &self,
        Declaration { kind, value: expr, .. }: &Declaration,
    ) -> Attempt<Value> {
        match kind {
            DeclarationKind::Let => self.evaluate(expr),
            DeclarationKind::Matrix => {
                let matrix = self.evaluate_matrix(expr)?;
                // A text in letters is still one, though it is worked with as a matrix.
                let role = if matrix.role == Role::Board { Role::Board } else { Role::Matrix };
                Ok(Value::Grid(GridValue { role, ..matrix }))
            }
            DeclarationKind::Board => self.fitting_board(expr).map(Value::Grid),
        }
    }

    /// The value of an expression that must be a board of the size that is set.
    pub(super) fn fitting_board(&self, expr: &Expr) -> Attempt<GridValue> {
        let board = expect_grid(self.evaluate_board(expr)?, expr.span)?;
        self.settings.check_fits(&board, expr.span)?;
        Ok(GridValue { role: Role::Board, ..board }.remembering(self.settings.layout()))
    }
}
