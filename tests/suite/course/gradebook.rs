//! `puz grade --gradebook`

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::class::*;
use crate::support::{Folder, Output, seeded, utf16};

/// ada has 7 points, bob 6, cy handed in ada's file, and dee is in no gradebook.
fn fill(export: &str, flags: &str) -> (Folder, Output) {
    let folder = course();
    let ada = key(&folder, "ada");
    folder.write("roster.txt", "ada\nbob\ncy\ndee\neve\n").write("export.csv", export);
    folder
        .write("in/ada.puz", &ada)
        .write("in/cy.puz", &ada)
        .write("in/dee.puz", key(&folder, "dee"));
    folder.write("in/bob.puz", edited(&key(&folder, "bob"), "42", "41"));
    let output = run(
        &folder,
        &format!("grade master.puz in --roster roster.txt --gradebook export.csv {flags}"),
    );
    assert_eq!(folder.read("export.csv"), export);
    (folder, output)
}

#[test]
fn a_canvas_export_changes_in_one_column() {
    let export = |ada, bob| {
        format!(
            "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,hw10 (7),HW 1 (8)\r\n    Points Possible,,,,,5.00,20.00\r\n\
             \"B, B\",2,,BOB,S,-1,{bob}\r\n\"A, A\",1,,ada,S,3,{ada}\r\n\"C, C\",3,,cy,S,,\r\n\"E, E\",5,,eve,S,,2\r\n"
        )
    };
    let (folder, output) = fill(&export("", "9.00"), "");
    assert_eq!(folder.read("export-graded.csv"), export("7", "6"));
    for warning in [
        "column is out of 20, but the marks are out of 10",
        "bob had 9.00 and now has 6",
        "no mark for cy: their points await review",
        "no mark for dee: no row is theirs",
        "review rows are open for 2 students: ada, bob",
    ] {
        assert_says(&output.stderr, warning);
    }
}

#[test]
fn a_moodle_export_is_matched_by_address_and_gains_no_row() {
    let export = |name, mark| {
        format!(
            "First name;Last name;ID number;Email address;Assignment: hw1 (Percentage);Assignment: hw1 (Real)\n\
             {name};A;;ada@example.org;-;{mark}\nE;E;;eve@example.org;-;-\n"
        )
    };
    let (folder, _) = fill(&export("=A1", "-"), "--gradebook-output out.csv");
    assert_eq!(folder.read("out.csv"), export("=A1", "7"));
}

#[test]
fn a_mark_has_the_decimal_sign_that_the_export_has() {
    let folder = Folder::with("master.puz", edited(MASTER, "3 1 point", "3 0.5 points"));
    folder.write("ada.puz", key(&folder, "ada"));
    for (section, quiz, mark) in [("A", "2,50", "6,5"), ("1,2", "2.50", "6.5"), ("A", "2", "6.5")] {
        let export = |mark| format!("ID;Section;Quiz;hw1\nada;{section};{quiz};{mark}\n");
        folder.write("export.csv", export(""));
        run(&folder, "grade master.puz ada.puz --gradebook export.csv").exits(0);
        assert_eq!(folder.read("export-graded.csv"), export(mark));
    }
}

#[test]
fn the_column_is_never_guessed() {
    let export = "Student,ID,SIS Login ID,Section,Homework one (8)\nA,1,ada,S,\nB,2,bob,S,EX\n";
    assert_says(&fill(export, "").1.exits(2).stderr, "choose one with --gradebook-column");
    let (folder, _) = fill(export, "--gradebook-column 'Homework one'");
    assert_eq!(folder.read("export-graded.csv"), edited(export, "ada,S,", "ada,S,7"));
    fill(export, "--gradebook-column 'Homework one' --gradebook-output export.csv").1.exits(2);
}

#[test]
fn two_files_with_different_marks_are_left_to_a_person() {
    let folder = course();
    let ada = key(&folder, "ada");
    folder.write("export.csv", "id,hw1\nada,\n").write("in/1.puz", &ada).write("in/2.pdf", "%PDF");
    run(&folder, "grade master.puz in --gradebook export.csv").exits(0);
    assert_eq!(folder.read("export-graded.csv"), "id,hw1\nada,7\n");
    folder.write("in/3.puz", edited(&ada, "42", "41"));
    let output = run(&folder, "grade master.puz in --gradebook export.csv").exits(0);
    assert_says(&output.stderr, "their files earn different marks");
    assert_eq!(folder.read("export-graded.csv"), "id,hw1\nada,\n");
}

