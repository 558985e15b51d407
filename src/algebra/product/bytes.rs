//! The kernel for tiny moduli on x86-64, where one AVX2 instruction multiplies 32 bytes and adds
//! them in pairs. Other processors use the floating-point kernel, with the same results.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_maddubs_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
};
use std::mem::transmute;
use std::ops::Range;

use super::Shape;
use super::panels::{DEPTH, HEIGHT, Kernel, STRIP};

/// Up to here, a residue and `DEPTH` products of residues add up to less than 2^16.
const LARGEST_MODULUS: u32 = 16;
/// The columns of a tile.
const WIDTH: usize = 32;

/// A value of this type proves that the processor has AVX2.
pub struct Bytes {
    shape: Shape,
    /// For each `WIDTH` columns, a panel of `pairs` lines. A line interleaves two rows' bytes.
    right: Vec<[u16; WIDTH]>,
    pairs: usize,
    /// `HEIGHT` rows of `STRIP` sums, before their reduction.
    totals: Vec<[u16; WIDTH]>,
}

impl Bytes {
    pub fn new(shape: Shape) -> Option<Self> {
        let fits = shape.modulus.get() <= LARGEST_MODULUS && is_x86_feature_detected!("avx2");
        let lines = HEIGHT * shape.cols.min(STRIP).div_ceil(WIDTH);
        fits.then(|| Self { shape, right: Vec::new(), pairs: 0, totals: vec![[0; WIDTH]; lines] })
    }

    #[target_feature(enable = "avx2")]
    fn pack_with_avx2(&mut self, right: &[u32], cols: Range<usize>) {
        let pairs = right.chunks(2 * self.shape.cols);
        self.pairs = pairs.len();
        self.right.resize(self.pairs * cols.len().div_ceil(WIDTH), [0; WIDTH]);
        let mut lines = vec![[0; WIDTH]; cols.len().div_ceil(WIDTH)];
        for (index, pair) in pairs.enumerate() {
            // A last row without a partner stands in for it, and is multiplied by 0 there.
            let (even, odd) =
                (&pair[cols.clone()], &pair[pair.len() - self.shape.cols..][cols.clone()]);
            for (both, (even, odd)) in lines.as_flattened_mut().iter_mut().zip(even.iter().zip(odd))
            {
                *both = (even | odd << 8) as u16;
            }
            for (panel, line) in lines.iter().enumerate() {
                self.right[panel * self.pairs + index] = *line;
            }
        }
    }

    #[target_feature(enable = "avx2")]
    fn add_with_avx2(&mut self, sum: &mut [u32], cols: Range<usize>, left: &[&[u32]]) {
        // Each pair of bytes is stored twice, since 32 bits are the cheapest to broadcast.
        let mut factors = [[0; DEPTH / 2]; HEIGHT];
        for (factors, row) in factors.iter_mut().zip(left) {
            let (pairs, last) = row.as_chunks();
            for (factor, [even, odd]) in factors.iter_mut().zip(pairs) {
                *factor = (even | odd << 8) * 0x0001_0001;
            }
            if let [even] = last {
                factors[pairs.len()] = even * 0x0001_0001;
            }
        }
        let lines = self.totals.len() / HEIGHT;
        for (index, panel) in self.right.chunks(self.pairs).enumerate() {
            for (row, line) in tile(&factors, panel).iter().enumerate() {
                self.totals[row * lines + index] = *line;
            }
        }
        let modulus = self.shape.modulus.get() as u16;
        let ratio = u32::from(u16::MAX / modulus);
        for (row, totals) in sum.chunks_mut(self.shape.cols).zip(self.totals.chunks(lines)) {
            for (sum, total) in row[cols.clone()].iter_mut().zip(totals.as_flattened()) {
                let total = total + *sum as u16;
                let rest = total - ((u32::from(total) * ratio) >> 16) as u16 * modulus;
                *sum = rest.min(rest.wrapping_sub(modulus)).into();
            }
        }
    }
}

impl Kernel for Bytes {
    fn terms(&self) -> usize {
        DEPTH
    }

    fn pack_right(&mut self, right: &[u32], cols: Range<usize>) {
        // SAFETY: `new` found AVX2.
        unsafe { self.pack_with_avx2(right, cols) }
    }

    fn add(&mut self, sum: &mut [u32], cols: Range<usize>, left: &[&[u32]]) {
        // SAFETY: `new` found AVX2.
        unsafe { self.add_with_avx2(sum, cols, left) }
    }
}

#[target_feature(enable = "avx2")]
fn tile(factors: &[[u32; DEPTH / 2]; HEIGHT], panel: &[[u16; WIDTH]]) -> [[u16; WIDTH]; HEIGHT] {
    let mut tile = [[_mm256_setzero_si256(); 2]; HEIGHT];
    for (pair, &line) in panel.iter().take(DEPTH / 2).enumerate() {
        // SAFETY: both are 64 bytes of plain integers.
        let halves = unsafe { transmute::<[u16; WIDTH], [__m256i; 2]>(line) };
        for (sums, factors) in tile.iter_mut().zip(factors) {
            let factor = _mm256_set1_epi32(factors[pair].cast_signed());
            for (sum, half) in sums.iter_mut().zip(halves) {
                *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(half, factor));
            }
        }
    }
    // SAFETY: as above, for each row.
    unsafe { transmute::<[[__m256i; 2]; HEIGHT], [[u16; WIDTH]; HEIGHT]>(tile) }
}

#[cfg(test)]
mod tests {
    use super::super::floats::Floats;
    use super::super::panels::add_product;
    use super::*;
    use crate::algebra::{Budget, Modulus};

    #[test]
    fn bytes_agree_with_floats() {
        for value in 3..=LARGEST_MODULUS {
            let (rows, depth, cols) = (7, 2 * DEPTH + value as usize, 5 * value as usize);
            let shape = Shape { modulus: Modulus::new(value).unwrap(), rows, depth, cols };
            let Some(bytes) = Bytes::new(shape) else {
                return assert!(!is_x86_feature_detected!("avx2"));
            };
            // The first rows hold the largest residue, to make the largest sums.
            let entries = |count: usize, plain: usize| -> Vec<u32> {
                let scattered = (plain..count).map(|index| (index * index / 7) as u32 % value);
                std::iter::repeat_n(value - 1, plain).chain(scattered).collect()
            };
            let (left, right) = (entries(rows * depth, depth), entries(depth * cols, DEPTH * cols));
            let [mut sum, mut expected] = [(); 2].map(|()| entries(rows * cols, cols));
            let budget = &Budget::default();
            add_product(bytes, shape, &mut sum, &left, &right, budget).unwrap();
            add_product(Floats::single(shape), shape, &mut expected, &left, &right, budget)
                .unwrap();
            assert_eq!(sum, expected, "mod {value}");
        }
    }
}
