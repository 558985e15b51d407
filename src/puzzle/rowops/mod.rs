//! Row operations, and the search for the fewest that reduce a matrix.
