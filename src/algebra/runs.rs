//! The inner loops: arithmetic on runs of stored entries, written so that they vectorise.

use multiversion::multiversion;

use super::Modulus;

/// Multiplies by a fixed residue without dividing, by Shoup's method.
#[derive(Clone, Copy)]
struct Multiplier {
    modulus: u32,
    factor: u32,
    /// factor / modulus, to 32 binary places.
    ratio: u32,
}

impl Multiplier {
    fn new(modulus: Modulus, factor: u32) -> Self {
        let modulus = modulus.get();
        Self { modulus, factor, ratio: ((u64::from(factor) << 32) / u64::from(modulus)) as u32 }
    }

    #[inline(always)]
    fn times(self, entry: u32) -> u32 {
        let (entry, modulus) = (u64::from(entry), u64::from(self.modulus));
        let quotient = (entry * u64::from(self.ratio)) >> 32;
        let rest = (entry * u64::from(self.factor)).wrapping_sub(quotient * modulus);
        (if rest >= modulus { rest - modulus } else { rest }) as u32
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn add_multiple(modulus: Modulus, target: &mut [u32], source: &[u32], factor: u32) {
    let multiplier = Multiplier::new(modulus, factor);
    for (sum, &entry) in target.iter_mut().zip(source) {
        *sum = modulus.add(*sum, multiplier.times(entry));
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn scale(modulus: Modulus, entries: &mut [u32], factor: u32) {
    let multiplier = Multiplier::new(modulus, factor);
    for entry in entries {
        *entry = multiplier.times(*entry);
    }
}

/// Adds `factor` times the source, mod 2.
#[multiversion(targets("x86_64+avx2"))]
pub fn add_bits(target: &mut [u64], source: &[u64], factor: u32) {
    if factor == 1 {
        for (sum, word) in target.iter_mut().zip(source) {
            *sum ^= word;
        }
    }
}

/// Adds the `count` bits of the source that start at `from` to those of the target at `to`.
pub fn add_bit_run(target: &mut [u64], to: usize, source: &[u64], from: usize, count: usize) {
    let head = count.min(to.next_multiple_of(64) - to);
    if head > 0 {
        target[to / 64] ^= read_bits(source, from, head) << (to % 64);
    }
    let (first, from, count) = (to.div_ceil(64), from + head, count - head);
    let (whole, tail) = (count / 64, count % 64);
    let sums = target[first..first + whole].iter_mut();
    let words = &source[from / 64..];
    match from % 64 {
        0 => sums.zip(words).for_each(|(sum, word)| *sum ^= word),
        offset => sums.zip(words.windows(2)).for_each(|(sum, pair)| {
            *sum ^= pair[0] >> offset | pair[1] << (64 - offset);
        }),
    }
    if tail > 0 {
        target[first + whole] ^= read_bits(source, from + whole * 64, tail);
    }
}

/// From 1 to 64 bits, as the low bits of a word.
fn read_bits(source: &[u64], from: usize, count: usize) -> u64 {
    let (index, offset) = (from / 64, from % 64);
    let spill = if offset + count > 64 { source[index + 1] << (64 - offset) } else { 0 };
    (source[index] >> offset | spill) & u64::MAX >> (64 - count)
}

/// Transposes 64x64 bits by swapping ever smaller off-diagonal blocks.
pub fn transpose_bits(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << width;
        for pair in block.chunks_exact_mut(2 * width) {
            let (upper, lower) = pair.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> width ^ *lower) & mask;
                *upper ^= change << width;
                *lower ^= change;
            }
        }
    }
}
