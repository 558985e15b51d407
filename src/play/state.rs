//! A round with all that the player has in hand: the cursor, a line being typed, the last message.

use super::action::{Action, Tool};
use super::controls::{Controls, Pad};
use super::feedback::{Advice, Feedback};
use super::keys::Keys;
use super::round::Round;
use super::style::style_of;
use super::writing::earlier_items;
use crate::board::Look;
use crate::eval::Step;
use crate::ide::Session;
use crate::render::drawing::{Drawing, Style};
use crate::wording::{brief, counted};

pub struct PlayState {
    pub round: Round,
    pub controls: Controls,
    pub keys: Keys,
    style: Style,
    /// That of the task, without its graph.
    tiled_look: Look,
    pub feedback: Feedback,
    pub typed: Option<String>,
    /// Whether what is typed is a factor, and not a line of work.
    pub types_factor: bool,
    /// A message that is shown until the next action.
    pub notice: Option<String>,
    pub hints_taken: u64,
    awaits_hint: bool,
}

impl PlayState {
    pub fn new(round: Round) -> Self {
        let keys = Keys::beside(round.move_names());
        let notice = match (round.inherited(), earlier_items(&round)) {
            (_, []) => None,
            (0, _) => {
                Some("this task has work already: if you save, that stays as a comment".into())
            }
            _ => Some(format!(
                "carrying on from the work in the braces; {} starts again",
                keys.name(Action::Restart)
            )),
        };
        Self {
            controls: Controls::new(round.question()),
            keys,
            style: style_of(&round),
            tiled_look: Look { graph: None, ..round.question().look().clone() },
            round,
            feedback: Feedback::default(),
            typed: None,
            types_factor: false,
            notice,
            hints_taken: 0,
            awaits_hint: false,
        }
    }

    pub fn act(&mut self, action: Action) {
        if self.typed.is_some() {
            return self.edit(action);
        }
        self.types_factor = false;
        // A slow hint is still wanted while the player only looks around.
        self.awaits_hint &= matches!(action, Action::Move(..));
        match action {
            Action::Move(down, right) => self.controls.shift(down, right),
            Action::Undo => self.jump(Round::undo, "there is nothing to undo"),
            Action::Redo => self.jump(Round::redo, "there is nothing to redo"),
            Action::Restart => self.jump(restart, "this is the start"),
            Action::StartTyping if self.round.claim().is_some() => {
                self.act(Action::Undo);
                self.typed = Some("impossible because [".into());
            }
            _ if self.round.is_over() => {}
            Action::Choose => self.choose(),
            Action::Point(row, col) => {
                self.controls.cursor = (row, col);
                self.choose();
            }
            Action::Nth(index) if index < self.controls.digit_keys() => {
                self.controls.go_to(index);
                self.choose();
            }
            Action::Nth(_) => self.say("move with the arrows and choose with Space, or click"),
            Action::Use(tool) => self.take_up(tool),
            Action::More => self.controls.turn_factor(1),
            Action::Less => self.controls.turn_factor(-1),
            Action::StartFactor if self.controls.has_factor() => {
                (self.typed, self.types_factor) = (Some(String::new()), true);
            }
            Action::Hint => {
                self.awaits_hint = true;
                self.feedback.make_plan();
            }
            Action::ClaimImpossible => self.play(Step::Claim { witness: None }),
            Action::StartTyping => self.typed = Some(String::new()),
            Action::Type(_) => {
                self.typed = Some(String::new());
                self.edit(action);
            }
            _ => {}
        }
    }

    pub fn update(&mut self, session: &Session) {
        self.feedback.update(&self.round, session);
        if !self.awaits_hint {
            return;
        }
        self.awaits_hint = self.feedback.plan().is_none();
        let notice = match self.feedback.plan() {
            None => "looking for a hint…".into(),
            Some(Advice::Known(plan)) => {
                let Some(step) = plan.front().cloned() else { return };
                self.controls.prepare(&step);
                self.hints_taken += 1;
                self.hint(&step)
            }
            Some(Advice::Impossible) => format!(
                "hint: this cannot be done; {} says so",
                self.keys.name(Action::ClaimImpossible)
            ),
            Some(Advice::Withheld) => "there are no hints under `assist check`".into(),
            Some(Advice::Unknown) => "this is too large to find a hint for".into(),
        };
        self.say(notice);
    }

