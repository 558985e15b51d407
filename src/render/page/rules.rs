//! The settings that are rules of the game, as a reader is told them.

use super::compose::Composer;
use super::model::{Figure, Inline, Phrase};
use crate::algebra::{Grid, Size};
use crate::board::Geometry;
use crate::puzzle::game::Wrap;
use crate::render::disclosure::Form;
use crate::render::drawing::Style;
use crate::syntax::tree::{Expr, Given, Marking, MoveSet, RowOpWord, Setting, StatementKind};
use crate::wording::listed;

impl Composer<'_> {
    /// `None` for a setting that is not a rule of the game.
    pub fn rule(&self, index: usize, setting: &Setting) -> Option<Phrase> {
        let after = self.analysis.settings_at(index + 1);
        Some(match setting {
            Setting::Rationals => vec![Inline::text("over the rationals")],
            Setting::Modulus(_) => {
                let modulus = after.modulus.clone().ok()??;
                let mut phrase = vec![Inline::Text(format!("mod {modulus}"))];
                if self.has_boards && modulus.get() <= 3 && !self.has_symbols_after(index) {
                    for value in 0..modulus.get() {
                        let cell = Figure::new(
                            Grid::filled(modulus, Size::new(1, 1), value),
                            Style::Board,
                        );
                        let before = if value == 0 { ": " } else { ", " };
                        phrase.extend([
                            Inline::text(before),
                            Inline::Figure(cell),
                            Inline::Text(format!(" is {value}")),
                        ]);
                    }
                }
                phrase
            }
            Setting::Size(_, wrap) => {
                let surface = match wrap {
                    Wrap::Flat => "board",
                    Wrap::Cylinder => "cylinder",
                    Wrap::Torus => "torus",
                };
                let after = self
                    .analysis
                    .evaluated
                    .get(index + 1)
                    .map_or(&self.analysis.settings, |it| &it.settings);
                vec![Inline::Text(match after.size.clone().ok()? {
                    Some(Geometry { layout: Some(layout), .. }) if *wrap == Wrap::Flat => {
                        layout.to_string()
                    }
                    Some(Geometry { layout: Some(layout), .. }) => {
                        format!("{layout}, as a {surface}")
                    }
                    Some(Geometry { size, .. }) => format!("{}×{} {surface}", size.rows, size.cols),
                    None => format!("{surface} of any size"),
                })]
            }
            Setting::Moves { name, moves } => {
                let name =
                    name.as_ref().map(|name| format!("{} = ", name.value)).unwrap_or_default();
                let written = match &moves.value {
                    MoveSet::Shape { weights: Given::Computed(weights), at } => {
                        let mut phrase = vec![
                            Inline::text("moves "),
                            Inline::Code(name + "shape"),
                            Inline::text(" "),
                        ];
                        phrase.extend(self.setting_value(index, weights, true)?);
                        if let Some(at) = at {
                            phrase
                                .extend([Inline::text(" at "), Inline::Code(self.source(at.span))]);
                        }
                        return Some(phrase);
                    }
                    MoveSet::Columns(matrix) => {
                        let words = [
                            Inline::text("moves "),
                            Inline::Code(name + "columns"),
                            Inline::text(" "),
                        ];
                        return Some(
                            words
                                .into_iter()
                                .chain(self.setting_value(index, matrix, false)?)
                                .collect(),
                        );
                    }
                    MoveSet::Named(name) => name.clone(),
                    _ => self.source(moves.span),
                };
                vec![Inline::text("moves "), Inline::Code(name + &written)]
            }
            Setting::Goal(goal) => [Inline::text("goal ")]
                .into_iter()
                .chain(self.setting_value(index, goal, true)?)
                .collect(),
            Setting::AnyGoal => vec![Inline::text("goal: every cell the same")],
            Setting::Symbols(symbols) => {
                let meanings =
                    symbols.all().iter().zip(0..).map(|(it, value)| format!("{it} is {value}"));
                let meanings = Some(meanings.collect::<Vec<_>>()).filter(|it| !it.is_empty())?;
                vec![Inline::Text(meanings.join(", "))]
            }
            Setting::RowOps(words) => {
                let word = |word| match word {
                    RowOpWord::Swap => "swap",
                    RowOpWord::Scale => "scale",
                    RowOpWord::Add => "add",
                    RowOpWord::Combine => "combine",
                };
                let words: Vec<_> =
                    words.iter().map(|found| word(found.value).to_owned()).collect();
                vec![Inline::Text(format!("row operations: {}", listed(&words, "and")))]
            }
            // A student's page writes the name of each operation itself.
            Setting::Marking(_) if self.sheet.kinds.is_some() => return None,
            Setting::Marking(Marking::Strict) => vec![Inline::text("name every row operation")],
            Setting::Marking(Marking::Lenient) => {
                vec![Inline::text("row operations need not be named")]
            }
            Setting::Seed(_)
            | Setting::Assignment(_)
            | Setting::Student(_)
            | Setting::Assist(_) => return None,
        })
    }

    /// Whether symbols take the place of colours, in the first thing below a setting that has a value.
    fn has_symbols_after(&self, index: usize) -> bool {
        let statements = self.analysis.statements();
        let has_value = |&it: &usize| {
            let statement = &statements[it];
            !matches!(statement.kind, StatementKind::Setting(_))
                && !statement.expressions().is_empty()
        };
        let first = (index..statements.len()).find(has_value).unwrap_or(index + 1);
        !self.analysis.settings_at(first).symbols.is_empty()
    }

    /// The value of a goal, a shape or a matrix, or else its formula if a reader may have that.
    fn setting_value(&self, index: usize, expr: &Expr, is_board: bool) -> Option<Phrase> {
        match self.sheet.givens().value_of(index, expr, self.solver) {
            Ok(Some(value)) => Some(self.value(&value, is_board)),
            _ => {
                (self.sheet.plan.forms(index) == [Form::Written]).then(|| self.formula(index, expr))
            }
        }
    }
}
