//! One pass down the board, which works out every forced press from the border.
//!
//! Several borders can go down together, as *lanes*: each cell then holds a run of entries, one
//! from each. That is how the matrix of the border's system is found.

use super::{Block, Chase};
use crate::algebra::{Budget, Grid, Modulus, Size, Stop};
use crate::puzzle::game::{Axis, Part, row};

/// A sweep reports its progress after about this much work.
const WORK_BETWEEN_REPORTS: u64 = 1 << 20;

/// What a sweep returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Pattern,
    /// Only the first and the latest few rows of presses are stored on the way.
    Leftover,
}

struct Sweep<'a> {
    chase: &'a Chase,
    lanes: usize,
    change: Option<&'a Grid>,
    /// Rows of presses, placed by [`Sweep::slot`].
    presses: Grid,
    /// For one row of cells, the effect of the presses so far less the change.
    excess: Grid,
    leftover: Grid,
}

impl Chase {
    /// A change comes turned, and with one lane. The caller charges [`Chase::sweep_work`].
    pub(super) fn sweep(
        &self,
        border: &Grid,
        lanes: usize,
        change: Option<&Grid>,
        keep: Keep,
        budget: &Budget,
    ) -> Result<Grid, Stop> {
        let Size { rows, cols } = self.stencil.size();
        let zeros = |rows, cols| Grid::zeros(self.stencil.modulus, Size::new(rows, cols));
        let stored =
            if keep == Keep::Pattern { rows } else { rows.min(self.height + self.turns()) };
        row::within_memory(self.stencil.modulus, Size::new(stored, cols * lanes))?;
        let mut sweep = Sweep {
            chase: self,
            lanes,
            change,
            presses: zeros(stored, cols * lanes),
            excess: zeros(1, cols * lanes),
            leftover: zeros(1, border.cols()),
        };
        let (forced, forcing) = (self.forced(), self.forcing());
        let (row_work, mut unreported) = (self.row_work(lanes), 0);
        // A lone lead brings only presses that are yet to be forced.
        let known_parts = &self.stencil.parts[usize::from(self.leading_parts == 1)..];
        for row in 0..rows {
            sweep.start_row(row, border, &forced);
            if forced.rows.contains(&row) {
                let cells = row.wrapping_add_signed(self.lead().down);
                sweep.measure(cells, known_parts);
                sweep.force(row, &forced, &forcing);
                sweep.leave(cells, &forcing);
            }
            unreported += row_work;
            if unreported >= WORK_BETWEEN_REPORTS {
                budget.advance(std::mem::take(&mut unreported))?;
            }
        }
        budget.advance(unreported)?;
        if keep == Keep::Pattern {
            return Ok(sweep.presses);
        }
        for cells in (0..forcing.rows.start).chain(forcing.rows.end..rows) {
            sweep.measure(cells, &self.stencil.parts);
            sweep.leave(cells, &forcing);
        }
        Ok(sweep.leftover)
    }

    /// The matrix that takes a border to its leftover.
    pub(super) fn matrix(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        budget.spend(self.matrix_work())?;
        let (modulus, len, lanes) = (self.stencil.modulus, self.border_len(), self.lanes());
        let mut matrix = Grid::zeros(modulus, row::within_memory(modulus, Size::new(len, len))?);
        for first in (0..len).step_by(lanes) {
            let used = lanes.min(len - first);
            let mut borders = Grid::zeros(modulus, Size::new(1, len * lanes));
            for lane in 0..used {
                borders.set(0, (first + lane) * lanes + lane, 1);
            }
            let leftovers = self.sweep(&borders, lanes, None, Keep::Leftover, budget)?;
            for cell in 0..len {
                row::add_run((&mut matrix, cell, first), (&leftovers, 0, cell * lanes), used, 1);
            }
        }
        Ok(matrix)
    }

    pub(super) fn matrix_work(&self) -> u64 {
        let sweeps = self.border_len().div_ceil(self.lanes()) as u64;
        self.sweep_work(self.lanes()).saturating_mul(sweeps)
    }

    pub fn sweep_work(&self, lanes: usize) -> u64 {
        self.row_work(lanes).saturating_mul(self.stencil.down.len as u64)
    }

