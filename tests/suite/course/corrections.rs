//! `puz grade --handed-out`

use super::class::*;
use crate::support::Folder;

const CORRECTED: &str = "in --handed-out old.puz";

/// ada and bob hand in their keys, and then the master is changed.
fn corrected(old: &str, new: &str) -> Folder {
    let folder = course();
    for student in ["ada", "bob"] {
        folder.write(&format!("in/{student}.puz"), key(&folder, student));
    }
    folder.write("old.puz", MASTER).write("master.puz", edited(MASTER, old, new));
    folder
}

#[test]
fn either_masters_answer_earns_the_new_points() {
    let folder = corrected("1 point\nfind 6 * 7", "5 points\nfind 6 * 8");
    assert_says(&run(&folder, "grade master.puz in").stderr, "name the old one with --handed-out");

    folder.write("in/bob.puz", edited(&folder.read("in/bob.puz"), "42", "48"));
    // These two were given the corrected handout.
    folder.write("in/cy.puz", key(&folder, "cy"));
    folder.write("in/dee.puz", edited(&key(&folder, "dee"), "48", "47"));
    assert_eq!(summaries(&folder, CORRECTED), ["ada 11+3", "bob 11+3", "cy 11+3", "dee 6+3"]);
    assert_eq!(run(&folder, &format!("grade master.puz {CORRECTED}")).stderr, "");
}

#[test]
fn the_better_verdict_may_be_half_or_await_a_person() {
    let folder = corrected("2 points\nboard b = [0 1 0", "3 points\nboard b = [1 1 0");
    folder.write("in/bob.puz", edited(&folder.read("in/bob.puz"), "press 5", "press 5 1 1"));
    assert_eq!(summaries(&folder, CORRECTED), ["ada 8+3", "bob 6.5+3"]);
    let folder = corrected("explain { Addition commutes. }", "find 1 + 1");
    assert_eq!(summaries(&folder, CORRECTED), ["ada 7+3", "bob 7+3"]);
}

#[test]
fn a_students_own_change_is_shown_against_what_they_were_given() {
    let folder = corrected("6 * 7", "6 * 8");
    folder.write("in/ada.puz", edited(&folder.read("in/ada.puz"), "7 {\n  42", "1 {\n  6"));
    let arguments = format!("{CORRECTED} --review review.csv");
    assert_eq!(summaries(&folder, &arguments), ["ada 6+3 question-differs", "bob 7+3"]);
    assert_says(&rows(&folder.read("review.csv"))[1][4], "-find 6 * 7\n+find 6 * 1");
}

#[test]
fn nobody_is_blamed_for_an_exercise_that_was_dropped_added_or_reseeded() {
    for (old, new, marks) in [
        ("exercise 3 1 point\nfind 6 * 7\n", "", "6+3"),
        ("exercise 3", "exercise 2b 2 points\nfind 1\nexercise 3", "7+5"),
        ("pepper", "salt", "7+3"),
    ] {
        let expected = ["ada", "bob"].map(|student| format!("{student} {marks}"));
        assert_eq!(summaries(&corrected(old, new), CORRECTED), expected, "{new}");
    }
}

#[test]
fn marks_that_were_entered_before_the_correction_stay() {
    let folder = corrected("4 3 points", "4 5 points");
    run(&folder, "grade old.puz in --review review.csv").exits(0);
    folder.write("review.csv", edited(&folder.read("review.csv"), ",3,,,", ",3,2,,"));
    let arguments = format!("{CORRECTED} --review review.csv");
    assert_eq!(summaries(&folder, &arguments), ["ada 9+0", "bob 7+5"]);
}

#[test]
fn a_corrected_secret_gives_the_solution_in_the_feedback() {
    let master = |answer| format!("assignment \"a\"\nexercise 1\nsecret find {answer}\n");
    let folder = Folder::with("master.puz", master(55));
    folder
        .write("old.puz", master(44))
        .write("in/ada.puz", edited(&key(&folder, "ada"), "55", "3"));
    assert_eq!(
        summaries(&folder, &format!("{CORRECTED} --feedback notes --solutions")),
        ["ada 0+0"]
    );
    assert_says(&folder.read("notes/ada.txt"), "a right answer:\n    55");
}

#[test]
fn another_assignments_master_is_refused() {
    let folder = corrected("hw1", "hw2");
    let output = run(&folder, &format!("grade master.puz {CORRECTED}")).exits(2);
    assert_says(&output.stderr, "it is for `hw1`, not `hw2`");
}
