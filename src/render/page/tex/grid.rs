//! Grids as TeX boxes, made with the macros of `preamble.tex`.

use std::fmt::Write;
use std::ops::Range;

use super::super::bitmap::{palette, shade};
use super::super::heat;
use super::super::model::{DRAWN_SIDE, Figure};
use super::escape;
use crate::algebra::Size;
use crate::eval::Survey;
use crate::render::drawing::{Drawing, Mark, Style};

/// TeX holds a whole page in a memory of fixed size, so a bitmap is cropped until it has at most
/// so many runs of one colour.
const MOST_RUNS: usize = 20_000;
const BITMAP_SIDE: usize = 2048;

/// `cell` is the side of a small board's cell, in millimetres.
pub fn figure(figure: &Figure, cell: f64) -> String {
    if figure.is_drawn() {
        return figure.draw(DRAWN_SIDE, |drawing| match drawing.style {
            Style::Board => board(drawing, cell),
            Style::Matrix { .. } => matrix(drawing),
        });
    }
    let mut halved = std::iter::successors(Some(BITMAP_SIDE), |side| Some(side / 2));
    halved.find_map(|side| figure.draw(side, bitmap)).unwrap_or_default()
}

fn board(drawing: &Drawing, cell: f64) -> String {
    let grid = drawing.grid;
    let is_dense = drawing.is_picture() && grid.rows().max(grid.cols()) > 12;
    let height = if is_dense { cell.min(3.2) } else { cell };
    let digits = grid.entries().max().unwrap_or(0).to_string().len();
    let width = if drawing.is_picture() { height } else { height.max(1.9 * (digits + 1) as f64) };
    rows_of_cells(grid.size(), width, height, |row, col| {
        let face = match (drawing.is_picture(), grid.get(row, col)) {
            (true, 0) => "\\puzoff".to_owned(),
            (true, 1) => "\\puzon".to_owned(),
            (true, _) => "\\puzring".to_owned(),
            (false, 0) => "\\puzcell{white}{0}".to_owned(),
            (false, entry) => format!("\\puzcell{{puzlit}}{{\\color{{white}}{entry}}}"),
        };
        if (drawing.mark)(row, col) == Mark::None { face } else { format!("\\puzchosen{{{face}}}") }
    })
}

pub fn blank(size: Size) -> String {
    rows_of_cells(size, 8.0, 8.0, |row, col| format!("\\puzblank{{{}}}", row * size.cols + col + 1))
}

fn rows_of_cells(
    size: Size,
    width: f64,
    height: f64,
    cell: impl Fn(usize, usize) -> String,
) -> String {
    let row = |row| {
        format!("\\puzrow{{{}}}%\n", (0..size.cols).map(|col| cell(row, col)).collect::<String>())
    };
    format!(
        "\\puzboard{{{width:.1}mm}}{{{height:.1}mm}}{{%\n{}}}",
        (0..size.rows).map(row).collect::<String>()
    )
}

fn matrix(drawing: &Drawing) -> String {
    let Size { rows, cols } = drawing.grid.size();
    let columns: String = (0..cols)
        .map(|col| if col > 0 && drawing.has_bar_before(col) { "|r" } else { "r" })
        .collect();
    let entry = |row, col| match ((drawing.mark)(row, col), drawing.grid.get(row, col)) {
        (Mark::None, entry) => entry.to_string(),
        (_, entry) => format!("\\underline{{\\mathbf{{{entry}}}}}"),
    };
    let lines: Vec<_> = (0..rows)
        .map(|row| (0..cols).map(|col| entry(row, col)).collect::<Vec<_>>().join(" & "))
        .collect();
    let size = if rows.max(cols) > 12 { "\\scriptsize\\setlength\\arraycolsep{2.5pt}" } else { "" };
    format!(
        "\\puzfit{{{size}$\\left[\\begin{{array}}{{@{{\\,}}{columns}@{{\\,}}}}\n{}\n\\end{{array}}\\right]$}}",
        lines.join(" \\\\\n")
    )
}

/// `None` if it has too many runs.
fn bitmap(drawing: &Drawing) -> Option<String> {
    let ((rows, cols), modulus) = (drawing.window(), drawing.grid.modulus().get());
    let colours = palette(modulus);
    let (mut lines, mut count) = (String::new(), 0);
    for row in rows.clone() {
        lines += "\\puzline{";
        let (mut end, mut colour) = (0, None);
        for (run, shade) in runs(drawing, row, cols.clone()) {
            if colour.replace(shade) != Some(shade) {
                let _ = write!(lines, "\\color[HTML]{{{:06X}}}", colours[usize::from(shade)]);
            }
            let _ = write!(lines, "\\puzrun{{{}}}{{{}}}", run.start - end, run.len());
            (end, count) = (run.end, count + 1);
        }
        lines += "}%\n";
        if count > MOST_RUNS {
            return None;
        }
    }
    let side = rows.len().max(cols.len());
    let cell = if side > 256 { 140.0 } else { 70.0 } / side as f64;
    let note =
        drawing.crop_note().map(|note| format!(" {{\\footnotesize({})}}", escape::text(&note)));
    Some(format!(
        "\\puzbitmap{{{cell:.4}mm}}{{{}}}{{%\n{lines}}}{}",
        cols.len(),
        note.unwrap_or_default()
    ))
}

/// The stretches of a row that have one shade other than that of 0, counted from the first column drawn.
fn runs(drawing: &Drawing, row: usize, cols: Range<usize>) -> Vec<(Range<usize>, u8)> {
    let modulus = drawing.grid.modulus().get();
    let shades: Vec<_> = cols.map(|col| shade(drawing.grid.get(row, col), modulus)).collect();
    let mut end = 0;
    let placed = shades.chunk_by(u8::eq).map(|run| {
        end += run.len();
        (end - run.len()..end, run[0])
    });
    placed.filter(|&(_, shade)| shade != 0).collect()
}

pub fn survey(survey: &Survey) -> String {
    if let Some(bitmap) = heat::bitmap(survey) {
        return figure(&bitmap, 0.0);
    }
    let table = &survey.nullities;
    rows_of_cells(Size::new(table.len() + 1, table[0].len() + 1), 5.5, 5.0, |row, col| {
        match (row, col) {
            (0, 0) => "\\puzlabel{}".to_owned(),
            (0, label) | (label, 0) => format!("\\puzlabel{{\\scriptsize {label}}}"),
            _ => {
                let nullity = table[row - 1][col - 1];
                let (fill, ink) = match heat::level(nullity) {
                    0 => (0, "puzedge"),
                    light @ 1..=3 => (15 * light, "black"),
                    dark => (20 * dark, "white"),
                };
                format!("\\puzcell{{puzlit!{fill}}}{{\\scriptsize\\color{{{ink}}}{nullity}}}")
            }
        }
    })
}
