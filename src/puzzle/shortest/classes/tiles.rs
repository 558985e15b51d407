//! Tries all pairs from two lists of views, in tiles that the threads share.

use rayon::prelude::*;

use super::super::allowance::{Allowance, Halt};
use super::super::coset::Best;
use super::super::tasks::TASK_WORK;
use super::super::walsh::Scored;
use super::counter::Counter;
use super::filter::Filter;
use super::join::Join;
use super::members::Members;
use crate::algebra::{Budget, Stop};

/// The work of setting up a tile, and of each view in it. Filtering a pair is one unit.
const TILE_WORK: u64 = 200;
const VIEW_WORK: u64 = 12;
/// Tiles run side by side until they come to this much work, or to so many.
const WAVE_WORK: u64 = 32 * TASK_WORK;
const MOST_TILES: usize = 1 << 15;

/// Each view of one list with each of another, and the tests of the third class that follow.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    pub join: &'a Join,
    pub views: [&'a [Scored]; 2],
    pub filter: Option<&'a Filter>,
    pub third: &'a Counter,
    /// A member is wanted only if the third class has no more presses than this.
    pub most_presses: i64,
}

impl Product<'_> {
    /// Cuts it into pieces of about one task each.
    pub fn tiles(self) -> impl Iterator<Item = Self> {
        let [rows, cols] = self.views;
        let most_pairs = (TASK_WORK / self.pair_work()).max(1) as usize;
        let height = most_pairs.isqrt().max(most_pairs / cols.len()).min(rows.len());
        rows.chunks(height).flat_map(move |rows| {
            cols.chunks(most_pairs / height).map(move |cols| Self { views: [rows, cols], ..self })
        })
    }

    /// The work of a pair whose views agree.
    fn pair_work(&self) -> u64 {
        self.filter.map_or(self.third.work(), |_| 1) << self.join.free_bits()
    }

    fn expected_work(&self) -> u64 {
        let [rows, cols] = self.views.map(|views| views.len() as u64);
        TILE_WORK
            + VIEW_WORK * (rows + cols)
            + ((rows * cols * self.pair_work()) >> self.join.overlap)
    }

    /// The presses and the choice of the shortest member that passes, and the work that it took.
    fn shortest(&self, whole: &Counter, budget: &Budget) -> Result<((u64, u128), u64), Stop> {
        budget.advance(self.expected_work())?;
        let (mut shortest, mut third_work, mut whole_work) = ((u64::MAX, 0), 0, 0);
        let is_wanted = |view: u64| {
            third_work += self.third.work();
            self.third.presses(view.into()) as i64 <= self.most_presses
        };
        let choices = self.join.run(self.views, self.filter, is_wanted, |choice| {
            whole_work += whole.work();
            shortest = shortest.min((whole.presses(choice), choice));
        });
        Ok((shortest, choices + third_work + whole_work))
    }
}

/// Offers the shortest member of the tiles. How many pairs pass is not known beforehand, so the
/// work beyond what was expected is charged after each wave.
pub fn run<'a>(
    tiles: impl Iterator<Item = Product<'a>>,
    members: &Members,
    whole: &Counter,
    best: &mut Best,
    work: &mut Allowance,
) -> Result<(), Halt> {
    let mut tiles = tiles.peekable();
    while tiles.peek().is_some() {
        let (mut wave, mut expected) = (Vec::new(), 0);
        while let Some(tile) = tiles.next_if(|_| expected < WAVE_WORK && wave.len() < MOST_TILES) {
            expected += tile.expected_work();
            wave.push(tile);
        }
        let budget = work.reserve(expected)?;
        let search = |tile: &Product| tile.shortest(whole, budget);
        let results: Vec<_> = match expected > TASK_WORK {
            true => wave.par_iter().map(search).collect::<Result<_, _>>()?,
            false => wave.iter().map(search).collect::<Result<_, _>>()?,
        };
        if let Some((count, choice)) = results.iter().map(|result| result.0).min()
            && count < best.count
        {
            best.offer(&members.pattern(choice));
        }
        work.charge(results.iter().map(|result| result.1).sum::<u64>().saturating_sub(expected))?;
    }
    Ok(())
}
