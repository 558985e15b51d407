//! The methods of linear algebra: `inverse` and `elimination`.

use super::{Ending, Lesson};
use crate::algebra::{self, Grid, Size, Stop};
use crate::wording::counted;

pub fn by_inverse(lesson: &mut Lesson) -> Result<Ending, Stop> {
    let game = lesson.game;
    let (cells, moves) = (game.size().area(), game.move_count());
    if cells != moves {
        let (cells, moves) = (counted(cells as u64, "cell"), counted(moves as u64, "move"));
        return lesson.stuck(format!("with {cells} and {moves}, the game's matrix is not square"));
    }
    let system = game.system(lesson.budget)?;
    lesson.working.matrix(
        "the matrix A has a row for each cell and a column for each move",
        &system,
        None,
    );
    let Some(inverse) = algebra::inverse(&system, lesson.budget)? else {
        return lesson.stuck(format!("the game's matrix has no inverse mod {}", game.modulus()));
    };
    lesson.working.matrix("its inverse", &inverse, None);
    let change = lesson.change.reshaped(Size::new(cells, 1));
    lesson.working.board("the change needed is the goal minus the board", &lesson.change);
    let presses = algebra::multiply(&inverse, &change, lesson.budget)?;
    let pattern = presses.reshaped(game.pattern_size());
    lesson
        .working
        .pattern("the inverse times that change, read as a column, gives the presses", &pattern);
    Ok(Ending::Solved(pattern))
}

pub fn by_elimination(lesson: &mut Lesson) -> Result<Ending, Stop> {
    let game = lesson.game;
    let (cells, moves) = (game.size().area(), game.move_count());
    let change = lesson.change.reshaped(Size::new(cells, 1));
    let augmented = game.system(lesson.budget)?.augmented(&change);
    let caption = "a column for each move, and right of the bar the goal minus the board";
    lesson.working.matrix(caption, &augmented, Some(moves));

    let form = algebra::howell(&augmented, lesson.budget)?;
    if form.is_reduced() {
        let zeros = Grid::zeros(game.modulus(), Size::new(moves + 1, cells - form.rows()));
        let full = form.transposed().augmented(&zeros).transposed();
        lesson.working.matrix("its reduced row echelon form", &full, Some(moves));
    } else {
        let caption = format!("mod {} it has no reduced form; its Howell form", game.modulus());
        lesson.working.matrix(caption, &form, Some(moves));
    }

    let pivots: Vec<usize> = (0..form.rows()).map_while(|row| form.leading_column(row)).collect();
    if let Some(row) = pivots.iter().position(|&column| column == moves) {
        let value = form.get(row, moves);
        lesson.working.say(format!("row {} says 0 = {value}, so there is no solution", row + 1));
        return lesson.impossible();
    }
    lesson.working.say(free_moves(&pivots, moves));
    let pattern = substitute_back(&form, &pivots).reshaped(game.pattern_size());
    lesson
        .working
        .pattern("each row, from the last up, gives the presses of its leading move", &pattern);
    Ok(Ending::Solved(pattern))
}

/// Solves a consistent Howell form with the free moves at 0. Each pivot divides what is left for
/// it, because the multiple of its row that loses the pivot is a sum of rows further down.
fn substitute_back(form: &Grid, pivots: &[usize]) -> Grid {
    let (modulus, moves) = (form.modulus(), form.cols() - 1);
    let mut presses = Grid::zeros(modulus, Size::new(1, moves));
    for (row, &column) in pivots.iter().enumerate().rev() {
        let known = form.slice(row..row + 1, 0..moves).dot(&presses);
        presses.set(0, column, modulus.sub(form.get(row, moves), known) / form.get(row, column));
    }
    presses
}

fn free_moves(pivots: &[usize], moves: usize) -> String {
    const MOST_LISTED: usize = 12;
    let free = (0..moves).filter(|column| pivots.binary_search(column).is_err());
    let listed: Vec<_> = free.take(MOST_LISTED).map(|column| (column + 1).to_string()).collect();
    match moves - pivots.len() {
        0 => "every move leads a row, so none is free".into(),
        1 => format!("move {} is free, and is not pressed", listed[0]),
        2..=MOST_LISTED => format!("moves {} are free, and are not pressed", listed.join(", ")),
        count => format!("{count} moves are free, and are not pressed"),
    }
}
