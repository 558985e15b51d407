//! `puz lsp`, over standard input and output.

mod actions;
mod assist;
mod completion;
mod editor;
mod faults;
mod hover;
mod names;
mod preview;
mod promises;
mod searches;
mod structure;
mod typing;
