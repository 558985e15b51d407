//! The cursor, and how choosing cells, moves or rows makes a step.

use super::action::Tool;
use crate::algebra::{Modulus, Ring, Scalar, Size};
use crate::board::Point;
use crate::eval::{Question, Step};
use crate::puzzle::rowops::{Allowed, Operation};
use crate::render::drawing::{Drawing, Style};

/// What the cursor runs over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    /// The board, where each cell has its move.
    Cells,
    /// A list of the moves, where they have names or are not as many as the cells.
    Moves,
    Rows(Allowed),
}

pub struct Controls {
    pub pad: Pad,
    extent: Size,
    /// Where each cell is drawn, if the board is a layout or a graph.
    places: Vec<Point>,
    ring: Ring,
    /// A row and a column. Among rows, the column only scrolls a wide matrix.
    pub cursor: (usize, usize),
    pub tool: Tool,
    pub factor: Scalar,
    /// The first row of an addition or a swap.
    pub picked: Option<usize>,
}

impl Controls {
    pub fn new(question: &Question) -> Self {
        let start = question.start().expect("it is playable");
        let (pad, extent) = match question {
            Question::Reduce(reduce) => (Pad::Rows(reduce.allowed), start.size()),
            Question::Solve(solve) if !solve.game.has_move_for_each_cell() => {
                (Pad::Moves, Size::new(solve.game.move_count(), 1))
            }
            _ => (Pad::Cells, start.size()),
        };
        let (ring, factor) = (start.ring(), start.ring().integer(1));
        let drawing = Drawing {
            crop: Size::new(usize::MAX, usize::MAX),
            ..Drawing::new(&start, Style::Board).with(question.look())
        };
        let scene = drawing.scene().filter(|_| pad == Pad::Cells);
        let places =
            scene.iter().flat_map(|scene| &scene.places).map(|place| place.centre).collect();
        Self { pad, extent, places, ring, cursor: (0, 0), tool: Tool::Add, factor, picked: None }
    }

    pub fn shift(&mut self, down: isize, right: isize) {
        if !self.places.is_empty() {
            // Going sideways follows the numbers, so that every cell can be reached.
            let start = self.index().saturating_add_signed(right).min(self.places.len() - 1);
            return self.go_to(
                (0..down.abs()).fold(start, |cell, _| self.nearest(cell, down.signum() as f64)),
            );
        }
        let step = |place: usize, by, len: usize| place.saturating_add_signed(by).min(len - 1);
        let (row, col) = self.cursor;
        self.cursor = (step(row, down, self.extent.rows), step(col, right, self.extent.cols));
    }

    /// The nearest cell below this one, or with a direction of −1 above it.
    fn nearest(&self, cell: usize, direction: f64) -> usize {
        let ways = self.places.iter().map(|&place| place - self.places[cell]).enumerate();
        let onward = ways.filter(|(_, way)| way.y * direction > 0.5);
        // A tie goes right on the way down and left on the way up, so that one undoes the other.
        let distance = |way: Point| way.y.abs() + 1.5 * (way.x - 0.01 * direction).abs();
        onward
            .min_by(|one, other| distance(one.1).total_cmp(&distance(other.1)))
            .map_or(cell, |it| it.0)
    }

    /// The move under the cursor.
    pub fn index(&self) -> usize {
        self.cursor.0 * self.extent.cols + self.cursor.1
    }

    /// How many moves or rows have a digit key: all of them, or none if that takes too many.
    pub fn digit_keys(&self) -> usize {
        let count = if self.pad == Pad::Cells { self.extent.area() } else { self.extent.rows };
        if count <= 9 { count } else { 0 }
    }

    /// Puts the cursor on a move or a row.
    pub fn go_to(&mut self, index: usize) {
        self.cursor = match self.pad {
            Pad::Cells => (index / self.extent.cols, index % self.extent.cols),
            Pad::Moves | Pad::Rows(_) => (index, self.cursor.1),
        };
    }

