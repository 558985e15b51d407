//! The CSV files of a course: rosters, gradebooks and the review file.

mod gradebook;
mod review;
mod roster;
mod sheet;

pub use gradebook::Gradebook;
pub use review::ReviewFile;
pub use roster::{Roster, Student};
pub(super) use sheet::{Sheet, as_text};
