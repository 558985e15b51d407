//! Where errors point, what they say, and that their fixes cure them.

use super::{clean, errors};
use crate::diagnostic::{Code, Diagnostic, apply_edits};
use crate::syntax::{format, parse};

#[track_caller]
fn only_error(text: &str) -> Diagnostic {
    let [error] = errors(&parse(text)).try_into().unwrap_or_else(|all| panic!("{text}: {all:?}"));
    assert!(error.hint.is_some(), "{text}");
    error
}

#[test]
fn evident_cures_are_offered() {
    for (text, culprit, cured) in [
        ("slove b", "slove", "solve b"),
        ("f(x) = x + 1", "f", "let f(x) = x + 1"),
        ("show sum(k for k in {1, 2})", "{1, 2}", "show sum(k for k in set(1, 2))"),
        ("show {k for k in 1..3}", "{k for k in 1..3}", "show set(k for k in 1..3)"),
        ("show 1…5", "…", "show 1..5"),
        ("show sum(k for k in 1 to 3)", "to", "show sum(k for k in 1 .. 3)"),
        ("show sum(k for k in S where k > 1)", "where", "show sum(k for k in S if k > 1)"),
        ("Mod arithmetic is fun", "Mod", "> Mod arithmetic is fun"),
        ("Size doubles each time", "Size", "> Size doubles each time"),
        ("size3x3", "size3x3", "size 3x3"),
        ("size 3x3 torsu", "torsu", "size 3x3 torus"),
        ("size 3*3", "*", "size 3x3"),
        ("mod = 2", "=", "mod 2"),
        ("mod=2", "=", "mod 2"),
        ("x = 3", "x", "let x = 3"),
        ("let x 3", "3", "let x = 3"),
        ("let x == 3", "==", "let x = 3"),
        ("check a = 1", "=", "check a == 1"),
        ("check a && b", "&&", "check a and b"),
        ("show 2**3", "**", "show 2^3"),
        ("show 2x", "x", "show 2 * x"),
        ("show [k-1]", "k-1", "show [(k-1)]"),
        ("show [1 k - 1 -k]", "k - 1", "show [1 (k - 1) -k]"),
        ("show [2k 1; f(x) 1+1]", "2k", "show [(2 * k) 1; (f(x)) (1+1)]"),
        ("show [f(a, b), 1]", "f(a, b)", "show [(f(a, b)), 1]"),
        ("show [A | [1; 2]]", "[1; 2]", "show [A | ([1; 2])]"),
        ("modulo 2", "modulo", "mod 2"),
        ("board b =\n[1\n0]", "=", "board b = [1\n0]"),
        ("reduce M { R1 - = R2 }", "- =", "reduce M { R1 -= R2 }"),
        ("solve b { press(2) }", "(2)", "solve b { press 2 }"),
        ("show 1;", ";", "show 1"),
        ("solve b {) 1 }", ")", "solve b { 1 }"),
        ("show det([1 2)", "[", "show det([1 2])"),
        ("show [1 2)", "[", "show [1 2]"),
        ("show (1  # one", "(", "show (1)  # one"),
        ("solve [1 0 optimal { 1 }", "[", "solve [1 0] optimal { 1 }"),
        ("solve b { press 1", "{", "solve b { press 1 }"),
        ("solve b {\r\n  press 1\r\n\r\nshow 1", "{", "solve b {\r\n  press 1\r\n}\r\n\r\nshow 1"),
        ("solve b { 1 }}", "}", "solve b { 1 }"),
        ("solve b { impossible becuase [1] }", "becuase", "solve b { impossible because [1] }"),
        ("reduce M { R1 <=> R2 }", "<=>", "reduce M { R1 <-> R2 }"),
        ("student \"ada", "\"", "student \"ada\""),
        ("exercise 1 \"Two ways 2 points", "\"", "exercise 1 \"Two ways\" 2 points"),
        ("exercise 1 \"One of two ways", "\"", "exercise 1 \"One of two ways\""),
        ("student 'ada'", "'ada'", "student \"ada\""),
        ("exercise 1 \"a\" 2", "2", "exercise 1 \"a\" 2 points"),
        ("secret show 1", "secret", "show 1"),
        ("det(M)", "det", "show det(M)"),
        ("// note", "//", "# note"),
        ("This is a sentence.", "This", "> This is a sentence."),
        ("Find the board that works", "Find", "> Find the board that works"),
        ("Solve it.", "Solve", "> Solve it."),
        ("Show that 1 + 1 = 0", "Show", "> Show that 1 + 1 = 0"),
        ("explain why it works", "explain", "> explain why it works"),
        ("Solve b optimla", "optimla", "Solve b optimal"),
        ("Let x 3", "3", "Let x = 3"),
        ("Student: Ada Lovelace", "Student", "> Student: Ada Lovelace"),
        ("Assignment 1", "Assignment", "> Assignment 1"),
        ("student: ada", ": ada", "student \"ada\""),
        ("5assist check", "5assist check", "assist check"),
        ("asistnone", "asistnone", "assist none"),
        ("marking lenint", "lenint", "marking lenient"),
        ("solve b { 1. press 5 }", "1.", "solve b { Step 1: press 5 }"),
        ("solve b { 2) 5 6 }", "2)", "solve b { Step 2: 5 6 }"),
        ("reduce M { 2: R2 + R1 -> R1 }", "2:", "reduce M { Step 2: R2 + R1 -> R1 }"),
        ("solve b { press 5 & 9 }", "&", "solve b { press 5 and 9 }"),
        ("find x { Answer: 4 }", ":", "find x { Answer = 4 }"),
        ("find x { 1 2; 3 4 }", "3 4", "find x { [1 2; 3 4] }"),
        ("show (1, 2, 3)", "(1, 2, 3)", "show [1; 2; 3]"),
        ("matrix M = (1 2; 3 4)", "(1 2; 3 4)", "matrix M = [1 2; 3 4]"),
        ("show det({1, 2; 3, -4})", "{1, 2; 3, -4}", "show det([1 2; 3 -4])"),
        ("reduce [(1, 2), (3, 4)] { }", "[(1, 2), (3, 4)]", "reduce [1 2; 3 4] { }"),
        ("show [1 & 2 \\\\ 3 & 4]", "[1 & 2 \\\\ 3 & 4]", "show [1 2; 3 4]"),
        ("find x {{1, 6}, {0, 1}}", "{1, 6}, {0, 1}", "find x {[1 6; 0 1]}"),
        ("find x {\n[1 6]\n[0 1]\n}", "[0 1]", "find x {\n[[1 6]\n[0 1]]\n}"),
        (
            "show \\begin{pmatrix} 1 & 2",
            "\\begin{pmatrix}",
            "show \\begin{pmatrix} 1 & 2\\end{pmatrix}",
        ),
    ] {
        let mut error = only_error(text);
        assert_eq!(&text[error.span.range()], culprit, "{text}");
        assert_eq!(apply_edits(text, error.fixes.remove(0).edits), cured);
        clean(cured);
    }
}

