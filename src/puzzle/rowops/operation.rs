//! The elementary row operations, and which of them a file allows.

use std::fmt;

use crate::algebra::{Budget, Grid, Modulus, Stop};

/// Rows count from 0. A factor of `Scale` is a unit, and the rows of `Add` differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Swap(usize, usize),
    Scale { row: usize, factor: u32 },
    Add { target: usize, source: usize, factor: u32 },
}

impl Operation {
    pub fn apply(self, matrix: &mut Grid) {
        match self {
            _ if self.does_nothing() => {}
            Self::Swap(first, second) => matrix.swap_rows(first, second),
            Self::Scale { row, factor } => matrix.scale_row(row, factor),
            Self::Add { target, source, factor } => matrix.add_row(target, source, factor),
        }
    }

    pub(super) fn apply_within(self, matrix: &mut Grid, budget: &mut Budget) -> Result<(), Stop> {
        let work = 20 + 2 * matrix.stride() as u64;
        budget.spend(work)?;
        self.apply(matrix);
        budget.advance(work)
    }

    pub fn inverse(self, modulus: Modulus) -> Self {
        match self {
            Self::Swap(..) => self,
            Self::Scale { row, factor } => {
                Self::Scale { row, factor: modulus.inverse(factor).expect("rows scale by units") }
            }
            Self::Add { target, source, factor } => {
                Self::Add { target, source, factor: modulus.neg(factor) }
            }
        }
    }

    fn does_nothing(self) -> bool {
        match self {
            Self::Swap(first, second) => first == second,
            Self::Scale { factor, .. } => factor == 1,
            Self::Add { factor, .. } => factor == 0,
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Swap(first, second) => write!(f, "R{} <-> R{}", first + 1, second + 1),
            Self::Scale { row, factor } => write!(f, "R{} *= {factor}", row + 1),
            Self::Add { target, source, factor: 1 } => {
                write!(f, "R{} += R{}", target + 1, source + 1)
            }
            Self::Add { target, source, factor } => {
                write!(f, "R{} += {factor} R{}", target + 1, source + 1)
            }
        }
    }
}

/// A `rowops` list. At least one of `add` and `combine` is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Allowed {
    pub swap: bool,
    pub scale: bool,
    /// Adding one row, once, to another.
    pub add: bool,
    /// Adding any multiple of one row to another.
    pub combine: bool,
}

impl Allowed {
    /// A step that does nothing is always allowed.
    pub fn permits(self, operation: Operation) -> bool {
        operation.does_nothing()
            || match operation {
                Operation::Swap(..) => self.swap,
                Operation::Scale { .. } => self.scale,
                Operation::Add { factor, .. } => self.combine || self.add && factor == 1,
            }
    }
}

impl Default for Allowed {
    fn default() -> Self {
        Self { swap: true, scale: true, add: false, combine: true }
    }
}
