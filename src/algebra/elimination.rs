//! Plain elimination for any modulus, a row operation at a time.

use num_integer::Integer;

use super::{Budget, Grid, Modulus, Size, Stop};

/// A matrix under row operations, which remembers what they did to its determinant.
pub struct Elimination {
    pub grid: Grid,
    /// The determinant at the start is this unit times the present one.
    pub scale: u32,
}

impl Elimination {
    pub fn new(grid: Grid) -> Self {
        Self { grid, scale: 1 }
    }

    /// The first column from `start` on in which a row from `top` on is not 0.
    pub fn next_column(&self, top: usize, start: usize) -> Option<usize> {
        let rows = top..self.grid.rows();
        let mut cols = start..self.grid.cols();
        let is_used = |&col: &usize| rows.clone().any(|row| self.grid.get(row, col) != 0);
        if self.grid.modulus() != Modulus::TWO {
            return cols.find(is_used);
        }
        // Past a column of zeros, rows of bits are searched a word at a time.
        let by_rows = || rows.clone().filter_map(|row| self.grid.next_column(row, start)).min();
        cols.next().filter(is_used).or_else(by_rows)
    }

    /// Gathers into row `top` the greatest common divisor of the modulus and the entries of `col`
    /// from there down, and clears those below. Returns it. The rows are 0 before `col`.
    pub fn pivot(&mut self, top: usize, col: usize) -> u32 {
        let first = (top..self.grid.rows()).find(|&row| self.grid.get(row, col) != 0);
        self.swap(top, first.expect("a column that is not 0"));
        let mut pivot = self.normalize(top, col);
        for row in top + 1..self.grid.rows() {
            // Euclid's algorithm on the two rows.
            while self.reduce(row, top, col, pivot) != 0 {
                self.swap(top, row);
                pivot = self.normalize(top, col);
            }
        }
        pivot
    }

    /// Brings the entries above a pivot below it.
    pub fn reduce_above(&mut self, top: usize, col: usize) {
        let pivot = self.grid.get(top, col);
        for row in 0..top {
            self.reduce(row, top, col, pivot);
        }
    }

    /// Leaves in `row` the remainder of its entry by the pivot in row `top`, and returns that.
    fn reduce(&mut self, row: usize, top: usize, col: usize, pivot: u32) -> u32 {
        let entry = self.grid.get(row, col);
        if entry < pivot {
            return entry;
        }
        let (quotient, remainder) = if pivot == 1 { (entry, 0) } else { entry.div_rem(&pivot) };
        self.grid.add_row_from(col, row, top, self.grid.modulus().neg(quotient));
        remainder
    }

    /// Scales the row by a unit so that its entry divides the modulus, and returns that entry.
    fn normalize(&mut self, row: usize, col: usize) -> u32 {
        let (modulus, entry) = (self.grid.modulus(), self.grid.get(row, col));
        if !modulus.get().is_multiple_of(entry) {
            let unit = modulus.normalizer(entry);
            self.grid.scale_row(row, unit);
            self.scale = modulus.mul(self.scale, modulus.inverse(unit).expect("a unit"));
        }
        self.grid.get(row, col)
    }

    fn swap(&mut self, first: usize, second: usize) {
        if first != second {
            self.grid.swap_rows(first, second);
            self.scale = self.grid.modulus().neg(self.scale);
        }
    }

    /// Charges for clearing a column.
    fn charge(&self, col: usize, budget: &mut Budget) -> Result<(), Stop> {
        let changed = (0..self.grid.rows()).filter(|&row| self.grid.get(row, col) != 0).count();
        let work = (8 * self.grid.rows() + changed * (self.grid.stride() / 2 + 10)) as u64;
        budget.spend(work)?;
        budget.advance(work)
    }

    /// The Howell form, without rows of zeros, of the rows from `top` on. Those above stay in
    /// place and are reduced by it.
    pub fn howell(mut self, mut top: usize, budget: &mut Budget) -> Result<Grid, Stop> {
        let mut start = 0;
        while let Some(col) = self.next_column(top, start) {
            self.charge(col, budget)?;
            let pivot = self.pivot(top, col);
            self.reduce_above(top, col);
            if pivot != 1 {
                self.append_multiple(top, self.grid.modulus().get() / pivot)?;
            }
            (top, start) = (top + 1, col + 1);
        }
        self.grid.resize_rows(top);
        Ok(self.grid)
    }

    /// A multiple of a row that loses its pivot starts further right. Later rows must span it.
    fn append_multiple(&mut self, row: usize, factor: u32) -> Result<(), Stop> {
        let Size { rows, cols } = self.grid.size();
        let multiple = self.grid.slice(row..row + 1, 0..cols).scaled(factor);
        if !multiple.is_zero() {
            self.grid.resize_rows(Size::new(rows + 1, cols).within_limit()?.rows);
            self.grid.paste((rows, 0), &multiple, (0, 0), multiple.size());
        }
        Ok(())
    }

    pub fn determinant(mut self, budget: &mut Budget) -> Result<u32, Stop> {
        let modulus = self.grid.modulus();
        let mut diagonal = 1;
        for index in 0..self.grid.rows() {
            if diagonal == 0 || self.next_column(index, index) != Some(index) {
                return Ok(0);
            }
            self.charge(index, budget)?;
            diagonal = modulus.mul(diagonal, self.pivot(index, index));
        }
        Ok(modulus.mul(diagonal, self.scale))
    }
}
