//! A grid that is the same for a version of an exercise and for the work that solves it, so that
//! work finds the versions that it solves in a hash table.
//!
//! | Task | Of a version | Of work |
//! |---|---|---|
//! | `solve` | The change that it needs | The change that it makes |
//! | `reduce` | Its pivot columns | The columns that its operations turn into the identity's |
//! | `find` | The value | The value |

use std::collections::HashMap;

use crate::algebra::{Budget, Effort, Grid, Matrix, Modulus, Ring, Size, pivot_columns};
use crate::eval::{Question, ReduceQuestion, SolveQuestion, Step, Value, Wanted};
use crate::puzzle::game::Game;
use crate::puzzle::rowops::{Form, Operation};
use crate::syntax::tree::Work;

const LARGE_PRIME: u32 = 4_294_967_291;
/// About how many different factors people use over the rationals.
const USUAL_FACTORS: u32 = 10;

/// What some wrong work solves.
pub struct Solved {
    /// Row operations have one for each rank that a matrix can have.
    pub fingerprints: Vec<Grid>,
    /// About how many different pieces of work are as short as this one.
    pub equally_short: f64,
}

/// `None` if no value or steps answer the question, or if its answers are many.
pub fn of_question(question: &Question) -> Option<Grid> {
    match question {
        Question::Solve(solve) => Some(solve.change()),
        Question::Reduce(reduce) => {
            let matrix = &as_residues(&reduce.matrix.grid)?;
            let pivots = pivot_columns(matrix, &mut Budget::new(Effort::MIN)).ok()?;
            let size = Size::new(pivots.len(), matrix.rows());
            let entry = |pivot: usize, row| matrix.get(row, pivots[pivot]);
            let columns = || Grid::from_fn(matrix.modulus(), size, entry);
            (!pivots.is_empty()).then(|| for_form(columns(), reduce.form))
        }
        Question::Find(Ok(value)) => Some(of_value(value)),
        Question::Choose(choice) if choice.wanted == Wanted::Basis => {
            Some(of_value(&Value::Set(choice.set.clone())))
        }
        _ => None,
    }
}

/// Any value but a grid becomes the bytes of its text.
pub fn of_value(value: &Value) -> Grid {
    if let Value::Grid(value) = value
        && let Some(grid) = as_residues(&value.grid)
    {
        return grid;
    }
    let (text, byte) = (value.to_string(), Modulus::new(256).expect("it is at least 2"));
    Grid::from_entries(byte, Size::new(1, text.len()), text.bytes().map(u32::from))
}

/// `None` for work without steps, and for work that is plainly a try at its own question.
pub fn of_steps(question: &Question, work: &Work) -> Option<Solved> {
    let reading = question.read(work);
    let steps: Vec<_> = reading.steps.iter().map(|step| &step.value).collect();
    match question {
        _ if reading.error.is_some() || steps.iter().all(|step| step.length() == 0) => None,
        Question::Solve(solve) => {
            of_presses(solve, &steps, question.replay(&reading.steps)?.board())
        }
        Question::Reduce(reduce) => of_operations(reduce, &steps),
        _ => None,
    }
}

fn of_presses(solve: &SolveQuestion, steps: &[&Step], end: &Grid) -> Option<Solved> {
    if has_shape_of_a_move(&solve.game, &solve.still_needed(end)) {
        return None;
    }
    let mut presses = HashMap::<usize, u128>::new();
    let mut press = |index, times: u64| *presses.entry(index).or_default() += u128::from(times);
    for step in steps {
        match step {
            Step::Press { index, times } => press(*index, *times),
            Step::Pattern(pattern) => {
                pattern.entries().enumerate().for_each(|(index, times)| press(index, times.into()));
            }
            _ => {}
        }
    }
    let modulus = u128::from(solve.game.modulus().get());
    let counts = presses.into_values().map(|times| times % modulus).filter(|&times| times > 0);
    let (pressed, total) = counts.fold((0, 0), |(moves, total), times| (moves + 1, total + times));
    // It is a choice of moves, and then of a way to share the presses out among them.
    let sharings = binomial(total.checked_sub(1)? as f64, pressed - 1);
    let sharings = sharings.min(((modulus - 1) as f64).powf(pressed as f64));
    let equally_short = binomial(solve.game.move_count() as f64, pressed) * sharings;
    Some(Solved { fingerprints: vec![end.minus(&solve.board)], equally_short })
}

/// Whether the cells that are not 0 are those that one move changes.
fn has_shape_of_a_move(game: &Game, grid: &Grid) -> bool {
    let (weight, cols) = (grid.weight(), grid.cols());
    (0..game.move_count()).any(|index| {
        let mut cells = game.touched(index);
        cells.retain(|&(_, change)| change != 0);
        cells.len() as u64 == weight
            && cells.iter().all(|&(cell, _)| grid.get(cell / cols, cell % cols) != 0)
    })
}

fn of_operations(reduce: &ReduceQuestion, steps: &[&Step]) -> Option<Solved> {
    let (ring, Size { rows, cols }) = (reduce.matrix.grid.ring(), reduce.matrix.grid.size());
    let size = Size::new(rows, rows.min(cols));
    let mut undone = Matrix::from_fn(ring, size, |row, col| ring.integer((row == col).into()));
    let mut length = 0;
    for step in steps.iter().rev() {
        if let Step::Operation(operation) = step {
            operation.undoing(ring).apply_to(&mut undone);
            length += 1;
        }
    }
    let columns = for_form(as_residues(&undone)?.transposed(), reduce.form);
    let fingerprints = (1..=size.cols).map(|rank| columns.slice(0..rank, 0..rows)).collect();
    // Additions are most of the operations, and their order often makes no difference.
    let multiples = ring.modulus().map_or(USUAL_FACTORS, |modulus| modulus.get() - 1);
    let factors = if reduce.allowed.combine { f64::from(multiples) } else { 1.0 };
    let additions = (rows * (rows - 1)) as f64 * factors;
    Some(Solved { fingerprints, equally_short: binomial(additions + length as f64, length) })
}

/// Fractions are compared mod a prime so large that different ones almost never meet.
fn as_residues(matrix: &Matrix) -> Option<Grid> {
    let modulus = matrix.ring().modulus().or(Modulus::new(LARGE_PRIME))?;
    Some(Grid::clone(matrix.lifted(Ring::Mod(modulus)).ok()?.board()))
}

/// `columns` has a row for each pivot column. Operations that leave a matrix in echelon form also do
/// so if one of those is scaled, or has an earlier one added to it, so that freedom is taken out.
fn for_form(mut columns: Grid, form: Form) -> Grid {
    let modulus = columns.modulus();
    for row in (0..columns.rows()).filter(|_| form == Form::Echelon) {
        let unit = |(col, entry)| Some((col, modulus.inverse(entry)?));
        let Some((col, factor)) = columns.row(row).enumerate().find_map(unit) else { continue };
        Operation::Scale { row, factor }.apply(&mut columns);
        for target in row + 1..columns.rows() {
            let factor = modulus.neg(columns.get(target, col));
            Operation::Add { target, source: row, factor }.apply(&mut columns);
        }
    }
    columns
}

fn binomial(all: f64, chosen: usize) -> f64 {
    let fewer = (chosen as f64).min(all - chosen as f64) as usize;
    (0..fewer).map(|taken| (all - taken as f64) / (taken + 1) as f64).product()
}
