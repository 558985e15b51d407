//! What students really do. None of it stops the batch, shrinks the maximum or goes unreported.

use super::class::*;
use crate::support::{Folder, utf16};

const HEADING_3: &str = "exercise 3 1 point\n";
const EXERCISE_3: &str = "exercise 3 1 point\nfind 6 * 7 {\n  42\n}\n";

/// Grades ada's key after each change, all in one run.
#[track_caller]
fn assert_outcomes(cases: &[(&str, &str, &str)]) {
    let folder = course();
    let key = key(&folder, "ada");
    for (index, (old, new, _)) in cases.iter().enumerate() {
        folder.write(&format!("in/{index:02}.puz"), edited(&key, old, new));
    }
    let graded = summaries(&folder, "in");
    assert_eq!(graded.len(), cases.len());
    for (summary, (_, new, expected)) in graded.iter().zip(cases) {
        assert_eq!(summary.replace(" duplicate-student", ""), format!("ada {expected}"), "{new}");
    }
}

#[test]
fn a_syntax_error_costs_only_its_exercise() {
    assert_outcomes(&[
        ("press 5", "press 5 !!", "5+3 unread-work"),
        ("press 5\n}", "press 5", "5+3 unread-work"),
        ("press 5", "press [1 0", "5+3 unread-work"),
        ("commutes.\n}", "commutes.", "7+3 unread-work"),
        ("mod 2", "((( [\nmod 2", "7+3"),
        ("solve b optimal", "solve b optmal", "7+3 question-differs"),
        ("exercise 3 1 point", "exercise 3 1 pint", "7+3 question-differs"),
    ]);
}

#[test]
fn half_the_points_go_to_a_longer_way() {
    assert_outcomes(&[("press 5", "press 5 1 1", "6+3"), ("press 5", "press 4", "5+3")]);
}

#[test]
fn a_deleted_exercise_is_unanswered() {
    let folder = course();
    folder.write("a.puz", edited(&key(&folder, "ada"), EXERCISE_3, ""));
    let document = run(&folder, "grade master.puz a.puz --json").exits(0).json();
    assert_eq!(document["max_points"], 10);
    assert_eq!(summary(&document["students"][0]), "ada 6+3 missing-exercise");
    assert_eq!(verdicts(&document["students"][0]), ["correct", "correct", "unanswered", "review"]);
}

#[test]
fn the_last_attempt_with_work_counts() {
    let attempt = |answer| format!("{HEADING_3}find 6 * 7 {{ {answer} }}\n");
    assert_outcomes(&[
        (EXERCISE_3, &(attempt("1") + &attempt("42")), "7+3 duplicate-exercise"),
        (EXERCISE_3, &(attempt("42") + &attempt("1")), "6+3 duplicate-exercise"),
        (EXERCISE_3, &(attempt("42") + &attempt("")), "7+3 duplicate-exercise"),
        (HEADING_3, &attempt("1"), "7+3 duplicate-exercise"),
    ]);
}

#[test]
fn a_changed_question_is_judged_against_the_master() {
    assert_outcomes(&[
        (
            "1 1 1; 0 1 0]\nsolve b optimal {\n  press 5",
            "0 0 0; 0 0 0]\nsolve b {",
            "5+3 question-differs",
        ),
        ("mod 2", "mod 3", "7+3 question-differs"),
        ("size 3x3", "size 3x3\ngoal 1", "7+3 question-differs"),
        ("solve b", "board b = zeros\nsolve b", "7+3 question-differs"),
        ("2 points", "20 points", "7+3 question-differs"),
        ("6 * 7 {\n  42", "6 * 8 {\n  48", "6+3 question-differs"),
        ("left = [", "left = 1 + [", "7+3 question-differs"),
    ]);
}

