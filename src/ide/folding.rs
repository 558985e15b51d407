//! The parts of a notebook that can be folded away.

use std::cmp::Reverse;

use super::symbols::{SymbolKind, symbols};
use crate::diagnostic::Span;
use crate::eval::Analysis;
use crate::syntax::tree::{Statement, StatementKind};

/// In order, each before those that it holds. Some are on one line, and so fold nothing.
pub fn folds(analysis: &Analysis) -> Vec<Span> {
    let groups = symbols(analysis).into_iter();
    let groups =
        groups.filter(|symbol| matches!(symbol.kind, SymbolKind::Section | SymbolKind::Exercise));
    let mut folds: Vec<_> = groups.map(|symbol| symbol.span).collect();
    let starts: Vec<_> = folds.iter().map(|fold| fold.start).collect();
    let is_one_run = |above: &Statement, below: &Statement| {
        use StatementKind::{Comment, Prose};
        matches!((&above.kind, &below.kind), (Comment, Comment) | (Prose(_), Prose(_)))
            && starts.binary_search(&below.span.start).is_err()
    };
    for run in analysis.statements().chunk_by(is_one_run) {
        let last = &run[run.len() - 1];
        folds.push(run[0].span.to(last.span));
        folds.extend(last.stored.as_ref().map(|stored| stored.span));
        if let StatementKind::Task(task) = &last.kind
            && let Some(work) = &task.work
        {
            folds.push(work.braces.span);
            folds.extend(work.items.iter().map(|item| item.span));
        }
    }
    folds.sort_by_key(|fold| (fold.start, Reverse(fold.end)));
    folds
}
