//! Good routes where the shortest is out of reach: a beam search for ever sparser matrices.
//!
//! Elimination finishes the most promising matrix of each layer, so a beam that gets stuck still
//! leaves a route.

mod landscape;

use std::collections::HashSet;

use super::elimination::{Style, eliminate};
use super::multiples::MAX_REPEATS;
use super::{Operation, Problem};
use crate::algebra::{Budget, Grid, Stop};
use landscape::{Landscape, State, work_per_state};

/// Each pass has a beam this many times as wide as the one before.
const WIDENING: u64 = 12;
/// Limits on memory: the states of all layers, and the entries of one layer.
const MAX_STATES: u64 = 1 << 20;
const MAX_LAYER_ENTRIES: u64 = 1 << 22;
/// Many steps lead to the same matrix, so this many are shortlisted for each place in the beam.
const STEPS_PER_PLACE: usize = 4;

/// Shortens `route` with what is left of the budget, but stops at `at_least` operations.
pub(super) fn shorten(
    route: &mut Vec<Operation>,
    at_least: usize,
    problem: &Problem,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // Single additions make too slow a start on large residues for sparseness to be a guide.
    if !problem.allowed.combine && problem.modulus().get() > MAX_REPEATS + 1 {
        return Ok(());
    }
    let work = work_per_state(problem);
    if route.len() <= at_least || work > budget.search_left() / at_least.max(1) as u64 {
        return Ok(());
    }
    let beam = Beam { problem, landscape: Landscape::new(problem, budget)? };
    let mut width = 1;
    loop {
        beam.pass(width as usize, route, budget)?;
        let depth = route.len() as u64;
        let widest = (budget.search_left() / work / depth)
            .min(MAX_STATES / depth)
            .min(MAX_LAYER_ENTRIES / beam.landscape.start.len() as u64);
        if route.len() <= at_least || widest <= width {
            return Ok(());
        }
        width = if widest < 4 * WIDENING * width { widest } else { WIDENING * width };
    }
}

/// A step from a state of the layer. Steps are ordered by the score that they lead to.
#[derive(Clone, Copy)]
struct Step {
    score: u64,
    parent: usize,
    operation: Operation,
}

struct Beam<'a> {
    problem: &'a Problem,
    landscape: Landscape<'a>,
}

impl Beam<'_> {
    fn pass(
        &self,
        width: usize,
        best: &mut Vec<Operation>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let work = work_per_state(self.problem);
        let mut layer = vec![self.landscape.start.clone()];
        let mut seen = HashSet::from([digest(&self.landscape.start)]);
        let mut history: Vec<Vec<Step>> = Vec::new();
        while history.len() + 1 < best.len() {
            if !budget.try_search(work.saturating_mul(layer.len() as u64))? {
                break;
            }
            let mut taken = Vec::new();
            let mut next = Vec::new();
            for step in self.shortlist(&layer, STEPS_PER_PLACE * width + 8, budget)? {
                let state = self.landscape.after(&layer[step.parent], step.operation);
                if seen.insert(digest(&state)) {
                    next.push(state);
                    taken.push(step);
                }
                if next.len() == width {
                    break;
                }
            }
            layer = next;
            history.push(taken);
            let Some(leader) = layer.first() else { break };
            let Some(rest) = self.finish(leader, budget)? else { break };
            if history.len() + rest.len() < best.len() {
                *best = [trail(&history), rest].concat();
            }
        }
        Ok(())
    }

    fn finish(&self, state: &State, budget: &mut Budget) -> Result<Option<Vec<Operation>>, Stop> {
        let size = self.problem.core.size();
        let work = size.area() as u64 * (100 + 4 * self.problem.core.rows() as u64);
        if !budget.try_search(work)? {
            return Ok(None);
        }
        let matrix = Grid::from_entries(self.problem.modulus(), size, state.iter().copied());
        let groups = eliminate(matrix, self.problem, Style::Thrifty, budget)?;
        budget.advance(work)?;
        Ok(Some(groups.concat()))
    }

    /// The `count` best steps, best first.
    fn shortlist(&self, layer: &[State], count: usize, budget: &Budget) -> Result<Vec<Step>, Stop> {
        let mut steps = Vec::new();
        let mut cutoff = u64::MAX;
        let mut operations = Vec::new();
        let mut changed = vec![0; self.problem.core.cols()];
        for (parent, state) in layer.iter().enumerate() {
            let scores = self.landscape.scores(state);
            let total: u64 = scores.iter().sum();
            for target in 0..self.problem.core.rows() {
                self.landscape.list_operations(state, target, &mut operations);
                for &operation in &operations {
                    let mut score = total;
                    self.landscape.for_changed_rows(
                        state,
                        operation,
                        &mut changed,
                        |row, entries| {
                            score = score + self.landscape.score(row, entries) - scores[row];
                        },
                    );
                    if score < cutoff {
                        steps.push(Step { score, parent, operation });
                    }
                }
                budget.advance(work_per_state(self.problem) / self.problem.core.rows() as u64)?;
            }
            if steps.len() > 2 * count || parent + 1 == layer.len() {
                steps.sort_by_key(|step| step.score);
                cutoff = steps.get(count).map_or(cutoff, |step| step.score);
                steps.truncate(count);
            }
        }
        Ok(steps)
    }
}

/// The operations that lead to the first state of the last layer.
fn trail(history: &[Vec<Step>]) -> Vec<Operation> {
    let mut state = 0;
    let mut operations = Vec::new();
    for steps in history.iter().rev() {
        operations.push(steps[state].operation);
        state = steps[state].parent;
    }
    operations.reverse();
    operations
}

/// A clash of digests only costs the beam a state.
fn digest(state: &State) -> u64 {
    state.iter().fold(1, |digest: u64, &entry| {
        (digest.rotate_left(23) ^ u64::from(entry)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
