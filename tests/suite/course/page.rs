//! One page or one archive for a whole class. `tests/browser` does the homework on such a page.

use std::io::{Cursor, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::class::{course, key, summaries};
use crate::support::{Folder, repository, words};

fn sample(students: usize) -> Folder {
    let folder =
        Folder::with("master.puz", std::fs::read(repository("samples/course/master.puz")).unwrap());
    folder.write("ids.txt", (0..students).map(|it| format!("Pupil-{it}\n")).collect::<String>());
    folder
}

/// A page with what it holds unpacked.
fn unpacked(page: &str) -> String {
    let packed = page.split_once("id='versions'>").unwrap().1.split_once('<').unwrap().0;
    let packed = BASE64_STANDARD.decode(packed).unwrap();
    let mut whole = page.to_owned();
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut whole).unwrap();
    whole
}

#[test]
fn a_page_for_a_thousand_is_small_and_holds_no_id_seed_secret_or_answer() {
    let folder = sample(1000);
    folder.puz(&words("handout master.puz --roster ids.txt -o hw1.html")).exits(0);
    let page = folder.read("hw1.html");
    assert!(page.len() < 3_000_000, "{}", page.len());
    let whole = unpacked(&page).to_lowercase();
    assert_eq!(whole.matches("\"record\":").count(), 1000);
    assert!(whole.contains("why does the order of the presses not matter?"));
    for kept in
        ["pupil-", "a sample seed", "random_", "effect(presses)", "weight(", "addition commutes"]
    {
        assert!(!whole.contains(kept), "{kept}");
    }
}

#[test]
fn a_page_is_the_same_whatever_the_order_of_the_roster() {
    let folder = sample(0);
    for (ids, output) in [("a\nb\nc", "one.HTML"), ("c\na\nb", "other.htm")] {
        folder.write("ids.txt", ids);
        folder.puz(&["handout", "master.puz", "--roster", "ids.txt", "-o", output]).exits(0);
    }
    assert!(folder.read("one.HTML") == folder.read("other.htm"));
}

#[test]
fn a_form_does_not_tell_the_answer_or_whether_there_is_one() {
    let page = |matrix: &str| {
        let tasks = ["inverse(A)", "basis(nullspace(A))", "pivots(A)", "solutionset(A, [1; 0])"];
        let tasks = tasks.iter().zip(1..).map(|(task, id)| format!("exercise {id}\nfind {task}\n"));
        let master =
            format!("assignment \"a\"\nover Q\nmatrix A = {matrix}\n{}", tasks.collect::<String>());
        let folder = Folder::with("master.puz", master);
        folder.puz(&words("handout master.puz -o a.html")).exits(0);
        let whole = unpacked(&folder.read("a.html"));
        let forms = whole.split("data-form='").skip(1);
        forms.map(|rest| rest.split_once('\'').unwrap().0.to_owned()).collect::<Vec<_>>()
    };
    let forms = page("[1 2; 2 4]");
    assert_eq!((forms.len(), &forms), (4, &page("[1 2; 3 4]")));
}

#[test]
fn a_page_that_could_mislead_is_refused() {
    let folder = sample(0);
    folder.write("ids.txt", "id\nAda L\nadal\n").write("old.html", "mine");
    for (call, reason) in [
        ("--roster ids.txt -o a.html", "cannot tell `Ada L` from `adal`"),
        ("--student ada --key -o a.html", "a page for students holds no answers"),
        ("--student ada -o old.html", "holds something else"),
    ] {
        let said = folder.puz(&words(&format!("handout master.puz {call}"))).exits(2).stderr;
        assert!(said.contains(reason), "{said}");
    }
    assert!(!folder.path("a.html").exists() && folder.read("old.html") == "mine");
}

#[test]
fn an_archive_holds_what_a_folder_would() {
    let folder = sample(3);
    for output in ["all.zip", "all"] {
        folder.puz(&["handout", "master.puz", "--roster", "ids.txt", "-o", output]).exits(0);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(folder.bytes("all.zip"))).unwrap();
    assert_eq!(archive.len(), 3);
    for name in (0..3).map(|it| format!("Pupil-{it}.puz")) {
        let text = std::io::read_to_string(archive.by_name(&name).unwrap()).unwrap();
        assert_eq!(text, folder.read(&format!("all/{name}")));
    }
}

#[test]
fn a_roster_is_rendered_as_each_student_would_be() {
    let folder = sample(2);
    folder.puz(&words("render master.puz --roster ids.txt -o all.tex")).exits(0);
    let all = folder.read("all.tex");
    for student in ["Pupil-0", "Pupil-1"] {
        folder.puz(&["render", "master.puz", "--student", student, "-o", "one.tex"]).exits(0);
        let one = folder.read("one.tex");
        let sheet =
            one.split_once("\\begin{document}\n").unwrap().1.replace("\\end{document}\n", "");
        assert!(all.contains(&sheet) && sheet.starts_with("\\pagestyle{myheadings}"), "{sheet}");
    }
    folder.puz(&words("render master.puz --roster ids.txt --student a -o all.tex")).exits(2);
}

#[test]
fn work_that_was_pasted_into_a_text_box_is_graded() {
    let folder = course();
    folder.write("roster.csv", "Student,ID,SIS Login ID,Section\n\"A, A\",11,ada,S\n");
    let escaped =
        key(&folder, "ada").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    let lines = escaped.replace("  ", "&nbsp; ");
    for body in [
        format!("<p>{}</p>", lines.replace("\n\n", "</p>\r<p>").replace('\n', "<br />\n")),
        lines.lines().map(|line| format!("<div><span>{line}</span></div>\n")).collect(),
        format!("<pre>{escaped}</pre>"),
    ] {
        let page = format!(
            "<!DOCTYPE html>\n<title>hw: A A</title><style>p {{}}</style><h1>hw: A A</h1>{body}"
        );
        folder.write("aa_11_text.html", page);
        assert_eq!(summaries(&folder, "aa_11_text.html --roster roster.csv"), ["ada 7+3"]);
    }
}

#[test]
fn the_version_for_everyone_may_be_handed_in_under_an_id() {
    let folder = course();
    folder.write("roster.txt", "ada\n");
    folder.write("in/ada.puz", key(&folder, "").replace("student \"\"", "student \"ada\""));
    for call in ["in", "in --roster roster.txt"] {
        assert_eq!(summaries(&folder, call), ["ada 7+3"]);
    }
}
