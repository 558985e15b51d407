//! The review file: what needs a person goes out, and their marks come back. It is a stored format,
//! described in docs/grading.md, which every later release must read.

mod entries;
mod keys;

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use self::entries::Entries;
use self::keys::{ALL, Keys, Target};
use super::sheet::{Row, Sheet, as_text, from_text};
use crate::course::grade::{Class, Mark};
use crate::course::points::Points;
use crate::encoding;
use crate::wording::{brief, clipped, counted};

const HEADINGS: [&str; 10] = [
    "student",
    "exercise",
    "reason",
    "answer",
    "details",
    "automatic",
    "max_points",
    "points",
    "comment",
    "key",
];
const STUDENT: usize = 0;
const EXERCISE: usize = 1;
const REASON: usize = 2;
const POINTS: usize = 7;
const COMMENT: usize = 8;
const KEY: usize = 9;

/// A spreadsheet's cell holds 32,767 units of UTF-16.
const LONGEST_CELL: usize = 16_000;

pub struct ReviewFile {
    sheet: Sheet,
    /// Where each of [`HEADINGS`] is.
    columns: [usize; HEADINGS.len()],
}

pub struct Reviewed {
    pub bytes: Vec<u8>,
    /// How many rows have no points yet.
    pub open: usize,
    pub warnings: Vec<String>,
}

impl ReviewFile {
    /// Whether a file has the header of one, even if the rest cannot be read.
    pub fn is_one(bytes: &[u8]) -> bool {
        let text = encoding::decode(bytes).0;
        Sheet::read(text.as_bytes(), is_header).is_ok_and(|sheet| sheet.header.is_some())
    }

