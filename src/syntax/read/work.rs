//! The items in a task's braces.

use super::{Reader, Reading, seek, take, take_if};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::grammar::{Pair, Rule, Source};
use crate::syntax::mistake;
use crate::syntax::outline::{Chunk, Outline, Piece};
use crate::syntax::tree::{Braces, Item, Numeral, Press, Spanned, Work, WorkKind};

/// Reads braces that were found in `text` as work of the given kind.
pub fn parse_work(text: &str, braces: Braces, kind: WorkKind) -> Work {
    let unclosed = (!braces.closed).then(|| mistake::unclosed_work(text, braces));
    let mut work = Work { braces, items: Vec::new(), prose: Vec::new(), unclosed };
    let Some(rule) = item_rule(kind) else {
        let answer = Source::new(text, braces.inside()).trimmed();
        if !answer.as_str().is_empty() {
            work.items
                .push(Spanned { value: Item::Text(answer.as_str().to_owned()), span: answer.span });
        }
        return work;
    };
    for piece in Outline::of_work(text, braces) {
        match piece {
            Piece::Prose(span) => work.prose.push(span),
            Piece::Code(chunk) => match items(text, &chunk, rule) {
                Ok(items) => work.items.extend(items),
                Err(error) => {
                    work.items.push(Spanned { value: Item::Unreadable(error), span: chunk.span })
                }
            },
            Piece::Comment(_) | Piece::Result(_) => {}
        }
    }
    if kind == WorkKind::Answer {
        refuse_further_answers(&mut work.items);
    }
    work
}

/// The rule for one item. The text of an `explain` has none.
pub fn item_rule(kind: WorkKind) -> Option<Rule> {
    match kind {
        WorkKind::Presses => Some(Rule::solve_item),
        WorkKind::RowOperations => Some(Rule::reduce_item),
        WorkKind::Answer => Some(Rule::find_item),
        WorkKind::Text => None,
    }
}

/// Commas can put several row operations in one chunk.
fn items(text: &str, chunk: &Chunk, rule: Rule) -> Reading<Vec<Spanned<Item>>> {
    if let Some(bracket) = chunk.too_deep {
        return Err(mistake::too_deep(bracket).into());
    }
    let reader = Reader { source: Source::new(text, chunk.span) };
    let parts = reader
        .source
        .parse(rule)
        .map_err(|failure| mistake::diagnose(text, chunk, rule, &failure))?;
    parts
        .filter(|part| !matches!(part.as_rule(), Rule::comma | Rule::EOI))
        .map(|part| Ok(Spanned { span: reader.tight_span(&part), value: reader.item(part)? }))
        .collect()
}

/// `impossible` beside an answer is a mistake of another kind, which the judge reports.
fn refuse_further_answers(items: &mut [Spanned<Item>]) {
    let answers = items.iter_mut().filter(|item| !matches!(item.value, Item::Impossible { .. }));
    for item in answers.skip(1).filter(|item| !matches!(item.value, Item::Unreadable(_))) {
        item.value = Item::Unreadable(second_answer(item.span).into());
    }
}

fn second_answer(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, "a `find` takes only one answer")
        .with_hint("keep one, and start any line of working with `>`; a set is written `1, 3`")
}

impl Reader<'_> {
    fn item(self, pair: Pair) -> Reading<Item> {
        let inner_grid = |pair: Pair| self.grid(seek(&mut pair.into_inner(), Rule::grid));
        Ok(match pair.as_rule() {
            Rule::presses => Item::Presses(self.presses(pair)?),
            Rule::pattern => Item::Pattern(inner_grid(pair)?),
            Rule::grid => Item::Grid(self.grid(pair)?),
            Rule::witness => Item::Impossible { witness: Some(inner_grid(pair)?) },
            Rule::kw_impossible => Item::Impossible { witness: None },
            Rule::kw_true | Rule::kw_yes => Item::Truth(true),
            Rule::kw_false | Rule::kw_no => Item::Truth(false),
            Rule::set => Item::Set(self.members(pair)?),
            Rule::members => match <[Numeral; 1]>::try_from(self.members(pair)?) {
                Ok([number]) => Item::Number(number),
                Err(members) => Item::Set(members),
            },
            _ => Item::RowStep(self.row_step(pair)?),
        })
    }

    fn members(self, pair: Pair) -> Reading<Vec<Numeral>> {
        let numerals = pair.into_inner().flatten().filter(|part| part.as_rule() == Rule::numeral);
        numerals.map(|numeral| self.numeral(&numeral)).collect()
    }

    fn presses(self, pair: Pair) -> Reading<Vec<Spanned<Press>>> {
        let mut parts = pair.into_inner();
        let mut presses = Vec::new();
        while let Some(target) = parts.find_map(|part| self.reference(part)) {
            let target = target?;
            let (mut span, mut times) = (target.span, 1);
            if take_if(&mut parts, Rule::power).is_some() {
                let count = take(&mut parts);
                (span, times) = (span.to(self.span(&count)), self.natural(&count)?);
            }
            presses.push(Spanned { value: Press { target, times }, span });
        }
        Ok(presses)
    }
}
