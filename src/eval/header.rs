//! The lines at the top of a handout, which say whose work it is.

use std::collections::HashMap;

use super::exercises::loose_id;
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

/// In a handout, warns of a second `assignment` or `student` line, and takes back each fix that
/// could make the file another's, or give an exercise a second heading.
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
    let headings: HashMap<_, _> = (statements.iter().enumerate())
        .filter_map(|(index, it)| match &it.kind {
            StatementKind::Exercise(heading) => Some((loose_id(&heading.id.value), index)),
            _ => None,
        })
        .collect();
    let mut errors = HashMap::new();
    for (place, error) in diagnostics.iter().enumerate().filter(|it| it.1.code == Code::Syntax) {
        let after = statements.partition_point(|it| it.span.start <= error.span.start);
        errors.insert(after.saturating_sub(1), place);
    }
    let mut awaits_task = false;
    for (index, statement) in statements.iter().enumerate() {
        use StatementKind::Unreadable;
        let as_prose = || prose_fix(&notebook.text, statement.span);
        match (&statement.kind, errors.get(&index)) {
            (StatementKind::Exercise(_), _) => awaits_task = true,
            (StatementKind::Task(_) | Unreadable(Intent::Task(Some(_))), _) => awaits_task = false,
            // A heading here would part an exercise from its task.
            (Unreadable(intent), Some(&place))
                if awaits_task && may_head(intent, &diagnostics[place]) =>
            {
                let error = &mut diagnostics[place];
                (error.hint, error.fixes) =
                    (Some("start a line of text with `>`".into()), vec![as_prose()]);
                continue;
            }
            _ => {}
        }
        let (word, own) = match &statement.kind {
            StatementKind::Setting(Setting::Assignment(_))
            | Unreadable(Intent::Setting(SettingKind::Assignment)) => {
                ("assignment", header.assignment)
            }
            StatementKind::Setting(Setting::Student(_))
            | Unreadable(Intent::Setting(SettingKind::Student)) => ("student", header.student),
            Unreadable(Intent::Exercise(Some(id)))
                if let Some(&own) = headings.get(&loose_id(&id.value)) =>
            {
                ("exercise", Some(own))
            }
            _ => continue,
        };
        let repeated = |code| Diagnostic {
            fixes: vec![as_prose()],
            ..Diagnostic::new(
                code,
                statement.span,
                format!("this handout already has this `{word}` line"),
            )
            .with_hint("leave that line as it is, and start this one with `>` to make it text")
        };
        match (own, errors.get(&index)) {
            (Some(own), None) if own != index => diagnostics.push(repeated(Code::RepeatedHeader)),
            (Some(_), Some(&place)) => diagnostics[place] = repeated(Code::Syntax),
            // Only the student can know what stood between the quotes.
            (None, Some(&place)) => {
                diagnostics[place].fixes.retain(|fix| *fix == as_prose());
                diagnostics[place].hint =
                    Some("write this line exactly as your handout had it".into());
            }
            _ => {}
        }
    }
}

/// Whether a line is meant as the heading of an exercise or an example, or a fix would make it one.
fn may_head(intent: &Intent, error: &Diagnostic) -> bool {
    let mut edits = error.fixes.iter().flat_map(|fix| &fix.edits);
    matches!(intent, Intent::Exercise(_) | Intent::Example)
        || edits.any(|edit| ["exercise", "example"].contains(&edit.text.as_str()))
}
