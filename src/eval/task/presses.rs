//! Reading the items of `solve` work as steps.

use super::question::SolveQuestion;
use super::steps::{Step, foreign_item};
use crate::algebra::Ring;
use crate::diagnostic::Code;
use crate::eval::failure::{Attempt, fail, fail_with_hint};
use crate::eval::literal::{Position, read_grid};
use crate::eval::searches::as_pattern;
use crate::syntax::tree::{GridLiteral, Item, Natural, Press, Reference, Spanned};

impl SolveQuestion {
    /// The word that a press is, unless it is the label of a move.
    fn plain_word<'p>(&self, press: &'p Spanned<Press>) -> Option<&'p str> {
        match &press.value.target.value {
            Reference::Label(word) if self.moves.labelled(word).is_none() => Some(word),
            _ => None,
        }
    }

    /// Without each `then` that only joins them.
    fn presses_in<'i>(&self, item: &'i Item) -> impl Iterator<Item = &'i Spanned<Press>> {
        item.presses().iter().filter(|press| {
            press.value.times != 1
                || !self.plain_word(press).is_some_and(|word| word.eq_ignore_ascii_case("then"))
        })
    }

    /// A claim such as `unsolvable` is presses too, if moves have its words for labels.
    pub(super) fn is_presses(&self, item: &Item) -> bool {
        let presses = item.presses();
        matches!(item, Item::Presses(_))
            || !presses.is_empty() && presses.iter().all(|press| self.plain_word(press).is_none())
    }

    /// Whether it lacks the word `press`, and has two or more words that are not moves.
    pub(super) fn is_sentence(&self, item: &Item) -> bool {
        matches!(item, Item::Presses(presses) if !presses.iter().any(|it| it.value.after_keyword))
            && self.presses_in(item).filter_map(|press| self.plain_word(press)).nth(1).is_some()
    }

    /// What is left of presses without the words among them. Nothing is left of a sentence.
    pub(super) fn known_presses(&self, item: &Spanned<Item>) -> Option<Spanned<Item>> {
        let is_move = |press: &&Spanned<Press>| {
            let target = &press.value.target;
            self.moves.index_of(&target.value, &self.game, target.span).is_ok()
        };
        let presses: Vec<_> = self.presses_in(&item.value).filter(is_move).cloned().collect();
        (!presses.is_empty() && !self.is_sentence(&item.value))
            .then_some(Spanned { value: Item::Presses(presses), span: item.span })
    }

    pub(super) fn read_presses(
        &self,
        item: &Spanned<Item>,
        steps: &mut Vec<Spanned<Step>>,
    ) -> Attempt<()> {
        if self.is_sentence(&item.value) {
            let message = "this looks like a sentence, and not like presses";
            let first = item.value.presses().first().and_then(|press| self.plain_word(press));
            let hint = match first.is_some_and(|word| word.eq_ignore_ascii_case("because")) {
                true => "put the reason on the same line as `impossible`",
                false => "start a line of text with `>`",
            };
            return fail_with_hint(Code::Syntax, item.span, message, hint);
        }
        for Spanned { value: press, span } in self.presses_in(&item.value) {
            let index = self.moves.index_of(&press.target.value, &self.game, press.target.span)?;
            if press.times == Natural::MAX {
                return fail(Code::OutOfRange, *span, "that is too many presses to count");
            }
            steps.push(Spanned { value: Step::Press { index, times: press.times }, span: *span });
        }
        Ok(())
    }

    pub(super) fn read_grid_or_claim(
        &self,
        item: &Spanned<Item>,
        alone: bool,
        steps: &mut Vec<Spanned<Step>>,
    ) -> Attempt<()> {
        let read = |literal: &GridLiteral, position| {
            read_grid(literal, Ring::Mod(self.game.modulus()), position, self.game.layout())
                .map(|value| value.grid.board().clone())
        };
        let step = match &item.value {
            Item::Grid(literal) if !alone => {
                Step::Checkpoint(read(literal, Position::Board)?.into())
            }
            Item::Grid(literal) | Item::Pattern(literal) => Step::Pattern(as_pattern(
                read(literal, Position::Pattern)?,
                &self.game,
                literal.span,
            )?),
            Item::Impossible(claim) => Step::Claim {
                witness: (claim.witness.as_ref())
                    .map(|literal| read(literal, Position::Pattern))
                    .transpose()?,
            },
            _ => return foreign_item(item),
        };
        steps.push(Spanned { value: step, span: item.span });
        Ok(())
    }
}
