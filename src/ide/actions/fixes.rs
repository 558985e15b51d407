//! Cures for diagnostics: those that they carry, and those that need a look at the file.

use super::Action;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::eval::Analysis;
use crate::syntax::tree::{Item, RowStep};

pub fn within(analysis: &Analysis, lines: Span) -> Vec<Action> {
    let near = |one: &&Diagnostic| one.span.start <= lines.end && lines.start <= one.span.end;
    let mut actions = Vec::new();
    for diagnostic in analysis.diagnostics.iter().filter(near) {
        let further = match diagnostic.code {
            Code::DuplicateExercise => free_id(analysis, diagnostic.span),
            Code::NotElementary => name_the_row(analysis, diagnostic.span),
            _ => None,
        };
        actions.extend(
            diagnostic
                .fixes
                .iter()
                .cloned()
                .chain(further)
                .map(|Fix { title, edits }| Action::new(title, edits).curing(Some(diagnostic))),
        );
    }
    actions
}

fn change_to(span: Span, new: String) -> Fix {
    Fix { title: format!("Change to `{new}`"), edits: vec![Edit::replace(span, new)] }
}

fn free_id(analysis: &Analysis, span: Span) -> Option<Fix> {
    let id = &analysis.notebook.text[span.range()];
    let is_free =
        |id: &String| analysis.exercises.iter().all(|other| other.id.as_ref() != Some(id));
    ('b'..='z').map(|part| format!("{id}{part}")).find(is_free).map(|id| change_to(span, id))
}

/// `R2 - R1` is most likely meant to change the row that it starts with.
fn name_the_row(analysis: &Analysis, span: Span) -> Option<Fix> {
    let work = analysis.task(analysis.statement_at(span.start)?)?.work.as_ref()?;
    let item = work.items.iter().find(|item| item.span == span)?;
    let Item::RowStep(RowStep::Untargeted(terms)) = &item.value else { return None };
    let written = &analysis.notebook.text[span.range()];
    match &terms[..] {
        [first, second]
            if first.row.value != second.row.value
                && !written.contains(['>', '<', '→', '←', '=']) =>
        {
            Some(change_to(span, format!("R{} = {written}", first.row.value)))
        }
        _ => None,
    }
}
