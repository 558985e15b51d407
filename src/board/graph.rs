//! The graph of a game's moves, as it is drawn.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::placement::place;
use super::{Geometry, Point};

/// Pressing `from` changes `to`, and the other way round unless it is one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub is_one_way: bool,
}

/// Its vertices are the cells of a board.
#[derive(Debug)]
pub struct Graph {
    geometry: Geometry,
    /// Empty if the vertices go by number.
    names: Vec<String>,
    edges: Vec<Edge>,
    places: OnceLock<Vec<Point>>,
}

impl Graph {
    /// Nobody could follow the edges of a larger graph, so it is drawn as a plain board.
    pub const MOST_VERTICES: usize = 200;

    /// Each arc says that pressing one cell changes another. Two opposite arcs are one edge.
    pub fn new(geometry: Geometry, names: Vec<String>, arcs: &[(usize, usize)]) -> Self {
        let arcs: BTreeSet<_> = arcs.iter().copied().filter(|(from, to)| from != to).collect();
        let edges = arcs.iter().filter_map(|&(from, to)| {
            let is_one_way = !arcs.contains(&(to, from));
            (is_one_way || from < to).then_some(Edge { from, to, is_one_way })
        });
        Self { geometry, names, edges: edges.collect(), places: OnceLock::new() }
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn name_of(&self, vertex: usize) -> String {
        self.names.get(vertex).cloned().unwrap_or_else(|| (vertex + 1).to_string())
    }

    /// Where each vertex is drawn. The nearest two are 1 apart, and none is left of or above 0.
    pub fn places(&self) -> &[Point] {
        self.places.get_or_init(|| place(&self.geometry, &self.edges))
    }

    /// The direction from a vertex that is farthest from all its edges and from the vertices beside
    /// it, where its name can stand.
    pub fn free_direction(&self, vertex: usize) -> Point {
        const DIRECTIONS: usize = 16;
        let places = self.places();
        let edges = self.edges.iter().filter(|edge| edge.from == vertex || edge.to == vertex);
        let offset = |other: usize| places[other] - places[vertex];
        let near = (0..places.len()).filter(|&it| it != vertex && offset(it).length() < 1.2);
        let others = edges.map(|it| it.from + it.to - vertex).chain(near);
        let taken: Vec<_> = others.map(|it| offset(it).unit()).collect();
        let crowding = |direction: &Point| {
            let nearest = taken.iter().map(|edge| edge.dot(*direction)).fold(-1.0, f64::max);
            // Rounding leaves a tie to the order, and not to the last bit of a sine.
            (nearest * 1000.0).round() as i64
        };
        let directions = (0..DIRECTIONS).map(|at| Point::on_circle(at, DIRECTIONS));
        directions.min_by_key(crowding).expect("there are directions")
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (&self.geometry, &self.names, &self.edges) == (&other.geometry, &other.names, &other.edges)
    }
}
