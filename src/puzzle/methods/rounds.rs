//! The methods that repeat one rule until the goal: `tap`, `checkerboard` and `relax`.

use std::collections::HashMap;

use num_integer::Integer;

use super::working::{Series, Step};
use super::{Ending, Lesson, effect_work};
use crate::algebra::{Grid, Modulus, Stop};
use crate::puzzle::game::Game;
use crate::wording::counted;

/// Every board is remembered until they have this many entries in all,
const MOST_KEPT_ENTRIES: usize = 1 << 24;
/// or there are this many.
const MOST_KEPT_BOARDS: usize = 1 << 12;
/// A rule is followed at least this long, in the hope of showing where it repeats.
const LEAST_ROUNDS: u64 = 256;

const NEEDS_CELL_MOVES: &str = "this method presses cells, so it needs one numbered move a cell";

struct Rule {
    noun: &'static str,
    /// What is pressed in each of the turns that alternate.
    turns: &'static [&'static str],
    work: u64,
    /// Whether a round is a linear map of what is still needed.
    is_linear: bool,
}

/// The presses of one round, which it has taken from what is needed; or why there are none.
type Round = Result<Grid, String>;

pub fn by_tapping(lesson: &mut Lesson) -> Result<Ending, Stop> {
    let game = lesson.game;
    let turns = &["every cell that is off the goal"];
    let rule = Rule { noun: "round", turns, work: 2 * effect_work(game), is_linear: true };
    repeat(lesson, &rule, |needed, _| Ok(press(game, needed.clone(), needed)))
}

pub fn by_checkerboard(lesson: &mut Lesson) -> Result<Ending, Stop> {
    let game = lesson.game;
    let turns = &[
        "the cells off the goal where the checkerboard is 1",
        "the cells off the goal where the checkerboard is 0",
    ];
    let rule = Rule { noun: "turn", turns, work: 2 * effect_work(game), is_linear: true };
    let colours = [1, 0].map(|colour| {
        Grid::from_fn(game.modulus(), game.size(), |row, col| u32::from((row + col) % 2 == colour))
    });
    repeat(lesson, &rule, |needed, turn| Ok(press(game, needed.hadamard(&colours[turn]), needed)))
}

pub fn by_relaxing(lesson: &mut Lesson) -> Result<Ending, Stop> {
    let game = lesson.game;
    if game.pattern_size() != game.size() {
        return lesson.stuck(NEEDS_CELL_MOVES);
    }
    let (mut own_weights, mut work) = (Vec::new(), effect_work(game));
    for cell in 0..game.size().area() {
        let touched = game.touched(cell);
        let press_work = 60 + 15 * touched.len() as u64;
        lesson.charge(press_work)?;
        work += press_work;
        own_weights.push(touched.iter().find(|part| part.0 == cell).map_or(0, |part| part.1));
    }
    let is_linear = own_weights.iter().all(|&weight| game.modulus().is_unit(weight));
    let turns = &["each cell in reading order until it is at its goal"];
    let rule = Rule { noun: "sweep", turns, work, is_linear };
    let ending = repeat(lesson, &rule, |needed, _| sweep(game, &own_weights, needed))?;
    lesson.stages = None;
    if matches!(ending, Ending::Solved(_)) {
        lesson.working.say("the next sweep presses nothing");
    }
    Ok(ending)
}

fn press(game: &Game, pattern: Grid, needed: &mut Grid) -> Grid {
    *needed = needed.minus(&game.effect(&pattern));
    pattern
}

fn sweep(game: &Game, own_weights: &[u32], needed: &mut Grid) -> Round {
    let (modulus, cols) = (game.modulus(), game.size().cols);
    let mut pattern = Grid::zeros(modulus, game.size());
    for (cell, &weight) in own_weights.iter().enumerate() {
        let (row, col) = (cell / cols, cell % cols);
        let gap = needed.get(row, col);
        if gap != 0 {
            let times = presses_to_add(gap, weight, modulus).ok_or_else(|| {
                let name = game.geometry().name_of(cell);
                format!("however often {name} is pressed, it never reaches its goal")
            })?;
            pattern.set(row, col, times);
            game.press(needed, cell, modulus.neg(times));
        }
    }
    Ok(pattern)
}

