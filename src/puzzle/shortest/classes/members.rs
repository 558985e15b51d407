//! The members of a coset mod 2, each named by its choice of quiet patterns, one bit for each.

use super::super::coset::Coset;
use crate::algebra::Grid;

/// One table holds every sum of this many quiet patterns.
const TABLE_BITS: usize = 4;

pub struct Members<'a> {
    pub coset: &'a Coset,
    /// For each move, the quiet patterns that press it.
    pub columns: Vec<u128>,
    sums: Vec<Vec<Grid>>,
}

impl<'a> Members<'a> {
    pub fn new(coset: &'a Coset) -> Self {
        let sums_of = |rows: &[Grid]| {
            let mut sums = vec![coset.offset.scaled(0)];
            for row in rows {
                sums.extend(sums.clone().iter().map(|sum| sum.plus(row)));
            }
            sums
        };
        let sums = coset.quiet.chunks(TABLE_BITS).map(sums_of).collect();
        Self { coset, columns: coset.columns(), sums }
    }

    pub fn bits(&self) -> usize {
        self.coset.quiet.len()
    }

    pub fn pattern(&self, choice: u128) -> Grid {
        let mut pattern = self.coset.offset.clone();
        for (index, sums) in self.sums.iter().enumerate() {
            pattern.add_multiple(&sums[(choice >> (index * TABLE_BITS)) as usize % sums.len()], 1);
        }
        pattern
    }

    /// The work of making a pattern and counting its presses.
    pub fn pattern_work(&self) -> u64 {
        self.coset.row_work() + self.sums.len() as u64 * (8 + self.coset.offset.stride() as u64 / 8)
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
