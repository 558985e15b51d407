//! Playing a notebook's tasks to a win, and to work that `puz check` accepts.

use super::terminal::{DOWN, ESCAPE, RIGHT, Terminal, UP};
use super::{MERLIN, merlin_with, verdicts};
use crate::support::Folder;

fn play(text: &str) -> (Folder, Terminal) {
    let folder = Folder::with("hw.puz", text);
    let mut terminal = Terminal::play(&folder, &["hw.puz"]);
    terminal.shows("quit");
    (folder, terminal)
}

/// Saves and quits, and gives the file, which must be correct.
#[track_caller]
fn finish(folder: &Folder, terminal: &mut Terminal) -> String {
    terminal.keys("s").shows("saved in hw.puz").keys("q").exits(0);
    assert_eq!(verdicts(folder, "hw.puz"), ["correct"]);
    folder.read("hw.puz")
}

#[test]
fn a_board_is_won_by_keys() {
    let (folder, mut terminal) = play(MERLIN);
    terminal.shows("Exercise 1: Two presses").shows("Light the ring.").shows("0 presses · par 2");
    terminal.keys(" ").shows("1 press ·").keys("u").shows("0 presses");
    terminal.keys(&[RIGHT, RIGHT, RIGHT, " ", DOWN, "\r"].concat());
    terminal.shows("Solved in 2 presses: that is par!");
    assert_eq!(finish(&folder, &mut terminal), merlin_with("press 3 6"));
}

#[test]
fn a_notebook_with_claims_is_played() {
    let (folder, mut terminal) = play(
        "let n = 3\nmod n - 1\nsize 1 x n\nlet twice(b) = b + b\n\
         check all(twice(b) == 0 for m in 2..2 with mod m for b in boards)\n\
         census\nsolve member(move(k) for k in 1..n) { }\n",
    );
    terminal.shows("par 1").keys(" ").shows("Solved in 1 press");
    assert!(finish(&folder, &mut terminal).contains("press 1"));
}

#[test]
fn a_board_is_won_and_saved_by_mouse() {
    let (folder, mut terminal) = play(MERLIN);
    let (top, left) = terminal.places_of("╔")[0];
    terminal.click_at((top + 4, left + 17)).shows("1 press ·").click_at((top + 1, left + 17));
    terminal.shows("Solved in 2 presses").click("quit").shows("don't save").click(" s  save   d");
    terminal.exits(0).shows("saved in hw.puz");
    assert_eq!(folder.read("hw.puz"), merlin_with("press 6 3"));
    assert_eq!(verdicts(&folder, "hw.puz"), ["correct"]);
}

#[test]
fn a_long_way_round_is_told_what_it_would_earn() {
    let (_folder, mut terminal) = play(MERLIN);
    terminal.keys("1136").shows("Solved in 4 presses: 2 over par!");
    terminal.shows("partial: this takes 4 presses, and it can be done in 2");
}

#[test]
fn hints_lead_to_par_from_wherever_the_player_is() {
    let (folder, mut terminal) = play(&MERLIN.replace(" optimal", ""));
    terminal.keys("9!").shows("hint: press 3").keys(" ! ! ").shows("2 over par, with 3 hints!");
    assert!(finish(&folder, &mut terminal).contains("press 9 3 6 9"));
}

#[test]
fn assist_check_gives_no_par_and_no_hint() {
    let (_folder, mut terminal) = play(&format!("assist check\n{MERLIN}"));
    terminal.keys("!").shows("there are no hints").shows("0 presses\n");
    terminal.keys("1136").shows("Solved in 4 presses!").shows("it can be done in fewer");
}

#[test]
fn named_moves_are_chosen_from_a_list() {
    let (folder, mut terminal) =
        play("mod 3\nsize 1x2\nmoves { left: 1; both: 1 2 }\nsolve [0 1] { }\n");
    terminal.click("both").shows("1 press ·").keys(&[" ", UP, " "].concat()).shows("Solved in 3");
    assert!(finish(&folder, &mut terminal).contains("press both^2 left"));
}

#[test]
fn many_presses_are_typed() {
    let (folder, mut terminal) = play("mod 1000003\nsolve [5]\n");
    terminal.keys("!").shows("type 1^999998").keys("t7\r").shows("type: 7_").shows("no such move");
    terminal.keys("\x7fr1c1^999998\r").shows("Solved in 999998 presses");
    assert!(finish(&folder, &mut terminal).contains("press 1^999998"));
}

