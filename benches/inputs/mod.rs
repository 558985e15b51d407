//! The inputs that the benchmarks share.

use puz::internals::bench::{Game, Grid, Modulus, Moves, Size, Wrap};

pub fn modulus(m: u32) -> Modulus {
    Modulus::new(m).expect("a modulus is at least 2")
}

pub fn square_game(m: u32, side: usize, wrap: Wrap, moves: Moves) -> Game {
    Game::new(modulus(m), Size::new(side, side), wrap, moves)
}

/// The same grid for the same seed.
pub fn random_grid(modulus: Modulus, size: Size, seed: u64) -> Grid {
    let mut source = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
    let mut row_bytes = vec![0; 4 * size.cols];
    Grid::from_fn(modulus, size, |_, col| {
        if col == 0 {
            source.fill(&mut row_bytes);
        }
        u32::from_le_bytes(row_bytes.as_chunks().0[col]) % modulus.get()
    })
}

/// A change that some presses make.
pub fn solvable_change(game: &Game) -> Grid {
    game.effect(&random_grid(game.modulus(), game.size(), 0))
}
