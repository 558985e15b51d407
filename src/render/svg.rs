//! A drawing as SVG. It has its own white ground, so that it reads in a dark editor too.

use std::fmt::Write;

use super::drawing::{Drawing, Mark, Style};

const CELL: usize = 24;
const DIGIT: usize = 9;
const MARGIN: usize = 4;
/// From the palette of Okabe and Ito. Lightness and shape differ too, so no colour is needed to tell them apart.
const LIT: &str = "#0072b2";
const SECOND: &str = "#f0e442";
const MARK: &str = "#d55e00";
const INK: &str = "#222";

impl Drawing<'_> {
    /// One `<svg>` element, without the crop note.
    pub fn svg(&self) -> String {
        let (rows, cols) = self.window();
        let largest = rows
            .clone()
            .flat_map(|row| cols.clone().map(move |col| self.grid.get(row, col)))
            .max()
            .unwrap_or(0);
        let cell_width = CELL.max(DIGIT * (largest.to_string().len() + 1));
        let (width, height) =
            (cols.len() * cell_width + 2 * MARGIN, rows.len() * CELL + 2 * MARGIN);
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             font-family='sans-serif' font-size='14' text-anchor='middle'><rect width='100%' height='100%' fill='#fff'/>"
        );
        for (down, row) in rows.enumerate() {
            for (across, col) in cols.clone().enumerate() {
                svg += &self.svg_cell(
                    row,
                    col,
                    MARGIN + across * cell_width,
                    MARGIN + down * CELL,
                    cell_width,
                );
            }
        }
        if self.style != Style::Board {
            let (right, bottom) = (width - 1, height - 2);
            let bars =
                cols.enumerate().filter(|&(across, col)| across > 0 && self.has_bar_before(col));
            let bar: String = bars
                .map(|(across, _)| format!("M{} 2V{bottom}", MARGIN + across * cell_width))
                .collect();
            let _ = write!(
                svg,
                "<path d='M6 2H1V{bottom}h5M{right} 2m-5 0h5V{bottom}h-5{bar}' fill='none' stroke='{INK}'/>"
            );
        }
        svg + "</svg>"
    }

    fn svg_cell(&self, row: usize, col: usize, x: usize, y: usize, width: usize) -> String {
        let (entry, centre) = (self.grid.get(row, col), (x + width / 2, y + CELL / 2));
        let square = |fill| {
            format!(
                "<rect x='{x}' y='{y}' width='{width}' height='{CELL}' fill='{fill}' stroke='#888'/>"
            )
        };
        let number = |fill| {
            format!("<text x='{}' y='{}' fill='{fill}'>{entry}</text>", centre.0, centre.1 + 5)
        };
        let ring = || {
            format!(
                "<circle cx='{}' cy='{}' r='6' fill='none' stroke='{INK}' stroke-width='2'/>",
                centre.0, centre.1
            )
        };
        let face = match (self.style, self.is_picture(), entry) {
            (Style::Matrix { .. }, ..) => number(INK),
            (_, true, 0) => square("#fff"),
            (_, true, 1) => square(LIT),
            (_, true, _) => square(SECOND) + &ring(),
            (_, false, 0) => square("#fff") + &number(INK),
            (_, false, _) => square(LIT) + &number("#fff"),
        };
        let outline = |style| {
            format!(
                "<rect x='{}' y='{}' width='{}' height='{}' rx='3' fill='none' stroke='{MARK}' {style}/>",
                x + 2,
                y + 2,
                width - 4,
                CELL - 4
            )
        };
        match (self.mark)(row, col) {
            Mark::None => face,
            Mark::Changed => face + &outline("stroke-width='2' stroke-dasharray='3 2'"),
            Mark::Chosen => face + &outline("stroke-width='3'"),
        }
    }
}
