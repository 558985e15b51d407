//! Random boards and matrices that never change between releases.
