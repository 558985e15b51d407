//! What an answer about a space says: some vectors, or all that a formula or equations give.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::find::wrong_because;
use super::linear::{Calculator, Linear, Parameter, fault};
use crate::algebra::{Matrix, Space};
use crate::diagnostic::Span;
use crate::eval::failure::{Attempt, Failure};
use crate::eval::literal::read_to_fit;
use crate::syntax::tree::{Formula, GridLiteral, Item, Numeral, Part, Spanned, Work};
use crate::wording::{brief, counted};

/// The names of up to four unknowns, for those who do not number them.
const LETTERS: [&str; 4] = ["x", "y", "z", "w"];

pub enum Described {
    /// Just these, each as a row. `none` lists no vector.
    Listed(Vec<Spanned<Matrix>>),
    /// It has at least one parameter.
    Family(Linear),
}

/// How an answer's equations name the unknowns.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    /// With this letter before the number.
    Numbered(char),
    Lettered,
}

impl Naming {
    fn of(name: &str) -> Self {
        match name.chars().collect::<Vec<_>>()[..] {
            [letter, _, ..] => Self::Numbered(letter.to_ascii_lowercase()),
            _ => Self::Lettered,
        }
    }

    /// Which unknown a name is, counting from 0. A numbered one may be past the last.
    fn place(self, name: &str, length: usize) -> Option<usize> {
        match self {
            Self::Numbered(letter) => {
                let number = name.strip_prefix([letter, letter.to_ascii_uppercase()])?;
                number.parse::<usize>().ok()?.checked_sub(1)
            }
            Self::Lettered => {
                LETTERS.get(..length)?.iter().position(|it| it.eq_ignore_ascii_case(name))
            }
        }
    }
}

/// An unknown alone on the left, and what stands on the right.
struct Equation<'a> {
    left: &'a Spanned<Formula>,
    right: &'a Spanned<Formula>,
}

/// Every kind of item as the parts of a description, so that one reader serves them all.
fn parts_of(work: &Work) -> Attempt<Cow<'_, [Spanned<Part>]>> {
    let Spanned { value, span } = &work.items[0];
    let part = |labels, value, span| Spanned {
        value: Part::Value { labels, value: Spanned { value, span } },
        span,
    };
    let grid = |it: &GridLiteral| part(Vec::new(), Formula::Grid(it.clone()), it.span);
    Ok(Cow::Owned(match value {
        Item::Description(description) => return Ok(Cow::Borrowed(&description.parts)),
        Item::Grid(literal) => vec![grid(literal)],
        Item::Grids(literals) => literals.iter().map(grid).collect(),
        Item::Number(number) => {
            let label = work
                .label
                .iter()
                .map(|it| Spanned { value: Formula::Letter(it.clone()), span: *span });
            vec![part(label.collect(), Formula::Number(number.clone()), *span)]
        }
        Item::Set { members, .. } => {
            members.iter().map(|it| part(Vec::new(), Formula::Number(it.clone()), *span)).collect()
        }
        _ => return Err(fault(*span, "the task asks for vectors, such as `(1, 0, 2)`")),
    }))
}

/// Whether an answer may follow a custom that puz does not: `x = 0` for the zero vector, or the
/// unknowns in the order `w`, `x`, `y`, `z`.
pub fn has_other_custom(work: &Work, space: &Space) -> bool {
    let first = parts_of(work).ok().and_then(|parts| match &parts.first()?.value {
        Part::Value { labels, .. } => labels.first()?.value.letter().map(str::to_lowercase),
        Part::Free(names) => names.first().cloned(),
    });
    match work.items[0].value {
        Item::Number(Numeral::Small(0)) => space.holds_zero() && space.basis().is_none(),
        _ => space.length() == LETTERS.len() && first.as_deref() == Some("w"),
    }
}

