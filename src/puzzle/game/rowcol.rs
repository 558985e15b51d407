//! The game whose press reaches a whole row and column, solved by its structure.
//!
//! A cell gains its row's presses and its column's, less its own. So a pattern that makes a change
//! follows from its sums along the rows, R, and the columns, C. Summing the change along a line
//! gives (cols − 1)·R_i + ΣC for a row, and likewise for a column. Two rows differ only in the
//! first term, so all but two rows and two columns drop out, and leave the *core* system.

use num_integer::Integer;

use super::linear::span_exponent;
use super::polynomial::Polynomial;
use super::{Reach, row};
use crate::algebra::{self, Budget, Grid, Linear, Modulus, Size, Stop};

/// A number for each row, and one for each column. A *side* is an index into it.
type Lines = [Vec<u32>; 2];

pub(super) struct RowCol {
    modulus: Modulus,
    size: Size,
}

impl RowCol {
    pub fn new(modulus: Modulus, size: Size) -> Self {
        Self { modulus, size }
    }

    /// The system is symmetric, so this is also a board's dot product with each move.
    pub fn effect(&self, pattern: &Grid) -> Grid {
        self.crossed(&self.sums(pattern)).minus(pattern)
    }

    /// The work of one [`RowCol::effect`].
    pub fn work(&self) -> u64 {
        let Size { rows, cols } = self.size;
        rows as u64 * (50 + 8 * row::run_work(self.modulus, cols)) + 5 * cols as u64
    }

    /// A polynomial that is 0 at the system: its roots are the four eigenvalues.
    pub fn annihilator(&self) -> Polynomial {
        let (modulus, Size { rows, cols }) = (self.modulus, self.size);
        let factor = |sum: usize| Polynomial::new(modulus, &[modulus.reduce(1 - sum as i64), 1]);
        factor(0).times(&factor(rows)).times(&factor(cols)).times(&factor(rows + cols))
    }

    pub fn solve(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        budget.spend(self.work())?;
        let (modulus, sums) = (self.modulus, self.sums(change));
        budget.advance(self.work())?;
        let mut lines = self.no_lines();
        for (side, sums) in sums.iter().enumerate() {
            let divisor = self.divisor(side);
            if let Some(line) = sums.iter().position(|sum| sum % divisor != sums[0] % divisor) {
                return Ok(Reach::Witness(self.crossed(&self.opposed(side, line))));
            }
            let inverse = Modulus::new(modulus.get() / divisor)
                .and_then(|rest| rest.inverse(self.weight(side) / divisor));
            for line in 2..sums.len() {
                let gap = modulus.sub(sums[line], sums[1]) / divisor;
                lines[side][line] = modulus.mul(gap, inverse.unwrap_or(0));
            }
        }
        let totals = lines.each_ref().map(|side| side.iter().fold(0, |a, &b| modulus.add(a, b)));
        let wanted = |(side, line): (usize, usize)| modulus.sub(sums[side][line], totals[1 - side]);
        let wanted: Vec<u32> = self.core_lines().map(wanted).collect();
        if let Linear::Solution(core) = algebra::solve(&self.core(), &wanted, budget)? {
            self.add_core(&mut lines, core.into_iter());
            return Ok(Reach::Pattern(self.crossed(&lines).minus(change)));
        }
        let mut quiet = self.quiet_cores(budget)?.into_iter().map(|lines| self.crossed(&lines));
        let witness = quiet.find(|pattern| pattern.dot(change) != 0);
        Ok(Reach::Witness(witness.expect("what has no solution has a witness")))
    }

    /// Mod a power of `prime`, the quiet patterns number `prime` to this power.
    pub fn quiet_exponent(&self, prime: u32, budget: &mut Budget) -> Result<usize, Stop> {
        let outer =
            |side| self.len(side).saturating_sub(2) * self.divisor(side).ilog(prime) as usize;
        Ok(outer(0) + outer(1) + span_exponent(&algebra::kernel(&self.core(), budget)?, prime))
    }

