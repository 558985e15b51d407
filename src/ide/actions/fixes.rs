//! Cures for diagnostics: those that they carry, and those that need a look at the file.

use super::Action;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::eval::{Analysis, Header};
use crate::syntax::print;
use crate::syntax::tree::{Item, Numeral, RowStep};

pub fn within(analysis: &Analysis, lines: Span) -> Vec<Action> {
    let near = |one: &&Diagnostic| one.span.start <= lines.end && lines.start <= one.span.end;
    let mut actions = Vec::new();
    for diagnostic in analysis.diagnostics.iter().filter(near) {
        let further = match diagnostic.code {
            // In a handout it is a second try, which under another id would earn nothing.
            Code::DuplicateExercise if Header::of(analysis.statements()).is_handout => None,
            Code::DuplicateExercise => free_id(analysis, diagnostic.span),
            Code::NotElementary => name_the_row(analysis, diagnostic.span),
            _ => None,
        };
        for Fix { title, mut edits } in diagnostic.fixes.iter().cloned().chain(further) {
            if diagnostic.code == Code::WrongCheckpoint {
                edits
                    .iter_mut()
                    .for_each(|edit| print::keep_comments(&analysis.notebook.text, edit));
            }
            actions.push(Action::new(title, edits).curing(Some(diagnostic)));
        }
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

/// `R2 - R1` and `-2 R1 + R2` are most likely meant to change the first row that has no factor.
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
            let changed =
                terms.iter().find(|term| term.factor == Numeral::Small(1)).unwrap_or(first);
            Some(change_to(span, format!("R{} = {written}", changed.row.value)))
        }
        _ => None,
    }
}
