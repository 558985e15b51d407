//! The review file: what needs a person goes out, and their marks come back. It is a stored format,
//! described in docs/grading.md, which every later release must read.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::sheet::{Row, Sheet, as_text, from_text};
use crate::course::grade::Class;
use crate::course::points::Points;
use crate::encoding;
use crate::eval::student_id;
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

const KEY_PREFIX: &str = "v1-";
const HASH_DIGITS: usize = 16;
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

/// The indices of a paper and of an exercise.
type Place = (usize, usize);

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
        let answers = Answers::of(class);
        let mut rows = self.sheet.rows.split_off(self.sheet.body_start());
        for row in &mut rows {
            if let Some(key) = answers.by_student_line.get(&self.cell(row, KEY).to_lowercase()) {
                row.set(self.columns[KEY], key.clone());
            }
        }
        let (mut entered, mut absent) = (HashMap::new(), 0_usize);
        let mut warnings = Vec::new();
        for row in rows.iter_mut().filter(|row| self.has_entries(row)) {
            let line = row.line;
            let key = self.key_of(row, class, &answers).with_context(|| format!("line {line}"))?;
            let Some(places) = answers.places.get(&key) else {
                let changed = answers.graded.get(&key[..KEY_PREFIX.len() + HASH_DIGITS]);
                warnings.extend(changed.map(|&place| answer_changed(class, place)));
                absent += usize::from(changed.is_none());
                let reason = if changed.is_some() { "answer-changed" } else { "not-in-this-run" };
                row.set(self.columns[REASON], reason.into());
                continue;
            };
            self.enter(row, places, class).with_context(|| format!("line {line}"))?;
            entered.insert(key, places[0]);
        }
        // Once the new answer has its own mark, the old one is only history.
        warnings.retain(|&((paper, exercise), _)| {
            class.papers[paper].marks[exercise].by_hand.is_none()
        });
        let mut warnings: Vec<_> = warnings.into_iter().map(|(_, warning)| warning).collect();
        if absent > 0 {
            warnings.push(format!(
                "the review file keeps {} for work that is not among these submissions",
                counted(absent, "row")
            ));
        }
        let mut listed: HashSet<_> = entered.into_keys().collect();
        let needs_person =
            |&(paper, exercise): &Place| !class.papers[paper].marks[exercise].reasons.is_empty();
        rows.retain(|row| {
            let key = self.cell(row, KEY).to_lowercase();
            let places = answers.places.get(&key);
            self.has_entries(row)
                || places.is_some_and(|it| it.iter().any(needs_person)) && listed.insert(key)
        });
        for (key, _) in answers.in_order.iter().filter(|(_, place)| needs_person(place)) {
            if listed.insert(key.clone()) {
                let mut row = Row::default();
                row.set(self.columns[KEY], key.clone());
                rows.push(row);
            }
        }
        let mut open = 0;
        for row in &mut rows {
            if let Some(places) = answers.places.get(&self.cell(row, KEY).to_lowercase()) {
                let place = places.iter().copied().find(needs_person).unwrap_or(places[0]);
                self.describe(row, class, place);
                open += usize::from(self.cell(row, POINTS).is_empty());
            }
            row.cells
                .resize(self.sheet.rows[self.sheet.body_start() - 1].cells.len(), String::new());
            row.cells.iter_mut().for_each(|cell| *cell = as_text(cell));
        }
        self.sheet.rows.extend(rows);
        Ok(Reviewed { bytes: self.sheet.to_bytes(), open, warnings })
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

    /// A row that a person added has no key yet, and gets that of the answer as it now stands.
    fn key_of(&self, row: &mut Row, class: &Class, answers: &Answers) -> Result<String> {
        let key = self.cell(row, KEY).to_lowercase();
        if !key.is_empty() {
            let hashes = key.strip_prefix(KEY_PREFIX).and_then(|rest| rest.split_once('-'));
            let is_hash = |it: &str| it.len() == HASH_DIGITS && u64::from_str_radix(it, 16).is_ok();
            ensure!(
                hashes.is_some_and(|(subject, answer)| is_hash(subject) && is_hash(answer)),
                "`{}` is not a key that this puz writes; was the row damaged?",
                brief(key)
            );
            return Ok(key);
        }
        ensure!(
            !row.cells.iter().any(|cell| cell.contains(KEY_PREFIX)),
            "this row's key has slipped into another cell; is a `\"` left open?"
        );
        let (student, exercise) = (student_id(self.cell(row, STUDENT)), self.cell(row, EXERCISE));
        let subject = subject(&class.master.assignment, &student, exercise);
        let mut own: Vec<_> =
            answers.in_order.iter().filter(|(key, _)| key.starts_with(&subject)).collect();
        if answers.graded.contains_key(&subject) {
            own.retain(|(_, (paper, _))| class.papers[*paper].is_graded());
        }
        let (student, exercise) = (brief(student), brief(exercise));
        let (key, _) = own.first().with_context(|| {
            format!("this run has no exercise `{exercise}` of `{student}`; correct the row, or remove it")
        })?;
        ensure!(
            own.iter().all(|(other, _)| other == key),
            "this row has no key, and `{student}` has several files; leave out those that do not count"
        );
        row.set(self.columns[KEY], key.clone());
        Ok(key.clone())
    }

    fn enter(&self, row: &Row, places: &[Place], class: &mut Class) -> Result<()> {
        let (written, most) = (self.cell(row, POINTS), &class.master.exercises[places[0].1].points);
        let points = Points::parse(written).filter(|points| points <= most);
        ensure!(
            points.is_some() || written.is_empty(),
            "the points are `{}`; write a number from 0 to {most}, or nothing",
            brief(written)
        );
        for &(paper, exercise) in places {
            let mark = &mut class.papers[paper].marks[exercise];
            if let Some((earlier, points)) = mark.by_hand.as_ref().zip(points.as_ref()) {
                ensure!(earlier == points, "a row above gives the same answer {earlier}; keep one");
            }
            mark.by_hand = points.clone().or(mark.by_hand.take());
            let comments = [mark.comment.as_str(), self.cell(row, COMMENT)];
            mark.comment = comments.join("\n").trim().replace("\r\n", "\n");
        }
        Ok(())
    }

    /// Writes the columns before `points`, which a spreadsheet may have taken for numbers or dates.
    fn describe(&self, row: &mut Row, class: &Class, (paper, number): Place) {
        let (paper, exercise) = (&class.papers[paper], &class.master.exercises[number]);
        let mark = &paper.marks[number];
        let cells: [_; POINTS] = [
            paper.student.clone(),
            exercise.id.clone(),
            if mark.reasons.is_empty() { "by-hand".into() } else { mark.reasons.join(" ") },
            clipped(&mark.answer, LONGEST_CELL),
            clipped(&mark.details.join("\n"), LONGEST_CELL),
            mark.automatic.to_string(),
            exercise.points.to_string(),
        ];
        for (&column, text) in self.columns.iter().zip(cells) {
            // A file that was cut off may end in NULs, and a sheet with one is not read.
            row.set(column, text.replace('\0', "\u{fffd}"));
        }
    }
}

