//! The lines, comments and brackets of a text, with each bracket matched to its partner.

use crate::diagnostic::Span;
use crate::syntax::grammar::{LINE_ENDS, Rule, Source};

#[derive(Clone, Copy)]
pub struct Mark {
    pub kind: MarkKind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    /// The start of a line of code.
    Line {
        has_keyword: bool,
    },
    ProseLine,
    ResultLine,
    CommentLine,
    /// A comment after code.
    Comment,
    Semicolon,
    /// With the index of the mark that closes it.
    Open {
        shape: Shape,
        partner: Option<u32>,
    },
    /// A closing bracket that has a partner. One that has none gets no mark.
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Round,
    Square,
    Brace,
    /// From `\begin{…}` to `\end{…}`.
    Latex,
}

/// What some lines can do to the brackets of the text around them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    Nowhere,
    /// They hold an `exercise` line, past which no bracket above can be closed.
    CutsOff,
    /// One of their brackets has no partner among them.
    Anywhere,
}

/// One pass, however many brackets are never closed.
pub fn marks(source: Source) -> (Vec<Mark>, Reach) {
    let mut scan = Scan::default();
    let (mut rest, mut rule) = (source, Rule::first_stretch);
    while let Some(pair) = rest.parts(rule).last() {
        let mut span = rest.span_of(&pair);
        if let Some(start) = scan.give_up_on_text(pair.as_rule()) {
            rest = rest.starting_at(start);
            continue;
        }
        match pair.as_rule() {
            Rule::EOI => break,
            Rule::keyword_line | Rule::explain_line
                if scan.is_in_unclosed_text() && starts_statement(source, span.start) =>
            {
                scan.abandon_text()
            }
            _ => {}
        }
        let mut resume = scan.note(pair.as_rule(), span);
        // The middle of a run such as `((((` is more of the same mark, and needs no reading.
        while let [mark, next, after, ..] = source.starting_at(span.start).as_str().as_bytes()
            && b"()[]{};".contains(mark)
            && span.range().len() == 1
            && (next, after) == (mark, mark)
        {
            span = Span::new(span.end, span.end + 1);
            resume = scan.note(pair.as_rule(), span);
        }
        rest = rest.starting_at(resume);
        rule = match scan.innermost() {
            _ if !scan.text_braces.is_empty() => Rule::text_stretch,
            Some(Shape::Square) => Rule::grid_stretch,
            _ => Rule::code_stretch,
        };
    }
    let is_open = scan.open.iter().any(|open| !open.is_empty());
    (scan.marks, if is_open { Reach::Anywhere } else { scan.reach })
}

/// Whether the line at `offset` is all of a statement. An indented one is taken for more of an
/// answer, since `show that` and `check this` are statements too.
fn starts_statement(source: Source, offset: usize) -> bool {
    let rest = source.starting_at(offset);
    let length = rest.as_str().find(LINE_ENDS).unwrap_or(rest.as_str().len());
    source.text[..offset].ends_with(LINE_ENDS)
        && rest.ending_at(offset + length).parse(Rule::whole_statement).is_ok()
}

#[derive(Default)]
struct Scan {
    marks: Vec<Mark>,
    /// For each shape, the marks of the brackets that are open.
    open: [Vec<usize>; 4],
    /// The mark of the last line that starts with a keyword. A bracket opened above it may yet be
    /// closed, but no longer changes what `#` and `>` mean.
    keyword_line: usize,
    /// Whether a brace on this line would open the text of an `explain`.
    expects_text: bool,
    /// The ends of the braces that are open in the text of an `explain`, its own first.
    text_braces: Vec<usize>,
    /// Those that were still open when a text last ran out, so that no line is searched twice.
    unclosed_braces: Vec<usize>,
    reach: Reach,
}

impl Scan {
    /// If a text turns out here to have no closing brace, returns the offset from which to go over
    /// it again, in search of the next statement.
    fn give_up_on_text(&mut self, rule: Rule) -> Option<usize> {
        let start = *self.text_braces.first()?;
        if !matches!(rule, Rule::exercise_line | Rule::EOI) || self.is_in_unclosed_text() {
            return None;
        }
        self.unclosed_braces = std::mem::replace(&mut self.text_braces, vec![start]);
        Some(start)
    }

