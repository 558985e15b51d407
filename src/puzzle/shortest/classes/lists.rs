//! The best views of each class, found by the Walsh–Hadamard transform over its own rank.

use std::cmp::Reverse;

use parking_lot::Mutex;

use super::super::tasks::least_over;
use super::super::walsh::{self, Scored, Term};
use super::Split;
use super::affine::Affine;
use crate::algebra::{Budget, Stop};

/// One task transforms this many bits at most.
const TASK_BITS: usize = if cfg!(test) { 12 } else { 24 };
/// One task in so many is in the sample.
const SAMPLED: usize = 32;
/// Steps of this length visit every task once, since their number has no factor so large.
const SCATTERING_PRIME: u64 = 1_000_003;
/// The work of keeping a view, with those that it displaced, and of sorting it.
const ENTRY_WORK: u64 = 100;

pub struct List {
    /// Every view that scores `floor` or more, the best first.
    pub views: Vec<Scored>,
    pub floor: i32,
    /// No view scores more.
    pub ceiling: i32,
    /// The same views, but only one of those that the symmetries take to each other. A class that
    /// is the image of an earlier one has none.
    pub leaders: Vec<Scored>,
}

impl List {
    /// How many views score `least` or more, unless some of those were not kept.
    pub fn reaching(&self, least: i64) -> Option<usize> {
        let count = self.views.partition_point(|view| i64::from(view.total) >= least);
        (least >= self.floor.into()).then_some(count)
    }
}

/// How to list a class, and with it the later classes that are its images.
pub struct Listing<'a> {
    split: &'a Split<'a>,
    class: usize,
    /// For each symmetry, the class that this one goes to, and what becomes of its views.
    images: Vec<(usize, Affine<u64>)>,
    /// The values of a view's symmetric bits that no symmetry makes smaller.
    starts: Vec<u64>,
    capacity: usize,
}

impl<'a> Listing<'a> {
    /// Listings that cover every class, with about `capacity` views in each list.
    pub fn all(split: &'a Split<'a>, capacity: usize) -> Vec<Self> {
        (0..split.classes.len()).filter_map(|class| Self::new(split, class, capacity)).collect()
    }

    fn new(split: &'a Split<'a>, class: usize, capacity: usize) -> Option<Self> {
        let from = &split.classes[class];
        let mut images = Vec::new();
        for symmetry in &split.symmetries {
            let moved = symmetry.moved[from.moves[0]];
            let index = split.classes.iter().position(|it| it.moves.binary_search(&moved).is_ok());
            let index = index.filter(|&index| index >= class)?;
            let image = |view| split.classes[index].view(symmetry.apply(from.lift(view)));
            images.push((index, Affine::new(from.rank(), image)));
        }
        let count = 1 << from.symmetric_bits;
        let own = || images.iter().filter(|(index, _)| *index == class);
        let is_least = |&start: &u64| own().all(|(_, image)| image.at(start) % count >= start);
        let starts: Vec<_> = (0..count).filter(is_least).collect();
        let capacity = (capacity as u64 * starts.len() as u64).div_ceil(count) as usize;
        Some(Self { split, class, images, starts, capacity })
    }

    /// The bits of a view that each task fixes, those that it transforms, and how many tasks.
    fn tasks(&self) -> (usize, usize, u64) {
        let class = &self.split.classes[self.class];
        let fixed = class.symmetric_bits.max(class.rank().saturating_sub(TASK_BITS));
        (fixed, class.rank() - fixed, (self.starts.len() as u64) << (fixed - class.symmetric_bits))
    }

    fn task_work(&self) -> u64 {
        walsh::transform_work(self.tasks().1, self.split.classes[self.class].moves.len())
    }

    pub fn work(&self) -> u64 {
        let entries = (self.capacity as u64).min(1 << self.split.classes[self.class].rank());
        let sorting = entries * self.images.len() as u64 * ENTRY_WORK;
        self.tasks().2.saturating_mul(self.task_work()).saturating_add(sorting)
    }

