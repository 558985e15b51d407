//! Learning management systems: how each names its downloads, and lays out its exports.

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;

use std::collections::{BTreeSet, HashSet};

use super::sheets::{Layout, Roster, Row, Sheet, Student, Team};

trait System: Sync {
    /// What the name of a file or folder says of its sender, if this system made the name.
    fn label<'r>(&self, name: &str, roster: &'r Roster) -> Option<Label<'r>>;

    /// If this system may have written a file about some submissions, how their names start.
    fn receipt_for<'a>(&self, _name: &'a str) -> Option<&'a str> {
        None
    }

    /// Whether a row heads one of its exports, where the usual English headings do not show that.
    fn is_header(&self, _row: &Row) -> bool {
        false
    }

    /// Adds what it recognises in a sheet, which may be another system's.
    fn describe(&self, header: &Row, body: &[Row], layout: &mut Layout);
}

/// Canvas is last, since its names are the easiest to match by accident.
const SYSTEMS: [&dyn System; 4] =
    [&moodle::Moodle, &blackboard::Blackboard, &brightspace::Brightspace, &canvas::Canvas];

pub struct Label<'r> {
    pub sender: Sender<'r>,
    pub late: bool,
}

/// Who handed a file in.
pub enum Sender<'r> {
    /// One of these. There are several only if they cannot be told apart.
    Student(Vec<&'r Student>),
    /// With the one member whose copy it is, if each member has one.
    Team(Team<'r>, Option<&'r Student>),
    /// A name that is neither a student's nor a group's on the roster, though a student's number
    /// may stand beside it.
    Unknown { name: String, number_of: Option<&'r Student> },
    /// A name of a kind that the roster does not hold.
    Unverifiable,
    /// Someone who is surely not on the roster.
    Outsider,
    /// The name is hidden. Moodle gives a participant's number in its place.
    Anonymous(Option<String>),
}

impl<'r> Sender<'r> {
    /// The group or the students that a name means.
    fn named(name: &str, roster: &'r Roster) -> Self {
        if let Some(team) = roster.team(name) {
            return Self::Team(team, None);
        }
        let by_name: Vec<_> = roster.with_name(name).collect();
        match roster.with_id(name) {
            _ if !by_name.is_empty() => Self::Student(by_name),
            Some(student) => Self::Student(vec![student]),
            None => Self::Unknown { name: name.to_owned(), number_of: None },
        }
    }

    fn is_known(&self) -> bool {
        matches!(self, Self::Student(_) | Self::Team(..) | Self::Unknown { number_of: Some(_), .. })
    }

    fn on_time(self) -> Label<'r> {
        Label { sender: self, late: false }
    }
}

/// What a path says of its sender. The outermost part that the roster knows counts, since students
/// choose the names inside it.
pub fn label<'r>(parts: &[String], roster: &'r Roster) -> Option<Label<'r>> {
    let of_part = |part: &String| {
        // After Canvas's prefix, a student could name a file as another system would.
        let by_canvas = canvas::Canvas.label(part, roster);
        let by_canvas = by_canvas.filter(|it| roster.is_from_canvas && it.sender.is_known());
        by_canvas.or_else(|| SYSTEMS.iter().find_map(|system| system.label(part, roster)))
    };
    let labels: Vec<_> = parts.iter().filter_map(of_part).collect();
    let late = labels.iter().any(|label| label.late);
    let is_vague = |it: &Sender| !it.is_known() && !matches!(it, Sender::Anonymous(_));
    let sender = labels.into_iter().map(|label| label.sender).min_by_key(is_vague)?;
    Some(Label { sender, late })
}

/// The paths of the files that a system wrote about other files among these.
pub fn receipts<'a>(paths: impl Iterator<Item = &'a str>) -> HashSet<String> {
    let (paths, nobody): (BTreeSet<_>, _) = (paths.collect(), Roster::default());
    let is_receipt = |path: &str, system: &dyn System| {
        let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        system.receipt_for(name).is_some_and(|start| {
            let start = [folder, start].concat();
            let mut others = paths.range(start.as_str()..).take_while(|it| it.starts_with(&start));
            others.any(|other| {
                let name = other[folder.len()..].split(['/', '\\']).next().unwrap_or_default();
                *other != path && system.label(name, &nobody).is_some()
            })
        })
    };
    let found = paths.iter().filter(|path| SYSTEMS.iter().any(|&system| is_receipt(path, system)));
    found.map(|&path| path.to_owned()).collect()
}

pub(super) fn is_header(row: &Row) -> bool {
    SYSTEMS.iter().any(|system| system.is_header(row))
}

pub(super) fn describe(sheet: &Sheet, layout: &mut Layout) {
    let Some(header) = sheet.header.map(|header| &sheet.rows[header]) else { return };
    let body: Vec<_> = sheet.records().cloned().collect();
    for system in SYSTEMS {
        system.describe(header, &body, layout);
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Participant 11` is `Participant ` and `11`.
pub(super) fn split_number(text: &str) -> Option<(&str, &str)> {
    let start = text.trim_end_matches(|it: char| it.is_ascii_digit()).len();
    (start < text.len()).then(|| text.split_at(start))
}
