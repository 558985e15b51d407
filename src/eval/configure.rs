//! Working out a setting's line.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use unicode_normalization::UnicodeNormalization;

use super::failure::{Attempt, checked_size, fail, fail_with_hint};
use super::frame::Product;
use super::graph::GraphMoves;
use super::literal::{Weights, read_weights};
use super::moves::MoveSet;
use super::number::exact_integer;
use super::presets::preset_named;
use super::resolve::Meaning;
use super::scope::{Scope, expect_grid, wrong_kind};
use super::settings::{Goal, SettingValue, Settings};
use super::value::Value;
use crate::algebra::{Matrix, Modulus, Ring};
use crate::board::{Geometry, Layout, Symbols};
use crate::diagnostic::{Code, Span};
use crate::puzzle::rowops::Allowed;
use crate::syntax::tree::{
    self, Expr, ExprKind, Given, GridLiteral, Numeral, RowOpWord, Setting, Sides, Spanned,
};

/// A student's id as random values and graders use it.
pub fn student_id(text: &str) -> String {
    text.trim().to_lowercase().nfc().collect()
}

impl Scope<'_> {
    pub fn setting(&self, setting: &Setting, span: Span) -> Attempt<SettingValue> {
        let composed = |text: &str| text.nfc().collect::<String>().into();
        Ok(match setting {
            Setting::Modulus(Given::Written(numeral)) => {
                SettingValue::Ring(checked_modulus(exact_integer(&numeral.value), numeral.span)?)
            }
            Setting::Modulus(Given::Computed(expr)) => {
                SettingValue::Ring(checked_modulus(self.whole_number(expr)?, expr.span)?)
            }
            Setting::Rationals => SettingValue::Ring(Ring::Rationals),
            Setting::Size(sides, wrap) => SettingValue::Size(self.size(sides)?, *wrap),
            Setting::Moves { moves, .. } => SettingValue::Moves(self.move_set(moves)?),
            Setting::Goal(goal) => SettingValue::Goal(self.evaluate_goal(goal)?),
            Setting::AnyGoal => SettingValue::Goal(Goal::Any),
            Setting::Symbols(symbols) => SettingValue::Symbols(checked_symbols(symbols, span)?),
            Setting::RowOps(words) => SettingValue::RowOps(read_allowed(words, span)?),
            Setting::Marking(marking) => SettingValue::Marking(*marking),
            Setting::Seed(seed) => SettingValue::Seed(composed(seed)),
            Setting::Assignment(assignment) => SettingValue::Assignment(composed(assignment)),
            Setting::Student(student) => SettingValue::Student(student_id(student).into()),
            Setting::Assist(assist) => SettingValue::Assist(*assist),
        })
    }

    /// `None` for a number that is not whole.
    fn whole_number(&self, expr: &Expr) -> Attempt<Option<BigInt>> {
        match self.evaluate(expr)? {
            Value::Number(number) => Ok(number.is_integer().then(|| number.to_integer())),
            other => wrong_kind("a number", &other, expr.span),
        }
    }

    fn size(&self, sides: &Sides) -> Attempt<Option<Geometry>> {
        let side = |expr| match self.whole_number(expr)? {
            Some(side) if side.is_negative() => Ok(0),
            Some(side) => Ok(side.to_u64().unwrap_or(u64::MAX)),
            None => fail(Code::OutOfRange, expr.span, "a side of the board must be a whole number"),
        };
        Ok(Some(match sides {
            Sides::Written(size) => {
                checked_size(size.value.rows, size.value.cols, size.span)?.into()
            }
            Sides::Computed(sides) => {
                let [rows, cols] = &**sides;
                checked_size(side(rows)?, side(cols)?, rows.span.to(cols.span))?.into()
            }
            Sides::Regular(expr, kind) => {
                let layout =
                    Layout::regular(*kind, checked_side(side(expr)?, kind.name(), expr.span)?);
                self.reserve(layout.bytes(), expr.span)?;
                Arc::new(layout).into()
            }
            Sides::Like(expr) => self.geometry_of(expr)?,
            Sides::Any => return Ok(None),
        }))
    }

    /// The grid after `size`. One that is written out owes nothing to the size before.
    pub(super) fn model_board(&self, expr: &Expr) -> Attempt<Value> {
        let without_size = Settings { size: Ok(None), ..self.settings.clone() };
        let is_written = matches!(expr.kind, ExprKind::Grid(_) | ExprKind::Blocks(_));
        let settings = if is_written { &without_size } else { self.settings };
        Scope { settings, ..self.clone() }.evaluate_board(expr)
    }

    fn geometry_of(&self, expr: &Expr) -> Attempt<Geometry> {
        match self.model_board(expr)? {
            Value::Grid(value) => Ok(value.geometry()),
            other => {
                let message =
                    format!("this is {}, but a size or a grid is needed here", other.kind());
                fail_with_hint(
                    Code::TypeMismatch,
                    expr.span,
                    message,
                    "write rows x columns, as in `size n x n`",
                )
            }
        }
    }

    /// The weights of a shape, and where they are written.
    fn weights(
        &self,
        given: &Given<GridLiteral>,
        modulus: Option<Modulus>,
    ) -> Attempt<(Weights, Span)> {
        match given {
            Given::Written(literal) => Ok((read_weights(literal, modulus)?, literal.span)),
            Given::Computed(expr) => {
                let value = expect_grid(self.evaluate(expr)?, expr.span)?;
                let Some(layout) = &value.look.layout else {
                    return Ok((self.entries_of(&value.grid, expr.span)?, expr.span));
                };
                let size = layout.frame();
                let weight = |at: usize| match layout.cell_at(at / size.cols, at % size.cols) {
                    Some(cell) => value.grid.entry(0, cell).into(),
                    None => Numeral::Small(0),
                };
                Ok((Weights { size, entries: (0..size.area()).map(weight).collect() }, expr.span))
            }
        }
    }

    fn entries_of(&self, grid: &Matrix, span: Span) -> Attempt<Weights> {
        self.reserve(grid.size().area() * size_of::<Numeral>(), span)?;
        Ok(Weights { size: grid.size(), entries: grid.entries().map(Numeral::from).collect() })
    }

    fn move_set(&self, moves: &Spanned<tree::MoveSet>) -> Attempt<Arc<MoveSet>> {
        let modulus = self.settings.modulus.clone().ok().flatten();
        match &moves.value {
            tree::MoveSet::Named(name) => return self.named_move_set(name, moves.span),
            tree::MoveSet::Shape { weights, at } => {
                let (weights, span) = self.weights(weights, modulus)?;
                MoveSet::shape(weights, at.as_ref(), span)
            }
            tree::MoveSet::Graph { vertices, edges } => {
                GraphMoves::new(vertices, edges).map(MoveSet::Graph)
            }
            tree::MoveSet::Columns(expr) => {
                let matrix = self.evaluate_matrix(expr)?.grid;
                self.entries_of(&matrix, expr.span).map(MoveSet::Columns)
            }
            tree::MoveSet::Table(rows) => MoveSet::table(rows, modulus, moves.span),
        }
        .map(Arc::new)
    }

    fn named_move_set(&self, name: &str, span: Span) -> Attempt<Arc<MoveSet>> {
        if let Some(Meaning::MoveSet(Some(definition))) = self.links.meaning_at(span.start)
            && let Product::Setting(SettingValue::Moves(moves)) = self.input(definition)?
        {
            return Ok(moves.clone());
        }
        let preset = preset_named(name).ok_or_else(|| self.unknown_move_set(name, span))?;
        Ok(Arc::new(MoveSet::Preset(preset)))
    }
}

