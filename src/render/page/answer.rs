//! Answers and work as sentences and step-by-step strips.

use super::model::{Block, Figure, Inline, Panel, Phrase};
use super::notation;
use crate::algebra::Grid;
use crate::board::Look;
use crate::eval::{
    Answer, Detail, GridValue, Length, Question, SolveQuestion, Step, Value, why_irreducible,
};
use crate::puzzle::methods::{self, Ending, Worked};
use crate::puzzle::rowops::Reduction;
use crate::puzzle::shortest::Presses;
use crate::render::drawing::Style;
use crate::syntax::tree::Spanned;
use crate::wording::{clipped, counted};

/// A strip has at most so many steps, and so many cells in all.
const STRIP_STEPS: usize = 24;
const STRIP_CELLS: usize = 1500;
const OPERATIONS_LISTED: usize = 200;
const LONGEST_OPERATION: usize = 200;

pub fn start_figure(question: &Question) -> Option<Figure> {
    match question {
        Question::Solve(solve) => Some(Figure::board(solve.board.clone(), &solve.look)),
        Question::Reduce(reduce) => Some(matrix_figure(&reduce.matrix)),
        _ => None,
    }
}

/// A board that is written in symbols keeps them while it is reduced.
fn matrix_figure(GridValue { grid, bar, look, .. }: &GridValue) -> Figure {
    match look.symbols_for(grid.ring()) {
        Some(symbols) if bar.is_none() => {
            Figure::board(grid.clone(), &Look { symbols: symbols.clone(), ..Look::default() })
        }
        _ => Figure::new(grid.clone(), Style::Matrix { bar: *bar }),
    }
}

pub fn goal_panel(solve: &SolveQuestion) -> Option<Panel> {
    Some(Figure::board(solve.pictured_goal()?.clone(), &solve.look).captioned("goal"))
}

pub fn answer_blocks(answer: &Answer, show: impl Fn(&Value) -> Phrase) -> Vec<Block> {
    match answer {
        Answer::Presses(solve, presses) => match &**presses {
            Presses::Found(solution) => pattern_blocks(solve, &solution.pattern, answer.length()),
            Presses::Impossible { witness } => witness_blocks(solve, witness),
        },
        Answer::Worked(solve, worked) => worked_blocks(solve, worked),
        Answer::Reduction(reduce, reduction) => match &**reduction {
            Reduction::Found(route) if route.operations.is_empty() => {
                vec![Block::sentence("It is in that form already.")]
            }
            Reduction::Found(route) => {
                let steps: Vec<_> = route.operations.iter().cloned().map(Step::Operation).collect();
                let known = answer.length().filter(|_| answer.was_searched());
                let mut blocks =
                    vec![Block::sentence(length(route.count(), "row operation", known) + ".")];
                match strip(&Question::Reduce(reduce.clone()), &steps.iter().collect::<Vec<_>>()) {
                    Some(strip) => blocks.push(strip),
                    None => {
                        let operations: Vec<_> = route
                            .operations
                            .iter()
                            .take(OPERATIONS_LISTED)
                            .map(|operation| clipped(&operation.to_string(), LONGEST_OPERATION))
                            .collect();
                        let more =
                            if route.operations.len() > OPERATIONS_LISTED { "; …" } else { "" };
                        let result =
                            Figure { grid: route.result.clone(), ..matrix_figure(&reduce.matrix) };
                        blocks.push(Block::Line(vec![Inline::Code(operations.join("; ") + more)]));
                        blocks.push(Block::Strip(vec![result.captioned("result")]));
                    }
                }
                blocks
            }
            Reduction::Impossible(obstacle) => {
                impossible(&why_irreducible(*obstacle, reduce.matrix.grid.ring()))
            }
        },
        Answer::Value(value) => vec![Block::Line(show(value))],
        Answer::Values(values) => {
            let line = |(name, value): &(String, Value)| {
                let label = [Inline::name(name), Inline::equals()];
                label.into_iter().chain(show(value)).collect()
            };
            vec![Block::Values(values.iter().map(line).collect())]
        }
        Answer::Undefined(why) => impossible(why),
    }
}

/// `None` for work that is better shown as it was written.
pub fn work_blocks(question: &Question, steps: &[Spanned<Step>]) -> Option<Vec<Block>> {
    let steps: Vec<_> = steps
        .iter()
        .map(|step| &step.value)
        .filter(|step| !matches!(step, Step::Checkpoint(_)))
        .collect();
    match steps[..] {
        [] | [Step::Claim { witness: None }] => None,
        _ if steps.iter().any(|step| matches!(step, Step::Slip(_))) => None,
        [Step::Claim { witness: Some(witness) }] => Some(vec![Block::Line(vec![
            Inline::text("Impossible, with the witness "),
            Inline::Figure(Figure::counts(witness.clone(), question.look())),
        ])]),
        [Step::Pattern(pattern)] => Some(vec![Block::Strip(vec![
            Figure::counts(pattern.clone(), question.look()).captioned("presses"),
        ])]),
        _ => strip(question, &steps).map(|strip| vec![strip]),
    }
}

