//! Applying a game's effect many times over. A pattern must have the board's size.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::polynomial::Polynomial;
use super::rowcol::RowCol;
use super::split::Factor;
use super::stencil::Stencil;
use super::torus::TorusPower;
use super::{Game, Moves, Part, row};
use crate::algebra::{self, Budget, Grid, Size, Stop};

/// What is done to a grid each time.
#[derive(Clone, Copy)]
enum Step {
    Effect,
    Tap,
}

impl Game {
    /// `effect` applied `times` times.
    pub fn effect_times(
        &self,
        pattern: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        self.repeat(Step::Effect, pattern, times, budget)
    }

    /// Takes a board's effect away from it, `times` times.
    pub fn tap_times(
        &self,
        board: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        self.repeat(Step::Tap, board, times, budget)
    }

    fn repeat(
        &self,
        step: Step,
        grid: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        match self.moves() {
            // Any faster way first spends a few effects on getting ready.
            _ if times.bits() <= 2 => self.repeat_plainly(step, grid, times, budget),
            Moves::Table { .. } => self.repeat_plainly(step, grid, times, budget),
            Moves::RowCol => self.repeat_rowcol(step, grid, times, budget),
            Moves::Shape(_) => match self.factors().as_slice() {
                [whole] => whole.repeat(step, grid, times, budget),
                factors => {
                    let mut sum = Grid::zeros(self.modulus, self.size);
                    for factor in factors {
                        let part = grid.lifted(factor.game.modulus);
                        factor.add_to(&mut sum, &factor.repeat(step, &part, times, budget)?);
                    }
                    Ok(sum)
                }
            },
        }
    }

    /// One step after another, or by a power of the matrix if that is less work.
    fn repeat_plainly(
        &self,
        step: Step,
        grid: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        let cells = self.size.area();
        let product_work = (cells as u64).pow(2).saturating_mul(row::run_work(self.modulus, cells));
        let walk_work = self.walk_work(times);
        let fits = Size::new(cells, cells).within_limit().is_ok();
        if fits && product_work.saturating_mul(times.bits()) < walk_work {
            let system = self.system(budget)?;
            let matrix = match step {
                Step::Effect => system,
                Step::Tap => Grid::identity(self.modulus, cells).minus(&system),
            };
            let (power, column) = (algebra::power(&matrix, times, budget)?, Size::new(cells, 1));
            return Ok(
                algebra::multiply(&power, &grid.reshaped(column), budget)?.reshaped(self.size)
            );
        }
        budget.spend(walk_work)?;
        let (mut grid, step_work) = (grid.clone(), self.effect_work());
        for _ in 0..times.to_u64().ok_or(Stop::OverBudget)? {
            grid = match step {
                Step::Effect => self.effect(&grid),
                Step::Tap => grid.minus(&self.effect(&grid)),
            };
            budget.advance(step_work)?;
        }
        Ok(grid)
    }

    fn walk_work(&self, times: &BigUint) -> u64 {
        times.to_u64().unwrap_or(u64::MAX).saturating_mul(self.effect_work())
    }

    /// Every power of this system is a polynomial in it of degree 3.
    fn repeat_rowcol(
        &self,
        step: Step,
        grid: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        let rowcol = RowCol::new(self.modulus, self.size);
        let annihilator = rowcol.annihilator();
        let work = annihilator.power_work(times) + annihilator.degree() as u64 * rowcol.work();
        budget.spend(work)?;
        let once = match step {
            Step::Effect => [0, 1],
            Step::Tap => [1, self.modulus.neg(1)],
        };
        let power = Polynomial::new(self.modulus, &once).power(times, &annihilator);
        let mut sum = Grid::zeros(self.modulus, self.size);
        for term in (0..=power.degree()).rev() {
            sum = rowcol.effect(&sum);
            sum.add_multiple(grid, power.coefficient(term));
        }
        budget.advance(work).map(|()| sum)
    }
}

impl Factor {
    fn repeat(
        &self,
        step: Step,
        grid: &Grid,
        times: &BigUint,
        budget: &mut Budget,
    ) -> Result<Grid, Stop> {
        let stencil = self.game.stencil().map(|stencil| step.stencil(stencil));
        match stencil.as_ref().and_then(|stencil| TorusPower::new(stencil, self.prime, times)) {
            Some(power) if power.work() <= self.game.walk_work(times) => power.apply(grid, budget),
            _ => self.game.repeat_plainly(step, grid, times, budget),
        }
    }
}

impl Step {
    /// The shape whose effect is this step of a game with the given one.
    fn stencil(self, moves: Stencil) -> Stencil {
        let negated = |&part: &Part| Part { weight: moves.modulus.neg(part.weight), ..part };
        match self {
            Self::Effect => moves,
            Self::Tap => {
                moves.with_parts(moves.parts.iter().map(negated).chain([Part::once((0, 0))]))
            }
        }
    }
}