#[test]
fn one_students_number_is_not_taken_for_anothers() {
    let folder = course();
    let export = "Student,ID,SIS User ID,Section,hw1\nA,12,007,S,\nB,7,12,S,\n";
    folder.write("export.csv", export).write("a.puz", key(&folder, "12"));
    let filled = |flags| {
        run(&folder, &format!("grade master.puz a.puz --gradebook export.csv {flags}")).exits(0);
        folder.read("export-graded.csv")
    };
    assert_eq!(filled(""), export);
    assert_eq!(filled("--id-column 'SIS User ID'"), edited(export, "12,S,", "12,S,7"));
}

#[test]
fn a_mark_with_an_open_review_row_is_warned_of_though_nothing_is_pending() {
    let folder = course();
    let text = edited(&key(&folder, "ada"), "Addition commutes.", "");
    folder.write("export.csv", "id,hw1\nada,\n");
    folder.write("ada.puz", edited(&text, "{\n  42\n}", "{ }\n42"));
    assert_eq!(summaries(&folder, "ada.puz"), ["ada 6+0 stray-work"]);
    let warnings = |flags| {
        let line = format!("grade master.puz ada.puz --gradebook export.csv {flags}");
        run(&folder, &line).exits(0).stderr
    };
    for flags in ["", "--review review.csv"] {
        assert_says(&warnings(flags), "review rows are open for 1 student: ada");
    }
    folder.write("review.csv", edited(&folder.read("review.csv"), ",0,1,,,", ",0,1,0,,"));
    assert!(!warnings("--review review.csv").contains("warning"));
}

#[test]
fn a_cell_that_cannot_take_a_mark_is_left_with_a_warning() {
    let export =
        "Student,ID,SIS Login ID,Section,Notes,hw1 (8)\nA,1,ada,S,+2 days,N/A\nB,2,bob,S,,ex\n";
    let (folder, output) = fill(export, "");
    assert_eq!(folder.read("export-graded.csv"), export);
    assert_says(&output.stderr, "no mark for ada: it says `N/A`");
    assert_says(&output.stderr, "no mark for bob: they are excused");
}

#[test]
fn a_short_row_gains_the_cells_that_it_lacks() {
    let (folder, _) = fill("id,note,hw1\r\nada\r\nbob,\"a\"", "");
    assert_eq!(folder.read("export-graded.csv"), "id,note,hw1\r\nada,,7\r\nbob,\"a\",6");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_filled_gradebook_differs_only_in_the_marked_cells(
        notes in vec(select(&["", "+2 days", "=A1", "\"\"", "\"a,;\t\"\"b\r\n\"", " é ", "5\" x", "\"plain\""][..]), 6),
        ends in vec(select(&["\n", "\r\n", "\r", "\n\n", "\r\n|||\r\n"][..]), 4),
        (old, new) in select(&[("", "7"), ("\"\"", "\"7\""), (" 3.50 ", "7"), ("\"-\"", "\"7\"")][..]),
        delimiter in select(&[",", ";", "\t"][..]),
        (is_last, encoding) in (any::<bool>(), 0..3),
    ) {
        let export = |mark: &str| {
            let row = |id: &str, mark: &str, at: usize| match is_last {
                true => format!("{}|{id}|{}|{mark}", notes[at], notes[at + 1].repeat(1 + 300 * usize::from(notes[at + 1] == " é "))),
                false => format!("{mark}|{id}|{}|{}", notes[at], notes[at + 1]),
            };
            let header = if is_last { "a|\"id\"|b|hw1" } else { "hw1|\"id\"|a|b" };
            let rows = ["Marks", header, &row("ada", mark, 0), &row("eve", old, 2)];
            let text: String = rows.iter().zip(&ends).flat_map(|(row, end)| [*row, end]).collect();
            let text = (text + &row("\"bob\"", mark, 4)).replace('|', delimiter);
            [text.clone().into_bytes(), format!("\u{feff}{text}").into_bytes(), utf16(&text)][encoding as usize].clone()
        };
        let folder = course();
        folder.write("in/ada.puz", key(&folder, "ada")).write("in/bob.puz", key(&folder, "bob"));
        folder.write("export.csv", export(old));
        run(&folder, "grade master.puz in --gradebook export.csv").exits(0);
        prop_assert_eq!(folder.bytes("export-graded.csv"), export(new));
    }
}
