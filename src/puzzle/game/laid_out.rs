//! Games on layouts. Their moves become a table, so that no solver has to know of the layout.

use std::sync::Arc;

use super::{Game, Moves, Wrap};
use crate::algebra::Modulus;
use crate::board::{Geometry, Layout, LayoutKind};

/// A table with more entries would break the limit on memory.
const MOST_ENTRIES: u64 = 20_000_000;

/// Why some moves make no game on a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// They count rows and columns, and the layout has none that run straight.
    NeedsRectangle,
    TooLarge,
}

impl Game {
    /// As [`Game::new`]. A table already names the layout's own cells, and any other moves are
    /// those of a rectangle.
    pub fn on(
        geometry: &Geometry,
        modulus: Modulus,
        wrap: Wrap,
        moves: Moves,
    ) -> Result<Self, Misfit> {
        let moves = match (&geometry.layout, moves) {
            (None, moves) | (_, moves @ Moves::Table { .. }) => moves,
            (Some(layout), moves) if moves.entries_on(layout) > MOST_ENTRIES => {
                return Err(Misfit::TooLarge);
            }
            (Some(layout), moves) if layout.kind() == LayoutKind::Holes => {
                around_holes(&Self::new(modulus, layout.frame(), wrap, moves), layout)
            }
            (Some(layout), moves) => across_edges(&moves, layout)?,
        };
        let layout = geometry.layout.as_ref().map(Arc::clone);
        Ok(Self { layout, ..Self::new(modulus, geometry.size, wrap, moves) })
    }
}

impl Moves {
    /// About how many entries their table has on a layout.
    pub fn entries_on(&self, layout: &Layout) -> u64 {
        let each = match self {
            Self::Shape(parts) => parts.len(),
            Self::RowCol => layout.frame().rows + layout.frame().cols,
            Self::Table { .. } => 0,
        };
        each as u64 * layout.size().area() as u64
    }
}

/// The moves of the full rectangle, without what falls on a hole.
fn around_holes(full: &Game, layout: &Layout) -> Moves {
    let cols = layout.frame().cols;
    let changed = |cell| {
        let (row, col) = layout.place_of(cell);
        let landings = full.landings(row * cols + col).into_iter();
        landings
            .filter_map(|(at, weight)| Some((layout.cell_at(at / cols, at % cols)?, weight)))
            .collect()
    };
    Moves::Table { moves: (0..layout.size().area()).map(changed).collect(), numbered: true }
}

/// `cross` and `neighbors` reach the cells that share an edge with the pressed one.
fn across_edges(moves: &Moves, layout: &Layout) -> Result<Moves, Misfit> {
    let has_own_cell = *moves == Moves::cross();
    if !has_own_cell && *moves != Moves::neighbors() {
        return Err(Misfit::NeedsRectangle);
    }
    let own = (0..layout.size().area()).map(|cell| Vec::from_iter(has_own_cell.then_some(cell)));
    let arcs =
        layout.neighbours().into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    Ok(Moves::along(own.collect(), arcs))
}
