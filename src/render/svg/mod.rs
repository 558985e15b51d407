//! A drawing as SVG. It has its own white ground, so that it reads in a dark editor too.

mod scene;

use std::fmt::Write;

use super::drawing::{Drawing, EDGE, Face, INK, LIT, MARK, Mark, PAPER, Style};
use super::markup::escape;
use super::written::Written;
use crate::algebra::Size;

const CELL: usize = 24;
/// A cell that a pen has to write in.
const BLANK_CELL: usize = 32;
/// The height of a row that has a fraction.
const TALL_CELL: usize = 38;
const DIGIT: usize = 9;
const MARGIN: usize = 4;

/// Where one entry is drawn.
#[derive(Clone, Copy)]
struct Cell {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Drawing<'_> {
    /// One `<svg>` element, without the crop note.
    pub fn svg(&self) -> String {
        if let Some(scene) = self.scene() {
            return self.scene_svg(&scene);
        }
        let (rows, cols) = self.window();
        let widths = self.column_widths(|entry| match self.symbols() {
            Some(_) => CELL,
            None => {
                CELL.max(DIGIT * (entry.stacked_width() + 1 + 2 * usize::from(entry.is_negative)))
            }
        });
        let height_of = |row| {
            let is_tall = cols.clone().any(|col| self.written(row, col).denominator.is_some());
            if is_tall { TALL_CELL } else { CELL }
        };
        let heights: Vec<_> = rows.clone().map(height_of).collect();
        let after = |lengths: &[usize]| MARGIN + lengths.iter().sum::<usize>();
        let (width, height) = (after(&widths) + MARGIN, after(&heights) + MARGIN);
        let is_board = self.style == Style::Board && self.grid.ring().modulus().is_some();
        let mut svg = opening(if is_board { "board" } else { "matrix" }, width, height);
        let mut marks = String::new();
        for (down, row) in rows.clone().enumerate() {
            for (across, col) in cols.clone().enumerate() {
                let (x, y) = (after(&widths[..across]), after(&heights[..down]));
                let cell = Cell { x, y, width: widths[across], height: heights[down] };
                svg += &match is_board {
                    true => square(&self.face(row, col), cell),
                    false => number(&self.written(row, col), cell),
                };
                marks += &outline((self.mark)(row, col), cell, is_board);
            }
        }
        if is_board {
            svg += &edges(Size::new(rows.len(), cols.len()), widths[0], CELL);
        } else {
            let (right, bottom) = (width - 1, height - 2);
            let bars =
                cols.enumerate().filter(|&(across, col)| across > 0 && self.has_bar_before(col));
            let bar: String = bars
                .map(|(across, _)| format!("M{} 2V{bottom}", after(&widths[..across])))
                .collect();
            let _ = write!(
                svg,
                "<path d='M6 2H1V{bottom}h5M{right} 2m-5 0h5V{bottom}h-5{bar}' fill='none' stroke='#{INK:06x}'/>"
            );
        }
        svg + &marks + "</svg>"
    }

    /// The same board with nothing in its cells but their numbers, to write on.
    pub fn blank_svg(&self) -> String {
        self.scene().map_or_else(|| blank_board(self.grid.size()), |it| scene::blank(&it))
    }
}

/// One cell of a board.
fn square(face: &Face, Cell { x, y, width, height }: Cell) -> String {
    let ground = match face.fill {
        PAPER => String::new(),
        fill => {
            format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='#{fill:06x}'/>")
        }
    };
    ground + &features(face, (x + width / 2) as f64, (y + height / 2) as f64)
}

/// The ring or the label of a cell with this centre.
fn features(face: &Face, x: f64, y: f64) -> String {
    let ink = if face.fill == LIT { format!(" fill='#{PAPER:06x}'") } else { String::new() };
    match face.label.as_str() {
        _ if face.has_ring => {
            format!(
                "<circle cx='{x}' cy='{y}' r='5.5' fill='none' stroke='#{INK:06x}' stroke-width='2'/>"
            )
        }
        "" => String::new(),
        label => format!("<text x='{x}' y='{}'{ink}>{}</text>", y + 5.0, escape(label)),
    }
}

/// Its digits are centred and a minus sign hangs on their left, so that a column lines up.
fn number(entry: &Written, cell: Cell) -> String {
    let (x, y) = (cell.x + cell.width / 2, cell.y + cell.height / 2);
    let text = |x, y, text: &str| format!("<text x='{x}' y='{y}'>{text}</text>");
    let length = DIGIT * entry.stacked_width();
    let left = x - length / 2;
    let sign = if entry.is_negative { text(left - 6, y + 5, "−") } else { String::new() };
    sign + &match &entry.denominator {
        None => text(x, y + 5, &entry.numerator),
        Some(below) => format!(
            "<g font-size='12'>{}<rect x='{left}' y='{y}' width='{length}' height='1'/>{}</g>",
            text(x, y - 3, &entry.numerator),
            text(x, y + 13, below)
        ),
    }
}

fn blank_board(size: Size) -> String {
    let mut svg =
        opening("board", size.cols * BLANK_CELL + 2 * MARGIN, size.rows * BLANK_CELL + 2 * MARGIN);
    let _ = write!(svg, "<g font-size='8' text-anchor='start' fill='#{EDGE:06x}'>");
    for cell in 0..size.area() {
        let (x, y) =
            (MARGIN + cell % size.cols * BLANK_CELL, MARGIN + cell / size.cols * BLANK_CELL);
        let _ = write!(svg, "<text x='{}' y='{}'>{}</text>", x + 2, y + 9, cell + 1);
    }
    svg + "</g>" + &edges(size, BLANK_CELL, BLANK_CELL) + "</svg>"
}

fn opening(class: &str, width: usize, height: usize) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' class='{class}' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='14' text-anchor='middle' fill='#{INK:06x}'><rect width='100%' height='100%' fill='#{PAPER:06x}'/>"
    )
}

/// The lines around and between the cells of a board.
fn edges(size: Size, cell_width: usize, cell_height: usize) -> String {
    let across = (0..=size.rows)
        .map(|row| format!("M{MARGIN} {}h{}", MARGIN + row * cell_height, size.cols * cell_width));
    let down = (0..=size.cols)
        .map(|col| format!("M{} {MARGIN}v{}", MARGIN + col * cell_width, size.rows * cell_height));
    format!(
        "<path d='{}' stroke='#{EDGE:06x}' stroke-linecap='square'/>",
        across.chain(down).collect::<String>()
    )
}

/// On a board it has a pale rim, so that it shows on a lit cell in black and white too.
fn outline(mark: Mark, Cell { x, y, width, height }: Cell, is_board: bool) -> String {
    let frame = |colour: u32, stroke: &str| {
        format!(
            "<rect x='{}' y='{}' width='{}' height='{}' rx='3' fill='none' stroke='#{colour:06x}' {stroke}/>",
            x + 3,
            y + 3,
            width - 6,
            height - 6
        )
    };
    let stroke = match mark {
        Mark::None => return String::new(),
        Mark::Changed => "stroke-width='2' stroke-dasharray='3 2'",
        Mark::Chosen => "stroke-width='2'",
    };
    let rim = if is_board { frame(PAPER, "stroke-width='4'") } else { String::new() };
    rim + &frame(MARK, stroke)
}
