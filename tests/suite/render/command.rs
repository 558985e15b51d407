//! Arguments, exit statuses and limits.

use super::{assert_holds, assert_lacks, body, rendered};
use crate::support::{Folder, utf16};

#[test]
fn a_wrong_call_says_what_to_do() {
    let folder = Folder::with("a.puz", "mod 2\nlet g = [1 0]\n");
    for (arguments, message) in [
        ("-o a.puz", "the output must end in .html, .tex, .svg or .png"),
        ("-o a.pdf", "for a PDF, render to .html and print it, or to .tex and compile it"),
        ("-o a.png", "a picture shows one grid; name it with --grid NAME"),
        ("-o a.tex --grid g", "--grid makes a picture, so the output must end in .svg or .png"),
        ("a.puz -o a.svg --grid g", "a picture is made from one notebook, and not from 2"),
    ] {
        let arguments: Vec<_> =
            ["render", "a.puz"].into_iter().chain(arguments.split(' ')).collect();
        assert_eq!(folder.puz(&arguments).exits(2).stderr, format!("error: {message}\n"));
    }
}

#[test]
fn errors_are_reported_and_the_old_page_is_kept() {
    let folder = Folder::with("a.puz", "mod 2\nshow nothing\n");
    let output = folder.write("a.html", "old").puz(&["render", "a.puz", "-o", "a.html"]).exits(1);
    assert_holds(&output.stderr, &["error[unknown-name]", "a.puz:2:6", "a.html was not written"]);
    assert_eq!(folder.read("a.html"), "old");
}

#[test]
fn empty_braces_are_no_cause_for_a_warning() {
    let folder = Folder::with("a.puz", "mod 2\nexercise 1\nsolve [1 1 1] { }\n");
    let output = folder.puz(&["render", "a.puz", "-o", "A.HTML"]).exits(0);
    assert_eq!((output.stdout.as_str(), output.stderr.as_str()), ("", ""));
}

#[test]
fn a_folder_makes_one_page_with_a_sheet_for_each_notebook() {
    let folder = Folder::with("class/ada.puz", "student \"ada\"\n");
    folder.write("class/bo.puz", "student \"bo\"\n");
    for (output, break_between) in [("all.html", "</article>"), ("all.tex", "\\clearpage")] {
        folder.puz(&["render", "class", "-o", output]).exits(0);
        let page = folder.read(output);
        let (first, second) = page.split_once(break_between).unwrap();
        assert_holds(first, &["Student: ada"]);
        assert_holds(second, &["Student: bo"]);
    }
}

#[test]
fn a_student_gets_the_board_that_run_gives_them() {
    let notebook = "mod 2\nsize 4x4\nexercise 1\nboard b = random_board\nshow b\nexplain\n";
    let pages = ["ada", "bo"].map(|student| {
        let run =
            Folder::with("a.puz", notebook).puz(&["run", "a.puz", "--json", "--student", student]);
        let rows = run.json()["files"][0]["results"][0]["values"][0].to_string();
        let board =
            rows.replace("],[", "; ").replace(',', " ").replace("[[", "[").replace("]]", "]");
        let page = body(notebook, &["--student", student]);
        assert_holds(&page, &[&board]);
        (board, page)
    });
    assert_lacks(&pages[0].1, &[&pages[1].0]);
}

#[test]
fn a_students_key_has_their_answers_in_place_of_the_authors() {
    let notebook = |work: &str| {
        format!("mod 101\nmatrix m = random_matrix(1, 9)\nexercise 1\nfind 2 * m {{ {work} }}\n")
    };
    let flags = ["--key", "--student", "ada"];
    assert_eq!(body(&notebook("[1 2 3 4 5 6 7 8 9]"), &flags), body(&notebook(""), &flags));

    let judged_only = notebook("") + "exercise 2\nfind number n where n == sum(m) { 1000 }\n";
    let output = Folder::with("a.puz", judged_only).puz(&[
        "render",
        "a.puz",
        "-o",
        "a.html",
        "--key",
        "--student",
        "ada",
    ]);
    assert_holds(&output.exits(0).stderr, &["warning[wrong-answer]"]);
}

#[test]
fn a_file_from_notepad_gives_the_same_page() {
    let notebook = "> # Title\n> one\n> two\n\n> three\nmod 2\nsize 1x2\nmoves {\n  a: 1 # why\n  b: 2\n}\nsolve [1 1]\n";
    let folder = Folder::with("a.puz", utf16(&notebook.replace('\n', "\r\n")));
    folder.puz(&["render", "a.puz", "-o", "a.html"]).exits(0);
    assert_eq!(folder.read("a.html"), rendered(notebook, "html", &[]));
}

#[test]
fn a_page_that_would_be_huge_is_refused() {
    let notebook = format!("mod 5\nboard g = ones(32, 32)\n{}", "show g\n".repeat(500));
    let folder = Folder::with("a.puz", notebook);
    let output = folder.puz(&["render", "a.puz", "-o", "a.html"]).exits(2);
    assert_eq!(output.stderr, "error: the page would be larger than 32 MiB; render less at once\n");
    assert!(!folder.path("a.html").exists());
}
