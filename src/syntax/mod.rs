//! Text to a tree with spans, and back. Parsing never fails: what cannot be read becomes an error
//! beside the tree.

pub mod tree;
