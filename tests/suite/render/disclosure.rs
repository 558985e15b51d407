//! Without `--key`, an exercise's answer is nowhere in the output.

use super::{assert_holds, assert_lacks, body, rendered};
use crate::support::Folder;

/// Notebooks that differ only in what must be kept back give the same worksheet, byte for byte.
#[track_caller]
fn assert_hidden(notebook: &str, [one, another]: [&str; 2]) {
    let notebooks =
        [one, another].map(|secret| format!("mod 7\n{notebook}\n").replace('@', secret));
    for extension in ["html", "tex"] {
        let [one, another] =
            notebooks.each_ref().map(|notebook| rendered(notebook, extension, &[]));
        assert_eq!(one, another, "{notebook}");
    }
}

#[test]
fn work_and_results_are_hidden() {
    assert_hidden("exercise 1\nsolve [6 6 6] @", ["{ press 2 }", "\n=> press 2"]);
    assert_hidden("exercise 1\nsolve [6 6 6] optimal {\n> @\npress 2 }", ["one", "another"]);
    assert_hidden("exercise 1\nreduce [2 4] @", ["{ R1 *= 4 }", ""]);
    assert_hidden("exercise 1\nexplain { @ }", ["because", ""]);
    assert_hidden("exercise 1\nfind number n where n * n == 4 { @ }", ["2", "-2"]);
}

#[test]
fn the_authors_own_lines_are_hidden() {
    assert_hidden("seed @ # @\n# @\nexercise 1\nfind det([1 2 # @\n3 4]) + ( # @\n1)", ["1", "2"]);
    assert_hidden("size 1x2\nmoves { a: 1 # @\nb: 2 }\nexercise 1\nsolve [1 1]", ["1", "2"]);
    assert_hidden("exercise 1\ncheck @ > 0\nexplain\ncheck @ > 0", ["1", "2"]);
    assert_hidden(
        "mod @\ncheck det([5]) == 0\nmod 3\nexercise 1\nexplain\nmod @",
        ["5", "2 \nmod 5"],
    );
}

#[test]
fn a_find_that_states_its_answer_is_hidden() {
    for notebook in [
        "exercise 1\nfind @",
        "exercise 1\nfind (-@)",
        "exercise 1\nfind [1 @]",
        "exercise 1\nfind set(1, @)",
        "exercise 1\nsecret find 1 + @",
        "secret let x = @\nexercise 1\nfind x + 1",
        "secret let x = 1\nexercise 1\nfind x + @",
        "secret let x = @\nlet y = x\nexercise 1\nfind y",
        "let x = @\nlet y = x\nexercise 1\nfind y",
        "let x = [@]\nexercise 1\nfind matrix y where y == x",
        "exercise 1\nfind number y where y == @",
        "secret let x = @\nexercise 1\nfind number y where y > x + @",
        "assist none\nexercise 1\nfind 1 + @",
    ] {
        assert_hidden(notebook, ["2", "3"]);
    }
}

#[test]
fn no_question_is_asked_about_a_name_that_is_hidden() {
    let notebook = |steps: &str| format!("let first = 41\n{steps}\n");
    assert_eq!(
        body(&notebook("let second = first\nexercise 1\nfind second"), &[]),
        body(&notebook("exercise 1\nfind first"), &[])
    );
}

#[test]
fn a_board_is_drawn_without_the_formula_that_solves_it() {
    let formulas = ["press(zeros, 1, 2)", "press(zeros, 2, 1)"];
    assert_hidden("size 2x2\nexercise 1\nsolve @", formulas);
    assert_hidden("size 2x2\nboard a = @\nboard b = a\nexercise 1\nsolve b", formulas);
    for (start, question) in [("a", "a"), ("rotate(a)", "mirror(mirror(a))")] {
        let exercises = format!("exercise 1\nsolve {start}\nexercise 2\nfind {question}");
        assert_hidden(&format!("size 2x2\nboard a = @\n{exercises}"), formulas);
    }
    assert_hidden("size 2x2\nsecret board a = @\nexercise 1\nsolve a", formulas);
    assert_hidden("matrix R = [@]\nmatrix M = 0 * R\nexercise 1\nreduce M", ["1", "2"]);
    assert_holds(
        &body("mod 7\nmatrix R = [1 5]\nexercise 1\nreduce 2 * R\nexercise 2\nfind rank(R)\n", &[]),
        &["[1 5]"],
    );
}

