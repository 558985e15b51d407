//! A layout or a graph as a TikZ picture.

use std::fmt::Write;

use super::escape;
use crate::board::Point;
use crate::render::drawing::{Drawing, LIT, Mark, Place, SECOND, Scene, Tile};

pub const OPENING: &str = "\\begin{tikzpicture}";
/// TeX has no length above five metres, so the cells of a large graph shrink to fit this many millimetres.
const WIDEST: f64 = 1000.0;

/// `cell` is the width of a cell, in millimetres.
pub fn board(drawing: &Drawing, scene: &Scene, cell: f64) -> String {
    let cell = (1.1 * cell).max(1.9 * (drawing.widest_entry() + 1) as f64);
    picture(scene, cell, |&Place { cell: (row, col), centre }| {
        let face = drawing.face(row, col);
        let (fill, ink) = match face.fill {
            LIT => ("puzlit", "white"),
            SECOND => ("puzsecond", "black"),
            _ => ("white", "black"),
        };
        let mut tex = format!("\\draw[puzedge, fill={fill}] {};", outline(scene.tile, centre, 1.0));
        if face.has_ring {
            let _ = write!(tex, "\\draw[thick] {};", outline(Tile::Circle, centre, 0.45));
        }
        if !face.label.is_empty() {
            let _ =
                write!(tex, "\\node[{ink}] at {} {{{}}};", at(centre), escape::text(&face.label));
        }
        if (drawing.mark)(row, col) != Mark::None {
            let frame = outline(scene.tile, centre, 0.75);
            let _ = write!(
                tex,
                "\\draw[white, line width=2.4pt] {frame};\\draw[puzmark, line width=1pt] {frame};"
            );
        }
        tex
    })
}

/// A vertex has its name beside it already, so only the cells of a layout get numbers.
pub fn blank(scene: &Scene, cell: f64) -> String {
    picture(scene, cell, |&Place { cell, centre }| {
        let number = (scene.tile != Tile::Circle).then(|| {
            format!(
                "\\node[puzedge] at {} {{\\tiny {}}};",
                at(centre - Point::new(0.0, 0.3)),
                cell.1 + 1
            )
        });
        format!(
            "\\draw[puzedge] {};{}",
            outline(scene.tile, centre, 1.0),
            number.unwrap_or_default()
        )
    })
}

fn picture(scene: &Scene, cell: f64, place: impl Fn(&Place) -> String) -> String {
    let cell = cell.min(WIDEST / scene.size.x.max(scene.size.y));
    let mut lines: Vec<_> = scene.places.iter().map(place).collect();
    lines.extend(scene.lines.iter().map(|line| format!("\\draw[semithick] {};", through(line))));
    lines.extend(scene.heads.iter().map(|head| format!("\\fill {} -- cycle;", through(head))));
    for (name, centre) in &scene.names {
        lines.push(format!("\\node at {} {{\\scriptsize {}}};", at(*centre), escape::text(name)));
    }
    format!(
        "\\puzfit{{{OPENING}[x={cell:.2}mm, y=-{cell:.2}mm, inner sep=0pt, font=\\sffamily\\small]\n{}\n\\end{{tikzpicture}}}}",
        lines.join("\n")
    )
}

fn at(Point { x, y }: Point) -> String {
    format!("({x:.2},{y:.2})")
}

fn through(points: &[Point]) -> String {
    points.iter().copied().map(at).collect::<Vec<_>>().join(" -- ")
}

fn outline(tile: Tile, centre: Point, share: f64) -> String {
    let corners: Vec<_> =
        tile.corners().into_iter().map(|corner| centre + corner * share).collect();
    match tile {
        Tile::Circle => format!("{} circle[radius={:.3}]", at(centre), share / 2.0),
        _ => through(&corners) + " -- cycle",
    }
}
