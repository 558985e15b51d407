//! Does one job in process and prints its time and answer as JSON, for `benches/solvers.py`.
//! The job is its first argument, as JSON. Grids in files are 32-bit entries in reading order.

#![allow(clippy::disallowed_methods)]

mod inputs;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use inputs::{modulus, random_grid, solvable_change, square_game};
use puz::internals::bench::*;
use serde_json::{Value, json};

#[derive(serde::Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Job {
    /// Replaces the change in the file by presses that make it.
    Solve {
        m: u32,
        side: usize,
        file: PathBuf,
    },
    /// Replaces the matrix in the file by its reduced form.
    Rref {
        m: u32,
        side: usize,
        file: PathBuf,
    },
    /// Over the rationals.
    Exact {
        what: String,
        rows: Vec<Vec<i64>>,
    },
    /// The slowest `reduce` of these matrices over the rationals.
    Careful {
        rows: Vec<Vec<Vec<i64>>>,
    },
    Large {
        m: u32,
        side: usize,
        torus: bool,
        moves: String,
    },
    /// Some solution on a board with a tenth of its cells missing, or on a hexagon.
    Layout {
        kind: String,
        side: usize,
    },
    /// The slowest of some proofs of the fewest presses on a hexagon or a cube.
    Hover {
        kind: String,
        side: usize,
        m: u32,
    },
    Fewest {
        side: usize,
    },
    /// The slowest of some proofs of the fewest presses on Lights Out boards.
    Proofs {
        side: usize,
    },
    /// One search for the fewest presses, on the all-on board or a random one.
    Search {
        side: usize,
        random: bool,
        effort: Effort,
    },
    Operations {
        m: u32,
        rows: usize,
        sweep: bool,
        count: u64,
    },
    Effect {
        side: usize,
        times: u64,
    },
    Survey {
        side: usize,
    },
    /// Of Lights Out.
    Census {
        side: usize,
    },
    /// The census of a table of random moves on one row of cells.
    Table {
        m: u32,
        cells: usize,
        moves: usize,
    },
    Hardest {
        side: usize,
    },
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let answer = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), answer)
}

fn best_of_three<T>(work: impl Fn(&mut Budget) -> T) -> (f64, T) {
    let once = || timed(|| work(&mut Budget::default()));
    let (first, second, (last, answer)) = (once().0, once().0, once());
    (first.min(second).min(last), answer)
}

