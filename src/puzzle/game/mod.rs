//! Games of presses on a board, and the linear algebra that solves them.

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Flat,
    /// Left and right.
    Cylinder,
    Torus,
}
