//! Jobs that are too large are refused, and long ones can be cancelled.

use std::sync::Arc;

use num_bigint::BigUint;

use super::*;
use crate::algebra::{Watch, congruent, convolve, howell, kernel, multiply, nullity, power};

fn ones(value: u32, rows: usize, cols: usize) -> Grid {
    Grid::filled(modulus(value), Size::new(rows, cols), 1)
}

#[test]
fn thin_grids_do_not_build_huge_ones() {
    let (row, column) = (ones(3, 1, 1_000_000), ones(3, 1_000_000, 1));
    let budget = &mut Budget::default();
    assert_eq!(kernel(&row, budget), Err(Stop::TooLarge));
    assert_eq!(multiply(&column, &row, budget), Err(Stop::TooLarge));
    assert_eq!(multiply(&row, &column, budget), Ok(ones(3, 1, 1)));
    assert_eq!(nullity(&row, budget), Ok(999_999));
    assert_eq!(howell(&column, budget), Ok(ones(3, 1, 1)));
}

#[test]
fn hopeless_jobs_are_refused_before_any_work() {
    let budget = &mut Budget::default();
    let exponent = BigUint::from(10_u32).pow(10_000);
    assert_eq!(power(&ones(3, 1000, 1000), &exponent, budget), Err(Stop::OverBudget));
    let board = ones(2, 5000, 5000);
    assert_eq!(convolve(&board, &board, budget), Err(Stop::OverBudget));
    assert_eq!(budget.spent(), 0);
}

#[test]
fn a_cancelled_job_is_interrupted() {
    let watch = Arc::new(Watch::default());
    watch.cancel();
    let budget = &mut Budget::default().watched_by(watch);
    let grid = ones(5, 50, 50);
    assert_eq!(howell(&grid, budget), Err(Stop::Interrupted));
    assert_eq!(multiply(&grid, &grid, budget), Err(Stop::Interrupted));
    assert_eq!(congruent(&grid, &grid, budget), Err(Stop::Interrupted));
}

#[test]
fn the_charge_does_not_depend_on_the_threads() {
    let matrix = Source(5).uniform(modulus(12), Size::new(300, 900));
    let [alone, shared] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(|budget| Ok((howell(&matrix, budget)?, budget.spent()))))
    });
    assert!(alone == shared);
}
