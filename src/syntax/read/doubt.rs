//! Grids that are read in one way, and may have been meant in another.

use super::grid::{picture_cells, row_entries};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::syntax::grammar::{LINE_ENDS, Pair, Rule, Source, is_space};

/// The `doubtful-grid` warning for a grid, with a fix for each likely meaning.
pub fn doubt(source: Source, grid: &Pair) -> Option<Diagnostic> {
    let parts = |rule: Rule| -> Vec<Source> {
        let parts = grid.clone().into_inner().filter(|part| part.as_rule() == rule);
        parts.map(|part| Source::new(source.text, source.span_of(&part))).collect()
    };
    let written = Some(grid.as_str()).filter(|written| written.starts_with('['))?;
    if grid.clone().into_inner().nth(1)?.as_rule() == Rule::picture_row {
        return uneven_gaps(&parts(Rule::picture_row));
    }
    let rows = || parts(Rule::number_row);
    (written.contains('#').then(|| cells_as_comments(&parts(Rule::comment), &rows())).flatten())
        .or_else(|| written.contains('\t').then(|| empty_cells(&rows()))?)
}

fn warning(span: Span, message: &str, hint: &str, fixes: [(&str, Vec<Edit>); 2]) -> Diagnostic {
    let fixes = fixes.map(|(title, edits)| Fix { title: title.into(), edits }).into();
    Diagnostic { fixes, ..Diagnostic::new(Code::DoubtfulGrid, span, message).with_hint(hint) }
}

/// The spaces between the start of its line and `part`, if nothing else stands there.
fn indentation(part: Source<'_>) -> Option<Source<'_>> {
    let above = part.text[..part.span.start].trim_end_matches(is_space);
    above
        .ends_with(LINE_ENDS)
        .then(|| Source::new(part.text, Span::new(above.len(), part.span.start)))
}

/// Where `#` is mixed with digits, as in `#0#` or `0#0`, it starts a comment.
fn cells_as_comments(comments: &[Source], rows: &[Source]) -> Option<Diagnostic> {
    let cells = |part: Source| -> Option<String> {
        let digit = |symbol: char| {
            let drawn = picture_cells(Source::whole(symbol.encode_utf8(&mut [0; 4]))).next();
            drawn
                .map(|(value, _)| value.map_or("_".into(), |value| value.to_string()))
                .or(symbol.to_digit(10).map(|it| it.to_string()))
        };
        let digits = part.as_str().chars().filter(|&it| !is_space(it)).map(digit);
        Some(digits.collect::<Option<Vec<_>>>()?.join(" "))
    };
    let touches_digit =
        |it: &Source| it.text[..it.span.start].ends_with(|it: char| it.is_ascii_digit());
    let is_row = |it: &Source| indentation(*it).is_some() && it.as_str()[1..].contains('#');
    let suspects: Vec<_> = (comments.iter().map(|comment| comment.trimmed()))
        .filter(|comment| is_row(comment) || touches_digit(comment))
        .filter_map(|comment| Some((comment, cells(comment)?)))
        .collect();
    let first = suspects.first()?.0;
    let gap = |comment| if touches_digit(comment) { " " } else { "" };
    let spelt =
        suspects.iter().map(|(it, cells)| Edit::replace(it.span, [gap(it), cells].concat()));
    let packed = rows.iter().filter(|row| row.as_str().bytes().all(|byte| byte.is_ascii_digit()));
    let unpacked = packed.filter_map(|row| Some(Edit::replace(row.span, cells(*row)?)));
    let labelled =
        suspects.iter().map(|(it, _)| Edit::insert(it.span.start, [gap(it), "# note: "].concat()));
    Some(warning(
        first.span,
        "this `#` starts a comment, so what follows it is not part of the grid",
        "write the whole grid with digits, or draw it all with `.` and `#`",
        [
            ("Read `#` as 1", spelt.chain(unpacked).collect()),
            ("Keep it as a comment", labelled.collect()),
        ],
    ))
}

/// A spreadsheet's empty cell is copied as two tabs in a row, which are read as one space.
fn empty_cells(rows: &[Source]) -> Option<Diagnostic> {
    let with_tabs = |row: &Source| {
        let (before, after) = (&row.text[..row.span.start], &row.text[row.span.end..]);
        let end = row.text.len() - after.trim_start_matches('\t').len();
        Span::new(before.trim_end_matches('\t').len(), end)
    };
    let text = rows.first()?.text;
    let mut lines: Vec<_> = rows.iter().map(with_tabs).collect();
    let fields = |line: Span| text[line.range()].split('\t');
    let is_one_entry = |field: &str| !field.contains(|it| is_space(it) || it == ',');
    if !lines.iter().all(|&line| fields(line).all(is_one_entry)) {
        return None;
    }
    // Tabs that only indent the rows are no cells. A row on the line of its `[` has none of those.
    let is_even = lines.iter().all(|&line| fields(line).count() == fields(lines[0]).count());
    let indented: Vec<_> =
        (0..rows.len()).filter(|&row| is_even || indentation(rows[row]).is_some()).collect();
    let tabs = indented.iter().map(|&row| rows[row].span.start - lines[row].start).min();
    indented.iter().for_each(|&row| lines[row].start += tabs.unwrap_or(0));

    let used = |(line, row): (&Span, &Source)| fields(Span::new(line.start, row.span.end)).count();
    let width = lines.iter().zip(rows).map(used).max()?;
    let shortest = rows.iter().find(|row| row_entries(**row).count() < width)?;
    let is_pasted = |(line, row): (&Span, &Source)| used((line, row)) > row_entries(*row).count();
    if !lines.iter().zip(rows).any(is_pasted) {
        return None;
    }
    let filled = |&line: &Span| {
        let cells = fields(line).chain(std::iter::repeat("")).take(width);
        let cells: Vec<_> = cells.map(|cell| if cell.is_empty() { "0" } else { cell }).collect();
        Edit::replace(line, cells.join(" "))
    };
    let closed_up = |&line: &Span| {
        Edit::replace(line, fields(line).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" "))
    };
    Some(warning(
        shortest.span,
        "this row has an empty cell between its tabs, which is left out",
        "write 0 in each empty cell",
        [
            ("Read the empty cells as 0", lines.iter().map(filled).collect()),
            ("Leave the empty cells out", lines.iter().map(closed_up).collect()),
        ],
    ))
}

