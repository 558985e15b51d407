//! A handout as a page that takes answers. Its forms hold no hint of those: they depend on the text
//! of a question, and never on its value.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::compose::Composer;
use super::kind::Kind;
use super::model::Figure;
use super::play;
use crate::algebra::{Grid, Ring};
use crate::board::{Geometry, Look, Symbols};
use crate::eval::{self, Question};
use crate::syntax::print::Literal;
use crate::syntax::tree::{Expr, ExprKind, Sought, Task, TaskKind};

/// The kind of answer that each `find E` takes, by the id of its exercise.
///
/// It is told from the master, since a handout may say no more than `find ?`.
pub type Kinds = HashMap<String, Wanted>;

#[derive(Clone, Copy, Serialize)]
pub struct Wanted {
    kind: Option<Kind>,
    board: bool,
}

impl Composer<'_> {
    #[cfg(feature = "cli")]
    pub fn kinds(&self) -> Kinds {
        let wanted = |index| {
            let TaskKind::Find(expr) = &self.analysis.task(index)?.kind else { return None };
            let (kind, board) =
                (Kind::of(self.analysis, index, expr), self.is_board(index, expr, None));
            Some((self.analysis.exercise_id(index)?.to_owned(), Wanted { kind, board }))
        };
        self.analysis.exercises.iter().filter_map(|exercise| wanted(exercise.task?)).collect()
    }

    /// The type `Question` of the script.
    pub fn form(&self, index: usize, task: &Task, kinds: &Kinds) -> Value {
        let id = self.analysis.exercise_id(index).unwrap_or_default();
        let settings = self.analysis.settings_at(index);
        let ring = settings.ring_if_set().ok().flatten();
        let modulus = ring.and_then(Ring::modulus);
        let mut form = match (&task.kind, self.analysis.question(index)) {
            (TaskKind::Solve { .. }, question) => {
                let solve = question.and_then(Question::as_solve).filter(|_| task.justify);
                let witness = solve.and_then(|it| blank(&it.board, &it.look.for_counts()));
                json!({ "task": "solve", "justify": task.justify, "board": witness })
            }
            (TaskKind::Reduce { .. }, _) => json!({ "task": "reduce" }),
            (TaskKind::Explain, _) => json!({ "task": "explain" }),
            (kind, _) => {
                let geometry = settings.own_geometry().or_else(|| self.holes_at_hand(index));
                let board = geometry.zip(modulus).and_then(|(geometry, modulus)| {
                    let size = Some(geometry.size).filter(|it| it.area() <= play::MOST_MOVES)?;
                    blank(&Grid::zeros(modulus, size), &settings.look_of(&geometry))
                });
                let name = |place: usize| kind.unknowns().get(place).map(|it| &it.name.value);
                let unknown = |(place, kind): (_, Sought)| json!({ "name": name(place), "kind": kind.word() });
                let unknowns: Vec<_> = kind.sought().into_iter().enumerate().map(unknown).collect();
                json!({ "task": "find", "wanted": kinds.get(id), "unknowns": unknowns, "board": board })
            }
        };
        let look = Look { symbols: settings.symbols.clone(), ..Look::default() };
        form["symbols"] = ring.and_then(|ring| look.symbols_for(ring)).map(Symbols::all).into();
        form["modulus"] = modulus.map(|it| it.get()).into();
        form["id"] = id.into();
        form
    }

    /// The latest board with holes that a task rests on, or its exercise if the task is hidden.
    fn holes_at_hand(&self, task: usize) -> Option<Geometry> {
        let (analysis, statements) = (self.analysis, self.analysis.statements());
        let is_hidden = statements[task].expressions().is_empty();
        let is_beside = |&index: &usize| {
            index == task || is_hidden && analysis.exercise_id(index) == analysis.exercise_id(task)
        };
        let sources = analysis.notebook.resolution().sources_of((0..=task).filter(is_beside));
        sources.into_iter().rev().find_map(|index| {
            let mut parts = Vec::new();
            for expr in statements[index].expressions() {
                expr.walk(&mut |part| parts.push(part));
            }
            let has_holes =
                |it: &&Expr| matches!(&it.kind, ExprKind::Grid(grid) if grid.has_holes());
            parts.into_iter().filter(has_holes).find_map(|literal| {
                match analysis.value_of(index, literal, self.solver).ok()?? {
                    eval::Value::Grid(grid) => {
                        Some(grid.geometry()).filter(|it| it.layout.is_some())
                    }
                    _ => None,
                }
            })
        })
    }
}

/// The type `Blank` of the script: a board like this one to fill in, unless it is too large.
fn blank(board: &Grid, look: &Look) -> Option<Value> {
    let zeros = Grid::zeros(board.modulus(), board.size());
    let zeros_written = Literal::board(&zeros, &look.for_counts()).inline();
    let mut picture = play::picture(&Figure::board(zeros, look))?;
    picture["zeros"] = zeros_written.into();
    Some(picture)
}
