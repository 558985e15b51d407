//! Edits that put work into a task's braces.

use super::{INDENT, line_end};
use crate::diagnostic::{Edit, Span};
use crate::syntax::grammar::{LINE_ENDS, Source};
use crate::syntax::outline::{Outline, Piece};
use crate::syntax::tokens::comments_in;
use crate::syntax::tree::{Braces, Task, WorkKind};

/// Makes `lines` the task's work, adding or closing its braces if need be. The prose and comments that
/// stood in them stay, above the new work. With no lines, a blank one is left to type on.
pub fn replace_work(text: &str, task: &Task, lines: &[String]) -> Edit {
    let mut block = Block::new(text);
    let Some(work) = &task.work else { return block.after_head(task, lines) };
    if task.kind.work_kind() != WorkKind::Text {
        let opener = work.braces.span.start;
        for (index, note) in notes(text, work.braces).into_iter().enumerate() {
            let note_text = &text[note.range()];
            if index == 0
                && note_text.starts_with('#')
                && !text[opener..note.start].contains(LINE_ENDS)
            {
                block.written.extend([INDENT, note_text]);
            } else {
                block.line(note_text);
            }
        }
    }
    block.close(lines);
    Edit::replace(Span::new(work.braces.span.start + 1, work.braces.span.end), block.written)
}

/// Adds `lines` after the task's work, adding or closing its braces if need be.
pub fn append_work(text: &str, task: &Task, lines: &[String]) -> Edit {
    let mut block = Block::new(text);
    let Some(work) = &task.work else { return block.after_head(task, lines) };
    let inside = Source::new(text, work.braces.inside());
    let present = inside.trimmed();
    let mut start = present.span.end;
    if !inside.as_str().contains(LINE_ENDS) && !present.as_str().is_empty() {
        // Work that shared a line with its braces moves to one of its own.
        start = inside.span.start;
        block.line(present.as_str());
    }
    if lines.is_empty() && !present.as_str().is_empty() {
        block.written.extend([block.line_end, "}"]);
    } else {
        block.close(lines);
    }
    Edit::replace(Span::new(start, work.braces.span.end), block.written)
}

/// Moves the comments in an item of work that an edit replaces to the lines above the new one.
pub fn keep_comments(text: &str, edit: &mut Edit) {
    let comments = comments_in(Source::new(text, edit.span));
    let above = comments.flat_map(|comment| [&text[comment.range()], line_end(text), INDENT]);
    edit.text.insert_str(0, &above.collect::<String>());
}

/// The prose and the comments in the braces, in order.
fn notes(text: &str, braces: Braces) -> Vec<Span> {
    let mut notes = Vec::new();
    for piece in Outline::of_work(text, braces) {
        match piece {
            Piece::Comment(span) | Piece::Prose(span) => notes.push(span),
            Piece::Code(chunk) => {
                notes.extend(comments_in(Source::new(text, chunk.span)).chain(chunk.comment))
            }
            Piece::Result(_) => {}
        }
    }
    notes
}

/// The text that follows an opening brace.
struct Block {
    written: String,
    line_end: &'static str,
}

impl Block {
    fn new(text: &str) -> Self {
        Self { written: String::new(), line_end: line_end(text) }
    }

    fn line(&mut self, line: &str) {
        self.written.extend([self.line_end, if line.is_empty() { "" } else { INDENT }, line]);
    }

    fn close(&mut self, lines: &[String]) {
        if lines.is_empty() {
            self.line("");
        }
        lines.iter().for_each(|line| self.line(line));
        self.written.extend([self.line_end, "}"]);
    }

    fn after_head(mut self, task: &Task, lines: &[String]) -> Edit {
        self.written.push_str(" {");
        self.close(lines);
        Edit::insert(task.head.end, self.written)
    }
}
