//! Grids and texts, written so that they read back the same wherever they stand.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::INDENT;
use crate::algebra::{Entries, Scalar, Size};
use crate::board::{Layout, LayoutKind, Look};

/// A grid as a notebook has it: in its layout and its symbols, or else as numbers around its bar.
#[derive(Clone, Copy)]
pub struct Literal<'a> {
    pub grid: &'a dyn Entries,
    pub bar: Option<usize>,
    pub look: &'a Look,
}

impl<'a> Literal<'a> {
    pub fn board(grid: &'a dyn Entries, look: &'a Look) -> Self {
        Self { grid, bar: None, look }
    }

    /// The rows and the columns that it is written in.
    pub fn frame(self) -> Size {
        self.look.layout_for(self.grid.size()).map_or(self.grid.size(), Layout::frame)
    }

    pub fn inline(self) -> String {
        let Some(rows) = self.rows() else { return grid_inline(self.grid, self.bar) };
        let rows: Vec<_> =
            rows.iter().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        format!("[{}]", rows.join("; "))
    }

    /// The brackets on lines of their own, and aligned rows between them. A single row is one line.
    pub fn lines(self) -> Vec<String> {
        match self.rows() {
            None => grid_lines(self.grid, self.bar),
            Some(rows) if rows.len() == 1 => vec![self.inline()],
            Some(rows) => bracketed(rows.iter().map(|row| format!("{INDENT}{row}"))),
        }
    }

    /// `None` for a plain rectangle of numbers.
    fn rows(self) -> Option<Vec<String>> {
        let size = self.grid.size();
        let (layout, symbols) =
            (self.look.layout_for(size), self.look.symbols_for(self.grid.ring()));
        if self.bar.is_some() || layout.is_none() && symbols.is_none() {
            return None;
        }
        let entries =
            (0..size.area()).map(|cell| self.grid.entry(cell / size.cols, cell % size.cols));
        let written = |entry: Scalar| match symbols {
            Some(symbols) => symbols.all()[entry.residue() as usize].clone(),
            None => entry.to_string(),
        };
        let cells: Vec<_> = entries.map(written).collect();
        Some(match layout {
            Some(layout) => rows_in_shape(layout, &cells),
            None => cells.chunks(size.cols).map(|row| row.join(" ")).collect(),
        })
    }
}

/// A line for each row of a layout, with each cell where the layout has it and `_` for each hole.
pub fn rows_in_shape(layout: &Layout, cells: &[impl AsRef<str>]) -> Vec<String> {
    let widest = cells.iter().map(|cell| cell.as_ref().width()).max().unwrap_or(1);
    // A honeycomb's rows are half a cell apart, which must be a whole number of spaces.
    let pitch = (widest + 1).next_multiple_of(1 + usize::from(layout.kind().is_honeycomb()));
    let line = |row| {
        let (indent, cells): (_, Vec<_>) = match layout.kind() {
            LayoutKind::Holes => {
                let places = (0..layout.frame().cols).map(|col| layout.cell_at(row, col));
                (0, places.map(|cell| cell.map_or("_", |cell| cells[cell].as_ref())).collect())
            }
            _ => {
                let own = layout.row(row);
                (
                    layout.offset(own.start) * pitch / 2,
                    cells[own].iter().map(AsRef::as_ref).collect(),
                )
            }
        };
        let padded = cells.iter().map(|cell| " ".repeat(pitch - cell.width()) + cell);
        " ".repeat(indent) + &padded.collect::<String>()[pitch - widest..]
    };
    (0..layout.frame().rows).map(line).collect()
}

fn bracketed(rows: impl Iterator<Item = String>) -> Vec<String> {
    ["[".to_owned()].into_iter().chain(rows).chain(["]".to_owned()]).collect()
}

/// `[1 0 | 1; 0 1 | 1]`, with `bar` entries left of the bar.
pub fn grid_inline(grid: &dyn Entries, bar: Option<usize>) -> String {
    let (mut text, Size { rows, cols }) = (String::from("["), grid.size());
    for row in 0..rows {
        text += if row > 0 { "; " } else { "" };
        write_row(&mut text, (0..cols).map(|col| (grid.entry(row, col), 0)), bar);
    }
    text + "]"
}

/// As [`Literal::lines`], for a plain rectangle of numbers.
fn grid_lines(grid: &dyn Entries, bar: Option<usize>) -> Vec<String> {
    let Size { rows, cols } = grid.size();
    if rows == 1 {
        return vec![grid_inline(grid, bar)];
    }
    let mut widths = vec![1; cols];
    for row in 0..rows {
        for (col, width) in widths.iter_mut().enumerate() {
            *width = grid.entry(row, col).width().max(*width);
        }
    }
    let rows = (0..rows).map(|row| {
        let mut line = String::from(INDENT);
        write_row(&mut line, (0..cols).map(|col| (grid.entry(row, col), widths[col])), bar);
        line
    });
    bracketed(rows)
}

/// Each entry comes with its width. A bar at either edge divides nothing, and is left out.
fn write_row(
    text: &mut String,
    entries: impl Iterator<Item = (Scalar, usize)>,
    bar: Option<usize>,
) {
    for (col, (entry, width)) in entries.enumerate() {
        if col > 0 {
            text.push_str(if bar == Some(col) { " | " } else { " " });
        }
        write!(text, "{entry:>width$}").expect("a string takes any text");
    }
}

/// A text literal in straight quotes. A straight quote in `text` is doubled, which reads back as one,
/// and curly quotes stay as they are. A literal cannot hold a line end, so each becomes a space.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\"").replace("\r\n", " ").replace(['\n', '\r'], " "))
}
