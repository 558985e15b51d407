//! Who is in the class.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::layout::{EMAIL_HEADINGS, GROUP_HEADINGS, ID_HEADINGS, Layout};
use super::sheet::{Row, squashed};
use super::student::{Student, before_at, unpadded};
use crate::course::lms::split_number;
use crate::eval::student_id;
use crate::wording::brief;

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// The heading of the column that the ids came from, if there was a choice.
    pub id_column: Option<String>,
    /// Whether it surely has the numbers by which Canvas names every sender.
    pub is_from_canvas: bool,
    /// Whether it knows its students only as Moodle's participants.
    pub is_blind: bool,
    pub has_usernames: bool,
    by_id: HashMap<String, usize>,
    by_alias: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    by_participant: HashMap<String, usize>,
    /// Each group's name and members, by the letters of that name, which may be another's too.
    groups: HashMap<String, Vec<(String, Vec<usize>)>>,
}

/// A group of students who hand in one file.
pub struct Team<'r> {
    pub name: &'r str,
    pub members: Vec<&'r Student>,
}

impl Roster {
    pub fn read(bytes: &[u8], id_column: Option<&str>) -> Result<Self> {
        let (mut sheet, mut layout) = Layout::read(bytes, id_column)?;
        let is_list = sheet.rows.iter().all(|row| row.filled().count() == 1 || row.is_comment());
        let is_title = |row: &Row| row.is_comment() || row.quoted().contains(' ');
        // In a plain list, a student may be called what a column could be.
        if is_list && !sheet.rows[..sheet.header.unwrap_or(0)].iter().all(is_title) {
            (sheet.header, layout) = (None, Layout::default());
        }
        let header = sheet.header.map(|header| sheet.rows[header].clone()).unwrap_or_default();
        let is_student = |row: &&Row| !layout.extra_lines.contains(&row.line);
        let rows: Vec<_> = sheet.records().filter(is_student).collect();
        let first = rows.first().context("it lists no students")?;
        let column = match id_column {
            Some(heading) => header.column(heading).with_context(|| {
                let top = if sheet.header.is_some() { &header } else { &sheet.rows[0] };
                format!("it has no column `{heading}`; its columns are {}", top.quoted())
            })?,
            None if is_list => first.filled().next().unwrap_or_default(),
            None => settled_column(&header, &rows, &layout)?,
        };
        if !is_list {
            sheet.check_widths()?;
        }
        let mut roster = Self {
            id_column: (!is_list).then(|| header.cell(column).to_owned()),
            is_from_canvas: layout.is_from_canvas,
            has_usernames: layout.has_usernames,
            is_blind: layout.is_blind(),
            ..Self::default()
        };
        for row in rows {
            let added = Student::read(row, &layout, column).and_then(|student| roster.add(student));
            let index = added.with_context(|| format!("line {}", row.line))?;
            roster.join(index, layout.group.map_or("", |column| row.cell(column)));
        }
        Ok(roster)
    }

    /// Returns the student's index.
    fn add(&mut self, student: Student) -> Result<usize> {
        let (id, index) = (student_id(&student.id), self.students.len());
        if let Some(&index) = self.by_id.get(&id) {
            let earlier = &self.students[index];
            let is_repeat =
                (&earlier.names, &earlier.aliases) == (&student.names, &student.aliases);
            ensure!(is_repeat, "another student above also has the id `{}`", brief(&student.id));
            return Ok(index);
        }
        let list_under = |indices: &mut Vec<usize>| {
            indices.extend((indices.last() != Some(&index)).then_some(index));
        };
        for alias in student.aliases.iter().chain([&id]) {
            for form in [alias, before_at(alias)] {
                list_under(self.by_alias.entry(unpadded(form).to_owned()).or_default());
            }
        }
        for name in &student.names {
            list_under(self.by_name.entry(name.clone()).or_default());
        }
        self.by_id.insert(id, index);
        if let Some((_, number)) = student.participant.as_deref().and_then(split_number) {
            self.by_participant.insert(number.to_owned(), index);
        }
        self.students.push(student);
        Ok(index)
    }

    fn join(&mut self, student: usize, group: &str) {
        // An empty cell or a dash is no group.
        let letters = squashed(group);
        if letters.is_empty() {
            return;
        }
        let alike = self.groups.entry(letters).or_default();
        match alike.iter_mut().find(|(name, _)| student_id(name) == student_id(group)) {
            Some((_, members)) => members.extend((!members.contains(&student)).then_some(student)),
            None => alike.push((group.to_owned(), vec![student])),
        }
    }

