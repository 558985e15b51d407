//! What is shown of a whole file: its outline, folds, colours, hints, lenses and layout.

use serde_json::{Value, json};

use super::editor::{Editor, strings};

const NOTEBOOK: &str = "\
> # Lights
> Some words.
mod 2
board b = [
  1 0 1
]
> ## Practice
exercise 1 \"Ends\"
solve b {
  press 1 2 ‸2
  [0 1 1]
  press 3
}
> # More
show 6 * 7
";

#[test]
fn the_outline_nests_tasks_in_exercises_in_sections() {
    fn outline(symbols: &[Value]) -> String {
        let one = |symbol: &Value| {
            let children = outline(symbol["children"].as_array().unwrap());
            format!("{}({children})", symbol["name"].as_str().unwrap())
        };
        symbols.iter().map(one).collect::<Vec<_>>().join(" ")
    }
    let nested = Editor::with(NOTEBOOK).list("documentSymbol");
    assert_eq!(outline(&nested), "Lights(b() Practice(exercise 1: Ends(solve b()))) More()");

    let flat = Editor::start(json!({}), Value::Null).open(NOTEBOOK).list("documentSymbol");
    assert_eq!(flat.iter().filter(|symbol| symbol["location"].is_object()).count(), 6);
}

#[test]
fn sections_exercises_grids_and_work_fold() {
    let folds = Editor::with(NOTEBOOK).list("foldingRange");
    let lines: Vec<_> =
        folds.iter().map(|fold| json!([fold["startLine"], fold["endLine"]])).collect();
    assert_eq!(json!(lines), json!([[0, 12], [3, 5], [6, 12], [7, 12], [8, 12], [13, 14]]));
}

#[test]
fn a_selection_grows_a_part_at_a_time() {
    let mut editor = Editor::with("mod 2\nshow 1 + det([1 0; ‸0 1]) * 2");
    let innermost = editor.list("selectionRange").remove(0);
    let chain = std::iter::successors(Some(&innermost), |range| range.get("parent"));
    let parts: Vec<_> = chain.map(|part| editor.covered(&part["range"])).collect();
    assert_eq!(parts[..5], ["0", "0 1", "[1 0; 0 1]", "det([1 0; 0 1])", "det([1 0; 0 1]) * 2"]);
    assert_eq!(parts.last(), Some(&&*editor.text));
}

#[test]
fn tokens_tell_names_from_functions_and_lit_cells_from_unlit() {
    let mut editor = Editor::with("mod 2\n> words\nboard 𝐛 = [10; 0 1] # é\nshow det(𝐛)");
    let legend = editor.server["semanticTokensProvider"]["legend"].clone();
    let data: Vec<usize> =
        serde_json::from_value(editor.ask("semanticTokens/full")["data"].take()).unwrap();
    let (mut line, mut column) = (0, 0);
    let tokens = data.chunks(5).map(|token| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let at = |character| json!({ "line": line, "character": character });
        let written = editor.covered(&json!({ "start": at(column), "end": at(column + token[2]) }));
        let modifier = token[4].checked_ilog2().map(|bit| &legend["tokenModifiers"][bit as usize]);
        format!(
            "{written}:{}",
            modifier.unwrap_or(&legend["tokenTypes"][token[3]]).as_str().unwrap()
        )
    });
    assert_eq!(
        tokens.collect::<Vec<_>>().join(" "),
        "mod:keyword 2:number board:keyword 𝐛:declaration =:operator 1:lit 0:unlit ;:operator \
         0:unlit 1:lit # é:comment show:keyword det:defaultLibrary 𝐛:variable"
    );
}

#[test]
fn hints_count_steps_and_show_results_that_are_not_written() {
    let hints = Editor::with(NOTEBOOK).list("inlayHint");
    assert_eq!(
        strings(&hints, "/label"),
        ["(3 presses, 2 cells off)", "(4 presses, solved)", "=> 42"]
    );
    assert_eq!(hints[0]["position"], json!({ "line": 9, "character": 13 }));
}

#[test]
fn lenses_tell_the_verdict_and_run_on_the_server() {
    let mut editor = Editor::with("mod 2\nsolve [1 0 1] { }");
    let lenses = editor.list("codeLens");
    assert_eq!(strings(&lenses, "/command/title"), ["unanswered", "Insert solution", "Hint"]);
    let commands = editor.server["executeCommandProvider"]["commands"].clone();
    assert!(
        lenses
            .iter()
            .all(|lens| commands.as_array().unwrap().contains(&lens["command"]["command"]))
    );
    let mut run = |title: &str| {
        let lens =
            editor.list("codeLens").into_iter().find(|lens| lens["command"]["title"] == title);
        editor.request("workspace/executeCommand", lens.unwrap()["command"].take());
        editor.text.clone()
    };
    run("unanswered");
    assert_eq!(run("Hint"), "mod 2\nsolve [1 0 1] {\n  press 1\n}");
    assert_eq!(run("Insert solution"), "mod 2\nsolve [1 0 1] {\n  press 1 3\n}");
    let told =
        "Your work: unanswered. Solvable, with 1 solution. The shortest solution has 2 presses.";
    assert_eq!(editor.heard("window/showMessage")["message"], told);
    assert_eq!(strings(&editor.list("codeLens"), "/command/title"), ["correct, 2 presses"]);

    let stale = editor.send("workspace/executeCommand", lenses[1]["command"].clone());
    assert_eq!(editor.response(stale)["error"]["code"], -32801);
    assert!(
        editor.heard("window/showMessage")["message"].as_str().unwrap().contains("has changed")
    );
}

#[test]
fn no_lens_offers_a_result_that_is_written() {
    let mut editor = Editor::with("mod 2\nsolve [1 0 1]\nfind 1");
    assert_eq!(editor.list("codeLens").len(), 2);
    editor.execute("puz.writeResults", json!([editor.uri]));
    assert_eq!(editor.list("codeLens").len(), 0);
}

#[test]
fn formatting_touches_only_the_lines_that_change() {
    let mut editor = Editor::with("mod   2\r\nshow 1\r\nshow 1+1");
    let edits = editor.ask("formatting");
    assert_eq!(edits.as_array().unwrap().len(), 2);
    let formatted = puz::format(&editor.text);
    assert_eq!(editor.apply(&edits), formatted);
    assert_eq!(editor.ask("formatting"), json!([]));
}
