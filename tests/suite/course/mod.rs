//! `puz handout`, `puz grade` and `puz autograder`.

mod adjustments;
mod bounds;
mod claims;
mod class;
mod corrections;
mod disclosure;
mod downloads;
mod gradebook;
mod gradescope;
mod groups;
mod handout;
mod keys;
mod layouts;
mod notations;
mod page;
mod recipes;
mod reports;
mod review;
mod rosters;
mod similar;
mod simulation;
mod students;
mod systems;
mod typed_names;
mod unknowns;
mod unread;
