//! A damaged `assist` line, which must not pass for text and so turn all help on.

use super::{Mistake, syntax};
use crate::diagnostic::{Diagnostic, Edit};
use crate::syntax::grammar::{LINE_ENDS, Rule};
use crate::syntax::tree::Assist;

const LINES: [(&str, Assist); 2] = [("assist check", Assist::Check), ("assist none", Assist::None)];

/// So many letters may be wrong in a line that is still taken for one of those.
const SLIPS: usize = 2;

/// A longer statement is not searched.
const LONGEST_LINE: usize = 200;

fn letters(text: &str) -> String {
    text.chars()
        .filter(|it| it.is_alphabetic())
        .take(LONGEST_LINE + 1)
        .flat_map(char::to_lowercase)
        .collect()
}

/// The line that a text is, but for a few slips and anything other than letters.
fn meant_line(written: &str) -> Option<(&'static str, Assist)> {
    let written = letters(written.split(LINE_ENDS).next()?);
    LINES.into_iter().find(|(line, _)| {
        let line = letters(line);
        written.len().abs_diff(line.len()) <= SLIPS
            && strsim::osa_distance(&written, &line) <= SLIPS
    })
}

/// The level that an unreadable statement was meant to set. It may also have been joined to
/// other text, or cut in two.
pub fn meant_level(written: &str) -> Option<Assist> {
    let squashed = Some(letters(written)).filter(|it| it.len() <= LONGEST_LINE)?;
    let is_part = |line: &str| {
        let (line, level) = (letters(line), line.trim_start_matches("assist "));
        squashed.contains(&line) || squashed.len() > level.len() && line.ends_with(&squashed)
    };
    let part_of = || LINES.into_iter().find(|(line, _)| is_part(line));
    let first_word = || (strsim::osa_distance(&squashed, "assist") <= 1).then_some(LINES[0]);
    meant_line(written).or_else(part_of).or_else(first_word).map(|(_, level)| level)
}

impl Mistake<'_> {
    pub(super) fn damaged_assist(&self) -> Option<Diagnostic> {
        let written = Some(self.source.as_str()).filter(|_| self.rule == Rule::statement)?;
        let line = format!("assist {}", meant_level(written)?.name());
        let error = syntax(self.source.span, format!("this looks like a damaged `{line}`"))
            .with_hint(format!("put `{line}` on a line of its own"));
        Some(match meant_line(written).is_some() && !written.contains(LINE_ENDS) {
            true => {
                error.with_fix(format!("Change to `{line}`"), Edit::replace(self.source.span, line))
            }
            false => error,
        })
    }
}
