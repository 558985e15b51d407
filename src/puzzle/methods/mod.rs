//! The ways to solve a board that a course teaches.
