//! Graphs are drawn as a person would draw them, and symbols are told apart as a reader would.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Graph, Point, Symbols};
use crate::algebra::Size;
use crate::puzzle::game::testing::seeded;

fn graph(size: Size, edges: &[(usize, usize)]) -> Graph {
    let arcs: Vec<_> = edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
    Graph::new(size.into(), Vec::new(), &arcs)
}

/// How far each vertex is from their centre, in hundredths.
fn radii(graph: &Graph) -> Vec<i64> {
    let places = graph.places();
    let centre =
        places.iter().fold(Point::default(), |sum, &it| sum + it) * (1.0 / places.len() as f64);
    places.iter().map(|&place| ((place - centre).length() * 100.0).round() as i64).collect()
}

#[test]
fn a_ring_is_a_regular_polygon_however_it_is_numbered() {
    let ring = graph(Size::new(1, 6), &[(0, 3), (3, 1), (1, 5), (5, 2), (2, 4), (4, 0)]);
    assert_eq!(radii(&ring), [100; 6]);
    let places = ring.places();
    assert!(
        ring.edges()
            .iter()
            .all(|it| ((places[it.from] - places[it.to]).length() - 1.0).abs() < 1e-6)
    );
}

#[test]
fn the_petersen_graph_is_a_star_in_a_pentagon() {
    let edges =
        (0..5).flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]);
    let radii = radii(&graph(Size::new(1, 10), &edges.collect::<Vec<_>>()));
    assert_eq!(radii, [[200; 5], [100; 5]].concat());
}

#[test]
fn a_graph_of_neighbouring_cells_keeps_the_board() {
    let square = graph(Size::new(2, 2), &[(0, 1), (0, 2), (0, 3)]);
    assert_eq!(
        square.places(),
        [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| Point::new(x, y))
    );
}

#[test]
fn a_name_keeps_clear_of_a_vertex_that_is_near_and_not_joined() {
    let pairs = graph(Size::new(1, 4), &[(0, 1), (2, 3)]);
    assert!([1, 2].iter().all(|&vertex| pairs.free_direction(vertex).x.abs() < 1e-6));
}

#[test]
fn opposite_arcs_are_one_edge() {
    let graph = Graph::new(Size::new(1, 3).into(), Vec::new(), &[(0, 1), (1, 0), (2, 1), (2, 2)]);
    let edges: Vec<_> = graph.edges().iter().map(|it| (it.from, it.to, it.is_one_way)).collect();
    assert_eq!(edges, [(0, 1, false), (2, 1, true)]);
}

#[test]
fn a_symbol_is_what_a_reader_takes_for_one_character() {
    let symbols = Symbols::new("e\u{301}, 👩\u{200D}🔬 ⬆\u{FE0F}🇫🇷");
    assert_eq!(symbols.fault(), None);
    assert_eq!(
        ["é", "👩\u{200D}🔬", "⬆", "🇫🇷", "👩"].map(|it| symbols.value_of(it)),
        [Some(0), Some(1), Some(2), Some(3), None]
    );
    assert!(
        ["ée\u{301}", "a_", "a\u{7}", "1\u{FE0F}\u{20E3}"]
            .iter()
            .all(|it| Symbols::new(it).fault().is_some())
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn vertices_never_overlap((count, edges) in (1..14_usize).prop_flat_map(|count| (Just(count), vec((0..count, 0..count), 0..3 * count)))) {
        let drawn = graph(Size::new(1, count), &edges);
        let places = drawn.places();
        prop_assert!(places.iter().all(|it| (0.0..20.0).contains(&it.x) && (0.0..20.0).contains(&it.y)));
        prop_assert!((0..count).all(|one| (0..one).all(|other| (places[one] - places[other]).length() > 0.999)));
    }
}
