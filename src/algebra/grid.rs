//! Rows of residues: the one type for boards, matrices and press patterns.

use std::fmt;

use super::{Modulus, Stop};

/// The most entries that a grid may have.
const MAX_ENTRIES: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub fn area(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// This size, if a grid may have it.
    pub fn within_limit(self) -> Result<Self, Stop> {
        if self.area() <= MAX_ENTRIES { Ok(self) } else { Err(Stop::TooLarge) }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Rows and columns count from 0 here; only the language counts from 1.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    modulus: Modulus,
    size: Size,
    storage: Storage,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    /// Mod 2. Each row starts a new word, column 0 in its lowest bit, and spare bits are 0.
    Bits(Vec<u64>),
    Words(Vec<u32>),
}

impl Grid {
    pub fn zeros(modulus: Modulus, size: Size) -> Self {
        let storage = if modulus == Modulus::TWO {
            Storage::Bits(vec![0; size.rows * size.cols.div_ceil(64)])
        } else {
            Storage::Words(vec![0; size.area()])
        };
        Self { modulus, size, storage }
    }

    pub fn filled(modulus: Modulus, size: Size, value: u32) -> Self {
        let mut grid = Self::zeros(modulus, size);
        match &mut grid.storage {
            Storage::Bits(_) if value == 0 || size.cols == 0 => {}
            Storage::Bits(bits) => {
                for row in bits.chunks_exact_mut(size.cols.div_ceil(64)) {
                    row.fill(u64::MAX);
                    row[row.len() - 1] >>= size.cols.next_multiple_of(64) - size.cols;
                }
            }
            Storage::Words(words) => words.fill(value),
        }
        grid
    }

    pub fn identity(modulus: Modulus, side: usize) -> Self {
        let mut grid = Self::zeros(modulus, Size::new(side, side));
        for index in 0..side {
            grid.set(index, index, 1);
        }
        grid
    }

    /// Calls `entry(row, col)` in reading order. Its values are below the modulus.
    pub fn from_fn(
        modulus: Modulus,
        size: Size,
        mut entry: impl FnMut(usize, usize) -> u32,
    ) -> Self {
        let mut grid = Self::zeros(modulus, size);
        for row in 0..size.rows {
            for col in 0..size.cols {
                grid.set(row, col, entry(row, col));
            }
        }
        grid
    }

    /// From `size.area()` residues in reading order.
    pub fn from_entries(
        modulus: Modulus,
        size: Size,
        entries: impl IntoIterator<Item = u32>,
    ) -> Self {
        let mut entries = entries.into_iter();
        Self::from_fn(modulus, size, |_, _| entries.next().expect("an entry for every cell"))
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rows(&self) -> usize {
        self.size.rows
    }

    pub fn cols(&self) -> usize {
        self.size.cols
    }

    pub fn get(&self, row: usize, col: usize) -> u32 {
        debug_assert!(col < self.cols());
        match &self.storage {
            Storage::Bits(bits) => (bits[row * self.stride() + col / 64] >> (col % 64) & 1) as u32,
            Storage::Words(words) => words[row * self.cols() + col],
        }
    }

    pub fn set(&mut self, row: usize, col: usize, value: u32) {
        debug_assert!(col < self.cols() && value < self.modulus.get());
        let stride = self.stride();
        match &mut self.storage {
            Storage::Bits(bits) => {
                let word = &mut bits[row * stride + col / 64];
                *word = *word & !(1 << (col % 64)) | u64::from(value) << (col % 64);
            }
            Storage::Words(words) => words[row * stride + col] = value,
        }
    }

    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = u32> + Clone + '_ {
        (0..self.cols()).map(move |col| self.get(row, col))
    }

    /// Every entry, in reading order.
    pub fn entries(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        (0..self.rows()).flat_map(|row| self.row(row))
    }

    /// Drops rows from the bottom, or adds rows of zeros there.
    pub(super) fn resize_rows(&mut self, rows: usize) {
        let length = rows * self.stride();
        self.size.rows = rows;
        match &mut self.storage {
            Storage::Bits(bits) => bits.resize(length, 0),
            Storage::Words(words) => words.resize(length, 0),
        }
    }

    /// The memory that the entries take.
    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.modulus, self.size)
    }

    /// What [`Grid::bytes`] would be, without building the grid.
    pub fn bytes_for(modulus: Modulus, size: Size) -> usize {
        match modulus {
            Modulus::TWO => size.rows * size.cols.div_ceil(64) * size_of::<u64>(),
            _ => size.area() * size_of::<u32>(),
        }
    }

    /// How many stored elements make a row.
    pub fn stride(&self) -> usize {
        match self.storage {
            Storage::Bits(_) => self.cols().div_ceil(64),
            Storage::Words(_) => self.cols(),
        }
    }

    /// The stored rows, one after another, for kernels that work on whole words.
    pub fn packed(&self) -> Packed<&[u64], &[u32]> {
        match &self.storage {
            Storage::Bits(bits) => Packed::Bits(bits),
            Storage::Words(words) => Packed::Words(words),
        }
    }

    /// The caller keeps entries below the modulus and spare bits at 0.
    pub fn packed_mut(&mut self) -> Packed<&mut [u64], &mut [u32]> {
        match &mut self.storage {
            Storage::Bits(bits) => Packed::Bits(bits),
            Storage::Words(words) => Packed::Words(words),
        }
    }
}

/// A view of a grid's storage: bits mod 2, and otherwise a word an entry.
pub enum Packed<B, W> {
    Bits(B),
    Words(W),
}

impl<B, W> Packed<B, W> {
    /// Pairs the storage of two grids of one modulus.
    pub(super) fn zip<C, X>(self, other: Packed<C, X>) -> Packed<(B, C), (W, X)> {
        match (self, other) {
            (Self::Bits(left), Packed::Bits(right)) => Packed::Bits((left, right)),
            (Self::Words(left), Packed::Words(right)) => Packed::Words((left, right)),
            _ => unreachable!("grids that meet have one modulus"),
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<Vec<u32>> = (0..self.rows()).map(|row| self.row(row).collect()).collect();
        write!(f, "{rows:?} mod {}", self.modulus)
    }
}
