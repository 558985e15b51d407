//! The `census` step, and the questions that share one remembered census with it.

use std::sync::Arc;

use num_bigint::BigUint;

use super::failure::{Attempt, Failure};
use super::scope::Scope;
use super::solver::Footprint;
use super::task::SolveQuestion;
use super::value::GridValue;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::puzzle::census::{Census, Hardest, diameter_alone, hardest_alone, needing_alone};
use crate::puzzle::game::Game;
use crate::puzzle::shortest::Presses;

const LABEL: &str = "the census";
/// The message and the hint for a census that cannot be taken, and for one that cannot be listed.
const TOO_MANY_BOARDS: (&str, &str) = (
    "this game has too many solvable boards to count by their presses",
    "try a smaller size or modulus",
);
const TOO_MANY_COUNTS: (&str, &str) = (
    "the census of this game is too long to list",
    "`diameter` gives the most presses that a board needs, and `needing(k)` gives one count",
);

/// The result of a `census` step.
#[derive(Clone, Debug)]
pub struct CensusResult {
    /// How many solvable boards need 0, 1, 2… presses. None of them is 0.
    pub counts: Arc<Vec<BigUint>>,
    /// The task of solving a hardest board, unless the goal does not fit the game.
    pub hardest: Option<SolveQuestion>,
}

impl CensusResult {
    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.counts.footprint() + self.hardest.as_ref().map_or(0, |task| 2 * task.board.bytes())
    }
}

impl Scope<'_> {
    pub fn census(&self, span: Span) -> Attempt<CensusResult> {
        let game = self.settings.aimed(self.game(None, span)?);
        let census = self.shared_census(&game, span)?;
        let counts = self.ask(LABEL, span, census, |census, budget| census.counts(budget));
        let counts = explain_limit(counts, TOO_MANY_COUNTS)?;
        let hardest = match self.settings.goal_of(&game, span) {
            Ok(goal) => Some(SolveQuestion {
                board: goal.minus(&self.hardest(&game, span)?.change).into(),
                moves: self.settings.moves.clone()?,
                method: None,
                look: self.settings.look_of(&game.geometry()),
                goal,
                game,
            }),
            Err(_) => None,
        };
        Ok(CensusResult { counts, hardest })
    }

    pub fn diameter(&self, game: &Game, span: Span) -> Attempt<u64> {
        match *self.ask("the diameter", span, game.clone(), diameter_alone)? {
            Some(diameter) => Ok(diameter),
            None => Ok(self.shared_census(game, span)?.diameter()),
        }
    }

    pub fn hardest(&self, game: &Game, span: Span) -> Attempt<Hardest> {
        const WHAT: &str = "a hardest board";
        if let Some(hardest) =
            Arc::unwrap_or_clone(self.ask(WHAT, span, game.clone(), hardest_alone)?)
        {
            return Ok(hardest);
        }
        let census = self.shared_census(game, span)?;
        self.ask(WHAT, span, census, |census, budget| census.hardest(budget))
            .map(Arc::unwrap_or_clone)
    }

    /// Whether no board of the present game needs more presses than this one.
    pub fn is_hardest(&self, board: &GridValue, span: Span) -> Attempt<bool> {
        let game = self.settings.aimed(self.game_on(board, span)?);
        let change = self.settings.goal_of(&game, span)?.minus(board.grid.board());
        let diameter = self.diameter(&game, span)?;
        let presses = self.fewest_presses(&game, change, span)?;
        Ok(matches!(&*presses, Presses::Found(solution) if solution.at_least == diameter))
    }

    pub fn needing(&self, game: &Game, presses: u64, span: Span) -> Attempt<BigUint> {
        let alone = self.ask(LABEL, span, (game.clone(), presses), |(game, presses), budget| {
            needing_alone(game, *presses, budget)
        });
        if let Some(count) = Arc::unwrap_or_clone(explain_limit(alone, TOO_MANY_BOARDS)?) {
            return Ok(count);
        }
        let inputs = (self.shared_census(game, span)?, presses);
        let count = self
            .ask(LABEL, span, inputs, |(census, presses), budget| census.needing(*presses, budget));
        explain_limit(count, TOO_MANY_BOARDS).map(Arc::unwrap_or_clone)
    }

    fn shared_census(&self, game: &Game, span: Span) -> Attempt<Arc<Census>> {
        explain_limit(self.ask(LABEL, span, game.clone(), Census::take), TOO_MANY_BOARDS)
    }
}

/// The usual words for a limit speak of a large grid, but what outgrows memory here is no grid.
fn explain_limit<T>(attempt: Attempt<T>, (message, hint): (&str, &str)) -> Attempt<T> {
    attempt.map_err(|failure| match failure {
        Failure::Error(error) if error.code == Code::LimitExceeded => {
            Diagnostic::new(error.code, error.span, message).with_hint(hint).into()
        }
        other => other,
    })
}
