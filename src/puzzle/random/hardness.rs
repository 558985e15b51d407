//! Drawing until a candidate needs exactly k steps, and proving when none does.

use std::collections::HashSet;

use super::Drawn;
use crate::algebra::{Budget, Grid, Stop};

/// After this many misses, it is worth asking whether the request can be met at all.
const MISSES_BEFORE_DOUBT: u32 = 200;
const WORK_PER_ATTEMPT: u64 = 3_000;
const WORK_PER_VISIT: u64 = 120;
/// The most entries, over all states, that a proof by listing them may hold.
pub const LISTABLE_ENTRIES: u64 = 1 << 21;

/// A candidate made in k steps, with what is known of the fewest that it needs.
pub struct Candidate {
    pub grid: Grid,
    pub at_least: u64,
    pub at_most: u64,
}

/// `most_needed` gives the most steps that anything needs, if it can be found cheaply.
pub fn draw_needing(
    steps: u64,
    budget: &mut Budget,
    mut candidate: impl FnMut(&mut Budget) -> Result<Candidate, Stop>,
    most_needed: impl Fn(&mut Budget) -> Result<Option<u64>, Stop>,
) -> Result<Drawn, Stop> {
    let mut misses = 0;
    loop {
        let spent_before = budget.spent();
        let Candidate { grid, at_least, at_most } = candidate(budget)?;
        if at_least >= steps {
            return Ok(Drawn::Met(grid));
        }
        let undecided = at_most >= steps;
        if undecided || !budget.try_search(WORK_PER_ATTEMPT + budget.spent() - spent_before)? {
            return Err(Stop::OverBudget);
        }
        misses += 1;
        if misses == MISSES_BEFORE_DOUBT
            && let Some(most) = most_needed(budget)?.filter(|&most| most < steps)
        {
            return Ok(Drawn::AtMost(most));
        }
    }
}

/// How many steps away the farthest grid is, where `step(grid, i)` takes step i of `choices`.
pub fn farthest(
    start: Grid,
    choices: usize,
    step: impl Fn(&mut Grid, usize),
    budget: &mut Budget,
) -> Result<u64, Stop> {
    let mut seen = HashSet::from([start.clone()]);
    let mut frontier = vec![start];
    let mut distance = 0;
    loop {
        let mut next = Vec::new();
        for grid in &frontier {
            budget.spend(choices as u64 * (WORK_PER_VISIT + grid.bytes() as u64))?;
            for choice in 0..choices {
                let mut neighbour = grid.clone();
                step(&mut neighbour, choice);
                if !seen.contains(&neighbour) {
                    seen.insert(neighbour.clone());
                    next.push(neighbour);
                }
            }
        }
        if next.is_empty() {
            return Ok(distance);
        }
        frontier = next;
        distance += 1;
    }
}
