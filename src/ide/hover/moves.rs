//! The shape of a move set.

use super::Hovering;
use crate::algebra::{Modulus, Size};
use crate::board::{Geometry, Look};
use crate::diagnostic::Span;
use crate::eval::{MoveSet, Settings};
use crate::ide::cursor::covers;
use crate::puzzle::game::{Game, Moves, Wrap};
use crate::render::drawing::{Drawing, Mark, Style};
use crate::syntax::tree::{self, Reference, Spanned};

/// A board on which every built-in shape shows whole, for when no size is set.
const ROOMY: Size = Size::new(5, 5);
const MERLIN: Size = Size::new(3, 3);
const MOVES_SHOWN: usize = 9;
const MOVES_ABREAST: usize = 3;

impl Hovering<'_> {
    pub(super) fn moves(&mut self, written: &Spanned<tree::MoveSet>, offset: usize) -> Span {
        let settings = self.analysis.settings_at(self.statement + 1);
        let span = self.analysis.statements()[self.statement].span;
        let Ok(moves) = &settings.moves else { return span };
        if let MoveSet::Preset(preset) = **moves {
            self.card.say(preset.summary);
        }
        // What a move adds is a computed value, and a common question.
        if !self.analysis.reveals_answers(self.statement) {
            return span;
        }
        let Some(game) = game_to_show(moves, settings, span) else { return span };

        let look = settings.look_of(&game.geometry()).for_counts();
        let mentions: Vec<&Spanned<Reference>> = match &written.value {
            tree::MoveSet::Table(rows) => rows.iter().map(|row| &row.label).collect(),
            tree::MoveSet::Graph { vertices, .. } => vertices.iter().collect(),
            _ => Vec::new(),
        };
        if let Some(mention) = mentions.into_iter().find(|it| covers(it.span, offset))
            && let Ok(index) = moves.index_of(&mention.value, &game, span)
        {
            self.draw_moves(moves, &game, &look, &[index]);
            return mention.span;
        }
        let size = game.size();
        let shown: Vec<_> = match &**moves {
            MoveSet::Shape { pressed, .. } => vec![*pressed],
            // The picture of a graph shows every move by its edges.
            _ if look.graph.is_some() => vec![0],
            _ if is_listed(moves, &game) => (0..game.move_count().min(MOVES_SHOWN)).collect(),
            _ => vec![size.rows / 2 * size.cols + size.cols / 2],
        };
        shown.chunks(MOVES_ABREAST).for_each(|chunk| self.draw_moves(moves, &game, &look, chunk));
        if shown.len() == MOVES_SHOWN && game.move_count() > MOVES_SHOWN {
            self.card.say(format!("and {} more", game.move_count() - MOVES_SHOWN));
        }
        span
    }

    fn draw_moves(&mut self, moves: &MoveSet, game: &Game, look: &Look, indices: &[usize]) {
        let on_cells = game.has_move_for_each_cell();
        let cols = game.size().cols;
        let parts: Vec<_> = indices
            .iter()
            .map(|&index| {
                let caption = match is_listed(moves, game) {
                    true => format!("move {}", moves.name_of(index)),
                    false => "one press".into(),
                };
                let mark = move |row, col| match on_cells && index == row * cols + col {
                    true => Mark::Chosen,
                    false => Mark::None,
                };
                (caption, game.move_grid(index), mark)
            })
            .collect();
        let focus = if on_cells { (indices[0] / cols, indices[0] % cols) } else { (0, 0) };
        let drawings: Vec<_> = parts
            .iter()
            .map(|(caption, grid, mark)| {
                (
                    caption.as_str(),
                    Drawing { mark, focus, ..Drawing::new(grid, Style::Board).with(look) },
                )
            })
            .collect();
        self.card.grids(&drawings);
    }
}

/// Whether each move is a rule of its own. Any moves are a table on a layout.
fn is_listed(moves: &MoveSet, game: &Game) -> bool {
    moves.lists_cells() || game.layout().is_none() && matches!(game.moves(), Moves::Table { .. })
}

/// A shape is shown on a board of its own size. Other moves are shown on the board that is set or,
/// if they are built in, on any that they fit.
fn game_to_show(moves: &MoveSet, settings: &Settings, span: Span) -> Option<Game> {
    let modulus = settings.modulus.clone().ok().flatten().unwrap_or(Modulus::TWO);
    let game = |size: Size, wrap| moves.game(modulus, &Geometry::from(size), wrap, span).ok();
    let as_set = || moves.game(modulus, &settings.own_geometry()?, settings.wrap, span).ok();
    match moves {
        MoveSet::Shape { weights, .. } => game(weights.size, Wrap::Flat),
        MoveSet::Preset(_) => {
            as_set().or_else(|| game(ROOMY, Wrap::Flat)).or_else(|| game(MERLIN, Wrap::Flat))
        }
        _ => as_set(),
    }
}
