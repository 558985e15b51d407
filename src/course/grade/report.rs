//! A class's marks as a table, as JSON and as CSV.

use std::collections::HashSet;
use std::fmt::Write;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::class::Class;
use super::paper::{Flag, Mark, Paper};
use crate::course::points::Points;
use crate::course::sheets::{Sheet, as_text};
use crate::eval::Verdict;
use crate::render::json::FORMAT;
use crate::render::markup::printable;
use crate::wording::{brief, counted};

const MISSED_LISTED: usize = 5;

/// What stands between the exercises and the total.
struct Change {
    in_table: &'static str,
    in_csv: &'static str,
    applies_to: fn(&Paper) -> bool,
    points: fn(&Paper) -> Points,
    /// Whether its points are taken off.
    is_loss: bool,
}

const CHANGES: [Change; 2] = [
    Change {
        in_table: "late",
        in_csv: "late_penalty",
        applies_to: |paper| paper.late_penalty.is_some(),
        points: Paper::penalty,
        is_loss: true,
    },
    Change {
        in_table: "adjusted",
        in_csv: "adjustment",
        applies_to: |paper| !paper.adjustments.is_empty(),
        points: Paper::adjustment,
        is_loss: false,
    },
];

/// A change has a column only if it applies to someone.
fn changes(class: &Class) -> Vec<&'static Change> {
    CHANGES.iter().filter(|change| class.papers.iter().any(change.applies_to)).collect()
}

/// Students by exercise, then what the flags mean, then the exercises most often missed.
pub fn text(class: &Class) -> String {
    [table(class), notes(class), most_missed(class)].concat()
}

fn table(class: &Class) -> String {
    let exercises = &class.master.exercises;
    let row = |first: String, marks: Vec<String>, last: [String; 3]| {
        [vec![first], marks, last.into()].concat()
    };
    let changes = changes(class);
    let ids = exercises.iter().map(|exercise| exercise.id.clone());
    let ids = ids.chain(changes.iter().map(|change| change.in_table.into())).collect();
    let most = exercises.iter().map(|exercise| exercise.points.to_string());
    let most = most.chain(changes.iter().map(|_| String::new())).collect();
    let mut rows = vec![
        row("student".into(), ids, ["total", "pending", "flags"].map(String::from)),
        row("out of".into(), most, [class.master.max_points().to_string(), "".into(), "".into()]),
    ];
    for paper in &class.papers {
        let pending = Some(paper.pending()).filter(|pending| !pending.is_zero());
        let pending = pending.map(|pending| pending.to_string()).unwrap_or_default();
        let last = [paper.points().to_string(), pending, paper.flag_names().join(" ")];
        let changed = changes.iter().map(|change| match (change.points)(paper) {
            points if points.is_zero() => String::new(),
            points => if change.is_loss { -points } else { points }.signed(),
        });
        let marks = paper.marks.iter().map(cell).chain(changed).collect();
        rows.push(row(printable(&brief(&paper.student)), marks, last));
    }
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let mut table = String::new();
    for row in &rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            let is_text = column == 0 || column + 1 == row.len();
            line.extend(if is_text { [cell, &padding, "  "] } else { [&padding, cell, "  "] });
        }
        table.extend([line.trim_end(), "\n"]);
    }
    table
}

fn cell(mark: &Mark) -> String {
    match mark.verdict {
        _ if mark.awaits_review() => "?".into(),
        Verdict::Unanswered if !mark.is_reviewed() => "-".into(),
        _ => mark.points().to_string(),
    }
}

fn notes(class: &Class) -> String {
    let mut notes = String::new();
    // The members of a group share one file.
    let mut told = HashSet::new();
    for paper in &class.papers {
        let Some(path) = &paper.path else { continue };
        for (flag, note) in &paper.flags {
            if *flag != Flag::Late && told.insert((path, note)) {
                let _ = write!(notes, "\n{}: {}", printable(path), printable(note));
            }
        }
    }
    if notes.is_empty() { notes } else { notes + "\n" }
}

