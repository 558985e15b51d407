//! Works out a formula in an answer as a point plus multiples of its parameters.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::find::wrong_because;
use crate::algebra::{Matrix, Ring, Scalar, Size};
use crate::diagnostic::Span;
use crate::eval::failure::{Attempt, Failure};
use crate::eval::literal::read_to_fit;
use crate::eval::number::{division_by_zero, no_inverse, scalar_of};
use crate::eval::scope::Scope;
use crate::eval::space::{SpaceValue, as_row};
use crate::syntax::tree::{Formula, GridLiteral, Spanned};
use crate::wording::counted;

/// About what one entry costs to add or multiply, beside its digits.
const WORK_PER_ENTRY: u64 = 200;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parameter {
    Letter(String),
    /// The factor of a vector in a `span`, counting from 0 through the whole answer.
    OfSpan(usize),
}

impl Parameter {
    pub fn letter(&self) -> Option<&str> {
        if let Self::Letter(letter) = self { Some(letter) } else { None }
    }
}

/// Every vector in it is one row. A number is a vector with one entry.
#[derive(Clone, Debug)]
pub struct Linear {
    pub point: Matrix,
    pub directions: BTreeMap<Parameter, Matrix>,
}

impl Linear {
    pub fn constant(point: Matrix) -> Self {
        Self { point, directions: BTreeMap::new() }
    }

    pub fn letter(name: &str, ring: Ring) -> Self {
        let directions = [(Parameter::Letter(name.into()), Matrix::identity(ring, 1))].into();
        Self { point: Matrix::filled(ring, Size::new(1, 1), 0), directions }
    }

    pub fn length(&self) -> usize {
        self.point.cols()
    }

    pub fn add_direction(&mut self, name: Parameter, row: Matrix) {
        self.directions.entry(name).and_modify(|own| *own = own.plus(&row)).or_insert(row);
    }

    fn as_scalar(&self) -> Option<Scalar> {
        (self.length() == 1 && self.directions.is_empty()).then(|| self.point.entry(0, 0))
    }

    fn bytes(&self) -> usize {
        self.point.bytes() + self.directions.values().map(Matrix::bytes).sum::<usize>()
    }

    fn map(self, change: impl Fn(&Matrix) -> Matrix) -> Self {
        let directions = self.directions.into_iter().map(|(name, row)| (name, change(&row)));
        Self { point: change(&self.point), directions: directions.collect() }
    }
}

/// Reads the formulas of one answer about one space.
pub struct Calculator<'a> {
    pub scope: &'a Scope<'a>,
    pub space: &'a SpaceValue,
    spanning: Cell<usize>,
}

impl<'a> Calculator<'a> {
    pub fn new(scope: &'a Scope<'a>, space: &'a SpaceValue) -> Self {
        Self { scope, space, spanning: Cell::new(0) }
    }

    pub fn ring(&self) -> Ring {
        self.space.space.ring()
    }

    pub fn zero(&self, length: usize) -> Matrix {
        Matrix::filled(self.ring(), Size::new(1, length), 0)
    }

    /// Charges for so many vectors, which are about to be built.
    pub fn reserve(&self, vectors: usize, length: usize, span: Span) -> Attempt<()> {
        let bytes = Matrix::bytes_for(self.ring(), Size::new(1, length)).saturating_mul(vectors);
        self.scope.reserve(bytes, span)?;
        self.scope.spend(WORK_PER_ENTRY.saturating_mul(vectors as u64 * length as u64), span)
    }

    /// Charges for a pass over one formula with the numbers of another.
    fn charge(&self, passed: &Linear, other: &Linear, span: Span) -> Attempt<()> {
        self.reserve(passed.directions.len() + 1, passed.length(), span)?;
        if self.ring() != Ring::Rationals {
            return Ok(());
        }
        // Cancelling a fraction takes time in the square of its digits.
        let digits = |it: &Linear| {
            let bits = |it: Scalar| it.fraction().numer().bits() + it.fraction().denom().bits();
            it.point.entries().map(bits).max().unwrap_or(0) / 8
        };
        let longest = digits(passed) + digits(other);
        self.scope.spend((passed.bytes() as u64 + longest).saturating_mul(longest), span)
    }

