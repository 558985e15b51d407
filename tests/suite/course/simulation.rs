//! `puz grade --similar` on seeded classes: honest ones that make mistakes, and ones with copies.

use std::collections::BTreeSet;
use std::ops::Range;

use super::class::*;
use crate::support::{Dice, Folder};

const SMALL_BOARD: &str = "mod 2\nsize 3x3\nboard b = random_board\nsolve b";
const EXERCISES: [&str; 8] = [
    "mod 2\nsize 5x5\nboard b = random_solvable\nsolve b",
    "mod 5\nmatrix M = random_matrix(3, 4, 3)\nreduce M",
    "mod 7\nmatrix M = random_matrix(3, 3, 3)\nfind inverse(M)",
    SMALL_BOARD,
    "mod 2\nsize 5x5\nboard b = random_solvable(3)\nsolve b",
    "mod 3\nmatrix M = random_matrix(2, 3, 2)\nreduce M",
    "mod 7\nmatrix M = random_matrix(3, 3)\nfind det(M)",
    "mod 2\nmatrix M = random_matrix(2, 2)\nfind invertible(M)",
];

/// A master, and the keys of the students `s0`, `s1` and so on.
pub struct Keys {
    pub folder: Folder,
    pub files: Vec<String>,
}

impl Keys {
    pub fn new(exercises: &[&str], students: usize) -> Self {
        let numbered =
            exercises.iter().zip(1..).map(|(body, id)| format!("exercise {id}\n{body}\n"));
        let master = format!("assignment \"hw\"\nseed 1\n{}", numbered.collect::<String>());
        let folder = Folder::with("master.puz", master);
        folder.write("roster.txt", (0..students).map(|id| format!("s{id}\n")).collect::<String>());
        run(&folder, "handout master.puz --roster roster.txt --key -o in").exits(0);
        let files = (0..students).map(|id| folder.read(&format!("in/s{id}.puz"))).collect();
        Self { folder, files }
    }

    pub fn hand_in(&self, files: &[String]) {
        for (id, file) in files.iter().enumerate() {
            self.folder.write(&format!("in/s{id}.puz"), file);
        }
    }

    /// The pairs that are listed when the students hand these files in.
    fn listed(&self, files: &[String]) -> BTreeSet<(String, String)> {
        self.hand_in(files);
        run(&self.folder, "grade master.puz in --similar similar.csv").exits(0);
        let rows = rows(&self.folder.read("similar.csv"));
        rows[1..].iter().map(|row| (row[0].clone(), row[1].clone())).collect()
    }

    /// Everyone's file, with a mistake in about a third of the exercises.
    fn with_mistakes(&self, dice: &mut Dice) -> Vec<String> {
        let mut files = self.files.clone();
        for file in &mut files {
            for exercise in 0..file.matches("\nexercise ").count() {
                if dice.below(3) == 0 {
                    *file = with_work(file, exercise, &mistaken(work_in(file, exercise), dice));
                }
            }
        }
        files
    }
}

fn braces(file: &str, exercise: usize) -> Range<usize> {
    let start = file.match_indices(" {\n").nth(exercise).unwrap().0 + 3;
    start..start + file[start..].find("\n}").unwrap()
}

pub fn work_in(file: &str, exercise: usize) -> &str {
    &file[braces(file, exercise)]
}

pub fn with_work(file: &str, exercise: usize, work: &str) -> String {
    let mut changed = file.to_owned();
    changed.replace_range(braces(file, exercise), work);
    changed
}

/// The work with a step left out, done twice or out of order, cut short, or with wrong numbers.
fn mistaken(work: &str, dice: &mut Dice) -> String {
    let mut steps: Vec<String> = match work.trim() {
        "true" => return "false".into(),
        "false" => return "true".into(),
        "# already at the goal" => return "press 1".into(),
        work if work.starts_with("press") => work.split(' ').skip(1).map(String::from).collect(),
        work if work.starts_with('R') => {
            work.lines().filter(|line| line.contains('R')).map(String::from).collect()
        }
        work => return with_wrong_digits(work, dice),
    };
    let (one, other) = (dice.below(steps.len()), dice.below(steps.len()));
    match dice.below(6) {
        0 => _ = steps.remove(one),
        1 => steps.push(steps[one].clone()),
        2 => steps.swap(one, other),
        3 => steps.truncate(one + 1),
        4 => steps[one] = with_wrong_digits(&steps[one], dice),
        _ => steps.iter_mut().for_each(|step| *step = with_wrong_digits(step, dice)),
    }
    steps.join("\n")
}

/// Changes one digit, which may be the number of a cell, a row or a factor.
fn with_wrong_digits(text: &str, dice: &mut Dice) -> String {
    let places: Vec<_> = text.match_indices(|it: char| it.is_ascii_digit()).collect();
    let place = places[dice.below(places.len())].0;
    format!("{}{}{}", &text[..place], 1 + dice.below(3), &text[place + 1..])
}

#[test]
fn honest_classes_have_no_pair() {
    for (students, classes) in [(30, 10), (300, 2)] {
        let keys = Keys::new(&EXERCISES, students);
        for seed in 0..classes {
            let listed = keys.listed(&keys.with_mistakes(&mut Dice::new(seed)));
            assert_eq!(listed, BTreeSet::new(), "{students} students, seed {seed}");
        }
    }
}

#[test]
fn small_boards_among_a_thousand_students_are_no_evidence() {
    let keys = Keys::new(&[SMALL_BOARD; 2], 1000);
    assert_eq!(keys.listed(&keys.with_mistakes(&mut Dice::new(0))), BTreeSet::new());
}

#[test]
fn planted_copies_are_found_among_honest_mistakes() {
    // In a large class, a single exercise can match by luck.
    for (students, copied_exercises) in [(30, 1), (300, 2)] {
        let keys = Keys::new(&EXERCISES, students);
        let (mut files, mut planted) = (keys.with_mistakes(&mut Dice::new(0)), BTreeSet::new());
        for (copier, source) in (0..12).zip(12..) {
            for exercise in (copier..copier + copied_exercises).map(|number| number % 3) {
                let work = work_in(&keys.files[source], exercise);
                files[copier] = with_work(&files[copier], exercise, work);
            }
            planted.insert((format!("s{copier}"), format!("s{source}")));
        }
        assert_eq!(keys.listed(&files), planted, "{students} students");
    }
}
