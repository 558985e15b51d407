//! The answers that go into a key.

use super::statement::Variant;
use crate::eval::Detail;
use crate::syntax::tree::StatementKind;

/// The tool's answer to the task at `index`, or else the master's own work.
pub fn answer_lines(variant: Variant, index: usize) -> Vec<String> {
    let Variant { master, analysis, solver } = variant;
    if let Some(question) = &analysis.evaluated[index].question
        && let Ok(Some(answer)) = analysis.best_answer(index, question, solver)
    {
        return answer.lines(Detail::Whole);
    }
    match &master.statements()[index].kind {
        StatementKind::Task(task) if let Some(work) = &task.work => {
            let own = master.without_asides(work.braces.inside());
            let lines = own.trim().lines();
            lines.map(|line| line.strip_prefix("  ").unwrap_or(line).to_owned()).collect()
        }
        _ => Vec::new(),
    }
}