/// The key of every answer in the class.
#[derive(Default)]
struct Answers {
    in_order: Vec<(String, Place)>,
    /// Two files of one student may hold the same answer.
    places: HashMap<String, Vec<Place>>,
    /// By the first half of the key, for files that could be graded.
    graded: HashMap<String, Place>,
    /// A stored key may have been made with a `student` line whose values the file does not hold.
    /// This leads from such a key to the answer's own.
    by_student_line: HashMap<String, String>,
}

impl Answers {
    fn of(class: &Class) -> Self {
        let mut answers = Self::default();
        for (index, paper) in class.papers.iter().enumerate() {
            for (number, mark) in paper.marks.iter().enumerate() {
                let exercise = &class.master.exercises[number].id;
                let subject = subject(&class.master.assignment, &paper.student, exercise);
                let words: Vec<_> = mark.answer.split_whitespace().collect();
                let key_by = |variant| format!("{subject}-{}", hash(&[variant, &words.join(" ")]));
                let key = key_by(&paper.variant);
                if let Some(line) = paper.student_line.as_ref().filter(|it| **it != paper.variant) {
                    answers.by_student_line.insert(key_by(line), key.clone());
                }
                answers.places.entry(key.clone()).or_default().push((index, number));
                answers.in_order.push((key, (index, number)));
                if paper.is_graded() {
                    answers.graded.insert(subject, (index, number));
                }
            }
        }
        answers.by_student_line.retain(|key, _| !answers.places.contains_key(key));
        answers
    }
}

fn is_header(row: &Row) -> bool {
    [POINTS, KEY].iter().all(|&heading| row.column(HEADINGS[heading]).is_some())
}

fn subject(assignment: &str, student: &str, exercise: &str) -> String {
    format!("{KEY_PREFIX}{}", hash(&[assignment, student, exercise]))
}

fn hash(lines: &[&str]) -> String {
    let text: String = lines.join("\n").nfc().collect();
    blake3::hash(text.as_bytes()).to_hex()[..HASH_DIGITS].to_owned()
}

fn answer_changed(class: &Class, (paper, exercise): Place) -> (Place, String) {
    let (student, id) = (brief(&class.papers[paper].student), &class.master.exercises[exercise].id);
    let warning = format!(
        "{student}'s answer to exercise {id} has changed since it was marked, so that mark is not used"
    );
    ((paper, exercise), warning)
}
