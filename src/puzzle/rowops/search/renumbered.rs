//! Small matrices on their way to the reduced form, up to renumbering.
//!
//! Renumbering the rows and the pivot columns together keeps the goal and turns allowed operations
//! into allowed operations. One key stands for all N! renumberings: that of the least among those
//! that sort the rows by a fingerprint. Zero columns make the matrix square.

use std::array::from_fn;

use super::Space;
use crate::algebra::{Grid, Modulus};
use crate::puzzle::rowops::Operation;

type Square<const N: usize> = [[u8; N]; N];

/// Whether an entry fits in a byte, and the matrix in a key of two words.
pub(super) fn fits(modulus: Modulus, rows: usize) -> bool {
    let bits = entry_bits(modulus) as usize;
    (2..=8).contains(&rows) && bits <= 8 && rows * rows * bits <= 128
}

pub(super) fn entry_bits(modulus: Modulus) -> u32 {
    (modulus.get() - 1).ilog2() + 1
}

pub(super) struct Renumbered<const N: usize> {
    modulus: u32,
    /// 2^32 / m rounded up, which divides 16-bit numbers exactly.
    reciprocal: u64,
    bits: u32,
    here: Square<N>,
}

impl<const N: usize> Renumbered<N> {
    pub fn new(modulus: Modulus) -> Self {
        let reciprocal = (1_u64 << 32).div_ceil(modulus.get().into());
        Self { modulus: modulus.get(), reciprocal, bits: entry_bits(modulus), here: [[0; N]; N] }
    }

    fn reduce(&self, value: u32) -> u8 {
        (value - ((u64::from(value) * self.reciprocal) >> 32) as u32 * self.modulus) as u8
    }

    fn after(&self, operation: Operation) -> Square<N> {
        let mut matrix = self.here;
        let entry = |row: usize, col: usize| u32::from(self.here[row][col]);
        match operation {
            Operation::Swap(first, second) => matrix.swap(first, second),
            Operation::Scale { row, factor } => {
                matrix[row] = from_fn(|col| self.reduce(factor * entry(row, col)));
            }
            Operation::Add { target, source, factor } => {
                matrix[target] =
                    from_fn(|col| self.reduce(entry(target, col) + factor * entry(source, col)));
            }
        }
        matrix
    }

    fn pack(&self, matrix: &Square<N>, order: &[usize; N]) -> u128 {
        order.iter().fold(0, |key, &row| {
            let entries = order.iter().map(|&col| u64::from(matrix[row][col]));
            let packed = entries.fold(0, |packed, entry| packed << self.bits | entry);
            key << (N as u32 * self.bits) | u128::from(packed)
        })
    }

    fn unpack(&self, key: &[u64]) -> Square<N> {
        let mut rest = key.iter().rfold(0, |rest, &word| rest << 64 | u128::from(word));
        let mut matrix = [[0; N]; N];
        for entry in matrix.as_flattened_mut().iter_mut().rev() {
            *entry = (rest & ((1 << self.bits) - 1)) as u8;
            rest >>= self.bits;
        }
        matrix
    }

    /// The least key over the ways to order, from `place` on, rows with equal fingerprints; and how
    /// many ways were tried.
    fn break_ties(
        &self,
        matrix: &Square<N>,
        prints: &[u32; N],
        order: [usize; N],
        place: usize,
    ) -> (u128, u64) {
        let tie = (place..N - 1).find(|&place| prints[order[place]] == prints[order[place + 1]]);
        let Some(place) = tie else { return (self.pack(matrix, &order), 1) };
        let (mut least, mut tried) = (u128::MAX, 0);
        for other in (place..N).take_while(|&other| prints[order[other]] == prints[order[place]]) {
            if order[place..other].iter().any(|&row| are_twins(matrix, row, order[other])) {
                continue;
            }
            let mut order = order;
            order.swap(place, other);
            let (key, count) = self.break_ties(matrix, prints, order, place + 1);
            least = least.min(key);
            tried += count;
        }
        (least, tried)
    }
}

impl<const N: usize> Space for Renumbered<N> {
    fn width(&self) -> usize {
        (N * N * self.bits as usize).div_ceil(64)
    }

    fn work(&self) -> u64 {
        4 * (N * N) as u64
    }

    fn visit(&mut self, matrix: &Grid) {
        let entry = |row, col| if col < matrix.cols() { matrix.get(row, col) as u8 } else { 0 };
        self.here = from_fn(|row| from_fn(|col| entry(row, col)));
    }

    fn visit_key(&mut self, key: &[u64]) {
        self.here = self.unpack(key);
    }

    fn step(&mut self, operation: Operation) {
        self.here = self.after(operation);
    }

    fn key_after(&mut self, operation: Operation, key: &mut [u64]) -> u64 {
        let matrix = self.after(operation);
        let prints = fingerprints(&matrix);
        let mut order = [0; N];
        let ranked: [u64; N] = from_fn(|row| u64::from(prints[row]) << 8 | row as u64);
        for (row, rank) in ranked.iter().enumerate() {
            order[ranked.iter().filter(|&other| other < rank).count()] = row;
        }
        let (least, tried) = self.break_ties(&matrix, &prints, order, 0);
        for (word, half) in key.iter_mut().zip([least as u64, (least >> 64) as u64]) {
            *word = half;
        }
        (tried - 1) * self.work()
    }

    fn may_need_no_addition(&self) -> bool {
        (0..N).all(|col| self.here.iter().filter(|row| row[col] != 0).count() <= 1)
    }
}

/// A number for each row that follows it through any renumbering: a summary of the row and its
/// column, mixed with the summaries of those that they touch.
fn fingerprints<const N: usize>(matrix: &Square<N>) -> [u32; N] {
    let entry = |row: usize, col: usize| u32::from(matrix[row][col]);
    let summaries: [u32; N] = from_fn(|index| {
        let across: u32 = (0..N).map(|col| entry(index, col)).sum();
        let down: u32 = (0..N).map(|row| entry(row, index)).sum();
        let mixed = (across << 20 | down << 8 | entry(index, index)).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
    });
    from_fn(|index| {
        (0..N).fold(summaries[index].rotate_left(7), |print, other| {
            let link = entry(index, other) | entry(other, index) << 9;
            print.wrapping_add(link.wrapping_mul(summaries[other]))
        })
    })
}

/// Whether exchanging the two numbers leaves the matrix as it is.
fn are_twins<const N: usize>(matrix: &Square<N>, first: usize, second: usize) -> bool {
    let mut exchanged: [usize; N] = from_fn(|index| index);
    exchanged.swap(first, second);
    (0..N).all(|index| {
        matrix[first][index] == matrix[second][exchanged[index]]
            && matrix[index][first] == matrix[exchanged[index]][second]
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::key_of;
    use super::*;
    use crate::algebra::Size;

    fn distinct_keys<const N: usize>(m: u32) -> usize {
        let modulus = Modulus::new(m).unwrap();
        let mut space = Renumbered::<N>::new(modulus);
        let keys = (0..m.pow((N * N) as u32)).map(|number| {
            let digit = |row, col| number / m.pow((row * N + col) as u32) % m;
            key_of(&mut space, &Grid::from_fn(modulus, Size::new(N, N), digit))
        });
        keys.collect::<HashSet<_>>().len()
    }

    /// The counts are by Burnside's lemma.
    #[test]
    fn there_is_one_key_for_each_class_of_renumberings() {
        assert_eq!(distinct_keys::<4>(2), 3044);
        assert_eq!(distinct_keys::<3>(3), (19_683 + 3 * 243 + 2 * 27) / 6);
    }
}