#[test]
fn messages_name_the_cause() {
    for (text, message) in [
        ("show 1 +", "expected a value after `+`"),
        ("show a b", "`b` does not belong here"),
        ("show []", "this grid is empty"),
        ("show [1 2x]", "in a grid, `2x` needs parentheses around it"),
        ("show [1 - 1]", "`-` cannot be an entry of a grid"),
        ("show [1 1e3]", "`1e3` cannot be an entry of a grid"),
        ("find A { [u v] }", "`u` cannot be an entry of a grid"),
        ("find number x, x where x", "two unknowns are called `x`"),
        ("find number x, y where x such as 1", "`such as` gives 1 value for 2 unknowns"),
        ("show [1-1]", "`1-1` cannot be an entry of a grid"),
        ("show [.#x; ###]", "`x` cannot be part of a picture"),
        ("show [\n .#.  # top\n]", "a picture cannot hold a comment"),
        ("show [  # top\n .#.\n]", "a picture cannot hold a comment"),
        ("show [\n # . #\n last\n]", "`last` cannot be part of a picture"),
        ("show [\n1 1 1\n# # #\n0 1 0\n]", "a grid of numbers cannot have a row of a picture"),
        ("show [\n# # #\n0 1 0\n]", "`0` cannot be part of a picture"),
        ("show [\n###\n#o#\n#.#\n]", "`o` cannot be part of a picture"),
        ("solve b { press 2 # hi }", "`#` starts a comment, which hides the `}` that closes this"),
        ("show [.#.|#]", "`#` starts a comment, which hides the `]` that closes this"),
        ("show (k for k in 1..3)", "a generator must stand alone in the brackets of a function"),
        ("check 3 not in 1..2", "`not` goes before the whole comparison"),
        ("check all(true with mod m for m in 2..3)", "a generator starts with `for`"),
        ("find S { 1..3 }", "an answer cannot be a range"),
        ("exercise 2 points", "an exercise needs an id before its points"),
        ("find x { 1+2 }", "`+` does not belong here"),
        ("find x { 1-3 }", "`-` does not belong here"),
        ("show [1 | 2 | 3]", "a row can have only one bar"),
        ("check 1 < 2 < 3", "comparisons cannot be chained"),
        ("let in = 3", "`in` is a keyword, so it cannot be a name"),
        ("moves", "expected a move set after `moves`"),
        ("moves { 1: 1 2\n 3 4 }", "expected `:`, but found `4`"),
        ("find board x { 1 }", "expected `where`, but found `{`"),
        ("find x { y }", "expected an answer, but found `y`"),
        ("solve b { press cell(1, 1) }", "work cannot use functions"),
        ("solve b { press 1.5 }", "expected a move or a cell, but found `1.5`"),
        ("solve b { 1 } optimal", "`optimal` comes after the closing brace"),
        ("reduce M { R1 += }", "expected a row such as `R1` after `+=`"),
    ] {
        let error = only_error(text);
        assert_eq!((error.code, error.message.as_str()), (Code::Syntax, message), "{text}");
    }
}

