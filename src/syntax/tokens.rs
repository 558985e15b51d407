//! The tokens of a file, for highlighting, hover and completion.

use super::grammar::{LINE_ENDS, LooseToken, Pairs, Rule, Source, is_leaf};
use super::keywords::keyword;
use super::outline::Outline;
use super::read::{item_rule, lettered_cells, picture_cells, row_entries, stranger};
use super::tree::{Braces, Statement, StatementKind, WorkKind};
use crate::board::Symbols;
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Keyword,
    /// Also a move's label and an exercise's id.
    Name,
    Number,
    /// Text in quotes, or a line of words: the answer to an `explain`, or a reason after `because`.
    Text,
    /// Also `,` `;` `:` and `|`.
    Operator,
    Bracket,
    Comment,
    Prose,
    Result,
    /// `R1`
    Row,
    /// `r1c2`
    Cell,
    /// An entry of a grid that is written as zero.
    Unlit,
    /// Any other entry of a grid.
    Lit,
}

/// In order, and none across a line end. What cannot be read is split by its looks.
pub fn tokens(text: &str, statements: &[Statement]) -> Vec<Token> {
    let mut lexer = Lexer { text, symbols: Symbols::NONE, tokens: Vec::new() };
    statements.iter().for_each(|statement| lexer.statement(statement));
    lexer.tokens
}

/// The comments inside an item of work.
pub(super) fn comments_in(item: Source) -> impl Iterator<Item = Span> {
    let mut lexer = Lexer { text: item.text, symbols: Symbols::NONE, tokens: Vec::new() };
    if item.as_str().contains('#') {
        lexer.loose(item.span);
    }
    lexer
        .tokens
        .into_iter()
        .filter(|token| token.kind == TokenKind::Comment)
        .map(|token| token.span)
}

/// Of what cannot be read, only this many bytes get tokens, since each costs a run of the grammar.
const LONGEST_LOOSE: usize = 64 << 10;

struct Lexer<'a> {
    text: &'a str,
    /// Those of the statement at hand.
    symbols: Symbols,
    tokens: Vec<Token>,
}

