//! The moves of `moves graph`, whose vertices go by number or by name.

use std::sync::Arc;

use parking_lot::Mutex;

use super::cells::{any_cell, listed_cell};
use super::failure::{Attempt, fail, fail_with_hint};
use super::moves::Labels;
use crate::board::{Edge, Geometry, Graph};
use crate::diagnostic::{Code, Span};
use crate::syntax::tree::{Reference, Spanned};
use crate::wording::counted;

/// A graph keeps a list for every cell, which above this would break the limit on memory.
pub const MAX_GRAPH_CELLS: usize = 10_000_000;

#[derive(Debug)]
pub struct GraphMoves {
    /// Every mention of one. A name has become its number.
    vertices: Vec<Reference>,
    /// Each joins two places in that list.
    edges: Vec<Edge>,
    pub labels: Labels,
    /// The latest picture, whose vertices take a while to place.
    drawn: Mutex<Option<Arc<Graph>>>,
}

impl GraphMoves {
    pub fn new(mentions: &[Spanned<Reference>], edges: &[Edge]) -> Attempt<Self> {
        let are_named = matches!(mentions, [Spanned { value: Reference::Label(_), .. }, ..]);
        let mut labels = Labels::default();
        let vertices = mentions.iter().map(|vertex| match &vertex.value {
            Reference::Label(name) if are_named && Labels::allow(name) => {
                Ok(Reference::Number(labels.place_for(name) as u64 + 1))
            }
            Reference::Number(_) | Reference::Cell(_) if !are_named => any_cell(vertex),
            _ => fail_with_hint(
                Code::OutOfRange,
                vertex.span,
                "a graph's vertices must be all numbers or all names, and this one does not fit",
                "number them from 1, or name them all (but not `press`, `impossible` or like a cell)",
            ),
        });
        let vertices = vertices.collect::<Attempt<_>>()?;
        Ok(Self { vertices, edges: edges.to_vec(), labels, drawn: Mutex::default() })
    }

    pub fn mentions(&self) -> usize {
        self.vertices.len()
    }

    /// The largest number of a vertex, unless one is given by its row and column.
    pub fn vertex_count(&self) -> Option<usize> {
        let numbers = self.vertices.iter().map(|vertex| match *vertex {
            Reference::Number(number) => Some(usize::try_from(number).unwrap_or(usize::MAX)),
            _ => None,
        });
        numbers.reduce(|most, next| Some(most?.max(next?)))?
    }

    /// Each pair of cells such that pressing the first changes the second.
    pub fn arcs(&self, geometry: &Geometry, span: Span) -> Attempt<Vec<(usize, usize)>> {
        let (cells, names) = (geometry.size.area(), self.labels.in_order.len());
        if cells > MAX_GRAPH_CELLS {
            return fail(Code::LimitExceeded, span, "a graph can have at most 10 million cells");
        }
        if names > 0 && names != cells {
            let message = format!(
                "the graph has {}, but the board has {}",
                counted(names, "name"),
                counted(cells, "cell")
            );
            return fail_with_hint(
                Code::SizeMismatch,
                span,
                message,
                "put `size any` above it, or name a vertex for each cell",
            );
        }
        let cells = self.vertices.iter().map(|vertex| listed_cell(vertex, geometry, span));
        let cells = cells.collect::<Attempt<Vec<_>>>()?;
        let arcs = self.edges.iter().flat_map(|&Edge { from, to, is_one_way }| {
            let (from, to) = (cells[from], cells[to]);
            [(from, to)].into_iter().chain((!is_one_way).then_some((to, from)))
        });
        Ok(arcs.collect())
    }

    /// `None` if it does not fit the board, or is too large to draw.
    pub fn drawn_on(&self, geometry: &Geometry) -> Option<Arc<Graph>> {
        let mut drawn = self.drawn.lock();
        if drawn.as_ref().is_none_or(|graph| graph.geometry() != geometry) {
            let is_small = geometry.size.area() <= Graph::MOST_VERTICES;
            let arcs = is_small.then(|| self.arcs(geometry, Span::default()))?.ok()?;
            *drawn =
                Some(Arc::new(Graph::new(geometry.clone(), self.labels.in_order.clone(), &arcs)));
        }
        drawn.clone()
    }
}
