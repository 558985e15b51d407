//! Says, in a learner's words, why something cannot be read.

mod assist;
mod claims;
mod entries;
mod intent;
mod notation;
mod repair;
mod wording;

pub use intent::intent;
pub use wording::quote;

use super::grammar::{Failure, LINE_ENDS, LooseToken, Rule, Source, is_blank};
use super::outline::Chunk;
use super::print::line_end;
use super::tree::Braces;
use crate::diagnostic::{Code, Diagnostic, Edit, Span, apply_edits};

/// Each cure that is tried costs a reading of the chunk, so none is tried on one of more bytes.
const LONGEST_CURED: usize = 64 << 10;

/// The one error for a chunk that `rule` failed to read.
pub fn diagnose(text: &str, chunk: &Chunk, rule: Rule, failure: &Failure) -> Box<Diagnostic> {
    let source = Source::new(text, chunk.span);
    let found = source.starting_at(failure.offset).loose_tokens().next();
    let mistake = Mistake { source, chunk, rule, expected: &failure.expected, found };
    if failure.expected.is_empty() {
        return too_deep(mistake.span()).into();
    }
    Box::new(
        (mistake.damaged_assist())
            .or_else(|| mistake.wrong_opening())
            .or_else(|| mistake.in_claim())
            .or_else(|| mistake.numbered_step())
            .or_else(|| mistake.label_with_colon())
            .or_else(|| mistake.unclosed_bracket())
            .or_else(|| mistake.foreign_grid())
            .or_else(|| mistake.pasted_grid())
            .or_else(|| mistake.bare_entry())
            .or_else(|| mistake.bare_block())
            .or_else(|| mistake.in_grid())
            .or_else(|| mistake.repaired())
            .unwrap_or_else(|| mistake.unexpected()),
    )
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, span, "this is nested more than 64 deep")
        .with_hint("work out the inner parts first, and name them with `let`")
}

fn closer_of(opener: &str) -> String {
    match opener {
        "(" => ")".into(),
        "[" => "]".into(),
        "{" => "}".into(),
        latex => latex.split_inclusive('}').take(1).collect::<String>().replace("\\begin", "\\end"),
    }
}

pub fn unclosed(text: &str, opener: Span) -> Diagnostic {
    let bracket = &text[opener.range()];
    syntax(opener, format!("this `{bracket}` is never closed"))
        .with_hint(format!("add `{}` where it should end", closer_of(bracket)))
}

pub fn unclosed_work(text: &str, braces: Braces) -> Diagnostic {
    let Span { start, end } = braces.span;
    // The work's own line end, which is the file's, is found without searching the file.
    let work = &text[start..end];
    let gap = if work.contains(LINE_ENDS) { line_end(work) } else { " " };
    let error = unclosed(text, Span::new(start, start + 1))
        .with_hint("add `}` after the work")
        .with_fix("Add `}`", Edit::insert(end, format!("{gap}}}")));
    let rest_of_line = text[end..].split(LINE_ENDS).next().unwrap_or_default();
    blame_comment(error, rest_of_line.trim_start_matches(is_blank), "}")
}

/// Says so if `comment` holds the bracket that the error misses.
fn blame_comment(error: Diagnostic, comment: &str, closer: &str) -> Diagnostic {
    if !comment.starts_with('#') || !comment.contains(closer) {
        return error;
    }
    let message = format!("`#` starts a comment, which hides the `{closer}` that closes this");
    syntax(error.span, message).with_hint(match closer {
        "]" => "a picture holds nothing but its cells; put a comment after the `]`".to_owned(),
        _ => format!("put the comment after the `{closer}`"),
    })
}

pub fn grid_on_next_line(gap: Span) -> Diagnostic {
    syntax(Span::new(gap.start - 1, gap.start), "the grid must start on the same line as `=`")
        .with_hint("move the `[` up; the rows can stay below it")
        .with_fix("Join the lines", Edit::replace(gap, " "))
}

/// The error for what follows a task's closing brace, if anything does.
pub fn after_braces(rest: Source) -> Option<Diagnostic> {
    let token = Some(rest).filter(|rest| !rest.as_str().is_empty())?.loose_tokens().next()?.span;
    let written = &rest.text[token.range()];
    let error = syntax(token, format!("{} comes after the closing brace", wording::quote(written)));
    Some(match written {
        "}" | ")" | "]" | ";" | "," | "." => {
            error.with_hint("remove it").with_fix("Remove it", Edit::replace(token, ""))
        }
        _ => error
            .with_hint("a task ends at its `}`: move this before the `{`, or inside the braces"),
    })
}

fn syntax(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, message)
}

/// Whether `rule` reads the source once `edit` is made. A fix is offered only if it works.
fn reads_with(source: Source, rule: Rule, edit: &Edit) -> bool {
    if source.as_str().len() > LONGEST_CURED {
        return false;
    }
    let start = source.span.start;
    let span = Span::new(edit.span.start - start, edit.span.end - start);
    let edited = apply_edits(source.as_str(), vec![Edit::replace(span, &edit.text)]);
    Source::whole(&edited).parse(rule).is_ok()
}

struct Mistake<'a> {
    source: Source<'a>,
    chunk: &'a Chunk,
    rule: Rule,
    expected: &'a [Rule],
    /// The token at which reading stopped, unless that was the end.
    found: Option<LooseToken>,
}

impl<'a> Mistake<'a> {
    fn text(&self, span: Span) -> &'a str {
        &self.source.text[span.range()]
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn offset(&self) -> usize {
        self.found.map_or(self.source.span.end, |token| token.span.start)
    }

    /// What was read without trouble.
    fn before(&self) -> Source<'a> {
        self.source.ending_at(self.offset()).trimmed()
    }

    /// The offending token, or the last word if something is missing after it.
    fn span(&self) -> Span {
        self.found.map(|token| token.span).unwrap_or_else(|| {
            let last = self.source.as_str().rsplit(is_blank).next().unwrap_or_default();
            Span::new(self.source.span.end - last.len(), self.source.span.end)
        })
    }

    fn is_cured_by(&self, edit: &Edit) -> bool {
        reads_with(self.source, self.rule, edit)
    }

    fn unclosed_bracket(&self) -> Option<Diagnostic> {
        let opener = self.chunk.unclosed.filter(|opener| opener.start < self.offset())?;
        let closer = &closer_of(self.text(opener));
        let wrong_closer =
            self.found.filter(|token| matches!(self.text(token.span), ")" | "]" | "}"));
        let cure = [Span::at(self.before().span.end), Span::at(self.offset())]
            .into_iter()
            .chain(wrong_closer.map(|token| token.span))
            .map(|span| Edit::replace(span, closer))
            .find(|edit| self.is_cured_by(edit));
        let error = unclosed(self.source.text, opener);
        let error = match cure {
            Some(edit) => error.with_fix(format!("Add `{closer}`"), edit),
            None => error,
        };
        Some(blame_comment(error, self.chunk.comment.map_or("", |it| self.text(it)), closer))
    }
}
