//! `puz lsp`, over standard input and output.

mod actions;
mod editor;
mod hover;
