//! Formatting as edits to only the lines that change, so that the cursor and the marks stay put.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use tower_lsp::lsp_types::TextEdit;

use super::text::Text;
use crate::diagnostic::Span;
use crate::syntax;

/// After this the edits are larger than they need be, but still right.
const DIFF_TIME: Duration = Duration::from_millis(200);

pub fn edits(old: &Text) -> Vec<TextEdit> {
    let new = old.with_content(&syntax::format(old.as_str()));
    let (old_lines, new_lines): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let deadline = Some(Instant::now() + DIFF_TIME);
    let changes = capture_diff_slices_deadline(Algorithm::Myers, &old_lines, &new_lines, deadline);
    let changes = changes.iter().filter(|change| change.tag() != DiffTag::Equal);
    changes
        .map(|change| {
            let lines = change.old_range();
            let span = Span::new(old.line_start(lines.start), old.line_start(lines.end));
            TextEdit::new(old.range(span), new_lines[change.new_range()].concat())
        })
        .collect()
}
