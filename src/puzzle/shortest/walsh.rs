//! Tries every member of a coset mod 2 at once, by the Walsh–Hadamard transform.
//!
//! A choice of quiet patterns flips a move if it shares an odd number of bits with the move's
//! column. Count +1 for a move that ends up unpressed and −1 for a pressed one: the totals of all
//! choices are the transform of those signs, summed by column, and the greatest is the shortest.
//!
//! The low bits of a choice pick a vector lane, the next a slot of a table that fits the cache,
//! and the rest a block. Blocks follow a Gray code, so each starts from the one before.

use std::cmp::Reverse;
use std::ops::Range;

use multiversion::multiversion;
use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::coset::Coset;
use super::tasks::least_over;
use crate::algebra::{Budget, Grid, Stop};

const LANE_BITS: usize = 4;
const LANES: usize = 1 << LANE_BITS;
/// One pass over the table transforms this many bits, in registers.
const PASS_BITS: usize = 3;
const RADIX: usize = 1 << PASS_BITS;
/// Two tables of this many slot bits fit the fastest cache.
const CACHED_BITS: usize = 9;
/// One unit of work covers this many choices.
const CHOICES_PER_WORK: u64 = 4;
/// The work of finding a term, for each quiet pattern and each move.
const TERM_WORK: u64 = 3;

/// All the moves with one column: how many more of them are unpressed than pressed.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub column: u64,
    pub lead: i32,
}

pub fn work(coset: &Coset) -> u64 {
    transform_work(coset.quiet.len(), coset.width())
}

/// The work of trying every choice of so many bits on so many moves, up to `u64::MAX`.
pub fn transform_work(bits: usize, moves: usize) -> u64 {
    match bits {
        ..64 => (1 << bits) / CHOICES_PER_WORK + TERM_WORK * bits as u64 * moves as u64,
        _ => u64::MAX,
    }
}

/// One of the shortest members. The caller has charged [`work`].
pub fn shortest(coset: &Coset, budget: &Budget) -> Result<Grid, Stop> {
    budget.advance(TERM_WORK * coset.quiet.len() as u64 * coset.width() as u64)?;
    let terms = terms(coset.columns().into_iter().map(|column| column as u64), coset.offset.row(0));
    let choice = best_choice(&terms, coset.quiet.len(), budget)?;
    let mut pattern = coset.offset.clone();
    for (bit, row) in coset.quiet.iter().enumerate() {
        pattern.add_multiple(row, (choice >> bit & 1) as u32);
    }
    Ok(pattern)
}

/// The terms of moves with these columns and entries, without those that cancel.
pub fn terms(columns: impl Iterator<Item = u64>, entries: impl Iterator<Item = u32>) -> Vec<Term> {
    let term = |(column, entry)| Term { column, lead: 1 - 2 * entry as i32 };
    let mut terms: Vec<_> = columns.zip(entries).map(term).collect();
    terms.sort_unstable_by_key(|term| term.column);
    terms.dedup_by(|later, kept| {
        let same = later.column == kept.column;
        kept.lead += if same { later.lead } else { 0 };
        same
    });
    terms.retain(|term| term.lead != 0);
    terms
}

/// The choice of `bits` bits with the greatest total.
fn best_choice(terms: &[Term], bits: usize, budget: &Budget) -> Result<u64, Stop> {
    let layout = Layout::new(terms, bits);
    let block_work = (1 << (bits - layout.flips.len())) / CHOICES_PER_WORK;
    let first_of_best = |blocks| {
        let mut best = (Reverse(i32::MIN), 0);
        layout.scan(blocks, i32::MIN, &mut |found| {
            best = found.iter().map(|it| (Reverse(it.total), it.choice)).fold(best, Ord::min);
            best.0.0 + 1
        });
        best
    };
    Ok(least_over(layout.blocks(), block_work.max(1), budget, first_of_best)?.1)
}

