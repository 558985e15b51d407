//! What a page says, before it is written as HTML or as TeX.

use super::chart::BarChart;
use super::heat::HeatMap;
use super::notation;
use crate::algebra::{Matrix, Size};
use crate::board::Look;
use crate::diagnostic::Severity;
use crate::eval::Verdict;
use crate::render::drawing::{Drawing, Mark, Style};

/// A grid with a longer side is drawn smaller.
pub const DENSE_SIDE: usize = 12;
/// A grid with a longer side is drawn as a bitmap, without numbers.
pub const DRAWN_SIDE: usize = 32;
/// A bitmap with a longer side is cropped.
pub const BITMAP_SIDE: usize = 2048;
/// A longer numerator or denominator loses its middle digits.
pub const DRAWN_DIGITS: usize = 30;

/// Whom a page is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Students: it holds no exercise's answer.
    Worksheet,
    /// Their teacher: it holds every answer.
    Key,
    /// The writer of the notebook, as they type.
    Preview,
}

/// What stands above a notebook.
pub struct Header {
    /// Its first heading.
    pub title: Option<String>,
    /// The assignment, the student, and whether this is the key.
    pub labels: Vec<String>,
    /// Whether it has a line for a student's name.
    pub asks_name: bool,
    /// Whether the labels stand on every sheet of paper, because they name a student.
    pub runs_on: bool,
}

/// An exercise, an example, or what stands between them.
pub struct Section {
    pub heading: Option<Heading>,
    pub blocks: Vec<Block>,
}

pub struct Heading {
    /// "Exercise 2", or "Example".
    pub label: String,
    pub title: Option<String>,
    pub points: Option<String>,
}

pub enum Block {
    /// In Markdown.
    Prose(String),
    /// Settings, next to each other.
    Rules(Vec<Phrase>),
    /// Declarations and results, next to each other.
    Values(Vec<Phrase>),
    Line(Phrase),
    Strip(Vec<Panel>),
    /// A task's board, which comes first in `still` and is played by the rules in `game`.
    Play {
        still: Vec<Panel>,
        game: serde_json::Value,
        /// Whether the board has a name, and so must stay in sight while it is played.
        is_named: bool,
    },
    /// Where a student answers on screen.
    Form(serde_json::Value),
    /// Lines of the notebook, as they were written.
    Verbatim(String),
    /// A person's answer in words.
    Words(String),
    Survey(HeatMap),
    Census(BarChart),
    /// So many empty lines to write on.
    Room(usize),
    Verdict(Verdict, String),
    Problem(Severity, String),
    /// A search that has not ended yet.
    Pending,
    /// An answer with its working, under a title.
    Answer(&'static str, Vec<Block>),
}

pub type Phrase = Vec<Inline>;

#[derive(Clone)]
pub enum Inline {
    Text(String),
    Code(String),
    Math(Math),
    Figure(Figure),
}

#[derive(Clone)]
pub struct Math {
    /// In LaTeX, from which HTML is typeset too.
    pub tex: String,
    /// As a notebook has it, which is shown where it cannot be typeset.
    pub source: String,
}

pub struct Panel {
    /// The step that leads here from the panel before.
    pub arrow: Option<Inline>,
    pub content: Content,
    pub caption: String,
}

pub enum Content {
    Figure(Figure),
    /// A board to fill in, with its cells numbered.
    Blank(Figure),
}

#[derive(Clone)]
pub struct Figure {
    pub grid: Matrix,
    pub style: Style,
    pub look: Look,
    /// The pressed cell, or the pivots.
    pub chosen: Vec<(usize, usize)>,
}

impl Inline {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn math(tex: impl Into<String>, source: impl Into<String>) -> Self {
        Self::Math(Math { tex: tex.into(), source: source.into() })
    }

    /// The name of a value.
    pub fn name(name: &str) -> Self {
        notation::name(name).map_or_else(|| Self::Code(name.into()), |tex| Self::math(tex, name))
    }

    pub fn equals() -> Self {
        Self::math("{}={}", " = ")
    }
}

impl Block {
    pub fn sentence(text: impl Into<String>) -> Self {
        Self::Line(vec![Inline::text(text)])
    }
}

impl Figure {
    pub fn new(grid: impl Into<Matrix>, style: Style) -> Self {
        Self { grid: grid.into(), style, look: Look::default(), chosen: Vec::new() }
    }

    pub fn board(grid: impl Into<Matrix>, look: &Look) -> Self {
        Self { look: look.clone(), ..Self::new(grid, Style::Board) }
    }

    /// Entries that count presses or weigh cells read better as numbers, unless they are 0 or 1.
    pub fn counts(grid: impl Into<Matrix>, look: &Look) -> Self {
        let grid = grid.into();
        let style = if grid.ring().modulus().is_none_or(|it| it.get() == 3) {
            Style::Matrix { bar: None }
        } else {
            Style::Board
        };
        Self { look: look.for_counts(), ..Self::new(grid, style) }
    }

    pub fn captioned(self, caption: impl Into<String>) -> Panel {
        Panel { arrow: None, content: Content::Figure(self), caption: caption.into() }
    }

    /// The longer side of its picture, in cells.
    pub fn side(&self) -> usize {
        self.draw(0, |drawing| match drawing.graph().and_then(|_| drawing.scene()) {
            Some(scene) => scene.size.x.max(scene.size.y) as usize,
            None => drawing.frame().rows.max(drawing.frame().cols),
        })
    }

    /// Whether each cell is drawn with its symbol or number.
    pub fn is_drawn(&self) -> bool {
        self.look.graph_for(self.grid.size()).is_some() || self.side() <= DRAWN_SIDE
    }

    /// Lends a drawing of at most `side` rows and columns.
    pub fn draw<T>(&self, side: usize, write: impl FnOnce(&Drawing) -> T) -> T {
        let mark =
            |row, col| if self.chosen.contains(&(row, col)) { Mark::Chosen } else { Mark::None };
        write(&Drawing {
            mark: &mark,
            crop: Size::new(side, side),
            digits: DRAWN_DIGITS,
            ..Drawing::new(&self.grid, self.style).with(&self.look)
        })
    }
}
