//! Holds every method to brute force, and checks the working of known cases.

use proptest::prelude::*;

use super::*;
use crate::algebra::Size;
use crate::puzzle::game::Wrap;
use crate::puzzle::game::testing::{all_patterns, grid, seeded, small_game, with_change};

fn cross(modulus: u32, side: usize, wrap: Wrap) -> Game {
    Game::new(Modulus::new(modulus).unwrap(), Size::new(side, side), wrap, Moves::cross())
}

fn lit(game: &Game, cells: &[(usize, usize)]) -> Grid {
    Grid::from_fn(game.modulus(), game.size(), |row, col| cells.contains(&(row, col)).into())
}

fn cleared(method: Method, game: &Game, board: &Grid) -> Worked {
    solve_by(method, game, board, &lit(game, &[]), &mut Budget::default()).unwrap()
}

fn captions(worked: &Worked) -> String {
    worked.working.iter().map(|note| format!("{}\n", note.caption)).collect()
}

/// Small games, with more crosses and tori than chance would give.
fn lesson() -> impl Strategy<Value = ((Game, Grid), Grid)> {
    let games = (small_game(), 0..4).prop_map(|(game, twist)| match twist {
        0 => Game::new(game.modulus(), game.size(), game.wrap(), Moves::cross()),
        1 => Game::new(game.modulus(), game.size(), Wrap::Torus, game.moves().clone()),
        _ => game,
    });
    with_change(games).prop_flat_map(|(game, change)| {
        let goal = grid(game.modulus(), game.size());
        (Just((game, change)), goal)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_method_agrees_with_brute_force(((game, change), goal) in lesson()) {
        let solutions: Vec<_> =
            all_patterns(&game).filter(|pattern| game.effect(pattern) == change).collect();
        let board = goal.minus(&change);
        for method in Method::ALL {
            let worked = solve_by(method, &game, &board, &goal, &mut Budget::default()).unwrap();
            prop_assert!(worked.working.len() <= 20, "{method:?}");
            let always_ends = matches!(method, Method::Elimination | Method::Search)
                || method == Method::Chase && game.is_cross();
            match worked.ending {
                Ending::Solved(pattern) => {
                    prop_assert!(solutions.contains(&pattern), "{method:?}");
                    if method == Method::Search {
                        prop_assert_eq!(Some(pattern.sum()), solutions.iter().map(Grid::sum).min());
                    }
                    if method == Method::Chase {
                        prop_assert!(solutions.iter().all(|other| pattern.entries().le(other.entries())));
                    }
                    if let Some(stages) = worked.stages {
                        prop_assert_eq!(stages.last().unwrap_or(&board), &goal);
                    }
                }
                Ending::Impossible { witness } => {
                    prop_assert!(always_ends && solutions.is_empty(), "{method:?}");
                    prop_assert!(game.is_witness(&witness, &change));
                }
                Ending::Stuck { solvable, .. } => {
                    prop_assert!(!always_ends, "{method:?}");
                    prop_assert_eq!(solvable, !solutions.is_empty(), "{:?}", method);
                }
            }
        }
    }

    #[test]
    fn tap_is_stuck_only_if_it_would_never_end(((game, change), goal) in lesson()) {
        let mut needed = change.clone();
        let mut seen = std::collections::HashSet::new();
        while game.pattern_size() == game.size() && seen.insert(needed.clone()) {
            needed = needed.minus(&game.effect(&needed));
        }
        let ends = game.pattern_size() == game.size() && needed.is_zero();
        let board = goal.minus(&change);
        let worked = solve_by(Method::Tap, &game, &board, &goal, &mut Budget::default()).unwrap();
        prop_assert_eq!(matches!(worked.ending, Ending::Solved(_)), ends);
    }
}

#[test]
fn all_the_algebraic_methods_finish_on_an_8x8_torus() {
    let game = cross(2, 8, Wrap::Torus);
    let board = lit(&game, &[(0, 1), (2, 6), (3, 3)]);
    for method in Method::ALL.into_iter().filter(|&method| method != Method::Search) {
        let worked = cleared(method, &game, &board);
        let Ending::Solved(pattern) = worked.ending else { panic!("{method:?}: {worked:?}") };
        assert_eq!(game.effect(&pattern), board, "{method:?}");
    }
}

#[test]
fn tapping_goes_round_in_circles_on_a_14x14_torus() {
    let game = cross(2, 14, Wrap::Torus);
    for method in [Method::Tap, Method::Checkerboard] {
        let worked = cleared(method, &game, &lit(&game, &[(0, 0)]));
        let Ending::Stuck { why, solvable: true } = &worked.ending else { panic!("{worked:?}") };
        assert!(why.contains("the board is as it was"), "{why}");
    }
}

#[test]
fn two_rounds_of_tap_clear_the_square_puzzle() {
    let game = cross(2, 4, Wrap::Torus);
    let board = lit(&game, &[(1, 1)]);
    let ring = lit(&game, &[(0, 1), (1, 0), (1, 2), (2, 1)]);
    assert_eq!(cleared(Method::Tap, &game, &board).stages, Some(vec![ring, lit(&game, &[])]));
}

#[test]
fn orbit_and_powers_find_the_same_period() {
    let game = cross(2, 14, Wrap::Torus);
    let board = lit(&game, &[(0, 0)]);
    let orbit = captions(&cleared(Method::Orbit, &game, &board));
    assert!(orbit.contains("1 step left out") && orbit.contains("the period is 14 "), "{orbit}");
    let powers = captions(&cleared(Method::Powers, &game, &board));
    assert!(powers.contains("w = 7, so the period divides 7! = 2^4 * 3^2 * 5 * 7"), "{powers}");
    assert!(powers.contains("the period, 2 * 7 = 14"), "{powers}");
}

#[test]
fn dot_grids_need_a_torus_a_dot_grid_and_one_move() {
    let merlin = Game::new(Modulus::TWO, Size::new(3, 3), Wrap::Torus, Moves::merlin());
    let games = [
        (cross(2, 3, Wrap::Flat), "torus"),
        (cross(2, 5, Wrap::Torus), "no dot grid"),
        (merlin, "same move"),
    ];
    for (game, reason) in games {
        for method in [Method::DotGrid, Method::Orbit, Method::Powers] {
            let ending = cleared(method, &game, &game.move_grid(0)).ending;
            assert!(
                matches!(&ending, Ending::Stuck { why, solvable: true } if why.contains(reason))
            );
        }
    }
}

#[test]
fn a_ring_given_as_a_graph_has_the_same_move_at_every_cell() {
    let ring = Moves::graph(4, &[(0, 1), (1, 2), (2, 3), (3, 0), (1, 0), (2, 1), (3, 2), (0, 3)]);
    let game = Game::new(Modulus::TWO, Size::new(1, 4), Wrap::Torus, ring);
    let ending = cleared(Method::DotGrid, &game, &game.move_grid(2)).ending;
    assert!(matches!(ending, Ending::Solved(pattern) if pattern == lit(&game, &[(0, 2)])));
}

#[test]
fn search_counts_its_patterns_and_keeps_to_the_budget() {
    let game = cross(2, 5, Wrap::Torus);
    let board = game.move_grid(0).plus(&game.move_grid(12));
    assert_eq!(
        captions(&cleared(Method::Search, &game, &board)),
        "0 presses: 1 pattern tried in vain\n\
         1 press: 25 patterns tried in vain\n\
         2 presses: pattern number 12 works\n"
    );
    let game = cross(2, 8, Wrap::Flat);
    let (board, goal) = (Grid::filled(Modulus::TWO, game.size(), 1), lit(&game, &[]));
    let mut budget = Budget::default().with_search_work(1_000_000);
    let answer = solve_by(Method::Search, &game, &board, &goal, &mut budget);
    assert_eq!(answer.unwrap_err(), Stop::OverBudget);
}

#[test]
fn a_large_board_is_chased_without_figures() {
    let game = cross(3, 150, Wrap::Cylinder);
    let board = game.effect(&lit(&game, &[(0, 0), (70, 3)]));
    let worked = cleared(Method::Chase, &game, &board);
    assert!(
        matches!(&worked.ending, Ending::Solved(pattern) if game.effect(pattern) == board.negated())
    );
    assert!(captions(&worked).contains("(150x150, too large to show)"));
}
