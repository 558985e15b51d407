//! Grid literals, whose meaning depends on the modulus and on where they stand.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::arrangement::{WrittenRow, arrange, has_rows_of};
use super::failure::{Attempt, fail_with_hint};
use super::number::{exact_integer, reduce_numeral, scalar_of, too_many_digits};
use super::value::{GridValue, Role};
use crate::algebra::{Grid, Matrix, Modulus, Ring, Size};
use crate::board::{Geometry, Layout};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::syntax::MAX_DIGITS;
use crate::syntax::tree::{Cells, GridLiteral, Numeral, Row};
use crate::wording::brief;

/// Up to this modulus every entry is one digit, so a board needs no spaces.
const LARGEST_PACKED_MODULUS: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// Digits may be packed, and entries must be in range.
    Board,
    /// A press pattern or a witness: digits may be packed, and entries are reduced.
    Pattern,
    /// An answer or a checkpoint whose size shows that its digits are packed.
    Packed,
    Elsewhere,
}

/// A grid whose entries wait for the modulus under which it is used.
#[derive(Debug)]
pub struct Weights {
    pub size: Size,
    pub entries: Vec<Numeral>,
}

/// `layout` is the one that holds where the literal stands.
pub fn read_grid(
    literal: &GridLiteral,
    ring: Ring,
    position: Position,
    layout: Option<&Arc<Layout>>,
) -> Attempt<GridValue> {
    let packed = is_packed(literal, ring.modulus(), position);
    let geometry = measure(literal, packed, ring.modulus(), layout)?;
    let grid: Matrix = match ring {
        Ring::Mod(modulus) => {
            read_residues(literal, geometry.size, modulus, packed, position)?.into()
        }
        Ring::Rationals => read_fractions(literal, geometry.size)?,
    };
    let role = if literal.is_in_symbols { Role::Board } else { Role::Unknown };
    Ok(match (literal.transposed, &geometry.layout) {
        (true, _) => GridValue { role, ..grid.transposed().into() },
        (false, None) => GridValue { role, ..GridValue::barred(grid, literal.bar) },
        (false, layout) => GridValue { role, ..grid.into() }.remembering(layout.as_ref()),
    })
}

/// Over the rationals digits are never packed. Only a board has holes, wherever it stands.
fn is_packed(literal: &GridLiteral, modulus: Option<Modulus>, position: Position) -> bool {
    modulus.is_some_and(|modulus| match position {
        Position::Packed => true,
        Position::Elsewhere if !literal.has_holes() => false,
        _ => modulus.get() <= LARGEST_PACKED_MODULUS,
    })
}

fn read_fractions(literal: &GridLiteral, size: Size) -> Attempt<Matrix> {
    let mut entries = Vec::with_capacity(size.area());
    for row in &literal.rows {
        for_each_cell(row, false, |entry| {
            scalar_of(entry, Ring::Rationals, row.span).map(|entry| entries.push(entry))
        })?;
    }
    Ok(Matrix::from_fn(Ring::Rationals, size, |row, col| entries[row * size.cols + col].clone()))
}

fn read_residues(
    literal: &GridLiteral,
    size: Size,
    modulus: Modulus,
    packed: bool,
    position: Position,
) -> Attempt<Grid> {
    let (mut grid, mut place) = (Grid::zeros(modulus, size), (0, 0));
    for row in &literal.rows {
        let is_drawn = matches!(row.cells, Cells::Picture(_)) && !literal.is_in_symbols;
        let in_range_only = position == Position::Board && !is_drawn;
        for_each_cell(row, packed, |entry| {
            let entry = if in_range_only {
                in_range(entry, modulus, row.span)?
            } else {
                reduce_numeral(entry, modulus, row.span)?
            };
            grid.set(place.0, place.1, entry);
            place = if place.1 + 1 < size.cols { (place.0, place.1 + 1) } else { (place.0 + 1, 0) };
            Ok(())
        })?;
    }
    Ok(grid)
}

/// Reads an answer or a checkpoint as written or as packed digits, whichever has a size that fits.
/// If neither has, it is read as written.
pub fn read_to_fit(
    literal: &GridLiteral,
    ring: Ring,
    layout: Option<&Arc<Layout>>,
    fits: impl Fn(&Matrix) -> bool,
) -> Attempt<Matrix> {
    let read = |position| read_grid(literal, ring, position, layout).map(|value| value.grid);
    match read(Position::Elsewhere) {
        Ok(plain) if fits(&plain) => Ok(plain),
        plain => match read(Position::Packed) {
            Ok(unpacked) if fits(&unpacked) || plain.is_err() => Ok(unpacked),
            _ => plain,
        },
    }
}

/// The modulus in force, if any, only tells whether the rows look packed. A hole weighs nothing.
pub fn read_weights(literal: &GridLiteral, modulus: Option<Modulus>) -> Attempt<Weights> {
    let geometry = measure(literal, false, modulus, None)?;
    let size = geometry.layout.map_or(geometry.size, |layout| layout.frame());
    let mut entries = Vec::with_capacity(size.area());
    for row in &literal.rows {
        for_each_entry(row, false, |_, entry| {
            entries.push(entry.clone());
            Ok(())
        })?;
    }
    Ok(Weights { size, entries })
}

