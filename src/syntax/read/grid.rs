//! Grids, in puz's own notation and in those of other tools.

use super::doubt::doubt;
use super::lettered::stranger;
use super::literal::numeral;
use super::{Reader, Reading};
use crate::board::Symbols;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::grammar::{Pair, Rule, Source, is_space};
use crate::syntax::tree::{Cells, GridLiteral, Numeral, Row};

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

/// The value and the place of each symbol in a row of a picture. A hole has no value.
pub fn picture_cells(row: Source<'_>) -> impl Iterator<Item = (Option<u8>, Span)> {
    row.as_str().char_indices().filter_map(move |(offset, symbol)| {
        let value = match symbol {
            '.' | '·' | '□' => Some(0),
            '#' | '*' | '■' | '●' => Some(1),
            '○' => Some(2),
            '_' => None,
            _ => return None,
        };
        let start = row.span.start + offset;
        Some((value, Span::new(start, start + symbol.len_utf8())))
    })
}

/// The same for a row in a notebook's own symbols.
pub fn lettered_cells<'a>(
    row: Source<'a>,
    symbols: &'a Symbols,
) -> impl Iterator<Item = (Option<u8>, Span)> + 'a {
    Symbols::split(row.as_str()).map(move |(offset, symbol)| {
        let start = row.span.start + offset;
        (symbols.value_of(symbol).filter(|_| symbol != "_"), Span::new(start, start + symbol.len()))
    })
}

impl Reader<'_> {
    /// The pair may also be a `vector`, which has one row.
    pub(super) fn grid(self, pair: Pair) -> Reading<GridLiteral> {
        if let Some(stranger) = stranger(self.source, &pair, self.symbols) {
            return match stranger.reread().filter(|it| it.as_rule() == Rule::grid) {
                Some(grid) => Reader { source: stranger.source, ..self }.grid(grid),
                None => stranger.refuse(self.symbols),
            };
        }
        let mut grid = GridLiteral {
            span: self.span(&pair),
            rows: Vec::new(),
            bar: None,
            transposed: false,
            is_in_symbols: false,
            doubt: doubt(self.source, &pair).map(Box::new),
        };
        let mut latex_bar = None;
        for part in pair.into_inner() {
            let span = self.span(&part);
            let mut holes = Vec::new();
            let (cells, bar) = match part.as_rule() {
                Rule::picture_row => (picture(picture_cells(self.token(&part)), &mut holes), None),
                Rule::lettered_row => {
                    grid.is_in_symbols = true;
                    (picture(lettered_cells(self.token(&part), self.symbols), &mut holes), None)
                }
                Rule::number_row => number_row(&[self.token(&part)], &mut holes)?,
                Rule::nested_row | Rule::braced_row => {
                    let lines = part.into_inner().filter(|line| line.as_rule() == Rule::number_row);
                    number_row(
                        &lines.map(|line| self.token(&line)).collect::<Vec<_>>(),
                        &mut holes,
                    )?
                }
                Rule::open_latex => {
                    latex_bar = bar_among_columns(part.as_str());
                    continue;
                }
                Rule::latex_row => {
                    let numerals = part.into_inner().filter(|it| it.as_rule() == Rule::numeral);
                    let entries: Vec<_> =
                        numerals.map(|it| self.numeral(&it)).collect::<Reading<_>>()?;
                    // A ragged grid is told of its rows, and not of its bar.
                    let bar = latex_bar.filter(|&bar| bar < entries.len() || !grid.rows.is_empty());
                    latex_bar = bar;
                    (Cells::Entries { entries, leading_zero: None }, bar)
                }
                _ => continue,
            };
            if grid.rows.is_empty() {
                grid.bar = bar;
            } else if bar != grid.bar {
                return Err(crooked_bar(span));
            }
            grid.rows.push(Row { span, cells, holes });
        }
        Ok(grid)
    }
}

fn picture(cells: impl Iterator<Item = (Option<u8>, Span)>, holes: &mut Vec<usize>) -> Cells {
    let values = cells.enumerate().map(|(col, (value, _))| {
        holes.extend(value.is_none().then_some(col));
        value.unwrap_or(0)
    });
    Cells::Picture(values.collect())
}

/// How many columns stand left of the one bar in `\begin{array}{cc|c}`. Outer bars are a frame.
fn bar_among_columns(opener: &str) -> Option<usize> {
    let (_, columns) = opener.split_once('}')?;
    let groups = columns.split('|').map(|group| group.matches(char::is_alphabetic).count());
    match groups.filter(|&count| count > 0).collect::<Vec<_>>()[..] {
        [left, _] => Some(left),
        _ => None,
    }
}

/// The cells of a row, which may be written over several lines, and the place of its bar.
fn number_row(lines: &[Source], holes: &mut Vec<usize>) -> Reading<(Cells, Option<usize>)> {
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
                return Err(second_bar(entry.span));
            }
            continue;
        }
        if written.contains('_') {
            // Digits that touch a hole can only be packed.
            for cell in written.chars() {
                holes.extend((cell == '_').then_some(entries.len()));
                entries.push(Numeral::Small(cell.to_digit(10).unwrap_or(0).into()));
            }
            continue;
        }
        if has_leading_zero(written) {
            leading_zero.get_or_insert(entry.span);
        }
        entries.push(numeral(entry)?);
    }
    Ok((Cells::Entries { entries, leading_zero }, bar))
}

pub(super) fn has_leading_zero(entry: &str) -> bool {
    entry.len() > 1 && entry.starts_with('0') && is_digits(entry)
}

pub(super) fn second_bar(bar: Span) -> Box<Diagnostic> {
    Diagnostic::new(Code::Syntax, bar, "a row can have only one bar")
        .with_hint("remove this `|`, or end the row with `;`")
        .into()
}

fn crooked_bar(row: Span) -> Box<Diagnostic> {
    Diagnostic::new(Code::RaggedGrid, row, "the bar does not line up with the first row")
        .with_hint("put `|` after the same number of entries in every row, or in none")
        .into()
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
