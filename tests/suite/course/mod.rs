//! `puz handout`, `puz grade` and `puz autograder`.

mod adjustments;
mod class;
mod corrections;
mod downloads;
mod gradebook;
mod gradescope;
mod handout;
mod keys;
mod reports;
mod review;
mod rosters;
mod students;
mod typed_names;
