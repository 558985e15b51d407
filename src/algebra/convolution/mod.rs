//! Cyclic convolution of two grids of one size: by shifts when one is sparse, else by transforms.

mod transform;

use super::{Budget, Grid, Size, Stop};

/// The longest transform. Its arrays take 640 MiB.
const MAX_LENGTH: usize = 1 << 25;

/// Σ first[k, l] · second[i − k, j − l].
pub fn convolve(first: &Grid, second: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    let (sparse, dense) =
        if first.weight() <= second.weight() { (first, second) } else { (second, first) };
    let shift_work = (dense.rows() * (dense.stride() + 20)) as u64;
    let layout = Layout::new(dense);
    if layout.length <= MAX_LENGTH && layout.work() < shift_work * sparse.weight() {
        budget.spend(layout.work())?;
        return layout.convolve(first, second, budget);
    }
    budget.spend(shift_work * sparse.weight())?;
    let mut sum = Grid::zeros(dense.modulus(), dense.size());
    for row in 0..sparse.rows() {
        for col in sparse.nonzero_columns(row) {
            sum.add_multiple(&dense.shifted(row, col), sparse.get(row, col));
            budget.advance(shift_work)?;
        }
    }
    Ok(sum)
}

/// Σ first[k, l] · second[i + k, j + l].
pub fn correlate(first: &Grid, second: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    convolve(&first.rotated(2).shifted(1, 1), second, budget)
}

/// Grids as sequences, spaced out so that nothing in their convolution wraps or overlaps.
struct Layout {
    spaced: Size,
    length: usize,
    /// Entries are cut into digits of this many bits, to keep sums below the transform's prime.
    digit_bits: u32,
}

impl Layout {
    fn new(grid: &Grid) -> Self {
        let spaced = Size::new(2 * grid.rows() - 1, 2 * grid.cols() - 1);
        let largest_sum = u128::from(grid.modulus().get() - 1).pow(2) * grid.size().area() as u128;
        let digit_bits = if largest_sum < transform::PRIME.into() { u32::BITS } else { 16 };
        Self { spaced, length: spaced.area().next_power_of_two(), digit_bits }
    }

    fn places(&self) -> impl Iterator<Item = u32> + use<> {
        (0..u32::BITS).step_by(self.digit_bits as usize)
    }

    fn work(&self) -> u64 {
        self.places().count().pow(2) as u64 * transform::work(self.length)
    }

    fn convolve(&self, first: &Grid, second: &Grid, budget: &Budget) -> Result<Grid, Stop> {
        let (modulus, size) = (first.modulus(), first.size());
        let mut sum = Grid::zeros(modulus, size);
        for first_place in self.places() {
            for second_place in self.places() {
                let digits = [self.digits(first, first_place), self.digits(second, second_place)];
                let totals = transform::convolve(digits, budget)?;
                let place_value = modulus.reduce(1 << (first_place + second_place));
                sum.add_multiple(&self.wrapped(&totals, &sum), place_value);
            }
        }
        Ok(sum)
    }

    fn digits(&self, grid: &Grid, place: u32) -> Vec<u64> {
        let mut sequence = vec![0; self.length];
        for (row, digits) in (0..grid.rows()).zip(sequence.chunks_mut(self.spaced.cols)) {
            for (digit, entry) in digits.iter_mut().zip(grid.row(row)) {
                *digit = u64::from(entry) >> place & ((1 << self.digit_bits) - 1);
            }
        }
        sequence
    }

    /// Folds what lies past the edges back into a grid of the model's size and modulus.
    fn wrapped(&self, totals: &[u64], model: &Grid) -> Grid {
        Grid::from_fn(model.modulus(), model.size(), |row, col| {
            let mut total = 0;
            for row in (row..self.spaced.rows).step_by(model.rows()) {
                for col in (col..self.spaced.cols).step_by(model.cols()) {
                    total += totals[row * self.spaced.cols + col];
                }
            }
            (total % u64::from(model.modulus().get())) as u32
        })
    }
}
