//! The cell that a number or a name such as `r2c3` stands for.

use super::failure::{Attempt, Failure, fail_with_hint};
use crate::board::{Geometry, LayoutKind};
use crate::diagnostic::{Code, Span};
use crate::syntax::tree::{CellRef, Reference, Spanned};
use crate::wording::brief;

/// A cell that some board has.
pub fn any_cell(cell: &Spanned<Reference>) -> Attempt<Reference> {
    match &cell.value {
        Reference::Number(1..) | Reference::Cell(CellRef { row: 1.., col: 1.. }) => {
            Ok(cell.value.clone())
        }
        _ => fail_with_hint(
            Code::OutOfRange,
            cell.span,
            "this is not a cell",
            "cells count from 1, and are written `5`, `r2c2` or `(2,2)`",
        ),
    }
}

/// The place in reading order of a cell of some `noun`, such as a board.
pub fn cell_index(cell: &Reference, geometry: &Geometry, noun: &str, span: Span) -> Attempt<usize> {
    let count = geometry.size.area();
    let index = |place: u64| usize::try_from(place.checked_sub(1)?).ok();
    let (found, name) = match *cell {
        Reference::Number(number) => (index(number).filter(|&it| it < count), number.to_string()),
        Reference::Cell(CellRef { row, col }) => {
            let found =
                index(row).zip(index(col)).and_then(|(row, col)| geometry.cell_named(row, col));
            (found, format!("r{row}c{col}"))
        }
        Reference::Label(ref label) => (None, brief(label)),
    };
    if let Some(found) = found {
        return Ok(found);
    }
    let (first, last) = (geometry.name_of(0), geometry.name_of(count - 1));
    let has_holes = geometry.layout.as_ref().is_some_and(|it| it.kind() == LayoutKind::Holes);
    let holes = if has_holes { "; a hole is no cell" } else { "" };
    fail_with_hint(
        Code::OutOfRange,
        span,
        format!("there is no cell {name} in {}", geometry.described(noun)),
        format!("cells run from {first} to {last}, or from 1 to {count}{holes}"),
    )
}

/// As [`cell_index`], for a cell that a move set lists.
pub fn listed_cell(cell: &Reference, geometry: &Geometry, span: Span) -> Attempt<usize> {
    cell_index(cell, geometry, "board", span).map_err(|mut failure| {
        if let Failure::Error(error) = &mut failure {
            error.message += ", but the moves use it";
        }
        failure
    })
}
