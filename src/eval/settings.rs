//! The settings in force at a line.

use std::sync::Arc;

use num_rational::BigRational;
use num_traits::Zero;

use super::failure::{Attempt, Failure, fail_with_hint, needs_modulus};
use super::moves::MoveSet;
use super::number::reduce;
use super::presets::PRESETS;
use super::value::GridValue;
use crate::algebra::{Grid, Modulus, Ring, Size};
use crate::board::{Geometry, Layout, Symbols};
use crate::diagnostic::{Code, Span};
use crate::puzzle::game::{Game, Wrap};
use crate::puzzle::rowops::Allowed;
use crate::syntax::tree::{Assist, Marking, SettingKind};
use crate::wording::brief;

/// A setting whose line failed holds the failure, and passes it on to whatever uses it.
#[derive(Clone, Debug)]
pub struct Settings {
    pub modulus: Attempt<Option<Modulus>>,
    /// Whether `over Q` holds, in which case there is no modulus.
    pub over_rationals: bool,
    pub size: Attempt<Option<Geometry>>,
    pub wrap: Wrap,
    pub moves: Attempt<Arc<MoveSet>>,
    pub goal: Attempt<Goal>,
    pub row_operations: Attempt<Allowed>,
    pub marking: Marking,
    pub seed: Attempt<Arc<str>>,
    pub assignment: Attempt<Arc<str>>,
    pub student: Attempt<Arc<str>>,
    pub assist: Assist,
    pub symbols: Symbols,
}

#[derive(Clone, Debug)]
pub enum Goal {
    /// This value in every cell, at any size.
    Everywhere(BigRational),
    /// With the holes that it was written with.
    Grid(Arc<Grid>, Option<Arc<Layout>>),
    /// The same value in every cell, whichever that is.
    Any,
}

/// What one setting's line says, once it is worked out.
#[derive(Clone, Debug)]
pub enum SettingValue {
    Ring(Ring),
    Size(Option<Geometry>, Wrap),
    Moves(Arc<MoveSet>),
    Goal(Goal),
    RowOps(Allowed),
    Marking(Marking),
    Seed(Arc<str>),
    Assignment(Arc<str>),
    Student(Arc<str>),
    Assist(Assist),
    Symbols(Symbols),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            modulus: Ok(None),
            over_rationals: false,
            size: Ok(None),
            wrap: Wrap::Flat,
            moves: Ok(Arc::new(MoveSet::Preset(&PRESETS[0]))),
            goal: Ok(Goal::Everywhere(BigRational::zero())),
            row_operations: Ok(Allowed::default()),
            marking: Marking::default(),
            seed: Ok("0".into()),
            assignment: Ok("".into()),
            student: Ok("".into()),
            assist: Assist::Full,
            symbols: Symbols::NONE,
        }
    }
}

impl Settings {
    pub(super) fn set(&mut self, value: SettingValue) {
        match value {
            SettingValue::Ring(ring) => {
                (self.modulus, self.over_rationals) = (Ok(ring.modulus()), ring == Ring::Rationals)
            }
            SettingValue::Size(size, wrap) => (self.size, self.wrap) = (Ok(size), wrap),
            SettingValue::Moves(moves) => self.moves = Ok(moves),
            SettingValue::Goal(goal) => self.goal = Ok(goal),
            SettingValue::RowOps(allowed) => self.row_operations = Ok(allowed),
            SettingValue::Marking(marking) => self.marking = marking,
            SettingValue::Seed(seed) => self.seed = Ok(seed),
            SettingValue::Assignment(assignment) => self.assignment = Ok(assignment),
            SettingValue::Student(student) => self.student = Ok(student),
            SettingValue::Assist(assist) => self.assist = assist,
            SettingValue::Symbols(symbols) => self.symbols = symbols,
        }
    }

    /// Makes whatever reads a setting fail in this way. `marking`, `assist` and `symbols` always have a value.
    pub(super) fn fail(&mut self, kind: SettingKind, failure: Failure) {
        match kind {
            SettingKind::Modulus => (self.modulus, self.over_rationals) = (Err(failure), false),
            SettingKind::Size => self.size = Err(failure),
            SettingKind::Moves => self.moves = Err(failure),
            SettingKind::Goal => self.goal = Err(failure),
            SettingKind::RowOps => self.row_operations = Err(failure),
            SettingKind::Seed => self.seed = Err(failure),
            SettingKind::Assignment => self.assignment = Err(failure),
            SettingKind::Student => self.student = Err(failure),
            SettingKind::Symbols => self.symbols = Symbols::NONE,
            SettingKind::Marking | SettingKind::Assist => {}
        }
    }

    /// The ring that is set, if any.
    pub fn ring_if_set(&self) -> Attempt<Option<Ring>> {
        Ok(self.modulus.clone()?.map(Ring::Mod).or(self.over_rationals.then_some(Ring::Rationals)))
    }

    pub fn ring(&self, span: Span) -> Attempt<Ring> {
        if self.over_rationals { Ok(Ring::Rationals) } else { self.modulus(span).map(Ring::Mod) }
    }

