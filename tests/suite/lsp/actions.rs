//! What each code action writes.

use serde_json::{Value, json};

use super::editor::Editor;

/// A text, the start of a title, and the text after that action.
#[track_caller]
fn writes(cases: &[(&str, &str, &str)]) {
    let mut editor = Editor::with("");
    for (before, title, after) in cases {
        assert_eq!(editor.open(before).act(title), *after);
    }
}

#[test]
fn an_optimal_solution_clears_the_diagnostic() {
    let mut editor = Editor::with("mod 2\nsolve [1 1 1] {\n  ‸press 1\n}\n");
    assert_eq!(editor.codes(), ["not-solved"]);
    assert_eq!(
        editor.act("Insert optimal solution (1 press)"),
        "mod 2\nsolve [1 1 1] {\n  press 2\n}\n"
    );
    assert_eq!(editor.codes(), [""; 0]);
    assert_eq!(editor.titles(), ["Insert a checkpoint after the last step"]);
}

#[test]
fn answers_go_into_braces_and_take_the_place_of_results() {
    writes(&[
        (
            "mod 2\n‸solve [1 1 1]\n=> press 2\n",
            "Insert optimal",
            "mod 2\nsolve [1 1 1] {\n  press 2\n}\n",
        ),
        ("‸find 1 + 1\n=> 2 # easy", "Insert the answer", "find 1 + 1 {\n  2\n}\n# easy"),
        ("find 1 + 1 # two\n=> ‸2", "Insert the answer", "find 1 + 1 {\n  2\n} # two"),
        (
            "mod 2\n‸reduce [0 1; 1 0]",
            "Insert optimal",
            "mod 2\nreduce [0 1; 1 0] {\n  R1 <-> R2\n  [\n    1 0\n    0 1\n  ]\n}",
        ),
        (
            "mod 2\n‸solve [1 0] justify { impossible }",
            "Insert `impossible` with",
            "mod 2\nsolve [1 0] justify {\n  impossible because [1 1]\n}",
        ),
    ]);
}

#[test]
fn work_so_far_is_kept() {
    writes(&[
        (
            "mod 2\n‸solve [1 0 1] { 1 }",
            "Finish optimally from here (1 more press)",
            "mod 2\nsolve [1 0 1] {\n  1\n  press 3\n}",
        ),
        (
            "mod 2\n‸solve [1 0 1] { [1 0 0] }",
            "Finish",
            "mod 2\nsolve [1 0 1] {\n  press 1\n  press 3\n}",
        ),
        ("mod 2\n‸solve [1 0 1] { }", "Hint", "mod 2\nsolve [1 0 1] {\n  press 1\n}"),
        (
            "mod 2\n‸solve [1 1] { 1 2 1 }",
            "Shorten this work from 3 to 1 press",
            "mod 2\nsolve [1 1] {\n  press 2\n}",
        ),
        (
            "mod 2\nsolve [1 0 1] {\n  ‸1 # first\n  3\n}",
            "Insert a checkpoint",
            "mod 2\nsolve [1 0 1] {\n  1 # first\n  [0 1 1]\n  3\n}",
        ),
        ("mod 2\nsolve [1 1 1] { 2; ‸[1 1 0] }", "Correct", "mod 2\nsolve [1 1 1] { 2; [0 0 0] }"),
    ]);
}

#[test]
fn textbook_order_has_a_checkpoint_for_each_pivot() {
    let after = "\
mod 5
reduce [2 4; 1 3] {
  R1 *= 3
  R2 += 4 R1
  [
    1 2
    0 1
  ]
  R1 += 3 R2
  [
    1 0
    0 1
  ]
}";
    writes(&[("mod 5\n‸reduce [2 4; 1 3]", "Reduce in textbook order", after)]);
}

