//! Canonical forms under row operations, and what can be read from them.

use super::blocked::howell_rows;
use super::{Budget, Grid, Modulus, Stop};

/// The Howell form: the one echelon form of the rows' span whose pivots divide the modulus and
/// exceed the entries above them, and in which the rows from any column on span every vector that
/// starts there. It has a row of zeros only if it has no other.
pub fn howell(matrix: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    let mut form = howell_rows(matrix, budget)?;
    form.resize_rows(form.rows().max(1));
    Ok(form)
}

/// The reduced row echelon form. A composite modulus may allow none.
pub fn rref(matrix: &Grid, budget: &mut Budget) -> Result<Option<Grid>, Stop> {
    let mut form = howell_rows(matrix, budget)?;
    if form.leading_cells().any(|(row, col)| form.get(row, col) != 1) {
        return Ok(None);
    }
    form.resize_rows(matrix.rows());
    Ok(Some(form))
}

/// The leading columns of the Howell form.
pub fn pivot_columns(matrix: &Grid, budget: &mut Budget) -> Result<Vec<usize>, Stop> {
    Ok(howell_rows(matrix, budget)?.leading_cells().map(|(_, col)| col).collect())
}

/// The kernel's dimension; for a composite modulus, the largest over its prime factors.
pub fn nullity(matrix: &Grid, budget: &mut Budget) -> Result<usize, Stop> {
    matrix.modulus().factors().into_iter().try_fold(0, |largest, (prime, _)| {
        let field = Modulus::new(prime).expect("a prime is at least 2");
        let rank = howell_rows(&matrix.lifted(field), budget)?.rows();
        Ok(largest.max(matrix.cols() - rank))
    })
}

/// Whether row operations turn one into the other. Over Z_m, equal sizes and spans are enough.
pub fn equivalent(first: &Grid, second: &Grid, budget: &mut Budget) -> Result<bool, Stop> {
    Ok(first.size() == second.size() && howell_rows(first, budget)? == howell_rows(second, budget)?)
}
