//! One file that several students hand in together.

use super::class::*;
use crate::support::Folder;

const ROSTER: &str = "in --roster roster.csv";
const RED: &str = "in/Team Red_13_assignsubmission_file/ada.puz";

/// Participant 13 is not in the team whose number is 13.
fn worksheet(red_mark: &str) -> String {
    format!(
        "Identifier,Full name,Username,Status,Group,Grade,Maximum grade,Grade can be changed\n\
         Participant 11,Ada Alpha,ada,Submitted,Team Red,{red_mark},10.00,Yes\n\
         Participant 12,Bob Beta,bob,Submitted,Team Red,{red_mark},10.00,Yes\n\
         Participant 13,Cy Gamma,cy,No submission,Team_Blue 2,,10.00,Yes\n"
    )
}

fn moodle(path: &str, owner: &str) -> Folder {
    let folder = course();
    folder.write("roster.csv", worksheet("")).write(path, key(&folder, owner));
    folder
}

#[test]
fn every_member_gets_the_mark_and_the_groups_number_names_nobody() {
    for owner in ["ada", "bob", "Team Red"] {
        let folder = moodle(RED, owner);
        let students = grade(&folder, &format!("{ROSTER} --gradebook roster.csv --feedback notes"));
        let summaries: Vec<_> = students.iter().map(summary).collect();
        assert_eq!(summaries, ["ada 7+3", "bob 7+3", "cy 0+0 missing"]);
        assert_eq!(students[1]["group"], "Team Red");
        assert_eq!(folder.read("roster-graded.csv"), worksheet("7"));
        assert_says(&folder.read("notes/bob.txt"), "group: Team Red\n");
    }
    let folder = moodle("in/Team Blue 2_11_assignsubmission_file_hw.puz", "cy");
    assert_eq!(present(&folder, ROSTER), ["cy 7+3"]);
}

#[test]
fn a_groups_file_is_judged_by_any_members_values_and_by_nobody_elses() {
    let folder = moodle(RED, "cy");
    assert_eq!(
        present(&folder, ROSTER),
        ["ada 0+10 student-mismatch", "bob 0+10 student-mismatch"]
    );
    folder.write(RED, edited(&key(&folder, "bob"), "\"bob\"", "\"Ada and Bob\""));
    assert_eq!(present(&folder, ROSTER), ["ada 7+3 no-student", "bob 7+3 no-student"]);
}

#[test]
fn an_older_moodle_gives_each_member_a_copy() {
    let folder = moodle("in/Team Red-Ada Alpha_11_assignsubmission_file_/hw.puz", "ada");
    folder.write("in/Team Red-Bob Beta_12_assignsubmission_file_/hw.puz", key(&folder, "ada"));
    assert_eq!(present(&folder, ROSTER), ["ada 7+3", "bob 7+3"]);
    folder.write("roster.csv", "name,id,team\nAda Alpha,ada,Team Red\nBob Beta,bob,Team Red\n");
    assert_eq!(present(&folder, ROSTER), ["ada 7+3", "bob 7+3"]);
}

#[test]
fn a_group_column_changes_nothing_for_a_students_own_file() {
    let folder = moodle("in/Ada Alpha_11_assignsubmission_file/hw.puz", "ada");
    folder.write("in/Bob Beta_12_assignsubmission_file/hw.puz", key(&folder, "ada"));
    assert_eq!(present(&folder, ROSTER), ["ada 7+3", "bob 0+10 student-mismatch"]);
}

#[test]
fn marks_are_held_where_the_members_cannot_be_known() {
    let folder = moodle(RED, "ada");
    let no_groups = edited(&worksheet(""), ",Group,", ",Other,");
    let two_alike =
        worksheet("").replace("Team Red", "Team: Red").replace("Team_Blue 2", "Team? Red");
    for roster in [no_groups, two_alike] {
        folder.write("roster.csv", &roster);
        assert_eq!(present(&folder, ROSTER), ["ada 0+10 unknown-group"]);
        let output = run(&folder, &format!("grade master.puz {ROSTER} --gradebook roster.csv"));
        assert_says(&output.stdout, "as `Team Red`, which is no student or group on the roster");
        assert_eq!(folder.read("roster-graded.csv"), roster);
    }
}

