//! Peeling against plain elimination.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{budget, game, is_proven_reachable};
use crate::algebra;
use crate::puzzle::game::peeling::Peeling;
use crate::puzzle::game::testing::{seeded, small_game, with_change};
use crate::puzzle::game::{Game, Moves, Reach, Wrap};

/// Large enough to be peeled unasked. A move touches cells near its own place.
fn sparse_table() -> impl Strategy<Value = Game> {
    (2..=12_u32, 257..300_usize, 250..310_usize).prop_flat_map(|(modulus, cells, moves)| {
        vec(vec((0..20_usize, 0..modulus), 2..6), moves).prop_map(move |mut moves| {
            for (place, touched) in moves.iter_mut().enumerate() {
                touched.iter_mut().for_each(|(cell, _)| *cell = (*cell + place) % cells);
            }
            game(modulus, (1, cells), Wrap::Flat, Moves::Table { moves, numbered: true })
        })
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_small_game_can_be_peeled((game, change) in with_change(small_game())) {
        let (peeling, system) = (Peeling::plan(&game, 1, &mut budget()).unwrap(), game.system(&mut budget()).unwrap());
        match peeling.solve(&change, &mut budget()).unwrap() {
            Reach::Pattern(pattern) => prop_assert_eq!(game.effect(&pattern), change),
            Reach::Witness(witness) => prop_assert!(game.is_witness(&witness, &change)),
        }
        prop_assert_eq!(peeling.kernel(&mut budget()), algebra::kernel(&system, &mut budget()));
        prop_assert_eq!(peeling.nullity(&mut budget()), algebra::nullity(&system, &mut budget()));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_large_table_is_peeled((game, change) in with_change(sparse_table())) {
        prop_assert!(game.peeling(&mut budget()).unwrap().is_some());
        is_proven_reachable(&game, &change);
        let kernel = algebra::kernel(&game.system(&mut budget()).unwrap(), &mut budget()).unwrap();
        prop_assert_eq!(game.quiet_basis(&mut budget()), Ok(Some(kernel).filter(|it| !it.is_zero())));
    }
}
