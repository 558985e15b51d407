//! The shapes in the picture of a layout or a graph. Lengths are in widths of a cell.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::Drawing;
use crate::board::{Edge, Graph, Layout, LayoutKind, Point};
use crate::wording::clipped;

/// How far apart the nearest two vertices of a graph are.
const VERTEX_SPACING: f64 = 2.0;
const LONGEST_NAME: usize = 12;
/// Half the width of a letter of a vertex's name, and half its height.
const HALF_LETTER: Point = Point::new(0.14, 0.22);
const HEAD_LENGTH: f64 = 0.34;
/// From the centre of a hexagon to a corner.
const HEXAGON_RADIUS: f64 = 0.577_350_269_189_625_8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Square,
    Hexagon,
    Circle,
}

impl Tile {
    /// Around its centre. A circle has none.
    pub fn corners(self) -> Vec<Point> {
        match self {
            Self::Square => {
                (0..4).map(|at| Point::on_circle(2 * at + 1, 8) * 0.5_f64.sqrt()).collect()
            }
            Self::Hexagon => (0..6).map(|at| Point::on_circle(at, 6) * HEXAGON_RADIUS).collect(),
            Self::Circle => Vec::new(),
        }
    }

    /// Half its width and half its height.
    fn reach(self) -> Point {
        Point::new(0.5, if self == Self::Hexagon { HEXAGON_RADIUS } else { 0.5 })
    }
}

pub struct Place {
    /// Its row and its column in the grid.
    pub cell: (usize, usize),
    pub centre: Point,
}

/// It lies between 0 and its `size`.
pub struct Scene {
    pub tile: Tile,
    pub places: Vec<Place>,
    /// The edges of a graph, from rim to rim, or the folds of a cube.
    pub lines: Vec<[Point; 2]>,
    /// The arrowheads of edges that go one way.
    pub heads: Vec<[Point; 3]>,
    /// The name of each vertex, with its centre.
    pub names: Vec<(String, Point)>,
    pub size: Point,
}

impl Drawing<'_> {
    /// `None` for a plain rectangle.
    pub fn scene(&self) -> Option<Scene> {
        let scene = match self.graph() {
            Some(graph) => Scene::of_graph(graph, self.cells()),
            None => Scene::of_layout(self.layout()?, self.cells()),
        };
        Some(scene.in_corner())
    }
}

impl Scene {
    fn new(tile: Tile, places: Vec<Place>) -> Self {
        let (lines, heads, names, size) = Default::default();
        Self { tile, places, lines, heads, names, size }
    }

    fn of_layout(layout: &Layout, cells: impl Iterator<Item = (usize, usize)>) -> Self {
        let tile = if layout.kind().is_honeycomb() { Tile::Hexagon } else { Tile::Square };
        let places = cells.map(|cell| Place { cell, centre: layout.centre(cell.1) });
        let mut scene = Self::new(tile, places.collect());
        if layout.kind() == LayoutKind::Cube && scene.places.len() == layout.size().area() {
            let at = |x: usize, y: usize| {
                Point::new(x as f64, y as f64) * layout.side() as f64 - tile.reach()
            };
            let across = [(1, 2, 0), (0, 4, 1), (0, 4, 2), (1, 2, 3)];
            let down = [(0, 1, 2), (1, 0, 3), (2, 0, 3), (3, 1, 2), (4, 1, 2)];
            scene.lines.extend(across.map(|(left, right, y)| [at(left, y), at(right, y)]));
            scene.lines.extend(down.map(|(x, top, bottom)| [at(x, top), at(x, bottom)]));
        }
        scene
    }

    fn of_graph(graph: &Graph, cells: impl Iterator<Item = (usize, usize)>) -> Self {
        let centre = |vertex: usize| graph.places()[vertex] * VERTEX_SPACING;
        let places = cells.zip(0..).map(|(cell, vertex)| Place { cell, centre: centre(vertex) });
        let mut scene = Self::new(Tile::Circle, places.collect());
        for &Edge { from, to, is_one_way } in graph.edges() {
            let along = (centre(to) - centre(from)).unit();
            let (start, tip) = (centre(from) + along * 0.5, centre(to) - along * 0.5);
            let (neck, wing) = (tip - along * HEAD_LENGTH, along.normal() * (0.4 * HEAD_LENGTH));
            scene.lines.push([start, if is_one_way { neck } else { tip }]);
            scene.heads.extend(is_one_way.then_some([tip, neck + wing, neck - wing]));
        }
        for vertex in 0..scene.places.len() {
            let (name, away) =
                (clipped(&graph.name_of(vertex), LONGEST_NAME), graph.free_direction(vertex));
            let reach = reach_of(&name);
            let distance = 0.55 + away.x.abs() * reach.x + away.y.abs() * reach.y;
            scene.names.push((name, centre(vertex) + away * distance));
        }
        scene
    }

    fn in_corner(mut self) -> Self {
        let tiles = self.places.iter().map(|place| (place.centre, self.tile.reach()));
        let boxes = tiles.chain(self.names.iter().map(|(name, centre)| (*centre, reach_of(name))));
        let (least, most) =
            Point::bounds(boxes.flat_map(|(centre, reach)| [centre - reach, centre + reach]));
        let points = (self.places.iter_mut().map(|place| &mut place.centre))
            .chain(self.lines.as_flattened_mut())
            .chain(self.heads.as_flattened_mut())
            .chain(self.names.iter_mut().map(|(_, centre)| centre));
        points.for_each(|point| *point = *point - least);
        Self { size: most - least, ..self }
    }

    /// The data of an SVG path through each of some lists of points, at a scale.
    pub fn path<const POINTS: usize>(lists: &[[Point; POINTS]], scale: f64) -> String {
        let mut path = String::new();
        for (place, point) in lists.as_flattened().iter().enumerate() {
            let command = if place % POINTS == 0 { 'M' } else { 'L' };
            let _ = write!(path, "{command}{:.1} {:.1}", point.x * scale, point.y * scale);
        }
        path
    }
}

/// Half the width and half the height of a vertex's name.
fn reach_of(name: &str) -> Point {
    Point::new(HALF_LETTER.x * name.width() as f64, HALF_LETTER.y)
}
