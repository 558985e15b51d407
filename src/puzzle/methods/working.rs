//! What a teacher would put on the board, kept short enough to read.

use std::collections::VecDeque;

use crate::algebra::Grid;
use crate::wording::counted;

/// A grid with more entries than this is named but not shown.
const MOST_SHOWN: usize = 128 * 128;
/// A long series shows this many steps from its start,
const FIRST_STEPS: usize = 9;
/// and this many from its end.
const LAST_STEPS: usize = 3;

#[derive(Clone, Debug)]
pub struct Note {
    /// Plain text, without a full stop.
    pub caption: String,
    pub figure: Option<Figure>,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Board(Grid),
    Pattern(Grid),
    /// `bar` is how many columns stand left of the bar.
    Matrix {
        grid: Grid,
        bar: Option<usize>,
    },
}

#[derive(Default)]
pub struct Working(Vec<Note>);

impl Working {
    pub fn say(&mut self, caption: impl Into<String>) {
        self.0.push(Note { caption: caption.into(), figure: None });
    }

    pub fn board(&mut self, caption: impl Into<String>, board: &Grid) {
        self.show(caption.into(), board, Figure::Board);
    }

    pub fn pattern(&mut self, caption: impl Into<String>, pattern: &Grid) {
        self.show(caption.into(), pattern, Figure::Pattern);
    }

    pub fn matrix(&mut self, caption: impl Into<String>, matrix: &Grid, bar: Option<usize>) {
        self.show(caption.into(), matrix, |grid| Figure::Matrix { grid, bar });
    }

    /// Lets `write` record each step that the series kept, and says how many it left out.
    pub fn series<T>(
        &mut self,
        series: Series<T>,
        noun: &str,
        mut write: impl FnMut(&mut Self, T),
    ) {
        series.first.into_iter().for_each(|step| write(self, step));
        if series.left_out > 0 {
            self.say(format!("{} left out", counted(series.left_out, noun)));
        }
        series.last.into_iter().for_each(|step| write(self, step));
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.0
    }

    fn show(&mut self, caption: String, grid: &Grid, figure: impl FnOnce(Grid) -> Figure) {
        if can_show(grid) {
            self.0.push(Note { caption, figure: Some(figure(grid.clone())) });
        } else {
            self.say(format!("{caption} ({}, too large to show)", grid.size()));
        }
    }
}

pub fn can_show(grid: &Grid) -> bool {
    grid.size().area() <= MOST_SHOWN
}

/// The first and last steps of a process of any length.
pub struct Series<T> {
    first: Vec<T>,
    left_out: u64,
    last: VecDeque<T>,
}

impl<T> Series<T> {
    pub fn new() -> Self {
        Self { first: Vec::new(), left_out: 0, last: VecDeque::new() }
    }

    pub fn push(&mut self, step: T) {
        if self.first.len() < FIRST_STEPS {
            return self.first.push(step);
        }
        if self.last.len() == LAST_STEPS {
            self.last.pop_front();
            self.left_out += 1;
        }
        self.last.push_back(step);
    }
}

/// A numbered step with the grid that it led to, if that is small enough to show.
pub struct Step {
    pub number: u64,
    grid: Option<Grid>,
}

impl Step {
    pub fn new(number: u64, grid: &Grid) -> Self {
        Self { number, grid: can_show(grid).then(|| grid.clone()) }
    }

    pub fn write(self, working: &mut Working, caption: String) {
        working.0.push(Note { caption, figure: self.grid.map(Figure::Board) });
    }
}
