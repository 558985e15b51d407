//! Splits a game's moves into parts that no quiet pattern joins, and picks how to count each.

use std::collections::HashSet;

use num_traits::ToPrimitive;

use super::Tally;
use super::classes::Classes;
use super::counts::MOST_PRESSES_LISTED;
use super::free::Free;
use super::meter::Meter;
use super::search::{MOST_BOARDS, Search};
use crate::algebra::{self, Budget, Grid, Size, Stop};
use crate::puzzle::game::Game;
use crate::puzzle::shortest::independent_parts;

/// A game with few boards is searched whole if its quiet patterns have more entries than this.
const MOST_ENTRIES_WORTH_SPLITTING: usize = 1 << 20;
/// Splitting keeps a few words for each move, and cannot be cancelled halfway.
const MOST_ENTRIES_TO_SPLIT: usize = 1 << 23;
/// This is over two years, so that no effort would help.
const HOPELESS_WORK: u64 = 1 << 56;
const SPLITTING_WORK_PER_ENTRY: u64 = 20;
const WORK_PER_TOUCHED_CELL: u64 = 20;

pub struct Parts {
    pub tied: Vec<Part>,
    pub free: Free,
}

/// Some moves, with each way to count their boards that fits in memory.
pub struct Part {
    pub moves: Vec<usize>,
    pub classes: Option<Classes>,
    pub search: Option<Search>,
}

enum Method<'a> {
    Classes(&'a Classes),
    Search(&'a Search),
}

impl Parts {
    pub fn of(game: &Game, budget: &mut Budget) -> Result<Self, Stop> {
        let mut free = Free::all_moves(game);
        let nullity = game.nullity(budget)?;
        if nullity == 0 {
            return Ok(Self { tied: Vec::new(), free });
        }
        let entries = nullity.saturating_mul(game.move_count());
        if entries > MOST_ENTRIES_WORTH_SPLITTING
            && game.reachable_count(budget)?.to_u64().is_some_and(|boards| boards <= MOST_BOARDS)
        {
            return Self::whole(game, budget);
        }
        if entries > MOST_ENTRIES_TO_SPLIT {
            return Err(Stop::TooLarge);
        }
        let quiet = game.quiet_basis(budget)?.expect("the nullity is not 0");
        let work = SPLITTING_WORK_PER_ENTRY * quiet.size().area() as u64;
        budget.spend(work)?;
        let mut tied = Vec::new();
        for (rows, moves) in independent_parts(&quiet) {
            free.moves -= moves.len() as u64;
            let size = Size::new(rows.len(), moves.len());
            let own =
                Grid::from_fn(quiet.modulus(), size, |row, at| quiet.get(rows[row], moves[at]));
            tied.push(Part::new(moves, &own, budget)?);
        }
        budget.advance(work).map(|()| Self { tied, free })
    }

    /// One part to search, found without listing any quiet pattern. It leaves out each move that
    /// repeats another, which changes no count.
    pub fn whole(game: &Game, budget: &mut Budget) -> Result<Self, Stop> {
        let touching_work = |cells: usize| WORK_PER_TOUCHED_CELL * (cells as u64 + 1);
        let estimate =
            touching_work(game.touched(0).len()).saturating_mul(game.move_count() as u64);
        let mut meter = Meter::new(estimate, budget)?;
        let (mut moves, mut effects) = (Vec::new(), HashSet::new());
        for index in 0..game.move_count() {
            let effect = game.touched(index);
            meter.step(touching_work(effect.len()))?;
            if effects.insert(effect) {
                moves.push(index);
                Size::new(game.size().area(), moves.len()).within_limit()?;
            }
        }
        let mut system = Grid::zeros(game.modulus(), Size::new(game.size().area(), moves.len()));
        for (col, &index) in moves.iter().enumerate() {
            let effect = game.touched(index);
            meter.step(touching_work(effect.len()))?;
            effect.into_iter().for_each(|(cell, weight)| system.set(cell, col, weight));
        }
        meter.finish()?;
        if game.has_any_goal() {
            // Only how each cell differs from the first one counts.
            (0..system.rows()).rev().for_each(|row| system.add_row(row, 0, game.modulus().neg(1)));
        }
        let search = Search::new(algebra::howell(&system, budget)?, budget)?;
        let free = Free { modulus: game.modulus(), moves: 0 };
        Ok(Self { tied: vec![Part { moves, classes: None, search }], free })
    }

    /// The work of [`Parts::tallies`], unless some part is too large for every method.
    pub fn work(&self, most: Option<u64>) -> Option<u64> {
        self.tied
            .iter()
            .try_fold(0_u64, |sum, part| Some(sum.saturating_add(part.quickest(most)?.0)))
    }

    /// The census of each part. With a limit on the presses, only the counts up to it are right.
    pub fn tallies(&self, most: Option<u64>, budget: &mut Budget) -> Result<Vec<Tally>, Stop> {
        let methods: Option<Vec<_>> = self.tied.iter().map(|part| part.quickest(most)).collect();
        let tally = |(_, method)| match method {
            Method::Classes(classes) => classes.tally(most, budget),
            Method::Search(search) => search.tally(most.unwrap_or(MOST_PRESSES_LISTED), budget),
        };
        methods.ok_or(Stop::TooLarge)?.into_iter().map(tally).collect()
    }
}

impl Part {
    /// `quiet` is the Howell form of the quiet patterns of these moves.
    fn new(moves: Vec<usize>, quiet: &Grid, budget: &mut Budget) -> Result<Self, Stop> {
        let m = quiet.modulus().get();
        let mut choices = vec![m; quiet.cols()];
        let mut orders = Vec::new();
        for row in 0..quiet.rows() {
            let col = quiet.leading_column(row).expect("a Howell form has no row of zeros");
            choices[col] = quiet.get(row, col);
            orders.push(m / choices[col]);
        }
        let boards = choices
            .into_iter()
            .try_fold(1_u64, |boards, choices| boards.checked_mul(choices.into()));
        // Over Z_m, the rows that are orthogonal to a span have exactly that span as their kernel.
        // So they are the system of a game with the same quiet patterns, and the same census.
        let search = match boards {
            Some(..=MOST_BOARDS) => Search::new(algebra::kernel(quiet, budget)?, budget)?,
            _ => None,
        };
        Ok(Self { moves, classes: Classes::new(quiet, orders, budget)?, search })
    }

    /// The method with the least work, and that work.
    fn quickest(&self, most: Option<u64>) -> Option<(u64, Method<'_>)> {
        let classes =
            self.classes.as_ref().and_then(|it| Some((it.work(most)?, Method::Classes(it))));
        let search = self.search.as_ref().map(|it| (it.work(), Method::Search(it)));
        classes
            .into_iter()
            .chain(search)
            .filter(|&(work, _)| work < HOPELESS_WORK)
            .min_by_key(|&(work, _)| work)
    }
}
