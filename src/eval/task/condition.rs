//! Judging the answer to a `find … where`, in exactly one of the ways that it can be read.

use std::cell::Cell;

use super::find::wrong_answer;
use super::judge::Judge;
use super::verdict::{Judgement, Verdict};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::eval::failure::{Attempt, Failure};
use crate::eval::literal::{Position, read_grid};
use crate::eval::meter::Allowance;
use crate::eval::number::{exact, reduce_numeral};
use crate::eval::resolve::{Meaning, Use};
use crate::eval::scope::{Local, Scope, wrong_kind};
use crate::eval::searches::is_vector;
use crate::eval::value::{GridValue, Value};
use crate::syntax::tree::{
    Cells, Clause, Expr, ExprKind, GridLiteral, Item, Operator, Sought, Spanned, Unknown,
};

/// What the condition makes of one reading of the answer.
struct Trial {
    outcome: Outcome,
    sizes_clash: bool,
}

enum Outcome {
    Holds,
    Fails,
    /// The condition has no value for this reading.
    Undefined,
    /// Working it out would pass the budget or a limit.
    Undecided(Diagnostic),
}

impl Judge<'_> {
    /// `answers` has one value for each unknown, in their order.
    pub fn find_where(
        &self,
        unknowns: &[Unknown],
        condition: &Expr,
        answers: &[Spanned<Item>],
    ) -> Attempt<Judgement> {
        let mut readings = Vec::new();
        for (unknown, answer) in unknowns.iter().zip(answers) {
            match self.readings(unknown.kind, answer) {
                Ok(each) => readings.push(each),
                Err(Failure::Error(error)) => {
                    let unread = error.code != Code::WrongAnswer
                        || answers.len() > 1
                        || matches!(answer.value, Item::Set { .. } | Item::Grids(_));
                    return Ok(Judgement { unread, ..Judgement::wrong(*error) });
                }
                Err(waiting) => return Err(waiting),
            }
        }
        let span = answers.iter().fold(answers[0].span, |all, Spanned { span, .. }| {
            Span::new(all.start.min(span.start), all.end.max(span.end))
        });
        self.try_readings(unknowns, condition, &readings, span)
    }

    /// The verdict on an answer at `span`, given the readings of each unknown's value.
    pub fn try_readings(
        &self,
        unknowns: &[Unknown],
        condition: &Expr,
        readings: &[Vec<Value>],
        span: Span,
    ) -> Attempt<Judgement> {
        let wrong = |hint: &str| Judgement::wrong(wrong_answer(span).with_hint(hint));
        // All readings share one allowance where there can be many of them.
        let shared = (unknowns.len() > 1).then(|| self.scope.answer_allowance());
        let mut trials = combinations(readings).map(|values| {
            let limits = shared.unwrap_or_else(|| self.scope.answer_allowance());
            self.trial(unknowns, condition, &values, limits)
        });
        let mut holds_despite_clash = false;
        while let Some(Trial { outcome, sizes_clash }) = trials.next().transpose()? {
            return Ok(match outcome {
                Outcome::Undecided(reason) => Judgement::new(Verdict::Review, [reason]),
                _ if sizes_clash => {
                    holds_despite_clash |= matches!(outcome, Outcome::Holds);
                    continue;
                }
                Outcome::Holds => Judgement::new(Verdict::Correct, []),
                Outcome::Fails => wrong("it does not meet the condition"),
                // `entry(v, 2, 1)` is out of range for a column that was written as a row.
                Outcome::Undefined => Judgement {
                    unread: trials.flatten().any(|other| matches!(other.outcome, Outcome::Holds)),
                    ..wrong("with this answer, the condition cannot be worked out")
                },
            });
        }
        Ok(match holds_despite_clash {
            true => Judgement::new(Verdict::Review, []),
            false => wrong("its size does not fit the condition"),
        })
    }

    /// The values that an answer may stand for, likeliest first. There is at least one.
    pub fn readings(&self, kind: Sought, answer: &Spanned<Item>) -> Attempt<Vec<Value>> {
        let span = answer.span;
        let value = match (kind, &answer.value, answer.value.number()) {
            (Sought::Board | Sought::Matrix, Item::Grid(literal), _) => {
                return self.grid_readings(kind, literal, span);
            }
            (Sought::Board | Sought::Matrix, ..) => {
                return Err(wanted("a grid in square brackets", span));
            }
            (_, _, None) => return Err(wanted("a number", span)),
            (Sought::Number, _, Some(number)) => {
                Value::Number(exact(number).ok_or_else(|| wanted("a number", span))?)
            }
            (Sought::Residue, _, Some(number)) => {
                let modulus = self.scope.settings.modulus(span)?;
                let residue = reduce_numeral(number, modulus, span)
                    .map_err(|_| wanted(&format!("a number mod {modulus}"), span))?;
                Value::Residue(residue, modulus)
            }
        };
        Ok(vec![value])
    }

    /// Packed digits, then as written, and then each of those turned if it is a vector.
    fn grid_readings(
        &self,
        kind: Sought,
        literal: &GridLiteral,
        span: Span,
    ) -> Attempt<Vec<Value>> {
        let settings = self.scope.settings;
        let ring = settings.ring(span)?;
        let may_be_board = kind == Sought::Board || literal.has_holes();
        let layout = settings.layout().filter(|it| may_be_board || it.lookalike().is_none());
        let read = |position| read_grid(literal, ring, position, layout);
        let is_packed = literal.rows.iter().all(|row| matches!(row.cells, Cells::Digits(_)));
        let (mut grids, size) = match (kind, read(Position::Board)) {
            (Sought::Board, board) => (vec![board?], settings.size.clone()?),
            (_, Ok(unpacked)) => {
                let plain =
                    read(Position::Elsewhere).ok().filter(|it| is_packed && *it != unpacked);
                ([unpacked].into_iter().chain(plain).collect(), None)
            }
            (_, Err(_)) => (vec![read(Position::Elsewhere)?], None),
        };
        grids.extend(grids.iter().filter_map(turned).collect::<Vec<_>>());
        grids.retain(|value| size.as_ref().is_none_or(|size| size.admits(&value.geometry())));
        match size {
            Some(size) if grids.is_empty() => Err(wanted(&size.described("board"), span)),
            _ => Ok(grids.into_iter().map(Value::Grid).collect()),
        }
    }

    /// Fails if the fault is the question's.
    fn trial(
        &self,
        unknowns: &[Unknown],
        condition: &Expr,
        values: &[Value],
        limits: Allowance,
    ) -> Attempt<Trial> {
        let clashed = Cell::new(false);
        let scope = Scope { limits, sizes_clashed: Some(&clashed), ..self.scope.clone() };
        let outcome = match scope.evaluate_with(unknowns, values, condition) {
            Ok(Value::Truth(true)) => Outcome::Holds,
            Ok(Value::Truth(false)) => Outcome::Fails,
            Ok(other) => return wrong_kind("something true or false", &other, condition.span),
            Err(Failure::Error(error)) => match error.code {
                Code::BudgetExceeded => Outcome::Undecided(*error),
                _ if self.is_fault_of_question(&error, unknowns, condition) => {
                    return Err(Failure::Error(error));
                }
                // No effort would help, and the answer may be right, so this is only told in passing.
                Code::LimitExceeded => Outcome::Undecided(Diagnostic {
                    severity: Severity::Hint,
                    hint: Some("puz cannot test this answer, so a person will mark it".into()),
                    ..*error
                }),
                code => {
                    clashed.set(clashed.get() || code == Code::SizeMismatch);
                    Outcome::Undefined
                }
            },
            Err(waiting) => return Err(waiting),
        };
        Ok(Trial { outcome, sizes_clash: clashed.get() })
    }

    /// Whether the condition would fail in this way for any answer, so that none is marked wrong for it.
    fn is_fault_of_question(
        &self,
        error: &Diagnostic,
        unknowns: &[Unknown],
        condition: &Expr,
    ) -> bool {
        // Whether the failing part holds such an expression with the answer in it.
        let goes_through = |is_such: &dyn Fn(&Expr) -> bool| {
            let is_answer = |it: &Use| matches!(it.meaning, Meaning::Local(bound) if unknowns.iter().any(|it| it.name.span == bound));
            let links = self.scope.links;
            let uses_answer = |expr: &Expr| links.uses_in(expr.span).iter().any(is_answer);
            condition.any(&|part| match &part.kind {
                // The answer may choose a generator's turns and its settings.
                ExprKind::Generator(generator) if part.span.touches(error.span.start) => {
                    generator.clauses.iter().flat_map(Clause::expressions).any(uses_answer)
                        && part.any(&is_such)
                }
                _ => error.span.touches(part.span.start) && is_such(part) && uses_answer(part),
            })
        };
        let seeks = |sought| unknowns.iter().any(|unknown| unknown.kind == sought);
        match error.code {
            Code::NoModulus | Code::NeedsModulus | Code::NoSize => true,
            // Only through `with mod` can an answer change the modulus.
            Code::ModulusMismatch | Code::NeedsPrime => !goes_through(&|part| {
                matches!(part.kind, ExprKind::Generator(_)) || self.scope.calls_function(part)
            }),
            // Only a number can be of the wrong kind for some answers, by being a fraction.
            Code::TypeMismatch if !seeks(Sought::Number) => {
                !goes_through(&|part| may_give_fraction(part) || self.scope.calls_function(part))
            }
            Code::SizeMismatch
                if seeks(Sought::Board)
                    && !seeks(Sought::Matrix)
                    && matches!(self.scope.settings.size, Ok(Some(_))) =>
            {
                !goes_through(&|part| {
                    let call = self.scope.links.builtin_call(part);
                    call.is_some_and(|(builtin, _)| builtin.is_sized_by_values)
                        || self.scope.calls_function(part)
                })
            }
            _ => !goes_through(&|_| true),
        }
    }
}

