//! A Bloom filter of a class's best views, small enough for the cache.

use super::super::walsh::Scored;

/// Each half of the filter has two to this power bits for each view, or more.
const SPARE_BITS: u32 = 6;

pub struct Filter {
    /// A key's first bits pick its bit here, so that keys in order are looked up in order.
    first: Vec<u32>,
    /// The few keys that pass are hashed to pick a bit here.
    second: Vec<u32>,
    shift: u32,
}

impl Filter {
    /// The key of a sum of views is the sum of their keys. It starts with a view's last bits,
    /// which symmetry leaves more evenly spread than its first.
    pub fn key(view: u64, rank: usize) -> u64 {
        view << (64 - rank)
    }

    pub fn new(views: &[Scored], rank: usize) -> Self {
        let bits = views.len().next_power_of_two().ilog2() + SPARE_BITS;
        let (empty, shift) = (vec![0; (1 << bits) / 32], 64 - bits);
        let mut filter = Self { first: empty.clone(), second: empty, shift };
        for key in views.iter().map(|view| Self::key(view.choice, rank)) {
            for (words, key) in [(&mut filter.first, key), (&mut filter.second, hashed(key))] {
                words[(key >> shift) as usize / 32] |= 1 << ((key >> shift) % 32);
            }
        }
        filter
    }

    /// A test that every view in the filter passes, and about one in 4,000 others.
    #[inline(always)]
    pub fn test(&self) -> impl Fn(u64) -> bool {
        let (first, second, shift) = (&self.first[..], &self.second[..], self.shift);
        let has = |words: &[u32], bit: u64| words[bit as usize / 32] >> (bit % 32) & 1 == 1;
        move |key| has(first, key >> shift) && has(second, hashed(key) >> shift)
    }
}

#[inline(always)]
fn hashed(key: u64) -> u64 {
    (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