#[test]
fn a_misspelt_keyword_alone_gets_its_suggestion() {
    assert_eq!(only_error("slove").hint.unwrap(), "did you mean `solve`?");
}

#[test]
fn some_mistakes_have_codes_of_their_own() {
    assert_eq!(only_error("show [1 | 2 3; 1 2 | 3]").code, Code::RaggedGrid);
    assert_eq!(only_error("show [1 | 2; 1 2]").code, Code::RaggedGrid);
    assert_eq!(only_error("secret solve b").code, Code::Misplaced);
}

#[test]
fn a_refused_grid_is_told_what_would_work() {
    for (text, advice) in [
        ("show \\begin{vmatrix} 1 \\end{vmatrix}", "write `bmatrix`"),
        ("show \\begin{bmatrix} 1 & x \\end{bmatrix}", "`\\begin{bmatrix} 1 &"),
        ("find x { Matrix([1, 2]) }", "`Matrix([[1, 2], [3, 4]])`"),
        ("find x { matrix(GF(2), [[1, 0]]) }", "`Matrix([[1, 2], [3, 4]])`"),
        ("show np.array([1, 2])", "`Matrix([[1, 2], [3, 4]])`"),
        ("find x { [1 k; 2 3] }", "`[3 -1; 1/2 0]`"),
    ] {
        let hint = only_error(text).hint.unwrap();
        assert!(hint.contains(advice), "{text}: {hint}");
    }
}

#[test]
fn no_cure_makes_other_moves_of_what_was_written() {
    for text in [
        "solve b { press 5 or 9 }",
        "solve b { press 5 at 9 }",
        "solve b { press 5: 9 }",
        "moves { and: 1; b: 2 }",
    ] {
        assert_eq!(only_error(text).fixes, [], "{text}");
    }
}

#[test]
fn a_doubtful_grid_has_a_fix_for_each_meaning_and_is_not_formatted() {
    for (grid, meanings) in [
        ("[\n#0#\n000\n]", ["[\n1 0 1\n0 0 0\n]", "[\n# note: #0#\n000\n]"]),
        ("[\n0#0\n1#1\n]", ["[\n0 1 0\n1 1 1\n]", "[\n0 # note: #0\n1 # note: #1\n]"]),
        ("[\n1\t1\t\n1\t\t1\n\t1\t1\n]", ["[\n1 1 0\n1 0 1\n0 1 1\n]", "[\n1 1\n1 1\n1 1\n]"]),
        ("[\n\t1\t1\n\t\t1\n]", ["[\n\t1 1\n\t0 1\n]", "[\n\t1 1\n\t1\n]"]),
        ("[\n  ##\n  # #\n   ##\n]", ["[\n  ##.\n  #.#\n  .##\n]", "[\n  ##\n  ##\n   ##\n]"]),
        ("[# #   #; #   # #]", ["[# # . #; # . # #]", "[###; ###]"]),
    ] {
        let text = format!("show {grid}\n");
        let tree = clean(&text);
        let fixes = tree.statements[0].grids()[0].doubt.clone().expect(grid).fixes;
        let fixed = fixes.into_iter().map(|fix| apply_edits(&text, fix.edits));
        assert_eq!(fixed.collect::<Vec<_>>(), meanings.map(|it| format!("show {it}\n")));
        assert_eq!(format(&text), text);
    }
    for grid in [
        "[\n\t1\t0\n\t0\t1\t\n]",
        "[1\t0\n\t0\t1]",
        "[\n1 0\n# 0 1\n]",
        "[. #  .; # # #]",
        "[#. .#; .# #.]",
    ] {
        assert!(clean(&format!("show {grid}")).statements[0].grids()[0].doubt.is_none(), "{grid}");
    }
}
