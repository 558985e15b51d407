//! Holds every search to brute force.

use proptest::collection::vec;
use proptest::prelude::*;

use super::allowance::{Allowance, Halt};
use super::coset::{Best, Coset};
use super::*;
use crate::algebra::{Modulus, Size, howell};
use crate::board::{Layout, LayoutKind};
use crate::puzzle::game::Wrap;
use crate::puzzle::game::testing::{all_patterns, grid, seeded, small_game, with_change};

type Algorithm = fn(&Coset, &mut Best, &mut Allowance) -> Result<(), Halt>;

fn lights_out(modulus: u32, side: usize) -> Game {
    Game::new(Modulus::new(modulus).unwrap(), Size::new(side, side), Wrap::Flat, Moves::cross())
}

fn on_layout(layout: Layout) -> Game {
    Game::on(&std::sync::Arc::new(layout).into(), Modulus::TWO, Wrap::Flat, Moves::cross()).unwrap()
}

pub fn all_on(game: &Game) -> Grid {
    Grid::from_fn(game.modulus(), game.size(), |_, _| 1)
}

fn solved(game: &Game, change: &Grid, mut budget: Budget) -> Solution {
    let Ok(Presses::Found(solution)) = shortest_presses(game, change, &mut budget) else {
        panic!("no solution for {change:?}");
    };
    assert_eq!(game.effect(&solution.pattern), *change);
    solution
}

fn coset_of(offset: Grid, rows: &Grid) -> Option<Coset> {
    let form = howell(rows, &mut Budget::default()).unwrap();
    let quiet = (0..form.rows())
        .map(|row| Grid::from_entries(form.modulus(), offset.size(), form.row(row)));
    let quiet: Vec<_> = quiet.filter(|row| !row.is_zero()).collect();
    (!quiet.is_empty()).then_some(Coset { offset, quiet })
}

/// A coset of a few thousand members at most. Entries near 0 and m give it few breakpoints.
fn small_coset(moduli: impl Strategy<Value = u32>) -> impl Strategy<Value = Coset> {
    let frame = moduli.prop_flat_map(|m| (Just(m), 1..=20_000_u32.ilog(m) as usize, 1..40_usize));
    let parts = frame.prop_flat_map(|(m, rows, cols)| {
        let (modulus, size) = (Modulus::new(m).unwrap(), Size::new(rows, cols));
        let small = vec(-2..=2_i64, size.area()).prop_map(move |entries| {
            Grid::from_entries(modulus, size, entries.iter().map(|&entry| modulus.reduce(entry)))
        });
        (grid(modulus, Size::new(1, cols)), prop_oneof![grid(modulus, size), small])
    });
    parts.prop_filter_map("no quiet pattern", |(offset, rows)| coset_of(offset, &rows))
}

fn any_small_coset() -> impl Strategy<Value = Coset> {
    small_coset(prop_oneof![1 => Just(2), 3 => 2..=12_u32, 2 => 13..=140_u32, 1 => 141..9000_u32])
}

/// Closes the offset under adding rows, without relying on their form.
pub fn members(coset: &Coset) -> std::collections::HashSet<Grid> {
    let mut members = std::collections::HashSet::from([coset.offset.clone()]);
    for row in &coset.quiet {
        for mut member in members.clone() {
            member = member.plus(row);
            while members.insert(member.clone()) {
                member = member.plus(row);
            }
        }
    }
    members
}

fn run(search: Algorithm, coset: &Coset, work: u64) -> Best {
    let mut best = Best::new(coset.offset.clone());
    Allowance::run(&mut Budget::default(), work, |work| search(coset, &mut best, work)).unwrap();
    best
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn games_agree_with_brute_force(
        (game, change) in with_change(small_game()),
        work in 0..1500_u64,
    ) {
        let solutions = all_patterns(&game).filter(|pattern| game.effect(pattern) == change);
        if let Some(fewest) = solutions.map(|pattern| pattern.sum()).min() {
            let proven = solved(&game, &change, Budget::default());
            prop_assert_eq!((proven.count(), proven.at_least), (fewest, fewest));
            let hurried = solved(&game, &change, Budget::default().with_search_work(work));
            prop_assert!(hurried.at_least <= fewest);
            if let Some(quiet) = game.quiet_basis(&mut Budget::default()).unwrap() {
                let sampled = sample::improve(hurried.pattern, &quiet, &mut Budget::default()).unwrap();
                prop_assert_eq!((sampled.sum(), game.effect(&sampled)), (fewest, change));
            }
        } else {
            let answer = shortest_presses(&game, &change, &mut Budget::default());
            let Ok(Presses::Impossible { witness }) = answer else { panic!("{answer:?}") };
            prop_assert!(game.is_witness(&witness, &change));
        }
    }

    #[test]
    fn every_search_agrees_with_brute_force(coset in any_small_coset(), work in 0..300_000_u64) {
        let members = members(&coset);
        let fewest = members.iter().map(Grid::sum).min().unwrap();
        prop_assert_eq!(coset.count(), members.len() as u64);

        let mut found = vec![odometer::shortest(&coset, &Budget::default()).unwrap()];
        if coset.modulus() == Modulus::TWO {
            found.push(walsh::shortest(&coset, &Budget::default()).unwrap());
        }
        for search in [information::search, breakpoints::search] {
            let hurried = run(search, &coset, work);
            prop_assert!(hurried.at_least <= fewest && members.contains(&hurried.pattern));
            let proven = run(search, &coset, u64::MAX);
            prop_assert_eq!(proven.at_least, fewest);
            found.push(proven.pattern);
        }
        for pattern in found {
            prop_assert!(pattern.sum() == fewest && members.contains(&pattern));
        }
    }
}

