//! Which statements of a handout make up each exercise's question.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::master::Exercise;
use crate::eval::{Meaning, Notebook};
use crate::render::disclosure::Plan;
use crate::syntax::tree::{Setting, SettingKind, Statement, StatementKind, TaskKind};

/// The settings that are rules of the game, and so are part of a question.
const RULES: [SettingKind; 6] = {
    use SettingKind::{Goal, Modulus, Moves, RowOps, Size, Symbols};
    [Modulus, Size, Moves, Goal, RowOps, Symbols]
};

/// One kind of handout that students may hold.
pub struct Layout {
    pub plan: Plan,
    /// For each exercise, what its question rests on, beside its heading and its task.
    pub ingredients: Vec<Vec<Ingredient>>,
}

/// What a statement sets, until another sets it again. A submission is matched with its handout
/// slot by slot, since a student's own lines move every statement below them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// With its place in [`RULES`].
    Rule(usize),
    MoveSet(String),
    Name(String),
}

/// Indices are the master's.
pub enum Ingredient {
    /// With the statement that has set it by then in the handout, if any has.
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
}

/// A line that cannot be read sets nothing, since it may be a sentence such as "Let b be a board".
fn slots_set_by(statement: &Statement) -> Vec<Slot> {
    match &statement.kind {
        StatementKind::Declaration(declaration) => vec![Slot::Name(declaration.name.value.clone())],
        StatementKind::Setting(setting) => {
            let rule = RULES.iter().position(|&kind| statement.sets() == Some(kind));
            let name = match setting {
                Setting::Moves { name: Some(name), .. } => Some(Slot::MoveSet(name.value.clone())),
                _ => None,
            };
            rule.map(Slot::Rule).into_iter().chain(name).collect()
        }
        _ => Vec::new(),
    }
}

impl Layout {
    pub fn new(notebook: &Notebook, plan: Plan, exercises: &[Exercise]) -> Self {
        let statements = notebook.tree.statements.iter().enumerate();
        let handout = History::of(statements.filter(|&(index, _)| plan.keeps(index)));
        let ingredients = exercises.iter().map(|it| ingredients(notebook, &plan, &handout, it));
        Self { ingredients: ingredients.collect(), plan }
    }
}

/// A question rests on the rules, on what its task uses, and on whatever the exercise declares or
/// shows, since its prose may speak of that.
fn ingredients(
    notebook: &Notebook,
    plan: &Plan,
    handout: &History,
    exercise: &Exercise,
) -> Vec<Ingredient> {
    let (statements, resolution) = (&notebook.tree.statements, notebook.resolution());
    let body = (exercise.heading..=exercise.task).filter(|&index| {
        plan.keeps(index) && !matches!(statements[index].kind, StatementKind::Check(_))
    });
    let mut slots: BTreeSet<_> =
        body.clone().flat_map(|index| slots_set_by(&statements[index])).collect();
    let is_explain = matches!(&statements[exercise.task].kind,
        StatementKind::Task(task) if matches!(task.kind, TaskKind::Explain));
    let rules = if is_explain { &[] } else { &RULES[..] };
    slots.extend((0..rules.len()).map(Slot::Rule));
    let setters = rules.iter().filter_map(|&kind| resolution[exercise.task].in_force(kind));
    for source in resolution.sources_of(body.clone().chain(setters)) {
        slots.extend(resolution[source].uses.iter().filter_map(|used| {
            let name = notebook.text[used.span.range()].nfc().collect();
            match used.meaning {
                Meaning::Local(_) => None,
                // A student is free to use a name that the handout does not have.
                Meaning::Declared(declaration) if !plan.keeps(declaration) => None,
                Meaning::MoveSet(_) => Some(Slot::MoveSet(name)),
                _ => Some(Slot::Name(name)),
            }
        }));
    }
    let in_force = slots.into_iter().map(|slot| {
        let setter = handout.in_force(&slot, exercise.task);
        Ingredient::InForce(slot, setter)
    });
    let shows = body.filter(|&index| matches!(statements[index].kind, StatementKind::Show(_)));
    in_force.chain(shows.map(Ingredient::Shown)).collect()
}
