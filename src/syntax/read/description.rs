//! Answers that describe a set of vectors: lists, spans, sums with parameters, and equations.

use super::literal::numeral;
use super::{Reader, Reading, take};
use crate::board::Look;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::grammar::{Failure, Pair, Rule, Source};
use crate::syntax::outline::Chunk;
use crate::syntax::tree::{Description, Formula, Item, Natural, Part, Spanned, Work};
use crate::syntax::{MAX_NESTING, mistake};

/// All the work of a `find`, read as a description.
pub(super) struct Described {
    parts: Vec<Spanned<Part>>,
    moduli: Vec<Spanned<Natural>>,
    span: Span,
}

/// `None` if the work is not one.
pub(super) fn read_description(text: &str, chunks: &[Chunk]) -> Option<Described> {
    let (mut parts, mut moduli) = (Vec::new(), Vec::new());
    for chunk in chunks {
        let reader =
            Reader { source: Source::new(text, chunk.span), symbols: &Look::plain().symbols };
        let source = chunk.too_deep.is_none().then_some(reader.source)?;
        for pair in source.parse(Rule::description_item).ok()? {
            match pair.as_rule() {
                Rule::description => parts.extend(reader.description(pair).ok()?),
                Rule::modulus_note => {
                    moduli.push(Spanned {
                        value: reader.natural(&pair).ok()?,
                        span: reader.span(&pair),
                    });
                }
                _ => {}
            }
        }
    }
    let span = chunks.first()?.span.to(chunks.last()?.span);
    is_substantial(&parts).then(|| Described { parts: join_lines(text, parts), moduli, span })
}

impl Described {
    /// As in `t (1, 2)` or `span((1, 2))`, which nobody means as one number or grid.
    pub fn has_parameter_beside_vector(&self) -> bool {
        self.parts.iter().any(|part| match &part.value {
            Part::Value { value: Spanned { value, .. }, .. } => {
                value.any(&|it| matches!(it, Formula::Grid(_)))
                    && value.any(&|it| matches!(it, Formula::Letter(_) | Formula::Span(_)))
            }
            Part::Free(_) => true,
        })
    }

    /// The first fault of the items is kept for a task that takes no description.
    pub fn replace_items(self, work: &mut Work) {
        let Self { parts, moduli, span } = self;
        let (mut plain, mut fault) = (Vec::new(), None);
        for item in work.items.drain(..) {
            match item.value {
                Item::Unreadable(error) => fault = fault.or(Some(*error)),
                _ => plain.push(item),
            }
        }
        let description =
            Description { parts, plain, refusal: fault.unwrap_or_else(|| not_one_value(span)) };
        work.items.push(Spanned { value: Item::Description(description.into()), span });
        work.moduli = moduli;
    }
}

pub(super) fn not_one_value(span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::Syntax,
        span,
        "this describes many vectors, and the task does not ask for that",
    )
    .with_hint(
        "write only the result, such as `4` or `[1 0; 0 1]`; a line of working starts with `>`",
    )
}

/// A letter with its subscript as plain digits, so that `x_1`, `x₁` and `x1` are one name.
pub(super) fn plain_letter(written: &str) -> String {
    let plain = |character| match character {
        '₀'..='₉' => char::from_digit(u32::from(character) - u32::from('₀'), 10),
        '_' | '{' | '}' => None,
        other => Some(other),
    };
    written.chars().filter_map(plain).collect()
}

/// Whether the parts say more than plain arithmetic or one word would, which no task takes.
fn is_substantial(parts: &[Spanned<Part>]) -> bool {
    let is_letter = |formula: &Formula| formula.letter().is_some();
    parts.iter().any(|part| match &part.value {
        Part::Free(_) => true,
        Part::Value { labels, value } => {
            value.value.has_vector()
                || !labels.is_empty() && (parts.len() > 1 || value.value.any(&is_letter))
                || labels.len() > 1
                || labels.iter().any(|it| !is_letter(&it.value) && it.value.any(&is_letter))
        }
    })
}

