//! Completion and signature help.

use serde_json::{Value, json};

use super::editor::{Editor, strings};

#[test]
fn choices_fit_the_place() {
    // A text, labels that are offered there, and labels that are not.
    let cases = [
        ("mod 2\n‸", "solve board exercise", "det optimal"),
        ("show 1 # note\n‸\nshow 2", "solve", "det"),
        ("secret ‸", "let find", "solve"),
        ("let a = 1\nlet b = 1 + ‸\nlet c = 2", "a det random_board", "b c solve"),
        ("let a = 1\nshow det(‸", "a transpose", "random_board"),
        ("moves mine = cross\nmoves ‸", "mine knight shape graph", "det"),
        ("let f(a) = a\nlet g(p, q) = ‸", "f p q det", "a g random_board"),
        ("show sum(‸ for k in 1..3)", "k", "for"),
        ("show sum(k for k in ‸", "boards", "k"),
        ("show sum(k for k in 1..3 if ‸", "k", "for"),
        ("show sum(k for k in 1..3) + ‸", "det", "k"),
        ("show sum(1 ‸", "for", "if with"),
        ("show det(1 ‸", "and", "for"),
        ("show sum(k for k ‸", "in", "for"),
        ("show sum(k for k in 1..3 ‸", "for if with", "det"),
        ("show sum(k for k in 1..3 with ‸", "mod size moves", "seed det"),
        ("show sum(k for k in 1..3 with mod ‸", "k", "for"),
        ("show sum(k for k in 1..3 with size k x k ‸", "torus if", "det"),
        ("size ‸", "any", "det"),
        ("size 3x3 ‸", "torus", "det"),
        ("rowops swap ‸", "add scale", "swap"),
        ("assist ‸", "full check none", "det"),
        ("mod 2\nsolve [1] optimal ‸", "justify", "optimal det"),
        ("mod 2\nsolve [1] by ‸", "chase", "det"),
        ("mod 2\nreduce [1] to ‸", "echelon", "det"),
        ("find number n ‸", "where", "det"),
        ("find number t, ‸", "matrix", "det where"),
        ("find number t, matrix v ‸", "where", "det"),
        ("find number t, matrix v where ‸", "t v det", "matrix"),
        ("find number t, u where t > u ‸", "and or", "det"),
        ("let a = 1\nfind number t, u where t > u such as ‸", "a det", "t u"),
        ("let k = random(1..6) ‸", "where", "det"),
        ("let k = random(1..6) where ‸", "k det", "random"),
        ("mod 2\nsolve [1 0; 0 1] {\n  ‸\n}", "press impossible r2c2", "r3c1 solve R1"),
        ("mod 2\nsolve [1 0; 0 1] {\n  press 1 ‸", "r1c2", "impossible"),
        ("mod 2\nsize 1x2\nmoves { a: 1; b: 2 }\nsolve [1 1] { press ‸ }", "a b", "r1c1"),
        ("mod 3\nrowops swap add\nreduce [1; 0] {\n  ‸\n}", "R1 R2 swap add", "R3 scale combine"),
        ("let a = 1\nfind a { ‸ }", "true impossible", "a det"),
    ];
    let mut editor = Editor::with("");
    for (text, offered, absent) in cases {
        let labels = strings(&editor.open(text).list("completion"), "/label");
        let has = |label: &str| labels.iter().any(|other| other == label);
        assert!(offered.split(' ').all(has) && !absent.split(' ').any(has), "{text}: {labels:?}");
    }
    for text in [
        "> so‸",
        "show 1 # ‸",
        "seed \"a ‸\"",
        "explain { a ‸ }",
        "show [1 ‸]",
        "let ‸",
        "show 1\n=> ‸",
    ] {
        assert_eq!(editor.open(text).list("completion"), [Value::Null; 0], "{text}");
    }
}

