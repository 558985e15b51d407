//! Lower bounds on the length of a route, by counting.

use super::{Form, Problem};
use crate::algebra::{self, Budget, Grid, Stop};

pub(super) fn at_least(problem: &Problem, budget: &mut Budget) -> Result<usize, Stop> {
    let core = &problem.core;
    Ok(match problem.form {
        Form::Echelon => {
            let lead = |row| core.leading_column(row).unwrap_or(core.cols());
            let leads: Vec<usize> = (0..core.rows()).map(lead).collect();
            repeated_leads(&leads, &mut vec![false; core.cols()])
                .max(usize::from(!core.is_echelon()))
        }
        Form::Reduced => {
            let additions = rows_to_add_to(core);
            let also_wrong = wrong_rows(core).saturating_sub(additions);
            let rows_per_step = if problem.allowed.swap { 2 } else { 1 };
            // No addition changes the determinant.
            let needs_more = core.rows() == core.cols() && algebra::determinant(core, budget)? != 1;
            let others = also_wrong.div_ceil(rows_per_step).max(needs_more.into());
            (additions + others).max(links(core))
        }
    })
}

/// A row keeps its leading column until something is added to it, and no two may share one.
/// `taken` has a place for each column, and a zero row leads past the last.
pub(super) fn repeated_leads(leads: &[usize], taken: &mut [bool]) -> usize {
    taken.fill(false);
    let is_repeat =
        |&&lead: &&usize| taken.get_mut(lead).is_some_and(|taken| std::mem::replace(taken, true));
    leads.iter().filter(is_repeat).count()
}

/// A row that nothing is added to must already be a multiple of a row of the goal, its own.
fn rows_to_add_to(core: &Grid) -> usize {
    let mut has_row = vec![false; core.cols()];
    let mut zero_rows = 0;
    for row in 0..core.rows() {
        let mut entries = core.row(row).enumerate().filter(|&(_, entry)| entry != 0);
        match (entries.next(), entries.next()) {
            (None, _) => zero_rows += 1,
            (Some((col, entry)), None) if core.modulus().is_unit(entry) => has_row[col] = true,
            _ => {}
        }
    }
    core.rows() - zero_rows - has_row.iter().filter(|&&has| has).count()
}

fn wrong_rows(core: &Grid) -> usize {
    let is_wrong =
        |row| core.row(row).enumerate().any(|(col, entry)| entry != u32::from(row == col));
    (0..core.rows()).filter(|&row| is_wrong(row)).count()
}

/// An entry ties its row to the row of its column's pivot, and an operation ties only two rows.
/// So a route has at least as many operations as a spanning forest of the ties has edges.
fn links(core: &Grid) -> usize {
    let mut parents: Vec<usize> = (0..core.rows()).collect();
    let mut links = 0;
    for row in 0..core.rows() {
        for col in (0..core.cols()).filter(|&col| core.get(row, col) != 0) {
            let (first, second) = (root(&mut parents, row), root(&mut parents, col));
            parents[first] = second;
            links += usize::from(first != second);
        }
    }
    links
}

fn root(parents: &mut [usize], mut row: usize) -> usize {
    while parents[row] != row {
        parents[row] = parents[parents[row]];
        row = parents[row];
    }
    row
}
