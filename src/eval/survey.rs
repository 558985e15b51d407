//! `survey`: the nullity of every size up to a given one.

use std::sync::Arc;

use super::failure::{Attempt, checked_size, fail_with_hint};
use super::scope::Scope;
use crate::algebra::Size;
use crate::diagnostic::Code;
use crate::puzzle::game::{self, Game};
use crate::syntax::tree::{Dimensions, Spanned};

#[derive(Clone, Debug)]
pub struct Survey {
    /// The nullity of a board with `r + 1` rows and `c + 1` columns is at `[r][c]`.
    pub nullities: Arc<Vec<Vec<usize>>>,
    /// Whether, on some of the boards, two parts of a move wrap onto one cell.
    overlaps: bool,
}

impl Survey {
    pub fn footnote(&self) -> Option<&'static str> {
        self.overlaps
            .then_some("on the narrowest boards, parts of a move wrap onto one cell and add up")
    }
}

impl Scope<'_> {
    pub fn survey(&self, largest: &Spanned<Dimensions>) -> Attempt<Survey> {
        let span = largest.span;
        let (move_set, modulus) = (self.settings.moves.clone()?, self.settings.modulus(span)?);
        // The size that is set does not matter, but its line also says how the boards wrap.
        self.settings.size.clone()?;
        let (largest, wrap) =
            (checked_size(largest.value.rows, largest.value.cols, span)?, self.settings.wrap);
        if !move_set.fits_every_size() {
            let hint = "choose moves that fit every size, such as `cross` or a `shape`";
            return fail_with_hint(
                Code::SizeMismatch,
                span,
                "these moves fit only one size, so there is nothing to survey",
                hint,
            );
        }
        let moves = move_set.game(modulus, &largest.into(), wrap, span)?.moves().clone();
        // Parts that meet on any board also meet on one of these two.
        let overlaps = [1, largest.rows]
            .into_iter()
            .any(|rows| Game::new(modulus, Size::new(rows, 1), wrap, moves.clone()).overlaps());
        let nullities = self.ask(
            "the survey",
            span,
            (modulus, largest, wrap, moves),
            |(modulus, largest, wrap, moves), budget| {
                game::survey(*modulus, *largest, *wrap, moves, budget)
            },
        )?;
        Ok(Survey { nullities, overlaps })
    }
}
