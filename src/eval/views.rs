//! What an editor or a game may show of a statement, with nothing further worked out. Each view
//! honours the statement's level of `assist`, so that no front end has to test it.

use super::analysis::{Analysis, Exercise, Outcome};
use super::settings::Settings;
use super::task::{Audience, Question, ReduceQuestion, SolveQuestion, Step, Verdict};
use crate::algebra::Matrix;
use crate::board::{Look, Symbols};
use crate::syntax::print::Literal;
use crate::syntax::tree::{Assist, Spanned};

impl Analysis {
    /// Whether a statement waits for a job.
    pub fn is_pending(&self, statement: usize) -> bool {
        self.evaluated[statement].pending
    }

    /// Whether any statement waits for a job.
    pub fn has_pending(&self) -> bool {
        self.evaluated.iter().any(|evaluated| evaluated.pending)
    }

    /// The settings in force as a statement starts. Past the last statement, they are the final ones.
    pub fn settings_at(&self, statement: usize) -> &Settings {
        self.evaluated.get(statement).map_or(&self.settings, |evaluated| &evaluated.settings)
    }

    /// Those that a statement's grids and its work are read under.
    pub fn symbols_at(&self, statement: usize) -> &Symbols {
        &self.statements()[statement].symbols
    }

    /// The exercise or example that a statement is part of.
    pub fn exercise_at(&self, statement: usize) -> Option<&Exercise> {
        Some(&self.exercises[self.evaluated[statement].exercise?])
    }

    /// The result of a step, if it is known and may be shown.
    pub fn outcome(&self, statement: usize) -> Option<&Outcome> {
        self.evaluated[statement].outcome.as_ref()
    }

    /// The verdict on a task's work and the number of its steps, if they are known and may be shown.
    pub fn verdict(&self, statement: usize) -> Option<(Verdict, Option<u128>)> {
        match self.outcome(statement)? {
            &Outcome::Verdict { verdict, count } => Some((verdict, count)),
            _ => None,
        }
    }

    /// The question of a task, for reading and writing its work. Its grids may be computed values,
    /// so whatever shows them starts from one of the next two views.
    pub fn question(&self, statement: usize) -> Option<&Question> {
        self.evaluated.get(statement)?.question.as_ref()
    }

    /// The question of a task, if its values and its answer may be shown.
    pub fn revealed_question(&self, statement: usize) -> Option<&Question> {
        self.question(statement).filter(|_| self.reveals_answers(statement))
    }

    /// The question of a `solve` or a `reduce`, if what each step does to its grid may be shown.
    pub fn playable_question(&self, statement: usize) -> Option<&Question> {
        let question = self.question(statement)?;
        (question.start().is_some() && self.previews_steps(statement)).then_some(question)
    }

    /// A playable question, and the steps of its work up to the first bad item.
    pub fn work_to_preview(&self, statement: usize) -> Option<(&Question, &[Spanned<Step>])> {
        Some((self.playable_question(statement)?, &self.evaluated[statement].steps))
    }

    /// Whether answers, hints and computed values may be shown at a statement.
    pub fn reveals_answers(&self, statement: usize) -> bool {
        self.settings_at(statement).assist == Assist::Full
    }

    /// Whether a student may be shown what their own steps do at a statement.
    pub fn previews_steps(&self, statement: usize) -> bool {
        self.settings_at(statement).assist != Assist::None
    }

    /// The name of the level of `assist` that hides a statement's answer, if it is hidden.
    pub fn hiding_level(&self, statement: usize) -> Option<&'static str> {
        (!self.reveals_answers(statement)).then(|| self.settings_at(statement).assist.name())
    }

    /// Whom the judge writes for at a statement, which decides how much its remarks give away.
    pub fn audience(&self, statement: usize) -> Audience {
        if self.reveals_answers(statement) { Audience::Author } else { Audience::Student }
    }
}

impl Question {
    pub fn as_solve(&self) -> Option<&SolveQuestion> {
        if let Self::Solve(solve) = self { Some(solve) } else { None }
    }

    pub fn as_reduce(&self) -> Option<&ReduceQuestion> {
        if let Self::Reduce(reduce) = self { Some(reduce) } else { None }
    }

    /// Whether its answer is a value that puz can work out.
    pub fn asks_for_value(&self) -> bool {
        self.own_value().is_some()
    }

    /// Where the bar stands in the matrix of a `reduce`, if it has one.
    pub fn bar(&self) -> Option<usize> {
        self.as_reduce()?.matrix.bar
    }

    /// That of the boards or matrices that its steps lead through.
    pub fn look(&self) -> &Look {
        self.as_solve().map_or(Look::plain(), |solve| &solve.look)
    }

    /// One of those, as a checkpoint has it.
    pub fn checkpoint<'a>(&'a self, grid: &'a Matrix) -> Literal<'a> {
        Literal { grid, bar: self.bar(), look: self.look() }
    }

    /// Whether both have steps, and the same steps lead from the same start to the same grids.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.start() == other.start()
            && match (self, other) {
                (Self::Solve(left), Self::Solve(right)) => {
                    (&left.game, &left.goal, left.moves.labels())
                        == (&right.game, &right.goal, right.moves.labels())
                }
                (Self::Reduce(left), Self::Reduce(right)) => left.allowed == right.allowed,
                _ => false,
            }
    }
}
