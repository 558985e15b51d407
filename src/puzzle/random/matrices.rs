//! Random matrices of a given rank, over a prime modulus.

use super::hardness::{Candidate, LISTABLE_ENTRIES, draw_needing, farthest};
use super::{Drawn, Stream};
use crate::algebra::{self, Budget, Grid, Modulus, Size, Stop};
use crate::puzzle::rowops::{Allowed, Form, Operation, Reduction, shortest_operations};

const WORK_PER_STEP: u64 = 30;

/// Each matrix of that rank is equally likely. The rank is at most the shorter side.
pub fn matrix_of_rank(
    stream: &mut Stream,
    prime: Modulus,
    size: Size,
    rank: usize,
    budget: &mut Budget,
) -> Result<Grid, Stop> {
    if rank == 0 {
        return Ok(Grid::zeros(prime, size));
    }
    let mut of_full_rank = |size| loop {
        let factor = stream.grid(prime, size);
        if algebra::pivot_columns(&factor, budget)?.len() == rank {
            return Ok(factor);
        }
    };
    let left = of_full_rank(Size::new(size.rows, rank))?;
    let right = of_full_rank(Size::new(rank, size.cols))?;
    algebra::multiply(&left, &right, budget)
}

/// A matrix of that rank whose fewest row operations are exactly `steps`.
pub fn reducible_in(
    stream: &mut Stream,
    prime: Modulus,
    size: Size,
    rank: usize,
    (steps, allowed): (u64, Allowed),
    budget: &mut Budget,
) -> Result<Drawn, Stop> {
    let undoings = Undoings::new(prime, size.rows, allowed);
    if steps > 0 && (rank == 0 || undoings.kinds.is_empty()) {
        return Ok(Drawn::AtMost(0));
    }
    // Elimination needs, for each pivot, one step to fill it, one to scale it and one a row besides.
    let by_elimination = (rank * (size.rows + 1)) as u64;
    if allowed.scale && allowed.combine && steps > by_elimination {
        return Ok(Drawn::AtMost(by_elimination));
    }
    let candidate = |budget: &mut Budget| {
        let matrix = matrix_of_rank(stream, prime, size, rank, budget)?;
        let mut grid = algebra::rref(&matrix, budget)?.expect("the modulus is prime");
        budget.spend(steps.saturating_mul(WORK_PER_STEP + size.cols as u64))?;
        for _ in 0..steps {
            undoings.draw(stream).apply(&mut grid);
        }
        let Reduction::Found(route) = shortest_operations(&grid, allowed, Form::Reduced, budget)?
        else {
            unreachable!("the steps that made the matrix can be undone");
        };
        Ok(Candidate { grid, at_least: route.at_least, at_most: route.count() })
    };
    draw_needing(steps, budget, candidate, |budget| undoings.most_needed(rank, budget))
}

#[derive(Clone, Copy)]
enum Kind {
    Swap,
    Scale,
    Subtract,
}

/// The inverses of the allowed operations.
struct Undoings {
    prime: Modulus,
    rows: usize,
    /// Each kind, with how many factors it may have.
    kinds: Vec<(Kind, u32)>,
}

impl Undoings {
    fn new(prime: Modulus, rows: usize, allowed: Allowed) -> Self {
        let multiples = if allowed.combine { prime.get() - 1 } else { 1 };
        let kinds = [
            (allowed.swap && rows > 1).then_some((Kind::Swap, 1)),
            (allowed.scale && prime != Modulus::TWO).then_some((Kind::Scale, prime.get() - 2)),
            (rows > 1).then_some((Kind::Subtract, multiples)),
        ];
        Self { prime, rows, kinds: kinds.into_iter().flatten().collect() }
    }

    /// How many choices of a second row a kind has.
    fn partners(&self, kind: Kind) -> usize {
        if matches!(kind, Kind::Scale) { 1 } else { self.rows - 1 }
    }

    fn operation(&self, kind: Kind, row: usize, partner: usize, factor: u32) -> Operation {
        let other = (row + 1 + partner) % self.rows;
        match kind {
            Kind::Swap => Operation::Swap(row, other),
            Kind::Scale => Operation::Scale { row, factor: factor + 2 },
            Kind::Subtract => {
                Operation::Add { target: row, source: other, factor: self.prime.neg(factor + 1) }
            }
        }
    }

    fn draw(&self, stream: &mut Stream) -> Operation {
        let (kind, factors) = self.kinds[stream.index(self.kinds.len())];
        let row = stream.index(self.rows);
        let partner = stream.index(self.partners(kind));
        self.operation(kind, row, partner, stream.below(factors))
    }

    /// The most steps that a matrix of this rank needs. Only its pivot columns matter.
    fn most_needed(&self, rank: usize, budget: &mut Budget) -> Result<Option<u64>, Stop> {
        let size = Size::new(self.rows, rank);
        let states = u64::from(self.prime.get()).saturating_pow(size.area() as u32);
        if states.saturating_mul(size.area() as u64) > LISTABLE_ENTRIES {
            return Ok(None);
        }
        let mut all = Vec::new();
        for &(kind, factors) in &self.kinds {
            for row in 0..self.rows {
                for partner in 0..self.partners(kind) {
                    all.extend(
                        (0..factors).map(|factor| self.operation(kind, row, partner, factor)),
                    );
                }
            }
        }
        let reduced = Grid::from_fn(self.prime, size, |row, col| u32::from(row == col));
        farthest(reduced, all.len(), |grid, index| all[index].apply(grid), budget).map(Some)
    }
}
