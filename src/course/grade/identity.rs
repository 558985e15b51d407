//! Whose file it is.

use serde::Deserialize;

use super::paper::{Flag, Paper};
use crate::course::sheets::{Roster, Student};
use crate::eval::student_id;
use crate::wording::brief;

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

/// What a download's name says of its sender.
enum Label<'a> {
    /// The sender's name and number, unless grading is anonymous.
    Canvas {
        sender: Option<(&'a str, &'a str)>,
        late: bool,
    },
    Moodle {
        name: &'a str,
        participant: &'a str,
    },
}

/// One account of whose file it is and whose random values it holds.
pub struct Candidate {
    /// It has no marks yet.
    pub paper: Paper,
    /// Whether to judge by these values even if the file's questions do not fit them.
    pub is_sure: bool,
}

/// There is at least one, and the likeliest is first. `line` is the file's `student` line.
pub fn identify(
    origin: &Origin,
    line: Option<&str>,
    roster: Option<&Roster>,
    uploaders: &[Uploader],
) -> Vec<Candidate> {
    let paper = by_names(origin, line, roster, uploaders);
    let paper = Paper { student_line: line.map(String::from), ..paper };
    let by = |paper: &Paper, variant: &str, is_sure| Candidate {
        paper: Paper { variant: variant.to_owned(), ..paper.clone() },
        is_sure,
    };
    let own = paper.student.as_str();
    // The empty id is that of the handout made for nobody.
    let line = match line {
        None => return vec![by(&paper, own, false), by(&paper, "", false)],
        Some("") => return vec![by(&paper, "", false), by(&paper, own, false)],
        Some(line) => line,
    };
    let mut typed = paper.clone();
    typed.flags.retain(|flag, _| *flag == Flag::Late);
    let note = format!("its `student` line says `{}`, which is not an id", brief(line));
    typed.flags.insert(Flag::NoStudent, note);
    let stem = origin.parts.last().map_or("", |name| stem(name));
    let Some((roster, student)) = roster.and_then(|it| Some((it, it.with_id(own)?))) else {
        let in_stem = roster.map_or(Some(stem), |it| Some(&only_student_in(stem, it)?.id));
        let other = in_stem.map(student_id).filter(|id| id != line);
        let other = other.map(|id| by(&Paper { student: id.clone(), ..typed }, &id, false));
        return [by(&paper, line, true)].into_iter().chain(other).collect();
    };
    if line == own {
        return vec![by(&paper, line, true)];
    }
    if roster.known_as(line).is_some() {
        return vec![by(&paper, line, paper.has(Flag::StudentMismatch)), by(&paper, own, false)];
    }
    let namesakes: Vec<_> = roster.with_name(line).collect();
    if namesakes.contains(&student) {
        typed.flags.remove(&Flag::NoStudent);
    }
    if namesakes.contains(&student) || namesakes.is_empty() && student.may_be_called(line) {
        vec![by(&typed, own, false), by(&paper, line, false), by(&typed, "", false)]
    } else {
        vec![by(&paper, line, false), by(&typed, own, false), by(&paper, "", false)]
    }
}

