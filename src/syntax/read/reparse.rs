//! Reads a text that has been edited, keeping from its old tree all that the edit cannot have changed.

use super::shift::Shift;
use super::{parse, read_outline, refusal};
use crate::board::Symbols;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::grammar::{LINE_ENDS, Source, is_space};
use crate::syntax::outline::{Chunk, Outline, Reach};
use crate::syntax::tree::{Statement, StatementKind, Tree};

/// The same tree as `parse(new_text)`, where `old_tree` is `parse(old_text)`.
///
/// Only the statements around the change are read again. If their brackets do not all match among
/// themselves, then the whole text is also outlined again, since a partner could be anywhere.
pub fn reparse(old_text: &str, old_tree: &Tree, new_text: &str) -> Tree {
    if old_tree.statements.is_empty() || refusal(new_text).is_some() {
        return parse(new_text);
    }
    let growth = new_text.len().cast_signed() - old_text.len().cast_signed();
    let old =
        Old { text: old_text, tree: old_tree, changed: changed_lines(old_text, new_text), growth };
    let known = |chunk: &Chunk| old.statement_for(chunk);

    let whole = || {
        read_outline(new_text, Outline::of_lines(Source::whole(new_text)), &Symbols::NONE, known)
    };

    let window = old.window();
    let new_window = Span::new(window.start, window.end.strict_add_signed(growth));
    let outline = Outline::of_lines(Source::new(new_text, new_window));
    if outline.reach == Reach::Anywhere
        || !braces_match(&old_text[window.range()])
        || !braces_match(&new_text[new_window.range()])
        || outline.reach != Outline::of_lines(Source::new(old_text, window)).reach
    {
        return whole();
    }
    let symbols = old.symbols_at(window.start);
    let middle = read_outline(new_text, outline, &symbols, known);
    if *middle.statements.last().map_or(&symbols, Statement::symbols_after)
        != old.symbols_at(window.end)
    {
        return whole();
    }
    let (statement_span, error_span) = (|it: &Statement| it.span, |it: &Diagnostic| it.span);
    Tree {
        statements: old.splice(&old_tree.statements, statement_span, window, middle.statements),
        errors: old.splice(&old_tree.errors, error_span, window, middle.errors),
    }
}

/// The whole lines of `old` outside which `new` is the same, without the last line's end.
fn changed_lines(old: &str, new: &str) -> Span {
    let is_same = |(old, new): &(u8, u8)| old == new;
    let before = old.bytes().zip(new.bytes()).take_while(is_same).count();
    let before = old.floor_char_boundary(before);
    let backwards = old[before..].bytes().rev().zip(new[before..].bytes().rev());
    let after = old.ceil_char_boundary(old.len() - backwards.take_while(is_same).count());
    Span::new(
        old[..before].rfind(LINE_ENDS).map_or(0, |end| end + 1),
        old[after..].find(LINE_ENDS).map_or(old.len(), |end| after + end),
    )
}

/// Counting those in comments and prose too, as an `explain` that is open above them would.
fn braces_match(text: &str) -> bool {
    let depth = text.bytes().try_fold(0_usize, |depth, byte| match byte {
        b'{' => Some(depth + 1),
        b'}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// The text before the edit. Its spans are offsets into that text.
struct Old<'a> {
    text: &'a str,
    tree: &'a Tree,
    changed: Span,
    /// How far the edit moves what comes after it.
    growth: isize,
}

impl Old<'_> {
    /// The change, widened to the nearest untouched lines that start with a keyword. Such a line
    /// ends whatever is above it, unless a bracket that was opened there is closed below.
    fn window(&self) -> Span {
        let statements = &self.tree.statements;
        let above = statements.partition_point(|it| it.span.start < self.changed.start);
        let below = statements.partition_point(|it| it.span.start <= self.changed.end);
        let starts_line = |statement: &&Statement| {
            let before = self.text[..statement.span.start].trim_end_matches(is_space);
            is_sound_code(statement) && before.ends_with(LINE_ENDS)
        };
        Span::new(
            statements[..above].iter().rfind(starts_line).map_or(0, |it| it.span.start),
            statements[below..]
                .iter()
                .find(starts_line)
                .map_or(self.text.len(), |it| it.span.start),
        )
    }

    fn symbols_at(&self, offset: usize) -> Symbols {
        let statements = &self.tree.statements;
        let above = &statements[..statements.partition_point(|it| it.span.start < offset)];
        above.last().map(Statement::symbols_after).cloned().unwrap_or_default()
    }

    /// What reading a chunk of the new text would give, if the old tree holds that.
    fn statement_for(&self, chunk: &Chunk) -> Option<Statement> {
        let by = if chunk.span.end <= self.changed.start {
            0
        } else if chunk.span.start >= self.changed.end.strict_add_signed(self.growth) {
            self.growth
        } else {
            return None;
        };
        let span = chunk.span.shifted(-by);
        let index = self.tree.statements.binary_search_by_key(&span.start, |it| it.span.start);
        let old = &self.tree.statements[index.ok()?];
        if old.span != span || !is_sound_code(old) || chunk.too_deep.or(chunk.unclosed).is_some() {
            return None;
        }
        let statement = Statement { comment: chunk.comment, stored: None, ..old.shifted(by) };
        match &statement.kind {
            StatementKind::Task(task) if task.work.as_ref().map(|it| it.braces) != chunk.braces => {
                None
            }
            _ => Some(statement),
        }
    }

    /// `parts`, with `fresh` in place of those that start in the window.
    fn splice<T: Clone + Shift>(
        &self,
        parts: &[T],
        span: fn(&T) -> Span,
        window: Span,
        fresh: Vec<T>,
    ) -> Vec<T> {
        let before = parts.partition_point(|part| span(part).start < window.start);
        let after = parts.partition_point(|part| span(part).start < window.end);
        let moved = parts[after..].iter().map(|part| part.shifted(self.growth));
        parts[..before].iter().cloned().chain(fresh).chain(moved).collect()
    }
}

fn is_sound_code(statement: &Statement) -> bool {
    use StatementKind::{Comment, Prose, StrayResult, Unreadable};

    !matches!(statement.kind, Comment | Prose(_) | StrayResult | Unreadable(_))
}
