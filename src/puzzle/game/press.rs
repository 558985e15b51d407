//! What presses do to a board.

use super::rowcol::RowCol;
use super::stencil::Stencil;
use super::{Game, Moves, Part};
use crate::algebra::Grid;

/// A game that is ready to give the effects of many patterns.
pub struct EffectMap {
    game: Game,
    stencil: Option<Stencil>,
    work: u64,
}

impl EffectMap {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// As [`Game::effect`].
    pub fn of(&self, pattern: &Grid) -> Grid {
        self.stencil.as_ref().map_or_else(|| self.game.effect(pattern), |it| it.effect(pattern))
    }

    /// The work of one effect.
    pub fn work(&self) -> u64 {
        self.work
    }
}

impl Game {
    pub fn effect_map(&self) -> EffectMap {
        EffectMap { game: self.clone(), stencil: self.stencil(), work: self.effect_work() }
    }

    /// The cells that a move reaches, each with a weight as the moves list it. A cell may repeat.
    pub fn landings(&self, index: usize) -> Vec<(usize, u32)> {
        let cols = self.size.cols;
        let (row, col) = (index / cols, index % cols);
        match self.moves() {
            Moves::Shape(parts) => parts
                .iter()
                .filter_map(|part| {
                    let row = self.down().step(row, part.down)?;
                    Some((row * cols + self.across().step(col, part.right)?, part.weight))
                })
                .collect(),
            Moves::RowCol => (col..self.size.area())
                .step_by(cols)
                .filter(|&cell| cell != index)
                .chain(row * cols..(row + 1) * cols)
                .map(|cell| (cell, 1))
                .collect(),
            Moves::Table { moves, .. } => moves[index].clone(),
        }
    }

    /// The cells that a move changes, in order, each with what it gains.
    pub fn touched(&self, index: usize) -> Vec<(usize, u32)> {
        let mut cells = self.landings(index);
        cells.sort_unstable();
        cells.dedup_by(|again, first| {
            let same = again.0 == first.0;
            if same {
                first.1 = self.modulus.add(first.1, again.1);
            }
            same
        });
        cells.retain(|&(_, weight)| weight != 0);
        cells
    }

    pub fn press(&self, board: &mut Grid, index: usize, times: u32) {
        for (cell, weight) in self.touched(index) {
            let (row, col) = (cell / self.size.cols, cell % self.size.cols);
            let gain = self.modulus.mul(weight, times);
            board.set(row, col, self.modulus.add(board.get(row, col), gain));
        }
    }

    /// What one press of a move adds.
    pub fn move_grid(&self, index: usize) -> Grid {
        let mut board = Grid::zeros(self.modulus, self.size);
        self.press(&mut board, index, 1);
        board
    }

    /// What a pattern of [`Game::pattern_size`] adds.
    pub fn effect(&self, pattern: &Grid) -> Grid {
        match self.moves() {
            Moves::Shape(parts) => self.stencil_of(parts).effect(pattern),
            Moves::RowCol => RowCol::new(self.modulus, self.size).effect(pattern),
            Moves::Table { .. } => {
                let mut board = Grid::zeros(self.modulus, self.size);
                for (index, times) in pattern.entries().enumerate().filter(|&(_, times)| times != 0)
                {
                    self.press(&mut board, index, times);
                }
                board
            }
        }
    }

    /// Whether `witness` proves that no presses add up to `change`: its dot product is 0 with
    /// every move, but not with the change. If any goal will do, it must be 0 with ones too.
    pub fn is_witness(&self, witness: &Grid, change: &Grid) -> bool {
        witness.size() == self.size
            && witness.dot(change) != 0
            && self.is_invariant(witness)
            && (!self.has_any_goal || witness.dot(&self.constant(1)) == 0)
    }

    /// Whether no move changes a board's dot product with `weights`.
    fn is_invariant(&self, weights: &Grid) -> bool {
        let (modulus, cols) = (self.modulus, self.size.cols);
        match self.moves() {
            Moves::Shape(parts) => {
                self.stencil_of(parts).map(Part::opposite).effect(weights).is_zero()
            }
            Moves::RowCol => self.effect(weights).is_zero(),
            Moves::Table { moves, .. } => moves.iter().all(|cells| {
                let terms = cells.iter().map(|&(cell, weight)| {
                    modulus.mul(weight, weights.get(cell / cols, cell % cols))
                });
                terms.fold(0, |sum, term| modulus.add(sum, term)) == 0
            }),
        }
    }

    /// The work of one [`Game::effect`], which charges no budget itself.
    pub fn effect_work(&self) -> u64 {
        match self.moves() {
            Moves::Shape(parts) => self.stencil_of(parts).work(),
            Moves::RowCol => RowCol::new(self.modulus, self.size).work(),
            Moves::Table { moves, .. } => {
                moves.iter().map(|cells| 50 + 20 * cells.len() as u64).sum()
            }
        }
    }
}
