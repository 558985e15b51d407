//! The parser that pest makes of `grammar/puz.pest`, run on one part of a text at a time.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use crate::board::Symbols;
use crate::diagnostic::Span;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puz.pest"]
struct Grammar;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A part of a text. Spans going in and out are those of the whole text.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// Where reading stopped, and what could have come there.
pub struct Failure {
    pub offset: usize,
    /// Empty if pest gave up for lack of stack.
    pub expected: Vec<Rule>,
}

/// A token that is known only by its looks.
#[derive(Clone, Copy)]
pub struct LooseToken {
    pub rule: Rule,
    pub span: Span,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self { text, span }
    }

    pub fn whole(text: &'a str) -> Self {
        Self::new(text, Span::new(0, text.len()))
    }

    pub fn as_str(self) -> &'a str {
        &self.text[self.span.range()]
    }

    pub fn starting_at(self, offset: usize) -> Self {
        Self::new(self.text, Span::new(offset, self.span.end))
    }

    pub fn ending_at(self, offset: usize) -> Self {
        Self::new(self.text, Span::new(self.span.start, offset))
    }

    /// Without the spaces and line ends around it.
    pub fn trimmed(self) -> Self {
        let kept = self.as_str().trim_end_matches(is_blank);
        let end = self.span.start + kept.len();
        Self::new(self.text, Span::new(end - kept.trim_start_matches(is_blank).len(), end))
    }

    /// A failure may cost as much as the source is long, so a rule that is run on the rest of a file
    /// must be one that cannot fail.
    pub fn parse(self, rule: Rule) -> Result<Pairs<'a>, Failure> {
        Grammar::parse(rule, self.as_str()).map_err(|error| {
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
            let expected = match error.variant {
                ErrorVariant::ParsingError { positives, .. } if positives.is_empty() => vec![rule],
                ErrorVariant::ParsingError { positives, .. } => positives,
                ErrorVariant::CustomError { .. } => Vec::new(),
            };
            Failure { offset: self.span.start + offset, expected }
        })
    }

    /// As [`Source::parse`], where grids may be drawn in these symbols.
    pub fn parse_under(self, rule: Rule, symbols: &Symbols) -> Result<Pairs<'a>, Failure> {
        self.parse(match rule {
            _ if symbols.is_empty() => rule,
            Rule::statement => Rule::statement_in_symbols,
            Rule::solve_item => Rule::solve_item_in_symbols,
            Rule::reduce_item => Rule::reduce_item_in_symbols,
            Rule::find_item => Rule::find_item_in_symbols,
            Rule::values_item => Rule::values_item_in_symbols,
            _ => rule,
        })
    }

    /// The parts of a rule, or none if it does not match.
    pub fn parts(self, rule: Rule) -> impl Iterator<Item = Pair<'a>> {
        self.parse(rule)
            .ok()
            .and_then(|mut pairs| pairs.next())
            .into_iter()
            .flat_map(Pair::into_inner)
    }

    /// Where a pair that came from this source stands.
    pub fn span_of(self, pair: &Pair) -> Span {
        let span = pair.as_span();
        Span::new(self.span.start + span.start(), self.span.start + span.end())
    }

    pub fn loose_tokens(self) -> impl Iterator<Item = LooseToken> {
        self.repeat(Rule::loose_token)
    }

    /// The comments, prose, results and separators in what lies between two tokens.
    pub fn asides(self) -> impl Iterator<Item = LooseToken> {
        let is_empty = self.as_str().chars().all(is_blank);
        (!is_empty).then(|| self.repeat(Rule::between)).into_iter().flatten()
    }

    fn repeat(mut self, rule: Rule) -> impl Iterator<Item = LooseToken> {
        std::iter::from_fn(move || {
            let pair = self.parts(rule).find(|pair| pair.as_rule() != Rule::EOI)?;
            let token = LooseToken { rule: pair.as_rule(), span: self.span_of(&pair) };
            self = self.starting_at(token.span.end);
            Some(token)
        })
    }
}

/// What the grammar calls a `space` or a `line_end`.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{180E}' | '\u{2060}' | '\u{FEFF}')
}

/// What the grammar calls a `space`.
pub fn is_space(character: char) -> bool {
    is_blank(character) && !LINE_ENDS.contains(&character)
}

/// The lines of `text`, without their ends. There is one more than there are line ends.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(LINE_ENDS))
}

/// Whether a rule is a single token.
pub fn is_leaf(pair: &Pair) -> bool {
    pair.clone().into_inner().is_empty()
}