/// A row as a column, or a column as a row.
pub fn turned(GridValue { grid, .. }: &GridValue) -> Option<GridValue> {
    (is_vector(grid) && grid.size().area() > 1).then(|| grid.transposed().into())
}

impl Scope<'_> {
    /// Works out an expression in which each unknown has its value.
    fn evaluate_with(&self, unknowns: &[Unknown], values: &[Value], expr: &Expr) -> Attempt<Value> {
        let ([unknown, unknowns @ ..], [value, values @ ..]) = (unknowns, values) else {
            return self.evaluate(expr);
        };
        let local = Local { name: &unknown.name, value, outer: self.locals };
        Scope { locals: Some(&local), ..self.clone() }.evaluate_with(unknowns, values, expr)
    }
}

/// Each way to take one reading for each unknown. The last one's readings vary first.
fn combinations(readings: &[Vec<Value>]) -> impl Iterator<Item = Vec<Value>> {
    let count: usize = readings.iter().map(Vec::len).product();
    (0..count).map(move |number| {
        let mut later = count;
        let choose = |each: &Vec<Value>| {
            later /= each.len();
            each[number / later % each.len()].clone()
        };
        readings.iter().map(choose).collect()
    })
}

fn may_give_fraction(expr: &Expr) -> bool {
    let ExprKind::Chain(_, links) = &expr.kind else { return false };
    links.iter().any(|(operator, _)| matches!(operator.value, Operator::Divide | Operator::Power))
}

fn wanted(what: &str, span: Span) -> Failure {
    wrong_answer(span).with_hint(format!("the task asks for {what}")).into()
}
