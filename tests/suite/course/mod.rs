//! `puz handout` and `puz grade`.
