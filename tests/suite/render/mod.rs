//! `puz render`.
