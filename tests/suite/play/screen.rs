//! Large boards, small windows, no colour, and text that is not to be trusted.

use vt100::Color;

use super::MERLIN;
use super::terminal::{END, PAGE_DOWN, Terminal};
use crate::support::Folder;

#[test]
fn a_large_board_scrolls_with_the_cursor_and_clicks_follow() {
    let folder = Folder::with("big.puz", "mod 2\nsize 100x100\nsolve move(99, 99) { }\n");
    let mut terminal = Terminal::play(&folder, &["big.puz"]);
    terminal.shows("cropped to r1c1–").shows("quit").keys(&(PAGE_DOWN.repeat(10) + END));
    terminal.shows("–r100c100 of 100x100").shows("Space presses r100c100");
    let (row, col) = terminal.places_of("[□]")[0];
    terminal.click_at((row - 1, col - 2)).shows("Solved in 1 press").keys("sq").exits(0);
    assert!(folder.read("big.puz").contains("press 9899"));
}

#[test]
fn the_board_fits_itself_to_the_window() {
    let folder = Folder::with("hw.puz", MERLIN);
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("║  ■  ║").shows("quit").resize(10, 40).shows("[■](□) ■");
    terminal.resize(4, 22).shows("Make the window");
    terminal.resize(30, 100).shows("║  ■  ║").keys("36").shows("Solved");
}

#[test]
fn colour_only_repeats_what_the_symbols_say() {
    let folder = Folder::with("hw.puz", "mod 3\nsolve [0 1 2]\n");
    let draw = |no_color| {
        let mut terminal = Terminal::play_with_no_color(&folder, &["hw.puz"], no_color);
        terminal.shows("║  □  ║┃  ■  ┃│  ○  │").shows("impossible");
        let cells = (0..24).flat_map(|row| (0..80).map(move |col| (row, col)));
        let cells = cells.filter_map(|(row, col)| terminal.screen().cell(row, col));
        let colours = cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]);
        (colours.filter(|&colour| colour != Color::Default).count(), terminal.text())
    };
    let (coloured, plain) = (draw(""), draw("1"));
    assert!(coloured.0 > 0);
    assert_eq!(plain, (0, coloured.1));
}

#[test]
fn a_length_that_is_not_proven_is_not_called_par() {
    let folder =
        Folder::with("hw.puz", "mod 1000003\nrowops add swap scale\nreduce [5 77; 1234 999]");
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    let text = terminal.shows("(not proven)").text();
    assert!(text.contains("· best known ") && !text.contains("par"), "{text}");
}

#[test]
fn a_notebooks_text_cannot_command_the_terminal() {
    let folder = Folder::with("hw.puz", MERLIN.replace("the ring", "\x1b[?1049l the ring"));
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    assert!(terminal.shows("[?1049l").shows("the ring").screen().alternate_screen());
}

#[test]
fn sweep_the_board_is_played_with_symbols_where_there_are_enough() {
    let folder = Folder::new();
    let mut dealt = Terminal::play(&folder, &["sweep-the-board", "--seed", "7"]);
    dealt.shows("start with a ■").shows("│  ○  │").keys("sq").exits(0);
    Terminal::play(&folder, &["sweep-the-board-1.puz"]).shows("│  ○  │");
    let mut large = Terminal::play(&folder, &["sweep-the-board", "--mod", "5", "--seed", "7"]);
    assert!(!large.shows("start with a 1").shows("quit").text().contains('■'));
}

#[test]
fn a_matrix_looks_as_it_is_written() {
    for (task, cells) in [
        ("reduce [○ □; □ ■]", "│  ○  ││  □  │"),
        ("matrix S = [○ .; . #]\nlet T = S\nreduce (T)", "│  ○  ││  □  │"),
        ("rowops swap add\nreduce [2 0; 0 1]", "│  2  ││  0  │"),
        ("reduce 2 * identity(2)", "│  2  ││  0  │"),
    ] {
        let folder = Folder::with("hw.puz", format!("mod 3\n{task}\n"));
        Terminal::play(&folder, &["hw.puz"]).shows(cells);
    }
}
