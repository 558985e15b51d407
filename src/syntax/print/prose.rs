//! Fixes that turn what cannot be read into prose, so that nothing is lost.

use super::{INDENT, line_end};
use crate::diagnostic::{Edit, Fix, Span};
use crate::syntax::grammar::{LINE_ENDS, is_space};
use crate::syntax::tree::Work;

/// Puts `>` before each line of a span that starts its first line.
pub fn prose_fix(text: &str, span: Span) -> Fix {
    let written = &text[span.range()];
    let later_lines = written.match_indices(LINE_ENDS).filter_map(|(end, _)| {
        let line = written[end + 1..].trim_start_matches(is_space);
        (!line.starts_with(['\n', '\r', '>'])).then_some(span.end - line.len())
    });
    let edits = [span.start].into_iter().chain(later_lines).map(|start| Edit::insert(start, "> "));
    Fix { title: "Make it prose".into(), edits: edits.collect() }
}

/// Makes prose, on a line of its own, of the item of work that an error is in, if it has words.
pub fn as_prose(text: &str, work: &Work, error: Span) -> Option<Fix> {
    let item =
        work.items.iter().map(|item| item.span).find(|item| item.range().contains(&error.start))?;
    let written = &text[item.range()];
    if !written.contains(char::is_alphabetic) {
        return None;
    }
    let mut fix = prose_fix(text, item);
    let new_line = [line_end(text), INDENT].concat();
    let before = text[..item.start].trim_end_matches(is_space);
    if !before.ends_with(LINE_ENDS) {
        fix.edits[0] = Edit::replace(Span::new(before.len(), item.start), format!("{new_line}> "));
    }
    // The item's full stop belongs to its sentence.
    let after = &text[item.end..];
    let after = after.strip_prefix('.').unwrap_or(after);
    let rest = after.trim_start_matches(|it| is_space(it) || it == ';');
    if !rest.is_empty() && !rest.starts_with(['\n', '\r', '#']) {
        let gap = Span::new(text.len() - after.len(), text.len() - rest.len());
        fix.edits.push(Edit::replace(
            gap,
            if rest.starts_with('}') { line_end(text) } else { &new_line },
        ));
    }
    Some(fix)
}
