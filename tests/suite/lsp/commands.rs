//! Commands whose edits meet other edits, typing, or an editor that will not apply them.

use serde_json::{Value, json};

use super::editor::{Editor, capabilities, strings};

const STALE: &str = "show 1\n=> 7\n=> 8\n=> 9\n> one\n> two\n> three\n";
const FRESH: &str = "show 1\n=> 1\n> one\n> two\n> three\n";
const TASK: &str = "mod 2\nsolve [1 0 1] { }\n> prose\n";
/// At a high effort, its search outlasts any test.
const HARD: &str = "reduce [3 1 4 1 5 2 6; 2 6 5 3 5 1 4; 1 2 3 2 6 4 3; 3 1 3 2 6 5 1; 5 1 2 1 4 1 6; 6 1 6 3 2 5 4]";

/// An editor that leaves each of the server's edits to the test.
fn slow(text: &str) -> Editor {
    let mut editor = Editor::with(text);
    editor.applies_edits = false;
    editor
}

fn start(editor: &mut Editor, command: &str, statement: Option<usize>) -> u64 {
    let arguments =
        statement.map_or(json!([editor.uri]), |at| json!([editor.uri, editor.version, at]));
    editor.send("workspace/executeCommand", json!({ "command": command, "arguments": arguments }))
}

fn write_results(editor: &mut Editor) -> u64 {
    start(editor, "puz.writeResults", None)
}

fn next_edit(editor: &mut Editor) -> Value {
    editor.receive(|message| message["method"] == "workspace/applyEdit")
}

fn accept(editor: &mut Editor, request: &Value) {
    editor.apply(&request["params"]["edit"]);
    editor.respond(&request["id"], json!({ "applied": true }));
}

fn told(editor: &mut Editor) -> String {
    editor.heard("window/showMessage")["message"].as_str().unwrap().into()
}

#[track_caller]
fn assert_no_edit(editor: &Editor) {
    assert!(editor.inbox.iter().all(|message| message["method"] != "workspace/applyEdit"));
}

#[test]
fn writing_results_twice_during_a_search_makes_one_edit() {
    let head = "mod 2\nsize 30x30\nshow fewest(ones)\n";
    let mut editor = Editor::with(&format!("{head}=> 1\n=> 2\n=> 3\n> one\n> two\n"));
    for id in [(); 2].map(|()| write_results(&mut editor)) {
        assert_eq!(editor.response(id).get("result"), Some(&Value::Null));
    }
    assert_eq!(told(&mut editor), "There are no new results to write.");
    assert_eq!(editor.text, format!("{head}=> 376\n> one\n> two\n"));
}

#[test]
fn the_next_edit_follows_the_last_whether_that_is_answered_or_reported_first() {
    for answers_first in [true, false] {
        let mut editor = slow(TASK);
        let ids = [(); 2].map(|()| start(&mut editor, "puz.hintTask", Some(1)));
        let first = next_edit(&mut editor);
        if answers_first {
            editor.respond(&first["id"], json!({ "applied": true }));
            editor.hover();
            editor.apply(&first["params"]["edit"]);
        } else {
            accept(&mut editor, &first);
        }
        let second = next_edit(&mut editor);
        accept(&mut editor, &second);
        assert_eq!(editor.text, "mod 2\nsolve [1 0 1] {\n  press 1\n  press 3\n}\n> prose\n");
        assert!(ids.iter().all(|&id| editor.response(id)["error"].is_null()));
    }
}

#[test]
fn a_cancelled_command_still_holds_back_the_next_until_its_edit_arrives() {
    let mut editor = slow(STALE);
    let id = write_results(&mut editor);
    let edit = next_edit(&mut editor);
    editor.notify("$/cancelRequest", json!({ "id": id }));
    editor.response(id);
    write_results(&mut editor);
    editor.hover();
    accept(&mut editor, &edit);
    assert_eq!(told(&mut editor), "There are no new results to write.");
    assert_no_edit(&editor);
}

#[test]
fn no_edit_follows_one_that_the_editor_applied_and_never_reported() {
    let mut editor = slow(STALE);
    write_results(&mut editor);
    write_results(&mut editor);
    let edit = next_edit(&mut editor);
    editor.respond(&edit["id"], json!({ "applied": true }));
    assert!(told(&mut editor).contains("has not finished the last change"));
    assert_no_edit(&editor);

    // A command that comes later is about the text that the editor has reported.
    editor.applies_edits = true;
    editor.execute("puz.writeResults", json!([editor.uri]));
    assert_eq!(editor.text, FRESH);
}

/// Types just as a command's edit comes, and so refuses that edit.
fn overtake(editor: &mut Editor, old: &str, new: &str) {
    let edit = next_edit(editor);
    let start = editor.text.find(old).unwrap();
    editor.replace(start..start + old.len(), new);
    editor.respond(&edit["id"], json!({ "applied": false }));
}

#[test]
fn a_command_that_typing_overtakes_finishes_on_the_new_text() {
    for (command, statement, ending) in [
        ("puz.writeResults", None, "show 5\n=> 5\nsolve [1 0 1] { }\nshow 1\n=> 1"),
        ("puz.solveTask", Some(1), "show 5\nsolve [1 0 1] {\n  press 1 3\n}\nshow 1"),
        ("puz.hintTask", Some(1), "show 5\nsolve [1 0 1] {\n  press 1\n}\nshow 1"),
    ] {
        let mut editor = slow("mod 2\nsolve [1 0 1] { }\nshow 1");
        start(&mut editor, command, statement);
        overtake(&mut editor, "solve", "show 5\nsolve");
        let edit = next_edit(&mut editor);
        accept(&mut editor, &edit);
        assert_eq!(editor.text, format!("mod 2\n{ending}"));
    }
}

