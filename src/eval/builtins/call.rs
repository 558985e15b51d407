//! One call of a built-in: its arguments, each worked out when it is asked for, and only once.

use std::cell::OnceCell;
use std::hash::Hash;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive};

use super::{Builtin, Subject};
use crate::algebra::{Budget, Matrix, Modulus, Ring, Size, Stop};
use crate::board::{Geometry, Layout};
use crate::diagnostic::{Code, Span};
use crate::eval::cells::cell_index;
use crate::eval::failure::{Attempt, checked_size, fail, fail_with_hint};
use crate::eval::scope::{Scope, expect_grid, wrong_kind};
use crate::eval::solver::Footprint;
use crate::eval::value::{GridValue, Role, Value};
use crate::puzzle::game::Game;
use crate::syntax::tree::{CellRef, Expr, ExprKind, Generator, Reference};
use crate::wording::{brief, counted, listed};

pub struct Call<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) builtin: &'static Builtin,
    pub(super) arguments: &'a [Expr],
    pub(super) span: Span,
    /// What the first argument hands on to the result, if it is a grid.
    heritage: OnceCell<(Role, Option<Arc<Layout>>)>,
}

impl<'a> Call<'a> {
    pub fn new(
        scope: &'a Scope<'a>,
        builtin: &'static Builtin,
        arguments: &'a [Expr],
        span: Span,
    ) -> Self {
        Self { scope, builtin, arguments, span, heritage: OnceCell::new() }
    }

    pub fn run(&self) -> Attempt<Value> {
        if self.builtin.accepts(self.count()) || self.generator().is_some() {
            return (self.builtin.run)(self).map(|value| self.with_role_and_holes(value));
        }
        let forms: Vec<_> = self.builtin.forms().map(|form| format!("`{form}`")).collect();
        let message = match self.count() {
            0 => format!("`{}` needs a value in brackets", self.builtin.name),
            _ if self.builtin.signatures.is_empty() => {
                format!("`{}` needs a generator", self.builtin.name)
            }
            count => {
                format!("`{}` does not take {}", self.builtin.name, counted(count, "argument"))
            }
        };
        fail_with_hint(
            Code::TypeMismatch,
            self.span,
            message,
            format!("write {}", listed(&forms, "or")),
        )
    }

    fn with_role_and_holes(&self, value: Value) -> Value {
        let Value::Grid(value) = value else { return value };
        let (inherited, holes) = self.heritage.get().cloned().unwrap_or_default();
        let role = match self.builtin.subject() {
            _ if self.builtin.gives_counts => Role::Counts,
            Subject::Boards => Role::Board,
            Subject::EitherBySize if self.count() == 0 => Role::Board,
            Subject::Matrices if inherited != Role::Board => Role::Matrix,
            _ => value.role.max(inherited),
        };
        let value = GridValue { role, ..value };
        let at_hand = self.scope.at_hand.as_ref().and_then(|it| it.layout.as_ref());
        let is_of_game = matches!(self.builtin.subject(), Subject::Boards)
            || matches!(self.builtin.subject(), Subject::EitherBySize) && self.count() == 0;
        Value::Grid(match is_of_game {
            true => value.remembering(self.scope.settings.layout().or(holes.as_ref()).or(at_hand)),
            false => value.remembering(holes.as_ref().filter(|_| self.builtin.keeps_cells)),
        })
    }

    /// The one argument, if it is a generator and the built-in takes one.
    pub(super) fn generator(&self) -> Option<&'a Generator> {
        match self.arguments {
            [Expr { kind: ExprKind::Generator(it), .. }] if self.builtin.takes_generator => {
                Some(it)
            }
            _ => None,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.arguments.len()
    }

    pub(super) fn span_of(&self, index: usize) -> Span {
        self.arguments[index].span
    }

    pub(super) fn value(&self, index: usize) -> Attempt<Value> {
        let value = self.scope.evaluate(&self.arguments[index])?;
        if let (0, Value::Grid(grid)) = (index, &value) {
            self.heritage.get_or_init(|| (grid.role, grid.look.layout.clone()));
        }
        Ok(value)
    }

    pub(super) fn barred(&self, index: usize) -> Attempt<GridValue> {
        expect_grid(self.value(index)?, self.span_of(index))
    }

    /// A matrix whose entries are about to be read.
    pub(super) fn matrix(&self, index: usize) -> Attempt<Matrix> {
        let matrix = self.barred(index)?.grid;
        self.scope.spend_on(matrix.bytes(), self.span).map(|()| matrix)
    }

    /// Charges for a grid that is made one entry at a time, which mod 2 is slow for its bytes.
    pub(super) fn spend_per_entry(&self, size: Size) -> Attempt<()> {
        self.scope.spend(4 * size.area() as u64, self.span)
    }

    /// A grid from which another of its size is about to be built.
    pub(super) fn source(&self, index: usize) -> Attempt<Matrix> {
        let grid = self.matrix(index)?;
        self.room_for(grid.size()).map(|_| grid)
    }

