//! A whole round, from the download to the filled gradebook, with each system's own files.

use super::class::*;
use crate::support::{Folder, utf16};

const ROUND: &str = "grade master.puz in --roster export.csv --gradebook export.csv";

/// ada earns 6.5 of 9.5 points.
fn with_half_points() -> Folder {
    Folder::with("master.puz", edited(MASTER, "3 1 point", "3 0.5 points"))
}

#[test]
fn a_moodle_worksheet_is_read_in_any_language() {
    for (header, participant, yes, no) in [
        (
            "ID,\"Vollständiger Name\",E-Mail-Adresse,Status,Bewertung,Bestwertung,\"Bewertung kann geändert werden\"",
            "Teilnehmer/in",
            "Ja",
            "Nein",
        ),
        (
            "Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,La note peut être modifiée",
            "Participant",
            "Oui",
            "Non",
        ),
        (
            "Identyfikator,Imię i nazwisko,Adres,Stan,Ocena,Maksimum,Można zmienić",
            "Uczestnik ",
            "Tak",
            "Nie",
        ),
    ] {
        let export = |mark| {
            format!(
                "\u{feff}{header}\n{participant}11,\"Ada Alpha\",ada@example.org,x,{mark},\"100,00\",{yes}\n\
                 {participant}12,\"Bob Beta\",bob@example.org,x,,\"100,00\",{no}\n\
                 {participant}13,\"Bob Beta\",cy@example.org,x,,\"100,00\",{yes}\n"
            )
        };
        let folder = with_half_points();
        folder.write("export.csv", export(""));
        folder
            .write("in/Ada Alpha_11_assignsubmission_file/hw.puz", key(&folder, "ada@example.org"));
        for name in ["Bob Beta_12", "Bob Beta_13"] {
            folder.write(&format!("in/{name}_assignsubmission_file/hw.puz"), key(&folder, "bob"));
        }
        let output = run(&folder, ROUND).exits(0);
        assert_eq!(folder.read("export-graded.csv"), export("\"6,5\""), "{header}");
        for warning in [
            "out of 100, but the marks are out of 9.5",
            "bob@example.org: it says that their grade cannot be changed",
            "cy@example.org: their points await review",
        ] {
            assert_says(&output.stderr, warning);
        }
    }
}

#[test]
fn a_german_export_of_moodles_gradebook_is_filled() {
    let export = |mark| {
        format!(
            "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Aufgabe: hw1 (Prozentsatz),Aufgabe: hw1 (Punkte)\n\
             Ada,Alpha,7,ada@example.org,-,{mark}\n"
        )
    };
    let folder = course();
    folder.write("export.csv", export("-"));
    folder.write("in/Ada Alpha_11_assignsubmission_file/hw.puz", key(&folder, "7"));
    run(&folder, ROUND).exits(0);
    assert_eq!(folder.read("export-graded.csv"), export("7"));
}

#[test]
fn blind_marking_finds_each_row_by_its_participant() {
    for (header, in_sheet, in_path, yes) in [
        (
            "Identifier,Status,Grade,Maximum grade,Grade can be changed",
            "Participant ",
            "Participant",
            "Yes",
        ),
        (
            "ID,Status,Bewertung,Bestwertung,Bewertung kann geändert werden",
            "Teilnehmer/in",
            "Teilnehmerin",
            "Ja",
        ),
    ] {
        let export = |marks: [&str; 4]| {
            let rows = marks
                .iter()
                .zip(11..)
                .map(|(mark, n)| format!("{in_sheet}{n},x,{mark},10.00,{yes}\n"));
            format!("{header}\n{}", rows.collect::<String>())
        };
        let folder = course();
        folder.write("export.csv", export([""; 4])).write("class.txt", "ada\nbob\ncy\ndee\n");
        let slip = edited(&key(&folder, "ada"), "42", "41");
        // The last two hand in the same handout.
        for (text, n) in
            [key(&folder, "bob"), slip, key(&folder, "cy"), key(&folder, "cy")].iter().zip(11..)
        {
            folder.write(&format!("in/{in_path}_{n}_assignsubmission_file/hw.puz"), text);
        }
        for roster in ["--roster export.csv", "--roster class.txt", ""] {
            let line = format!("grade master.puz in --gradebook export.csv {roster}");
            let output = run(&folder, &line).exits(0);
            assert_eq!(folder.read("export-graded.csv"), export(["7", "6", "", ""]), "{line}");
            assert_says(&output.stdout, "someone else also handed in the handout of `cy`");
        }
    }
}

