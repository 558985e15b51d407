//! The protocol's methods. Each takes its document before it first awaits, which keeps requests
//! and edits in the order in which they were sent.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::Value;
use tokio::sync::watch;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, ClientSocket, LanguageServer, LspService};

use super::document::{Document, Subject, View};
use super::preferences::{Abilities, Preferences};
use super::revision::{Memory, Revision};
use super::searches::Lanes;
use super::text::{Text, Unit};
use super::{commands, convert, lock, progress};
use crate::eval::Analysis;
use crate::ide;

pub struct Server {
    pub client: Client,
    lanes: Lanes,
    preferences: watch::Sender<Preferences>,
    documents: Mutex<HashMap<Url, Document>>,
}

pub fn service(lanes: Lanes) -> (LspService<Server>, ClientSocket) {
    let (preferences, documents) = Default::default();
    LspService::build(|client| Server { client, lanes, preferences, documents }).finish()
}

impl Server {
    pub fn view(&self, uri: &Url) -> Option<View> {
        lock(&self.documents).get(uri).map(Document::view)
    }

    pub fn abilities(&self) -> Abilities {
        self.preferences.borrow().abilities
    }

    /// Answers without waiting for any search. A document that is not open has no answer.
    pub async fn glance<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        feature: impl FnOnce(Subject) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(view) = self.view(&document.uri) else { return Ok(None) };
        view.glance(feature).await
    }

    /// The same, for a feature that takes the offset of the cursor.
    async fn glance_at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        feature: impl FnOnce(&Subject, usize) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let position = place.position;
        self.glance(&place.text_document, move |it| feature(&it, it.revision.text.offset(position)))
            .await
    }
}

fn capabilities(unit: Unit) -> ServerCapabilities {
    ServerCapabilities {
        position_encoding: Some(match unit {
            Unit::Utf8 => PositionEncodingKind::UTF8,
            Unit::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(true.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::ALL.map(String::from).into(),
            ..Default::default()
        }),
        ..Default::default()
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::of(&params.capabilities);
        self.preferences.send_modify(|preferences| {
            preferences.abilities = abilities;
            preferences.update(&params.initialization_options.unwrap_or_default());
        });
        if abilities.progress {
            tokio::spawn(progress::report(self.client.clone(), self.lanes.running()));
        }
        let version = Some(env!("CARGO_PKG_VERSION").into());
        Ok(InitializeResult {
            capabilities: capabilities(abilities.unit),
            server_info: Some(ServerInfo { name: "puz".into(), version }),
        })
    }

    async fn shutdown(&self) -> Result<()> {
        lock(&self.documents).clear();
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let before = self.preferences.borrow().effort;
        self.preferences.send_modify(|preferences| preferences.update(&params.settings["puz"]));
        let effort = self.preferences.borrow().effort;
        if effort != before {
            for document in lock(&self.documents).values() {
                document.restart(Memory::new(effort, self.lanes.clone()));
            }
        }
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        let preferences = *self.preferences.borrow();
        let text = Text::new(&text, preferences.abilities.unit);
        let memory = Memory::new(preferences.effort, self.lanes.clone());
        let first = Revision::new(uri.clone(), version, text, memory);
        let document = Document::open(first, self.client.clone(), self.preferences.subscribe());
        lock(&self.documents).insert(uri, document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(document) = lock(&self.documents).get(&params.text_document.uri) {
            document.edit(params.text_document.version, &params.content_changes);
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        lock(&self.documents).remove(&params.text_document.uri);
        self.client.publish_diagnostics(params.text_document.uri, Vec::new(), None).await;
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let markup = self.preferences.borrow().hover_markup();
        self.glance_at(params.text_document_position_params, move |it, offset| {
            let (span, card) = ide::hover(it.analysis, it.solver, offset, markup)?;
            let contents = HoverContents::Markup(convert::markup(markup, card));
            Some(Hover { contents, range: Some(it.revision.text.range(span)) })
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let Some(view) = self.view(&params.text_document.uri) else { return Ok(None) };
        let (span, abilities) = (view.revision.text.span(params.range), self.abilities());
        let CodeActionContext { only, trigger_kind, .. } = params.context;
        let is_wanted = move |kind| {
            let kind = convert::action_kind(kind);
            let covers = |wanted: &CodeActionKind| kind.as_str().starts_with(wanted.as_str());
            only.as_ref().is_none_or(|only| only.iter().any(covers))
        };
        // An editor asks by itself at every move of the cursor, and for `source` actions on saving.
        let waits = trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC)
            && [ide::ActionKind::Fix, ide::ActionKind::Rewrite].into_iter().any(&is_wanted);
        let actions = move |it: Subject| {
            let actions = ide::actions(it.analysis, it.solver, span).into_iter();
            let wanted = actions.filter(|action| is_wanted(action.kind));
            Some(wanted.map(|action| convert::action(it.revision, abilities, action)).collect())
        };
        let is_enough = |analysis: &Analysis| !ide::is_pending_at(analysis, span.start);
        if waits { view.wait_for(is_enough, actions).await } else { view.glance(actions).await }
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.execute(params).await.map(|()| None)
    }
}
