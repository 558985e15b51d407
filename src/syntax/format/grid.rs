//! Lays out grids: on one line if they were, and otherwise a row a line, in aligned columns
//! or in the shape of their layout.

use super::writer::{Join, Writer};
use crate::board::{Layout, LayoutKind, Symbols};
use crate::diagnostic::Span;
use crate::syntax::grammar::{LINE_ENDS, Pair, Rule, Source, is_space};
use crate::syntax::print::{line_end, rows_in_shape};
use crate::syntax::read::{doubt, may_have_decimal_commas, row_entries, stranger};

/// A longer entry does not widen its column, or one could pad a million rows to its length.
const WIDEST_COLUMN: usize = 24;

struct Row<'a> {
    /// With its brackets, if it is nested.
    span: Span,
    cells: Source<'a>,
    /// Its entries and its bar, unless they are plain numbers.
    blocks: Vec<String>,
    has_commas: bool,
}

impl Row<'_> {
    fn entries(&self) -> impl Iterator<Item = &str> {
        let numbers = self.blocks.is_empty().then(|| row_entries(self.cells).map(Source::as_str));
        numbers.into_iter().flatten().chain(self.blocks.iter().map(String::as_str))
    }
}

/// The choices of the grid's writer, which are kept.
struct Style {
    is_picture: bool,
    is_nested: bool,
    /// What stands between two cells.
    separator: &'static str,
    /// Empty for a grid on one line.
    widths: Vec<usize>,
}

impl Writer<'_> {
    pub(super) fn grid(&mut self, source: Source, grid: Pair) {
        if let Some(stranger) = stranger(source, &grid, &self.symbols)
            && let Some(other) = stranger.reread()
        {
            return self.grid(stranger.source, other);
        }
        let span = source.span_of(&grid);
        let written = &self.text[span.range()];
        // Tidying a grid that is in doubt would rub out what its writer meant.
        let is_ours = written.starts_with('[') && doubt(source, &grid).is_none();
        let is_clear = |row: &Row| {
            !row.has_commas
                || !row.blocks.is_empty()
                || !may_have_decimal_commas(row.cells.as_str())
        };
        let rows = is_ours.then(|| rows(source, grid)).flatten();
        let Some((kind, rows)) = rows.filter(|(_, rows)| rows.iter().all(is_clear)) else {
            return self.token(span);
        };
        let is_block = written.contains(LINE_ENDS);
        let style = Style::of(kind, &rows, is_block);
        let Some(lines) = style.lines(&rows, is_block) else { return self.token(span) };
        let join = if is_block { Join::Line(line_end(written)) } else { Join::Tight };
        let row_end = match (style.is_nested, is_block) {
            (true, _) => style.separator.trim_end(),
            (false, true) => "",
            (false, false) => ";",
        };
        self.open(Span::new(span.start, span.start + 1));
        self.in_grid = true;
        for (index, (row, line)) in rows.iter().zip(lines).enumerate() {
            self.join(if is_block || index == 0 { join } else { Join::Space });
            let end = if index + 1 < rows.len() { row_end } else { "" };
            self.replace(row.span, &(line + end));
        }
        self.join(join);
        self.close(Span::new(span.end - 1, span.end));
        self.in_grid = false;
    }
}

/// The rule for the rows, and the rows. `None` if one is wrapped over several lines, or if nested
/// rows have names in them.
fn rows<'a>(source: Source<'a>, grid: Pair) -> Option<(Rule, Vec<Row<'a>>)> {
    let (mut kind, mut rows) = (Rule::number_row, Vec::new());
    for (index, part) in grid.into_inner().enumerate() {
        let (rule, span) = (part.as_rule(), source.span_of(&part));
        let cells = match rule {
            Rule::open_square if index > 0 => return None,
            Rule::block_row => {
                rows.push(block_row(Source::new(source.text, span), part)?);
                continue;
            }
            Rule::number_row | Rule::picture_row => span,
            Rule::lettered_row if part.as_str().contains(',') => return None,
            Rule::lettered_row => span,
            Rule::nested_row => {
                let mut lines =
                    part.clone().into_inner().filter(|line| line.as_rule() == Rule::number_row);
                match (lines.next(), lines.next()) {
                    (Some(line), None) if !part.as_str().contains(LINE_ENDS) => {
                        source.span_of(&line)
                    }
                    _ => return None,
                }
            }
            _ => continue,
        };
        kind = rule;
        let cells = Source::new(source.text, cells);
        let has_commas = cells.as_str().contains(',');
        let drawn = is_picture(rule).then(|| Symbols::split(cells.as_str()));
        let blocks = drawn.into_iter().flatten().map(|(_, symbol)| symbol.to_owned()).collect();
        rows.push(Row { span, cells, blocks, has_commas });
    }
    Some((kind, rows))
}

