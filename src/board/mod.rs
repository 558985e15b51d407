//! Boards as people have them: where the cells lie, which are joined, and what their values are called.
//!
//! None of this changes the arithmetic. A board of any layout is a grid of one row.

mod graph;
mod layout;
mod placement;
mod symbols;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::algebra::{Ring, Size};
pub use graph::{Edge, Graph};
pub use layout::{Layout, LayoutKind};
pub use placement::Point;
pub use symbols::Symbols;

/// The cells of a board: a full rectangle, or those of a layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    /// That of the board's grids, which under a layout have one row.
    pub size: Size,
    pub layout: Option<Arc<Layout>>,
}

impl Geometry {
    /// Whether a grid with those cells can be a board here. One row of them all always can.
    pub fn admits(&self, grid: &Self) -> bool {
        self.size == grid.size && (grid.layout.is_none() || grid.layout == self.layout)
    }

    /// The number of the cell in a row and a column. All count from 0.
    pub fn cell_named(&self, row: usize, col: usize) -> Option<usize> {
        match &self.layout {
            Some(layout) => layout.cell_named(row, col),
            None => {
                (row < self.size.rows && col < self.size.cols).then(|| row * self.size.cols + col)
            }
        }
    }

    /// What a notebook calls a cell, such as `r2c3`.
    pub fn name_of(&self, cell: usize) -> String {
        let (row, col) = match &self.layout {
            Some(layout) => layout.row_and_column(cell),
            None => (cell / self.size.cols, cell % self.size.cols),
        };
        format!("r{}c{}", row + 1, col + 1)
    }

    /// The centre of a cell. Cells that share an edge are 1 apart.
    pub fn centre(&self, cell: usize) -> Point {
        match &self.layout {
            Some(layout) => layout.centre(cell),
            None => Point::new((cell % self.size.cols) as f64, (cell / self.size.cols) as f64),
        }
    }

    /// As in "a 3x3 board" and "a hexagon of side 3".
    pub fn described(&self, noun: &str) -> String {
        self.layout.as_ref().map_or_else(|| format!("a {} {noun}", self.size), ToString::to_string)
    }
}

impl From<Size> for Geometry {
    fn from(size: Size) -> Self {
        Self { size, layout: None }
    }
}

impl From<Arc<Layout>> for Geometry {
    fn from(layout: Arc<Layout>) -> Self {
        Self { size: layout.size(), layout: Some(layout) }
    }
}

/// It completes "the board is …".
impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.layout {
            Some(layout) => layout.fmt(f),
            None => self.size.fmt(f),
        }
    }
}

/// How a grid is written and drawn. Each part holds only for the grids that it fits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub layout: Option<Arc<Layout>>,
    pub graph: Option<Arc<Graph>>,
    pub symbols: Symbols,
}

impl Look {
    /// A rectangle of numbers.
    pub fn plain() -> &'static Self {
        static PLAIN: Look = Look { layout: None, graph: None, symbols: Symbols::NONE };
        &PLAIN
    }

    /// For a grid on the same cells whose entries count presses or weigh cells.
    pub fn for_counts(&self) -> Self {
        Self { symbols: Symbols::NONE, ..self.clone() }
    }

    pub fn layout_for(&self, size: Size) -> Option<&Layout> {
        self.layout.as_deref().filter(|layout| layout.size() == size)
    }

    pub fn graph_for(&self, size: Size) -> Option<&Graph> {
        self.graph.as_deref().filter(|graph| graph.geometry().size == size)
    }

    /// The symbols, if there is one for every value.
    pub fn symbols_for(&self, ring: Ring) -> Option<&Symbols> {
        let values = ring.modulus()?.get() as usize;
        Some(&self.symbols).filter(|symbols| symbols.all().len() >= values)
    }

    pub fn geometry_for(&self, size: Size) -> Geometry {
        Geometry { size, layout: self.layout.clone().filter(|layout| layout.size() == size) }
    }

    /// What a cell of a grid of this size is called: its vertex's name, or else as in `r2c3`.
    pub fn name_of(&self, cell: usize, size: Size) -> String {
        match self.graph_for(size) {
            Some(graph) => format!("vertex {}", graph.name_of(cell)),
            None => self.geometry_for(size).name_of(cell),
        }
    }
}
