//! The census of a game: how many solvable boards need 0, 1, 2… presses, and one that needs most.
//!
//! A solvable board is a coset of the quiet patterns, and needs as many presses as its lightest
//! member has. The moves fall into [`parts`] that no quiet pattern joins. Each part is counted
//! alone, by [`classes`] or by a [`search`], and the moves in no part by a formula ([`free`]).
//! Presses in different parts add up, so the counts multiply as polynomials.
//!
//! Everything here runs on one thread, so no result depends on how many there are.

mod classes;
mod counts;
mod free;
mod halves;
mod meter;
mod parts;
mod search;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

use num_bigint::BigUint;

use super::game::Game;
use crate::algebra::{Budget, Grid, Modulus, Stop};
use counts::MOST_PRESSES_LISTED;
use free::Free;
use parts::Parts;

/// One count is found alone if the whole census would be this many times the work.
const SAVING_WORTH_A_SEPARATE_COUNT: u64 = 100;
/// A census of less work than this is always taken whole, since other questions can share it.
const WORK_OF_A_QUICK_CENSUS: u64 = 10_000_000;

/// A change to the board that needs the most presses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hardest {
    pub change: Grid,
    /// The fewest presses that make the change, which is the game's diameter.
    pub presses: u64,
}

impl Hardest {
    fn made_by(
        pattern: &Grid,
        presses: u64,
        game: &Game,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.spend(game.effect_work())?;
        let change = game.effect(pattern);
        budget.advance(game.effect_work()).map(|()| Self { change, presses })
    }
}

/// The census of the moves of one part.
#[derive(Debug)]
struct Tally {
    /// How many changes need 0, 1, 2… presses, up to the limit that was asked for.
    counts: Vec<BigUint>,
    /// How often to press each of the part's moves to make a hardest change.
    hardest: Vec<u32>,
    /// The fewest presses that make that change.
    diameter: u64,
}

/// What the slow work of a census finds. Every question about the census is answered from it.
#[derive(Debug)]
pub struct Census {
    game: Game,
    /// The counts for the moves that are in some part, up to [`MOST_PRESSES_LISTED`].
    tied: Vec<BigUint>,
    tied_diameter: u64,
    /// Each of those moves, with how often a hardest pattern presses it.
    tied_hardest: Vec<(usize, u32)>,
    free: Free,
}

/// The game decides all the rest.
impl Hash for Census {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}

impl Census {
    pub fn take(game: &Game, budget: &mut Budget) -> Result<Self, Stop> {
        Self::of_parts(game, &Parts::of(game, budget)?, budget)
    }

    fn of_parts(game: &Game, parts: &Parts, budget: &mut Budget) -> Result<Self, Stop> {
        let tallies = parts.tallies(None, budget)?;
        let moves = parts.tied.iter().flat_map(|part| part.moves.iter().copied());
        Ok(Self {
            game: game.clone(),
            tied_diameter: tallies.iter().map(|tally| tally.diameter).sum(),
            tied_hardest: moves
                .zip(tallies.iter().flat_map(|tally| tally.hardest.iter().copied()))
                .collect(),
            tied: joint_counts(tallies, MOST_PRESSES_LISTED, budget)?,
            free: parts.free,
        })
    }

    /// The most presses that a solvable board needs.
    pub fn diameter(&self) -> u64 {
        self.tied_diameter + self.free.diameter()
    }

    pub fn hardest(&self, budget: &mut Budget) -> Result<Hardest, Stop> {
        // A move that is neither tied nor free repeats another, and is not pressed.
        let times = if self.free.moves == 0 { 0 } else { self.game.modulus().get() - 1 };
        let mut pattern = even_pattern(&self.game, times, budget)?;
        let cols = pattern.cols();
        for &(index, times) in &self.tied_hardest {
            pattern.set(index / cols, index % cols, times);
        }
        Hardest::made_by(&pattern, self.diameter(), &self.game, budget)
    }

