//! Handouts, grading and gradebooks, as functions from text to data.

mod file_name;
pub mod grade;
pub mod gradescope;
pub mod handout;
pub mod lms;
mod master;
mod points;
mod questions;
pub mod sheets;

pub use file_name::file_stem_for;
pub use master::Master;
pub use points::Percentage;
