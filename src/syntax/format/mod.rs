//! The formatter. It changes only spacing, indentation and the layout of grids: every token stays as
//! it was written, and outside grids on the line where it was written.

mod grid;
mod spacing;
mod writer;

use writer::{Join, Writer};

use super::MAX_FILE_BYTES;
use super::grammar::{Pair, Pairs, Rule, Source, is_blank, is_leaf};
use super::outline::Outline;
use super::read::{in_thousands, item_rule, may_have_decimal_commas, parse};
use super::tree::{Item, Statement, StatementKind, Work, WorkKind};
use crate::diagnostic::Span;

/// What cannot be read is left alone, and so is a task with work that cannot be read.
pub fn format(text: &str) -> String {
    let tree = parse(text);
    if tree.statements.is_empty() && !tree.errors.is_empty() {
        return text.to_owned();
    }
    let mut writer = Writer::new(text);
    tree.statements.iter().for_each(|statement| writer.statement(statement));
    let formatted = writer.finish();
    if formatted.len() <= MAX_FILE_BYTES { formatted } else { text.to_owned() }
}

fn is_readable(work: &Work) -> bool {
    work.braces.closed && !work.items.iter().any(|item| matches!(item.value, Item::Unreadable(_)))
}

impl Writer<'_> {
    fn statement(&mut self, statement: &Statement) {
        self.symbols = statement.symbols.clone();
        let whole = statement.span.to(statement.comment.unwrap_or(statement.span));
        match &statement.kind {
            // The writer takes these along on its way to the next token.
            StatementKind::Comment | StatementKind::Prose(_) | StatementKind::StrayResult => {}
            StatementKind::Unreadable(_) => self.untouched(whole),
            StatementKind::Task(task) if let Some(work) = &task.work => {
                if is_readable(work) && work.braces.span.end == statement.span.end {
                    self.code(statement.span, Rule::statement);
                    self.work(work, task.kind.work_kind());
                } else {
                    self.untouched(whole);
                }
            }
            _ => self.code(statement.span, Rule::statement),
        }
    }

    /// An entry of a grid that has names or expressions in it. It must be on one line.
    fn formatted_block(entry: &str) -> String {
        let mut writer = Writer::new(entry);
        writer.code(Span::new(0, entry.len()), Rule::block);
        writer.finish().trim_end().to_owned()
    }

    /// What follows the opening brace.
    fn work(&mut self, work: &Work, kind: WorkKind) {
        let Span { end, .. } = work.braces.span;
        let Some(rule) = item_rule(kind) else { return self.close_untouched(end) };
        for chunk in Outline::of_work(self.text, work.braces).chunks() {
            self.code(chunk.span, rule);
        }
        self.close(Span::new(end - 1, end));
    }

    fn code(&mut self, span: Span, rule: Rule) {
        let source = Source::new(self.text, span);
        match source.parse_under(rule, &self.symbols) {
            Ok(parts) => self.parts(source, rule, parts),
            // A description of vectors is kept as it was written.
            Err(_) if rule == Rule::find_item => self.token(span),
            Err(_) => self.untouched(span),
        }
    }

    fn parts(&mut self, source: Source, parent: Rule, parts: Pairs) {
        let mut earlier = [None; 2];
        let mut parts = parts.filter(|part| !is_aside(part.as_rule())).peekable();
        while let Some(part) = parts.next() {
            let rule = part.as_rule();
            let next = parts.peek().map(Pair::as_rule);
            // A space decides whether a dot is a full stop or a decimal point, as in `2. R1` and `2.R1`.
            let before = &self.text[..source.span_of(&part).start];
            let keeps_dot = rule == Rule::full_stop && !before.ends_with(is_blank)
                || parent == Rule::term && before.ends_with('.');
            // A third dot beside `..` would not be read.
            let adds_dot = rule == Rule::range && before.trim_end_matches(is_blank).ends_with('.')
                || earlier[1] == Some(Rule::range) && part.as_str().starts_with('.');
            if keeps_dot || !adds_dot && spacing::is_tight(parent, earlier, rule, next) {
                self.join(Join::Tight);
            }
            match (parent, rule) {
                (Rule::sum, _) => self.term(source, part, earlier[1].is_none()),
                _ => self.part(source, part),
            }
            earlier = [earlier[1], Some(rule)];
        }
    }

    /// The first sign of any term but the first stands between two terms. Other signs are unary.
    fn term(&mut self, source: Source, term: Pair, is_first: bool) {
        let mut parts = term.into_inner();
        if !is_first && let Some(sign) = parts.next() {
            self.part(source, sign);
        }
        self.parts(source, Rule::term, parts);
    }

    fn part(&mut self, source: Source, part: Pair) {
        let span = source.span_of(&part);
        match part.as_rule() {
            Rule::grid | Rule::blocks => self.grid(source, part),
            Rule::vector => self.token(span),
            Rule::members
                if in_thousands(part.as_str().trim_end()).is_some()
                    || may_have_decimal_commas(part.as_str()) =>
            {
                self.token(source.ending_at(span.end).starting_at(span.start).trimmed().span)
            }
            Rule::open_round | Rule::open_brace => self.open(span),
            Rule::close_round | Rule::close_brace => self.close(span),
            _ if is_leaf(&part) => self.token(span),
            rule => self.parts(source, rule, part.into_inner()),
        }
    }
}

/// Whether the writer finds this for itself, between two tokens.
fn is_aside(rule: Rule) -> bool {
    matches!(
        rule,
        Rule::comment | Rule::prose_line | Rule::result_line | Rule::semicolon | Rule::EOI
    )
}
