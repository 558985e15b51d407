//! Judging the answer to a `find`.

use std::sync::Arc;

use super::faults::wrong_claim;
use super::judge::Judge;
use super::question::Question;
use super::verdict::{Audience, Judgement, Verdict};
use crate::algebra::{Grid, Size};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::eval::failure::{Attempt, Failure};
use crate::eval::literal::{Position, read_grid};
use crate::eval::number::{exact, exact_integer, reduce_numeral};
use crate::eval::operators::equal;
use crate::eval::scope::{Scope, wrong_kind};
use crate::eval::searches::is_vector;
use crate::eval::value::{GridValue, Value};
use crate::syntax::tree::{Expr, ExprKind, GridLiteral, Item, Numeral, Operator, Sought, Spanned};

/// The built-ins whose result's size does not follow from the sizes of their arguments.
const SIZED_BY_VALUES: [&str; 7] =
    ["kernel", "howell", "zeros", "ones", "identity", "tile", "reshape"];

impl Judge<'_> {
    pub fn find(&self, answer: &Spanned<Item>) -> Attempt<Judgement> {
        let span = answer.span;
        match (self.question, &answer.value) {
            (Question::Find(Ok(Value::Truth(_))), _) if self.audience == Audience::Student => {
                Ok(Judgement::new(Verdict::Review, []))
            }
            (Question::Find(Err(_)), Item::Impossible { .. }) => {
                Ok(Judgement::new(Verdict::Correct, []))
            }
            (Question::Find(Err(_)), _) => Ok(Judgement::wrong(wrong_answer(span))),
            (Question::Find(Ok(_)), Item::Impossible { .. }) => {
                Ok(Judgement::wrong(wrong_claim(span)))
            }
            (Question::Find(Ok(expected)), _) => settle(self.compare(expected, answer)),
            (Question::FindWhere { kind, name, condition }, _) => {
                match self.candidates(*kind, answer) {
                    Ok(candidates) => self.test(name, condition, &candidates, span),
                    Err(failure) => settle(Err(failure)),
                }
            }
            _ => Ok(Judgement::new(Verdict::Review, [])),
        }
    }

    /// Fails with what is wrong with the answer.
    fn compare(&self, expected: &Value, answer: &Spanned<Item>) -> Attempt<()> {
        let span = answer.span;
        let members = |members: &[Numeral]| {
            members.iter().map(exact_integer).collect::<Option<Vec<_>>>().map(Value::set)
        };
        let given = match (&answer.value, expected) {
            (Item::Grid(literal), Value::Grid(expected)) => {
                Some(grid_for(literal, &expected.grid)?.into())
            }
            (Item::Grid(literal), _) => self
                .scope
                .settings
                .modulus(span)
                .and_then(|modulus| read_grid(literal, modulus, Position::Elsewhere))
                .ok()
                .map(Value::Grid),
            (Item::Number(member), Value::Set(_)) => members(std::slice::from_ref(member)),
            (Item::Number(number), Value::Residue(_, modulus)) => {
                reduce_numeral(number, *modulus, span)
                    .ok()
                    .map(|residue| Value::Residue(residue, *modulus))
            }
            (Item::Number(number), _) => exact(number).map(Value::Number),
            (Item::Truth(truth), _) => Some(Value::Truth(*truth)),
            (Item::Set(written), _) => members(written),
            _ => None,
        };
        match given.as_ref().map(|given| (given, equal(given, expected, span))) {
            Some((_, Ok(true))) => Ok(()),
            Some((Value::Grid(given), Ok(false))) if matches!(expected, Value::Grid(expected) if expected.grid.size() != given.grid.size()) => {
                Err(wrong_answer(span)
                    .with_hint(format!("the answer is not {}", given.grid.size()))
                    .into())
            }
            Some((Value::Set(_), Err(_))) if matches!(expected, Value::Grid(_)) => {
                Err(wrong_answer(span)
                    .with_hint("the answer is a grid, so write it in square brackets")
                    .into())
            }
            Some((given, Err(_))) => Err(wrong_answer(span)
                .with_hint(format!("the answer is {}, not {}", expected.kind(), given.kind()))
                .into()),
            _ => Err(wrong_answer(span).into()),
        }
    }

    /// The values that an answer may stand for: packed or not, and a vector either way.
    fn candidates(&self, kind: Sought, answer: &Spanned<Item>) -> Attempt<Vec<Value>> {
        let (settings, span) = (self.scope.settings, answer.span);
        let wanted = |what: &str| {
            Failure::from(wrong_answer(span).with_hint(format!("the task asks for {what}")))
        };
        match (kind, &answer.value) {
            (Sought::Number, Item::Number(number)) => {
                Ok(vec![Value::Number(exact(number).ok_or_else(|| wanted("a number"))?)])
            }
            (Sought::Residue, Item::Number(number)) => {
                let modulus = settings.modulus(span)?;
                Ok(vec![Value::Residue(
                    reduce_numeral(number, modulus, span)
                        .map_err(|_| wanted(&format!("a number mod {modulus}")))?,
                    modulus,
                )])
            }
            (Sought::Board | Sought::Matrix, Item::Grid(literal)) => {
                let modulus = settings.modulus(span)?;
                let read = |position| read_grid(literal, modulus, position);
                let (readings, size) = match (kind, read(Position::Board)) {
                    (Sought::Board, board) => (vec![board?], settings.size.clone()?),
                    (_, Ok(unpacked)) => {
                        let plain =
                            read(Position::Elsewhere).ok().filter(|plain| *plain != unpacked);
                        (plain.into_iter().chain([unpacked]).collect(), None)
                    }
                    (_, Err(_)) => (vec![read(Position::Elsewhere)?], None),
                };
                let both_ways = |written: GridValue| {
                    let turned = is_vector(&written.grid)
                        .then(|| GridValue { grid: written.grid.transposed().into(), bar: None });
                    [written].into_iter().chain(turned)
                };
                let fits = |value: &GridValue| size.is_none_or(|size| value.grid.size() == size);
                let candidates: Vec<_> = readings
                    .into_iter()
                    .flat_map(both_ways)
                    .filter(fits)
                    .map(Value::Grid)
                    .collect();
                match size {
                    Some(size) if candidates.is_empty() => Err(wanted(&format!("a {size} board"))),
                    _ => Ok(candidates),
                }
            }
            (Sought::Board | Sought::Matrix, _) => Err(wanted("a grid in square brackets")),
            (Sought::Number | Sought::Residue, _) => Err(wanted("a number")),
        }
    }

    fn test(
        &self,
        name: &str,
        condition: &Expr,
        candidates: &[Value],
        span: Span,
    ) -> Attempt<Judgement> {
        let mut out_of_budget = None;
        let mut hints = Vec::new();
        for candidate in candidates {
            match (Scope { bound: Some((name, candidate)), ..self.scope.clone() })
                .evaluate(condition)
            {
                Ok(Value::Truth(true)) => return Ok(Judgement::new(Verdict::Correct, [])),
                Ok(Value::Truth(false)) => {
                    hints.insert(0, "it does not meet the condition".to_owned())
                }
                Ok(other) => return wrong_kind("something true or false", &other, condition.span),
                Err(failure) if failure.code() == Some(Code::BudgetExceeded) => {
                    out_of_budget = Some(failure)
                }
                Err(Failure::Error(error))
                    if self.is_fault_of_question(&error, name, condition) =>
                {
                    return Err(Failure::Error(error));
                }
                Err(waiting @ (Failure::Skipped | Failure::Pending)) => return Err(waiting),
                Err(_) => hints
                    .push("the condition cannot be worked out for it; check its size".to_owned()),
            }
        }
        match out_of_budget {
            Some(failure) => Judgement::undecided(failure),
            None => Ok(Judgement::wrong(wrong_answer(span).with_hint(hints.swap_remove(0)))),
        }
    }

    /// Whether the condition would fail in this way for any answer, so that none is marked wrong for it.
    fn is_fault_of_question(&self, error: &Diagnostic, name: &str, condition: &Expr) -> bool {
        // Whether the failing part holds such an expression with the answer in it.
        let goes_through = |is_such: &dyn Fn(&Expr) -> bool| {
            let is_answer = |it: &Expr| matches!(&it.kind, ExprKind::Name(used) if used == name);
            condition.any(&|part| {
                error.span.touches(part.span.start) && is_such(part) && part.any(&is_answer)
            })
        };
        let seeks =
            |sought| matches!(self.question, Question::FindWhere { kind, .. } if *kind == sought);
        match error.code {
            Code::NoModulus | Code::NoSize | Code::ModulusMismatch | Code::NeedsPrime => true,
            // Only a number can be of the wrong kind for some answers, by being a fraction.
            Code::TypeMismatch if !seeks(Sought::Number) => !goes_through(&may_give_fraction),
            Code::SizeMismatch
                if seeks(Sought::Board) && matches!(self.scope.settings.size, Ok(Some(_))) =>
            {
                !goes_through(&|part| {
                    let call = self.scope.builtin_call(part);
                    call.is_some_and(|(builtin, _)| SIZED_BY_VALUES.contains(&builtin.name))
                })
            }
            _ => !goes_through(&|_| true),
        }
    }
}

