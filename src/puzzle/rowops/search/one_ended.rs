//! Search from the matrix alone. Without a reduced form the echelon forms have many keys, so there
//! is no one goal to search back from.

use super::plain::Plain;
use super::table::Table;
use super::{Outcome, Query, Space, key_of};
use crate::algebra::{Budget, Stop};

enum Attempt {
    Reached(Vec<Vec<u64>>),
    Exhausted,
    Abandoned,
}

pub(super) fn search(query: &Query, budget: &mut Budget) -> Result<Outcome, Stop> {
    let mut space = Plain::new(query.problem);
    for length in 1..query.known {
        match attempt(query, &mut space, length, budget)? {
            Attempt::Reached(keys) => return query.retrace(&mut space, &keys, budget),
            Attempt::Exhausted => {}
            Attempt::Abandoned => return Ok(Outcome::AtLeast(length)),
        }
    }
    Ok(Outcome::AtLeast(query.known))
}

/// Goes breadth first through the states that might still reach the form within `length`.
fn attempt(
    query: &Query,
    space: &mut Plain,
    length: usize,
    budget: &mut Budget,
) -> Result<Attempt, Stop> {
    let mut key = key_of(space, &query.problem.core);
    let mut table = Table::new(&key);
    let mut frontier = 0..1;
    for steps_left in (0..length).rev() {
        for parent in frontier.clone() {
            space.visit_key(table.key(parent));
            for &operation in query.moves.available(space.may_need_no_addition()) {
                let needed = space.steps_needed_after(operation);
                let keeping = needed <= steps_left;
                let work = space.glance_work()
                    + if keeping { space.work() + table.work_per_key() } else { 0 };
                if !query.limits.afford(work, budget)? {
                    return Ok(Attempt::Abandoned);
                }
                if keeping {
                    space.key_after(operation, &mut key);
                    if needed == 0 {
                        let trail = table.trail(parent).into_iter().rev();
                        return Ok(Attempt::Reached(trail.chain([key]).collect()));
                    }
                    if !table.make_room(1, query.limits.memory, budget)? {
                        return Ok(Attempt::Abandoned);
                    }
                    table.insert(&key, parent);
                }
                budget.advance(work)?;
            }
        }
        frontier = frontier.end..table.len();
    }
    Ok(Attempt::Exhausted)
}
