//! Pairs of students whose work is more alike than chance explains. Nothing here changes a mark.

mod authors;
mod chance;
mod copied_work;
mod explanations;
mod fingerprint;
mod versions;

use std::collections::HashSet;

use super::grade::{Class, Mark, Paper};
use super::master::{Exercise, Master};
use super::sheets::{Sheet, as_text};
use crate::eval::Solver;
use authors::Author;

const COLUMNS: [&str; 9] = [
    "student",
    "classmate",
    "exercise",
    "reason",
    "evidence",
    "answer",
    "classmate_answer",
    "path",
    "classmate_path",
];

pub struct Report {
    pub csv: Vec<u8>,
    pub pairs: usize,
    /// A sentence for each explanation that too many share for them to be listed.
    pub notes: Vec<String>,
}

/// What one author wrote for one exercise.
#[derive(Clone, Copy)]
struct Answer<'a> {
    /// An index among the authors.
    author: usize,
    /// An index among the exercises that were handed out.
    exercise: usize,
    paper: &'a Paper,
    mark: &'a Mark,
}

/// One likeness between an answer and a classmate.
struct Finding<'a> {
    answer: Answer<'a>,
    classmate: usize,
    /// What the classmate wrote there, if they handed anything in.
    theirs: Option<Answer<'a>>,
    reason: &'static str,
    evidence: String,
}

/// A class, with the master whose questions it was given.
struct Comparison<'a> {
    master: &'a Master,
    authors: Vec<Author<'a>>,
    /// For each exercise of `master`, the place of its mark in a paper, unless it was taken out.
    places: Vec<Option<usize>>,
    solver: &'a Solver,
}

/// `handed_out` is the class's own master, unless that was corrected afterwards.
pub fn compare(class: &Class, handed_out: &Master, solver: &Solver) -> Report {
    let place = |old: &Exercise| class.master.exercises.iter().position(|new| new.id == old.id);
    let comparison = Comparison {
        master: handed_out,
        authors: authors::of(&class.papers),
        places: handed_out.exercises.iter().map(place).collect(),
        solver,
    };
    let (mut findings, notes) = explanations::find(&comparison);
    findings.extend(copied_work::find(&comparison));
    findings.sort_by_key(|it| (it.pair(), it.answer.exercise, it.answer.author));
    findings.dedup_by_key(|it| (it.pair(), it.answer.exercise, it.answer.author));

    let mut sheet = Sheet::new(COLUMNS.map(String::from).into());
    for finding in &findings {
        sheet.push(comparison.row(finding));
    }
    let pairs: HashSet<_> = findings.iter().map(Finding::pair).collect();
    Report { csv: sheet.to_bytes(), pairs: pairs.len(), notes }
}

impl<'a> Comparison<'a> {
    /// One for each of an author's files.
    fn answers(&self, author: usize, exercise: usize) -> impl Iterator<Item = Answer<'a>> {
        self.authors[author].files.iter().filter_map(move |&paper| {
            Some(Answer { author, exercise, paper, mark: &paper.marks[self.places[exercise]?] })
        })
    }

    fn row(&self, finding: &Finding) -> Vec<String> {
        let Finding { answer, classmate, theirs, reason, evidence } = finding;
        let cells: [&str; COLUMNS.len()] = [
            &self.authors[answer.author].name,
            &self.authors[*classmate].name,
            &self.master.exercises[answer.exercise].id,
            reason,
            evidence,
            &answer.mark.answer,
            theirs.map_or("", |it| &it.mark.answer),
            answer.paper.path.as_deref().unwrap_or_default(),
            theirs.and_then(|it| it.paper.path.as_deref()).unwrap_or_default(),
        ];
        cells.map(as_text).into()
    }
}

impl Finding<'_> {
    /// The two authors, in an order that does not depend on whose answer it is.
    fn pair(&self) -> (usize, usize) {
        (self.answer.author.min(self.classmate), self.answer.author.max(self.classmate))
    }
}
