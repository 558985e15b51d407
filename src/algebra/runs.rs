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
    let pairs = target.iter_mut().zip(source.iter().copied());
    if factor == 1 {
        for (sum, entry) in pairs {
            *sum = modulus.add(*sum, entry);
        }
    } else if factor == modulus.get() - 1 {
        for (sum, entry) in pairs {
            *sum = modulus.sub(*sum, entry);
        }
    } else {
        let multiplier = Multiplier::new(modulus, factor);
        for (sum, entry) in pairs {
            *sum = modulus.add(*sum, multiplier.times(entry));
        }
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

/// Adds the `len` bits of the source that start at `from` to those of the target at `to`.
#[inline(always)]
pub fn add_bit_run(
    target: &mut [u64],
    mut to: usize,
    source: &[u64],
    mut from: usize,
    mut len: usize,
) {
    if len > 0 && !to.is_multiple_of(64) {
        let head = len.min(64 - to % 64);
        target[to / 64] ^= read_bits(source, from, head) << (to % 64);
        (to, from, len) = (to + head, from + head, len - head);
    }
    let (words, tail) = (len / 64, len % 64);
    if words >= FEWEST_FOR_VECTORS {
        add_whole_words(&mut target[to / 64..][..words], &source[from / 64..], from % 64);
    } else {
        for word in 0..words {
            target[to / 64 + word] ^= read_bits(source, from + 64 * word, 64);
        }
    }
    if tail > 0 {
        target[to / 64 + words] ^= read_bits(source, from + 64 * words, tail);
    }
}

/// Below this many words, choosing vector instructions costs more than it saves.
const FEWEST_FOR_VECTORS: usize = 4;

/// From 1 to 64 bits.
#[inline(always)]
fn read_bits(source: &[u64], from: usize, len: usize) -> u64 {
    let (word, shift) = (from / 64, from % 64);
    let spill = if shift + len > 64 { source[word + 1] << (64 - shift) } else { 0 };
    (source[word] >> shift | spill) & u64::MAX >> (64 - len)
}

#[multiversion(targets("x86_64+avx2"))]
fn add_whole_words(target: &mut [u64], source: &[u64], shift: usize) {
    if shift == 0 {
        for (target, source) in target.iter_mut().zip(source) {
            *target ^= source;
        }
    } else {
        for (target, (low, high)) in target.iter_mut().zip(source.iter().zip(&source[1..])) {
            *target ^= low >> shift | high << (64 - shift);
        }
    }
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
