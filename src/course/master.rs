//! An instructor's master, with all that is the same for every student worked out once.

use std::collections::HashSet;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::points::Points;
use super::questions::Layout;
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::eval::{Analysis, Notebook, Options, Outline, Solver, Verdict, Wanted, analyze};
use crate::render::disclosure::Plan;
use crate::syntax::tree::{Assist, Braces, Setting, Statement, StatementKind, Task, Work};
use crate::syntax::{self, TokenKind};

pub struct Master {
    /// As it was written.
    pub notebook: Arc<Notebook>,
    /// With empty braces in every exercise and no stored results, since the master's own work and
    /// results are for its own random values.
    blank: Arc<Notebook>,
    pub assignment: String,
    /// Its own `student` line, or nothing.
    pub student: String,
    /// The level of its handouts, unless another is asked for.
    pub assist: Assist,
    pub exercises: Vec<Exercise>,
    /// That of the handouts that it makes, and then any other that students may still hold.
    pub(super) layouts: Vec<Layout>,
    /// Every comment and `=>` line, in order.
    pub(super) asides: Vec<Span>,
    /// The [`letters`] of each line of prose that its handouts may have.
    prose: HashSet<String>,
    /// Whether any of its statements [`is_pasted`].
    pub(super) has_pasted_notation: bool,
}

pub struct Exercise {
    pub id: String,
    pub title: Option<String>,
    pub points: Points,
    /// The indices of its first and last statements.
    pub heading: usize,
    pub task: usize,
    /// The indices of the random declarations that it rests on, secret ones too.
    pub(super) draws: Vec<usize>,
}

impl Exercise {
    /// What a verdict earns without a person.
    pub fn points_for(&self, verdict: Verdict) -> Points {
        match verdict {
            Verdict::Correct => self.points.clone(),
            Verdict::Partial => self.points.half(),
            Verdict::Wrong | Verdict::Unanswered | Verdict::Review => Points::default(),
        }
    }

    /// `exercise 2 "Title"`
    pub fn name(&self) -> String {
        let title = self.title.as_ref().map(|title| format!(" \"{title}\""));
        format!("exercise {}{}", self.id, title.unwrap_or_default())
    }
}

impl Master {
    /// Fails with the errors that do not depend on the student.
    pub fn new(notebook: &Arc<Notebook>) -> Result<Self, Vec<Diagnostic>> {
        let statements = &notebook.tree.statements;
        let outline = &notebook.resolution().outline;
        let mut errors = errors_among(notebook.reading_errors().iter().chain(&outline.errors));
        let (mut assignment, mut student, mut assist) = (None, String::new(), None::<Assist>);
        for statement in statements {
            match &statement.kind {
                StatementKind::Setting(Setting::Assignment(name)) => assignment = Some(name),
                StatementKind::Setting(Setting::Student(id)) => student.clone_from(id),
                StatementKind::Setting(Setting::Assist(level)) => {
                    assist = assist.into_iter().chain([*level]).min();
                }
                _ => {}
            }
        }
        let Some(assignment) = assignment.filter(|_| errors.is_empty()) else {
            errors.extend(errors.is_empty().then(no_assignment));
            return Err(errors);
        };
        let blank = Arc::new(blanked(notebook, outline));
        let exercises: Vec<_> =
            outline.exercises.iter().filter_map(|it| exercise(notebook, it)).collect();
        let mut plans = vec![Plan::for_students(notebook), Plan::without_secrets(notebook)];
        plans.dedup();
        let layouts = plans.into_iter().map(|it| Layout::new(notebook, it, &exercises)).collect();
        let asides = syntax::tokens(&notebook.text, &notebook.tree.statements)
            .into_iter()
            .filter(|token| matches!(token.kind, TokenKind::Comment | TokenKind::Result))
            .map(|token| token.span)
            .collect();
        let prose = statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Prose(line) => Some(letters(line)),
            _ => None,
        });
        let requests =
            [Wanted::Space, Wanted::Basis, Wanted::Member].map(|it| letters(it.request()));
        Ok(Self {
            notebook: notebook.clone(),
            blank,
            assignment: assignment.clone(),
            student,
            assist: assist.unwrap_or(Assist::Check),
            exercises,
            layouts,
            asides,
            prose: prose.chain(requests).collect(),
            has_pasted_notation: statements.iter().any(|it| is_pasted(&notebook.text, it)),
        })
    }

    /// A student's declarations and questions.
    pub(super) fn questions_for(&self, student: &str, solver: &Solver) -> Analysis {
        analyze(&self.blank, &options(student, true), solver)
    }

    /// Those, and the results of every step outside the exercises.
    pub(super) fn run_for(&self, student: &str, solver: &Solver) -> Analysis {
        analyze(&self.blank, &options(student, false), solver)
    }

    pub(super) fn statements(&self) -> &[Statement] {
        &self.notebook.tree.statements
    }

    pub(super) fn task(&self, exercise: &Exercise) -> &Task {
        match &self.statements()[exercise.task].kind {
            StatementKind::Task(task) => task,
            _ => unreachable!("a master has no unreadable statement"),
        }
    }

    /// The work that its handouts show.
    pub(super) fn example_works(&self) -> impl Iterator<Item = &Work> {
        self.blank
            .tree
            .statements
            .iter()
            .filter_map(Statement::work)
            .filter(|it| !it.items.is_empty())
    }

    pub fn max_points(&self) -> Points {
        self.exercises.iter().map(|exercise| exercise.points.clone()).sum()
    }

    /// Whether a line of prose has no words, or those of one of its own.
    pub(super) fn has_prose(&self, line: &str) -> bool {
        let letters = letters(line);
        letters.is_empty() || self.prose.contains(&letters)
    }

    /// Whether students get different values.
    pub fn is_random(&self) -> bool {
        (0..self.statements().len()).any(|index| self.notebook.resolution()[index].is_random())
    }

    /// What its handouts show.
    pub(super) fn plan(&self) -> &Plan {
        &self.layouts[0].plan
    }
}

