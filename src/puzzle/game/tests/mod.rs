//! Every solver against brute force, against plain elimination and against published results.

mod any_goal;
mod brute_force;
mod elimination;
mod kernels;
mod known;
mod peeling;

use super::{Game, Moves, Reach, Wrap};
use crate::algebra::{Budget, Grid, Modulus, Size};

fn game(modulus: u32, (rows, cols): (usize, usize), wrap: Wrap, moves: Moves) -> Game {
    Game::new(Modulus::new(modulus).unwrap(), Size::new(rows, cols), wrap, moves)
}

fn budget() -> Budget {
    Budget::default()
}

/// Whether the answer is a pattern. Either kind must prove itself.
fn is_proven_reachable(game: &Game, change: &Grid) -> bool {
    match game.solve(change, &mut budget()).unwrap() {
        Reach::Pattern(pattern) => {
            assert_eq!(pattern.size(), game.pattern_size());
            assert!(game.effect(&pattern) == *change, "a wrong pattern for {game:?}");
            true
        }
        Reach::Witness(witness) => {
            assert!(game.is_witness(&witness, change), "a wrong witness for {game:?}");
            false
        }
    }
}
