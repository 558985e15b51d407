//! A name typed into the `student` line, in place of the id.

use super::class::*;
use crate::support::Folder;

const NAMED: &str = "name,id\nDee Delta,dd4\nBob Beta,bb2\n";

/// Grades `owner`'s key, with `line` as its `student` line.
#[track_caller]
fn graded(folder: &Folder, owner: &str, line: &str, arguments: &str) -> String {
    let text = edited(
        &key(folder, owner),
        &format!("student \"{owner}\""),
        &format!("student \"{line}\""),
    );
    folder.write(arguments.split(' ').next().unwrap(), text);
    present(folder, arguments).remove(0)
}

#[test]
fn it_is_judged_by_the_senders_values_if_the_questions_fit_those() {
    let folder = course();
    folder.write("named.csv", NAMED).write("ids.txt", "dd4\nbb2\n");
    for (owner, line, arguments, expected) in [
        ("dd4", "Dee Delta", "dd4.puz --roster named.csv", "dd4 7+3"),
        ("dd4", "Delta, Dee", "dd4.puz --roster named.csv", "dd4 7+3"),
        ("dd4", "Dee", "dd4.puz --roster named.csv", "dd4 7+3 no-student"),
        ("dd4", "Dee Delta", "dd4.puz --roster ids.txt", "dd4 7+3 no-student"),
        ("dd4", "Dee Delta", "hw1-dd4.puz --roster ids.txt", "dd4 7+3 no-student"),
        ("dd4", "Dee Delta", "dd4.puz", "dd4 7+3 no-student"),
        ("dd4", "Dee Delta", "hw1.puz --roster named.csv", "dd4 7+3 no-student"),
        ("", "Dee Delta", "dd4.puz --roster named.csv", "dd4 7+3"),
        ("dd4", "bb2", "dd4.puz --roster named.csv", "dd4 0+10 student-mismatch"),
    ] {
        assert_eq!(graded(&folder, owner, line, arguments), expected, "{line}: {arguments}");
    }
}

#[test]
fn it_does_not_make_a_friends_file_ones_own() {
    let folder = course();
    folder.write("named.csv", NAMED);
    for (owner, line, expected) in [
        ("bb2", "Dee Delta", "dd4 0+10 question-differs"),
        ("bb2", "Bob Beta", "dd4 0+10 student-mismatch question-differs"),
        ("dee.x", "dee.x", "dd4 0+10 student-mismatch"),
    ] {
        assert_eq!(graded(&folder, owner, line, "dd4.puz --roster named.csv"), expected, "{line}");
    }
}

#[test]
fn where_all_have_the_same_questions_only_the_name_can_tell() {
    let folder = Folder::with("master.puz", "assignment \"a\"\nexercise 1\nfind 6 * 7\n");
    folder.write("named.csv", NAMED);
    for (line, expected) in [
        ("Dee Delta", "dd4 1+0"),
        ("Dee D.", "dd4 1+0 no-student"),
        ("Bob Beta", "dd4 0+1 student-mismatch"),
        ("Zed", "dd4 0+1 student-mismatch"),
    ] {
        assert_eq!(graded(&folder, "", line, "dd4.puz --roster named.csv"), expected, "{line}");
    }
}

#[test]
fn a_mark_whose_key_was_made_with_the_typed_name_still_counts() {
    let folder = course();
    let key = review_key("hw1\ndd4\n4", "dee delta\nAddition commutes.");
    folder.write("named.csv", NAMED).write("review.csv", format!("points,key\n2,{key}\n"));
    let arguments = "dd4.puz --roster named.csv --review review.csv";
    for _ in 0..2 {
        assert_eq!(graded(&folder, "dd4", "Dee Delta", arguments), "dd4 9+0");
    }
    assert_eq!(rows(&folder.read("review.csv")).len(), 2);
}
