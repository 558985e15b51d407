//! The text of a task, with a round's steps as its work.

use super::round::Round;
use crate::algebra::Grid;
use crate::diagnostic::{Edit, Span, apply_edits};
use crate::eval::Step;
use crate::syntax::print::{Literal, append_work, replace_work, store_result};
use crate::syntax::tree::{Item, Spanned};

const LINE_WIDTH: usize = 78;
/// Opens each line of the work that was in the braces, when other work takes its place.
pub const EARLIER: &str = "# was: ";

/// What the task's extent should now hold. It is always made from the task as the round found it,
/// so that saving twice leaves nothing of the first time.
pub fn task_text(round: &Round) -> String {
    let text = &round.analysis.notebook.text;
    let statement = &round.analysis.statements()[round.statement];
    let region = statement.extent();
    // A result that the tool gave would be stale under a person's work.
    let edits = work_edit(round)
        .into_iter()
        .flat_map(|work| [work].into_iter().chain(store_result(text, statement, &[])));
    let within = |Edit { span, text }| {
        Edit::replace(Span::new(span.start - region.start, span.end - region.start), text)
    };
    apply_edits(&text[region.range()], edits.map(within).collect())
}

pub fn earlier_items(round: &Round) -> &[Spanned<Item>] {
    round.task().work.as_ref().map_or(&[], |work| &work.items)
}

/// The steps to add, if the work in the braces can stay as it is written.
fn appendable(round: &Round) -> Option<&[Step]> {
    // A grid alone is a press pattern, but with more after it, it would be a checkpoint.
    let is_lone_grid = round.question().as_solve().is_some()
        && matches!(earlier_items(round), [Spanned { value: Item::Grid(_), .. }]);
    round
        .added_steps()
        .filter(|_| round.inherited() > 0 && !is_lone_grid && round.claim().is_none())
}

fn work_edit(round: &Round) -> Option<Edit> {
    let (text, task) = (&round.analysis.notebook.text, round.task());
    if round.added_steps().is_some_and(<[Step]>::is_empty) {
        // Empty braces are the answer to a task that starts at its goal.
        return (round.is_over() && task.work.is_none()).then(|| replace_work(text, task, &[]));
    }
    if let Some(added) = appendable(round) {
        return Some(append_work(text, task, &work_lines(round, added)));
    }
    let earlier = earlier_items(round).iter().flat_map(|item| {
        text[item.span.range()].split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
    });
    let lines = work_lines(round, round.claim().map_or(round.steps(), std::slice::from_ref));
    let is_same = earlier.clone().eq(&lines);
    let comments = earlier.filter(|_| !is_same).map(|line| format!("{EARLIER}{line}"));
    Some(replace_work(text, task, &comments.chain(lines).collect::<Vec<_>>()))
}

/// Writes steps as lines of work, in the order in which they were played.
fn work_lines(round: &Round, steps: &[Step]) -> Vec<String> {
    let is_repeat = |first: &Step, second: &Step| match (first, second) {
        (Step::Press { index, .. }, Step::Press { index: other, times: 1 }) => index == other,
        _ => false,
    };
    let mut lines: Vec<String> = Vec::new();
    let mut is_in_presses = false;
    let look = round.question().look().for_counts();
    let counts = |grid: &Grid| Literal::board(grid, &look).inline();
    for run in steps.chunk_by(is_repeat) {
        match (&run[0], round.question().as_solve()) {
            (Step::Press { index, .. }, Some(solve)) => {
                let press = match run.iter().map(Step::length).sum::<u128>() {
                    1 => format!(" {}", solve.moves.name_of(*index)),
                    times => format!(" {}^{times}", solve.moves.name_of(*index)),
                };
                let has_room = |line: &&mut String| line.len() + press.len() <= LINE_WIDTH;
                match lines.last_mut().filter(|line| is_in_presses && has_room(line)) {
                    Some(line) => line.push_str(&press),
                    None => lines.push(format!("press{press}")),
                }
            }
            (Step::Pattern(pattern), _) => {
                lines.push(format!("press {}", counts(pattern)));
            }
            (Step::Operation(operation), _) => lines.push(operation.to_string()),
            (Step::Claim { witness: None }, _) => lines.push("impossible".into()),
            (Step::Claim { witness: Some(witness) }, _) => {
                lines.push(format!("impossible because {}", counts(witness)));
            }
            (Step::Press { .. } | Step::Checkpoint(_) | Step::Slip(_), _) => {}
        }
        is_in_presses = matches!(run[0], Step::Press { .. });
    }
    if matches!(steps.last(), Some(Step::Operation(_))) && round.task().justify {
        lines.extend(round.question().checkpoint(round.grid()).lines());
    }
    lines
}
