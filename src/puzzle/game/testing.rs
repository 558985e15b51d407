//! Random games and brute force, for the property tests of every solver.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Game, Moves, Part, Wrap};
use crate::algebra::{Grid, Modulus, Size};

/// The most patterns, and the most boards, that a [`small_game`] has.
const MOST_GRIDS: u32 = 5000;

/// Runs the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any move set and wrapping, mod 2 to 12, with few enough patterns and boards to list them all.
pub fn small_game() -> impl Strategy<Value = Game> {
    let frame = prop_oneof![2..=3_u32, 2..=12_u32].prop_flat_map(|modulus| {
        let most = MOST_GRIDS.ilog(modulus) as usize;
        let sizes = (1..=most)
            .flat_map(|rows| (1..=most / rows).map(move |cols| Size::new(rows, cols)))
            .collect::<Vec<_>>();
        (Just(Modulus::new(modulus).unwrap()), select(sizes), Just(most))
    });
    frame.prop_flat_map(|(modulus, size, most)| {
        let moves = prop_oneof![
            6 => shape(modulus),
            1 => Just(Moves::RowCol),
            3 => table(modulus, size, most),
        ];
        (wrap(), moves).prop_map(move |(wrap, moves)| Game::new(modulus, size, wrap, moves))
    })
}

pub fn wrap() -> impl Strategy<Value = Wrap> {
    select(vec![Wrap::Flat, Wrap::Cylinder, Wrap::Torus])
}

/// A named shape, or a lopsided one with any weights.
pub fn shape(modulus: Modulus) -> impl Strategy<Value = Moves> {
    let named = [Moves::cross, Moves::neighbors, Moves::diagonal, Moves::square, Moves::knight];
    let parts =
        proptest::collection::btree_map((-2..=2_isize, -2..=2_isize), 0..modulus.get(), 1..8);
    let lopsided = parts.prop_map(|parts| {
        let parts = parts.into_iter().map(|((down, right), weight)| Part { down, right, weight });
        Moves::Shape(parts.collect())
    });
    prop_oneof![select(named.map(|moves| moves()).to_vec()), lopsided]
}

fn table(modulus: Modulus, size: Size, most_moves: usize) -> BoxedStrategy<Moves> {
    let cells = size.area();
    let graph =
        vec((0..cells, 0..cells), 0..=2 * cells).prop_map(move |edges| Moves::graph(cells, &edges));
    let one_move = vec((0..cells, 0..modulus.get()), 0..=cells + 1);
    let moves = prop_oneof![vec(one_move.clone(), cells), vec(one_move, 1..=most_moves)];
    let listed =
        (moves, any::<bool>()).prop_map(|(moves, numbered)| Moves::Table { moves, numbered });
    if size == Size::new(3, 3) {
        prop_oneof![graph, listed, Just(Moves::merlin())].boxed()
    } else {
        prop_oneof![graph, listed].boxed()
    }
}

pub fn grid(modulus: Modulus, size: Size) -> impl Strategy<Value = Grid> {
    vec(0..modulus.get(), size.area())
        .prop_map(move |entries| Grid::from_entries(modulus, size, entries))
}

/// A game with a change to its board, which half of the time is sure to be reachable.
pub fn with_change(games: impl Strategy<Value = Game>) -> impl Strategy<Value = (Game, Grid)> {
    games.prop_flat_map(|game| {
        let pressed = game.clone();
        let reachable = grid(game.modulus(), game.pattern_size())
            .prop_map(move |pattern| pressed.effect(&pattern));
        let change = prop_oneof![grid(game.modulus(), game.size()), reachable];
        (Just(game), change)
    })
}

/// Every press pattern of a [`small_game`].
pub fn all_patterns(game: &Game) -> impl Iterator<Item = Grid> + use<> {
    let (modulus, size) = (game.modulus(), game.pattern_size());
    let base = modulus.get();
    (0..base.pow(size.area() as u32)).map(move |number| {
        let digits = (0..size.area() as u32).map(|place| number / base.pow(place) % base);
        Grid::from_entries(modulus, size, digits)
    })
}
