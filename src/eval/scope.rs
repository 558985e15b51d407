//! Working out expressions at one line of a file.

use std::cell::Cell;
use std::sync::Arc;

use num_rational::BigRational;

use super::builtins::{Builtin, Call};
use super::failure::{Attempt, Failure, fail, fail_with_hint, needs_modulus};
use super::frame::{Frame, Product};
use super::literal::{Position, read_grid};
use super::loops::Loop;
use super::meter::{Allowance, Meter};
use super::number::check_digits;
use super::resolve::{Links, Meaning};
use super::settings::{Goal, Settings};
use super::solver::Solver;
use super::value::{GridValue, Value};
use crate::algebra::{Grid, Matrix};
use crate::board::Geometry;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::puzzle::game::Game;
use crate::syntax::tree::{Expr, ExprKind, GridLiteral, Name, Operator, Reference, Spanned};
use crate::wording::counted;

/// The work of visiting one part of an expression, and of reading one character of a literal.
const WORK_PER_PART: u64 = 50;
const WORK_PER_CHARACTER: u64 = 4;

#[derive(Clone)]
pub struct Scope<'a> {
    pub frame: &'a Frame,
    /// What the names at hand mean, and the product of each of their [`Links::declarations`].
    pub links: &'a Links,
    pub inputs: &'a [Attempt<Product>],
    pub settings: &'a Settings,
    pub solver: &'a Solver,
    pub meter: &'a Meter,
    pub limits: Allowance,
    /// The innermost name that the statement has bound.
    pub locals: Option<&'a Local<'a>>,
    /// What the outermost generator keeps, while one is running.
    pub in_loop: Option<&'a Loop>,
    /// Is set when grids of different sizes are compared while an answer is under test.
    pub sizes_clashed: Option<&'a Cell<bool>>,
    /// The cells of the board being solved, which serve when no size is set.
    pub at_hand: Option<Geometry>,
    /// How many values the `where` of this declaration has refused.
    pub refused_draws: u32,
    /// The memory of the file's values so far, and of this statement's unfinished ones.
    pub held: Cell<usize>,
}

/// The value of a name that a statement binds for itself.
pub struct Local<'a> {
    /// The name where it is bound.
    pub name: &'a Name,
    pub value: &'a Value,
    pub outer: Option<&'a Local<'a>>,
}

