//! The edit that puts a result under a step, and keeps the notes that a person added to the old one.

use super::line_end;
use crate::diagnostic::{Edit, Lines, Span};
use crate::syntax::grammar::{Source, is_blank, is_space};
use crate::syntax::tokens::comments_in;
use crate::syntax::tree::{Statement, StatementKind, TaskKind};

/// Each line of comment that puz writes has one of these, unless it is a remark or a method's working.
const OWN_PHRASES: [&str; 3] = ["(`--json` has", " steps, the best found", "# already at the goal"];
/// So start the rows of a working's figures, and its last line if it is stuck.
const IN_WORKING: [&str; 2] = ["#   ", "# stuck: "];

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
    for (line, note) in notes(statement, old, &new) {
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
/// puz never adds a comment to the end of a line. Its remarks are the reason under `impossible` and
/// the footnote of a survey. A line among a method's working is known for a note only if all the
/// `fresh` lines are there beside it.
fn notes<'a>(
    statement: &Statement,
    lines: &'a [String],
    fresh: &[String],
) -> Vec<(usize, &'a str)> {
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
    let has_remark = |&last: &usize| {
        code(last) == "impossible" || matches!(statement.kind, StatementKind::Survey(_))
    };
    // puz's remarks are clauses, which start in lower case.
    let is_clause = |&line: &usize| {
        let words = lines.get(line).and_then(|line| line.strip_prefix("# "));
        words
            .is_some_and(|it| !it.starts_with(char::is_uppercase) && it.split(' ').nth(2).is_some())
    };
    let remark = last_code.filter(has_remark).map(|last| last + 1).filter(is_clause);
    let has_working = lines.iter().any(|line| IN_WORKING.iter().any(|it| line.starts_with(it)))
        || matches!(&statement.kind, StatementKind::Task(task)
            if matches!(task.kind, TaskKind::Solve { method: Some(_), .. }));
    let mut rest = lines.iter();
    let is_current = fresh.iter().any(|line| line.starts_with('#'))
        && fresh.iter().all(|fresh| rest.any(|line| line.starts_with(fresh)));
    let is_own = |line: usize| match is_current {
        true => fresh.iter().any(|fresh| fresh.starts_with('#') && lines[line].starts_with(fresh)),
        false => remark == Some(line) || has_working && last_code.is_none_or(|last| line < last),
    };
    let note = |line: usize| {
        let (start, written) = (comment_starts[line]?, &lines[line]);
        if !code(line).is_empty()
            || !is_own(line) && !OWN_PHRASES.iter().any(|it| written.contains(it))
        {
            return Some((line, &written[code(line).len()..]));
        }
        // A comment of puz's has no second `#`, so a note starts at one.
        let second = start + 1 + written[start + 1..].find('#')?;
        Some((line, &written[written[..second].trim_end_matches(is_space).len()..]))
    };
    (0..lines.len()).filter_map(note).collect()
}