fn is_picture(rule: Rule) -> bool {
    matches!(rule, Rule::picture_row | Rule::lettered_row)
}

fn block_row<'a>(cells: Source<'a>, row: Pair) -> Option<Row<'a>> {
    let parts = (!cells.as_str().contains(LINE_ENDS)).then(|| row.into_inner())?;
    let has_commas = parts.clone().any(|part| part.as_rule() == Rule::comma);
    let blocks = parts.filter_map(|part| match part.as_rule() {
        Rule::block => Some(Writer::formatted_block(part.as_str())),
        Rule::bar => Some(part.as_str().to_owned()),
        _ => None,
    });
    Some(Row { span: cells.span, cells, blocks: blocks.collect(), has_commas })
}

impl Style {
    fn of(kind: Rule, rows: &[Row], is_block: bool) -> Self {
        let is_picture = is_picture(kind);
        let separator = match is_picture {
            true if !rows.iter().any(|row| row.cells.as_str().contains(is_space)) => "",
            false if rows.iter().any(|row| row.has_commas) || is_comma_separated(rows) => ", ",
            _ => " ",
        };
        let widths = if is_block && !is_picture { widths(rows) } else { Vec::new() };
        Self { is_picture, is_nested: kind == Rule::nested_row, separator, widths }
    }

    /// `None` for rows of uneven lengths that fit no regular layout. They may be those of a board
    /// with holes, whose shape only their spaces show.
    fn lines(&self, rows: &[Row], is_block: bool) -> Option<Vec<String>> {
        let lengths: Vec<_> = rows.iter().map(|row| row.entries().count()).collect();
        let as_packed: Vec<_> = rows.iter().map(|row| row.cells.as_str().len()).collect();
        let is_packed_cube = || {
            lengths[0] == 1
                && Layout::suggested_by(&as_packed).is_some_and(|it| it.kind() == LayoutKind::Cube)
        };
        if !is_block || lengths.iter().all(|&length| length == lengths[0]) && !is_packed_cube() {
            return Some(rows.iter().map(|row| self.row(row)).collect());
        }
        let cells: Vec<_> = rows.iter().flat_map(Row::entries).collect();
        let is_plain = !self.is_nested
            && self.separator != ", "
            && cells.iter().all(|cell| *cell != "|" && cell.len() <= WIDEST_COLUMN);
        Some(rows_in_shape(&Layout::suggested_by(&lengths).filter(|_| is_plain)?, &cells))
    }

    fn row(&self, row: &Row) -> String {
        if self.is_picture {
            return row.blocks.join(self.separator);
        }
        let mut line = String::from(if self.is_nested { "[" } else { "" });
        let mut separator = "";
        for (col, entry) in row.entries().enumerate() {
            let width = self.widths.get(col).copied().unwrap_or(0);
            line += if entry == "|" { " " } else { separator };
            line.extend(std::iter::repeat_n(' ', width.saturating_sub(entry.chars().count())));
            line += entry;
            separator = if entry == "|" { " " } else { self.separator };
        }
        line + if self.is_nested { "]" } else { "" }
    }
}

/// Whether a comma follows the first nested row, as in `[[1], [2]]`.
fn is_comma_separated(rows: &[Row]) -> bool {
    matches!(rows, [first, _, ..] if first.span != first.cells.span
        && first.cells.text[first.span.end..].starts_with(','))
}

fn widths(rows: &[Row]) -> Vec<usize> {
    let mut widths = Vec::new();
    for (col, entry) in rows.iter().flat_map(|row| row.entries().enumerate()) {
        if col == widths.len() {
            widths.push(0);
        }
        let width = entry.chars().count();
        if width <= WIDEST_COLUMN {
            widths[col] = widths[col].max(width);
        }
    }
    widths
}
