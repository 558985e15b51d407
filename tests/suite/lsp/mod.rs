//! `puz lsp`, over standard input and output.
