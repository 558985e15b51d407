//! Marking a class's submissions against the master.

mod attempts;
mod canonical;
mod class;
mod correction;
mod differences;
pub mod feedback;
mod grader;
mod identity;
mod oddities;
mod paper;
pub mod report;
mod strays;
mod submission;

pub use class::Class;
pub use correction::HandedOut;
pub use grader::{Feedback, Grader};
pub use identity::{Origin, Uploader};
pub use paper::{Adjustment, Flag, Mark, Paper};
