//! Breadth-first search from the matrix and from the goal, until the two meet.

use super::moves::Moves;
use super::table::Table;
use super::{Limits, Outcome, Query, Space, key_of};
use crate::algebra::{Budget, Grid, Stop};

/// A layer that is too large by no more than this factor is begun, as the ends often meet early.
const MAX_GAMBLE: u64 = 30;
/// Neighbours are made this many at a time, so that their cache misses overlap.
const BATCH: usize = 64;

/// All the states within some distance of one end.
struct Side<'a> {
    table: Table,
    /// The first of the states that are furthest away.
    frontier: usize,
    moves: &'a Moves,
}

enum Layer {
    /// The keys of a route from the end that was searched from to the other.
    Met(Vec<Vec<u64>>),
    Stored,
    /// No state of the layer meets the other side, but the layer was not kept.
    Checked,
    Abandoned,
}

pub(super) fn search(
    query: &Query,
    goal: &Grid,
    mut space: impl Space,
    budget: &mut Budget,
) -> Result<Outcome, Stop> {
    let inverses = query.moves.inverses(goal.modulus());
    let mut forward = Side::new(&key_of(&mut space, &query.problem.core), &query.moves);
    let mut backward = Side::new(&key_of(&mut space, goal), &inverses);
    for length in 1..query.known {
        let reversed = backward.frontier_len() < forward.frontier_len();
        let (near, far) =
            if reversed { (&mut backward, &forward) } else { (&mut forward, &backward) };
        let is_last = length + 1 == query.known;
        let memory =
            if is_last { 0 } else { query.limits.memory.saturating_sub(far.table.bytes()) };
        match near.expand(&mut space, &far.table, Limits { memory, ..query.limits }, budget)? {
            Layer::Met(mut keys) => {
                if reversed {
                    keys.reverse();
                }
                return query.retrace(&mut space, &keys, budget);
            }
            Layer::Stored => {}
            Layer::Checked => return Ok(Outcome::AtLeast(length + 1)),
            Layer::Abandoned => return Ok(Outcome::AtLeast(length)),
        }
    }
    Ok(Outcome::AtLeast(query.known))
}

impl<'a> Side<'a> {
    fn new(end: &[u64], moves: &'a Moves) -> Self {
        Self { table: Table::new(end), frontier: 0, moves }
    }

    fn frontier_len(&self) -> usize {
        self.table.len() - self.frontier
    }

    /// Goes one operation further. All shorter routes have been ruled out, so the first meeting
    /// with `far` is a shortest route.
    fn expand(
        &mut self,
        space: &mut impl Space,
        far: &Table,
        limits: Limits,
        budget: &mut Budget,
    ) -> Result<Layer, Stop> {
        let work_to_check = space.work() + far.work_per_key();
        let steps = self.frontier_len() as u64 * self.moves.available(false).len() as u64;
        let least_work = steps.saturating_mul(work_to_check);
        if least_work / MAX_GAMBLE > limits.spare(budget) {
            return Ok(Layer::Abandoned);
        }
        // A layer is worth keeping only if there will be work left to go on from it.
        let mut keeping = limits.memory > 0 && least_work <= limits.spare(budget) / 2;
        let frontier = self.frontier..self.table.len();
        self.frontier = frontier.end;
        let width = space.width();
        let mut keys = vec![0; BATCH * width];
        for parent in frontier {
            space.visit_key(self.table.key(parent));
            for batch in self.moves.available(space.may_need_no_addition()).chunks(BATCH) {
                let keys = &mut keys[..batch.len() * width];
                let work_to_keep = if keeping { self.table.work_per_key() } else { 0 };
                let mut work = batch.len() as u64 * (work_to_check + work_to_keep);
                for (&operation, key) in batch.iter().zip(keys.chunks_exact_mut(width)) {
                    work += space.key_after(operation, key);
                }
                if !limits.afford(work, budget)? {
                    return Ok(Layer::Abandoned);
                }
                if let Some(state) = far.find_any(keys) {
                    let trail = self.table.trail(parent).into_iter().rev();
                    return Ok(Layer::Met(trail.chain(far.trail(state)).collect()));
                }
                keeping = keeping && self.table.make_room(batch.len(), limits.memory, budget)?;
                if keeping {
                    self.table.insert(keys, parent);
                }
                budget.advance(work)?;
            }
        }
        Ok(if keeping { Layer::Stored } else { Layer::Checked })
    }
}
