//! The items in a task's braces.

use super::description::{broken_description, not_one_value, plain_letter, read_description};
use super::literal::numeral;
use super::numerals::{decimals, other_numerals};
use super::{Reader, Reading, seek, take};
use crate::board::Symbols;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix};
use crate::syntax::grammar::{Failure, Pair, Pairs, Rule, Source};
use crate::syntax::mistake;
use crate::syntax::outline::{Chunk, Outline, Piece};
use crate::syntax::tree::{
    Braces, Claim, GridLiteral, Item, Numeral, Press, Spanned, Work, WorkKind,
};

/// Reads braces that were found in `text` as work of the given kind.
pub fn parse_work(text: &str, braces: Braces, kind: WorkKind, symbols: &Symbols) -> Work {
    let unclosed = (!braces.closed).then(|| mistake::unclosed_work(text, braces));
    let mut work = Work { unclosed, ..Work::empty(braces) };
    let Some(rule) = item_rule(kind) else {
        let answer = Source::new(text, braces.inside()).trimmed();
        if !answer.as_str().is_empty() {
            work.items
                .push(Spanned { value: Item::Text(answer.as_str().to_owned()), span: answer.span });
        }
        return work;
    };
    let (mut chunks, mut failures) = (Vec::new(), Vec::new());
    for piece in Outline::of_work(text, braces) {
        match piece {
            Piece::Prose(span) => work.prose.push(span),
            Piece::Code(chunk) => {
                failures.extend(add_chunk(text, chunk, rule, symbols, &mut work));
                work.decimals.extend(decimals(Source::new(text, chunk.span)));
                chunks.push(chunk);
            }
            Piece::Result(_) => work.is_ambiguous = true,
            Piece::Comment(_) => {}
        }
    }
    if matches!(kind, WorkKind::Answer | WorkKind::Values) {
        let lines: Vec<_> = chunks.iter().map(|chunk| &text[chunk.span.range()]).collect();
        work.other_numerals = other_numerals(&lines.join("\n"));
    }
    let is_answer = kind == WorkKind::Answer;
    let may_describe = is_answer && (work.items.len() > 1 || !failures.is_empty());
    let described = may_describe.then(|| read_description(text, &chunks)).flatten();
    // Finding what went wrong is slow, and tells nothing of what is plainly about a space.
    let is_diagnosed = described.as_ref().is_none_or(|it| !it.has_parameter_beside_vector());
    for Unread { place, chunk, failure } in failures.into_iter().rev() {
        let broken = || broken_description(Source::new(text, chunk.span), &failure);
        let error = match is_diagnosed {
            true => (is_answer && described.is_none())
                .then(broken)
                .flatten()
                .unwrap_or_else(|| mistake::diagnose(text, &chunk, rule, &failure)),
            false => not_one_value(chunk.span).into(),
        };
        work.items.insert(place, Spanned { value: Item::Unreadable(error), span: chunk.span });
    }
    if is_answer {
        refuse_further_answers(text, &mut work.items);
    }
    described.into_iter().for_each(|described| described.replace_items(&mut work));
    work
}

/// A chunk that the grammar does not match, and its place among the items that were read.
struct Unread {
    place: usize,
    chunk: Chunk,
    failure: Failure,
}

fn add_chunk(
    text: &str,
    chunk: Chunk,
    rule: Rule,
    symbols: &Symbols,
    work: &mut Work,
) -> Option<Unread> {
    let (place, source) = (work.items.len(), Source::new(text, chunk.span));
    let outcome = match chunk.too_deep {
        Some(bracket) => Err(mistake::too_deep(bracket).into()),
        None => match source.parse_under(rule, symbols) {
            Ok(parts) => add_items(Reader { source, symbols }, parts, work),
            Err(failure) => return Some(Unread { place, chunk, failure }),
        },
    };
    if let Err(error) = outcome {
        work.items.truncate(place);
        work.items.push(Spanned { value: Item::Unreadable(error), span: chunk.span });
    }
    None
}

/// The rule for one item. The text of an `explain` has none.
pub fn item_rule(kind: WorkKind) -> Option<Rule> {
    match kind {
        WorkKind::Presses => Some(Rule::solve_item),
        WorkKind::RowOperations => Some(Rule::reduce_item),
        WorkKind::Answer => Some(Rule::find_item),
        WorkKind::Values => Some(Rule::values_item),
        WorkKind::Text => None,
    }
}

/// A comma, a full stop, `and` or `then` can put several items in one chunk.
fn add_items(reader: Reader, parts: Pairs, work: &mut Work) -> Reading<()> {
    let text = reader.source.text;
    for part in parts {
        let span = reader.tight_span(&part);
        work.is_ambiguous |= part.as_rule() == Rule::rewrite
            && Source::new(text, span).parse(Rule::may_be_marker).is_ok();
        if part.as_rule() == Rule::modulus_note {
            work.moduli.push(Spanned { value: reader.natural(&part)?, span });
        } else if part.as_rule() == Rule::label {
            work.label = Some(plain_letter(part.as_str()));
        } else if let Some(value) = reader.item(part)? {
            work.items.push(Spanned { value, span });
        }
    }
    Ok(())
}

/// `impossible` beside an answer is a mistake of another kind, which the judge reports.
fn refuse_further_answers(text: &str, items: &mut [Spanned<Item>]) {
    if items.len() < 2 {
        return;
    }
    let rows = rows_of_one_grid(text, items);
    let is_answer = |item: &Item| !matches!(item, Item::Impossible(_) | Item::Unreadable(_));
    for item in items.iter_mut().filter(|item| is_answer(&item.value)).skip(1) {
        let error = Diagnostic::new(Code::Syntax, item.span, "a `find` takes only one answer");
        let error = match &rows {
            Some(fix) => Diagnostic { fixes: vec![fix.clone()], ..error }
                .with_hint("if these are the rows of one grid, put `[` and `]` around them all"),
            None => error.with_hint(
                "keep one, and start any line of working with `>`; a set is written `1, 3`",
            ),
        };
        item.value = Item::Unreadable(error.into());
    }
}

