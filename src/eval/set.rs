//! Sets of numbers, residues or grids. A set of all the things of a kind is never built.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{Pow, ToPrimitive};

use super::number::SAFE_BITS;
use super::space::SpaceValue;
use super::value::{GridValue, Value};
use crate::algebra::{Grid, Matrix, Modulus, Ring, Size, numbers};

/// A set that is not built is written by its description if it has more members than this.
const MEMBERS_WRITTEN: u64 = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    /// Members of one kind, in ascending order and without repeats.
    Listed(Vec<Value>),
    /// The integers from the first to the last, of which there is at least one.
    Range(BigInt, BigInt),
    Residues(Modulus),
    Grids(Modulus, Size),
    /// It alone may be empty without being listed, and may be infinite.
    Space(SpaceValue),
}

impl Set {
    /// What a small member adds to a set, with its share of the heap.
    pub const BYTES_PER_MEMBER: usize = 96;

    /// The members must be of one kind, and neither sets nor truth values.
    pub fn of(members: impl IntoIterator<Item = Value>) -> Self {
        let mut members: Vec<_> = members.into_iter().map(Member::from).collect();
        members.sort();
        members.dedup();
        Self::Listed(members.into_iter().map(|member| member.0).collect())
    }

    pub fn range(first: BigInt, last: BigInt) -> Self {
        if first <= last { Self::Range(first, last) } else { Self::Listed(Vec::new()) }
    }

    pub fn as_space(&self) -> Option<&SpaceValue> {
        if let Self::Space(space) = self { Some(space) } else { None }
    }

    /// `None` if it is infinite, or the count has more digits than a number may.
    pub fn count(&self) -> Option<BigUint> {
        Some(match self {
            Self::Listed(members) => members.len().into(),
            Self::Range(first, last) => (last - first + 1u8).into_parts().1,
            Self::Residues(modulus) => modulus.get().into(),
            Self::Space(it) => it.can_be_counted().then(|| it.space.count())?,
            Self::Grids(modulus, size) => {
                let bits = u64::from(modulus.get().ilog2()).saturating_mul(size.area() as u64);
                (bits <= SAFE_BITS).then(|| Pow::pow(BigUint::from(modulus.get()), size.area()))?
            }
        })
    }

    /// The count, or `u64::MAX` if it is larger.
    pub fn len(&self) -> u64 {
        match self {
            Self::Listed(members) => members.len() as u64,
            Self::Grids(modulus, size) => {
                u64::from(modulus.get()).saturating_pow(size.area().min(64) as u32)
            }
            _ => self.count().and_then(|count| count.to_u64()).unwrap_or(u64::MAX),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(members) if members.is_empty())
            || self.as_space().is_some_and(|it| it.space.point().is_none())
    }

