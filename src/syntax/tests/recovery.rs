//! One mistake costs one statement, and limits are refused.

use super::{clean, errors, tasks, without_spans};
use crate::diagnostic::Code;
use crate::syntax::tree::{Intent, Item, StatementKind, WorkKind};
use crate::syntax::{MAX_DIGITS, MAX_FILE_BYTES, parse, parse_work};

fn codes(text: &str) -> Vec<Code> {
    errors(&parse(text)).iter().map(|error| error.code).collect()
}

#[test]
fn reading_resumes_after_one_statement() {
    for statements in [
        &["slove [1 1 1]", "check true"][..],
        &["board b = [1 0\n  0 1", "> [see] (this)", "# a ]", "check f([1])"],
        &["show (1 + 2", "check true", "> 1) First"],
        &["show [1\ncheck 2 +\n]", "check true"],
        &["board b = [\n . # .  # top\n # . #\n]", "check true"],
        &["solve b {\n  press 2", "solve c { press 1 }"],
        &["solve b {\n  check a == 2\n}", "check true"],
        &["solve b { press (1 }", "check true"],
        &["solve b {", "exercise 2 \"}\" 1 point", "check true"],
        &["explain {\n  show that\n  > a\n  exercise 3 says so\n  # b", "exercise 4", "check true"],
        &["explain {\n  Since {1}\nshow that it is", "mod 3", "explain { a }"],
        &["explain {", "board b = [\n1\n]", "example"],
        &["board b =\n[1 0\n0 1]", "check true"],
        &["student \"ada", "check true"],
        &["}", "check true"],
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = statements.join("\n").replace('\n', line_end);
            let tree = parse(&text);
            let found =
                tree.statements.iter().map(|it| text[it.span.range()].replace(line_end, "\n"));
            assert_eq!(found.collect::<Vec<_>>(), statements);
            assert_eq!(codes(&text), [Code::Syntax], "{text:?}");
        }
    }
}

#[test]
fn an_unreadable_statement_says_what_it_was_for() {
    for (text, intent) in [
        ("secret board b = [1", "Declaration(Spanned { value: \"b\", span: _ })"),
        ("bord b = [1]", "Declaration(Spanned { value: \"b\", span: _ })"),
        ("b = 1", "Declaration(Spanned { value: \"b\", span: _ })"),
        ("mod = 2", "Setting(Modulus)"),
        ("mod2", "Setting(Modulus)"),
        ("modulo 2", "Setting(Modulus)"),
        ("sise 3x3", "Setting(Size)"),
        ("moves m = { 1 }", "NamedMoves(Spanned { value: \"m\", span: _ })"),
        ("excercise 2a", "Exercise(Some(Spanned { value: \"2a\", span: _ }))"),
        ("exercise 2.1 Two presses", "Exercise(Some(Spanned { value: \"2.1\", span: _ }))"),
        ("example 1", "Example"),
        ("solve [1 0 { press 1 }", "Task(Some(Braces { span: _, closed: true }))"),
        ("reduce", "Task(None)"),
        ("mode of thinking", "Unknown"),
    ] {
        let StatementKind::Unreadable(found) = &parse(text).statements[0].kind else {
            panic!("{text}")
        };
        assert_eq!(without_spans(found), intent, "{text}");
    }
}

#[test]
fn work_is_found_under_a_broken_question() {
    let text = "slove [1 0 {\n  R1 <-> R2\n}";
    let StatementKind::Unreadable(Intent::Task(Some(braces))) = parse(text).statements[0].kind
    else {
        panic!("no braces");
    };
    let item = |kind| parse_work(text, braces, kind, &Default::default()).items.remove(0).value;
    assert!(matches!(item(WorkKind::RowOperations), Item::RowStep(_)));
    assert!(matches!(item(WorkKind::Presses), Item::Unreadable(_)));
}

#[test]
fn punctuation_after_a_task_does_not_cost_the_task() {
    for text in ["solve b { 1 };", "solve b { 1 }.", "solve b { 1 } }"] {
        assert_eq!(codes(text), [Code::Syntax]);
        assert_eq!(tasks(&parse(text)).count(), 1);
    }
}

#[test]
fn a_bad_item_costs_only_itself() {
    let tree = parse("solve b { press 1; ??\n press 2 }\nfind x { 1; 2 }");
    let readable: Vec<bool> = tasks(&tree)
        .flat_map(|task| &task.work.as_ref().unwrap().items)
        .map(|item| !matches!(item.value, Item::Unreadable(_)))
        .collect();
    assert_eq!(readable, [true, false, true, true, false]);
    assert_eq!(tree.errors, []);
}

#[test]
fn nesting_stops_at_its_limit() {
    for (before, after) in [("(", ")"), ("f(", ")"), ("-", ""), ("not ", ""), ("2^", "")] {
        let nested = |depth| format!("show {}1{}", before.repeat(depth), after.repeat(depth));
        clean(&nested(64));
        assert_eq!(codes(&nested(65)), [Code::LimitExceeded], "{before}");
        assert_eq!(codes(&nested(20_000)), [Code::LimitExceeded], "{before}");
    }
    assert_eq!(codes(&format!("find x {{ {} }}", "[".repeat(20_000))), [Code::LimitExceeded]);
    clean(&format!("show 1{}", " + 1".repeat(20_000)));
}

#[test]
fn numbers_and_files_stop_at_their_limits() {
    clean(&format!("show {}", "7".repeat(MAX_DIGITS)));
    for place in
        ["show N", "show [1 N]", "show 0.N", "mod N", "seed N", "solve b { N }", "find x { 1/N }"]
    {
        let text = place.replace('N', &"7".repeat(MAX_DIGITS + 1));
        assert_eq!(codes(&text), [Code::LimitExceeded], "{place}");
    }
    for (text, code) in [
        ("#".repeat(MAX_FILE_BYTES + 1), Code::LimitExceeded),
        ("xyACROSS&DOWN\0\nshow 1".to_owned(), Code::Crossword),
    ] {
        assert_eq!(codes(&text), [code]);
        assert!(parse(&text).statements.is_empty());
    }
    clean("# ACROSS&DOWN");
}

#[test]
fn every_one_of_many_unclosed_lines_gets_its_error() {
    for line in ["show (1\n", "let x = [1 0\r", "solve b {\n", "explain {\n"] {
        assert_eq!(codes(&line.repeat(5_000)), [Code::Syntax; 5_000]);
    }
}
