//! Light chasing for any table whose moves touch few cells each.
//!
//! A cell that only one undecided move reaches forces that move. When no cell does, a move is
//! taken into the *border*, and counts as decided. The cells that force nothing are the
//! *leftover*, which is linear in the border: a dense system, but a small one. Coding theory knows
//! this as inactivation decoding.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Game, Moves, Reach, row};
use crate::algebra::{self, Budget, Grid, Linear, Modulus, Size, Stop};

/// Up to this many cells, plain elimination takes less time than planning.
const MOST_CELLS_TO_ELIMINATE: usize = 256;
/// If a move touches more cells than this on average, nearly every move ends up in the border.
const MOST_CELLS_OF_A_MOVE: usize = 32;
const PLANNING_WORK_PER_ENTRY: u64 = 150;

pub(super) struct Peeling<'a> {
    game: &'a Game,
    /// For each cell, the moves that reach it, with their weights.
    reaching: Vec<Vec<(usize, u32)>>,
    /// Each follows from the border and from those before it.
    forced: Vec<Forced>,
    border: Vec<usize>,
    leftover: Vec<usize>,
    /// How many weights the table has.
    entries: u64,
}

struct Forced {
    cell: usize,
    index: usize,
    /// The inverse of the move's weight on that cell.
    inverse: u32,
}

impl Game {
    /// The plan, if the game is a table that is large and sparse enough to gain by one.
    pub(super) fn peeling(&self, budget: &mut Budget) -> Result<Option<Peeling<'_>>, Stop> {
        let Moves::Table { moves, .. } = self.moves() else { return Ok(None) };
        let entries: usize = moves.iter().map(Vec::len).sum();
        let cells = self.size.area();
        let is_sparse = entries <= MOST_CELLS_OF_A_MOVE * moves.len() && cells <= entries;
        (cells > MOST_CELLS_TO_ELIMINATE && is_sparse)
            .then(|| Peeling::plan(self, entries as u64, budget))
            .transpose()
    }
}

impl<'a> Peeling<'a> {
    /// It always goes on at the cell with the fewest undecided moves, and of those at the first.
    pub fn plan(game: &'a Game, entries: u64, budget: &mut Budget) -> Result<Self, Stop> {
        budget.spend_now(PLANNING_WORK_PER_ENTRY * entries)?;
        let mut reaching = vec![Vec::new(); game.size.area()];
        for index in 0..game.move_count() {
            game.touched(index)
                .into_iter()
                .for_each(|(it, weight)| reaching[it].push((index, weight)));
        }
        let mut undecided: Vec<_> = reaching.iter().map(Vec::len).collect();
        let mut waiting: BinaryHeap<_> = undecided.iter().copied().zip(0..).map(Reverse).collect();
        let mut is_decided = vec![false; game.move_count()];
        let (mut forced, mut border, mut leftover) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_done = vec![false; reaching.len()];
        while let Some(Reverse((_, cell))) = waiting.pop() {
            if std::mem::replace(&mut is_done[cell], true) {
                continue;
            }
            let open: Vec<_> = reaching[cell].iter().filter(|it| !is_decided[it.0]).collect();
            let lead = open.iter().rev().find_map(|&&(index, weight)| {
                Some(Forced { cell, index, inverse: game.modulus.inverse(weight)? })
            });
            for &(index, _) in open {
                is_decided[index] = true;
                border.extend(lead.as_ref().is_none_or(|it| it.index != index).then_some(index));
                for (other, _) in game.touched(index).into_iter().filter(|it| !is_done[it.0]) {
                    undecided[other] -= 1;
                    waiting.push(Reverse((undecided[other], other)));
                }
            }
            leftover.extend(lead.is_none().then_some(cell));
            forced.extend(lead);
        }
        border.extend((0..is_decided.len()).filter(|&index| !is_decided[index]));
        Ok(Self { game, reaching, forced, border, leftover, entries })
    }

    pub fn solve(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        let (modulus, change) = (self.game.modulus, column(change));
        let mut borders = Grid::zeros(modulus, Size::new(self.border.len(), 1));
        let reached = self.leftovers(&self.sweep(&borders, Some(&change), budget)?);
        let wanted = self.leftover.iter().zip(reached.entries());
        let mut wanted: Vec<_> =
            wanted.map(|(&it, got)| modulus.sub(change.get(it, 0), got)).collect();
        if wanted.iter().any(|&entry| entry != 0) {
            let matrix = self.matrix(budget)?;
            wanted.resize(matrix.rows(), 0);
            match algebra::solve(&matrix, &wanted, budget)? {
                Linear::Solution(found) => {
                    borders = Grid::from_entries(modulus, borders.size(), found)
                }
                Linear::Witness(weights) => return Ok(Reach::Witness(self.witness(&weights))),
            }
        }
        let presses = self.sweep(&borders, Some(&change), budget)?;
        Ok(Reach::Pattern(presses.reshaped(self.game.pattern_size())))
    }