/// A line that starts with `+` goes on with the sum above it.
fn join_lines(text: &str, parts: Vec<Spanned<Part>>) -> Vec<Spanned<Part>> {
    let mut joined: Vec<Spanned<Part>> = Vec::new();
    for part in parts {
        let goes_on = text[part.span.range()].starts_with('+');
        match (joined.last_mut(), part.value) {
            (
                Some(Spanned { value: Part::Value { value: above, .. }, span }),
                Part::Value { labels, value },
            ) if goes_on && labels.is_empty() && value.value.has_vector() => {
                *span = span.to(part.span);
                let whole = above.span.to(part.span);
                match &mut above.value {
                    Formula::Sum(terms) => terms.push(value),
                    _ => above.value = Formula::Sum(vec![above.clone(), value]),
                }
                above.span = whole;
            }
            (_, value) => joined.push(Spanned { value, span: part.span }),
        }
    }
    joined
}

/// The error for an item that reads further as a description than as a plain answer.
pub(super) fn broken_description(source: Source, plain: &Failure) -> Option<Box<Diagnostic>> {
    let described = source.parse(Rule::description_item).err()?;
    let further = source.text.get(plain.offset..described.offset)?;
    let read = source.ending_at(described.offset).as_str();
    let has_word =
        |word: &dyn Fn(&str) -> bool| further.split(|it: char| !it.is_alphabetic()).any(word);
    let is_span = has_word(&|it| it.eq_ignore_ascii_case("span"));
    let is_sum = has_word(&|it| it.chars().count() == 1) && read.contains(['=', '+']);
    if !is_span && !is_sum {
        return None;
    }
    let token = source.starting_at(described.offset).loose_tokens().next();
    let error = match token {
        Some(token) => {
            Diagnostic::new(Code::Syntax, token.span, "puz cannot read the answer from here on")
        }
        None => {
            Diagnostic::new(Code::Syntax, source.span, "something is missing at the end of this")
        }
    };
    let hint = "write `(1, 0) + t (2, 1)`, `x1 = 1 + 2 x2` or `span((2, 1))`; a parameter is one letter, and a line of text starts with `>`";
    Some(error.with_hint(hint).into())
}

