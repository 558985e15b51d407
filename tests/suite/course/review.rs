//! The review file, whose marks are never lost.

use super::class::*;
use crate::support::{Folder, utf16};

const REVIEW: &str = "in --review review.csv";
const GRADE: &str = "grade master.puz in --review review.csv";
const HEADER: &str =
    "student,exercise,reason,answer,details,automatic,max_points,points,comment,key";

/// ada's explanation has been given 2.5 points, and bob's none yet.
fn marked() -> Folder {
    let folder = course();
    for student in ["ada", "bob"] {
        folder.write(&format!("in/{student}.puz"), key(&folder, student));
    }
    assert_eq!(summaries(&folder, REVIEW), ["ada 7+3", "bob 7+3"]);
    folder.write("review.csv", edited(&folder.read("review.csv"), ",3,,,", ",3,2.5,Nearly,"));
    folder
}

fn key_of_row(folder: &Folder, row: usize) -> String {
    rows(&folder.read("review.csv"))[row][9].clone()
}

#[test]
fn marks_are_read_back_and_the_file_stays_as_it_is() {
    let folder = marked();
    let before = folder.read("review.csv");
    let students = grade(&folder, &format!("{REVIEW} --feedback notes"));
    assert_eq!([summary(&students[0]), summary(&students[1])], ["ada 9.5+0", "bob 7+3"]);
    assert_eq!(students[0]["exercises"][3]["comment"], "Nearly");
    assert_says(&folder.read("notes/ada.txt"), "2.5 of 3\n  marked by a person\n  comment: Nearly");
    assert_eq!(folder.read("review.csv"), before);
}

#[test]
fn keys_are_made_as_the_docs_say() {
    let key = review_key("hw1\nada\n4", "ada\nAddition commutes.");
    assert_eq!(key_of_row(&marked(), 1), key);
}

#[test]
fn marks_survive_a_spreadsheet() {
    let folder = marked();
    let (ada, bob) = (key_of_row(&folder, 1), key_of_row(&folder, 2));
    let saved = format!(
        "Marks for hw1\r\n\r\nKey;Marker;Points;Student;Exercise\r\n{bob};;;bob;4\r\n;;;;\r\n{};JB; 2,50 ;1;04-Jan\r\n",
        ada.to_uppercase()
    );
    for bytes in [saved.clone().into_bytes(), utf16(&saved.replace(';', "\t"))] {
        folder.write("review.csv", bytes);
        for _ in 0..2 {
            assert_eq!(summaries(&folder, REVIEW), ["ada 9.5+0", "bob 7+3"]);
        }
    }
    folder.write("review.csv", saved);
    run(&folder, GRADE).exits(0);
    assert_says(&folder.read("review.csv"), ";JB; 2,50 ;ada;4;review;Addition commutes.;");
}

#[test]
fn a_mark_for_an_answer_that_has_changed_is_kept_but_not_used() {
    let folder = marked();
    let first = folder.read("in/ada.puz");
    folder.write("in/ada.puz", edited(&first, "Addition commutes.", "Addition\r\n\tcommutes. "));
    assert_eq!(summaries(&folder, REVIEW)[0], "ada 9.5+0");

    folder.write("in/ada.puz", edited(&first, "commutes", "is easy"));
    assert_says(&run(&folder, GRADE).stderr, "ada's answer to exercise 4 has changed");
    assert_eq!(summaries(&folder, REVIEW)[0], "ada 7+3");
    let rows = rows(&folder.read("review.csv"));
    assert_eq!(
        [&rows[1][2], &rows[1][7], &rows[3][3]],
        ["answer-changed", "2.5", "Addition is easy."]
    );

    folder.write("in/ada.puz", first);
    assert_eq!(summaries(&folder, REVIEW)[0], "ada 9.5+0");
}

#[test]
fn a_mark_outlives_a_run_without_its_submission() {
    let folder = marked();
    let output = run(&folder, "grade master.puz in/bob.puz --review review.csv").exits(0);
    assert_says(&output.stderr, "keeps 1 row for work that is not among these submissions");
    assert_eq!(summaries(&folder, REVIEW), ["ada 9.5+0", "bob 7+3"]);
}

