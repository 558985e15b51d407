//! The edits that are offered at a place. Each does exactly what its title says.

mod checkpoint;
pub(super) mod fixes;
mod shorten;
mod solution;
mod writing;

use super::cursor::{line_around, statement_on_line};
use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::eval::{Analysis, Solver, Step};
use crate::syntax::parse_work;
use crate::syntax::tree::{Braces, Spanned};
use writing::TaskWriter;

#[derive(Clone, Debug)]
pub struct Action {
    pub title: String,
    pub edits: Vec<Edit>,
    /// The diagnostic that it is a quick fix for.
    pub cures: Option<Diagnostic>,
}

impl Action {
    fn new(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), edits, cures: None }
    }

    fn curing(self, diagnostic: Option<&Diagnostic>) -> Self {
        Self { cures: diagnostic.cloned(), ..self }
    }
}

/// Puts the tool's whole answer into a task.
pub fn solution(analysis: &Analysis, solver: &Solver, statement: usize) -> Option<Action> {
    TaskWriter::at(analysis, solver, statement)?.solution()
}

/// Adds only the next step to a task's work.
pub fn hint(analysis: &Analysis, solver: &Solver, statement: usize) -> Option<Action> {
    TaskWriter::at(analysis, solver, statement)?.hint()
}

/// Adds a step to a task's work, if `written` is one press or one row operation of that task.
/// A worked example takes none.
pub fn add_step(
    analysis: &Analysis,
    solver: &Solver,
    statement: usize,
    written: &str,
) -> Option<Vec<Edit>> {
    let writer = TaskWriter::at(analysis, solver, statement)
        .filter(|writer| writer.end.is_some() && !analysis.is_worked_example(statement))?;
    let text = format!("{{\n{written}\n}}");
    let braces = Braces { span: Span::new(0, text.len()), closed: true };
    let work =
        parse_work(&text, braces, writer.task.kind.work_kind(), analysis.symbols_at(statement));
    let reading = writer.question.read(&work);
    match (&work.items[..], &reading.steps[..], reading.error) {
        ([item], [Spanned { value: Step::Press { .. } | Step::Operation(_), .. }], None) => {
            Some(writer.append(&[text[item.span.range()].to_owned()]))
        }
        _ => None,
    }
}

/// Fixes for the lines of a selection, then what can be done with the statement where it starts.
pub fn actions(analysis: &Analysis, solver: &Solver, selection: Span) -> Vec<Action> {
    let text = &analysis.notebook.text;
    let lines = line_around(text, selection.start).to(line_around(text, selection.end));
    let mut actions = fixes::within(analysis, lines);
    let Some(statement) = statement_on_line(analysis, selection.start) else { return actions };
    if let Some(writer) = TaskWriter::at(analysis, solver, statement) {
        actions.extend([writer.solution(), writer.finish(), writer.hint()].into_iter().flatten());
        actions.extend(writer.shorten());
        actions.extend(writer.textbook());
        actions.extend(writer.checkpoint(selection.start));
    }
    if let Some(edit) = analysis.result_edit(statement, solver) {
        let is_offered = actions.iter().any(|action| action.edits == [edit.clone()]);
        let is_stored = analysis.statements()[statement].stored.is_some();
        let title = if is_stored { "Refresh this result" } else { "Write this result" };
        actions.extend((!is_offered).then(|| Action::new(title, vec![edit])));
        let all = analysis.result_edits(solver);
        if all.len() > 1 && !analysis.has_pending() {
            actions.push(Action::new("Write all results", all));
        }
    }
    actions
}
