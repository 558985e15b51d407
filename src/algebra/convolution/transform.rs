//! Exact convolution of integer sequences by the number-theoretic transform.

use std::hint::select_unpredictable;

use super::{Budget, Stop};

/// 2^64 − 2^32 + 1: it has roots of unity of order 2^32, and reduces by shifts.
pub const PRIME: u64 = 0xffff_ffff_0000_0001;
const GENERATOR: u64 = 7;
/// Blocks from this length on report progress and are shared between threads.
const LONG: usize = 1 << 16;
const WORK_PER_BUTTERFLY: u64 = 4;

pub fn work(length: usize) -> u64 {
    3 * transform_work(length) + 20 * length as u64 + 5000
}

fn transform_work(length: usize) -> u64 {
    WORK_PER_BUTTERFLY * (length / 2) as u64 * u64::from(length.ilog2())
}

/// The cyclic convolution, modulo `PRIME`, of two sequences whose length is one power of two.
pub fn convolve([mut first, mut second]: [Vec<u64>; 2], budget: &Budget) -> Result<Vec<u64>, Stop> {
    let length = first.len();
    let transform = Transform::new(length, budget);
    transform.run::<true>(&mut first, 0)?;
    transform.run::<true>(&mut second, 0)?;
    let inverse_length = PRIME - (PRIME - 1) / length as u64;
    for (value, &other) in first.iter_mut().zip(&second) {
        *value = multiply(multiply(*value, other), inverse_length);
    }
    // The transposed transform undoes the other, except that it runs the cycle backwards.
    transform.run::<false>(&mut first, 0)?;
    first[1..].reverse();
    Ok(first)
}

struct Transform<'a> {
    /// Roots of unity in bit-reversed order, so that each block needs just one.
    roots: Vec<u64>,
    budget: &'a Budget,
}

impl<'a> Transform<'a> {
    fn new(length: usize, budget: &'a Budget) -> Self {
        let mut roots = vec![1];
        while roots.len() < length / 2 {
            let known = roots.len();
            let step = power(GENERATOR, (PRIME - 1) / (4 * known as u64));
            roots.extend_from_within(..);
            roots[known..].iter_mut().for_each(|root| *root = multiply(*root, step));
        }
        Self { roots, budget }
    }

    /// Transforms the block that is number `index` among those of its length.
    fn run<const FORWARD: bool>(&self, block: &mut [u64], index: usize) -> Result<(), Stop> {
        let length = block.len();
        if length < LONG {
            for level in 0..length.ilog2() {
                let level = if FORWARD { level } else { length.ilog2() - 1 - level };
                let roots = &self.roots[index << level..];
                for (part, &root) in block.chunks_exact_mut(length >> level).zip(roots) {
                    butterflies::<FORWARD>(part, root);
                }
            }
            return self.budget.advance(transform_work(length));
        }
        if FORWARD {
            butterflies::<true>(block, self.roots[index]);
        }
        let (low, high) = block.split_at_mut(length / 2);
        let (low, high) = rayon::join(
            || self.run::<FORWARD>(low, 2 * index),
            || self.run::<FORWARD>(high, 2 * index + 1),
        );
        low.and(high)?;
        if !FORWARD {
            butterflies::<false>(block, self.roots[index]);
        }
        self.budget.advance(WORK_PER_BUTTERFLY * (length / 2) as u64)
    }
}

fn butterflies<const FORWARD: bool>(block: &mut [u64], root: u64) {
    let (low, high) = block.split_at_mut(block.len() / 2);
    for (low, high) in low.iter_mut().zip(high) {
        (*low, *high) = if FORWARD {
            let turned = multiply(*high, root);
            (add(*low, turned), subtract(*low, turned))
        } else {
            (add(*low, *high), multiply(subtract(*low, *high), root))
        };
    }
}

fn add(left: u64, right: u64) -> u64 {
    subtract(left, PRIME - right)
}

fn subtract(left: u64, right: u64) -> u64 {
    left.wrapping_sub(right).wrapping_add(select_unpredictable(left < right, PRIME, 0))
}

/// Modulo the prime, 2^64 is 2^32 − 1 and 2^96 is −1.
fn multiply(left: u64, right: u64) -> u64 {
    let exact = u128::from(left) * u128::from(right);
    let (low, middle, high) = (exact as u64, u64::from((exact >> 64) as u32), (exact >> 96) as u64);
    add(subtract(subtract(low, PRIME), high), (middle << 32) - middle)
}

fn power(base: u64, exponent: u64) -> u64 {
    (0..u64::BITS).rev().fold(1, |power, bit| {
        let square = multiply(power, power);
        if exponent >> bit & 1 == 1 { multiply(square, base) } else { square }
    })
}
