//! Games that may end at any even board, against trying every pattern.

use std::collections::HashMap;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::budget;
use crate::algebra::Grid;
use crate::puzzle::census::{Census, diameter_alone};
use crate::puzzle::game::Reach;
use crate::puzzle::game::testing::{all_patterns, seeded, small_game, with_change};
use crate::puzzle::shortest::{Presses, shortest_presses};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_question_agrees_with_trying_everything((plain, change) in with_change(small_game())) {
        let (game, m) = (plain.with_any_goal(true), plain.modulus().get());
        // For each change, the fewest presses and how many patterns make it.
        let mut made = HashMap::<Grid, (u64, u64)>::new();
        for pattern in all_patterns(&plain) {
            for constant in 0..m {
                let even = Grid::filled(plain.modulus(), plain.size(), constant);
                let (fewest, count) = made.entry(plain.effect(&pattern).plus(&even)).or_insert((u64::MAX, 0));
                (*fewest, *count) = (pattern.sum().min(*fewest), *count + 1);
            }
        }
        match (shortest_presses(&game, &change, &mut budget()).unwrap(), made.get(&change)) {
            (Presses::Found(found), Some(&(fewest, count))) => {
                prop_assert_eq!((found.count(), found.at_least), (fewest, fewest));
                prop_assert!(game.least_change(game.effect(&found.pattern).minus(&change)).is_zero());
                prop_assert_eq!(game.quiet_count(&mut budget()), Ok(count.into()));
            }
            (Presses::Impossible { witness }, None) => {
                prop_assert!(game.is_witness(&witness, &change) && witness.sum() % u64::from(m) == 0);
                prop_assert_eq!(game.solve(&change, &mut budget()), Ok(Reach::Witness(witness)));
            }
            (found, expected) => prop_assert!(false, "{found:?} is not {expected:?}"),
        }
        prop_assert_eq!(game.reachable_count(&mut budget()), Ok(made.len().into()));
        prop_assert_eq!(game.all_solvable(&mut budget()), Ok(made.len() == (m as usize).pow(game.size().area() as u32)));

        let diameter = made.values().map(|it| it.0).max().unwrap();
        let counts = (0..=diameter).map(|presses| BigUint::from(made.values().filter(|it| it.0 == presses).count()));
        let census = Census::take(&game, &mut budget()).unwrap();
        prop_assert_eq!(census.counts(&mut budget()), Ok(counts.collect()));
        prop_assert_eq!(made[&census.hardest(&mut budget()).unwrap().change].0, diameter);
        prop_assert!(diameter_alone(&game, &mut budget()).unwrap().is_none_or(|it| it == diameter));
    }
}
