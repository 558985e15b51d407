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
    match coset.quiet.len() {
        bits @ ..64 => (1 << bits) / CHOICES_PER_WORK + TERM_WORK * (bits * coset.width()) as u64,
        _ => u64::MAX,
    }
}

/// One of the shortest members. The caller has charged [`work`].
pub fn shortest(coset: &Coset, budget: &Budget) -> Result<Grid, Stop> {
    let mut terms: Vec<Term> =
        coset.offset.row(0).map(|entry| Term { column: 0, lead: 1 - 2 * entry as i32 }).collect();
    for (bit, row) in coset.quiet.iter().enumerate() {
        budget.advance(TERM_WORK * coset.width() as u64)?;
        for (term, entry) in terms.iter_mut().zip(row.row(0)) {
            term.column |= u64::from(entry) << bit;
        }
    }
    merge(&mut terms);
    let choice = best_choice(&terms, coset.quiet.len(), budget)?;
    let mut pattern = coset.offset.clone();
    for (bit, row) in coset.quiet.iter().enumerate() {
        pattern.add_multiple(row, (choice >> bit & 1) as u32);
    }
    Ok(pattern)
}

/// Adds up terms with the same column, and drops those that cancel.
fn merge(terms: &mut Vec<Term>) {
    terms.sort_unstable_by_key(|term| term.column);
    terms.dedup_by(|later, kept| {
        let same = later.column == kept.column;
        kept.lead += if same { later.lead } else { 0 };
        same
    });
    terms.retain(|term| term.lead != 0);
}

/// The choice of `bits` bits with the greatest total.
fn best_choice(terms: &[Term], bits: usize, budget: &Budget) -> Result<u64, Stop> {
    let layout = Layout::new(terms, bits);
    let greatest: u64 = terms.iter().map(|term| u64::from(term.lead.unsigned_abs())).sum();
    let scan = if greatest <= i16::MAX as u64 { scan::<i16> } else { scan::<i32> };
    let block_work = (1 << (bits - layout.flips.len())) / CHOICES_PER_WORK;
    let blocks = 1 << layout.flips.len();
    let (_, choice) = least_over(blocks, block_work.max(1), budget, |some| scan(&layout, some))?;
    Ok(choice)
}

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
            && (slot_bits < CACHED_BITS || terms.len() > 4 << slot_bits)
        {
            slot_bits += PASS_BITS;
        }
        let flipped_by =
            |bit| terms.iter().filter(|term| term.column >> bit & 1 == 1).copied().collect();
        Self { terms, slot_bits, flips: (LANE_BITS + slot_bits..bits).map(flipped_by).collect() }
    }
}

trait Total: PrimInt + WrappingAdd + WrappingSub + WrappingMul + Into<i32> {
    /// Sums may wrap on the way: every finished total fits.
    fn wrapped(value: i32) -> Self;
}

impl Total for i16 {
    fn wrapped(value: i32) -> Self {
        value as i16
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

fn sign(shared: u64) -> i32 {
    1 - 2 * (shared.count_ones() & 1) as i32
}

/// The greatest total in these blocks, and the first choice that has it.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn scan<T: Total>(layout: &Layout<'_>, blocks: Range<u64>) -> (Reverse<i32>, u64) {
    let signs: [Lanes<T>; LANES] = std::array::from_fn(|column| {
        Lanes(std::array::from_fn(|lane| T::wrapped(sign((column & lane) as u64))))
    });
    let slots = 1 << layout.slot_bits;
    let mut start = vec![Lanes([T::zero(); LANES]); slots];
    let mut table = start.clone();
    let mut best = (Reverse(i32::MIN), 0);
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
        let greatest = transform(&start, &mut table);
        if Reverse(greatest.into()) < best.0 {
            let low = table.iter().flat_map(|slot| slot.0).position(|total| total == greatest);
            best = (Reverse(greatest.into()), high | low.expect("a total is the greatest") as u64);
        }
    }
    best
}

/// Writes the transform of `start` to `table`, and returns its greatest entry.
#[inline(always)]
fn transform<T: Total>(start: &[Lanes<T>], table: &mut [Lanes<T>]) -> T {
    for (from, to) in start.as_chunks::<RADIX>().0.iter().zip(table.as_chunks_mut().0) {
        *to = butterflies(*from);
    }
    let mut stride = RADIX;
    while stride < table.len() {
        for group in table.chunks_exact_mut(stride * RADIX) {
            for first in 0..stride {
                let mut slots = [group[first]; RADIX];
                for (index, slot) in slots.iter_mut().enumerate() {
                    *slot = group[first + index * stride];
                }
                for (index, slot) in butterflies(slots).into_iter().enumerate() {
                    group[first + index * stride] = slot;
                }
            }
        }
        stride *= RADIX;
    }
    let mut greatest = table[0];
    for &slot in table.iter() {
        greatest = greatest.with(slot, T::max);
    }
    greatest.0.into_iter().fold(T::min_value(), T::max)
}

#[inline(always)]
fn butterflies<T: Total>(mut slots: [Lanes<T>; RADIX]) -> [Lanes<T>; RADIX] {
    for bit in 0..PASS_BITS {
        for low in 0..RADIX {
            let high = low | 1 << bit;
            if high != low {
                let (one, other) = (slots[low], slots[high]);
                slots[low] = one.with(other, |one, other| one.wrapping_add(&other));
                slots[high] = one.with(other, |one, other| one.wrapping_sub(&other));
            }
        }
    }
    slots
}
