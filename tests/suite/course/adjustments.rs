//! `*` in the review file, and `--late-penalty`.

use serde_json::{Value, json};

use super::class::*;
use crate::support::Folder;

const ARGUMENTS: &str = "in --roster roster.csv --review review.csv";
const HEADER: &str = "student,exercise,points,comment,key\n";
const LATE_FILE: &str = "in/bb_LATE_12_502_hw.puz";

/// ada has 7 points. bob has 3 and is late, cy handed in a PDF, and dee nothing.
fn class(entries: &str) -> Folder {
    let folder = course();
    let roster = "Student,ID,SIS Login ID,Section,hw1 (5)\n\
        \"A, A\",11,ada,S,\n\"B, B\",12,bob,S,\n\"C, C\",13,cy,S,\n\"D, D\",14,dee,S,\n";
    folder.write("roster.csv", roster).write("review.csv", format!("{HEADER}{entries}"));
    folder.write("in/aa_11_501_hw.puz", key(&folder, "ada")).write("in/cc_13_503_hw.pdf", "%PDF");
    folder.write(LATE_FILE, edited(&key(&folder, "bob"), "  ]\n}", "  1 1 1 ]\n}"));
    folder
}

/// The totals of ada, bob, cy and dee, which a second run must leave as they are.
#[track_caller]
fn totals(folder: &Folder, flags: &str) -> String {
    let [first, second] = [(); 2].map(|()| {
        let students = grade(folder, &format!("{ARGUMENTS} {flags}"));
        let totals = students.iter().map(|it| format!("{}+{}", it["points"], it["pending"]));
        (totals.collect::<Vec<_>>().join(" "), folder.read("review.csv"))
    });
    assert_eq!(first, second);
    first.0
}

#[test]
fn rows_with_a_star_reach_only_those_who_handed_in() {
    for (entries, expected) in [
        ("", "7+3 3+3 0+0 0+0"),
        ("*,2,4,,", "7+3 7+3 0+0 0+0"),
        ("*,4,2,,", "9+0 5+0 0+0 0+0"),
        ("*,2,4,,\ncy,1,2,,", "7+3 7+3 6+0 0+0"),
        ("ada,*,+1.5,,\nBOB,*,\"−0,5\",,", "8.5+3 2.5+3 0+0 0+0"),
        ("ada,*,1,,\nada,*,1,,\n*,*,2,,\ndee,*,5,,", "11+3 5+3 0+0 0+0"),
        ("bob,*,-5,,", "7+3 0+1 0+0 0+0"),
        ("bob,*,-10,,", "7+3 0+0 0+0 0+0"),
    ] {
        assert_eq!(totals(&class(entries), ""), expected, "{entries}");
    }
}

#[test]
fn a_students_own_row_counts_before_that_for_everyone() {
    for entries in ["*,2,3,,\nbob,2,1,,", "bob,2,1,,\n*,2,3,,"] {
        let folder = class(entries);
        assert_eq!(totals(&folder, ""), "6+3 4+3 0+0 0+0");
        let output = run(&folder, &format!("grade master.puz {ARGUMENTS}"));
        assert_says(&output.stderr, "since their own rows count: bob");
    }
}

#[test]
fn a_mark_for_everyone_closes_the_rows_of_its_exercise_while_it_stands() {
    let folder = class("*,4,3,,");
    let output = run(&folder, &format!("grade master.puz {ARGUMENTS}"));
    assert_says(&output.stderr, "has 0 rows to mark");
    folder.write("review.csv", edited(&folder.read("review.csv"), "*,4,3,", "*,4,,"));
    assert_eq!(totals(&folder, ""), "7+3 3+3 0+0 0+0");
}

#[test]
fn neither_kind_releases_a_friends_file() {
    let folder = class("*,3,1,,\n*,4,2,,\n*,*,1,,");
    folder.write(LATE_FILE, edited(&key(&folder, "ada"), "42", "41"));
    assert_eq!(totals(&folder, ""), "10+0 0+10 0+0 0+0");
}

#[test]
fn the_late_penalty_is_a_share_of_what_the_exercises_earn() {
    assert_eq!(totals(&class(""), "--late-penalty 20%"), "7+3 2.4+2.4 0+0 0+0");
    assert_eq!(totals(&class("bob,4,3,,"), "--late-penalty 12.5%"), "7+3 5.25+0 0+0 0+0");
    assert_eq!(totals(&class("bob,*,1,,"), "--late-penalty 100%"), "7+3 1+0 0+0 0+0");
    let folder = class("");
    for share in ["20", "0.2", "101%", "%"] {
        let output = run(&folder, &format!("grade master.puz in --late-penalty {share}")).exits(2);
        assert_says(&output.stderr, "such as 20%");
    }
    let output = run(&folder, "grade master.puz in/aa_11_501_hw.puz --late-penalty 20%");
    assert_says(&output.exits(0).stderr, "no file is flagged `late`");
}