    /// A grid that stands for one vector, as a row.
    pub fn vector(&self, literal: &GridLiteral) -> Attempt<Matrix> {
        let grid = read_to_fit(literal, self.ring(), self.space.look.layout.as_ref(), |grid| {
            self.space.fits(grid.size())
        })?;
        if !self.space.fits(grid.size()) && grid.rows().min(grid.cols()) > 1 {
            let why = format!("this is a {} grid, and not one vector", grid.size());
            return Err(wrong_because(literal.span, why).into());
        }
        Ok(as_row(&grid))
    }

    pub fn linear(&self, Spanned { value, span }: &Spanned<Formula>) -> Attempt<Linear> {
        let (ring, span) = (self.ring(), *span);
        let scalar = |it: Scalar| Linear::constant(Matrix::identity(ring, 1).scaled(&it));
        match value {
            Formula::Number(numeral) => scalar_of(numeral, ring, span).map(scalar),
            Formula::Letter(name) => Ok(Linear::letter(name, ring)),
            Formula::Word => Err(fault(span, "this is not a number or a vector")),
            Formula::Grid(literal) => self.vector(literal).map(Linear::constant),
            Formula::Negated(inner) => {
                self.times(scalar(ring.integer(-1)), self.linear(inner)?, span)
            }
            Formula::Reciprocal(inner) => match self.linear(inner)?.as_scalar() {
                Some(divisor) => match (ring.inverse(&divisor), ring) {
                    (Some(inverse), _) => Ok(scalar(inverse)),
                    (None, Ring::Mod(modulus)) => {
                        no_inverse(&divisor.residue().into(), modulus, span)
                    }
                    (None, Ring::Rationals) => division_by_zero(span),
                },
                None => Err(fault(span, "an answer may divide only by a number")),
            },
            Formula::Sum(terms) => {
                terms[1..].iter().try_fold(self.linear(&terms[0])?, |sum, term| {
                    self.plus(sum, self.linear(term)?, term.span)
                })
            }
            Formula::Product(factors) => {
                factors[1..].iter().try_fold(self.linear(&factors[0])?, |product, factor| {
                    self.times(product, self.linear(factor)?, span)
                })
            }
            Formula::Tuple(entries) => {
                let entries = entries.iter().map(|entry| self.entry(entry));
                self.tuple(&entries.collect::<Attempt<Vec<_>>>()?, span)
            }
            Formula::Span(vectors) => {
                let rows = vectors.iter().map(|vector| self.fixed(vector));
                Ok(self.spanned_by(rows.collect::<Attempt<Vec<_>>>()?))
            }
            Formula::Whole(length) => {
                let length = usize::try_from(*length).unwrap_or(usize::MAX);
                self.check_length(length, span)?;
                self.reserve(2 * length, length, span)?;
                Ok(self.spanned_by(Matrix::identity(ring, length).row_vectors().collect()))
            }
        }
    }

    /// A formula that must be one entry of a vector.
    pub fn entry(&self, formula: &Spanned<Formula>) -> Attempt<Linear> {
        let entry = self.linear(formula)?;
        if entry.length() > 1 {
            return Err(fault(formula.span, "this is a vector, and one entry is needed here"));
        }
        Ok(entry)
    }

    /// A formula that must be one vector of the space's length, with no parameter.
    pub fn fixed(&self, formula: &Spanned<Formula>) -> Attempt<Matrix> {
        let vector = self.linear(formula)?;
        if !vector.directions.is_empty() {
            return Err(fault(
                formula.span,
                "one vector is needed here, with no parameter and no `span`",
            ));
        }
        self.sized(vector.point, formula.span)
    }

