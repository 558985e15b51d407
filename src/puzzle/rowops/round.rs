//! The row operations that a textbook leaves unnamed between two matrices.

use num_integer::Integer;

use super::{Allowed, Operation};
use crate::algebra::{Grid, Modulus};

/// Where only single rows may be added, a larger multiple than this is no round.
const MOST_REPEATS: u32 = 100;

/// Equal rows can be reordered in several ways, of which this many are compared.
const ORDERS_COMPARED: usize = 10_000;

/// The fewest operations of one round that turn `from` into `to`. A round either reorders the
/// rows, or scales some and adds multiples of one single row to others.
pub fn round_between(from: &Grid, to: &Grid, allowed: Allowed) -> Option<Vec<Operation>> {
    if from.size() != to.size() {
        return None;
    }
    let rows = |grid: &Grid| (0..grid.rows()).map(|row| grid.row(row).collect()).collect();
    let round = Round { from: rows(from), to: rows(to), modulus: from.modulus(), allowed };
    let changed: Vec<_> =
        (0..from.rows()).filter(|&row| round.from[row] != round.to[row]).collect();
    let mut best = allowed.swap.then(|| round.reordering()).flatten();
    for source in 0..from.rows() {
        // Such a round needs an operation for each row that it changes.
        if best.as_ref().is_some_and(|best| best.len() <= changed.len()) {
            break;
        }
        best = best.into_iter().chain(round.clearing(source, &changed)).min_by_key(Vec::len);
    }
    best
}

struct Round {
    from: Vec<Vec<u32>>,
    to: Vec<Vec<u32>>,
    modulus: Modulus,
    allowed: Allowed,
}

/// The residues `first`, `first + step`, and so on. The step divides the modulus.
#[derive(Clone, Copy)]
struct Progression {
    first: u32,
    step: u32,
}

impl Round {
    fn reordering(&self) -> Option<Vec<Operation>> {
        let (mut rows, mut wanted): (Vec<_>, Vec<_>) =
            (self.from.iter().collect(), self.to.iter().collect());
        rows.sort_unstable();
        wanted.sort_unstable();
        if rows != wanted {
            return None;
        }
        let kind = |row: &Vec<u32>| wanted.partition_point(|&other| other < row);
        let goal: Vec<_> = self.to.iter().map(kind).collect();
        let mut best: Option<Vec<Operation>> = None;
        let mut unfinished = vec![(self.from.iter().map(kind).collect::<Vec<_>>(), Vec::new())];
        // Each of several orders is carried through to its end, taking the first row that will do.
        for _ in 0..ORDERS_COMPARED.div_ceil(goal.len()) {
            let Some((mut order, mut swaps)) = unfinished.pop() else { break };
            for place in 0..goal.len() {
                let will_do = |&row: &usize| order[row] == goal[place] && order[row] != goal[row];
                let choices = (place + 1..goal.len()).filter(will_do);
                let mut choices: Vec<_> = choices.filter(|_| order[place] != goal[place]).collect();
                // A swap that puts both rows right is never worse than another.
                if let Some(&both) = choices.iter().find(|&&row| goal[row] == order[place]) {
                    choices = vec![both];
                }
                let Some(chosen) = choices.pop() else { continue };
                for other in choices
                    .into_iter()
                    .take(ORDERS_COMPARED.div_ceil(goal.len()).saturating_sub(unfinished.len()))
                {
                    let mut swapped = order.clone();
                    swapped.swap(place, other);
                    unfinished
                        .push((swapped, [&swaps[..], &[Operation::Swap(place, other)]].concat()));
                }
                order.swap(place, chosen);
                swaps.push(Operation::Swap(place, chosen));
            }
            best = best.into_iter().chain([swaps]).min_by_key(Vec::len);
        }
        best
    }

    /// The round that adds multiples of the row `source`.
    fn clearing(&self, source: usize, changed: &[usize]) -> Option<Vec<Operation>> {
        let own = if changed.contains(&source) { Some(self.scaling(source)?) } else { None };
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for &target in changed.iter().filter(|&&target| target != source) {
            let (early, late) = (&self.from[source], &self.to[source]);
            let early = self.change(target, source, early)?;
            // With single additions, the scaled row may be the handier one to add.
            match own.and_then(|_| self.change(target, source, late)) {
                Some(late) if late.len() < early.len() => after.extend(late),
                _ => before.extend(early),
            }
        }
        Some(before.into_iter().chain(own).chain(after).collect())
    }

