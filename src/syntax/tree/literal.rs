//! Numbers, grids and cells as they were written. What they stand for depends on the modulus.

use num_bigint::BigInt;

use crate::algebra::Scalar;
use crate::diagnostic::{Diagnostic, Span};

/// A signed integer, decimal or fraction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Numeral {
    Small(i64),
    /// A numerator, and a denominator that may be 0. A decimal is in lowest terms. A fraction is as
    /// written, since `2/2` has no value mod 4.
    Ratio(Box<(BigInt, BigInt)>),
}

/// At least one row, and no empty row. The rows may differ in length.
#[derive(Clone, Debug)]
pub struct GridLiteral {
    pub span: Span,
    pub rows: Vec<Row>,
    /// How many entries stand left of the bar.
    pub bar: Option<usize>,
    /// Whether its rows are meant as columns, as in `[1 2]^T` or `(1, 2)`.
    pub transposed: bool,
    /// Whether it is drawn in the notebook's own symbols.
    pub is_in_symbols: bool,
    /// The `doubtful-grid` warning, if its writer may have meant another grid.
    pub doubt: Option<Box<Diagnostic>>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub span: Span,
    /// A hole is a 0 here.
    pub cells: Cells,
    /// The columns that have a hole, in order.
    pub holes: Vec<usize>,
}

impl GridLiteral {
    pub fn has_holes(&self) -> bool {
        self.rows.iter().any(|row| !row.holes.is_empty())
    }

    /// How many cells each row has, with each digit for a cell if they are `packed`.
    pub fn widths(&self, packed: bool) -> Vec<usize> {
        let width = |row: &Row| match &row.cells {
            Cells::Picture(cells) => cells.len(),
            Cells::Digits(digits) if packed => digits.len(),
            Cells::Digits(_) => 1,
            Cells::Entries { entries, .. } => entries.len(),
        };
        self.rows.iter().map(width).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Cells {
    /// The value of each symbol.
    Picture(Vec<u8>),
    /// One run of two or more ASCII digits and nothing else: a number, or a cell a digit.
    Digits(String),
    Entries {
        entries: Vec<Numeral>,
        /// The first entry that is an integer with a leading zero, such as `01`.
        leading_zero: Option<Span>,
    },
}

/// A count or a position as written. One too large to hold is `u64::MAX`, which is in range nowhere.
pub type Natural = u64;

/// Counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellRef {
    pub row: Natural,
    pub col: Natural,
}

impl CellRef {
    /// Reads a name such as `r2c3`.
    pub fn named(name: &str) -> Option<Self> {
        let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some(Self { row: row.parse().ok()?, col: col.parse().ok()? })
    }
}

/// A cell or a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    Number(Natural),
    /// `r2c3` or `(2,3)`
    Cell(CellRef),
    Label(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimensions {
    pub rows: Natural,
    pub cols: Natural,
}

impl From<Scalar> for Numeral {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Residue(residue) => Self::Small(residue.into()),
            fraction => Self::Ratio(Box::new(fraction.to_number().into())),
        }
    }
}
