//! The period of a game: the order of its system among the invertible matrices.
//!
//! Mod a power of a prime p, the order is that of the system's eigenvalues times a power of p.
//! An eigenvalue of degree d lies in the field of p^d elements, so its order divides p^d − 1.

use std::collections::HashMap;

use num_bigint::BigUint;
use num_integer::Integer;

use super::polynomial::Polynomial;
use super::primes::primes_of_power_less_one;
use super::split::Factor;
use super::{Game, Moves, row};
use crate::algebra::{self, Budget, Grid, Size, Stop};

/// The most memory that the boards met on the way may take.
const MOST_BYTES: usize = 1 << 28;

impl Game {
    /// The least number of times, from 1, that `effect` must be applied to return every pattern.
    /// A singular game has none. A pattern must have the board's size.
    pub fn period(&self, budget: &mut Budget) -> Result<Option<BigUint>, Stop> {
        if self.nullity(budget)? > 0 {
            return Ok(None);
        }
        let mut period = BigUint::from(1_u8);
        for factor in self.factors() {
            period = period.lcm(&factor.period(budget)?);
        }
        Ok(Some(period))
    }

    /// Whether every pattern returns when the dot in the first cell does.
    fn dot_decides(&self) -> bool {
        *self.moves() == Moves::RowCol || self.stencil().is_some_and(|stencil| stencil.unfolds())
    }

    fn dot(&self, cell: usize) -> Grid {
        let mut dot = Grid::zeros(self.modulus, self.size);
        dot.set(cell / self.size.cols, cell % self.size.cols, 1);
        dot
    }

    /// Mod a prime, a polynomial whose roots are the eigenvalues. Each dot's effects are followed
    /// until one is a combination of the boards so far, and that relation is a factor.
    fn eigenvalues(&self, budget: &mut Budget) -> Result<Polynomial, Stop> {
        let (modulus, cells) = (self.modulus, self.size.area());
        let (effect_work, run_work) = (self.effect_work(), row::run_work(modulus, cells));
        let mut product = Polynomial::new(modulus, &[1]);
        // Boards in echelon form by their last cell, each with the polynomial in the system that
        // makes it from the present dot, give or take boards from earlier dots.
        let mut met: HashMap<usize, (Polynomial, Polynomial)> = HashMap::new();
        for cell in 0..if self.dot_decides() { 1 } else { cells } {
            if met.len() == cells {
                break;
            }
            met.values_mut().for_each(|(_, recipe)| *recipe = Polynomial::zero(modulus));
            let mut board = self.dot(cell);
            for power in 0.. {
                if met.len() * board.bytes() > MOST_BYTES {
                    return Err(Stop::OverBudget);
                }
                let work = effect_work + 2 * run_work * (met.len() as u64 + 1);
                budget.spend(work)?;
                let mut rest = Polynomial::from_row(board.reshaped(Size::new(1, cells)));
                let mut recipe = Polynomial::zero(modulus);
                recipe.add_term(power, 1);
                while let Some((earlier, its)) = met.get(&rest.degree()).filter(|_| !rest.is_zero())
                {
                    rest.reduce_with(earlier, |_, weight| recipe.add_multiple(its, 0, weight));
                }
                budget.advance(work)?;
                if rest.is_zero() {
                    product = product.times(&recipe);
                    break;
                }
                met.insert(rest.degree(), (rest, recipe));
                board = self.effect(&board);
            }
        }
        Ok(product)
    }
}

impl Factor {
    fn period(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        let game = &self.game;
        let mut period = order_of_roots(game.reduced(self.prime).eigenvalues(budget)?, budget)?;
        if game.dot_decides() {
            let dot = game.dot(0);
            while game.effect_times(&dot, &period, budget)? != dot {
                period *= self.prime;
            }
        } else {
            let mut power = algebra::power(&game.system(budget)?, &period, budget)?;
            let identity = Grid::identity(game.modulus, power.rows());
            while power != identity {
                power = algebra::power(&power, &self.prime.into(), budget)?;
                period *= self.prime;
            }
        }
        Ok(period)
    }
}

/// The least power that makes every root 1. The modulus is prime, and 0 is no root.
fn order_of_roots(mut rest: Polynomial, budget: &mut Budget) -> Result<BigUint, Stop> {
    let (modulus, prime) = (rest.modulus(), BigUint::from(rest.modulus().get()));
    let mut order = BigUint::from(1_u8);
    // The variable to the power p^degree, which fixes just the roots whose degree divides that.
    let (mut frobenius, mut degree) = (Polynomial::new(modulus, &[0, 1]), 0);
    while rest.degree() > 0 {
        degree += 1;
        if rest.degree() < 2 * degree {
            return Ok(order.lcm(&order_in_field(&rest, rest.degree(), budget)?));
        }
        let work = rest.power_work(&prime) + rest.product_work();
        budget.spend(work)?;
        frobenius = frobenius.power(&prime, &rest);
        let mut moved = frobenius.clone();
        moved.add_term(1, modulus.neg(1));
        let mut found = rest.gcd(&moved);
        budget.advance(work)?;
        if found.degree() > 0 {
            order = order.lcm(&order_in_field(&found, degree, budget)?);
        }
        while found.degree() > 0 {
            rest = rest.quotient(&found);
            found = rest.gcd(&found);
        }
    }
    Ok(order)
}

/// The same for roots that are all different and all of one degree.
fn order_in_field(roots: &Polynomial, degree: usize, budget: &mut Budget) -> Result<BigUint, Stop> {
    let (prime, variable) = (roots.modulus().get(), Polynomial::new(roots.modulus(), &[0, 1]));
    let mut order = num_traits::pow(BigUint::from(prime), degree) - 1_u8;
    for divisor in primes_of_power_less_one(prime, degree, budget)? {
        while order.is_multiple_of(&divisor) {
            let smaller = &order / &divisor;
            budget.spend(roots.power_work(&smaller))?;
            let returns = variable.power(&smaller, roots).is_one();
            budget.advance(roots.power_work(&smaller))?;
            if !returns {
                break;
            }
            order = smaller;
        }
    }
    Ok(order)
}
