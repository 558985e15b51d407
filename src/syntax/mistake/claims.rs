//! Sets, generators and functions as books and other languages write them, and how to write them here.

use super::{Mistake, syntax};
use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::syntax::grammar::Rule;

const GENERATOR: &str = "write it as in `all(k > 0 for k in 1..9 if k != 5 with mod k)`";

impl Mistake<'_> {
    pub(super) fn in_claim(&self) -> Option<Diagnostic> {
        if self.rule != Rule::statement {
            return self.range_as_answer();
        }
        (self.set_in_braces()).or_else(|| self.other_word()).or_else(|| self.stray_generator())
    }

    /// Whether there is a `for` at the mistake or before it.
    pub(super) fn is_in_generator(&self) -> bool {
        let so_far = self.source.ending_at(self.span().end);
        so_far.loose_tokens().any(|token| self.text(token.span).eq_ignore_ascii_case("for"))
    }

    fn range_as_answer(&self) -> Option<Diagnostic> {
        let (first, last) = self.source.as_str().split_once("..")?;
        let is_integer = |end: &str| end.trim().parse::<i64>().is_ok();
        (self.rule == Rule::find_item && is_integer(first) && is_integer(last)).then(|| {
            syntax(self.source.span, "an answer cannot be a range")
                .with_hint("list its members, as in `1, 2, 3`")
        })
    }

    /// `{1, 2}` or `{k for k in S}`, where a value is wanted.
    fn set_in_braces(&self) -> Option<Diagnostic> {
        let open = self.source.ending_at(self.span().end).as_str().rfind('{')?;
        let inside = self.source.starting_at(self.source.span.start + open + 1);
        let members = inside.as_str().split_once('}')?.0;
        let span = Span::new(inside.span.start - 1, inside.span.start + members.len() + 1);
        let edit = Edit::replace(span, format!("set({members})"));
        let error = syntax(span, "braces hold a set only in an answer");
        self.cure(error, "write `set(…)` in their place", "Change to `set(…)`", edit)
    }

    fn other_word(&self) -> Option<Diagnostic> {
        let span = self.found?.span;
        let is_followed_by = |rule| self.source.starting_at(span.end).trimmed().parse(rule).is_ok();
        let (message, word) = match &*self.text(span).to_lowercase() {
            "not" if is_followed_by(Rule::kw_in) => {
                let error = syntax(span, "`not` goes before the whole comparison");
                return Some(error.with_hint("write `not x in S`"));
            }
            "with" | "if" if !self.is_in_generator() && self.source.as_str().contains(" for ") => {
                return Some(syntax(span, "a generator starts with `for`").with_hint(GENERATOR));
            }
            "…" => ("a range is written with two dots", ".."),
            "to" if self.is_in_generator() => ("a range is written with two dots", ".."),
            "where" if self.is_in_generator() => ("in a generator, `if` chooses the turns", "if"),
            _ => return None,
        };
        let (hint, title) = (format!("write `{word}` instead"), format!("Change to `{word}`"));
        self.cure(syntax(span, message), &hint, &title, Edit::replace(span, word))
    }

    /// A `for` after a whole expression, where no generator can stand.
    fn stray_generator(&self) -> Option<Diagnostic> {
        let span = self.found?.span;
        self.source.starting_at(span.start).parse(Rule::for_clause).ok()?;
        let message = "a generator must stand alone in the brackets of a function";
        Some(syntax(span, message).with_hint(GENERATOR))
    }
}
