//! The editor's plain data as the protocol's types.

use tower_lsp::lsp_types as lsp;

use super::commands;
use super::preferences::Abilities;
use super::revision::Revision;
use super::text::Text;
use crate::diagnostic::{Diagnostic, Edit, Severity, Span};
use crate::ide::{
    self, Action, Completion, CompletionKind, Hint, Markup, SignatureHelp, Symbol, SymbolKind,
};

pub fn diagnostic(text: &Text, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    lsp::Diagnostic {
        range: text.range(diagnostic.span),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.code.name().into())),
        source: Some("puz".into()),
        message: ide::message(diagnostic),
        ..Default::default()
    }
}

pub fn markup(markup: Markup, value: String) -> lsp::MarkupContent {
    let kind =
        if markup.is_markdown() { lsp::MarkupKind::Markdown } else { lsp::MarkupKind::PlainText };
    lsp::MarkupContent { kind, value }
}

pub fn text_edits(text: &Text, edits: Vec<Edit>) -> Vec<lsp::TextEdit> {
    edits.into_iter().map(|edit| lsp::TextEdit::new(text.range(edit.span), edit.text)).collect()
}

/// With its version where the editor can check that, so that it is never applied to another text.
pub fn workspace_edit(
    revision: &Revision,
    abilities: Abilities,
    edits: Vec<Edit>,
) -> lsp::WorkspaceEdit {
    document_edit(revision, abilities.versioned_edits, text_edits(&revision.text, edits))
}

pub fn document_edit(
    revision: &Revision,
    with_version: bool,
    edits: Vec<lsp::TextEdit>,
) -> lsp::WorkspaceEdit {
    let uri = revision.uri.clone();
    if !with_version {
        return lsp::WorkspaceEdit::new([(uri, edits)].into());
    }
    let change = lsp::TextDocumentEdit {
        text_document: lsp::OptionalVersionedTextDocumentIdentifier::new(uri, revision.version),
        edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
    };
    lsp::WorkspaceEdit {
        document_changes: Some(lsp::DocumentChanges::Edits(vec![change])),
        ..Default::default()
    }
}

/// Undoes [`document_edit`]. `None` unless the edits are of one document, and do not overlap.
pub fn edits_of_one_document(
    edit: lsp::WorkspaceEdit,
) -> Option<(lsp::Url, Option<i32>, Vec<lsp::TextEdit>)> {
    let (uri, version, mut edits) = match edit.document_changes {
        Some(lsp::DocumentChanges::Edits(changes)) => {
            let [lsp::TextDocumentEdit { text_document, edits }] = changes.try_into().ok()?;
            let plain = edits.into_iter().map(|edit| match edit {
                lsp::OneOf::Left(plain) => plain,
                lsp::OneOf::Right(annotated) => annotated.text_edit,
            });
            (text_document.uri, text_document.version, plain.collect())
        }
        Some(lsp::DocumentChanges::Operations(_)) => return None,
        None => {
            let [(uri, edits)] = Vec::from_iter(edit.changes?).try_into().ok()?;
            (uri, None, edits)
        }
    };
    edits.sort_by_key(|edit: &lsp::TextEdit| (edit.range.start, edit.range.end));
    let ends = edits.iter().flat_map(|edit| [edit.range.start, edit.range.end]);
    ends.is_sorted().then_some((uri, version, edits))
}

pub fn action_kind(action: &Action) -> lsp::CodeActionKind {
    if action.cures.is_some() {
        lsp::CodeActionKind::QUICKFIX
    } else {
        lsp::CodeActionKind::REFACTOR_REWRITE
    }
}

/// If `as_command` is set, the edit comes back to the server before it is applied.
pub fn action(
    revision: &Revision,
    abilities: Abilities,
    action: Action,
    as_command: bool,
) -> lsp::CodeActionOrCommand {
    let kind = Some(action_kind(&action));
    let Action { title, edits, cures } = action;
    let edits = text_edits(&revision.text, edits);
    if !abilities.action_literals {
        return commands::applying(title, revision, edits).into();
    }
    let (edit, command) = match as_command {
        true => (None, Some(commands::applying(title.clone(), revision, edits))),
        false => (Some(document_edit(revision, abilities.versioned_edits, edits)), None),
    };
    let diagnostics = cures.map(|cured| vec![diagnostic(&revision.text, &cured)]);
    lsp::CodeAction { title, kind, diagnostics, edit, command, ..Default::default() }.into()
}

pub fn location(revision: &Revision, span: Span) -> lsp::Location {
    lsp::Location::new(revision.uri.clone(), revision.text.range(span))
}

