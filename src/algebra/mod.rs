//! Arithmetic and linear algebra over Z_m. Knows no puzzles.

mod budget;
mod grid;
mod modulus;

pub use budget::{Budget, Effort, Stop, Watch};
pub use grid::{Grid, MAX_ENTRIES, Packed, Size};
pub use modulus::Modulus;
