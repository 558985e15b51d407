//! The operations that a search has to try.
//!
//! A swap can be put off until after any other operation by renumbering that one's rows, and a
//! scaling until after an addition by changing its multiple. So some shortest route does them last.

use crate::algebra::{Budget, Modulus, Stop};
use crate::puzzle::rowops::{Form, Operation, Problem};

/// With more than this, not even two layers of a search could be afforded.
const MAX_MOVES: u64 = 1 << 19;
const WORK_TO_LIST_MOVE: u64 = 100;

pub(super) struct Moves {
    operations: Vec<Operation>,
    /// How many of the operations are needed anywhere. The rest are only for the end of a route.
    anywhere: usize,
}

impl Moves {
    /// `None` if there are too many to search.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let (modulus, rows, allowed) = (problem.modulus(), problem.core.rows(), problem.allowed);
        let factors = 1..if allowed.combine { modulus.get() } else { 2 };
        // Scaling at the end does nothing for an echelon form.
        let scales = allowed.scale && !(allowed.combine && problem.form == Form::Echelon);
        let units = 2..if scales { modulus.get() } else { 2 };
        let each_row = (rows as u64).saturating_mul(factors.end.into()) + u64::from(units.end);
        let count = each_row.saturating_mul(rows as u64);
        if count > MAX_MOVES || !budget.try_search(count * WORK_TO_LIST_MOVE)? {
            return Ok(None);
        }
        let pairs = (0..rows).flat_map(|first| (0..rows).map(move |second| (first, second)));
        let mut operations = Vec::new();
        for (target, source) in pairs.clone().filter(|(target, source)| target != source) {
            let add = |factor| Operation::Add { target, source, factor };
            operations.extend(factors.clone().map(add));
        }
        let additions = operations.len();
        for factor in units.filter(|&factor| modulus.is_unit(factor)) {
            operations.extend((0..rows).map(|row| Operation::Scale { row, factor }));
        }
        let anywhere = if allowed.combine { additions } else { operations.len() };
        let swaps = pairs.filter(|(first, second)| allowed.swap && first < second);
        operations.extend(swaps.map(|(first, second)| Operation::Swap(first, second)));
        budget.advance(count * WORK_TO_LIST_MOVE)?;
        Ok(Some(Self { operations, anywhere }))
    }

    pub fn inverses(&self, modulus: Modulus) -> Self {
        let operations = self.operations.iter().map(|operation| operation.inverse(modulus));
        Self { operations: operations.collect(), anywhere: self.anywhere }
    }

    pub fn available(&self, at_the_end: bool) -> &[Operation] {
        if at_the_end { &self.operations } else { &self.operations[..self.anywhere] }
    }
}
