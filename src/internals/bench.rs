//! What the benchmarks time.

pub use crate::algebra::{Budget, Effort, Grid, Matrix, Modulus, Ring, Size, rref};
pub use crate::board::{Layout, LayoutKind};
pub use crate::puzzle::census::{Census, hardest_alone};
pub use crate::puzzle::game::{Game, Moves, Reach, Wrap, survey};
pub use crate::puzzle::rowops::{Allowed, Form, Reduction, reduction, shortest_operations};
pub use crate::puzzle::shortest::{Presses, shortest_presses};
