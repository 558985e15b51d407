//! The kernel for any modulus, in floating point, which is the fastest arithmetic that processors
//! share. Every value is an integer small enough to be exact, so all give the same result.
//!
//! Under a large modulus an entry of the left factor is cut into digits, each of which meets the
//! right factor times its place value.

use std::ops::Range;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;
use num_traits::Float;

use super::panels::{DEPTH, HEIGHT, Kernel, STRIP};
use super::{Modulus, Shape, runs};

/// Up to here, `DEPTH` products of residues add up to less than 2^22, which suits an `f32`.
pub const SINGLE_PRECISION_LIMIT: u32 = 128;
/// `DEPTH` products of this many bits add up to less than 2^52, which suits an `f64`.
const PRODUCT_BITS: u32 = 44;

pub trait Exact: Float + 'static {
    /// The power of two from which on there are no fractions, so that adding it rounds.
    const WHOLE: Self;

    fn from_residue(residue: u32) -> Self;

    /// Unlike a cast, this vectorises.
    fn to_residue(self) -> u32;
}

impl Exact for f32 {
    const WHOLE: Self = (1 << 23) as Self;

    fn from_residue(residue: u32) -> Self {
        residue.cast_signed() as Self
    }

    fn to_residue(self) -> u32 {
        (self + Self::WHOLE).to_bits() & 0xffff
    }
}

impl Exact for f64 {
    const WHOLE: Self = (1_u64 << 52) as Self;

    fn from_residue(residue: u32) -> Self {
        residue.into()
    }

    fn to_residue(self) -> u32 {
        (self + Self::WHOLE).to_bits() as u32
    }
}

/// How the entries of the left factor are cut up.
#[derive(Clone, Copy)]
struct Digits {
    count: usize,
    bits: u32,
}

impl Digits {
    fn new(modulus: Modulus) -> Self {
        let entry_bits = (modulus.get() - 1).ilog2() + 1;
        let bits = entry_bits.min(PRODUCT_BITS - entry_bits);
        Self { count: entry_bits.div_ceil(bits) as usize, bits }
    }

    fn places(self) -> impl Iterator<Item = u32> {
        (0..self.count as u32).map(move |digit| digit * self.bits)
    }
}

/// Multiplications in a unit of work.
pub fn rate(modulus: Modulus) -> u64 {
    if modulus.get() <= SINGLE_PRECISION_LIMIT {
        32
    } else {
        16 / Digits::new(modulus).count as u64
    }
}

pub fn work(shape: Shape) -> u64 {
    let (rows, cols) = (shape.rows.next_multiple_of(HEIGHT), shape.cols.next_multiple_of(16));
    let [rows, depth, cols] = [rows, shape.depth, cols].map(|length| length as u64);
    let packing = (rows + cols) * depth * Digits::new(shape.modulus).count as u64;
    500 + rows * depth * cols / rate(shape.modulus) + packing + rows * cols
}

/// Works on tiles of `WIDTH` columns.
pub struct Floats<F, const WIDTH: usize> {
    shape: Shape,
    digits: Digits,
    /// Each row's lowest digits, then the next, and so on.
    left: Vec<[F; DEPTH]>,
    /// For each `WIDTH` columns, a panel of `depth` lines: all the rows, once for each place value.
    right: Vec<[F; WIDTH]>,
    depth: usize,
    /// `HEIGHT` rows of `STRIP` sums, before their reduction.
    totals: Vec<[F; WIDTH]>,
}

impl Floats<f32, 16> {
    pub fn single(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Floats<f64, 8> {
    pub fn double(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl<F: Exact, const WIDTH: usize> Floats<F, WIDTH> {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            digits: Digits::new(shape.modulus),
            left: vec![[F::zero(); DEPTH]; HEIGHT],
            right: Vec::new(),
            depth: 0,
            totals: vec![[F::zero(); WIDTH]; HEIGHT * shape.cols.min(STRIP).div_ceil(WIDTH)],
        }
    }
}

impl<F: Exact, const WIDTH: usize> Kernel for Floats<F, WIDTH> {
    fn terms(&self) -> usize {
        DEPTH / self.digits.count
    }

    fn pack_right(&mut self, right: &[u32], cols: Range<usize>) {
        let terms = right.len() / self.shape.cols;
        self.depth = terms * self.digits.count;
        self.right.resize(self.depth * cols.len().div_ceil(WIDTH), [F::zero(); WIDTH]);
        let mut lines = vec![[0; WIDTH]; cols.len().div_ceil(WIDTH)];
        for (term, row) in right.chunks(self.shape.cols).enumerate() {
            lines.as_flattened_mut()[..cols.len()].copy_from_slice(&row[cols.clone()]);
            for digit in 0..self.digits.count {
                if digit > 0 {
                    runs::scale(
                        self.shape.modulus,
                        lines.as_flattened_mut(),
                        1 << self.digits.bits,
                    );
                }
                for (panel, line) in self.right.chunks_mut(self.depth).zip(&lines) {
                    panel[digit * terms + term] = line.map(F::from_residue);
                }
            }
        }
    }

    fn add(&mut self, sum: &mut [u32], cols: Range<usize>, left: &[&[u32]]) {
        for (packed, row) in self.left.iter_mut().zip(left) {
            for (packed, place) in packed.chunks_mut(row.len()).zip(self.digits.places()) {
                for (packed, entry) in packed.iter_mut().zip(*row) {
                    *packed = F::from_residue(entry >> place & ((1 << self.digits.bits) - 1));
                }
            }
        }
        let factors = self.left.as_array().expect("a row for each row of a tile");
        let lines = self.totals.len() / HEIGHT;
        for (index, panel) in self.right.chunks(self.depth).enumerate() {
            for (row, line) in tile(factors, panel).into_iter().enumerate() {
                self.totals[row * lines + index] = line;
            }
        }
        for (row, totals) in sum.chunks_mut(self.shape.cols).zip(self.totals.chunks(lines)) {
            add_reduced(self.shape.modulus, &mut row[cols.clone()], totals.as_flattened());
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn tile<F: Exact, const WIDTH: usize>(
    factors: &[[F; DEPTH]; HEIGHT],
    panel: &[[F; WIDTH]],
) -> [[F; WIDTH]; HEIGHT] {
    // Without the instruction, `mul_add` is a slow library call.
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    let mut tile = [[F::zero(); WIDTH]; HEIGHT];
    for (term, line) in panel.iter().take(DEPTH).enumerate() {
        for (sums, factors) in tile.iter_mut().zip(factors) {
            let factor = factors[term];
            for (sum, &entry) in sums.iter_mut().zip(line) {
                *sum = if FUSED { factor.mul_add(entry, *sum) } else { factor * entry + *sum };
            }
        }
    }
    tile
}

#[multiversion(targets("x86_64+avx2"))]
fn add_reduced<F: Exact>(modulus: Modulus, sums: &mut [u32], totals: &[F]) {
    let divisor = F::from_residue(modulus.get());
    let reciprocal = divisor.recip();
    for (sum, &total) in sums.iter_mut().zip(totals) {
        let nearest_quotient = total * reciprocal + F::WHOLE - F::WHOLE;
        let rest = total - nearest_quotient * divisor;
        *sum = modulus.add(*sum, if rest < F::zero() { rest + divisor } else { rest }.to_residue());
    }
}
