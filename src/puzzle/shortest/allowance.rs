//! A share of the search budget, for searches whose cost is not known beforehand.

use crate::algebra::{Budget, Stop};

/// Work is taken from the budget in portions of about this size.
const PORTION: u64 = 1 << 16;

/// Why a search ended before it was complete.
pub enum Halt {
    Spent,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub struct Allowance<'a> {
    budget: &'a mut Budget,
    /// What may still be taken from the budget.
    untaken: u64,
    /// What was taken and is not yet used.
    in_hand: u64,
}

impl<'a> Allowance<'a> {
    /// Lets `search` use up to `work`. Running out is no error: it keeps what it has found.
    pub fn run(
        budget: &'a mut Budget,
        work: u64,
        search: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Stop> {
        let untaken = work.min(budget.search_left());
        match search(&mut Self { budget, untaken, in_hand: 0 }) {
            Ok(()) | Err(Halt::Spent) => Ok(()),
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    }

    pub fn left(&self) -> u64 {
        self.untaken + self.in_hand
    }

    /// Charges a long piece of work. The caller reports it as done to the budget that this returns.
    pub fn reserve(&mut self, work: u64) -> Result<&Budget, Halt> {
        if work > self.untaken || !self.budget.try_search(work)? {
            return Err(Halt::Spent);
        }
        self.untaken -= work;
        Ok(self.budget)
    }

    pub fn charge(&mut self, work: u64) -> Result<(), Halt> {
        if work > self.in_hand {
            let portion = work.max(PORTION).min(self.untaken);
            if work > self.left() || !self.budget.try_search(portion)? {
                return Err(Halt::Spent);
            }
            self.budget.advance(portion)?;
            self.untaken -= portion;
            self.in_hand += portion;
        }
        self.in_hand -= work;
        Ok(())
    }
}
