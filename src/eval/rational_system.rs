//! `system` over the rationals, where there is no game to ask.

use super::failure::{Attempt, checked_size};
use super::number::scalar_of;
use super::scope::Scope;
use crate::algebra::numbers::{Bits, sum};
use crate::algebra::{Fractions, Matrix, Modulus, Ring};
use crate::diagnostic::Span;

impl Scope<'_> {
    pub fn rational_system(&self, span: Span) -> Attempt<Matrix> {
        let (ring, moves) = (Ring::Rationals, self.settings.moves.clone()?);
        let board = self.settings.geometry_in_play(self.at_hand.clone(), span)?;
        self.spend(moves.work(&board), span)?;
        // A game knows where each weight lands. It is given each one's place in this list.
        let mut weights = vec![ring.integer(0), ring.integer(1)];
        let wrap = self.settings.wrap;
        let game = moves.weighed_game(Modulus::LARGEST, &board, wrap, span, &mut |weight| {
            let weight = scalar_of(weight, ring, span)?;
            if weight.is_zero() {
                return Ok(0);
            }
            weights.push(weight);
            Ok(weights.len() as u32 - 1)
        })?;
        let size = checked_size(board.size.area() as u64, game.move_count() as u64, span)?;
        let mut bytes = Fractions::bytes_for(size);
        self.reserve(bytes, span)?;
        let mut system = Fractions::from_fn(size, |_, _| Default::default());
        for index in 0..size.cols {
            self.spend(weights.len() as u64, span)?;
            for (cell, place) in game.landings(index) {
                let (entry, weight) = (&mut system.row_mut(cell)[index], &weights[place as usize]);
                bytes = bytes.saturating_add(weight.bits().longest() as usize / 4);
                self.check_room(bytes, span)?;
                self.spend(Bits::of([&*entry]).work_with(weight.bits()), span)?;
                *entry = sum(entry, weight.fraction());
            }
        }
        Ok(system.into())
    }
}
