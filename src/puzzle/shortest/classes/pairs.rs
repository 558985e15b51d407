//! Goes through pairs of views, the most promising first, until no other pair can do better.
//!
//! Take a member whose four classes score s in all, with the best of them scoring a. Going round
//! the other three in a fixed order, there is a start from which the first scores b ≥ (s − a)/3
//! and the first two score b + c ≥ 2(s − a)/3. So the member comes from a pair with a ≥ b whose
//! *level* a + 3b is s or more, and the next class's c rules out nearly all other such pairs.
//! Once the levels above some number are done, no member that was not seen scores more than it.
//!
//! All of this holds if each class's scores are counted from a par of its own, which keeps a
//! large class from always being the best. It also holds for two or three classes.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use num_integer::Integer;
use rayon::prelude::*;

use super::super::allowance::{Allowance, Halt};
use super::super::coset::Best;
use super::super::tasks::TASK_WORK;
use super::super::walsh::{self, Scored};
use super::Split;
use super::filter::Filter;
use super::join::Join;
use super::lists::List;
use crate::algebra::Stop;

/// The work of setting up a tile, of each view in it, and of building a filter for each view.
const TILE_WORK: u64 = 200;
const VIEW_WORK: u64 = 12;
/// A pair of classes that leaves more bits free is not worth joining.
const MOST_FREE_BITS: usize = 20;
/// A filter may hold this many times the views that it must, to spare the pair a second turn.
const FILTER_GROWTH: usize = 4;
/// Tiles run side by side until they come to this much work.
const WAVE_WORK: u64 = 32 * TASK_WORK;

/// The views of one class that have one score, as the best of a member's classes.
#[derive(Clone, Copy)]
struct Lead<'a> {
    class: usize,
    /// Counted from par.
    score: i64,
    views: &'a [Scored],
    /// From this level down, the lists no longer hold all the views that go with the lead.
    end: i64,
}

/// A lead, and the views of a second class that have one score.
#[derive(Clone, Copy)]
struct Pair<'a> {
    lead: Lead<'a>,
    class: usize,
    views: &'a [Scored],
}

/// What has to be done at some level.
enum Step<'a> {
    /// Joins a pair, and goes on to the views that are left of its second class.
    Join(Pair<'a>, &'a [Scored]),
    /// Tries every member that has the lead.
    Exhaust(Lead<'a>),
}

/// A piece of a pair's work, for one thread.
struct Tile<'a> {
    join: &'a Join,
    views: [&'a [Scored]; 2],
    filter: Option<&'a Filter>,
    work: u64,
}

pub struct Pairs<'a> {
    split: &'a Split<'a>,
    lists: &'a [List],
    pars: Vec<i64>,
    /// By level.
    steps: BTreeMap<i64, Vec<Step<'a>>>,
    joins: HashMap<(usize, usize), Join>,
    /// By class and number of views.
    filters: HashMap<(usize, usize), Filter>,
}

impl<'a> Pairs<'a> {
    pub fn new(split: &'a Split<'a>, lists: &'a [List]) -> Self {
        let usual = usual_count(split);
        let par = |list: &List| {
            list.views.get(usual).or(list.views.last()).map_or(list.ceiling, |it| it.total).into()
        };
        let pars = lists.iter().map(par).collect();
        Self {
            split,
            lists,
            pars,
            steps: BTreeMap::new(),
            joins: HashMap::new(),
            filters: HashMap::new(),
        }
    }

    pub fn search(&mut self, best: &mut Best, work: &mut Allowance) -> Result<(), Halt> {
        let lists = self.lists;
        best.others_have(self.presses(lists.iter().map(|list| i64::from(list.ceiling)).sum()));
        // Below this level, even the best class of a member may be missing from its list.
        let unlisted = (0..lists.len()).map(|class| self.best_unlisted(class)).max().flatten();
        let last = unlisted.map_or(i64::MIN, |score| score * lists.len() as i64);
        for (class, list) in lists.iter().enumerate() {
            let mut left = list.leaders.as_slice();
            while !left.is_empty() {
                work.charge(TILE_WORK)?;
                self.plan_lead(class, take_best(&mut left), last);
            }
        }

        let par: i64 = self.pars.iter().sum();
        while let Some((level, steps)) = self.steps.pop_last() {
            best.others_have(self.presses(level + par));
            if best.is_proven() {
                return Ok(());
            }
            self.take(level, &steps, best, work)?;
        }
        best.others_have(unlisted.map_or(u64::MAX, |_| self.presses(last + par)));
        Ok(())
    }

