//! What the language means.

mod brute_force;
mod cases;
mod pasted_back;
mod results;
