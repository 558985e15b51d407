//! Recognises an edit of the server's among the changes that the editor reports.
//!
//! The protocol does not say which changes are that edit. An editor may report it in several
//! messages, or in one message with its user's typing, so it is known only by its effect.

use std::collections::HashMap;

use tower_lsp::lsp_types::{TextDocumentContentChangeEvent as Change, TextEdit};

use super::text::Text;
use crate::diagnostic::{Edit, Span, apply_edits};

pub enum Arrival {
    /// The edit changed the lines that it was meant for.
    InPlace,
    /// Typing moved those lines first, and the editor applied the edit all the same.
    Misplaced(Damage),
}

/// The text just before a misplaced edit, and just after it.
pub struct Damage {
    pub before: String,
    pub after: String,
}

/// An edit that has been sent, and has not come back yet.
pub struct Flight {
    edits: Vec<TextEdit>,
    /// The text that the edit was worked out from.
    base: Text,
    /// The changes since then, and the text that they give.
    changes: Vec<Change>,
    text: Text,
    /// What the edit would make of each text so far, with the number of changes in that text.
    outcomes: HashMap<blake3::Hash, usize>,
}

impl Flight {
    /// The edits must not overlap.
    pub fn new(base: &Text, edits: Vec<TextEdit>) -> Self {
        let (changes, outcomes) = Default::default();
        let mut flight = Self { edits, base: base.clone(), changes, text: base.clone(), outcomes };
        flight.note_outcome();
        flight
    }

    pub fn has_seen_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Takes in the changes of one message, and says whether the edit has arrived with them.
    pub fn follow(&mut self, changes: Vec<Change>) -> Option<Arrival> {
        // Usually a message ends with the edit, and then its many parts need no look each.
        let mut last = self.text.clone();
        changes.iter().for_each(|change| last.apply(change));
        self.arrival_in(&last).or_else(|| {
            changes.into_iter().find_map(|change| {
                self.text.apply(&change);
                self.changes.push(change);
                let arrival = self.arrival_in(&self.text);
                self.note_outcome();
                arrival
            })
        })
    }

    fn note_outcome(&mut self) {
        let here = |edit: &TextEdit| Edit::replace(self.text.span(edit.range), &edit.new_text);
        let outcome = apply_edits(self.text.as_str(), self.edits.iter().map(here).collect());
        self.outcomes.entry(fingerprint(&outcome)).or_insert(self.changes.len());
    }

    fn arrival_in(&self, after: &Text) -> Option<Arrival> {
        let &earlier = self.outcomes.get(&fingerprint(after.as_str()))?;
        let mut before = self.base.clone();
        self.changes[..earlier].iter().for_each(|change| before.apply(change));
        let is_in_place = |edit| lines_under(&before, edit) == lines_under(&self.base, edit);
        Some(match self.edits.iter().all(is_in_place) {
            true => Arrival::InPlace,
            false => Arrival::Misplaced(Damage {
                before: before.as_str().into(),
                after: after.as_str().into(),
            }),
        })
    }
}

fn lines_under<'a>(text: &'a Text, edit: &TextEdit) -> &'a str {
    let (first, last) = (edit.range.start.line as usize, edit.range.end.line as usize);
    &text.as_str()[Span::new(text.line_start(first), text.line_start(last + 1)).range()]
}

/// All line ends count as the same, since an editor writes its own in place of an edit's.
fn fingerprint(text: &str) -> blake3::Hash {
    blake3::hash(text.replace("\r\n", "\n").replace('\r', "\n").as_bytes())
}
