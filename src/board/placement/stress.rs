//! Stress majorisation (Gansner, Koren and North, 2004): vertices move until their distances in
//! the picture are near to their distances in the graph.

use super::{Neighbours, Point};

const ROUNDS: usize = 150;
/// Each start puts the vertices round a circle in another order, which these strides give.
const STRIDES: [usize; 6] = [1, 2, 3, 5, 7, 11];
/// A larger graph gets one start, since each costs the square of its vertices.
const MOST_RESTARTED: usize = 40;

/// One for each start, with the least stress first.
pub fn drawings(neighbours: &Neighbours) -> Vec<Vec<Point>> {
    let (count, order) = (neighbours.0.len(), neighbours.walk());
    let wanted = wanted_distances(neighbours);
    let starts = if count <= MOST_RESTARTED { &STRIDES[..] } else { &STRIDES[..1] };
    let relaxed = starts.iter().map(|&stride| {
        let mut places = vec![Point::default(); count];
        for (at, &vertex) in order.iter().enumerate() {
            // The radius grows, so that no two vertices start in one place.
            let radius = (count as f64).sqrt() * (1.0 + at as f64 / (4 * count) as f64);
            places[vertex] = Point::on_circle(at * stride % count, count) * radius;
        }
        (0..ROUNDS).for_each(|_| relax(&mut places, &wanted));
        levelled(places)
    });
    let mut drawings: Vec<_> = relaxed.collect();
    drawings.sort_by_cached_key(|places| (stress(places, &wanted) * 100.0) as u64);
    drawings
}

/// Vertices with no path between them keep a little farther apart than most.
fn wanted_distances(neighbours: &Neighbours) -> Vec<Vec<f64>> {
    let known: Vec<_> = (0..neighbours.0.len()).map(|it| neighbours.distances_from(it)).collect();
    let longest = known.iter().flatten().flatten().max().copied().unwrap_or(0);
    let apart = 1.5 + longest as f64 / 2.0;
    let row =
        |row: &Vec<Option<usize>>| row.iter().map(|it| it.map_or(apart, |it| it as f64)).collect();
    known.iter().map(row).collect()
}

/// Moves each vertex to the weighted mean of where the others would have it.
fn relax(places: &mut [Point], wanted: &[Vec<f64>]) {
    for (vertex, distances) in wanted.iter().enumerate() {
        let (mut sum, mut weights) = (Point::default(), 0.0);
        for (other, &distance) in distances.iter().enumerate().filter(|&(it, _)| it != vertex) {
            let weight = 1.0 / (distance * distance);
            let away = (places[vertex] - places[other]).unit();
            sum = sum + (places[other] + away * distance) * weight;
            weights += weight;
        }
        places[vertex] = sum * (1.0 / weights);
    }
}

fn stress(places: &[Point], wanted: &[Vec<f64>]) -> f64 {
    let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let errors =
        pairs.map(|(one, other)| (places[one] - places[other]).length() / wanted[one][other] - 1.0);
    errors.map(|error| error * error).sum()
}

/// Turned so that the picture is as low as it can be, with the first vertex in its left half.
fn levelled(places: Vec<Point>) -> Vec<Point> {
    const TURNS: usize = 360;
    let turned = |turn: usize| {
        let across = Point::on_circle(turn, TURNS);
        places.iter().map(move |it| Point::new(it.dot(across), it.dot(across.normal())))
    };
    let rank = |&turn: &usize| {
        let (least, most) = Point::bounds(turned(turn));
        let is_first_right = turned(turn).next().is_some_and(|it| 2.0 * it.x > least.x + most.x);
        (((most.y - least.y) * 1000.0).round() as i64, is_first_right)
    };
    turned((0..TURNS).min_by_key(rank).unwrap_or(0)).collect()
}
