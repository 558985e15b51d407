//! Pictures in a notebook's own symbols.

use super::Reading;
use crate::board::Symbols;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::grammar::{Pair, Rule, Source};
use crate::syntax::mistake::quote;
use crate::wording::brief;

/// A character that is not one of the symbols, in a grid that the grammar took for a picture in them.
pub struct Stranger<'a> {
    span: Span,
    /// The whole grid.
    pub source: Source<'a>,
}

/// The first stranger in a grid, if it has one.
pub fn stranger<'a>(source: Source<'a>, grid: &Pair, symbols: &Symbols) -> Option<Stranger<'a>> {
    let parts = (!symbols.is_empty()).then(|| grid.clone().into_inner())?;
    let mut rows = parts.filter(|part| part.as_rule() == Rule::lettered_row);
    let span = rows.find_map(|row| {
        let is_strange = |&(_, it): &(usize, &str)| it != "_" && symbols.value_of(it).is_none();
        let (offset, symbol) = Symbols::split(row.as_str()).find(is_strange)?;
        let start = source.span_of(&row).start + offset;
        Some(Span::new(start, start + symbol.len()))
    })?;
    Some(Stranger { span, source: Source::new(source.text, source.span_of(grid)) })
}

impl<'a> Stranger<'a> {
    /// The grid as it is read where there are no symbols, if it can be.
    pub fn reread(&self) -> Option<Pair<'a>> {
        [Rule::grid, Rule::blocks].into_iter().find_map(|rule| self.source.parse(rule).ok()?.next())
    }

    pub(super) fn refuse<T>(&self, symbols: &Symbols) -> Reading<T> {
        let written = quote(&self.source.text[self.span.range()]);
        let error = Diagnostic::new(
            Code::Syntax,
            self.span,
            format!("{written} is not one of the symbols"),
        );
        let hint = format!("draw with {}, or use only numbers", brief(symbols.all().join(" ")));
        Err(error.with_hint(hint).into())
    }
}
