//! The values of names, texts, numbers, cells and grids.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, ToPrimitive, Zero};
use unicode_normalization::UnicodeNormalization;

use super::{Reader, Reading, seek};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::MAX_DIGITS;
use crate::syntax::grammar::{Pair, Rule, Source, is_space};
use crate::syntax::tree::{
    CellRef, Cells, Dimensions, GridLiteral, Name, Natural, Numeral, Reference, Row, Spanned,
};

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

/// The entries and the bars of a row that the grammar has matched.
pub fn row_entries(row: Source<'_>) -> impl Iterator<Item = Source<'_>> {
    let mut rest = row.as_str();
    std::iter::from_fn(move || {
        let is_gap = |character| character == ',' || is_space(character);
        rest = rest.trim_start_matches(is_gap);
        let length = match rest.chars().next()? {
            '|' => 1,
            _ => rest.find(|character| character == '|' || is_gap(character)).unwrap_or(rest.len()),
        };
        let start = row.span.end - rest.len();
        rest = &rest[length..];
        Some(Source::new(row.text, Span::new(start, start + length)))
    })
}

/// The value and the place of each symbol in a row of a picture.
pub fn picture_cells(row: Source<'_>) -> impl Iterator<Item = (u8, Span)> {
    row.as_str().char_indices().filter_map(move |(offset, symbol)| {
        let value = match symbol {
            '.' | '·' | '□' => 0,
            '#' | '*' | '■' | '●' => 1,
            '○' => 2,
            _ => return None,
        };
        let start = row.span.start + offset;
        Some((value, Span::new(start, start + symbol.len_utf8())))
    })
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
        let (numerator, denominator) = decimal(pair.as_str(), self.span(pair))?;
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

    pub(super) fn grid(self, pair: Pair) -> Reading<GridLiteral> {
        let mut grid = GridLiteral { span: self.span(&pair), rows: Vec::new(), bar: None };
        for part in pair.into_inner() {
            let span = self.span(&part);
            let (cells, bar) = match part.as_rule() {
                Rule::picture_row => {
                    let cells = picture_cells(self.token(&part)).map(|(value, _)| value);
                    (Cells::Picture(cells.collect()), None)
                }
                Rule::number_row => number_row(&[self.token(&part)])?,
                Rule::nested_row => {
                    let lines = part.into_inner().filter(|line| line.as_rule() == Rule::number_row);
                    number_row(&lines.map(|line| self.token(&line)).collect::<Vec<_>>())?
                }
                _ => continue,
            };
            if grid.rows.is_empty() {
                grid.bar = bar;
            } else if bar != grid.bar {
                return Err(crooked_bar(span));
            }
            grid.rows.push(Row { span, cells });
        }
        Ok(grid)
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

/// The cells of a row, which may be written over several lines, and the place of its bar.
fn number_row(lines: &[Source]) -> Reading<(Cells, Option<usize>)> {
    if let [line] = lines
        && line.as_str().len() > 1
        && is_digits(line.as_str())
    {
        // As a packed row it may be any length, so the limit on digits is for its reader to apply.
        return Ok((Cells::Digits(line.as_str().to_owned()), None));
    }
    let (mut entries, mut leading_zero, mut bar) = (Vec::new(), None, None);
    for entry in lines.iter().copied().flat_map(row_entries) {
        let written = entry.as_str();
        if written == "|" {
            if bar.replace(entries.len()).is_some() {
                let error =
                    Diagnostic::new(Code::Syntax, entry.span, "a row can have only one bar");
                return Err(error.with_hint("remove this `|`, or end the row with `;`").into());
            }
            continue;
        }
        if written.len() > 1 && written.starts_with('0') && is_digits(written) {
            leading_zero.get_or_insert(entry.span);
        }
        entries.push(numeral(entry)?);
    }
    Ok((Cells::Entries { entries, leading_zero }, bar))
}

fn crooked_bar(row: Span) -> Box<Diagnostic> {
    Diagnostic::new(Code::RaggedGrid, row, "the bar does not line up with the first row")
        .with_hint("put `|` after the same number of entries in every row, or in none")
        .into()
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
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

fn numeral(token: Source) -> Reading<Numeral> {
    let written = token.as_str();
    if let Ok(small) = written.parse() {
        return within_limit(written.len() - 1, token.span).map(|()| Numeral::Small(small));
    }
    let signed = |part: &str| -> Reading<(BigInt, BigInt)> {
        let part = part.trim_matches(is_space);
        let digits = part.trim_start_matches(MINUS_SIGNS).trim_start_matches('+');
        let (numerator, denominator) = decimal(digits, token.span)?;
        Ok((if part.starts_with(MINUS_SIGNS) { -numerator } else { numerator }, denominator))
    };
    Ok(match written.split_once('/') {
        Some((above, below)) => Numeral::Ratio(Box::new((signed(above)?.0, signed(below)?.0))),
        None => ratio(signed(written)?),
    })
}

/// The numeral for a numerator and a denominator, which are not reduced.
pub fn ratio((numerator, denominator): (BigInt, BigInt)) -> Numeral {
    match numerator.to_i64() {
        Some(small) if denominator.is_one() => Numeral::Small(small),
        _ => Numeral::Ratio(Box::new((numerator, denominator))),
    }
}

/// An unsigned integer or decimal, in lowest terms.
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