    /// The Howell form of the quiet patterns' borders: the top row, then the rest of the left side.
    pub fn quiet_borders(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        let loose_lines = |side| if self.divisor(side) > 1 { 2..self.len(side) } else { 0..0 };
        let cores = self.quiet_cores(budget)?;
        let count = cores.len() + loose_lines(0).len() + loose_lines(1).len();
        let size = Size::new(count, self.size.rows + self.size.cols - 1);
        row::within_memory(self.modulus, size)?;
        budget.spend(4 * size.area() as u64)?;
        let outer =
            (0..2).flat_map(|side| loose_lines(side).map(move |line| self.opposed(side, line)));
        let mut borders = Grid::zeros(self.modulus, size);
        for (index, [rows, cols]) in outer.chain(cores).enumerate() {
            let top = cols.iter().map(|&col| self.modulus.add(rows[0], col));
            let left = rows[1..].iter().map(|&row| self.modulus.add(row, cols[0]));
            top.chain(left).enumerate().for_each(|(place, times)| borders.set(index, place, times));
            budget.advance(4 * size.cols as u64)?;
        }
        algebra::howell(&borders, budget)
    }

    pub fn quiet_pattern(&self, border: &Grid) -> Grid {
        let from_corner = |times| self.modulus.sub(times, border.get(0, 0));
        let left = [0].into_iter().chain(border.row(0).skip(self.size.cols).map(from_corner));
        self.crossed(&[left.collect(), border.row(0).take(self.size.cols).collect()])
    }

    fn len(&self, side: usize) -> usize {
        [self.size.rows, self.size.cols][side]
    }

    /// How often a line's own sum counts in the sum of the change along it.
    fn weight(&self, side: usize) -> u32 {
        self.modulus.reduce(self.len(1 - side) as i64 - 1)
    }

    fn divisor(&self, side: usize) -> u32 {
        self.weight(side).gcd(&self.modulus.get())
    }

    fn no_lines(&self) -> Lines {
        [0, 1].map(|side| vec![0; self.len(side)])
    }

    /// The quiet pattern that presses one line a little, and the first line as much the other way.
    fn opposed(&self, side: usize, line: usize) -> Lines {
        let (mut lines, times) = (self.no_lines(), self.modulus.get() / self.divisor(side));
        lines[side][line] = times;
        lines[side][0] = self.modulus.neg(times);
        lines
    }

    /// The core's unknowns and equations. Line 1 of a side stands for every later one too.
    fn core_lines(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..2).flat_map(|side| (0..self.len(side).min(2)).map(move |line| (side, line)))
    }

    fn core(&self) -> Grid {
        let lines: Vec<_> = self.core_lines().collect();
        Grid::from_fn(self.modulus, Size::new(lines.len(), lines.len()), |equation, unknown| {
            let (side, (other_side, line)) = (lines[equation].0, lines[unknown]);
            match line {
                _ if equation == unknown => self.weight(side),
                _ if side == other_side => 0,
                0 => 1,
                _ => self.weight(side),
            }
        })
    }

    fn add_core(&self, lines: &mut Lines, core: impl Iterator<Item = u32>) {
        for ((side, line), times) in self.core_lines().zip(core) {
            let end = if line == 0 { 1 } else { self.len(side) };
            for sum in &mut lines[side][line..end] {
                *sum = self.modulus.add(*sum, times);
            }
        }
    }

    /// With the opposed lines, these span the quiet patterns.
    fn quiet_cores(&self, budget: &mut Budget) -> Result<Vec<Lines>, Stop> {
        let kernel = algebra::kernel(&self.core(), budget)?;
        let widen = |row| {
            let mut lines = self.no_lines();
            self.add_core(&mut lines, kernel.row(row));
            lines
        };
        Ok((0..kernel.rows()).map(widen).collect())
    }

    fn sums(&self, grid: &Grid) -> Lines {
        let Size { rows, cols } = self.size;
        let mut col_sums = Grid::zeros(self.modulus, Size::new(1, cols));
        let row_sums = (0..rows).map(|row| {
            row::add_run((&mut col_sums, 0, 0), (grid, row, 0), cols, 1);
            (grid.slice(row..row + 1, 0..cols).sum() % u64::from(self.modulus.get())) as u32
        });
        [row_sums.collect(), col_sums.entries().collect()]
    }

    /// The grid in which a cell is its row's number plus its column's.
    fn crossed(&self, [rows, cols]: &Lines) -> Grid {
        let line = Size::new(1, cols.len());
        let ones = Grid::filled(self.modulus, line, 1);
        let mut grid =
            Grid::from_entries(self.modulus, line, cols.iter().copied()).tiled(rows.len(), 1);
        for (row, &times) in rows.iter().enumerate() {
            row::add_run((&mut grid, row, 0), (&ones, 0, 0), line.cols, times);
        }
        grid
    }
}
