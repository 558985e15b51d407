//! The search for the fewest presses.
