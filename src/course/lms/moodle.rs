//! Moodle. Its own source makes the names in `mod/assign/classes/downloader.php`, and the grading
//! worksheet in `mod/assign/gradingtable.php`. It translates every heading, so a worksheet is known
//! by its shape.

use super::{Label, Sender, System, is_number, split_number};
use crate::course::points::Points;
use crate::course::sheets::{Layout, MarkColumn, Roster, Row, squashed};

pub struct Moodle;

/// Each list is as [`squashed`] gives it, in the languages that are known.
const PARTICIPANT: &str =
    "participant participante partecipante partaidea teilnehmerin deelnemer участник";
const YES: &str = "yes ja oui sí si sì sim bai tak ano igen kyllä evet да так ναι はい 是 예";
const NO: &str = "no nein non não nee nej nei ez nie ne nem ei hayır нет ні όχι いいえ 否 아니오";
/// What follows the name of a column of points in an export of the gradebook.
const REAL: &str = "real punkte brut echt";

const EMAIL_HEADINGS: [&str; 6] = [
    "Email address",
    "E-Mail-Adresse",
    "Adresse de courriel",
    "Dirección de correo",
    "Indirizzo email",
    "Adreça electrònica",
];
/// In the order in which they are preferred.
const ID_HEADINGS: [&str; 4] = ["Username", "ID number", "ID-Nummer", "Número de ID"];
const NAME_HEADINGS: [&str; 4] =
    ["Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo"];
const NAME_PART_HEADINGS: [(&str, &str); 3] =
    [("Vorname", "Nachname"), ("Prénom", "Nom"), ("Nombre", "Apellido(s)")];

impl System for Moodle {
    /// For `NAME_N_assignsubmission_…`. N is a participant's number, or a group's.
    fn label<'r>(&self, name: &str, roster: &'r Roster) -> Option<Label<'r>> {
        let (head, _) = name.split_once("_assignsubmission_")?;
        let sender = match head.rsplit_once('_').filter(|(_, number)| is_number(number)) {
            Some((name, number)) => sender(name, number, roster),
            // Only the group of those who are in no group has no number.
            None => Sender::named(head, roster),
        };
        Some(sender.on_time())
    }

    fn is_header(&self, row: &Row) -> bool {
        !row.columns(&EMAIL_HEADINGS).is_empty()
    }

    fn describe(&self, header: &Row, body: &[Row], layout: &mut Layout) {
        for index in header.filled() {
            let split = MarkColumn::split(header.cell(index));
            if let Some((title, _)) = split.filter(|(_, suffix)| is_among(suffix, REAL)) {
                let after_kind = title.split_once([':', '：']).map(|(_, name)| name);
                let titles = [title].into_iter().chain(after_kind).map(String::from).collect();
                layout.marks.push(MarkColumn { index, titles, maximum: None });
            }
        }
        let pair = |(given, family)| header.column(given).zip(header.column(family));
        layout.name_parts = layout.name_parts.or(NAME_PART_HEADINGS.into_iter().find_map(pair));
        layout.name = layout.name.or(header.columns(&NAME_HEADINGS).first().copied());
        let mut emails = header.columns(&EMAIL_HEADINGS);
        describe_worksheet(header, body, layout, &mut emails);
        let ids = header.columns(&ID_HEADINGS);
        let usual = [ids.clone(), emails.clone()].concat();
        let is_export = !ids.is_empty() || header.column("Identifier").is_some();
        if layout.participant.is_some() || !emails.is_empty() && is_export {
            let is_full = |&column: &usize| body.iter().all(|row| !row.cell(column).is_empty());
            layout.prefer(usual.iter().copied().filter(is_full).collect(), body);
        }
        layout.ids.extend(usual.into_iter().chain(layout.participant));
    }
}

fn sender<'r>(name: &str, number: &str, roster: &'r Roster) -> Sender<'r> {
    let participant = roster.participant(number);
    let is_hidden = |name: &str| {
        let word = participant.and_then(|it| split_number(it.participant.as_deref()?));
        is_among(name, PARTICIPANT)
            || word.is_some_and(|(word, _)| squashed(word) == squashed(name))
    };
    // Older releases give each member a copy of a group's file, under `GROUP-NAME`.
    let copy = name.match_indices('-').find_map(|(dash, _)| {
        let (team, own) = (roster.team(&name[..dash])?, &name[dash + 1..]);
        let mut members = team.members.iter().copied();
        let member = match participant {
            Some(it) => members.find(|&member| member == it && (is_hidden(own) || it.goes_by(own))),
            None => members.find(|member| roster.with_name(own).eq([*member])),
        };
        member.map(|member| Sender::Team(team, Some(member)))
    });
    let named = copy.unwrap_or_else(|| Sender::named(name, roster));
    // The number counts only if the name agrees, since a group may have the number of any student.
    match participant {
        _ if matches!(named, Sender::Team(..)) => named,
        Some(student) if is_hidden(name) || roster.is_name_of(student, name) => {
            Sender::Student(vec![student])
        }
        None if is_hidden(name) => Sender::Anonymous(Some(number.to_owned())),
        _ => named,
    }
}

/// A worksheet starts with the participant, and has the grade just before its maximum. Whether the
/// grade can be changed comes next, or after the state of the marking workflow.
fn describe_worksheet(header: &Row, body: &[Row], layout: &mut Layout, emails: &mut Vec<usize>) {
    let Some(first) = body.first() else { return };
    let all = |column, test: &dyn Fn(&str) -> bool| body.iter().all(|row| test(row.cell(column)));
    let identifier = header.column("Identifier").unwrap_or(0);
    let word = split_number(first.cell(identifier)).map_or("", |(word, _)| word);
    let is_numbered = word.len() > "s00".len()
        && all(identifier, &|cell| split_number(cell).is_some_and(|it| it.0 == word));
    let is_maximum = |&column: &usize| {
        let written = first.cell(column);
        column > 2 && Points::parse(written).is_some() && all(column, &|cell| cell == written)
    };
    let is_yes_or_no = |&it: &usize| all(it, &|cell| is_among(cell, YES) || is_among(cell, NO));
    let by_shape =
        header.filled().filter(|_| is_numbered).filter(is_yes_or_no).find_map(|column| {
            Some(((column.saturating_sub(2)..column).rfind(is_maximum)?, column))
        });
    let (maximum, changeable) = by_shape.unzip();
    let grade = header.column("Grade").or(maximum.map(|maximum| maximum - 1));
    if let Some((index, maximum)) = grade.zip(header.column("Maximum grade").or(maximum)) {
        let maximum = Some(first.cell(maximum).to_owned());
        layout.marks.push(MarkColumn { index, titles: Vec::new(), maximum });
        layout.only_marks = Some(index);
    }
    if let Some(column) = header.column("Grade can be changed").or(changeable) {
        let locked = body.iter().filter(|row| is_among(row.cell(column), NO));
        layout.locked_lines.extend(locked.map(|row| row.line));
    }
    if is_numbered && (by_shape.is_some() || is_among(word, PARTICIPANT)) {
        layout.participant = Some(identifier);
        let is_address = |cell: &str| cell.contains('@') && !cell.contains(' ');
        emails.extend(header.filled().filter(|&column| all(column, &is_address)));
        // The full name is second, unless the worksheet hides who the participants are.
        if by_shape.is_some() && emails.iter().any(|&column| column > 1) {
            layout.name.get_or_insert(1);
        }
    }
}

fn is_among(text: &str, words: &str) -> bool {
    let text = squashed(text);
    words.split(' ').any(|word| word == text)
}
