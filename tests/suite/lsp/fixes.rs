//! No fix that is offered in a handout costs its student marks, or turns more help on.

use std::collections::HashMap;

use serde_json::json;

use super::editor::Editor;
use crate::support::{Dice, Folder, report, words};

const MASTER: &str = r#"assignment "hw1"
seed "salt"
mod 2
size 3x3

example
solve [0 1 0; 1 1 1; 0 1 0] { press 5 }

exercise 1 "Presses" 2 points
board b = random_solvable(3)
solve b optimal

exercise 2 2 points
find weight(b)

exercise 3 4 points
mod 3
matrix M = random_matrix(2, 3, 2, 3)
reduce M justify
"#;

/// What students type on lines of their own.
const LINES: [&str; 28] = [
    "Student: Ada Lovelace",
    "Student Ada Lovelace",
    "student Ada",
    "student = \"Ada Lovelace\"",
    "studnet \"Ada\"",
    "student \"Ada Lovelace\"",
    "Assignment 1",
    "assignment: 1",
    "assignment \"Homework 1\"",
    "Name: Ada",
    "Exercise 1",
    "Exercise 2:",
    "exercise 3 4",
    "exercize 1",
    "Example:",
    "Examples",
    "Exmple",
    "Exercises 5",
    "exercise5",
    "Find the weight",
    "modulo 5",
    "size5x5",
    "seed 1 2",
    "b = [1 0 1]",
    "slove b { press 1 }",
    "I think this is right",
    "1. press 2",
    "}",
];

const KEYSTROKES: [&str; 12] = ["", "", "", "5", "x", " ", ":", ".", "\"", "(", "#", "\n"];

fn key() -> (Folder, String) {
    let folder = Folder::with("master.puz", MASTER);
    let key = folder.puz(&words("handout master.puz --key --student ada")).exits(0).stdout;
    (folder, key)
}

fn with_slip(key: &str, dice: &mut Dice) -> String {
    let starts: Vec<_> =
        [0].into_iter().chain(key.match_indices('\n').map(|it| it.0 + 1)).collect();
    let headings: Vec<_> =
        key.match_indices("exercise").map(|it| it.0).chain([key.len()]).collect();
    let mut text = key.to_owned();
    match dice.below(8) {
        0..3 => text.insert_str(dice.pick(&starts), &format!("{}\n", dice.pick(&LINES))),
        3 => {
            let tried = dice.below(headings.len() - 1);
            let exercise = &key[headings[tried]..headings[tried + 1]];
            text.insert_str(headings[tried], &without_work(exercise));
        }
        _ => {
            let place = dice.below(key.len());
            text.replace_range(place..place + dice.below(2), dice.pick(&KEYSTROKES));
        }
    }
    text
}

fn without_work(exercise: &str) -> String {
    format!("{}{{ impossible }}\n", exercise.split_once('{').unwrap().0)
}

/// The title of each fix that the server offers anywhere in a text, and the text after it.
fn fixes(editor: &mut Editor, text: &str) -> Vec<(String, String)> {
    editor.replace(0..editor.text.len(), text);
    let mut params = editor.params("codeAction");
    params["range"] = editor.range(0..text.len());
    params["context"] = json!({ "diagnostics": [], "only": ["quickfix"] });
    let actions = editor.request("textDocument/codeAction", params);
    let actions = actions.as_array().into_iter().flatten().filter(|it| it["edit"].is_object());
    actions.map(|it| (it["title"].as_str().unwrap().into(), editor.edited(&it["edit"]))).collect()
}