fn may_give_fraction(expr: &Expr) -> bool {
    let ExprKind::Chain(_, links) = &expr.kind else { return false };
    links.iter().any(|(operator, _)| matches!(operator.value, Operator::Divide | Operator::Power))
}

fn wrong_answer(span: Span) -> Diagnostic {
    Diagnostic::new(Code::WrongAnswer, span, "this is not the right answer")
}

fn settle(outcome: Attempt<()>) -> Attempt<Judgement> {
    match outcome {
        Ok(()) => Ok(Judgement::new(Verdict::Correct, [])),
        Err(Failure::Error(error)) => Ok(Judgement::wrong(*error)),
        Err(waiting) => Err(waiting),
    }
}

/// Reads an answer in the way that gives it the expected size, if any way does.
fn grid_for(literal: &GridLiteral, expected: &Grid) -> Attempt<Arc<Grid>> {
    let in_shape = |grid: &Arc<Grid>| match grid.size() {
        size if size == expected.size() => Some(grid.clone()),
        Size { rows, cols } if is_vector(grid) && Size::new(cols, rows) == expected.size() => {
            Some(Arc::new(grid.transposed()))
        }
        _ => None,
    };
    let read = |position| read_grid(literal, expected.modulus(), position).map(|value| value.grid);
    let (plain, unpacked) = (read(Position::Elsewhere), read(Position::Packed));
    let fitting = [&plain, &unpacked].into_iter().flatten().find_map(in_shape);
    fitting.map_or_else(|| plain.or_else(|failure| unpacked.map_err(|_| failure)), Ok)
}
