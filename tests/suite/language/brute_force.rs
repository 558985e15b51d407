//! Games and matrices small enough to search whole, written from the language reference alone.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

pub type Cells = Vec<u32>;

pub fn literal(cells: &[u32], cols: usize) -> String {
    let rows: Vec<_> = cells
        .chunks(cols)
        .map(|row| row.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
        .collect();
    format!("[{}]", rows.join("; "))
}

/// The fewest steps from `start` to everything that can be reached.
pub fn distances(start: Cells, neighbours: impl Fn(&Cells) -> Vec<Cells>) -> HashMap<Cells, u64> {
    let mut distances = HashMap::from([(start.clone(), 0)]);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(cells) = queue.pop_front() {
        let distance = distances[&cells] + 1;
        for next in neighbours(&cells) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

/// A modulus from 2 to 12, and a size with at most 20,000 grids.
fn modulus_and_size() -> impl Strategy<Value = (u32, usize, usize)> {
    let all = (2..=12u32).flat_map(|modulus| {
        (1..=4).flat_map(move |rows| (1..=4).map(move |cols| (modulus, rows, cols)))
    });
    select(
        all.filter(|&(modulus, rows, cols)| {
            rows * cols > 1 && f64::from(modulus).powi((rows * cols) as i32) <= 20_000.0
        })
        .collect::<Vec<_>>(),
    )
}

#[derive(Clone, Debug)]
pub struct Game {
    pub modulus: u32,
    pub cols: usize,
    pub settings: String,
    /// What each move adds.
    pub moves: Vec<Cells>,
    pub board: Cells,
    pub goal: Cells,
}

impl Game {
    pub fn after_each_move(&self, board: &Cells) -> Vec<Cells> {
        self.moves
            .iter()
            .map(|change| {
                board
                    .iter()
                    .zip(change)
                    .map(|(cell, added)| (cell + added) % self.modulus)
                    .collect()
            })
            .collect()
    }
}

const MOVE_SETS: [&str; 10] = [
    "cross",
    "neighbors",
    "diagonal",
    "square",
    "knight",
    "rowcol",
    "merlin",
    "shape",
    "graph",
    "table",
];

pub fn games() -> impl Strategy<Value = Game> {
    let noise = prop::collection::vec(any::<u32>(), 120);
    (modulus_and_size(), select(&["flat", "cylinder", "torus"][..]), select(&MOVE_SETS[..]), noise)
        .prop_map(|((modulus, rows, cols), wrap, kind, noise)| {
            let (modulus, rows, cols) =
                if kind == "merlin" { (modulus % 2 + 2, 3, 3) } else { (modulus, rows, cols) };
            let mut noise = noise.into_iter();
            let mut draw = |count: usize, below: u32| {
                noise.by_ref().take(count).map(|number| number % below).collect::<Cells>()
            };
            let (written, moves) = move_set(kind, wrap, modulus, (rows, cols), &mut draw);
            let (board, goal) = (draw(rows * cols, modulus), draw(rows * cols, modulus));
            let settings = format!(
                "mod {modulus}\nsize {rows}x{cols} {wrap}\nmoves {written}\ngoal {}\n",
                literal(&goal, cols)
            );
            Game { modulus, cols, settings, moves, board, goal }
        })
}

fn move_set(
    kind: &str,
    wrap: &str,
    modulus: u32,
    (rows, cols): (usize, usize),
    draw: &mut impl FnMut(usize, u32) -> Cells,
) -> (String, Vec<Cells>) {
    let area = rows * cols;
    let each_move = |adds: &dyn Fn(usize, usize) -> u32| {
        (0..area)
            .map(|pressed| (0..area).map(|cell| adds(pressed, cell) % modulus).collect())
            .collect()
    };
    let by_offset = |weight: &dyn Fn(i32, i32) -> u32| {
        let lands = |from: usize, by: i32, on: usize, side: usize, wraps: bool| {
            let place = from as i32 + by;
            if wraps { place.rem_euclid(side as i32) == on as i32 } else { place == on as i32 }
        };
        each_move(&|pressed, cell| {
            let offsets = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
            let hits = offsets.filter(|&(down, right)| {
                lands(pressed / cols, down, cell / cols, rows, wrap == "torus")
                    && lands(pressed % cols, right, cell % cols, cols, wrap != "flat")
            });
            hits.map(|(down, right)| weight(down, right)).sum()
        })
    };
    let within = |squares: &'static [i32]| {
        by_offset(&|down, right| squares.contains(&(down * down + right * right)).into())
    };
    let moves = match kind {
        "cross" => within(&[0, 1]),
        "neighbors" => within(&[1]),
        "diagonal" => within(&[0, 2]),
        "square" => within(&[0, 1, 2]),
        "knight" => within(&[0, 5]),
        "rowcol" => each_move(&|pressed, cell| {
            (pressed / cols == cell / cols || pressed % cols == cell % cols).into()
        }),
        "merlin" => {
            let changed = ["1245", "123", "2356", "147", "24568", "369", "4578", "789", "5689"];
            each_move(&|pressed, cell| changed[pressed].contains(&(cell + 1).to_string()).into())
        }
        "shape" => {
            let weights = draw(6, modulus);
            let weight = |down, right| {
                if (0..2).contains(&down) && (-2..1).contains(&right) {
                    weights[(down * 3 + right + 2) as usize]
                } else {
                    0
                }
            };
            return (format!("shape {} at r1c3", literal(&weights, 3)), by_offset(&weight));
        }
        "graph" => {
            let ends = draw(8, area as u32);
            let joined = |a: usize, b: usize| {
                ends.chunks(2)
                    .any(|edge| edge == [a as u32, b as u32] || edge == [b as u32, a as u32])
            };
            let edges: Vec<_> =
                ends.chunks(2).map(|edge| format!("{}-{}", edge[0] + 1, edge[1] + 1)).collect();
            return (
                format!("graph {{ {} }}", edges.join(" ")),
                each_move(&|pressed, cell| (pressed == cell || joined(pressed, cell)).into()),
            );
        }
        _ => {
            let moves: Vec<_> = (0..3).map(|_| draw(area, modulus)).collect();
            let table: Vec<_> = ["up", "down", "across"]
                .iter()
                .zip(&moves)
                .map(|(label, change)| format!("{label}: {}", literal(change, cols)))
                .collect();
            return (format!("{{ {} }}", table.join("; ")), moves);
        }
    };
    (kind.to_owned(), moves)
}

#[derive(Clone, Debug)]
pub struct Reduction {
    pub modulus: u32,
    pub cols: usize,
    pub rowops: String,
    pub echelon: bool,
    pub matrix: Cells,
}

pub fn reductions() -> impl Strategy<Value = Reduction> {
    let rowops = (
        select(&["", "swap"][..]),
        select(&["", "scale"][..]),
        select(&["add", "combine", "add combine"][..]),
    );
    (modulus_and_size(), rowops, any::<bool>()).prop_flat_map(
        |((modulus, rows, cols), (swap, scale, adding), echelon)| {
            let rowops = format!("{swap} {scale} {adding}");
            prop::collection::vec(0..modulus, rows * cols).prop_map(move |matrix| Reduction {
                modulus,
                cols,
                rowops: rowops.clone(),
                echelon,
                matrix,
            })
        },
    )
}

impl Reduction {
    pub fn after_each_operation(&self, matrix: &Cells) -> Vec<Cells> {
        let (modulus, cols, rows) = (self.modulus, self.cols, matrix.len() / self.cols);
        let remade = |entry: &dyn Fn(usize, usize) -> u32| {
            (0..matrix.len()).map(|at| entry(at / cols, at % cols) % modulus).collect()
        };
        let old = |row: usize, col: usize| matrix[row * cols + col];
        let mut all = Vec::new();
        for (target, source, factor) in (0..rows).flat_map(|a| {
            (0..rows).flat_map(move |b| (1..modulus).map(move |factor| (a, b, factor)))
        }) {
            let is_unit = (1..modulus).any(|other| other * factor % modulus == 1);
            if target == source && is_unit && self.rowops.contains("scale") {
                all.push(remade(&|row, col| {
                    old(row, col) * if row == target { factor } else { 1 }
                }));
            }
            if target != source && (factor == 1 || self.rowops.contains("combine")) {
                all.push(remade(&|row, col| {
                    old(row, col) + if row == target { factor * old(source, col) } else { 0 }
                }));
            }
            if target < source && factor == 1 && self.rowops.contains("swap") {
                all.push(remade(&|row, col| {
                    old(
                        if row == target || row == source { target + source - row } else { row },
                        col,
                    )
                }));
            }
        }
        all
    }

    pub fn is_done(&self, matrix: &Cells) -> bool {
        let leads: Vec<_> = matrix
            .chunks(self.cols)
            .map(|row| row.iter().position(|&entry| entry != 0).unwrap_or(self.cols))
            .collect();
        let in_steps = leads.windows(2).all(|pair| pair[0] < pair[1] || pair[1] == self.cols);
        let is_clean = |&lead: &usize| {
            lead == self.cols || matrix.iter().skip(lead).step_by(self.cols).sum::<u32>() == 1
        };
        in_steps && (self.echelon || leads.iter().all(is_clean))
    }
}
