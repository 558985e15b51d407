//! Filling the assignment's column in an export of a gradebook.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};

use super::layout::Layout;
use super::roster::Roster;
use super::sheet::{Row, Sheet, squashed};
use super::student::unpadded;
use crate::course::grade::{Class, Mark, Paper};
use crate::course::lms::split_number;
use crate::course::points::Points;
use crate::eval::student_id;
use crate::wording::{brief, counted, first_few};

pub struct Gradebook {
    sheet: Sheet,
    layout: Layout,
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
        let (sheet, layout) = Layout::read(bytes, id_column)?;
        let no_ids = "it has no column of ids or addresses; name one with --id-column";
        let header = &sheet.rows[sheet.header.context(no_ids)?];
        sheet.check_widths()?;
        let chosen = id_column.and_then(|heading| header.column(heading));
        let mut id_columns = chosen.map_or_else(|| layout.ids.clone(), |column| vec![column]);
        if id_columns.is_empty() {
            id_columns.push(header.column("Student").context(no_ids)?);
        }
        let wanted = column.unwrap_or(assignment);
        let mut found: Vec<_> = header.columns_named(wanted).collect();
        if found.is_empty() {
            let is_wanted = |title: &String| squashed(title) == squashed(wanted);
            let titled = layout.marks.iter().filter(|it| it.titles.iter().any(is_wanted));
            found.extend(titled.map(|it| it.index));
        }
        if found.is_empty() && column.is_none() {
            found.extend(layout.only_marks);
        }
        let [column] = found[..] else {
            bail!(
                "it has {} for `{wanted}`; choose one with --gradebook-column, from {}",
                if found.is_empty() { "no column" } else { "several columns" },
                header.quoted()
            );
        };
        ensure!(!id_columns.contains(&column), "the column `{wanted}` holds ids, not marks");
        Ok(Self { sheet, layout, column, id_columns })
    }

    /// No row is added, since one unknown student makes Moodle refuse the whole file.
    pub fn fill(&self, class: &Class, roster: Option<&Roster>) -> Filled {
        let mut warnings: Vec<_> =
            self.other_maximum(&class.master.max_points()).into_iter().collect();
        let students = class.by_student();
        let rows = self.rows_of_marks(&students, roster);
        let decimal_sign = if self.has_decimal_commas() { "," } else { "." };
        let (mut marks, mut provisional) = (BTreeMap::new(), Vec::new());
        for (papers, row) in students.iter().zip(rows) {
            let student = brief(&papers[0].student);
            let Some(paper) = entry(papers).transpose() else { continue };
            let placed = paper.and_then(|paper| {
                let row = row.ok_or("no row is theirs alone")?;
                self.refusal(&self.sheet.rows[row]).map_or(Ok((paper, row)), Err)
            });
            let (paper, row) = match placed {
                Ok(placed) => placed,
                Err(why) => {
                    warnings.push(format!("the gradebook has no mark for {student}: {why}"));
                    continue;
                }
            };
            let (points, old) = (paper.points(), self.sheet.rows[row].cell(self.column));
            if Points::parse(old).is_some_and(|old| old != points) {
                warnings
                    .push(format!("in the gradebook, {student} had {old} and now has {points}"));
            }
            marks.insert(row, points.to_string().replace('.', decimal_sign));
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
        Filled { bytes: self.sheet.with_numbers(self.column, &marks), count: marks.len(), warnings }
    }

    /// Why a row's mark must stay as it is, if it must.
    fn refusal(&self, row: &Row) -> Option<&'static str> {
        match row.cell(self.column).to_ascii_uppercase().as_str() {
            "EX" => Some("they are excused"),
            "N/A" => Some("it says `N/A`, so the assignment is not theirs or its marks are hidden"),
            _ if self.layout.locked_lines.contains(&row.line) => {
                Some("it says that their grade cannot be changed")
            }
            _ => None,
        }
    }

    fn has_decimal_commas(&self) -> bool {
        let is_decimal = |cell: &str, sign| {
            cell.split_once(sign).is_some_and(|(_, decimals)| decimals.len() <= 2)
                && Points::parse(cell).is_some()
        };
        let mut cells = self.sheet.body().iter().flat_map(|row| &row.cells);
        match self.maximum().filter(|maximum| maximum.contains(['.', ','])) {
            Some(maximum) => maximum.contains(','),
            // A list of sections such as `1,2` looks like a number too.
            None => {
                cells.clone().any(|it| is_decimal(it, ',')) && !cells.any(|it| is_decimal(it, '.'))
            }
        }
    }

    /// The row that is each student's alone. A file that was marked blind goes to its sender's row.
    fn rows_of_marks(
        &self,
        students: &[Vec<&Paper>],
        roster: Option<&Roster>,
    ) -> Vec<Option<usize>> {
        let ids: Vec<_> = students.iter().map(|papers| papers[0].student.as_str()).collect();
        let mut rows = self.rows_of(&ids, roster);
        if let Some(column) = self.layout.participant {
            let body = self.sheet.body().iter().zip(self.sheet.body_start()..);
            let by_number: HashMap<_, _> = body
                .filter_map(|(row, at)| Some((split_number(row.cell(column))?.1, at)))
                .collect();
            for (row, papers) in rows.iter_mut().zip(students) {
                let mut numbers = papers.iter().filter_map(|paper| paper.participant.as_deref());
                if let Some(number) = numbers.next() {
                    let is_only_sender = numbers.all(|other| other == number);
                    *row = by_number.get(number).copied().filter(|_| is_only_sender);
                }
            }
        }
        let mut claims = HashMap::<usize, usize>::new();
        rows.iter().flatten().for_each(|&row| *claims.entry(row).or_default() += 1);
        rows.into_iter().map(|row| row.filter(|row| claims[row] == 1)).collect()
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
            let id = student_id(self.layout.id(row, column));
            for form in id.split_once('@').map(|it| it.0).into_iter().chain([id.as_str()]) {
                let entry = rows.entry(unpadded(form).to_owned());
                entry.and_modify(|row| *row = None).or_insert(Some(index));
            }
        }
        rows.remove("");
        rows
    }

    fn maximum(&self) -> Option<&str> {
        let described = self.layout.marks.iter().filter(|it| it.index == self.column);
        described.filter_map(|it| it.maximum.as_deref()).find(|it| Points::parse(it).is_some())
    }

    fn other_maximum(&self, ours: &Points) -> Option<String> {
        let theirs = Points::parse(self.maximum()?).filter(|theirs| theirs != ours)?;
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
