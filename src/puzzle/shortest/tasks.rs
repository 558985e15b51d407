//! Spreads a scan over the threads, with a result that does not depend on how many there are.

use std::ops::Range;

use rayon::prelude::*;

use crate::algebra::{Budget, Stop};

/// The work of one task, and so the delay before a cancellation is noticed.
pub const TASK_WORK: u64 = if cfg!(test) { 1 << 13 } else { 1 << 21 };

/// The least result of `scan` over pieces of `0..count`, where each item costs `item_work`.
/// A scan that is only one task starts no threads.
pub fn least_over<T: Ord + Send>(
    count: u64,
    item_work: u64,
    budget: &Budget,
    scan: impl Fn(Range<u64>) -> T + Sync,
) -> Result<T, Stop> {
    let length = (TASK_WORK / item_work).max(1);
    let run = |task: u64| {
        let items = task * length..count.min((task + 1).saturating_mul(length));
        budget.advance((items.end - items.start) * item_work)?;
        Ok(scan(items))
    };
    match count.div_ceil(length) {
        0 | 1 => run(0),
        tasks => (0..tasks)
            .into_par_iter()
            .map(run)
            .try_reduce_with(|one, other| Ok(one.min(other)))
            .expect("there are several tasks"),
    }
}
