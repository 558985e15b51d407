//! Tiny games, where every pattern can be tried.

use std::collections::HashSet;

use num_bigint::BigUint;
use num_integer::Integer;
use proptest::prelude::*;

use super::{budget, is_proven_reachable};
use crate::algebra::{Grid, Size};
use crate::puzzle::game::testing::{all_patterns, grid, seeded, small_game, with_change};
use crate::puzzle::game::{Game, Moves, Wrap};

/// What a move adds to a cell, straight from the rules.
fn gain(game: &Game, index: usize, cell: usize) -> u64 {
    let Size { rows, cols } = game.size();
    let place = |cell: usize| ((cell / cols) as isize, (cell % cols) as isize);
    let ((row, col), (cell_row, cell_col)) = (place(index), place(cell));
    let meets =
        |gap: isize, len: usize, wraps| if wraps { gap % len as isize == 0 } else { gap == 0 };
    match game.moves() {
        Moves::Shape(parts) => parts
            .iter()
            .filter(|part| meets(row + part.down - cell_row, rows, game.wrap() == Wrap::Torus))
            .filter(|part| meets(col + part.right - cell_col, cols, game.wrap() != Wrap::Flat))
            .map(|part| u64::from(part.weight))
            .sum(),
        Moves::RowCol => u64::from(row == cell_row || col == cell_col),
        Moves::Table { moves, .. } => moves[index]
            .iter()
            .filter(|entry| entry.0 == cell)
            .map(|entry| u64::from(entry.1))
            .sum(),
    }
}

fn plain_effect(game: &Game, pattern: &Grid) -> Grid {
    let total = |cell| {
        let gains = pattern.entries().enumerate();
        let total: u64 =
            gains.map(|(index, times)| u64::from(times) * gain(game, index, cell)).sum();
        game.modulus().reduce(total as i64)
    };
    Grid::from_entries(game.modulus(), game.size(), (0..game.size().area()).map(total))
}

fn with_pattern_and_board() -> impl Strategy<Value = (Game, Grid, Grid)> {
    small_game().prop_flat_map(|game| {
        let grid = |size| grid(game.modulus(), size);
        (Just(game.clone()), grid(game.pattern_size()), grid(game.size()))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn presses_follow_the_rules((game, pattern, _) in with_pattern_and_board()) {
        let mut board = Grid::zeros(game.modulus(), game.size());
        pattern.entries().enumerate().for_each(|(index, times)| game.press(&mut board, index, times));
        prop_assert_eq!(&board, &plain_effect(&game, &pattern));
        prop_assert_eq!(board, game.effect(&pattern));
    }

    #[test]
    fn a_witness_is_judged_by_its_definition((game, _, witness) in with_pattern_and_board()) {
        let change = Grid::filled(game.modulus(), game.size(), 1);
        let is_invariant = (0..game.move_count()).all(|index| witness.dot(&game.move_grid(index)) == 0);
        prop_assert_eq!(game.is_witness(&witness, &change), is_invariant && witness.dot(&change) != 0);
    }

    #[test]
    fn solving_and_counting_agree_with_trying_everything((game, change) in with_change(small_game())) {
        let effects: Vec<Grid> = all_patterns(&game).map(|pattern| game.effect(&pattern)).collect();
        let quiet = effects.iter().filter(|effect| effect.is_zero()).count();
        let reachable: HashSet<Grid> = effects.into_iter().collect();
        let boards = (game.modulus().get() as usize).pow(game.size().area() as u32);
        prop_assert_eq!(is_proven_reachable(&game, &change), reachable.contains(&change));
        prop_assert_eq!(game.quiet_count(&mut budget()), Ok(quiet.into()));
        prop_assert_eq!(game.reachable_count(&mut budget()), Ok(reachable.len().into()));
        prop_assert_eq!(game.all_solvable(&mut budget()), Ok(reachable.len() == boards));
    }

    #[test]
    fn the_period_is_when_every_dot_is_back(
        game in small_game().prop_filter("square", |game| game.pattern_size() == game.size()),
    ) {
        let is_singular = all_patterns(&game).skip(1).any(|pattern| game.effect(&pattern).is_zero());
        let orbit = |cell: usize| {
            let entries = (0..game.size().area()).map(|other| u32::from(other == cell));
            let dot = Grid::from_entries(game.modulus(), game.size(), entries);
            let effects = std::iter::successors(Some(game.effect(&dot)), |grid| Some(game.effect(grid)));
            1 + effects.take_while(|grid| *grid != dot).count()
        };
        let period = (!is_singular).then(|| (0..game.size().area()).map(orbit).fold(1, |a, b| a.lcm(&b)));
        prop_assert_eq!(game.period(&mut budget()), Ok(period.map(BigUint::from)));
    }
}