    /// No bytes are a new file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut sheet = Sheet::read(bytes, is_header)?;
        if sheet.rows.is_empty() {
            sheet = Sheet::new(HEADINGS.map(String::from).into());
        }
        let header = sheet.header.context("it has no `points` and `key` columns")?;
        sheet.check_widths()?;
        let header = &mut sheet.rows[header];
        for heading in HEADINGS {
            ensure!(header.columns_named(heading).count() < 2, "it has two `{heading}` columns");
        }
        let columns = HEADINGS.map(|heading| {
            header.column(heading).unwrap_or_else(|| {
                header.cells.push(heading.to_owned());
                header.cells.len() - 1
            })
        });
        Ok(Self { sheet, columns })
    }

    /// Gives the class the marks that people entered, and brings the rows up to date. A row with
    /// anything entered in it is never removed.
    pub fn apply(mut self, class: &mut Class) -> Result<Reviewed> {
        let keys = Keys::of(class);
        let mut rows = self.sheet.rows.split_off(self.sheet.body_start());
        let mut entries = Entries::default();
        for row in rows.iter_mut().filter(|row| self.has_entries(row)) {
            let line = row.line;
            self.enter(row, class, &keys, &mut entries).with_context(|| format!("line {line}"))?;
        }
        let mut warnings = entries.apply(class);
        self.list_open_answers(&mut rows, class, &keys);
        let (mut open, mut absent) = (0, 0_usize);
        for row in &mut rows {
            let key = self.key(row);
            let applies = |target: &&Target| {
                target.is_answer() || target.papers.iter().any(|&it| class.papers[it].has_mark())
            };
            if let Some(target) = keys.find(&key).filter(applies) {
                self.describe(row, class, target);
                open += usize::from(target.is_answer() && is_open(target, class));
            } else if let Some(newer) = keys.like(&key).into_iter().find(|it| it.is_graded(class)) {
                row.set(self.columns[REASON], "answer-changed".into());
                warnings.extend(answer_changed(newer, class));
            } else {
                row.set(self.columns[REASON], "not-in-this-run".into());
                absent += 1;
            }
            self.make_safe(row);
        }
        if absent > 0 {
            warnings.push(format!(
                "the review file keeps {} for work that is not among these submissions",
                counted(absent, "row")
            ));
        }
        self.sheet.rows.extend(rows);
        Ok(Reviewed { bytes: self.sheet.to_bytes(), open, warnings })
    }

    /// Leaves the rows with entries, and one row for each other answer that needs a person.
    fn list_open_answers(&self, rows: &mut Vec<Row>, class: &Class, keys: &Keys) {
        let entered = rows.iter().filter(|row| self.has_entries(row));
        let mut listed: HashSet<_> = entered.map(|row| self.key(row)).collect();
        let mut is_due = |target: &Target| {
            target.is_listed(class) && is_open(target, class) && listed.insert(target.key.clone())
        };
        rows.retain(|row| {
            self.has_entries(row) || keys.find(&self.key(row)).is_some_and(&mut is_due)
        });
        for target in keys.targets.iter().filter(|target| is_due(target)) {
            let mut row = Row::default();
            row.set(self.columns[KEY], target.key.clone());
            rows.push(row);
        }
    }

    /// Gives a row all its cells, of which no spreadsheet takes any for a formula.
    fn make_safe(&self, row: &mut Row) {
        row.cells.resize(self.sheet.rows[self.sheet.body_start() - 1].cells.len(), String::new());
        for (column, cell) in row.cells.iter_mut().enumerate() {
            if column != self.columns[POINTS] || Points::parse_signed(cell).is_none() {
                *cell = as_text(cell);
            }
        }
    }

    fn key(&self, row: &Row) -> String {
        self.cell(row, KEY).to_lowercase()
    }

    fn cell<'a>(&self, row: &'a Row, heading: usize) -> &'a str {
        from_text(row.cell(self.columns[heading]))
    }

    /// Whether a person has written points, a comment, or anything in a column of their own.
    fn has_entries(&self, row: &Row) -> bool {
        let is_ours =
            |column| self.columns[..POINTS].contains(&column) || self.columns[KEY] == column;
        !row.filled().all(is_ours)
    }

    fn enter<'k>(
        &self,
        row: &mut Row,
        class: &Class,
        keys: &'k Keys,
        entries: &mut Entries<'k>,
    ) -> Result<()> {
        let target = match self.cell(row, KEY) {
            "" => Some(self.target_named_in(row, class, keys)?),
            _ => self.target_of_key(row, keys)?,
        };
        let Some(target) = target else { return Ok(()) };
        row.set(self.columns[KEY], target.key.clone());
        entries.add(class.master, target, self.cell(row, POINTS), self.cell(row, COMMENT))
    }

    /// `None` if it is not in this run.
    fn target_of_key<'k>(&self, row: &Row, keys: &'k Keys) -> Result<Option<&'k Target>> {
        let key = self.key(row);
        ensure!(
            keys::is_sound(&key),
            "`{}` is not a key that this puz writes; was the row damaged?",
            brief(key)
        );
        let Some(target) = keys.find(&key) else { return Ok(None) };
        // A row with `*` is often made by copying another, whose key must not decide in silence.
        let (student, exercise) = (self.cell(row, STUDENT), self.cell(row, EXERCISE));
        if !target.is_answer() || exercise == ALL || student == ALL && target.name != ALL {
            let named = keys.named(student, exercise);
            ensure!(
                named.is_empty() || named.iter().any(|named| named.key == target.key),
                "this row's key was made for another student or exercise; clear its `key` cell"
            );
        }
        Ok(Some(target))
    }

    /// A row that a person added has no key yet, and means the answer as it now stands.
    fn target_named_in<'k>(&self, row: &Row, class: &Class, keys: &'k Keys) -> Result<&'k Target> {
        ensure!(
            !row.cells.iter().any(|cell| cell.contains(keys::PREFIX)),
            "this row's key has slipped into another cell; is a `\"` left open?"
        );
        let (student, exercise) = (self.cell(row, STUDENT), self.cell(row, EXERCISE));
        let mut named = keys.named(student, exercise);
        if named.iter().any(|target| target.is_graded(class)) {
            named.retain(|target| target.is_graded(class));
        }
        let (student, exercise) = (brief(student), brief(exercise));
        ensure!(
            named.len() < 2,
            "this row has no key, and `{student}` has several files; leave out those that do not count"
        );
        named.pop().with_context(|| {
            format!("this run has no exercise `{exercise}` of `{student}`; correct the row, or remove it")
        })
    }

    /// Writes the columns that are puz's, which a spreadsheet may have taken for numbers or dates.
    fn describe(&self, row: &mut Row, class: &Class, target: &Target) {
        let exercise = target.exercise.map(|number| &class.master.exercises[number]);
        let marks = target.marks(class).filter(|_| target.is_answer());
        let mark = marks.min_by_key(|mark| mark.reasons.is_empty());
        let of_mark = |text: fn(&Mark) -> String| mark.map(text).unwrap_or_default();
        let reasons = of_mark(|mark| mark.reasons.join(" "));
        let cells: [_; POINTS] = [
            target.name.clone(),
            exercise.map_or(ALL, |exercise| &exercise.id).to_owned(),
            if reasons.is_empty() { "by-hand".into() } else { reasons },
            of_mark(|mark| clipped(&mark.answer, LONGEST_CELL)),
            of_mark(|mark| clipped(&mark.details.join("\n"), LONGEST_CELL)),
            of_mark(|mark| mark.automatic.to_string()),
            exercise.map(|exercise| exercise.points.to_string()).unwrap_or_default(),
        ];
        for (&column, text) in self.columns.iter().zip(cells) {
            // A file that was cut off may end in NULs, and a sheet with one is not read.
            row.set(column, text.replace('\0', "\u{fffd}"));
        }
        row.set(self.columns[KEY], target.key.clone());
    }
}

fn is_header(row: &Row) -> bool {
    [POINTS, KEY].iter().all(|&heading| row.column(HEADINGS[heading]).is_some())
}

fn is_open(target: &Target, class: &Class) -> bool {
    target.marks(class).any(Mark::is_open)
}

/// A warning, unless the newer answer has its own mark, which makes the old one only history.
fn answer_changed(newer: &Target, class: &Class) -> Option<String> {
    let (name, id) = (brief(&newer.name), &class.master.exercises[newer.exercise?].id);
    newer.marks(class).any(|mark| !mark.is_reviewed()).then(|| {
        format!(
            "{name}'s answer to exercise {id} has changed since it was marked, so that mark is not used"
        )
    })
}
