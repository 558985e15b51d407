//! Random boards.

use num_bigint::BigUint;
use num_integer::Integer;

use super::hardness::{Candidate, LISTABLE_ENTRIES, draw_needing, farthest};
use super::{Drawn, Stream};
use crate::algebra::{Budget, Grid, Stop};
use crate::puzzle::game::{Game, Reach};
use crate::puzzle::shortest::{Presses, shortest_presses};

const WORK_PER_DRAW: u64 = 10;

/// Each solvable board is equally likely.
pub fn solvable_board(stream: &mut Stream, game: &Game, goal: &Grid) -> Grid {
    let change = game.effect(&stream.grid(game.modulus(), game.pattern_size()));
    board_needing(&change, stream, game, goal)
}

/// The board that a change takes to the goal. If any goal will do, one is drawn.
fn board_needing(change: &Grid, stream: &mut Stream, game: &Game, goal: &Grid) -> Grid {
    match game.has_any_goal() {
        true => {
            Grid::filled(game.modulus(), game.size(), stream.below(game.goal_count())).minus(change)
        }
        false => goal.minus(change),
    }
}

/// `None` if every board is solvable. Otherwise at least half are not, so this ends soon.
pub fn unsolvable_board(
    stream: &mut Stream,
    game: &Game,
    goal: &Grid,
    budget: &mut Budget,
) -> Result<Option<Grid>, Stop> {
    if game.all_solvable(budget)? {
        return Ok(None);
    }
    loop {
        let board = stream.grid(game.modulus(), game.size());
        if let Reach::Witness(_) = game.solve(&goal.minus(&board), budget)? {
            return Ok(Some(board));
        }
    }
}

/// A board whose fewest presses are exactly `presses`.
pub fn solvable_in(
    stream: &mut Stream,
    game: &Game,
    goal: &Grid,
    presses: u64,
    budget: &mut Budget,
) -> Result<Drawn, Stop> {
    let longest_pattern = game.move_count() as u64 * u64::from(game.modulus().get() - 1);
    if presses > longest_pattern {
        return Ok(Drawn::AtMost(longest_pattern));
    }
    let candidate = |budget: &mut Budget| {
        budget.spend(WORK_PER_DRAW.saturating_mul(presses + game.move_count() as u64))?;
        let change = game.effect(&pattern_of_length(stream, game, presses));
        let Presses::Found(solution) = shortest_presses(game, &change, budget)? else {
            unreachable!("the effect of a pattern can be reached");
        };
        Ok(Candidate {
            grid: board_needing(&change, stream, game, goal),
            at_least: solution.at_least,
            at_most: solution.count(),
        })
    };
    draw_needing(presses, budget, candidate, |budget| most_presses(game, budget))
}

fn pattern_of_length(stream: &mut Stream, game: &Game, presses: u64) -> Grid {
    let mut times = vec![0; game.move_count()];
    let mut open: Vec<usize> = (0..times.len()).collect();
    for _ in 0..presses {
        let pick = stream.index(open.len());
        times[open[pick]] += 1;
        if times[open[pick]] == game.modulus().get() - 1 {
            open.swap_remove(pick);
        }
    }
    Grid::from_entries(game.modulus(), game.pattern_size(), times)
}

/// No board needs more presses than this.
fn most_presses(game: &Game, budget: &mut Budget) -> Result<Option<u64>, Stop> {
    if game.reachable_count(budget)? * game.size().area() <= BigUint::from(LISTABLE_ENTRIES) {
        let start = Grid::zeros(game.modulus(), game.size());
        let press = |board: &mut Grid, index| {
            game.press(board, index, 1);
            if game.has_any_goal() {
                *board = game.least_change(board.clone());
            }
        };
        return farthest(start, game.move_count(), press, budget).map(Some);
    }
    // The shortest solution is no longer than the average one. Over all solutions, a move's count
    // runs evenly through a coset of the multiples of `gap`, so it averages at most (m + gap)/2 − 1.
    let modulus = u64::from(game.modulus().get());
    Ok(game.quiet_basis(budget)?.map(|quiet| {
        let gap = |index| {
            (0..quiet.rows()).fold(modulus, |gap, row| gap.gcd(&quiet.get(row, index).into()))
        };
        (0..quiet.cols()).map(|index| modulus + gap(index) - 2).sum::<u64>() / 2
    }))
}