    pub fn nullity(&self, budget: &mut Budget) -> Result<usize, Stop> {
        if self.border.is_empty() { Ok(0) } else { algebra::nullity(&self.matrix(budget)?, budget) }
    }

    /// As [`algebra::kernel`] of the game's system.
    pub fn kernel(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        let moves = self.game.move_count();
        if self.border.is_empty() {
            return Ok(Grid::zeros(self.game.modulus, Size::new(1, moves)));
        }
        let borders = algebra::kernel(&self.matrix(budget)?, budget)?;
        budget.room_for(Size::new(borders.rows(), moves))?;
        algebra::howell(&self.sweep(&borders.transposed(), None, budget)?.transposed(), budget)
    }

    /// The matrix that takes a border to its leftover. It has a row and a column at least.
    fn matrix(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        let (modulus, len) = (self.game.modulus, self.border.len());
        let size = Size::new(self.leftover.len().max(1), len.max(1));
        let mut matrix = Grid::zeros(modulus, row::within_memory(modulus, size)?);
        let lanes = if modulus == Modulus::TWO { 1024 } else { 32 };
        budget.check_work(self.sweep_work(lanes).saturating_mul((len / lanes) as u64))?;
        for first in (0..len).step_by(lanes) {
            let used = lanes.min(len - first);
            let mut borders = Grid::zeros(modulus, Size::new(len, used));
            (0..used).for_each(|lane| borders.set(first + lane, lane, 1));
            let leftovers = self.leftovers(&self.sweep(&borders, None, budget)?);
            for cell in 0..leftovers.rows() {
                row::add_run((&mut matrix, cell, first), (&leftovers, cell, 0), used, 1);
            }
        }
        Ok(matrix)
    }

    fn sweep_work(&self, lanes: usize) -> u64 {
        self.entries.saturating_mul(row::run_work(self.game.modulus, lanes))
    }

    /// The presses that follow from each column of `borders`, with a row for each move. A change
    /// is a column too.
    fn sweep(
        &self,
        borders: &Grid,
        change: Option<&Grid>,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        let (modulus, lanes) = (self.game.modulus, borders.cols());
        budget.spend_now(self.sweep_work(lanes))?;
        let size = row::within_memory(modulus, Size::new(self.game.move_count(), lanes))?;
        let mut presses = Grid::zeros(modulus, size);
        for (place, &index) in self.border.iter().enumerate() {
            row::add_run((&mut presses, index, 0), (borders, place, 0), lanes, 1);
        }
        for &Forced { cell, index, inverse } in &self.forced {
            if let Some(change) = change {
                row::add_run((&mut presses, index, 0), (change, cell, 0), 1, inverse);
            }
            for &(other, weight) in self.reaching[cell].iter().filter(|it| it.0 != index) {
                presses.add_row(index, other, modulus.neg(modulus.mul(weight, inverse)));
            }
        }
        Ok(presses)
    }

    /// What the presses add to each cell of the leftover.
    fn leftovers(&self, presses: &Grid) -> Grid {
        let lanes = presses.cols();
        let mut sums = Grid::zeros(self.game.modulus, Size::new(self.leftover.len(), lanes));
        for (place, &cell) in self.leftover.iter().enumerate() {
            for &(index, weight) in &self.reaching[cell] {
                row::add_run((&mut sums, place, 0), (presses, index, 0), lanes, weight);
            }
        }
        sums
    }

    /// Spreads a witness for the leftover over the board. Going backwards, each forcing cell takes
    /// the weight that makes the dot product with its move 0.
    fn witness(&self, weights: &[u32]) -> Grid {
        let modulus = self.game.modulus;
        let mut witness = vec![0; self.reaching.len()];
        self.leftover.iter().zip(weights).for_each(|(&cell, &weight)| witness[cell] = weight);
        for &Forced { cell, index, inverse } in self.forced.iter().rev() {
            let terms = self.game.touched(index).into_iter();
            let sum = terms
                .fold(0, |sum, (it, weight)| modulus.add(sum, modulus.mul(weight, witness[it])));
            witness[cell] = modulus.neg(modulus.mul(sum, inverse));
        }
        Grid::from_entries(modulus, self.game.size, witness)
    }
}

fn column(grid: &Grid) -> Grid {
    grid.reshaped(Size::new(grid.size().area(), 1))
}
