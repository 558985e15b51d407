//! Neither the file's text nor the player's moves are ever lost.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::terminal::Terminal;
use super::{MERLIN, merlin_with, rescued, verdicts};
use crate::support::{Folder, utf16};

fn won(content: impl AsRef<[u8]>) -> (Folder, Terminal) {
    let folder = Folder::with("hw.puz", content);
    let mut terminal = Terminal::play(&folder, &["hw.puz", "1"]);
    terminal.shows("quit").keys("36").shows("Solved");
    (folder, terminal)
}

#[test]
fn quitting_asks_and_can_leave_the_file_alone() {
    let (folder, mut terminal) = won(MERLIN);
    terminal.keys("q").shows("Your moves are not saved yet.").keys("d").exits(0);
    assert_eq!((folder.read("hw.puz").as_str(), rescued(&folder).len()), (MERLIN, 0));
}

#[test]
fn work_is_carried_on_in_a_later_sitting() {
    let folder = Folder::with("hw.puz", merlin_with("r1c3  # a corner"));
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("carrying on").shows("1 press ·").keys("6sq").exits(0);
    assert_eq!(folder.read("hw.puz"), merlin_with("r1c3  # a corner\n  press 6"));
}

#[test]
fn finished_work_stays_as_a_comment_however_often_the_new_is_saved() {
    let (folder, mut terminal) = won(merlin_with("press 1 1 3 6"));
    terminal.keys("s").shows("the earlier work is now a comment").keys("r6s3sq").exits(0);
    assert_eq!(folder.read("hw.puz"), merlin_with("# was: press 1 1 3 6\n  press 6 3"));
    assert_eq!(verdicts(&folder, "hw.puz"), ["correct"]);
}

#[test]
fn the_files_encoding_and_line_ends_stay() {
    let as_notepad_saves = |text: &str| utf16(&text.replace('\n', "\r\n"));
    let (folder, mut terminal) = won(as_notepad_saves(MERLIN));
    terminal.keys("sq").exits(0);
    assert_eq!(folder.bytes("hw.puz"), as_notepad_saves(&merlin_with("press 3 6")));
}

#[test]
fn what_was_typed_elsewhere_in_the_file_meanwhile_stays() {
    let (folder, mut terminal) = won(MERLIN);
    let edited = |text: &str| format!("> By Ada.\nmod 3\nsolve [1]\n{text}# the end\n");
    folder.write("hw.puz", edited(MERLIN));
    terminal.keys("sq").exits(0);
    assert_eq!(folder.read("hw.puz"), edited(&merlin_with("press 3 6")));
}

#[test]
fn a_task_that_changed_meanwhile_is_not_overwritten() {
    for edited in [merlin_with("press 9"), MERLIN.replace("mod 2", "mod 3"), String::new()] {
        let (folder, mut terminal) = won(MERLIN);
        folder.write("hw.puz", &edited);
        terminal.keys("qs").shows("not saved: this task has changed in hw.puz").keys("sq");
        terminal.exits(2).shows("your moves are kept in hw-moves-");
        assert_eq!(folder.read("hw.puz"), edited);
        assert!(matches!(&rescued(&folder)[..], [moves] if moves.contains("press 3 6")));
    }
}

#[test]
fn a_read_only_file_can_be_saved_once_it_is_not() {
    let (folder, mut terminal) = won(MERLIN);
    let set_mode = |mode| fs::set_permissions(folder.path("hw.puz"), Permissions::from_mode(mode));
    set_mode(0o444).unwrap();
    terminal.keys("s").shows("not saved: cannot write hw.puz: it is read-only");
    assert_eq!(folder.read("hw.puz"), MERLIN);
    assert!(rescued(&folder)[0].contains("press 3 6"));
    set_mode(0o644).unwrap();
    terminal.keys("sq").exits(0);
    assert_eq!(verdicts(&folder, "hw.puz"), ["correct"]);
}

#[test]
fn a_file_that_is_gone_or_misread_is_not_written() {
    let (folder, mut terminal) = won(MERLIN);
    fs::remove_file(folder.path("hw.puz")).unwrap();
    terminal.keys("sq").exits(2).shows("cannot read hw.puz");
    assert!(!folder.path("hw.puz").exists() && rescued(&folder)[0].contains("press 3 6"));

    let latin = [b"# caf\xe9\n", MERLIN.as_bytes()].concat();
    let (folder, mut terminal) = won(&latin);
    terminal.keys("sq").exits(2).shows("is not UTF-8");
    assert!(folder.bytes("hw.puz") == latin && rescued(&folder)[0].contains("press 3 6"));
}

#[test]
fn moves_that_cannot_be_kept_beside_the_notebook_go_to_a_temporary_file_or_else_the_screen() {
    for has_temporary_folder in [true, false] {
        let folder = Folder::with("week/hw.puz", MERLIN);
        let mut terminal = Terminal::play(&folder, &["week/hw.puz"]);
        terminal.shows("quit").keys("36").shows("Solved");
        fs::remove_dir_all(folder.path("week")).unwrap();
        if has_temporary_folder {
            fs::create_dir(folder.path("temporary")).unwrap();
            terminal.keys("sq").exits(2).shows("your moves are kept in");
            let kept = fs::read_dir(folder.path("temporary")).unwrap().next().unwrap().unwrap();
            assert!(fs::read_to_string(kept.path()).unwrap().contains("press 3 6"));
        } else {
            terminal.keys("sq").exits(2).shows("press 3 6");
        }
    }
}

#[test]
fn moves_go_below_a_matrix_that_stands_for_a_round() {
    let task = "mod 5\nmarking lenient\nreduce [1 2 3; 3 2 3] {\n  [1 2 3; 0 1 4]\n";
    let folder = Folder::with("hw.puz", format!("{task}}}\n"));
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("carrying on").keys("!").shows("hint: R1 += 3 R2").keys(" sq").exits(0);
    assert_eq!(folder.read("hw.puz"), format!("{task}  R1 += 3 R2\n}}\n"));
}
