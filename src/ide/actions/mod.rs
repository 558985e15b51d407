//! The edits that are offered at a place. Each does exactly what its title says.

mod checkpoint;
mod fixes;
mod shorten;
mod solution;
mod writing;

use super::cursor::{line_around, statement_on_line};
use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::eval::{Analysis, Solver};
use writing::Desk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// The cure for a diagnostic.
    Fix,
    /// The tool's whole answer to a task.
    Solution,
    /// Only the next step of that.
    Hint,
    Rewrite,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    pub edits: Vec<Edit>,
    pub cures: Option<Diagnostic>,
}

impl Action {
    fn new(kind: ActionKind, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), kind, edits, cures: None }
    }

    fn curing(self, diagnostic: Option<&Diagnostic>) -> Self {
        match diagnostic {
            Some(cured) => Self { kind: ActionKind::Fix, cures: Some(cured.clone()), ..self },
            None => self,
        }
    }
}

/// Fixes for the lines of a selection, then what can be done with the statement where it starts.
pub fn actions(analysis: &Analysis, solver: &Solver, selection: Span) -> Vec<Action> {
    let text = &analysis.notebook.text;
    let lines = line_around(text, selection.start).to(line_around(text, selection.end));
    let mut actions = fixes::within(analysis, lines);
    let Some(statement) = statement_on_line(analysis, selection.start) else { return actions };
    if let Some(desk) = Desk::at(analysis, solver, statement) {
        actions.extend(desk.solutions());
        actions.extend(desk.shorten());
        actions.extend(desk.textbook());
        actions.extend(desk.checkpoint(selection.start));
    }
    if let Some(edit) = analysis.result_edit(statement, solver) {
        let is_offered = actions.iter().any(|action| action.edits == [edit.clone()]);
        let is_stored = analysis.statements()[statement].stored.is_some();
        let title = if is_stored { "Refresh this result" } else { "Write this result" };
        actions.extend((!is_offered).then(|| Action::new(ActionKind::Rewrite, title, vec![edit])));
        let all = analysis.result_edits(solver);
        if all.len() > 1 && !analysis.evaluated.iter().any(|evaluated| evaluated.pending) {
            actions.push(Action::new(ActionKind::Rewrite, "Write all results", all));
        }
    }
    actions
}
