//! The CSV files of a course: rosters, gradebooks and the review file.

mod gradebook;
mod layout;
mod review;
mod roster;
mod sheet;
mod student;

pub use gradebook::Gradebook;
pub(super) use layout::{Layout, MarkColumn};
pub use review::ReviewFile;
pub use roster::{Roster, Team};
pub(super) use sheet::{Row, Sheet, as_text, squashed};
pub use student::Student;
