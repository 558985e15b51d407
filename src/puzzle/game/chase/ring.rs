//! The border's system as polynomials, mod a prime, in quadratic time.
//!
//! When the shape's rows are polynomials in one operator t, a row of the board is a polynomial
//! in t too, applied to the row's first cell, and taken modulo t's characteristic polynomial.
//! Chasing commutes with t. So a border of h rows has a system of only h by h polynomials, which
//! Euclid's algorithm brings to triangular form.

use std::{iter, mem};

use super::sweep::Keep;
use super::{Border, Chase};
use crate::algebra::{Budget, Grid, Modulus, Size, Stop};
use crate::puzzle::game::polynomial::Polynomial;
use crate::puzzle::game::stencil::Stencil;
use crate::puzzle::game::{Axis, Part, row};

/// The rows of a leftover, and then those of a border that leaves it.
type Relation = Vec<Polynomial>;

pub(super) struct Ring {
    /// Applies t to each row of a border.
    operator: Stencil,
    characteristic: Polynomial,
    /// Every relation is a combination of these. Each is 0 before its own column, and has there
    /// a divisor of the characteristic polynomial.
    pivots: Vec<Relation>,
}

impl Ring {
    pub fn new(chase: &Chase, budget: &mut Budget) -> Result<Self, Stop> {
        Self::triangular(chase, true, budget)
    }

    pub fn nullity(chase: &Chase, budget: &mut Budget) -> Result<usize, Stop> {
        Ok(Self::triangular(chase, false, budget)?.dimension())
    }

    pub fn work(chase: &Chase, with_borders: bool) -> u64 {
        let height = chase.lead().down.unsigned_abs() as u64;
        let steps = Self::euclid_work(chase, with_borders).saturating_mul(height);
        steps.saturating_add(chase.sweep_work(1)).saturating_mul(height)
    }

    /// The work of clearing one entry of one relation.
    fn euclid_work(chase: &Chase, with_borders: bool) -> u64 {
        let cols = chase.stencil.across.len;
        let entries = chase.lead().down.unsigned_abs() as u64 * (1 + u64::from(with_borders));
        (3 * cols as u64 * row::run_work(chase.stencil.modulus, cols)).saturating_mul(entries)
    }

    fn triangular(chase: &Chase, with_borders: bool, budget: &mut Budget) -> Result<Self, Stop> {
        budget.spend(Self::work(chase, with_borders))?;
        let Stencil { modulus, across, .. } = chase.stencil;
        let height = chase.lead().down.unsigned_abs();
        let steps: &[isize] = if across.wraps { &[1] } else { &[-1, 1] };
        let parts = steps.iter().map(|&right| Part::once((0, right)));
        let mut ring = Self {
            operator: Stencil::new(modulus, Axis { len: height, wraps: false }, across, parts),
            characteristic: characteristic(modulus, across, budget)?,
            pivots: Vec::new(),
        };
        let mut relations = Vec::new();
        for row in 0..height {
            let mut dot = Grid::zeros(modulus, Size::new(1, height * across.len));
            dot.set(0, row * across.len, 1);
            let leftover = chase.sweep(&dot, 1, None, Keep::Leftover, budget)?;
            let mut relation = ring.polynomials(&leftover, budget)?;
            if with_borders {
                relation.resize(2 * height, Polynomial::zero(modulus));
                relation[height + row].add_term(0, 1);
            }
            relations.push(relation);
        }
        for col in 0..relations.first().map_or(0, Vec::len) {
            let pivot = ring.clear_column(&mut relations, col, budget)?;
            ring.pivots.push(pivot);
        }
        Ok(ring)
    }

    /// Makes a column of the relations 0, and returns the pivot that stands for what was there.
    fn clear_column(
        &self,
        relations: &mut [Relation],
        col: usize,
        budget: &Budget,
    ) -> Result<Relation, Stop> {
        let mut pivot = vec![Polynomial::zero(self.operator.modulus); relations[0].len()];
        pivot[col] = self.characteristic.clone();
        let step_work = row::run_work(self.operator.modulus, self.operator.across.len);
        for relation in relations {
            while !relation[col].is_zero() {
                reduce(&mut pivot, relation, col);
                mem::swap(&mut pivot, relation);
                budget.advance(2 * step_work * (pivot.len() - col) as u64)?;
            }
            for entry in relation[col + 1..].iter_mut().chain(&mut pivot[col + 1..]) {
                entry.reduce(&self.characteristic);
            }
        }
        Ok(pivot)
    }

    /// Looks for a border whose own leftover cancels this one.
    pub fn cancel(&self, leftover: &Grid, budget: &mut Budget) -> Result<Border, Stop> {
        let (modulus, height) = (self.operator.modulus, self.height());
        budget
            .spend(self.characteristic.product_work().saturating_mul(2 * (height as u64).pow(2)))?;
        let mut rest = self.polynomials(leftover, budget)?;
        rest.resize(2 * height, Polynomial::zero(modulus));
        for (col, pivot) in self.pivots[..height].iter().enumerate() {
            reduce(&mut rest, pivot, col);
            rest.iter_mut().for_each(|entry| entry.reduce(&self.characteristic));
            budget.advance(self.characteristic.product_work())?;
        }
        if rest[..height].iter().all(Polynomial::is_zero) {
            return Ok(Border::Solving(flattened(&self.rows(&rest[height..]))));
        }
        let upside_down = leftover.mirrored().reshaped(self.operator.size());
        let quiet = self.quiet_borders(budget)?.find(|border| border.dot(&upside_down) != 0);
        Ok(Border::Refuting(flattened(&quiet.expect("what has no solution has a witness"))))
    }

