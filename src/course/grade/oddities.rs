//! Telling a person what was unusual about a submission's exercises.

use super::attempts::Attempts;
use super::paper::{Flag, Mark, Paper};
use crate::course::master::Master;
use crate::diagnostic::Lines;
use crate::eval::Verdict;
use crate::wording::{clipped, listed};

/// So many pieces of stray work go into an answer, with so many characters of each, since every
/// missing exercise gets a copy. The review file's keys depend on both.
const STRAYS_QUOTED: usize = 20;
const STRAY_WIDTH: usize = 4000;

/// Records what the student wrote, and asks for a person if the answer may be somewhere else.
pub fn add_answer(mark: &mut Mark, attempts: &Attempts, number: usize, lines: &Lines) {
    let attempt = &attempts.by_exercise[number];
    let mut elsewhere = [&[][..]; 2];
    if !attempt.present {
        let above = attempts.by_exercise[..number].iter().rfind(|above| above.present);
        elsewhere = [above.map_or(&[][..], |above| &above.strays), &attempts.orphans];
    }
    let mut strays =
        attempt.strays.iter().chain(elsewhere.into_iter().flatten()).take(STRAYS_QUOTED);
    let work =
        attempt.work.iter().map(|work| lines.text()[work.braces.inside().range()].to_owned());
    let quotes = strays.clone().map(|span| clipped(&lines.text()[span.range()], STRAY_WIDTH));
    let pieces: Vec<_> = work.chain(quotes).collect();
    let written = pieces.iter().flat_map(|piece| piece.split(['\r', '\n'])).map(str::trim);
    mark.answer = written.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    if let Some(first) = strays.next().filter(|_| mark.verdict != Verdict::Correct) {
        let line = lines.line(first.start);
        mark.list(
            Flag::StrayWork,
            format!("what is on line {line} was not judged, and may be the answer"),
        );
    }
}

/// Those that come from the exercises.
pub fn raise_flags(paper: &mut Paper, master: &Master, attempts: &Attempts, lines: &Lines) {
    let applies = |flag: Flag, number: usize| match flag {
        Flag::MissingExercise => !attempts.by_exercise[number].present,
        Flag::DuplicateExercise => attempts.by_exercise[number].repeated,
        _ => paper.marks[number].reasons.contains(&flag.name()),
    };
    let notes = [
        (Flag::MasterFault, "the master has an error in", ""),
        (Flag::QuestionDiffers, "the question is not the handout's in", ""),
        (Flag::MissingExercise, "the file lacks", ""),
        (Flag::DuplicateExercise, "the file repeats", "; the last attempt counts"),
        (Flag::UnreadWork, "some work could not be read for", ""),
        (Flag::StrayWork, "there is writing that was not judged in", ""),
    ];
    let mut flags = Vec::new();
    if let Some(first) = attempts.orphans.first() {
        let note = format!("the work on line {} belongs to no exercise", lines.line(first.start));
        flags.push((Flag::StrayWork, note));
    }
    for (flag, before, after) in notes {
        let affected = master.exercises.iter().enumerate().filter(|it| applies(flag, it.0));
        let ids: Vec<_> = affected.map(|(_, exercise)| exercise.id.clone()).collect();
        let noun = if ids.len() == 1 { "exercise" } else { "exercises" };
        if !ids.is_empty() {
            flags.push((flag, format!("{before} {noun} {}{after}", listed(&ids, "and"))));
        }
    }
    for (flag, note) in flags {
        paper.flags.entry(flag).and_modify(|first| *first += &format!("; {note}")).or_insert(note);
    }
}
