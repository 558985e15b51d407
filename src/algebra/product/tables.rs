//! Products mod 2 by the method of the Four Russians: a table of all 256 sums of eight rows of the
//! right factor turns each byte of the left factor into one look-up.

use multiversion::multiversion;

use super::{Budget, Shape, Stop};

/// Multiplications in a unit of work.
pub const RATE: u64 = 3000;
/// The words of a row that are summed at once: one cache line.
const STRIP: usize = 8;
/// The rows that share tables. Their sums stay in the cache beside those.
const BAND: usize = 2048;
/// The work of allocating the tables.
const SETUP_WORK: u64 = 5000;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([u64; STRIP]);

impl Line {
    #[inline(always)]
    fn padded(words: &[u64]) -> Self {
        Self(std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ other.0[index]))
    }
}

pub fn work(shape: Shape) -> u64 {
    let lines = shape.rows + 256 * shape.rows.div_ceil(BAND);
    let (depth, cols) = (shape.depth.next_multiple_of(64), shape.cols.next_multiple_of(64 * STRIP));
    SETUP_WORK + lines as u64 * depth as u64 * cols as u64 / RATE
}

pub fn add_product(
    shape: Shape,
    sum: &mut [u64],
    left: &[u64],
    right: &[u64],
    budget: &Budget,
) -> Result<(), Stop> {
    let (stride, left_stride) = (shape.cols.div_ceil(64), shape.depth.div_ceil(64));
    let mut tables = vec![[Line::default(); 256]; 8];
    let tables = tables.as_mut_array().expect("a table for each byte of a word");
    for (sum, left) in sum.chunks_mut(BAND * stride).zip(left.chunks(BAND * left_stride)) {
        let rows = sum.len() / stride;
        let mut columns = Vec::with_capacity(left.len());
        for word in 0..left_stride {
            columns.extend(left[word..].iter().step_by(left_stride));
        }
        for start in (0..stride).step_by(STRIP) {
            let strip = start..stride.min(start + STRIP);
            let mut lines = vec![Line::default(); rows];
            for (column, right) in columns.chunks(rows).zip(right.chunks(64 * stride)) {
                if column.iter().any(|&word| word != 0) {
                    let mut terms = [Line::default(); 64];
                    for (term, row) in terms.iter_mut().zip(right.chunks(stride)) {
                        *term = Line::padded(&row[strip.clone()]);
                    }
                    add_selected(&mut lines, column, &terms, tables);
                }
            }
            for (row, line) in sum.chunks_mut(stride).zip(&lines) {
                row[strip.clone()].iter_mut().zip(line.0).for_each(|(sum, word)| *sum ^= word);
            }
            budget.advance(work(Shape { rows, cols: 64 * STRIP, ..shape }) - SETUP_WORK)?;
        }
    }
    Ok(())
}

/// Adds to each line the terms that the bits of its selector name.
#[multiversion(targets("x86_64+avx2"))]
fn add_selected(
    lines: &mut [Line],
    selectors: &[u64],
    terms: &[Line; 64],
    tables: &mut [[Line; 256]; 8],
) {
    for (table, terms) in tables.iter_mut().zip(terms.chunks_exact(8)) {
        for (bit, term) in terms.iter().enumerate() {
            let (without, with) = table.split_at_mut(1 << bit);
            for (with, without) in with.iter_mut().zip(without) {
                *with = without.plus(term);
            }
        }
    }
    for (line, selector) in lines.iter_mut().zip(selectors) {
        let mut sum = *line;
        for (table, byte) in tables.iter().zip(selector.to_le_bytes()) {
            sum = sum.plus(&table[usize::from(byte)]);
        }
        *line = sum;
    }
}
