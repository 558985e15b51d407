//! A set of solutions: one pattern plus every sum of some quiet ones. Each is a grid of one row.

use crate::algebra::{Grid, Modulus, Size};

#[derive(Clone, Debug)]
pub struct Coset {
    pub offset: Grid,
    /// The rows of a Howell form, so that taking each row fewer than [`order`] times reaches every
    /// member exactly once.
    pub quiet: Vec<Grid>,
}

impl Coset {
    /// `offset` plus every sum of `rows`, which may be in any form.
    pub fn spanned(offset: Grid, mut rows: Vec<Grid>) -> Self {
        let mut quiet = Vec::new();
        while let Some(column) = rows.iter().filter_map(|row| row.leading_column(0)).min() {
            quiet.extend(Pivot::take(&mut rows, column).map(|pivot| pivot.row));
        }
        Self { offset, quiet }
    }

    pub fn modulus(&self) -> Modulus {
        self.offset.modulus()
    }

    /// How many moves a pattern has.
    pub fn width(&self) -> usize {
        self.offset.cols()
    }

    /// How many members there are, up to `u64::MAX`.
    pub fn count(&self) -> u64 {
        self.quiet.iter().map(order).fold(1, u64::saturating_mul)
    }

    /// For each move, the quiet patterns that press it, as bits. They must be few enough, and mod 2.
    pub fn columns(&self) -> Vec<u128> {
        let mut columns = vec![0; self.width()];
        for (bit, row) in self.quiet.iter().enumerate() {
            let flag = 1 << bit;
            for (column, entry) in columns.iter_mut().zip(row.row(0)) {
                *column |= flag * u128::from(entry);
            }
        }
        columns
    }

    /// The work of copying a pattern, adding another to it and counting its presses.
    pub fn row_work(&self) -> u64 {
        40 + self.offset.stride() as u64 * 3 / 2
    }
}

/// How many multiples of a Howell row differ in its leading entry.
pub fn order(row: &Grid) -> u64 {
    let leading = row.row(0).find(|&entry| entry != 0).expect("a Howell row is not zero");
    u64::from(row.modulus().get() / leading)
}

/// The shortest member of a coset found so far, and what is proven about the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub pattern: Grid,
    pub count: u64,
    pub at_least: u64,
}

impl Best {
    pub fn new(pattern: Grid) -> Self {
        Self { count: pattern.sum(), pattern, at_least: 0 }
    }

    pub fn offer(&mut self, pattern: &Grid) {
        let count = pattern.sum();
        if count < self.count {
            self.count = count;
            self.pattern.clone_from(pattern);
        }
    }

    /// Records that every member not yet offered has `bound` presses or more.
    pub fn others_have(&mut self, bound: u64) {
        self.at_least = self.at_least.max(bound.min(self.count));
    }

    /// Records that a shortest member has been offered.
    pub fn settle(&mut self) {
        self.at_least = self.count;
    }

    pub fn is_proven(&self) -> bool {
        self.count <= self.at_least
    }
}

/// A quiet pattern that changes how often one move is pressed by the least amount possible.
pub struct Pivot {
    pub row: Grid,
    pub column: usize,
    /// The row's entry in that column: a divisor of the modulus.
    pub step: u32,
}

impl Pivot {
    /// Splits the span of `rows` into a pivot for `column` and, left in `rows`, the patterns that
    /// are 0 there. This is one step towards a Howell form, in a column of the caller's choice.
    pub fn take(rows: &mut Vec<Grid>, column: usize) -> Option<Self> {
        let first = rows.iter().find(|row| row.get(0, column) != 0)?;
        let modulus = first.modulus();
        // Starting from a zero row read as m makes Euclid's algorithm yield the annihilator too.
        let mut pivot = Grid::zeros(modulus, Size::new(1, first.cols()));
        let mut step = modulus.get();
        for row in rows.iter_mut() {
            let mut entry = row.get(0, column);
            while entry != 0 {
                subtract(row, &pivot, entry / step % modulus.get());
                entry %= step;
                if entry != 0 {
                    std::mem::swap(row, &mut pivot);
                    std::mem::swap(&mut entry, &mut step);
                }
            }
        }
        rows.retain(|row| !row.is_zero());
        Some(Self { row: pivot, column, step })
    }

    /// Makes the pattern's entry in this column as small as it can be, and returns it.
    pub fn lower(&self, pattern: &mut Grid) -> u32 {
        let entry = pattern.get(0, self.column);
        if entry < self.step {
            return entry;
        }
        subtract(pattern, &self.row, entry / self.step);
        entry % self.step
    }
}

fn subtract(pattern: &mut Grid, row: &Grid, times: u32) {
    if times != 0 {
        pattern.add_multiple(row, row.modulus().neg(times));
    }
}
