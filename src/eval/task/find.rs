//! Judging the answer to a `find`.

use num_bigint::BigInt;
use num_traits::Zero;

use super::faults::wrong_claim;
use super::judge::Judge;
use super::question::Question;
use super::verdict::{Audience, Judgement, Verdict};
use crate::algebra::{Matrix, Size};
use crate::board::LayoutKind;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::eval::failure::{Attempt, Failure};
use crate::eval::literal::{Position, read_grid, read_to_fit};
use crate::eval::number::{exact, reduce_numeral};
use crate::eval::operators::equal;
use crate::eval::searches::is_vector;
use crate::eval::set::Set;
use crate::eval::value::{GridValue, Value};
use crate::syntax::tree::{GridLiteral, Item, Numeral, Sought, Spanned, TaskKind};
use crate::wording::brief;

const NUMBER_OR_CLAIM: &str = "a number, or `impossible` if there is no such number";

impl Judge<'_> {
    pub fn find(&self, answer: &Spanned<Item>) -> Attempt<Judgement> {
        let span = answer.span;
        match (self.question, &answer.value) {
            (_, Item::Impossible(claim))
                if claim.is_paraphrase
                    && let Some(wanted) = self.instead_of_words() =>
            {
                let error =
                    Diagnostic::new(Code::Syntax, span, "these words could mean two things here");
                Ok(Judgement::unread(error.with_hint(format!("write {wanted}"))))
            }
            (Question::Find(Ok(Value::Truth(_))), _) if self.audience == Audience::Student => {
                Ok(Judgement::new(Verdict::Review, []))
            }
            (Question::Find(Err(_)), Item::Impossible(_)) => {
                Ok(Judgement::new(Verdict::Correct, []))
            }
            (Question::Find(Err(_)), written) => {
                let says_none = matches!(written, Item::Truth(false))
                    || matches!(written, Item::Set { members, .. } if members.is_empty());
                Ok(Judgement { unread: says_none, ..Judgement::wrong(wrong_answer(span)) })
            }
            (Question::Find(Ok(expected)), Item::Impossible(_)) => {
                let error = wrong_claim(self.question, span);
                Ok(Judgement { unread: is_nothing(expected), ..Judgement::wrong(error) })
            }
            (Question::Find(Ok(expected)), _) => match self.compare(expected, answer) {
                Err(Failure::Error(error)) => Ok(Judgement::unread(*error)),
                judgement => judgement,
            },
            (Question::FindWhere { such_as }, Item::Impossible(_)) if !such_as.is_empty() => {
                Ok(Judgement::wrong(wrong_claim(self.question, span)))
            }
            (Question::FindWhere { .. }, written)
                if !matches!(written, Item::Impossible(_))
                    && let TaskKind::FindWhere { unknowns, condition, .. } = &self.task.kind =>
            {
                self.find_where(unknowns, condition, std::slice::from_ref(answer))
            }
            _ => Ok(Judgement::new(Verdict::Review, [])),
        }
    }

    /// What to write where `no solution` could as well mean false or 0.
    fn instead_of_words(&self) -> Option<&'static str> {
        match self.question {
            Question::Find(Ok(Value::Truth(_))) => Some("`true` or `false`"),
            Question::Find(Ok(Value::Number(_))) => Some(NUMBER_OR_CLAIM),
            Question::FindWhere { .. } if self.task.kind.sought() == [Sought::Number] => {
                Some(NUMBER_OR_CLAIM)
            }
            _ => None,
        }
    }

    /// The value that an answer is read as, right or wrong.
    pub fn given_value(&self, answer: &Spanned<Item>) -> Attempt<Option<Value>> {
        match self.question {
            Question::Find(expected) => self.read_as(expected.as_ref().ok(), answer),
            Question::FindWhere { .. } if let [unknown] = self.task.kind.unknowns() => {
                Ok(self.readings(unknown.kind, answer)?.into_iter().next())
            }
            _ => Ok(None),
        }
    }

    /// Reads an answer as a value of the expected kind, if it can be one.
    pub(super) fn read_as(
        &self,
        expected: Option<&Value>,
        answer: &Spanned<Item>,
    ) -> Attempt<Option<Value>> {
        let span = answer.span;
        let members = if let Some(Value::Set(set)) = expected { set.first() } else { None };
        let member = |numeral: &Numeral| match members {
            Some(Value::Residue(_, modulus)) => {
                Some(Value::Residue(reduce_numeral(numeral, modulus, span).ok()?, modulus))
            }
            _ => exact(numeral).map(Value::Number),
        };
        let set = |numerals: &[Numeral]| {
            numerals.iter().map(member).collect::<Option<Vec<_>>>().map(|it| Set::of(it).into())
        };
        let grids = |literals: &[GridLiteral], model: &GridValue| {
            let grids = literals.iter().map(|literal| grid_for(literal, model).map(Value::from));
            grids.collect::<Attempt<Vec<_>>>().map(|grids| Some(Set::of(grids).into()))
        };
        Ok(match (&answer.value, answer.value.number(), expected) {
            (Item::Grid(literal), _, Some(Value::Grid(expected))) => {
                Some(grid_for(literal, expected)?.into())
            }
            (Item::Grid(literal), ..) if let Some(Value::Grid(model)) = &members => {
                grids(std::slice::from_ref(literal), model)?
            }
            (Item::Grids(literals), ..) if let Some(Value::Grid(model)) = &members => {
                grids(literals, model)?
            }
            (Item::Description(list), ..) => match (&members, list.listed_grids()) {
                (Some(Value::Grid(model)), Some(literals)) => grids(&literals, model)?,
                _ => list.listed_numbers().and_then(|numerals| set(&numerals)),
            },
            (Item::Grid(literal), ..) => self
                .scope
                .settings
                .ring(span)
                .and_then(|ring| {
                    read_grid(literal, ring, Position::Elsewhere, self.scope.settings.layout())
                })
                .ok()
                .map(Value::Grid),
            (Item::Number(member), _, Some(Value::Set(_))) => set(std::slice::from_ref(member)),
            (_, Some(number), Some(Value::Residue(_, modulus))) => {
                reduce_numeral(number, *modulus, span)
                    .ok()
                    .map(|residue| Value::Residue(residue, *modulus))
            }
            (_, Some(number), Some(Value::Number(_))) | (Item::Number(number), ..) => {
                exact(number).map(Value::Number)
            }
            (Item::Truth(truth), ..) => Some(Value::Truth(*truth)),
            (Item::Set { members, .. }, ..) => set(members),
            _ => None,
        })
    }

    /// Fails if the answer's grid cannot be read.
    fn compare(&self, expected: &Value, answer: &Spanned<Item>) -> Attempt<Judgement> {
        let (span, given) = (answer.span, self.read_as(Some(expected), answer)?);
        let error = wrong_answer(span);
        let error = match (given.as_ref().map(|it| (it, equal(it, expected, span))), expected) {
            (Some((_, Ok(true))), _) => return Ok(Judgement::new(Verdict::Correct, [])),
            (Some((Value::Grid(given), Ok(false))), Value::Grid(expected))
                if expected.grid.size() != given.grid.size() =>
            {
                let holes = expected.look.layout.iter().find(|it| it.kind() == LayoutKind::Holes);
                error.with_hint(match holes.filter(|it| it.frame() == given.grid.size()) {
                    Some(_) => "write `_` for each hole of the board".into(),
                    None => format!("the right answer is not {}", given.grid.size()),
                })
            }
            (Some((Value::Set(given), Ok(false))), Value::Set(expected))
                if self.audience != Audience::Student
                    && given.member_kind() == expected.member_kind() =>
            {
                // A student at work could find the members by trying one at a time.
                error.with_hint(match given.members().find(|it| !expected.contains(it)) {
                    Some(stranger) => format!("{} is not a member", brief(stranger)),
                    None => "all that it lists is right, but it misses some members".into(),
                })
            }
            (Some((Value::Set(_), Err(_))), Value::Grid(_)) => {
                error.with_hint("the task asks for a grid, so write it in square brackets")
            }
            (Some((given, Err(_))), _) => error.with_hint(format!(
                "the task asks for {}, and this is {}",
                expected.kind(),
                given.kind()
            )),
            _ => error,
        };
        let unread = may_mean(&answer.value, given.as_ref(), expected);
        Ok(Judgement { unread, ..Judgement::wrong(error) })
    }
}

