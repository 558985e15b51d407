//! How likely it is that honest work fits a classmate's version by luck.
//!
//! Versions are drawn independently. So whatever mistake a student makes, their work fits a given
//! classmate's version as often as it fits any version.

use std::collections::HashMap;

use super::fingerprint::Solved;
use crate::algebra::{Grid, Size};

/// Coincidences that are rarer than one in 2 to this power count as equally rare.
const MOST_BITS: usize = 64;

/// The fingerprints of many versions of one exercise.
#[derive(Default)]
pub struct Sample<'a> {
    count: usize,
    /// The versions that have each fingerprint.
    versions: HashMap<&'a Grid, Vec<usize>>,
    equal_pairs: usize,
    sizes: HashMap<Size, usize>,
    /// How many fingerprints of a size have an entry at a place.
    entries: HashMap<(Size, usize, u32), usize>,
}

impl<'a> Sample<'a> {
    pub fn new(fingerprints: impl Iterator<Item = Option<&'a Grid>>) -> Self {
        let mut sample = Self::default();
        for (version, fingerprint) in fingerprints.enumerate() {
            let Some(fingerprint) = fingerprint else { continue };
            let equal = sample.versions.entry(fingerprint).or_default();
            sample.equal_pairs += equal.len();
            equal.push(version);
            sample.count += 1;
            *sample.sizes.entry(fingerprint.size()).or_default() += 1;
            for (place, entry) in fingerprint.entries().enumerate() {
                *sample.entries.entry((fingerprint.size(), place, entry)).or_default() += 1;
            }
        }
        sample
    }

    pub fn versions_fitting(&self, work: &Solved) -> impl Iterator<Item = usize> {
        work.fingerprints.iter().filter_map(|it| self.versions.get(it)).flatten().copied()
    }

    /// The chance that a version fits this work. Each of four estimates misses some way in which
    /// versions can be few, so the largest is taken.
    pub fn chance_of_fitting(&self, work: &Solved) -> f64 {
        let count = self.count.max(2) as f64;
        let equal = work.fingerprints.iter().filter_map(|it| self.versions.get(it));
        let estimates = [
            equal.map(Vec::len).sum::<usize>().saturating_sub(1) as f64 / count,
            self.equal_pairs as f64 / (count * (count - 1.0) / 2.0),
            work.fingerprints.iter().map(|it| self.chance_by_entries(it)).sum(),
            work.equally_short.recip(),
        ];
        estimates.into_iter().fold(0.5_f64.powi(MOST_BITS as i32), f64::max)
    }

    /// The chance of a fingerprint, if its entries were drawn one by one.
    fn chance_by_entries(&self, fingerprint: &Grid) -> f64 {
        let size = fingerprint.size();
        let Some(&of_size) = self.sizes.get(&size) else { return 0.0 };
        let shares = fingerprint.entries().enumerate().map(|(place, entry)| {
            self.entries.get(&(size, place, entry)).map_or(0.0, |&it| it as f64 / of_size as f64)
        });
        of_size as f64 / self.count as f64 * shares.product::<f64>()
    }
}

/// How many coincidences of each rarity to expect in a class in which nobody copies.
pub struct HonestClass {
    /// By the rarity, in bits.
    expected: [f64; MOST_BITS + 1],
}

impl HonestClass {
    /// `authors` gives the chance that each of an author's wrong answers fits a version.
    pub fn new(authors: impl Iterator<Item = Vec<f64>>, classmates: usize) -> Self {
        let mut expected = [0.0; MOST_BITS + 1];
        for chances in authors {
            // Each set of this author's answers adds the chance that they all fit one classmate.
            let mut sets = [0.0; MOST_BITS + 1];
            sets[0] = 1.0;
            for chance in chances {
                let more = bits(chance);
                for rarity in (0..=MOST_BITS).rev() {
                    sets[MOST_BITS.min(rarity + more)] += sets[rarity] * chance;
                }
            }
            expected.iter_mut().zip(sets).for_each(|(sum, it)| *sum += it * classmates as f64);
        }
        Self { expected }
    }

    /// How many pairs would match as rarely as one whose answers fit with these chances.
    pub fn pairs_as_rare(&self, chances: impl Iterator<Item = f64>) -> f64 {
        self.expected[MOST_BITS.min(chances.map(bits).sum())..].iter().sum()
    }
}

fn bits(chance: f64) -> usize {
    -chance.log2() as usize
}
