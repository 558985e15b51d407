//! Light chasing, for any shape whose first weight is a unit.
//!
//! Of the presses that reach a cell, the last in reading order reaches it by the shape's first
//! part, the *lead*. So the cell forces that press. The presses that no cell forces are the
//! *border*, and what is left wrong in the cells that force no press is the *leftover*. Both lie
//! along the edges, and the leftover is linear in the border: a system of the edge's size.
//!
//! Turning the board half way round transposes its system and swaps border with leftover. So a
//! witness is a quiet pattern upside down.

mod ring;
mod sweep;
mod turn;

use std::ops::Range;

use super::stencil::Stencil;
use super::{Part, Reach, row};
use crate::algebra::{self, Budget, Grid, Linear, Size, Stop};
use ring::Ring;
use sweep::Keep;
use turn::Turn;

/// A plan for chasing one game. A border or a leftover is a grid of one row, in reading order.
#[derive(Debug)]
pub(super) struct Chase {
    turn: Turn,
    /// Turned, scaled so that the lead weighs −1, and slid by `slide`.
    stencil: Stencil,
    /// Slides the shape around joined edges until no cell forces a press across one, and scales
    /// it. The change must follow.
    slide: Part,
    /// How many parts share the lead's row.
    leading_parts: usize,
    /// How many rows below the lead the shape reaches.
    height: usize,
    /// Whether the border's system can be solved with polynomials.
    is_polynomial: bool,
}

/// A solution of the border's system, or the border of a witness upside down.
enum Border {
    Solving(Grid),
    Refuting(Grid),
}

impl Chase {
    /// The cheapest way to chase, if a corner of the shape is a unit.
    pub fn best(stencil: &Stencil) -> Option<Self> {
        let is_prime = stencil.modulus.is_prime();
        let directions = [false, true].into_iter().filter_map(|transposes| {
            Turn::corners(transposes)
                .into_iter()
                .find_map(|turn| Self::new(stencil, turn, is_prime))
        });
        // Transposing the board is work too, and loses the reading order.
        directions
            .min_by_key(|chase| chase.work().saturating_mul(1 + u64::from(chase.turn.transposes)))
    }

    /// The chase from the top left corner, if the shape allows it.
    pub fn upright(stencil: &Stencil) -> Option<Self> {
        Self::new(stencil, Turn::default(), stencil.modulus.is_prime())
    }

    fn new(stencil: &Stencil, turn: Turn, is_prime: bool) -> Option<Self> {
        let mut stencil = turn.stencil(stencil);
        let (modulus, lead, last) =
            (stencil.modulus, *stencil.parts.first()?, *stencil.parts.last()?);
        let leading_parts = stencil.parts.partition_point(|part| part.down == lead.down);
        let slide = Part {
            down: if stencil.down.wraps { -last.down } else { 0 },
            right: if stencil.across.wraps { -stencil.parts[leading_parts - 1].right } else { 0 },
            weight: modulus.neg(modulus.inverse(lead.weight)?),
        };
        let is_polynomial = is_prime && leading_parts == 1 && stencil.has_polynomial_rows();
        for part in &mut stencil.parts {
            part.down += slide.down;
            part.right += slide.right;
            part.weight = modulus.mul(part.weight, slide.weight);
        }
        let height = last.down.abs_diff(lead.down);
        Some(Self { turn, stencil, slide, leading_parts, height, is_polynomial })
    }

    /// Whether every press is forced by presses before it in the board's own reading order. If
    /// so, chasing the rows of a Howell form of borders gives a Howell form of patterns.
    pub fn is_upright(&self) -> bool {
        self.turn == Turn::default()
    }

    pub fn border_len(&self) -> usize {
        let forced = self.forced();
        self.stencil.size().area() - forced.rows.len() * forced.cols.len()
    }

    /// About the work of finding the nullity.
    pub fn work(&self) -> u64 {
        if self.is_polynomial {
            return Ring::work(self, false);
        }
        let len = self.border_len();
        let elimination = (len as u64).pow(2) / 4;
        let elimination = elimination.saturating_mul(row::run_work(self.stencil.modulus, len));
        self.matrix_work().saturating_add(elimination)
    }

