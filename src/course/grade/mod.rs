//! Marking a class's submissions against the master.

mod attempts;
mod candidates;
mod canonical;
mod class;
mod correction;
mod differences;
pub mod feedback;
mod grader;
mod identity;
mod oddities;
mod origin;
mod paper;
pub mod report;
mod strays;
mod submission;
mod text_box;
mod unread;

pub use class::Class;
pub use correction::HandedOut;
pub use grader::{Feedback, Grader};
pub use origin::{Origin, Uploader};
pub use paper::{Adjustment, Flag, Mark, Paper};
