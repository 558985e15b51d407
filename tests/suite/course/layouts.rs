//! Handing out and grading boards with holes, hexagons, graphs and symbols.

use crate::support::Folder;

const MASTER: &str = r#"assignment "boards"
seed "a long secret"
mod 3
symbols "🟥🟩🟦"
size [1 1 _; 1 1 1; _ 1 1]
exercise 1
board b = random_solvable(3)
solve b optimal
size 2 hexagon
exercise 2
board c = random_unsolvable
solve c justify
exercise 3
find press(c, r2c2)
size any
moves graph { A-B; B->C; C-D }
exercise 4
board d = random_solvable(2)
solve d to any optimal
"#;

fn key_for_ada() -> (Folder, String) {
    let folder = Folder::with("master.puz", MASTER);
    let key = folder.puz(&["handout", "master.puz", "--student", "ada", "--key"]).exits(0).stdout;
    (folder, key)
}

fn grade(folder: &Folder, submission: &str) -> String {
    folder.write("in/ada.puz", submission);
    folder.puz(&["grade", "master.puz", "in", "--csv", "marks.csv"]);
    folder.read("marks.csv").lines().nth(1).unwrap().to_owned()
}

#[test]
fn a_key_is_written_in_the_layout_and_the_symbols_and_earns_every_point() {
    let (folder, key) = key_for_ada();
    let board = key.split_once("board b = [\n").unwrap().1.split_once("\n]").unwrap().0;
    assert_eq!(board.replace(['🟩', '🟦'], "🟥"), "  🟥 🟥  _\n  🟥 🟥 🟥\n   _ 🟥 🟥");
    let marks = grade(&folder, &key);
    assert_eq!(marks, "ada,4,4,0,,in/ada.puz,1,1,1,1");
    assert_eq!(grade(&folder, &puz::format(&key)), marks);
}

#[test]
fn a_lost_symbols_line_is_noticed_and_costs_no_point() {
    let (folder, key) = key_for_ada();
    let marks = grade(&folder, &key.replace("symbols \"🟥🟩🟦\"", ""));
    assert_eq!(marks, "ada,4,4,0,question-differs,in/ada.puz,1,1,1,1");
}
