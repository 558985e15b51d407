//! Good solutions when there are too many to try: tries all of some smaller families.
//!
//! The symmetric solutions come first, if there are any. Their presses come in pairs or fours, so
//! their lengths spread wider than the others', and the shortest is often among them.

use super::coset::{Best, Coset, Pivot};
use super::plan::try_some;
use crate::algebra::{Budget, Grid, Size, Stop};

/// The work of turning a pattern over and comparing it, for each entry.
const TURNING_WORK: u64 = 4;

type Motion = fn(&Grid) -> Grid;

const HALF_TURN: Motion = |pattern| pattern.rotated(2);
const QUARTER_TURN: Motion = |pattern| pattern.rotated(1);

/// What leaves each family's members as they are, the smallest families first. The last is every
/// solution.
const FAMILIES: [&[Motion]; 8] = [
    &[Grid::mirrored, Grid::flipped],
    &[Grid::transposed, HALF_TURN],
    &[QUARTER_TURN],
    &[HALF_TURN],
    &[Grid::transposed],
    &[Grid::mirrored],
    &[Grid::flipped],
    &[],
];

/// Spends the rest of the search budget on finding a solution shorter than `pattern`.
pub fn improve(pattern: Grid, quiet: &Grid, budget: &mut Budget) -> Result<Grid, Stop> {
    let size = pattern.size();
    let mut best = Best::new(pattern.reshaped(Size::new(1, size.area())));
    for (index, motions) in FAMILIES.into_iter().enumerate() {
        let Some(family) = symmetric(&best.pattern, quiet, size, motions, budget)? else {
            continue;
        };
        let share = budget.search_left() / (FAMILIES.len() - index) as u64;
        try_some(family, &mut best, share, budget)?;
    }
    Ok(best.pattern.reshaped(size))
}

/// The solutions that the motions leave as they are, if there are any and the budget allows.
fn symmetric(
    solution: &Grid,
    quiet: &Grid,
    size: Size,
    motions: &[Motion],
    budget: &mut Budget,
) -> Result<Option<Coset>, Stop> {
    let width = size.area();
    let (count, copies) = (quiet.rows() as u64 + 1, motions.len() as u64 + 1);
    let step_work = copies * (TURNING_WORK * width as u64 + count * (40 + quiet.stride() as u64));
    if !budget.try_search(count.saturating_mul(step_work))? {
        return Ok(None);
    }
    // Each pattern goes behind what the motions change in it, which elimination then clears.
    let behind_changes = |row: &Grid| {
        let pattern = row.reshaped(size);
        motions.iter().try_fold(row.clone(), |joined, motion| {
            let moved = Some(motion(&pattern)).filter(|moved| moved.size() == size)?;
            Some(moved.minus(&pattern).reshaped(row.size()).augmented(&joined))
        })
    };
    let Some(mut offset) = behind_changes(solution) else { return Ok(None) };
    let rows = (0..quiet.rows()).map(|row| quiet.slice(row..row + 1, 0..width));
    let mut rows: Vec<Grid> = rows.filter_map(|row| behind_changes(&row)).collect();

    let start = motions.len() * width;
    let unchanged = |row: &Grid| row.slice(0..1, start..start + width);
    let mut quiet = Vec::new();
    while let Some(column) = rows.iter().filter_map(|row| row.leading_column(0)).min() {
        budget.advance(step_work)?;
        let pivot = Pivot::take(&mut rows, column).expect("a row starts in this column");
        if column < start {
            pivot.lower(&mut offset);
        } else {
            quiet.push(unchanged(&pivot.row));
        }
    }
    let is_symmetric = offset.leading_column(0).is_none_or(|column| column >= start);
    Ok(is_symmetric.then(|| Coset { offset: unchanged(&offset), quiet }))
}
