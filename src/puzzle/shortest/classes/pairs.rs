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

use super::super::allowance::{Allowance, Halt};
use super::super::coset::Best;
use super::super::walsh::{self, Scored};
use super::Split;
use super::counter::Counter;
use super::filter::Filter;
use super::join::Join;
use super::lists::List;
use super::tiles::{self, Product};

/// The work of planning a lead, and of putting a view in a filter.
const LEAD_WORK: u64 = 200;
const VIEW_WORK: u64 = 12;
/// A pair of classes that leaves more bits free is not worth joining.
const MOST_FREE_BITS: usize = 20;
/// A filter may hold this many times the views that it must, to spare the pair a second turn.
const FILTER_GROWTH: usize = 4;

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

pub struct Pairs<'a> {
    split: &'a Split<'a>,
    lists: &'a [List],
    pars: Vec<i64>,
    /// For each class by its view, and for a whole member by its choice.
    counters: Vec<Counter>,
    whole: Counter,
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
        let coset = split.members.coset;
        let patterns = split.classes.iter().map(|class| class.patterns(&coset.offset));
        Self {
            split,
            lists,
            pars,
            counters: patterns.map(|(offset, rows)| Counter::new(&offset, &rows)).collect(),
            whole: Counter::new(&coset.offset, &coset.quiet),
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
                work.charge(LEAD_WORK)?;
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
                Step::Join(pair @ Pair { lead, class, .. }, left) => {
                    self.plan_pair(lead, class, left);
                    self.build_join(lead.class, class)?;
                    pairs.push((pair, self.choose_filter(pair, level, best, work)?));
                }
            }
        }
        let better = self.better_than(best);
        let tiles = pairs.into_iter().flat_map(|(pair, filter)| {
            let third = self.third(pair.lead.class, pair.class);
            let score =
                self.split.classes[third].moves.len() as i64 - self.least_third(pair, better);
            let product = Product {
                join: &self.joins[&(pair.lead.class, pair.class)],
                views: [pair.lead.views, pair.views],
                filter: filter.map(|count| &self.filters[&(third, count)]),
                third: &self.counters[third],
                most_presses: score.div_euclid(2),
            };
            product.tiles()
        });
        tiles::run(tiles, &self.split.members, &self.whole, best, work)
    }

    /// The least score of a member with fewer presses than the best, counted from par.
    fn better_than(&self, best: &Best) -> i64 {
        let score = self.split.members.coset.width() as i64 - 2 * (best.count as i64 - 1);
        score - self.pars.iter().sum::<i64>()
    }

    /// What the third class must score for a member of the pair to reach `level`. This one is not
    /// counted from par.
    fn least_third(&self, pair: Pair, level: i64) -> i64 {
        let others = self.lists.len() as i64 - 1;
        let with_second = Integer::div_ceil(&(2 * (level - pair.lead.score)), &others);
        with_second - self.score(pair.class, pair.views)
            + self.pars[self.third(pair.lead.class, pair.class)]
    }

    fn exhaust(&self, lead: Lead, best: &mut Best, work: &mut Allowance) -> Result<(), Halt> {
        let (members, class) = (&self.split.members, &self.split.classes[lead.class]);
        for view in lead.views {
            work.charge(members.coset.row_work() * (members.bits() as u64).pow(2) / 4)?;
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

    /// Builds a filter that passes the pair's members which score `level` or more, and gives its
    /// number of views. There is none if the third class's list is too short.
    ///
    /// The filter for all that beat the best may be too large to be quick. A smaller one does for
    /// now, and the pair is planned again at the first level that it missed.
    fn choose_filter(
        &mut self,
        pair: Pair<'a>,
        level: i64,
        best: &Best,
        work: &mut Allowance,
    ) -> Result<Option<usize>, Halt> {
        let third = self.third(pair.lead.class, pair.class);
        let list = &self.lists[third];
        let needed = |level| list.reaching(self.least_third(pair, level));
        let Some(now) = needed(level) else { return Ok(None) };
        let ever = needed(self.better_than(best)).unwrap_or(list.views.len());
        // Rounding up lets many pairs share a filter.
        let count = ever.min((FILTER_GROWTH * now).max(FILTER_GROWTH * usual_count(self.split)));
        let count = count.max(now).next_power_of_two().min(list.views.len());
        let missed = list.views.get(count).map_or(i64::from(list.floor) - 1, |it| it.total.into());
        // This is the greatest level at which `least_third` is `missed` or less.
        let with_second = missed - self.pars[third] + self.score(pair.class, pair.views);
        let rest = ((self.lists.len() as i64 - 1) * with_second).div_euclid(2);
        self.plan(pair.lead.score + rest, pair, &[]);

        if let Entry::Vacant(place) = self.filters.entry((third, count)) {
            work.charge(VIEW_WORK * count as u64)?;
            place.insert(Filter::new(&list.views[..count], self.split.classes[third].rank()));
        }
        Ok(Some(count))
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
