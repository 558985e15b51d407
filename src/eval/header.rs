//! The lines at the top of a handout, which say whose work it is.

use super::notebook::Notebook;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::print::prose_fix;
use crate::syntax::tree::{Assist, Intent, Setting, SettingKind, Statement, StatementKind};

/// The indices of the `assignment`, `student` and `assist` lines that count when a file is graded.
#[derive(Clone, Copy)]
pub struct Header {
    pub assignment: Option<usize>,
    pub student: Option<usize>,
    pub assist: Option<usize>,
    /// Whether the file has the three in a row as `puz handout` writes them, or else limits its help
    /// and has no seed.
    pub is_handout: bool,
}

impl Header {
    /// They are the handout's own three, wherever a student has typed others, or else the first of each.
    pub fn of(statements: &[Statement]) -> Self {
        let settings = statements.iter().enumerate().filter_map(|(index, it)| match &it.kind {
            StatementKind::Setting(setting) => Some((index, setting)),
            _ => None,
        });
        let settings: Vec<_> = settings.collect();
        let first =
            |is_it: fn(&Setting) -> bool| settings.iter().find(|it| is_it(it.1)).map(|it| it.0);
        let is_master = first(|it| matches!(it, Setting::Seed(_))).is_some();
        let own = settings.windows(3).find_map(|lines| match *lines {
            [
                (assignment, Setting::Assignment(_)),
                (student, Setting::Student(_)),
                (assist, Setting::Assist(_)),
            ] => Some([assignment, student, assist].map(Some)),
            _ => None,
        });
        let [assignment, student, assist] = own.unwrap_or_else(|| {
            [
                first(|it| matches!(it, Setting::Assignment(_))),
                first(|it| matches!(it, Setting::Student(_))),
                first(|it| matches!(it, Setting::Assist(_))),
            ]
        });
        let limits_help =
            first(|it| matches!(it, Setting::Assist(Assist::Check | Assist::None))).is_some();
        let is_handout =
            !is_master && (own.is_some() || limits_help && assignment.or(student).is_some());
        Self { assignment, student, assist, is_handout }
    }
}

/// In a handout, warns of a second `assignment` or `student` line. A line that a fix would make one
/// of those, or a second heading for an exercise, is offered only to become prose.
pub fn advise_on_header(notebook: &Notebook, diagnostics: &mut Vec<Diagnostic>) {
    let statements = &notebook.tree.statements;
    let header = Header::of(statements);
    if !header.is_handout {
        return;
    }
    for repeated in diagnostics.iter_mut().filter(|it| it.code == Code::DuplicateExercise) {
        repeated.hint =
            Some("only the last try that has work is marked, so keep just that one".into());
    }
    let is_heading_of = |statement: &Statement, id: &str| matches!(&statement.kind, StatementKind::Exercise(it) if it.id.value.eq_ignore_ascii_case(id.trim_end_matches('.')));
    for (index, statement) in statements.iter().enumerate() {
        let (word, is_needless) = match &statement.kind {
            StatementKind::Setting(Setting::Assignment(_)) => {
                ("assignment", header.assignment != Some(index))
            }
            StatementKind::Setting(Setting::Student(_)) => {
                ("student", header.student != Some(index))
            }
            StatementKind::Unreadable(Intent::Setting(SettingKind::Assignment)) => {
                ("assignment", header.assignment.is_some())
            }
            StatementKind::Unreadable(Intent::Setting(SettingKind::Student)) => {
                ("student", header.student.is_some())
            }
            StatementKind::Unreadable(Intent::Exercise(Some(id))) => {
                ("exercise", statements.iter().any(|other| is_heading_of(other, &id.value)))
            }
            _ => continue,
        };
        if !is_needless {
            continue;
        }
        let message = format!("this handout already has its `{word}` line");
        let advice = |code| Diagnostic {
            fixes: vec![prose_fix(&notebook.text, statement.span)],
            ..Diagnostic::new(code, statement.span, &message)
                .with_hint("leave that line as it is, and start this one with `>` to make it text")
        };
        let is_own =
            |it: &&mut Diagnostic| it.code == Code::Syntax && statement.span.touches(it.span.start);
        match diagnostics.iter_mut().find(is_own) {
            Some(error) => *error = advice(Code::Syntax),
            None => diagnostics.push(advice(Code::RepeatedHeader)),
        }
    }
}