#[test]
fn two_participants_whose_files_name_one_student_get_no_mark() {
    let folder = course();
    let export =
        "Identifier,Status,Grade,Maximum grade\nParticipant 11,x,,10\nParticipant 12,x,,10\n";
    folder.write("export.csv", export).write("class.txt", "ada\n");
    for n in [11, 12] {
        folder
            .write(&format!("in/Participant_{n}_assignsubmission_file/ada.puz"), key(&folder, ""));
    }
    let output = run(&folder, "grade master.puz in --roster class.txt --gradebook export.csv");
    assert_says(&output.exits(0).stderr, "no mark for ada: no row is theirs alone");
    assert_eq!(folder.read("export-graded.csv"), export);
}

#[test]
fn blackboard_names_the_username_and_adds_receipts() {
    let english = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"hw10 [Total Pts: 5 Score] |122\"\t\"hw1 [Total Pts: 20 Score] |123\"";
    let spanish = "Apellidos\tNombre\tNombre de usuario\tID de estudiante\thw10 [Puntos totales: 5 Puntuación] |122\thw1 [Puntos totales: 20 Puntuación] |123";
    for header in [english, spanish] {
        let export = |bob, ada| {
            utf16(&format!(
                "{header}\n\"Beta\"\t\"Bob\"\t\"bob\"\t\"2\"\t\"\"\t\"{bob}\"\n\"Alpha\"\t\"Ada\"\t\"a_bob\"\t\"1\"\t\"\"\t\"{ada}\"\n\
                 \"Gamma\"\t\"Cy\"\t\"cy\"\t\"3\"\t\"\"\t\"\"\n\"Delta\"\t\"Dee\"\t\"dee\"\t\"4\"\t\"\"\t\"\"\n"
            ))
        };
        let folder = course();
        let (bob, ada) = (key(&folder, "bob"), edited(&key(&folder, "a_bob"), "42", "41"));
        let files: [(_, &[u8]); 6] = [
            ("hw1_bob_attempt_2026-09-03-21-15-00_hw1.puz", bob.as_bytes()),
            ("hw1_bob_attempt_2026-09-03-21-15-00.txt", b"Name: Bob Beta (bob)"),
            ("hw_1_2_a_bob_attempt_2026-09-03-21-16-00_hw1.txt", ada.as_bytes()),
            ("hw_1_2_a_bob_attempt_2026-09-03-21-16-00.txt", b"Name: Ada Alpha (a_bob)"),
            ("hw1_cy_attempt_2026-09-03-21-17-00_bob.puz", bob.as_bytes()),
            ("hw1_dee_attempt_2026-09-03-21-18-00.txt", b"Submission Field:\npress 5"),
        ];
        let download = "gradebook_cy_Homework_2026-09-04-08-00-00.zip";
        folder.write(download, zipped(&files)).write("export.xls", export("Needs Grading", ""));
        let arguments = format!("{download} --roster export.xls --gradebook export.xls");
        assert_eq!(
            summaries(&folder, &arguments),
            ["a_bob 6+3", "bob 7+3", "cy 0+10 student-mismatch", "dee 0+0 unreadable"]
        );
        assert_eq!(folder.bytes("export-graded.xls"), export("7", "6"));
        assert_says(&run(&folder, &format!("grade master.puz {arguments}")).stderr, "out of 20");
    }
}

#[test]
fn brightspace_names_the_student_and_puts_a_hash_before_ids() {
    let export = |bob, other| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,hw1 Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\r\n\
             #002,#bob,Beta,Bob,{bob},#\r\n#5502,#cy,Gamma,Cy,,#\r\n#004,#s1,Name,Same,,#\r\n#005,#s2,Name,Same,{other},#\r\n"
        )
    };
    let folder = course();
    let bob = key(&folder, "bob");
    folder.write("export.csv", export("", "")).write("in/index.html", "<html></html>");
    folder.write("in/5502-77001 - Bob Beta - Sep 3, 2026 920 PM - hw1.puz", &bob);
    folder.write("in/5503-77001 - Cy  Gamma - 3 September 2026 2120 - Bob Beta - hw1.puz", &bob);
    folder.write("in/5505-77001 - Same Name - Sep 3, 2026 921 PM/hw1.puz", key(&folder, "s2"));
    assert_eq!(
        summaries(&folder, "in --roster export.csv"),
        ["bob 7+3", "cy 0+10 student-mismatch", "s1 0+0 missing", "s2 7+3"]
    );
    assert_says(&run(&folder, ROUND).exits(0).stderr, "out of 20");
    assert_eq!(folder.read("export-graded.csv"), export("7", "7"));
}

