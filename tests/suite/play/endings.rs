//! However play ends, the terminal is given back (`Terminal::ends` asserts it), and moves are kept.

use super::terminal::Terminal;
use super::{MERLIN, rescued};
use crate::support::Folder;

fn under_way() -> (Folder, Terminal) {
    let folder = Folder::with("hw.puz", MERLIN);
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("quit").keys("59").shows("2 presses");
    assert!(terminal.screen().alternate_screen());
    (folder, terminal)
}

#[test]
fn ctrl_c_ends_at_once_and_prints_the_moves() {
    let (folder, mut terminal) = under_way();
    terminal.keys("t\x03").exits(130).shows("these moves were not saved:").shows("press 5 9");
    assert_eq!((folder.read("hw.puz").as_str(), rescued(&folder).len()), (MERLIN, 0));
}

#[test]
fn a_signal_ends_it_with_the_moves_in_a_file_of_their_own() {
    for signal in ["TERM", "HUP", "INT"] {
        let (folder, mut terminal) = under_way();
        assert!(terminal.signal(signal).ends().signal().is_some(), "{signal}");
        terminal.shows("your moves are kept in hw-moves-");
        assert_eq!(folder.read("hw.puz"), MERLIN);
        assert!(rescued(&folder)[0].contains("press 5 9"));
    }
}

#[test]
fn keys_and_quitting_do_not_wait_for_a_search() {
    let folder = Folder::with("hw.puz", "mod 2\nmatrix M = random_matrix(14, 14)\nreduce M\n");
    let mut terminal = Terminal::play(&folder, &["hw.puz", "--effort", "1000000"]);
    terminal.shows("0 steps · finding par…").keys("!").shows("looking for a hint…");
    terminal.keys(" \x1b[B ").shows("1 step · finding par…").keys("qd").exits(0);
}