#[test]
fn no_fix_lowers_the_mark() {
    let (folder, key) = key();
    let (mut editor, mut dice) = (Editor::with(""), Dice::new(0));
    let typed = LINES.iter().flat_map(|line| {
        [format!("{line}\n{key}"), key.replace("find weight", &format!("{line}\nfind weight"))]
    });
    let slipped = typed.chain((0..500).map(|_| with_slip(&key, &mut dice)));
    let mut offers = Vec::new();
    for (slip, text) in slipped.enumerate() {
        folder.write(&format!("in/{slip}/ada.puz"), &text);
        for (fix, (title, fixed)) in fixes(&mut editor, &text).into_iter().enumerate() {
            folder.write(&format!("in/{slip}-{fix}/ada.puz"), fixed);
            offers.push((slip.to_string(), format!("{slip}-{fix}"), format!("{title} in\n{text}")));
        }
    }
    assert!(offers.len() > 200, "only {} fixes were tried", offers.len());
    folder.write("roster.txt", "ada\n");
    for roster in ["", "--roster roster.txt"] {
        let graded =
            folder.puz(&words(&format!("grade master.puz --json in {roster}"))).exits(0).json();
        let marks = graded["students"].as_array().unwrap().iter().map(|paper| {
            let name = paper["path"].as_str().unwrap().split(['/', '\\']).nth(1).unwrap();
            (name, if paper["student"] == "ada" { paper["points"].as_f64().unwrap() } else { 0.0 })
        });
        let marks: HashMap<_, _> = marks.collect();
        let costly = offers.iter().filter(|(slip, fixed, _)| marks[&**fixed] < marks[&**slip]);
        let costly: Vec<_> = costly.map(|offer| &*offer.2).collect();
        assert!(
            costly.is_empty(),
            "{} fixes cost marks {roster}:\n{}",
            costly.len(),
            costly.join("\n")
        );
    }
}

#[test]
fn a_title_or_a_second_header_line_becomes_prose() {
    let (folder, key) = key();
    let mut editor = Editor::with("");
    for (line, code) in [
        ("Student: Ada Lovelace", "syntax"),
        ("Student Ada Lovelace", "syntax"),
        ("Assignment 1", "syntax"),
        ("student ada", "syntax"),
        ("student \"Ada Lovelace\"", "repeated-header"),
        ("assignment \"1\"", "repeated-header"),
    ] {
        let text = format!("{line}\n{key}");
        assert_eq!(
            puz::check(&text).problems().iter().map(|it| it.code).collect::<Vec<_>>(),
            [code]
        );
        assert_eq!(fixes(&mut editor, &text), [("Make it prose".into(), format!("> {text}"))]);
        let graded =
            folder.write("a.puz", text).puz(&words("grade master.puz --json a.puz")).json();
        assert_eq!(graded["students"][0]["points"], 8, "{line}");
    }
}

#[test]
fn text_among_work_becomes_prose_on_a_line_of_its_own() {
    let mut editor = Editor::with("");
    for (work, fixed) in [
        ("{\n  press 2\n  I think so\n}", "{\n  press 2\n  > I think so\n}"),
        ("{ press 2; I think so. }", "{ press 2;\n  > I think so.\n}"),
        ("{ that's easy!; press 2 }", "{\n  > that's easy!\n  press 2 }"),
    ] {
        let [text, fixed] = [work, fixed].map(|it| format!("mod 2\nsolve [1 1 1] {it}\n"));
        assert_eq!(fixes(&mut editor, &text).pop().unwrap().1, fixed);
        assert_eq!(report(&fixed)["results"][0]["verdict"], "correct");
    }
}

#[test]
fn no_slip_in_the_assist_line_turns_help_on() {
    let mut editor = Editor::with("");
    let tells =
        |text: &str| report(text)["results"].as_array().unwrap().iter().any(|it| it["value"] == 42);
    assert!(tells("student \"ada\"\nfind 6 * 7\n"));
    for line in ["assist check Ada Lovelace", "hello assist check", "asdfassist none"] {
        let text = format!("{line}\nfind 6 * 7\n");
        assert!(!tells(&text) && fixes(&mut editor, &text).is_empty(), "{line}");
    }
    for line in ["\nassist check", "\nassist none"] {
        for (place, cut, typed) in (0..=line.len()).flat_map(|place| {
            ["", "5", "x", " ", "(", "\"", "\n"]
                .into_iter()
                .flat_map(move |it| [(place, 0, it), (place, 1, it)])
        }) {
            let rest = line.get(place + cut..).unwrap_or_default();
            let text = format!("student \"ada\"{}{typed}{rest}\nfind 6 * 7\n", &line[..place]);
            assert!(!tells(&text), "{text}");
            let is_whole = |text: &&String| text.lines().count() == 3;
            for (title, fixed) in
                Some(&text).filter(is_whole).map(|it| fixes(&mut editor, it)).unwrap_or_default()
            {
                assert!(!tells(&fixed), "{title} in\n{text}");
            }
        }
    }
}
