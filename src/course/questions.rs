//! Which statements make up an exercise's question.

use std::collections::{BTreeSet, HashMap};

use super::master::{Exercise, Role, names_in};
use crate::syntax::tree::{MoveSet, Setting, Statement, StatementKind, TaskKind};

const GAME_SETTINGS: [&str; 5] = ["mod", "size", "moves", "goal", "rowops"];

/// What a statement sets, until another sets it again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    Setting(&'static str),
    MoveSet(String),
    Name(String),
}

/// Something that a question rests on, beside its heading and its task. Indices are the master's.
pub enum Ingredient {
    /// With the statement that has set it by then in a handout, if any has.
    InForce(Slot, Option<usize>),
    /// A `show` that leads up to the task.
    Shown(usize),
}

/// Where each slot is set in a file.
pub struct History(HashMap<Slot, Vec<usize>>);

impl History {
    pub fn of<'a>(statements: impl Iterator<Item = (usize, &'a Statement)>) -> Self {
        let mut history = HashMap::<_, Vec<_>>::new();
        for (index, statement) in statements {
            for slot in slots_set_by(statement) {
                history.entry(slot).or_default().push(index);
            }
        }
        Self(history)
    }

    /// The statement that holds for a slot as the one at `index` starts.
    pub fn in_force(&self, slot: &Slot, index: usize) -> Option<usize> {
        let setters = self.0.get(slot)?;
        setters[..setters.partition_point(|&setter| setter < index)].last().copied()
    }

    /// These statements, with all that they use, directly or not.
    fn with_all_used(
        &self,
        statements: &[Statement],
        mut unvisited: Vec<usize>,
    ) -> BTreeSet<usize> {
        let mut visited = BTreeSet::new();
        while let Some(index) = unvisited.pop() {
            if visited.insert(index) {
                let used = slots_used_by(&statements[index]);
                unvisited.extend(used.iter().filter_map(|slot| self.in_force(slot, index)));
            }
        }
        visited
    }
}

fn slots_set_by(statement: &Statement) -> Vec<Slot> {
    let keyword = match &statement.kind {
        StatementKind::Declaration(declaration) => {
            return vec![Slot::Name(declaration.name.value.clone())];
        }
        StatementKind::Setting(Setting::Moves { name: Some(name), .. }) => {
            return vec![Slot::Setting("moves"), Slot::MoveSet(name.value.clone())];
        }
        StatementKind::Setting(Setting::Modulus(_)) => "mod",
        StatementKind::Setting(Setting::Size(..)) => "size",
        StatementKind::Setting(Setting::Moves { .. }) => "moves",
        StatementKind::Setting(Setting::Goal(_)) => "goal",
        StatementKind::Setting(Setting::RowOps(_)) => "rowops",
        _ => return Vec::new(),
    };
    vec![Slot::Setting(keyword)]
}

fn slots_used_by(statement: &Statement) -> Vec<Slot> {
    match &statement.kind {
        StatementKind::Setting(Setting::Moves { moves, .. }) => match &moves.value {
            MoveSet::Named(name) => vec![Slot::MoveSet(name.clone())],
            _ => Vec::new(),
        },
        _ => {
            let names = statement.expressions().into_iter().flat_map(names_in);
            names.map(|name| Slot::Name(name.to_owned())).collect()
        }
    }
}

/// A question rests on the settings, on what its task uses, and on whatever the exercise declares or
/// shows, since its prose may speak of that.
pub fn find_ingredients(statements: &[Statement], roles: &[Role], exercises: &mut [Exercise]) {
    let is_kept = |index: &usize| !roles[*index].dropped;
    let whole = History::of(statements.iter().enumerate());
    let handout = History::of(statements.iter().enumerate().filter(|(index, _)| is_kept(index)));
    for exercise in exercises {
        let body = (exercise.heading..=exercise.task).filter(is_kept);
        let mut slots: BTreeSet<_> =
            body.clone().flat_map(|index| slots_set_by(&statements[index])).collect();
        let is_explain = matches!(&statements[exercise.task].kind,
            StatementKind::Task(task) if matches!(task.kind, TaskKind::Explain));
        if !is_explain {
            slots.extend(GAME_SETTINGS.map(Slot::Setting));
        }
        let setters = slots.iter().filter_map(|slot| whole.in_force(slot, exercise.task));
        let used = whole.with_all_used(statements, body.clone().chain(setters).collect());
        slots.extend(used.into_iter().flat_map(|index| slots_used_by(&statements[index])));
        let in_force = slots.into_iter().map(|slot| {
            let setter = handout.in_force(&slot, exercise.task);
            Ingredient::InForce(slot, setter)
        });
        let shows = body.filter(|&index| matches!(statements[index].kind, StatementKind::Show(_)));
        exercise.ingredients = in_force.chain(shows.map(Ingredient::Shown)).collect();
        let sources = whole.with_all_used(statements, sources(statements, &whole, exercise));
        exercise.draws = sources.into_iter().filter(|&index| roles[index].random).collect();
    }
}

/// The statements that give an exercise its values. A `check` gives none, and the goal counts only
/// for `solve`.
fn sources(statements: &[Statement], history: &History, exercise: &Exercise) -> Vec<usize> {
    let body = exercise.heading..=exercise.task;
    let body = body.filter(|&index| !matches!(statements[index].kind, StatementKind::Check(_)));
    let is_solve = matches!(&statements[exercise.task].kind,
        StatementKind::Task(task) if matches!(task.kind, TaskKind::Solve { to: None, .. }));
    let goal = history.in_force(&Slot::Setting("goal"), exercise.task).filter(|_| is_solve);
    body.chain(goal).collect()
}