/// The cure for rows without brackets, or each in brackets of its own as Sage prints them.
fn rows_of_one_grid(text: &str, items: &[Spanned<Item>]) -> Option<Fix> {
    let is_row = |item: &Spanned<Item>| match &item.value {
        Item::Grid(grid) => grid.rows.len() == 1,
        other => matches!(other, Item::Set { .. }),
    };
    let whole = items.first()?.span.to(items.last()?.span);
    let joined = format!("[{}]", &text[whole.range()]);
    (items.iter().all(is_row) && Source::whole(&joined).parse(Rule::find_item).is_ok()).then(|| {
        Fix {
            title: "Make them one grid".into(),
            edits: vec![Edit::insert(whole.start, "["), Edit::insert(whole.end, "]")],
        }
    })
}

impl Reader<'_> {
    /// `None` for what only stands around items, such as a comma or `Step 1:`.
    fn item(self, pair: Pair) -> Reading<Option<Item>> {
        Ok(Some(match pair.as_rule() {
            Rule::presses => Item::Presses(self.presses(pair)?),
            Rule::pattern => Item::Pattern(self.grid(seek(&mut pair.into_inner(), Rule::grid))?),
            Rule::grid => Item::Grid(self.grid(pair)?),
            Rule::grid_answer => Item::Grid(self.grid_answer(pair)?),
            Rule::named_value => self.named_value(pair)?,
            Rule::claim => Item::Impossible(self.claim(pair)?),
            Rule::kw_true | Rule::kw_yes => Item::Truth(true),
            Rule::kw_false | Rule::kw_no => Item::Truth(false),
            Rule::grid_set => {
                let grids = pair.into_inner().filter(|part| part.as_rule() == Rule::grid_answer);
                Item::Grids(grids.map(|grid| self.grid_answer(grid)).collect::<Reading<_>>()?)
            }
            Rule::set | Rule::members => self.numbers(pair)?,
            Rule::swap | Rule::scaling | Rule::addition | Rule::rewrite => {
                Item::RowStep(self.row_step(pair)?)
            }
            _ => return Ok(None),
        }))
    }

    /// Books write a column both as `(1, 2)` and as `(1, 2)^T`.
    pub(super) fn grid_answer(self, pair: Pair) -> Reading<GridLiteral> {
        let mut parts = pair.into_inner();
        let written = take(&mut parts);
        let transposed = written.as_rule() == Rule::vector || parts.next().is_some();
        Ok(GridLiteral { transposed, ..self.grid(written)? })
    }

    fn claim(self, pair: Pair) -> Reading<Claim> {
        let words =
            Reader { source: Source::new(self.source.text, self.tight_span(&pair)), ..self };
        let mut claim = Claim::default();
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::paraphrase => claim.is_paraphrase = true,
                Rule::reason => claim.has_reason = true,
                Rule::grid => claim.witness = Some(self.grid(part)?),
                _ => {}
            }
        }
        if claim.is_paraphrase
            && let Ok(mut parts) = words.source.parse(Rule::only_presses)
        {
            claim.as_presses = words.presses(take(&mut parts))?;
        }
        Ok(claim)
    }

    fn numbers(self, pair: Pair) -> Reading<Item> {
        let is_braced = pair.as_rule() == Rule::set;
        let numerals = pair.into_inner().flatten().filter(|part| part.as_rule() == Rule::numeral);
        let numerals: Vec<_> = numerals.collect();
        let mut members: Vec<_> =
            numerals.iter().map(|it| self.numeral(it)).collect::<Reading<_>>()?;
        let number = match &numerals[..] {
            [] => None,
            [_] if !is_braced => return Ok(Item::Number(members.remove(0))),
            [_] => Some(members[0].clone()),
            [first, .., last] => {
                in_thousands(&self.source.text[self.span(first).to(self.span(last)).range()])
            }
        };
        Ok(Item::Set { members, number })
    }

    fn presses(self, pair: Pair) -> Reading<Vec<Spanned<Press>>> {
        let (mut presses, mut after_keyword) = (Vec::<Spanned<Press>>::new(), false);
        let parts = pair.into_inner().flat_map(|part| match part.as_rule() {
            Rule::press_set => part.into_inner(),
            _ => Pairs::single(part),
        });
        let mut parts = parts.peekable();
        while let Some(part) = parts.next() {
            after_keyword |= part.as_rule() == Rule::kw_press;
            let Some(target) = self.reference(part).transpose()? else { continue };
            let (mut span, mut times) = (target.span, 1);
            if let Some(count) =
                parts.next_if(|it| it.as_rule() == Rule::power).and_then(|_| parts.next())
            {
                (span, times) = (span.to(self.span(&count)), self.natural(&count)?);
            }
            presses.push(Spanned { value: Press { target, times, after_keyword }, span });
        }
        Ok(presses)
    }
}

/// The number that is written like `33,554,432`, in groups of exactly three.
pub fn in_thousands(written: &str) -> Option<Numeral> {
    let (first, rest) = written.trim_end_matches('.').split_once(',')?;
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leading = first.trim_start_matches(|it: char| !it.is_ascii_digit() && it != '.');
    let is_grouped = (1..=3).contains(&leading.len())
        && !leading.starts_with('0')
        && is_digits(leading)
        && rest.split(',').all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| numeral(Source::whole(&written.replace(',', ""))).ok())?
}
