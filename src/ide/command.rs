//! A command that the user has given. It can be carried out on a later text than the one that it
//! was given on, since the user may type while a job runs.

use super::actions::{hint, solution};
use super::hover::describe_task;
use crate::diagnostic::{Edit, Severity};
use crate::eval::{Analysis, Solver};
use crate::syntax::tree::StatementKind;

const TASK_CHANGED: &str = "The task changed while puz was working on it. Try again.";

#[derive(Clone, Copy, Debug, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Help {
    Solution,
    Hint,
    Description,
}

#[derive(Clone)]
pub enum UserCommand {
    WriteResults,
    /// There is no task if the command named some other statement.
    OnTask(Help, Option<ChosenTask>),
}

pub enum Reply {
    Edits(Vec<Edit>),
    Message(String),
}

impl UserCommand {
    pub fn on_task(analysis: &Analysis, statement: usize, help: Help) -> Self {
        Self::OnTask(help, ChosenTask::new(analysis, statement))
    }

    /// Whether the analysis has the answers of the jobs that this command needs.
    pub fn is_ready(&self, analysis: &Analysis) -> bool {
        match self {
            Self::WriteResults => !analysis.has_pending(),
            Self::OnTask(_, task) => {
                let statement = task.as_ref().and_then(|task| task.find(analysis));
                statement.is_none_or(|statement| !analysis.is_pending(statement))
            }
        }
    }

    pub fn reply(&self, analysis: &Analysis, solver: &Solver) -> Reply {
        match self {
            Self::WriteResults => match analysis.result_edits(solver) {
                edits if edits.is_empty() => Reply::Message(why_no_results(analysis)),
                edits => Reply::Edits(edits),
            },
            Self::OnTask(help, Some(task)) => task.reply(*help, analysis, solver),
            Self::OnTask(_, None) => Reply::Message("There is no task there.".into()),
        }
    }
}

/// A task that can be found again after edits, by the words before its braces.
#[derive(Clone)]
pub struct ChosenTask {
    head: String,
    /// Its place among the tasks with this head, and how many of them there are.
    place: usize,
    count: usize,
    /// The whole task as it was when it was chosen.
    written: String,
}

impl ChosenTask {
    fn new(analysis: &Analysis, statement: usize) -> Option<Self> {
        let text = &analysis.notebook.text;
        let written = text[analysis.statements().get(statement)?.span.range()].to_owned();
        let head = text[analysis.task(statement)?.head.range()].to_owned();
        let alike = tasks_with_head(analysis, &head);
        Some(Self {
            head,
            place: alike.binary_search(&statement).ok()?,
            count: alike.len(),
            written,
        })
    }

    fn find(&self, analysis: &Analysis) -> Option<usize> {
        let alike = tasks_with_head(analysis, &self.head);
        (alike.len() == self.count).then(|| alike[self.place])
    }

    fn reply(&self, help: Help, analysis: &Analysis, solver: &Solver) -> Reply {
        let Some(statement) = self.find(analysis) else {
            return Reply::Message(TASK_CHANGED.into());
        };
        let (action, otherwise) = match help {
            Help::Solution => {
                (solution(analysis, solver, statement), "There is no better answer to insert.")
            }
            Help::Hint => (
                hint(analysis, solver, statement),
                "No next step leads from this work to the goal.",
            ),
            Help::Description => {
                return Reply::Message(
                    describe_task(analysis, solver, statement).unwrap_or_default(),
                );
            }
        };
        let written = &analysis.notebook.text[analysis.statements()[statement].span.range()];
        match (action, help) {
            // A solution replaces the work, and must not replace any that was typed since.
            (Some(_), Help::Solution) if written != self.written => {
                Reply::Message(TASK_CHANGED.into())
            }
            (Some(action), _) => Reply::Edits(action.edits),
            (None, _) => {
                Reply::Message(why_no_help(analysis, statement).unwrap_or(otherwise.into()))
            }
        }
    }
}

fn tasks_with_head(analysis: &Analysis, head: &str) -> Vec<usize> {
    let text = &analysis.notebook.text;
    let has_head =
        |&index: &usize| analysis.task(index).is_some_and(|task| &text[task.head.range()] == head);
    (0..analysis.statements().len()).filter(has_head).collect()
}

fn why_no_help(analysis: &Analysis, statement: usize) -> Option<String> {
    if let Some(level) = analysis.hiding_level(statement) {
        return Some(format!("`assist {level}` keeps the answers hidden here."));
    }
    let is_unsound = analysis.question(statement).is_none() && analysis.has_errors();
    is_unsound.then(|| "This task cannot be worked out until the errors are fixed.".into())
}

fn why_no_results(analysis: &Analysis) -> String {
    let steps = analysis.statements().iter().enumerate();
    let lacking = steps.filter(|&(index, statement)| match &statement.kind {
        StatementKind::Show(_) | StatementKind::Survey(_) | StatementKind::Census => {
            analysis.outcome(index).is_none()
        }
        StatementKind::Task(task) => task.work.is_none() && analysis.outcome(index).is_none(),
        StatementKind::Unreadable(_) => true,
        _ => false,
    });
    let lacking: Vec<_> = lacking.map(|(index, _)| index).collect();
    let last = analysis.statements().len().checked_sub(1);
    // A handout has only tasks with braces, but its `assist` is still why it gets no results.
    let level = lacking.iter().copied().chain(last).find_map(|index| analysis.hiding_level(index));
    let error = analysis.diagnostics.iter().find(|one| one.severity == Severity::Error);
    match (level, error) {
        (Some(level), _) => format!("Nothing was written, because `assist {level}` hides results."),
        (_, Some(error)) if !lacking.is_empty() => {
            format!("Nothing was written, because of an error: {}", error.message)
        }
        _ => "There are no new results to write.".into(),
    }
}
