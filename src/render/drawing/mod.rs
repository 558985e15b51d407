//! The one description of a drawn grid, which every format is written from.

mod beside;
mod graph_text;
mod scene;
mod text;

use std::ops::Range;

use super::written::Written;
use crate::algebra::{Entries, Modulus, Scalar, Size};
use crate::board::{Graph, Layout, Look, Symbols};
pub use beside::{diagnostic_lines, side_by_side};
pub use graph_text::GraphText;
pub use scene::{Place, Scene, Tile};

/// From the palette of Okabe and Ito. Lightness and shape differ too, so no colour is needed to tell them apart.
pub const LIT: u32 = 0x0072b2;
pub const SECOND: u32 = 0xf0e442;
pub const MARK: u32 = 0xd55e00;
pub const PAPER: u32 = 0xffffff;
pub const EDGE: u32 = 0x888888;
pub const INK: u32 = 0x222222;

/// Boards up to this modulus are drawn with these symbols, which the language reads as a picture.
const SYMBOLS: [&str; 3] = ["□", "■", "○"];
const USUAL_CROP: Size = Size::new(16, 16);
/// No residue has more digits, so only entries over the rationals are ever shortened.
const USUAL_DIGITS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Board,
    Matrix { bar: Option<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    /// A cell that changed or that differs: `(■)`.
    Changed,
    /// The pressed cell, or a pivot: `[■]`.
    Chosen,
}

/// How one cell of a board looks in a picture.
pub struct Face {
    pub fill: u32,
    pub has_ring: bool,
    /// A number or a symbol. It is empty where the fill says it all.
    pub label: String,
}

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub grid: &'a dyn Entries,
    pub style: Style,
    pub look: &'a Look,
    /// The mark of the cell in a row and a column.
    pub mark: &'a dyn Fn(usize, usize) -> Mark,
    /// At most this much is drawn.
    pub crop: Size,
    /// The cell that a cropped drawing is centred on.
    pub focus: (usize, usize),
    /// The row and the column of the frame at which it starts instead, for one that is scrolled.
    pub corner: Option<(usize, usize)>,
    /// A longer numerator or denominator loses its middle digits.
    pub digits: usize,
}

impl<'a> Drawing<'a> {
    pub fn new(grid: &'a dyn Entries, style: Style) -> Self {
        let (crop, digits) = (USUAL_CROP, USUAL_DIGITS);
        Self {
            grid,
            style,
            look: Look::plain(),
            mark: &|_, _| Mark::None,
            crop,
            focus: (0, 0),
            corner: None,
            digits,
        }
    }

    /// A grid that has symbols is drawn as a board, whatever else it is.
    pub fn with(self, look: &'a Look) -> Self {
        let style = look.symbols_for(self.grid.ring()).map_or(self.style, |_| Style::Board);
        Self { look, style, ..self }
    }