#[test]
fn canvas_sends_one_file_under_the_groups_name_and_one_members_number() {
    let folder = course();
    let gradebook = "Student,ID,SIS Login ID,Section,Group\n\
        \"Alpha, Ada\",101,ada,S,Team_1\n\"Beta, Bob\",102,bob,S,Team_1\n\"Gamma, Cy\",1,cy,S,Team 2\n";
    let groups = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n\
        Ada Alpha,101,9,ada,S,Team_1,5,\nBob Beta,102,8,bob,S,Team_1,5,\nCy Gamma,1,7,cy,S,Team 2,6,\n";
    let own = "id,group\nada,Team_1\nbob,Team_1\ncy,Team\n";
    for (name, flag) in
        [("team_1_102_5002_hw_1_2_x.puz", ""), ("team_1_LATE_102_5002_hw.puz", " late")]
    {
        folder.write(name, key(&folder, "ada"));
        let arguments = format!("{name} --roster roster.csv");
        for roster in [gradebook, groups, own] {
            folder.write("roster.csv", roster);
            let expected = ["ada", "bob"].map(|id| format!("{id} 7+3{flag}"));
            assert_eq!(present(&folder, &arguments), expected, "{name}\n{roster}");
        }
        folder.write("roster.csv", edited(gradebook, "Group", "Other"));
        let [held] = &present(&folder, &arguments)[..] else { panic!("there is one file") };
        assert!(held.contains(" 0+10 unknown-group") && !held.starts_with("cy"), "{held}");
    }
}

#[test]
fn a_groups_answer_is_reviewed_once_and_a_member_may_differ() {
    let folder = moodle(RED, "bob");
    let arguments = format!("{ROSTER} --review review.csv");
    present(&folder, &arguments);
    let listed = rows(&folder.read("review.csv"));
    assert_eq!((listed.len(), listed[1][0].as_str()), (2, "Team Red"));
    assert_eq!(listed[1][9], review_key("hw1\ngroup\nteam red\n4", "bob\nAddition commutes."));
    folder.write("review.csv", edited(&folder.read("review.csv"), ",3,,,", ",3,3,,"));
    assert_eq!(present(&folder, &arguments), ["ada 10+0", "bob 10+0"]);
    folder
        .write("review.csv", folder.read("review.csv") + "bob,4,,,,,,1,,\nteam red,*,,,,,,-2,,\n");
    for _ in 0..2 {
        assert_eq!(present(&folder, &arguments), ["ada 8+0", "bob 6+0"]);
    }
}

#[test]
fn a_group_that_is_named_after_its_members_is_not_taken_for_one_of_them() {
    let canvas =
        "Student,ID,SIS Login ID,Section\n\"Alpha, Ada\",101,ada,S\n\"Beta, Bob\",102,bob,S\n";
    let (moodle, own) =
        (edited(&worksheet(""), ",Group,", ",Other,"), "name,id\nAda Alpha,ada\nBob Beta,bob\n");
    for (roster, path) in [
        (&*moodle, "Team Beta_13_assignsubmission_file/hw.puz"),
        (&moodle, "The Beta Band_7_assignsubmission_file/hw.puz"),
        (own, "Team Beta_13_assignsubmission_file/hw.puz"),
        (own, "Ada and Bob_7_assignsubmission_file/hw.puz"),
        (canvas, "alphaadaandbetabob_102_5001_hw1.puz"),
    ] {
        let folder = course();
        folder.write("roster.csv", roster).write(&format!("in/{path}"), key(&folder, "bob"));
        assert_eq!(present(&folder, ROSTER), ["bob 0+10 unknown-group"], "{path}");
    }
}

#[test]
fn a_students_own_name_may_be_shortened_or_lose_its_accents() {
    for (name, in_download) in [
        ("Smith, Jonathan", "smithjon"),
        ("Müller, Jörg", "mullerjorg"),
        ("Müller, Jörg", "mllerjrg"),
        ("王, 伟", ""),
    ] {
        let folder = course();
        folder.write(
            "roster.csv",
            format!("Student,ID,SIS Login ID,Section\n\"{name}\",102,bob,S\n"),
        );
        folder.write(&format!("in/{in_download}_102_5001_hw1.puz"), key(&folder, "bob"));
        assert_eq!(present(&folder, ROSTER), ["bob 7+3"], "{name}");
    }
}

#[test]
fn the_gradebook_gives_the_members_if_the_roster_does_not() {
    let folder = moodle(RED, "bob");
    folder.write("ids.txt", "ada\nbob\ncy\n").write("few.txt", "bob\n");
    for roster in ["", "--roster ids.txt"] {
        assert_eq!(
            present(&folder, &format!("in --gradebook roster.csv {roster}")),
            ["ada 7+3", "bob 7+3"]
        );
        assert_eq!(folder.read("roster-graded.csv"), worksheet("7"));
    }
    let output = run(&folder, "grade master.puz in --gradebook roster.csv --roster few.txt");
    assert_says(&output.exits(2).stderr, "is not on the roster");
}