/// The board or matrix after each step, unless that is too much to take in.
fn strip(question: &Question, steps: &[&Step]) -> Option<Block> {
    let start = start_figure(question)?;
    if steps.len() > STRIP_STEPS || (steps.len() + 1) * start.grid.size().area() > STRIP_CELLS {
        return None;
    }
    let mut grid = start.grid.clone();
    let mut panels = vec![start.clone().captioned("")];
    for (place, step) in steps.iter().enumerate() {
        step.apply(question, &mut grid);
        let mut figure = Figure { grid: grid.clone(), ..start.clone() };
        let arrow = match (step, question) {
            (&&Step::Press { index, times }, Question::Solve(solve)) => {
                figure.chosen.extend(
                    solve
                        .game
                        .has_move_for_each_cell()
                        .then_some((index / grid.cols(), index % grid.cols())),
                );
                let times = if times == 1 { String::new() } else { format!("^{times}") };
                Inline::Code(clipped(&solve.moves.name_of(index), 20) + &times)
            }
            (Step::Operation(operation), _) => {
                if place + 1 == steps.len() && question.is_goal(&grid) {
                    let pivot = |row| Some((row, grid.leading_column(row)?));
                    figure.chosen.extend((0..grid.rows()).filter_map(pivot));
                }
                match grid.modular() {
                    Some(_) => Inline::Code(operation.to_string()),
                    None => Inline::Math(notation::row_operation(operation)),
                }
            }
            _ => Inline::Code(counted(step.length(), "press")),
        };
        panels.push(Panel { arrow: Some(arrow), ..figure.captioned("") });
    }
    Some(Block::Strip(panels))
}

fn pattern_blocks(solve: &SolveQuestion, pattern: &Grid, known: Option<Length>) -> Vec<Block> {
    if pattern.is_zero() {
        return vec![Block::sentence("It is at the goal already.")];
    }
    let count = length(pattern.sum(), "press", known);
    let as_pattern = || {
        Block::Strip(vec![
            Figure::counts(pattern.clone(), &solve.look)
                .captioned("how often each move is pressed"),
        ])
    };
    if pattern.weight() > STRIP_STEPS as u64 {
        return vec![Block::sentence(count + "."), as_pattern()];
    }
    let pressed = pattern.entries().enumerate().filter(|&(_, times)| times != 0);
    let steps: Vec<_> =
        pressed.map(|(index, times)| Step::Press { index, times: times.into() }).collect();
    let mut blocks = vec![Block::Line(vec![
        Inline::Text(count + ": "),
        Inline::Code(solve.press_lines(pattern, Detail::Whole).join("; ")),
    ])];
    // A method has shown its own steps.
    if known.is_some() {
        blocks.push(
            strip(&Question::Solve(solve.clone()), &steps.iter().collect::<Vec<_>>())
                .unwrap_or_else(as_pattern),
        );
    }
    blocks
}

fn length(count: u64, noun: &str, known: Option<Length>) -> String {
    counted(count, noun)
        + &match known {
            Some(length) if length.is_proven() => ", the fewest possible".to_owned(),
            Some(length) => format!(", the best found (at least {} are needed)", length.at_least),
            None => String::new(),
        }
}

fn worked_blocks(solve: &SolveQuestion, worked: &Worked) -> Vec<Block> {
    let mut blocks = Vec::new();
    for note in &worked.working {
        let figure = match &note.figure {
            Some(methods::Figure::Board(grid)) => Figure::board(grid.clone(), &solve.look),
            Some(methods::Figure::Pattern(grid)) => Figure::counts(grid.clone(), &solve.look),
            Some(methods::Figure::Matrix { grid, bar }) => {
                Figure::new(grid.clone(), Style::Matrix { bar: *bar })
            }
            None => {
                blocks.push(Block::sentence(sentence(&note.caption)));
                continue;
            }
        };
        match (blocks.last_mut(), figure.captioned(&note.caption)) {
            (Some(Block::Strip(panels)), panel) => panels.push(panel),
            (_, panel) => blocks.push(Block::Strip(vec![panel])),
        }
    }
    blocks.extend(match &worked.ending {
        Ending::Solved(pattern) => pattern_blocks(solve, pattern, None),
        Ending::Impossible { witness } => witness_blocks(solve, witness),
        Ending::Stuck { why, solvable } => {
            let state =
                if *solvable { "can be solved in another way" } else { "cannot be solved at all" };
            vec![Block::sentence(format!("Stuck: {why}. The board {state}."))]
        }
    });
    blocks
}

fn witness_blocks(solve: &SolveQuestion, witness: &Grid) -> Vec<Block> {
    vec![
        Block::sentence(
            "Impossible. Weigh each cell by this witness and add up: no move changes the sum, and the goal has another.",
        ),
        Block::Strip(vec![Figure::counts(witness.clone(), &solve.look).captioned("witness")]),
    ]
}

fn impossible(why: &str) -> Vec<Block> {
    vec![Block::sentence(format!("Impossible: {why}."))]
}

/// A caption that opens with a plain word gets a capital, and one that opens with a name does not.
fn sentence(caption: &str) -> String {
    let opens_with_word = caption
        .split([' ', ','])
        .next()
        .is_some_and(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase()));
    match caption.split_at_checked(1).filter(|_| opens_with_word) {
        Some((first, rest)) => format!("{}{rest}.", first.to_uppercase()),
        None => format!("{caption}."),
    }
}