#[test]
fn a_person_can_set_any_mark_and_release_held_points() {
    let folder = marked();
    folder.write("roster.txt", "ada\nbob\n").write("in/bob.puz", folder.read("in/ada.puz"));
    folder.write("review.csv", format!("{HEADER}\nADA,1,,,,,,0.5\nbob,2,,,,,,4\n"));
    assert_eq!(
        summaries(&folder, &format!("{REVIEW} --roster roster.txt")),
        ["ada 5.5+3", "bob 4+6 student-mismatch"]
    );
}

#[test]
fn a_row_without_a_key_means_the_students_only_notebook() {
    let folder = marked();
    folder.write("in/bob.pdf", "%PDF");
    folder.write("review.csv", folder.read("review.csv") + "bob,3,,,,,,0.5,,\n");
    assert_eq!(
        summaries(&folder, REVIEW)[1..],
        ["bob 0+0 unreadable duplicate-student", "bob 6.5+3 duplicate-student"]
    );
}

#[test]
fn nothing_that_a_student_wrote_makes_it_unreadable() {
    let folder = course();
    folder.write("in/ada.puz", edited(&key(&folder, "ada"), "commutes.\n}", "comm\0\0\0"));
    for _ in 0..2 {
        assert_eq!(summaries(&folder, REVIEW), ["ada 7+3 unread-work"]);
    }
}

#[test]
fn a_file_that_is_in_doubt_stops_the_run_and_is_left_alone() {
    let folder = marked();
    let (good, key) = (folder.read("review.csv"), key_of_row(&folder, 1));
    let cases = [
        (edited(&good, "2.5", "25"), "line 2: the points are `25`; write a number from 0 to 3"),
        (edited(&good, "2.5", "1/2"), "line 2: the points are `1/2`"),
        (edited(&good, "2.5", "2,5"), "line 2 has more cells than the header"),
        (edited(&good, "Nearly", "\"Nearly"), "line 2: this row's key has slipped"),
        (edited(&good, "v1-", "v2-"), "is not a key that this puz writes"),
        (format!("{good}ada,4,,,,,,1,,{key}\n"), "line 4: a row above gives the same answer 2.5"),
        (format!("{good}eve,4,,,,,,1,,\n"), "line 4: this run has no exercise `4` of `eve`"),
        ("name,mark\nada,3\n".into(), "it has no `points` and `key` columns"),
    ];
    for (text, cause) in cases {
        folder.write("review.csv", &text);
        let output = run(&folder, GRADE).exits(2);
        assert_says(&output.stderr, cause);
        assert_eq!((output.stdout, folder.read("review.csv")), (String::new(), text));
    }
}

#[test]
fn no_other_output_replaces_it() {
    let folder = marked();
    let before = folder.read("review.csv");
    run(&folder, &format!("{GRADE} --csv ./review.csv")).exits(2);
    run(&folder, "grade master.puz in --csv review.csv").exits(2);
    assert_eq!(folder.read("review.csv"), before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_loses_nothing() {
    let folder = marked();
    let before = folder.read("review.csv");
    folder.write("in/cy.puz", key(&folder, "cy"));
    // At the limit on a file's size, a write kills the process, or fails if that signal is ignored.
    for (setup, status) in [("trap '' XFSZ", Some(2)), ("ulimit -c 0", None)] {
        let script = format!("{setup}; ulimit -f 0; exec \"$0\" {GRADE}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, crate::support::PUZ]).current_dir(folder.path(""));
        assert_eq!(shell.output().unwrap().status.code(), status);
        assert_eq!(folder.read("review.csv"), before);
    }
}

#[test]
fn marks_saved_during_a_run_are_not_written_over() {
    use std::io::Write;

    let folder = marked();
    let newer = edited(&folder.read("review.csv"), ",3,,,", ",3,1,,");
    let mut grading =
        folder.command(&["grade", "master.puz", "-", "--review", "review.csv"]).spawn().unwrap();
    let mut input = grading.stdin.take().unwrap();
    // This is more than a pipe holds, so once it is written, grading has begun.
    input.write_all((key(&folder, "cy") + &" ".repeat(2 << 20)).as_bytes()).unwrap();
    folder.write("review.csv", &newer);
    drop(input);
    let output = grading.wait_with_output().unwrap();
    assert_says(&String::from_utf8(output.stderr).unwrap(), "changed during grading");
    assert_eq!((output.status.code(), folder.read("review.csv")), (Some(2), newer));
}
