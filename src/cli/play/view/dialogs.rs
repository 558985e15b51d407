//! The boxes that lie over a round: the keys, and the question whether to save.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::Canvas;
use super::buttons::{self, Button};
use crate::cli::play::action::Action;
use crate::cli::play::app::Dialog;

const WIDTH: u16 = 68;

const KEYS: &str = "\
arrows        move the cursor; PgUp, PgDn, Home and End go further
Space, click  press a cell or a move, or choose a row
1 to 9        the same by number, if there are at most nine
a, w, m       add, swap or multiply rows; then choose the rows
+, -          change the factor of a row operation
t             type work, such as r2c3^4 or R2 -= 3 R1
i             claim that the task is impossible
u, y, r       undo, redo, restart
h             hint
s             save your moves in the notebook
n, Esc, q     next board, menu, quit

Par is the fewest steps that can win.";

const CLOSE: [Button; 1] = [("Esc", "close", Action::Back)];
const ANSWERS: [Button; 3] = [
    ("s", "save", Action::Save),
    ("d", "don't save", Action::Discard),
    ("Esc", "keep playing", Action::Back),
];

impl Canvas<'_> {
    pub(super) fn dialog(&mut self, dialog: Dialog, screen: Rect) {
        let (title, text, answers) = match dialog {
            Dialog::Help => (" Keys ", KEYS, &CLOSE[..]),
            Dialog::Leaving(_) => (" Save? ", "Your moves are not saved yet.", &ANSWERS[..]),
        };
        self.targets.0.clear();
        let width = (WIDTH + 4).min(screen.width);
        let answers_height = buttons::height(answers, width - 4);
        let height = text.lines().count() as u16 + answers_height + 3;
        let area = screen.centered(Constraint::Length(width), Constraint::Length(height));
        let block = Block::bordered().title(title).padding(Padding::horizontal(1));
        let parts = [Constraint::Fill(1), Constraint::Length(answers_height)];
        let [above, below] = Layout::vertical(parts).areas(block.inner(area));
        Clear.render(area, self.buffer);
        block.render(area, self.buffer);
        Paragraph::new(text).render(above, self.buffer);
        self.buttons(answers, below);
    }
}
