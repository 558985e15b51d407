//! What the letters do, and the help that lists them.

use super::terminal::{ESCAPE, Terminal};
use super::{MERLIN, verdicts};
use crate::support::Folder;

/// Its moves start with the letters of undo, save and left.
const HOUSE: &str = "\
mod 2
size 1x4
moves { upstairs: 1; stairs: 2; stair: 2 3; hall: 4 }
solve [1 1 0 1] { }
";

fn help(text: &str) -> String {
    let folder = Folder::with("hw.puz", text);
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("quit").keys("?").shows("Esc  close").text()
}

#[test]
fn h_j_k_and_l_move_the_cursor_and_give_nothing_away() {
    let folder = Folder::with("hw.puz", MERLIN);
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("quit").keys("jjll").shows("presses r3c3").keys("hk").shows("presses r2c2");
    terminal.keys("36").shows("Solved in 2 presses: that is par!");
}

#[test]
fn a_moves_name_is_typed_and_gives_no_command() {
    let folder = Folder::with("hw.puz", HOUSE);
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("Type a move's name").keys("stair").shows("type: stair_").shows("> 3 stair ");
    terminal.keys("s").shows("> 2 stairs").keys("\r").shows("1 press ·");
    terminal.keys("upstairs hall\r").shows("Solved in 3 presses");
    assert_eq!(folder.read("hw.puz"), HOUSE);
    terminal.shows(" U  undo").keys("U").shows("2 presses ·").keys("y").shows("Solved");
    terminal.shows(" S  save").keys("Sq").exits(0);
    assert_eq!(verdicts(&folder, "hw.puz"), ["correct"]);
}

#[test]
fn a_command_whose_letter_starts_names_in_both_cases_takes_alt() {
    let folder = Folder::with("hw.puz", "mod 2\nsize 1x2\nmoves { u: 1; U: 2 }\nsolve [1 1]\n");
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows(" Alt-u  undo").keys("U\r").shows("1 press ·");
    terminal.keys(&format!("{ESCAPE}u")).shows("0 presses ·").keys("u U\r").shows("Solved");
}

#[test]
fn the_help_lists_only_the_keys_of_the_game_in_hand() {
    let topics = ["a cell", "a name", "add:", "swap:", "multiply:", "the factor", "a hint", "1 to"];
    for (text, expected) in [
        (MERLIN, &["a cell", "a hint", "1 to"][..]),
        (HOUSE, &["a name", "a hint", "1 to"]),
        ("assist check\nmod 2\nsolve ones(5, 5) { }", &["a cell"]),
        ("mod 3\nrowops add\nreduce [0 1; 1 0]", &["add:", "a hint", "1 to"]),
        ("mod 2\nreduce [0 1; 1 0]", &["add:", "swap:", "a hint", "1 to"]),
        ("mod 5\nreduce [0 1; 1 0]", &topics[2..]),
    ] {
        let help = help(text);
        let listed: Vec<_> = topics.into_iter().filter(|topic| help.contains(topic)).collect();
        assert_eq!(listed, expected, "{help}");
    }
}
