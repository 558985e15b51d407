//! Information sets, after Brouwer and Zimmermann: finds and proves short solutions.
//!
//! How often a few moves are pressed fixes the whole solution. Once every solution with up to w
//! presses among those moves has been tried, any other has more there. Such sets of moves that
//! do not overlap add up to a lower bound.

use num_integer::Integer;

use super::allowance::{Allowance, Halt};
use super::coset::{Best, Coset, Pivot};
use crate::algebra::Grid;

/// The most memory that the sets may take together.
const MOST_BYTES: usize = 1 << 27;

struct InformationSet {
    pivots: Vec<Pivot>,
    /// The solution that presses each of the set's moves in turn as seldom as it can.
    offset: Grid,
    /// Every solution with fewer presses than this among the set's moves has been tried.
    covered: u64,
}

pub fn search(coset: &Coset, best: &mut Best, work: &mut Allowance) -> Result<(), Halt> {
    let mut sets = Vec::new();
    let mut bound = 0;
    let mut unused = scattered(coset.width());
    let most_sets = (MOST_BYTES / (coset.offset.bytes() * (coset.quiet.len() + 1))).max(1);
    let kept_for_trying = work.left() / 2;
    while !best.is_proven() && sets.len() < most_sets && work.left() >= kept_for_trying {
        let Some(mut set) = InformationSet::new(coset, &mut unused, work)? else { break };
        bound += set.widen(1, coset, best, work)?;
        best.others_have(bound);
        sets.push(set);
    }
    for index in (0..sets.len()).cycle() {
        if best.is_proven() {
            break;
        }
        let set = &mut sets[index];
        // Each pass repeats the last, so it should be a few times as long.
        let more = (1 + set.covered / set.pivots.len() as u64).min(best.count - bound);
        bound += set.widen(more, coset, best, work)?;
        best.others_have(bound);
    }
    Ok(())
}

/// All columns, with neighbours far apart: nearby moves tend to depend on each other.
fn scattered(width: usize) -> Vec<usize> {
    let golden = width * 618 / 1000;
    let stride = (golden..).find(|stride| stride.gcd(&width) == 1).unwrap_or(1);
    (0..width).map(|index| index * stride % width).collect()
}

impl InformationSet {
    /// Takes moves out of `unused`, if it still holds enough to fix a solution.
    fn new(
        coset: &Coset,
        unused: &mut Vec<usize>,
        work: &mut Allowance,
    ) -> Result<Option<Self>, Halt> {
        let mut rows = coset.quiet.clone();
        let mut set = Self { pivots: Vec::new(), offset: coset.offset.clone(), covered: 0 };
        let mut passed_over = Vec::new();
        while !rows.is_empty() {
            let Some(column) = unused.pop() else { return Ok(None) };
            work.charge(2 * rows.len() as u64)?;
            let Some(pivot) = Pivot::take(&mut rows, column) else {
                passed_over.push(column);
                continue;
            };
            work.charge(coset.row_work() * (coset.quiet.len() as u64 / 2 + 2))?;
            for earlier in &mut set.pivots {
                pivot.lower(&mut earlier.row);
            }
            pivot.lower(&mut set.offset);
            set.pivots.push(pivot);
        }
        unused.append(&mut passed_over);
        Ok(Some(set))
    }

    /// Covers `more` presses, and returns what that adds to the bound.
    fn widen(
        &mut self,
        more: u64,
        coset: &Coset,
        best: &mut Best,
        work: &mut Allowance,
    ) -> Result<u64, Halt> {
        self.covered += more;
        let mut walk = Walk { best, work, row_work: coset.row_work() };
        walk.visit(&self.pivots, self.offset.clone(), self.covered - 1)?;
        Ok(more)
    }
}

struct Walk<'a, 'b> {
    best: &'a mut Best,
    work: &'a mut Allowance<'b>,
    row_work: u64,
}

impl Walk<'_, '_> {
    /// Offers every solution that adds multiples of `pivots` to `pattern` and presses their moves
    /// `spare` times at most.
    fn visit(&mut self, pivots: &[Pivot], mut pattern: Grid, mut spare: u64) -> Result<(), Halt> {
        self.work.charge(self.row_work + 3 * pivots.len() as u64)?;
        let most = u64::from(pattern.modulus().get() - 1);
        for (index, pivot) in pivots.iter().enumerate() {
            let (least, step) = (u64::from(pivot.lower(&mut pattern)), u64::from(pivot.step));
            let mut times = 1;
            while least + times * step <= spare.min(most) {
                let mut raised = pattern.clone();
                raised.add_multiple(&pivot.row, times as u32);
                self.visit(&pivots[index + 1..], raised, spare - least - times * step)?;
                times += 1;
            }
            let Some(left) = spare.checked_sub(least) else { return Ok(()) };
            spare = left;
        }
        self.best.offer(&pattern);
        Ok(())
    }
}