#[test]
fn choices_follow_what_was_typed() {
    let mut editor = Editor::with("");
    for (text, expected) in [
        ("let b = 1\nshow transp‸", &["transpose"][..]),
        ("let Transport = 1\nshow transp‸", &["transpose", "Transport"]),
        ("let my_first_try = 1\nshow ftry‸", &["my_first_try"]),
        ("let été = 1\nlet b = 2\nshow e\u{301}‸", &["été"]),
        ("mod 2\nreduce [1; 0] { r‸ }", &["R1", "R2"]),
        ("SOLV‸", &["solve"]),
        ("show zzz‸", &[]),
    ] {
        assert_eq!(strings(&editor.open(text).list("completion"), "/label"), expected, "{text}");
    }
}

fn inserted(editor: &mut Editor, label: &str) -> String {
    let items = editor.list("completion");
    editor.edited(&json!([items.iter().find(|item| item["label"] == label).unwrap()["textEdit"]]))
}

#[test]
fn a_blank_grid_has_the_present_size_and_snippets_come_only_where_understood() {
    let text = "size 2x2\ngoal gr‸";
    let with_places = "size 2x2\ngoal [\n  ${1:0} ${2:0}\n  ${3:0} ${4:0}\n]";
    assert_eq!(inserted(&mut Editor::with(text), "grid 2x2"), with_places);
    assert_eq!(inserted(&mut Editor::with("show de‸"), "det"), "show det($0)");
    assert!(inserted(&mut Editor::with("let f(a) = a\nshow f‸"), "f").ends_with("show f($0)"));
    let generator = inserted(&mut Editor::with("check al‸"), "all(… for …)");
    assert_eq!(generator, "check all($0 for ${1:k} in ${2:1..9})");

    let mut plain = Editor::start(json!({}), Value::Null);
    assert_eq!(inserted(plain.open(text), "grid 2x2"), "size 2x2\ngoal [\n  0 0\n  0 0\n]");
    for item in plain.open("‸").list("completion") {
        assert_eq!(item["textEdit"]["newText"], item["label"]);
        assert!(!item["documentation"].as_str().unwrap().contains("```"));
    }
}

#[test]
fn signature_help_follows_the_argument() {
    let cases = [
        ("show entry(‸", "entry(g, r, c)", "g"),
        ("show entry([1, 2], dot(1, 2), ‸)", "entry(g, r, c)", "c"),
        ("show entry(det(‸), 1, 1)", "det(g)", "g"),
        ("let f(a, b) = a\nshow f(1, ‸", "f(a, b)", "b"),
        ("show sum(‸k for k in 1..3)", "sum(E for x in S)", "E for x in S"),
        ("show effect([1], ‸", "effect(p, k)", "k"),
        ("show press([1], 1, (1, ‸1), 3)", "press(b, k, …)", "k"),
    ];
    let mut editor = Editor::with("");
    for (text, form, parameter) in cases {
        let help = editor.open(text).ask("signatureHelp");
        let index = |key| help[key].as_u64().unwrap() as usize;
        let active = &help["signatures"][index("activeSignature")];
        assert_eq!(active["label"], form);
        assert_eq!(active["parameters"][index("activeParameter")]["label"], parameter, "{text}");
    }
    for text in ["show det([1]) ‸", "let det = 1\nshow det(‸", "solve [1] { press (‸1,1) }"] {
        assert_eq!(editor.open(text).ask("signatureHelp"), Value::Null, "{text}");
    }
}

#[test]
fn an_empty_board_has_the_present_layout_and_symbols() {
    let mut editor = Editor::with("mod 2\nsize 2 hexagon\nsymbols \"$O\"\nsolve ‸");
    let items = editor.list("completion");
    let board = items.iter().find(|item| item["label"] == "grid: a hexagon of side 2").unwrap();
    let text = board["textEdit"]["newText"].as_str().unwrap();
    let shape = text.replace(|it: char| it.is_ascii_digit(), "").replace("${:\\$}", "$");
    assert_eq!(shape, "[\n   $ $\n  $ $ $\n   $ $\n]");
}
