//! A document's text. This is the one place where byte offsets and the protocol's positions meet.

use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent};

use crate::diagnostic::Span;

/// What a position's `character` counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
}

/// How the editor counts lines and columns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counting {
    pub unit: Unit,
    /// Whether only LF ends a line. Otherwise CRLF and a lone CR do too.
    pub only_line_feeds: bool,
}

#[derive(Clone)]
pub struct Text {
    content: String,
    line_starts: Vec<usize>,
    counting: Counting,
}

impl Text {
    pub fn new(content: &str, counting: Counting) -> Self {
        let mut text = Self { content: String::new(), line_starts: vec![0], counting };
        text.replace(Span::at(0), content);
        text
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn with_content(&self, content: &str) -> Self {
        Self::new(content, self.counting)
    }

    /// Each with its line end.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        (0..self.line_starts.len())
            .map(|line| &self.content[self.line_start(line)..self.line_start(line + 1)])
    }

    /// The end of the text, for a line past the last.
    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts.get(line).copied().unwrap_or(self.content.len())
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let whole = Span::new(0, self.content.len());
        self.replace(change.range.map_or(whole, |range| self.span(range)), &change.text);
    }

    fn replace(&mut self, span: Span, new: &str) {
        self.content.replace_range(span.range(), new);
        let (bytes, starts) = (self.content.as_bytes(), &mut self.line_starts);
        // Whether a line starts at an offset depends on the bytes on both sides of it.
        let (from, to) = (span.start.max(1), span.start + new.len());
        let first = starts.partition_point(|&start| start < from);
        let last = starts.partition_point(|&start| start <= span.end);
        starts[last..].iter_mut().for_each(|start| *start = *start - span.end + to);
        let starts_line = |&at: &usize| {
            let follows_lone_return = bytes[at - 1] == b'\r' && bytes.get(at) != Some(&b'\n');
            bytes[at - 1] == b'\n' || follows_lone_return && !self.counting.only_line_feeds
        };
        starts.splice(first..last, (from..=to).filter(starts_line));
    }

    /// A position past the end of its line or of the text means that end, and one inside a
    /// character means its start.
    pub fn offset(&self, position: Position) -> usize {
        let (line, column) = (position.line as usize, position.character as usize);
        let (start, next) = (self.line_start(line), self.line_start(line + 1));
        let ends: &[char] = if self.counting.only_line_feeds { &['\n'] } else { &['\r', '\n'] };
        let line = self.content[start..next].trim_end_matches(ends);
        let mut units = 0;
        let is_beyond = |character: char| {
            units += character.len_utf16();
            units > column
        };
        start
            + match self.counting.unit {
                Unit::Utf8 => line.floor_char_boundary(column),
                Unit::Utf16 => line.find(is_beyond).unwrap_or(line.len()),
            }
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    /// Counting from 0.
    pub fn line(&self, offset: usize) -> u32 {
        (self.line_starts.partition_point(|&start| start <= offset) - 1) as u32
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        Position::new(line, self.width(Span::new(self.line_starts[line as usize], offset)))
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// The length of a span in the client's units.
    pub fn width(&self, span: Span) -> u32 {
        let part = &self.content[span.range()];
        let counts_bytes = self.counting.unit == Unit::Utf8 || part.is_ascii();
        (if counts_bytes { part.len() } else { part.encode_utf16().count() }) as u32
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::diagnostic::Lines;

    #[test]
    fn a_position_that_does_not_exist_is_the_nearest_before_it() {
        for (unit, after_emoji) in [(Unit::Utf8, 4), (Unit::Utf16, 2)] {
            let text = Text::new("😀a\r\nb", Counting { unit, ..Counting::default() });
            let offset = |line, column| text.offset(Position::new(line, column));
            assert_eq!([offset(0, 1), offset(0, after_emoji), offset(0, 99)], [0, 4, 5]);
            assert_eq!([offset(1, u32::MAX), offset(u32::MAX, 0)], [8, 8]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1987),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn lines_are_right_after_any_edits(
            edits in prop::collection::vec((0..12_usize, 0..3_usize, "[a£😀\r\n]{0,4}"), 1..12),
        ) {
            let mut text = Text::new("", Counting::default());
            for (start, length, new) in edits {
                let floor = |offset| text.content.floor_char_boundary(offset);
                text.replace(Span::new(floor(start), floor(start + length)), &new);
                let lines = Lines::new(&text.content);
                for offset in 0..=text.content.len() {
                    prop_assert_eq!(text.line(offset) as usize + 1, lines.line(offset));
                }
            }
        }
    }
}
