//! The members of a coset mod 2, each named by its choice of quiet patterns, one bit for each.

use super::super::coset::Coset;
use super::echelon::ones;
use crate::algebra::Grid;

pub struct Members<'a> {
    pub coset: &'a Coset,
    /// For each move, the quiet patterns that press it.
    pub columns: Vec<u128>,
}

impl<'a> Members<'a> {
    pub fn new(coset: &'a Coset) -> Self {
        Self { coset, columns: coset.columns() }
    }

    pub fn bits(&self) -> usize {
        self.coset.quiet.len()
    }

    pub fn pattern(&self, choice: u128) -> Grid {
        let mut pattern = self.coset.offset.clone();
        ones(choice).for_each(|bit| pattern.add_multiple(&self.coset.quiet[bit], 1));
        pattern
    }

    /// The members that differ from `choice` by sums of the independent `steps`.
    pub fn family(&self, choice: u128, steps: &[u128]) -> Coset {
        let row = |&step| self.pattern(step).minus(&self.coset.offset);
        Coset::spanned(self.pattern(choice), steps.iter().map(row).collect())
    }

    /// The choice that makes this sum of quiet patterns, if it is one.
    pub fn choice_for(&self, mut sum: Grid) -> Option<u128> {
        let mut choice = 0;
        for (bit, row) in self.coset.quiet.iter().enumerate() {
            if sum.get(0, row.leading_column(0)?) == 1 {
                sum.add_multiple(row, 1);
                choice |= 1 << bit;
            }
        }
        sum.is_zero().then_some(choice)
    }
}