    /// A basis of the borders that leave nothing, one a row, unless only 0 does.
    pub fn kernel(&self, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
        let size = Size::new(self.dimension(), self.operator.size().area());
        row::within_memory(self.operator.modulus, size)?;
        let mut basis = Grid::zeros(self.operator.modulus, size);
        for (index, border) in self.quiet_borders(budget)?.enumerate() {
            row::add_flattened((&mut basis, index), &border);
        }
        Ok((size.rows > 0).then_some(basis))
    }

    /// A basis of the borders that leave nothing, each in its rows.
    fn quiet_borders(
        &self,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = Grid> + use<'_>, Stop> {
        let (height, cols) = (self.height(), self.operator.across.len);
        budget.spend(
            self.operator.work().saturating_mul((height * cols + self.dimension()) as u64),
        )?;
        Ok(self.pivots.iter().enumerate().skip(height).flat_map(move |(col, pivot)| {
            let next = |border: &Grid| Some(self.operator.effect(border));
            iter::successors(Some(self.rows(&pivot[height..])), next)
                .take(cols - pivot[col].degree())
        }))
    }

    fn height(&self) -> usize {
        self.operator.down.len
    }

    /// The dimension of the leftovers that no border cancels, and so of the kernel.
    fn dimension(&self) -> usize {
        (0..self.height()).map(|col| self.pivots[col][col].degree()).sum()
    }

    /// The polynomial of each row of a border or a leftover.
    fn polynomials(&self, flat: &Grid, budget: &Budget) -> Result<Vec<Polynomial>, Stop> {
        let Stencil { modulus, across, .. } = self.operator;
        let polynomial = |row: usize| {
            let entry = |col| flat.get(0, row * across.len + col);
            if across.wraps {
                Ok(Polynomial::from_row(flat.slice(0..1, row * across.len..(row + 1) * across.len)))
            } else {
                fibonacci_sum(modulus, across.len, entry, budget)
            }
        };
        (0..self.height()).map(polynomial).collect()
    }

    /// The rows that the polynomials make of their first cells, by Horner's rule.
    fn rows(&self, polynomials: &[Polynomial]) -> Grid {
        let mut rows = Grid::zeros(self.operator.modulus, self.operator.size());
        let degree = polynomials.iter().map(Polynomial::degree).max().unwrap_or(0);
        for power in (0..=degree).rev() {
            rows = self.operator.effect(&rows);
            for (row, polynomial) in polynomials.iter().enumerate() {
                let term = polynomial.coefficient(power);
                rows.set(row, 0, self.operator.modulus.add(rows.get(row, 0), term));
            }
        }
        rows
    }
}

/// Takes multiples of `pivot` from `relation`, to leave a remainder in column `col`.
fn reduce(relation: &mut [Polynomial], pivot: &[Polynomial], col: usize) {
    let (entry, later) = relation[col..].split_first_mut().expect("the column exists");
    entry.reduce_with(&pivot[col], |power, weight| {
        for (entry, other) in later.iter_mut().zip(&pivot[col + 1..]) {
            entry.add_multiple(other, power, weight);
        }
    });
}

/// The polynomial that moves the first cell back onto itself, or just off the board.
fn characteristic(modulus: Modulus, across: Axis, budget: &Budget) -> Result<Polynomial, Stop> {
    if across.wraps {
        let mut polynomial = Polynomial::new(modulus, &[modulus.neg(1)]);
        polynomial.add_term(across.len, 1);
        Ok(polynomial)
    } else {
        fibonacci_sum(modulus, across.len + 1, |col| u32::from(col == across.len), budget)
    }
}

/// The sum of `entry(k)` times f_k, where f_0 = 1, f_1 = t and f_(k+1) = t·f_k − f_(k−1). In a
/// flat row, f_k takes the first cell to cell k.
fn fibonacci_sum(
    modulus: Modulus,
    len: usize,
    entry: impl Fn(usize) -> u32,
    budget: &Budget,
) -> Result<Polynomial, Stop> {
    // Clenshaw's recurrence, with every other pair of terms negated so that it adds in place.
    let signed = |value, negative| if negative { modulus.neg(value) } else { value };
    let (mut newer, mut older) = (Polynomial::zero(modulus), Polynomial::zero(modulus));
    for index in (0..len).rev() {
        older.add_multiple(&newer, 1, signed(1, index % 2 == 1));
        older.add_term(0, signed(entry(index), index % 4 >= 2));
        mem::swap(&mut newer, &mut older);
        if index.is_multiple_of(1024) {
            budget.advance(0)?;
        }
    }
    Ok(newer)
}

fn flattened(rows: &Grid) -> Grid {
    rows.reshaped(Size::new(1, rows.size().area()))
}
