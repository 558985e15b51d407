//! A layout or a graph as SVG.

use std::fmt::Write;

use super::{BLANK_CELL, CELL, DIGIT, MARGIN, features, opening};
use crate::board::Point;
use crate::render::drawing::{Drawing, EDGE, INK, MARK, Mark, PAPER, Place, Scene, Tile};
use crate::render::markup::escape;

/// The share of a cell that the outline of a mark takes.
const MARK_SHARE: f64 = 0.75;

/// A scene at so many pixels to a cell.
struct Scaled<'a> {
    scene: &'a Scene,
    scale: f64,
}

impl Drawing<'_> {
    pub(super) fn scene_svg(&self, scene: &Scene) -> String {
        let least = if scene.tile == Tile::Square { CELL } else { CELL + 2 };
        let scaled = Scaled { scene, scale: least.max(DIGIT * (self.widest_entry() + 1)) as f64 };
        scaled.svg(|&Place { cell: (row, col), centre }| {
            let (face, at) = (self.face(row, col), scaled.pixel(centre));
            let mut svg = scaled.tile(
                centre,
                1.0,
                &format!("fill='#{:06x}' stroke='#{EDGE:06x}'", face.fill),
            );
            svg += &features(&face, at.x, at.y);
            let dashes = match (self.mark)(row, col) {
                Mark::None => return svg,
                Mark::Changed => " stroke-dasharray='3 2'",
                Mark::Chosen => "",
            };
            for (colour, width, dashes) in [(PAPER, 4, ""), (MARK, 2, dashes)] {
                let paint =
                    format!("fill='none' stroke='#{colour:06x}' stroke-width='{width}'{dashes}");
                svg += &scaled.tile(centre, MARK_SHARE, &paint);
            }
            svg
        })
    }
}

/// A vertex has its name beside it already, so only the cells of a layout get numbers.
pub fn blank(scene: &Scene) -> String {
    let scaled = Scaled { scene, scale: BLANK_CELL as f64 };
    scaled.svg(|&Place { cell, centre }| {
        let tile = scaled.tile(centre, 1.0, &format!("fill='none' stroke='#{EDGE:06x}'"));
        let Point { x, y } = scaled.pixel(centre - Point::new(0.0, 0.24));
        match scene.tile {
            Tile::Circle => tile,
            _ => format!(
                "{tile}<text x='{x}' y='{y}' font-size='8' fill='#{EDGE:06x}'>{}</text>",
                cell.1 + 1
            ),
        }
    })
}

impl Scaled<'_> {
    /// To a tenth of a pixel.
    fn pixel(&self, point: Point) -> Point {
        let rounded = |length: f64| (length * self.scale * 10.0).round() / 10.0 + 0.0;
        Point::new(rounded(point.x), rounded(point.y))
    }

    fn tile(&self, centre: Point, share: f64, paint: &str) -> String {
        let corners =
            self.scene.tile.corners().into_iter().map(|it| self.pixel(centre + it * share));
        let corners: Vec<_> = corners.map(|Point { x, y }| format!("{x},{y}")).collect();
        let Point { x, y } = self.pixel(centre);
        match self.scene.tile {
            Tile::Circle => {
                format!("<circle cx='{x}' cy='{y}' r='{}' {paint}/>", self.scale * share / 2.0)
            }
            _ => format!("<polygon points='{}' {paint}/>", corners.join(" ")),
        }
    }

    fn svg(&self, cell: impl Fn(&Place) -> String) -> String {
        let Self { scene, scale } = *self;
        let side = |length: f64| (length * scale).round() as usize + 2 * MARGIN;
        let mut svg = opening("board", side(scene.size.x), side(scene.size.y));
        let _ = write!(svg, "<g transform='translate({MARGIN} {MARGIN})'>");
        svg.extend(scene.places.iter().map(cell));
        if !scene.lines.is_empty() {
            let lines = Scene::path(&scene.lines, scale);
            let _ = write!(svg, "<path d='{lines}' stroke='#{INK:06x}' stroke-width='1.5'/>");
        }
        if !scene.heads.is_empty() {
            let _ = write!(svg, "<path d='{}'/>", Scene::path(&scene.heads, scale));
        }
        for (name, centre) in &scene.names {
            let Point { x, y } = self.pixel(*centre + Point::new(0.0, 4.0 / scale));
            let _ = write!(svg, "<text x='{x}' y='{y}' font-size='11'>{}</text>", escape(name));
        }
        svg + "</g></svg>"
    }
}
