//! Cyclic convolution of two grids of one size.

use std::iter;

use super::{Budget, Grid, Stop};

/// Σ first[k, l] · second[i − k, j − l].
pub fn convolve(first: &Grid, second: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    let (sparse, dense) =
        if first.weight() <= second.weight() { (first, second) } else { (second, first) };
    let work = (dense.rows() * (dense.stride() + 20)) as u64;
    budget.spend(work * sparse.weight())?;
    let mut sum = Grid::zeros(dense.modulus(), dense.size());
    for row in 0..sparse.rows() {
        for col in
            iter::successors(sparse.leading_column(row), |col| sparse.next_column(row, col + 1))
        {
            sum.add_multiple(&dense.shifted(row, col), sparse.get(row, col));
            budget.advance(work)?;
        }
    }
    Ok(sum)
}

/// Σ first[k, l] · second[i + k, j + l].
pub fn correlate(first: &Grid, second: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    convolve(&first.rotated(2).shifted(1, 1), second, budget)
}
