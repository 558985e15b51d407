//! The eight ways to hold a board, each of which starts a chase from another corner or side.

use std::borrow::Cow;

use crate::algebra::Grid;
use crate::puzzle::game::Part;
use crate::puzzle::game::stencil::Stencil;

/// Transposing comes before the reflections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Turn {
    pub transposes: bool,
    flips: bool,
    mirrors: bool,
}

impl Turn {
    pub const HALF: Self = Self { transposes: false, flips: true, mirrors: true };

    /// The turns that chase along one direction, the plainest first.
    pub fn corners(transposes: bool) -> [Self; 4] {
        [(false, false), (true, false), (false, true), (true, true)].map(|(flips, mirrors)| Self {
            transposes,
            flips,
            mirrors,
        })
    }

    pub fn stencil(self, stencil: &Stencil) -> Stencil {
        let stencil = if self.transposes { stencil.transposed() } else { stencil.clone() };
        if !self.flips && !self.mirrors {
            return stencil;
        }
        let reflect = |offset: isize, reflects: bool| if reflects { -offset } else { offset };
        stencil.map(|Part { down, right, weight }| Part {
            down: reflect(down, self.flips),
            right: reflect(right, self.mirrors),
            weight,
        })
    }

    pub fn apply(self, grid: &Grid) -> Cow<'_, Grid> {
        self.reflect(if self.transposes {
            Cow::Owned(grid.transposed())
        } else {
            Cow::Borrowed(grid)
        })
    }

    pub fn undo(self, grid: Grid) -> Grid {
        let grid = self.reflect(Cow::Owned(grid));
        if self.transposes { grid.transposed() } else { grid.into_owned() }
    }

    fn reflect(self, mut grid: Cow<'_, Grid>) -> Cow<'_, Grid> {
        if self.mirrors {
            grid = Cow::Owned(grid.mirrored());
        }
        if self.flips {
            grid = Cow::Owned(grid.flipped());
        }
        grid
    }
}
