//! Boards that are not full rectangles: the place of each cell, and which cells share an edge.

use std::fmt;
use std::ops::Range;

use super::Point;
use crate::algebra::Size;

/// How far apart the rows of a honeycomb are, in widths of a cell.
const HONEYCOMB_ROW: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayoutKind {
    /// A rectangle with cells missing.
    Holes,
    Hexagon,
    Triangle,
    /// The unfolded surface: the top, then the left, front, right and back, then the bottom.
    Cube,
}

impl LayoutKind {
    /// Those that a side alone describes.
    pub const REGULAR: [Self; 3] = [Self::Hexagon, Self::Triangle, Self::Cube];

    pub fn name(self) -> &'static str {
        match self {
            Self::Holes => "board with holes",
            Self::Hexagon => "hexagon",
            Self::Triangle => "triangle",
            Self::Cube => "cube",
        }
    }

    /// Whether its cells are hexagons, with each row half a cell beside the last.
    pub fn is_honeycomb(self) -> bool {
        matches!(self, Self::Hexagon | Self::Triangle)
    }

    /// The rectangle that a regular layout fits in.
    fn frame(self, side: usize) -> Size {
        match self {
            Self::Hexagon => Size::new(2 * side - 1, 2 * side - 1),
            Self::Cube => Size::new(3 * side, 4 * side),
            _ => Size::new(side, side),
        }
    }

    /// Each row of a regular layout: the offset of its first cell, and how many cells it has.
    fn rows(self, side: usize) -> impl Iterator<Item = (usize, usize)> {
        let frame = self.frame(side);
        (0..frame.rows).map(move |row| match self {
            Self::Cube if row / side == 1 => (0, frame.cols),
            Self::Cube => (2 * side, side),
            _ => {
                let indent = row.abs_diff(side - 1);
                (indent, frame.cols - indent)
            }
        })
    }
}

/// Its cells are numbered in reading order, from 0 and without gaps.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    kind: LayoutKind,
    frame: Size,
    /// The first cell of each row, and then the number of cells.
    starts: Vec<usize>,
    /// How far each cell is from the left of the frame, in half cells.
    offsets: Vec<u32>,
}

impl Layout {
    /// The longest side of a regular layout, at which a cube has 1.5 million cells.
    pub const LONGEST_SIDE: usize = 500;

    /// The side is from 1 to [`Layout::LONGEST_SIDE`].
    pub fn regular(kind: LayoutKind, side: usize) -> Self {
        let rows = kind.rows(side).map(|(first, cells)| (0..cells).map(move |at| first + 2 * at));
        Self::of_rows(kind, kind.frame(side), rows)
    }

