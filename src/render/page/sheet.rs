//! A notebook together with what one edition of its page may tell.

use super::homework::Kinds;
use super::model::{DRAWN_SIDE, Edition};
use crate::diagnostic::{Diagnostic, Severity};
use crate::eval::{Analysis, Options, Question, Solver, Value, analyze};
use crate::render::disclosure::{self, Plan, Version};
use crate::syntax::tree::{Assist, StatementKind};

pub struct Sheet<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) edition: Edition,
    pub(super) plan: Plan,
    /// The same notebook under `assist full`, if `assist` withholds values that the plan gives.
    unassisted: Option<Analysis>,
    /// Set on a page that takes a student's answers.
    pub(super) kinds: Option<&'a Kinds>,
}

impl<'a> Sheet<'a> {
    /// `student` is the one that the analysis was made for, if that is not the file's own.
    pub fn new(
        analysis: &'a Analysis,
        edition: Edition,
        student: Option<&str>,
        solver: &Solver,
    ) -> Self {
        let notebook = &analysis.notebook;
        let plan = match edition {
            Edition::Worksheet => Plan::for_students(notebook),
            Edition::Key | Edition::Preview => Plan::everything(notebook),
        };
        let unassisted = (plan.guards_exercises() && analysis.withholds_results()).then(|| {
            let (student, assist) = (student.map(str::to_owned), Some(Assist::Full));
            analyze(notebook, &Options { student, assist, questions_only: true }, solver)
        });
        Self { analysis, edition, plan, unassisted, kinds: None }
    }

    /// What its author must hear. A page can always leave a question out, so none is an error.
    pub fn warnings(&self, solver: &Solver) -> Vec<Diagnostic> {
        let (plan, assist) = (&self.plan, self.analysis.settings.assist);
        let mut found =
            disclosure::warnings(Version { plan, analysis: self.givens(), assist, solver });
        if self.edition == Edition::Key {
            found.extend(disclosure::missing_keys(self.analysis));
        }
        found.into_iter().map(|it| Diagnostic { severity: Severity::Warning, ..it }).collect()
    }

    /// The analysis that has the values which the plan puts in place of expressions.
    pub(super) fn givens(&self) -> &Analysis {
        self.unassisted.as_ref().unwrap_or(self.analysis)
    }

    pub(super) fn hides_question(&self, statement: usize) -> bool {
        let assist = self.analysis.settings_at(statement).assist;
        self.edition == Edition::Worksheet && self.plan.hides_question(statement, assist)
    }

    /// Whether a task has room for an answer in place of its work and its result.
    pub(super) fn leaves_open(&self, statement: usize) -> bool {
        self.plan.guards_exercises() && self.analysis.exercise_id(statement).is_some()
    }

    /// Whether a declaration that is shown as its formula has its value drawn too. Beside exercises
    /// that is only a large picture, such as a fractal, or a board of a game that none of them is
    /// about, and only if no answer can have its size.
    pub(super) fn draws_value(&self, statement: usize, value: &Value) -> bool {
        let analysis = self.givens();
        let Value::Grid(value) = value else { return !self.plan.guards_exercises() };
        let size = value.grid.size();
        let may_answer = |task: usize| match analysis.question(task) {
            Some(Question::Find(Ok(Value::Grid(answer)))) => answer.grid.size() == size,
            Some(Question::FindWhere { .. } | Question::FindHidden) => {
                analysis.settings_at(task).board_size() == Some(size)
            }
            question => question.and_then(Question::start).is_some_and(|it| it.size() == size),
        };
        let exercises = analysis.exercises.iter().filter(|exercise| exercise.id.is_some());
        let tasks: Vec<_> = exercises.filter_map(|exercise| exercise.task).collect();
        let has_size = |index: usize| analysis.settings_at(index).board_size() == Some(size);
        let is_another_game = || {
            let used = analysis.notebook.resolution().sources_of(tasks.iter().copied());
            let own = analysis.notebook.resolution().sources_of([statement]);
            let is_declaration = |&index: &usize| {
                matches!(analysis.statements()[index].kind, StatementKind::Declaration(_))
            };
            has_size(statement)
                && !tasks.iter().copied().any(has_size)
                && !own.intersection(&used).any(is_declaration)
        };
        !self.plan.guards_exercises()
            || analysis.exercise_id(statement).is_none()
                && (size.rows.min(size.cols) > DRAWN_SIDE || is_another_game())
                && !tasks.iter().copied().any(may_answer)
    }
}