/// Shows `keep` the choices of `bits` bits whose totals reach `floor`, some at a time. It answers
/// with the floor for the rest.
pub fn reaching(terms: &[Term], bits: usize, floor: i32, keep: Keep<'_>) {
    let layout = Layout::new(terms, bits);
    layout.scan(0..layout.blocks(), floor, &mut |found| {
        // The smallest table repeats the choices if they are too few to fill it.
        found.retain(|it| it.choice >> bits == 0);
        keep(found)
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scored {
    pub total: i32,
    pub choice: u64,
}

type Keep<'a> = &'a mut dyn FnMut(&mut Vec<Scored>) -> i32;

struct Layout<'a> {
    terms: &'a [Term],
    slot_bits: usize,
    /// For each bit of a block's number, the terms whose sign it flips.
    flips: Vec<Vec<Term>>,
}

impl<'a> Layout<'a> {
    fn new(terms: &'a [Term], bits: usize) -> Self {
        // With many terms a larger table pays: fewer blocks have to be set up.
        let mut slot_bits = PASS_BITS;
        while LANE_BITS + slot_bits + PASS_BITS <= bits
            && (slot_bits < CACHED_BITS || terms.len() > 1 << slot_bits)
        {
            slot_bits += PASS_BITS;
        }
        let flipped_by =
            |bit| terms.iter().filter(|term| term.column >> bit & 1 == 1).copied().collect();
        Self { terms, slot_bits, flips: (LANE_BITS + slot_bits..bits).map(flipped_by).collect() }
    }

    fn blocks(&self) -> u64 {
        1 << self.flips.len()
    }

    fn scan(&self, blocks: Range<u64>, floor: i32, keep: Keep<'_>) {
        let most: u64 = self.terms.iter().map(|term| u64::from(term.lead.unsigned_abs())).sum();
        let scan = if most <= i16::MAX as u64 { scan::<i16> } else { scan::<i32> };
        scan(self, blocks, floor, keep);
    }
}

trait Total: PrimInt + WrappingAdd + WrappingSub + WrappingMul + Into<i32> {
    /// Sums may wrap on the way: every finished total fits.
    fn wrapped(value: i32) -> Self;

    #[inline(always)]
    fn sum_and_difference(one: Lanes<Self>, other: Lanes<Self>) -> (Lanes<Self>, Lanes<Self>) {
        let sum = one.with(other, |one, other| one.wrapping_add(&other));
        (sum, one.with(other, |one, other| one.wrapping_sub(&other)))
    }

    #[inline(always)]
    fn greater(one: Lanes<Self>, other: Lanes<Self>) -> Lanes<Self> {
        one.with(other, Self::max)
    }
}

impl Total for i16 {
    fn wrapped(value: i32) -> Self {
        value as i16
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn sum_and_difference(one: Lanes<Self>, other: Lanes<Self>) -> (Lanes<Self>, Lanes<Self>) {
        (Lanes(super::simd128::plus(one.0, other.0)), Lanes(super::simd128::minus(one.0, other.0)))
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn greater(one: Lanes<Self>, other: Lanes<Self>) -> Lanes<Self> {
        Lanes(super::simd128::greater(one.0, other.0))
    }
}

impl Total for i32 {
    fn wrapped(value: i32) -> Self {
        value
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes<T>([T; LANES]);

impl<T: Total> Lanes<T> {
    #[inline(always)]
    fn with(mut self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// What a choice does to a term, given the bits that it shares with the column.
pub fn sign(shared: u64) -> i32 {
    1 - 2 * (shared.count_ones() & 1) as i32
}

/// Hands `keep` the choices of each block that reach the floor.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn scan<T: Total>(layout: &Layout<'_>, blocks: Range<u64>, mut floor: i32, keep: Keep<'_>) {
    let signs: [Lanes<T>; LANES] = std::array::from_fn(|column| {
        Lanes(std::array::from_fn(|lane| T::wrapped(sign((column & lane) as u64))))
    });
    let slots = 1 << layout.slot_bits;
    let mut start = vec![Lanes([T::zero(); LANES]); slots];
    let mut table = start.clone();
    let mut found = Vec::new();
    for block in blocks.clone() {
        let high = (block ^ block >> 1) << (LANE_BITS + layout.slot_bits);
        let (terms, times) = match block == blocks.start {
            true => (layout.terms, 1),
            false => (layout.flips[block.trailing_zeros() as usize].as_slice(), 2),
        };
        for term in terms {
            let lead = T::wrapped(times * term.lead * sign(term.column & high));
            let slot = &mut start[(term.column >> LANE_BITS) as usize & (slots - 1)];
            let signs = signs[term.column as usize % LANES];
            *slot = slot.with(signs, |sum, sign| sum.wrapping_add(&sign.wrapping_mul(&lead)));
        }
        transform(&start, &mut table, floor, |total, low| {
            found.push(Scored { total, choice: high | low })
        });
        if !found.is_empty() {
            floor = keep(&mut found);
            found.clear();
        }
    }
}

/// Reports each entry of the transform of `start` that reaches the floor. The long strides come
/// first, so that the rest is done on one piece of `table` at a time, in the fastest cache.
#[inline(always)]
fn transform<T: Total>(
    start: &[Lanes<T>],
    table: &mut [Lanes<T>],
    floor: i32,
    mut report: impl FnMut(i32, u64),
) {
    let mut length = table.len();
    if length == RADIX {
        table.copy_from_slice(start);
    } else {
        length /= RADIX;
        for first in 0..length {
            scatter(butterflies(gathered(start, first, length)), table, first, length);
        }
    }
    while length > 1 << CACHED_BITS {
        length /= RADIX;
        pass(table, length);
    }
    let least = T::wrapped(floor.clamp(T::min_value().into(), T::max_value().into()));
    for (index, piece) in table.chunks_exact_mut(length).enumerate() {
        // With fixed strides these need no checks of bounds. A piece too short for one skips it.
        pass(piece, RADIX * RADIX);
        pass(piece, RADIX);
        for (group, &slots) in piece.as_chunks::<RADIX>().0.iter().enumerate() {
            // Few totals reach the floor, so the others never leave the registers.
            let totals = butterflies(slots);
            let greatest = totals.into_iter().fold(totals[0], T::greater);
            if greatest.0.into_iter().fold(false, |any, total| any | (total >= least)) {
                let first = (index * length + group * RADIX) * LANES;
                let entries =
                    totals.iter().flat_map(|slot| slot.0).map(T::into).zip(first as u64..);
                entries
                    .filter(|&(total, _)| total >= floor)
                    .for_each(|(total, at)| report(total, at));
            }
        }
    }
}

#[inline(always)]
fn pass<T: Total>(table: &mut [Lanes<T>], stride: usize) {
    for group in table.chunks_exact_mut(stride * RADIX) {
        for first in 0..stride {
            scatter(butterflies(gathered(group, first, stride)), group, first, stride);
        }
    }
}

#[inline(always)]
fn gathered<T: Total>(group: &[Lanes<T>], first: usize, stride: usize) -> [Lanes<T>; RADIX] {
    let mut slots = [group[first]; RADIX];
    for (index, slot) in slots.iter_mut().enumerate() {
        *slot = group[first + index * stride];
    }
    slots
}

#[inline(always)]
fn scatter<T: Total>(
    slots: [Lanes<T>; RADIX],
    group: &mut [Lanes<T>],
    first: usize,
    stride: usize,
) {
    for (index, slot) in slots.into_iter().enumerate() {
        group[first + index * stride] = slot;
    }
}

#[inline(always)]
fn butterflies<T: Total>(mut slots: [Lanes<T>; RADIX]) -> [Lanes<T>; RADIX] {
    for bit in 0..PASS_BITS {
        for low in 0..RADIX {
            let high = low | 1 << bit;
            if high != low {
                (slots[low], slots[high]) = T::sum_and_difference(slots[low], slots[high]);
            }
        }
    }
    slots
}