    /// In ascending order. An infinite space gives only one.
    pub fn members(&self) -> Box<dyn Iterator<Item = Value> + '_> {
        match *self {
            Self::Listed(ref members) => Box::new(members.iter().cloned()),
            Self::Space(ref it) => Box::new(it.space.members().map(|row| it.shaped(&row))),
            Self::Range(ref first, ref last) => {
                let next = move |integer: &BigInt| (integer < last).then(|| integer + 1u8);
                Box::new(std::iter::successors(Some(first.clone()), next).map(Value::integer))
            }
            Self::Residues(modulus) => {
                Box::new((0..modulus.get()).map(move |residue| Value::Residue(residue, modulus)))
            }
            Self::Grids(modulus, size) => {
                let first = Some(Grid::zeros(modulus, size));
                Box::new(std::iter::successors(first, next_grid).map(Value::from))
            }
        }
    }

    pub fn first(&self) -> Option<Value> {
        match self {
            Self::Space(it) => it.space.point().map(|point| it.shaped(point)),
            _ => self.members().next(),
        }
    }

    /// It must be finite.
    pub fn last(&self) -> Option<Value> {
        match *self {
            Self::Listed(ref members) => members.last().cloned(),
            Self::Space(ref it) => {
                it.space.point()?;
                it.space.nth(&(it.space.count() - 1u8)).map(|row| it.shaped(&row))
            }
            Self::Range(_, ref last) => Some(Value::integer(last.clone())),
            Self::Residues(modulus) => Some(Value::Residue(modulus.get() - 1, modulus)),
            Self::Grids(modulus, size) => {
                Some(Grid::filled(modulus, size, modulus.get() - 1).into())
            }
        }
    }

    /// What each member is, as [`Value::kind`] says it. An empty set has no kind.
    pub fn member_kind(&self) -> Option<&'static str> {
        match *self {
            Self::Listed(ref members) => members.first().map(Value::kind),
            Self::Range(..) => Some(Value::NUMBER),
            Self::Residues(_) => Some(Value::RESIDUE),
            Self::Grids(..) => Some(Value::GRID),
            Self::Space(ref it) => it.space.point().map(|_| Value::GRID),
        }
    }

    /// The ring that its members belong to, if any.
    pub fn ring(&self) -> Option<Ring> {
        match *self {
            Self::Listed(ref members) => members.first()?.ring(),
            Self::Range(..) => None,
            Self::Space(ref it) => Some(it.space.ring()),
            Self::Residues(modulus) | Self::Grids(modulus, _) => Some(Ring::Mod(modulus)),
        }
    }

    /// The value must be of the members' kind.
    pub fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Listed(members), _) => members.binary_search_by(|it| order(it, value)).is_ok(),
            (Self::Range(first, last), Value::Number(number)) => {
                number.is_integer() && (first..=last).contains(&number.numer())
            }
            (Self::Grids(_, size), Value::Grid(value)) => value.grid.size() == *size,
            (Self::Space(space), Value::Grid(value)) => space.contains(&value.grid),
            _ => true,
        }
    }

    /// Whether it has a grid of this size.
    pub fn has_size(&self, size: Size) -> bool {
        match self {
            Self::Listed(members) => {
                members.iter().any(|it| matches!(it, Value::Grid(it) if it.grid.size() == size))
            }
            Self::Space(space) => space.fits(size),
            _ => matches!(self, Self::Grids(_, own) if *own == size),
        }
    }

    /// The members must be of one kind. This takes no longer than reading a set that is built.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Space(space), listed @ Self::Listed(members))
            | (listed @ Self::Listed(members), Self::Space(space)) => {
                // A member may be listed twice, as a row and as a column.
                let shaped = |member: &Value| match member {
                    Value::Grid(it) if space.contains(&it.grid) => Some(space.shaped(&it.grid)),
                    _ => None,
                };
                let members: Option<Vec<_>> = members.iter().map(shaped).collect();
                let whole = if std::ptr::eq(listed, self) { other } else { self };
                members.is_some_and(|members| Self::of(members).len() == whole.len())
            }
            (Self::Space(it), Self::Grids(modulus, size))
            | (Self::Grids(modulus, size), Self::Space(it)) => {
                it.fits(*size)
                    && it.space.multiples().filter(|&each| each == modulus.get()).count()
                        == size.area()
            }
            (Self::Listed(members), set) | (set, Self::Listed(members)) => {
                set.len() == members.len() as u64 && members.iter().all(|it| set.contains(it))
            }
            _ => self == other,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Listed(members) => members.iter().map(Self::bytes_of).sum(),
            Self::Space(it) => it.space.bytes(),
            _ => 0,
        }
    }

    /// The memory that a member takes in a set that is built.
    pub fn bytes_of(member: &Value) -> usize {
        Self::BYTES_PER_MEMBER + member.bytes()
    }

    /// The memory of each member that [`Set::members`] has to make.
    pub fn bytes_to_make_member(&self) -> usize {
        match *self {
            Self::Grids(modulus, size) => Grid::bytes_for(modulus, size),
            Self::Space(ref it) => {
                Matrix::bytes_for(it.space.ring(), it.shape) + 4 * it.shape.area()
            }
            Self::Range(ref first, ref last) => first.bits().max(last.bits()) as usize / 8,
            _ => 0,
        }
    }

    /// The expression for a range, or for all things of a kind. `builtin` spells a built-in's name.
    pub fn description(&self, builtin: impl Fn(&'static str) -> String) -> Option<String> {
        match self {
            Self::Listed(_) | Self::Space(_) => None,
            Self::Range(first, last) => Some(format!("{first}..{last}")),
            Self::Residues(_) => Some(builtin("residues")),
            Self::Grids(_, size) => {
                Some(format!("{}({}, {})", builtin("matrices"), size.rows, size.cols))
            }
        }
    }
}

impl From<Set> for Value {
    fn from(set: Set) -> Self {
        Self::Set(Arc::new(set))
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Space(space) = self {
            return space.fmt(f);
        }
        match self.description(str::to_owned).filter(|_| self.len() > MEMBERS_WRITTEN) {
            Some(description) => f.write_str(&description),
            None => {
                let members: Vec<_> = self.members().map(|member| member.to_string()).collect();
                write!(f, "{{{}}}", members.join(", "))
            }
        }
    }
}

/// The next grid in dictionary order: the last entry changes fastest.
fn next_grid(grid: &Grid) -> Option<Grid> {
    let mut next = grid.clone();
    for row in (0..grid.rows()).rev() {
        for col in (0..grid.cols()).rev() {
            let entry = grid.modulus().add(grid.get(row, col), 1);
            next.set(row, col, entry);
            if entry != 0 {
                return Some(next);
            }
        }
    }
    None
}

/// The order of two members of one kind. Grids are in the dictionary order of their entries.
pub fn order(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => numbers::compare(left, right),
        (Value::Residue(left, _), Value::Residue(right, _)) => left.cmp(right),
        (Value::Grid(left), Value::Grid(right)) => {
            let (left, right) = (&left.grid, &right.grid);
            left.entries().cmp(right.entries()).then(left.rows().cmp(&right.rows()))
        }
        _ => unreachable!("the members of a set are of one kind"),
    }
}

/// A value in a set, where a grid has no bar.
#[derive(PartialEq)]
pub struct Member(pub Value);

impl From<Value> for Member {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Grid(value) => Value::Grid(GridValue { bar: None, ..value }),
            other => other,
        })
    }
}

impl Eq for Member {}

impl Ord for Member {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.0, &other.0)
    }
}

impl PartialOrd for Member {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