    /// The row, if it is as long as the space's vectors. A lone 0 is the zero vector.
    pub fn sized(&self, row: Matrix, span: Span) -> Attempt<Matrix> {
        if row.cols() == 1 && row.is_zero() {
            return Ok(self.zero(self.space.space.length()));
        }
        self.check_length(row.cols(), span).map(|()| row)
    }

    pub fn check_length(&self, length: usize, span: Span) -> Attempt<()> {
        let wanted = self.space.space.length();
        if length == wanted {
            return Ok(());
        }
        let (own, noun) = (counted(length, "entry"), self.space.origin.noun);
        Err(fault(span, format!("this has {own}, but a vector of {noun} has {wanted}")))
    }

    /// The vector with these entries.
    pub fn tuple(&self, entries: &[Linear], span: Span) -> Attempt<Linear> {
        let names = entries.iter().flat_map(|entry| entry.directions.keys());
        let names: BTreeSet<_> = names.collect();
        self.reserve(names.len() + 1, entries.len(), span)?;
        let (size, zero) = (Size::new(1, entries.len()), self.ring().integer(0));
        let row = |part: &dyn Fn(&Linear) -> Option<&Matrix>| {
            let entry =
                |_, col| part(&entries[col]).map_or_else(|| zero.clone(), |it| it.entry(0, 0));
            Matrix::from_fn(self.ring(), size, entry)
        };
        let directions =
            names.into_iter().map(|name| (name.clone(), row(&|it| it.directions.get(name))));
        Ok(Linear { point: row(&|it| Some(&it.point)), directions: directions.collect() })
    }

    fn spanned_by(&self, rows: Vec<Matrix>) -> Linear {
        let first = self.spanning.replace(self.spanning.get() + rows.len());
        let directions = (first..).map(Parameter::OfSpan).zip(rows).collect();
        Linear { point: self.zero(self.space.space.length()), directions }
    }

    fn plus(&self, mut sum: Linear, term: Linear, span: Span) -> Attempt<Linear> {
        if sum.length() != term.length() {
            let (own, before) = (counted(term.length(), "entry"), sum.length());
            return Err(fault(
                span,
                format!("this has {own}, but what it is added to has {before}"),
            ));
        }
        self.charge(&term, &sum, span)?;
        self.reserve_beside(&sum, &term, span)?;
        sum.point = sum.point.plus(&term.point);
        term.directions.into_iter().for_each(|(name, row)| sum.add_direction(name, row));
        Ok(sum)
    }

    /// A long sum keeps a vector for each of its parameters.
    fn reserve_beside(&self, sum: &Linear, term: &Linear, span: Span) -> Attempt<()> {
        let vectors = sum.directions.len() + term.directions.len();
        let each = Matrix::bytes_for(self.ring(), sum.point.size());
        self.scope.check_room(each.saturating_mul(vectors), span)
    }

    fn times(&self, left: Linear, right: Linear, span: Span) -> Attempt<Linear> {
        if left.length() > 1 && right.length() > 1 {
            return Err(fault(
                span,
                "this multiplies two vectors; put `+` or a comma between them",
            ));
        }
        let (fixed, other) = match (left.directions.is_empty(), right.directions.is_empty()) {
            (true, _) => (left, right),
            (_, true) => (right, left),
            _ => {
                let why = "this multiplies two parameters, and an answer must be linear in them";
                return Err(fault(span, why));
            }
        };
        self.charge(&other, &fixed, span)?;
        self.reserve(other.directions.len() + 1, fixed.length(), span)?;
        Ok(match fixed.as_scalar() {
            Some(factor) => other.map(|row| row.scaled(&factor)),
            None => other.map(|factor| fixed.point.scaled(&factor.entry(0, 0))),
        })
    }
}

pub fn fault(span: Span, why: impl Into<String>) -> Failure {
    wrong_because(span, why).into()
}
