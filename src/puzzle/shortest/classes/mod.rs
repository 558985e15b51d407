//! Fewest presses mod 2, by parity classes.
//!
//! Squaring a shape mod 2 spreads it two cells apart. So on many boards the moves of one class,
//! those with the same row mod 2 and column mod 2, see only half the bits of a choice of quiet
//! patterns. [`lists`] finds the best that each class can do alone, and [`pairs`] puts them
//! together. The ranks are measured, and nothing here rests on where the moves really are.

mod affine;
mod class;
mod counter;
mod echelon;
mod filter;
mod join;
mod lists;
mod members;
mod pairs;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiles;

use super::allowance::{Allowance, Halt};
use super::coset::{Best, Coset};
use super::parts::Place;
use super::plan;
use crate::algebra::{Budget, Stop};
use class::Class;
use lists::Listing;
use members::Members;
use pairs::Pairs;
use symmetry::Symmetry;

/// The work of measuring the classes and their symmetries, for each entry of the quiet patterns.
const MEASURE_WORK: u64 = 12;
/// No budget covers the transform of a class with a greater rank.
const MOST_RANK: usize = 60;
/// A list holds two to this power views at most, which take 16 bytes each.
const MOST_LIST_BITS: usize = 22;

/// A coset mod 2 whose classes all have a smaller rank than it has.
pub struct Split<'a> {
    members: Members<'a>,
    places: &'a [Place],
    classes: Vec<Class>,
    symmetries: Vec<Symmetry>,
}

impl<'a> Split<'a> {
    /// `None` if the coset is not of that kind, or if finding out takes more than `allowed`.
    pub fn measure(
        coset: &'a Coset,
        places: &'a [Place],
        allowed: u64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let bits = coset.quiet.len();
        let work = MEASURE_WORK * bits as u64 * coset.width() as u64;
        if bits > u128::BITS as usize || work > allowed || !budget.try_search(work)? {
            return Ok(None);
        }
        let members = Members::new(coset);
        let symmetries = Symmetry::all(&members, places);
        let mut groups = vec![Vec::new(); 4];
        for (at, (row, col)) in places.iter().enumerate() {
            groups[row % 2 * 2 + col % 2].push(at);
        }
        let mut classes = Vec::new();
        for moves in groups {
            budget.advance(work / 4)?;
            classes.extend((!moves.is_empty()).then(|| Class::new(&members, moves, &symmetries)));
        }
        let is_split = classes.iter().all(|class| class.rank() < bits);
        Ok(is_split.then_some(Self { members, places, classes, symmetries }))
    }

    /// How many views a list should hold. A lead far ahead of the rest needs about the cube root
    /// of the number of members.
    fn capacity(&self) -> usize {
        let bits = self.members.bits();
        1 << (bits / 3 + 1).min(bits / 4 + 4).min(MOST_LIST_BITS)
    }

    /// The work of listing the best views of every class, up to `u64::MAX`.
    pub fn listing_work(&self) -> u64 {
        if self.classes.iter().any(|class| class.rank() > MOST_RANK) {
            return u64::MAX;
        }
        Listing::all(self, self.capacity()).iter().map(Listing::work).fold(0, u64::saturating_add)
    }

    /// Finds and proves the shortest member, or raises the bound for as long as the work lasts.
    /// The work must cover [`Split::listing_work`].
    pub fn search(&self, best: &mut Best, work: &mut Allowance) -> Result<(), Halt> {
        self.search_with(self.capacity(), best, work)
    }

    fn search_with(
        &self,
        capacity: usize,
        best: &mut Best,
        work: &mut Allowance,
    ) -> Result<(), Halt> {
        let listings = Listing::all(self, capacity);
        let budget =
            work.reserve(listings.iter().map(Listing::work).fold(0, u64::saturating_add))?;
        let mut lists = Vec::new();
        for listing in listings {
            lists.extend(listing.lists(budget)?);
        }
        lists.sort_by_key(|&(class, _)| class);
        let lists: Vec<_> = lists.into_iter().map(|(_, list)| list).collect();
        Pairs::new(self, &lists).search(best, work)
    }

    /// For when the lists cost too much. Each class is searched as a coset of its own, which may
    /// split again, and their bounds add up. The class that does best is then kept as it is while
    /// some of the rest is tried.
    pub fn relax(&self, best: &mut Best, share: u64, budget: &mut Budget) -> Result<(), Stop> {
        let kept = budget.search_left().saturating_sub(share);
        let (mut bound, mut leads) = (0, Vec::new());
        // The last class is the likeliest to split again, and so to leave its share to the others.
        for (index, class) in self.classes.iter().enumerate().rev() {
            let halved = |&at: &usize| (self.places[at].0 / 2, self.places[at].1 / 2);
            let places: Vec<_> = class.moves.iter().map(halved).collect();
            let (offset, rows) = class.patterns(&self.members.coset.offset);
            let coset = Coset::spanned(offset, rows);
            let alone = budget.keeping(kept + share / 8, |budget| {
                plan::search(&coset, &places, budget.search_left() / (index as u64 + 1), budget)
            })?;
            bound += alone.at_least;
            let choice = class.choice_for(&alone.pattern, &self.members.coset.offset);
            leads.push((coset.width() as i64 - 2 * alone.count as i64, choice, class));
        }
        best.others_have(bound);
        let (_, choice, class) =
            leads.into_iter().max_by_key(|it| it.0).expect("there are classes");
        let share = budget.search_left().saturating_sub(kept);
        plan::try_some(self.members.family(choice, &class.unseen), best, share, budget)
    }
}
