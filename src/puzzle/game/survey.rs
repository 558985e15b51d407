//! The nullity of every board up to a size.

use rayon::prelude::*;

use super::{Game, Moves, Part, Wrap};
use crate::algebra::{Budget, Effort, Modulus, Size, Stop};

/// The work of choosing how to solve one board, besides the work that the solver charges.
const PLANNING_WORK: u64 = 2000;
/// Less work than this is over before threads would have started.
const LEAST_WORK_FOR_THREADS: u64 = 20_000_000;

/// Entry `[r][c]` is for a board of `r + 1` rows and `c + 1` columns. The moves are no table.
pub fn survey(
    modulus: Modulus,
    largest: Size,
    wrap: Wrap,
    moves: &Moves,
    budget: &mut Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    let game = Game::new(modulus, largest.within_limit()?, wrap, moves.clone());
    let has_twin = {
        let is_symmetric = game.is_own_transpose();
        move |rows, cols| is_symmetric && rows > cols && rows <= largest.cols
    };
    // The largest board prices the rest, so that a hopeless survey is refused at once. Work grows
    // with the area at least, and the boards have a quarter of its area on average.
    let before = budget.spent();
    game.nullity(budget)?;
    let share = PLANNING_WORK + (budget.spent() - before) / 4;
    let side = largest.rows.min(largest.cols);
    let twins = if has_twin(side, 1) { side * (side - 1) / 2 } else { 0 };
    let work = share.saturating_mul((largest.area() - twins) as u64);
    budget.spend(work)?;

    let nullity = |rows, cols| {
        if has_twin(rows, cols) {
            return Ok(0);
        }
        budget.advance(share)?;
        Game { size: Size::new(rows, cols), ..game.clone() }.nullity(&mut Budget::new(Effort::MAX))
    };
    let line = |rows| (1..=largest.cols).map(|cols| nullity(rows, cols)).collect();
    let mut table: Vec<Vec<usize>> = if work < LEAST_WORK_FOR_THREADS {
        (1..=largest.rows).map(line).collect::<Result<_, Stop>>()?
    } else {
        (1..=largest.rows).into_par_iter().map(line).collect::<Result<_, Stop>>()?
    };
    for (row, col) in (0..side).flat_map(|row| (0..row).map(move |col| (row, col))) {
        if has_twin(row + 1, col + 1) {
            table[row][col] = table[col][row];
        }
    }
    Ok(table)
}

impl Game {
    /// Whether swapping the numbers of rows and columns gives the same game on its side.
    fn is_own_transpose(&self) -> bool {
        let Moves::Shape(parts) = self.moves() else { return *self.moves() == Moves::RowCol };
        let sorted = |mut parts: Vec<Part>| {
            parts.sort_unstable_by_key(|part| (part.down, part.right, part.weight));
            parts
        };
        let transposed = parts.iter().map(|part| part.transposed()).collect();
        self.wrap != Wrap::Cylinder && sorted(parts.clone()) == sorted(transposed)
    }
}
