//! What the columns and rows of a roster or a gradebook hold.

use std::collections::HashSet;

use anyhow::Result;

use super::sheet::{Row, Sheet, from_text, squashed};
use crate::course::lms;

pub const ID_HEADINGS: [&str; 13] = [
    "SIS Login ID",
    "Username",
    "Login",
    "Login ID",
    "NetID",
    "User ID",
    "Student ID",
    "Student number",
    "SID",
    "ID",
    "ID number",
    "SIS User ID",
    "Identifier",
];
pub const EMAIL_HEADINGS: [&str; 2] = ["Email address", "Email"];
const NAME_HEADINGS: [&str; 5] = ["Student", "Students", "Full name", "Name", "Student name"];
const FIRST_NAME_HEADINGS: [&str; 2] = ["First name", "Given name"];
const LAST_NAME_HEADINGS: [&str; 3] = ["Last name", "Surname", "Family name"];
pub const GROUP_HEADINGS: [&str; 13] = [
    "Group",
    "Group name",
    "Team",
    "Team name",
    "Gruppe",
    "Groupe",
    "Grupo",
    "Gruppo",
    "Groep",
    "Grupp",
    "Grup",
    "Группа",
    "群组",
];

/// Columns are given by their indices, and rows by their lines.
#[derive(Default)]
pub struct Layout {
    /// Every column of ids or addresses.
    pub ids: Vec<usize>,
    /// The one that the system which made the sheet knows its students by.
    pub preferred_id: Option<usize>,
    /// What that system writes before every id.
    pub id_prefix: &'static str,
    pub canvas_id: Option<usize>,
    /// Whether it surely has the numbers by which Canvas names every sender. A teacher's own sheet
    /// may also have `Student`, `ID` and `Section`.
    pub is_from_canvas: bool,
    /// Whether it has the names by which Blackboard names every sender.
    pub has_usernames: bool,
    /// Moodle's `Participant 11`.
    pub participant: Option<usize>,
    pub name: Option<usize>,
    /// The given name and the family name.
    pub name_parts: Option<(usize, usize)>,
    pub group: Option<usize>,
    pub marks: Vec<MarkColumn>,
    /// The column of marks in a sheet that is about one assignment, and does not name it.
    pub only_marks: Option<usize>,
    /// Rows that are about no student.
    pub extra_lines: HashSet<usize>,
    /// Rows whose marks cannot be changed.
    pub locked_lines: HashSet<usize>,
}

/// What one system can tell of a column that may hold marks.
pub struct MarkColumn {
    pub index: usize,
    /// What its heading may call the assignment.
    pub titles: Vec<String>,
    /// As it is written.
    pub maximum: Option<String>,
}

impl MarkColumn {
    /// `hw1 (501)` is `hw1 ` and `501`, of which the second is [`squashed`].
    pub fn split(heading: &str) -> Option<(&str, String)> {
        heading.rsplit_once(['(', '（']).map(|(title, suffix)| (title, squashed(suffix)))
    }
}

impl Layout {
    /// Reads a sheet, and finds its header if it has one.
    pub fn read(bytes: &[u8], id_column: Option<&str>) -> Result<(Sheet, Self)> {
        let mut sheet = Sheet::read(bytes, |row| is_header(row, id_column))?;
        if sheet.header.is_none() && !sheet.rows.is_empty() {
            // A Moodle worksheet shows by its cells what it is, in whatever language it is headed.
            sheet.header = Some(0);
            sheet.header = Self::of(&sheet).only_marks.and(sheet.header);
        }
        let layout = Self::of(&sheet);
        Ok((sheet, layout))
    }

    pub fn of(sheet: &Sheet) -> Self {
        let Some(header) = sheet.header.map(|it| &sheet.rows[it]) else { return Self::default() };
        let first = |headings: &[&str]| header.columns(headings).first().copied();
        let mut layout = Self {
            ids: [header.columns(&ID_HEADINGS), header.columns(&EMAIL_HEADINGS)].concat(),
            name: first(&NAME_HEADINGS),
            name_parts: first(&FIRST_NAME_HEADINGS).zip(first(&LAST_NAME_HEADINGS)),
            group: first(&GROUP_HEADINGS),
            ..Self::default()
        };
        lms::describe(sheet, &mut layout);
        let mut seen = HashSet::new();
        layout.ids.retain(|&column| seen.insert(column));
        layout
    }

    /// Takes the ids from the first of these columns that has any.
    pub fn prefer(&mut self, columns: Vec<usize>, body: &[Row]) {
        let students = || body.iter().filter(|row| !self.extra_lines.contains(&row.line));
        let is_used = |&column: &usize| students().any(|row| !self.id(row, column).is_empty());
        self.preferred_id = columns.into_iter().find(is_used).or(self.preferred_id);
    }

    pub fn id<'a>(&self, row: &'a Row, column: usize) -> &'a str {
        let cell = from_text(row.cell(column));
        cell.strip_prefix(self.id_prefix).unwrap_or(cell)
    }

    /// Whether it knows its students only as Moodle's participants.
    pub fn is_blind(&self) -> bool {
        self.participant.is_some() && self.ids.len() == 1 && self.name.is_none()
    }
}

fn is_header(row: &Row, id_column: Option<&str>) -> bool {
    let known = [&ID_HEADINGS[..], &EMAIL_HEADINGS, &NAME_HEADINGS, &LAST_NAME_HEADINGS];
    let mut headings = known.into_iter().flatten().copied().chain(id_column);
    !row.is_comment() && (headings.any(|it| row.column(it).is_some()) || lms::is_header(row))
}