#[test]
fn a_handout_and_a_key_made_with_the_hash_still_count() {
    let folder = course();
    folder.write("export.csv", "Username,End-of-Line Indicator\n#bob,#\n");
    let marked = review_key("hw1\n#bob\n4", "#bob\nAddition commutes.");
    folder.write("review.csv", format!("points,key\n3,{marked}\n"));
    folder.write("hw.puz", key(&folder, "#bob"));
    assert_eq!(summaries(&folder, "hw.puz --roster export.csv --review review.csv"), ["bob 10+0"]);
}

#[test]
fn a_groups_name_may_stand_where_blackboard_and_brightspace_name_a_student() {
    let folder = course();
    folder.write(
        "roster.csv",
        "name,id,group\nAda Alpha,ada,Lab - A_1\nBob Beta,bob,Lab - A_1\nCy Gamma,1,B\n",
    );
    for (index, name) in [
        "hw1_Lab - A_1_attempt_2026-09-03-21-15-00_hw1.puz",
        "9-77001 - Lab - A_1 - Bob Beta - Sep 3, 2026 920 PM - hw1.puz",
    ]
    .iter()
    .enumerate()
    {
        folder.write(&format!("{index}/{name}"), key(&folder, "ada"));
        assert_eq!(
            present(&folder, &format!("{index} --roster roster.csv")),
            ["ada 7+3", "bob 7+3"]
        );
    }
}

#[test]
fn an_index_page_that_is_not_brightspaces_is_a_submission() {
    let folder = course();
    folder.write("in/index.html", "<p>press 5</p>").write("in/ada.puz", key(&folder, "ada"));
    assert_eq!(summaries(&folder, "in"), ["ada 7+3", "index 0+0 unreadable"]);
}

#[test]
fn a_name_that_the_roster_could_not_know_holds_nothing_back() {
    let folder = course();
    folder.write("roster.csv", "name,id\nAda Alpha,7\n");
    for name in ["hw1_xq4_attempt_2026-09-03-21-15-00_hw1.puz", "hw1_2026_09_03_final.puz"] {
        folder.write(name, key(&folder, "7"));
        assert_eq!(summaries(&folder, &format!("{name} --roster roster.csv")), ["7 7+3"]);
    }
}

#[test]
fn a_students_own_name_for_a_file_does_not_change_its_sender() {
    let folder = course();
    folder.write(
        "roster.csv",
        "Student,ID,SIS Login ID,Section\n\"Delta, Dee\",104,dee,S\n\"Beta, Bob\",102,bob,S\n",
    );
    folder.write(
        "in/deltadee_104_5001_hw1_bob_attempt_2026-09-03-21-15-00_hw1.puz",
        key(&folder, "bob"),
    );
    assert_eq!(present(&folder, "in --roster roster.csv"), ["dee 0+10 student-mismatch"]);
}

#[test]
fn a_typed_name_under_blind_marking_puts_no_lowered_mark_in_the_gradebook() {
    let folder = course();
    let worksheet = "Identifier,Status,Grade,Maximum grade,Grade can be changed\nParticipant 12,Submitted,,10.00,Yes\n";
    folder.write("ids.txt", "ann\nbob\n").write("sheet.csv", worksheet);
    let typed = edited(&key(&folder, "ann"), "\"ann\"", "\"Ann Alpha\"");
    folder.write("in/Participant_12_assignsubmission_file/hw1.puz", typed);
    for roster in ["", "--roster ids.txt"] {
        assert_says(&present(&folder, &format!("in --gradebook sheet.csv {roster}"))[0], " 0+10 ");
        assert_eq!(folder.read("sheet-graded.csv"), worksheet);
    }
}
