//! Canvas. Its own source makes the names in `content_zipper.rb` and `quiz_submission_zipper.rb`,
//! and the gradebook in `gradebook_exporter.rb`.

use super::{Label, Sender, System, is_number, split_number};
use crate::course::sheets::{Layout, MarkColumn, Roster, Row, Student, squashed};

pub struct Canvas;

/// One way to read `name[_LATE]_USER_FILE_…`. A group's name may hold `_` and digits, so there may
/// be several.
struct Reading<'a> {
    name: String,
    late: bool,
    user: &'a str,
    /// Whether a student is unlikely to have given a file such a name, as they might a date.
    is_distinctive: bool,
}

impl System for Canvas {
    fn label<'r>(&self, name: &str, roster: &'r Roster) -> Option<Label<'r>> {
        let words: Vec<_> = name.split('_').collect();
        let late = words[0] == "LATE";
        if let ["anon", _, rest @ ..] = &words[usize::from(late)..]
            && is_entry(rest)
        {
            return Some(Label { sender: Sender::Anonymous(None), late });
        }
        quiz_sender(&words, roster).map(Sender::on_time).or_else(|| submission(&words, roster))
    }

    fn describe(&self, header: &Row, body: &[Row], layout: &mut Layout) {
        let is_maxima = |row: &&Row| squashed(row.cell(0)) == "pointspossible";
        let maxima = body.iter().find(is_maxima);
        for index in header.filled() {
            let maximum = maxima.map(|row| row.cell(index).to_owned());
            let title = MarkColumn::split(header.cell(index)).filter(|it| is_number(&it.1));
            let titles = title.map(|(title, _)| title.to_owned()).into_iter().collect();
            layout.marks.push(MarkColumn { index, titles, maximum });
        }
        // This heads the roster of a set of groups.
        if let Some(id) = header.column("canvas_user_id") {
            layout.ids.push(id);
            layout.prefer(header.columns(&["login_id", "canvas_user_id"]), body);
            (layout.canvas_id, layout.is_from_canvas) = (Some(id), true);
        }
        let has = |heading| header.column(heading).is_some();
        // Canvas can put `LastName` and `FirstName` in place of `Student`.
        if has("ID") && has("Section") && (has("Student") || has("SIS Login ID")) {
            (layout.canvas_id, layout.is_from_canvas) = (header.column("ID"), has("SIS Login ID"));
            let ids = header.columns(&["ID", "SIS User ID", "SIS Login ID"]);
            let names = header.columns(&["Student", "LastName", "FirstName"]);
            // It has rows for its settings and for its test student.
            let is_extra = |row: &&Row| {
                let name: String = names.iter().map(|&it| squashed(row.cell(it))).collect();
                ids.iter().all(|&column| row.cell(column).is_empty())
                    || matches!(name.as_str(), "studenttest" | "teststudent")
            };
            layout.extra_lines.extend(body.iter().filter(is_extra).map(|row| row.line));
            layout.prefer(header.columns(&["SIS Login ID", "ID"]), body);
        }
    }
}

/// Whether the words after the sender are a file's number and name, or stand for a typed answer.
fn is_entry(words: &[&str]) -> bool {
    match words {
        ["text.html" | "link.html"] => true,
        [file, _, ..] => is_number(file),
        _ => false,
    }
}

/// A group's file comes under the group's name, with the number of one member.
fn submission<'r>(words: &[&str], roster: &'r Roster) -> Option<Label<'r>> {
    let is_user = |&at: &usize| is_number(words[at]) && is_entry(&words[at + 1..]);
    let reading = |at: usize| {
        let late = at > 1 && matches!(words[at - 1], "LATE" | "late");
        let name = words[..at - usize::from(late)].join("_");
        Reading { name, late, user: words[at], is_distinctive: late || words[at + 1].len() > 2 }
    };
    let readings: Vec<_> = (1..words.len()).filter(is_user).map(reading).collect();
    let label = |sender, reading: &Reading| Some(Label { sender, late: reading.late });
    for reading in &readings {
        for student in users(reading.user, roster) {
            if let Some(team) = roster.team_of(student, &reading.name) {
                return label(Sender::Team(team, None), reading);
            }
            if roster.is_name_of(student, &reading.name) {
                return label(Sender::Student(vec![student]), reading);
            }
        }
    }
    // The longest name is tried first, since `team_1` starts as `team` does.
    for reading in readings.iter().rev().filter(|_| !roster.is_from_canvas) {
        let sender = Sender::named(&reading.name, roster);
        if sender.is_known() {
            return label(sender, reading);
        }
    }
    let likely: Vec<_> =
        readings.iter().filter(|it| it.is_distinctive || !it.name.contains('_')).collect();
    let numbered = likely.iter().flat_map(|&it| users(it.user, roster).map(move |user| (it, user)));
    let (first, numbered) = (*likely.first()?, numbered.collect::<Vec<_>>());
    let unknown = |it: &Reading, number_of| Sender::Unknown { name: it.name.clone(), number_of };
    match numbered[..] {
        [(reading, student)] if !student.has_name() => {
            label(Sender::Student(vec![student]), reading)
        }
        [(reading, student)] => label(unknown(reading, Some(student)), reading),
        [] if roster.is_from_canvas => label(Sender::Outsider, first),
        [] if first.is_distinctive => label(unknown(first, None), first),
        [] => label(Sender::Unverifiable, first),
        [.., (last, _)] => label(unknown(last, None), last),
    }
}

/// For `nameUSER_question_QUESTION_FILE_…`. The name may end in digits too.
fn quiz_sender<'r>(words: &[&str], roster: &'r Roster) -> Option<Sender<'r>> {
    let is_question = |it: &[&str]| it[0] == "question" && is_number(it[1]) && is_number(it[2]);
    let at = words.windows(4).position(is_question)?;
    // Canvas leaves no `_1_` in the name, so one shows that the student chose these words.
    if words[..at].iter().rev().skip(1).any(|word| is_number(word)) {
        return None;
    }
    let head = words[..at].join("_");
    let (name, digits) = split_number(&head)?;
    let agreeing = (name.len()..head.len()).find_map(|start| {
        users(&head[start..], roster).find(|student| student.goes_by(&head[..start]))
    });
    Some(match agreeing.or_else(|| users(digits, roster).find(|_| roster.is_from_canvas)) {
        Some(student) => Sender::Student(vec![student]),
        None if roster.is_from_canvas => Sender::Outsider,
        None => Sender::named(name, roster),
    })
}

/// Those whose number in Canvas this may be.
fn users<'r>(number: &str, roster: &'r Roster) -> impl Iterator<Item = &'r Student> {
    roster
        .with_alias(number)
        .filter(move |it| it.canvas_id.as_deref().is_none_or(|id| id == number))
}