/// The weight of each cell of a move that is written as a board.
pub fn read_cells(
    literal: &GridLiteral,
    layout: Option<&Arc<Layout>>,
) -> Attempt<(Geometry, Vec<Numeral>)> {
    let (geometry, mut weights) = (measure(literal, false, None, layout)?, Vec::new());
    for row in &literal.rows {
        for_each_cell(row, false, |weight| {
            weights.push(weight.clone());
            Ok(())
        })?;
    }
    Ok((geometry, weights))
}

/// As [`for_each_entry`], without the holes.
fn for_each_cell(
    row: &Row,
    packed: bool,
    mut visit: impl FnMut(&Numeral) -> Attempt<()>,
) -> Attempt<()> {
    for_each_entry(row, packed, |col, entry| match row.holes.binary_search(&col) {
        Ok(_) => Ok(()),
        Err(_) => visit(entry),
    })
}

fn for_each_entry(
    row: &Row,
    packed: bool,
    mut visit: impl FnMut(usize, &Numeral) -> Attempt<()>,
) -> Attempt<()> {
    let mut visit_small = |(col, entry): (usize, u8)| visit(col, &Numeral::Small(entry.into()));
    match &row.cells {
        Cells::Picture(cells) => cells.iter().copied().enumerate().try_for_each(visit_small),
        Cells::Digits(digits) if packed => {
            digits.bytes().map(|digit| digit - b'0').enumerate().try_for_each(&mut visit_small)
        }
        Cells::Digits(digits) if digits.len() > MAX_DIGITS => too_many_digits(row.span),
        Cells::Digits(digits) => visit(
            0,
            &Numeral::Ratio(Box::new((digits.parse().expect("only digits"), BigInt::one()))),
        ),
        Cells::Entries { entries, .. } => {
            entries.iter().enumerate().try_for_each(|(col, entry)| visit(col, entry))
        }
    }
}

fn in_range(entry: &Numeral, modulus: Modulus, span: Span) -> Attempt<u32> {
    let small = match entry {
        Numeral::Small(integer) => integer.to_u32(),
        Numeral::Ratio(_) => exact_integer(entry).and_then(|integer| integer.to_u32()),
    };
    if let Some(entry) = small.filter(|&entry| entry < modulus.get()) {
        return Ok(entry);
    }
    let written = match entry {
        Numeral::Small(integer) => integer.to_string(),
        Numeral::Ratio(ratio) if ratio.1.is_one() => brief(&ratio.0),
        Numeral::Ratio(ratio) => format!("{}/{}", brief(&ratio.0), brief(&ratio.1)),
    };
    let hint = format!(
        "its cells are whole numbers from 0 to {}; for more colours, change the `mod` line",
        modulus.get() - 1
    );
    fail_with_hint(
        Code::OutOfRange,
        span,
        format!("a board mod {modulus} cannot hold {written}"),
        hint,
    )
}

/// The cells of a literal, if its rows agree with each other or with the layout.
pub fn measure(
    literal: &GridLiteral,
    packed: bool,
    modulus: Option<Modulus>,
    layout: Option<&Arc<Layout>>,
) -> Attempt<Geometry> {
    let packed = packed || is_packed(literal, modulus, Position::Elsewhere);
    if let Some(span) = stray_packing(literal, packed, modulus) {
        return Err(packed_row(literal, span).into());
    }
    let rows = literal.rows.iter().zip(literal.widths(packed));
    let rows: Vec<_> =
        rows.map(|(row, width)| WrittenRow { span: row.span, width, holes: &row.holes }).collect();
    let is_matrix = literal.bar.is_some() || literal.transposed;
    arrange(&rows, layout.filter(|_| !is_matrix), literal.span)
}

/// Whether a literal has the rows of a layout, so that its gaps are plainly meant.
pub fn is_laid_out(literal: &GridLiteral, layout: &Layout) -> bool {
    has_rows_of(layout, literal.widths(true).into_iter())
}

/// Where digits look like cells although they would be read as one number.
fn stray_packing(literal: &GridLiteral, packed: bool, modulus: Option<Modulus>) -> Option<Span> {
    let leading_zero = literal.rows.iter().find_map(|row| match &row.cells {
        Cells::Digits(digits) => (!packed && digits.starts_with('0')).then_some(row.span),
        Cells::Entries { leading_zero, .. } => *leading_zero,
        Cells::Picture(_) => None,
    });
    leading_zero.or_else(|| {
        let modulus = modulus.filter(|modulus| !packed && modulus.get() <= LARGEST_PACKED_MODULUS)?;
        let looks_packed = |row: &Row| {
            matches!(&row.cells, Cells::Digits(digits)
                if digits.len() >= 3 && digits.bytes().all(|digit| u32::from(digit - b'0') < modulus.get()))
        };
        (literal.rows.len() > 1 && literal.rows.iter().all(looks_packed)).then_some(literal.rows[0].span)
    })
}

fn packed_row(literal: &GridLiteral, span: Span) -> Diagnostic {
    let mut error = Diagnostic::new(
        Code::PackedRow,
        span,
        "these digits would be read as one number here",
    )
    .with_hint(
        "put spaces between the entries, as in `[0 1 0]`; only the rows of a board may go without",
    );
    let spaced = |row: &Row| match &row.cells {
        Cells::Digits(digits) => Some(Edit::replace(
            row.span,
            digits.chars().map(String::from).collect::<Vec<_>>().join(" "),
        )),
        _ => None,
    };
    let edits: Vec<_> = literal.rows.iter().filter_map(spaced).collect();
    if !edits.is_empty() {
        error.fixes.push(Fix { title: "Put spaces between the digits".into(), edits });
    }
    error
}