impl<'a> Scope<'a> {
    /// What a statement that this one names has handed on.
    pub fn input(&self, statement: usize) -> Attempt<&'a Product> {
        let place = self.links.declarations.binary_search(&statement).expect("it is linked");
        self.inputs[place].as_ref().map_err(Failure::clone)
    }

    /// The value of a declared or bound name, under whichever modulus it was made.
    pub fn named_value(&self, expr: &Expr) -> Option<Attempt<&'a Value>> {
        match self.links.meaning_of(expr)? {
            Meaning::Declared(statement) => match self.input(statement) {
                Ok(product) => product.value().map(Ok),
                Err(failure) => Some(Err(failure)),
            },
            Meaning::Local(binder) => {
                let mut locals = std::iter::successors(self.locals, |local| local.outer);
                let local = locals.find(|local| local.name.span == binder);
                Some(local.map(|local| local.value).ok_or(Failure::Skipped))
            }
            _ => None,
        }
    }

    /// The move that an argument names, if it is a label or a cell and not an expression.
    pub fn move_named(&self, argument: &Expr) -> Option<Reference> {
        match (&argument.kind, self.links.meaning_of(argument)) {
            (&ExprKind::Cell(cell), _) | (_, Some(Meaning::Cell(cell))) => {
                Some(Reference::Cell(cell))
            }
            (ExprKind::Name(name), Some(Meaning::Label(_))) => Some(Reference::Label(name.clone())),
            _ => None,
        }
    }

    /// The text of a part of the statement. Inside a function there is none.
    pub fn source(&self, span: Span) -> Option<&str> {
        let is_own = std::ptr::eq(self.links, self.frame.links());
        is_own.then(|| &self.frame.notebook.text[span.range()])
    }

    /// The game that is played on `board`.
    pub fn game_on(&self, board: &GridValue, span: Span) -> Attempt<Game> {
        self.settings.check_fits(board, span)?;
        let game = self.game(Some(board.geometry()), span)?;
        if game.size() == board.grid.size() {
            return Ok(game);
        }
        let message = format!(
            "this board is {}, but these moves are for one row of {}",
            board.geometry(),
            counted(game.size().area(), "cell")
        );
        fail_with_hint(
            Code::SizeMismatch,
            span,
            message,
            "change the board, or put a `size` line above it",
        )
    }

    /// [`Scope::check_names`] must have passed the expression first.
    pub fn evaluate(&self, expr: &Expr) -> Attempt<Value> {
        self.spend(WORK_PER_PART, expr.span)?;
        let held_before = self.held.get();
        let value = match &expr.kind {
            _ if let Some(value) = self.called(expr) => value?,
            ExprKind::Generator(_) => {
                let message = "this function cannot take a generator";
                let hint =
                    "only `all`, `any`, `count`, `sum`, `min`, `max`, `set` and `member` can";
                return fail_with_hint(Code::TypeMismatch, expr.span, message, hint);
            }
            ExprKind::Name(name) => return self.recall(name, expr),
            ExprKind::Parenthesized(inner) => return self.evaluate(inner),
            ExprKind::Chain(first, links) => return self.chain(first, links),
            ExprKind::Number(number) => Value::Number(number.clone()),
            ExprKind::Truth(truth) => Value::Truth(*truth),
            ExprKind::Grid(literal) => self.literal(literal, Position::Elsewhere, expr.span)?,
            ExprKind::Blocks(blocks) => self.blocks(blocks, expr.span)?,
            ExprKind::Negate(inner) => {
                let value = self.evaluate(inner)?;
                self.negate(value.clone(), expr.span)?.after(&value)
            }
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
                    self.recall(&name.value, expr)?.kind()
                );
                let hint = "give that declaration another name";
                return fail_with_hint(Code::TypeMismatch, name.span, message, hint);
            }
        };
        self.hold(value, held_before, expr.span)
    }

    /// The value as a step gives it: dressed, and with the members of a set listed unless it is a space.
    pub fn result(&self, expr: &Expr) -> Attempt<Value> {
        Ok(self.settings.dressed(match self.evaluate(expr)? {
            Value::Set(set) if set.as_space().is_none() => Value::Set(self.listed(set, expr.span)?),
            value => value,
        }))
    }

    /// The result, if `expr` calls a built-in or one of the file's functions.
    fn called(&self, expr: &Expr) -> Option<Attempt<Value>> {
        match self.links.meaning_of(expr)? {
            Meaning::Builtin(builtin) => {
                Some(Call::new(self, builtin, expr.arguments(), expr.span).run())
            }
            Meaning::Declared(statement)
                if let Ok(Product::Function(function)) = self.input(statement) =>
            {
                Some(self.call(function, expr.arguments(), expr.span))
            }
            _ => None,
        }
    }

    fn literal(&self, literal: &GridLiteral, position: Position, span: Span) -> Attempt<Value> {
        self.spend(WORK_PER_CHARACTER * span.range().len() as u64, span)?;
        read_grid(literal, self.settings.ring(span)?, position, self.settings.layout())
            .map(Value::Grid)
    }

    /// As [`Scope::evaluate`], but a literal that stands alone is read as a board.
    pub fn evaluate_board(&self, expr: &Expr) -> Attempt<Value> {
        let ExprKind::Grid(literal) = &expr.kind else { return self.evaluate(expr) };
        self.hold(self.literal(literal, Position::Board, expr.span)?, self.held.get(), expr.span)
    }

    /// As [`Scope::evaluate`], but a rectangle that stands alone is never a board of the layout.
    pub fn evaluate_matrix(&self, expr: &Expr) -> Attempt<GridValue> {
        let value = expect_grid(self.evaluate(expr)?, expr.span)?;
        let has_no_holes = match &expr.kind {
            ExprKind::Grid(literal) => !literal.has_holes(),
            ExprKind::Blocks(blocks) => blocks.holes.is_empty(),
            _ => false,
        };
        Ok(match value.look.layout.iter().filter(|_| has_no_holes).find_map(|it| it.lookalike()) {
            Some(size) => GridValue { role: value.role, ..value.grid.reshaped(size).into() },
            None => value,
        })
    }

    pub fn evaluate_goal(&self, expr: &Expr) -> Attempt<Goal> {
        let everywhere = |entry: u32| Ok(Goal::Everywhere(BigRational::from_integer(entry.into())));
        match self.links.builtin_call(expr.without_parentheses()) {
            Some((&Builtin { fills_with: Some(entry), .. }, [])) => everywhere(entry),
            _ => match self.evaluate_board(expr)? {
                Value::Grid(goal) => {
                    Ok(Goal::Grid(expect_modular(goal.grid, expr.span)?, goal.look.layout))
                }
                Value::Number(number) => Ok(Goal::Everywhere(number)),
                Value::Residue(entry, _) => everywhere(entry),
                other => wrong_kind("a grid or a number", &other, expr.span),
            },
        }
    }

    /// Grids of different sizes are simply unequal, but to `find … where` they show a misread answer.
    pub fn note_comparison(&self, left: &Matrix, right: &Matrix) {
        if left.size() != right.size() {
            self.note_clash();
        }
    }

    pub fn note_clash(&self) {
        self.sizes_clashed.iter().for_each(|clashed| clashed.set(true));
    }

    pub fn is_testing_answer(&self) -> bool {
        self.sizes_clashed.is_some()
    }

    pub fn truth(&self, expr: &Expr) -> Attempt<bool> {
        expect_truth(&self.evaluate(expr)?, expr.span)
    }

    fn recall(&self, name: &str, expr: &Expr) -> Attempt<Value> {
        let span = expr.name().map_or(expr.span, |(_, span)| span);
        let value = self.named_value(expr).unwrap_or(Err(Failure::Skipped))?.clone();
        let Some(made_under) = value.ring() else { return Ok(value) };
        let ring = self.settings.ring(span)?;
        if made_under == ring {
            return Ok(value);
        }
        let mut error = Diagnostic::new(
            Code::ModulusMismatch,
            span,
            format!("`{name}` was made {made_under}, and this line works {ring}"),
        )
        .with_hint(format!("`lift({name})` reads the same entries {ring}"));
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
                operator => {
                    let right = self.evaluate(right)?;
                    self.operate(operator, &left.value, &right, span)?
                        .after(&left.value)
                        .after(&right)
                }
            };
            left = Spanned { value: self.hold(value, held_before, span)?, span };
        }
        Ok(left.value)
    }

    /// Checks a new value against the limits. The values that it was made from are let go.
    fn hold(&self, value: Value, held_before: usize, span: Span) -> Attempt<Value> {
        if let Value::Number(number) = &value {
            check_digits(number, span)?;
            // Long numbers are made by multiplying, which is quadratic at worst.
            self.spend((value.bytes() as u64 / 16).pow(2), span)?;
        }
        if let Value::Grid(GridValue { grid: Matrix::Rational(fractions), .. }) = &value {
            fractions.entries().iter().try_for_each(|entry| check_digits(entry, span))?;
        }
        self.held.set(held_before);
        self.check_room(value.bytes(), span)?;
        self.held.set(held_before + value.bytes());
        Ok(value)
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

/// For what makes no sense over the rationals.
pub fn expect_modular(matrix: Matrix, span: Span) -> Attempt<Arc<Grid>> {
    if let Matrix::Modular(grid) = matrix { Ok(grid) } else { needs_modulus(span) }
}

fn expect_truth(value: &Value, span: Span) -> Attempt<bool> {
    match value {
        Value::Truth(truth) => Ok(*truth),
        other => wrong_kind("something true or false, such as `x == 1`,", other, span),
    }
}