#[test]
fn a_matrix_is_reduced_by_keys_with_the_checkpoint_that_justify_wants() {
    let (folder, mut terminal) = play("mod 5\nreduce [0 3 | 1; 1 2 | 0] justify\n");
    terminal.keys("w1").shows("Swap R1 with which row?").keys(ESCAPE).shows("Add which row?");
    terminal.keys("w12m2--2").shows("Add 3 times R2 to which row?").keys("1").shows("Solved in 3");
    assert_eq!(
        finish(&folder, &mut terminal),
        "mod 5\nreduce [0 3 | 1; 1 2 | 0] justify {\n  R1 <-> R2\n  R2 *= 2\n  R1 += 3 R2\n  \
         [\n    1 0 | 1\n    0 1 | 2\n  ]\n}\n"
    );
}

#[test]
fn a_matrix_over_the_rationals_takes_fractions_as_factors() {
    let (folder, mut terminal) = play("over Q\nreduce [2 1; 3 -1] justify\n");
    terminal.keys("mf0\r").shows("the factor cannot be 0").keys(ESCAPE).shows("Multiply which");
    terminal.keys("f1/2\r").shows("Multiply which row by 1/2?").keys("1").shows("1 step");
    terminal.keys("f-3\r12").shows("-5/2").keys("tR2 *= -0.4\r").shows("3 steps");
    assert!(!terminal.text().contains("par"), "{}", terminal.text());
    terminal
        .keys("!")
        .shows("hint: R1 -= 1/2 R2")
        .keys(" ")
        .shows("Solved in 4 steps, with 1 hint!");
    let saved = finish(&folder, &mut terminal);
    assert!(saved.contains("R1 /= 2\n  R2 -= 3 R1\n  R2 *= -2/5\n  R1 -= 1/2 R2\n"), "{saved}");
}

#[test]
fn a_matrix_is_reduced_by_mouse_with_only_the_allowed_operations() {
    let (folder, mut terminal) = play("mod 3\nrowops swap add\nreduce [0 1; 1 2] { }\n");
    terminal.keys("m").shows("here you may swap two rows or add one row to another");
    terminal.keys("tR1 *= 2\r").shows("scaling a row is not allowed").click("cancel");
    terminal.click(" w  swap").click("R1").shows("Swap R1").click("R2").shows("1 step ·");
    terminal.click("R2").shows("Add R2").click("R1").shows("Solved in 2 steps: that is par!");
    assert!(finish(&folder, &mut terminal).contains("R1 <-> R2\n  R1 += R2\n"));
}

#[test]
fn a_claim_of_impossible_is_judged() {
    let (folder, mut terminal) = play("assist check\nmod 2\nsolve [1 0] { }\n");
    terminal.keys("1i").shows("Right: it is impossible!");
    assert!(finish(&folder, &mut terminal).ends_with("{\n  impossible\n}\n"));
    play(MERLIN).1.keys("i").shows("It can be done").keys("u36").shows("Solved");
}

#[test]
fn a_witness_is_added_to_a_claim() {
    let (folder, mut terminal) = play("mod 2\nsolve [1 0] justify\n");
    terminal.keys("i").shows("partial: the board cannot be solved").keys("t1 1]\r").shows("Right");
    assert!(finish(&folder, &mut terminal).ends_with("{\n  impossible because [1 1]\n}\n"));
}

#[test]
fn several_tasks_are_chosen_from_a_menu_and_saved_in_turn() {
    let second = "\nexercise 2\nfind 1 + 1\n\nexercise 3\nsolve goal + move(5)\n";
    let (folder, mut terminal) = play(&format!("{MERLIN}{second}"));
    terminal.shows("hw.puz: choose a task").keys("\r36n").shows("not saved yet").keys("s");
    terminal.shows("Exercise 3 ").keys("5sn").shows("that was the last task").keys("q").exits(0);
    assert_eq!(verdicts(&folder, "hw.puz"), ["correct", "correct"]);
    Terminal::play(&folder, &["hw.puz", "3"]).shows("Exercise 3 ").shows("has work already");
}

#[test]
fn the_arrows_follow_the_rows_of_a_hexagon() {
    let (folder, mut terminal) = play("mod 2\nsize 2 hexagon\nexercise 1\nsolve move(r3c2)\n");
    terminal.keys(&[DOWN, DOWN, UP, DOWN].concat()).shows("Space presses r3c2");
    terminal.keys(" ").shows("Solved in 1 press");
    assert!(finish(&folder, &mut terminal).contains("press 7"));
}

#[test]
fn a_graph_is_played_on_its_vertices_in_its_symbols() {
    let notebook =
        "mod 2\nsymbols \"XO\"\nmoves graph { A-B-C-D-A }\nexercise 1\nsolve [O X X X] to any\n";
    let (folder, mut terminal) = play(notebook);
    terminal.shows("[A:O]").click("C:X").shows("Solved in 1 press");
    assert!(finish(&folder, &mut terminal).contains("press C"));
}