#[test]
fn spacing_comments_and_prose_change_no_question() {
    assert_outcomes(&[
        ("[0 1 0; 1 1 1; 0 1 0]", "[\n\t0,1,0 # top\n 1 1 1\n 0 1 0 ]", "7+3"),
        ("[0 1 0; 1 1 1; 0 1 0]", "[010; 111; 010]", "7+3"),
        ("mod 2\nsize 3x3", "SIZE 3 × 3 # mine\n> a note\nMOD\u{a0}2", "7+3"),
        ("\"Cross\" 2 points", "“Plus”  2.0 points", "7+3"),
        ("6 * 7", "6×7", "7+3"),
        ("assist check", "assist full", "7+3"),
        ("student \"ada\"", "student “ ADA ”", "7+3"),
    ]);
}

#[test]
fn the_diff_is_against_the_handout_and_never_the_master() {
    let folder = course();
    folder.write("a.puz", edited(&key(&folder, "ada"), "find ?", "find left"));
    run(&folder, "grade master.puz a.puz --review review.csv").exits(0);
    let row = &rows(&folder.read("review.csv"))[1];
    assert_eq!(row[..3], ["ada", "2", "question-differs"]);
    assert_eq!(row[4], "the handout (-) and the submission (+) differ:\n-find ?\n+find left");
}

#[test]
fn a_changed_master_is_announced() {
    let folder = course();
    for student in ["ada", "bob", "cy"] {
        folder.write(&format!("in/{student}.puz"), key(&folder, student));
    }
    assert_eq!(run(&folder, "grade master.puz in").exits(0).stderr, "");
    folder.write("master.puz", edited(MASTER, "pepper", "salt"));
    assert_says(&run(&folder, "grade master.puz in").exits(0).stderr, "THE MASTER HAS CHANGED");
}

#[test]
fn sentences_and_scratch_work_cost_nothing() {
    let before = |text| format!("{HEADING_3}{text}\n");
    assert_outcomes(&[
        (HEADING_3, &before("Find the product first."), "7+3"),
        (HEADING_3, &before("Example"), "7+3"),
        (HEADING_3, &before("Exercise 1"), "7+3"),
        (HEADING_3, &before("Exercise 2 was harder!\nExample: 2 * 3\nSize matters."), "7+3"),
        (HEADING_3, &before("find 6 * 6 { 36 }\nsolve b { 1 }\nfind 2"), "7+3"),
        ("42\n}", "42\n}\nfind 1 + 1 { 2 }", "7+3"),
        ("6 * 7 {", "6 * 7\n{", "7+3"),
        ("explain {", "explain\n{", "7+3"),
    ]);
}

#[test]
fn work_that_was_not_judged_is_reported() {
    assert_outcomes(&[
        ("{\n  42\n}", "{ }\n42", "6+3 stray-work"),
        ("{\n  42\n}", "{ }\n=> 42", "6+3 stray-work"),
        ("{\n  42\n}", "{ }\nfind 7 * 6 { 42 }", "6+3 stray-work"),
        ("{\n  42\n}", "{\n} 42", "6+3 stray-work"),
        ("  42\n}", "  > 42\n}", "6+3 stray-work"),
        ("  42\n}", "  => 42\n}", "6+3 stray-work"),
        ("  42\n}", "  # 42\n}", "6+3 stray-work"),
        ("  42\n}", "}\n> It is 42.", "6+3 stray-work"),
        ("  42\n}", "  41\n}\n> I am not sure. # at all", "6+3"),
        ("commutes.", "commutes, as in\nexercise 7\nof the book.", "7+3 stray-work unread-work"),
        ("commutes.", "commutes, as in\nexercise 1\nabove.", "7+3 stray-work unread-work"),
        (HEADING_3, "", "6+3 missing-exercise stray-work"),
        (HEADING_3, "exercise 33\n", "6+3 missing-exercise stray-work"),
        ("mod 2", "mod 2\nfind 1 { 1 }", "7+3 stray-work"),
    ]);
}

