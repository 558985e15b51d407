//! A board that is a graph, with its edges.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::Canvas;
use super::board::{cell_mark, touched_cells};
use crate::algebra::Size;
use crate::play::action::Action;
use crate::play::controls::Pad;
use crate::play::state::PlayState;
use crate::render::drawing::{Drawing, GraphText};

/// `None` unless the board is a graph that fits the room.
pub fn picture(state: &PlayState, room: Rect) -> Option<GraphText> {
    let touched = touched_cells(state);
    let mark = |row, col| cell_mark(state, &touched, (row, col));
    let room = Size::new(room.height.into(), room.width.into());
    GraphText::new(&Drawing { mark: &mark, ..state.drawing() }, room)
}

impl Canvas<'_> {
    pub(super) fn graph(&mut self, state: &PlayState, picture: &GraphText, room: Rect) {
        let area = room.centered_vertically(Constraint::Length(picture.lines.len() as u16));
        Text::from_iter(picture.lines.iter().map(String::as_str)).render(area, self.buffer);
        let drawing = state.drawing();
        for ((row, col), &(line, start)) in drawing.cells().zip(&picture.spots) {
            let spot = Rect::new(
                area.x + start as u16,
                area.y + line as u16,
                picture.spot_width as u16,
                1,
            );
            self.buffer
                .set_style(spot.intersection(area), self.paint(drawing.shade(row, col)).bold());
            if state.controls.pad == Pad::Cells {
                self.on_click(spot, Action::Point(row, col));
            }
        }
    }
}
