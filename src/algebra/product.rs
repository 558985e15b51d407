//! Matrix products and powers.

use num_bigint::BigUint;

use super::{Budget, Grid, Packed, Size, Stop, runs};

pub fn multiply(left: &Grid, right: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    let size = Size::new(left.rows(), right.cols()).within_limit()?;
    let (modulus, stride) = (left.modulus(), right.stride());
    let row_work = (left.cols() * (stride / 2 + 5)) as u64;
    budget.spend(row_work * size.rows as u64)?;
    let mut product = Grid::zeros(modulus, size);
    for row in 0..size.rows {
        for (index, factor) in left.row(row).enumerate().filter(|&(_, factor)| factor != 0) {
            let (to, from) = (row * stride..(row + 1) * stride, index * stride..);
            match product.packed_mut().zip(right.packed()) {
                Packed::Bits((sums, terms)) => runs::add_bits(&mut sums[to], &terms[from], factor),
                Packed::Words((sums, terms)) => {
                    runs::add_multiple(modulus, &mut sums[to], &terms[from], factor);
                }
            }
        }
        budget.advance(row_work)?;
    }
    Ok(product)
}

pub fn power(matrix: &Grid, exponent: &BigUint, budget: &mut Budget) -> Result<Grid, Stop> {
    let mut result = Grid::identity(matrix.modulus(), matrix.rows());
    for bit in (0..exponent.bits()).rev() {
        result = multiply(&result, &result, budget)?;
        if exponent.bit(bit) {
            result = multiply(&result, matrix, budget)?;
        }
    }
    Ok(result)
}
