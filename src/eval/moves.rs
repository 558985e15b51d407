//! Move sets as they were written, and the names of their moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cells::{any_cell, cell_index};
use super::failure::{Attempt, fail, fail_with_hint};
use super::graph::{GraphMoves, MAX_GRAPH_CELLS};
use super::literal::{Weights, measure};
use super::presets::Preset;
use crate::algebra::{Modulus, Size};
use crate::board::{Geometry, Graph, Layout};
use crate::diagnostic::{Code, Diagnostic, Span, nearest};
use crate::puzzle::game::Game;
use crate::syntax::tree::{Change, GridLiteral, Reference, Spanned, TableRow};
use crate::wording::{brief, counted};

#[derive(Debug)]
pub enum MoveSet {
    Preset(&'static Preset),
    Shape {
        weights: Weights,
        pressed: usize,
    },
    Graph(GraphMoves),
    Table {
        changes: Vec<TableMove>,
        labels: Labels,
    },
    /// A matrix with a row for each cell and a column for each move.
    Columns(Weights),
}

#[derive(Debug)]
pub enum TableMove {
    Cells(Vec<Reference>),
    /// It is read on the board that it is used on, whose layout it may have.
    Grid(GridLiteral),
}

/// The names of some moves. There are none if the moves are numbered.
#[derive(Debug, Default)]
pub struct Labels {
    pub(super) in_order: Vec<String>,
    places: BTreeMap<String, usize>,
}

impl Labels {
    /// Work has another use for some words.
    pub(super) fn allow(name: &str) -> bool {
        !["press", "impossible"].iter().any(|word| name.eq_ignore_ascii_case(word))
    }

    /// A new name takes the next place.
    pub(super) fn place_for(&mut self, name: &str) -> usize {
        *self.places.entry(name.to_owned()).or_insert_with(|| {
            self.in_order.push(name.to_owned());
            self.in_order.len() - 1
        })
    }
}

impl MoveSet {
    pub fn shape(weights: Weights, at: Option<&Spanned<Reference>>, span: Span) -> Attempt<Self> {
        let size = weights.size;
        let pressed = match at {
            Some(at) => cell_index(&at.value, &size.into(), "shape", at.span)?,
            None if size.rows % 2 == 1 && size.cols % 2 == 1 => size.area() / 2,
            None => {
                let hint = "say which cell is pressed, as in `at r1c1`";
                return fail_with_hint(
                    Code::OutOfRange,
                    span,
                    format!("a {size} shape has no centre"),
                    hint,
                );
            }
        };
        Ok(Self::Shape { weights, pressed })
    }

    pub fn table(rows: &[TableRow], modulus: Option<Modulus>, span: Span) -> Attempt<Self> {
        let Some(first) = rows.first() else {
            return fail(Code::OutOfRange, span, "a table needs at least one move");
        };
        let named = matches!(first.label.value, Reference::Label(_));
        let mut labels = Labels::default();
        let mut changes: Vec<Option<TableMove>> = rows.iter().map(|_| None).collect();
        for row in rows {
            let place = match &row.label.value {
                Reference::Label(name) if named && Labels::allow(name) => labels.place_for(name),
                &Reference::Number(number)
                    if !named && (1..=rows.len() as u64).contains(&number) =>
                {
                    number as usize - 1
                }
                _ => {
                    let hint = format!(
                        "number the moves 1 to {}, or name them all (but not `press`, `impossible` or like a cell)",
                        rows.len()
                    );
                    return fail_with_hint(
                        Code::OutOfRange,
                        row.label.span,
                        "a table's labels must be all numbers or all names, and this one does not fit",
                        hint,
                    );
                }
            };
            let change = match &row.change {
                Change::Cells(cells) => {
                    TableMove::Cells(cells.iter().map(any_cell).collect::<Attempt<_>>()?)
                }
                Change::Grid(literal) => {
                    let suggested = Layout::suggested_by(&literal.widths(false)).map(Arc::new);
                    measure(literal, false, modulus, suggested.as_ref())?;
                    TableMove::Grid(literal.clone())
                }
            };
            if changes[place].replace(change).is_some() {
                return fail_with_hint(
                    Code::OutOfRange,
                    row.label.span,
                    "two moves have this label",
                    "give each move its own",
                );
            }
        }
        Ok(Self::Table { changes: changes.into_iter().flatten().collect(), labels })
    }

