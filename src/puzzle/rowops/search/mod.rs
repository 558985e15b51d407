//! Breadth-first search from the matrix and from the goal, until the two meet.

mod moves;
mod plain;
mod renumbered;
mod table;

use super::{Form, Operation, Problem};
use crate::algebra::{Budget, Grid, Stop};
use moves::Moves;
use plain::Plain;
use renumbered::Renumbered;
use table::Table;

/// The bytes that the states may take: the first at the default effort, and never over the second.
const MEMORY: (u64, u64) = (240 << 20, 1 << 30);
/// Looking a state up, and storing it.
const TABLE_WORK: u64 = 60;
/// Neighbours are made this many at a time, so that their cache misses overlap.
const BATCH: usize = 64;

pub(super) enum Outcome {
    Shortest(Vec<Operation>),
    /// Every route has this many operations or more.
    AtLeast(usize),
}

/// Matrices, each named by a key. Two that share a key are equally far from the goal.
trait Space {
    /// The words in a key.
    fn width(&self) -> usize;
    /// The usual work of making a key.
    fn work(&self) -> u64;
    /// Stands at a matrix.
    fn visit(&mut self, matrix: &Grid);
    /// Stands at some matrix that has this key.
    fn visit_key(&mut self, key: &[u64]);
    /// Moves on by one operation, keeping the rows' numbers.
    fn step(&mut self, operation: Operation);
    /// Writes the key of the matrix that `operation` leads to. Returns any work above the usual.
    fn key_after(&mut self, operation: Operation, key: &mut [u64]) -> u64;
    /// True at least wherever swaps and scalings alone reach the goal, and not changed by them.
    fn may_need_no_addition(&self) -> bool;
    fn is_goal(&mut self, key: &[u64]) -> bool;
}

/// Looks for a route shorter than `known`. The core is not yet in the form.
pub(super) fn shorter_than(
    known: usize,
    problem: &Problem,
    budget: &mut Budget,
) -> Result<Outcome, Stop> {
    let Some(moves) = Moves::new(problem, budget)? else { return Ok(Outcome::AtLeast(1)) };
    let (modulus, rows) = (problem.modulus(), problem.core.rows());
    let query = Query { problem, moves, known };
    if problem.form == Form::Echelon || !renumbered::fits(modulus, rows) {
        return query.run(Plain::new(problem), budget);
    }
    match rows {
        ..=2 => query.run(Renumbered::<2>::new(modulus), budget),
        3 => query.run(Renumbered::<3>::new(modulus), budget),
        4 => query.run(Renumbered::<4>::new(modulus), budget),
        5 => query.run(Renumbered::<5>::new(modulus), budget),
        6 => query.run(Renumbered::<6>::new(modulus), budget),
        7 => query.run(Renumbered::<7>::new(modulus), budget),
        _ => query.run(Renumbered::<8>::new(modulus), budget),
    }
}

struct Query<'a> {
    problem: &'a Problem,
    moves: Moves,
    known: usize,
}

/// All the states within some distance of one end.
struct Side {
    table: Table,
    /// The first of the states that are furthest away.
    frontier: usize,
    moves: Moves,
}

impl Side {
    fn new(space: &mut impl Space, end: &Grid, moves: Moves) -> Self {
        let mut key = vec![0; space.width()];
        space.visit(end);
        space.key_after(Operation::Swap(0, 0), &mut key);
        Self { table: Table::new(&key), frontier: 0, moves }
    }

    fn frontier_len(&self) -> usize {
        self.table.len() - self.frontier
    }
}

enum Layer {
    /// The keys of a route from the end that was searched from to the other.
    Met(Vec<Vec<u64>>),
    Stored,
    /// No state of the layer meets the other side, but the layer was not kept.
    Checked,
    Abandoned,
}