#[test]
fn a_command_outlasts_typing_during_its_search() {
    let mut editor = Editor::start(capabilities(), json!({ "effort": 100_000 }));
    let id = write_results(editor.open(&format!("mod 7\nshow 1\n{HARD}")));
    editor.heard("$/progress");
    editor.replace(editor.text.find("reduce").unwrap()..editor.text.len(), "show 2");
    editor.response(id);
    assert_eq!(editor.text, "mod 7\nshow 1\n=> 1\nshow 2\n=> 2");
}

#[test]
fn a_solution_is_not_put_over_new_work_or_into_another_task() {
    for (old, new) in
        [("{ }", "{ press 2 }"), ("1 0 1", "1 1 1"), ("solve", "solve [1 0 1] { }\nsolve")]
    {
        let mut editor = slow(TASK);
        start(&mut editor, "puz.solveTask", Some(1));
        overtake(&mut editor, old, new);
        assert_eq!(told(&mut editor), "The task changed while puz was working on it. Try again.");
        assert_no_edit(&editor);
    }
}

#[test]
fn a_refused_edit_is_told_with_its_reason_and_holds_nothing_back() {
    let mut editor = slow(STALE);
    write_results(&mut editor);
    let edit = next_edit(&mut editor);
    editor.respond(&edit["id"], json!({ "applied": false, "failureReason": "read-only" }));
    assert!(told(&mut editor).ends_with("nothing was written: read-only"));

    editor.applies_edits = true;
    editor.execute("puz.writeResults", json!([editor.uri]));
    assert_eq!(editor.text, FRESH);
}

#[test]
fn an_edit_that_typing_sent_to_the_wrong_lines_is_taken_back() {
    let mut editor = slow(STALE);
    write_results(&mut editor);
    let edit = next_edit(&mut editor);
    editor.replace(0..0, "> my own\n> words\n");
    editor.apply(&edit["params"]["edit"]["documentChanges"][0]["edits"]);
    assert!(!editor.text.contains("> words"));
    editor.replace(editor.text.len()..editor.text.len(), "> four\n");
    editor.applies_edits = true;
    editor.hover();
    editor.respond(&edit["id"], json!({ "applied": true }));
    assert!(told(&mut editor).contains("taken back"));
    assert_eq!(editor.text, format!("> my own\n> words\n{STALE}> four\n"));
}

#[test]
fn no_answer_carries_an_edit_for_the_text_before_one_in_flight() {
    let mut editor = slow("let ‸n = 1\nshow   n\n=> 7\n=> 8\n");
    write_results(&mut editor);
    let edit = next_edit(&mut editor);
    let ids = ["formatting", "rename", "codeAction"]
        .map(|method| editor.send(&format!("textDocument/{method}"), editor.params(method)));
    editor.hover();
    accept(&mut editor, &edit);
    for id in ids {
        assert_eq!(editor.response(id)["error"]["code"], -32801);
    }
    assert_eq!(editor.list("formatting").len(), 1);
}

#[test]
fn an_action_that_is_offered_while_a_command_searches_is_checked_when_it_is_chosen() {
    let mut editor = Editor::start(capabilities(), json!({ "effort": 100_000 }));
    write_results(editor.open(&format!("‸show 1\nmod 7\n{HARD}")));
    let action = editor.list("codeAction").remove(0);
    assert_eq!(action["edit"], Value::Null);
    editor.request("workspace/executeCommand", action["command"].clone());
    assert!(editor.text.starts_with("show 1\n=> 1\nmod"));

    editor.send("workspace/executeCommand", action["command"].clone());
    assert!(told(&mut editor).contains("has changed"));
}

#[test]
fn an_editor_that_applies_no_edits_is_told_so_and_gets_the_edit_as_a_result() {
    let mut editor = Editor::start(json!({}), Value::Null);
    let id = write_results(editor.open(STALE));
    let response = editor.response(id);
    assert_eq!(editor.edited(&response["result"]), FRESH);
    assert!(told(&mut editor).contains("puz run --write"));
    assert_no_edit(&editor);
    assert_eq!(strings(&editor.open(TASK).list("codeLens"), "/command/title"), ["unanswered"]);
}

#[test]
fn a_command_that_writes_nothing_gives_the_true_reason() {
    let mut editor = Editor::with("");
    for (text, command, statement, reason) in [
        ("assist check\nshow 1", "puz.writeResults", None, "`assist check` hides"),
        ("assist none\nfind 1 { }", "puz.writeResults", None, "`assist none` hides"),
        ("show oops", "puz.writeResults", None, "because of an error"),
        ("show 1 +", "puz.writeResults", None, "because of an error"),
        ("show 1\n=> 1\nfind 1 { 2 }", "puz.writeResults", None, "no new results"),
        ("assist check\nfind 1 { }", "puz.solveTask", Some(1), "`assist check` keeps"),
        ("solve oops { }", "puz.hintTask", Some(0), "until the errors are fixed"),
        ("find 1 { 1 }", "puz.solveTask", Some(0), "no better answer"),
        ("show 1", "puz.solveTask", Some(5), "no task"),
    ] {
        start(editor.open(text), command, statement);
        let message = told(&mut editor);
        assert!(message.contains(reason), "{text}: {message}");
    }
}
