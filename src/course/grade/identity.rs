//! Whose file it is, by its sender and its `student` line.

use super::origin::{Origin, Uploader};
use super::paper::{Flag, Group, Paper, Unchecked};
use crate::course::lms::{self, Sender};
use crate::course::sheets::{Roster, Student};
use crate::eval::student_id;
use crate::wording::brief;

pub struct Identity<'r> {
    /// It has no marks yet.
    pub paper: Paper,
    /// Those on the roster whose handout it may rightly be.
    pub owners: Vec<&'r Student>,
}

/// `line` is the file's `student` line.
pub fn identify<'r>(
    origin: &Origin,
    line: Option<&str>,
    roster: Option<&'r Roster>,
    uploaders: &[Uploader],
) -> Identity<'r> {
    let student_line = line.map(String::from);
    let mut paper = Paper { path: Some(origin.path.clone()), student_line, ..Paper::default() };
    let line = line.filter(|line| !line.is_empty());
    let Some(roster) = roster else {
        let is_named = read_label(origin, &Roster::default(), &mut paper).is_some();
        paper.unchecked = is_named.then_some(Unchecked::NoRoster);
        paper.student = unlisted(origin, line, &paper);
        return Identity { paper, owners: Vec::new() };
    };
    let sender = read_label(origin, roster, &mut paper).filter(|_| uploaders.is_empty());
    let mut senders = match &sender {
        Some(Sender::Student(students)) => students.clone(),
        Some(Sender::Team(team, _)) => team.members.clone(),
        Some(Sender::Unknown { number_of: Some(student), .. }) => vec![*student],
        _ => uploaders.iter().flat_map(|uploader| uploader.on(roster)).collect(),
    };
    let is_named = !matches!(sender, None | Some(Sender::Anonymous(_))) || !uploaders.is_empty();
    paper.unchecked = (senders.is_empty() && is_named).then_some(Unchecked::NotOnRoster);
    if senders.is_empty() {
        senders.extend(origin.named_after(roster));
    }
    if senders.is_empty() {
        paper.unchecked.get_or_insert(Unchecked::NoSender);
    }
    let named = line.and_then(|line| roster.known_as(line));
    let is_senders = named.is_some_and(|named| senders.contains(&named));
    let student = match senders[..] {
        _ if let Some(Sender::Team(team, copy)) = &sender => copy.or(team.members.first().copied()),
        _ if is_senders => named,
        [] if line.is_none() => origin.only_student_in_stem(roster),
        [] => named,
        [only] => Some(only),
        // Gradescope's group has a first member, but namesakes cannot be told apart.
        [first, ..] => (!uploaders.is_empty()).then_some(first),
    };
    paper.student = student.map_or_else(|| unlisted(origin, line, &paper), |it| student_id(&it.id));
    paper.is_anonymous |= roster.is_blind && student.is_some();

    if let Some(Sender::Team(team, copy)) = &sender {
        let others = team.members.iter().skip(1).filter(|_| copy.is_none());
        let others = others.map(|member| student_id(&member.id)).collect();
        paper.group = Some(Group { name: team.name.to_owned(), others });
    }

    // A blind roster has no ids, so it cannot show that a line is another student's.
    let can_check = !senders.is_empty() && (named.is_some() || !roster.is_blind);
    let group = paper.group.as_ref().map(|group| student_id(&group.name));
    let foreign = line.filter(|&line| can_check && !is_senders && Some(line) != group.as_deref());
    let doubt = match (&sender, foreign) {
        // The line may well be another member's.
        (Some(Sender::Unknown { name, number_of }), _)
            if number_of.is_some() || may_be_group(name, student, roster) =>
        {
            Some(Doubt::UnknownGroup(name))
        }
        (_, Some(line)) => Some(Doubt::ForeignLine(line)),
        _ if student.is_none() => Some(Doubt::NotOnRoster),
        (Some(Sender::Outsider), _) if senders.is_empty() => Some(Doubt::Outsider),
        _ => None,
    };
    paper.flags.extend(doubt.map(|doubt| doubt.flag(&brief(&paper.student))));
    let owners = if paper.group.is_some() { senders } else { student.into_iter().collect() };
    Identity { paper, owners }
}

/// Why a file may not be the student's.
enum Doubt<'a> {
    UnknownGroup(&'a str),
    ForeignLine(&'a str),
    Outsider,
    NotOnRoster,
}

impl Doubt<'_> {
    fn flag(self, student: &str) -> (Flag, String) {
        match self {
            Self::UnknownGroup(name) => (
                Flag::UnknownGroup,
                format!(
                    "it was handed in as `{}`, which is no student or group on the roster; a \
                     group's members get its marks only if the roster has a `Group` column",
                    brief(name)
                ),
            ),
            Self::ForeignLine(line) => (
                Flag::StudentMismatch,
                format!("its `student` line says `{}`, who did not hand it in", brief(line)),
            ),
            Self::Outsider => (
                Flag::StudentMismatch,
                format!("it is `{student}`'s file, but its sender is not on the roster"),
            ),
            Self::NotOnRoster => {
                (Flag::UnknownStudent, format!("`{student}` is not on the roster"))
            }
        }
    }
}

/// Notes on the paper what a download's names say of it, and returns its sender.
fn read_label<'r>(origin: &Origin, roster: &'r Roster, paper: &mut Paper) -> Option<Sender<'r>> {
    let label = lms::label(&origin.parts, roster)?;
    if label.late {
        paper.flags.insert(Flag::Late, "Canvas marked it as late".into());
    }
    if let Sender::Anonymous(Some(number)) = &label.sender {
        (paper.participant, paper.is_anonymous) = (Some(number.clone()), true);
    }
    Some(label.sender)
}

/// What to call a student who is on no roster.
fn unlisted(origin: &Origin, line: Option<&str>, paper: &Paper) -> String {
    let by_number = paper.participant_name().filter(|_| line.is_none());
    by_number.unwrap_or_else(|| student_id(line.unwrap_or(origin.stem())))
}

/// Whether a sender's name cannot be that of the student who would get the marks. A bare list of ids
/// has no names to tell by.
fn may_be_group(name: &str, student: Option<&Student>, roster: &Roster) -> bool {
    // Moodle's worksheet spells a name as its downloads do, but another roster may not.
    let is_alike = |student: &Student| student.participant.is_none() && student.may_be_called(name);
    let differs = |student: &Student| {
        !(student.goes_by(name) || is_alike(student)) || roster.names_more_than(student, name)
    };
    roster.is_blind || roster.has_names() && student.is_some_and(differs)
}
