//! The memory that each kind of answer holds.

use num_bigint::BigUint;
use num_rational::BigRational;

use super::analysis::Outcome;
use super::failure::Attempt;
use super::frame::Product;
use super::settings::{Goal, SettingValue};
use super::solver::Footprint;
use super::statement::Computed;
use super::task::Question;
use super::value::Value;
use crate::algebra::{Grid, Matrix, Scalar};
use crate::puzzle::census::{Census, Hardest};
use crate::puzzle::game::Reach;
use crate::puzzle::methods::{Figure, Worked};
use crate::puzzle::random::Drawn;
use crate::puzzle::rowops::{Obstacle, Operation, Reduction};
use crate::puzzle::shortest::Presses;

impl Footprint for bool {}
impl Footprint for u64 {}
impl Footprint for usize {}
impl Footprint for Obstacle {}

impl Footprint for Scalar {
    fn footprint(&self) -> usize {
        if let Self::Fraction(fraction) = self {
            size_of::<BigRational>() + fraction.footprint()
        } else {
            0
        }
    }
}

impl Footprint for Operation<Scalar> {
    fn footprint(&self) -> usize {
        match self {
            Self::Swap(..) => 0,
            Self::Scale { factor, .. } | Self::Add { factor, .. } => factor.footprint(),
        }
    }
}

impl Footprint for BigUint {
    fn footprint(&self) -> usize {
        self.bits() as usize / 8
    }
}

impl Footprint for BigRational {
    fn footprint(&self) -> usize {
        self.numer().magnitude().footprint() + self.denom().magnitude().footprint()
    }
}

impl Footprint for Grid {
    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl Footprint for Matrix {
    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl<T: Footprint> Footprint for Option<T> {
    fn footprint(&self) -> usize {
        self.as_ref().map_or(0, T::footprint)
    }
}

impl<T: Footprint> Footprint for Vec<T> {
    fn footprint(&self) -> usize {
        self.iter().map(|item| size_of::<T>() + item.footprint()).sum()
    }
}

impl Footprint for Reach {
    fn footprint(&self) -> usize {
        let (Self::Pattern(grid) | Self::Witness(grid)) = self;
        grid.bytes()
    }
}

impl Footprint for Presses {
    fn footprint(&self) -> usize {
        match self {
            Self::Found(solution) => solution.pattern.bytes(),
            Self::Impossible { witness } => witness.bytes(),
        }
    }
}

impl Footprint for Census {
    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl Footprint for Hardest {
    fn footprint(&self) -> usize {
        self.change.bytes()
    }
}

impl Footprint for Reduction<Scalar, Matrix> {
    fn footprint(&self) -> usize {
        match self {
            Self::Found(route) => route.operations.footprint() + route.result.bytes(),
            Self::Impossible(_) => 0,
        }
    }
}

impl Footprint for Drawn {
    fn footprint(&self) -> usize {
        if let Self::Met(grid) = self { grid.bytes() } else { 0 }
    }
}

impl Footprint for Worked {
    fn footprint(&self) -> usize {
        let figures = self.working.iter().filter_map(|note| note.figure.as_ref());
        let drawn = figures.map(
            |(Figure::Board(grid) | Figure::Pattern(grid) | Figure::Matrix { grid, .. })| {
                grid.bytes()
            },
        );
        drawn.sum::<usize>() + self.stages.footprint()
    }
}

impl Footprint for Value {
    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl<T: Footprint> Footprint for Attempt<T> {
    fn footprint(&self) -> usize {
        self.as_ref().map_or(0, T::footprint)
    }
}

impl Footprint for Product {
    fn footprint(&self) -> usize {
        match self {
            Self::Value(value) => value.bytes(),
            Self::Choice(choice) => choice.footprint(),
            Self::Setting(SettingValue::Goal(Goal::Grid(goal, _))) => goal.bytes(),
            Self::Function(_) | Self::Setting(_) | Self::Nothing => 0,
        }
    }
}

impl Footprint for super::task::Choice {
    fn footprint(&self) -> usize {
        self.set.bytes() + self.own.as_ref().map_or(0, Value::bytes)
    }
}

/// It counts the answer too, or the grid that wrong work ends at, which is as large again.
impl Footprint for Question {
    fn footprint(&self) -> usize {
        match self {
            Self::Solve(solve) => 3 * solve.board.bytes(),
            Self::Reduce(reduce) => 2 * reduce.matrix.grid.bytes(),
            Self::Choose(choice) => choice.footprint(),
            Self::Find(value) => value.as_ref().map_or(0, Value::bytes),
            _ => 0,
        }
    }
}

impl Footprint for Computed {
    fn footprint(&self) -> usize {
        let shown = match &self.outcome {
            Some(Outcome::Show(values)) => values.footprint(),
            Some(Outcome::Census(census)) => census.bytes(),
            _ => 0,
        };
        let compared = self.diagnostics.iter().filter_map(|it| it.comparison.as_ref());
        let compared: usize = compared.map(|it| it.left.1.bytes() + it.right.1.bytes()).sum();
        let steps = size_of_val(&self.steps[..]);
        self.product.footprint() + self.question.footprint() + shown + compared + steps
    }
}