/// The fewest presses, each adding `weight`, that add `gap`, which is not 0.
fn presses_to_add(gap: u32, weight: u32, modulus: Modulus) -> Option<u32> {
    let divisor = weight.gcd(&modulus.get());
    let cycle = Modulus::new(modulus.get() / divisor).filter(|_| gap.is_multiple_of(divisor))?;
    Some(cycle.mul(gap / divisor, cycle.inverse(weight / divisor)?))
}

/// Plays rounds until nothing is needed, or it is certain that this will never be so.
fn repeat(
    lesson: &mut Lesson,
    rule: &Rule,
    mut play: impl FnMut(&mut Grid, usize) -> Round,
) -> Result<Ending, Stop> {
    let (game, noun) = (lesson.game, rule.noun);
    if game.pattern_size() != game.size() {
        return lesson.stuck(NEEDS_CELL_MOVES);
    }
    let turn_after = |rounds: u64| rounds as usize % rule.turns.len();
    let most_kept = (MOST_KEPT_ENTRIES / game.size().area()).min(MOST_KEPT_BOARDS) as u64;
    // The boards that k linear rounds clear are a group, which at least doubles with each k until
    // it stops growing for good. So a board that is not cleared by then never will be.
    let doublings = game.size().area() as u64 * u64::from(game.modulus().get().ilog2());
    let last_chance = (doublings * rule.turns.len() as u64).max(LEAST_ROUNDS);

    let mut needed = lesson.change.clone();
    let mut total = Grid::zeros(game.modulus(), game.size());
    let (mut seen, mut stages, mut series) = (HashMap::new(), Vec::new(), Series::new());
    let mut landmark = None;
    let mut rounds = 0;
    let why_stuck = loop {
        if needed.is_zero() {
            break None;
        }
        let state = (needed.clone(), turn_after(rounds));
        if let Some(&earlier) = seen.get(&state) {
            break Some(repetition(noun, earlier, rounds));
        }
        if rule.is_linear && rounds == last_chance {
            let rounds = counted(rounds, noun);
            break Some(format!(
                "it goes round in circles: what {rounds} do not solve, no more will"
            ));
        }
        if rounds <= most_kept {
            seen.insert(state, rounds);
        } else if rounds.is_power_of_two() {
            // Brent's method: one remembered board is enough to notice any cycle.
            landmark.replace(state.clone()).and_then(|old| seen.remove(&old));
            seen.insert(state, rounds);
        }
        lesson.charge(rule.work)?;
        match play(&mut needed, turn_after(rounds)) {
            Ok(pattern) => total.add_multiple(&pattern, 1),
            Err(why) => break Some(why),
        }
        rounds += 1;
        let board = lesson.goal.minus(&needed);
        series.push(Step::new(rounds, &board));
        if rounds <= most_kept {
            stages.push(board);
        }
    };

    lesson.stages = (rounds <= most_kept).then_some(stages);
    lesson.working.series(series, noun, |working, step| {
        let caption =
            format!("{noun} {}: press {}", step.number, rule.turns[turn_after(step.number - 1)]);
        step.write(working, caption);
    });
    if let Some(why) = why_stuck {
        return lesson.stuck(why);
    }
    lesson.working.pattern(format!("the presses of {}, added up", counted(rounds, noun)), &total);
    Ok(Ending::Solved(total))
}

fn repetition(noun: &str, earlier: u64, now: u64) -> String {
    let then = if earlier == 0 { "at the start".into() } else { format!("after {noun} {earlier}") };
    format!("it goes round in circles: after {noun} {now} the board is as it was {then}")
}
