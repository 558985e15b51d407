//! The game as a linear system: solving, counting and quiet patterns.

use num_bigint::BigUint;

use super::Game;
use crate::algebra::{self, Budget, Grid, Linear, Size, Stop};

/// Whether presses can add up to a change, with the proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A pattern whose effect is the change.
    Pattern(Grid),
    /// A board whose dot product is 0 with every move, but not with the change.
    Witness(Grid),
}

impl Game {
    /// The matrix with a row for each cell and a column for each move.
    pub fn system(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        let size = Size::new(self.size.area(), self.move_count()).within_limit()?;
        budget.spend(size.area() as u64)?;
        let mut system = Grid::zeros(self.modulus, size);
        for index in 0..size.cols {
            for (cell, weight) in self.touched(index) {
                system.set(cell, index, weight);
            }
        }
        budget.advance(size.area() as u64)?;
        Ok(system)
    }

    pub fn solve(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        let wanted: Vec<u32> = change.entries().collect();
        Ok(match algebra::solve(&self.system(budget)?, &wanted, budget)? {
            Linear::Solution(presses) => {
                Reach::Pattern(Grid::from_entries(self.modulus, self.pattern_size(), presses))
            }
            Linear::Witness(weights) => {
                Reach::Witness(Grid::from_entries(self.modulus, self.size, weights))
            }
        })
    }

    /// The nullity of the system; for a composite modulus, the largest over its prime factors.
    pub fn nullity(&self, budget: &mut Budget) -> Result<usize, Stop> {
        algebra::nullity(&self.system(budget)?, budget)
    }

    /// How many patterns have no effect.
    pub fn quiet_count(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        Ok(self.quiet_basis(budget)?.map_or(1_u8.into(), |basis| algebra::span_size(&basis)))
    }

    /// How many changes presses can add up to.
    pub fn reachable_count(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        let quiet = self.quiet_count(budget)?;
        Ok(BigUint::from(self.modulus.get()).pow(self.move_count() as u32) / quiet)
    }

    pub fn all_solvable(&self, budget: &mut Budget) -> Result<bool, Stop> {
        Ok(self.nullity(budget)? + self.size.area() == self.move_count())
    }

    /// Row `index` of [`Game::quiet_basis`] as a pattern, if there are that many.
    pub fn quiet(&self, index: usize, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        let basis = self.quiet_basis(budget)?.filter(|basis| index < basis.rows());
        Ok(basis
            .map(|basis| Grid::from_entries(self.modulus, self.pattern_size(), basis.row(index))))
    }

    /// The Howell form of the patterns with no effect, one a row, unless only 0 has none.
    pub fn quiet_basis(&self, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        let kernel = algebra::kernel(&self.system(budget)?, budget)?;
        Ok((!kernel.is_zero()).then_some(kernel))
    }
}
