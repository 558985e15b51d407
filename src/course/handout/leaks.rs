//! Where a handout would give an answer away.

use std::collections::HashMap;

use crate::course::master::Master;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::eval::Outline;
use crate::syntax::tree::{Assist, Expr, ExprKind, StatementKind, TaskKind, is_literal};

/// The built-ins whose arguments are presses.
const PRESSING: [&str; 3] = ["press", "effect", "move"];

/// What a reader of a handout can read off an expression, with the declarations above it.
#[derive(Clone, Copy, Default)]
struct Evident {
    value: bool,
    presses: bool,
}

/// Errors for whatever would give an answer away, and warnings for what may.
pub fn leaks(master: &Master, assist: Assist) -> Vec<Diagnostic> {
    let outline = Outline::of(master.statements());
    let mut names = HashMap::new();
    let mut leaks = Vec::new();
    for (index, (statement, role)) in master.statements().iter().zip(&master.roles).enumerate() {
        let is_replaced = role.private.first() == Some(&true);
        let task = match &statement.kind {
            StatementKind::Task(task) => task,
            StatementKind::Declaration(declaration) => {
                let shown = match (role.dropped, is_replaced) {
                    (true, _) => Evident::default(),
                    (_, true) => Evident { value: true, presses: false },
                    _ => evident(&declaration.value, &names),
                };
                names.insert(declaration.name.value.as_str(), shown);
                continue;
            }
            _ => continue,
        };
        let error = |message: &str, hint: &str| {
            Diagnostic::new(Code::AnswerLeak, task.head, message).with_hint(hint)
        };
        let warning =
            |message, hint| Diagnostic { severity: Severity::Warning, ..error(message, hint) };
        let Some(part) = outline.membership[index] else {
            let hint = "put `exercise 1` or `example` above it";
            leaks.push(error("this task is in neither an exercise nor an example", hint));
            continue;
        };
        let answer = match &task.kind {
            TaskKind::Find(expr) => Some(expr),
            TaskKind::FindWhere { name, condition, .. } => condition.equated_with(&name.value),
            _ => None,
        };
        let hide = "write `secret` before `find`, and ask the question in prose";
        leaks.extend(match (&task.kind, answer) {
            (_, Some(answer)) if is_literal(answer) && master.hides(index, assist) => None,
            (TaskKind::Find(_), Some(answer)) if is_literal(answer) => {
                Some(error("this question is its own answer", hide))
            }
            (_, Some(answer)) if is_literal(answer) => {
                Some(warning("this condition states its own answer", hide))
            }
            (_, Some(answer)) if evident(answer, &names).value => Some(warning(
                "handouts write out the value of this name",
                "write `secret` before its declaration, and ask the question in prose",
            )),
            (TaskKind::Solve { board, .. }, _)
                if outline.exercises[part].id.is_some()
                    && !is_replaced
                    && evident(board, &names).presses =>
            {
                Some(warning(
                    "handouts show the presses that made this board",
                    "declare it as a `secret board`, and handouts hold only its value",
                ))
            }
            _ => None,
        });
    }
    leaks
}

fn evident(expr: &Expr, names: &HashMap<&str, Evident>) -> Evident {
    let named = |expr: &Expr| match &expr.kind {
        ExprKind::Name(name) => names.get(name.as_str()).copied().unwrap_or_default(),
        _ => Evident::default(),
    };
    let presses = expr.any(&|part| {
        named(part).presses
            || matches!(&part.kind, ExprKind::Call(name, _)
                if PRESSING.iter().any(|it| name.value.eq_ignore_ascii_case(it)))
    });
    Evident { value: is_literal(expr) || named(expr.without_parentheses()).value, presses }
}
