//! A plain-text notebook language for linear puzzles over Z_m.

mod algebra;
mod diagnostic;
mod puzzle;
mod syntax;
