//! What an expression stands for.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::solver::Footprint;
use crate::algebra::{Grid, Modulus};
use crate::syntax::print;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(BigRational),
    Residue(u32, Modulus),
    Truth(bool),
    Grid(GridValue),
    Set(Arc<BTreeSet<BigInt>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridValue {
    pub grid: Arc<Grid>,
    /// How many columns stand left of the bar.
    pub bar: Option<usize>,
}

impl Value {
    /// What a small member adds to a set, with its share of the tree and of the heap.
    pub const BYTES_PER_MEMBER: usize = 80;

    pub fn integer(number: impl Into<BigInt>) -> Self {
        Self::Number(BigRational::from_integer(number.into()))
    }

    pub fn set(members: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        Self::Set(Arc::new(members.into_iter().map(Into::into).collect()))
    }

    /// Its kind, as it is named in a sentence.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Residue(..) => "a residue",
            Self::Truth(_) => "a truth value",
            Self::Grid(_) => "a grid",
            Self::Set(_) => "a set",
        }
    }

    /// The modulus that it belongs to, if any.
    pub fn modulus(&self) -> Option<Modulus> {
        match self {
            Self::Residue(_, modulus) => Some(*modulus),
            Self::Grid(value) => Some(value.grid.modulus()),
            Self::Number(_) | Self::Truth(_) | Self::Set(_) => None,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Number(number) => number.footprint(),
            Self::Residue(..) | Self::Truth(_) => 0,
            Self::Grid(value) => value.grid.bytes(),
            Self::Set(members) => members
                .iter()
                .map(|member| Self::BYTES_PER_MEMBER + member.bits() as usize / 8)
                .sum(),
        }
    }
}

impl From<Arc<Grid>> for Value {
    fn from(grid: Arc<Grid>) -> Self {
        Self::Grid(GridValue { grid, bar: None })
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
            Self::Grid(value) => f.write_str(&print::grid_inline(&value.grid, value.bar)),
            Self::Set(members) => write!(
                f,
                "{{{}}}",
                members.iter().map(BigInt::to_string).collect::<Vec<_>>().join(", ")
            ),
        }
    }
}
