//! The fewest presses that make a given change.
//!
//! The solutions are one pattern plus any quiet pattern, so this is the search for the lightest
//! member of a coset. [`plan`] chooses among the ways to search.

mod allowance;
mod breakpoints;
mod classes;
mod coset;
mod information;
mod odometer;
mod parts;
mod plan;
mod sample;
#[cfg(target_feature = "simd128")]
mod simd128;
mod tasks;
#[cfg(test)]
mod tests;
mod walsh;

use super::game::{Game, Moves, Reach};
use crate::algebra::{Budget, Grid, Stop};
pub use parts::independent_parts;

#[derive(Clone, Debug)]
pub enum Presses {
    Found(Solution),
    Impossible { witness: Grid },
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub pattern: Grid,
    /// It is proven that no solution has fewer presses.
    pub at_least: u64,
}

impl Solution {
    pub fn count(&self) -> u64 {
        self.pattern.sum()
    }

    pub fn is_optimal(&self) -> bool {
        self.count() == self.at_least
    }
}

/// A shortest pattern whose effect is `change`, or past the search budget the best that was found.
/// The answer does not depend on the processor or on the number of threads.
pub fn shortest_presses(game: &Game, change: &Grid, budget: &mut Budget) -> Result<Presses, Stop> {
    let pattern = match game.solve(change, budget)? {
        Reach::Pattern(pattern) => pattern,
        Reach::Witness(witness) => return Ok(Presses::Impossible { witness }),
    };
    let first = Solution { pattern, at_least: counting_bound(game, change) };
    if first.is_optimal() {
        return Ok(Presses::Found(first));
    }
    Ok(Presses::Found(match game.quiet_basis(budget) {
        Ok(Some(quiet)) => plan::shorten(first, &quiet, |number| place_of(game, number), budget)?,
        Ok(None) => Solution { at_least: first.count(), ..first },
        Err(Stop::TooLarge | Stop::TooLong | Stop::OverBudget) => first,
        Err(Stop::Interrupted) => return Err(Stop::Interrupted),
    }))
}

/// Places come in reading order. On a honeycomb the columns slant, so that a shape is the same
/// steps in every row.
fn place_of(game: &Game, number: usize) -> parts::Place {
    match game.layout().filter(|_| game.has_move_for_each_cell()) {
        Some(layout) if layout.kind().is_honeycomb() => {
            let row = layout.row_of(number);
            (row, (layout.offset(number) + row) / 2)
        }
        Some(layout) => layout.place_of(number),
        None => (number / game.pattern_size().cols, number % game.pattern_size().cols),
    }
}

/// One press touches only so many cells, and adds only so much to the sum of the board.
fn counting_bound(game: &Game, change: &Grid) -> u64 {
    let (cells, total) = match game.moves() {
        Moves::Shape(parts) => reach(parts.iter().map(|part| part.weight)),
        Moves::RowCol => {
            let cells = (game.size().rows + game.size().cols - 1) as u64;
            (cells, cells)
        }
        Moves::Table { moves, .. } => moves
            .iter()
            .map(|cells| reach(cells.iter().map(|&(_, weight)| weight)))
            .fold((0, 0), |most, one| (most.0.max(one.0), most.1.max(one.1))),
    };
    if game.has_any_goal() {
        return game.least_change(change.clone()).weight().div_ceil(cells.max(1));
    }
    change.weight().div_ceil(cells.max(1)).max(change.sum().div_ceil(total.max(1)))
}

/// How many of a move's weights are not 0, and their sum.
fn reach(weights: impl Iterator<Item = u32>) -> (u64, u64) {
    weights.fold((0, 0), |(cells, total), weight| {
        (cells + u64::from(weight != 0), total + u64::from(weight))
    })
}
