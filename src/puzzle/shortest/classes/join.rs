//! Puts the views of two classes together, and tests what a third class then sees.
//!
//! The two may overlap, so that only some pairs of views agree, and they may leave bits free, so
//! that a pair that agrees has several members.

use multiversion::multiversion;

use super::super::walsh::Scored;
use super::affine::Affine;
use super::class::Class;
use super::echelon::{Echelon, dots, sum_of};
use super::filter::Filter;

/// What one view of a pair adds to the result.
struct Side {
    choice: Affine<u128>,
    /// The high half is equal for views that agree, and the low half is the third class's key.
    probe: Affine<u128>,
}

pub struct Join {
    sides: [Side; 2],
    /// How many bits the two classes share.
    pub overlap: usize,
    /// A basis of the choices that neither class sees, and the third class's key for each.
    free: Vec<u128>,
    free_keys: Vec<u64>,
    third_rank: usize,
}

impl Join {
    pub fn new(bits: usize, pair: [&Class; 2], third: &Class) -> Self {
        let mut form = Echelon::default();
        let mut relations = Vec::new();
        for (index, &column) in pair.iter().flat_map(|class| &class.basis).enumerate() {
            relations.extend(form.insert(column, 1 << index).map(|sum| sum | 1 << index));
        }
        let key = |choice| Filter::key(third.view(choice), third.rank());
        let side = |start: usize, rank: usize| {
            let solutions: Vec<_> = (start..start + rank).map(|bit| form.solution(bit)).collect();
            let choice = Affine::new(rank, |view| sum_of(&solutions, view.into()));
            let probe = Affine::new(rank, |view| {
                let shared = dots(&relations, u128::from(view) << start);
                u128::from(shared) << 64 | u128::from(key(choice.at(view)))
            });
            Side { choice, probe }
        };
        let sides = [side(0, pair[0].rank()), side(pair[0].rank(), pair[1].rank())];
        let free = form.kernel(bits);
        let free_keys = free.iter().map(|&choice| key(choice)).collect();
        Self { sides, overlap: relations.len(), free, free_keys, third_rank: third.rank() }
    }

    pub fn free_bits(&self) -> usize {
        self.free.len()
    }

    /// Visits each choice that has one view from each list, if the third class's view passes the
    /// filter and then `is_wanted`. Returns how many choices there were.
    pub fn run(
        &self,
        views: [&[Scored]; 2],
        filter: Option<&Filter>,
        mut is_wanted: impl FnMut(u64) -> bool,
        mut visit: impl FnMut(u128),
    ) -> u64 {
        let (short, long) = if views[0].len() < views[1].len() { (0, 1) } else { (1, 0) };
        let probed = |side: usize| {
            views[side].iter().map(move |it| (self.sides[side].probe.at(it.choice), it.choice))
        };
        let mut sorted: Vec<_> = probed(short).collect();
        sorted.sort_unstable_by_key(|&(probe, _)| probe);
        let keys: Vec<_> = sorted.iter().map(|&(probe, _)| probe as u64).collect();
        let mut tested = 0;
        for (probe, view) in probed(long) {
            let (start, end) = match self.overlap {
                0 => (0, keys.len()),
                _ => (
                    sorted.partition_point(|(other, _)| other >> 64 < probe >> 64),
                    sorted.partition_point(|(other, _)| other >> 64 <= probe >> 64),
                ),
            };
            if start == end {
                continue;
            }
            let mut key = probe as u64;
            // The free bits follow a Gray code.
            for step in 0..1_u64 << self.free.len() {
                key ^= self.free_keys.get(step.trailing_zeros() as usize).unwrap_or(&0);
                passing(&keys[start..end], key, filter, &mut |index| {
                    if !is_wanted((keys[start + index] ^ key) >> (64 - self.third_rank)) {
                        return;
                    }
                    let pair = self.sides[short].choice.at(sorted[start + index].1)
                        ^ self.sides[long].choice.at(view);
                    visit(pair ^ sum_of(&self.free, (step ^ step >> 1).into()));
                });
            }
            tested += ((end - start) as u64) << self.free.len();
        }
        tested
    }
}

#[multiversion(targets("x86_64+avx2+bmi2"))]
fn passing(keys: &[u64], other: u64, filter: Option<&Filter>, visit: &mut dyn FnMut(usize)) {
    let Some(passes) = filter.map(Filter::test) else { return (0..keys.len()).for_each(visit) };
    for (index, key) in keys.iter().enumerate() {
        if passes(key ^ other) {
            visit(index);
        }
    }
}
