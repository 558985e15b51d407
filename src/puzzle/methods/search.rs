//! The method that needs no theory: try every pattern, shortest first.

use super::working::Series;
use super::{Ending, Lesson};
use crate::algebra::{Budget, Grid, Modulus, Stop};
use crate::wording::counted;

/// Work is charged in portions of this size.
const PORTION: u64 = 1 << 16;
/// The work of listing one cell of one move. It is set high, so that the budget bounds the memory.
const LISTING_WORK: u64 = 150;

pub fn by_search(lesson: &mut Lesson) -> Result<Ending, Stop> {
    if let Some(witness) = lesson.witness()? {
        lesson.working.say("every pattern would fail, as the witness shows without trying them");
        return Ok(Ending::Impossible { witness });
    }
    let game = lesson.game;
    let mut search = Search {
        modulus: game.modulus(),
        needed: lesson.change.entries().collect(),
        cells_off: lesson.change.weight(),
        presses: vec![0; game.move_count()],
        tried: 0,
        owed: 0,
        budget: lesson.budget,
    };
    let mut moves = Vec::new();
    for number in 0..game.move_count() {
        moves.push(game.touched(number));
        search.charge(LISTING_WORK * (1 + moves[number].len() as u64))?;
    }

    let (mut length, mut failures) = (0, Series::new());
    while !search.try_all(&moves, 0, length)? {
        failures.push((length, std::mem::take(&mut search.tried)));
        length += 1;
    }
    lesson.working.series(failures, "length", |working, (length, tried)| {
        let (length, tried) = (counted(length, "press"), counted(tried, "pattern"));
        working.say(format!("{length}: {tried} tried in vain"));
    });
    let pattern = Grid::from_entries(game.modulus(), game.pattern_size(), search.presses);
    let caption = format!("{}: pattern number {} works", counted(length, "press"), search.tried);
    lesson.working.pattern(caption, &pattern);
    Ok(Ending::Solved(pattern))
}

type Move = Vec<(usize, u32)>;

struct Search<'a> {
    modulus: Modulus,
    /// What `presses` leaves to be added to each cell,
    needed: Vec<u32>,
    /// and in how many cells that is not 0.
    cells_off: u64,
    presses: Vec<u32>,
    /// How many patterns of the present length have been tried.
    tried: u64,
    owed: u64,
    budget: &'a mut Budget,
}

impl Search<'_> {
    /// Tries every way to make `length` more presses with the moves from `first` on, and stops at
    /// one that works.
    fn try_all(&mut self, moves: &[Move], first: usize, length: u64) -> Result<bool, Stop> {
        if length == 0 {
            self.tried += 1;
            return Ok(self.cells_off == 0);
        }
        let most = u64::from(self.modulus.get() - 1);
        for (number, cells) in moves.iter().enumerate().skip(first) {
            let room_later = (moves.len() - number - 1) as u64 * most;
            let least = length.saturating_sub(room_later).max(1);
            if least > most {
                break;
            }
            for times in (least..=length.min(most)).rev() {
                self.charge(6 + 4 * cells.len() as u64)?;
                self.presses[number] = times as u32;
                self.add(cells, self.modulus.neg(times as u32));
                if self.try_all(moves, number + 1, length - times)? {
                    return Ok(true);
                }
                self.add(cells, times as u32);
            }
            self.presses[number] = 0;
        }
        Ok(false)
    }

    fn add(&mut self, cells: &Move, times: u32) {
        for &(cell, weight) in cells {
            let gain = if weight == 1 { times } else { self.modulus.mul(weight, times) };
            let (before, after) = (self.needed[cell], self.modulus.add(self.needed[cell], gain));
            self.needed[cell] = after;
            self.cells_off = self.cells_off + u64::from(after != 0) - u64::from(before != 0);
        }
    }

    fn charge(&mut self, work: u64) -> Result<(), Stop> {
        self.owed += work;
        if self.owed < PORTION {
            return Ok(());
        }
        let owed = std::mem::take(&mut self.owed);
        if self.budget.try_search(owed)? {
            self.budget.advance(owed)
        } else {
            Err(Stop::OverBudget)
        }
    }
}
