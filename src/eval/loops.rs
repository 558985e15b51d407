//! What a generator keeps from one turn to the next. It all goes when the generator ends, so that no
//! loop fills the solver's memory with answers that nothing will ask for again.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::failure::Attempt;
use super::key::{Key, hashed_bytes};
use super::memo::{Memo, Record};
use super::moves::MoveSet;
use super::scope::Scope;
use super::solver::Footprint;
use crate::algebra::{Budget, Grid, Stop};
use crate::board::Geometry;
use crate::diagnostic::Span;
use crate::puzzle::game::{EffectMap, Game};

/// A computation that takes less than this, 50 µs, is done again sooner than it is looked up.
const QUICK_WORK: u64 = 50_000;
/// What any computation costs to set up, which its own budget does not count.
const SETUP_WORK: u64 = 1_500;
/// The slower answers are all forgotten when they take more memory than this.
const MEMO_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Loop {
    /// The latest game, with the moves that it was made from.
    game: RefCell<Option<(Arc<MoveSet>, Game)>>,
    effect: RefCell<Option<Rc<EffectMap>>>,
    memo: RefCell<Memo>,
}

impl Scope<'_> {
    /// The game of the settings, on a board of the size at hand if they set none.
    pub fn game(&self, at_hand: Option<Geometry>, span: Span) -> Attempt<Game> {
        let settings = self.settings;
        let moves = settings.moves.as_ref().map_err(Clone::clone)?;
        let modulus = settings.modulus(span)?;
        let geometry = settings.geometry_in_play(at_hand, span)?;
        if let Some(turns) = self.in_loop
            && let Some((made_from, game)) = &*turns.game.borrow()
            && Arc::ptr_eq(made_from, moves)
            && (game.modulus(), &game.geometry(), game.wrap())
                == (modulus, &geometry, settings.wrap)
        {
            return Ok(game.clone());
        }
        self.spend(moves.work(&geometry), span)?;
        let game = moves.game(modulus, &geometry, settings.wrap, span)?;
        self.in_loop.map(|turns| turns.game.replace(Some((moves.clone(), game.clone()))));
        Ok(game)
    }

    /// What a press pattern adds to a board.
    pub fn effect(&self, game: &Game, pattern: &Grid, span: Span) -> Attempt<Grid> {
        let kept = self.in_loop.and_then(|turns| turns.effect.borrow().clone());
        let effect = kept.filter(|effect| effect.game() == game).unwrap_or_else(|| {
            let effect = Rc::new(game.effect_map());
            self.in_loop.map(|turns| turns.effect.replace(Some(effect.clone())));
            effect
        });
        self.spend(effect.work(), span).map(|()| effect.of(pattern))
    }

    /// As [`Scope::ask`], but the work is the statement's own, so a slow loop is one job.
    pub(super) fn ask_in_loop<I: Hash, T: Footprint + Send + Sync + 'static>(
        &self,
        turns: &Loop,
        span: Span,
        inputs: &I,
        compute: fn(&I, &mut Budget) -> Result<T, Stop>,
    ) -> Attempt<Result<Arc<T>, Stop>> {
        self.spend(SETUP_WORK, span)?;
        let mut budget = self.budget().with_patience(QUICK_WORK);
        match compute(inputs, &mut budget) {
            Err(Stop::Interrupted) => self.spend(QUICK_WORK / 10, span)?,
            answer => return self.spend(budget.spent(), span).map(|()| answer.map(Arc::new)),
        }
        self.spend_on(hashed_bytes(inputs), span)?;
        let key = Key::of(&(compute as usize, std::any::TypeId::of::<T>(), inputs));
        if let Some(record) = turns.memo.borrow_mut().recall(key) {
            return Ok(record.into_answer());
        }
        let mut budget = self.budget().with_patience(self.meter.patience());
        let record = Record::of(compute(inputs, &mut budget), budget.spent());
        // If it was interrupted, this charge says whether it was cancelled or too slow to wait for.
        self.spend(record.work, span)?;
        let mut memo = turns.memo.borrow_mut();
        if memo.bytes() > MEMO_BYTES {
            *memo = Memo::default();
        }
        memo.remember_if_room(key, &record);
        Ok(record.into_answer())
    }
}
