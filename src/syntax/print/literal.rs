//! Grids and texts, written so that they read back the same wherever they stand.

use std::fmt::Write;

use super::INDENT;
use crate::algebra::Grid;

/// `[1 0 | 1; 0 1 | 1]`, with `bar` entries left of the bar.
pub fn grid_inline(grid: &Grid, bar: Option<usize>) -> String {
    let mut text = String::from("[");
    for row in 0..grid.rows() {
        text += if row > 0 { "; " } else { "" };
        write_row(&mut text, grid.row(row).map(|entry| (entry, 0)), bar);
    }
    text + "]"
}

/// The brackets on lines of their own, and aligned rows between them. A single row is one line.
pub fn grid_lines(grid: &Grid, bar: Option<usize>) -> Vec<String> {
    if grid.rows() == 1 {
        return vec![grid_inline(grid, bar)];
    }
    let mut widths = vec![1; grid.cols()];
    for row in 0..grid.rows() {
        for (width, entry) in widths.iter_mut().zip(grid.row(row)) {
            *width = (entry.checked_ilog10().unwrap_or(0) as usize + 1).max(*width);
        }
    }
    let rows = (0..grid.rows()).map(|row| {
        let mut line = String::from(INDENT);
        write_row(&mut line, grid.row(row).zip(widths.iter().copied()), bar);
        line
    });
    ["[".to_owned()].into_iter().chain(rows).chain(["]".to_owned()]).collect()
}

/// Each entry comes with its width. A bar at either edge divides nothing, and is left out.
fn write_row(text: &mut String, entries: impl Iterator<Item = (u32, usize)>, bar: Option<usize>) {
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