    fn scaling(&self, row: usize) -> Option<Operation> {
        let factors = self.multiples(&self.from[row], self.to[row].iter().copied())?;
        let factor = self.units_among(factors).next().filter(|_| self.allowed.scale)?;
        Some(Operation::Scale { row, factor })
    }

    /// The fewest operations that give a row its new entries, by a scaling and multiples of `added`.
    fn change(&self, target: usize, source: usize, added: &[u32]) -> Option<Vec<Operation>> {
        if let Some(scaling) = self.scaling(target) {
            return Some(vec![scaling]);
        }
        let (old, new, modulus) = (&self.from[target], &self.to[target], self.modulus);
        let additions = |kept: u32, scaled_by: u32| {
            let rest =
                new.iter().zip(old).map(|(&new, &old)| modulus.sub(new, modulus.mul(kept, old)));
            let factor =
                self.multiples(added, rest.map(|entry| modulus.mul(entry, scaled_by)))?.first;
            match self.allowed.combine {
                true => Some(vec![Operation::Add { target, source, factor }]),
                false => (factor <= MOST_REPEATS)
                    .then(|| vec![Operation::Add { target, source, factor: 1 }; factor as usize]),
            }
        };
        let plain = additions(1, 1);
        if !self.allowed.scale || plain.as_ref().is_some_and(|plain| plain.len() <= 2) {
            return plain;
        }
        let scaled = self.units_among(self.kept_multiples(old, new, added)?).flat_map(|factor| {
            let scale = vec![Operation::Scale { row: target, factor }];
            let first = additions(factor, 1).map(|adds| [scale.clone(), adds].concat());
            let last = modulus.inverse(factor).and_then(|inverse| additions(factor, inverse));
            first.into_iter().chain(last.map(|adds| [adds, scale].concat()))
        });
        let tried = if self.allowed.combine { 1 } else { 2 * MOST_REPEATS as usize };
        plain.into_iter().chain(scaled.take(tried)).min_by_key(Vec::len)
    }

    /// Each s for which `new − s·old` is a multiple of `added`.
    fn kept_multiples(&self, old: &[u32], new: &[u32], added: &[u32]) -> Option<Progression> {
        // Column operations leave `added` one entry, whose multiples are those of a divisor of m.
        let modulus = self.modulus;
        let mut columns = (0..old.len()).map(|col| [added[col], old[col], new[col]]);
        let mut pivot = columns.next()?;
        let mut cleared = Vec::new();
        for mut column in columns {
            while column[0] != 0 {
                let times = pivot[0] / column[0];
                pivot = std::array::from_fn(|at| {
                    modulus.sub(pivot[at], modulus.mul(times, column[at]))
                });
                std::mem::swap(&mut pivot, &mut column);
            }
            cleared.push(column);
        }
        let annihilator = modulus.get() / pivot[0].gcd(&modulus.get()) % modulus.get();
        cleared.push(pivot.map(|entry| modulus.mul(entry, annihilator)));
        let old: Vec<_> = cleared.iter().map(|column| column[1]).collect();
        self.multiples(&old, cleared.iter().map(|column| column[2]))
    }

    /// Each k for which `k·row` is `wanted`.
    fn multiples(&self, row: &[u32], wanted: impl Iterator<Item = u32>) -> Option<Progression> {
        let modulus = self.modulus;
        row.iter().zip(wanted).try_fold(
            Progression { first: 0, step: 1 },
            |known, (&entry, wanted)| {
                let missing = modulus.sub(wanted, modulus.mul(known.first, entry));
                let gain = modulus.mul(known.step % modulus.get(), entry);
                let shared = gain.gcd(&modulus.get());
                let cycle = modulus.get() / shared;
                let steps = match Modulus::new(cycle) {
                    _ if !missing.is_multiple_of(shared) => return None,
                    Some(cycle) => cycle.mul(missing / shared, cycle.inverse(gain / shared)?),
                    None => 0,
                };
                Some(Progression {
                    first: known.first + steps * known.step,
                    step: known.step * cycle,
                })
            },
        )
    }

    /// If the first and the step share no factor there are units among them, and they lie close.
    fn units_among(&self, Progression { first, step }: Progression) -> impl Iterator<Item = u32> {
        let end = if first.gcd(&step) == 1 { self.modulus.get() } else { first };
        (first..end).step_by(step as usize).filter(|&factor| self.modulus.is_unit(factor))
    }
}