fn checked_modulus(integer: Option<BigInt>, span: Span) -> Attempt<Ring> {
    let modulus =
        integer.and_then(|integer| integer.to_u32()).and_then(Modulus::new).map(Ring::Mod);
    let (message, hint) = (
        "a modulus is a whole number from 2 to 4294967295",
        "for lights that are on or off, write `mod 2`",
    );
    modulus.map_or_else(|| fail_with_hint(Code::OutOfRange, span, message, hint), Ok)
}

fn checked_side(side: u64, noun: &str, span: Span) -> Attempt<usize> {
    match usize::try_from(side) {
        Ok(0) => fail(Code::OutOfRange, span, format!("a {noun} needs a side of at least 1")),
        Ok(side @ ..=Layout::LONGEST_SIDE) => Ok(side),
        _ => {
            let message = format!("a {noun} can have a side of at most {}", Layout::LONGEST_SIDE);
            fail(Code::LimitExceeded, span, message)
        }
    }
}

fn checked_symbols(symbols: &Symbols, span: Span) -> Attempt<Symbols> {
    let hint =
        "use a different letter, sign or emoji for each value, but no digit, `#`, `_` or bracket";
    symbols
        .fault()
        .map_or(Ok(symbols.clone()), |fault| fail_with_hint(Code::OutOfRange, span, fault, hint))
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
        "swapping and scaling alone cannot make an entry 0",
        "put `add` or `combine` in the list",
    )
}
