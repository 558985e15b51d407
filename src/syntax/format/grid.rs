//! Lays out grids: on one line if they were, and otherwise a row a line, in aligned columns.

use super::writer::{Join, Writer};
use crate::diagnostic::Span;
use crate::syntax::grammar::{LINE_ENDS, Pair, Rule, Source, is_space};
use crate::syntax::print::line_end;
use crate::syntax::read::{doubt, picture_cells, row_entries};

/// A longer entry does not widen its column, or one could pad a million rows to its length.
const WIDEST_COLUMN: usize = 24;

struct Row<'a> {
    /// With its brackets, if it is nested.
    span: Span,
    cells: Source<'a>,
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
        let span = source.span_of(&grid);
        let written = &self.text[span.range()];
        // Tidying a grid that is in doubt would rub out what its writer meant.
        let is_ours = written.starts_with('[') && doubt(source, &grid).is_none();
        let Some((kind, rows)) = is_ours.then(|| rows(source, grid)).flatten() else {
            return self.token(span);
        };
        let is_block = written.contains(LINE_ENDS);
        let style = Style::of(kind, &rows, is_block);
        let join = if is_block { Join::Line(line_end(written)) } else { Join::Tight };
        let row_end = match (style.is_nested, is_block) {
            (true, _) => style.separator.trim_end(),
            (false, true) => "",
            (false, false) => ";",
        };
        self.open(Span::new(span.start, span.start + 1));
        self.in_grid = true;
        for (index, row) in rows.iter().enumerate() {
            self.join(if is_block || index == 0 { join } else { Join::Space });
            let end = if index + 1 < rows.len() { row_end } else { "" };
            self.replace(row.span, &(style.row(row.cells) + end));
        }
        self.join(join);
        self.close(Span::new(span.end - 1, span.end));
        self.in_grid = false;
    }
}

/// The rule for the rows, and the rows. `None` if one is wrapped over several lines.
fn rows<'a>(source: Source<'a>, grid: Pair) -> Option<(Rule, Vec<Row<'a>>)> {
    let (mut kind, mut rows) = (Rule::number_row, Vec::new());
    for part in grid.into_inner() {
        let (rule, span) = (part.as_rule(), source.span_of(&part));
        let cells = match rule {
            Rule::number_row | Rule::picture_row => span,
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
        rows.push(Row { span, cells: Source::new(source.text, cells) });
    }
    Some((kind, rows))
}

impl Style {
    fn of(kind: Rule, rows: &[Row], is_block: bool) -> Self {
        let is_picture = kind == Rule::picture_row;
        let uses =
            |sign: fn(char) -> bool| rows.iter().any(|row| row.cells.as_str().contains(sign));
        let separator = match is_picture {
            true if !uses(is_space) => "",
            false if uses(|character| character == ',') || is_comma_separated(rows) => ", ",
            _ => " ",
        };
        let widths = if is_block && !is_picture { widths(rows) } else { Vec::new() };
        Self { is_picture, is_nested: kind == Rule::nested_row, separator, widths }
    }

    fn row(&self, row: Source) -> String {
        if self.is_picture {
            let symbols = picture_cells(row).map(|(_, span)| &row.text[span.range()]);
            return symbols.collect::<Vec<_>>().join(self.separator);
        }
        let mut line = String::from(if self.is_nested { "[" } else { "" });
        let mut separator = "";
        for (col, entry) in row_entries(row).map(Source::as_str).enumerate() {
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
    for (col, entry) in rows.iter().flat_map(|row| row_entries(row.cells).enumerate()) {
        if col == widths.len() {
            widths.push(0);
        }
        let width = entry.as_str().chars().count();
        if width <= WIDEST_COLUMN {
            widths[col] = widths[col].max(width);
        }
    }
    widths
}
