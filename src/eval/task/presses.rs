//! Reading the items of `solve` work as steps.

use super::question::SolveQuestion;
use super::steps::{Step, foreign_item};
use crate::diagnostic::Code;
use crate::eval::failure::{Attempt, fail};
use crate::eval::literal::{Position, read_grid};
use crate::eval::searches::as_pattern;
use crate::syntax::tree::{GridLiteral, Item, Natural, Spanned};

impl SolveQuestion {
    pub(super) fn read_item(
        &self,
        item: &Spanned<Item>,
        alone: bool,
        steps: &mut Vec<Spanned<Step>>,
    ) -> Attempt<()> {
        let read = |literal: &GridLiteral, position| {
            read_grid(literal, self.game.modulus(), position).map(|value| value.grid)
        };
        let step = match &item.value {
            Item::Presses(presses) => {
                for Spanned { value: press, span } in presses {
                    let index =
                        self.moves.index_of(&press.target.value, &self.game, press.target.span)?;
                    if press.times == Natural::MAX {
                        return fail(Code::OutOfRange, *span, "that is too many presses to count");
                    }
                    steps.push(Spanned {
                        value: Step::Press { index, times: press.times },
                        span: *span,
                    });
                }
                return Ok(());
            }
            Item::Grid(literal) if !alone => Step::Checkpoint(read(literal, Position::Board)?),
            Item::Grid(literal) | Item::Pattern(literal) => Step::Pattern(as_pattern(
                read(literal, Position::Pattern)?,
                &self.game,
                literal.span,
            )?),
            Item::Impossible { witness } => Step::Claim {
                witness: witness
                    .as_ref()
                    .map(|literal| read(literal, Position::Pattern))
                    .transpose()?,
            },
            _ => return foreign_item(item),
        };
        steps.push(Spanned { value: step, span: item.span });
        Ok(())
    }
}
