//! Checks the names in an expression before it is worked out, so that a misspelling is found even
//! in a part that is never reached.

use super::builtins::{Builtin, Group};
use super::failure::{Attempt, Failure, fail_with_hint};
use super::scope::Scope;
use crate::diagnostic::{Code, Diagnostic, Span, nearest};
use crate::syntax::tree::{CellRef, Expr, ExprKind, Reference};
use crate::wording::brief;

/// Suggestions come from this many declared names each way, so that errors cost no more in a long file.
const NAMES_COMPARED: usize = 50;

impl Scope<'_> {
    /// Fails with the first unknown name or misplaced random value, or else as a name used here did.
    pub fn resolve<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Attempt<()> {
        let mut outcome = Ok(());
        for expr in exprs {
            let mut move_names = std::collections::HashSet::new();
            expr.walk(&mut |part| {
                if move_names.contains(&part.span) || matches!(outcome, Err(Failure::Error(_))) {
                    return;
                }
                if let Some((builtin, arguments)) = self.builtin_call(part) {
                    let moves = builtin.moves_among(arguments).iter();
                    move_names.extend(
                        moves
                            .filter(|argument| self.move_named(argument).is_some())
                            .map(|argument| argument.span),
                    );
                }
                if let Err(failure) = self.resolve_one(part) {
                    outcome = Err(failure);
                }
            });
        }
        outcome
    }

    fn resolve_one(&self, expr: &Expr) -> Attempt<()> {
        let (name, span) = match &expr.kind {
            ExprKind::Name(name) => (name, expr.span),
            ExprKind::Call(name, _) => (&name.value, name.span),
            _ => return Ok(()),
        };
        if let Some(value) = self.declared(name) {
            return value.map(drop);
        }
        match Builtin::named(name) {
            None => Err(self.unknown_name(name, span).into()),
            Some(builtin) if builtin.group == Group::Random && self.declaring.is_none() => {
                let hint = format!(
                    "give it a name first, as in `let x = {}…`, and use the name here",
                    builtin.name
                );
                fail_with_hint(
                    Code::Misplaced,
                    span,
                    "a random value may stand only in a declaration",
                    hint,
                )
            }
            Some(_) => Ok(()),
        }
    }

    /// The move that an argument names, if it is a label or a cell and not an expression.
    pub fn move_named(&self, argument: &Expr) -> Option<Reference> {
        match &argument.kind {
            ExprKind::Cell(cell) => Some(Reference::Cell(*cell)),
            // If the moves failed, any name might have been a label.
            ExprKind::Name(name)
                if self
                    .settings
                    .moves
                    .as_ref()
                    .map_or(true, |moves| moves.labelled(name).is_some()) =>
            {
                Some(Reference::Label(name.clone()))
            }
            ExprKind::Name(name) if self.declared(name).is_none() => {
                cell_named(name).map(Reference::Cell)
            }
            _ => None,
        }
    }

    pub fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let error = Diagnostic::new(
            Code::UnknownName,
            span,
            format!("nothing is called `{}` here", brief(name)),
        );
        let declared = self
            .names
            .around(name, NAMES_COMPARED)
            .filter(|other| self.names.find(other, self.statement).is_some());
        let labels = self
            .settings
            .moves
            .iter()
            .flat_map(|moves| moves.labels().iter().take(NAMES_COMPARED))
            .map(String::as_str);
        let builtins = Builtin::all().map(|builtin| builtin.name);
        let known = self
            .bound
            .map(|(bound, _)| bound)
            .into_iter()
            .chain(declared)
            .chain(builtins)
            .chain(labels);
        if ["matrix", "array"].iter().any(|word| name.eq_ignore_ascii_case(word)) {
            return error.with_hint(
                "write only the rows, each in brackets, as in `Matrix([[1, 2], [3, 4]])`",
            );
        }
        if name == "T" {
            return error
                .with_hint("for `M^T`, write `transpose(M)`; or declare `T` on a line above");
        }
        match (cell_named(name), nearest(name, known.filter(|&known| known != name))) {
            (Some(CellRef { row, col }), _) => {
                error.with_suggestion(&format!("cell({row}, {col})"))
            }
            (None, Some(word)) => error.with_suggestion(word),
            (None, None) => error
                .with_hint(format!("declare it on a line above, as in `let {} = …`", brief(name))),
        }
    }
}

/// Reads a name such as `r2c3`.
fn cell_named(name: &str) -> Option<CellRef> {
    let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some(CellRef { row: row.parse().ok()?, col: col.parse().ok()? })
}
