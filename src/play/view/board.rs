//! A board or a matrix as tiles, as large as there is room for, and scrolled if there is not enough.
//!
//! Colour only repeats what the symbol or the number says, and the cursor is a shape.

use std::collections::HashSet;

use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Canvas, keep_in_sight};
use crate::algebra::Size;
use crate::play::action::Action;
use crate::play::controls::{Controls, Pad};
use crate::play::state::PlayState;
use crate::render::drawing::{Drawing, Mark};

/// For 1, 2, 3…: yellow, blue, vermilion, green, pink and grey, after the palette of Okabe and Ito.
const COLOURS: [u8; 6] = [220, 75, 202, 36, 175, 250];
const HEXAGON: border::Set = border::Set {
    top_left: "╱",
    top_right: "╲",
    bottom_left: "╲",
    bottom_right: "╱",
    horizontal_top: "‾",
    horizontal_bottom: "_",
    ..border::PLAIN
};
/// Room beside a row's number for `R`, the cursor and spaces.
const LABEL_EXTRA: u16 = 4;

/// How much room each part of a drawn grid takes.
#[derive(Clone, Copy)]
pub struct Tiling {
    width: u16,
    height: u16,
    label: u16,
    /// Entries are padded on the left to this width, so that fractions and signs line up.
    padded: usize,
    /// For the bar of an augmented matrix.
    bar: Option<usize>,
    shown: Size,
    is_cropped: bool,
}

impl Tiling {
    pub fn new(state: &PlayState, room: Rect) -> Self {
        let grid = state.round.grid();
        let digits = |largest: usize| largest.ilog10() as u16 + 1;
        let (label, bar) = match state.round.question().as_reduce() {
            Some(reduce) => (digits(grid.rows()) + LABEL_EXTRA, reduce.matrix.bar),
            None => (0, None),
        };
        let drawing = state.tiles();
        let frame = drawing.frame();
        let widest = match grid.ring().modulus().filter(|_| drawing.symbols().is_none()) {
            Some(modulus) => digits(modulus.get() as usize - 1),
            None => Drawing { crop: frame, ..drawing }.widest_entry() as u16,
        };
        let is_honeycomb = drawing.layout().is_some_and(|it| it.kind().is_honeycomb());
        let padded = if grid.modular().is_some() { 0 } else { widest.into() };
        let across = room.width.saturating_sub(label + u16::from(bar.is_some()));
        let tiling = |(rim, height): (u16, u16), down: u16| {
            // A honeycomb's rows are half a tile apart.
            let width = (widest + rim).next_multiple_of(1 + u16::from(is_honeycomb));
            let fitting = |room: u16, each: u16, all: usize| usize::from(room / each).clamp(1, all);
            let shown =
                Size::new(fitting(down, height, frame.rows), fitting(across, width, frame.cols));
            let is_cropped = shown != frame || height > down;
            Self { width, height, label, padded, bar, shown, is_cropped }
        };
        let whole = [(6, 3), (4, 3), (2, 1)].into_iter().map(|tile| tiling(tile, room.height));
        let cropped = || tiling((2, 1), room.height.saturating_sub(1));
        whole.into_iter().find(|tiling| !tiling.is_cropped).unwrap_or_else(cropped)
    }

    pub fn width(self) -> u16 {
        self.label + self.shown.cols as u16 * self.width + u16::from(self.bar.is_some())
    }

    fn height(self) -> u16 {
        self.shown.rows as u16 * self.height + u16::from(self.is_cropped)
    }
}

