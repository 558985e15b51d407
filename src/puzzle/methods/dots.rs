//! The methods for a torus, which rest on a dot grid: a pattern that changes r1c1 alone.
//!
//! There `effect` is convolution with the first move, so the dot grid is that move's inverse.

use num_bigint::BigUint;

use super::working::{Series, Step};
use super::{Ending, Lesson, effect_work};
use crate::algebra::{Budget, Grid, Stop, convolve};
use crate::puzzle::game::{Game, Moves, Reach, Wrap};
use crate::wording::counted;

/// A prime and its exponent.
type Factor = (u32, u32);

pub fn by_dot_grid(lesson: &mut Lesson) -> Result<Ending, Stop> {
    with_dot_grid(lesson, |_, solved| Ok(solved))
}

pub fn by_orbit(lesson: &mut Lesson) -> Result<Ending, Stop> {
    with_dot_grid(lesson, |lesson, _| follow_orbit(lesson))
}

pub fn by_powers(lesson: &mut Lesson) -> Result<Ending, Stop> {
    with_dot_grid(lesson, |lesson, _| raise_to_factorials(lesson))
}

/// Makes sure that there is a dot grid, for without one the dot would never return. Then lets
/// `find` work it out in its own way, and adds up copies of it.
fn with_dot_grid(
    lesson: &mut Lesson,
    find: impl FnOnce(&mut Lesson, Grid) -> Result<Grid, Stop>,
) -> Result<Ending, Stop> {
    let game = lesson.game;
    if game.wrap() != Wrap::Torus {
        return lesson.stuck("a dot grid can only be shifted around a torus");
    }
    if !is_uniform(game) {
        return lesson.stuck("a dot grid can only be shifted if every cell has the same move");
    }
    let Reach::Pattern(solved) = game.solve(&dot(game), lesson.budget)? else {
        return lesson.stuck("this game has no dot grid: no presses change just one cell");
    };
    let dot_grid = find(lesson, solved)?;
    lesson.working.pattern("the dot grid adds 1 to r1c1 and changes nothing else", &dot_grid);
    lesson.working.board("the change needed is the goal minus the board", &lesson.change);
    let pattern = convolve(&lesson.change, &dot_grid, lesson.budget)?;
    let cells = counted(lesson.change.weight(), "cell");
    let caption = format!(
        "shift the dot grid to the {cells} to be changed, as many times as each needs, and add up"
    );
    lesson.working.pattern(caption, &pattern);
    Ok(Ending::Solved(pattern))
}

/// Whether every move is the first one, shifted to its cell.
fn is_uniform(game: &Game) -> bool {
    if !matches!(game.moves(), Moves::Table { .. }) {
        return true;
    }
    let (rows, cols) = (game.size().rows, game.size().cols);
    game.pattern_size() == game.size()
        && (1..game.move_count()).all(|number| {
            let mut shifted = game.touched(0);
            for (cell, _) in &mut shifted {
                *cell = (*cell / cols + number / cols) % rows * cols + (*cell + number) % cols;
            }
            shifted.sort_unstable();
            shifted == game.touched(number)
        })
}

fn dot(game: &Game) -> Grid {
    let mut dot = Grid::zeros(game.modulus(), game.size());
    dot.set(0, 0, 1);
    dot
}

fn follow_orbit(lesson: &mut Lesson) -> Result<Grid, Stop> {
    let game = lesson.game;
    let (dot, work) = (dot(game), effect_work(game));
    lesson.working.board("start with a dot", &dot);
    let (mut previous, mut period, mut series) = (dot.clone(), 0, Series::new());
    loop {
        lesson.charge(work)?;
        let next = game.effect(&previous);
        period += 1;
        if next == dot {
            break;
        }
        series.push(Step::new(period, &next));
        previous = next;
    }
    lesson.working.series(series, "step", |working, step| {
        let caption = format!("effect applied {}", counted(step.number, "time"));
        step.write(working, caption);
    });
    lesson.working.say(format!(
        "the next step gives the dot again, so the period is {period} and the last grid is the dot grid"
    ));
    Ok(previous)
}