    /// The size of a grid that is about to be built, if the file has room for it.
    pub(super) fn room_for(&self, size: Size) -> Attempt<Size> {
        self.scope.reserve(Matrix::bytes_for(self.ring()?, size), self.span).map(|()| size)
    }

    /// The same, for sides that may be 0 or far too long.
    pub(super) fn new_size(&self, rows: u64, cols: u64) -> Attempt<Size> {
        self.room_for(checked_size(rows, cols, self.span)?)
    }

    pub(super) fn integer(&self, index: usize) -> Attempt<BigInt> {
        self.as_integer(self.value(index)?, index)
    }

    /// The value is that of an argument, or a member of it.
    fn as_integer(&self, value: Value, index: usize) -> Attempt<BigInt> {
        match value {
            Value::Number(number) if number.is_integer() => Ok(number.numer().clone()),
            Value::Number(number) => fail(
                Code::TypeMismatch,
                self.span_of(index),
                format!("{} is not an integer", brief(number)),
            ),
            other => wrong_kind("an integer", &other, self.span_of(index)),
        }
    }

    pub(super) fn big_natural(&self, index: usize) -> Attempt<BigUint> {
        let integer = self.integer(index)?;
        if integer.is_negative() {
            return fail(
                Code::OutOfRange,
                self.span_of(index),
                format!("this is {}, but it cannot be negative", brief(integer)),
            );
        }
        Ok(integer.into_parts().1)
    }

    /// One too large to hold is `u64::MAX`, which is in range nowhere.
    pub(super) fn natural(&self, index: usize) -> Attempt<u64> {
        Ok(self.big_natural(index)?.to_u64().unwrap_or(u64::MAX))
    }

    /// The same for a value that is at hand, where a negative one is in range nowhere either.
    pub(super) fn as_natural(&self, value: Value, index: usize) -> Attempt<u64> {
        let integer = self.as_integer(value, index)?;
        Ok(if integer.is_negative() { 0 } else { integer.to_u64().unwrap_or(u64::MAX) })
    }

    /// How many times to do something, unless that is once. The argument may be left out.
    pub(super) fn repeats(&self, index: usize) -> Attempt<Option<BigUint>> {
        let times = (index < self.count()).then(|| self.big_natural(index)).transpose()?;
        Ok(times.filter(|times| !times.is_one()))
    }

    /// The size of a new grid, from the first two arguments.
    pub(super) fn size(&self) -> Attempt<Size> {
        self.new_size(self.natural(0)?, self.natural(1)?)
    }

    /// A cell, from a row at `index` and a column after it.
    pub(super) fn cell(&self, index: usize) -> Attempt<Reference> {
        Ok(Reference::Cell(CellRef { row: self.natural(index)?, col: self.natural(index + 1)? }))
    }

    /// The row and column, from 0, of the cell at `index` in a grid of this size.
    pub(super) fn place(&self, index: usize, size: Size) -> Attempt<(usize, usize)> {
        let place = cell_index(&self.cell(index)?, &size.into(), "grid", self.span)?;
        Ok((place / size.cols, place % size.cols))
    }

    pub(super) fn modulus(&self) -> Attempt<Modulus> {
        self.scope.settings.modulus(self.span)
    }

    pub(super) fn ring(&self) -> Attempt<Ring> {
        self.scope.settings.ring(self.span)
    }

    /// The ring, if it is the rationals or has a prime modulus.
    pub(super) fn field(&self) -> Attempt<Ring> {
        let ring = self.ring()?;
        let Some(modulus) = ring.modulus().filter(|_| !ring.is_field()) else { return Ok(ring) };
        let message =
            format!("`{}` needs a prime modulus, and {modulus} is not prime", self.builtin.name);
        fail_with_hint(
            Code::NeedsPrime,
            self.span,
            message,
            "`howell`, `kernel` and `nullity` work for every modulus",
        )
    }

    /// The cells of a new board.
    pub(super) fn geometry(&self) -> Attempt<Geometry> {
        let geometry = self.scope.settings.geometry(self.scope.at_hand.clone(), self.span)?;
        self.room_for(geometry.size).map(|_| geometry)
    }

    /// The cells of the first argument, which has been worked out and has this size.
    pub(super) fn first_geometry(&self, size: Size) -> Geometry {
        Geometry { size, layout: self.heritage.get().and_then(|(_, holes)| holes.clone()) }
    }

    pub(super) fn game(&self) -> Attempt<Game> {
        self.scope.game(self.scope.at_hand.clone(), self.span)
    }

    /// The same, for a question that `goal any` changes.
    pub(super) fn aimed_game(&self) -> Attempt<Game> {
        self.game().map(|game| self.scope.settings.aimed(game))
    }

    pub(super) fn ask<I, T>(
        &self,
        what: &'static str,
        inputs: I,
        compute: fn(&I, &mut Budget) -> Result<T, Stop>,
    ) -> Attempt<Arc<T>>
    where
        I: Hash + Send + 'static,
        T: Footprint + Send + Sync + 'static,
    {
        self.scope.ask(what, self.span, inputs, compute)
    }

    pub(super) fn undefined<T>(&self, why: impl Into<String>) -> Attempt<T> {
        fail(Code::Undefined, self.span, why)
    }
}
