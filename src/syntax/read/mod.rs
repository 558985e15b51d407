//! Builds the tree from what the grammar matched.

mod blocks;
mod description;
mod doubt;
mod expression;
mod grid;
mod lettered;
mod literal;
mod numerals;
mod reparse;
mod row_step;
mod setting;
mod shift;
mod statement;
mod unknowns;
mod work;

pub use doubt::doubt;
pub use grid::{lettered_cells, picture_cells, row_entries};
pub use lettered::stranger;
pub use literal::composed;
pub use numerals::may_have_decimal_commas;
pub use reparse::reparse;
pub use shift::Shift;
pub use work::{in_thousands, item_rule, parse_work};

use super::MAX_FILE_BYTES;
use super::grammar::{LINE_ENDS, Pair, Pairs, Rule, Source, is_space, lines};
use super::mistake;
use super::outline::{Chunk, Outline, Piece};
use super::tree::{Intent, Statement, StatementKind, StoredResult, Tree};
use crate::board::Symbols;
use crate::diagnostic::{Code, Diagnostic, Span};

type Reading<T> = Result<T, Box<Diagnostic>>;

/// Reads a whole file. What cannot be read is an `Unreadable` statement, with one error.
pub fn parse(text: &str) -> Tree {
    parse_under(text, &Symbols::NONE)
}

/// As [`parse`], for a part of a file that starts under these symbols.
pub fn parse_under(text: &str, symbols: &Symbols) -> Tree {
    match refusal(text) {
        Some(refusal) => Tree { statements: Vec::new(), errors: vec![refusal] },
        None => read_outline(text, Outline::of_lines(Source::whole(text)), symbols, |_| None),
    }
}

/// Reads every piece but those for which `known` has the statement already.
fn read_outline(
    text: &str,
    outline: Outline,
    first_symbols: &Symbols,
    known: impl Fn(&Chunk) -> Option<Statement>,
) -> Tree {
    let mut tree = Tree::default();
    for piece in outline {
        let symbols =
            tree.statements.last().map_or(first_symbols, Statement::symbols_after).clone();
        let plain = |span, kind| plain(span, kind, &symbols);
        match piece {
            Piece::Comment(span) => tree.statements.push(plain(span, StatementKind::Comment)),
            Piece::Prose(span) => {
                // Spaces at the end of a line are a line break in Markdown.
                let line = text[span.start..].split(LINE_ENDS).next().unwrap_or_default();
                tree.statements.push(plain(span, StatementKind::Prose(after_marker(line, ">"))));
            }
            Piece::Result(span) => add_result(text, span, &symbols, &mut tree.statements),
            Piece::Code(chunk) if let Some(error) = join_to_above(text, &chunk, &mut tree) => {
                tree.errors.pop();
                tree.errors.push(error);
            }
            Piece::Code(chunk) => {
                let known = known(&chunk).filter(|statement| statement.symbols == symbols);
                let reading = known.map_or_else(|| statement::read(text, &chunk, &symbols), Ok);
                let statement = reading.unwrap_or_else(|error| {
                    tree.errors.push(*error);
                    unreadable(text, &chunk, &symbols)
                });
                tree.errors.extend(statement::stray_ending(text, &statement));
                tree.statements.push(statement);
            }
        }
    }
    tree
}

/// Why the text is not to be read at all.
fn refusal(text: &str) -> Option<Diagnostic> {
    if text.len() > MAX_FILE_BYTES {
        let error = Diagnostic::new(Code::LimitExceeded, Span::at(0), "this file is over 32 MiB");
        return Some(error.with_hint("split it into smaller notebooks"));
    }
    (text.contains('\0') && text.contains("ACROSS&DOWN")).then(|| {
        Diagnostic::new(Code::Crossword, Span::at(0), "this is a crossword, not a notebook")
            .with_hint("Across Lite files also end in .puz: open it with a crossword program")
    })
}

fn plain(span: Span, kind: StatementKind, symbols: &Symbols) -> Statement {
    Statement { span, kind, secret: None, comment: None, stored: None, symbols: symbols.clone() }
}

fn unreadable(text: &str, chunk: &Chunk, symbols: &Symbols) -> Statement {
    let (secret, intent) = mistake::intent(text, chunk);
    Statement {
        secret,
        comment: chunk.comment,
        ..plain(chunk.span, StatementKind::Unreadable(intent), symbols)
    }
}

/// A grid on the line below its `=` is one mistake. Makes it one statement, and gives its error.
fn join_to_above(text: &str, chunk: &Chunk, tree: &mut Tree) -> Option<Diagnostic> {
    let above = tree.statements.last_mut()?;
    let is_split = matches!(above.kind, StatementKind::Unreadable(Intent::Declaration(_)))
        && above.comment.is_none()
        && text[above.span.range()].ends_with('=')
        && text[chunk.span.range()].starts_with('[');
    is_split.then(|| {
        let gap = Span::new(above.span.end, chunk.span.start);
        (above.span.end, above.comment) = (chunk.span.end, chunk.comment);
        mistake::grid_on_next_line(gap)
    })
}

fn after_marker(line: &str, marker: &str) -> String {
    let content = &line[marker.len()..];
    content.strip_prefix(is_space).unwrap_or(content).to_owned()
}

/// Gives a `=>` line to the step or the `=>` lines directly above it.
fn add_result(text: &str, span: Span, symbols: &Symbols, statements: &mut Vec<Statement>) {
    use StatementKind::{Census, Check, Show, StrayResult, Survey, Task};

    let above = statements
        .last_mut()
        .filter(|above| lines(&text[above.extent().end..span.start]).count() == 2);
    match above {
        Some(Statement {
            kind: Show(_) | Check(_) | Survey(_) | Census | Task(_), stored, ..
        }) => {
            let stored = stored.get_or_insert(StoredResult { span, lines: Vec::new() });
            stored.span.end = span.end + spaces_after(text, span);
            stored.lines.push(after_marker(&text[span.range()], "=>"));
        }
        Some(Statement { kind: StrayResult, span: stray, .. }) => stray.end = span.end,
        _ => statements.push(plain(span, StrayResult, symbols)),
    }
}

fn spaces_after(text: &str, span: Span) -> usize {
    let rest = &text[span.end..];
    rest.len() - rest.trim_start_matches(is_space).len()
}

/// Turns the pairs that came from one source into parts of the tree.
#[derive(Clone, Copy)]
struct Reader<'a> {
    source: Source<'a>,
    symbols: &'a Symbols,
}

impl Reader<'_> {
    fn span(self, pair: &Pair) -> Span {
        self.source.span_of(pair)
    }

    /// The span of a rule's tokens. Its own may take in spaces and comments after them.
    fn tight_span(self, pair: &Pair) -> Span {
        let mut last = pair.clone();
        while let Some(inner) = last.clone().into_inner().next_back() {
            last = inner;
        }
        self.span(pair).to(self.span(&last))
    }
}

/// The next part, which the grammar guarantees.
fn take<'a>(parts: &mut Pairs<'a>) -> Pair<'a> {
    parts.next().expect("the grammar gives this rule another part")
}

/// The next part, if it is of this rule.
fn take_if<'a>(parts: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    parts.peek().filter(|part| part.as_rule() == rule).and_then(|_| parts.next())
}

/// The next part of this rule, which the grammar guarantees.
fn seek<'a>(parts: &mut Pairs<'a>, rule: Rule) -> Pair<'a> {
    parts.find(|part| part.as_rule() == rule).expect("the grammar gives this rule such a part")
}
