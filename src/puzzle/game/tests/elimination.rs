//! Every fast path against plain linear algebra on the system.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;

use super::{budget, is_proven_reachable};
use crate::algebra::{self, Grid, Linear, Modulus, Size};
use crate::puzzle::game::testing::{grid, seeded, shape, with_change, wrap};
use crate::puzzle::game::{Game, Moves, Part, survey};

/// Shapes that are their own mirror image and reach one cell sideways, with any weights.
fn mirrored_shape(modulus: Modulus) -> impl Strategy<Value = Moves> {
    let weight = || prop_oneof![Just(0), 0..modulus.get()];
    (-3..=1_isize, proptest::collection::vec((weight(), weight()), 1..5)).prop_map(|(top, rows)| {
        let parts = (top..).zip(rows).flat_map(|(down, (side, middle))| {
            [(-1, side), (0, middle), (1, side)].map(|(right, weight)| Part { down, right, weight })
        });
        Moves::Shape(parts.collect())
    })
}

fn games(sizes: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Game> {
    let large = select(vec![16, 30, 36, 65_521, 1 << 31, 4_294_967_291, u32::MAX]);
    let moduli = prop_oneof![4 => 2..=3_u32, 6 => 2..=12_u32, 1 => large];
    (moduli, sizes, wrap()).prop_flat_map(|(modulus, (rows, cols), wrap)| {
        let modulus = Modulus::new(modulus).unwrap();
        prop_oneof![
            5 => shape(modulus),
            2 => mirrored_shape(modulus),
            1 => Just(Moves::cross()),
            1 => Just(Moves::RowCol),
        ]
        .prop_map(move |moves| Game::new(modulus, Size::new(rows, cols), wrap, moves))
    })
}

/// Square, oblong and very narrow, and some wider than a word.
fn sizes() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![
        12 => (3..=11_usize, 3..=11_usize),
        2 => (1..=3_usize, 9..=30_usize),
        2 => (9..=30_usize, 1..=3_usize),
        1 => (1..=2_usize, 62..=70_usize),
    ]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn solving_agrees((game, change) in with_change(games(sizes()))) {
        let (system, wanted) = (game.system(&mut budget()).unwrap(), change.entries().collect::<Vec<_>>());
        let plain = algebra::solve(&system, &wanted, &mut budget()).unwrap();
        prop_assert_eq!(is_proven_reachable(&game, &change), matches!(plain, Linear::Solution(_)));
    }

    #[test]
    fn the_kernel_agrees(game in games(sizes()), index in 0..6_usize) {
        let system = game.system(&mut budget()).unwrap();
        let kernel = algebra::kernel(&system, &mut budget()).unwrap();
        prop_assert_eq!(game.nullity(&mut budget()), algebra::nullity(&system, &mut budget()));
        prop_assert_eq!(game.quiet_count(&mut budget()), Ok(algebra::tests::span_size(&kernel)));
        let kernel = Some(kernel).filter(|kernel| !kernel.is_zero());
        let row = kernel.as_ref().filter(|kernel| index < kernel.rows());
        let row = row.map(|kernel| Grid::from_entries(game.modulus(), game.size(), kernel.row(index)));
        prop_assert_eq!(game.quiet(index, &mut budget()), Ok(row));
        prop_assert_eq!(game.quiet_basis(&mut budget()), Ok(kernel));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn repeating_agrees_with_matrix_powers(
        (game, start) in games((1..=5_usize, 1..=5_usize))
            .prop_flat_map(|game| (Just(game.clone()), grid(game.modulus(), game.size()))),
        times in prop_oneof![0..40_u128, 0..3000_u128, any::<u128>()].prop_map(BigUint::from),
    ) {
        let system = game.system(&mut budget()).unwrap();
        let tap = Grid::identity(game.modulus(), system.rows()).minus(&system);
        let apply = |matrix: &Grid| {
            let power = algebra::power(matrix, &times, &mut budget())?;
            let column = start.reshaped(Size::new(system.rows(), 1));
            Ok(algebra::multiply(&power, &column, &mut budget())?.reshaped(game.size()))
        };
        prop_assert_eq!(game.effect_times(&start, &times, &mut budget()), apply(&system));
        prop_assert_eq!(game.tap_times(&start, &times, &mut budget()), apply(&tap));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_survey_agrees(game in games((1..=7_usize, 1..=7_usize))) {
        let nullity = |rows, cols| {
            let game = Game::new(game.modulus(), Size::new(rows, cols), game.wrap(), game.moves().clone());
            algebra::nullity(&game.system(&mut budget()).unwrap(), &mut budget()).unwrap()
        };
        let Size { rows, cols } = game.size();
        let table = (1..=rows).map(|rows| (1..=cols).map(|cols| nullity(rows, cols)).collect());
        let surveyed = survey(game.modulus(), game.size(), game.wrap(), game.moves(), &mut budget());
        prop_assert_eq!(surveyed, Ok(table.collect()));
    }
}
