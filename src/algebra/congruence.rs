//! Whether rotations, reflections and cyclic shifts turn one grid into another.
//!
//! A rolling fingerprint covers every shift in time linear in the area. Equal fingerprints are
//! only a reason to compare the grids, so the answer is exact.

use super::{Budget, Grid, Stop};

/// Fingerprints are polynomials in the entries, modulo this Mersenne prime.
const PRIME: u64 = (1 << 61) - 1;
/// The polynomials' variables: arbitrary large residues.
const DOWN: u64 = 0x0e37_79b9_7f4a_7c15;
const ACROSS: u64 = 0x1f58_476d_1ce4_e5b9;
const WORK_PER_ENTRY: u64 = 10;

pub fn congruent(first: &Grid, second: &Grid, budget: &mut Budget) -> Result<bool, Stop> {
    let census = |grid: &Grid| (grid.size().area(), grid.weight(), grid.sum());
    if census(first) != census(second) {
        return Ok(false);
    }
    // Fingerprints take memory for each column, so both grids are stood upright.
    let upright = |grid: &Grid| grid.rotated(u32::from(grid.cols() > grid.rows()));
    let (first, second) = (upright(first), upright(second));
    if first.size() != second.size() {
        return Ok(false);
    }
    let turn = if first.rows() == first.cols() { 1 } else { 2 };
    let work = WORK_PER_ENTRY * first.size().area() as u64;
    budget.spend(work)?;
    let wanted = fingerprint(&column_fingerprints(&second, budget)?);
    for side in [first.mirrored(), first].iter().rev() {
        for turns in (0..4).step_by(turn) {
            budget.spend(2 * work)?;
            if shifts_to(&side.rotated(turns), &second, wanted, budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn shifts_to(grid: &Grid, goal: &Grid, wanted: u64, budget: &mut Budget) -> Result<bool, Stop> {
    let (down, across) = (Cycle::new(DOWN, grid.rows()), Cycle::new(ACROSS, grid.cols()));
    let mut columns = column_fingerprints(grid, budget)?;
    for top in 0..grid.rows() {
        let mut whole = fingerprint(&columns);
        for (left, column) in columns.iter_mut().enumerate() {
            if whole == wanted {
                budget.spend(grid.bytes() as u64)?;
                if goal.shifted(top, left) == *grid {
                    return Ok(true);
                }
            }
            whole = across.roll(whole, *column);
            *column = down.roll(*column, grid.get(top, left).into());
        }
        budget.advance(WORK_PER_ENTRY * grid.cols() as u64)?;
    }
    Ok(false)
}

fn column_fingerprints(grid: &Grid, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let mut columns = vec![0; grid.cols()];
    for row in 0..grid.rows() {
        for (column, entry) in columns.iter_mut().zip(grid.row(row)) {
            *column = multiply_add(*column, DOWN, entry.into());
        }
        budget.advance(WORK_PER_ENTRY * grid.cols() as u64)?;
    }
    Ok(columns)
}

fn fingerprint(columns: &[u64]) -> u64 {
    columns.iter().fold(0, |whole, &column| multiply_add(whole, ACROSS, column))
}

/// Updates the fingerprint of a sequence whose first item moves to its end.
struct Cycle {
    variable: u64,
    /// 1 − variable^length.
    wrap: u64,
}

impl Cycle {
    fn new(variable: u64, length: usize) -> Self {
        let power = (0..length).fold(1, |power, _| multiply_add(power, variable, 0));
        Self { variable, wrap: multiply_add(power, PRIME - 1, 1) }
    }

    fn roll(&self, fingerprint: u64, first: u64) -> u64 {
        multiply_add(fingerprint, self.variable, multiply_add(first, self.wrap, 0))
    }
}

fn multiply_add(left: u64, right: u64, term: u64) -> u64 {
    let exact = u128::from(left) * u128::from(right) + u128::from(term);
    let folded = (exact as u64 & PRIME) + (exact >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}