#[test]
fn evident_cures_are_quick_fixes() {
    writes(&[
        ("mod 2\nshow ‸invers([1])", "Change to", "mod 2\nshow inverse([1])"),
        ("‸show [1]", "Add `mod 2`", "mod 2\nshow [1]"),
        ("mod 2\n‸matrix M = [010; 111]", "Put spaces", "mod 2\nmatrix M = [0 1 0; 1 1 1]"),
        ("mod 2\n‸show [1 0", "Add `]`", "mod 2\nshow [1 0]"),
        ("mod 2\n‸reduce [1; 1] { R2 - R1 }", "Change to", "mod 2\nreduce [1; 1] { R2 = R2 - R1 }"),
        (
            "mod 2\n‸solve [1 1] { press 1; [#.] }",
            "Correct this",
            "mod 2\nsolve [1 1] { press 1; [0 0] }",
        ),
        (
            "mod 4\n‸reduce [1; 2] { 2R1 + R2 }",
            "Change to",
            "mod 4\nreduce [1; 2] { R2 = 2R1 + R2 }",
        ),
        (
            "mod 2\nsolve [1 1] {\n  press 1\n  ‸[1 0  # why\n  ]\n}",
            "Correct this",
            "mod 2\nsolve [1 1] {\n  press 1\n  # why\n  [0 0]\n}",
        ),
        (
            "exercise 1\nfind 1\n‸exercise 1\nfind 2",
            "Change to",
            "exercise 1\nfind 1\nexercise 1b\nfind 2",
        ),
    ]);
}

#[test]
fn only_the_kinds_that_are_asked_for_come() {
    let mut editor = Editor::with("mod 2\n‸reduce [0 1; 1 0] justify { R1 <-> R2 }");
    let mut params = editor.params("codeAction");
    params["context"]["only"] = json!(["quickfix"]);
    let actions = editor.request("textDocument/codeAction", params);
    assert_eq!(actions.as_array().unwrap().len(), 1);
    assert_eq!(actions[0]["title"], "Insert a checkpoint after the last step");
    assert_eq!(actions[0]["diagnostics"][0]["code"], "no-checkpoint");
}

#[test]
fn results_are_written_by_an_action_or_by_the_command() {
    let (before, after) = ("show 1\n=> 0\n‸show 2\n", "show 1\n=> 1\nshow 2\n=> 2\n");
    writes(&[
        ("‸show 1\n=> 2 # my note", "Refresh", "show 1\n=> 1 # my note"),
        (before, "Write all results", after),
        (before, "Write this", "show 1\n=> 0\nshow 2\n=> 2\n"),
    ]);

    let mut editor = Editor::with(before);
    editor.execute("puz.writeResults", json!([editor.uri]));
    assert_eq!(editor.text, after);
}

#[test]
fn an_editor_that_takes_only_commands_gets_commands() {
    let mut editor = Editor::start(json!({}), Value::Null);
    let command = editor.open("‸find 1 + 1").list("codeAction").remove(0);
    editor.request("workspace/executeCommand", command);
    assert_eq!(editor.text, "find 1 + 1 {\n  2\n}");
}

#[test]
fn a_solution_keeps_the_words_that_it_replaces_as_prose() {
    writes(&[
        (
            "mod 2\nsolve [1 0] justify { ‸No solution, because both change. }",
            "Insert `impossible`",
            "mod 2\nsolve [1 0] justify {\n  > No solution, because both change.\n  impossible because [1 1]\n}",
        ),
        (
            "mod 2\nsolve [1 1 1] {\n  I tried the left one\n  ‸press 1\n}",
            "Insert optimal",
            "mod 2\nsolve [1 1 1] {\n  > I tried the left one\n  press 2\n}",
        ),
    ]);
}

#[test]
fn work_goes_on_from_a_slip_that_is_forgiven() {
    let mut editor = Editor::with(
        "mod 5\nmarking lenient\nreduce [1 2 3; 3 2 3] {\n  R2 -= 3 R1\n  [1 2 3; 0 2 4]\n  R2 *= 3\n  \
         R1 -= 2 R2\n  ‸[1 0 4; 0 1 2]\n}",
    );
    let hover = editor.hover();
    assert!(hover.contains(": reduced") && !hover.contains("written"), "{hover}");
    let titles = editor.titles();
    assert!(
        !titles.iter().any(|it| it.starts_with("Hint") || it.starts_with("Finish")),
        "{titles:?}"
    );
}
