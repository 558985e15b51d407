//! The kind of each token.

use crate::syntax::{Token, parse, tokens};

fn described(text: &str) -> String {
    let describe = |token: Token| format!("{:?}({})", token.kind, &text[token.span.range()]);
    tokens(text, &parse(text).statements).into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn tokens_have_the_kind_of_their_place() {
    for (text, expected) in [
        ("let size = 1 # a", "Keyword(let) Name(size) Operator(=) Number(1) Comment(# a)"),
        ("size 3x4", "Keyword(size) Number(3) Operator(x) Number(4)"),
        ("> a\nexample \"b\"", "Prose(> a) Keyword(example) Text(\"b\")"),
        (
            "show [0 | -1; 0/3 | 2]\n=> a\n=> b",
            "Keyword(show) Bracket([) Unlit(0) Operator(|) Lit(-1) Operator(;) Unlit(0/3) Operator(|) \
             Lit(2) Bracket(]) Result(=> a) Result(=> b)",
        ),
        (
            "solve b { r1c2; [.#]\n> a\n}",
            "Keyword(solve) Name(b) Bracket({) Cell(r1c2) Operator(;) Bracket([) Unlit(.) Lit(#) \
             Bracket(]) Prose(> a) Bracket(})",
        ),
        (
            "reduce M { R1 += 2R2",
            "Keyword(reduce) Name(M) Bracket({) Row(R1) Operator(+=) Number(2) Row(R2)",
        ),
        ("explain { a\r\n # b }", "Keyword(explain) Bracket({) Text(a) Text(# b) Bracket(})"),
        (
            "slove [#.; 0 to # a",
            "Name(slove) Bracket([) Lit(#) Unlit(.) Operator(;) Unlit(0) Keyword(to) Comment(# a)",
        ),
    ] {
        assert_eq!(described(text), expected);
    }
}