    /// `holes` has the columns of each row's holes, in order.
    pub fn with_holes<'a>(frame: Size, holes: impl Iterator<Item = &'a [usize]>) -> Self {
        let rows = holes.map(|holes| {
            (0..frame.cols).filter(|col| holes.binary_search(col).is_err()).map(|col| 2 * col)
        });
        Self::of_rows(LayoutKind::Holes, frame, rows)
    }

    fn of_rows(
        kind: LayoutKind,
        frame: Size,
        rows: impl Iterator<Item = impl Iterator<Item = usize>>,
    ) -> Self {
        let (mut starts, mut offsets) = (vec![0], Vec::new());
        for row in rows {
            offsets.extend(row.map(|offset| offset as u32));
            starts.push(offsets.len());
        }
        Self { kind, frame, starts, offsets }
    }

    /// The regular layout whose rows have these lengths. One row alone suggests none.
    pub fn suggested_by(lengths: &[usize]) -> Option<Self> {
        LayoutKind::REGULAR.into_iter().find_map(|kind| {
            let side =
                if kind == LayoutKind::Triangle { lengths.len() } else { *lengths.first()? };
            let fits = lengths.len() > 1
                && (1..=Self::LONGEST_SIDE).contains(&side)
                && kind.rows(side).map(|(_, cells)| cells).eq(lengths.iter().copied());
            fits.then(|| Self::regular(kind, side))
        })
    }

    pub fn kind(&self) -> LayoutKind {
        self.kind
    }

    /// That of a regular layout.
    pub fn side(&self) -> usize {
        if self.kind == LayoutKind::Triangle { self.frame.rows } else { self.row(0).len() }
    }

    /// The rectangle that it is drawn in.
    pub fn frame(&self) -> Size {
        self.frame
    }

    /// That of its boards.
    pub fn size(&self) -> Size {
        Size::new(1, self.offsets.len())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.offsets[..])
    }

    /// The cells of a row.
    pub fn row(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }

    /// How many cells each row has, leaving out the rows that have only holes.
    pub fn row_lengths(&self) -> impl Iterator<Item = usize> {
        (0..self.frame.rows).map(|row| self.row(row).len()).filter(|&length| length > 0)
    }

    /// If its rows are all equally long, a matrix of this size is written just like one of its boards.
    pub fn lookalike(&self) -> Option<Size> {
        let cols = self.row_lengths().next()?;
        self.row_lengths().all(|it| it == cols).then(|| Size::new(self.row_lengths().count(), cols))
    }

    pub fn row_of(&self, cell: usize) -> usize {
        self.starts.partition_point(|&start| start <= cell) - 1
    }

    /// How far a cell is from the left of the frame, in half cells.
    pub fn offset(&self, cell: usize) -> usize {
        self.offsets[cell] as usize
    }

    fn cell_at_offset(&self, row: usize, offset: usize) -> Option<usize> {
        let cells = (row < self.frame.rows).then(|| self.row(row))?;
        let place = self.offsets[cells.clone()].binary_search(&u32::try_from(offset).ok()?).ok()?;
        Some(cells.start + place)
    }

    /// The cell that starts in a row and a column of the frame.
    pub fn cell_at(&self, row: usize, col: usize) -> Option<usize> {
        let offset = col.checked_mul(2)?;
        self.cell_at_offset(row, offset).or_else(|| self.cell_at_offset(row, offset + 1))
    }

    /// The row and the column of the frame in which a cell starts.
    pub fn place_of(&self, cell: usize) -> (usize, usize) {
        (self.row_of(cell), self.offset(cell) / 2)
    }

    /// The cell that a notebook means by a row and a column, which counts holes but not margins.
    pub fn cell_named(&self, row: usize, col: usize) -> Option<usize> {
        match self.kind {
            LayoutKind::Holes => self.cell_at(row, col),
            _ => (row < self.frame.rows).then(|| self.row(row))?.nth(col),
        }
    }

    /// The reverse of [`Layout::cell_named`].
    pub fn row_and_column(&self, cell: usize) -> (usize, usize) {
        let (row, col) = self.place_of(cell);
        (row, if self.kind == LayoutKind::Holes { col } else { cell - self.starts[row] })
    }

    pub fn centre(&self, cell: usize) -> Point {
        let pitch = if self.kind.is_honeycomb() { HONEYCOMB_ROW } else { 1.0 };
        Point::new(self.offset(cell) as f64 / 2.0, self.row_of(cell) as f64 * pitch)
    }

    /// Each two cells that share an edge, on the surface that the layout stands for.
    pub fn neighbours(&self) -> Vec<(usize, usize)> {
        let onward: &[(usize, isize)] =
            if self.kind.is_honeycomb() { &[(0, 2), (1, -1), (1, 1)] } else { &[(0, 2), (1, 0)] };
        let mut pairs = Vec::new();
        for row in 0..self.frame.rows {
            for cell in self.row(row) {
                pairs.extend(onward.iter().filter_map(|&(down, right)| {
                    let offset = self.offset(cell).checked_add_signed(right)?;
                    Some((cell, self.cell_at_offset(row + down, offset)?))
                }));
            }
        }
        if self.kind == LayoutKind::Cube {
            pairs.extend(self.seams());
        }
        pairs
    }

    /// The pairs along the seven edges of a cube that unfolding cuts.
    fn seams(&self) -> impl Iterator<Item = (usize, usize)> {
        let n = self.side();
        let cell = |(row, col)| self.cell_at(row, col).expect("a seam runs along the net");
        let pairs = (0..n).flat_map(move |i| {
            [
                ((n + i, 0), (n + i, 4 * n - 1)),
                ((i, n), (n, i)),
                ((i, 2 * n - 1), (n, 3 * n - 1 - i)),
                ((0, n + i), (n, 4 * n - 1 - i)),
                ((2 * n + i, n), (2 * n - 1, n - 1 - i)),
                ((2 * n + i, 2 * n - 1), (2 * n - 1, 2 * n + i)),
                ((3 * n - 1, n + i), (2 * n - 1, 4 * n - 1 - i)),
            ]
        });
        pairs.map(move |(one, other)| (cell(one), cell(other)))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.frame.area() - self.offsets.len()) {
            (LayoutKind::Holes, 1) => write!(f, "a {} board with a hole", self.frame),
            (LayoutKind::Holes, holes) => write!(f, "a {} board with {holes} holes", self.frame),
            (kind, _) => write!(f, "a {} of side {}", kind.name(), self.side()),
        }
    }
}