/// Whose file it is by its path and its `student` line.
fn by_names(
    origin: &Origin,
    line: Option<&str>,
    roster: Option<&Roster>,
    uploaders: &[Uploader],
) -> Paper {
    let mut paper = Paper { path: Some(origin.path.clone()), ..Paper::default() };
    let labels: Vec<_> = origin.parts.iter().filter_map(|part| Label::of(part)).collect();
    if labels.iter().any(|label| matches!(label, Label::Canvas { late: true, .. })) {
        paper.flags.insert(Flag::Late, "Canvas marked it as late".into());
    }
    let stem = origin.parts.last().map_or("", |name| stem(name));
    let line = line.filter(|line| !line.is_empty());
    let unlisted = || student_id(line.unwrap_or(stem));
    let Some(roster) = roster else { return Paper { student: unlisted(), ..paper } };

    let mut senders: Vec<_> = uploaders.iter().flat_map(|it| it.on(roster)).collect();
    if uploaders.is_empty() {
        let mut by_label = labels.iter().map(|label| label.on(roster));
        senders = by_label.find(|found| !found.is_empty()).unwrap_or_default();
    }
    paper.unknown_sender = senders.is_empty() && !(labels.is_empty() && uploaders.is_empty());
    if senders.is_empty() {
        senders.extend(named_by_path(origin, roster));
    }
    let is_outsider = senders.is_empty()
        && roster.is_from_canvas
        && labels.iter().any(|label| matches!(label, Label::Canvas { sender: Some(_), .. }));
    let named = line.and_then(|line| roster.known_as(line));
    let student = match senders[..] {
        _ if named.is_some_and(|named| senders.contains(&named)) => named,
        [] if line.is_none() => only_student_in(stem, roster),
        [] => named,
        [only] => Some(only),
        // A group has a first member, but namesakes cannot be told apart.
        [first, ..] => (!uploaders.is_empty()).then_some(first),
    };
    paper.student = student.map_or_else(unlisted, |student| student_id(&student.id));
    if let Some(line) = line
        && !senders.is_empty()
        && !named.is_some_and(|named| senders.contains(&named))
    {
        let note = format!("its `student` line says `{}`, who did not hand it in", brief(line));
        paper.flags.insert(Flag::StudentMismatch, note);
    } else if is_outsider && student.is_some() {
        let note = format!(
            "it is `{}`'s file, but its sender is not on the roster",
            brief(&paper.student)
        );
        paper.flags.insert(Flag::StudentMismatch, note);
    } else if student.is_none() {
        let note = format!("`{}` is not on the roster", brief(&paper.student));
        paper.flags.insert(Flag::UnknownStudent, note);
    }
    paper
}

impl<'a> Label<'a> {
    fn of(part: &'a str) -> Option<Self> {
        let is_number = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
        if let Some((sender, _)) = part.split_once("_assignsubmission_") {
            let (name, participant) = sender.rsplit_once('_').filter(|it| is_number(it.1))?;
            return Some(Self::Moodle { name, participant });
        }
        let words: Vec<_> = part.split('_').collect();
        let (sender, late, rest) = match &words[..] {
            ["LATE", "anon", _, rest @ ..] => (None, true, rest),
            ["anon", _, rest @ ..] => (None, false, rest),
            [name, "LATE" | "late", user, rest @ ..] => (Some((*name, *user)), true, rest),
            [name, user, rest @ ..] => (Some((*name, *user)), false, rest),
            _ => return None,
        };
        let is_entry = match rest {
            ["text.html" | "link.html"] => true,
            [file, _, ..] => is_number(file),
            _ => false,
        };
        (is_entry && sender.is_none_or(|(_, user)| is_number(user)))
            .then_some(Self::Canvas { sender, late })
    }

    /// Those whom it may mean.
    fn on<'r>(&self, roster: &'r Roster) -> Vec<&'r Student> {
        let (name, by_number): (_, Vec<_>) = match *self {
            Self::Canvas { sender: None, .. } => return Vec::new(),
            Self::Canvas { sender: Some((name, user)), .. } => {
                let is_user = |it: &&Student| it.canvas_id.as_deref().is_none_or(|id| id == user);
                let by_number = roster.with_alias(user).filter(is_user).collect();
                if roster.is_from_canvas {
                    return by_number;
                }
                (name, by_number)
            }
            // The number is not the user's id, and only a grading worksheet has it.
            Self::Moodle { name, participant } => {
                (name, roster.with_alias(&format!("participant {participant}")).collect())
            }
        };
        let by_name: Vec<_> = roster.with_name(name).collect();
        let by_id = roster.with_id(name).into_iter().collect();
        [by_number, by_name, by_id].into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }
}

impl Uploader {
    fn on<'r>(&self, roster: &'r Roster) -> Vec<&'r Student> {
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

/// A folder counts for more than the file's own name, which a friend's file keeps.
fn named_by_path<'r>(origin: &Origin, roster: &'r Roster) -> Option<&'r Student> {
    let (file, folders) = origin.parts.split_last()?;
    let mut parts = folders.iter().rev().chain([file]);
    parts.find_map(|part| roster.with_id(part).or_else(|| roster.with_id(stem(part))))
}

/// For a name such as `hw1-ada (2)`.
fn only_student_in<'r>(stem: &str, roster: &'r Roster) -> Option<&'r Student> {
    let mut students = stem.split(['-', '_', ' ']).filter_map(|word| roster.with_id(word));
    students.next().filter(|&first| students.all(|other| other == first))
}

/// Without its extension, and a `.puz` before that.
fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case("puz")).map_or(stem, |it| it.0)
}