impl Query<'_> {
    fn run(&self, mut space: impl Space, budget: &mut Budget) -> Result<Outcome, Stop> {
        let memory = (budget.search_left() / 16).clamp(MEMORY.0, MEMORY.1) as usize;
        let mut forward = Side::new(&mut space, &self.problem.core, self.moves.clone());
        // Without a reduced form, the echelon forms are many and only one end is known.
        let undo = || self.moves.inverses(self.problem.modulus());
        let mut backward = self.problem.goal().map(|goal| Side::new(&mut space, &goal, undo()));
        for length in 1..self.known {
            let (near, far, reversed) = match &mut backward {
                Some(side) if side.frontier_len() < forward.frontier_len() => {
                    (side, Some(&forward.table), true)
                }
                side => (&mut forward, side.as_ref().map(|side| &side.table), false),
            };
            let is_last = length + 1 == self.known;
            let room = if is_last { 0 } else { memory.saturating_sub(far.map_or(0, Table::bytes)) };
            match expand(&mut space, near, far, room, budget)? {
                Layer::Met(mut keys) => {
                    if reversed {
                        keys.reverse();
                    }
                    return self.retrace(&mut space, &keys, budget).map(Outcome::Shortest);
                }
                Layer::Stored => {}
                Layer::Checked => return Ok(Outcome::AtLeast(length + 1)),
                Layer::Abandoned => return Ok(Outcome::AtLeast(length)),
            }
        }
        Ok(Outcome::AtLeast(self.known))
    }

    /// Keys forget the order of the rows, so each operation is found again on the real matrix.
    fn retrace(
        &self,
        space: &mut impl Space,
        keys: &[Vec<u64>],
        budget: &Budget,
    ) -> Result<Vec<Operation>, Stop> {
        space.visit(&self.problem.core);
        let mut key = vec![0; space.width()];
        let mut route = Vec::new();
        for next in &keys[1..] {
            for &operation in self.moves.available(true) {
                budget.advance(0)?;
                space.key_after(operation, &mut key);
                if key == *next {
                    space.step(operation);
                    route.push(operation);
                    break;
                }
            }
        }
        assert_eq!(route.len(), keys.len() - 1, "neighbouring keys are an operation apart");
        Ok(route)
    }
}

/// Takes `near` one operation further, keeping the new states while its table fits in `room`.
/// All shorter routes have been ruled out, so the first meeting is a shortest route.
fn expand(
    space: &mut impl Space,
    near: &mut Side,
    far: Option<&Table>,
    room: usize,
    budget: &mut Budget,
) -> Result<Layer, Stop> {
    let width = space.width();
    let work_each = space.work() + TABLE_WORK;
    let frontier = near.frontier..near.table.len();
    near.frontier = frontier.end;
    let mut keys = vec![0; BATCH.min(near.moves.available(true).len()) * width];
    let mut keeping = true;
    for parent in frontier {
        space.visit_key(near.table.key(parent));
        for batch in near.moves.available(space.may_need_no_addition()).chunks(BATCH) {
            let work = batch.len() as u64 * work_each;
            if !budget.try_search(work)? {
                return Ok(Layer::Abandoned);
            }
            let keys = &mut keys[..batch.len() * width];
            let steps = batch.iter().zip(keys.chunks_exact_mut(width));
            let extra: u64 = steps.map(|(&operation, key)| space.key_after(operation, key)).sum();
            if extra > 0 && !budget.try_search(extra)? {
                return Ok(Layer::Abandoned);
            }
            for key in keys.chunks_exact(width) {
                let rest = match far {
                    Some(far) => far.find(key).map(|state| far.trail(state)),
                    None => space.is_goal(key).then(|| vec![key.to_vec()]),
                };
                if let Some(rest) = rest {
                    let trail = near.table.trail(parent).into_iter().rev();
                    return Ok(Layer::Met(trail.chain(rest).collect()));
                }
            }
            keeping = keeping && near.table.make_room(batch.len(), room, budget)?;
            if keeping {
                keys.chunks_exact(width).for_each(|key| near.table.insert(key, parent));
            }
            budget.advance(work + extra)?;
        }
    }
    Ok(if keeping { Layer::Stored } else { Layer::Checked })
}
