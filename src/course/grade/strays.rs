//! Writing in a submission that is not judged, and may have been meant as an answer.

use std::ops::Range;

use crate::course::master::{Master, is_pasted};
use crate::diagnostic::Span;
use crate::eval::Notebook;
use crate::syntax::parse_work;
use crate::syntax::tree::{Braces, Intent, Statement, StatementKind, Work, WorkKind};

/// What there is among an exercise's statements: other tasks' work, lines that cannot be read, and
/// text after the braces. Where no work is judged, anything at all that the student wrote.
/// `judged` is the statements of the task that counts, and its work.
pub fn strays(
    master: &Master,
    notebook: &Notebook,
    region: Range<usize>,
    judged: Option<(Range<usize>, Option<&Work>)>,
) -> Vec<Span> {
    let (own, work) = judged.unwrap_or_default();
    let is_empty = work.is_none_or(|work| work.items.is_empty());
    let mut found = Vec::new();
    if is_empty {
        found.extend(work.and_then(|work| written(notebook, work.braces.inside())));
    }
    for index in region.skip(1) {
        let statement = &notebook.tree.statements[index];
        let is_own = own.contains(&index);
        let whole = |is_stray: bool| is_stray.then_some(statement.span);
        found.extend(match &statement.kind {
            StatementKind::Unreadable(Intent::Task(Some(braces))) if is_own => {
                written(notebook, Span::new(braces.span.end, statement.span.end))
            }
            _ if is_own => statement.stored.as_ref().filter(|_| is_empty).map(|it| it.span),
            StatementKind::Unreadable(_) | StatementKind::StrayResult => whole(true),
            StatementKind::Comment => whole(is_empty),
            StatementKind::Prose(line) => whole(is_empty && !master.has_prose(line)),
            // Format 1 could not read such a line, so the keys of its review files include it.
            _ if is_pasted(&notebook.text, statement) && !master.has_pasted_notation => whole(true),
            _ => whole(holds_work(notebook, statement)),
        });
        found.extend(statement.comment.filter(|_| is_empty));
    }
    found.sort_by_key(|span| span.start);
    found
}

/// The student's own words after some work, whose task is the first of these statements.
pub fn afterwords(
    master: &Master,
    notebook: &Notebook,
    region: Range<usize>,
    work: &Work,
) -> Vec<Span> {
    let [task, below @ ..] = &notebook.tree.statements[region] else { return Vec::new() };
    let is_own = |statement: &&Statement| match &statement.kind {
        StatementKind::Prose(line) => !master.has_prose(line),
        // No handout has a `check`, so this is a sentence such as "check this".
        StatementKind::Comment | StatementKind::StrayResult | StatementKind::Check(_) => true,
        kind => matches!(kind, StatementKind::Unreadable(_)),
    };
    let beside = written(notebook, Span::new(work.braces.span.end, task.extent().end));
    let found = beside.into_iter().chain(below.iter().filter(is_own).map(|it| it.span));
    found.filter(|span| notebook.text[span.range()].contains(char::is_alphanumeric)).collect()
}

/// From the first character that is no space, if there is one.
fn written(notebook: &Notebook, span: Span) -> Option<Span> {
    let text = notebook.text.get(span.range())?;
    text.find(|c: char| !c.is_whitespace()).map(|start| Span::new(span.start + start, span.end))
}

/// Braces that stand on the line below their task.
pub fn bare_braces(notebook: &Notebook, statement: &Statement) -> Option<Braces> {
    let text = &notebook.text[statement.span.range()];
    text.starts_with('{').then(|| Braces { span: statement.span, closed: text.ends_with('}') })
}

pub fn holds_work(notebook: &Notebook, statement: &Statement) -> bool {
    let braces = match &statement.kind {
        StatementKind::Task(task) => return task.work.iter().any(|work| !work.items.is_empty()),
        StatementKind::Unreadable(Intent::Task(braces)) => *braces,
        _ => bare_braces(notebook, statement),
    };
    braces.is_some_and(|it| {
        !parse_work(&notebook.text, it, WorkKind::Text, &statement.symbols).items.is_empty()
    })
}
