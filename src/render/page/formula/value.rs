//! Values as a reader is shown them.

use super::typeset::{Binding, Typeset};
use super::{LONGEST, listed};
use crate::algebra::{Matrix, Size};
use crate::eval::{Parametric, SpaceValue, Value};
use crate::render::drawing::Style;
use crate::render::page::compose::Composer;
use crate::render::page::model::{DRAWN_DIGITS, Figure, Inline, Phrase};
use crate::render::page::notation;
use crate::wording::clipped;

/// The most members that are drawn or typeset of a set.
const MOST_DRAWN: usize = 64;

impl Composer<'_> {
    pub fn value(&self, value: &Value, is_board: bool) -> Phrase {
        let as_code = || vec![Inline::Code(clipped(&value.to_string(), LONGEST))];
        match value {
            Value::Grid(value) => {
                let style = if is_board && value.bar.is_none() && value.grid.modular().is_some() {
                    Style::Board
                } else {
                    Style::Matrix { bar: value.bar }
                };
                vec![Inline::Figure(Figure {
                    look: value.look.clone(),
                    ..Figure::new(value.grid.clone(), style)
                })]
            }
            Value::Set(set) if let Some(space) = set.as_space() => self.space(space, is_board),
            Value::Set(set)
                if set.len() <= MOST_DRAWN as u64
                    || set.member_kind() == Some(Value::GRID)
                        && set.description(str::to_owned).is_none() =>
            {
                let members = set.members().take(MOST_DRAWN).map(|it| self.value(&it, is_board));
                in_braces(members, set.len().saturating_sub(MOST_DRAWN as u64))
            }
            Value::Set(_) => as_code(),
            Value::Truth(truth) => vec![Inline::Text(truth.to_string())],
            Value::Residue(residue, _) => {
                vec![Inline::math(residue.to_string(), value.to_string())]
            }
            // A long number is code, which can run over several lines.
            Value::Number(number) => match value.to_string() {
                typed if typed.split('/').any(|part| part.len() > DRAWN_DIGITS) => as_code(),
                typed => vec![Inline::math(notation::number(number), typed)],
            },
        }
    }

    /// The columns of a matrix, as a set of vectors.
    pub fn basis(&self, matrix: &Matrix) -> Phrase {
        let column = |col| {
            let size = Size::new(matrix.rows(), 1);
            self.value(
                &Matrix::from_fn(matrix.ring(), size, |row, _| matrix.entry(row, col)).into(),
                false,
            )
        };
        let more = matrix.cols().saturating_sub(MOST_DRAWN);
        in_braces((0..matrix.cols()).take(MOST_DRAWN).map(column), more as u64)
    }

    /// A span if it holds 0, and otherwise a point and a multiple of each direction.
    fn space(&self, value: &SpaceValue, is_board: bool) -> Phrase {
        let is_board = is_board && value.shape.cols > 1;
        let member = |row: &Matrix| self.value(&value.shaped(row), is_board);
        let Some(Parametric { point, terms }) = value.parametric() else { return in_braces([], 0) };
        let (drawn, more) = (terms.iter().take(MOST_DRAWN), terms.len().saturating_sub(MOST_DRAWN));
        if terms.is_empty() {
            return in_braces([member(&point)], 0);
        }
        if point.is_zero() {
            let span = Inline::math("\\operatorname{span}", "span");
            return [vec![span], in_braces(drawn.map(|(_, it)| member(it)), more as u64)].concat();
        }
        let (mut phrase, mut names) = (member(&point), Vec::new());
        for (name, direction) in drawn {
            phrase.extend([Inline::math("{}+{}", " + "), Inline::name(name)]);
            phrase.extend(member(direction));
            names.push(vec![Inline::name(name)]);
        }
        if more > 0 {
            phrase.push(Inline::Text(format!(" and {more} more terms")));
        } else {
            phrase.push(Inline::text(" for any "));
            phrase.extend(listed(names, "and"));
        }
        phrase
    }
}

/// The members of a set, of which `more` are left out.
pub fn in_braces(members: impl IntoIterator<Item = Phrase>, more: u64) -> Phrase {
    let mut inside = Typeset { phrase: Vec::new(), binding: Binding::Atom };
    for member in members {
        inside.phrase.extend((!inside.phrase.is_empty()).then(|| Inline::math(",\\ ", ", ")));
        inside.phrase.extend(member);
    }
    inside.phrase.extend((more > 0).then(|| Inline::Text(format!(" and {more} more "))));
    if inside.phrase.is_empty() {
        return vec![Inline::math("\\emptyset", "{}")];
    }
    inside.braced()
}
