//! What users stored under format 1 gives the results that it gave then. Never edit `tests/frozen`.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, files_under, report, repository, words};

/// The handouts of the second hold the formulas that built their questions.
const COURSES: [&str; 2] = ["tests/frozen/format-1/course", "tests/frozen/format-1-recipes"];
/// Its submissions were made on a student's page.
const ALGEBRA: &str = "tests/frozen/format-1-algebra/course";

/// The frozen documents leave out what is not promised, and later ones may have more keys.
fn assert_reproduces(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().for_each(|(key, then)| {
                assert_reproduces(&now[key], then, &format!("{place}.{key}"))
            });
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_reproduces(now, then, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn frozen(path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_slice(&fs::read(repository("").join(path)).unwrap()).unwrap()
}

#[test]
fn notebooks_and_their_random_values() {
    let folders = ["tests/frozen/format-1/notebooks", "tests/frozen/format-1-algebra/notebooks"];
    for path in folders.into_iter().flat_map(|folder| files_under(folder, "puz")) {
        let now = report(&fs::read_to_string(&path).unwrap());
        assert_reproduces(&now, &frozen(path.with_extension("json")), &path.display().to_string());
    }
}

fn assert_grades(course: &str, submissions: &str, flags: &[&str]) {
    let (master, folder) = (format!("{course}/master.puz"), format!("{course}/{submissions}"));
    let graded =
        Folder::with_copy_of(course).puz(&[&["grade", "--json", &master, &folder], flags].concat());
    assert_reproduces(&graded.exits(0).json(), &frozen(format!("{folder}.json")), &folder);
}

#[test]
fn handouts_still_match_their_master() {
    for course in COURSES.into_iter().chain([ALGEBRA]) {
        assert_grades(course, "handouts", &[]);
    }
}

#[test]
fn submissions_keep_their_marks_and_those_of_the_review_file() {
    for course in COURSES {
        let (roster, review) = (format!("{course}/roster.csv"), format!("{course}/review.csv"));
        assert_grades(course, "submissions", &["--roster", &roster, "--review", &review]);
    }
}

#[test]
fn the_flags_of_a_course_keep_their_meaning() {
    let folder = Folder::with_copy_of(ALGEBRA);
    let puz = |call: &str| {
        let call = call.replace('@', &format!("{ALGEBRA}/"));
        folder.puz(&words(&format!("{call} --roster {ALGEBRA}/roster.csv"))).exits(0)
    };
    let graded = puz(
        "grade --json @corrected.puz @submissions --handed-out @master.puz --late-penalty 20% --similar a.csv",
    );
    assert_reproduces(&graded.json(), &frozen(format!("{ALGEBRA}/submissions.json")), ALGEBRA);
    for call in [
        "handout @master.puz -o a.html",
        "handout @master.puz -o a.zip",
        "render @master.puz -o a.tex",
    ] {
        puz(call);
    }
    let starts =
        [("a.html", "<!DOCTYPE"), ("a.zip", "PK"), ("a.tex", "\\documentclass"), ("a.csv", "")];
    assert!(starts.iter().all(|(name, start)| folder.bytes(name).starts_with(start.as_bytes())));
}
