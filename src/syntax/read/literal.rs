//! The values of names, texts, numbers and cells.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, ToPrimitive, Zero};
use unicode_normalization::UnicodeNormalization;

use super::{Reader, Reading, seek};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::MAX_DIGITS;
use crate::syntax::grammar::{Pair, Rule, Source, is_space};
use crate::syntax::tree::{CellRef, Dimensions, Name, Natural, Numeral, Reference, Spanned};

const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '－'];

/// A name in Unicode's composed form, with a straight apostrophe for any other.
pub fn composed(word: &str) -> String {
    if word.is_ascii() {
        return word.to_owned();
    }
    word.nfc()
        .map(|character| if matches!(character, '’' | '′') { '\'' } else { character })
        .collect()
}

impl<'a> Reader<'a> {
    pub(super) fn token(self, pair: &Pair) -> Source<'a> {
        Source::new(self.source.text, self.span(pair))
    }

    pub(super) fn name(self, pair: &Pair) -> Name {
        Spanned { value: composed(pair.as_str()), span: self.span(pair) }
    }

    /// The digits in a token such as `12`, `R_{12}` or `R₁₂`.
    pub(super) fn natural(self, pair: &Pair) -> Reading<Natural> {
        natural(pair.as_str(), self.span(pair))
    }

    pub(super) fn number(self, pair: &Pair) -> Reading<BigRational> {
        let (numerator, denominator) = unsigned(pair.as_str(), self.span(pair))?;
        Ok(BigRational::new_raw(numerator, denominator))
    }

    pub(super) fn numeral(self, pair: &Pair) -> Reading<Numeral> {
        numeral(self.token(pair))
    }

    pub(super) fn dimensions(self, pair: Pair) -> Reading<Spanned<Dimensions>> {
        let span = self.span(&pair);
        let mut parts = pair.into_inner();
        let rows = self.natural(&seek(&mut parts, Rule::side))?;
        let cols = self.natural(&seek(&mut parts, Rule::side))?;
        Ok(Spanned { value: Dimensions { rows, cols }, span })
    }

    pub(super) fn cell(self, pair: Pair) -> Reading<CellRef> {
        let mut parts = pair.into_inner();
        let row = self.natural(&seek(&mut parts, Rule::natural))?;
        Ok(CellRef { row, col: self.natural(&seek(&mut parts, Rule::natural))? })
    }

    /// `None` for a part that is not a reference, such as a comma.
    pub(super) fn reference(self, pair: Pair) -> Option<Reading<Spanned<Reference>>> {
        let span = self.span(&pair);
        let reference = match pair.as_rule() {
            Rule::natural => self.natural(&pair).map(Reference::Number),
            Rule::cell => self.cell(pair).map(Reference::Cell),
            Rule::cell_name => {
                let (row, col) = pair.as_str().split_once(['c', 'C'])?;
                natural(row, span)
                    .and_then(|row| Ok(Reference::Cell(CellRef { row, col: natural(col, span)? })))
            }
            Rule::name => Ok(Reference::Label(composed(pair.as_str()))),
            _ => return None,
        };
        Some(reference.map(|value| Spanned { value, span }))
    }
}

/// What stands between the quotes.
pub fn text(pair: &Pair) -> String {
    let mut characters = pair.as_str().chars();
    let quotes = (characters.next(), characters.next_back());
    match quotes {
        (Some('"'), Some('"')) => characters.as_str().replace("\"\"", "\""),
        _ => characters.as_str().to_owned(),
    }
}

fn natural(text: &str, span: Span) -> Reading<Natural> {
    let digits = text.chars().filter_map(|character| match character {
        '₀'..='₉' => Some(u32::from(character) - u32::from('₀')),
        _ => character.to_digit(10),
    });
    within_limit(digits.clone().count(), span)?;
    Ok(digits
        .fold(0, |value: Natural, digit| value.saturating_mul(10).saturating_add(digit.into())))
}