pub fn wrong_answer(span: Span) -> Diagnostic {
    Diagnostic::new(Code::WrongAnswer, span, "this is not the right answer")
}

pub fn wrong_because(span: Span, why: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::WrongAnswer, span, why)
}

/// Whether someone who says `impossible` or `none` may mean this value.
fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_zero(),
        Value::Truth(truth) => !truth,
        Value::Set(members) => members.is_empty(),
        Value::Residue(..) | Value::Grid(_) => false,
    }
}

/// Whether an answer that is wrong as it is read may be the right one in another notation, such as
/// `1 0 1` or `101` for a vector, `[1 3]` for a set, `0,5` for a half, `4.096` for 4096, or `1` for true.
fn may_mean(written: &Item, given: Option<&Value>, expected: &Value) -> bool {
    let digits = |value: &Value| {
        let text = match value {
            Value::Truth(truth) => u8::from(*truth).to_string(),
            other => other.to_string(),
        };
        text.chars().filter(char::is_ascii_digit).collect::<String>()
    };
    match (written, given, expected) {
        (
            Item::Set { number: None, .. },
            _,
            Value::Number(_) | Value::Residue(..) | Value::Grid(_),
        ) => true,
        // The members of a set are reduced by no modulus, as the entries of a grid are.
        (Item::Grid(_), _, Value::Set(set)) => set.member_kind() != Some(Value::GRID),
        // They may be the rows of a matrix, or its working.
        (Item::Grids(_) | Item::Description(_), None, _) => true,
        // Some of its lines may be working.
        (Item::Description(list), ..) if list.listed_numbers().is_some() => true,
        (_, Some(Value::Number(given)), Value::Number(expected)) => {
            !given.is_integer() && given * BigInt::from(1000) == *expected
        }
        (_, Some(Value::Set(_)), Value::Set(_)) => false,
        (_, Some(given), _) => {
            digits(given).trim_start_matches('0') == digits(expected).trim_start_matches('0')
        }
        _ => false,
    }
}

/// Reads an answer in the way that gives it the expected size, if any way does.
pub(super) fn grid_for(literal: &GridLiteral, expected: &GridValue) -> Attempt<Matrix> {
    let (layout, expected) = (expected.look.layout.as_ref(), &expected.grid);
    let is_turned = |grid: &Matrix| {
        let Size { rows, cols } = grid.size();
        is_vector(grid) && Size::new(cols, rows) == expected.size()
    };
    let fits = |grid: &Matrix| grid.size() == expected.size() || is_turned(grid);
    let grid = read_to_fit(literal, expected.ring(), layout, fits)?;
    Ok(if is_turned(&grid) { grid.transposed() } else { grid })
}
