//! Judging a member of a set that is not a space.

use super::faults::wrong_claim;
use super::find::{grid_for, wrong_because};
use super::judge::Judge;
use super::verdict::{Judgement, Verdict};
use crate::eval::failure::{Attempt, Failure};
use crate::eval::literal::read_to_fit;
use crate::eval::set::Set;
use crate::eval::value::{GridValue, Value};
use crate::syntax::tree::{GridLiteral, Item, Spanned};

impl Judge<'_> {
    pub fn member(&self, set: &Set, answer: &Spanned<Item>) -> Attempt<Judgement> {
        let (span, correct) = (answer.span, Judgement::new(Verdict::Correct, []));
        let says_none = matches!(&answer.value, Item::Impossible(_))
            || matches!(&answer.value, Item::Set { members, .. } if members.is_empty());
        let stranger = Judgement::wrong(wrong_because(span, "this is not in the set"));
        let model = match (set.first(), says_none) {
            (None, true) => return Ok(correct),
            (None, false) => return Ok(stranger),
            (Some(_), true) => return Ok(Judgement::wrong(wrong_claim(self.question, span))),
            (Some(model), false) => model,
        };
        let given = match (&answer.value, &model) {
            (Item::Grid(literal), Value::Grid(model)) => {
                grid_among(literal, set, &self.scope.settings.dressed_grid(model.clone())).map(Some)
            }
            _ => self.read_as(Some(&model), answer),
        };
        Ok(match given {
            Ok(Some(given)) if given.kind() == model.kind() => {
                if set.contains(&given) {
                    correct
                } else {
                    stranger
                }
            }
            Ok(_) => Judgement::unread(wrong_because(
                span,
                format!("the task asks for {}", model.kind()),
            )),
            Err(Failure::Error(error)) => Judgement::unread(*error),
            Err(waiting) => return Err(waiting),
        })
    }
}

/// The members of a set may have several sizes. A grid that has none of them is read like `model`.
fn grid_among(literal: &GridLiteral, set: &Set, model: &GridValue) -> Attempt<Value> {
    match read_to_fit(literal, model.grid.ring(), model.look.layout.as_ref(), |grid| {
        set.has_size(grid.size())
    })? {
        grid if set.has_size(grid.size()) => Ok(grid.into()),
        _ => grid_for(literal, model).map(Value::from),
    }
}
