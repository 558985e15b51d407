//! The server's own requests.

use serde_json::{Value, json};

use super::editor::Editor;

fn step(editor: &mut Editor, version: i64, statement: usize, step: &str) -> Value {
    let params = json!({ "textDocument": editor.document(), "version": version, "statement": statement, "step": step });
    editor.request("puz/step", params)
}

#[test]
fn the_preview_is_of_the_present_version() {
    let mut editor = Editor::with("> old");
    editor.replace(2..5, "**new**");
    let preview = editor.request("puz/preview", json!({ "textDocument": editor.document() }));
    assert_eq!(preview["version"], editor.version);
    assert!(preview["body"].as_str().unwrap().contains("<strong>new</strong>"));
    assert!(preview["style"].is_string() && preview["script"].is_string());
}

#[test]
fn a_step_is_added_to_the_work() {
    let mut editor = Editor::with("mod 2\nsolve [1 1 1]\n=> press 2\nreduce [1; 1] { }");
    for (statement, written) in [(1, "press 3"), (1, "press 1"), (2, "R2 += R1")] {
        let version = editor.version;
        let edit = step(&mut editor, version, statement, written);
        editor.apply(&edit);
    }
    assert_eq!(
        editor.text,
        "mod 2\nsolve [1 1 1] {\n  press 3\n  press 1\n}\nreduce [1; 1] {\n  R2 += R1\n}"
    );
}

#[test]
fn only_one_step_of_that_task_at_that_version_is_added() {
    let mut editor = Editor::with("mod 2\nsolve [1 1 1] { }\nfind 1 { }");
    let version = editor.version;
    for written in
        ["press 4", "R1 += R2", "press 1 2", "press 1 }\nshow 1", "impossible", "[1 0 0]", ""]
    {
        assert_eq!(step(&mut editor, version, 1, written), Value::Null, "{written}");
    }
    for (version, statement) in [(version - 1, 1), (version, 0), (version, 2), (version, 99)] {
        assert_eq!(step(&mut editor, version, statement, "1"), Value::Null);
    }
}

fn body(editor: &mut Editor) -> String {
    let preview = editor.request("puz/preview", json!({ "textDocument": editor.document() }));
    preview["body"].as_str().unwrap().to_owned()
}

#[test]
fn a_worked_example_is_shown_and_takes_no_step() {
    for opening in ["assist check\nexample", "assist check\n> Look:", "assist full\nexample"] {
        let mut editor = Editor::with(&format!("mod 2\n{opening}\nsolve [1 1 1]\n=> press 2\n"));
        editor.diagnostics();
        let (version, body) = (editor.version, body(&mut editor));
        assert!(body.contains("'arrow'>2<") && body.contains(r#""practice":true"#), "{body}");
        assert_eq!(step(&mut editor, version, 3, "press 1"), Value::Null, "{opening}");
    }
}

#[test]
fn a_step_keeps_result_lines_that_could_not_be_written_again() {
    let mut editor = Editor::with("assist check\nmod 2\nexercise 1\nsolve [1 1 1]\n=> my idea\n");
    let version = editor.version;
    let edit = step(&mut editor, version, 3, "press 1");
    assert!(editor.apply(&edit).ends_with("solve [1 1 1] {\n  press 1\n}\n=> my idea\n"));
}

#[test]
fn a_board_that_takes_no_step_says_why() {
    for (work, reason) in [
        ("{ press 9 }", "Correct the mistake"),
        ("{ press 1", "Correct the mistake"),
        ("{ impossible }", "Your work says “impossible”"),
    ] {
        let mut editor = Editor::with(&format!("mod 2\nsolve [1 1 1] {work}\n"));
        let (version, body) = (editor.version, body(&mut editor));
        assert!(body.contains(&format!(r#""locked":"{reason}"#)), "{body}");
        assert_eq!(step(&mut editor, version, 1, "press 1"), Value::Null, "{work}");
    }
}