#[test]
fn every_report_has_the_same_total() {
    let folder = class("*,2,4,Badly put,\n*,4,3,,\nbob,*,-0.5,No name,");
    let arguments = format!("{ARGUMENTS} --late-penalty 20%");
    let bob = &grade(&folder, &arguments)[1];
    assert_eq!(
        [
            &bob["points"],
            &bob["late_penalty"],
            &bob["adjustments"],
            &bob["exercises"][1]["reviewed"]
        ],
        [&json!(7.5), &json!(2), &json!([{"points": -0.5, "comment": "No name"}]), &json!(true)]
    );
    let outputs = "--csv marks.csv --feedback notes --gradebook roster.csv";
    let table = run(&folder, &format!("grade master.puz {arguments} {outputs}")).exits(0).stdout;
    assert_says(&table, "student  1  2  3  4  late  adjusted  total  pending  flags\n");
    assert_says(&table, "bob      2  4  1  3    -2      -0.5    7.5           late\n");
    let marks = rows(&folder.read("marks.csv"));
    assert_eq!(marks[0][10..], ["late_penalty", "adjustment"]);
    assert_eq!([&marks[2][1], &marks[2][10], &marks[2][11]], ["7.5", "2", "-0.5"]);
    assert_says(&folder.read("roster-graded.csv"), "bob,S,7.5\n");
    assert_says(&folder.read("review.csv"), "bob,*,-0.5,No name,v1-");

    let changes =
        "late penalty: 20% of what the exercises earn\nadjustment: -0.5\ncomment: No name\n";
    for part in ["bob: 7.5 of 10 points\n", changes, "everyone gets these points", "Badly put"] {
        assert_says(&folder.read("notes/bob.txt"), part);
    }
    let upload = arguments.replacen("in", LATE_FILE, 1);
    run(&folder, &format!("grade master.puz {upload} --gradescope out.json")).exits(0);
    let results: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!([&results["score"], &results["tests"][1]["score"]], [&json!(7.5), &json!(4)]);
    assert_says(results["output"].as_str().unwrap(), changes);
}

#[test]
fn such_rows_outlive_a_new_answer_and_stay_with_their_assignment() {
    let folder = class("*,2,4,,\nada,*,1,,");
    assert_eq!(totals(&folder, ""), "8+3 7+3 0+0 0+0");
    assert_says(&folder.read("review.csv"), &review_key("hw1\neveryone\n*\n2", ""));
    assert_says(&folder.read("review.csv"), &review_key("hw1\nada\n*", ""));
    folder.write("in/aa_11_501_hw.puz", edited(&key(&folder, "ada"), "42", "41"));
    assert_eq!(totals(&folder, ""), "7+3 7+3 0+0 0+0");

    folder.write("master.puz", edited(MASTER, "hw1", "hw2"));
    folder.write("in/aa_11_501_hw.puz", key(&folder, "ada"));
    assert_eq!(totals(&folder, ""), "7+3 0+0 0+0 0+0");
}

#[test]
fn a_row_in_doubt_stops_the_run() {
    let own = review_key("hw1\nada\n4", "ada\nAddition commutes.");
    let total = review_key("hw1\nada\n*", "");
    for (entries, cause) in [
        (format!("*,4,3,,{own}"), "clear its `key` cell"),
        (format!("ada,*,1,,{own}"), "clear its `key` cell"),
        (format!("bob,*,1,,{total}"), "clear its `key` cell"),
        ("ada,*,-11,,".into(), "write a number from -10 to 10"),
        ("*,3,-1,,".into(), "write a number from 0 to 1"),
        ("*,3,1,,\n*,3,0,,".into(), "line 3: a row above"),
        ("*,9,1,,".into(), "no exercise `9`"),
        ("eve,*,1,,".into(), "of `eve`"),
    ] {
        let output = run(&class(&entries), &format!("grade master.puz {ARGUMENTS}"));
        assert_says(&output.exits(2).stderr, cause);
    }
}

#[test]
fn a_student_who_is_called_star_is_not_everyone() {
    let folder = course();
    folder.write("in/a.puz", key(&folder, "*")).write("in/b.puz", key(&folder, "bob"));
    summaries(&folder, "in --review review.csv");
    folder.write("review.csv", edited(&folder.read("review.csv"), ",3,,,", ",3,3,,"));
    assert_eq!(summaries(&folder, "in --review review.csv"), ["* 10+0", "bob 7+3"]);
}