    pub fn solve(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        budget.spend(self.sweep_work(1).saturating_mul(2))?;
        let change = self.turn.apply(change);
        let nothing = Grid::zeros(self.stencil.modulus, Size::new(1, self.border_len()));
        let leftover = self.sweep(&nothing, 1, Some(&change), Keep::Leftover, budget)?;
        Ok(match self.cancel(&leftover, budget)? {
            Border::Solving(border) => {
                let pattern = self.sweep(&border, 1, Some(&change), Keep::Pattern, budget)?;
                Reach::Pattern(self.turn.undo(pattern))
            }
            Border::Refuting(border) => {
                let mut witness =
                    Turn::HALF.undo(self.sweep(&border, 1, None, Keep::Pattern, budget)?);
                if (self.slide.down, self.slide.right) != (0, 0) {
                    witness = self.stencil.with_parts([self.slide.opposite()]).effect(&witness);
                }
                Reach::Witness(self.turn.undo(witness))
            }
        })
    }

    pub fn nullity(&self, budget: &mut Budget) -> Result<usize, Stop> {
        if self.border_len() == 0 {
            Ok(0)
        } else if self.is_polynomial {
            Ring::nullity(self, budget)
        } else {
            algebra::nullity(&self.matrix(budget)?, budget)
        }
    }

    /// The Howell form of the borders of the quiet patterns, unless only 0 is quiet.
    pub fn quiet_borders(&self, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        if self.border_len() == 0 {
            Ok(None)
        } else if self.is_polynomial {
            let basis = Ring::new(self, budget)?.kernel(budget)?;
            basis.map(|basis| algebra::howell(&basis, budget)).transpose()
        } else {
            let kernel = algebra::kernel(&self.matrix(budget)?, budget)?;
            Ok((!kernel.is_zero()).then_some(kernel))
        }
    }

    /// The quiet pattern with this border. The caller charges [`Chase::sweep_work`].
    pub fn quiet_pattern(&self, border: &Grid, budget: &Budget) -> Result<Grid, Stop> {
        Ok(self.turn.undo(self.sweep(border, 1, None, Keep::Pattern, budget)?))
    }

    /// Looks for a border whose own leftover cancels this one.
    fn cancel(&self, leftover: &Grid, budget: &mut Budget) -> Result<Border, Stop> {
        if leftover.is_zero() {
            return Ok(Border::Solving(leftover.clone()));
        }
        if self.is_polynomial {
            return Ring::new(self, budget)?.cancel(leftover, budget);
        }
        let (modulus, size) = (leftover.modulus(), leftover.size());
        let wanted: Vec<u32> = leftover.entries().map(|entry| modulus.neg(entry)).collect();
        Ok(match algebra::solve(&self.matrix(budget)?, &wanted, budget)? {
            Linear::Solution(border) => Border::Solving(Grid::from_entries(modulus, size, border)),
            Linear::Witness(weights) => {
                Border::Refuting(Grid::from_entries(modulus, size, weights.into_iter().rev()))
            }
        })
    }

    fn lead(&self) -> Part {
        self.stencil.parts[0]
    }

    /// The presses that are forced.
    fn forced(&self) -> Block {
        Block::staying(self.stencil.size(), self.lead())
    }

    /// The cells that force a press.
    fn forcing(&self) -> Block {
        Block::staying(self.stencil.size(), self.lead().opposite())
    }
}

/// A rectangle on the board.
struct Block {
    rows: Range<usize>,
    cols: Range<usize>,
    board_cols: usize,
}

impl Block {
    /// The cells from which `part` lands on the board without wrapping.
    fn staying(board: Size, part: Part) -> Self {
        let range =
            |len: usize, offset: isize| (-offset).max(0) as usize..len - offset.max(0) as usize;
        let (rows, cols) = (range(board.rows, part.down), range(board.cols, part.right));
        Self { rows, cols, board_cols: board.cols }
    }

    /// The columns of a row that are outside the block, and how many cells outside it come before
    /// them. They are one run, since the block touches a side of the board.
    fn outside(&self, row: usize) -> (Range<usize>, usize) {
        let rows_above = row.clamp(self.rows.start, self.rows.end) - self.rows.start;
        let cols = match (self.rows.contains(&row), self.cols.start) {
            (false, _) => 0..self.board_cols,
            (true, 0) => self.cols.end..self.board_cols,
            (true, start) => 0..start,
        };
        (cols, row * self.board_cols - rows_above * self.cols.len())
    }
}