    /// For what makes no sense over the rationals.
    pub fn modulus(&self, span: Span) -> Attempt<Modulus> {
        if self.over_rationals {
            return needs_modulus(span);
        }
        let hint = "put a line such as `mod 2` above it, to say how many values a cell can have";
        self.modulus.clone()?.map_or_else(
            || {
                fail_with_hint(
                    Code::NoModulus,
                    span,
                    "this needs a modulus, and none is set yet",
                    hint,
                )
            },
            Ok,
        )
    }

    /// The size of the board's grids, if a line sets it.
    pub fn board_size(&self) -> Option<Size> {
        Some(self.size.as_ref().ok()?.as_ref()?.size)
    }

    pub fn layout(&self) -> Option<&Arc<Layout>> {
        self.size.as_ref().ok()?.as_ref()?.layout.as_ref()
    }

    /// The board that the size sets, or else the one that the moves imply.
    pub fn own_geometry(&self) -> Option<Geometry> {
        let implied = || self.moves.as_ref().ok()?.implied_size().map(Geometry::from);
        self.size.clone().ok()?.or_else(implied)
    }

    /// The same, or else that of the board at hand.
    pub fn geometry(&self, at_hand: Option<Geometry>, span: Span) -> Attempt<Geometry> {
        let is_set = self.size.clone()?.is_some();
        let geometry = match (self.own_geometry(), at_hand) {
            (Some(own), Some(at_hand)) if !is_set && own.size == at_hand.size => Some(at_hand),
            (own, at_hand) => own.or(at_hand),
        };
        let message = "this needs the size of the board, and none is set yet";
        let hint = "put a line such as `size 5x5` above it";
        geometry.map_or_else(|| fail_with_hint(Code::NoSize, span, message, hint), Ok)
    }

    /// The board that the moves are made on. Those that list cells fit no board by chance.
    pub fn geometry_in_play(&self, at_hand: Option<Geometry>, span: Span) -> Attempt<Geometry> {
        let moves = self.moves.clone()?;
        self.geometry(
            at_hand.filter(|_| !moves.lists_cells() || moves.implied_size().is_some()),
            span,
        )
    }

    pub fn game(&self, at_hand: Option<Geometry>, span: Span) -> Attempt<Game> {
        let (moves, modulus) = (self.moves.clone()?, self.modulus(span)?);
        moves.game(modulus, &self.geometry_in_play(at_hand, span)?, self.wrap, span)
    }

    /// The game as it is played towards the goal that is set.
    pub fn aimed(&self, game: Game) -> Game {
        game.with_any_goal(matches!(self.goal, Ok(Goal::Any)))
    }

    pub fn check_fits(&self, board: &GridValue, span: Span) -> Attempt<()> {
        let own = board.geometry();
        let Some(set) = self.size.clone()?.filter(|set| !set.admits(&own)) else { return Ok(()) };
        let line = if own.layout.is_some() { "any".to_owned() } else { own.to_string() };
        let message = format!("this board is {own}, but the size is set to {set}");
        let hint = format!("put `size {line}` above it, or change the board");
        fail_with_hint(Code::SizeMismatch, span, message, hint)
    }

    /// Under `goal any` it is all zeros, which stands for every even board.
    pub fn goal_of(&self, game: &Game, span: Span) -> Attempt<Arc<Grid>> {
        self.goal.clone()?.apply(game.modulus(), &game.geometry(), span)
    }
}

impl Goal {
    pub fn apply(&self, modulus: Modulus, board: &Geometry, span: Span) -> Attempt<Arc<Grid>> {
        let too_large = |entry: String| {
            let message = format!("the goal holds {entry}, which a board mod {modulus} cannot");
            fail_with_hint(Code::OutOfRange, span, message, "set the goal again for this modulus")
        };
        match self {
            Self::Any => Ok(Arc::new(Grid::zeros(modulus, board.size))),
            Self::Everywhere(number)
                if number.is_integer() && *number.numer() >= modulus.get().into() =>
            {
                too_large(brief(number))
            }
            Self::Everywhere(number) => {
                Ok(Arc::new(Grid::filled(modulus, board.size, reduce(number, modulus, span)?)))
            }
            Self::Grid(goal, layout)
                if let own = (Geometry { size: goal.size(), layout: layout.clone() })
                    && !board.admits(&own) =>
            {
                let message = match own.to_string() == board.to_string() {
                    true => "the goal and the board have their holes in different places".into(),
                    false => format!("the goal is {own}, but the board is {board}"),
                };
                fail_with_hint(
                    Code::SizeMismatch,
                    span,
                    message,
                    "set a goal of that size, or `goal 0` for all cells off",
                )
            }
            Self::Grid(goal, _) if goal.modulus() == modulus => Ok(goal.clone()),
            Self::Grid(goal, _) => match goal.entries().find(|&entry| entry >= modulus.get()) {
                Some(entry) => too_large(entry.to_string()),
                None => Ok(Arc::new(goal.lifted(modulus))),
            },
        }
    }
}
