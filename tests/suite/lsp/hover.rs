//! What a hover shows.

use base64::Engine;
use serde_json::json;

use super::editor::{Editor, capabilities};

#[track_caller]
fn shows(cases: &[(&str, &str)]) {
    let mut editor = Editor::with("");
    for (text, expected) in cases {
        let hover = editor.open(text).hover();
        assert!(hover.contains(expected), "{text}\nshows\n{hover}\nand not\n{expected}");
    }
}

#[test]
fn a_press_shows_the_board_before_and_after_it() {
    let hover = Editor::with("mod 2\nsolve [1 1 0; 1 0 0; 0 0 0] { press 9 ‸1 9 }").hover();
    let expected = "\
After 2 presses: 3 cells off

```text
before     after
■ ■ □      [□](□) □
■ □ ■      (□) □  ■
□ ■ ■       □  ■  ■
```

`[ ]` pressed, `( )` changed";
    assert_eq!(hover, expected);
}

#[test]
fn a_row_operation_shows_the_pivots_and_what_changed() {
    let hover = Editor::with("mod 3\nreduce [1 2 | 0; 1 0 | 1] {\n  R2 ‸-= R1\n}").hover();
    let expected = "\
After 1 row operation: in echelon form

```text
before        after
[1] 2 | 0     [1] 2 | 0
 1  0 | 1     (0)[1]| 1
```

`[ ]` pivot, `( )` changed";
    assert_eq!(hover, expected);
}

#[test]
fn other_items_of_work_show_their_grids() {
    shows(&[
        ("mod 2\nsolve [1 0 1] { ‸press 1 3 }", "After 2 presses: solved"),
        ("mod 2\nsolve [1 1 1] { ‸[0 1 0] }", "(□)[□](□)"),
        ("mod 2\nsolve [1 1 1] { 2; ‸[0 0 1] }", " □  □ (■)      □  □ (□)"),
        ("mod 3\nreduce [2 0; 2 1] { R2 = ‸2 R2 + R1 }", "After 2 row operations"),
        (
            "mod 2\nsize 1x2\nmoves { a: 1; b: 1 2 }\nsolve [1 1] { ‸b }",
            "(□)(□)\n```\n\n`( )` changed",
        ),
    ]);
}

#[test]
fn any_part_of_an_expression_shows_its_value() {
    shows(&[
        ("let n = 4\nshow 1 + n ‸* 5", "`20`, a number"),
        ("let n = 4\nshow 1 ‸+ n * 5", "`21`, a number"),
        ("let n = 4\nlet n = ‸n + 1", "`4`"),
        ("let n = 4\nlet n‸ = n + 1", "`5`"),
        ("mod 5\nshow ‸det([1 2; 3 4])", "`3`, a residue mod 5\n\n---\n\n`det(g)`: "),
        ("mod 2\nboard b = [010; 111]\nshow ‸b", "2x3 board, mod 2\n\n```text\n□ ■ □\n■ ■ ■\n```"),
        ("mod 2\nshow ‸inverse([1 1; 1 1])", "No value: "),
        ("let x = 1\nfind number x where ‸x > 2", "`x` stands for the answer."),
    ]);
}

#[test]
fn a_task_says_whether_and_how_it_can_be_done() {
    shows(&[
        (
            "mod 2\n‸solve [1 1]",
            "Solvable, with 2 solutions.\n\nThe shortest solution has 1 press.",
        ),
        ("mod 2\n‸solve [1 0]", "that is 1 for the start but 0 for the goal"),
        ("mod 2\n‸solve [1 1] { 1 2 1 }", "Your work: correct, 3 presses."),
        ("mod 2\n‸reduce [0 1; 1 1]", "The shortest solution has 2 row operations."),
        ("mod 4\n‸reduce [2]", "Impossible: this matrix has no reduced form mod 4"),
    ]);
}

#[test]
fn a_move_set_shows_its_shape() {
    shows(&[
        ("mod 2\nsize 3x3\nmoves ‸cross", " □  ■  □\n ■ [■] ■\n □  ■  □"),
        ("moves ‸knight", " ■  □  □  □  ■\n □  □ [■] □  □"),
        ("moves ‸merlin", "move 9"),
        ("mod 3\nmoves shape ‸[1 1; 1 -1] at r1c1", "[■] ■\n ■  ○"),
        ("mod 2\nsize 2x2\nmoves { top: 1 2; ‸left: 1 3 }", "move left\n■ □\n■ □"),
    ]);
}

#[test]
fn words_of_the_language_show_an_example_and_prose_shows_nothing() {
    shows(&[
        ("‸MOD 2", "`mod`: Sets the modulus"),
        ("mod 2\nsolve [1] ‸optimal", "```puz\nmod 2\n"),
        ("mod 2\nsolve [1] by ‸chase", "row"),
    ]);
    for text in ["> the ‸mod is 2", "show 1 # ‸mod", "explain { ‸mod }", "exercise 1 \"‸mod\""]
    {
        assert_eq!(Editor::with(text).hover(), "", "{text}");
    }
}

#[test]
fn a_large_board_is_cropped_around_the_press() {
    shows(&[("mod 2\nsize 40x40\nsolve zeros { ‸r40c20 }", "(cropped to r32c15–r40c25 of 40x40)")]);

    let text = "mod 2\nsize 20x20\nsolve zeros { ‸r20c20 }";
    let hover = Editor::with(text).hover();
    assert!(
        hover.contains("[■]") && hover.lines().all(|line| line.chars().count() < 70),
        "{hover}"
    );
    let pictures = Editor::start(capabilities(), json!({ "hover": "svg" })).open(text).hover();
    assert!(pictures.contains("(cropped to r14c12–r20c20 of 20x20)"));
}

#[test]
fn pictures_come_only_when_asked_for_and_markdown_only_when_understood() {
    let text = "mod 2\nboard ‸b = [1 0]";
    let mut editor = Editor::start(capabilities(), json!({ "hover": "svg", "effort": null }));
    let hover = editor.open(text).hover();
    let encoded = hover.split_once("base64,").unwrap().1.trim_end_matches(')');
    assert!(
        base64::engine::general_purpose::STANDARD.decode(encoded).unwrap().starts_with(b"<svg ")
    );

    editor.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "puz": { "hover": null } } }),
    );
    assert_eq!(editor.hover(), "1x2 board, mod 2\n\n```text\n■ □\n```");

    let plain = Editor::start(json!({}), json!({ "hover": "svg" })).open(text).ask("hover");
    assert_eq!(
        plain["contents"],
        json!({ "kind": "plaintext", "value": "1x2 board, mod 2\n\n■ □" })
    );
}
