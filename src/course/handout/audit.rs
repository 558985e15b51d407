//! What an instructor must hear before handouts go out.

use std::collections::BTreeMap;

use super::Handout;
use super::statement::Variant;
use crate::course::master::{Master, errors_among, no_work};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::eval::{Audience, Failure, Notebook, Outline, Question, Solver, Verdict};
use crate::syntax::tree::{
    Assist, Expr, ExprKind, Item, Setting, Spanned, StatementKind, TaskKind, Work, is_literal,
};
use crate::wording::{counted, listed};

const STUDENTS_NAMED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Impossible,
    AlreadySolved,
    /// The key has no answer that earns the points.
    NoKey,
}

/// Errors for whatever would give an answer away, and warnings for what may.
pub fn leaks(master: &Master, assist: Assist) -> Vec<Diagnostic> {
    let statements = master.statements();
    let membership = Outline::of(statements).membership;
    let mut leaks = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        let StatementKind::Task(task) = &statement.kind else { continue };
        let leak = |message: &str, hint: &str| {
            Diagnostic::new(Code::AnswerLeak, task.head, message).with_hint(hint)
        };
        let hide = "write `secret` before `find`, and ask the question in prose";
        match &task.kind {
            _ if membership[index].is_none() => leaks.push(leak(
                "this task is in neither an exercise nor an example",
                "put `exercise 1` or `example` above it",
            )),
            TaskKind::Find(_) if master.hides(index, assist) => {}
            TaskKind::Find(expr) if is_literal(expr) => {
                leaks.push(leak("this question is its own answer", hide));
            }
            TaskKind::Find(expr) if names_written_value(master, index, expr) => {
                let warning = leak("handouts write out the value of this name", hide);
                leaks.push(Diagnostic { severity: Severity::Warning, ..warning });
            }
            TaskKind::FindWhere { name, condition, .. }
                if !master.hides(index, assist)
                    && condition.equated_with(&name.value).is_some_and(|value| {
                        is_literal(value) || names_written_value(master, index, value)
                    }) =>
            {
                leaks.push(Diagnostic {
                    severity: Severity::Warning,
                    ..leak("this condition states its own answer", hide)
                });
            }
            TaskKind::Solve { board, .. }
                if master.exercises.iter().any(|it| it.task == index)
                    && shows_its_presses(master, index, board) =>
            {
                let hint = "declare it as a `secret board`, and handouts hold only its value";
                leaks.push(Diagnostic {
                    severity: Severity::Warning,
                    ..leak("handouts show the presses that made this board", hint)
                });
            }
            _ => {}
        }
    }
    leaks
}

/// Whether a board is written, here or where it is declared, as the result of some presses.
fn shows_its_presses(master: &Master, index: usize, board: &Expr) -> bool {
    if master.roles[index].private.first() == Some(&true) {
        return false;
    }
    match &board.without_parentheses().kind {
        ExprKind::Call(name, _) => {
            ["press", "effect", "move"].iter().any(|it| name.value.eq_ignore_ascii_case(it))
        }
        ExprKind::Name(name) => {
            let mut above = master.statements()[..index].iter().enumerate().rev();
            let shown = above.find_map(|(at, statement)| match &statement.kind {
                StatementKind::Declaration(it) if it.name.value == *name => Some(
                    matches!(it.value.kind, ExprKind::Call(..))
                        && shows_its_presses(master, at, &it.value),
                ),
                _ => None,
            });
            shown == Some(true)
        }
        _ => false,
    }
}

fn names_written_value(master: &Master, index: usize, expr: &Expr) -> bool {
    let ExprKind::Name(name) = &expr.without_parentheses().kind else { return false };
    let mut above = master.statements()[..index].iter().zip(&master.roles).rev();
    let written = above.find_map(|(statement, role)| match &statement.kind {
        StatementKind::Declaration(declaration) if declaration.name.value == *name => {
            Some(role.private.contains(&true) || is_literal(&declaration.value))
        }
        _ => None,
    });
    written == Some(true)
}