    /// The lists, each with the number of its class. The caller has charged [`Listing::work`].
    pub fn lists(&self, budget: &Budget) -> Result<Vec<(usize, List)>, Stop> {
        let Shortlist { views: mut leaders, floor, ceiling, .. } = self.scan(budget)?;
        let images_in = |class| self.images.iter().filter(move |(index, _)| *index == class);
        for view in &mut leaders {
            let images = images_in(self.class).map(|(_, image)| image.at(view.choice));
            view.choice = images.fold(view.choice, u64::min);
        }
        put_in_order(&mut leaders);
        let mut lists = Vec::new();
        for class in (0..self.split.classes.len()).filter(|&it| images_in(it).next().is_some()) {
            let mut views = Vec::new();
            for (_, image) in images_in(class) {
                views
                    .extend(leaders.iter().map(|it| Scored { choice: image.at(it.choice), ..*it }));
            }
            put_in_order(&mut views);
            budget.advance(0)?;
            lists.push((class, List { views, floor, ceiling, leaders: Vec::new() }));
        }
        lists[0].1.leaders = leaders;
        budget.advance(self.work() - self.tasks().2 * self.task_work())?;
        Ok(lists)
    }

    fn scan(&self, budget: &Budget) -> Result<Shortlist, Stop> {
        let class = &self.split.classes[self.class];
        let terms = class.terms(&self.split.members.coset.offset);
        let (fixed, bits, tasks) = self.tasks();
        let shortlist = Mutex::new(Shortlist::default());
        let transform = |turn: u64| {
            let (task, starts) = (turn * SCATTERING_PRIME % tasks, self.starts.len() as u64);
            let low =
                self.starts[(task % starts) as usize] | (task / starts) << class.symmetric_bits;
            let rest = terms.iter().map(|term| Term {
                column: term.column >> fixed,
                lead: term.lead * walsh::sign(term.column & low),
            });
            let floor = shortlist.lock().floor;
            walsh::reaching(&rest.collect::<Vec<_>>(), bits, floor, &mut |found| {
                found.iter_mut().for_each(|view| view.choice = view.choice << fixed | low);
                shortlist.lock().add(found)
            });
        };
        // A sample of the tasks, with its share of the room, finds about the right floor. That
        // spares the rest from keeping many views that better ones would displace.
        let sample = tasks / SAMPLED as u64;
        for (turns, capacity) in
            [(0..sample, self.capacity.div_ceil(SAMPLED)), (sample..tasks, self.capacity)]
        {
            shortlist.lock().capacity = capacity;
            least_over(turns.end - turns.start, self.task_work(), budget, |some| {
                some.for_each(|turn| transform(turns.start + turn));
            })?;
            shortlist.lock().trim();
        }
        Ok(shortlist.into_inner())
    }
}

fn put_in_order(views: &mut Vec<Scored>) {
    views.sort_unstable_by_key(|view| (Reverse(view.total), view.choice));
    views.dedup();
}

/// The views with the best scores. A score is kept with all its views or with none, so what is
/// left in the end does not depend on the order in which the threads bring them.
struct Shortlist {
    views: Vec<Scored>,
    capacity: usize,
    floor: i32,
    ceiling: i32,
}

impl Default for Shortlist {
    fn default() -> Self {
        Self { views: Vec::new(), capacity: 0, floor: i32::MIN, ceiling: i32::MIN }
    }
}

impl Shortlist {
    /// Returns the least score that is still wanted.
    fn add(&mut self, found: &[Scored]) -> i32 {
        self.ceiling = found.iter().map(|view| view.total).fold(self.ceiling, i32::max);
        self.views.extend(found.iter().filter(|view| view.total >= self.floor));
        if self.views.len() > 2 * self.capacity {
            self.trim();
        }
        self.floor
    }

    fn trim(&mut self) {
        if self.views.len() > self.capacity {
            let first_out = self.views.select_nth_unstable_by_key(self.capacity, |it| -it.total).1;
            self.floor = first_out.total + 1;
            self.views.retain(|view| view.total >= self.floor);
        }
    }
}
