//! Shares the budget among the independent parts of a coset, and chooses the searches for each.

use super::allowance::Allowance;
use super::classes::Split;
use super::coset::{Best, Coset};
use super::parts::Place;
use super::{Solution, breakpoints, information, odometer, parts, sample, walsh};
use crate::algebra::{Budget, Grid, Modulus, Stop};

/// Trying every member is not worth avoiding when it costs less than this.
const SLIGHT_WORK: u64 = 200_000;
/// Nor is it worth looking at the parity classes when it costs less than this.
const SPLITTING_WORK: u64 = 5_000_000;
/// Information sets get no more than this to prove a short solution before the classes are listed.
const LONGEST_TRIAL: u64 = 30_000_000;
/// The work of splitting, for each entry of the quiet patterns.
const SPLIT_WORK: u64 = 5;

/// Improves a solution and its bound, given the Howell form of the quiet patterns.
pub fn shorten(
    first: Solution,
    quiet: &Grid,
    place_of: impl Fn(usize) -> Place,
    budget: &mut Budget,
) -> Result<Solution, Stop> {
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
        let places: Vec<_> = part.moves.iter().map(|&number| place_of(number)).collect();
        let best = search(&part.coset, &places, share, budget)?;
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
pub fn search(
    coset: &Coset,
    places: &[Place],
    share: u64,
    budget: &mut Budget,
) -> Result<Best, Stop> {
    let mut best = Best::new(coset.offset.clone());
    let is_binary = coset.modulus() == Modulus::TWO;
    let whole_work = whole_work(coset);

    // No other search may use up what trying every member needs.
    let allowed = budget.search_left().checked_sub(whole_work).map(|spare| spare.min(whole_work));
    let split = match is_binary && whole_work > SPLITTING_WORK {
        true => Split::measure(coset, places, allowed.unwrap_or(share) / 8, budget)?,
        false => None,
    };
    let allowed = allowed.map_or(budget.search_left(), |allowed| allowed / 2);
    let listing = split.as_ref().map_or(u64::MAX, Split::listing_work);
    // The lists are of little use without some work left over to pair them.
    let can_list = listing < allowed - allowed / 8;
    if let Some(split) = split.as_ref().filter(|_| can_list) {
        let trial = (listing / 16).min(LONGEST_TRIAL);
        Allowance::run(budget, trial, |work| information::search(coset, &mut best, work))?;
        if !best.is_proven() {
            Allowance::run(budget, allowed, |work| split.search(&mut best, work))?;
        }
    }

    let spare = budget.search_left().checked_sub(whole_work);
    if whole_work > SLIGHT_WORK && !best.is_proven() {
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
    if let Some(split) = split.filter(|_| !can_list && !best.is_proven()) {
        split.relax(&mut best, share.min(budget.search_left()) / 8 * 7, budget)?;
    }
    Ok(best)
}

/// The work of trying every member, up to `u64::MAX`.
fn whole_work(coset: &Coset) -> u64 {
    if coset.modulus() == Modulus::TWO { walsh::work(coset) } else { odometer::work(coset) }
}

/// Offers the shortest member of as large a piece of `family` as `share` covers.
pub fn try_some(
    mut family: Coset,
    best: &mut Best,
    share: u64,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // The last rows of a Howell form are one too.
    while !family.quiet.is_empty() && whole_work(&family) > share {
        family.quiet.remove(0);
    }
    best.offer(&family.offset);
    if !family.quiet.is_empty() {
        try_all(&family, best, budget)?;
    }
    Ok(())
}

/// Offers a shortest member, if the budget covers trying them all.
fn try_all(coset: &Coset, best: &mut Best, budget: &mut Budget) -> Result<bool, Stop> {
    let work = whole_work(coset);
    let fits = work < u64::MAX && budget.try_search(work)?;
    if fits {
        let is_binary = coset.modulus() == Modulus::TWO;
        let shortest = if is_binary { walsh::shortest } else { odometer::shortest };
        best.offer(&shortest(coset, budget)?);
    }
    Ok(fits)
}
