//! Working out expressions at one line of a file.

use std::cell::Cell;
use std::hash::Hash;
use std::sync::Arc;

use num_rational::BigRational;

use super::builtins::{Builtin, Call};
use super::failure::{Attempt, Failure, fail, fail_with_hint};
use super::literal::{Position, read_grid};
use super::names::Names;
use super::number::check_digits;
use super::settings::{Goal, Settings};
use super::solver::{Footprint, Solver};
use super::value::{GridValue, Value};
use crate::algebra::{Budget, Grid, Size, Stop};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::syntax::tree::{Expr, ExprKind, Operator, Spanned};

const MAX_VALUE_BYTES: usize = 2 << 30;

/// The declaration that random values are drawn for.
#[derive(Clone, Debug)]
pub struct Declaring {
    pub exercise: String,
    pub name: String,
    pub occurrence: u64,
    /// Where each of its random calls starts, from left to right.
    pub calls: Vec<usize>,
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub settings: &'a Settings,
    pub names: &'a Names,
    /// The index of the statement, which sees only the names declared above it.
    pub statement: usize,
    pub solver: &'a Solver,
    pub declaring: Option<&'a Declaring>,
    /// The name that `find … where` binds, with the answer under test.
    pub bound: Option<(&'a str, &'a Value)>,
    /// Is set when grids of different sizes are compared while that answer is under test.
    pub sizes_clashed: Option<&'a Cell<bool>>,
    /// The size of the board being solved, which serves when no size is set.
    pub board_size: Option<Size>,
    /// The memory of the file's values so far, and of this statement's unfinished ones.
    pub held: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(
        settings: &'a Settings,
        names: &'a Names,
        statement: usize,
        solver: &'a Solver,
    ) -> Self {
        Self {
            settings,
            names,
            statement,
            solver,
            declaring: None,
            bound: None,
            sizes_clashed: None,
            board_size: None,
            held: Cell::new(0),
        }
    }

    pub fn ask<I, T>(
        &self,
        what: &'static str,
        span: Span,
        inputs: I,
        compute: fn(&I, &mut Budget) -> Result<T, Stop>,
    ) -> Attempt<Arc<T>>
    where
        I: Hash + Send + 'static,
        T: Footprint + Send + Sync + 'static,
    {
        self.solver.ask(what, inputs, compute).map_err(|stop| Failure::stopped(stop, what, span))
    }

    /// The value of a declared name, under whichever modulus it was made.
    pub fn declared(&self, name: &str) -> Option<Attempt<Value>> {
        match self.bound {
            Some((bound, value)) if bound == name => Some(Ok(value.clone())),
            _ => self.names.find(name, self.statement).map(|binding| binding.value.clone()),
        }
    }

