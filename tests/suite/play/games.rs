//! The built-in games.

use super::terminal::{DOWN, RIGHT, Terminal};
use super::verdicts;
use crate::support::Folder;

#[test]
fn each_game_is_won_at_par_by_its_hints_and_saved_as_a_notebook() {
    for game in [
        "merlin",
        "lights-out",
        "square-puzzle",
        "parity-lights",
        "sweep-the-board",
        "hexagon",
        "cube",
        "row-and-column",
    ] {
        for modulus in ["2", "3"] {
            let folder = Folder::with(&format!("{game}-1.puz"), "# mine");
            let mut terminal = Terminal::play(&folder, &[game, "--mod", modulus, "--seed", "7"]);
            let text = terminal.shows("· par ").shows("quit").text();
            let par: usize =
                text.lines().next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
            // The first hint may need a search, whose plan the others follow.
            terminal.keys("!").shows("hint: ").keys(" ").keys(&"! ".repeat(par - 1));
            terminal.shows("that is par").keys("sq").exits(0);
            assert_eq!(verdicts(&folder, &format!("{game}-2.puz")), ["correct"], "{game}");
            assert_eq!(folder.read(&format!("{game}-1.puz")), "# mine");
        }
    }
}

#[test]
fn the_menu_sets_the_size_and_the_modulus() {
    let folder = Folder::new();
    let mut terminal = Terminal::play(&folder, &["--size", "2x3"]);
    terminal.shows("Merlin's Magic Square   3x3, 2 colours").shows("Sweep the Board         2x3");
    terminal.keys(&[DOWN, RIGHT, "++"].concat()).shows("3x4, 4 colours").click("Lights Out");
    terminal.shows("mod 4 · 0 presses").keys("sq").exits(0);
    assert!(folder.read("lights-out-1.puz").contains("size 3x4"));
}

#[test]
fn each_board_is_new_and_nothing_is_written_unasked() {
    let folder = Folder::new();
    let mut terminal = Terminal::play(&folder, &["lights-out"]);
    terminal.shows("quit").keys(" nsn q").exits(0);
    Terminal::play(&folder, &["lights-out"]).shows("quit").keys("sq").exits(0);
    assert_ne!(folder.read("lights-out-1.puz"), folder.read("lights-out-2.puz"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_board_is_never_dealt_won_or_impossible() {
    let folder = Folder::new();
    for seed in ["0", "1", "2", "3"] {
        let mut lights = Terminal::play(&folder, &["lights-out", "--size", "1x1", "--seed", seed]);
        lights.shows("0 presses · par 1");
        let sweep = ["sweep-the-board", "--size", "2x2", "--mod", "4", "--seed", seed];
        Terminal::play(&folder, &sweep).shows("0 steps · par ");
    }
}
