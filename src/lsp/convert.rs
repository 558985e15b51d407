//! The editor's plain data as the protocol's types.

use tower_lsp::lsp_types as lsp;

use super::commands;
use super::preferences::Abilities;
use super::revision::Revision;
use super::text::Text;
use crate::diagnostic::{Diagnostic, Edit, Severity};
use crate::ide::{Action, ActionKind, Markup};
use crate::render::drawing::comparison_lines;

pub fn diagnostic(text: &Text, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(diagnostic.comparison.iter().flat_map(|comparison| comparison_lines(comparison)));
    lines.extend(diagnostic.hint.iter().map(|hint| format!("hint: {hint}")));
    lsp::Diagnostic {
        range: text.range(diagnostic.span),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.code.name().into())),
        source: Some("puz".into()),
        message: lines.join("\n"),
        ..Default::default()
    }
}

pub fn markup(markup: Markup, value: String) -> lsp::MarkupContent {
    let plain = markup == Markup::Plain;
    let kind = if plain { lsp::MarkupKind::PlainText } else { lsp::MarkupKind::Markdown };
    lsp::MarkupContent { kind, value }
}

pub fn text_edit(text: &Text, edit: Edit) -> lsp::TextEdit {
    lsp::TextEdit::new(text.range(edit.span), edit.text)
}

/// With its version where the editor can check that, so that it is never applied to another text.
pub fn workspace_edit(
    revision: &Revision,
    abilities: Abilities,
    edits: Vec<Edit>,
) -> lsp::WorkspaceEdit {
    let edits = edits.into_iter().map(|edit| text_edit(&revision.text, edit));
    let uri = revision.uri.clone();
    if !abilities.versioned_edits {
        return lsp::WorkspaceEdit::new([(uri, edits.collect())].into());
    }
    let change = lsp::TextDocumentEdit {
        text_document: lsp::OptionalVersionedTextDocumentIdentifier::new(uri, revision.version),
        edits: edits.map(lsp::OneOf::Left).collect(),
    };
    lsp::WorkspaceEdit {
        document_changes: Some(lsp::DocumentChanges::Edits(vec![change])),
        ..Default::default()
    }
}

pub fn action_kind(kind: ActionKind) -> lsp::CodeActionKind {
    match kind {
        ActionKind::Fix => lsp::CodeActionKind::QUICKFIX,
        ActionKind::Solution | ActionKind::Hint | ActionKind::Rewrite => {
            lsp::CodeActionKind::REFACTOR_REWRITE
        }
    }
}

pub fn action(
    revision: &Revision,
    abilities: Abilities,
    action: Action,
) -> lsp::CodeActionOrCommand {
    let edit = workspace_edit(revision, abilities, action.edits);
    if !abilities.action_literals {
        return commands::applying(action.title, &edit).into();
    }
    lsp::CodeAction {
        title: action.title,
        kind: Some(action_kind(action.kind)),
        diagnostics: action.cures.map(|cured| vec![diagnostic(&revision.text, &cured)]),
        edit: Some(edit),
        ..Default::default()
    }
    .into()
}
