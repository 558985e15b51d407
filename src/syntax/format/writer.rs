//! Copies tokens in order, deciding the space between them, and takes comments and prose along.

use unicode_width::UnicodeWidthStr;

use crate::board::Symbols;
use crate::diagnostic::Span;
use crate::syntax::grammar::{LINE_ENDS, LooseToken, Rule, Source, is_space, lines};
use crate::syntax::print::{INDENT, line_end};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// The least space before a comment that follows code.
const COMMENT_GAP: usize = 2;

/// What comes before the next token, unless its writer put it on a new line.
#[derive(Clone, Copy)]
pub enum Join {
    Space,
    Tight,
    /// A new line, with this line end.
    Line(&'static str),
}

pub struct Writer<'a> {
    pub text: &'a str,
    written: String,
    /// Where the text starts, after any byte order mark.
    start: usize,
    /// How much of the text has been dealt with.
    done: usize,
    join: Join,
    /// The indentation of the present line, in levels.
    level: usize,
    /// For each open bracket, the level of its line.
    open: Vec<usize>,
    follows_opener: bool,
    /// A grid's separators are written afresh with its rows.
    pub in_grid: bool,
    /// Those of the statement at hand.
    pub symbols: Symbols,
}

impl<'a> Writer<'a> {
    pub fn new(text: &'a str) -> Self {
        let start = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        Self {
            text,
            written: text[..start].to_owned(),
            start,
            done: start,
            join: Join::Space,
            level: 0,
            open: Vec::new(),
            follows_opener: false,
            in_grid: false,
            symbols: Symbols::NONE,
        }
    }

    pub fn finish(mut self) -> String {
        self.asides(self.text.len());
        if !self.is_empty() {
            let rest = &self.text[self.done..];
            self.written += line_end(if rest.contains(LINE_ENDS) { rest } else { self.text });
        }
        self.written
    }

    pub fn join(&mut self, join: Join) {
        self.join = join;
    }

    pub fn token(&mut self, span: Span) {
        self.replace(span, &self.text[span.range()]);
    }

    /// Writes `replacement` where the text has `span`.
    pub fn replace(&mut self, span: Span, replacement: &str) {
        self.asides(span.start);
        self.separate(span.start, false);
        self.put(span, replacement);
    }

    pub fn open(&mut self, bracket: Span) {
        self.token(bracket);
        self.open.push(self.level);
        self.follows_opener = true;
    }

    pub fn close(&mut self, bracket: Span) {
        self.asides(bracket.start);
        self.separate(bracket.start, true);
        self.put(bracket, &self.text[bracket.range()]);
        self.open.pop();
    }

    /// Copies all up to `end`, which closes the bracket that is open.
    pub fn close_untouched(&mut self, end: usize) {
        self.put(Span::at(end), &self.text[self.done..end]);
        self.open.pop();
    }

    /// Copies `span` with the indentation that it has.
    pub fn untouched(&mut self, span: Span) {
        self.asides(span.start);
        self.copy_with_indentation(span);
    }

    fn is_empty(&self) -> bool {
        self.written.len() == self.start
    }

    fn put(&mut self, span: Span, replacement: &str) {
        self.written += replacement;
        (self.done, self.join, self.follows_opener) = (span.end, Join::Space, false);
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.is_empty() || self.text[self.done..offset].contains(LINE_ENDS)
    }

    /// Writes the space or the line end that goes before what the text has at `offset`.
    fn separate(&mut self, offset: usize, closes: bool) {
        if self.is_empty() {
            return;
        }
        let gap = &self.text[self.done..offset];
        let ending = match self.join {
            _ if gap.contains(LINE_ENDS) => line_end(gap),
            Join::Line(ending) => ending,
            Join::Space => return self.written.push(' '),
            Join::Tight => return,
        };
        self.written += ending;
        // A blank line next to a bracket goes, unless it is the room to type in an empty pair.
        if lines(gap).nth(2).is_some() && self.follows_opener == closes {
            self.written += ending;
        }
        self.level = self.open.last().map_or(0, |level| level + usize::from(!closes));
        self.written.extend(std::iter::repeat_n(INDENT, self.level));
    }

    fn copy_with_indentation(&mut self, mut span: Span) {
        let starts_line = self.starts_line(span.start);
        self.separate(span.start, false);
        if starts_line {
            self.written.truncate(self.written.trim_end_matches(' ').len());
            span.start =
                self.done + self.text[self.done..span.start].trim_end_matches(is_space).len();
        }
        self.put(span, &self.text[span.range()]);
    }

    /// Writes all that stands between the last token and `offset`.
    fn asides(&mut self, offset: usize) {
        let join = self.join;
        for LooseToken { rule, span } in
            Source::new(self.text, Span::new(self.done, offset)).asides()
        {
            let trimmed = Source::new(self.text, span).trimmed().span;
            // Spaces at the end of a line of prose are a line break in Markdown.
            let kept = if self.text[span.end..].starts_with('}') { trimmed } else { span };
            match rule {
                Rule::result_line => self.copy_with_indentation(kept),
                Rule::prose_line => self.copy(kept),
                Rule::comment if self.starts_line(span.start) => self.copy(trimmed),
                Rule::comment => self.trailing_comment(trimmed),
                _ if self.in_grid => {}
                _ => {
                    self.join = Join::Tight;
                    self.copy(span);
                }
            }
        }
        self.join = join;
    }

    fn copy(&mut self, span: Span) {
        self.separate(span.start, false);
        self.put(span, &self.text[span.range()]);
    }

    /// It keeps its column if there is room, so that comments that were lined up stay so.
    fn trailing_comment(&mut self, comment: Span) {
        let width = |text: &str| text.rsplit(LINE_ENDS).next().unwrap_or_default().width();
        let room = width(&self.text[..comment.start]).saturating_sub(width(&self.written));
        self.written.extend(std::iter::repeat_n(' ', room.max(COMMENT_GAP)));
        self.put(comment, &self.text[comment.range()]);
    }
}
