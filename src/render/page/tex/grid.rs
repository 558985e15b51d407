//! Grids as TeX boxes, made with the macros of `preamble.tex`.

use std::fmt::Write;

use super::super::bitmap::{palette, shade};
use super::super::heat::{self, HeatMap};
use super::super::model::{BITMAP_SIDE, DENSE_SIDE, DRAWN_SIDE, Figure};
use super::super::notation;
use super::{escape, scene};
use crate::algebra::Size;
use crate::render::drawing::{Drawing, Face, LIT, Mark, Style};

/// TeX holds a whole page in a memory of fixed size, so a bitmap is coarsened until it has at most
/// so many runs of one colour.
const MOST_RUNS: usize = 20_000;
/// In millimetres.
const BITMAP_WIDTH: f64 = 80.0;
const BLANK_CELL: f64 = 8.0;

/// `cell` is the side of a small board's cell, in millimetres.
pub fn figure(figure: &Figure, cell: f64) -> String {
    if !figure.look.symbols.all().iter().all(|symbol| escape::has_glyphs(symbol)) {
        // The rules above the board say which value each symbol is.
        return self::figure(&Figure { look: figure.look.for_counts(), ..figure.clone() }, cell);
    }
    if figure.is_drawn() {
        return figure.draw(DRAWN_SIDE, |drawing| match drawing.style {
            _ if let Some(shapes) = drawing.scene() => scene::board(drawing, &shapes, cell),
            Style::Board if drawing.grid.ring().modulus().is_some() => board(drawing, cell),
            _ => matrix(drawing),
        });
    }
    let mut coarser = (0..=BITMAP_SIDE.ilog2()).map(|power| 1 << power);
    figure
        .draw(BITMAP_SIDE, |drawing| coarser.find_map(|block| bitmap(drawing, block)))
        .unwrap_or_default()
}

fn board(drawing: &Drawing, cell: f64) -> String {
    let grid = drawing.grid;
    let is_dense = drawing.is_picture() && grid.size().rows.max(grid.size().cols) > DENSE_SIDE;
    let height = if is_dense { cell.min(3.2) } else { cell };
    let digits = drawing.widest_entry();
    let width = if drawing.is_picture() { height } else { height.max(1.9 * (digits + 1) as f64) };
    rows_of_cells(grid.size(), width, height, |row, col| {
        let face = match drawing.face(row, col) {
            Face { has_ring: true, .. } => "\\puzring".to_owned(),
            Face { fill: LIT, label, .. } if label.is_empty() => "\\puzon".to_owned(),
            Face { label, .. } if label.is_empty() => "\\puzoff".to_owned(),
            Face { fill: LIT, label, .. } => {
                format!("\\puzcell{{puzlit}}{{\\color{{white}}{label}}}")
            }
            Face { label, .. } => format!("\\puzcell{{white}}{{{}}}", escape::text(&label)),
        };
        if (drawing.mark)(row, col) == Mark::None { face } else { format!("\\puzchosen{{{face}}}") }
    })
}

pub fn blank(board: &Figure) -> String {
    if let Some(shapes) = board.draw(DRAWN_SIDE, |drawing| drawing.scene()) {
        return scene::blank(&shapes, BLANK_CELL);
    }
    let size = board.grid.size();
    rows_of_cells(size, BLANK_CELL, BLANK_CELL, |row, col| {
        format!("\\puzblank{{{}}}", row * size.cols + col + 1)
    })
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
    let size = if rows.max(cols) > DENSE_SIDE {
        "\\scriptsize\\setlength\\arraycolsep{2.5pt}"
    } else {
        ""
    };
    let array = notation::array(drawing);
    let stretch = if array.contains("\\frac") { "\\def\\arraystretch{1.3}" } else { "" };
    format!("\\puzfit{{{size}{stretch}${array}$}}")
}

/// Each dot shows the largest entry of a square of side `block`. `None` if it has too many runs.
fn bitmap(drawing: &Drawing, block: usize) -> Option<String> {
    let ((rows, cols), modulus) = (drawing.window(), drawing.shades());
    let (colours, width) = (palette(modulus), cols.len().div_ceil(block));
    let (mut lines, mut count) = (String::new(), 0);
    for top in rows.clone().step_by(block) {
        let mut shades = vec![0; width];
        for row in top..rows.end.min(top + block) {
            for (across, col) in cols.clone().enumerate() {
                let Some((row, col)) = drawing.cell_at(row, col) else { continue };
                shades[across / block] =
                    shade(drawing.shade(row, col), modulus).max(shades[across / block]);
            }
        }
        lines += "\\puzline{";
        let (mut gap, mut colour) = (0, 0);
        for run in shades.chunk_by(u8::eq) {
            if run[0] == 0 {
                gap = run.len();
                continue;
            }
            if std::mem::replace(&mut colour, run[0]) != run[0] {
                let _ = write!(lines, "\\color[HTML]{{{:06X}}}", colours[usize::from(colour)]);
            }
            let _ = write!(lines, "\\puzrun{{{}}}{{{}}}", std::mem::take(&mut gap), run.len());
            count += 1;
        }
        lines += "}%\n";
        if count > MOST_RUNS {
            return None;
        }
    }
    let coarsened =
        (block > 1).then(|| format!("each dot is the largest of {block}×{block} cells"));
    let notes = drawing.crop_note().into_iter().chain(coarsened);
    let notes: String =
        notes.map(|note| format!(" \\mbox{{\\footnotesize({})}}", escape::text(&note))).collect();
    let dot = BITMAP_WIDTH / rows.len().div_ceil(block).max(width) as f64;
    Some(format!("\\puzbitmap{{{dot:.4}mm}}{{{width}}}{{%\n{lines}}}{notes}"))
}

pub fn survey(survey: &HeatMap) -> String {
    if let Some(bitmap) = survey.bitmap() {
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
