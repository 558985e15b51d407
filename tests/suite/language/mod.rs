//! What the language means.

mod brute_force;
pub mod cases;
mod entries;
mod generators;
mod layouts;
mod pasted_back;
mod rationals;
mod results;
mod spaces;
