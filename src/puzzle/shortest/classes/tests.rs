//! Holds the search by classes to exhaustive search.

use proptest::collection::vec;
use proptest::prelude::*;

use super::super::tests::{all_on, members};
use super::super::{parts, place_of, walsh};
use super::*;
use crate::algebra::{Grid, Modulus, Size};
use crate::puzzle::game::testing::{grid, seeded};
use crate::puzzle::game::{Game, Moves, Wrap};

/// Holds each way to search to the true minimum, and says whether the coset splits at all.
fn agrees(coset: &Coset, places: &[Place], fewest: u64, capacity: usize, work: u64) -> bool {
    let Some(split) = Split::measure(coset, places, u64::MAX, &mut Budget::default()).unwrap()
    else {
        return false;
    };
    let searched = |capacity, work| {
        let mut best = Best::new(coset.offset.clone());
        let search = |work: &mut Allowance| split.search_with(capacity, &mut best, work);
        Allowance::run(&mut Budget::default(), work, search).unwrap();
        best
    };
    let listing = Listing::all(&split, capacity).iter().map(Listing::work).sum::<u64>();
    let mut relaxed = Best::new(coset.offset.clone());
    split.relax(&mut relaxed, work, &mut Budget::default()).unwrap();
    let full = searched(split.capacity().max(1 << 8), u64::MAX);
    assert_eq!((full.count, full.at_least), (fewest, fewest));
    for best in
        [full, searched(capacity, listing + work), searched(capacity, listing + 20 * work), relaxed]
    {
        assert!(best.at_least <= fewest, "{} > {fewest}", best.at_least);
        assert_eq!(best.count, best.pattern.sum());
        assert!(split.members.choice_for(best.pattern.minus(&coset.offset)).is_some());
    }
    true
}

