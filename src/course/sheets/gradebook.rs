//! Filling the assignment's column in a Canvas or Moodle export.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::roster::{Columns, Roster, is_header, unpadded};
use super::sheet::{Row, Sheet, as_text, squashed};
use crate::course::grade::{Class, Mark, Paper};
use crate::course::points::Points;
use crate::eval::student_id;
use crate::wording::{brief, counted, first_few};

pub struct Gradebook {
    sheet: Sheet,
    /// The one to fill.
    column: usize,
    id_columns: Vec<usize>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    /// How many marks went in.
    pub count: usize,
    pub warnings: Vec<String>,
}

impl Gradebook {
    /// The column to fill is the one called `column`, or else the one named after the assignment.
    pub fn read(
        bytes: &[u8],
        assignment: &str,
        column: Option<&str>,
        id_column: Option<&str>,
    ) -> Result<Self> {
        let sheet = Sheet::read(bytes, |row| is_header(row, id_column))?;
        let no_ids = "it has no column of ids or addresses; name one with --id-column";
        let header = &sheet.rows[sheet.header.context(no_ids)?];
        sheet.check_widths()?;
        let chosen = id_column.and_then(|heading| header.column(heading));
        let mut id_columns = chosen.map_or_else(|| Columns::of(header).ids, |column| vec![column]);
        if id_columns.is_empty() {
            id_columns.push(header.column("Student").context(no_ids)?);
        }
        let wanted = column.unwrap_or(assignment);
        let mut found: Vec<_> = header.columns_named(wanted).collect();
        if found.is_empty() {
            found.extend(header.filled().filter(|&it| is_about(header.cell(it), wanted)));
        }
        // Moodle's grading worksheet is about one assignment, and does not name it.
        if found.is_empty() && column.is_none() && header.column("Maximum Grade").is_some() {
            found.extend(header.column("Grade"));
        }
        let [column] = found[..] else {
            bail!(
                "it has {} for `{wanted}`; choose one with --gradebook-column, from {}",
                if found.is_empty() { "no column" } else { "several columns" },
                header.quoted()
            );
        };
        ensure!(!id_columns.contains(&column), "the column `{wanted}` holds ids, not marks");
        Ok(Self { sheet, column, id_columns })
    }

    /// No row is added, since one unknown student makes Moodle refuse the whole file.
    pub fn fill(mut self, class: &Class, roster: Option<&Roster>) -> Filled {
        let mut warnings: Vec<_> =
            self.other_maximum(&class.master.max_points()).into_iter().collect();
        let students = class.by_student();
        let ids: Vec<_> = students.iter().map(|papers| papers[0].student.as_str()).collect();
        let rows = self.rows_of(&ids, roster);
        let has_decimals_after = |sign| {
            let mut cells = self.sheet.body().iter().flat_map(|row| &row.cells);
            cells.any(|cell| {
                cell.split_once(sign).is_some_and(|(_, decimals)| decimals.len() <= 2)
                    && Points::parse(cell).is_some()
            })
        };
        // A list of sections such as `1,2` looks like a number too.
        let has_commas = has_decimals_after(',') && !has_decimals_after('.');
        let mut claims = HashMap::<usize, usize>::new();
        rows.iter().flatten().for_each(|&row| *claims.entry(row).or_default() += 1);
        let (mut count, mut provisional) = (0_usize, Vec::new());
        for (papers, row) in students.iter().zip(rows) {
            let student = brief(&papers[0].student);
            let row = row.filter(|row| claims[row] == 1).map(|row| &mut self.sheet.rows[row]);
            let (row, paper) = match (row, entry(papers)) {
                (_, Ok(None)) => continue,
                (Some(row), Ok(Some(_))) if row.cell(self.column).eq_ignore_ascii_case("EX") => {
                    warnings
                        .push(format!("the gradebook has no mark for {student}: they are excused"));
                    continue;
                }
                (Some(row), Ok(Some(paper))) => (row, paper),
                (_, why) => {
                    let why = why.err().unwrap_or("no row is theirs alone");
                    warnings.push(format!("the gradebook has no mark for {student}: {why}"));
                    continue;
                }
            };
            let (points, old) = (paper.points(), row.cell(self.column));
            if Points::parse(old).is_some_and(|old| old != points) {
                warnings
                    .push(format!("in the gradebook, {student} had {old} and now has {points}"));
            }
            let mark = points.to_string();
            row.set(self.column, if has_commas { mark.replace('.', ",") } else { mark });
            count += 1;
            if papers.iter().flat_map(|paper| &paper.marks).any(Mark::is_open) {
                provisional.push(student);
            }
        }
        if !provisional.is_empty() {
            warnings.push(format!(
                "the gradebook has marks that may still rise or fall, since review rows are open \
                 for {}: {}",
                counted(provisional.len(), "student"),
                first_few(&provisional)
            ));
        }
        for cell in self.sheet.rows.iter_mut().flat_map(|row| &mut row.cells) {
            // Moodle writes a dash for no mark, and a mark may be negative.
            if !cell
                .strip_prefix('-')
                .is_some_and(|it| it.is_empty() || Points::parse(it).is_some())
            {
                *cell = as_text(cell);
            }
        }
        Filled { bytes: self.sheet.to_bytes(), count, warnings }
    }

