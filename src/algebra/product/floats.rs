//! Products by floating-point arithmetic, the fastest that processors have. Every value is an
//! integer small enough to be exact, so the result is the same on all of them.
//!
//! The factors are packed into panels that fit the caches, as in Goto and van de Geijn's "Anatomy
//! of High-Performance Matrix Multiplication". Under a large modulus an entry of the left factor
//! is cut into digits, each of which meets the right factor times its place value.

use std::ops::Range;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;
use num_traits::Float;

use super::{Budget, Modulus, Shape, Stop, runs};

/// The rows of a tile of sums. With two vectors a row, it fills the registers.
const HEIGHT: usize = 6;
/// The products that are added up before a reduction.
const DEPTH: usize = 256;
/// The rows of the left factor, and the columns of the right, that are packed at once.
const BAND: usize = 16 * HEIGHT;
const STRIP: usize = 1024;
/// Up to here, `DEPTH` products of residues add up to less than 2^22, which suits an `f32`.
const SINGLE_PRECISION_LIMIT: u32 = 128;
/// `DEPTH` products of this many bits add up to less than 2^52, which suits an `f64`.
const PRODUCT_BITS: u32 = 44;

trait Exact: Float + 'static {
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

pub fn add_product(
    shape: Shape,
    sum: &mut [u32],
    left: &[u32],
    right: &[u32],
    budget: &Budget,
) -> Result<(), Stop> {
    if shape.modulus.get() <= SINGLE_PRECISION_LIMIT {
        add_in_panels::<f32, 16>(shape, sum, left, right, budget)
    } else {
        add_in_panels::<f64, 8>(shape, sum, left, right, budget)
    }
}

fn add_in_panels<F: Exact, const WIDTH: usize>(
    shape: Shape,
    sum: &mut [u32],
    left: &[u32],
    right: &[u32],
    budget: &Budget,
) -> Result<(), Stop> {
    let digits = Digits::new(shape.modulus);
    let (mut left_panels, mut right_panels) = (Vec::new(), Vec::new());
    for cols in blocks(shape.cols, STRIP) {
        for terms in blocks(shape.depth, DEPTH / digits.count) {
            let depth = terms.len() * digits.count;
            let right = &right[terms.start * shape.cols..terms.end * shape.cols];
            pack_right::<F, WIDTH>(&mut right_panels, shape, right, cols.clone());
            for (sum, left) in
                sum.chunks_mut(BAND * shape.cols).zip(left.chunks(BAND * shape.depth))
            {
                let rows = left.chunks(shape.depth).map(|row| &row[terms.clone()]);
                let multiplications = (rows.len() * terms.len() * cols.len()) as u64;
                budget.advance(multiplications / rate(shape.modulus))?;
                if rows.clone().flatten().all(|&entry| entry == 0) {
                    continue;
                }
                pack_left(&mut left_panels, digits, rows);
                for (start, right) in cols.clone().step_by(WIDTH).zip(right_panels.chunks(depth)) {
                    for (sum, left) in
                        sum.chunks_mut(HEIGHT * shape.cols).zip(left_panels.chunks(HEIGHT))
                    {
                        add_tile(shape, sum, start, left, right);
                    }
                }
            }
        }
    }
    Ok(())
}

fn blocks(length: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(step).map(move |start| start..length.min(start + step))
}

/// Each row becomes its lowest digits, then the next, and so on. Spare rows fill the last tile.
fn pack_left<'a, F: Exact>(
    packed: &mut Vec<[F; DEPTH]>,
    digits: Digits,
    rows: impl ExactSizeIterator<Item = &'a [u32]>,
) {
    packed.resize(rows.len().next_multiple_of(HEIGHT), [F::zero(); DEPTH]);
    for (packed, row) in packed.iter_mut().zip(rows) {
        for (packed, place) in packed.chunks_mut(row.len()).zip(digits.places()) {
            for (packed, entry) in packed.iter_mut().zip(row) {
                *packed = F::from_residue(entry >> place & ((1 << digits.bits) - 1));
            }
        }
    }
}

/// Each `WIDTH` columns become a panel: all the rows, once for each place value.
fn pack_right<F: Exact, const WIDTH: usize>(
    packed: &mut Vec<[F; WIDTH]>,
    shape: Shape,
    right: &[u32],
    cols: Range<usize>,
) {
    let (digits, terms) = (Digits::new(shape.modulus), right.len() / shape.cols);
    let depth = terms * digits.count;
    packed.resize(depth * cols.len().div_ceil(WIDTH), [F::zero(); WIDTH]);
    let mut entries = vec![0; cols.len().next_multiple_of(WIDTH)];
    for (term, row) in right.chunks(shape.cols).enumerate() {
        entries[..cols.len()].copy_from_slice(&row[cols.clone()]);
        for digit in 0..digits.count {
            if digit > 0 {
                runs::scale(shape.modulus, &mut entries, 1 << digits.bits);
            }
            for (panel, entries) in entries.as_chunks::<WIDTH>().0.iter().enumerate() {
                packed[panel * depth + digit * terms + term] = entries.map(F::from_residue);
            }
        }
    }
}

/// Adds the product of two panels to the rows of `sum`, from column `start`.
#[multiversion(targets("x86_64+avx2+fma"))]
fn add_tile<F: Exact, const WIDTH: usize>(
    shape: Shape,
    sum: &mut [u32],
    start: usize,
    left: &[[F; DEPTH]],
    right: &[[F; WIDTH]],
) {
    // Without the instruction, `mul_add` is a slow library call.
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    let left: &[_; HEIGHT] = left.as_array().expect("a whole tile");
    let mut tile = [[F::zero(); WIDTH]; HEIGHT];
    for (term, right) in right.iter().take(DEPTH).enumerate() {
        for row in 0..HEIGHT {
            let factor = left[row][term];
            for col in 0..WIDTH {
                let (entry, sum) = (right[col], tile[row][col]);
                tile[row][col] =
                    if FUSED { factor.mul_add(entry, sum) } else { factor * entry + sum };
            }
        }
    }
    add_reduced(shape, sum, start, &{ tile });
}

#[multiversion(targets("x86_64+avx2"))]
fn add_reduced<F: Exact, const WIDTH: usize>(
    shape: Shape,
    sum: &mut [u32],
    start: usize,
    tile: &[[F; WIDTH]; HEIGHT],
) {
    let modulus = F::from_residue(shape.modulus.get());
    let reciprocal = modulus.recip();
    let mut residues = [[0; WIDTH]; HEIGHT];
    for (residue, &total) in residues.as_flattened_mut().iter_mut().zip(tile.as_flattened()) {
        let nearest_quotient = total * reciprocal + F::WHOLE - F::WHOLE;
        let rest = total - nearest_quotient * modulus;
        *residue = if rest < F::zero() { rest + modulus } else { rest }.to_residue();
    }
    for (row, residues) in sum.chunks_mut(shape.cols).zip(residues) {
        let add = |(sum, residue): (&mut u32, u32)| *sum = shape.modulus.add(*sum, residue);
        // A length known when compiling makes whole vectors of the usual case.
        match row[start..].first_chunk_mut::<WIDTH>() {
            Some(whole) => whole.iter_mut().zip(residues).for_each(add),
            None => row[start..].iter_mut().zip(residues).for_each(add),
        }
    }
}
