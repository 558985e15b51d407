//! The insides that benchmarks and fuzz targets use. None of it is a stable API.

pub mod bench;
pub mod fuzz;
