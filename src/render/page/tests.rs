//! The editor's preview. The files that `puz render` writes are tested through the command.

use super::preview;
use crate::algebra::Effort;
use crate::eval::{Notebook, Options, Solver, analyze};

fn body(text: &str) -> String {
    preview(&analyze(&Notebook::parse(text), &Options::default(), &Solver::new(Effort::MIN))).body
}

#[test]
fn a_board_stands_at_the_end_of_its_work() {
    let body = body("mod 2\nexercise 1\nsolve [1 1 1] { press 1 }\n");
    assert!(body.contains(r#""start":[0,0,1],"statement":2}"#), "{body}");
    assert!(body.contains("wrong, 1 press"), "{body}");
    assert!(body.contains("<p class='problem error'>"), "{body}");
}

#[test]
fn it_has_nothing_that_a_strict_policy_forbids() {
    let body = body(
        "> $$\\begin{aligned} a &= \\color{red} b \\end{aligned}$$\n>\n> | a |\n> |--:|\n> | 1 |\nmod 3\nsurvey 3x3\nreduce [2 1]\n",
    );
    assert!(body.contains(" data-style=\"") && body.contains("<td class=\"right\">"), "{body}");
    assert!(body.contains(" displaystyle=\"true\""), "{body}");
    assert!(!body.contains(" style=") && !body.contains("<script"), "{body}");
}

#[test]
fn a_search_that_has_not_ended_is_pending() {
    let notebook = Notebook::parse("mod 2\nsize 39x39\nsolve ones\n");
    let body =
        preview(&analyze(&notebook, &Options::default(), &Solver::new(Effort::MIN).deferring()))
            .body;
    assert!(body.contains("not worked out yet") && !body.contains("Answer"), "{body}");
}

#[test]
fn assist_none_gives_no_preview_of_work() {
    let body = body("assist none\nmod 2\nexercise 1\nsolve [1 1 1] { press 2 }\n");
    assert!(body.contains("press 2") && body.contains("[1 1 1]"), "{body}");
    for told in ["data-game", "correct", "[0 0 0]"] {
        assert!(!body.contains(told), "{told} in {body}");
    }
}

#[test]
fn any_start_of_a_notebook_has_a_preview() {
    let text = include_str!("../../../samples/tour.puz");
    for (end, _) in text.char_indices().step_by(23) {
        assert!(body(&text[..end]).ends_with("</article>\n"));
    }
}
