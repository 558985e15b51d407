//! Products of grids of words. The factors are packed into panels that stay in the caches, and the
//! sums are built a register-sized tile at a time, as in Goto and van de Geijn's "Anatomy of
//! High-Performance Matrix Multiplication". A [`Kernel`] supplies the arithmetic.

use std::ops::Range;

use super::{Budget, Shape, Stop, bulk_work};

/// The rows of a tile. With two vectors a row, it fills the registers.
pub const HEIGHT: usize = 6;
/// The products that are added up before a reduction.
pub const DEPTH: usize = 256;
/// The columns of the right factor that are packed at once.
pub const STRIP: usize = 1024;

pub trait Kernel {
    /// How many rows of the right factor it takes at once.
    fn terms(&self) -> usize;

    /// Packs these columns of so many rows.
    fn pack_right(&mut self, right: &[u32], cols: Range<usize>);

    /// Adds to those columns of at most `HEIGHT` rows the product of `left` and what is packed.
    fn add(&mut self, sum: &mut [u32], cols: Range<usize>, left: &[&[u32]]);
}

pub fn add_product(
    mut kernel: impl Kernel,
    shape: Shape,
    sum: &mut [u32],
    left: &[u32],
    right: &[u32],
    budget: &Budget,
) -> Result<(), Stop> {
    let mut rows = Vec::with_capacity(HEIGHT);
    for cols in blocks(shape.cols, STRIP) {
        for terms in blocks(shape.depth, kernel.terms()) {
            kernel
                .pack_right(&right[terms.start * shape.cols..terms.end * shape.cols], cols.clone());
            let work = bulk_work(shape.modulus, (HEIGHT * terms.len() * cols.len()) as u64);
            for (sum, left) in
                sum.chunks_mut(HEIGHT * shape.cols).zip(left.chunks(HEIGHT * shape.depth))
            {
                rows.clear();
                rows.extend(left.chunks(shape.depth).map(|row| &row[terms.clone()]));
                if rows.iter().any(|row| row.iter().any(|&entry| entry != 0)) {
                    kernel.add(sum, cols.clone(), &rows);
                }
                budget.advance(work)?;
            }
        }
    }
    Ok(())
}

fn blocks(length: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(step).map(move |start| start..length.min(start + step))
}
