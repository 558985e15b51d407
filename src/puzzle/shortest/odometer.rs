//! Tries every member of a coset for any modulus, with one addition of a row for each.

use std::ops::Range;

use multiversion::multiversion;

use super::coset::{Coset, order};
use super::tasks::least_over;
use crate::algebra::{Budget, Grid, Stop};

/// Up to this modulus the sum of two entries fits a byte.
const BYTE_MODULUS: u32 = 128;
/// Rows are padded to whole chunks, so that the loop over one has no remainder.
const CHUNK: usize = 32;

pub fn work(coset: &Coset) -> u64 {
    coset.count().saturating_mul(member_work(coset))
}

fn member_work(coset: &Coset) -> u64 {
    let chunk_work = if coset.modulus().get() <= BYTE_MODULUS { 1 } else { 4 };
    3 + chunk_work * coset.width().div_ceil(CHUNK) as u64
}

/// The first of the shortest members. The caller has charged [`work`].
pub fn shortest(coset: &Coset, budget: &Budget) -> Result<Grid, Stop> {
    if coset.modulus().get() <= BYTE_MODULUS {
        Odometer::<u8>::new(coset).shortest(budget)
    } else {
        Odometer::<u32>::new(coset).shortest(budget)
    }
}

trait Entry: Copy + Default + Sync {
    fn narrow(entry: u32) -> Self;
    /// Adds `row` to `pattern`, and returns the new sum of its entries.
    fn add(pattern: &mut [Self; CHUNK], row: &[Self; CHUNK], modulus: Self) -> u64;
}

impl Entry for u8 {
    fn narrow(entry: u32) -> Self {
        entry as u8
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn add(pattern: &mut [u8; CHUNK], row: &[u8; CHUNK], modulus: u8) -> u64 {
        super::simd128::add_residues(pattern, row, modulus)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn add(pattern: &mut [u8; CHUNK], row: &[u8; CHUNK], modulus: u8) -> u64 {
        *pattern = std::array::from_fn(|at| {
            let sum = pattern[at].wrapping_add(row[at]);
            sum.min(sum.wrapping_sub(modulus))
        });
        pattern.iter().fold(0_u32, |sum, &entry| sum.wrapping_add(entry.into())).into()
    }
}

impl Entry for u32 {
    fn narrow(entry: u32) -> Self {
        entry
    }

    #[inline(always)]
    fn add(pattern: &mut [u32; CHUNK], row: &[u32; CHUNK], modulus: u32) -> u64 {
        *pattern = std::array::from_fn(|at| {
            let gap = modulus.wrapping_sub(row[at]);
            pattern[at].wrapping_sub(gap).wrapping_add(if pattern[at] < gap { modulus } else { 0 })
        });
        pattern.iter().fold(0, |sum, &entry| sum.wrapping_add(entry.into()))
    }
}

/// Numbers the members by how often they take each row, the last row changing fastest.
struct Odometer<'a, E> {
    coset: &'a Coset,
    /// Fastest first: how many places the wheel has, and what is added when it moves on by one
    /// and all faster wheels return to 0.
    wheels: Vec<(u64, Vec<[E; CHUNK]>)>,
}

impl<'a, E: Entry> Odometer<'a, E> {
    fn new(coset: &'a Coset) -> Self {
        let mut wound = Grid::zeros(coset.modulus(), coset.offset.size());
        let wheels = coset.quiet.iter().rev().map(|row| {
            let (places, carry) = (order(row), row.minus(&wound));
            wound.add_multiple(row, (places - 1) as u32);
            (places, chunks(&carry))
        });
        Self { coset, wheels: wheels.collect() }
    }

    fn shortest(&self, budget: &Budget) -> Result<Grid, Stop> {
        let (count, each) = (self.coset.count(), member_work(self.coset));
        let (_, number) = least_over(count, each, budget, |numbers| scan(self, numbers))?;
        Ok(self.member(number))
    }

    fn digits(&self, mut number: u64) -> impl Iterator<Item = u64> {
        self.wheels.iter().map(move |&(places, _)| {
            let digit = number % places;
            number /= places;
            digit
        })
    }

    fn member(&self, number: u64) -> Grid {
        let mut pattern = self.coset.offset.clone();
        for (row, digit) in self.coset.quiet.iter().rev().zip(self.digits(number)) {
            pattern.add_multiple(row, digit as u32);
        }
        pattern
    }
}

fn chunks<E: Entry>(row: &Grid) -> Vec<[E; CHUNK]> {
    let mut chunks = vec![[E::default(); CHUNK]; row.cols().div_ceil(CHUNK)];
    for (place, entry) in chunks.as_flattened_mut().iter_mut().zip(row.row(0)) {
        *place = E::narrow(entry);
    }
    chunks
}

/// The fewest presses among these members, and the first member that has them.
#[multiversion(targets("x86_64+avx2"))]
fn scan<E: Entry>(odometer: &Odometer<'_, E>, numbers: Range<u64>) -> (u64, u64) {
    let modulus = E::narrow(odometer.coset.modulus().get());
    let first = odometer.member(numbers.start);
    let mut pattern = chunks::<E>(&first);
    let mut digits: Vec<u64> = odometer.digits(numbers.start).collect();
    let mut least = (first.sum(), numbers.start);
    for number in numbers.start + 1..numbers.end {
        let mut wheel = 0;
        while digits[wheel] + 1 == odometer.wheels[wheel].0 {
            digits[wheel] = 0;
            wheel += 1;
        }
        digits[wheel] += 1;
        let mut count = 0;
        for (chunk, carry) in pattern.iter_mut().zip(&odometer.wheels[wheel].1) {
            count += E::add(chunk, carry, modulus);
        }
        if count < least.0 {
            least = (count, number);
        }
    }
    least
}