/// `rank` is its place in the list, which editors would otherwise sort by name.
pub fn completion(
    item: Completion,
    rank: usize,
    range: lsp::Range,
    abilities: Abilities,
) -> lsp::CompletionItem {
    let (new_text, format) = match abilities.snippets {
        true => (item.snippet, lsp::InsertTextFormat::SNIPPET),
        false => (item.plain, lsp::InsertTextFormat::PLAIN_TEXT),
    };
    lsp::CompletionItem {
        label: item.label,
        kind: Some(match item.kind {
            CompletionKind::Keyword => lsp::CompletionItemKind::KEYWORD,
            CompletionKind::Name => lsp::CompletionItemKind::VARIABLE,
            CompletionKind::Function => lsp::CompletionItemKind::FUNCTION,
            CompletionKind::Choice => lsp::CompletionItemKind::ENUM_MEMBER,
            CompletionKind::Template => lsp::CompletionItemKind::SNIPPET,
        }),
        detail: item.detail,
        documentation: item.manual.map(|manual| match abilities.completion_markup {
            Markup::Plain => lsp::Documentation::String(manual),
            rich => lsp::Documentation::MarkupContent(markup(rich, manual)),
        }),
        sort_text: Some(format!("{rank:05}")),
        insert_text_format: Some(format),
        text_edit: Some(lsp::TextEdit { range, new_text }.into()),
        ..Default::default()
    }
}

pub fn signature_help(help: &SignatureHelp, offsets: bool) -> lsp::SignatureHelp {
    let signatures = help.forms.iter().map(|form| {
        // All that stands before a parameter is ASCII, so its offsets are the same in every unit.
        let parameters = form.parameters.iter().map(|span| lsp::ParameterInformation {
            label: match offsets {
                true => lsp::ParameterLabel::LabelOffsets([span.start as u32, span.end as u32]),
                false => lsp::ParameterLabel::Simple(form.label[span.range()].into()),
            },
            documentation: None,
        });
        lsp::SignatureInformation {
            label: form.label.clone(),
            documentation: Some(lsp::Documentation::String(help.summary.into())),
            parameters: Some(parameters.collect()),
            active_parameter: None,
        }
    });
    lsp::SignatureHelp {
        signatures: signatures.collect(),
        active_signature: Some(help.form as u32),
        active_parameter: Some(help.parameter as u32),
    }
}

pub fn inlay_hint(text: &Text, hint: Hint) -> lsp::InlayHint {
    lsp::InlayHint {
        position: text.position(hint.offset),
        label: hint.label.into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    }
}

#[expect(deprecated, reason = "lsp-types requires its field `deprecated`")]
pub fn symbols(
    revision: &Revision,
    symbols: Vec<Symbol>,
    nested: bool,
) -> lsp::DocumentSymbolResponse {
    let kind = |symbol: &Symbol| match symbol.kind {
        SymbolKind::Section => lsp::SymbolKind::NAMESPACE,
        SymbolKind::Exercise => lsp::SymbolKind::CLASS,
        SymbolKind::Task | SymbolKind::Function => lsp::SymbolKind::FUNCTION,
        SymbolKind::Name => lsp::SymbolKind::VARIABLE,
        SymbolKind::Moves => lsp::SymbolKind::ENUM,
    };
    if !nested {
        let flat = symbols.into_iter().map(|symbol| lsp::SymbolInformation {
            kind: kind(&symbol),
            location: location(revision, symbol.span),
            name: symbol.name,
            tags: None,
            deprecated: None,
            container_name: None,
        });
        return flat.collect::<Vec<_>>().into();
    }
    // From the last to the first, each takes as children those that it holds.
    let mut later: Vec<lsp::DocumentSymbol> = Vec::new();
    for symbol in symbols.into_iter().rev() {
        let range = revision.text.range(symbol.span);
        let children = std::iter::from_fn(|| later.pop_if(|next| next.range.end <= range.end));
        let children = Some(children.collect());
        later.push(lsp::DocumentSymbol {
            kind: kind(&symbol),
            name: symbol.name,
            detail: symbol.detail,
            tags: None,
            deprecated: None,
            range,
            selection_range: revision.text.range(symbol.focus),
            children,
        });
    }
    later.reverse();
    later.into()
}

/// Whole lines. Of those that start on one line, only the first is kept.
pub fn folds(text: &Text, folds: Vec<Span>) -> Vec<lsp::FoldingRange> {
    let lines = folds.into_iter().map(|span| lsp::FoldingRange {
        start_line: text.line(span.start),
        end_line: text.line(span.end),
        ..Default::default()
    });
    let mut folds: Vec<_> = lines.filter(|fold| fold.start_line < fold.end_line).collect();
    folds.dedup_by_key(|fold| fold.start_line);
    folds
}
