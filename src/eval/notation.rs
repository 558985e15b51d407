//! Advice on how a statement is written, which needs both its text and its errors.

use super::analysis::Analysis;
use super::literal::is_laid_out;
use crate::board::{Layout, Symbols};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::syntax::print;
use crate::syntax::tree::{GridLiteral, Statement};

/// Symbols that people use for 0, and then arrows in the order of turning.
const USUAL_ORDER: &str = ".·-□○⬜⚪↑^→>↓v←<";
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// A longer grid is not searched for symbols.
const LONGEST_PICTURE: usize = 16 << 10;

/// Offers to make prose of text among its work, warns of its doubtful grids, and offers a layout
/// for its ragged ones. The statement's own diagnostics start at the index `first`.
pub fn advise_on_notation(
    text: &str,
    statement: &Statement,
    layout: Option<&Layout>,
    (diagnostics, first): (&mut Vec<Diagnostic>, usize),
) {
    if let Some(work) = statement.work() {
        for error in diagnostics[first..].iter_mut().filter(|it| it.code == Code::Syntax) {
            error.fixes.extend(print::as_prose(text, work, error.span));
        }
    }
    let last = diagnostics.len();
    for grid in statement.grids() {
        let doubt =
            grid.doubt.as_deref().filter(|_| layout.is_none_or(|it| !is_laid_out(grid, it)));
        let is_refusal = |error: &&mut Diagnostic| {
            matches!(error.code, Code::RaggedGrid | Code::PackedRow)
                && grid.span.touches(error.span.start)
        };
        // If the grid was refused, the doubt is the likely cause and needs no warning of its own.
        let remark = match (diagnostics[first..last].iter_mut().find(is_refusal), doubt) {
            (Some(error), Some(doubt)) => {
                (error.hint, error.fixes) = (doubt.hint.clone(), doubt.fixes.clone());
                error
            }
            (Some(error), None) => error,
            (None, Some(doubt)) => diagnostics.push_mut(doubt.clone()),
            (None, None) => continue,
        };
        let is_in_work = statement.work().is_some_and(|it| it.braces.span.touches(grid.span.start));
        if layout.is_none() && !is_in_work && remark.code != Code::PackedRow {
            offer_layout(text, statement, grid, remark);
        }
    }
}

fn offer_layout(text: &str, statement: &Statement, grid: &GridLiteral, remark: &mut Diagnostic) {
    if let Some(layout) = Layout::suggested_by(&grid.widths(true)) {
        let line = format!("size {} {}", layout.side(), layout.kind().name());
        remark.hint = Some(format!("if this is {layout}, put `{line}` above it"));
        remark.fixes.push(line_above(text, statement, &line));
    }
    if let Some(fix) = print::gaps_as_holes(text, grid) {
        remark.hint.iter_mut().for_each(|hint| *hint += "; write `_` where a board has no cell");
        remark.fixes.push(fix);
    }
}

/// The fix that puts a setting before a statement.
pub fn line_above(text: &str, statement: &Statement, line: &str) -> Fix {
    let start = statement.secret.map_or(statement.span.start, |secret| secret.start);
    let edit = Edit::insert(start, format!("{line}{}", print::line_end(text)));
    Fix { title: format!("Add `{line}` above"), edits: vec![edit] }
}

/// Offers a `symbols` line for each grid that could not be read, and may be a picture in characters
/// of its writer's own.
pub fn offer_symbols(analysis: &Analysis, diagnostics: &mut [Diagnostic]) {
    let text = &analysis.notebook.text;
    for error in
        diagnostics.iter_mut().filter(|it| matches!(it.code, Code::Syntax | Code::UnknownName))
    {
        let Some(index) = analysis.statement_at(error.span.start) else { continue };
        let statement = &analysis.statements()[index];
        let modulus = analysis.settings_at(index).modulus.clone().ok().flatten();
        let question = statement
            .work()
            .map_or(statement.span, |it| Span::new(statement.span.start, it.braces.span.start));
        let Some(symbols) = brackets_around(text, question, error.span.start)
            .filter(|&inside| !analysis.links(index).names_declaration_in(inside))
            .and_then(|inside| symbols_in(&text[inside.range()], modulus?.get() as usize))
        else {
            continue;
        };
        let line = format!("symbols {}", print::quoted(&symbols));
        if error.fixes.is_empty() {
            let hint = error.hint.take().map(|hint| hint + "; or, ").unwrap_or_default();
            error.hint = Some(format!(
                "{hint}if this is a picture, put `{line}` above it, with the symbol for 0 first"
            ));
        }
        error.fixes.push(line_above(text, statement, &line));
    }
}

/// What stands between the square brackets around an offset.
fn brackets_around(text: &str, within: Span, offset: usize) -> Option<Span> {
    let is_short = within.touches(offset) && within.range().len() <= LONGEST_PICTURE;
    let start = within.start + text.get(within.start..offset).filter(|_| is_short)?.rfind('[')? + 1;
    let end = start + text[start..within.end].find(']')?;
    (offset < end).then_some(Span::new(start, end))
}

/// The symbols of a picture in a likely order, if so many values can have them.
fn symbols_in(picture: &str, values: usize) -> Option<String> {
    let mut found: Vec<_> =
        Symbols::split(picture).map(|(_, it)| it).filter(|it| !["_", ";"].contains(it)).collect();
    let cells = found.len();
    found.sort_unstable_by_key(|&symbol| (USUAL_ORDER.find(symbol).unwrap_or(usize::MAX), symbol));
    found.dedup();
    if values == ALPHABET.len() && found.iter().all(|symbol| ALPHABET.contains(symbol)) {
        return Some(ALPHABET.into());
    }
    // In `[a b]`, where no character comes twice, those are more likely names.
    let is_picture = found.len() < cells || found.iter().any(|symbol| !symbol.is_ascii());
    let symbols = found.concat();
    (is_picture && found.len() <= values && Symbols::new(&symbols).fault().is_none())
        .then_some(symbols)
}
