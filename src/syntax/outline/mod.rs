//! Splits a file into statements, or braces into items, without reading them.

mod marks;

pub use marks::Reach;
use marks::{Mark, MarkKind, Shape};

use super::MAX_NESTING;
use super::grammar::{Rule, Source};
use super::tree::Braces;
use crate::diagnostic::Span;

/// Its spans have no space at either end.
pub enum Piece {
    Comment(Span),
    Prose(Span),
    Result(Span),
    Code(Chunk),
}

/// The text of one statement or one item of work.
#[derive(Clone, Copy, Default)]
pub struct Chunk {
    pub span: Span,
    /// The comment at the end of its last line.
    pub comment: Option<Span>,
    /// Its first braces, unless others follow and these are a grid such as `{{1, 2}}` or stand in
    /// other brackets.
    pub braces: Option<Braces>,
    /// Its first bracket that is never closed.
    pub unclosed: Option<Span>,
    /// Its first bracket that is nested beyond the limit.
    pub too_deep: Option<Span>,
}

impl Chunk {
    /// Whether `bracket` stands before any braces.
    pub fn is_in_head(&self, bracket: Span) -> bool {
        self.braces.is_none_or(|braces| bracket.start < braces.span.start)
    }
}

pub struct Outline<'a> {
    source: Source<'a>,
    marks: Vec<Mark>,
    next: usize,
    semicolons_split: bool,
    pub reach: Reach,
}

impl<'a> Outline<'a> {
    /// Of a file, or of some whole lines of one.
    pub fn of_lines(source: Source<'a>) -> Self {
        let (marks, reach) = marks::marks(source);
        Self { source, marks, next: 0, semicolons_split: false, reach }
    }

    pub fn of_work(text: &'a str, braces: Braces) -> Self {
        Self { semicolons_split: true, ..Self::of_lines(Source::new(text, braces.inside())) }
    }

    /// The statements or items alone.
    pub fn chunks(self) -> impl Iterator<Item = Chunk> {
        self.filter_map(|piece| if let Piece::Code(chunk) = piece { Some(chunk) } else { None })
    }

    fn trim(&self, span: Span) -> Span {
        Source::new(self.source.text, span).trimmed().span
    }

    /// The index of the first mark past the one at `index` and any within it.
    fn after(&self, index: usize) -> usize {
        let end = self.marks[index].span.end;
        index + 1 + self.marks[index + 1..].iter().take_while(|mark| mark.span.start < end).count()
    }

    /// Takes the code that starts at `start`, with its marks.
    fn chunk(&mut self, start: usize) -> Chunk {
        let (first, end) = (self.next, self.end_of_chunk());
        self.next = end;
        let mut marks = &self.marks[first..end];
        let mut chunk = Chunk::default();
        let mut limit = self.marks.get(end).map_or(self.source.span.end, |mark| mark.span.start);
        if let [code @ .., Mark { kind: MarkKind::Comment, span }] = marks {
            (marks, limit, chunk.comment) = (code, span.start, Some(self.trim(*span)));
        }
        chunk.span = self.trim(Span::new(start, limit));
        let (mut depth, mut depth_of_braces) = (0, 0);
        for mark in marks {
            match mark.kind {
                MarkKind::Open { shape, partner } => {
                    depth += 1;
                    if depth > MAX_NESTING {
                        chunk.too_deep.get_or_insert(mark.span);
                    }
                    let closer = partner.filter(|&index| (index as usize) < end);
                    let closer = closer.map(|index| self.marks[index as usize].span);
                    if closer.is_none() {
                        chunk.unclosed.get_or_insert(mark.span);
                    }
                    if shape == Shape::Brace {
                        let span = mark.span.to(closer.unwrap_or(chunk.span));
                        let follows_grid =
                            |above: Braces| above.span.end <= span.start && self.may_be_grid(above);
                        if chunk.braces.is_none_or(follows_grid) || depth < depth_of_braces {
                            depth_of_braces = depth;
                            chunk.braces = Some(Braces { span, closed: closer.is_some() });
                        }
                    }
                }
                MarkKind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        chunk
    }

    fn may_be_grid(&self, braces: Braces) -> bool {
        braces.closed
            && Source::new(self.source.text, braces.inside()).parse(Rule::braced_rows).is_ok()
    }

    /// The index of the first mark that the code does not own.
    fn end_of_chunk(&self) -> usize {
        let mut index = self.next;
        let mut is_open = false;
        // Prose and comments below the last line of code are not lost with an unclosed bracket.
        let mut trailing = None;
        while let Some(mark) = self.marks.get(index) {
            match mark.kind {
                MarkKind::Open { partner: Some(partner), .. } => index = partner as usize,
                MarkKind::Open { partner: None, .. } => is_open = true,
                MarkKind::Semicolon if self.semicolons_split && !is_open => break,
                MarkKind::Line { has_keyword } if has_keyword || !is_open => break,
                MarkKind::Line { .. } => trailing = None,
                MarkKind::ProseLine | MarkKind::ResultLine | MarkKind::CommentLine => {
                    trailing.get_or_insert(index);
                    if !is_open {
                        break;
                    }
                }
                MarkKind::Semicolon | MarkKind::Comment | MarkKind::Close => {}
            }
            index = self.after(index);
        }
        trailing.unwrap_or(index)
    }
}

impl Iterator for Outline<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        loop {
            let Mark { kind, span } = *self.marks.get(self.next)?;
            self.next = self.after(self.next);
            match kind {
                MarkKind::ProseLine => return Some(Piece::Prose(self.trim(span))),
                MarkKind::ResultLine => return Some(Piece::Result(self.trim(span))),
                MarkKind::CommentLine => return Some(Piece::Comment(self.trim(span))),
                _ => {}
            }
            let chunk = self.chunk(span.end);
            if !chunk.span.range().is_empty() {
                return Some(Piece::Code(chunk));
            }
            if let Some(comment) = chunk.comment {
                return Some(Piece::Comment(comment));
            }
        }
    }
}
