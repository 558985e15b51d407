//! Submissions as Canvas and Moodle hand them over.

use super::class::*;

#[test]
fn canvas_names_the_sender_by_number() {
    let folder = course();
    folder.write("roster.csv", "Student,ID,SIS User ID,SIS Login ID,Section\n\"A, A\",11,12,ada,S\n\"B, B\",12,13,bob,S\n\"C, C\",13,11,cy,S\n");
    let [ada, cy] = ["ada", "cy"].map(|student| key(&folder, student).into_bytes());
    let own_zip = zipped(&[("work/cy.puz", &cy), ("__MACOSX/work/._cy.puz", b"\0")]);
    let files: [(_, &[u8]); 4] = [
        ("aa_LATE_11_501_my_hw.puz", &ada),
        ("aa_11_502_hw-1.pdf", b"%PDF"),
        ("bb_12_503_ada.puz", &ada),
        ("cc_13_504_work.zip", &own_zip),
    ];
    folder.write("submissions.zip", zipped(&files));
    assert_eq!(
        summaries(&folder, "submissions.zip --roster roster.csv"),
        [
            "ada 0+0 unreadable duplicate-student",
            "ada 7+3 duplicate-student late",
            "bob 0+10 student-mismatch",
            "cy 7+3"
        ]
    );
}

#[test]
fn every_kind_of_name_that_canvas_gives_is_read() {
    let folder = course();
    folder.write("roster.csv", "Student,ID,SIS Login ID,Section\n\"A, A\",11.0,ada,S\n");
    let ada = key(&folder, "ada");
    for (name, text, expected) in [
        ("aa_11_text.html", "<p>See my mail.</p>", "ada 0+0 unreadable"),
        ("LATE_anon_x7Qp2_501_hw.puz", &ada, "ada 7+3 late"),
        ("anon_x7Qp2_501_hw.puz", &ada, "ada 7+3"),
        // A namesake, or anyone else whose number is not on the roster.
        ("aa_77_501_hw.puz", &ada, "ada 0+10 student-mismatch"),
    ] {
        folder.write(name, text);
        assert_eq!(summaries(&folder, &format!("{name} --roster roster.csv")), [expected]);
    }
    folder.write("roster.csv", "Student,ID,Section\n\"A, A\",ada,S\n");
    assert_eq!(summaries(&folder, "aa_77_501_hw.puz --roster roster.csv"), ["ada 7+3"]);
}

#[test]
fn moodle_names_the_sender_by_name_and_never_by_its_number() {
    let folder = course();
    folder.write("roster.csv", "First name,Last name,ID number,Email address\n\
        Zoë,A,1,z@example.org\nB,B,2,b@example.org\nSame,Name,3,s@example.org\nSame,Name,4,t@example.org\n");
    folder.write("in/Zoe\u{308} A_2_assignsubmission_file/hw.puz", key(&folder, "1"));
    folder.write("in/B B_1_assignsubmission_file_/1.puz", key(&folder, "1"));
    folder.write("in/Same Name_3_assignsubmission_file_hw.puz", key(&folder, "4"));
    assert_eq!(
        summaries(&folder, "in --roster roster.csv"),
        ["1 7+3", "2 0+10 student-mismatch", "3 0+0 missing", "4 7+3"]
    );
}

#[test]
fn a_sender_whom_the_roster_does_not_know_is_warned_of() {
    let folder = course();
    folder.write("roster.txt", "ada\n").write("in/aa_11_501_hw.puz", key(&folder, "ada"));
    let output = run(&folder, "grade master.puz in --roster roster.txt --json").exits(0);
    assert_eq!(summary(&output.json()["students"][0]), "ada 7+3");
    assert_says(&output.stderr, "does not know the sender of 1 file");

    folder.write("roster.txt", "bob\n").write("bob/hw_2026_10_final.puz", key(&folder, "ada"));
    assert_eq!(summaries(&folder, "bob --roster roster.txt"), ["bob 0+10 student-mismatch"]);
}

