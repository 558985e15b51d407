//! Applying a game's effect many times over. A pattern must have the board's size.

use num_bigint::BigUint;

use super::Game;
use crate::algebra::{self, Budget, Grid, Size, Stop};

impl Game {
    /// `effect` applied `times` times.
    pub fn effect_times(
        &self,
        pattern: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        self.apply_power(&self.system(budget)?, pattern, times, budget)
    }

    /// Takes a board's effect away from it, `times` times.
    pub fn tap_times(
        &self,
        board: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        let system = self.system(budget)?;
        let tap = Grid::identity(self.modulus, system.rows()).minus(&system);
        self.apply_power(&tap, board, times, budget)
    }

    /// The least number of times, from 1, that `effect` must be applied to return every pattern.
    /// A singular game has none.
    pub fn period(&self, budget: &mut Budget) -> Result<Option<BigUint>, Stop> {
        if self.nullity(budget)? > 0 {
            return Ok(None);
        }
        let system = self.system(budget)?;
        let identity = Grid::identity(self.modulus, system.rows());
        let (mut power, mut period) = (system.clone(), 1_u64);
        while power != identity {
            power = algebra::multiply(&power, &system, budget)?;
            period += 1;
        }
        Ok(Some(period.into()))
    }

    fn apply_power(
        &self,
        matrix: &Grid,
        grid: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        let power = algebra::power(matrix, times, budget)?;
        let column = grid.reshaped(Size::new(self.size.area(), 1));
        Ok(algebra::multiply(&power, &column, budget)?.reshaped(self.size))
    }
}
