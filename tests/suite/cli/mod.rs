//! `puz run`, `check`, `fmt`, `new` and `explain`.

mod check;
mod limits;
mod starting;
mod stored_results;
mod writing;
