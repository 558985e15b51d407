//! Known results, and boards too large for their system to be built.

use num_bigint::BigUint;

use super::{budget, game, is_proven_reachable};
use crate::algebra::{Grid, Modulus, Size, Stop};
use crate::puzzle::game::{Game, Moves, Part, Wrap, survey};

const WRAPS: [Wrap; 3] = [Wrap::Flat, Wrap::Cylinder, Wrap::Torus];

fn scrambled(game: &Game) -> Grid {
    let mut state = 1_u64;
    Grid::from_fn(game.modulus(), game.size(), |_, _| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32 % game.modulus().get()
    })
}

/// OEIS A159257.
#[test]
fn lights_out_has_its_published_nullities() {
    let known =
        [(4, 4), (5, 2), (6, 0), (19, 16), (39, 32), (61, 40), (123, 80), (128, 56), (998, 0)];
    for (side, nullity) in known {
        let game = game(2, (side, side), Wrap::Flat, Moves::cross());
        assert_eq!(game.nullity(&mut budget()), Ok(nullity), "{side}");
    }
}

#[test]
fn merlin_is_solvable_unless_five_divides_the_modulus() {
    for modulus in 2..=30 {
        let merlin = game(modulus, (3, 3), Wrap::Flat, Moves::merlin());
        assert_eq!(merlin.all_solvable(&mut budget()), Ok(modulus % 5 != 0), "mod {modulus}");
    }
}

#[test]
fn named_shapes_touch_their_cells() {
    let cells = |moves| -> Vec<usize> {
        game(2, (5, 5), Wrap::Flat, moves).touched(12).into_iter().map(|(cell, _)| cell).collect()
    };
    assert_eq!(cells(Moves::cross()), [7, 11, 12, 13, 17]);
    assert_eq!(cells(Moves::neighbors()), [7, 11, 13, 17]);
    assert_eq!(cells(Moves::diagonal()), [6, 8, 12, 16, 18]);
    assert_eq!(cells(Moves::square()), [6, 7, 8, 11, 12, 13, 16, 17, 18]);
    assert_eq!(cells(Moves::knight()), [1, 3, 5, 9, 12, 15, 19, 21, 23]);
}

#[test]
fn a_graph_ignores_loops_and_repeated_edges() {
    let graph = game(3, (1, 3), Wrap::Flat, Moves::graph(3, &[(0, 1), (1, 0), (0, 1), (0, 0)]));
    assert_eq!(graph.touched(0), [(0, 1), (1, 1)]);
    assert_eq!(graph.touched(2), [(2, 1)]);
}

#[test]
fn parts_overlap_only_around_a_short_loop() {
    let overlaps = |size, wrap| game(2, size, wrap, Moves::cross()).overlaps();
    assert!(overlaps((2, 5), Wrap::Torus) && overlaps((5, 1), Wrap::Cylinder));
    assert!(!overlaps((2, 5), Wrap::Cylinder) && !overlaps((3, 3), Wrap::Torus));
    assert!(!overlaps((1, 1), Wrap::Flat));
}

#[test]
fn the_cross_is_known_however_it_is_written() {
    let part = |cell: isize| Part {
        down: cell / 3 - 1,
        right: cell % 3 - 1,
        weight: u32::from(cell % 2 == 1 || cell == 4),
    };
    assert!(game(2, (5, 5), Wrap::Flat, Moves::Shape((0..9).rev().map(part).collect())).is_cross());
    assert!(!game(2, (5, 5), Wrap::Flat, Moves::diagonal()).is_cross());
}

#[test]
fn large_boards_are_solved_without_their_system() {
    let cases = [
        (2, (639, 639), Moves::cross()),
        (2, (130, 105), Moves::knight()),
        (2, (101, 104), Moves::square()),
        (2, (5, 5003), Moves::cross()),
        (6, (119, 119), Moves::cross()),
        (4, (150, 70), Moves::diagonal()),
        (12, (201, 301), Moves::RowCol),
    ];
    for ((modulus, size, moves), wrap) in
        cases.iter().flat_map(|case| WRAPS.map(|wrap| (case, wrap)))
    {
        let game = game(*modulus, *size, wrap, moves.clone());
        assert_eq!(game.system(&mut budget()), Err(Stop::TooLarge));
        let board = scrambled(&game);
        assert!(is_proven_reachable(&game, &game.effect(&board)));
        let quiet = game.quiet(0, &mut budget()).unwrap();
        assert!(is_proven_reachable(&game, &board) || quiet.is_some());
        assert_eq!(quiet.is_some(), game.nullity(&mut budget()).unwrap() > 0);
        assert!(quiet.is_none_or(|quiet| !quiet.is_zero() && game.effect(&quiet).is_zero()));
    }
}

#[test]
fn a_shape_with_no_unit_weight_is_chased_mod_each_factor() {
    for weights in [[2, 3], [3, 3]] {
        let parts = (0..).zip(weights).map(|(down, weight)| Part { down, right: 0, weight });
        let game = game(6, (120, 120), Wrap::Torus, Moves::Shape(parts.collect()));
        let board = scrambled(&game);
        assert!(is_proven_reachable(&game, &game.effect(&board)));
        assert_eq!(is_proven_reachable(&game, &board), weights == [2, 3]);
    }
}

#[test]
fn one_quiet_pattern_comes_from_a_kernel_too_large_to_build() {
    for size in [(639, 639), (383, 1535)] {
        let game = game(2, size, Wrap::Flat, Moves::cross());
        assert_eq!(game.quiet_basis(&mut budget()), Err(Stop::TooLarge));
        let quiet = game.quiet(100, &mut budget()).unwrap().unwrap();
        assert!(!quiet.is_zero() && game.effect(&quiet).is_zero());
    }
}

#[test]
fn a_long_period_is_the_least_that_returns_a_pattern() {
    for (modulus, size, wrap) in
        [(2, (28, 22), Wrap::Flat), (2, (29, 23), Wrap::Torus), (12, (10, 12), Wrap::Flat)]
    {
        let game = game(modulus, size, wrap, Moves::cross());
        let (period, pattern) = (game.period(&mut budget()).unwrap().unwrap(), scrambled(&game));
        let returns =
            |times: &BigUint| game.effect_times(&pattern, times, &mut budget()).unwrap() == pattern;
        assert!(returns(&period));
        let mut divisors = (2..200_u32).filter(|divisor| &period % divisor == BigUint::ZERO);
        assert!(divisors.all(|divisor| !returns(&(&period / divisor))));
    }
}

#[test]
fn hopeless_jobs_are_refused_before_they_start() {
    let patient = || budget().with_patience(100_000_000);
    let knight = game(3, (9000, 9000), Wrap::Flat, Moves::knight());
    assert_eq!(knight.nullity(&mut patient()), Err(Stop::OverBudget));
    let largest = Size::new(3000, 3000);
    let surveyed = survey(Modulus::TWO, largest, Wrap::Flat, &Moves::cross(), &mut patient());
    assert_eq!(surveyed, Err(Stop::OverBudget));
    let knight = game(3, (200, 200), Wrap::Flat, Moves::knight());
    let times = BigUint::from(u64::MAX);
    assert_eq!(
        knight.effect_times(&scrambled(&knight), &times, &mut patient()),
        Err(Stop::OverBudget)
    );
}