#[test]
fn words_beside_an_empty_explanation_are_reported_unless_they_are_the_masters() {
    let folder = Folder::with("master.puz", format!("{MASTER}> That's all.\n"));
    let blank = edited(&key(&folder, "ada"), "Addition commutes.", "");
    for (old, new, expected) in [
        ("That's all.", "That’s  all.\n>", "ada 7+0"),
        ("> That's", "> It commutes.\n> That's", "ada 7+0 stray-work"),
        ("explain {", "# It commutes.\nexplain {", "ada 7+0 stray-work"),
        ("}\n> That's", "} # It commutes.\n> That's", "ada 7+0 stray-work"),
    ] {
        folder.write("a.puz", edited(&blank, old, new));
        assert_eq!(summaries(&folder, "a.puz"), [expected], "{new}");
    }
    run(&folder, "grade master.puz a.puz --review review.csv").exits(0);
    assert_eq!(
        rows(&folder.read("review.csv"))[1][..4],
        ["ada", "4", "stray-work", "# It commutes."]
    );
}

#[test]
fn a_lost_heading_does_not_give_its_work_to_the_exercise_above() {
    let folder = course();
    folder.write(
        "master.puz",
        "assignment \"a\"\nexercise 1\nsecret find 5\nexercise 2\nsecret find 6\n",
    );
    folder.write("a.puz", edited(&key(&folder, "ada"), "exercise 2\n", ""));
    assert_eq!(verdicts(&grade(&folder, "a.puz --review r.csv")[0]), ["correct", "unanswered"]);
    assert_eq!(rows(&folder.read("r.csv"))[1][..4], ["ada", "2", "stray-work", "find ? {\n6\n}"]);

    folder.write("a.puz", edited(&folder.read("a.puz"), "  5\n", ""));
    assert_eq!(verdicts(&grade(&folder, "a.puz --review s.csv")[0]), ["unanswered"; 2]);
    assert_eq!(rows(&folder.read("s.csv"))[2][..4], ["ada", "2", "stray-work", "find ? {\n6\n}"]);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let folder = course();
    let text = key(&folder, "zoë");
    let saved = [
        ("my homework (2).puz", text.trim_end().into()),
        ("zoë.puz.txt", text.replace('\n', "\r\n").into_bytes()),
        ("Задание 1/wide.PUZ", utf16(&text)),
        ("marked", format!("\u{feff}{text}").into_bytes()),
        ("mac.puz", text.replace('\n', "\r").replace('ë', "e\u{308}").into_bytes()),
    ];
    folder.write("roster.txt", "Zoë\n");
    for (index, (name, bytes)) in saved.into_iter().enumerate() {
        folder.write(&format!("{index}/{name}"), bytes);
        assert_eq!(
            summaries(&folder, &format!("{index} --roster roster.txt")),
            ["zoë 7+3"],
            "{name}"
        );
    }
}

#[test]
fn a_friends_file_waits_for_review() {
    let folder = course();
    let ada = key(&folder, "ada");
    folder.write("roster.txt", "ada\nbob\ncy\n").write("in/ada.puz", &ada);
    folder.write("in/BOB.puz", &ada).write("in/cy/ada.puz", &ada);
    assert_eq!(
        summaries(&folder, "in --roster roster.txt"),
        ["ada 7+3", "bob 0+10 student-mismatch", "cy 0+10 student-mismatch"]
    );
    assert_eq!(summaries(&folder, "in"), ["ada 7+3 duplicate-student"; 3]);
}

#[test]
fn a_lost_student_line_costs_nothing_while_the_sender_is_known() {
    let folder = course();
    let text = edited(&key(&folder, "ada"), "student \"ada\"\n", "");
    folder.write("roster.txt", "ada\n");
    folder.write("Ada.puz.txt", &text).write("hw1-ada.puz", &text).write("hw1.puz", &text);
    assert_eq!(summaries(&folder, "Ada.puz.txt"), ["ada 7+3 no-student"]);
    assert_eq!(summaries(&folder, "hw1-ada.puz --roster roster.txt"), ["ada 7+3 no-student"]);
    assert_eq!(summaries(&folder, "hw1.puz"), ["hw1 0+10 no-student question-differs"]);
}

