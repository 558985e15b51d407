//! Splits a coset into parts that share no move, whose minima can be found one at a time.

use super::coset::Coset;
use crate::algebra::{Grid, Size};

/// The row and the column of a move. They only suggest how to group the moves, so any will do
/// if no two moves share one.
pub type Place = (usize, usize);

pub struct Part {
    /// The moves that the part's columns stand for.
    pub moves: Vec<usize>,
    pub coset: Coset,
}

/// The parts of `pattern` plus the span of the Howell form `quiet`. A move that no quiet pattern
/// presses is in none of them.
pub fn split(pattern: &Grid, quiet: &Grid) -> Vec<Part> {
    let part = |(rows, moves): (Vec<usize>, Vec<usize>)| {
        let (modulus, size, cols) = (quiet.modulus(), Size::new(1, moves.len()), pattern.cols());
        let offset =
            Grid::from_fn(modulus, size, |_, at| pattern.get(moves[at] / cols, moves[at] % cols));
        let narrowed = |row| Grid::from_fn(modulus, size, |_, at| quiet.get(row, moves[at]));
        let quiet = rows.into_iter().map(narrowed).collect();
        Part { moves, coset: Coset { offset, quiet } }
    };
    independent_parts(quiet).into_iter().map(part).collect()
}

/// Groups the rows of `quiet` so that no two groups press the same move. Each group is its rows,
/// and the moves that they press.
pub fn independent_parts(quiet: &Grid) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut leaders: Vec<usize> = (0..quiet.rows()).collect();
    let mut first_rows = vec![None; quiet.cols()];
    for row in 0..quiet.rows() {
        for (first, _) in first_rows.iter_mut().zip(quiet.row(row)).filter(|(_, entry)| *entry != 0)
        {
            let other = leader(&mut leaders, *first.get_or_insert(row as u32) as usize);
            leaders[other] = row;
        }
    }
    let mut groups = vec![(Vec::new(), Vec::new()); quiet.rows()];
    for row in 0..quiet.rows() {
        groups[leader(&mut leaders, row)].0.push(row);
    }
    for (column, first) in first_rows.into_iter().enumerate() {
        if let Some(row) = first {
            groups[leader(&mut leaders, row as usize)].1.push(column);
        }
    }
    groups.retain(|(_, moves)| !moves.is_empty());
    groups
}

/// The row that stands for all those joined to `row`.
fn leader(leaders: &mut [usize], mut row: usize) -> usize {
    while leaders[row] != row {
        leaders[row] = leaders[leaders[row]];
        row = leaders[row];
    }
    row
}
