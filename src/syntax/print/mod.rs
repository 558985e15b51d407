//! The one way to write literals, work and results into a file.

mod edit;
mod holes;
mod literal;
mod prose;
mod result;

pub use edit::{append_work, keep_comments, replace_work};
pub use holes::gaps_as_holes;
pub use literal::{Literal, grid_inline, quoted, rows_in_shape};
pub use prose::{as_prose, prose_fix};
pub use result::store_result;

use super::grammar::LINE_ENDS;

/// One level of indentation.
pub(super) const INDENT: &str = "  ";

/// The line end that `text` uses first, or LF if it has none.
pub fn line_end(text: &str) -> &'static str {
    match text.find(LINE_ENDS).map(|offset| &text.as_bytes()[offset..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
