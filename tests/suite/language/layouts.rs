//! Layouts against brute force, on neighbours that are worked out here from points in space.

use serde_json::json;

use super::brute_force::distances;
use super::pasted_back::{accepted_result, assert_length};
use crate::support::{Dice, report};

type Point = [i32; 3];

/// A `size` line, and the centres of its cells row by row.
struct Surface {
    size: String,
    rows: Vec<Vec<Point>>,
    /// Two cells share an edge if the square of their distance is at most this.
    reach: i32,
}

/// The points of a honeycomb are the integer triples that add up to 0.
fn hexagon(side: i32) -> Surface {
    let within = 1 - side..side;
    let row = |r: i32| {
        within.clone().filter(|q| within.contains(&(q + r))).map(|q| [q, r, -q - r]).collect()
    };
    Surface { size: format!("{side} hexagon"), rows: within.clone().map(row).collect(), reach: 2 }
}

fn triangle(side: i32) -> Surface {
    let rows = (0..side).map(|r| (-r..=0).map(|q| [q, r, -q - r]).collect());
    Surface { size: format!("{side} triangle"), rows: rows.collect(), reach: 2 }
}

/// The axes point right, down and towards the reader, and a cell is 2 wide.
fn cube(side: i32) -> Surface {
    let places = || (0..side).map(|at| 2 * at + 1 - side);
    let top = places().map(|z| places().map(|x| [x, -side, z]).collect());
    let belt = places().map(|y| {
        let faces: [fn(i32, i32, i32) -> Point; 4] = [
            |n, y, at| [-n, y, at],
            |n, y, at| [at, y, n],
            |n, y, at| [n, y, -at],
            |n, y, at| [-at, y, -n],
        ];
        faces.iter().flat_map(|face| places().map(move |at| face(side, y, at))).collect()
    });
    let bottom = places().map(|z| places().map(|x| [x, side, -z]).collect());
    Surface {
        size: format!("{side} cube"),
        rows: top.chain(belt).chain(bottom).collect(),
        // The opposite faces of the smallest cube are as near as two cells of one face.
        reach: if side == 1 { 2 } else { 4 },
    }
}

/// It keeps its first cell.
fn with_holes(dice: &mut Dice, rows: i32, cols: i32) -> Surface {
    let is_cell: Vec<Vec<_>> =
        (0..rows).map(|r| (0..cols).map(|c| r + c == 0 || dice.below(4) > 0).collect()).collect();
    let drawn =
        is_cell.iter().map(|row| row.iter().map(|&it| if it { '#' } else { '_' }).collect());
    let points = is_cell
        .iter()
        .zip(0..)
        .map(|(row, r)| (0..cols).filter(|&c| row[c as usize]).map(|c| [c, r, 0]).collect());
    let rows = points.filter(|row: &Vec<_>| !row.is_empty()).collect();
    Surface { size: format!("[{}]", drawn.collect::<Vec<String>>().join("; ")), rows, reach: 1 }
}

impl Surface {
    /// For each move, what it adds to each cell.
    fn moves(&self, changes_own_cell: bool) -> Vec<Vec<u32>> {
        let points = self.rows.concat();
        let gain = |from: &Point, to: &Point| match (0..3)
            .map(|axis| (from[axis] - to[axis]).pow(2))
            .sum()
        {
            0 => u32::from(changes_own_cell),
            square => u32::from(square <= self.reach),
        };
        points.iter().map(|from| points.iter().map(|to| gain(from, to)).collect()).collect()
    }

    fn literal(&self, cells: &[u32]) -> String {
        let mut cells = cells.iter().map(u32::to_string);
        let rows = self
            .rows
            .iter()
            .map(|row| cells.by_ref().take(row.len()).collect::<Vec<_>>().join(" "));
        format!("[{}]", rows.collect::<Vec<_>>().join("; "))
    }
}