#[test]
fn files_whose_senders_cannot_be_checked_are_warned_of() {
    let folder = course();
    let ada = key(&folder, "ada");
    folder.write("roster.txt", "ada\n");
    let warnings = |name: &str, flags| {
        folder.write(name, &ada);
        run(&folder, &format!("grade master.puz {name} {flags}")).exits(0).stderr
    };
    let told = warnings("hw1.puz", "--roster roster.txt");
    assert_says(&told, "no sender can be told from the path of 1 file, such as hw1.puz");
    assert_says(&warnings("aa_11_501_hw.puz", ""), "no --roster to check the sender of 1 file");
    assert_eq!([warnings("ada.puz", "--roster roster.txt"), warnings("hw1.puz", "")], ["", ""]);
}

#[test]
fn canvas_joins_the_number_to_the_name_in_a_quiz_upload() {
    let folder = course();
    folder.write("roster.csv", "Student,ID,SIS Login ID,Section\n\"Beta, Bob\",102,bob,S\n\"Two, R2\",7,r2,S\n\"Zed, Zoë\",27,zoe,S\n");
    for (name, owner, expected) in [
        ("betabob102_question_77_5002_hw1.puz", "bob", "bob 7+3"),
        ("beta_bob102_question_77_5002_hw1.puz", "zoe", "bob 0+10 student-mismatch"),
        ("two_r27_question_77_5003_hw1.puz", "r2", "r2 7+3"),
        ("zed_zo27_question_77_5004_hw1.puz", "zoe", "zoe 7+3"),
        ("other9_question_7_5005_hw1.puz", "r2", "r2 0+10 student-mismatch"),
        // An ordinary upload, whose own name looks like that of a quiz.
        ("betabob_102_5006_hw7_question_1_2_x.puz", "bob", "bob 7+3"),
    ] {
        folder.write(name, key(&folder, owner));
        assert_eq!(present(&folder, &format!("{name} --roster roster.csv")), [expected], "{name}");
    }
}

#[test]
fn an_archive_is_read_under_limits_and_never_unpacked() {
    let folder = course();
    let names: Vec<_> = (0..1001).map(|index| index.to_string()).collect();
    let crowd: Vec<(_, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let mut huge = zipped(&[("huge.puz", b"small")]);
    let directory = huge.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let ada = key(&folder, "ada");
    folder.write(
        "in/all.zip",
        zipped(&[("../up.puz", ada.as_bytes()), ("crowd.zip", &zipped(&crowd))]),
    );
    folder.write("in/bomb.zip", huge);
    assert_eq!(
        summaries(&folder, "in"),
        ["ada 7+3", "crowd 0+0 unreadable", "huge 0+0 unreadable"]
    );
    assert!(!folder.path("up.puz").exists());
}

#[test]
fn a_file_that_another_of_its_name_hides_in_an_archive_is_reported() {
    let folder = course();
    let [ada, bob] = ["ada", "bob"].map(|student| key(&folder, student));
    let mut archive = zipped(&[("hw1.puz", ada.as_bytes()), ("hw2.puz", bob.as_bytes())]);
    while let Some(at) = archive.windows(7).position(|it| it == b"hw2.puz") {
        archive[at + 2] = b'1';
    }
    folder.write("class.zip", archive);
    assert_eq!(summaries(&folder, "class.zip"), ["bob 7+3", "class 0+0 unreadable"]);
    assert_says(&run(&folder, "grade master.puz class.zip").stdout, "several files of one name");
}

#[test]
fn the_commands_own_files_are_not_submissions() {
    let folder = course();
    folder.write("roster.txt", "ada\n").write("ada.puz", key(&folder, "ada"));
    let arguments = ". ada.puz --roster roster.txt --review r.csv --csv m.csv --feedback notes";
    for _ in 0..2 {
        assert_eq!(summaries(&folder, arguments), ["ada 7+3"]);
    }
    run(&folder, "grade master.puz nowhere").exits(2);
}
