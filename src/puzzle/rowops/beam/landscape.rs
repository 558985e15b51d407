//! What the beam walks on: matrices, the steps between them, and a score to bring down.

use crate::algebra::{self, Budget, Modulus, Stop};
use crate::puzzle::rowops::elimination::cancelling_factor;
use crate::puzzle::rowops::{Form, Operation, Problem};

/// The rows of the matrix and, if it has an inverse, the columns of that. Both end as the identity,
/// and a step that thins out both is far more likely to be a good one.
pub(super) type State = Vec<u32>;

pub(super) struct Landscape<'a> {
    problem: &'a Problem,
    modulus: Modulus,
    rows: usize,
    cols: usize,
    pub start: State,
    /// The score of a row by its number of faults. It is concave, to favour finishing rows.
    penalties: Vec<u64>,
}

impl<'a> Landscape<'a> {
    pub fn new(problem: &'a Problem, budget: &mut Budget) -> Result<Self, Stop> {
        let core = &problem.core;
        let (rows, cols) = (core.rows(), core.cols());
        let mut start: State = core.entries().collect();
        if problem.form == Form::Reduced && rows == cols {
            let inverse =
                algebra::inverse(core, budget)?.expect("the core reduces to the identity");
            start.extend(inverse.transposed().entries());
        }
        let penalties = (0..=2 * cols as u64).map(|faults| (faults << 16).isqrt()).collect();
        Ok(Self { problem, modulus: core.modulus(), rows, cols, start, penalties })
    }

    /// The score of each row of the state.
    pub fn scores(&self, state: &State) -> Vec<u64> {
        state
            .chunks_exact(self.cols)
            .enumerate()
            .map(|(row, entries)| self.score(row, entries))
            .collect()
    }

    /// The operations on `target` that are worth trying.
    pub fn list_operations(&self, state: &State, target: usize, operations: &mut Vec<Operation>) {
        let (modulus, allowed) = (self.modulus, self.problem.allowed);
        let entry = |row: usize, col: usize| state[row * self.cols + col];
        operations.clear();
        for source in (0..self.rows).filter(|&source| source != target) {
            let add = |factor| Operation::Add { target, source, factor };
            if !allowed.combine {
                operations.push(add(1));
            } else if modulus.get() as usize <= self.cols + 1 {
                operations.extend((1..modulus.get()).map(add));
            } else {
                let mending = (0..self.cols).filter_map(|col| {
                    let excess = modulus.sub(entry(target, col), u32::from(col == target));
                    cancelling_factor(modulus, excess, entry(source, col))
                });
                operations.extend(mending.filter(|&factor| factor != 0).map(add));
            }
            if allowed.swap && source < target {
                operations.push(Operation::Swap(source, target));
            }
        }
        if allowed.scale && target < self.cols {
            let factor = modulus.inverse(entry(target, target)).filter(|&factor| factor != 1);
            operations.extend(factor.map(|factor| Operation::Scale { row: target, factor }));
        }
    }

    pub fn after(&self, state: &State, operation: Operation) -> State {
        let mut next = state.clone();
        self.for_changed_rows(state, operation, &mut vec![0; self.cols], |row, entries| {
            next[row * self.cols..][..self.cols].copy_from_slice(entries);
        });
        next
    }

    /// Calls `report` with the number and the new entries of each row of the state that changes.
    pub fn for_changed_rows(
        &self,
        state: &State,
        operation: Operation,
        changed: &mut [u32],
        mut report: impl FnMut(usize, &[u32]),
    ) {
        let modulus = self.modulus;
        let mirrored = (state.len() > self.rows * self.cols).then(|| match operation {
            Operation::Add { target, source, factor } => {
                Operation::Add { target: source, source: target, factor: modulus.neg(factor) }
            }
            _ => operation.inverse(modulus),
        });
        for (offset, operation) in [(0, Some(operation)), (self.rows, mirrored)] {
            let entries = |row: usize| &state[(offset + row) * self.cols..][..self.cols];
            match operation {
                Some(Operation::Swap(first, second)) => {
                    report(offset + first, entries(second));
                    report(offset + second, entries(first));
                }
                Some(Operation::Scale { row, factor }) => {
                    changed.fill(0);
                    add_multiple(modulus, changed, entries(row), factor);
                    report(offset + row, changed);
                }
                Some(Operation::Add { target, source, factor }) => {
                    changed.copy_from_slice(entries(target));
                    add_multiple(modulus, changed, entries(source), factor);
                    report(offset + target, changed);
                }
                None => {}
            }
        }
    }

    /// How far a row of the state is from what the form asks of it.
    pub fn score(&self, row: usize, entries: &[u32]) -> u64 {
        let row = if row < self.rows { row } else { row - self.rows };
        let weight = |entries: &[u32]| entries.iter().filter(|&&entry| entry != 0).count();
        let faults = match (self.problem.form, entries.get(row)) {
            (Form::Reduced, Some(0)) => weight(entries) + 1,
            (Form::Reduced, Some(1)) => weight(entries) - 1,
            (Form::Reduced, _) => weight(entries),
            (Form::Echelon, _) => {
                let left = &entries[..row.min(self.cols)];
                weight(left) + left.iter().skip_while(|&&entry| entry == 0).count()
            }
        };
        self.penalties[faults]
    }
}

fn add_multiple(modulus: Modulus, target: &mut [u32], source: &[u32], factor: u32) {
    let pairs = target.iter_mut().zip(source);
    if factor == 1 {
        pairs.for_each(|(entry, &added)| *entry = modulus.add(*entry, added));
    } else if factor == modulus.neg(1) {
        pairs.for_each(|(entry, &added)| *entry = modulus.sub(*entry, added));
    } else {
        pairs.for_each(|(entry, &added)| *entry = modulus.add(*entry, modulus.mul(factor, added)));
    }
}

/// The work of scoring every step from one state.
pub(super) fn work_per_state(problem: &Problem) -> u64 {
    let (rows, cols) = (problem.core.rows() as u64, problem.core.cols() as u64);
    let m = u64::from(problem.modulus().get());
    let per_step = 16 + 3 * cols;
    let per_pair = match problem.allowed.combine {
        true if m > cols + 1 => cols * (per_step + 8 * u64::from(m.ilog2())),
        true => (m - 1) * per_step,
        false => per_step,
    };
    (rows * rows).saturating_mul(per_pair + per_step / 2).saturating_add(500)
}
