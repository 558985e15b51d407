//! The game that a move set makes on a board.

use super::cells::listed_cell;
use super::failure::{Attempt, fail, fail_with_hint};
use super::literal::{Weights, read_cells};
use super::moves::{MoveSet, TableMove};
use super::number::reduce_numeral;
use super::presets::Preset;
use crate::algebra::Modulus;
use crate::board::Geometry;
use crate::diagnostic::{Code, Span};
use crate::puzzle::game::{Game, Misfit, Moves, Part, Wrap};
use crate::syntax::tree::Numeral;
use crate::wording::counted;

/// Gives the word that a game stores for a written weight.
pub type Weigh<'a> = &'a mut dyn FnMut(&Numeral) -> Attempt<u32>;

impl MoveSet {
    /// `span` is the place that uses the moves, which is to blame if they do not fit.
    pub fn game(
        &self,
        modulus: Modulus,
        geometry: &Geometry,
        wrap: Wrap,
        span: Span,
    ) -> Attempt<Game> {
        self.weighed_game(modulus, geometry, wrap, span, &mut |it| {
            reduce_numeral(it, modulus, span)
        })
    }

    /// The same, with each written weight as `weigh` gives it. Any other weight is 1.
    pub fn weighed_game(
        &self,
        modulus: Modulus,
        geometry: &Geometry,
        wrap: Wrap,
        span: Span,
        weigh: Weigh,
    ) -> Attempt<Game> {
        match Game::on(geometry, modulus, wrap, self.weighed(geometry, span, weigh)?) {
            Ok(game) => Ok(game),
            Err(Misfit::NeedsRectangle) => fail_with_hint(
                Code::SizeMismatch,
                span,
                format!("these moves need rows and columns, and the board is {geometry}"),
                "choose `moves cross`, `moves neighbors`, a graph or a table",
            ),
            Err(Misfit::TooLarge) => fail_with_hint(
                Code::LimitExceeded,
                span,
                format!("on {geometry}, these moves change more than 20 million cells in all"),
                "try a smaller board",
            ),
        }
    }

    fn weighed(&self, geometry: &Geometry, span: Span, weigh: Weigh) -> Attempt<Moves> {
        match self {
            Self::Preset(Preset { name, only_size: Some(only), .. }) if *only != geometry.size => {
                let message =
                    format!("the `{name}` moves need a {only} board, and this one is {geometry}");
                let hint = "choose other moves, as with `moves cross`";
                fail_with_hint(Code::SizeMismatch, span, message, hint)
            }
            Self::Preset(preset) => Ok((preset.moves)()),
            Self::Shape { weights, pressed } => {
                let (cols, pressed) = (weights.size.cols as isize, *pressed as isize);
                let parts =
                    nonzero(&weights.entries, weigh)?.into_iter().map(|(place, weight)| Part {
                        down: place as isize / cols - pressed / cols,
                        right: place as isize % cols - pressed % cols,
                        weight,
                    });
                Ok(Moves::Shape(parts.collect()))
            }
            Self::Graph(graph) => {
                graph.arcs(geometry, span).map(|arcs| Moves::graph(geometry.size.area(), &arcs))
            }
            Self::Table { changes, .. } => {
                let moves = changes.iter().map(|change| table_move(change, geometry, span, weigh));
                Ok(Moves::Table {
                    moves: moves.collect::<Attempt<_>>()?,
                    numbered: self.labels().is_empty(),
                })
            }
            Self::Columns(matrix) => columns(matrix, geometry, span, weigh),
        }
    }
}

/// Each weight that is not 0, after its place.
fn nonzero<'a>(
    weights: impl IntoIterator<Item = &'a Numeral>,
    weigh: Weigh,
) -> Attempt<Vec<(usize, u32)>> {
    let weights = weights.into_iter().map(weigh).collect::<Attempt<Vec<_>>>()?;
    Ok(weights.into_iter().enumerate().filter(|&(_, weight)| weight != 0).collect())
}

fn table_move(
    change: &TableMove,
    geometry: &Geometry,
    span: Span,
    weigh: Weigh,
) -> Attempt<Vec<(usize, u32)>> {
    let literal = match change {
        TableMove::Cells(cells) => {
            return cells.iter().map(|cell| Ok((listed_cell(cell, geometry, span)?, 1))).collect();
        }
        TableMove::Grid(literal) => literal,
    };
    let message = match read_cells(literal, geometry.layout.as_ref()) {
        Ok((own, weights)) if geometry.admits(&own) => return nonzero(&weights, weigh),
        Ok((own, _)) => format!("a move in the table is {own}, but the board is {geometry}"),
        Err(_) => format!("a move in the table does not fit the board, which is {geometry}"),
    };
    fail(Code::SizeMismatch, span, message)
}

fn columns(matrix: &Weights, geometry: &Geometry, span: Span, weigh: Weigh) -> Attempt<Moves> {
    let (size, cells) = (matrix.size, geometry.size.area());
    if size.rows != cells {
        let (rows, cells) = (counted(size.rows, "row"), counted(cells, "cell"));
        let message = format!("the matrix of the moves has {rows}, but the board has {cells}");
        let hint = "it needs a row for each cell; after `size any`, the board is one row of them";
        return fail_with_hint(Code::SizeMismatch, span, message, hint);
    }
    let moves = (0..size.cols)
        .map(|col| nonzero(matrix.entries.iter().skip(col).step_by(size.cols), weigh));
    Ok(Moves::Table { moves: moves.collect::<Attempt<_>>()?, numbered: true })
}
