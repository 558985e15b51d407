//! Reports the names in an expression that have no value, before it is worked out, so that a
//! misspelling is found even in a part that is never reached.

use super::builtins::Builtin;
use super::failure::{Attempt, Failure, fail_with_hint};
use super::presets::{PRESETS, preset_named};
use super::resolve::Meaning;
use super::scope::Scope;
use crate::diagnostic::{Code, Diagnostic, Edit, Span, nearest};
use crate::syntax::tree::{CellRef, Expr, SettingKind};
use crate::wording::brief;

/// Suggestions come from this many names of each kind, so that errors cost no more in a long file.
const NAMES_COMPARED: usize = 50;

impl Scope<'_> {
    /// Fails with the first unknown name or misplaced random value, or else as a name used here did.
    pub fn check_names<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Attempt<()> {
        let mut outcome = Ok(());
        for expr in exprs {
            expr.walk(&mut |part| {
                if !matches!(outcome, Err(Failure::Error(_)))
                    && let Err(failure) = self.check_name(part)
                {
                    outcome = Err(failure);
                }
            });
        }
        outcome
    }

    fn check_name(&self, expr: &Expr) -> Attempt<()> {
        let Some((name, span)) = expr.name() else { return Ok(()) };
        match self.links.meaning_at(span.start) {
            Some(Meaning::Declared(declaration)) => self.input(declaration).map(drop),
            Some(Meaning::Unknown) => Err(self.unknown_name(name, span).into()),
            Some(Meaning::MisplacedDraw(builtin)) => {
                let hint = format!(
                    "give it a name first, as in `let x = {}…`, and use the name here",
                    builtin.name
                );
                let message = "a random value needs a name of its own first";
                fail_with_hint(Code::Misplaced, span, message, hint)
            }
            _ => Ok(()),
        }
    }

    fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let message = format!("nothing is called `{}` here", brief(name));
        let error = Diagnostic::new(Code::UnknownName, span, message);
        if ["matrix", "array"].iter().any(|word| name.eq_ignore_ascii_case(word)) {
            return error.with_hint(
                "write only the rows, each in brackets, as in `Matrix([[1, 2], [3, 4]])`",
            );
        }
        if name.eq_ignore_ascii_case("census") {
            return error.with_hint(
                "`census` goes on a line of its own; for one of its counts, write `needing(k)`",
            );
        }
        if name == "T" {
            return error
                .with_hint("for `M^T`, write `transpose(M)`; or declare `T` on a line above");
        }
        if name.eq_ignore_ascii_case("range") {
            return error.with_hint("write the integers from 1 to 5 as `1..5`");
        }
        let statement = self.frame.statement();
        let is_whole = matches!(statement.expressions()[..], [only] if only.span == span);
        match statement.sets().filter(|_| is_whole) {
            Some(SettingKind::Modulus) => {
                return error.with_hint(
                    "write the modulus in digits, as in `mod 3`, or declare this name above",
                );
            }
            Some(SettingKind::Moves) if preset_named(name).is_some() => {
                return error.with_hint(format!("`{name}` is a move set, so write `moves {name}`"));
            }
            Some(SettingKind::Size) => {
                if let Some(spaced) = spaced_sides(name) {
                    return error
                        .with_hint(format!("a side that is a name needs spaces: write `{spaced}`"))
                        .with_fix("Add the spaces", Edit::replace(span, spaced));
                }
                let sides = match name {
                    "flat" | "torus" | "cylinder" => Some("5x5"),
                    "hexagon" | "triangle" | "cube" => Some("3"),
                    _ => None,
                };
                if let Some(sides) = sides {
                    return error.with_hint(format!("say how large, as in `size {sides} {name}`"));
                }
            }
            _ => {}
        }
        let notebook = &self.frame.notebook;
        let locals = self.links.locals.iter().map(|local| &notebook.text[local.range()]);
        let declared = notebook.resolution().names_around(name, NAMES_COMPARED, self.frame.index);
        let moves = self.frame.settings.moves.iter();
        let labels = moves.flat_map(|moves| moves.labels().iter().take(NAMES_COMPARED));
        let known = locals
            .chain(declared)
            .chain(Builtin::all().map(|builtin| builtin.name))
            .chain(labels.map(String::as_str));
        match (CellRef::named(name), nearest(name, known.filter(|&known| known != name))) {
            (Some(CellRef { row, col }), _) => {
                error.with_suggestion(&format!("cell({row}, {col})"))
            }
            (None, Some(word)) => error.with_suggestion(word),
            (None, None) => error
                .with_hint(format!("declare it on a line above, as in `let {} = …`", brief(name))),
        }
    }

    pub fn unknown_move_set(&self, name: &str, span: Span) -> Diagnostic {
        let named = self.frame.notebook.resolution().move_sets_at(NAMES_COMPARED, self.frame.index);
        let known: Vec<_> = PRESETS.iter().map(|preset| preset.name).chain(named).collect();
        let message = format!("there is no move set called `{}`", brief(name));
        let error = Diagnostic::new(Code::UnknownName, span, message);
        match nearest(name, known.iter().copied()) {
            Some(word) => error.with_suggestion(word),
            None => error.with_hint(format!("choose from {}", known.join(", "))),
        }
    }
}

/// `n x n` for `nxn`, in which the two sides of a size were read as one name.
fn spaced_sides(name: &str) -> Option<String> {
    let (rows, cols) = name.split_once('x')?;
    let is_side = |side: &str| side.chars().count() == 1 || side.parse::<u64>().is_ok();
    (is_side(rows) && is_side(cols)).then(|| format!("{rows} x {cols}"))
}
