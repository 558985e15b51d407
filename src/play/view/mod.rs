//! Draws the state of play, and remembers what was drawn where for the mouse.

mod board;
mod buttons;
mod commands;
mod dialogs;
mod graph;
mod lists;
mod round;
mod words;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use super::action::Action;
use super::app::App;
use crate::render::markup::printable;
use crate::wording::clipped;

const LEAST_WIDTH: u16 = 24;
const LEAST_HEIGHT: u16 = 8;

pub struct View {
    has_colour: bool,
    targets: Targets,
    scroll: Scroll,
}

/// What a click does, for each place that can be clicked.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Action)>);

/// The first row, column and list entry that are in sight.
#[derive(Default)]
struct Scroll {
    row: usize,
    col: usize,
    entry: usize,
}

/// One frame being drawn.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    has_colour: bool,
    targets: &'a mut Targets,
    scroll: &'a mut Scroll,
}

impl View {
    pub fn new(has_colour: bool) -> Self {
        Self { has_colour, targets: Targets::default(), scroll: Scroll::default() }
    }

    pub fn targets(&self) -> &Targets {
        &self.targets
    }

    pub fn draw(&mut self, frame: &mut Frame, app: &App) {
        let (screen, Self { has_colour, targets, scroll }) = (frame.area(), self);
        targets.0.clear();
        let mut canvas =
            Canvas { buffer: frame.buffer_mut(), has_colour: *has_colour, targets, scroll };
        if screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT {
            return canvas.prose("Make the window larger, or quit with Ctrl-C.", screen);
        }
        let area = screen.inner(Margin::new(1, 0));
        match app.state() {
            Some(state) => canvas.round(app, state, area),
            None => canvas.menu(&app.menu, area),
        }
        if let Some(dialog) = app.dialog {
            canvas.dialog(app, dialog, screen);
        }
    }
}

impl Targets {
    pub fn at(&self, position: Position) -> Option<Action> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, action)| action)
    }
}

impl Canvas<'_> {
    fn on_click(&mut self, area: Rect, action: Action) {
        self.targets.0.push((area, action));
    }

    fn prose(&mut self, text: &str, area: Rect) {
        let room = match area.height {
            0 | 1 => usize::from(area.width),
            lines => usize::from(lines) * usize::from(line_capacity(area.width)),
        };
        let text = if height_of(text, area.width) > area.height {
            clipped(text, room.saturating_sub(1))
        } else {
            text.into()
        };
        Paragraph::new(printable(&text)).wrap(Wrap { trim: true }).render(area, self.buffer);
    }

    /// A title on the left, which gives way to the figures on the right.
    fn heading(&mut self, title: &str, figures: &str, area: Rect) {
        let sides = [Constraint::Fill(1), Constraint::Length(width_of(figures))];
        let [left, right] = Layout::horizontal(sides).spacing(2).areas(area);
        Line::from(printable(title)).bold().render(left, self.buffer);
        Line::from(figures).render(right, self.buffer);
    }
}

fn width_of(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// What a wrapped line holds, allowing for the word that does not fit at its end.
fn line_capacity(width: u16) -> u16 {
    (width - width / 8).max(1)
}

/// How many lines a text needs.
fn height_of(text: &str, width: u16) -> u16 {
    match width_of(text) {
        all if all <= width => all.min(1),
        all => all.div_ceil(line_capacity(width)),
    }
}

/// Scrolls `first` as little as will bring `place` among the `shown` of `all`.
fn keep_in_sight(first: &mut usize, place: usize, shown: usize, all: usize) {
    *first = (*first).max((place + 1).saturating_sub(shown)).min(place);
    *first = (*first).min(all.saturating_sub(shown));
}
