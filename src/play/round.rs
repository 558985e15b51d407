//! One task being played: the steps so far, and the board or matrix that they give.

use std::sync::Arc;

use crate::algebra::{Matrix, Scalar};
use crate::board::Symbols;
use crate::diagnostic::{Diagnostic, Span};
use crate::eval::{Analysis, Question, Step};
use crate::syntax::parse_work;
use crate::syntax::tree::{Braces, Item, Numeral, Spanned, Task, Work, WorkKind};
use crate::wording::brief;

pub struct Round {
    /// The analysis of the notebook as it was when the round began.
    pub analysis: Arc<Analysis>,
    pub statement: usize,
    grid: Matrix,
    /// The steps that have been played, then those that can be redone. None is a checkpoint.
    steps: Vec<Step>,
    played: usize,
    /// How many steps were taken over from the task's braces.
    inherited: usize,
    /// Whether a step from the braces has been undone and replaced by another.
    has_branched: bool,
}

impl Round {
    /// Carries on from the work in the braces, if that is sound and unfinished.
    pub fn new(analysis: Arc<Analysis>, statement: usize) -> Self {
        let question = analysis.playable_question(statement).cloned().expect("it is playable");
        let grid = question.start().expect("it is playable");
        let mut round = Self {
            analysis,
            statement,
            grid,
            steps: Vec::new(),
            played: 0,
            inherited: 0,
            has_branched: false,
        };
        let reading = round.task().work.as_ref().map(|work| question.read(work));
        if let Some(reading) = reading.filter(|reading| reading.error.is_none()) {
            without_checkpoints(reading.steps).into_iter().for_each(|step| round.play(step));
            if round.is_over() {
                round.rewind_to(0);
                round.steps.clear();
            }
            round.inherited = round.played;
        }
        round
    }

    pub fn task(&self) -> &Task {
        self.analysis.task(self.statement).expect("it is playable")
    }

    pub fn question(&self) -> &Question {
        self.analysis.playable_question(self.statement).expect("it is playable")
    }

    /// The names of the moves. The list is empty if they are numbered.
    pub fn move_names(&self) -> &[String] {
        self.question().as_solve().map_or(&[], |solve| solve.moves.labels())
    }

    /// Whether the player may be told par and given hints.
    pub fn has_help(&self) -> bool {
        self.analysis.reveals_answers(self.statement)
    }

    /// Over the rationals puz does not look for the fewest steps.
    pub fn has_par(&self) -> bool {
        self.grid.modular().is_some()
    }

    pub fn grid(&self) -> &Matrix {
        &self.grid
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.played]
    }

    pub fn inherited(&self) -> usize {
        self.inherited
    }

    /// The steps after those from the braces, if those all still stand.
    pub fn added_steps(&self) -> Option<&[Step]> {
        self.steps().get(self.inherited..).filter(|_| !self.has_branched)
    }

    /// The presses or row operations so far.
    pub fn count(&self) -> u128 {
        self.steps().iter().map(Step::length).sum()
    }

    pub fn claim(&self) -> Option<&Step> {
        self.steps().last().filter(|step| matches!(step, Step::Claim { .. }))
    }

    pub fn is_over(&self) -> bool {
        self.claim().is_some() || self.question().is_goal(&self.grid)
    }

    pub fn play(&mut self, step: Step) {
        self.has_branched |= self.played < self.inherited;
        self.steps.truncate(self.played);
        self.steps.push(step);
        self.redo();
    }

    /// Undoes a step, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.played.checked_sub(1).map(|played| self.rewind_to(played)).is_some()
    }

    /// Redoes a step, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let question = self.analysis.playable_question(self.statement);
        let Some((step, question)) = self.steps.get(self.played).zip(question) else {
            return false;
        };
        step.apply(question, &mut self.grid);
        self.played += 1;
        true
    }

    /// Undoes all but this many steps.
    pub fn rewind_to(&mut self, played: usize) {
        self.grid = self.question().start().expect("it is playable");
        self.played = 0;
        while self.played < played && self.redo() {}
    }

    /// The steps of a line of work, read as it would be in the braces.
    pub fn read(&self, line: &str) -> Result<Vec<Step>, Box<Diagnostic>> {
        let work =
            work_of(line, self.task().kind.work_kind(), self.analysis.symbols_at(self.statement));
        let reading = self.question().read(&work);
        reading.error.map_or(Ok(without_checkpoints(reading.steps)), |error| Err(error.into()))
    }

    /// A typed number, read as it would be in the braces.
    pub fn read_factor(&self, line: &str) -> Result<Scalar, String> {
        let (ring, work) = (self.grid.ring(), work_of(line, WorkKind::Answer, &Symbols::NONE));
        match &work.items[..] {
            [Spanned { value: Item::Number(Numeral::Small(integer)), .. }] => {
                Ok(ring.integer(*integer))
            }
            [Spanned { value: Item::Number(Numeral::Ratio(parts)), .. }] => ring
                .fraction(&parts.0, &parts.1)
                .ok_or_else(|| format!("you cannot divide by {} {ring}", brief(&parts.1))),
            _ => Err("type one number, such as 2 or -3/2".into()),
        }
    }
}

fn work_of(line: &str, kind: WorkKind, symbols: &Symbols) -> Work {
    let text = format!("{{{line}\n}}");
    parse_work(&text, Braces { span: Span::new(0, text.len()), closed: true }, kind, symbols)
}

fn without_checkpoints(steps: Vec<Spanned<Step>>) -> Vec<Step> {
    let steps = steps.into_iter().map(|step| step.value);
    steps.filter(|step| !matches!(step, Step::Checkpoint(_))).collect()
}
