//! The exhaustive search for a shortest route.

mod moves;
mod one_ended;
mod plain;
mod renumbered;
mod table;
mod two_ended;

use super::{Form, Operation, Problem};
use crate::algebra::{Budget, Grid, Stop};
use moves::Moves;
use plain::Plain;
use renumbered::Renumbered;

/// The bytes that the states may take at the default effort, and at any.
const USUAL_MEMORY: u64 = 240 << 20;
const MAX_MEMORY: u64 = 1 << 30;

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
}

/// Looks for a route shorter than `known`. The core is not yet in the form.
pub(super) fn shorter_than(
    known: usize,
    problem: &Problem,
    budget: &mut Budget,
) -> Result<Outcome, Stop> {
    let Some(moves) = Moves::new(problem, budget)? else { return Ok(Outcome::AtLeast(1)) };
    let (modulus, rows) = (problem.modulus(), problem.core.rows());
    let query = &Query { problem, moves, known, limits: Limits::new(rows, budget) };
    let Some(goal) = &problem.goal() else { return one_ended::search(query, budget) };
    if problem.form == Form::Echelon || !renumbered::fits(modulus, rows) {
        return two_ended::search(query, goal, Plain::new(problem), budget);
    }
    match rows {
        2 => two_ended::search(query, goal, Renumbered::<2>::new(modulus), budget),
        3 => two_ended::search(query, goal, Renumbered::<3>::new(modulus), budget),
        4 => two_ended::search(query, goal, Renumbered::<4>::new(modulus), budget),
        5 => two_ended::search(query, goal, Renumbered::<5>::new(modulus), budget),
        6 => two_ended::search(query, goal, Renumbered::<6>::new(modulus), budget),
        7 => two_ended::search(query, goal, Renumbered::<7>::new(modulus), budget),
        _ => two_ended::search(query, goal, Renumbered::<8>::new(modulus), budget),
    }
}

fn key_of(space: &mut impl Space, matrix: &Grid) -> Vec<u64> {
    let mut key = vec![0; space.width()];
    space.visit(matrix);
    space.key_after(Operation::Swap(0, 0), &mut key);
    key
}

#[derive(Clone, Copy)]
struct Limits {
    /// In bytes.
    memory: usize,
    /// The work that is kept back for a heuristic, in case the search does not finish.
    reserve: u64,
}

impl Limits {
    fn new(rows: usize, budget: &Budget) -> Self {
        // On many rows, only a very short route can be proven shortest.
        let fifths = if rows <= 8 { 1 } else { 4 };
        let memory = (budget.search_left() / 16).clamp(USUAL_MEMORY, MAX_MEMORY) as usize;
        Self { memory, reserve: budget.search_left() / 5 * fifths }
    }

    fn spare(self, budget: &Budget) -> u64 {
        budget.search_left().saturating_sub(self.reserve)
    }

    /// Charges the work, if it leaves the reserve whole.
    fn afford(self, work: u64, budget: &mut Budget) -> Result<bool, Stop> {
        Ok(work <= self.spare(budget) && budget.try_search(work)?)
    }
}

struct Query<'a> {
    problem: &'a Problem,
    moves: Moves,
    known: usize,
    limits: Limits,
}

impl Query<'_> {
    /// Keys forget the order of the rows, so each operation is found again on the real matrix.
    fn retrace(
        &self,
        space: &mut impl Space,
        keys: &[Vec<u64>],
        budget: &Budget,
    ) -> Result<Outcome, Stop> {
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
        Ok(Outcome::Shortest(route))
    }
}
