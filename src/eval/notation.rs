//! Advice on how a statement is written, which needs both its text and its errors.

use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::print;
use crate::syntax::tree::Statement;

/// Offers to make prose of text among its work, and warns of its doubtful grids. The statement's own
/// diagnostics start at the index `first`.
pub fn advise_on_notation(
    text: &str,
    statement: &Statement,
    diagnostics: &mut Vec<Diagnostic>,
    first: usize,
) {
    if let Some(work) = statement.work() {
        for error in diagnostics[first..].iter_mut().filter(|it| it.code == Code::Syntax) {
            error.fixes.extend(print::as_prose(text, work, error.span));
        }
    }
    let last = diagnostics.len();
    for grid in statement.grids() {
        let Some(doubt) = &grid.doubt else { continue };
        let is_refusal = |error: &&mut Diagnostic| {
            matches!(error.code, Code::RaggedGrid | Code::PackedRow)
                && grid.span.touches(error.span.start)
        };
        // If the grid was refused, the doubt is the likely cause and needs no warning of its own.
        match diagnostics[first..last].iter_mut().find(is_refusal) {
            Some(error) => (error.hint, error.fixes) = (doubt.hint.clone(), doubt.fixes.clone()),
            None => diagnostics.push(Diagnostic::clone(doubt)),
        }
    }
}
