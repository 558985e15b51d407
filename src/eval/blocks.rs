//! Grids whose entries are worked out, and may be grids themselves.

use super::arrangement::{WrittenRow, arrange, has_rows_of};
use super::failure::{Attempt, checked_size, fail_with_hint};
use super::operators::scalar;
use super::scope::{Scope, wrong_kind};
use super::value::{GridValue, Value};
use crate::algebra::{Matrix, Ring, Size};
use crate::diagnostic::{Code, Span};
use crate::syntax::tree::{Blocks, Expr};
use crate::wording::counted;

/// The work of copying one entry, which may be a fraction.
const WORK_PER_ENTRY: u64 = 20;

/// Blocks of one height, side by side.
struct Band {
    blocks: Vec<Matrix>,
    size: Size,
    /// How many columns stand left of the bar.
    bar: Option<usize>,
}

impl Band {
    /// Whether each block is one number.
    fn is_plain(&self) -> bool {
        self.size.area() == self.blocks.len()
    }
}

impl Scope<'_> {
    pub(super) fn blocks(&self, blocks: &Blocks, span: Span) -> Attempt<Value> {
        let ring = self.settings.ring(span)?;
        let bands = blocks.rows().map(|(entries, bar)| self.band(entries, bar, ring, span));
        let bands = bands.collect::<Attempt<Vec<_>>>()?;
        if let Some(board) = self.board_of_cells(blocks, &bands, span)? {
            return Ok(Value::Grid(board));
        }
        check_aligned(&bands, span)?;
        let rows = bands.iter().map(|band| band.size.rows as u64).sum();
        let size = checked_size(rows, bands[0].size.cols as u64, span)?;
        self.spend(WORK_PER_ENTRY * size.area() as u64, span)?;
        let bytes = bands.iter().flat_map(|band| &band.blocks).map(Matrix::bytes);
        self.reserve(bytes.fold(0, usize::saturating_add), span)?;
        let mut entries = bands.iter().flat_map(|Band { blocks, size, .. }| {
            (0..size.rows).flat_map(move |row| blocks.iter().flat_map(move |block| block.row(row)))
        });
        let grid = Matrix::from_fn(ring, size, |_, _| entries.next().expect("the blocks fill it"));
        Ok(Value::Grid(GridValue::barred(grid, bands[0].bar)))
    }

    /// The board that the entries make, if there are holes among them or they have the rows of the layout.
    fn board_of_cells(
        &self,
        blocks: &Blocks,
        bands: &[Band],
        span: Span,
    ) -> Attempt<Option<GridValue>> {
        let (layout, widths) = (self.settings.layout(), bands.iter().map(|band| band.blocks.len()));
        let are_cells = bands.iter().all(|band| band.is_plain() && band.bar.is_none());
        if blocks.holes.is_empty()
            && !(are_cells && layout.is_some_and(|it| has_rows_of(it, widths.clone())))
        {
            return Ok(None);
        }
        if !are_cells {
            let message = "a grid with holes cannot have blocks or a bar";
            return fail_with_hint(
                Code::SizeMismatch,
                span,
                message,
                "write one number for each cell",
            );
        }
        let is_hole = |place: usize| blocks.holes.binary_search(&place).is_ok();
        let mut places = 0..;
        let holes: Vec<Vec<_>> = (widths.clone())
            .map(|width| {
                (0..width).zip(&mut places).filter(|it| is_hole(it.1)).map(|it| it.0).collect()
            })
            .collect();
        let rows: Vec<_> =
            widths.zip(&holes).map(|(width, holes)| WrittenRow { span, width, holes }).collect();
        let geometry = arrange(&rows, layout, span)?;
        let entries = bands.iter().flat_map(|band| &band.blocks).enumerate();
        let cells: Vec<_> = entries.filter(|it| !is_hole(it.0)).map(|it| it.1).collect();
        let grid =
            Matrix::from_fn(cells[0].ring(), geometry.size, |_, cell| cells[cell].entry(0, 0));
        Ok(Some(GridValue::from(grid).remembering(geometry.layout.as_ref())))
    }

    fn band(&self, entries: &[Expr], bar: Option<usize>, ring: Ring, span: Span) -> Attempt<Band> {
        let blocks = entries.iter().map(|entry| self.block(entry, ring));
        let blocks = blocks.collect::<Attempt<Vec<_>>>()?;
        let rows = blocks[0].rows();
        if let Some(other) = blocks.iter().find(|block| block.rows() != rows) {
            let (left, right) = (blocks[0].size(), other.size());
            let message = format!("a {left} block cannot stand beside a {right} block");
            let hint = "blocks side by side need the same number of rows, and a number has one row";
            return fail_with_hint(Code::SizeMismatch, span, message, hint);
        }
        let width =
            |blocks: &[Matrix]| blocks.iter().map(Matrix::cols).fold(0, usize::saturating_add);
        let (size, bar) = (Size::new(rows, width(&blocks)), bar.map(|bar| width(&blocks[..bar])));
        Ok(Band { blocks, size, bar })
    }

    fn block(&self, entry: &Expr, ring: Ring) -> Attempt<Matrix> {
        let value = self.evaluate(entry)?;
        match (scalar(&value, ring, entry.span)?, value) {
            (Some(scalar), _) => Ok(Matrix::from_fn(ring, Size::new(1, 1), |_, _| scalar.clone())),
            (_, Value::Grid(block)) => Ok(block.grid),
            (_, other) => wrong_kind("a number or a grid", &other, entry.span),
        }
    }
}

/// Rows of plain numbers are ragged, as a literal's are, and rows of blocks are of the wrong size.
fn check_aligned(bands: &[Band], span: Span) -> Attempt<()> {
    let is_plain = bands.iter().all(Band::is_plain);
    let code = if is_plain { Code::RaggedGrid } else { Code::SizeMismatch };
    let first = &bands[0];
    for (band, number) in bands.iter().zip(1..) {
        if band.size.cols != first.size.cols {
            let columns = counted(band.size.cols, "column");
            let message = format!("row {number} has {columns}, but row 1 has {}", first.size.cols);
            return fail_with_hint(code, span, message, "every row of a grid needs the same width");
        }
        if band.bar != first.bar {
            let message = format!("the bar of row {number} does not line up with the first row");
            let hint = "put `|` after the same number of columns in every row, or in none";
            return fail_with_hint(code, span, message, hint);
        }
    }
    Ok(())
}
