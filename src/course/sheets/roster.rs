//! Who is in the class.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::sheet::{Row, Sheet, from_text, squashed};
use crate::eval::student_id;
use crate::wording::brief;

const ID_HEADINGS: [&str; 13] = [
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
const EMAIL_HEADINGS: [&str; 2] = ["Email address", "Email"];
const NAME_HEADINGS: [&str; 5] = ["Student", "Students", "Full name", "Name", "Student name"];
const FIRST_NAME_HEADINGS: [&str; 2] = ["First name", "Given name"];
const LAST_NAME_HEADINGS: [&str; 3] = ["Last name", "Surname", "Family name"];

pub struct Roster {
    pub students: Vec<Student>,
    /// The heading of the column that the ids came from, if there was a choice.
    pub id_column: Option<String>,
    /// Whether it surely has the numbers by which Canvas names every sender. A teacher's own sheet
    /// may also have `Student`, `ID` and `Section`.
    pub is_from_canvas: bool,
    by_id: HashMap<String, usize>,
    by_alias: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

#[derive(PartialEq)]
pub struct Student {
    /// As the roster spells it.
    pub id: String,
    /// What its other columns of ids and addresses hold, in lower case.
    pub aliases: Vec<String>,
    /// The number in the names of Canvas's downloads.
    pub canvas_id: Option<String>,
    /// The letters of the name, with the given name first and with it last.
    names: Vec<String>,
    /// The [`words`] of the name and of the id.
    words: Vec<String>,
}

impl Student {
    /// Whether a name, as someone typed it, shares a word with this student's name or id.
    pub fn may_be_called(&self, typed: &str) -> bool {
        words(typed).any(|word| self.words.contains(&word))
    }
}

/// In lower case, and without initials.
fn words(name: &str) -> impl Iterator<Item = String> {
    name.split([' ', ',', '.', '-', '_']).map(squashed).filter(|word| word.len() > 1)
}

impl Roster {
    pub fn read(bytes: &[u8], id_column: Option<&str>) -> Result<Self> {
        let mut sheet = Sheet::read(bytes, |row| is_header(row, id_column))?;
        let is_list = sheet.rows.iter().all(|row| row.filled().count() == 1 || is_comment(row));
        let is_title = |row: &Row| is_comment(row) || row.quoted().contains(' ');
        // In a plain list, a student may be called what a column could be.
        if is_list && !sheet.rows[..sheet.header.unwrap_or(0)].iter().all(is_title) {
            sheet.header = None;
        }
        let header = sheet.header.map(|header| sheet.rows[header].clone()).unwrap_or_default();
        let rows: Vec<_> = sheet.body().iter().filter(|row| is_student(&header, row)).collect();
        let first = rows.first().context("it lists no students")?;
        let column = match id_column {
            Some(heading) => header.column(heading).with_context(|| {
                let top = if sheet.header.is_some() { &header } else { &sheet.rows[0] };
                format!("it has no column `{heading}`; its columns are {}", top.quoted())
            })?,
            None if is_list => first.filled().next().unwrap_or_default(),
            None => settled_column(&header, &rows)?,
        };
        if !is_list {
            sheet.check_widths()?;
        }
        let mut roster = Self {
            students: Vec::new(),
            id_column: (!is_list).then(|| header.cell(column).to_owned()),
            is_from_canvas: is_canvas(&header) && header.column("SIS Login ID").is_some(),
            by_id: HashMap::new(),
            by_alias: HashMap::new(),
            by_name: HashMap::new(),
        };
        let columns = Columns::of(&header);
        for row in rows {
            let added = columns.student(row, column).and_then(|student| roster.add(student));
            added.with_context(|| format!("line {}", row.line))?;
        }
        Ok(roster)
    }

    fn add(&mut self, student: Student) -> Result<()> {
        let (id, index) = (student_id(&student.id), self.students.len());
        if let Some(&earlier) = self.by_id.get(&id) {
            let earlier = &self.students[earlier];
            let is_repeat =
                (&earlier.names, &earlier.aliases) == (&student.names, &student.aliases);
            ensure!(is_repeat, "another student above also has the id `{}`", brief(&student.id));
            return Ok(());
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
        self.students.push(student);
        Ok(())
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
}

/// Where a sheet says who each row is about.
pub(super) struct Columns {
    /// Ids and then addresses.
    pub ids: Vec<usize>,
    canvas_id: Option<usize>,
    name: Option<usize>,
    name_parts: Option<(usize, usize)>,
}

impl Columns {
    pub fn of(header: &Row) -> Self {
        let first = |headings: &[&str]| columns(header, headings).first().copied();
        Self {
            ids: [columns(header, &ID_HEADINGS), columns(header, &EMAIL_HEADINGS)].concat(),
            canvas_id: header.column("ID").filter(|_| is_canvas(header)),
            name: first(&NAME_HEADINGS),
            name_parts: first(&FIRST_NAME_HEADINGS).zip(first(&LAST_NAME_HEADINGS)),
        }
    }

    fn student(&self, row: &Row, id_column: usize) -> Result<Student> {
        let id = from_text(row.cell(id_column));
        ensure!(!id.is_empty(), "this student has no id; fill it in, or use --id-column");
        ensure!(!id.contains(['\r', '\n']), "an id runs over several lines; is a `\"` left open?");
        ensure!(
            !is_rounded_number(id),
            "a spreadsheet has rounded the id `{id}`; format the column as text, and export again"
        );
        let whole = self.name.map_or("", |column| row.cell(column));
        let (given, family) = match self.name_parts {
            Some((given, family)) => (row.cell(given), row.cell(family)),
            None => whole.split_once(',').map_or((whole, ""), |(family, given)| (given, family)),
        };
        let names = [[given, family], [family, given]].map(|parts| squashed(&parts.concat()));
        let aliases = self.ids.iter().map(|&column| student_id(row.cell(column)));
        Ok(Student {
            id: id.to_owned(),
            aliases: aliases.filter(|alias| !alias.is_empty()).collect(),
            canvas_id: self.canvas_id.map(|column| unpadded(row.cell(column)).to_owned()),
            names: names.into_iter().filter(|name| !name.is_empty()).collect(),
            words: [given, family, before_at(id)].into_iter().flat_map(words).collect(),
        })
    }
}

fn columns(header: &Row, headings: &[&str]) -> Vec<usize> {
    headings.iter().flat_map(|heading| header.columns_named(heading)).collect()
}

pub(super) fn is_header(row: &Row, id_column: Option<&str>) -> bool {
    let known = [&ID_HEADINGS[..], &EMAIL_HEADINGS, &NAME_HEADINGS, &LAST_NAME_HEADINGS];
    let mut headings = known.into_iter().flatten().copied().chain(id_column);
    !is_comment(row) && headings.any(|heading| row.column(heading).is_some())
}

fn is_canvas(header: &Row) -> bool {
    let has = |heading| header.column(heading).is_some();
    // Canvas can put `LastName` and `FirstName` in place of `Student`.
    has("ID") && has("Section") && (has("Student") || has("SIS Login ID"))
}

fn is_comment(row: &Row) -> bool {
    row.cell(0).starts_with("# ")
}

/// Canvas has rows for its settings and for its test student.
fn is_student(header: &Row, row: &Row) -> bool {
    let under = |heading| header.column(heading).map_or("", |column| row.cell(column));
    let name = squashed(&["Student", "LastName", "FirstName"].map(under).concat());
    let is_extra = is_canvas(header)
        && (["ID", "SIS User ID", "SIS Login ID"].map(under) == [""; 3]
            || matches!(name.as_str(), "studenttest" | "teststudent"));
    !is_extra && !is_comment(row) && row.cells != header.cells
}

/// The column of ids, where the header leaves no doubt.
fn settled_column(header: &Row, rows: &[&Row]) -> Result<usize> {
    ensure!(
        !header.cells.is_empty(),
        "it has several columns, and no header that says which has the ids; \
         head that column `id`, or name its heading with --id-column"
    );
    let is_moodle = header.column("Email address").is_some()
        && !columns(header, &["Identifier", "ID number", "Username"]).is_empty();
    let is_used = |&column: &usize| rows.iter().any(|row| !row.cell(column).is_empty());
    let is_full = |&column: &usize| rows.iter().all(|row| !row.cell(column).is_empty());
    let exported = if is_canvas(header) {
        columns(header, &["SIS Login ID", "ID"]).into_iter().find(is_used)
    } else {
        let usual = columns(header, &["Username", "ID number", "Email address"]);
        usual.into_iter().find(is_full).filter(|_| is_moodle)
    };
    let groups = [&ID_HEADINGS[..], &EMAIL_HEADINGS, &["Student"]];
    let mut candidates = groups
        .into_iter()
        .map(|headings| columns(header, headings).into_iter().filter(is_used).collect::<Vec<_>>());
    match (exported, candidates.find(|found| !found.is_empty()).as_deref()) {
        (Some(column), _) | (None, Some(&[column])) => Ok(column),
        _ => bail!("choose its column of ids with --id-column, from {}", header.quoted()),
    }
}

/// A spreadsheet drops the zeros in front of a number, and pandas adds `.0` after it.
pub(super) fn unpadded(id: &str) -> &str {
    let digits = id.strip_suffix(".0").unwrap_or(id);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    Some(digits.trim_start_matches('0')).filter(|rest| is_number && !rest.is_empty()).unwrap_or(id)
}

fn before_at(address: &str) -> &str {
    address.split('@').next().unwrap_or_default()
}

/// Such as `1.23E+11`.
fn is_rounded_number(id: &str) -> bool {
    id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
