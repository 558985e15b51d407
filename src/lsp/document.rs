//! An open document: its edits, the diagnostics that follow them, and the way to ask about it.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::{Diagnostic, TextDocumentContentChangeEvent};

use super::convert;
use super::outbox::Outbox;
use super::preferences::Preferences;
use super::revision::{Findings, Memory, Revision};
use super::searches::{Search, State, Urgency};
use crate::eval::{Analysis, Solver};

/// Searches that end within this time of each other share one new analysis.
const GATHERING: Duration = Duration::from_millis(50);

enum Analysed {}

impl Notification for Analysed {
    type Params = Value;
    const METHOD: &'static str = "puz/analysed";
}

pub struct Document {
    current: watch::Sender<Arc<Revision>>,
    outbox: Arc<Outbox>,
    publisher: JoinHandle<()>,
}

impl Document {
    pub fn open(
        first: Arc<Revision>,
        client: Client,
        preferences: watch::Receiver<Preferences>,
    ) -> Self {
        let (current, edits) = watch::channel(first);
        let outbox = Outbox::new(client.clone(), preferences.borrow().abilities, edits.clone());
        Self { current, outbox, publisher: tokio::spawn(publish(edits, client, preferences)) }
    }

    pub fn edit(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.current.send_modify(|current| {
            let mut text = current.text.clone();
            changes.iter().for_each(|change| text.apply(change));
            *current = Revision::new(current.uri.clone(), version, text, current.memory.clone());
        });
        self.outbox.hear(changes);
    }

    /// Works everything out afresh.
    pub fn restart(&self, memory: Arc<Memory>) {
        self.current.send_modify(|old| {
            *old = Revision::new(old.uri.clone(), old.version, old.text.clone(), memory);
        });
    }

    pub fn view(&self) -> View {
        View::of(self.current.subscribe())
    }

    pub fn outbox(&self) -> Arc<Outbox> {
        self.outbox.clone()
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        self.publisher.abort();
    }
}

/// What a feature works from.
pub struct Subject<'a> {
    pub revision: &'a Revision,
    pub analysis: &'a Analysis,
    pub solver: &'a Solver,
}

/// A document as it was when a request came.
pub struct View {
    pub revision: Arc<Revision>,
    edits: watch::Receiver<Arc<Revision>>,
    /// The searches that it waited for last. They go on for as long as the view lasts.
    awaited: Vec<Arc<Search>>,
}

impl View {
    fn of(mut edits: watch::Receiver<Arc<Revision>>) -> Self {
        let revision = edits.borrow_and_update().clone();
        Self { revision, edits, awaited: Vec::new() }
    }

    /// Moves on to the latest version. `false` if the document has been closed.
    pub fn catch_up(&mut self) -> bool {
        self.revision = self.edits.borrow_and_update().clone();
        self.edits.has_changed().is_ok()
    }

    /// Answers from what is known now. Any search that would have helped goes on afterwards.
    pub async fn glance<T: Send + 'static>(
        &self,
        feature: impl FnOnce(Subject) -> T + Send + 'static,
    ) -> Result<T> {
        self.compute(|revision| {
            let findings = revision.findings().borrow().clone();
            let (answer, searches) = revision.memory.hurry(Urgency::Asked, |solver| {
                feature(Subject { revision, analysis: &findings.analysis, solver })
            });
            revision.keep(searches);
            answer
        })
        .await
    }

    /// Answers once the searches that the feature asks for have ended, and `is_enough` holds of
    /// the analysis. An edit or a cancellation ends the wait.
    pub async fn wait_for<T: Send + 'static>(
        &mut self,
        is_enough: impl Fn(&Analysis) -> bool,
        feature: impl Fn(Subject) -> T + Send + Sync + 'static,
    ) -> Result<T> {
        let feature = Arc::new(feature);
        let mut updates = self.compute(|revision| revision.findings().subscribe()).await?;
        let mut edits = self.edits.clone();
        loop {
            let findings = updates.borrow_and_update().clone();
            let will_do = !findings.is_provisional() || is_enough(&findings.analysis);
            let feature = feature.clone();
            let attempt = self.compute(move |revision| {
                revision.memory.hurry(Urgency::Asked, |solver| {
                    feature(Subject { revision, analysis: &findings.analysis, solver })
                })
            });
            let (answer, searches) = attempt.await?;
            let has_all = searches.iter().all(|search| search.state() == State::Failed);
            if has_all && will_do {
                return Ok(answer);
            }
            self.awaited = searches;
            self.revision.drop_kept();
            let news = async {
                if has_all {
                    let _ = updates.changed().await;
                }
                for search in &self.awaited {
                    search.ended().await;
                }
            };
            tokio::select! {
                () = news => {}
                _ = edits.changed() => return Err(Error::content_modified()),
            }
        }
    }

    /// Runs `work` off the thread that reads messages. A panic in it is this request's error.
    async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Revision) -> T + Send + 'static,
    ) -> Result<T> {
        let revision = self.revision.clone();
        tokio::task::spawn_blocking(move || work(&revision)).await.map_err(|fault| Error {
            message: format!("this is a fault in puz, not in your file: {fault}").into(),
            ..Error::internal_error()
        })
    }
}