#[test]
fn all_on_boards_match_oeis_a075464() {
    for (side, fewest) in [(4, 4), (5, 15), (9, 25), (19, 141), (23, 231), (30, 376), (39, 561)] {
        let game = lights_out(2, side);
        let solution = solved(&game, &all_on(&game), Budget::default());
        assert_eq!((solution.count(), solution.at_least), (fewest, fewest), "{side}");
    }
}

#[test]
fn a_short_solution_is_proven_however_many_others_there_are() {
    for (modulus, side) in [(2, 79), (3, 53), (6, 29), (u32::MAX, 29)] {
        let game = lights_out(modulus, side);
        let mut change = Grid::zeros(game.modulus(), game.size());
        for number in [0, 1, side + 1, side * side - 1] {
            game.press(&mut change, number, 1);
        }
        let solution = solved(&game, &change, Budget::default());
        assert_eq!((solution.count(), solution.at_least), (4, 4), "mod {modulus}");
    }
}

#[test]
fn a_huge_modulus_is_proven_by_its_breakpoints() {
    for modulus in [u32::MAX, 1 << 31, 4_294_967_291] {
        let game = lights_out(modulus, 5);
        let pattern = Grid::from_fn(game.modulus(), game.size(), |row, col| {
            game.modulus().reduce((row * 5 + col).pow(7) as i64 * 2_654_435)
        });
        let solution = solved(&game, &game.effect(&pattern), Budget::default());
        assert!(solution.is_optimal() && solution.count() <= pattern.sum(), "mod {modulus}");
    }
}

#[test]
fn totals_too_large_for_short_lanes_do_not_wrap() {
    let size = Size::new(1, 100_000);
    let row =
        |period: usize| Grid::from_fn(Modulus::TWO, size, |_, at| u32::from(at % period == 0));
    let coset = Coset { offset: row(3).plus(&row(50_000)), quiet: vec![row(2), row(3)] };
    assert_eq!(walsh::shortest(&coset, &Budget::default()).unwrap(), row(50_000));
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    for (modulus, side, work) in
        [(2, 30, 1 << 30), (3, 17, 1 << 24), (2, 79, 1 << 25), (2, 65, 1 << 27), (2, 61, 1 << 24)]
    {
        let game = lights_out(modulus, side);
        let change = game.effect(&all_on(&game));
        let [alone, together] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let found =
                pool.install(|| solved(&game, &change, Budget::default().with_search_work(work)));
            (found.pattern, found.at_least)
        });
        assert_eq!(alone, together);
    }
}

#[test]
fn past_the_budget_symmetry_finds_a_good_solution() {
    let game = lights_out(2, 39);
    let quiet = game.quiet_basis(&mut Budget::default()).unwrap().unwrap();
    let first = solved(&game, &all_on(&game), Budget::default().with_search_work(0));
    let budget = &mut Budget::default().with_search_work(1 << 25);
    assert_eq!(sample::improve(first.pattern, &quiet, budget).unwrap().sum(), 561);
}

#[test]
fn the_bound_holds_whatever_the_budget_and_comes_close_before_it_is_enough() {
    let game = lights_out(2, 61);
    let bounds = [0, 4, 16, 24, 32, 48, 128].map(|millions| {
        let budget = Budget::default().with_search_work(millions * 1_000_000);
        solved(&game, &all_on(&game), budget).at_least
    });
    assert_eq!(bounds.iter().max(), Some(&1629));
    assert!(bounds.iter().any(|bound| (1400..1629).contains(bound)), "{bounds:?}");
}

#[test]
fn a_layout_has_classes_too() {
    let holes: Vec<Vec<usize>> = (0..39).map(|_| vec![0, 40, 41]).collect();
    let layout = Layout::with_holes(Size::new(39, 42), holes.iter().map(Vec::as_slice));
    let game = on_layout(layout);
    let solution = solved(&game, &all_on(&game), Budget::default().with_search_work(1 << 25));
    assert_eq!((solution.count(), solution.at_least), (561, 561));
}

#[test]
fn no_two_moves_of_a_layout_share_a_place() {
    for game in LayoutKind::REGULAR.map(|kind| on_layout(Layout::regular(kind, 4))) {
        let places = (0..game.move_count()).map(|number| place_of(&game, number));
        assert!(places.is_sorted_by(|one, next| one < next));
    }
}

#[test]
fn the_lists_are_charged_before_they_are_made() {
    let game = lights_out(2, 79);
    let mut budget = Budget::default().with_patience(500_000_000);
    let answer = shortest_presses(&game, &all_on(&game), &mut budget);
    assert!(matches!(answer, Err(Stop::Interrupted)), "{answer:?}");
}