fn raise_to_factorials(lesson: &mut Lesson) -> Result<Grid, Stop> {
    let mut powers = Powers { dot: dot(lesson.game), budget: lesson.budget };
    let once = lesson.game.effect(&powers.dot);
    let (mut grid, mut base, mut series) = (once.clone(), 1_u32, Series::new());
    series.push(Step::new(1, &grid));
    while grid != powers.dot {
        base = base.checked_add(1).ok_or(Stop::OverBudget)?;
        grid = powers.raise(&grid, &base.into())?;
        series.push(Step::new(base.into(), &grid));
    }
    let working = &mut lesson.working;
    working.series(series, "step", |working, step| {
        let caption = match step.number {
            1 => "effect applied to a dot once".into(),
            copies => format!("{copies}! times: {copies} copies of the grid before, convolved"),
        };
        step.write(working, caption);
    });

    let factors = factorial_factors(base);
    working.say(format!(
        "the dot is back at w = {base}, so the period divides {base}! = {}",
        written(&factors)
    ));
    let factors = powers.order(&once, &factors)?;
    let period = product(&factors);
    let value = match factors.as_slice() {
        [] | [(_, 1)] => period.to_string(),
        _ => format!("{} = {period}", written(&factors)),
    };
    working.say(format!(
        "dropping every factor that the dot can return without leaves the period, {value}"
    ));
    let before = period - 1_u32;
    working.say(format!("one step short of that, effect(dot, {before}) is the dot grid"));
    powers.raise(&once, &before)
}

/// Grids under convolution, where the dot is 1.
struct Powers<'a> {
    dot: Grid,
    budget: &'a mut Budget,
}

impl Powers<'_> {
    fn raise(&mut self, grid: &Grid, exponent: &BigUint) -> Result<Grid, Stop> {
        let Some(top_bit) = exponent.bits().checked_sub(1) else { return Ok(self.dot.clone()) };
        let mut power = grid.clone();
        for bit in (0..top_bit).rev() {
            power = convolve(&power, &power, self.budget)?;
            if exponent.bit(bit) {
                power = convolve(&power, grid, self.budget)?;
            }
        }
        Ok(power)
    }

    /// The factors of the least power of `grid` that is the dot, given those of some such power.
    fn order(&mut self, grid: &Grid, factors: &[Factor]) -> Result<Vec<Factor>, Stop> {
        if *grid == self.dot {
            return Ok(Vec::new());
        }
        if let [(prime, _)] = *factors {
            let (mut power, mut exponent) = (grid.clone(), 0);
            while power != self.dot {
                power = self.raise(&power, &prime.into())?;
                exponent += 1;
            }
            return Ok(vec![(prime, exponent)]);
        }
        let (small, large) = factors.split_at(factors.len() / 2);
        let mut needed = Vec::new();
        for (kept, spent) in [(small, large), (large, small)] {
            let power = self.raise(grid, &product(spent))?;
            needed.extend(self.order(&power, kept)?);
        }
        Ok(needed)
    }
}

/// The factors of `base`!, by a sieve and Legendre's formula.
fn factorial_factors(base: u32) -> Vec<Factor> {
    let mut is_composite = vec![false; base as usize + 1];
    let mut factors = Vec::new();
    for prime in 2..=base {
        if !is_composite[prime as usize] {
            is_composite.iter_mut().step_by(prime as usize).for_each(|multiple| *multiple = true);
            let shares = (1..=base.ilog(prime)).map(|exponent| base / prime.pow(exponent));
            factors.push((prime, shares.sum()));
        }
    }
    factors
}

fn product(factors: &[Factor]) -> BigUint {
    factors.iter().map(|&(prime, exponent)| BigUint::from(prime).pow(exponent)).product()
}

/// As `2^3 * 3 * 5`, with the middle of a long product left out.
fn written(factors: &[Factor]) -> String {
    const MOST_WRITTEN: usize = 12;
    let write = |&(prime, exponent): &Factor| match exponent {
        1 => prime.to_string(),
        _ => format!("{prime}^{exponent}"),
    };
    let mut terms: Vec<String> = factors.iter().map(write).collect();
    if terms.len() > MOST_WRITTEN {
        terms.splice(MOST_WRITTEN - 2..terms.len() - 1, ["…".into()]);
    }
    if terms.is_empty() { "1".into() } else { terms.join(" * ") }
}