fn transform(m: u32, side: usize, file: &Path, work: impl Fn(&Grid, &mut Budget) -> Grid) -> Value {
    let bytes = std::fs::read(file).unwrap();
    let entries = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    let input = Grid::from_entries(modulus(m), Size::new(side, side), entries);
    let (seconds, output) = best_of_three(|budget| work(&input, budget));
    std::fs::write(file, output.entries().flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
    json!({"seconds": seconds})
}

fn rational(rows: &[Vec<i64>]) -> Matrix {
    let (ring, size) = (Ring::Rationals, Size::new(rows.len(), rows[0].len()));
    Matrix::from_fn(ring, size, |row, col| ring.integer(rows[row][col]))
}

fn exact(what: &str, matrix: &Matrix) -> Value {
    let (seconds, answer) = best_of_three(|budget| match what {
        "rref" => matrix.rref(budget).unwrap().expect("the rationals are a field"),
        "inverse" => matrix.inverse(budget).unwrap().expect("the matrix has an inverse"),
        "det" => Matrix::identity(matrix.ring(), 1).scaled(&matrix.determinant(budget).unwrap()),
        other => panic!("there is no job called {other}"),
    });
    let entries: Vec<_> = answer.entries().map(|entry| entry.to_string()).collect();
    json!({"seconds": seconds, "entries": entries})
}

fn careful(matrix: Matrix) -> f64 {
    best_of_three(|budget| reduction(&matrix, Allowed::default(), Form::Reduced, budget).unwrap()).0
}

/// Solves a random board, solvable or not, and checks the answer.
fn large(game: &Game) -> Value {
    let change = random_grid(game.modulus(), game.size(), 0);
    let (effect, _) = best_of_three(|_| game.effect(&change));
    let (seconds, (reach, nullity)) = best_of_three(|budget| {
        (game.solve(&change, budget).unwrap(), game.nullity(budget).unwrap())
    });
    assert!(match reach {
        Reach::Pattern(pattern) => game.effect(&pattern) == change,
        Reach::Witness(witness) => game.is_witness(&witness, &change),
    });
    json!({"seconds": seconds, "effect": effect, "nullity": nullity, "megabytes": peak_megabytes()})
}

fn laid_out(kind: &str, side: usize, m: u32) -> Game {
    let layout = match kind {
        "hexagon" => Layout::regular(LayoutKind::Hexagon, side),
        "cube" => Layout::regular(LayoutKind::Cube, side),
        _ => {
            let tenths = random_grid(modulus(10), Size::new(side, side), 0);
            let holes = |row| (0..side).filter(|&col| tenths.get(row, col) == 0).collect();
            let holes: Vec<Vec<_>> = (0..side).map(holes).collect();
            Layout::with_holes(tenths.size(), holes.iter().map(Vec::as_slice))
        }
    };
    Game::on(&Arc::new(layout).into(), modulus(m), Wrap::Flat, Moves::cross()).unwrap()
}

/// The time includes making the game.
fn some_solution(game: impl Fn() -> Game) -> Value {
    let change = solvable_change(&game());
    let (seconds, reach) = best_of_three(|budget| game().solve(&change, budget).unwrap());
    assert!(matches!(reach, Reach::Pattern(pattern) if game().effect(&pattern) == change));
    json!({"seconds": seconds, "cells": change.cols(), "megabytes": peak_megabytes()})
}

fn slowest_proof(game: &Game) -> Value {
    let seconds = (0..100).map(|seed| {
        let change = game.effect(&random_grid(game.modulus(), game.pattern_size(), seed));
        let (seconds, found) = best_of_three(|budget| shortest_presses(game, &change, budget));
        assert!(matches!(found, Ok(Presses::Found(solution)) if solution.is_optimal()));
        seconds
    });
    json!({"seconds": seconds.fold(0.0, f64::max), "cells": game.size().area()})
}

fn search(game: &Game, change: &Grid, effort: Effort) -> Value {
    let budget = &mut Budget::new(effort);
    let (seconds, Ok(Presses::Found(solution))) = timed(|| shortest_presses(game, change, budget))
    else {
        panic!("the change can be made");
    };
    assert_eq!(game.effect(&solution.pattern), *change);
    json!({"seconds": seconds, "count": solution.count(), "at_least": solution.at_least, "megabytes": peak_megabytes()})
}

/// Linux alone reports it this way.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}

/// The search, beside a slice of the plain way: visiting every solution in Gray-code order.
fn fewest(game: &Game) -> Value {
    const SLICE: u32 = 24;
    let change = solvable_change(game);
    let (seconds, Ok(Presses::Found(solution))) =
        best_of_three(|budget| shortest_presses(game, &change, budget))
    else {
        panic!("the change can be made");
    };
    let words = |entries: Vec<u32>| {
        entries
            .chunks(64)
            .map(|bits| bits.iter().fold(0, |word, &bit| word << 1 | u64::from(bit)))
            .collect::<Vec<_>>()
    };
    let quiet = game.quiet_basis(&mut Budget::default()).unwrap().expect("the game is singular");
    let basis: Vec<_> = (0..quiet.rows()).map(|row| words(quiet.row(row).collect())).collect();
    let (slice, lightest) =
        timed(|| gray_walk(words(solution.pattern.entries().collect()), &basis, 1 << SLICE));
    assert!(u64::from(lightest) >= solution.at_least);
    json!({"seconds": seconds, "optimal": solution.is_optimal(), "walk": slice * f64::from(1 << (basis.len() as u32 - SLICE))})
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
fn gray_walk(mut pattern: Vec<u64>, basis: &[Vec<u64>], steps: u64) -> u32 {
    let mut lightest = u32::MAX;
    for step in 1..steps {
        let mut weight = 0;
        for (word, flip) in pattern.iter_mut().zip(&basis[step.trailing_zeros() as usize]) {
            *word ^= flip;
            weight += word.count_ones();
        }
        lightest = lightest.min(weight);
    }
    lightest
}

fn operations(m: u32, rows: usize, allowed: Allowed, count: u64) -> Value {
    let runs: Vec<_> = (0..count)
        .map(|seed| {
            let matrix = random_grid(modulus(m), Size::new(rows, 2 * rows), seed);
            timed(|| {
                match shortest_operations(&matrix, allowed, Form::Reduced, &mut Budget::default())
                    .unwrap()
                {
                    Reduction::Found(route) => route.is_optimal(),
                    Reduction::Impossible(_) => true,
                }
            })
        })
        .collect();
    json!({"seconds": runs.iter().map(|run| run.0).fold(0.0, f64::max), "proven": runs.iter().filter(|run| run.1).count()})
}

fn census(game: &Game, effort: Effort) -> Value {
    let budget = &mut Budget::new(effort);
    let (seconds, counts) = timed(|| Census::take(game, budget).unwrap().counts(budget).unwrap());
    let boards: num_bigint::BigUint = counts.iter().sum();
    assert_eq!(boards, game.reachable_count(budget).unwrap());
    let boards = u64::try_from(boards).unwrap();
    json!({"seconds": seconds, "boards": boards, "diameter": counts.len() - 1, "megabytes": peak_megabytes()})
}

fn random_table(m: u32, cells: usize, moves: usize) -> Game {
    let weights = random_grid(modulus(m), Size::new(moves, cells), 0);
    let moves = (0..moves).map(|index| weights.row(index).enumerate().collect()).collect();
    Game::new(modulus(m), Size::new(1, cells), Wrap::Flat, Moves::Table { moves, numbered: true })
}

fn hardest(game: &Game) -> Value {
    let (seconds, hardest) = best_of_three(|budget| hardest_alone(game, budget).unwrap());
    let diameter = hardest.expect("the nullity is at most 2").presses;
    json!({"seconds": seconds, "diameter": diameter, "megabytes": peak_megabytes()})
}

fn main() {
    let cross = |m, side, wrap| square_game(m, side, wrap, Moves::cross());
    let answer = match serde_json::from_str(&std::env::args().nth(1).expect("a job"))
        .expect("a job, as JSON")
    {
        Job::Solve { m, side, file } => transform(m, side, &file, |change, budget| {
            match cross(m, side, Wrap::Flat).solve(change, budget).unwrap() {
                Reach::Pattern(pattern) => pattern,
                Reach::Witness(_) => panic!("the change can be made"),
            }
        }),
        Job::Rref { m, side, file } => transform(m, side, &file, |matrix, budget| {
            rref(matrix, budget).unwrap().expect("the modulus is prime")
        }),
        Job::Exact { what, rows } => exact(&what, &rational(&rows)),
        Job::Careful { rows } => {
            json!({"seconds": rows.iter().map(|rows| careful(rational(rows))).fold(0.0, f64::max)})
        }
        Job::Large { m, side, torus, moves } => {
            let moves = match moves.as_str() {
                "cross" => Moves::cross(),
                "square" => Moves::square(),
                "knight" => Moves::knight(),
                other => panic!("there are no moves called {other}"),
            };
            large(&square_game(m, side, if torus { Wrap::Torus } else { Wrap::Flat }, moves))
        }
        Job::Layout { kind, side } => some_solution(|| laid_out(&kind, side, 2)),
        Job::Hover { kind, side, m } => slowest_proof(&laid_out(&kind, side, m)),
        Job::Fewest { side } => fewest(&cross(2, side, Wrap::Flat)),
        Job::Proofs { side } => slowest_proof(&cross(2, side, Wrap::Flat)),
        Job::Search { side, random, effort } => {
            let game = cross(2, side, Wrap::Flat);
            let all_on = Grid::filled(game.modulus(), game.size(), 1);
            search(&game, &if random { solvable_change(&game) } else { all_on }, effort)
        }
        Job::Operations { m, rows, sweep, count } => operations(
            m,
            rows,
            Allowed { swap: true, scale: !sweep, add: true, combine: !sweep },
            count,
        ),
        Job::Effect { side, times } => {
            let game = cross(2, side, Wrap::Torus);
            let pattern = solvable_change(&game);
            json!({"seconds": best_of_three(|budget| game.effect_times(&pattern, &times.into(), budget).unwrap()).0})
        }
        Job::Survey { side } => {
            json!({"seconds": best_of_three(|budget| survey(modulus(2), Size::new(side, side), Wrap::Flat, &Moves::cross(), budget).unwrap()).0})
        }
        Job::Census { side } => census(&cross(2, side, Wrap::Flat), Effort::MIN),
        Job::Table { m, cells, moves } => census(&random_table(m, cells, moves), Effort::MAX),
        Job::Hardest { side } => hardest(&cross(2, side, Wrap::Flat)),
    };
    println!("{answer}");
}
