//! Gauss–Jordan elimination, a column at a time, with only the allowed operations.

use num_integer::Integer;

use super::multiples::Multiples;
use super::{Allowed, Form, Operation, Problem};
use crate::algebra::{Budget, Grid, Modulus, Stop};

/// A longer route would be of no use to anyone, and would fill the memory.
pub(super) const MAX_OPERATIONS: usize = 1 << 22;

/// The operations for each column that needs any. The problem has no obstacle.
pub(super) fn eliminate(
    problem: &Problem,
    budget: &mut Budget,
) -> Result<Vec<Vec<Operation>>, Stop> {
    let mut elimination = Elimination {
        matrix: problem.core.clone(),
        modulus: problem.modulus(),
        allowed: problem.allowed,
        multiples: Multiples::new(problem.modulus(), problem.allowed),
        row: 0,
        col: 0,
        group: Vec::new(),
        room: MAX_OPERATIONS,
        budget,
    };
    let mut groups = Vec::new();
    for col in 0..problem.core.cols() {
        elimination.col = col;
        if (elimination.row..problem.core.rows()).all(|row| elimination.entry(row) == 0) {
            continue;
        }
        match problem.form {
            Form::Reduced => elimination.reduce_column()?,
            Form::Echelon => elimination.clear_below()?,
        }
        elimination.row += 1;
        if !elimination.group.is_empty() {
            groups.push(std::mem::take(&mut elimination.group));
        }
    }
    Ok(groups)
}

/// The least t with `entry + t * other = 0`, if there is one.
pub(super) fn cancelling_factor(modulus: Modulus, entry: u32, other: u32) -> Option<u32> {
    let common = other.gcd(&modulus.get());
    if !entry.is_multiple_of(common) {
        return None;
    }
    let Some(rest) = Modulus::new(modulus.get() / common) else { return Some(0) };
    Some(rest.mul(rest.neg(entry / common), rest.inverse(other / common)?))
}

struct Elimination<'a> {
    matrix: Grid,
    modulus: Modulus,
    allowed: Allowed,
    multiples: Multiples,
    /// Where the pivot goes.
    row: usize,
    col: usize,
    group: Vec<Operation>,
    room: usize,
    budget: &'a mut Budget,
}

impl Elimination<'_> {
    fn reduce_column(&mut self) -> Result<(), Stop> {
        self.place_one()?;
        let pivot = self.row;
        for row in self.below().chain(0..pivot) {
            self.add(row, pivot, self.modulus.neg(self.entry(row)))?;
        }
        Ok(())
    }

    fn clear_below(&mut self) -> Result<(), Stop> {
        if self.allowed.swap && !self.has_unit(self.row) {
            let unit = self.below().find(|&row| self.has_unit(row));
            let first = (self.row..self.matrix.rows()).find(|&row| self.entry(row) != 0);
            self.swap_in(unit.or(first))?;
        }
        for row in self.below() {
            self.absorb(row)?;
            self.turn_into(0, row, self.row)?;
        }
        Ok(())
    }

    /// Makes the pivot 1.
    fn place_one(&mut self) -> Result<(), Stop> {
        let pivot = self.row;
        if self.allowed.swap {
            self.swap_in(self.better_pivot())?;
        }
        if !self.has_unit(pivot) && (self.allowed.scale || self.unit_below().is_none()) {
            for row in self.below() {
                self.absorb(row)?;
            }
        }
        if self.entry(pivot) == 1 {
            return Ok(());
        }
        if self.allowed.scale {
            let factor = self.modulus.inverse(self.entry(pivot)).expect("the pivot is a unit");
            return self.perform(Operation::Scale { row: pivot, factor });
        }
        // There is a row below: in the last row, the determinant has made the pivot 1.
        if self.unit_below().is_none() {
            self.turn_into(1, pivot + 1, pivot)?;
        }
        self.turn_into(1, pivot, self.unit_below().expect("a unit below the pivot"))
    }

    /// The row to swap with the pivot's.
    fn better_pivot(&self) -> Option<usize> {
        let (row, col) = (self.row, self.col);
        let mut candidates = row..self.matrix.rows();
        if self.allowed.scale {
            return candidates.find(|&row| self.has_unit(row));
        }
        if candidates.len() == 2 && self.matrix.cols() == self.matrix.rows() {
            // This is the last chance to change the sign of the determinant.
            let product =
                |top, bottom| self.modulus.mul(self.entry(top), self.matrix.get(bottom, col + 1));
            let determinant = self.modulus.sub(product(row, row + 1), product(row + 1, row));
            let either_way = self.modulus == Modulus::TWO;
            return (determinant != 1 || either_way && self.entry(row) == 0).then_some(row + 1);
        }
        candidates.find(|&row| self.entry(row) == 1)
    }

    /// Adds enough of `row` to the pivot's row for the pivot to divide the entry of `row`.
    fn absorb(&mut self, row: usize) -> Result<(), Stop> {
        let modulus = self.modulus;
        let (pivot, entry) = (self.entry(self.row), self.entry(row));
        let common = pivot.gcd(&entry).gcd(&modulus.get());
        // Each prime of the modulus rules out one factor in that many, so a small one works.
        let factor = (0..modulus.get())
            .find(|&t| modulus.add(pivot, modulus.mul(t, entry)).gcd(&modulus.get()) == common)
            .expect("two residues have a combination that divides both");
        self.add(self.row, row, factor)
    }

    fn turn_into(&mut self, value: u32, target: usize, source: usize) -> Result<(), Stop> {
        let excess = self.modulus.sub(self.entry(target), value);
        let factor = cancelling_factor(self.modulus, excess, self.entry(source));
        self.add(target, source, factor.expect("the source's entry divides the excess"))
    }

    fn swap_in(&mut self, row: Option<usize>) -> Result<(), Stop> {
        match row {
            Some(row) if row != self.row => self.perform(Operation::Swap(self.row, row)),
            _ => Ok(()),
        }
    }

    fn add(&mut self, target: usize, source: usize, factor: u32) -> Result<(), Stop> {
        if factor == 0 {
            return Ok(());
        }
        self.perform(Operation::Add { target, source, factor })
    }

    fn perform(&mut self, operation: Operation) -> Result<(), Stop> {
        operation.apply_within(&mut self.matrix, self.budget)?;
        let before = self.group.len();
        self.multiples.spell(operation, &mut self.group, self.budget)?;
        self.room = self.room.checked_sub(self.group.len() - before).ok_or(Stop::OverBudget)?;
        Ok(())
    }

    fn entry(&self, row: usize) -> u32 {
        self.matrix.get(row, self.col)
    }

    fn has_unit(&self, row: usize) -> bool {
        self.modulus.is_unit(self.entry(row))
    }

    fn unit_below(&self) -> Option<usize> {
        self.below().find(|&row| self.has_unit(row))
    }

    fn below(&self) -> std::ops::Range<usize> {
        self.row + 1..self.matrix.rows()
    }
}