impl Calculator<'_> {
    fn length(&self) -> usize {
        self.space.space.length()
    }

    /// The vectors of a basis, in each way that they can be read. One matrix has rows and columns.
    pub fn lists(&self, work: &Work) -> Attempt<Vec<Vec<Spanned<Matrix>>>> {
        let parts = parts_of(work)?;
        let value = |part: &'_ Spanned<Part>| match &part.value {
            Part::Value { value, .. } => Ok(value.clone()),
            Part::Free(_) => {
                Err(fault(part.span, "a basis is a list of vectors, with no parameter"))
            }
        };
        let values = parts.iter().map(value).collect::<Attempt<Vec<_>>>()?;
        if let [Spanned { value: Formula::Grid(literal), span }] = &values[..] {
            let has_vectors = |grid: &Matrix| {
                self.space.fits(grid.size()) || [grid.rows(), grid.cols()].contains(&self.length())
            };
            let grid =
                read_to_fit(literal, self.ring(), self.space.look.layout.as_ref(), has_vectors)?;
            if has_vectors(&grid) && !self.space.fits(grid.size()) {
                let rows = |grid: Matrix| {
                    grid.row_vectors().map(|value| Spanned { value, span: *span }).collect()
                };
                let ways = [grid.transposed(), grid].into_iter();
                return Ok(ways.filter(|it| it.cols() == self.length()).map(rows).collect());
            }
        }
        Ok(vec![self.listed(&values.iter().collect::<Vec<_>>())?])
    }

    fn listed(&self, values: &[&Spanned<Formula>]) -> Attempt<Vec<Spanned<Matrix>>> {
        self.reserve(
            values.len(),
            self.length(),
            values.first().map_or(Span::at(0), |it| it.span),
        )?;
        values.iter().map(|it| Ok(Spanned { value: self.fixed(it)?, span: it.span })).collect()
    }

    pub fn described(&self, work: &Work) -> Attempt<Described> {
        let (parts, span) = (parts_of(work)?, work.items[0].span);
        let (mut vectors, mut equations, mut free) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts.iter() {
            match &part.value {
                Part::Free(names) => free.extend(names.iter().map(|name| (&name[..], part.span))),
                Part::Value { labels, value } if labels.is_empty() || value.value.has_vector() => {
                    match self.entry_by_entry(labels, value)? {
                        Some(each) => equations.extend(each),
                        None => vectors.push(value),
                    }
                }
                Part::Value { labels, value } => {
                    equations.extend(labels.iter().map(|left| Equation { left, right: value }));
                }
            }
        }
        // In `{(x, y) : x = 2y}`, the vector only names the unknowns.
        if !equations.is_empty() {
            vectors.retain(|vector| self.unknowns_in(vector).is_none());
        }
        let linear = match (&vectors[..], &equations[..]) {
            ([], []) if free.is_empty() => return Ok(Described::Listed(Vec::new())),
            ([], _) => self.solved(&equations, &free, span)?,
            ([vector], []) => self.linear(vector)?,
            (_, []) => return self.listed(&vectors).map(Described::Listed),
            _ => {
                let error = wrong_because(span, "this gives both equations and vectors");
                return Err(error
                    .with_hint("keep one form, and start each line of working with `>`")
                    .into());
            }
        };
        if linear.directions.is_empty() {
            return Ok(Described::Listed(vec![Spanned {
                value: self.sized(linear.point, span)?,
                span,
            }]));
        }
        self.check_length(linear.length(), span).map(|()| Described::Family(linear))
    }

    /// The entries of a vector that holds just the unknowns, in their order.
    fn unknowns_in<'f>(&self, vector: &'f Spanned<Formula>) -> Option<&'f [Spanned<Formula>]> {
        let Formula::Tuple(entries) = &vector.value else { return None };
        let is_unknown = |(place, entry): (usize, &Spanned<Formula>)| {
            entry.value.letter().and_then(|name| Naming::of(name).place(name, self.length()))
                == Some(place)
        };
        (entries.len() == self.length() && entries.iter().enumerate().all(is_unknown))
            .then_some(entries)
    }

    /// The equations of `(x, y) = (1 - y, y)`. Other labels before a vector add nothing to it.
    fn entry_by_entry<'f>(
        &self,
        labels: &'f [Spanned<Formula>],
        value: &'f Spanned<Formula>,
    ) -> Attempt<Option<Vec<Equation<'f>>>> {
        let mut equations = None;
        for label in labels {
            match (&label.value, self.unknowns_in(label), &value.value) {
                (Formula::Letter(_) | Formula::Word, ..) => {}
                (_, Some(lefts), Formula::Tuple(rights)) if lefts.len() == rights.len() => {
                    let pairs = lefts.iter().zip(rights);
                    equations = Some(pairs.map(|(left, right)| Equation { left, right }).collect());
                }
                (_, Some(_), _) => {}
                (Formula::Tuple(entries), ..)
                    if entries.iter().all(|it| self.is_other_letter(it)) => {}
                _ => return Err(self.not_solved(label.span)),
            }
        }
        Ok(equations)
    }

    fn is_other_letter(&self, formula: &Spanned<Formula>) -> bool {
        formula.value.letter().is_some_and(|it| Naming::of(it).place(it, self.length()).is_none())
    }

    fn not_solved(&self, span: Span) -> Failure {
        let names = match self.length() {
            1 => "the unknown is `x`".into(),
            length @ 2..=4 => format!(
                "the unknowns are `x1` to `x{length}`, or `{}`",
                LETTERS[..length].join("`, `")
            ),
            length => format!("the unknowns are `x1` to `x{length}`"),
        };
        wrong_because(span, "an equation must have one unknown alone on its left")
            .with_hint(names)
            .into()
    }

    /// The vector that the equations give. An unknown without one is its own parameter.
    fn solved(&self, equations: &[Equation], free: &[(&str, Span)], span: Span) -> Attempt<Linear> {
        let length = self.length();
        let first =
            equations.first().map_or(free.first().map(|it| it.0), |it| it.left.value.letter());
        // In `t1 free` alone, `t1` is a parameter.
        let naming = match Naming::of(first.unwrap_or_default()) {
            Naming::Numbered(_) if equations.is_empty() => Naming::Numbered('x'),
            naming => naming,
        };
        let place = |name: &str| naming.place(name, length);
        let mut given = BTreeMap::new();
        for Equation { left, right } in equations {
            let known = left.value.letter().and_then(place).filter(|&place| place < length);
            let own = known.ok_or_else(|| self.not_solved(left.span))?;
            if given.insert(own, *right).is_some() {
                return Err(fault(left.span, "this unknown has two equations"));
            }
        }
        // Books write `x2 = x2` to say that it is free.
        given.retain(|&own, right| right.value.letter().and_then(place) != Some(own));
        for &(name, span) in free {
            match place(name) {
                Some(own)
                    if given.get(&own).is_some_and(|right| right.value.letter().is_none()) =>
                {
                    return Err(fault(
                        span,
                        format!("`{}` has an equation, so it is not free", brief(name)),
                    ));
                }
                Some(own) if own < length => {}
                None if !equations.is_empty() => {}
                _ => return Err(self.not_solved(span)),
            }
        }
        self.reserve(length, 1, span)?;
        let unknown = |own: usize| match naming {
            Naming::Numbered(letter) => format!("{letter}{}", own + 1),
            Naming::Lettered => LETTERS[own].into(),
        };
        let entry = |own| {
            let Some(right) = given.get(&own) else {
                return Ok(Linear::letter(&unknown(own), self.ring()));
            };
            let mut entry = self.entry(right)?;
            for (name, row) in std::mem::take(&mut entry.directions) {
                let name = match name.letter().and_then(place) {
                    Some(other) if other >= length => {
                        let count = counted(length, "unknown");
                        return Err(fault(
                            right.span,
                            format!(
                                "this uses `{}`, but the task has {count}",
                                brief(name.letter().unwrap_or_default())
                            ),
                        ));
                    }
                    Some(other) if given.contains_key(&other) => {
                        let why = format!(
                            "`{}` has its own equation, so it must not stand on the right",
                            unknown(other)
                        );
                        let hint = "write each unknown with only the free ones, or with parameters";
                        return Err(wrong_because(right.span, why).with_hint(hint).into());
                    }
                    // `X1` and `x01` are `x1`.
                    Some(other) => Parameter::Letter(unknown(other)),
                    None => name,
                };
                entry.add_direction(name, row);
            }
            Ok(entry)
        };
        self.tuple(&(0..length).map(entry).collect::<Attempt<Vec<_>>>()?, span)
    }
}