/// Whether its expressions have a grid or a fraction that is written as another program writes it.
pub(super) fn is_pasted(text: &str, statement: &Statement) -> bool {
    statement.expressions().into_iter().any(|expr| {
        let written = &text[expr.span.range()];
        written.contains(|it| matches!(it, '{' | '\\' | '¼'..='¾' | '⅐'..='⅞'))
            || ["np.", "sp.", "py.", "dtype"].iter().any(|word| written.contains(word))
    })
}

pub(super) fn errors_among<'a>(all: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Diagnostic> {
    all.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error).cloned().collect()
}

/// What stays of a line when an editor changes its spaces, quotes or accents.
fn letters(line: &str) -> String {
    line.nfc().filter(|c| c.is_alphanumeric()).collect()
}

fn no_assignment() -> Diagnostic {
    Diagnostic::new(Code::Misplaced, Span::at(0), "a master must name its assignment")
        .with_hint("put a line such as `assignment \"hw1\"` at the top")
}

fn options(student: &str, questions_only: bool) -> Options {
    Options { student: Some(student.to_owned()), assist: Some(Assist::Full), questions_only }
}

/// `None` for an example.
fn exercise(notebook: &Notebook, outlined: &crate::eval::Exercise) -> Option<Exercise> {
    let (id, task) = (outlined.id.clone()?, outlined.task?);
    let (statements, resolution) = (&notebook.tree.statements, notebook.resolution());
    // A `check` gives the exercise none of its values.
    let body = (outlined.heading..=task)
        .filter(|&index| !matches!(statements[index].kind, StatementKind::Check(_)));
    let sources = resolution.sources_of(body).into_iter();
    Some(Exercise {
        id,
        title: outlined.title.clone(),
        points: Points::new(outlined.points.clone()),
        heading: outlined.heading,
        task,
        draws: sources.filter(|&index| resolution[index].is_random()).collect(),
    })
}

/// The text stays as it is, so that diagnostics point into the master.
fn blanked(notebook: &Notebook, outline: &Outline) -> Notebook {
    let mut blank = notebook.without_results();
    for exercise in outline.exercises.iter().filter(|exercise| exercise.id.is_some()) {
        if let Some(index) = exercise.task
            && let StatementKind::Task(task) = &mut blank.tree.statements[index].kind
        {
            task.work = Some(no_work(task.keyword));
        }
    }
    blank
}

pub(super) fn no_work(span: Span) -> Work {
    Work::empty(Braces { span, closed: true })
}
