//! A graph as text. Its edges are dots of Braille, which has eight to a character.

use unicode_width::UnicodeWidthStr;

use super::Drawing;
use crate::algebra::Size;
use crate::board::{Edge, Point};
use crate::wording::clipped;

const LONGEST_NAME: usize = 8;
/// How many lines apart the nearest two vertices may be, roomiest first.
const SPACINGS: [f64; 3] = [4.0, 3.0, 2.0];
/// The bit of each dot in a Braille character, by its row and its column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// Clockwise from the top.
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

pub struct GraphText {
    pub lines: Vec<String>,
    /// The line and the column at which each vertex starts. It has its name, its value and its mark.
    pub spots: Vec<(usize, usize)>,
    /// The columns that each vertex takes.
    pub spot_width: usize,
}

impl GraphText {
    /// `None` unless the drawing is of a graph that fits in so many lines and columns.
    pub fn new(drawing: &Drawing, room: Size) -> Option<Self> {
        let graph = drawing.graph()?;
        let joint = if drawing.is_picture() { "" } else { ":" };
        let names: Vec<_> =
            (0..graph.places().len()).map(|it| clipped(&graph.name_of(it), LONGEST_NAME)).collect();
        let longest = names.iter().map(|name| name.width()).max()?;
        let spot_width = longest + joint.len() + drawing.widest_entry() + 2;
        let spots = SPACINGS.into_iter().find_map(|down| {
            let across = (2.0 * down).max(spot_width as f64 + down);
            let spot =
                |it: &Point| ((it.y * down).round() as usize, (it.x * across).round() as usize);
            let spots: Vec<_> = graph.places().iter().map(spot).collect();
            spots
                .iter()
                .all(|it| it.0 < room.rows && it.1 + spot_width <= room.cols)
                .then_some(spots)
        })?;
        let mut text = Self { lines: Vec::new(), spots, spot_width };
        let mut canvas = text.edges(graph.edges());
        for ((cell, name), &(line, col)) in drawing.cells().zip(names).zip(&text.spots) {
            let token = name + joint + &drawing.text(cell.0, cell.1);
            canvas[line][col..col + spot_width].fill(String::new());
            canvas[line][col] = drawing.framed(cell, &token, spot_width - 2);
        }
        text.lines = canvas.iter().map(|line| line.concat().trim_end().to_owned()).collect();
        Some(text)
    }

    pub fn width(&self) -> usize {
        self.spots.iter().map(|spot| spot.1 + self.spot_width).max().unwrap_or(0)
    }

    /// The character in each line and column.
    fn edges(&self, edges: &[Edge]) -> Vec<Vec<String>> {
        let height = self.spots.iter().map(|spot| spot.0 + 1).max().unwrap_or(0);
        let (mut dots, mut heads) = (vec![vec![0_u8; self.width()]; height], Vec::new());
        for edge in edges {
            let [from, to] = [edge.from, edge.to].map(|vertex| {
                let (line, col) = self.spots[vertex];
                Point::new((2 * col + self.spot_width) as f64, 4.0 * line as f64 + 1.5)
            });
            let steps = (to - from).x.abs().max((to - from).y.abs()) as usize;
            let along = (0..steps).map(|step| from + (to - from) * (step as f64 / steps as f64));
            let mut last_free = None;
            for (y, x) in along.map(|dot| (dot.y as usize, dot.x as usize)) {
                dots[y / 4][x / 2] |= DOTS[y % 4][x % 2];
                let is_covered = |&(line, col): &(usize, usize)| {
                    line == y / 4 && (col..col + self.spot_width).contains(&(x / 2))
                };
                last_free =
                    (!self.spots.iter().any(is_covered)).then_some((y / 4, x / 2)).or(last_free);
            }
            heads.extend(
                last_free.filter(|_| edge.is_one_way).map(|place| (place, arrow(to - from))),
            );
        }
        let character = |&dots: &u8| {
            char::from_u32(0x2800 + u32::from(dots))
                .filter(|_| dots != 0)
                .unwrap_or(' ')
                .to_string()
        };
        let mut canvas: Vec<Vec<_>> =
            dots.iter().map(|line| line.iter().map(character).collect()).collect();
        heads.into_iter().for_each(|((line, col), arrow)| canvas[line][col] = arrow.to_string());
        canvas
    }
}

fn arrow(direction: Point) -> char {
    let agreement =
        |&at: &usize| (Point::on_circle(at, ARROWS.len()).dot(direction) * 1000.0) as i64;
    ARROWS[(0..ARROWS.len()).max_by_key(agreement).unwrap_or(0)]
}