pub(super) fn numeral(token: Source) -> Reading<Numeral> {
    let written = token.as_str();
    if let Ok(small) = written.parse() {
        return within_limit(written.len() - 1, token.span).map(|()| Numeral::Small(small));
    }
    let signed = |part: &str| -> Reading<(BigInt, BigInt)> {
        let part = part.trim_matches(is_space);
        let digits = part.trim_start_matches(MINUS_SIGNS).trim_start_matches('+');
        let (numerator, denominator) = unsigned(digits, token.span)?;
        Ok((if part.starts_with(MINUS_SIGNS) { -numerator } else { numerator }, denominator))
    };
    if let Some((sign, parts)) = written.split_once('\\') {
        let (above, below) = latex_fraction(parts);
        let above =
            if sign.starts_with(MINUS_SIGNS) { -signed(above)?.0 } else { signed(above)?.0 };
        return Ok(Numeral::Ratio(Box::new((above, signed(below)?.0))));
    }
    Ok(match written.split_once('/') {
        Some((above, below)) => Numeral::Ratio(Box::new((signed(above)?.0, signed(below)?.0))),
        None => ratio(signed(written)?),
    })
}

/// The two numbers of `frac{1}{2}` or `frac12`.
fn latex_fraction(command: &str) -> (&str, &str) {
    let parts = command.trim_start_matches(char::is_alphabetic);
    parts.trim_matches(['{', '}']).split_once("}{").unwrap_or_else(|| parts.split_at(1))
}

/// The numeral for a numerator and a denominator, which are not reduced.
pub fn ratio((numerator, denominator): (BigInt, BigInt)) -> Numeral {
    match numerator.to_i64() {
        Some(small) if denominator.is_one() => Numeral::Small(small),
        _ => Numeral::Ratio(Box::new((numerator, denominator))),
    }
}

/// An integer, a decimal or a number such as `1½`, in lowest terms.
fn unsigned(written: &str, span: Span) -> Reading<(BigInt, BigInt)> {
    let (whole, vulgar) = written.split_at(written.bytes().take_while(u8::is_ascii).count());
    let whole = decimal(whole, span)?;
    // Unicode's compatibility form of `½` is `1⁄2`.
    let spelt: String = vulgar.nfkc().collect();
    let Some((above, below)) = spelt.split_once('⁄') else { return Ok(whole) };
    let (above, below) = (decimal(above, span)?.0, decimal(below, span)?.0);
    Ok((whole.0 * &below + above, below))
}

fn decimal(written: &str, span: Span) -> Reading<(BigInt, BigInt)> {
    let (whole, places) = written.split_once('.').unwrap_or((written, ""));
    within_limit(whole.len() + places.len(), span)?;
    if let Ok(small) = written.parse::<u64>() {
        return Ok((small.into(), BigInt::one()));
    }
    let places = places.trim_end_matches('0');
    let mut numerator: BigInt = [whole, places].concat().parse().unwrap_or_default();
    // Only twos and fives can cancel, and taking them out is far quicker than a gcd.
    let mut denominator = BigInt::one();
    for prime in [2_u64, 5] {
        let mut left = places.len();
        for step in [27, 1] {
            let divisor = BigInt::from(prime.pow(step));
            while left >= step as usize
                && let (quotient, remainder) = numerator.div_rem(&divisor)
                && remainder.is_zero()
            {
                (numerator, left) = (quotient, left - step as usize);
            }
        }
        denominator *= Pow::pow(BigInt::from(prime), left);
    }
    Ok((numerator, denominator))
}

pub fn within_limit(digits: usize, span: Span) -> Reading<()> {
    if digits <= MAX_DIGITS {
        return Ok(());
    }
    let error = Diagnostic::new(Code::LimitExceeded, span, "this number has over 100,000 digits");
    Err(error.with_hint("use a smaller number").into())
}
