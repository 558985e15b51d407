//! What cannot be played is refused with its reason.

use super::MERLIN;
use crate::support::Folder;

#[test]
fn each_refusal_names_its_cause() {
    let folder = Folder::with("hw.puz", format!("{MERLIN}exercise 2\nfind 1 + 1\n"));
    folder.write("exam.puz", format!("assist none\n{MERLIN}")).write("notes.puz", "show 1");
    for (arguments, message) in [
        ("", "`puz play` needs a terminal"),
        ("hw.puz 1", "`puz play` needs a terminal"),
        ("hw.puz 9", "hw.puz: there is no exercise 9; you can play 1\n"),
        ("hw.puz 2", "exercise 2 is not a `solve` or a `reduce`"),
        ("hw.puz --mod 3", "a notebook sets its own"),
        ("hw.puz --assist none", "`assist none`"),
        ("exam.puz 1", "`assist none`"),
        ("notes.puz", "there is no `solve` or `reduce` to play"),
        ("lost.puz", "cannot read lost.puz"),
        ("lightsout", "did you mean the game lights-out?"),
        ("-", "needs a file"),
        ("merlin 1", "a built-in game has no exercises"),
        ("merlin --size 4x4", "only on a 3x3 board"),
        ("--size 0x4", "from 1 to 200"),
        ("--mod 1", "invalid value '1'"),
    ] {
        let arguments: Vec<_> = ["play"].into_iter().chain(arguments.split_whitespace()).collect();
        let output = folder.puz(&arguments).exits(2);
        assert!(output.stdout.is_empty() && output.stderr.contains(message), "{output:?}");
    }
}

#[test]
fn an_error_in_the_question_is_shown() {
    let folder = Folder::with("hw.puz", "mod 2\nexercise 1\nsolve start\n");
    for arguments in [&["play", "hw.puz"][..], &["play", "hw.puz", "1"]] {
        assert!(folder.puz(arguments).exits(1).stderr.contains("error[unknown-name]"));
    }
}