    fn is_in_unclosed_text(&self) -> bool {
        self.text_braces.first().is_some_and(|end| self.unclosed_braces.binary_search(end).is_ok())
    }

    fn abandon_text(&mut self) {
        self.text_braces.clear();
        self.open[Shape::Brace as usize].pop();
        self.reach = Reach::Anywhere;
    }

    /// Returns the offset from which to go on.
    fn note(&mut self, rule: Rule, span: Span) -> usize {
        if !self.text_braces.is_empty() && rule != Rule::exercise_line {
            return self.note_in_text(rule, span);
        }
        match rule {
            Rule::open_round => self.open(Shape::Round, span),
            Rule::open_square => self.open(Shape::Square, span),
            Rule::open_brace => {
                self.text_braces.extend(std::mem::take(&mut self.expects_text).then_some(span.end));
                self.open(Shape::Brace, span);
            }
            Rule::open_latex => self.open(Shape::Latex, span),
            Rule::close_latex => self.close(Shape::Latex, span),
            Rule::close_round => self.close(Shape::Round, span),
            Rule::close_square => self.close(Shape::Square, span),
            Rule::close_brace => self.close(Shape::Brace, span),
            Rule::semicolon => self.push(MarkKind::Semicolon, span),
            Rule::comment => match self.marks.last_mut() {
                Some(line) if line.span.start == span.start => {
                    *line = Mark { kind: MarkKind::CommentLine, span }
                }
                _ => self.push(MarkKind::Comment, span),
            },
            Rule::result_line => self.push(MarkKind::ResultLine, span),
            Rule::prose_line => {
                self.push(MarkKind::ProseLine, span);
                self.expects_text = false;
                // Inside parentheses, `>` may be a comparison.
                if self.innermost() == Some(Shape::Round) {
                    return span.start + 1;
                }
            }
            _ => self.start_line(rule, span),
        }
        span.end
    }

    fn note_in_text(&mut self, rule: Rule, span: Span) -> usize {
        match rule {
            Rule::open_brace => self.text_braces.push(span.end),
            Rule::close_brace => {
                self.text_braces.pop();
                if self.text_braces.is_empty() {
                    self.close(Shape::Brace, span);
                }
            }
            // Any other line is text, whatever it starts with.
            _ => return span.start,
        }
        span.end
    }

    fn start_line(&mut self, rule: Rule, span: Span) {
        if rule == Rule::exercise_line {
            self.open.iter_mut().for_each(Vec::clear);
            self.text_braces.clear();
            self.reach = self.reach.max(Reach::CutsOff);
        }
        let has_keyword = rule != Rule::other_line;
        if has_keyword {
            self.keyword_line = self.marks.len();
        }
        self.expects_text = rule == Rule::explain_line;
        self.push(MarkKind::Line { has_keyword }, span);
    }

    fn push(&mut self, kind: MarkKind, span: Span) {
        self.marks.push(Mark { kind, span });
    }

    fn open(&mut self, shape: Shape, span: Span) {
        self.open[shape as usize].push(self.marks.len());
        self.push(MarkKind::Open { shape, partner: None }, span);
    }

    /// Brackets opened since the partner stay unclosed. Nothing but a brace closes past a brace.
    fn close(&mut self, shape: Shape, span: Span) {
        let brace = self.last_open(Shape::Brace);
        let Some(opener) = self.last_open(shape).filter(|&opener| Some(opener) >= brace) else {
            self.reach = Reach::Anywhere;
            return;
        };
        for open in &mut self.open {
            while open.pop_if(|index| *index >= opener).is_some() {}
        }
        let partner = u32::try_from(self.marks.len()).ok();
        self.marks[opener].kind = MarkKind::Open { shape, partner };
        self.push(MarkKind::Close, span);
    }

    fn last_open(&self, shape: Shape) -> Option<usize> {
        self.open[shape as usize].last().copied()
    }

    fn innermost(&self) -> Option<Shape> {
        [Shape::Round, Shape::Square, Shape::Brace, Shape::Latex]
            .into_iter()
            .filter(|&shape| self.last_open(shape) > Some(self.keyword_line))
            .max_by_key(|&shape| self.last_open(shape))
    }
}