    /// The board or the matrix as it now stands.
    pub fn drawing(&self) -> Drawing<'_> {
        Drawing::new(self.round.grid(), self.style).with(self.round.question().look())
    }

    /// The same in rows and columns, which is also how a graph is shown that has no room for its edges.
    pub fn tiles(&self) -> Drawing<'_> {
        self.drawing().with(&self.tiled_look)
    }

    pub fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    fn hint(&self, step: &Step) -> String {
        match (step, self.round.question().as_solve()) {
            (&Step::Press { index, times }, Some(solve)) => {
                let name = match self.controls.pad {
                    Pad::Cells if self.controls.digit_keys() == 0 && solve.look.graph.is_none() => {
                        solve.game.geometry().name_of(index)
                    }
                    _ => solve.moves.name_of(index),
                };
                match times {
                    1 => format!("hint: press {name}, where the cursor now is"),
                    2..10 => format!("hint: press {name}, {}", counted(times, "time")),
                    _ => format!(
                        "hint: hit {} and type {name}^{times}",
                        self.keys.name(Action::StartTyping)
                    ),
                }
            }
            (Step::Operation(operation), _) => format!("hint: {}; Space does it", brief(operation)),
            _ => unreachable!("a plan has presses or row operations"),
        }
    }

    fn choose(&mut self) {
        if let Some(step) = self.controls.choose() {
            self.play(step);
        }
    }

    fn play(&mut self, step: Step) {
        self.feedback.note_step(&step);
        self.round.play(step);
        self.controls.reset();
    }

    fn jump(&mut self, jump: fn(&mut Round) -> bool, otherwise: &str) {
        self.controls.reset();
        if jump(&mut self.round) { self.feedback.note_jump() } else { self.say(otherwise) }
    }

    fn take_up(&mut self, tool: Tool) {
        if self.controls.offers(tool) {
            self.controls.take_up(tool);
        } else if let Some(reduce) = self.round.question().as_reduce() {
            self.say(format!("here you may {}", reduce.allowed_in_words()));
        }
    }

    fn edit(&mut self, action: Action) {
        let Some(mut line) = self.typed.take() else { return };
        match action {
            Action::Type(character) => line.push(character),
            Action::Erase => _ = line.pop(),
            Action::Back => return,
            Action::Choose if self.types_factor => match self.set_factor(&line) {
                Ok(()) => return,
                Err(objection) => self.say(objection),
            },
            Action::Choose => match self.round.read(&line) {
                Ok(steps) => return steps.into_iter().for_each(|step| self.play(step)),
                Err(error) => {
                    let hint = error.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
                    self.say(error.message + &hint);
                }
            },
            _ => {}
        }
        self.follow_name(&line);
        self.typed = Some(line);
    }

    fn set_factor(&mut self, line: &str) -> Result<(), String> {
        let factor = self.round.read_factor(line)?;
        self.controls.objection_to(&factor).map_or(Ok(()), Err)?;
        self.controls.factor = factor;
        Ok(())
    }

    /// Puts the cursor on the move whose name is being typed, so that the board shows what it does.
    fn follow_name(&mut self, line: &str) {
        let Some(word) = line.split([' ', ',']).next_back().filter(|it| !it.is_empty()) else {
            return;
        };
        let names = self.round.move_names().iter().enumerate();
        let begun = names.filter(|(_, name)| name.starts_with(word));
        if let Some((index, _)) = begun.min_by_key(|(_, name)| name.len()) {
            self.controls.go_to(index);
        }
    }
}

fn restart(round: &mut Round) -> bool {
    let has_steps = !round.steps().is_empty();
    round.rewind_to(0);
    has_steps
}