impl Reader<'_> {
    /// The parts of one item of work.
    fn description(self, item: Pair) -> Reading<Vec<Spanned<Part>>> {
        let has_choices = item.clone().into_inner().any(|it| it.as_rule() == Rule::kw_or);
        let mut parts = Vec::new();
        for pair in item.into_inner() {
            let span = self.span(&pair);
            match pair.as_rule() {
                Rule::freedom => {
                    let letters = pair.into_inner().filter(|it| it.as_rule() == Rule::parameter);
                    let value = Part::Free(letters.map(|it| plain_letter(it.as_str())).collect());
                    parts.push(Spanned { value, span });
                }
                Rule::equation => {
                    let mut labels = self.formulas(pair, 0)?;
                    let value = labels.pop().expect("an equation has a last side");
                    // Equations must all hold, so those joined by `or` are only labelled values.
                    labels
                        .iter_mut()
                        .filter(|_| has_choices)
                        .for_each(|label| label.value = Formula::Word);
                    match value.value {
                        // Vectors with nothing between them are a list.
                        Formula::Product(factors) if self.are_side_by_side(&factors) => {
                            parts.extend(factors.into_iter().map(|value| Spanned {
                                span: value.span,
                                value: Part::Value { labels: Vec::new(), value },
                            }));
                        }
                        _ => parts.push(Spanned { value: Part::Value { labels, value }, span }),
                    }
                }
                _ => {}
            }
        }
        Ok(parts)
    }

    fn are_side_by_side(self, factors: &[Spanned<Formula>]) -> bool {
        let gap =
            |pair: &[Spanned<Formula>]| &self.source.text[pair[0].span.end..pair[1].span.start];
        factors.iter().all(|factor| matches!(factor.value, Formula::Grid(_)))
            && factors.windows(2).all(|pair| gap(pair).trim().is_empty())
    }

    /// The formulas directly in a pair. Each takes in the sign before it.
    fn formulas(self, pair: Pair, depth: usize) -> Reading<Vec<Spanned<Formula>>> {
        if depth > 3 * MAX_NESTING {
            return Err(mistake::too_deep(self.span(&pair)).into());
        }
        let (mut formulas, mut is_negated, mut divides) = (Vec::new(), false, false);
        for part in pair.into_inner() {
            let span = self.span(&part);
            is_negated ^= part.as_rule() == Rule::minus;
            divides |= part.as_rule() == Rule::divide;
            let Some(value) = self.formula(part, depth + 1)? else { continue };
            let mut formula = Spanned { value, span };
            if std::mem::take(&mut is_negated) {
                formula = Spanned { value: Formula::Negated(formula.into()), span };
            }
            if std::mem::take(&mut divides) {
                formula = Spanned { value: Formula::Reciprocal(formula.into()), span };
            }
            formulas.push(formula);
        }
        Ok(formulas)
    }

    /// `None` for a sign or a bracket.
    fn formula(self, pair: Pair, depth: usize) -> Reading<Option<Formula>> {
        let span = self.span(&pair);
        let one_or = |mut parts: Vec<Spanned<Formula>>, several: fn(_) -> Formula| match parts.len()
        {
            1 => parts.remove(0).value,
            _ => several(parts),
        };
        Ok(Some(match pair.as_rule() {
            Rule::title => Formula::Word,
            Rule::numeral | Rule::coefficient => Formula::Number(numeral(self.token(&pair))?),
            Rule::parameter => Formula::Letter(plain_letter(pair.as_str())),
            // All that matters of a power is that it is not linear.
            Rule::raised => {
                let letter = Formula::Letter(plain_letter(take(&mut pair.into_inner()).as_str()));
                Formula::Product(vec![Spanned { value: letter, span }; 2])
            }
            Rule::whole_space => {
                let digit = |it| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|own| own == it).map(|it| it as u32);
                let digits = pair.as_str().chars().filter_map(|it| it.to_digit(10).or(digit(it)));
                Formula::Whole(
                    digits.fold(0, |all: u64, it| all.saturating_mul(10).saturating_add(it.into())),
                )
            }
            Rule::grid_answer => Formula::Grid(self.grid_answer(pair)?),
            Rule::combination => one_or(self.formulas(pair, depth)?, Formula::Sum),
            Rule::multiple => one_or(self.formulas(pair, depth)?, Formula::Product),
            Rule::group => one_or(self.formulas(pair, depth)?, Formula::Tuple),
            Rule::column | Rule::spaced_column => Formula::Tuple(self.formulas(pair, depth)?),
            Rule::spaced_entry => return self.spaced_entry(span, depth),
            Rule::spanned => {
                let vectors =
                    self.formulas(pair, depth)?.into_iter().flat_map(|it| match it.value {
                        Formula::Product(factors) if self.are_side_by_side(&factors) => factors,
                        _ => vec![it],
                    });
                Formula::Span(vectors.collect())
            }
            _ => return Ok(None),
        }))
    }

    /// An entry of `[1-t 2t]`, which a space ends.
    fn spaced_entry(self, span: Span, depth: usize) -> Reading<Option<Formula>> {
        let source = Source::new(self.source.text, span);
        match source.parse(Rule::only_combination) {
            Ok(mut parts) => Reader { source, ..self }.formula(take(&mut parts), depth),
            Err(_) => {
                let error = Diagnostic::new(
                    Code::Syntax,
                    span,
                    "a space ends an entry, so this one is not whole",
                );
                Err(error.with_hint("put commas between the entries, as in `[1 - t, 2 t]`").into())
            }
        }
    }
}