#[test]
fn an_answer_worked_out_elsewhere_is_hidden() {
    assert_hidden("exercise 1\nsolve [6 6 6]\n@", ["solve [6 6 6] by search", ""]);
    assert_hidden("@\nexercise 1\nfind 2^20", ["find 2^20\nshow (2 ^ 20)", ""]);
    assert_hidden("assignment \"a\"\n@\nexercise 1\nexplain", ["solve [6 6 6]", ""]);
    let page = body("let n = 2^20\nlet m = n + 1\nexercise 1\nfind n\n", &[]);
    assert_holds(&page, &["2^20"]);
    assert_lacks(&page, &["1048576", "1048577"]);
}

#[test]
fn an_answer_is_not_drawn_because_another_exercise_builds_on_it() {
    let page = |steps: &str| body(&format!("mod 1009\nmatrix A = [1 2; 3 4]\n{steps}\n"), &[]);
    let number = page("let d = det(A)\nexercise 1\nfind d\nexercise 2\nreduce d * [3 5]");
    assert_holds(&number, &["det(A)", "[1 2; 3 4]"]);
    assert_lacks(&number, &["1007"]);
    let grid = page(
        "matrix B = inverse(A)\nexercise 1\nfind inverse(A)\nexercise 2\nfind det(B)\nexercise 3\nreduce 5 * B",
    );
    assert_lacks(&grid, &["1007"]);
}

#[test]
fn a_students_page_under_assist_has_their_own_values_and_says_what_it_lacks() {
    let master = "mod 1009\nmatrix A = random_matrix(1, 2)\nshow 2 * A\n=> [777 888]\nexercise 1\nfind rank(A)\n";
    let folder = Folder::with("a.puz", format!("assist check\n{master}"));
    let output = folder.puz(&["render", "a.puz", "--student", "ada", "-o", "a.html"]).exits(0);
    assert_holds(&output.stderr, &["add `--assist full`"]);
    let handout = Folder::with("a.puz", format!("assignment \"\"\n{master}"));
    let handout = handout.puz(&["handout", "a.puz", "--student", "ada"]).exits(0).stdout;
    let value = handout.lines().find_map(|line| line.strip_prefix("matrix A = ")).unwrap();
    assert_holds(&folder.read("a.html"), &[value]);
    assert_lacks(&folder.read("a.html"), &["777 888"]);
}

#[test]
fn the_key_has_them_all() {
    let notebook = "mod 2\nsecret let x = 2^20\nexercise 1\nfind x\nexercise 2\nsolve [1 1 1] { }\n\
                    exercise 3\nexplain { because }\nexercise 4\nreduce [0 1; 1 0] { R1 <-> R2 }\ncheck x > 1\n";
    let answers = [
        "Answer key",
        "1048576",
        "1 press, the fewest possible",
        "because",
        "R1 &lt;-&gt; R2",
        "✓",
    ];
    assert_holds(&body(notebook, &["--key"]), &answers);
    assert_lacks(&body(notebook, &[]), &answers);
}

#[test]
fn examples_and_plain_notebooks_keep_their_answers() {
    let page = body("mod 2\nexample\nsolve [1 1 1]\nfind 2^20\nexercise 1\nsolve [1 1 0]\n", &[]);
    assert_holds(&page, &["press 2", "1048576"]);
    assert_lacks(&page, &["press 1"]);
    assert_holds(&body("let n = 2^20\ncheck n > 1\n", &[]), &["1048576", "✓"]);
}

#[test]
fn assist_holds_even_for_the_key() {
    let notebook = "mod 2\nlet n = 2^20\nshow n\nsolve [1 1 1]\nexercise 1\nsolve [1 1 1] { }\nexercise 2\nfind n + 1 { }\n";
    let page = body(&format!("assist check\n{notebook}"), &["--key"]);
    assert_holds(&page, &["data-game"]);
    assert_lacks(&page, &["104857", "press 2", "fewest"]);
    assert_lacks(
        &body(notebook, &["--key", "--assist", "none"]),
        &["104857", "press 2", "data-game"],
    );
}