    /// Each student's row, by the column that finds most of them. Mixing columns could take one
    /// student's number for another's, so where two do equally well, they must agree.
    fn rows_of(&self, students: &[&str], roster: Option<&Roster>) -> Vec<Option<usize>> {
        let (mut by_id, mut by_alias) = (Vec::new(), Vec::new());
        for &column in &self.id_columns {
            let rows = self.rows_by(column);
            let only = |id: &str| rows.get(unpadded(id)).copied().flatten();
            let aliased = |id| roster?.with_id(id)?.aliases.iter().find_map(|alias| only(alias));
            by_id.push(students.iter().map(|id| only(id)).collect::<Vec<_>>());
            by_alias.push(students.iter().map(|id| aliased(id)).collect::<Vec<_>>());
        }
        let found = |rows: &Vec<Option<usize>>| rows.iter().flatten().count();
        let most = by_id.iter().chain(&by_alias).map(found).max();
        let mut best = if by_id.iter().map(found).max() == most { by_id } else { by_alias };
        best.retain(|rows| Some(found(rows)) == most);
        let agreed = |student: usize| {
            let mut rows = best.iter().filter_map(|rows| rows[student]);
            rows.next().filter(|&first| rows.all(|other| other == first))
        };
        (0..students.len()).map(agreed).collect()
    }

    /// The row of each id in a column, or `None` for an id that is in several.
    fn rows_by(&self, column: usize) -> HashMap<String, Option<usize>> {
        let mut rows = HashMap::new();
        for (row, index) in self.sheet.body().iter().zip(self.sheet.body_start()..) {
            let id = student_id(row.cell(column));
            for form in id.split_once('@').map(|it| it.0).into_iter().chain([id.as_str()]) {
                let entry = rows.entry(unpadded(form).to_owned());
                entry.and_modify(|row| *row = None).or_insert(Some(index));
            }
        }
        rows.remove("");
        rows
    }

    fn other_maximum(&self, ours: &Points) -> Option<String> {
        let (header, body) = (&self.sheet.rows[self.sheet.header?], self.sheet.body());
        let is_maximum = |row: &&Row| squashed(row.cell(0)) == "pointspossible";
        let written = match header.column("Maximum Grade") {
            Some(column) => body.first()?.cell(column),
            None => body.iter().find(is_maximum)?.cell(self.column),
        };
        let theirs = Points::parse(written).filter(|theirs| theirs != ours)?;
        Some(format!("the gradebook's column is out of {theirs}, but the marks are out of {ours}"))
    }
}

/// The paper whose mark goes in, `None` if nothing was handed in, or why a person must decide.
fn entry<'a>(papers: &[&'a Paper]) -> Result<Option<&'a Paper>, &'static str> {
    let marked: Vec<_> = papers.iter().copied().filter(|paper| paper.has_mark()).collect();
    match marked[..] {
        [] if papers.iter().all(|paper| paper.path.is_none()) => Ok(None),
        [] => Err("their file could not be graded"),
        _ if marked.iter().any(|paper| paper.is_held()) => Err("their points await review"),
        [first, ..] if marked.iter().all(|paper| paper.points() == first.points()) => {
            Ok(Some(first))
        }
        _ => Err("their files earn different marks"),
    }
}

/// Canvas heads a column `hw1 (1234)`, and Moodle `Assignment: hw1 (Real)`.
fn is_about(heading: &str, assignment: &str) -> bool {
    let Some((title, suffix)) = heading.rsplit_once(['(', '（']) else { return false };
    let (suffix, wanted) = (squashed(suffix), squashed(assignment));
    let holds_points = suffix == "real" || suffix.parse::<u64>().is_ok();
    let after_kind = title.split_once([':', '：']).map(|(_, name)| name);
    holds_points && [title].into_iter().chain(after_kind).any(|name| squashed(name) == wanted)
}
