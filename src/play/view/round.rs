//! The screen of a round: what goes where.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::board::Tiling;
use super::{Canvas, commands, graph, height_of, width_of, words};
use crate::algebra::Size;
use crate::eval::SolveQuestion;
use crate::play::action::Action;
use crate::play::app::App;
use crate::play::controls::Pad;
use crate::play::state::PlayState;
use crate::render::drawing::Drawing;

const GAP: u16 = 4;
/// A graph asks for as much room as a board of so many rows.
const GRAPH_ROWS: usize = 5;
/// From this width on, the keys fit in two lines.
const WIDE: u16 = 78;

impl Canvas<'_> {
    pub(super) fn round(&mut self, app: &App, state: &PlayState, area: Rect) {
        let entry = &app.menu.entries[app.menu.selected];
        let keys = commands::buttons(state, app.is_dealt());
        let share = area.height / 6;
        // These keep their height, so that the board never moves under the mouse.
        let (message, footer) =
            (share.clamp(2, 3), share.min(if area.width < WIDE { 3 } else { 2 }));
        let board = u16::try_from(
            3 * state.drawing().graph().map_or(state.drawing().frame().rows, |_| GRAPH_ROWS),
        )
        .unwrap_or(u16::MAX);
        let spare = (area.height - 1 - message - footer).saturating_sub(board);
        let [heading, prose, middle, message, footer] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(height_of(&entry.prose, area.width).min(spare.max(share - 1))),
            Constraint::Fill(1),
            Constraint::Length(message),
            Constraint::Length(footer),
        ])
        .areas(area);
        self.heading(&entry.title, &words::score(state), heading);
        self.prose(&entry.prose, prose);
        self.play_area(state, middle);
        self.message(state, message);
        self.buttons(&keys, footer);
    }

    /// The board, with the list of moves on its left and the goal on its right where there are any.
    fn play_area(&mut self, state: &PlayState, area: Rect) {
        let solve = state.round.question().as_solve();
        let listed = solve.filter(|_| state.controls.pad == Pad::Moves);
        let longest_name = |solve: &SolveQuestion| {
            solve.moves.labels().iter().map(|label| width_of(label)).max().unwrap_or(0)
        };
        let list_width = listed
            .map_or(0, |solve| longest_name(solve).max(6).saturating_add(5 + GAP))
            .min(area.width / 2);
        let goal = solve
            .and_then(SolveQuestion::pictured_goal)
            .map(|grid| Drawing { grid, ..state.tiles() });
        let goal_cell = solve.map_or(0, |solve| {
            solve.game.modulus().to_string().len().max(solve.look.symbols.width()) + 1
        });
        let goal_width = goal
            .map_or(0, |goal| (goal.frame().cols * goal_cell).max(4) + usize::from(GAP))
            .min(usize::from(area.width / 3)) as u16;

        let room = Rect { width: area.width - list_width - goal_width, ..area };
        let (tiling, picture) = (Tiling::new(state, room), graph::picture(state, room));
        let board_width = picture.as_ref().map_or(tiling.width(), |it| it.width() as u16);
        let widths = [list_width, board_width, goal_width].map(Constraint::Length);
        let [list, board, beside] = Layout::horizontal(widths).flex(Flex::Center).areas(area);
        match &picture {
            Some(picture) => self.graph(state, picture, board),
            None => self.board(state, tiling, board),
        }
        if let Some(solve) = listed {
            let count = solve.game.move_count();
            let label = |index: usize| match solve.moves.labels().get(index) {
                Some(name) if index < state.controls.digit_keys() => {
                    format!("{} {name}", index + 1)
                }
                Some(name) => name.clone(),
                None => format!("move {}", index + 1),
            };
            let height = count.min(area.height.into()) as u16;
            let list = list.centered_vertically(Constraint::Length(height));
            self.list(count, state.controls.index(), label, |row| Action::Point(row, 0), list);
        }
        if let Some(goal) = goal {
            let room = Rect { x: beside.x + GAP, ..beside }.intersection(beside);
            let rows = usize::from(room.height.saturating_sub(1));
            let crop = Size::new(rows.max(1), (usize::from(room.width) / goal_cell).max(1));
            let drawing = self.in_sight(goal, crop);
            let caption = if drawing.crop_note().is_some() { "goal (part)" } else { "goal" };
            let text = Text::from_iter([caption.to_owned()].into_iter().chain(drawing.lines()));
            let height = Constraint::Length(text.height() as u16);
            text.render(room.centered_vertically(height), self.buffer);
        }
    }

    /// A line that says what to do or how it went, and under it the last notice.
    fn message(&mut self, state: &PlayState, area: Rect) {
        let is_over = state.round.is_over();
        let lead = match &state.typed {
            Some(typed) => words::typed_line(typed, area.width),
            None if is_over => words::outcome(state),
            None => words::prompt(state),
        };
        let aside = state.notice.clone().unwrap_or_else(|| words::aside(state));
        if is_over && aside.is_empty() && area.height >= 3 {
            let block = Block::bordered().border_type(BorderType::Double);
            let block = block.padding(Padding::horizontal(1));
            Line::from(lead).bold().centered().render(block.inner(area), self.buffer);
            return block.render(area, self.buffer);
        }
        // A long notice, such as why a save failed, takes the lead's line too.
        let has_lead = state.typed.is_some() || height_of(&aside, area.width) < area.height;
        let parts = [Constraint::Length(has_lead.into()), Constraint::Fill(1)];
        let [first, rest] = Layout::vertical(parts).areas(area);
        Line::from(lead).bold().render(first, self.buffer);
        self.prose(&aside, rest);
    }
}