/// Any 8 by 8 places, with each class seeing some random sums of up to 12 bits. So classes are of
/// any rank or empty, and two of them may overlap or leave bits free.
fn scattered() -> impl Strategy<Value = (Coset, Vec<Place>)> {
    let class = (0..5, vec(0..1_u32 << 12, 1..8));
    (vec(class, 4), vec(any::<(u8, bool)>(), 64), 4..=12_u32).prop_map(|(classes, moves, bits)| {
        let (mut places, mut columns, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (at, (chosen, is_pressed)) in moves.into_iter().enumerate() {
            let (presence, seen) = &classes[at / 8 % 2 * 2 + at % 2];
            let summands = seen.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            let column: u32 = summands.fold(0, |sum, (_, seen)| sum ^ seen) % (1_u32 << bits);
            if at == 0 || *presence > 0 && column != 0 {
                places.push((at / 8, at % 8));
                columns.push(column.max(1));
                entries.push(u32::from(is_pressed));
            }
        }
        let size = Size::new(1, places.len());
        let row = |bit: u32| Grid::from_fn(Modulus::TWO, size, |_, at| columns[at] >> bit & 1);
        let offset = Grid::from_entries(Modulus::TWO, size, entries);
        (Coset::spanned(offset, (0..bits).map(row).collect()), places)
    })
}

/// Games whose classes have a smaller rank, and whose solutions can all be tried at once.
fn games() -> Vec<Game> {
    let game =
        |rows, cols, wrap, moves| Game::new(Modulus::TWO, Size::new(rows, cols), wrap, moves);
    let flat = [(9, 9), (19, 19), (23, 23), (30, 30), (32, 32), (33, 33), (19, 39), (23, 47)];
    let tori = [(6, 6), (10, 10), (12, 12), (6, 12), (10, 20)];
    let mut games: Vec<_> = (flat.map(|(rows, cols)| game(rows, cols, Wrap::Flat, Moves::cross())))
        .into_iter()
        .chain(tori.map(|(rows, cols)| game(rows, cols, Wrap::Torus, Moves::cross())))
        .collect();
    games.extend([8, 11].map(|side| game(side, side, Wrap::Flat, Moves::square())));
    games.push(game(6, 6, Wrap::Torus, Moves::square()));
    games.push(games[1].with_any_goal(true));
    games
}

/// A random pattern, which may be sparse, and may be the same under some turns or reflections.
fn pattern(size: Size) -> impl Strategy<Value = Grid> {
    (vec(grid(Modulus::TWO, size), 1..4), 0..8).prop_map(|(grids, symmetry)| {
        let pattern = grids.into_iter().reduce(|one, other| one.hadamard(&other)).unwrap();
        let motions = [Grid::mirrored, Grid::flipped, Grid::transposed].into_iter().enumerate();
        motions.filter(|(bit, _)| symmetry >> bit & 1 == 1).fold(pattern, |pattern, (_, motion)| {
            let moved = motion(&pattern);
            if moved.size() == pattern.size() { pattern.plus(&moved) } else { pattern }
        })
    })
}

/// The part of the pattern's coset that has the most quiet patterns.
fn largest_part(game: &Game, pattern: &Grid) -> (Coset, Vec<Place>) {
    let quiet = game.quiet_basis(&mut Budget::default()).unwrap().unwrap();
    let part = parts::split(pattern, &quiet).into_iter().max_by_key(|it| it.coset.count()).unwrap();
    (part.coset, part.moves.iter().map(|&number| place_of(game, number)).collect())
}

fn by_whole_transform(coset: &Coset) -> u64 {
    walsh::shortest(coset, &Budget::default()).unwrap().sum()
}

proptest! {
    #![proptest_config(seeded(if cfg!(debug_assertions) { 2000 } else { 30_000 }))]

    #[test]
    fn classes_of_any_ranks_agree_with_brute_force(
        (coset, places) in scattered(),
        capacity in 1..40_usize,
        work in 0..200_000_u64,
    ) {
        let fewest = members(&coset).iter().map(Grid::sum).min().unwrap();
        let rank = |class| {
            let is_in = |at: usize| (places[at].0 % 2, places[at].1 % 2) == class;
            let narrowed = |row: &Grid| Grid::from_fn(row.modulus(), row.size(), |_, at| row.get(0, at) * u32::from(is_in(at)));
            Coset::spanned(coset.offset.clone(), coset.quiet.iter().map(narrowed).collect()).quiet.len()
        };
        let splits = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().all(|class| rank(class) < coset.quiet.len());
        prop_assert_eq!(agrees(&coset, &places, fewest, capacity, work), splits);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Every proof rests on this, and a view that is lost at the floor seldom shows in a result.
    #[test]
    fn a_list_has_every_view_down_to_its_floor((coset, places) in scattered(), capacity in 1..40_usize) {
        let budget = &mut Budget::default();
        let Some(split) = Split::measure(&coset, &places, u64::MAX, budget).unwrap() else { return Ok(()) };
        for (class, list) in Listing::all(&split, capacity).iter().flat_map(|it| it.lists(budget).unwrap()) {
            let class = &split.classes[class];
            let (offset, rows) = class.patterns(&coset.offset);
            let score = |view: u64| {
                let chosen = rows.iter().enumerate().filter(|(bit, _)| view >> bit & 1 == 1);
                let presses = chosen.fold(offset.clone(), |sum, (_, row)| sum.plus(row)).sum();
                class.moves.len() as i32 - 2 * presses as i32
            };
            let mut all: Vec<_> = (0..1 << class.rank()).map(|view| (-score(view), view)).collect();
            all.sort_unstable();
            prop_assert_eq!(list.ceiling, -all[0].0);
            all.retain(|&(score, _)| -score >= list.floor);
            let listed: Vec<_> = list.views.iter().map(|it| (-it.total, it.choice)).collect();
            prop_assert_eq!(listed, all);
        }
    }
}

proptest! {
    #![proptest_config(seeded(if cfg!(debug_assertions) { 300 } else { 2000 }))]

    #[test]
    fn boards_agree_with_the_whole_transform(
        (game, pattern) in prop::sample::select(games())
            .prop_flat_map(|game| (pattern(game.size()), Just(game)))
            .prop_map(|(pattern, game)| (game, pattern)),
        capacity in 1..200_usize,
        work in 0..200_000_u64,
    ) {
        let (coset, places) = largest_part(&game, &pattern);
        prop_assert!(agrees(&coset, &places, by_whole_transform(&coset), capacity, work));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    #[ignore = "it tries 2^32 solutions of each board, which needs a release build"]
    fn the_largest_boards_agree_with_the_whole_transform(pattern in pattern(Size::new(39, 39))) {
        let game = Game::new(Modulus::TWO, pattern.size(), Wrap::Flat, Moves::cross());
        let (coset, places) = largest_part(&game, &pattern);
        prop_assert!(agrees(&coset, &places, by_whole_transform(&coset), 300, 1 << 20));
    }
}

#[test]
fn the_ranks_and_the_symmetries_are_measured() {
    let measured = |side, wrap| {
        let game = Game::new(Modulus::TWO, Size::new(side, side), wrap, Moves::cross());
        let (coset, places) = largest_part(&game, &all_on(&game));
        let split = Split::measure(&coset, &places, u64::MAX, &mut Budget::default()).unwrap()?;
        Some((split.classes.iter().map(Class::rank).collect(), split.symmetries.len()))
    };
    assert_eq!(measured(65, Wrap::Flat), Some((vec![22, 21, 21, 20], 8)));
    assert_eq!(measured(15, Wrap::Torus), None);
}

#[test]
fn a_search_shows_its_progress_and_ends_when_it_is_cancelled() {
    let game = Game::new(Modulus::TWO, Size::new(39, 39), Wrap::Flat, Moves::cross());
    let (coset, places) = largest_part(&game, &all_on(&game));
    let split = Split::measure(&coset, &places, u64::MAX, &mut Budget::default()).unwrap().unwrap();
    let watch = std::sync::Arc::<crate::algebra::Watch>::default();
    let search = || {
        let mut best = Best::new(coset.offset.clone());
        let budget = &mut Budget::default().watched_by(watch.clone());
        Allowance::run(budget, 1 << 30, |work| split.search(&mut best, work))
            .map(|_| best.is_proven())
    };
    assert_eq!((search(), watch.progress() > 0.0), (Ok(true), true));
    watch.cancel();
    assert_eq!(search(), Err(Stop::Interrupted));
}
