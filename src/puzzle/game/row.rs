//! Adding a run of one stored row to another: the inner loop of pressing, chasing and
//! polynomial arithmetic.

use super::Axis;
use crate::algebra::{Grid, Modulus, Packed, Size, Stop, runs};

/// A grid with a row and a column in it.
type Place<G> = (G, usize, usize);

/// The work of one [`add_run`].
pub(super) fn run_work(modulus: Modulus, len: usize) -> u64 {
    let entries_per_unit = if modulus == Modulus::TWO { 160 } else { 5 };
    14 + len as u64 / entries_per_unit
}

/// This size, if a grid that no file sees may have it. The limit is on memory, so bits go further.
pub(super) fn within_memory(modulus: Modulus, size: Size) -> Result<Size, Stop> {
    let cols = if modulus == Modulus::TWO { size.cols.div_ceil(32) } else { size.cols };
    Size::new(size.rows, cols).within_limit().map(|_| size)
}

/// Adds `weight` times `len` entries of a row of `source` to a row of `target`.
#[inline(always)]
pub(super) fn add_run(target: Place<&mut Grid>, source: Place<&Grid>, len: usize, weight: u32) {
    let ((target, target_row, to), (source, source_row, from)) = (target, source);
    debug_assert!(to + len <= target.cols() && from + len <= source.cols());
    if len == 0 || weight == 0 {
        return;
    }
    let (target_start, source_start) = (target_row * target.stride(), source_row * source.stride());
    match (target.packed_mut(), source.packed()) {
        (Packed::Bits(target), Packed::Bits(source)) => {
            runs::add_bit_run(&mut target[target_start..], to, &source[source_start..], from, len);
        }
        (Packed::Words(target), Packed::Words(words)) => {
            let (target, words) = (&mut target[target_start + to..], &words[source_start + from..]);
            runs::add_multiple(source.modulus(), &mut target[..len], &words[..len], weight);
        }
        _ => unreachable!("the grids share a modulus"),
    }
}

/// Adds `weight` times a whole row of `source`, moved `right` along `axis`, to a row of `target`.
pub(super) fn add_moved(
    (target, target_row): (&mut Grid, usize),
    (source, source_row): (&Grid, usize),
    axis: Axis,
    right: isize,
    weight: u32,
) {
    let distance = right.unsigned_abs();
    let distance = if axis.wraps && distance >= axis.len { distance % axis.len } else { distance };
    let Some(kept) = axis.len.checked_sub(distance) else { return };
    let (to, from) = if right < 0 { (0, distance) } else { (distance, 0) };
    add_run((target, target_row, to), (source, source_row, from), kept, weight);
    if axis.wraps {
        let (to, from) = if right < 0 { (kept, 0) } else { (0, kept) };
        add_run((target, target_row, to), (source, source_row, from), distance, weight);
    }
}

/// Adds all of `source`, in reading order, to a row of `target`.
pub(super) fn add_flattened((target, target_row): (&mut Grid, usize), source: &Grid) {
    for row in 0..source.rows() {
        add_run((target, target_row, row * source.cols()), (source, row, 0), source.cols(), 1);
    }
}

pub(super) fn clear(grid: &mut Grid, row: usize) {
    let span = row * grid.stride()..(row + 1) * grid.stride();
    match grid.packed_mut() {
        Packed::Bits(bits) => bits[span].fill(0),
        Packed::Words(words) => words[span].fill(0),
    }
}
