//! Shares the budget among the independent parts of a coset, and chooses the searches for each.

use super::allowance::Allowance;
use super::coset::{Best, Coset};
use super::{Solution, breakpoints, information, odometer, parts, sample, walsh};
use crate::algebra::{Budget, Grid, Modulus, Stop};

/// Trying every member is not worth avoiding when it costs less than this.
const SLIGHT_WORK: u64 = 200_000;
/// The work of splitting, for each entry of the quiet patterns.
const SPLIT_WORK: u64 = 5;

/// Improves a solution and its bound, given the Howell form of the quiet patterns.
pub fn shorten(first: Solution, quiet: &Grid, budget: &mut Budget) -> Result<Solution, Stop> {
    let split_work = SPLIT_WORK * quiet.size().area() as u64;
    if !budget.try_search(split_work)? {
        return Ok(first);
    }
    let mut parts = parts::split(&first.pattern, quiet);
    budget.advance(split_work)?;
    // What the easy parts do not use is left to the hard ones.
    parts.sort_by_cached_key(|part| part.coset.count());

    let Solution { mut pattern, at_least } = first;
    let mut unproven = 0;
    for (index, part) in parts.iter().enumerate() {
        let share = budget.search_left() / (parts.len() - index) as u64;
        let best = search(&part.coset, share, budget)?;
        unproven += best.count - best.at_least;
        let cols = pattern.cols();
        for (&number, times) in part.moves.iter().zip(best.pattern.row(0)) {
            pattern.set(number / cols, number % cols, times);
        }
    }
    let at_least = at_least.max(pattern.sum() - unproven);
    if pattern.sum() > at_least {
        pattern = sample::improve(pattern, quiet, budget)?;
    }
    Ok(Solution { pattern, at_least })
}

/// A proof may take all that is left of the budget. Anything less keeps to its `share`.
fn search(coset: &Coset, share: u64, budget: &mut Budget) -> Result<Best, Stop> {
    let mut best = Best::new(coset.offset.clone());
    let is_binary = coset.modulus() == Modulus::TWO;
    let whole_work = whole_work(coset);
    let spare = budget.search_left().checked_sub(whole_work);

    if whole_work > SLIGHT_WORK {
        let trial = spare.map_or(share / 4, |spare| (spare / 2).min(whole_work / 16));
        Allowance::run(budget, trial, |work| information::search(coset, &mut best, work))?;
        if !is_binary && !best.is_proven() {
            let trial = if spare.is_some() { trial } else { share / 3 };
            Allowance::run(budget, trial, |work| breakpoints::search(coset, &mut best, work))?;
        }
    }
    if !best.is_proven() && try_all(coset, &mut best, budget)? {
        best.settle();
    }
    Ok(best)
}

/// The work of trying every member, up to `u64::MAX`.
pub fn whole_work(coset: &Coset) -> u64 {
    if coset.modulus() == Modulus::TWO { walsh::work(coset) } else { odometer::work(coset) }
}

/// Offers a shortest member, if the budget covers trying them all.
pub fn try_all(coset: &Coset, best: &mut Best, budget: &mut Budget) -> Result<bool, Stop> {
    let work = whole_work(coset);
    let fits = work < u64::MAX && budget.try_search(work)?;
    if fits {
        let is_binary = coset.modulus() == Modulus::TWO;
        let shortest = if is_binary { walsh::shortest } else { odometer::shortest };
        best.offer(&shortest(coset, budget)?);
    }
    Ok(fits)
}
