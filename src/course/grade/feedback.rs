//! What a student is told about their marks.

use super::paper::{Flag, Mark, Paper};
use crate::course::master::Master;
use crate::render::markup::printable;

/// One text about all the files of one student.
pub fn letter(master: &Master, papers: &[&Paper]) -> String {
    let about = |paper: &&Paper| {
        let mut text = format!(
            "{}, {}: {} of {} points",
            printable(&master.assignment),
            printable(&paper.student),
            paper.points(),
            master.max_points()
        );
        if !paper.pending().is_zero() {
            text += &format!(", and {} more to be reviewed", paper.pending());
        }
        text += "\n";
        if papers.len() > 1 {
            text += &format!("file: {}\n", printable(paper.file_name()));
        }
        text.extend(paper.group.iter().map(|it| format!("group: {}\n", printable(&it.name))));
        text += &notes(paper, |_| true);
        text += &changes_to_total(paper);
        for (exercise, mark) in
            master.exercises.iter().zip(&paper.marks).filter(|_| paper.has_mark())
        {
            let points = if mark.awaits_review() { "?".into() } else { mark.points().to_string() };
            text +=
                &format!("\n{}: {points} of {}\n", printable(&exercise.name()), mark.max_points);
            for line in remarks(mark).lines() {
                text.extend([format!("  {line}").trim_end(), "\n"]);
            }
        }
        text
    };
    papers.iter().map(about).collect::<Vec<_>>().join("\n\n")
}

/// A line for each flag that `is_told`.
pub fn notes(paper: &Paper, is_told: impl Fn(Flag) -> bool) -> String {
    let told = paper.flags.iter().filter(|(flag, _)| is_told(**flag));
    told.map(|(_, note)| format!("note: {}\n", printable(note))).collect()
}

/// Why the total is not the sum of the exercises, if it is not.
pub fn changes_to_total(paper: &Paper) -> String {
    let late = paper.late_penalty.iter();
    let mut text: String =
        late.map(|share| format!("late penalty: {share} of what the exercises earn\n")).collect();
    for adjustment in &paper.adjustments {
        if !adjustment.points.is_zero() {
            text += &format!("adjustment: {}\n", adjustment.points.signed());
        }
        text += &comment_lines(&adjustment.comment);
    }
    text
}

/// The verdict, where the work went wrong, and what the marker wrote.
pub fn remarks(mark: &Mark) -> String {
    let mut text = match mark.by_hand {
        Some(_) => "marked by a person\n".to_owned(),
        None if mark.is_reviewed() => "everyone gets these points\n".to_owned(),
        None if mark.feedback.contains(&mark.message) => format!("{}\n", mark.verdict.name()),
        None => format!("{}: {}\n", mark.verdict.name(), printable(&mark.message)),
    };
    text += &mark.feedback;
    text + &comment_lines(&mark.comment)
}

fn comment_lines(comment: &str) -> String {
    comment.lines().map(|line| format!("comment: {}\n", printable(line))).collect()
}