    /// Whether they list cells, and so do not fit whatever board is at hand.
    pub fn lists_cells(&self) -> bool {
        !matches!(self, Self::Preset(_) | Self::Shape { .. })
    }

    pub fn is_graph(&self) -> bool {
        matches!(self, Self::Graph(_))
    }

    /// The size that the board has without a `size` line, if they decide it.
    pub fn implied_size(&self) -> Option<Size> {
        match self {
            Self::Graph(graph) => Size::new(1, graph.vertex_count()?).within_limit().ok(),
            Self::Columns(matrix) => Some(Size::new(1, matrix.size.rows)),
            _ => None,
        }
    }

    /// The picture of a graph's moves on a board.
    pub fn drawn_on(&self, geometry: &Geometry) -> Option<Arc<Graph>> {
        if let Self::Graph(graph) = self { graph.drawn_on(geometry) } else { None }
    }

    /// The work of making a game from them.
    pub fn work(&self, geometry: &Geometry) -> u64 {
        let parts = match self {
            Self::Preset(_) => 1,
            Self::Shape { weights, .. } | Self::Columns(weights) => weights.size.area(),
            Self::Graph(graph) => graph.mentions() / 2 + geometry.size.area().min(MAX_GRAPH_CELLS),
            Self::Table { changes, .. } => changes
                .iter()
                .map(|change| match change {
                    TableMove::Cells(cells) => cells.len(),
                    TableMove::Grid(literal) => literal.widths(false).into_iter().sum(),
                })
                .sum(),
        };
        let tabulated = geometry.layout.as_ref().map_or(0, |layout| match self {
            Self::Preset(preset) => (preset.moves)().entries_on(layout),
            Self::Shape { .. } => parts as u64 * layout.size().area() as u64,
            _ => 0,
        });
        20 * (parts as u64 + tabulated)
    }

    pub fn fits_every_size(&self) -> bool {
        matches!(self, Self::Shape { .. } | Self::Preset(Preset { only_size: None, .. }))
    }

    fn names(&self) -> Option<&Labels> {
        match self {
            Self::Table { labels, .. } | Self::Graph(GraphMoves { labels, .. }) => Some(labels),
            _ => None,
        }
    }

    /// The moves' names in order, or none if they are numbered.
    pub fn labels(&self) -> &[String] {
        self.names().map_or(&[], |labels| &labels.in_order)
    }

    pub fn labelled(&self, label: &str) -> Option<usize> {
        self.names()?.places.get(label).copied()
    }

    /// How work names the move with this index.
    pub fn name_of(&self, index: usize) -> String {
        self.labels().get(index).cloned().unwrap_or_else(|| (index + 1).to_string())
    }

    /// The index of the move that `reference` names in `game`, which was made from these moves.
    pub fn index_of(&self, reference: &Reference, game: &Game, span: Span) -> Attempt<usize> {
        let count = game.move_count();
        let choices = || match self.labels() {
            [] => format!("the moves are numbered 1 to {count}"),
            labels => format!("the moves are {}", brief(labels.join(", "))),
        };
        match reference {
            &Reference::Number(number) if (1..=count as u64).contains(&number) => {
                Ok(number as usize - 1)
            }
            Reference::Number(_) => fail_with_hint(
                Code::OutOfRange,
                span,
                format!("there is no such move: the game has {}", counted(count, "move")),
                choices(),
            ),
            Reference::Cell(_) if game.pattern_size() == game.size() => {
                cell_index(reference, &game.geometry(), "board", span)
            }
            Reference::Cell(_) => fail_with_hint(
                Code::OutOfRange,
                span,
                "these moves do not belong to cells",
                choices(),
            ),
            Reference::Label(label) => self.labelled(label).ok_or_else(|| {
                let error = Diagnostic::new(
                    Code::UnknownName,
                    span,
                    format!("there is no move called `{}`", brief(label)),
                );
                match nearest(
                    label,
                    self.labels().iter().map(String::as_str).chain(["press", "impossible"]),
                ) {
                    Some(word) => error.with_suggestion(word).into(),
                    None => error
                        .with_hint(format!("{}; work cannot use a declared name", choices()))
                        .into(),
                }
            }),
        }
    }
}
