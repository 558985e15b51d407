//! A layout or a graph as pixels. Each shape is given by how far a point is outside it, which
//! also smooths its rim.

use super::bitmap::{DETAILED, palette, shade};
use crate::board::Point;
use crate::render::drawing::{Drawing, EDGE, INK, PAPER, Place, Scene};

/// Cells shrink until the picture has no longer side than this, or each is one pixel.
const LONGEST_SIDE: f64 = 4096.0;

pub struct Raster {
    /// Red, green and blue.
    pub pixels: Vec<[u8; 3]>,
    pub width: usize,
    pub height: usize,
    /// Pixels to a cell.
    scale: f64,
    margin: Point,
}

impl Raster {
    pub fn of(drawing: &Drawing, scene: &Scene, cell: usize) -> Self {
        let scale = (LONGEST_SIDE / scene.size.x.max(scene.size.y)).floor().clamp(1.0, cell as f64);
        let is_detailed = scale >= DETAILED as f64;
        let (pixel, margin) = (1.0 / scale, if is_detailed { 2 } else { 0 });
        let [width, height] =
            [scene.size.x, scene.size.y].map(|it| (it * scale).round() as usize + 2 * margin);
        let pixels = vec![channels(PAPER); width * height];
        let mut raster =
            Self { pixels, width, height, scale, margin: Point::new(1.0, 1.0) * margin as f64 };

        let (modulus, corners) = (drawing.shades(), scene.tile.corners());
        let colours = palette(modulus);
        let outside_tile = |point: Point| match corners.is_empty() {
            true => point.length() - 0.5,
            false => outside_polygon(point, &corners),
        };
        for &Place { cell: (row, col), centre } in &scene.places {
            let (entry, around) = (
                drawing.shade(row, col),
                [centre - Point::new(0.6, 0.6), centre + Point::new(0.6, 0.6)],
            );
            // Without rims, an unlit cell must still differ from a hole.
            let fill = if entry == 0 && !is_detailed {
                0xdddddd
            } else {
                colours[usize::from(shade(entry, modulus))]
            };
            raster.paint(&around, fill, |it| outside_tile(it - centre));
            if is_detailed {
                raster.paint(&around, EDGE, |it| outside_tile(it - centre).abs() - 0.6 * pixel);
            }
            if is_detailed && modulus == 3 && entry == 2 {
                raster.paint(&around, INK, |it| ((it - centre).length() - 0.25).abs() - 0.05);
            }
        }
        for line in &scene.lines {
            raster.paint(line, INK, |it| it.distance_to_segment(line[0], line[1]) - 0.03);
        }
        scene.heads.iter().for_each(|head| raster.paint(head, INK, |it| outside_polygon(it, head)));
        raster
    }

    /// Paints a shape that reaches no more than a few pixels past the box around some points.
    fn paint(&mut self, around: &[Point], colour: u32, outside: impl Fn(Point) -> f64) {
        let (least, most) = Point::bounds(around.iter().map(|&it| it * self.scale + self.margin));
        let slack = 0.05 * self.scale;
        let range = |from: f64, to: f64, end: usize| {
            (from - slack) as usize..end.min((to + slack) as usize + 1)
        };
        for y in range(least.y, most.y, self.height) {
            for x in range(least.x, most.x, self.width) {
                let point =
                    (Point::new(x as f64 + 0.5, y as f64 + 0.5) - self.margin) * (1.0 / self.scale);
                let cover = (0.5 - outside(point) * self.scale).clamp(0.0, 1.0);
                for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(channels(colour)) {
                    *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover).round() as u8;
                }
            }
        }
    }
}

fn channels(colour: u32) -> [u8; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}

/// It is convex, and its corners go clockwise.
fn outside_polygon(point: Point, corners: &[Point]) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides
        .map(|(&from, &to)| (from - point).dot((to - from).normal().unit()))
        .fold(f64::MIN, f64::max)
}
