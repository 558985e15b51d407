//! Edits to work and results.

use super::{clean, tasks};
use crate::diagnostic::{Edit, apply_edits};
use crate::syntax::parse;
use crate::syntax::print::{append_work, line_end, replace_work, store_result};
use crate::syntax::tree::Task;

fn owned(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|&line| line.to_owned()).collect()
}

fn edited(text: &str, lines: &[&str], edit: fn(&str, &Task, &[String]) -> Edit) -> String {
    let edit = edit(text, tasks(&parse(text)).next().unwrap(), &owned(lines));
    let edited = apply_edits(text, vec![edit]);
    clean(&edited);
    edited
}

#[test]
fn replacing_work_keeps_prose_and_comments() {
    for (text, expected) in [
        ("solve b  # why\n", "solve b {\n  press 2\n}  # why\n"),
        ("solve b { press 1; ?? }", "solve b {\n  press 2\n}"),
        ("solve b {\r\n  press 1\r\nshow 1", "solve b {\r\n  press 2\r\n}\r\nshow 1"),
        (
            "solve b { # a\n > b\n press [ # c\n 1 0 ] # d\n [#.]\n => e\n}",
            "solve b {  # a\n  > b\n  # c\n  # d\n  press 2\n}",
        ),
    ] {
        assert_eq!(edited(text, &["press 2"], replace_work), expected);
    }
    assert_eq!(edited("find x", &[], replace_work), "find x {\n\n}");
    assert_eq!(edited("explain { > a\n # b\n}", &[], replace_work), "explain {\n\n}");
}

#[test]
fn appending_work_keeps_all_that_is_there() {
    for (text, expected) in [
        ("solve b", "solve b {\n  press 2\n}"),
        ("solve b { }", "solve b {\n  press 2\n}"),
        ("solve b {\n\n}", "solve b {\n  press 2\n}"),
        ("solve b { press 1 }", "solve b {\n  press 1\n  press 2\n}"),
        ("solve b {\r  press 1  # a\r\r}", "solve b {\r  press 1  # a\r  press 2\r}"),
        ("solve b {\n  press 1\nshow 1", "solve b {\n  press 1\n  press 2\n}\nshow 1"),
    ] {
        assert_eq!(edited(text, &["press 2"], append_work), expected);
    }
}

#[test]
fn results_are_written_replaced_and_removed() {
    for (text, lines, expected) in [
        ("show 1", &["1"][..], "show 1\n=> 1"),
        (
            "show 1  # a \r\nshow 2\r\n",
            &["1", "", " b "],
            "show 1  # a \r\n=> 1\r\n=>\r\n=>  b\r\nshow 2\r\n",
        ),
        ("show 1\n  => 2\n=> 3 \n\n=> 4\n", &["1"], "show 1\n=> 1\n\n=> 4\n"),
        ("show 1\n=> 2\nshow 2", &[], "show 1\nshow 2"),
    ] {
        let store = |text| store_result(text, &clean(text).statements[0], &owned(lines));
        assert_eq!(apply_edits(text, vec![store(text).unwrap()]), expected);
        assert_eq!(store(expected), None);
    }
}

#[test]
fn the_first_line_end_is_the_files() {
    assert_eq!(["", "a\r\nb\n", "a\rb", "a\nb\r\n"].map(line_end), ["\n", "\r\n", "\r", "\n"]);
}