    /// The fewest presses of a member that scores `total` at most.
    fn presses(&self, total: i64) -> u64 {
        ((self.split.members.coset.width() as i64 - total).max(0) as u64).div_ceil(2)
    }

    fn score(&self, class: usize, views: &[Scored]) -> i64 {
        i64::from(views[0].total) - self.pars[class]
    }

    /// No view that is missing from the list scores more. `None` if none is missing.
    fn best_unlisted(&self, class: usize) -> Option<i64> {
        let floor = self.lists[class].floor;
        (floor > i32::MIN).then(|| i64::from(floor) - 1 - self.pars[class])
    }

    fn others(&self, class: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.lists.len()).filter(move |&other| other != class)
    }

    /// The class after `second`, going round those other than `first`.
    fn third(&self, first: usize, second: usize) -> usize {
        let mut round = self.others(first).cycle().skip_while(|&class| class != second);
        round.nth(1).expect("a cycle has no end")
    }

    fn level(&self, lead: i64, second: i64) -> i64 {
        lead + (self.lists.len() as i64 - 1) * second
    }

    /// Plans a lead's first steps. None is at the `last` level or below.
    fn plan_lead(&mut self, class: usize, views: &'a [Scored], last: i64) {
        let score = self.score(class, views);
        let unlisted = self.others(class).map(|other| self.best_unlisted(other)).max().flatten();
        let end = unlisted.map_or(last, |second| self.level(score, second.min(score)).max(last));
        let lead = Lead { class, score, views, end };
        if end > last {
            self.steps.entry(end).or_default().push(Step::Exhaust(lead));
        }
        for other in self.others(class) {
            let views = &self.lists[other].views;
            let better = views.partition_point(|it| i64::from(it.total) - self.pars[other] > score);
            self.plan_pair(lead, other, &views[better..]);
        }
    }

    fn plan_pair(&mut self, lead: Lead<'a>, class: usize, mut left: &'a [Scored]) {
        if !left.is_empty() {
            let pair = Pair { lead, class, views: take_best(&mut left) };
            self.plan(self.level(lead.score, self.score(class, pair.views)), pair, left);
        }
    }

    fn plan(&mut self, level: i64, pair: Pair<'a>, left: &'a [Scored]) {
        if level > pair.lead.end {
            self.steps.entry(level).or_default().push(Step::Join(pair, left));
        }
    }

    /// Takes the steps of one level, and plans those that follow from them.
    fn take(
        &mut self,
        level: i64,
        steps: &[Step<'a>],
        best: &mut Best,
        work: &mut Allowance,
    ) -> Result<(), Halt> {
        let mut pairs = Vec::new();
        for step in steps {
            match *step {
                Step::Exhaust(lead) => self.exhaust(lead, best, work)?,
                Step::Join(pair @ Pair { lead, class, views }, left) => {
                    self.plan_pair(lead, class, left);
                    self.build_join(lead.class, class)?;
                    let filter = self.choose_filter(pair, level, best, work)?;
                    pairs.push(((lead.class, class), [lead.views, views], filter));
                }
            }
        }
        let (mut wave, mut wave_work) = (Vec::new(), 0);
        for (classes, views, filter) in pairs {
            for tile in
                self.tiles(&self.joins[&classes], views, filter.map(|it| &self.filters[&it]))
            {
                wave_work += tile.work;
                wave.push(tile);
                if wave_work >= WAVE_WORK {
                    self.run(&std::mem::take(&mut wave), best, work)?;
                    wave_work = 0;
                }
            }
        }
        self.run(&wave, best, work)
    }

    fn exhaust(&self, lead: Lead, best: &mut Best, work: &mut Allowance) -> Result<(), Halt> {
        let (members, class) = (&self.split.members, &self.split.classes[lead.class]);
        for view in lead.views {
            work.charge(members.pattern_work() * (1 + class.unseen.len() as u64).pow(2) / 4)?;
            let family = members.family(class.lift(view.choice), &class.unseen);
            best.offer(&walsh::shortest(&family, work.reserve(walsh::work(&family))?)?);
        }
        Ok(())
    }

    fn build_join(&mut self, first: usize, second: usize) -> Result<(), Halt> {
        let (classes, bits) = (&self.split.classes, self.split.members.bits());
        let (pair, third) =
            ([&classes[first], &classes[second]], &classes[self.third(first, second)]);
        let join =
            self.joins.entry((first, second)).or_insert_with(|| Join::new(bits, pair, third));
        if join.free_bits() > MOST_FREE_BITS { Err(Halt::Spent) } else { Ok(()) }
    }

    /// Builds and names a filter that passes the pair's members which score `level` or more. There
    /// is none if the third class's list is too short.
    ///
    /// The filter for all that beat the best may be too large to be quick. A smaller one does for
    /// now, and the pair is planned again at the first level that it missed.
    fn choose_filter(
        &mut self,
        pair: Pair<'a>,
        level: i64,
        best: &Best,
        work: &mut Allowance,
    ) -> Result<Option<(usize, usize)>, Halt> {
        let third = self.third(pair.lead.class, pair.class);
        let (list, others) = (&self.lists[third], self.lists.len() as i64 - 1);
        // What turns the score of the second and third classes together into the third's own.
        let shift = self.pars[third] - self.score(pair.class, pair.views);
        let needed = |level: i64| {
            list.reaching(Integer::div_ceil(&(2 * (level - pair.lead.score)), &others) + shift)
        };
        let Some(now) = needed(level) else { return Ok(None) };
        // One press fewer than the best is two points more.
        let better = self.split.members.coset.width() as i64 - 2 * best.count as i64 + 2;
        let ever = needed(better - self.pars.iter().sum::<i64>()).unwrap_or(list.views.len());
        // Rounding up lets many pairs share a filter.
        let count = ever.min((FILTER_GROWTH * now).max(FILTER_GROWTH * usual_count(self.split)));
        let count = count.max(now).next_power_of_two().min(list.views.len());
        let missed = list.views.get(count).map_or(i64::from(list.floor) - 1, |it| it.total.into());
        self.plan(pair.lead.score + (others * (missed - shift)).div_euclid(2), pair, &[]);

        if let Entry::Vacant(place) = self.filters.entry((third, count)) {
            work.charge(VIEW_WORK * count as u64)?;
            place.insert(Filter::new(&list.views[..count], self.split.classes[third].rank()));
        }
        Ok(Some((third, count)))
    }

    fn tiles<'b>(
        &self,
        join: &'b Join,
        views: [&'b [Scored]; 2],
        filter: Option<&'b Filter>,
    ) -> impl Iterator<Item = Tile<'b>> + use<'b> {
        let test_work = if filter.is_some() { 1 } else { self.split.members.pattern_work() };
        let pair_work = test_work << join.free_bits();
        let most_pairs = (TASK_WORK / pair_work).max(1) as usize;
        let first = most_pairs.isqrt().max(most_pairs / views[1].len()).min(views[0].len());
        views[0].chunks(first).flat_map(move |one| {
            views[1].chunks(most_pairs / first).map(move |other| {
                let tests = ((one.len() * other.len()) as u64 * pair_work) >> join.overlap;
                let work = TILE_WORK + VIEW_WORK * (one.len() + other.len()) as u64 + tests;
                Tile { join, views: [one, other], filter, work }
            })
        })
    }

    /// How many pairs pass is not known beforehand, so any more than expected are charged after.
    fn run(&self, wave: &[Tile], best: &mut Best, work: &mut Allowance) -> Result<(), Halt> {
        let members = &self.split.members;
        let expected = wave.iter().map(|tile| tile.work).sum();
        let budget = work.reserve(expected)?;
        let run = |tile: &Tile| -> Result<_, Stop> {
            budget.advance(tile.work)?;
            let (mut shortest, mut counted) = ((u64::MAX, 0), 0);
            let tested = tile.join.run(tile.views, tile.filter, &mut |choice| {
                shortest = shortest.min((members.pattern(choice).sum(), choice));
                counted += 1;
            });
            Ok((shortest, tested + counted * members.pattern_work()))
        };
        let results: Vec<_> = match expected > TASK_WORK {
            true => wave.par_iter().map(run).collect::<Result<_, _>>()?,
            false => wave.iter().map(run).collect::<Result<_, _>>()?,
        };
        if let Some((count, choice)) = results.iter().map(|result| result.0).min()
            && count < best.count
        {
            best.offer(&members.pattern(choice));
        }
        work.charge(results.iter().map(|result| result.1).sum::<u64>().saturating_sub(expected))
    }
}

/// About so many views of a class have a quarter of the best member's score.
fn usual_count(split: &Split) -> usize {
    1 << (split.members.bits() / 4).saturating_sub(2).min(24)
}

/// Takes the views with the best score off the front of a list.
fn take_best<'a>(views: &mut &'a [Scored]) -> &'a [Scored] {
    let best;
    (best, *views) = views.split_at(views.partition_point(|view| view.total == views[0].total));
    best
}
