//! The game as a linear system: solving it and counting, by the fastest way that applies.

use num_bigint::BigUint;

use super::chase::Chase;
use super::rowcol::RowCol;
use super::{Game, Moves};
use crate::algebra::{self, Budget, Grid, Linear, Size, Stop};

/// Up to this many cells, eliminating takes less time than planning a chase.
const MOST_CELLS_TO_ELIMINATE: usize = 16;

/// Whether presses can add up to a change, with the proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A pattern whose effect is the change.
    Pattern(Grid),
    /// A board whose dot product is 0 with every move, but not with the change.
    Witness(Grid),
}

/// How a game's system is solved.
pub(super) enum Solver {
    Elimination,
    RowCol(RowCol),
    Chase(Chase),
}

impl Game {
    /// The matrix with a row for each cell and a column for each move.
    pub fn system(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        let size = budget.room_for(Size::new(self.size.area(), self.move_count()))?;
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

    /// Finds any one pattern whose effect is `change`, or a witness that there is none.
    pub fn solve(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        if self.has_any_goal {
            return self.solve_to_any(change, budget);
        }
        if let Some(factors) = self.worthwhile_factors() {
            let mut pattern = Grid::zeros(self.modulus, self.size);
            for factor in factors {
                match factor.game.solve(&change.lifted(factor.game.modulus), budget)? {
                    Reach::Pattern(part) => factor.add_to(&mut pattern, &part),
                    Reach::Witness(part) => return Ok(Reach::Witness(factor.alone(&part))),
                }
            }
            return Ok(Reach::Pattern(pattern));
        }
        match self.solver() {
            Solver::Elimination if self.is_idle() => Ok(solve_idle(change)),
            Solver::Elimination => self.solve_by_elimination(change, budget),
            Solver::RowCol(rowcol) => rowcol.solve(change, budget),
            Solver::Chase(chase) => chase.solve(change, budget),
        }
    }

    /// The nullity of the system; for a composite modulus, the largest over its prime factors.
    pub fn nullity(&self, budget: &mut Budget) -> Result<usize, Stop> {
        self.modulus.factors().into_iter().try_fold(0, |largest, (prime, _)| {
            let game = self.reduced(prime);
            let even = usize::from(game.constants_reached(budget)? > 1);
            Ok((game.prime_nullity(budget)? + even).max(largest))
        })
    }

    /// How many patterns have no effect.
    pub fn quiet_count(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        Ok(self.count(|_, quiet| quiet, budget)? * self.constants_reached(budget)?)
    }

    /// How many changes presses can add up to.
    pub fn reachable_count(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        let unreached = self.goal_count() / self.constants_reached(budget)?;
        Ok(self.count(|all, quiet| all - quiet, budget)? * unreached)
    }

    pub fn all_solvable(&self, budget: &mut Budget) -> Result<bool, Stop> {
        let equations = self.size.area() - usize::from(self.has_any_goal);
        let Some(spare_moves) = self.move_count().checked_sub(equations) else { return Ok(false) };
        Ok(self.nullity(budget)? == spare_moves)
    }

    pub(super) fn solver(&self) -> Solver {
        if self.is_eliminated() {
            return Solver::Elimination;
        }
        match self.stencil() {
            Some(stencil) => Chase::best(&stencil).map_or(Solver::Elimination, Solver::Chase),
            None => Solver::RowCol(RowCol::new(self.modulus, self.size)),
        }
    }

    /// Whether the game is so small, or has so little structure, that nothing beats elimination.
    pub(super) fn is_eliminated(&self) -> bool {
        self.size.area() <= MOST_CELLS_TO_ELIMINATE || matches!(self.moves(), Moves::Table { .. })
    }

    /// Whether the moves are a shape that changes nothing, as one may be mod a factor.
    fn is_idle(&self) -> bool {
        self.stencil().is_some_and(|stencil| stencil.parts.is_empty())
    }

    fn solve_by_elimination(&self, change: &Grid, budget: &mut Budget) -> Result<Reach, Stop> {
        if let Some(peeling) = self.peeling(budget)? {
            return peeling.solve(change, budget);
        }
        let system = self.system(budget)?;
        Ok(match algebra::solve(&system, &change.entries().collect::<Vec<_>>(), budget)? {
            Linear::Solution(presses) => {
                Reach::Pattern(Grid::from_entries(self.modulus, self.pattern_size(), presses))
            }
            Linear::Witness(weights) => {
                Reach::Witness(Grid::from_entries(self.modulus, self.size, weights))
            }
        })
    }

    pub(super) fn kernel_by_elimination(&self, budget: &mut Budget) -> Result<Grid, Stop> {
        match self.peeling(budget)? {
            Some(peeling) => peeling.kernel(budget),
            None => algebra::kernel(&self.system(budget)?, budget),
        }
    }

    fn prime_nullity(&self, budget: &mut Budget) -> Result<usize, Stop> {
        match self.solver() {
            Solver::Elimination if self.is_idle() => Ok(self.size.area()),
            Solver::Elimination => match self.peeling(budget)? {
                Some(peeling) => peeling.nullity(budget),
                None => algebra::nullity(&self.system(budget)?, budget),
            },
            Solver::RowCol(rowcol) => rowcol.quiet_exponent(self.modulus.get(), budget),
            Solver::Chase(chase) => chase.nullity(budget),
        }
    }

    /// The product of a power of each prime factor. `exponent` picks it from the exponents in the
    /// numbers of all patterns and of quiet ones.
    fn count(
        &self,
        exponent: impl Fn(usize, usize) -> usize,
        budget: &mut Budget,
    ) -> Result<BigUint, Stop> {
        let mut count = BigUint::from(1_u8);
        for factor in self.factors() {
            let (game, prime) = (&factor.game, factor.prime);
            let quiet = match game.solver() {
                _ if factor.exponent == 1 => game.prime_nullity(budget)?,
                Solver::RowCol(rowcol) => rowcol.quiet_exponent(prime, budget)?,
                Solver::Chase(chase) => {
                    chase.quiet_borders(budget)?.map_or(0, |form| span_exponent(&form, prime))
                }
                Solver::Elimination => span_exponent(&game.kernel_by_elimination(budget)?, prime),
            };
            let exponent = exponent(factor.exponent as usize * self.move_count(), quiet);
            count *= power(prime, exponent, budget)?;
        }
        Ok(count)
    }
}

/// Where presses change nothing, any cell that has to change is a witness.
fn solve_idle(change: &Grid) -> Reach {
    let mut grid = Grid::zeros(change.modulus(), change.size());
    match (0..change.rows()).find_map(|row| Some((row, change.leading_column(row)?))) {
        None => Reach::Pattern(grid),
        Some((row, col)) => {
            grid.set(row, col, 1);
            Reach::Witness(grid)
        }
    }
}

/// Mod a power of `prime`, the rows of a Howell form span `prime` to this power vectors.
pub(super) fn span_exponent(form: &Grid, prime: u32) -> usize {
    let pivots = (0..form.rows()).filter_map(|row| Some(form.get(row, form.leading_column(row)?)));
    pivots.map(|pivot| (form.modulus().get() / pivot).ilog(prime) as usize).sum()
}

fn power(base: u32, exponent: usize, budget: &mut Budget) -> Result<BigUint, Stop> {
    if base == 2 {
        return Ok(BigUint::from(1_u8) << exponent);
    }
    let words = exponent as u64 * u64::from(base.ilog2() + 1) / 64;
    let work = 10 * words * words.isqrt();
    budget.spend(work)?;
    let power = num_traits::pow(BigUint::from(base), exponent);
    budget.advance(work).map(|()| power)
}