/// Publishes the diagnostics of the latest version, and again as its searches end.
async fn publish(
    edits: watch::Receiver<Arc<Revision>>,
    client: Client,
    preferences: watch::Receiver<Preferences>,
) {
    // Held until the next version is analysed, so that the searches they share are not cancelled.
    let mut earlier: Option<Arc<Findings>> = None;
    loop {
        let mut view = View::of(edits.clone());
        let mut running = view.revision.memory.searches.lanes.running();
        let (uri, version) = (view.revision.uri.clone(), view.revision.version);
        let mut published = None;
        loop {
            let is_update = published.is_some();
            let diagnosed = view.compute(move |revision| diagnose(revision, is_update)).await;
            let (findings, diagnostics) = diagnosed.ok().unzip();
            let outdated = std::mem::replace(&mut earlier, findings);
            if view.edits.has_changed().unwrap_or(true) {
                break;
            }
            if !is_update || published != diagnostics {
                let diagnostics = published.insert(diagnostics.unwrap_or_default()).clone();
                client.publish_diagnostics(uri.clone(), diagnostics, Some(version)).await;
            }
            if is_update {
                let preferences = *preferences.borrow();
                announce(&client, preferences, json!({ "uri": uri, "version": version })).await;
            }
            // Freeing a large analysis takes a while.
            tokio::task::spawn_blocking(|| drop(outdated));
            let has = |state| earlier.as_ref().is_some_and(|findings| findings.has_search(state));
            let answered = async {
                let _ = running.wait_for(|_| has(State::Answered)).await;
                let all_ended = running.wait_for(|_| !has(State::Unfinished));
                let _ = tokio::time::timeout(GATHERING, all_ended).await;
            };
            tokio::select! {
                () = answered => {}
                _ = view.edits.changed() => break,
            }
        }
        if edits.has_changed().is_err() {
            return;
        }
    }
}

fn diagnose(revision: &Revision, again: bool) -> (Arc<Findings>, Vec<Diagnostic>) {
    if again {
        revision.analyse_again();
    }
    let findings = revision.findings().borrow().clone();
    let diagnostics = findings.analysis.diagnostics.iter();
    let diagnostics = diagnostics.map(|one| convert::diagnostic(&revision.text, one)).collect();
    (findings, diagnostics)
}

/// Tells the editor that what it shows of a document is out of date, though the text is the same.
async fn announce(client: &Client, preferences: Preferences, document: Value) {
    if preferences.preview {
        client.send_notification::<Analysed>(document).await;
    }
    // tower-lsp panics on the answer to a request that was dropped, so these get tasks of their own.
    if preferences.abilities.refreshes_hints {
        let client = client.clone();
        tokio::spawn(async move { client.inlay_hint_refresh().await });
    }
    if preferences.abilities.refreshes_lenses {
        let client = client.clone();
        tokio::spawn(async move { client.code_lens_refresh().await });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Effort;
    use crate::lsp::searches::Lanes;
    use crate::lsp::text::{Counting, Text};

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let memory = Memory::new(Effort::MIN, Lanes::start().unwrap());
        let text = Text::new("show 1\nshow 2", Counting::default());
        let revision = Revision::new("untitled:1".parse().unwrap(), 1, text, memory);
        let (_current, edits) = watch::channel(revision);
        let mut view = View::of(edits);

        let error = view.glance::<()>(|_| panic!("a fault")).await.unwrap_err();
        assert_eq!(error.code, Error::internal_error().code);
        assert!(view.wait_for::<()>(|_| true, |_| panic!("a fault")).await.is_err());
        assert_eq!(view.glance(|subject| subject.analysis.statements().len()).await, Ok(2));
    }
}
