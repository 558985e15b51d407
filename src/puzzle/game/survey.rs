//! The nullity of every board up to a size.

use super::{Game, Moves, Wrap};
use crate::algebra::{Budget, Modulus, Size, Stop};

/// Entry `[r][c]` is for a board of `r + 1` rows and `c + 1` columns. The moves are no table.
pub fn survey(
    modulus: Modulus,
    largest: Size,
    wrap: Wrap,
    moves: &Moves,
    budget: &mut Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    let game = Game::new(modulus, largest.within_limit()?, wrap, moves.clone());
    let mut nullity =
        |rows, cols| Game { size: Size::new(rows, cols), ..game.clone() }.nullity(budget);
    (1..=largest.rows)
        .map(|rows| (1..=largest.cols).map(|cols| nullity(rows, cols)).collect())
        .collect()
}
