//! What an expression stands for.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::set::Set;
use super::solver::Footprint;
use super::space::SpaceValue;
use crate::algebra::{Grid, Matrix, Modulus, Ring, Scalar};
use crate::board::{Geometry, Layout, LayoutKind, Look};
use crate::syntax::print::Literal;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(BigRational),
    Residue(u32, Modulus),
    Truth(bool),
    Grid(GridValue),
    Set(Arc<Set>),
}

#[derive(Clone, Debug)]
pub struct GridValue {
    pub grid: Matrix,
    /// How many columns stand left of the bar.
    pub bar: Option<usize>,
    pub role: Role,
    /// While it is worked with, this holds only the holes that it remembers. A value that leaves
    /// a statement to be shown also gets the layout, the graph and the symbols in force there.
    pub look: Look,
}

/// What a grid's entries stand for, which decides only how it is shown. Of two grids that are added
/// or multiplied, the later role in this list passes to the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Unknown,
    Matrix,
    /// How often each move is pressed.
    Counts,
    Board,
}

impl GridValue {
    pub fn barred(grid: Matrix, bar: Option<usize>) -> Self {
        Self { grid, bar, role: Role::Unknown, look: Look::default() }
    }

    /// It remembers the layout if that is one of holes, and fits.
    pub fn remembering(mut self, layout: Option<&Arc<Layout>>) -> Self {
        let is_kept =
            |it: &&Arc<Layout>| it.kind() == LayoutKind::Holes && it.size() == self.grid.size();
        self.look.layout = self.look.layout.take().or_else(|| layout.filter(is_kept).cloned());
        self
    }

    /// As a result that was worked out from `source`.
    pub fn after(self, source: &Self) -> Self {
        Self { role: self.role.max(source.role), ..self }.remembering(source.look.layout.as_ref())
    }

    pub fn geometry(&self) -> Geometry {
        self.look.geometry_for(self.grid.size())
    }

    pub fn literal(&self) -> Literal<'_> {
        Literal { grid: &self.grid, bar: self.bar, look: &self.look }
    }
}

impl From<Matrix> for GridValue {
    fn from(grid: Matrix) -> Self {
        Self::barred(grid, None)
    }
}

impl PartialEq for GridValue {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, self.bar) == (&other.grid, other.bar)
    }
}

impl Value {
    pub const NUMBER: &str = "a number";
    pub const RESIDUE: &str = "a residue";
    pub const GRID: &str = "a grid";

    pub fn integer(number: impl Into<BigInt>) -> Self {
        Self::Number(BigRational::from_integer(number.into()))
    }

    pub fn set(members: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        Set::of(members.into_iter().map(Self::integer)).into()
    }

    pub fn as_space(&self) -> Option<&SpaceValue> {
        if let Self::Set(set) = self { set.as_space() } else { None }
    }

    /// As a result that was worked out from `source`, if both are grids.
    pub fn after(self, source: &Self) -> Self {
        match (self, source) {
            (Self::Grid(own), Self::Grid(source)) => Self::Grid(own.after(source)),
            (own, _) => own,
        }
    }

    /// A grid that stands where a board is wanted is one.
    pub fn into_board(self) -> Self {
        match self {
            Self::Grid(value) => Self::Grid(GridValue { role: Role::Board, ..value }),
            other => other,
        }
    }

    /// Its kind, as it is named in a sentence.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => Self::NUMBER,
            Self::Residue(..) => Self::RESIDUE,
            Self::Truth(_) => "a truth value",
            Self::Grid(_) => Self::GRID,
            Self::Set(_) => "a set",
        }
    }

    /// An entry of a matrix, as a residue or as a number.
    pub fn scalar(scalar: &Scalar, ring: Ring) -> Self {
        match ring {
            Ring::Mod(modulus) => Self::Residue(scalar.residue(), modulus),
            Ring::Rationals => Self::Number(scalar.to_number()),
        }
    }

    /// The ring that it belongs to. A number belongs to none, and can be used in any.
    pub fn ring(&self) -> Option<Ring> {
        match self {
            Self::Residue(_, modulus) => Some(Ring::Mod(*modulus)),
            Self::Grid(value) => Some(value.grid.ring()),
            Self::Set(set) => set.ring(),
            Self::Number(_) | Self::Truth(_) => None,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Number(number) => number.footprint(),
            Self::Residue(..) | Self::Truth(_) => 0,
            Self::Grid(value) => value.grid.bytes(),
            Self::Set(set) => set.bytes(),
        }
    }
}

impl From<Matrix> for Value {
    fn from(grid: Matrix) -> Self {
        Self::Grid(grid.into())
    }
}

impl From<Arc<Grid>> for Value {
    fn from(grid: Arc<Grid>) -> Self {
        Matrix::from(grid).into()
    }
}

impl From<Grid> for Value {
    fn from(grid: Grid) -> Self {
        Arc::new(grid).into()
    }
}

/// On one line, whatever its size.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Residue(residue, _) => residue.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Grid(value) => f.write_str(&value.literal().inline()),
            Self::Set(set) => set.fmt(f),
        }
    }
}