impl Lexer<'_> {
    fn push(&mut self, span: Span, kind: TokenKind) {
        self.tokens.push(Token { span, kind });
    }

    /// A token for each line that is not blank.
    fn lines(&mut self, span: Span, kind: TokenKind) {
        let mut start = span.start;
        for line in self.text[span.range()].split_inclusive(LINE_ENDS) {
            let content = Source::new(self.text, Span::new(start, start + line.len())).trimmed();
            if !content.as_str().is_empty() {
                self.push(content.span, kind);
            }
            start += line.len();
        }
    }

    fn statement(&mut self, statement: &Statement) {
        self.symbols = statement.symbols.clone();
        match &statement.kind {
            StatementKind::Comment => self.push(statement.span, TokenKind::Comment),
            StatementKind::Prose(_) => self.push(statement.span, TokenKind::Prose),
            StatementKind::StrayResult => self.lines(statement.span, TokenKind::Result),
            StatementKind::Unreadable(_) => self.loose(statement.span),
            StatementKind::Task(task) if let Some(work) = &task.work => {
                let head = Span::new(statement.span.start, work.braces.inside().start);
                self.code(head, Rule::statement);
                self.work(work.braces, task.kind.work_kind());
                self.loose(Span::new(work.braces.span.end, statement.span.end));
            }
            _ => self.code(statement.span, Rule::statement),
        }
        if let Some(comment) = statement.comment {
            self.push(comment, TokenKind::Comment);
        }
        if let Some(stored) = &statement.stored {
            self.lines(stored.span, TokenKind::Result);
        }
    }

    /// What follows the opening brace.
    fn work(&mut self, braces: Braces, kind: WorkKind) {
        let inside = braces.inside();
        let mut done = inside.start;
        match item_rule(kind) {
            Some(rule) => {
                for chunk in Outline::of_work(self.text, braces).chunks() {
                    self.gap(done, chunk.span.start);
                    self.code(chunk.span, rule);
                    done = chunk.span.end;
                }
            }
            None => {
                self.lines(inside, TokenKind::Text);
                done = inside.end;
            }
        }
        self.gap(done, inside.end);
        if braces.closed {
            self.push(Span::new(inside.end, braces.span.end), TokenKind::Bracket);
        }
    }

    fn code(&mut self, span: Span, rule: Rule) {
        let source = Source::new(self.text, span);
        let pairs = source.parse_under(rule, &self.symbols).or_else(|failure| match rule {
            Rule::find_item => source.parse(Rule::description_item),
            _ => Err(failure),
        });
        let Ok(pairs) = pairs else { return self.loose(span) };
        self.leaves(source, pairs, span.start);
    }

    /// Gives the offset at which the last one ends.
    fn leaves(&mut self, source: Source, pairs: Pairs, mut done: usize) -> usize {
        for pair in pairs.flatten() {
            let span = source.span_of(&pair);
            if span.start < done {
                continue;
            }
            if pair.as_rule() == Rule::grid
                && let Some(stranger) = stranger(source, &pair, &self.symbols)
                && let Some(other) = stranger.reread()
            {
                done = self.leaves(stranger.source, Pairs::single(other), done);
            } else if is_leaf(&pair) {
                self.gap(done, span.start);
                self.leaf(LooseToken { rule: pair.as_rule(), span });
                done = span.end;
            }
        }
        done
    }

    fn number_row(&mut self, row: Source) {
        for entry in row_entries(row) {
            let numerator = entry.as_str().split('/').next().unwrap_or_default();
            let kind = match numerator {
                "|" | "_" => TokenKind::Operator,
                _ if numerator.contains(|it: char| it.is_numeric() && it != '0') => TokenKind::Lit,
                _ => TokenKind::Unlit,
            };
            self.push(entry.span, kind);
        }
    }

    fn picture_row(&mut self, cells: impl Iterator<Item = (Option<u8>, Span)>) {
        for (value, span) in cells {
            let kind = match value {
                None => TokenKind::Operator,
                Some(0) => TokenKind::Unlit,
                Some(_) => TokenKind::Lit,
            };
            self.push(span, kind);
        }
    }

    /// What the grammar passes over between two tokens.
    fn gap(&mut self, start: usize, end: usize) {
        Source::new(self.text, Span::new(start, end)).asides().for_each(|aside| self.leaf(aside));
    }

    fn leaf(&mut self, LooseToken { rule, span }: LooseToken) {
        let leaf = Source::new(self.text, span);
        match rule {
            Rule::EOI | Rule::stray => {}
            Rule::number_row | Rule::number_entry => self.number_row(leaf),
            Rule::picture_row => self.picture_row(picture_cells(leaf)),
            Rule::lettered_row => self.picture_row(lettered_cells(leaf, &self.symbols.clone())),
            Rule::reason => self.lines(span, TokenKind::Text),
            _ => self.push(leaf.trimmed().span, leaf_kind(rule, leaf.as_str())),
        }
    }

    fn loose(&mut self, span: Span) {
        let end = self.text.floor_char_boundary(span.end.min(span.start + LONGEST_LOOSE));
        let mut rest = Source::new(self.text, span).ending_at(end);
        let (mut in_grid, mut starts_row) = (false, false);
        while !rest.as_str().is_empty() {
            let here = rest.trimmed();
            let starts_line = rest.ending_at(here.span.start).as_str().contains(LINE_ENDS);
            // A picture is tried first, or each of its rows would be read on as a comment.
            let row = (in_grid && (starts_row || starts_line))
                .then(|| here.parts(Rule::loose_picture).next())
                .flatten()
                .map(|row| LooseToken { rule: Rule::picture_row, span: here.span_of(&row) });
            let Some(mut token) = row.or_else(|| here.loose_tokens().next()) else { return };
            let written = &self.text[token.span.range()];
            if starts_line && matches!(written, ">" | "=>") {
                token = here.asides().next().unwrap_or(token);
            } else if in_grid && token.rule == Rule::number {
                token.rule = Rule::number_row;
            } else if token.rule == Rule::word && keyword(written).is_none() {
                token.rule = Rule::name;
            } else if token.rule == Rule::bracket {
                in_grid = written == "[";
            }
            starts_row = matches!(written, "[" | ";");
            self.leaf(token);
            rest = rest.starting_at(token.span.end);
        }
    }
}

fn leaf_kind(rule: Rule, written: &str) -> TokenKind {
    match rule {
        Rule::name | Rule::quantifier | Rule::exercise_id | Rule::label => TokenKind::Name,
        Rule::number | Rule::numeral | Rule::natural | Rule::side | Rule::last_number => {
            TokenKind::Number
        }
        Rule::parameter | Rule::title | Rule::spaced_entry | Rule::whole_space => TokenKind::Name,
        Rule::coefficient => TokenKind::Number,
        Rule::text => TokenKind::Text,
        Rule::row => TokenKind::Row,
        Rule::cell_name => TokenKind::Cell,
        Rule::comment => TokenKind::Comment,
        Rule::prose_line => TokenKind::Prose,
        Rule::result_line => TokenKind::Result,
        Rule::by_sign | Rule::by_word | Rule::transposition => TokenKind::Operator,
        Rule::modulus_note | Rule::list_number => TokenKind::Keyword,
        _ if written.starts_with(['(', ')', '[', ']', '{', '}']) => TokenKind::Bracket,
        _ if written.starts_with(char::is_alphabetic) => TokenKind::Keyword,
        _ => TokenKind::Operator,
    }
}
