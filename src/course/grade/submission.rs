//! A student's file, read but never evaluated.

use std::sync::Arc;

use crate::eval::{Header, Notebook, student_id};
use crate::syntax::tree::{Assist, Setting, StatementKind};

/// How the files that students hand in by mistake begin.
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"%PDF", "a PDF"),
    (b"PK\x03\x04", "a word processor's document or an archive"),
    (b"\xD0\xCF\x11\xE0", "a word processor's document"),
    (b"{\\rtf", "rich text"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
];

pub struct Submission {
    pub notebook: Arc<Notebook>,
    /// These three are from the lines of its [`Header`].
    pub assignment: Option<String>,
    /// In lower case. It is empty in a handout that was made for nobody in particular.
    pub student: Option<String>,
    pub assist: Option<Assist>,
}

impl Submission {
    /// Fails with why it is no notebook.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if let Some((_, what)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(format!("this file is {what}, not a plain-text notebook"));
        }
        let (notebook, encoding) = Notebook::decode(bytes);
        let tree = &notebook.tree;
        if tree.statements.is_empty() {
            let refusal = tree.errors.first().map(|error| error.message.clone());
            return Err(refusal.unwrap_or_else(|| "this file is empty".into()));
        }
        let header = Header::of(&tree.statements);
        let (mut assignment, mut student, mut assist) = (None, None, None);
        for index in [header.assignment, header.student, header.assist].into_iter().flatten() {
            match &tree.statements[index].kind {
                StatementKind::Setting(Setting::Assignment(it)) => assignment = Some(it.clone()),
                StatementKind::Setting(Setting::Student(id)) => student = Some(student_id(id)),
                StatementKind::Setting(Setting::Assist(level)) => assist = Some(*level),
                _ => {}
            }
        }
        let has_exercise =
            tree.statements.iter().any(|it| matches!(it.kind, StatementKind::Exercise(_)));
        match (
            has_exercise || assignment.is_some(),
            encoding.is_none() || notebook.text.contains('\0'),
        ) {
            (true, _) => Ok(Self { notebook, assignment, student, assist }),
            (_, true) => Err("this file is not text in UTF-8".into()),
            _ => Err("this file has no `assignment` line and no exercise".into()),
        }
    }
}
