//! What is known of a submission before it is opened.

use serde::Deserialize;

use crate::course::lms::{self, Sender};
use crate::course::sheets::{Roster, Student};

/// Where a submission was found.
#[derive(Clone)]
pub struct Origin {
    /// For people. An archive counts as a folder.
    pub path: String,
    /// The last parts of the path: those that may name the sender.
    pub parts: Vec<String>,
}

/// Someone who handed the file in, as Gradescope's metadata has them.
#[derive(Deserialize)]
pub struct Uploader {
    email: Option<String>,
    name: Option<String>,
    /// The institution's number for the student, as text or as a number.
    #[serde(default)]
    sid: serde_json::Value,
}

impl Origin {
    /// Whether one of a roster's groups handed it in.
    pub fn is_from_group(&self, roster: &Roster) -> bool {
        lms::label(&self.parts, roster).is_some_and(|it| matches!(it.sender, Sender::Team(..)))
    }

    pub(super) fn stem(&self) -> &str {
        self.parts.last().map_or("", |name| stem(name))
    }

    /// A folder counts for more than the file's own name, which a friend's file keeps.
    pub(super) fn named_after<'r>(&self, roster: &'r Roster) -> Option<&'r Student> {
        let (file, folders) = self.parts.split_last()?;
        let mut parts = folders.iter().rev().chain([file]);
        parts.find_map(|part| roster.with_id(part).or_else(|| roster.with_id(stem(part))))
    }

    /// For a name such as `hw1-ada (2)`.
    pub(super) fn only_student_in_stem<'r>(&self, roster: &'r Roster) -> Option<&'r Student> {
        let mut students = self.stem().split(['-', '_', ' ']).filter_map(|it| roster.with_id(it));
        students.next().filter(|&first| students.all(|other| other == first))
    }
}

impl Uploader {
    /// Those whom it may mean.
    pub(super) fn on<'r>(&self, roster: &'r Roster) -> Vec<&'r Student> {
        let email = self.email.as_deref().unwrap_or_default();
        let sid = self.sid.as_u64().map(|sid| sid.to_string());
        let sid = sid.as_deref().or(self.sid.as_str());
        let before_at = email.split_once('@').map(|(before, _)| before);
        let mut ids = [Some(email), sid, before_at].into_iter().flatten();
        match ids.find_map(|id| roster.known_as(id)) {
            Some(student) => vec![student],
            None => self.name.iter().flat_map(|name| roster.with_name(name)).collect(),
        }
    }
}

/// Without its extension, and a `.puz` before that.
fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case("puz")).map_or(stem, |it| it.0)
}