/// Spaces in a picture mean nothing, but its writer may have drawn an unlit cell as one.
fn uneven_gaps(rows: &[Source]) -> Option<Diagnostic> {
    let shape = |row: &Source<'_>| -> Vec<bool> { row.as_str().chars().map(is_space).collect() };
    let gaps = |row: &Source<'_>| {
        let mut gaps = shape(row);
        gaps.dedup_by(|next, previous| *next && *previous);
        gaps
    };
    // A shorter row is a fault of its own, so only the places that both rows have are compared.
    let differs = |places: &dyn Fn(&Source) -> Vec<bool>| {
        let first = places(&rows[0]);
        rows.iter().find(|row| places(row).iter().zip(&first).any(|(own, first)| own != first))
    };
    if !rows.iter().any(|row| row.as_str().contains(is_space)) {
        return None;
    }
    // Where a space follows every cell, a missing cell shows only as a wider gap.
    let is_spaced = rows.iter().all(|row| shape(row).iter().skip(1).step_by(2).all(|&gap| gap));
    let odd_row = if is_spaced { differs(&shape) } else { differs(&gaps) }?;

    let (pitch, separator) = if is_spaced { (2, " ") } else { (1, "") };
    let indents: Vec<_> = rows.iter().map(|row| indentation(*row).map(Source::as_str)).collect();
    let margin = indents.iter().flatten().map(|it| it.chars().count()).min().unwrap_or(0);
    let lines = rows.iter().zip(&indents).map(|(row, indent)| {
        let extra: usize =
            indent.iter().flat_map(|it| it.chars()).skip(margin).map(char::len_utf8).sum();
        Source::new(row.text, Span::new(row.span.start - extra, row.span.end))
    });
    let lines: Vec<_> = lines.collect();
    let cells = |line: &Source| {
        let extra = line.as_str().chars().take_while(|&it| is_space(it)).count() % pitch;
        let cells = line.as_str().chars().skip(extra).step_by(pitch);
        cells.map(|it| if is_space(it) { '.' } else { it }.to_string()).collect::<Vec<_>>()
    };
    let width = lines.iter().map(|line| cells(line).len()).max()?;
    let filled = |line: &Source| {
        let mut cells = cells(line);
        cells.resize(width, ".".into());
        Edit::replace(line.span, cells.join(separator))
    };
    let closed_up = |row: &Source| Edit::replace(row.span, row.as_str().replace(is_space, ""));
    Some(warning(
        odd_row.span,
        "the gaps in this row are not where the first row has them, and a gap is not a cell",
        "draw each unlit cell as `.`",
        [
            ("Read the gaps as unlit cells", lines.iter().map(filled).collect()),
            ("Close the gaps", rows.iter().map(closed_up).collect()),
        ],
    ))
}
