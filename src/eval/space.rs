//! A space as a value: the shape of its members, where it came from, and how it is written.

use std::fmt;
use std::sync::Arc;

use super::number::SAFE_BITS;
use super::solver::Footprint;
use super::value::{GridValue, Value};
use crate::algebra::{Budget, Effort, Limits, Matrix, Size, Space, Stop};
use crate::board::Look;
use crate::syntax::print::{Literal, grid_inline};

/// The largest system, and the most work, for which a solution set is rewritten by its free unknowns.
const UNKNOWNS_BY_HAND: usize = 12;
const WORK_BY_HAND: u64 = 5_000_000;

#[derive(Clone, Debug)]
pub struct SpaceValue {
    pub space: Arc<Space>,
    /// That of its members: a column, or a press pattern.
    pub shape: Size,
    /// That of its members too.
    pub look: Look,
    pub origin: Origin,
}

/// What feedback may say of a space. It takes no part in comparing two.
#[derive(Clone, Debug)]
pub struct Origin {
    /// As in "the null space".
    pub noun: &'static str,
    /// What a member must do, if the space is the solutions of something.
    pub test: Option<&'static str>,
    /// The matrix that tests a member, with its name, if a student can see it.
    pub matrix: Option<(String, Matrix)>,
}

/// A point plus a multiple of each direction. All are rows.
pub struct Parametric {
    pub point: Matrix,
    /// Each direction, after the name of its parameter.
    pub terms: Vec<(String, Matrix)>,
}

impl PartialEq for SpaceValue {
    fn eq(&self, other: &Self) -> bool {
        self.space == other.space && (self.fits(other.shape) || other.fits(self.shape))
    }
}

impl Footprint for Space {
    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl SpaceValue {
    /// Whether a grid of this size can be a member: it has their shape, or is a row or a column.
    pub fn fits(&self, size: Size) -> bool {
        size == self.shape || size.area() == self.shape.area() && size.rows.min(size.cols) == 1
    }

    pub fn contains(&self, grid: &Matrix) -> bool {
        self.fits(grid.size()) && self.space.contains(&as_row(grid))
    }

    /// One of the space's rows, in the shape of a member.
    pub fn shaped(&self, row: &Matrix) -> Value {
        Value::Grid(GridValue { look: self.look.clone(), ..row.reshaped(self.shape).into() })
    }

    /// Whether it is finite, and its count has no more digits than a number may.
    pub fn can_be_counted(&self) -> bool {
        let bits = || self.space.multiples().map(|it| u64::from(it.ilog2())).sum::<u64>();
        !self.space.is_infinite() && bits() <= SAFE_BITS
    }

    /// A column is written as a row, to keep it short.
    pub fn written(&self, row: &Matrix) -> String {
        match self.shape.cols {
            1 => grid_inline(row, None),
            _ => Literal::board(&row.reshaped(self.shape), &self.look).inline(),
        }
    }

    /// How it is written out, unless it is empty.
    pub fn parametric(&self) -> Option<Parametric> {
        let (point, directions) = self
            .by_free_unknowns()
            .or_else(|| Some((self.space.point()?.clone(), self.space.directions().collect())))?;
        let count = directions.len();
        let name = |index: usize| match (count, index) {
            (2, 0) => "s".into(),
            (1 | 2, _) => "t".into(),
            _ => format!("t{}", index + 1),
        };
        Some(Parametric { point, terms: (0..count).map(name).zip(directions).collect() })
    }

    /// The solutions of a small system as a student finds them, with a direction for each free unknown.
    fn by_free_unknowns(&self) -> Option<(Matrix, Vec<Matrix>)> {
        let is_small = self.space.length() <= UNKNOWNS_BY_HAND && self.shape.cols == 1;
        let basis = self.space.basis().filter(|_| is_small && self.origin.test.is_some())?;
        let limits = Limits::new(Effort::MIN).within(WORK_BY_HAND, usize::MAX);
        // The free unknowns are the pivot places when the vectors are read from the right.
        let (point, budget) = (self.space.point()?.mirrored(), &mut Budget::within(limits));
        let mirrored = Space::through(&point, &basis.mirrored(), budget).ok()?;
        let mut directions: Vec<_> = mirrored.directions().map(|it| it.mirrored()).collect();
        directions.reverse();
        Some((mirrored.point()?.mirrored(), directions))
    }

    /// An expression for the same space. `builtin` spells a built-in's name.
    pub fn expression(
        &self,
        builtin: impl Fn(&'static str) -> String,
        budget: &mut Budget,
    ) -> Result<String, Stop> {
        let columns = match self.space.basis() {
            Some(_) if self.space.holds_zero() => {
                let rows: Vec<_> =
                    self.space.directions().map(|it| grid_inline(&it, None)).collect();
                format!("{}({})", builtin("span"), rows.join(", "))
            }
            _ => {
                let (matrix, target) = self.space.equations(budget)?;
                let [matrix, target] = [matrix, target].map(|it| grid_inline(&it, None));
                format!("{}({matrix}, {target})", builtin("solutionset"))
            }
        };
        Ok(match self.shape {
            Size { cols: 1, .. } => columns,
            Size { rows, cols } => format!("{}({columns}, {rows}, {cols})", builtin("reshape")),
        })
    }
}

/// As an answer that can stand in a task's braces.
impl fmt::Display for SpaceValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Parametric { point, terms }) = self.parametric() else { return f.write_str("{}") };
        if terms.is_empty() {
            return write!(f, "{{{}}}", self.written(&point));
        }
        if point.is_zero() {
            let vectors: Vec<_> = terms.iter().map(|(_, row)| self.written(row)).collect();
            return write!(f, "span({})", vectors.join(", "));
        }
        f.write_str(&self.written(&point))?;
        terms.iter().try_for_each(|(name, row)| write!(f, " + {name} {}", self.written(row)))
    }
}

/// A grid's entries in reading order, as a [`Space`] takes them.
pub fn as_row(grid: &Matrix) -> Matrix {
    grid.reshaped(Size::new(1, grid.size().area()))
}

/// Rows of one length, as one matrix. There must be at least one.
pub fn stacked(rows: &[Matrix]) -> Matrix {
    let size = Size::new(rows.len(), rows[0].cols());
    Matrix::from_fn(rows[0].ring(), size, |row, col| rows[row].entry(0, col))
}
