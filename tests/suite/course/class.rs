//! A small course to test with.

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::{Folder, Output, words};

/// The tool marks 7 of its 10 points, which are the same for every student.
pub const MASTER: &str = r#"assignment "hw1"
seed "pepper"
mod 2
size 3x3

exercise 1 "Cross" 2 points
board b = [0 1 0; 1 1 1; 0 1 0]
solve b optimal

exercise 2 4 points
secret board p = random_board
board left = effect(p)
find p

exercise 3 1 point
find 6 * 7

exercise 4 3 points
explain { Addition commutes. }
"#;

pub fn course() -> Folder {
    Folder::with("master.puz", MASTER)
}

pub fn run(folder: &Folder, line: &str) -> Output {
    folder.puz(&words(line))
}

pub fn key(folder: &Folder, student: &str) -> String {
    folder.puz(&["handout", "master.puz", "--key", "--student", student]).exits(0).stdout
}

#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` in\n{text}");
    text.replacen(old, new, 1)
}

/// The `students` of `puz grade master.puz --json …`.
#[track_caller]
pub fn grade(folder: &Folder, arguments: &str) -> Vec<Value> {
    let document = run(folder, &format!("grade master.puz --json {arguments}")).exits(0).json();
    document["students"].as_array().unwrap().clone()
}

/// `ada 7+3 late`: the student, the points, those pending and the flags.
pub fn summary(student: &Value) -> String {
    let flags = student["flags"].as_array().unwrap().iter();
    let flags: String = flags.map(|flag| format!(" {}", flag.as_str().unwrap())).collect();
    let id = student["student"].as_str().unwrap();
    format!("{id} {}+{}{flags}", student["points"], student["pending"])
}

#[track_caller]
pub fn summaries(folder: &Folder, arguments: &str) -> Vec<String> {
    grade(folder, arguments).iter().map(summary).collect()
}

/// The summaries of those who handed something in.
#[track_caller]
pub fn present(folder: &Folder, arguments: &str) -> Vec<String> {
    summaries(folder, arguments).into_iter().filter(|it| !it.ends_with(" missing")).collect()
}

pub fn verdicts(student: &Value) -> Vec<&str> {
    let exercises = student["exercises"].as_array().unwrap().iter();
    exercises.map(|exercise| exercise["verdict"].as_str().unwrap()).collect()
}

pub fn rows(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

/// A key of the review file, made as the docs say.
pub fn review_key(subject: &str, answer: &str) -> String {
    let hash = |text: &str| blake3::hash(text.as_bytes()).to_hex()[..16].to_owned();
    format!("v1-{}-{}", hash(subject), hash(answer))
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in\n{text}");
}
