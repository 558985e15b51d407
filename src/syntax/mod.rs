//! Text to a tree with spans, and back. Parsing never fails: what cannot be read becomes an error
//! beside the tree.

mod format;
mod grammar;
mod keywords;
mod mistake;
mod outline;
pub mod print;
mod read;
#[cfg(test)]
mod tests;
mod tokens;
pub mod tree;

pub use format::format;
pub use keywords::{KEYWORDS, Keyword, is_declarable, keyword};
pub use read::{Shift, parse, parse_under, parse_work, reparse};
pub use tokens::{Token, TokenKind, tokens};

/// The longest text that is read.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// The most decimal digits that an integer may have.
pub const MAX_DIGITS: usize = 100_000;

/// How deep brackets, unary operators and powers may nest.
const MAX_NESTING: usize = 64;
