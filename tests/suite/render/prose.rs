//! Users' text stays text.

use super::{assert_holds, assert_lacks, body, rendered};

/// The TeX of a line of prose, without the preamble.
fn tex(prose: &str) -> String {
    rendered(&format!("> {prose}\n"), "tex", &[])
        .split_once("\\begin{document}\n")
        .unwrap()
        .1
        .replace("\\end{document}\n", "")
        .trim()
        .to_owned()
}

#[test]
fn markdown_and_mathematics_are_typeset() {
    let prose = "*a* [b](https://example.org/#c) $x^2$";
    assert_holds(
        &body(&format!("> {prose}\n"), &[]),
        &["<em>a</em>", "<a href=\"https://example.org/#c\">b</a>", "<msup>"],
    );
    assert_eq!(tex(prose), r"\emph{a} \href{https://example.org/\#c}{b} \(x^2\)");
}

#[test]
fn no_text_becomes_html() {
    let tag = "<u onclick='x'>";
    let notebook = format!(
        "assignment \"{tag}\"\nstudent \"{tag}\"\n> # {tag}\n> {tag} `{tag}` $\\text{{{tag}}}$ $\\nothing {tag}$ $\\operatorname{{<u>}} \\operatorname*{{\\lt u>}}$ $\\operatorname{{\\lt u\\gt}}$\n\
         > $$\\begin{{align}} a \\tag{{{tag}}} \\label{{\"><u>}} \\end{{align}}$$ $\\eqref{{\"><u>}}$\n\n\
         > <script>x</script>\n\n> ```\"><u>\n> {tag}\n> ```\n> [a](b \"\\\"><u>\")\nexercise 1 \"{tag}\"\nexplain {{ {tag} }}\n"
    );
    let page = rendered(&notebook, "html", &["--key"]);
    assert_lacks(&page, &["<u ", "<u>", "<script>x"]);
    assert_holds(&page, &["&lt;script&gt;x", "<title>&lt;u onclick"]);
}

#[test]
fn links_run_no_script_and_pictures_load_nothing() {
    let page = body(
        "> [a](javascript:x) [b](JaVa&#9;Script:x) <javascript:x> [c](data:text/html,x) [d](//example.org) [e][f]\n\
         > $\\href{javascript:x}{g}$ ![h](https://example.org/h.png) <img src=x>\n>\n> [f]: vbscript:x\n",
        &[],
    );
    assert_eq!(page.matches("href=").count(), 1, "{page}");
    assert_holds(&page, &["<a href=\"https://example.org/h.png\">h</a>"]);
    assert_lacks(&page, &["<img"]);
}

#[test]
fn no_text_becomes_a_tex_command() {
    assert_eq!(
        tex(r"\input{a} 5% ^^5c"),
        r"\textbackslash{}input\{a\} 5\% \textasciicircum{}\textasciicircum{}5c"
    );
    assert_eq!(tex(r"[a](<b}\input{c}>)"), r"\href{b\%7D\%5Cinput\%7Bc\%7D}{a}");
    for formula in [
        r"\input{a}",
        r"\text{\input{a}}",
        r"\write18{a}",
        r"\csname input\endcsname",
        "^^5cinput{a}",
        r"\begin{filecontents}{a}b\end{filecontents}",
        r"\begin {input}{a}",
        r"\href{run:a}{b}",
        r"a\)\input{a}\(",
        "a % b",
    ] {
        let written = tex(&format!("${formula}$"));
        assert!(written.starts_with(r"\texttt{\$"), "{written}");
        assert_lacks(&written, &[r"\input", r"\write", r"\csname", r"\begin", r"\href", "^^"]);
    }
}

#[test]
fn deeply_nested_prose_is_no_crash() {
    let formulas = [
        r"\sqrt".repeat(800) + " x",
        "{".repeat(2000) + &"}".repeat(2000),
        "x^{".repeat(9000) + &"}".repeat(9000),
    ];
    let notebook = format!("> ${}$\n\n{} deep\n", formulas.join("$ $"), ">".repeat(5000));
    for extension in ["html", "tex"] {
        assert_holds(&rendered(&notebook, extension, &[]), &["deep"]);
    }
}