impl Canvas<'_> {
    pub(super) fn board(&mut self, state: &PlayState, tiling: Tiling, room: Rect) {
        let (controls, touched) = (&state.controls, touched_cells(state));
        self.follow(controls, &touched, tiling.shown, &state.tiles());
        let drawing = self.in_sight(state.tiles(), tiling.shown);
        let (rows, cols) = drawing.window();
        let area = room.centered_vertically(Constraint::Length(tiling.height()));
        for (row, y) in rows.zip((area.y..area.bottom()).step_by(tiling.height.into())) {
            let band = Rect { y, height: tiling.height, ..area }.intersection(area);
            if let Pad::Rows(_) = controls.pad {
                self.row_label(state, row, band);
            }
            let mut x = area.x + tiling.label;
            for col in cols.clone() {
                if tiling.bar == Some(col) {
                    let bar = Rect { x, width: 1, ..band }.intersection(band);
                    bar.rows().for_each(|line| "│".render(line, self.buffer));
                    x += 1;
                }
                let left = x;
                x += tiling.width;
                let Some(cell) = drawing.cell_at(row, col) else { continue };
                let halves = drawing.layout().map_or(0, |layout| layout.offset(cell.1) % 2) as u16;
                let tile =
                    Rect { x: left + halves * tiling.width / 2, width: tiling.width, ..band }
                        .intersection(band);
                let mark = match controls.pad {
                    Pad::Rows(_) if state.round.is_over() => Mark::None,
                    Pad::Rows(_) if controls.picked == Some(row) => Mark::Chosen,
                    Pad::Rows(_) if tiling.is_cropped && controls.cursor == cell => Mark::Changed,
                    _ => cell_mark(state, &touched, cell),
                };
                self.tile(&drawing, cell, mark, tiling.padded, tile);
                if controls.pad == Pad::Cells {
                    self.on_click(tile, Action::Point(cell.0, cell.1));
                }
            }
        }
        if let Some((note, line)) = drawing.crop_note().zip(area.rows().next_back()) {
            Line::from(note).dim().render(line, self.buffer);
        }
    }

    /// The part of a drawing that starts where the board is scrolled to.
    pub(super) fn in_sight<'a>(&self, drawing: Drawing<'a>, crop: Size) -> Drawing<'a> {
        let corner = Some((self.scroll.row, self.scroll.col));
        Drawing { crop, corner, ..drawing }
    }

    fn follow(
        &mut self,
        controls: &Controls,
        touched: &HashSet<usize>,
        shown: Size,
        whole: &Drawing,
    ) {
        let (cols, all) = (whole.grid.size().cols, whole.frame());
        let (row, col) = whole.place_of(match controls.pad {
            Pad::Cells | Pad::Rows(_) => controls.cursor,
            Pad::Moves => touched.iter().min().map_or((0, 0), |cell| (cell / cols, cell % cols)),
        });
        keep_in_sight(&mut self.scroll.row, row, shown.rows, all.rows);
        keep_in_sight(&mut self.scroll.col, col, shown.cols, all.cols);
    }

    fn row_label(&mut self, state: &PlayState, row: usize, band: Rect) {
        let (cursor_row, cursor_col) = state.controls.cursor;
        let line = match cursor_row == row && !state.round.is_over() {
            true => Line::from(format!("> R{}", row + 1).reversed()),
            false => Line::from(format!("  R{}", row + 1)),
        };
        line.render(band.centered_vertically(Constraint::Length(1)), self.buffer);
        self.on_click(band, Action::Point(row, cursor_col));
    }

    fn tile(
        &mut self,
        drawing: &Drawing,
        (row, col): (usize, usize),
        mark: Mark,
        padded: usize,
        area: Rect,
    ) {
        let face = Line::from(format!("{:>padded$}", drawing.text(row, col))).centered();
        let face = face.style(self.paint(drawing.shade(row, col)));
        if area.height < 3 {
            face.render(area, self.buffer);
            let (left, right) = match mark {
                Mark::Chosen => ("[", "]"),
                Mark::Changed => ("(", ")"),
                Mark::None => return,
            };
            Line::from(left.bold()).render(area, self.buffer);
            return Line::from(right.bold()).right_aligned().render(area, self.buffer);
        }
        let frame = match mark {
            Mark::Chosen => Block::bordered().border_type(BorderType::Double).bold(),
            Mark::Changed => Block::bordered().border_type(BorderType::Thick),
            Mark::None if drawing.layout().is_some_and(|it| it.kind().is_honeycomb()) => {
                Block::bordered().border_set(HEXAGON).border_style(Style::new().dim())
            }
            Mark::None => {
                Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim())
            }
        };
        let inside = frame.inner(area);
        frame.render(area, self.buffer);
        face.render(inside, self.buffer);
    }

    pub(super) fn paint(&self, entry: u32) -> Style {
        match entry.checked_sub(1) {
            None => Style::new(),
            Some(_) if !self.has_colour => Style::new().bold(),
            Some(lit) => {
                let colour = Color::Indexed(COLOURS[lit as usize % COLOURS.len()]);
                Style::new().fg(Color::Indexed(16)).bg(colour)
            }
        }
    }
}

/// The cursor, or a cell that its move would change.
pub fn cell_mark(state: &PlayState, touched: &HashSet<usize>, (row, col): (usize, usize)) -> Mark {
    match state.controls.pad {
        _ if state.round.is_over() => Mark::None,
        Pad::Cells if state.controls.cursor == (row, col) => Mark::Chosen,
        _ if touched.contains(&(row * state.round.grid().cols() + col)) => Mark::Changed,
        _ => Mark::None,
    }
}

/// The cells that the move under the cursor changes.
pub fn touched_cells(state: &PlayState) -> HashSet<usize> {
    let Some(solve) = state.round.question().as_solve() else { return HashSet::new() };
    let touched = solve.game.touched(state.controls.index()).into_iter();
    touched.filter(|&(_, weight)| weight != 0).map(|(cell, _)| cell).collect()
}
