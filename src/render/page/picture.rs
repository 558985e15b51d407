//! One named grid as a picture of its own.

use super::compose::Composer;
use super::model::{Edition, Figure, Inline};
use super::sheet::Sheet;
use crate::diagnostic::nearest;
use crate::eval::Solver;

/// The longest side of a picture, in cells.
const LONGEST_SIDE: usize = 4096;
/// Up to this side, an SVG has shapes and numbers, and past it a PNG inside.
const VECTOR_SIDE: usize = 128;
/// The width that a bitmap aims at, and the most that it gives a cell, in pixels.
const WIDTH: usize = 1024;
const LARGEST_CELL: usize = 64;

pub struct Picture(Figure);

impl Picture {
    /// The grid that the last declaration of `name` gives it, or why there is none to draw.
    pub fn of(sheet: &Sheet, name: &str, solver: &Solver) -> Result<Self, String> {
        let Sheet { analysis, edition, .. } = *sheet;
        let end = analysis.statements().len();
        let Some(index) = analysis.declaration_of(name, end) else {
            let hint = match nearest(name, analysis.names_at(end)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("declare it with `let {name} = …`"),
            };
            return Err(format!("nothing is called `{name}`; {hint}"));
        };
        let statement = &analysis.statements()[index];
        if statement.secret.is_some() && edition == Edition::Worksheet {
            return Err(format!("`{name}` is secret; add --key to draw it"));
        }
        let Ok(Some(value)) = analysis.declared_value(index) else {
            return Err(format!("`{name}` is not worked out, since `assist` is not `full` there"));
        };
        let composer = Composer::new(sheet, solver);
        let drawn = composer.value(&value, composer.boards[&index]);
        let Ok([Inline::Figure(figure)]) = <[_; 1]>::try_from(drawn) else {
            return Err(format!("`{name}` is {}, and only a grid can be drawn", value.kind()));
        };
        let picture = Self(figure);
        if picture.side() > LONGEST_SIDE {
            let size = picture.0.grid.size();
            return Err(format!(
                "`{name}` is {size}, and a picture is at most {LONGEST_SIDE}x{LONGEST_SIDE}"
            ));
        }
        Ok(picture)
    }

    pub fn png(&self) -> Vec<u8> {
        self.0.draw(LONGEST_SIDE, |drawing| drawing.png(self.cell()))
    }

    pub fn svg(&self) -> String {
        let svg = self.0.draw(LONGEST_SIDE, |drawing| {
            if self.0.is_drawn() || self.side() <= VECTOR_SIDE {
                drawing.svg()
            } else {
                drawing.bitmap_svg(self.cell())
            }
        });
        svg + "\n"
    }

    fn side(&self) -> usize {
        self.0.side()
    }

    fn cell(&self) -> usize {
        (WIDTH / self.side()).clamp(1, LARGEST_CELL)
    }
}