/// The master's own warnings, and its own work where that is not right.
pub fn master_warnings(master: &Master, solver: &Solver) -> Vec<Diagnostic> {
    let analysis = master.questions_for(&master.student, solver);
    let mut warnings = analysis.diagnostics.clone();
    warnings.retain(|diagnostic| diagnostic.severity == Severity::Warning);
    for exercise in &master.exercises {
        let Some(work) = &master.task(exercise).work else { continue };
        let errors = match analysis.judge(exercise.task, work, Audience::Grader, solver) {
            Ok(judgement) => errors_among(&judgement.diagnostics),
            Err(Failure::Error(error)) => vec![*error],
            Err(Failure::Skipped | Failure::Pending) => Vec::new(),
        };
        let first = errors.into_iter().next();
        warnings.extend(first.map(|error| Diagnostic { severity: Severity::Warning, ..error }));
    }
    warnings
}

pub fn findings(variant: Variant, key: Option<&Notebook>) -> Vec<(usize, Finding)> {
    let Variant { master, analysis, solver } = variant;
    let mut claim = no_work(Span::at(0));
    claim.items.push(Spanned { value: Item::Impossible { witness: None }, span: Span::at(0) });
    let answers = key.map(answers_in).unwrap_or_default();
    let mut findings = Vec::new();
    for (number, exercise) in master.exercises.iter().enumerate() {
        let Some(question) = &analysis.evaluated[exercise.task].question else { continue };
        let verdict = |work| {
            let judgement = analysis.judge(exercise.task, work, Audience::Grader, solver);
            judgement.ok().map(|judgement| judgement.verdict)
        };
        if question.start().is_some_and(|start| question.is_goal(start)) {
            findings.push((number, Finding::AlreadySolved));
        } else if matches!(verdict(&claim), Some(Verdict::Correct | Verdict::Partial)) {
            findings.push((number, Finding::Impossible));
        }
        if !matches!(question, Question::Explain | Question::FindHidden)
            && answers.get(number).is_some_and(|work| verdict(work) != Some(Verdict::Correct))
        {
            findings.push((number, Finding::NoKey));
        }
    }
    findings
}

/// The work in each exercise of a key.
fn answers_in(key: &Notebook) -> Vec<&Work> {
    let statements = &key.tree.statements;
    let exercises = Outline::of(statements).exercises.into_iter();
    let work = |index: usize| match &statements[index].kind {
        StatementKind::Task(task) => task.work.as_ref(),
        _ => None,
    };
    exercises.filter(|it| it.id.is_some()).filter_map(|it| work(it.task?)).collect()
}

/// What is unfair or unsafe about a class's handouts, a sentence each.
pub fn class_warnings(master: &Master, handouts: &[Handout]) -> Vec<String> {
    let mut affected = BTreeMap::<_, Vec<_>>::new();
    for handout in handouts {
        for &finding in &handout.findings {
            affected.entry(finding).or_default().push(handout.student.clone());
        }
    }
    let mut warnings = Vec::new();
    for ((number, finding), mut students) in affected {
        let count = students.len();
        if count > STUDENTS_NAMED {
            students.truncate(STUDENTS_NAMED);
            students.push(format!("{} more", count - STUDENTS_NAMED));
        }
        let whom = format!(
            "for {count} of {}: {}",
            counted(handouts.len(), "student"),
            listed(&students, "and")
        );
        let id = &master.exercises[number].id;
        warnings.push(match (finding, count == handouts.len()) {
            (Finding::NoKey, true) => format!("the key has no right answer to exercise {id}"),
            (Finding::NoKey, _) => format!("the key has no right answer to exercise {id} {whom}"),
            (_, true) => continue,
            (Finding::Impossible, _) => format!("exercise {id} is impossible {whom}"),
            (Finding::AlreadySolved, _) => format!("exercise {id} is already solved {whom}"),
        });
    }
    if has_unseeded_secrets(master) {
        warnings.push(
            "there are secrets, but a random value has no `seed` above it, so anyone can work \
             it out; put `seed \"…\"` with a long random text at the top"
                .into(),
        );
    }
    warnings
}

fn has_unseeded_secrets(master: &Master) -> bool {
    let statements = master.statements().iter();
    let mut unseeded = statements.clone().zip(&master.roles).take_while(|(statement, _)| {
        !matches!(statement.kind, StatementKind::Setting(Setting::Seed(_)))
    });
    unseeded.any(|(_, role)| role.random) && statements.into_iter().any(|it| it.secret.is_some())
}
