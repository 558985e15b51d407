//! Carrying out a setting's line.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_traits::ToPrimitive;
use unicode_normalization::UnicodeNormalization;

use super::analysis::Options;
use super::failure::{Attempt, Failure, checked_size, fail_with_hint};
use super::moves::MoveSet;
use super::number::exact_integer;
use super::presets::PRESETS;
use super::scope::Scope;
use super::settings::Settings;
use crate::algebra::Modulus;
use crate::diagnostic::{Code, Diagnostic, Span, nearest};
use crate::puzzle::rowops::Allowed;
use crate::syntax::tree::{self, Numeral, RowOpWord, Setting, SettingKind, Spanned};
use crate::wording::brief;

/// Suggestions come from this many named move sets, so that errors cost no more in a long file.
const MOVE_SETS_COMPARED: usize = 50;

/// The move sets that a file has named so far.
#[derive(Default)]
pub struct NamedMoves(BTreeMap<String, Attempt<Arc<MoveSet>>>);

/// A student's id as random values and graders use it.
pub fn student_id(text: &str) -> String {
    text.trim().to_lowercase().nfc().collect()
}

/// Stores a setting or its failure, and passes the failure on to be reported.
fn store<T>(slot: &mut Attempt<T>, value: Attempt<T>) -> Attempt<()> {
    let outcome = value.as_ref().map(drop).map_err(Failure::clone);
    *slot = value.map_err(|failure| failure.inherited());
    outcome
}

impl Settings {
    /// `scope` holds the settings as they were before this line.
    pub fn apply(
        &mut self,
        setting: &Setting,
        span: Span,
        scope: &Scope,
        named: &mut NamedMoves,
    ) -> Attempt<()> {
        let composed = |text: &str| Ok(text.nfc().collect::<String>().into());
        match setting {
            Setting::Modulus(numeral) => store(&mut self.modulus, read_modulus(numeral).map(Some)),
            Setting::Size(size, wrap) => {
                self.wrap = *wrap;
                store(
                    &mut self.size,
                    checked_size(size.value.rows, size.value.cols, size.span).map(Some),
                )
            }
            Setting::Moves { name, moves } => {
                let outcome = store(
                    &mut self.moves,
                    named.read(moves, scope.settings.modulus.clone().ok().flatten()),
                );
                if let Some(name) = name {
                    named.define(&name.value, self.moves.clone());
                }
                outcome
            }
            Setting::Goal(goal) => store(
                &mut self.goal,
                scope.resolve([goal]).and_then(|()| scope.evaluate_goal(goal)),
            ),
            Setting::RowOps(words) => store(&mut self.row_operations, read_allowed(words, span)),
            Setting::Marking(marking) => {
                self.marking = *marking;
                Ok(())
            }
            Setting::Seed(seed) => store(&mut self.seed, composed(seed)),
            Setting::Assignment(assignment) => store(&mut self.assignment, composed(assignment)),
            Setting::Student(student) => store(&mut self.student, Ok(student_id(student).into())),
            Setting::Assist(assist) => {
                self.assist = *assist;
                Ok(())
            }
        }
    }

    /// For a setting whose line cannot be read.
    pub fn spoil(&mut self, kind: SettingKind) {
        match kind {
            SettingKind::Modulus => self.modulus = Err(Failure::Skipped),
            SettingKind::Size => self.size = Err(Failure::Skipped),
            SettingKind::Moves => self.moves = Err(Failure::Skipped),
            SettingKind::Goal => self.goal = Err(Failure::Skipped),
            SettingKind::RowOps => self.row_operations = Err(Failure::Skipped),
            SettingKind::Seed => self.seed = Err(Failure::Skipped),
            SettingKind::Assignment => self.assignment = Err(Failure::Skipped),
            SettingKind::Student => self.student = Err(Failure::Skipped),
        }
    }

    pub fn overridden(mut self, options: &Options) -> Self {
        if let Some(student) = &options.student {
            self.student = Ok(student_id(student).into());
        }
        Self { assist: options.assist.unwrap_or(self.assist), ..self }
    }
}

impl NamedMoves {
    pub fn define(&mut self, name: &str, moves: Attempt<Arc<MoveSet>>) {
        self.0.insert(name.to_owned(), moves);
    }

    fn read(
        &self,
        moves: &Spanned<tree::MoveSet>,
        modulus: Option<Modulus>,
    ) -> Attempt<Arc<MoveSet>> {
        match &moves.value {
            tree::MoveSet::Named(name) => return self.find(name, moves.span),
            tree::MoveSet::Shape { weights, at } => MoveSet::shape(weights, at.as_ref(), modulus),
            tree::MoveSet::Graph(edges) => MoveSet::graph(edges),
            tree::MoveSet::Table(rows) => MoveSet::table(rows, modulus, moves.span),
        }
        .map(Arc::new)
    }

    fn find(&self, name: &str, span: Span) -> Attempt<Arc<MoveSet>> {
        let preset = || {
            PRESETS
                .iter()
                .find(|preset| preset.name.eq_ignore_ascii_case(name))
                .map(|preset| Ok(Arc::new(MoveSet::Preset(preset))))
        };
        self.0.get(name).cloned().or_else(preset).unwrap_or_else(|| {
            let known: Vec<_> = PRESETS
                .iter()
                .map(|preset| preset.name)
                .chain(self.0.keys().take(MOVE_SETS_COMPARED).map(String::as_str))
                .collect();
            let error = Diagnostic::new(
                Code::UnknownName,
                span,
                format!("there is no move set called `{}`", brief(name)),
            );
            Err(match nearest(name, known.iter().copied()) {
                Some(word) => error.with_suggestion(word).into(),
                None => error.with_hint(format!("choose from {}", known.join(", "))).into(),
            })
        })
    }
}

fn read_modulus(numeral: &Spanned<Numeral>) -> Attempt<Modulus> {
    let modulus =
        exact_integer(&numeral.value).and_then(|integer| integer.to_u32()).and_then(Modulus::new);
    let (message, hint) = (
        "a modulus is a whole number from 2 to 4294967295",
        "for lights that are on or off, write `mod 2`",
    );
    modulus.map_or_else(|| fail_with_hint(Code::OutOfRange, numeral.span, message, hint), Ok)
}

fn read_allowed(words: &[Spanned<RowOpWord>], span: Span) -> Attempt<Allowed> {
    let has = |wanted| words.iter().any(|word| word.value == wanted);
    let allowed = Allowed {
        swap: has(RowOpWord::Swap),
        scale: has(RowOpWord::Scale),
        add: has(RowOpWord::Add),
        combine: has(RowOpWord::Combine),
    };
    if allowed.add || allowed.combine {
        return Ok(allowed);
    }
    fail_with_hint(
        Code::OutOfRange,
        span,
        "these operations can never clear an entry",
        "put `add` or `combine` in the list",
    )
}
