//! A game mod m as one game for each prime power in m, by the Chinese remainder theorem.

use std::sync::Arc;

use super::{Game, Moves, Part};
use crate::algebra::{Grid, Modulus};

pub(super) struct Factor {
    /// The game mod `prime` to the `exponent`.
    pub game: Game,
    pub prime: u32,
    pub exponent: u32,
    whole: Modulus,
}

impl Game {
    pub(super) fn factors(&self) -> Vec<Factor> {
        let factor = |(prime, exponent): (u32, u32)| Factor {
            game: self.reduced(prime.pow(exponent)),
            prime,
            exponent,
            whole: self.modulus,
        };
        self.modulus.factors().into_iter().map(factor).collect()
    }

    /// The factors, if there are several and each may be chased better than the whole.
    pub(super) fn worthwhile_factors(&self) -> Option<Vec<Factor>> {
        let is_chased = !self.is_eliminated() && matches!(self.moves(), Moves::Shape(_));
        is_chased.then(|| self.factors()).filter(|factors| factors.len() > 1)
    }

    /// The same game mod a divisor of its modulus.
    pub(super) fn reduced(&self, divisor: u32) -> Self {
        let modulus = Modulus::new(divisor).expect("a divisor is at least 2");
        if modulus == self.modulus {
            return self.clone();
        }
        let reduce_part = |&part: &Part| Part { weight: part.weight % divisor, ..part };
        let reduce_move = |cells: &Vec<(usize, u32)>| {
            cells.iter().map(|&(cell, weight)| (cell, weight % divisor)).collect()
        };
        let moves = match self.moves() {
            Moves::Shape(parts) => Moves::Shape(parts.iter().map(reduce_part).collect()),
            Moves::RowCol => Moves::RowCol,
            Moves::Table { moves, numbered } => {
                Moves::Table { moves: moves.iter().map(reduce_move).collect(), numbered: *numbered }
            }
        };
        Self { modulus, moves: Arc::new(moves), ..self.clone() }
    }
}

impl Factor {
    /// Adds `part` to `sum` mod this factor, and nothing mod the others.
    pub fn add_to(&self, sum: &mut Grid, part: &Grid) {
        let own = self.game.modulus;
        let inverse = own.inverse(self.others() % own.get()).expect("the factors are coprime");
        sum.add_multiple(&part.lifted(self.whole), self.others() * inverse);
    }

    /// A grid that is a unit times `part` mod this factor, and 0 mod the others.
    pub fn alone(&self, part: &Grid) -> Grid {
        part.lifted(self.whole).scaled(self.others())
    }

    fn others(&self) -> u32 {
        self.whole.get() / self.game.modulus.get()
    }
}
