//! The fix for a board whose missing cells are drawn as gaps.

use unicode_width::UnicodeWidthStr;

use crate::board::Symbols;
use crate::diagnostic::{Edit, Fix, Span};
use crate::syntax::grammar::{LINE_ENDS, is_space};
use crate::syntax::tree::{GridLiteral, Row};

/// Nobody draws a wider board by hand.
const WIDEST: usize = 400;

/// A row as it stands on the screen.
struct Drawn<'a> {
    /// With the spaces before it, if it starts its line.
    span: Span,
    /// Each cell, after the column of the screen that it is in.
    cells: Vec<(usize, &'a str)>,
}

/// Writes `_` in each gap, if every cell is one character and they all stand in columns.
pub fn gaps_as_holes(text: &str, grid: &GridLiteral) -> Option<Fix> {
    let is_block = text[grid.span.range()].contains(LINE_ENDS);
    let rows =
        grid.rows.iter().zip(grid.widths(true)).map(|(row, width)| {
            drawn(text, row, is_block).filter(|drawn| drawn.cells.len() == width)
        });
    let rows: Vec<_> = rows.collect::<Option<_>>()?;
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    let (left, right) = (cells().map(|it| it.0).min()?, cells().map(|it| it.0).max()?);
    let width = cells().map(|(_, cell)| cell.width()).max()?.max(1);
    let is_tight =
        rows.iter().flat_map(|row| row.cells.windows(2)).any(|it| it[1].0 - it[0].0 <= width);
    let pitch = width + usize::from(!is_tight);
    let cols = (right - left) / pitch + 1;
    if cells().any(|(col, _)| (col - left) % pitch != 0) || cells().count() == cols * rows.len() {
        return None;
    }
    let edits = rows.iter().map(|Drawn { span, cells }| {
        let mut filled = vec!["_"; cols];
        cells.iter().for_each(|&(col, cell)| filled[(col - left) / pitch] = cell);
        let starts_line = text[..span.start].ends_with(LINE_ENDS);
        let margin = " ".repeat(if starts_line { left } else { 0 });
        Edit::replace(*span, margin + &filled.join(if is_tight { "" } else { " " }))
    });
    Some(Fix { title: "Turn the gaps into holes".into(), edits: edits.collect() })
}

fn drawn<'a>(text: &'a str, row: &Row, is_block: bool) -> Option<Drawn<'a>> {
    let written =
        Some(&text[row.span.range()]).filter(|it| it.len() <= WIDEST && !it.contains(','))?;
    let before = &text[..row.span.start];
    let above = before.trim_end_matches(is_space);
    let start = if above.ends_with(LINE_ENDS) { above.len() } else { before.len() };
    let indent = match is_block {
        true => before.rsplit(LINE_ENDS).next().filter(|line| line.len() <= WIDEST)?.width(),
        false => 0,
    };
    let cells = Symbols::split(written).map(|(at, cell)| (indent + written[..at].width(), cell));
    Some(Drawn { span: Span::new(start, row.span.end), cells: cells.collect() })
}
