//! Whether the rows of a written grid make a rectangle or a layout.

use std::sync::Arc;

use super::failure::{Attempt, checked_size, fail, fail_with_hint};
use crate::board::{Geometry, Layout};
use crate::diagnostic::{Code, Span};
use crate::wording::{counted, first_few};

/// One row as it is written.
pub struct WrittenRow<'a> {
    pub span: Span,
    /// Holes count.
    pub width: usize,
    pub holes: &'a [usize],
}

/// Whether rows of these widths, with no holes written, are a board of the layout.
pub fn has_rows_of(layout: &Layout, widths: impl Iterator<Item = usize>) -> bool {
    layout.row_lengths().eq(widths)
}

/// `layout` is the one that holds where the grid stands.
pub fn arrange(rows: &[WrittenRow], layout: Option<&Arc<Layout>>, span: Span) -> Attempt<Geometry> {
    let has_holes = rows.iter().any(|row| !row.holes.is_empty());
    if let Some(layout) =
        layout.filter(|it| !has_holes && has_rows_of(it, rows.iter().map(|row| row.width)))
    {
        return Ok(layout.clone().into());
    }
    check_even(rows, layout.filter(|_| !has_holes))?;
    let frame = checked_size(rows.len() as u64, rows[0].width as u64, span)?;
    if !has_holes {
        return Ok(frame.into());
    }
    let own = Arc::new(Layout::with_holes(frame, rows.iter().map(|row| row.holes)));
    match layout {
        _ if own.size().area() == 0 => {
            fail(Code::OutOfRange, span, "this grid has nothing but holes")
        }
        Some(layout) if *layout != own => fail_with_hint(
            Code::SizeMismatch,
            span,
            format!("these holes do not match the board, which is {layout}"),
            "write `_` exactly where the board has a hole; for another board, put `size any` above it",
        ),
        _ => Ok(layout.cloned().unwrap_or(own).into()),
    }
}

fn check_even(rows: &[WrittenRow], layout: Option<&Arc<Layout>>) -> Attempt<()> {
    let cols = rows[0].width;
    let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.width != cols) else {
        return Ok(());
    };
    let message = format!("row {number} has {}, but row 1 has {cols}", counted(row.width, "entry"));
    let hint = match layout {
        Some(layout) => {
            let lengths: Vec<_> = layout.row_lengths().map(|length| length.to_string()).collect();
            format!("the board is {layout}, whose rows have {} cells", first_few(&lengths))
        }
        None => "every row of a grid needs the same number of entries".into(),
    };
    fail_with_hint(Code::RaggedGrid, row.span, message, hint)
}
