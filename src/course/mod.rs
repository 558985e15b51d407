//! Handouts, grading, gradebooks and the search for similar work, as functions from text to data.

mod archive;
mod file_name;
pub mod grade;
pub mod gradescope;
pub mod handout;
pub mod lms;
mod master;
mod points;
mod questions;
pub mod sheets;
pub mod similar;

pub use archive::zipped;
pub use file_name::file_stem_for;
pub use master::Master;
pub use points::Percentage;