#[test]
fn a_handout_for_nobody_is_judged_by_its_own_values() {
    let folder = course();
    let text = run(&folder, "handout master.puz --key").exits(0).stdout;
    folder.write("in/ada.puz", &text).write("in/bob.puz", edited(&text, "student \"\"\n", ""));
    assert_eq!(summaries(&folder, "in"), ["ada 7+3 no-student", "bob 7+3 no-student"]);
}

#[test]
fn every_file_and_every_student_gets_a_row() {
    let folder = course();
    folder.write("roster.txt", "a\nb\nc\nd\ne\nf\ng\n");
    folder.write("in/a.puz", edited(&key(&folder, "a"), "hw1", "hw2"));
    folder.write("in/b.pdf", "%PDF-1.7\nexercise 1\n").write("in/c.puz", " \n");
    folder.write("in/d.puz", "").write("in/e.puz", "Sorry, I was ill.").write("in/f.zip", "no");
    std::fs::File::create(folder.path("in/d.puz")).unwrap().set_len(1 << 30).unwrap();
    folder.write("in/h.puz", key(&folder, "h")).write("in/.DS_Store", "\0");
    let students = grade(&folder, "in --roster roster.txt");
    let mut expected = vec!["a 0+0 wrong-assignment".to_owned()];
    expected.extend(["b", "c", "d", "e", "f"].map(|id| format!("{id} 0+0 unreadable")));
    expected.extend(["g 0+0 missing".into(), "h 7+3 unknown-student".into()]);
    assert_eq!(students.iter().map(summary).collect::<Vec<_>>(), expected);
    assert!(students.iter().all(|student| verdicts(student).len() == 4));
    assert_eq!(students[3]["exercises"][0]["message"], "this file is larger than 32 MiB");
}

#[test]
fn a_ruinous_computation_is_never_run() {
    let ruin = "let ruin = fewest(ones(9000, 9000))\nshow 9^9^9\nsurvey 9000x9000\nsolve ones(9000, 9000)\n";
    assert_outcomes(&[
        (HEADING_3, &format!("{HEADING_3}{}", ruin.repeat(200)), "7+3"),
        ("press 5", "press 5^999999999999999999", "6+3"),
    ]);
}

#[test]
fn a_fault_of_the_master_is_never_a_zero() {
    let folder = course();
    let master =
        "assignment \"a\"\nmod 2\nmatrix M = random_matrix(1, 1)\nexercise 1\nreduce inverse(M)\n";
    folder.write("master.puz", master);
    for id in ["a", "b", "c", "d", "e", "f", "g", "h"] {
        let text = format!("student \"{id}\"\nexercise 1\nreduce inverse(M) {{ }}");
        folder.write(&format!("in/{id}.puz"), text);
    }
    let output = run(&folder, "grade master.puz in --json").exits(0);
    assert_says(&output.stderr, "error[undefined]");
    let students = output.json()["students"].as_array().unwrap().clone();
    let marks: std::collections::BTreeSet<_> =
        students.iter().map(|it| summary(it)[2..].to_owned()).collect();
    assert_eq!(
        Vec::from_iter(marks),
        ["0+1 master-fault question-differs", "1+0 question-differs"]
    );

    folder.write("master.puz", edited(master, "inverse", "inverted"));
    assert_eq!(run(&folder, "grade master.puz in --csv marks.csv").exits(1).stdout, "");
    assert!(!folder.path("marks.csv").exists());
}

#[test]
fn an_emptied_student_line_does_not_change_the_variant() {
    let folder = course();
    folder.write("ada.puz", edited(&key(&folder, "ada"), "student \"ada\"", "student \"\""));
    assert_eq!(summaries(&folder, "ada.puz"), ["ada 7+3 no-student"]);
}

#[test]
fn another_of_the_students_own_ids_does_not_change_the_variant() {
    let folder = course();
    folder.write(
        "roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section\n\"A, Ada\",11,9005,ada,1\n",
    );
    folder.write(
        "in/aada_11_7_hw.puz",
        edited(&key(&folder, "ada"), "student \"ada\"", "student \"9005\""),
    );
    assert_eq!(summaries(&folder, "in --roster roster.csv"), ["ada 7+3"]);
}
