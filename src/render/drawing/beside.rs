//! Drawings as text, next to each other.

use unicode_width::UnicodeWidthStr;

use super::{Drawing, Mark, Style};
use crate::algebra::Matrix;
use crate::diagnostic::{Comparison, Diagnostic};

const FIGURES_DRAWN: usize = 3;
const GAP: usize = 5;

/// Blocks of lines next to each other, each under its caption.
pub fn side_by_side(blocks: &[(&str, Vec<String>)]) -> Vec<String> {
    let height = blocks.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
    let mut joined = vec![String::new(); height + 1];
    for (caption, lines) in blocks {
        let indent = joined
            .iter()
            .map(|line| line.width())
            .max()
            .filter(|&width| width > 0)
            .map_or(0, |width| width + GAP);
        for (line, part) in
            joined.iter_mut().zip([*caption].into_iter().chain(lines.iter().map(String::as_str)))
        {
            *line = format!("{line}{}{part}", " ".repeat(indent - line.width()));
        }
    }
    joined
}

/// Every grid that a diagnostic shows: those of the turn that failed, and then those that it compares.
pub fn diagnostic_lines(diagnostic: &Diagnostic) -> Vec<String> {
    let drawings = diagnostic.figures.iter().map(|figure| {
        let style = if figure.is_board { Style::Board } else { Style::Matrix { bar: None } };
        (figure.caption.as_str(), Drawing::new(&figure.grid, style).with(&figure.look))
    });
    let drawings: Vec<_> = drawings.take(FIGURES_DRAWN).collect();
    let blocks: Vec<_> = drawings.iter().map(|(caption, it)| (*caption, it.lines())).collect();
    let mut lines = if blocks.is_empty() { Vec::new() } else { side_by_side(&blocks) };
    lines.extend(drawings.iter().find_map(|(_, drawing)| drawing.crop_note()));
    lines.extend(diagnostic.comparison.iter().flat_map(|comparison| comparison_lines(comparison)));
    lines
}

/// Two grids, with the cells that differ marked if asked.
fn comparison_lines<'a>(comparison: &'a Comparison) -> Vec<String> {
    let (left, right) = (&comparison.left.1, &comparison.right.1);
    let first_difference =
        left.entries().zip(right.entries()).position(|(left, right)| left != right).unwrap_or(0);
    let differs = |row, col| {
        if comparison.marked && left.entry(row, col) != right.entry(row, col) {
            Mark::Changed
        } else {
            Mark::None
        }
    };
    let style = if comparison.boards { Style::Board } else { Style::Matrix { bar: None } };
    let draw = |grid: &'a Matrix| Drawing {
        mark: &differs,
        focus: (first_difference / left.cols(), first_difference % left.cols()),
        ..Drawing::new(grid, style).with(&comparison.look)
    };
    let mut lines = side_by_side(&[
        (comparison.left.0, draw(left).lines()),
        (comparison.right.0, draw(right).lines()),
    ]);
    lines.extend(draw(left).crop_note());
    lines
}