    fn row_work(&self, lanes: usize) -> u64 {
        let (modulus, cols) = (self.stencil.modulus, self.stencil.across.len);
        let whole_runs = self.stencil.parts.len() as u64 + 3;
        let cell_runs =
            if self.leading_parts == 1 { 0 } else { (cols * self.leading_parts) as u64 };
        let whole = whole_runs.saturating_mul(row::run_work(modulus, cols * lanes));
        whole.saturating_add(cell_runs.saturating_mul(row::run_work(modulus, lanes)))
    }

    /// How many of the latest rows are stored. A power of two saves dividing.
    fn turns(&self) -> usize {
        (self.height + 1).next_power_of_two()
    }

    /// As many as keep a few rows in the cache, in even shares of whole words or vectors.
    fn lanes(&self) -> usize {
        let (step, most) = if self.stencil.modulus == Modulus::TWO { (64, 2048) } else { (8, 64) };
        let len = self.border_len().max(1);
        len.div_ceil(len.div_ceil(most)).next_multiple_of(step).min(len)
    }
}

impl Sweep<'_> {
    /// The first rows stay, since on a torus they reach the last. Later ones take turns.
    fn slot(&self, row: usize) -> usize {
        let (height, turns) = (self.chase.height, self.chase.turns());
        if row < self.presses.rows() { row } else { height + ((row - height) & (turns - 1)) }
    }

    /// Begins a row of presses with its share of the border.
    fn start_row(&mut self, row: usize, border: &Grid, forced: &Block) {
        let (slot, lanes, (cols, before)) = (self.slot(row), self.lanes, forced.outside(row));
        if slot != row {
            row::clear(&mut self.presses, slot);
        }
        let target = (&mut self.presses, slot, cols.start * lanes);
        row::add_run(target, (border, 0, before * lanes), cols.len() * lanes, 1);
    }

    /// Finds the excess of a row of cells, from the presses that reach it by these parts.
    fn measure(&mut self, cells: usize, parts: &[Part]) {
        let Chase { stencil, slide, .. } = self.chase;
        let across = Axis { len: stencil.across.len * self.lanes, ..stencil.across };
        row::clear(&mut self.excess, 0);
        for &Part { down, right, weight } in parts {
            if let Some(row) = stencil.down.step(cells, -down) {
                let (source, right) =
                    ((&self.presses, self.slot(row)), right * self.lanes as isize);
                row::add_moved((&mut self.excess, 0), source, across, right, weight);
            }
        }
        if let Some(source) = self.change.zip(stencil.down.step(cells, -slide.down)) {
            let weight = stencil.modulus.neg(slide.weight);
            row::add_moved((&mut self.excess, 0), source, across, slide.right, weight);
        }
    }

    /// Makes the presses of a row that take the excess away.
    fn force(&mut self, row: usize, forced: &Block, forcing: &Block) {
        let (slot, lanes, stencil) = (self.slot(row), self.lanes, &self.chase.stencil);
        let beside_lead = &stencil.parts[1..self.chase.leading_parts];
        // A part beside the lead makes each press depend on the one before it.
        let at_once = if beside_lead.is_empty() { forced.cols.len() } else { 1 };
        for (col, cell) in forced.cols.clone().zip(forcing.cols.clone()).step_by(at_once) {
            let (target, source) =
                ((&mut self.presses, slot, col * lanes), (&self.excess, 0, cell * lanes));
            row::add_run(target, source, at_once * lanes, 1);
            for part in beside_lead {
                if let Some(cell) = stencil.across.step(col, part.right) {
                    let target = (&mut self.excess, 0, cell * lanes);
                    row::add_run(target, (&self.presses, slot, col * lanes), lanes, part.weight);
                }
            }
        }
    }

    /// Adds to the leftover the excess of the cells in a row that force nothing.
    fn leave(&mut self, cells: usize, forcing: &Block) {
        let (lanes, (cols, before)) = (self.lanes, forcing.outside(cells));
        let target = (&mut self.leftover, 0, before * lanes);
        row::add_run(target, (&self.excess, 0, cols.start * lanes), cols.len() * lanes, 1);
    }
}
