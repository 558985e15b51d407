//! The edit that puts a result under a step, and keeps the notes that a person added to the old one.

use super::line_end;
use crate::diagnostic::{Edit, Lines, Span};
use crate::syntax::grammar::{Source, is_blank, is_space};
use crate::syntax::tokens::comments_in;
use crate::syntax::tree::{Statement, StatementKind};

/// Every comment that stands for a result too large to show has these words.
const IN_SUMMARY: &str = "(`--json` has";

/// Writes or replaces the `=>` lines under a statement, or removes them if there are no `lines`.
/// `None` if they are already so.
///
/// A note at the end of a line stays there if the result has as many lines as before. Any other
/// note becomes a comment under the result.
pub fn store_result(text: &str, statement: &Statement, lines: &[String]) -> Option<Edit> {
    let stored = statement.stored.as_ref();
    let old = stored.map_or(&[][..], |stored| &stored.lines);
    let mut new: Vec<_> =
        lines.iter().map(|line| line.trim_end_matches(is_blank).to_owned()).collect();
    if new == old {
        return None;
    }
    let mut below = Vec::new();
    for (line, note) in notes(statement, old) {
        if new.len() == old.len() && note.len() < old[line].len() {
            new[line].push_str(note);
        } else {
            below.push(note.trim_start_matches(is_space));
        }
    }
    if new == old {
        return None;
    }
    let rest = &text[statement.comment.unwrap_or(statement.span).end..];
    let start = text.len() - rest.trim_start_matches(is_space).len();
    let line_end = line_end(text);
    let result =
        new.iter().flat_map(|line| [line_end, if line.is_empty() { "=>" } else { "=> " }, line]);
    let block = result.chain(below.into_iter().flat_map(|note| [line_end, note]));
    let end = stored.map_or(start, |stored| stored.span.end);
    Some(Edit::replace(Span::new(start, end), block.collect::<String>()))
}

/// The comments in a stored result that puz did not write. Each comes with the index of its line,
/// and with the spaces before it.
///
/// puz never adds a comment to the end of a line. Its own lines of comment stand before the result,
/// apart from a summary, the reason under `impossible`, and the footnote of a survey.
fn notes<'a>(statement: &Statement, lines: &'a [String]) -> Vec<(usize, &'a str)> {
    let joined = lines.join("\n");
    let places = Lines::new(&joined);
    let mut comment_starts = vec![None; lines.len()];
    for Span { start, .. } in comments_in(Source::whole(&joined)) {
        comment_starts[places.line(start) - 1] = Some(start - places.span_around(start).start);
    }
    let code = |line: usize| {
        lines[line][..comment_starts[line].unwrap_or(lines[line].len())].trim_end_matches(is_space)
    };
    let last_code = (0..lines.len()).rfind(|&line| !code(line).is_empty());
    let end_of_result = last_code.map_or(lines.len(), |last| {
        let has_remark =
            code(last) == "impossible" || matches!(statement.kind, StatementKind::Survey(_));
        last + 1 + usize::from(has_remark)
    });
    let note = |line: usize| {
        let (start, written) = (comment_starts[line]?, &lines[line]);
        if !code(line).is_empty() || line >= end_of_result && !written.contains(IN_SUMMARY) {
            return Some((line, &written[code(line).len()..]));
        }
        // A comment of puz's has no second `#`, so a note starts at one.
        let second = start + 1 + written[start + 1..].find('#')?;
        Some((line, &written[written[..second].trim_end_matches(is_space).len()..]))
    };
    (0..lines.len()).filter_map(note).collect()
}
