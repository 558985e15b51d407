//! Tests of puz from the outside: through the real binary, or the public library.

mod cli;
mod course;
mod language;
mod lsp;
mod play;
mod render;
mod samples;
mod support;
