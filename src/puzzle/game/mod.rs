//! Games of presses on a board, and the linear algebra that solves them.
//!
//! Everything counts from 0, and cells and moves are numbered in reading order.

mod any_goal;
mod chase;
mod laid_out;
mod linear;
mod moves;
mod peeling;
mod period;
mod polynomial;
mod press;
mod primes;
mod quiet;
mod repeat;
mod row;
mod rowcol;
mod split;
mod stencil;
mod survey;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod torus;

use std::sync::Arc;

use crate::algebra::{Modulus, Size};
use crate::board::{Geometry, Layout};
pub use laid_out::Misfit;
pub use linear::Reach;
pub use moves::{Moves, Part};
pub(super) use polynomial::Polynomial;
pub use press::EffectMap;
pub use survey::survey;

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Flat,
    /// Left and right.
    Cylinder,
    Torus,
}

/// One direction of a board: its rows or its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Axis {
    len: usize,
    wraps: bool,
}

impl Axis {
    /// The place `offset` further on, unless that is off the board.
    fn step(self, place: usize, offset: isize) -> Option<usize> {
        match place.checked_add_signed(offset) {
            Some(target) if target < self.len => Some(target),
            _ if self.wraps => {
                Some((place as isize + offset).rem_euclid(self.len as isize) as usize)
            }
            _ => None,
        }
    }

    /// The shortest offset that always leads to the same place, unless it always leaves the board.
    fn shortest(self, offset: isize) -> Option<isize> {
        let len = self.len as isize;
        if !self.wraps {
            return (offset.abs() < len).then_some(offset);
        }
        let forward = offset.rem_euclid(len);
        Some(if forward > len / 2 { forward - len } else { forward })
    }
}

/// A board's size and wrapping, with the moves that can be made on it. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    modulus: Modulus,
    size: Size,
    wrap: Wrap,
    moves: Arc<Moves>,
    /// With one, the board is one row and the moves are a table.
    layout: Option<Arc<Layout>>,
    /// Whether a change counts as made when it is off by the same amount in every cell.
    has_any_goal: bool,
}

impl Game {
    /// The board has a cell at least, weights are below the modulus, and the cells of a table
    /// are on the board.
    pub fn new(modulus: Modulus, size: Size, wrap: Wrap, moves: Moves) -> Self {
        Self { modulus, size, wrap, moves: Arc::new(moves), layout: None, has_any_goal: false }
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn geometry(&self) -> Geometry {
        Geometry { size: self.size, layout: self.layout.clone() }
    }

    pub fn layout(&self) -> Option<&Arc<Layout>> {
        self.layout.as_ref()
    }

    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Whether the moves are the shape of Lights Out, however it was written.
    pub fn is_cross(&self) -> bool {
        let Moves::Shape(parts) = self.moves() else { return false };
        let parts: Vec<_> = parts.iter().filter(|part| part.weight != 0).collect();
        parts.len() == moves::CROSS.len()
            && moves::CROSS.iter().all(|&offset| parts.contains(&&Part::once(offset)))
    }

    pub fn move_count(&self) -> usize {
        match self.moves() {
            Moves::Shape(_) | Moves::RowCol => self.size.area(),
            Moves::Table { moves, .. } => moves.len(),
        }
    }

    /// The board's size if the moves are numbered and as many as the cells, and else one row.
    pub fn pattern_size(&self) -> Size {
        match self.moves() {
            Moves::Table { moves, numbered } if !numbered || moves.len() != self.size.area() => {
                Size::new(1, moves.len())
            }
            _ => self.size,
        }
    }

    /// Whether each move belongs to a cell. Those of some tables do not.
    pub fn has_move_for_each_cell(&self) -> bool {
        self.move_count() == self.size.area()
            && !matches!(self.moves(), Moves::Table { numbered: false, .. })
    }

    /// Whether the board is so narrow that two parts of the shape wrap onto one cell.
    pub fn overlaps(&self) -> bool {
        let Moves::Shape(parts) = self.moves() else { return false };
        let mut landings: Vec<_> = parts
            .iter()
            .filter(|part| part.weight != 0)
            .filter_map(|part| {
                self.down().shortest(part.down).zip(self.across().shortest(part.right))
            })
            .collect();
        landings.sort_unstable();
        landings.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn down(&self) -> Axis {
        Axis { len: self.size.rows, wraps: self.wrap == Wrap::Torus }
    }

    fn across(&self) -> Axis {
        Axis { len: self.size.cols, wraps: self.wrap != Wrap::Flat }
    }
}
