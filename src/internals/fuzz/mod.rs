//! What the fuzz targets check. Each takes any bytes, and panics only at a fault in puz.

mod course;
mod notebook;
mod server;

pub use course::grader;
pub use notebook::{evaluator, formatter, parser};
pub use server::server;

/// Splits an input into a text and what follows it, at a byte that UTF-8 never uses.
fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|&byte| byte == 0xFF)
}