    /// How many solvable boards need 0, 1, 2… presses, up to the diameter.
    pub fn counts(&self, budget: &mut Budget) -> Result<Vec<BigUint>, Stop> {
        if self.diameter() > MOST_PRESSES_LISTED {
            return Err(Stop::TooLarge);
        }
        let free = self.free.counts(0..=self.free.diameter(), budget)?;
        let counts = counts::product(&self.tied, &free, self.diameter(), budget)?;
        Ok(counts.into_iter().map(|count| count * self.game.goal_count()).collect())
    }

    /// How many solvable boards need exactly so many presses.
    pub fn needing(&self, presses: u64, budget: &mut Budget) -> Result<BigUint, Stop> {
        if presses > self.diameter() {
            Ok(BigUint::ZERO)
        } else if presses.min(self.tied_diameter) > MOST_PRESSES_LISTED {
            Err(Stop::TooLarge)
        } else {
            Ok(self.free.needing_with(&self.tied, presses, budget)? * self.game.goal_count())
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        counts::bytes(&self.tied) + size_of_val(&self.tied_hardest[..])
    }
}

/// [`Census::needing`] without the census, if that saves much work. It does when no pattern is
/// quiet, and when the presses are few and so are the quiet patterns.
pub fn needing_alone(
    game: &Game,
    presses: u64,
    budget: &mut Budget,
) -> Result<Option<BigUint>, Stop> {
    if presses > Free::all_moves(game).diameter() {
        return Ok(Some(BigUint::ZERO));
    }
    let parts = Parts::of(game, budget)?;
    let whole = parts.work(None).unwrap_or(u64::MAX);
    let saves_work = whole > WORK_OF_A_QUICK_CENSUS
        && presses <= MOST_PRESSES_LISTED
        && parts
            .work(Some(presses))
            .is_some_and(|work| work < whole / SAVING_WORTH_A_SEPARATE_COUNT);
    if !(parts.tied.is_empty() || saves_work) {
        return Ok(None);
    }
    let tied = joint_counts(parts.tallies(Some(presses), budget)?, presses, budget)?;
    Ok(Some(parts.free.needing_with(&tied, presses, budget)? * game.goal_count()))
}

/// [`Census::diameter`] without the census, if a formula gives it. One does when no pattern is
/// quiet, and mod 2 up to nullity 2.
pub fn diameter_alone(game: &Game, budget: &mut Budget) -> Result<Option<u64>, Stop> {
    match game.nullity(budget)? {
        0 => Ok(Some(Free::all_moves(game).diameter())),
        nullity => Ok(pattern_by_formula(game, nullity, budget)?.map(|pattern| pattern.sum())),
    }
}

/// [`Census::hardest`] without the census, in the same cases as [`diameter_alone`].
pub fn hardest_alone(game: &Game, budget: &mut Budget) -> Result<Option<Hardest>, Stop> {
    let pattern = pattern_by_formula(game, game.nullity(budget)?, budget)?;
    pattern.map(|pattern| Hardest::made_by(&pattern, pattern.sum(), game, budget)).transpose()
}

/// A pattern with the most presses that is still the shortest way to make its effect.
fn pattern_by_formula(
    game: &Game,
    nullity: usize,
    budget: &mut Budget,
) -> Result<Option<Grid>, Stop> {
    match nullity {
        0 => even_pattern(game, game.modulus().get() - 1, budget).map(Some),
        1 | 2 if game.modulus() == Modulus::TWO => halves::hardest_pattern(game, budget).map(Some),
        _ => Ok(None),
    }
}

/// The pattern that presses every move so many times.
fn even_pattern(game: &Game, times: u32, budget: &mut Budget) -> Result<Grid, Stop> {
    let (modulus, size) = (game.modulus(), game.pattern_size());
    let work = Grid::bytes_for(modulus, size) as u64;
    budget.spend(work)?;
    budget.advance(work).map(|()| Grid::filled(modulus, size, times))
}

/// The counts for the moves of all the parts together, up to `most` presses.
fn joint_counts(tallies: Vec<Tally>, most: u64, budget: &mut Budget) -> Result<Vec<BigUint>, Stop> {
    let mut all = tallies.into_iter().map(|tally| tally.counts);
    let first = all.next().unwrap_or_else(|| vec![BigUint::from(1_u8)]);
    all.try_fold(first, |joint, next| counts::product(&joint, &next, most, budget))
}
