//! What the page's script is told of a task: its rules, and nothing of its solution.

use serde_json::{Value, json};

use super::model::{DRAWN_SIDE, Figure};
use crate::algebra::{Grid, Modulus};
use crate::board::{Point, Symbols};
use crate::eval::Question;
use crate::puzzle::rowops::{Allowed, Form};
use crate::render::drawing::{Scene, Tile};

/// The most moves, and cells changed by them all, in the table of a board that can be played.
pub const MOST_MOVES: usize = DRAWN_SIDE * DRAWN_SIDE;
const MOST_CHANGES: usize = 20_000;
/// The memory of the largest matrix that can be played, which only long fractions pass.
const MOST_BYTES: usize = 256 << 10;

/// What becomes of the steps that a reader makes on a board.
#[derive(Clone, Copy)]
pub enum Mode {
    /// The page keeps them, for the reader to copy.
    Page,
    /// They are a student's answer, which the page hands in.
    Answer,
    /// An editor writes them into the task that has this index.
    Written(usize),
    /// They are only tried out, since a worked example must stay as it is.
    Practice,
    /// They are refused, for this reason.
    Locked(&'static str),
}

/// How a task is played.
pub struct Terms {
    pub mode: Mode,
    pub optimal: bool,
    pub justify: bool,
    /// Whether the page shows what each step leads to. If not, it only lists the steps.
    pub previews: bool,
    /// Whether the reader types the matrix after each row operation.
    pub typed: bool,
}

/// The type `Picture` of the script, or `None` if the grid is too large to draw cell by cell.
pub fn picture(figure: &Figure) -> Option<Value> {
    let ring = figure.grid.ring();
    figure.is_drawn().then(|| {
        json!({
            "modulus": ring.modulus().map(Modulus::get), "cols": figure.grid.cols(),
            "symbols": figure.look.symbols_for(ring).map(Symbols::all),
            "scene": figure.draw(DRAWN_SIDE, |drawing| drawing.scene()).as_ref().map(scene),
        })
    })
}

/// The type `Game` of the script, or `None` if the task is too large to play.
pub fn game(question: &Question, start: &Figure, terms: Terms) -> Option<Value> {
    let mut game = picture(start).filter(|_| start.grid.bytes() <= MOST_BYTES)?;
    let entries = |grid: &Grid| grid.entries().collect::<Vec<_>>();
    let rules = match question {
        Question::Solve(solve) => {
            let count = solve.game.move_count();
            let mut changes = 0;
            let moves = (0..count).map(|index| {
                let touched = if terms.previews { solve.game.touched(index) } else { Vec::new() };
                changes += touched.len();
                (count <= MOST_MOVES && changes <= MOST_CHANGES).then_some(touched)
            });
            let moves: Vec<_> = moves.collect::<Option<_>>()?;
            let names: Vec<_> = (0..count).map(|index| solve.moves.name_of(index)).collect();
            json!({
                "kind": "solve", "moves": moves, "names": (!solve.moves.labels().is_empty()).then_some(names),
                "onCells": solve.game.has_move_for_each_cell(),
                "goal": (!solve.game.has_any_goal()).then(|| entries(&solve.goal)),
            })
        }
        Question::Reduce(reduce) => {
            let Allowed { swap, scale, combine, .. } = reduce.allowed;
            json!({
                "kind": "reduce", "reduced": reduce.form == Form::Reduced, "bar": reduce.matrix.bar,
                "swap": swap, "scale": scale, "combine": combine, "justify": terms.justify,
                "typed": terms.typed,
            })
        }
        _ => return None,
    };
    game.as_object_mut()?.extend(rules.as_object()?.clone());
    game["optimal"] = terms.optimal.into();
    game["previews"] = (terms.previews && !terms.typed).into();
    game["start"] = match start.grid.modular() {
        Some(grid) => entries(grid).into(),
        None => start.grid.entries().map(|entry| entry.to_string()).collect(),
    };
    match terms.mode {
        Mode::Page => game["copies"] = true.into(),
        Mode::Answer => {}
        Mode::Written(statement) => game["statement"] = statement.into(),
        Mode::Practice => game["practice"] = true.into(),
        Mode::Locked(reason) => game["locked"] = reason.into(),
    }
    Some(game)
}

/// The type `Scene` of the script, in hundredths of a cell.
fn scene(scene: &Scene) -> Value {
    const SCALE: f64 = 100.0;
    let point = |point: Point| [point.x, point.y].map(|length| (length * SCALE).round() as i64);
    let tile = match scene.tile {
        Tile::Square => "square",
        Tile::Hexagon => "hexagon",
        Tile::Circle => "circle",
    };
    json!({
        "tile": tile, "size": point(scene.size),
        "places": scene.places.iter().map(|place| point(place.centre)).collect::<Vec<_>>(),
        "lines": Scene::path(&scene.lines, SCALE), "heads": Scene::path(&scene.heads, SCALE),
        "names": scene.names.iter().map(|(name, centre)| json!([name, point(*centre)])).collect::<Vec<_>>(),
    })
}
