//! The list of games, or of a notebook's tasks, and the words that introduce a task.

use super::action::Action;
use super::document::Document;
use super::games::Variant;
use crate::diagnostic::Lines;
use crate::eval::Analysis;
use crate::syntax::tree::StatementKind;

pub struct Menu {
    pub title: String,
    pub entries: Vec<Entry>,
    pub selected: usize,
    /// The game of each entry. The menu of a notebook has none.
    pub games: Vec<Variant>,
    /// A message that is shown until the next action, in place of the prose.
    pub notice: Option<String>,
}

pub struct Entry {
    pub title: String,
    pub detail: String,
    pub prose: String,
}

impl Menu {
    pub fn of_games(games: Vec<Variant>, selected: usize) -> Self {
        let entries = games.iter().map(game_entry).collect();
        Self { title: "puz: choose a game".into(), entries, selected, games, notice: None }
    }

    pub fn of_tasks(document: &Document, selected: usize) -> Self {
        let lines = Lines::new(&document.analysis.notebook.text);
        let entry = |&task: &usize| task_entry(&document.analysis, &lines, task);
        let entries: Vec<_> = document.tasks().iter().map(entry).collect();
        let selected = selected.min(entries.len().saturating_sub(1));
        let title = format!("{}: choose a task", document.name());
        let notice =
            "this notebook has errors, so a task may be missing here; `puz check` shows them";
        let notice = document.analysis.has_errors().then(|| notice.into());
        Self { title, entries, selected, games: Vec::new(), notice }
    }

    /// Whether the selected entry is now to be played.
    pub fn act(&mut self, action: Action) -> bool {
        self.notice = None;
        match (action, self.games.get_mut(self.selected)) {
            (Action::Choose, _) => return true,
            (Action::Nth(index), _) if index < self.entries.len() => {
                self.selected = index;
                return true;
            }
            (Action::Move(down, 0), _) => {
                self.selected =
                    self.selected.saturating_add_signed(down).min(self.entries.len() - 1);
            }
            (Action::Move(..), Some(Variant { game, .. })) if !game.is_resizable() => {
                self.notice = Some(format!("{} has only one size", game.title()));
            }
            (Action::Move(_, right), Some(game)) => game.grow(right.signum()),
            (Action::More, Some(game)) => game.modulus = game.modulus.saturating_add(1),
            (Action::Less, Some(game)) => game.modulus = (game.modulus - 1).max(2),
            _ => {}
        }
        if let Some(game) = self.games.get(self.selected) {
            self.entries[self.selected] = game_entry(game);
        }
        false
    }
}

fn game_entry(variant @ &Variant { game, modulus, .. }: &Variant) -> Entry {
    let detail = format!("{}, {modulus} colours", variant.extent());
    Entry { title: game.title().into(), detail, prose: game.rules(modulus).into() }
}

fn task_entry(analysis: &Analysis, lines: &Lines, task: usize) -> Entry {
    let exercise = analysis.exercise_at(task);
    let title = match exercise.map(|exercise| (&exercise.id, &exercise.title)) {
        Some((Some(id), Some(title))) => format!("Exercise {id}: {title}"),
        Some((Some(id), None)) => format!("Exercise {id}"),
        Some((None, Some(title))) => format!("Example: {title}"),
        _ => format!("Line {}", lines.position(analysis.statements()[task].span.start).0),
    };

    let question = analysis.playable_question(task).expect("it is playable");
    let start = question.start().expect("it is playable");
    let verb = if question.as_solve().is_some() { "solve" } else { "reduce" };
    let work = analysis.task(task).and_then(|task| task.work.as_ref());
    let state = if work.is_some_and(|work| !work.items.is_empty()) { ", has work" } else { "" };
    let detail =
        format!("{verb} {}, {}{state}", question.look().geometry_for(start.size()), start.ring());

    let body = &analysis.statements()[exercise.map_or(task, |exercise| exercise.heading)..task];
    let prose = body.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Prose(line) => Some(line.replace(['$', '`'], "").replace("**", "")),
        _ => None,
    });
    Entry { title, detail, prose: prose.collect::<Vec<_>>().join(" ") }
}