    /// A graph's own places come before those of a layout.
    pub fn layout(&self) -> Option<&'a Layout> {
        self.look.layout_for(self.grid.size()).filter(|_| self.graph().is_none())
    }

    pub fn graph(&self) -> Option<&'a Graph> {
        self.look.graph_for(self.grid.size())
    }

    pub fn symbols(&self) -> Option<&'a Symbols> {
        self.look.symbols_for(self.grid.ring())
    }

    /// The rows and the columns that the whole grid takes.
    pub fn frame(&self) -> Size {
        self.layout().map_or(self.grid.size(), Layout::frame)
    }

    /// The row and the column in the grid of what is drawn at a place of the frame.
    pub fn cell_at(&self, row: usize, col: usize) -> Option<(usize, usize)> {
        self.layout().map_or(Some((row, col)), |layout| Some((0, layout.cell_at(row, col)?)))
    }

    /// The reverse of [`Drawing::cell_at`].
    pub fn place_of(&self, (row, col): (usize, usize)) -> (usize, usize) {
        self.layout().map_or((row, col), |layout| layout.place_of(col))
    }

    /// The cells that are drawn, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let (rows, cols) = self.window();
        rows.flat_map(move |row| cols.clone().filter_map(move |col| self.cell_at(row, col)))
    }

    /// The rows and columns of the frame that are drawn. A graph is never cropped.
    pub fn window(&self) -> (Range<usize>, Range<usize>) {
        let around = |focus: usize, most: usize, all: usize| {
            let start = focus.saturating_sub(most / 2).min(all.saturating_sub(most));
            start..all.min(start.saturating_add(most))
        };
        let frame = self.frame();
        let crop = if self.graph().is_some() { frame } else { self.crop };
        let centre = self.corner.map(|(row, col)| (row + crop.rows / 2, col + crop.cols / 2));
        let focus = centre.unwrap_or_else(|| self.place_of(self.focus));
        (around(focus.0, crop.rows, frame.rows), around(focus.1, crop.cols, frame.cols))
    }

    /// Says which part is drawn, if that is not all.
    pub fn crop_note(&self) -> Option<String> {
        let (rows, cols) = self.window();
        let (top, left, bottom, right) = (rows.start + 1, cols.start + 1, rows.end, cols.end);
        (Size::new(rows.len(), cols.len()) != self.frame()).then(|| match self.layout() {
            Some(layout) => format!("cropped to a part of rows {top}–{bottom} of {layout}"),
            None => format!("cropped to r{top}c{left}–r{bottom}c{right} of {}", self.frame()),
        })
    }

    /// Whether cells are drawn as squares and rings, and not as numbers or the notebook's symbols.
    pub fn is_picture(&self) -> bool {
        self.style == Style::Board
            && self.symbols().is_none()
            && self.grid.ring().modulus().is_some_and(|it| it.get() as usize <= SYMBOLS.len())
    }

    /// A cell as text.
    pub fn text(&self, row: usize, col: usize) -> String {
        match self.symbols() {
            Some(symbols) => symbols.all()[self.shade(row, col) as usize].clone(),
            None if self.is_picture() => SYMBOLS[self.shade(row, col) as usize].to_owned(),
            None => self.written(row, col).to_string(),
        }
    }

    pub fn face(&self, row: usize, col: usize) -> Face {
        let (shade, is_picture) = (self.shade(row, col), self.is_picture());
        let has_ring = is_picture && shade == 2;
        let fill = match shade {
            _ if has_ring => SECOND,
            1.. if self.symbols().is_none() => LIT,
            _ => PAPER,
        };
        Face { fill, has_ring, label: if is_picture { String::new() } else { self.text(row, col) } }
    }

    pub fn has_bar_before(&self, col: usize) -> bool {
        self.style == Style::Matrix { bar: Some(col) }
    }

    /// How many shades a picture without numbers has. Over the rationals it shows only signs.
    pub fn shades(&self) -> u32 {
        self.grid.ring().modulus().map_or(3, Modulus::get)
    }

    /// Which of them a cell has.
    pub fn shade(&self, row: usize, col: usize) -> u32 {
        match self.grid.entry(row, col) {
            Scalar::Residue(residue) => residue,
            fraction if fraction.is_negative() => 2,
            fraction => (!fraction.is_zero()).into(),
        }
    }

    pub fn written(&self, row: usize, col: usize) -> Written {
        match self.grid.entry(row, col) {
            Scalar::Residue(residue) => Written::whole(residue),
            Scalar::Fraction(fraction) => Written::new(&fraction, self.digits),
        }
    }

    /// How many characters the longest entry that is drawn has.
    pub fn widest_entry(&self) -> usize {
        match self.symbols() {
            Some(symbols) => symbols.width(),
            None => {
                self.cells().map(|(row, col)| self.written(row, col).width()).max().unwrap_or(1)
            }
        }
    }

    /// The width of each column that is drawn. Mod m they are all alike, so that a board is square.
    pub fn column_widths(&self, width: impl Fn(&Written) -> usize) -> Vec<usize> {
        let (rows, cols) = self.window();
        let cells = |col| rows.clone().filter_map(move |row| self.cell_at(row, col));
        let widest = |col| cells(col).map(|(row, col)| width(&self.written(row, col))).max();
        let mut widths: Vec<_> = cols.map(|col| widest(col).unwrap_or(1)).collect();
        if self.grid.ring().modulus().is_some() {
            let widest = widths.iter().copied().max().unwrap_or(1);
            widths.fill(widest);
        }
        widths
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Grid;
    use crate::algebra::Modulus;

    #[test]
    fn marks_keep_columns_in_line() {
        let grid = Grid::from_entries(Modulus::new(11).unwrap(), Size::new(2, 2), [1, 10, 0, 2]);
        let plain = Drawing::new(&grid, Style::Matrix { bar: Some(1) });
        assert_eq!(plain.lines(), [" 1 | 10", " 0 |  2"]);
        let marked = Drawing {
            mark: &|row, col| if row == col { Mark::Chosen } else { Mark::None },
            ..plain
        };
        assert_eq!(marked.lines(), ["[ 1]| 10", "  0 |[ 2]"]);
    }

    #[test]
    fn a_large_grid_is_cropped_around_its_focus() {
        let grid = Grid::from_fn(Modulus::TWO, Size::new(50, 50), |row, col| {
            u32::from((row, col) == (49, 20))
        });
        let drawing =
            Drawing { crop: Size::new(2, 3), focus: (49, 20), ..Drawing::new(&grid, Style::Board) };
        assert_eq!(drawing.lines(), ["□ □ □", "□ ■ □"]);
        assert_eq!(drawing.crop_note().unwrap(), "cropped to r49c20–r50c22 of 50x50");
    }
}