    pub fn with_id(&self, id: &str) -> Option<&Student> {
        self.by_id.get(&student_id(id)).map(|&index| &self.students[index])
    }

    /// The student with this id, or else the only one with this other id or address.
    pub fn known_as(&self, id: &str) -> Option<&Student> {
        self.with_id(id).or_else(|| match self.with_alias(id).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => None,
        })
    }

    pub fn with_alias(&self, alias: &str) -> impl Iterator<Item = &Student> {
        let found = self.by_alias.get(unpadded(&student_id(alias)));
        found.into_iter().flatten().map(|&index| &self.students[index])
    }

    pub fn with_name(&self, name: &str) -> impl Iterator<Item = &Student> {
        let found = self.by_name.get(&squashed(name));
        found.into_iter().flatten().map(|&index| &self.students[index])
    }

    /// The student with this number in a Moodle worksheet.
    pub fn participant(&self, number: &str) -> Option<&Student> {
        self.by_participant.get(number).map(|&index| &self.students[index])
    }

    pub fn has_names(&self) -> bool {
        !self.by_name.is_empty()
    }

    /// Whether a name in a download is this student's, and not a group's that holds it.
    pub fn is_name_of(&self, student: &Student, name: &str) -> bool {
        student.goes_by(name) && !self.names_more_than(student, name)
    }

    /// Whether a name has a classmate's in it beside this student's, or a word such as `team`.
    pub fn names_more_than(&self, student: &Student, name: &str) -> bool {
        let rest = student.rest_of(name);
        let is_in_rest = |word: &String| word.len() > 2 && rest.contains(word);
        // One word of a classmate's name may be this student's middle name.
        let is_named = |other: &Student| {
            let shared = other.words.iter().filter(|word| is_in_rest(word)).count();
            shared > 1 || shared == 1 && !student.goes_by(name)
        };
        !rest.trim().is_empty()
            && (GROUP_HEADINGS.iter().any(|word| is_in_rest(&squashed(word)))
                || self.students.iter().any(|other| other != student && is_named(other)))
    }

    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// Takes the groups of another list of the same class.
    pub fn adopt_groups(&mut self, other: &Self) -> Result<()> {
        for (group, members) in other.groups.values().flatten() {
            for member in members.iter().map(|&index| &other.students[index]) {
                let ids = [&member.id].into_iter().chain(&member.aliases);
                let own = ids.flat_map(|id| [id, before_at(id)]).find_map(|id| self.known_as(id));
                let own = own.with_context(|| {
                    format!("`{}` of `{}` is not on the roster", brief(&member.id), brief(group))
                })?;
                self.join(self.by_id[&student_id(&own.id)], group);
            }
        }
        Ok(())
    }

    /// The group that a name means, which in a download may have lost its punctuation.
    pub fn team(&self, name: &str) -> Option<Team<'_>> {
        let mut alike: Vec<_> = self.teams_like(name).collect();
        if alike.len() > 1 {
            let spelling = |name: &str| student_id(&name.replace('_', " "));
            alike.retain(|team| spelling(team.name) == spelling(name));
        }
        alike.pop().filter(|_| alike.is_empty())
    }

    /// The group of this name that a student is in.
    pub fn team_of(&self, student: &Student, name: &str) -> Option<Team<'_>> {
        self.teams_like(name).find(|team| team.members.contains(&student))
    }

    fn teams_like(&self, name: &str) -> impl Iterator<Item = Team<'_>> + use<'_> {
        self.groups.get(&squashed(name)).into_iter().flatten().map(|(name, members)| Team {
            name,
            members: members.iter().map(|&index| &self.students[index]).collect(),
        })
    }
}

/// The column of ids, where the header leaves no doubt.
fn settled_column(header: &Row, rows: &[&Row], layout: &Layout) -> Result<usize> {
    ensure!(
        !header.cells.is_empty(),
        "it has several columns, and no header that says which has the ids; \
         head that column `id`, or name its heading with --id-column"
    );
    let is_used = |&column: &usize| rows.iter().any(|row| !row.cell(column).is_empty());
    let kinds = [&ID_HEADINGS[..], &EMAIL_HEADINGS, &["Student"]].map(|it| header.columns(it));
    let mut candidates = kinds
        .into_iter()
        .chain([layout.ids.clone()])
        .map(|columns| columns.into_iter().filter(is_used).collect::<Vec<_>>());
    match (layout.preferred_id, candidates.find(|found| !found.is_empty()).as_deref()) {
        (Some(column), _) | (None, Some(&[column])) => Ok(column),
        _ => bail!("choose its column of ids with --id-column, from {}", header.quoted()),
    }
}
