//! Move sets: what each press adds to the board.

/// One cell of a shape, placed from the pressed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub down: isize,
    pub right: isize,
    /// Below the modulus. It may be 0.
    pub weight: u32,
}

impl Part {
    pub(super) fn once((down, right): (isize, isize)) -> Self {
        Self { down, right, weight: 1 }
    }

    /// The part on the other side of the pressed cell.
    pub(super) fn opposite(self) -> Self {
        Self { down: -self.down, right: -self.right, ..self }
    }

    pub(super) fn transposed(self) -> Self {
        Self { down: self.right, right: self.down, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moves {
    /// The same parts around every cell.
    Shape(Vec<Part>),
    /// Every cell of the pressed cell's row and column, each once.
    RowCol,
    Table {
        /// For each move, cells with their weights. A cell that is listed twice adds up.
        moves: Vec<Vec<(usize, u32)>>,
        /// Whether the moves go by number, and not by name.
        numbered: bool,
    },
}

pub(super) const CROSS: [(isize, isize); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

impl Moves {
    pub fn cross() -> Self {
        Self::Shape(CROSS.map(Part::once).to_vec())
    }

    pub fn neighbors() -> Self {
        Self::nearby(|down, right| down + right == 1)
    }

    pub fn diagonal() -> Self {
        Self::nearby(|down, right| down == right && down <= 1)
    }

    pub fn square() -> Self {
        Self::nearby(|down, right| down <= 1 && right <= 1)
    }

    pub fn knight() -> Self {
        Self::nearby(|down, right| down + right == 0 || down * right == 2)
    }

    /// Merlin's Magic Square, for a 3x3 board.
    pub fn merlin() -> Self {
        const CELLS: [&[usize]; 9] = [
            &[0, 1, 3, 4],
            &[0, 1, 2],
            &[1, 2, 4, 5],
            &[0, 3, 6],
            &[1, 3, 4, 5, 7],
            &[2, 5, 8],
            &[3, 4, 6, 7],
            &[6, 7, 8],
            &[4, 5, 7, 8],
        ];
        Self::numbered(CELLS.iter().map(|cells| cells.to_vec()))
    }

    /// A press adds 1 to its cell and to those that its arcs lead to. The arcs join cells below
    /// `cells`; a repeated one counts once, and a loop adds nothing.
    pub fn graph(cells: usize, arcs: &[(usize, usize)]) -> Self {
        Self::along((0..cells).map(|cell| vec![cell]).collect(), arcs.iter().copied())
    }

    /// Each move changes the cells that it has already, and those that its arcs lead to.
    pub(super) fn along(
        mut changed: Vec<Vec<usize>>,
        arcs: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        arcs.for_each(|(from, to)| changed[from].push(to));
        for cells in &mut changed {
            cells.sort_unstable();
            cells.dedup();
        }
        Self::numbered(changed.into_iter())
    }

    /// The cells up to two away that `holds` accepts by their distances down and across.
    fn nearby(holds: impl Fn(isize, isize) -> bool) -> Self {
        let offsets =
            (-2..=2_isize).flat_map(|down| (-2..=2_isize).map(move |right| (down, right)));
        let kept = offsets.filter(|(down, right)| holds(down.abs(), right.abs()));
        Self::Shape(kept.map(Part::once).collect())
    }

    fn numbered(moves: impl Iterator<Item = Vec<usize>>) -> Self {
        let moves = moves.map(|cells| cells.into_iter().map(|cell| (cell, 1)).collect());
        Self::Table { moves: moves.collect(), numbered: true }
    }
}
