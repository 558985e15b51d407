//! What the editor can do, and what its user has chosen.

use serde_json::Value;
use tower_lsp::lsp_types::InitializeParams;

use super::text::{Counting, Unit};
use crate::algebra::Effort;
use crate::ide::Markup;

/// The editors in which a lone CR is a character of its line, though the protocol says that it ends
/// the line. No capability tells of this, so they are known by name.
const ONLY_LINE_FEEDS: [&str; 2] = ["Neovim", "Eglot"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub counting: Counting,
    pub markdown_hover: bool,
    pub completion_markup: Markup,
    pub parameter_offsets: bool,
    pub snippets: bool,
    pub action_literals: bool,
    pub applies_edits: bool,
    pub versioned_edits: bool,
    /// Neovim applies an edit for version 0 whatever its buffer's version has become.
    pub ignores_version_zero: bool,
    pub nested_symbols: bool,
    pub progress: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
}

impl Abilities {
    pub fn of(editor: &InitializeParams) -> Self {
        let all = serde_json::to_value(&editor.capabilities).unwrap_or_default();
        let has = |path| all.pointer(path).is_some_and(|value| value == true || value.is_object());
        let lists = |path, item: &str| {
            all.pointer(path)
                .and_then(Value::as_array)
                .is_some_and(|list| list.contains(&item.into()))
        };
        let unit =
            if lists("/general/positionEncodings", "utf-8") { Unit::Utf8 } else { Unit::Utf16 };
        let name = editor.client_info.as_ref().map_or("", |info| &info.name);
        Self {
            counting: Counting { unit, only_line_feeds: ONLY_LINE_FEEDS.contains(&name) },
            markdown_hover: lists("/textDocument/hover/contentFormat", "markdown"),
            completion_markup: match lists(
                "/textDocument/completion/completionItem/documentationFormat",
                "markdown",
            ) {
                true => Markup::Markdown,
                false => Markup::Plain,
            },
            parameter_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            action_literals: has("/textDocument/codeAction/codeActionLiteralSupport"),
            applies_edits: has("/workspace/applyEdit"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            ignores_version_zero: name == "Neovim",
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub abilities: Abilities,
    pub effort: Effort,
    /// Whether the editor shows a preview, and so wants `puz/analysed`.
    pub preview: bool,
    pictures: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            abilities: Abilities::default(),
            effort: Effort::MIN,
            preview: false,
            pictures: false,
        }
    }
}

impl Preferences {
    /// An option that is missing stays as it is. One that is `null`, or makes no sense, has its default.
    pub fn update(&mut self, options: &Value) {
        if let Some(hover) = options.get("hover") {
            self.pictures = hover == "svg";
        }
        if let Some(effort) = options.get("effort") {
            let whole = effort.as_f64().and_then(|effort| Effort::new(effort as u32));
            self.effort = whole.unwrap_or(Effort::MIN);
        }
        if let Some(preview) = options.get("preview") {
            self.preview = preview == true;
        }
    }

    pub fn hover_markup(&self) -> Markup {
        match (self.abilities.markdown_hover, self.pictures) {
            (false, _) => Markup::Plain,
            (true, false) => Markup::Markdown,
            (true, true) => Markup::Pictures,
        }
    }
}
