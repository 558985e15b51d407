//! JSON, CSV and feedback.

use serde_json::json;

use super::class::*;

#[test]
fn json_has_the_promised_keys() {
    let folder = course();
    folder.write("master.puz", "assignment \"a\"\nmod 2\nexercise x 1.5 points\nsolve [1] optimal");
    folder.write("a.puz", edited(&key(&folder, "Ada"), "press 1", "press 1^3"));
    let exercise = json!({"id": "x", "verdict": "partial", "points": 0.75, "max_points": 1.5,
        "message": "this takes 3 presses, and it can be done in fewer"});
    let student = json!({"student": "ada", "path": "a.puz", "points": 0.75, "pending": 0, "flags": [],
        "exercises": [exercise]});
    assert_eq!(
        run(&folder, "grade master.puz a.puz --json").exits(0).json(),
        json!({"format": 1, "assignment": "a", "max_points": 1.5, "students": [student]})
    );
}

#[test]
fn a_students_text_stays_text() {
    let folder = course();
    folder.write("@a.puz", edited(&key(&folder, "=1+1\u{1b}"), "Addition commutes.", "-2+3"));
    let output =
        run(&folder, "grade master.puz @a.puz --csv marks.csv --review review.csv").exits(0);
    assert!(!output.stdout.contains('\u{1b}'));
    assert_eq!(
        folder.read("marks.csv"),
        "student,points,max_points,pending,flags,path,exercise 1,exercise 2,exercise 3,exercise 4\n\
         '=1+1\u{1b},7,10,3,,'@a.puz,2,4,1,\n"
    );
    assert_eq!(rows(&folder.read("review.csv"))[1][..4], ["'=1+1\u{1b}", "4", "review", "'-2+3"]);
}

#[test]
fn feedback_shows_the_first_wrong_step_and_a_solution_only_if_asked() {
    let folder = course();
    let work = "press 1\n  [0 0 0; 0 0 0; 0 0 0]\n  press 2\n  [1 1 1; 1 1 1; 1 1 1]";
    folder.write("a.puz", edited(&edited(&key(&folder, "ada"), "press 5", work), "42", "41"));
    run(&folder, "grade master.puz a.puz --feedback notes").exits(0);
    let notes = folder.read("notes/ada.txt");
    for part in ["hw1, ada: 4 of 10 points, and 3 more", "[0 0 0; 0 0 0; 0 0 0]", "written", "■"]
    {
        assert_says(&notes, part);
    }
    for part in ["[1 1 1; 1 1 1; 1 1 1]", "press 5", "42", "commutes"] {
        assert!(!notes.contains(part), "`{part}` in\n{notes}");
    }
    run(&folder, "grade master.puz a.puz --feedback notes --solutions").exits(0);
    assert_says(&folder.read("notes/ada.txt"), "a right answer:\n    press 5\n");
}

#[test]
fn grading_a_late_file_leaves_the_feedback_of_the_others() {
    let folder = course();
    folder.write("roster.txt", "ada\nbob\n");
    let letters = ["ada", "bob"].map(|student| {
        folder.write("one.puz", key(&folder, student));
        run(&folder, "grade master.puz one.puz --roster roster.txt --feedback notes").exits(0);
        ["notes/ada.txt", "notes/bob.txt"].map(|path| folder.read(path))
    });
    assert_says(&letters[0][1], "nothing was handed in");
    letters[1].iter().for_each(|letter| assert_says(letter, "7 of 10 points"));
}

#[test]
fn feedback_never_replaces_a_submission() {
    let folder = course();
    let text = key(&folder, "ada");
    folder.write("in/ada.txt", &text);
    for submissions in ["in", "in/ada.txt"] {
        run(&folder, &format!("grade master.puz {submissions} --feedback in")).exits(2);
        assert_eq!(folder.read("in/ada.txt"), text);
    }
}

#[test]
fn no_report_replaces_a_submission_that_is_found_in_a_folder() {
    let folder = course();
    let key = key(&folder, "ada");
    folder.write("in/ada.puz", &key).write("in/bob.puz", &key);
    for flag in ["--csv", "--similar"] {
        run(&folder, &format!("grade master.puz in {flag} in/ada.puz")).exits(2);
        assert_eq!(folder.read("in/ada.puz"), key);
    }
}