fn most_missed(class: &Class) -> String {
    let times = |number: usize| class.graded().filter(|it| it.marks[number].is_missed()).count();
    let exercises = class.master.exercises.iter().enumerate();
    let mut missed: Vec<_> = exercises.map(|(number, it)| (times(number), it)).collect();
    missed.retain(|&(times, _)| times > 0);
    missed.sort_by_key(|&(times, _)| std::cmp::Reverse(times));
    let mut text = String::from(if missed.is_empty() { "" } else { "\nmost often missed:\n" });
    let files = counted(class.graded().count(), "file");
    for (times, exercise) in missed.into_iter().take(MISSED_LISTED) {
        let _ = writeln!(text, "  {}: in {times} of {files}", printable(&exercise.name()));
    }
    text
}

pub fn json(class: &Class) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        format: u32,
        assignment: &'a str,
        max_points: Points,
        students: Vec<Student<'a>>,
    }
    let document = Document {
        format: FORMAT,
        assignment: &class.master.assignment,
        max_points: class.master.max_points(),
        students: class.papers.iter().map(|paper| student(class, paper)).collect(),
    };
    serde_json::to_string(&document).expect("it has only text for keys") + "\n"
}

#[derive(Serialize)]
struct Student<'a> {
    student: &'a str,
    path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    points: Points,
    pending: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    late_penalty: Option<Points>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    adjustments: Vec<Adjustment<'a>>,
    flags: Vec<&'static str>,
    exercises: Vec<Exercise<'a>>,
}

#[derive(Serialize)]
struct Adjustment<'a> {
    points: &'a Points,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: &'a str,
}

#[derive(Serialize)]
struct Exercise<'a> {
    id: &'a str,
    verdict: &'static str,
    points: Points,
    max_points: &'a Points,
    message: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reviewed: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: &'a str,
}

fn student<'a>(class: &'a Class, paper: &'a Paper) -> Student<'a> {
    let exercises = class.master.exercises.iter().zip(&paper.marks).map(|(it, mark)| Exercise {
        id: &it.id,
        verdict: mark.verdict.name(),
        points: mark.points(),
        max_points: &mark.max_points,
        message: &mark.message,
        reviewed: mark.is_reviewed(),
        comment: &mark.comment,
    });
    let adjustments = paper.adjustments.iter();
    let adjustments = adjustments.map(|it| Adjustment { points: &it.points, comment: &it.comment });
    Student {
        student: &paper.student,
        path: paper.path.as_deref(),
        group: paper.group.as_ref().map(|group| group.name.as_str()),
        points: paper.points(),
        pending: paper.pending(),
        late_penalty: paper.late_penalty.is_some().then(|| paper.penalty()),
        adjustments: adjustments.collect(),
        flags: paper.flag_names(),
        exercises: exercises.collect(),
    }
}

/// An exercise that awaits review has an empty cell.
pub fn csv(class: &Class) -> Vec<u8> {
    let ids = class.master.exercises.iter().map(|exercise| format!("exercise {}", exercise.id));
    let fixed = ["student", "points", "max_points", "pending", "flags", "path"].map(String::from);
    let changes = changes(class);
    let last = changes.iter().map(|change| change.in_csv.into());
    let mut sheet = Sheet::new(fixed.into_iter().chain(ids).chain(last).collect());
    let most = class.master.max_points().to_string();
    for paper in &class.papers {
        let fixed = [
            as_text(&paper.student),
            paper.points().to_string(),
            most.clone(),
            paper.pending().to_string(),
            paper.flag_names().join(" "),
            as_text(paper.path.as_deref().unwrap_or_default()),
        ];
        let marks = paper.marks.iter().map(|mark| match mark.awaits_review() {
            true => String::new(),
            false => mark.points().to_string(),
        });
        let last = changes.iter().map(|change| (change.points)(paper).to_string());
        sheet.push(fixed.into_iter().chain(marks).chain(last).collect());
    }
    sheet.to_bytes()
}