#[test]
fn a_press_reaches_the_cells_that_touch_it_in_space() {
    let dice = &mut Dice::new(15);
    for side in 1..=5 {
        for surface in
            [hexagon(side), triangle(side), cube(side), with_holes(dice, side + 1, 7 - side)]
        {
            for (name, changes_own_cell) in [("cross", true), ("neighbors", false)] {
                let shown =
                    report(&format!("mod 5\nsize {}\nmoves {name}\nshow system", surface.size));
                assert_eq!(
                    shown["results"][0]["values"][0],
                    json!(surface.moves(changes_own_cell)),
                    "{}",
                    surface.size
                );
            }
        }
    }
}

#[test]
fn solutions_and_the_census_agree_with_a_search_of_every_board() {
    let dice = &mut Dice::new(16);
    for turn in 0..60 {
        let modulus = dice.pick(&[2, 2, 3, 4]);
        let surface = match turn % 4 {
            0 => hexagon(2),
            1 => triangle(if modulus == 2 { 4 } else { 3 }),
            2 => cube(1),
            _ => with_holes(dice, 2 + i32::from(modulus == 2), 3),
        };
        let (changes_own_cell, to_any) = (dice.below(3) > 0, dice.below(2) == 0);
        let moves = surface.moves(changes_own_cell);
        let pressed = |sign: u32, board: &Vec<u32>| -> Vec<Vec<u32>> {
            let after = |gains: &Vec<u32>| {
                board.iter().zip(gains).map(|(it, gain)| (it + sign * gain) % modulus).collect()
            };
            moves.iter().map(after).collect()
        };
        // Searching backwards from each goal gives the fewest presses of every board.
        let mut fewest = std::collections::HashMap::new();
        for goal in 0..if to_any { modulus } else { 1 } {
            for (board, presses) in
                distances(vec![goal; moves.len()], |it| pressed(modulus - 1, it))
            {
                let least = fewest.entry(board).or_insert(presses);
                *least = presses.min(*least);
            }
        }
        let (name, goal) = (
            if changes_own_cell { "cross" } else { "neighbors" },
            if to_any { "any" } else { "0" },
        );
        let symbols = dice.pick(&["", "↑→↓←"]);
        let settings = format!(
            "mod {modulus}\nsize {}\nmoves {name}\ngoal {goal}\nsymbols \"{symbols}\"\n",
            surface.size
        );

        let board: Vec<_> = moves.iter().map(|_| dice.below(modulus as usize) as u32).collect();
        let task = format!("{settings}solve {} optimal justify", surface.literal(&board));
        assert_length(&accepted_result(&task), fewest.get(&board).copied());

        let diameter = *fewest.values().max().unwrap();
        let counts: Vec<_> =
            (0..=diameter).map(|it| fewest.values().filter(|&&own| own == it).count()).collect();
        let results = report(&format!(
            "{settings}board b = random_solvable({diameter})\ncensus\nshow b"
        ))["results"]
            .take();
        let drawn: Vec<Vec<u32>> = serde_json::from_value(results[1]["values"][0].clone()).unwrap();
        assert_eq!(
            (&results[0]["value"], fewest[&drawn.concat()]),
            (&json!(counts), diameter),
            "{settings}"
        );

        let shown = accepted_result(&format!("{settings}find {} + ones", surface.literal(&board)));
        assert_eq!(shown["kind"], "find");
    }
}

#[test]
fn formatting_puts_each_row_where_its_layout_has_it() {
    let tidy = [
        "show [\n     1  10\n   1   1   1\n     1   1\n]\n",
        "show [\n    #\n   # .\n  # . #\n]\n",
        "show [\n    1\n  1 0 1 1\n    1\n]\n",
        "symbols \"XO\"\nshow [\n  X O _\n  X X O\n]\n",
    ];
    for text in tidy {
        let untidy =
            text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join("  ") + "\n");
        assert_eq!(puz::format(&untidy.collect::<String>()), text);
    }
    let with_gaps = "show [\n  1 1 1\n  1   1\n    1 1\n]\n";
    assert_eq!(puz::format(with_gaps), with_gaps);
}
