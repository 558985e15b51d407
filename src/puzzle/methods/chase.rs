//! Light chasing: the first row of presses fixes all the others.

use super::working::{Series, can_show};
use super::{Ending, Lesson, effect_work};
use crate::algebra::{self, Grid, Linear, Size, Stop};
use crate::puzzle::game::{Game, Moves, Part, Wrap};

pub fn by_chasing(lesson: &mut Lesson) -> Result<Ending, Stop> {
    let game = lesson.game;
    if !game.is_cross() {
        return lesson.stuck("chasing needs `moves cross`");
    }
    let (modulus, Size { rows, cols }) = (game.modulus(), game.size());
    let (head_rows, head) = match game.wrap() {
        Wrap::Torus => (2, "the first two rows"),
        Wrap::Flat | Wrap::Cylinder => (1, "the first row"),
    };
    let unknowns = head_rows * cols;
    Size::new(unknowns, unknowns).within_limit()?;

    let (plain, leftover) = chase_board(lesson, &Grid::zeros(modulus, Size::new(1, unknowns)))?;
    let start = lesson.goal.minus(&lesson.change);
    let first = if leftover.is_zero() {
        lesson.working.say(format!("chasing down comes out with no presses in {head}"));
        Grid::zeros(modulus, leftover.size())
    } else {
        let caption = format!("chasing down with no presses in {head} would leave this");
        lesson.working.board(caption, &start.plus(&game.effect(&plain)));

        let responses = chase(lesson, &Grid::identity(modulus, unknowns), None, |_, _| ())?;
        let (matrix, wanted) = (responses.transposed(), leftover.negated());
        lesson.working.say(format!(
            "each press in {head} changes what is left, by one column of this matrix"
        ));
        lesson.working.matrix(
            "the change needed is right of the bar",
            &matrix.augmented(&wanted.transposed()),
            Some(unknowns),
        );
        let Some(first) = least_solution(lesson, &matrix, &wanted)? else {
            lesson.working.say(format!("no presses in {head} make the chase come out"));
            return lesson.impossible();
        };
        first
    };

    let (pattern, _) = chase_board(lesson, &first)?;
    let head_rows = head_rows.min(rows);
    if !first.is_zero() {
        let caption = format!("the first way to press {head} that works");
        lesson.working.pattern(caption, &pattern.slice(0..head_rows, 0..cols));
    }
    if can_show(&start) {
        write_rows(lesson, &start, &pattern, head_rows);
    } else {
        lesson.working.say("each row below is pressed to put the row above it right");
    }
    Ok(Ending::Solved(pattern))
}

fn write_rows(lesson: &mut Lesson, start: &Grid, pattern: &Grid, head_rows: usize) {
    let after = |rows: usize| {
        let entry = |row, col| if row < rows { pattern.get(row, col) } else { 0 };
        start.plus(&lesson.game.effect(&Grid::from_fn(start.modulus(), start.size(), entry)))
    };
    if after(head_rows) != *start {
        lesson.working.board("the board after those presses", &after(head_rows));
    }
    let mut series = Series::new();
    (head_rows..start.rows()).for_each(|row| series.push(row));
    lesson.working.series(series, "row", |working, row| {
        if pattern.leading_column(row).is_none() {
            return working.say(format!("row {row} is already right"));
        }
        let presses: Vec<_> = pattern.row(row).map(|times| times.to_string()).collect();
        let (number, presses) = (row + 1, presses.join(" "));
        let caption = format!("pressing [{presses}] in row {number} puts row {row} right");
        working.board(caption, &after(row + 1));
    });
}

/// The pattern that chasing the board from `head` gives, and how far that is from coming out.
fn chase_board(lesson: &mut Lesson, head: &Grid) -> Result<(Grid, Grid), Stop> {
    let change = lesson.change.clone();
    let mut pattern = Grid::zeros(change.modulus(), change.size());
    lesson.charge(3 * change.size().area() as u64)?;
    let leftover = chase(lesson, head, Some(&change), |row, presses| {
        presses.row(0).enumerate().for_each(|(col, times)| pattern.set(row, col, times));
    })?;
    Ok((pattern, leftover))
}

/// Chases from each row of `heads` at once, and tells `record` the presses in each board row.
/// Returns a row for each head, which is 0 if that chase comes out: the presses that it wants
/// beyond the last row, less those that a torus has there.
fn chase(
    lesson: &mut Lesson,
    heads: &Grid,
    change: Option<&Grid>,
    mut record: impl FnMut(usize, &Grid),
) -> Result<Grid, Stop> {
    let game = lesson.game;
    let Size { rows, cols } = game.size();
    let is_torus = game.wrap() == Wrap::Torus;
    let size = Size::new(heads.rows(), cols);
    let in_row = [-1, 0, 1].map(|right| Part { down: 0, right, weight: 1 });
    let sideways = Game::new(game.modulus(), size, game.wrap(), Moves::Shape(in_row.to_vec()));

    let head_row = |row: usize| heads.slice(0..size.rows, row * cols..(row + 1) * cols);
    let (mut above, mut presses) = match is_torus {
        true => (head_row(0), head_row(1)),
        false => (Grid::zeros(game.modulus(), size), head_row(0)),
    };
    for step in 0..rows {
        lesson.charge(effect_work(&sideways))?;
        record(step, if is_torus { &above } else { &presses });
        let row = (step + usize::from(is_torus)) % rows;
        let mut below = sideways.effect(&presses).plus(&above).negated();
        if let Some(change) = change {
            below.add_multiple(&change.slice(row..row + 1, 0..cols), 1);
        }
        (above, presses) = (presses, below);
    }
    Ok(if is_torus { above.augmented(&presses).minus(heads) } else { presses })
}

/// The first solution in dictionary order, as a row.
fn least_solution(lesson: &mut Lesson, matrix: &Grid, wanted: &Grid) -> Result<Option<Grid>, Stop> {
    let target: Vec<u32> = wanted.entries().collect();
    let Linear::Solution(entries) = algebra::solve(matrix, &target, lesson.budget)? else {
        return Ok(None);
    };
    let modulus = matrix.modulus();
    let mut least = Grid::from_entries(modulus, wanted.size(), entries);
    let kernel = algebra::kernel(matrix, lesson.budget)?;
    for (row, col) in (0..kernel.rows()).filter_map(|row| Some((row, kernel.leading_column(row)?)))
    {
        let times = least.get(0, col) / kernel.get(row, col);
        least.add_multiple(&kernel.slice(row..row + 1, 0..kernel.cols()), modulus.neg(times));
    }
    Ok(Some(least))
}
