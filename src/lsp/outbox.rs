//! Sends a document's edits to the editor, one at a time.
//!
//! An edit is right only for the text that it was worked out from, and not every editor checks
//! that. So an edit is sent only if that text is the latest, and the next one waits until the
//! editor has reported the text after it. Typing can still cross an edit on its way. If the editor
//! then applies it to the wrong lines, it is taken back.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedMutexGuard, oneshot, watch};
use tokio::time::{Instant, timeout};
use tower_lsp::Client;
use tower_lsp::jsonrpc::Error;
use tower_lsp::lsp_types::{MessageType, TextDocumentContentChangeEvent as Change, TextEdit};

use super::flight::{Arrival, Damage, Flight};
use super::preferences::Abilities;
use super::revision::Revision;
use super::{convert, diff};

/// How long an editor may take to report an edit that it has applied.
const REPORT_TIME: Duration = Duration::from_secs(5);
/// How long an editor that refuses an edit may take to report the typing that was its reason.
const TYPING_TIME: Duration = Duration::from_secs(1);
/// How long a request waits for the edits ahead of its own.
const QUEUE_TIME: Duration = Duration::from_secs(20);

const TAKEN_BACK: &str = "You typed just as puz changed the file, so its change was taken back.";
const NOT_TAKEN_BACK: &str =
    "You typed just as puz changed the file, so its change went to the wrong place. Use Undo.";

/// Why an edit was not made.
pub enum Failure {
    /// The text has changed since the edit was worked out.
    Overtaken,
    /// The editor has not finished with an earlier edit.
    Busy,
    /// The editor said no, perhaps with a reason.
    Refused(Option<String>),
}

impl From<Failure> for Error {
    fn from(_: Failure) -> Self {
        Self::content_modified()
    }
}

/// When the editor last said that it had applied an edit, and then reported no change.
type Unreported = Option<Instant>;
/// The right to send the next edit.
type Turn = OwnedMutexGuard<Unreported>;

pub struct Outbox {
    client: Client,
    abilities: Abilities,
    latest: watch::Receiver<Arc<Revision>>,
    turn: Arc<tokio::sync::Mutex<Unreported>>,
    /// Takes the editor's changes to the edit that is in flight.
    listener: Mutex<Option<UnboundedSender<Vec<Change>>>>,
    /// Each ticket holds a copy, so its count of references counts them.
    tickets: Arc<()>,
}

/// Held by a request that will end in an edit, from the moment that the request comes.
pub struct Ticket {
    outbox: Arc<Outbox>,
    issued: Instant,
    counted: Arc<()>,
}

struct Watched {
    flight: Flight,
    changes: UnboundedReceiver<Vec<Change>>,
}

impl Outbox {
    pub fn new(
        client: Client,
        abilities: Abilities,
        latest: watch::Receiver<Arc<Revision>>,
    ) -> Arc<Self> {
        let (turn, listener, tickets) = Default::default();
        Arc::new(Self { client, abilities, latest, turn, listener, tickets })
    }

    pub fn ticket(self: &Arc<Self>) -> Ticket {
        Ticket { outbox: self.clone(), issued: Instant::now(), counted: self.tickets.clone() }
    }

    /// Whether some request has yet to make its edit.
    pub fn expects_edit(&self) -> bool {
        Arc::strong_count(&self.tickets) > 1
    }

    /// Takes in the changes that the editor has reported.
    pub fn hear(&self, changes: Vec<Change>) {
        if let Some(listener) = &*self.listener.lock() {
            let _ = listener.send(changes);
        }
    }

    /// Waits until no edit is in flight, and fails unless `revision` is then the latest.
    pub async fn confirm(&self, revision: &Arc<Revision>) -> Result<(), Failure> {
        self.turn(revision).await.map(drop)
    }

    async fn turn(&self, revision: &Arc<Revision>) -> Result<Turn, Failure> {
        let turn = timeout(QUEUE_TIME, self.turn.clone().lock_owned()).await;
        let turn = turn.map_err(|_| Failure::Busy)?;
        if self.is_latest(revision) { Ok(turn) } else { Err(Failure::Overtaken) }
    }

    fn is_open(&self) -> bool {
        self.latest.has_changed().is_ok()
    }

    fn is_latest(&self, revision: &Arc<Revision>) -> bool {
        self.is_open() && Arc::ptr_eq(&self.latest.borrow(), revision)
    }

    fn watch(&self, revision: &Revision, edits: Vec<TextEdit>) -> Watched {
        let (listener, changes) = unbounded_channel();
        *self.listener.lock() = Some(listener);
        Watched { flight: Flight::new(&revision.text, edits), changes }
    }

