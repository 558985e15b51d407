//! Where the vertices of a graph are drawn. Nothing here is left to chance, so a graph always
//! looks the same.
//!
//! Several drawings are tried, and the first in which no edge runs through a vertex is taken. A
//! circle comes last, since it is never wrong.

mod point;
mod stress;

use std::collections::VecDeque;

use super::{Edge, Geometry};
pub use point::Point;

/// No edge passes nearer than this to a vertex that is not its own.
const CLEARANCE: f64 = 0.33;
/// A drawing is crowded if its longest edge is more than this many times its least gap.
const MOST_STRETCH: f64 = 4.0;

/// The vertices that each is joined to, either way round.
struct Neighbours(Vec<Vec<usize>>);

pub fn place(geometry: &Geometry, edges: &[Edge]) -> Vec<Point> {
    let count = geometry.size.area();
    let own: Vec<_> = (0..count).map(|cell| geometry.centre(cell)).collect();
    let longest = |places: &[Point]| {
        edges.iter().map(|it| (places[it.from] - places[it.to]).length()).fold(0.0, f64::max)
    };
    // If only cells that touch are joined, the board itself is the best picture.
    if longest(&own) < 1.5 {
        return normalised(own);
    }
    let neighbours = Neighbours::of(count, edges);
    let is_clear = |places: &Vec<Point>| {
        longest(places) < MOST_STRETCH && edges.iter().all(|edge| is_clear(edge, places))
    };
    let is_ring = neighbours.0.iter().all(|own| own.len() == 2)
        && !neighbours.distances_from(0).contains(&None);
    let is_complete = edges.len() == count * (count - 1) / 2;
    let circle = |order: Vec<usize>| {
        let mut places = vec![Point::default(); count];
        order.into_iter().zip(0..).for_each(|(it, at)| places[it] = Point::on_circle(at, count));
        normalised(places)
    };
    if is_complete {
        return circle((0..count).collect());
    }
    let relaxed = || {
        let drawings = stress::drawings(&neighbours).into_iter().map(normalised);
        drawings.filter(is_clear).min_by_key(|places| crossings(edges, places))
    };
    let special = || two_rings(&neighbours).map(normalised).filter(is_clear).or_else(relaxed);
    (!is_ring).then(special).flatten().unwrap_or_else(|| circle(neighbours.walk()))
}

impl Neighbours {
    fn of(count: usize, edges: &[Edge]) -> Self {
        let mut lists = vec![Vec::new(); count];
        for &Edge { from, to, .. } in edges {
            lists[from].push(to);
            lists[to].push(from);
        }
        lists.iter_mut().for_each(|list| list.sort_unstable());
        Self(lists)
    }

    /// Every vertex, depth first, so that most neighbours come one after the other.
    fn walk(&self) -> Vec<usize> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.0.len()]);
        let mut waiting: Vec<_> = (0..self.0.len()).rev().collect();
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[vertex], true) {
                order.push(vertex);
                waiting.extend(self.0[vertex].iter().rev());
            }
        }
        order
    }

    fn distances_from(&self, start: usize) -> Vec<Option<usize>> {
        self.distances_without(start, start)
    }

    /// How many edges away each vertex is, without the edge from `start` to `barred`.
    fn distances_without(&self, start: usize, barred: usize) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.0.len()];
        let mut waiting = VecDeque::from([(start, 0)]);
        distances[start] = Some(0);
        while let Some((vertex, distance)) = waiting.pop_front() {
            for &next in self.0[vertex].iter().filter(|&&next| (vertex, next) != (start, barred)) {
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    waiting.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// A shortest cycle that starts with the edge from vertex 0 to `second`.
    fn cycle_through(&self, second: usize) -> Option<Vec<usize>> {
        let distances = self.distances_without(0, second);
        let mut cycle = vec![0, second];
        for distance in (1..distances[second]?).rev() {
            let mut nearer = self.0[*cycle.last()?].iter().copied();
            cycle.push(nearer.find(|&next| distances[next] == Some(distance))?);
        }
        Some(cycle)
    }
}

/// A cycle of half the vertices with a spoke from each to the other half, as in the Petersen
/// graph and the cube.
fn two_rings(neighbours: &Neighbours) -> Option<Vec<Point>> {
    let count = neighbours.0.len();
    let mut cycles = neighbours.0[0].iter().filter_map(|&second| neighbours.cycle_through(second));
    let outer = cycles.find(|cycle| 2 * cycle.len() == count)?;
    let mut places = vec![None; count];
    for (at, &vertex) in outer.iter().enumerate() {
        let mut spokes = neighbours.0[vertex].iter().filter(|it| !outer.contains(it));
        let (&inner, None) = (spokes.next()?, spokes.next()) else { return None };
        // An even ring stands on a side, and an odd one has a corner at the top.
        let turn = 2 * at + if outer.len() % 2 == 0 { count - 1 } else { 0 };
        let direction = Point::on_circle(turn, count);
        places[vertex] = Some(direction);
        places[inner] = Some(direction * if outer.len() == 3 { 0.4 } else { 0.5 });
    }
    places.into_iter().collect()
}

/// Scaled so that the nearest two are 1 apart, and moved to the top left corner.
fn normalised(places: Vec<Point>) -> Vec<Point> {
    let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let gaps = pairs.map(|(one, other)| (places[one] - places[other]).length());
    let least = gaps.reduce(f64::min).unwrap_or(1.0).max(1e-6);
    let (corner, _) = Point::bounds(places.iter().copied());
    places.into_iter().map(|place| (place - corner) * (1.0 / least)).collect()
}

fn is_clear(&Edge { from, to, .. }: &Edge, places: &[Point]) -> bool {
    let mut others = (0..places.len()).filter(|&vertex| vertex != from && vertex != to);
    others.all(|it| places[it].distance_to_segment(places[from], places[to]) > CLEARANCE)
}

fn crossings(edges: &[Edge], places: &[Point]) -> usize {
    let parts = |line: &Edge, other: &Edge| {
        let normal = (places[line.to] - places[line.from]).normal();
        let side = |vertex: usize| (places[vertex] - places[line.from]).dot(normal);
        side(other.from) * side(other.to) < -1e-9
    };
    let earlier = |(at, edge): (usize, &Edge)| {
        edges[..at].iter().filter(|other| parts(edge, other) && parts(other, edge)).count()
    };
    edges.iter().enumerate().map(earlier).sum()
}
