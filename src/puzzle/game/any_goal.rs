//! `goal any`: a game in which two changes are the same if they differ by a constant.
//!
//! Every question is answered by asking the plain game a few times, so that each of its solvers
//! serves here too. The quiet patterns are then all those that add one amount to every cell.

use std::collections::HashMap;

use num_integer::Integer;

use super::{Game, Reach};
use crate::algebra::{self, Budget, Grid, Linear, Size, Stop};

/// The least amount that presses can add to every cell. It divides the modulus.
pub(super) struct EvenStep {
    pub amount: u32,
    pub pattern: Grid,
}

impl Game {
    pub fn with_any_goal(&self, has_any_goal: bool) -> Self {
        Self { has_any_goal, ..self.clone() }
    }

    pub fn has_any_goal(&self) -> bool {
        self.has_any_goal
    }

    /// How many boards count as the goal.
    pub fn goal_count(&self) -> u32 {
        if self.has_any_goal { self.modulus.get() } else { 1 }
    }

    /// Of the changes that count as this one, one that touches the fewest cells. It is the same
    /// for all of them.
    pub fn least_change(&self, change: Grid) -> Grid {
        if !self.has_any_goal {
            return change;
        }
        let mut tally = HashMap::new();
        for (cell, entry) in change.entries().enumerate() {
            tally.entry(entry).or_insert((0_usize, std::cmp::Reverse(cell))).0 += 1;
        }
        let commonest = tally.into_iter().max_by_key(|&(_, rank)| rank).map_or(0, |(it, _)| it);
        change.minus(&self.constant(commonest))
    }

    pub(super) fn constant(&self, value: u32) -> Grid {
        Grid::filled(self.modulus, self.size, value)
    }

    /// Each witness of the plain game rules out at least half of the constants that are left. If it
    /// rules out the last, the witnesses so far add up to one whose dot product with ones is 0.
    pub(super) fn solve_to_any(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        budget.spend_now(20 * self.size.area() as u64)?;
        let (plain, ones) = (self.with_any_goal(false), self.constant(1));
        let change = self.least_change(change.clone());
        let (mut constant, mut witnesses) = (0, Vec::new());
        loop {
            match plain.solve(&change.minus(&self.constant(constant)), budget)? {
                Reach::Witness(witness) => witnesses.push(witness),
                found => return Ok(found),
            }
            let sums = witnesses.iter().map(|witness| witness.dot(&ones));
            let sums = Grid::from_entries(self.modulus, Size::new(witnesses.len(), 1), sums);
            let wanted: Vec<_> = witnesses.iter().map(|witness| witness.dot(&change)).collect();
            match algebra::solve(&sums, &wanted, budget)? {
                Linear::Solution(found) => constant = found[0],
                Linear::Witness(weights) => {
                    let mut sum = self.constant(0);
                    witnesses
                        .iter()
                        .zip(weights)
                        .for_each(|(it, times)| sum.add_multiple(it, times));
                    return Ok(Reach::Witness(sum));
                }
            }
        }
    }

    /// `None` if presses cannot change every cell alike.
    pub(super) fn even_step(&self, budget: &mut Budget) -> Result<Option<EvenStep>, Stop> {
        let (plain, m) = (self.with_any_goal(false), self.modulus.get());
        let mut amount = 1;
        while amount < m {
            let change = self.constant(amount);
            match plain.solve(&change, budget)? {
                Reach::Pattern(pattern) => return Ok(Some(EvenStep { amount, pattern })),
                Reach::Witness(witness) => amount *= m / witness.dot(&change).gcd(&m),
            }
        }
        Ok(None)
    }

    /// How many constants presses can add to the board, 0 among them.
    pub(super) fn constants_reached(&self, budget: &mut Budget) -> Result<u32, Stop> {
        let step = if self.has_any_goal { self.even_step(budget)? } else { None };
        Ok(step.map_or(1, |step| self.modulus.get() / step.amount))
    }

    /// The Howell form of the patterns that change every cell alike.
    pub(super) fn even_patterns(&self, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        let quiet = self.with_any_goal(false).quiet_basis(budget)?;
        let Some(step) = self.even_step(budget)? else { return Ok(quiet) };
        let mut columns = step.pattern.reshaped(Size::new(self.move_count(), 1));
        if let Some(quiet) = quiet {
            budget.room_for(Size::new(quiet.rows() + 1, quiet.cols()))?;
            columns = quiet.transposed().augmented(&columns);
        }
        algebra::howell(&columns.transposed(), budget).map(Some)
    }
}