    /// Asks the editor to apply an edit, and waits for its answer.
    async fn send(
        &self,
        revision: &Arc<Revision>,
        edits: Vec<TextEdit>,
    ) -> Result<Watched, Failure> {
        if !self.is_latest(revision) {
            return Err(Failure::Overtaken);
        }
        let mut watched = self.watch(revision, edits.clone());
        let edit = convert::document_edit(revision, self.abilities.versioned_edits, edits);
        match self.client.apply_edit(edit).await {
            Ok(answer) if answer.applied => Ok(watched),
            Ok(answer) => Err(match timeout(TYPING_TIME, watched.changes.recv()).await {
                Ok(_) => Failure::Overtaken,
                Err(_) => Failure::Refused(answer.failure_reason),
            }),
            Err(error) => Err(Failure::Refused(Some(error.message.into()))),
        }
    }

    /// Waits for an edit to come back from the editor, and takes it back if it was misplaced.
    async fn settle(&self, watched: &mut Watched) -> Option<()> {
        if let Arrival::Misplaced(damage) = watched.arrival().await? {
            let is_undone = self.abilities.applies_edits && self.take_back(damage).await;
            let message = if is_undone { TAKEN_BACK } else { NOT_TAKEN_BACK };
            self.client.show_message(MessageType::WARNING, message).await;
        }
        Some(())
    }

    /// Undoes a misplaced edit, and keeps what has been typed since. Says whether that worked.
    async fn take_back(&self, mut damage: Damage) -> bool {
        while self.is_open() {
            let revision = self.latest.borrow().clone();
            let undone = |text: &str| diff::merge(&damage.after, [&damage.before, text]);
            let edits = diff::edits(&revision.text, &undone(revision.text.as_str()));
            if edits.is_empty() {
                return true;
            }
            let arrival = match self.send(&revision, edits).await {
                Ok(mut watched) => watched.arrival().await,
                Err(Failure::Overtaken) => continue,
                Err(_) => None,
            };
            // Typing can cross this edit too, and then both have to be undone.
            let Some(Arrival::Misplaced(more)) = arrival else { return arrival.is_some() };
            damage = Damage { before: undone(&more.before), after: more.after };
        }
        false
    }
}

impl Ticket {
    /// Has the editor apply edits that were worked out from `revision`.
    pub async fn apply(
        &self,
        revision: &Arc<Revision>,
        edits: Vec<TextEdit>,
    ) -> Result<(), Failure> {
        let mut turn = self.turn(revision).await?;
        let (outbox, revision) = (self.outbox.clone(), revision.clone());
        let (reply, outcome) = oneshot::channel();
        // An edit that has been sent must be seen through, even if its request is cancelled.
        tokio::spawn(async move {
            let mut watched = match outbox.send(&revision, edits).await {
                Ok(watched) => watched,
                Err(failure) => return drop(reply.send(Err(failure))),
            };
            let _ = reply.send(Ok(()));
            let answered = Instant::now();
            if outbox.settle(&mut watched).await.is_none() && !watched.flight.has_seen_changes() {
                *turn = Some(answered);
            }
        });
        outcome.await.unwrap_or(Err(Failure::Refused(None)))
    }

    /// Clears edits to go out as the answer to a request, which the editor will apply by itself.
    pub async fn hand_over(
        self,
        revision: &Arc<Revision>,
        edits: &[TextEdit],
    ) -> Result<(), Failure> {
        let turn = self.turn(revision).await?;
        let Self { outbox, counted, .. } = self;
        drop(counted);
        // The editor may choose not to apply them, so only requests that are here already wait.
        if !edits.is_empty() && outbox.expects_edit() {
            let mut watched = outbox.watch(revision, edits.to_vec());
            tokio::spawn(async move {
                outbox.settle(&mut watched).await;
                drop(turn);
            });
        }
        Ok(())
    }

    async fn turn(&self, revision: &Arc<Revision>) -> Result<Turn, Failure> {
        let turn = self.outbox.turn(revision).await?;
        // An editor reports its changes before it asks anything, so a later request is safe.
        let is_in_doubt = turn.is_some_and(|answered| self.issued < answered);
        if is_in_doubt { Err(Failure::Busy) } else { Ok(turn) }
    }
}

impl Watched {
    /// `None` if the edit is not seen in time.
    async fn arrival(&mut self) -> Option<Arrival> {
        let arrival = async {
            loop {
                if let Some(arrival) = self.flight.follow(self.changes.recv().await?) {
                    return Some(arrival);
                }
            }
        };
        timeout(REPORT_TIME, arrival).await.ok()?
    }
}
