//! Adds a multiple of a row when rows may only be added once at a time.
//!
//! Repeating one addition can take billions of steps. Adding two rows to each other in turn makes
//! their coefficients grow exponentially, so a few hundred steps reach any multiple.

use std::iter::repeat_n;

use super::{Allowed, MAX_OPERATIONS, Operation};
use crate::algebra::{Budget, Modulus, Stop};

/// Up to this multiple, plain repetition is about as short as a detour, and easier to follow.
pub(super) const MAX_REPEATS: u32 = 16;
const WORK_TO_TRY_DETOUR: u64 = 600;
const WORK_TO_PAIR_DETOUR: u64 = 40;

pub(super) struct Multiples {
    modulus: Modulus,
    allowed: Allowed,
    /// Sorted by factor, and empty until they are needed.
    detours: Vec<Detour>,
}

impl Multiples {
    pub fn new(modulus: Modulus, allowed: Allowed) -> Self {
        Self { modulus, allowed, detours: Vec::new() }
    }

    /// Appends allowed operations with the effect of `operation`, which is an addition or allowed.
    pub fn spell(
        &mut self,
        operation: Operation,
        route: &mut Vec<Operation>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (target, source, mut left) = match operation {
            Operation::Add { target, source, factor } if !self.allowed.combine => {
                (target, source, factor)
            }
            _ => {
                route.push(operation);
                return Ok(());
            }
        };
        let once = Operation::Add { target, source, factor: 1 };
        if self.allowed.scale {
            if let Some(unit) = (4..=left).rev().find(|&factor| self.modulus.is_unit(factor)) {
                self.scale(source, unit, route);
                route.extend([
                    once,
                    Operation::Scale { row: source, factor: unit }.inverse(self.modulus),
                ]);
                left -= unit;
            }
        } else if left > MAX_REPEATS {
            let back = Operation::Add { target: source, source: target, factor: 1 };
            for detour in self.best_pair(left, budget)? {
                for (run, count) in runs(detour.column).into_iter().enumerate().rev() {
                    route.extend(repeat_n(if run % 2 == 0 { once } else { back }, count as usize));
                }
                left = self.modulus.sub(left, detour.factor);
            }
        }
        if left as usize > MAX_OPERATIONS {
            return Err(Stop::OverBudget);
        }
        route.extend(repeat_n(once, left as usize));
        Ok(())
    }

    /// Appends a scaling, joined with one of the same row that comes just before it.
    fn scale(&self, row: usize, mut factor: u32, route: &mut Vec<Operation>) {
        if let Some(&Operation::Scale { row: last, factor: earlier }) = route.last()
            && last == row
        {
            route.pop();
            factor = self.modulus.mul(factor, earlier);
        }
        route.extend((factor != 1).then_some(Operation::Scale { row, factor }));
    }

    /// The two detours that make `factor` soonest, with plain additions for what they leave.
    fn best_pair(&mut self, factor: u32, budget: &mut Budget) -> Result<[Detour; 2], Stop> {
        if self.detours.is_empty() {
            self.detours = detours(self.modulus, budget)?;
        }
        let work = WORK_TO_PAIR_DETOUR * self.detours.len() as u64;
        budget.spend(work)?;
        let pairs = self.detours.iter().map(|&first| {
            let left = self.modulus.sub(factor, first.factor);
            let second = self.detours[self.detours.partition_point(|next| next.factor <= left) - 1];
            (first.length + second.length + u64::from(left - second.factor), [first, second])
        });
        let (_, pair) = pairs.min_by_key(|&(length, _)| length).expect("the empty detour");
        budget.advance(work)?;
        Ok(pair)
    }
}

/// Additions between two rows whose whole effect is to add `factor` times one to the other.
///
/// Over the integers, they multiply to a matrix of determinant 1. If its first column is (1, 0)
/// mod m, the matrix can only be such an addition.
#[derive(Clone, Copy)]
struct Detour {
    factor: u32,
    length: u64,
    column: (u64, u64),
}

impl Detour {
    const EMPTY: Self = Self { factor: 0, length: 0, column: (1, 0) };

    fn new(modulus: Modulus, column: (u64, u64)) -> Option<Self> {
        if num_integer::gcd(column.0, column.1) != 1 {
            return None;
        }
        let runs = runs(column);
        // The second column of the matrix, mod m.
        let mut second = [0, 1];
        for (run, &count) in runs.iter().enumerate().rev() {
            let count = (count % u64::from(modulus.get())) as u32;
            second[run % 2] = modulus.add(second[run % 2], modulus.mul(count, second[1 - run % 2]));
        }
        Some(Self { factor: second[0], length: runs.iter().sum(), column })
    }
}

/// Euclid's algorithm from a coprime pair down to (1, 0): how often the second is taken from the
/// first, then the first from the second, and so on.
fn runs((mut first, mut second): (u64, u64)) -> Vec<u64> {
    let mut runs = Vec::new();
    while second != 0 {
        let count = (first - 1) / second;
        first -= count * second;
        runs.extend([count, second / first]);
        second %= first;
    }
    runs
}

/// Enough short detours for the sums of two to come close to every residue.
fn detours(modulus: Modulus, budget: &mut Budget) -> Result<Vec<Detour>, Stop> {
    let m = u64::from(modulus.get());
    let wanted = (4 * m.isqrt()).clamp(64, 1 << 14);
    let tries = 8 * wanted;
    budget.spend(tries * WORK_TO_TRY_DETOUR)?;
    let mut detours = vec![Detour::EMPTY];
    for index in 1..=tries {
        let scattered = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let range = (m >> (index % 4)).max(1);
        let (top, bottom) = ((scattered >> 32) % range, (scattered & 0xffff_ffff) % range);
        detours.extend(Detour::new(modulus, (1 + m * top, m * bottom)));
        budget.advance(WORK_TO_TRY_DETOUR)?;
    }
    detours.sort_by_key(|detour| (detour.factor, detour.length));
    detours.dedup_by_key(|detour| detour.factor);
    detours.sort_by_key(|detour| detour.length);
    detours.truncate(wanted as usize);
    detours.sort_by_key(|detour| detour.factor);
    Ok(detours)
}