    /// The built-in that `expr` calls, with its arguments, unless a declared name hides it.
    pub fn builtin_call<'e>(&self, expr: &'e Expr) -> Option<(&'static Builtin, &'e [Expr])> {
        let (name, arguments) = match &expr.kind {
            ExprKind::Name(name) => (name, &[][..]),
            ExprKind::Call(name, arguments) => (&name.value, arguments.as_slice()),
            _ => return None,
        };
        if self.declared(name).is_some() { None } else { Some((Builtin::named(name)?, arguments)) }
    }

    /// [`Scope::resolve`] must have passed the expression first.
    pub fn evaluate(&self, expr: &Expr) -> Attempt<Value> {
        let held_before = self.held.get();
        if let Some((builtin, arguments)) = self.builtin_call(expr) {
            let value = Call::new(self, builtin, arguments, expr.span).run()?;
            return self.hold(value, held_before, expr.span);
        }
        let value = match &expr.kind {
            ExprKind::Name(name) => return self.recall(name, expr.span),
            ExprKind::Parenthesized(inner) => return self.evaluate(inner),
            ExprKind::Chain(first, links) => return self.chain(first, links),
            ExprKind::Number(number) => Value::Number(number.clone()),
            ExprKind::Truth(truth) => Value::Truth(*truth),
            ExprKind::Grid(literal) => Value::Grid(read_grid(
                literal,
                self.settings.modulus(expr.span)?,
                Position::Elsewhere,
            )?),
            ExprKind::Negate(inner) => self.negate(self.evaluate(inner)?, expr.span)?,
            ExprKind::Not(inner) => Value::Truth(!self.truth(inner)?),
            ExprKind::Cell(cell) => {
                let hint = format!(
                    "for the board with that one cell lit, write `cell({}, {})`",
                    cell.row, cell.col
                );
                return fail_with_hint(
                    Code::TypeMismatch,
                    expr.span,
                    "a cell is not a value",
                    hint,
                );
            }
            ExprKind::Call(name, _) => {
                let message = format!(
                    "`{}` is declared above as {}, so it is not a function here",
                    name.value,
                    self.recall(&name.value, name.span)?.kind()
                );
                return fail_with_hint(
                    Code::TypeMismatch,
                    name.span,
                    message,
                    "give that declaration another name",
                );
            }
        };
        self.hold(value, held_before, expr.span)
    }

    /// As [`Scope::evaluate`], but a literal that stands alone is read as a board.
    pub fn evaluate_board(&self, expr: &Expr) -> Attempt<Value> {
        let ExprKind::Grid(literal) = &expr.kind else { return self.evaluate(expr) };
        let board = read_grid(literal, self.settings.modulus(expr.span)?, Position::Board)?;
        self.hold(Value::Grid(board), self.held.get(), expr.span)
    }

    pub fn evaluate_goal(&self, expr: &Expr) -> Attempt<Goal> {
        let everywhere = |entry: u32| Ok(Goal::Everywhere(BigRational::from_integer(entry.into())));
        match self.builtin_call(expr.without_parentheses()) {
            Some((Builtin { name: "zeros", .. }, [])) => everywhere(0),
            Some((Builtin { name: "ones", .. }, [])) => everywhere(1),
            _ => match self.evaluate_board(expr)? {
                Value::Grid(goal) => Ok(Goal::Grid(goal.grid)),
                Value::Number(number) => Ok(Goal::Everywhere(number)),
                Value::Residue(entry, _) => everywhere(entry),
                other => wrong_kind("a grid or a number", &other, expr.span),
            },
        }
    }

    /// Grids of different sizes are simply unequal, but to `find … where` they show a misread answer.
    pub fn note_comparison(&self, left: &Grid, right: &Grid) {
        if let Some(clashed) = self.sizes_clashed.filter(|_| left.size() != right.size()) {
            clashed.set(true);
        }
    }

    pub fn truth(&self, expr: &Expr) -> Attempt<bool> {
        expect_truth(&self.evaluate(expr)?, expr.span)
    }

    fn recall(&self, name: &str, span: Span) -> Attempt<Value> {
        let value =
            self.declared(name).unwrap_or_else(|| Err(self.unknown_name(name, span).into()))?;
        let Some(made_under) = value.modulus() else { return Ok(value) };
        let modulus = self.settings.modulus(span)?;
        if made_under == modulus {
            return Ok(value);
        }
        let mut error = Diagnostic::new(
            Code::ModulusMismatch,
            span,
            format!("`{name}` was made mod {made_under}, and the modulus is now {modulus}"),
        )
        .with_hint(format!("`lift({name})` reads the same entries mod {modulus}"));
        let edits = vec![Edit::insert(span.start, "lift("), Edit::insert(span.end, ")")];
        error.fixes.push(Fix { title: format!("Change to `lift({name})`"), edits });
        Err(error.into())
    }

    fn chain(&self, first: &Expr, links: &[(Spanned<Operator>, Expr)]) -> Attempt<Value> {
        let held_before = self.held.get();
        let mut left = Spanned { value: self.evaluate(first)?, span: first.span };
        for (operator, right) in links {
            let span = first.span.to(right.span);
            let value = match operator.value {
                Operator::And => {
                    Value::Truth(expect_truth(&left.value, left.span)? && self.truth(right)?)
                }
                Operator::Or => {
                    Value::Truth(expect_truth(&left.value, left.span)? || self.truth(right)?)
                }
                operator => self.operate(operator, &left.value, &self.evaluate(right)?, span)?,
            };
            left = Spanned { value: self.hold(value, held_before, span)?, span };
        }
        Ok(left.value)
    }

    /// Checks a new value against the limits. The values that it was made from are let go.
    fn hold(&self, value: Value, held_before: usize, span: Span) -> Attempt<Value> {
        if let Value::Number(number) = &value {
            check_digits(number, span)?;
        }
        self.held.set(held_before);
        self.check_room(value.bytes(), span)?;
        self.held.set(held_before + value.bytes());
        Ok(value)
    }

    /// Refuses a value before the time is spent to build it.
    pub fn check_room(&self, bytes: usize, span: Span) -> Attempt<()> {
        if self.held.get() + bytes > MAX_VALUE_BYTES {
            return fail_with_hint(
                Code::LimitExceeded,
                span,
                "the values of this file need more than 2 GiB",
                "use fewer large grids, or split the file",
            );
        }
        Ok(())
    }
}

pub fn wrong_kind<T>(wanted: &str, found: &Value, span: Span) -> Attempt<T> {
    fail(Code::TypeMismatch, span, format!("this is {}, but {wanted} is needed here", found.kind()))
}

pub fn expect_grid(value: Value, span: Span) -> Attempt<GridValue> {
    match value {
        Value::Grid(grid) => Ok(grid),
        other => wrong_kind("a grid", &other, span),
    }
}

fn expect_truth(value: &Value, span: Span) -> Attempt<bool> {
    match value {
        Value::Truth(truth) => Ok(*truth),
        other => wrong_kind("something true or false, such as `x == 1`,", other, span),
    }
}