    /// The step that choosing what is under the cursor completes, if it completes one.
    pub fn choose(&mut self) -> Option<Step> {
        if !matches!(self.pad, Pad::Rows(_)) {
            return Some(Step::Press { index: self.index(), times: 1 });
        }
        let (row, factor) = (self.cursor.0, self.factor.clone());
        let operation = match (self.tool, self.picked) {
            (Tool::Scale, _) => Operation::Scale { row, factor },
            (Tool::Add, Some(source)) if source != row => {
                Operation::Add { target: row, source, factor }
            }
            (Tool::Swap, Some(first)) if first != row => Operation::Swap(first, row),
            (_, picked) => {
                self.picked = picked.xor(Some(row));
                return None;
            }
        };
        Some(Step::Operation(operation))
    }

    /// Sets things so that choosing makes this step, or one press of it.
    pub fn prepare(&mut self, step: &Step) {
        let one = self.ring.integer(1);
        let (tool, factor, picked, index) = match step.clone() {
            Step::Press { index, .. } => (Tool::Add, one, None, index),
            Step::Operation(Operation::Swap(first, row)) => (Tool::Swap, one, Some(first), row),
            Step::Operation(Operation::Scale { row, factor }) => (Tool::Scale, factor, None, row),
            Step::Operation(Operation::Add { target, source, factor }) => {
                (Tool::Add, factor, Some(source), target)
            }
            _ => return,
        };
        (self.tool, self.factor, self.picked) = (tool, factor, picked);
        self.go_to(index);
    }

    /// Gives up a half-made row operation, and says whether there was one.
    pub fn reset(&mut self) -> bool {
        let was_begun = self.tool != Tool::Add || !self.factor.is_one() || self.picked.is_some();
        (self.tool, self.factor, self.picked) = (Tool::Add, self.ring.integer(1), None);
        was_begun
    }

    pub fn offers(&self, tool: Tool) -> bool {
        let Pad::Rows(allowed) = self.pad else { return false };
        match tool {
            Tool::Add => true,
            Tool::Swap => allowed.swap,
            Tool::Scale => allowed.scale && self.ring != Ring::Mod(Modulus::TWO),
        }
    }

    /// Whether any tool has a choice of factors.
    pub fn offers_factors(&self) -> bool {
        self.offers(Tool::Scale) || self.adds_multiples()
    }

    pub fn adds_multiples(&self) -> bool {
        matches!(self.pad, Pad::Rows(allowed) if allowed.combine)
            && self.ring != Ring::Mod(Modulus::TWO)
    }

    pub fn take_up(&mut self, tool: Tool) {
        (self.tool, self.factor) = (tool, self.ring.integer(1));
        if tool == Tool::Scale {
            self.picked = None;
            self.turn_factor(1);
        }
    }

    /// Whether the tool in hand has a choice of factors.
    pub fn has_factor(&self) -> bool {
        self.tool == Tool::Scale || self.tool == Tool::Add && self.adds_multiples()
    }

    /// Adds or subtracts 1 until the factor is one that does something, and is allowed.
    pub fn turn_factor(&mut self, by: i64) {
        while self.has_factor() {
            self.factor = self.ring.add(&self.factor, &self.ring.integer(by));
            if self.objection_to(&self.factor).is_none() {
                break;
            }
        }
    }

    /// Why the tool in hand cannot take this factor.
    pub fn objection_to(&self, factor: &Scalar) -> Option<String> {
        match self.tool {
            _ if factor.is_zero() => Some("the factor cannot be 0".into()),
            Tool::Scale if factor.is_one() => Some("multiplying by 1 changes nothing".into()),
            Tool::Scale if self.ring.inverse(factor).is_none() => {
                Some(format!("{factor} has no inverse {}, so it cannot scale a row", self.ring))
            }
            _ => None,
        }
    }
}
