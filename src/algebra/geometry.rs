//! Moving a grid's entries about: turning, shifting, cutting and joining.

use std::ops::Range;

use super::{Grid, Packed, Size, runs};

/// A row and a column.
type Cell = (usize, usize);

impl Grid {
    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.modulus(), Size::new(self.cols(), self.rows()));
        match result.packed_mut().zip(self.packed()) {
            Packed::Bits((target, source)) => transpose_bits(target, source, self.size()),
            Packed::Words((target, source)) => transpose_words(target, source, self.size()),
        }
        result
    }

    /// The same entries in reading order, in a size of the same area.
    pub fn reshaped(&self, size: Size) -> Self {
        debug_assert_eq!(size.area(), self.size().area());
        let mut result = Self::zeros(self.modulus(), size);
        let mut done = 0;
        while done < size.area() {
            let to = (done / size.cols, done % size.cols);
            let from = (done / self.cols(), done % self.cols());
            let count = (size.cols - to.1).min(self.cols() - from.1);
            result.paste(to, self, from, Size::new(1, count));
            done += count;
        }
        result
    }

    pub fn tiled(&self, down: usize, across: usize) -> Self {
        let Size { rows, cols } = self.size();
        if down > 1 && across > 1 {
            return self.tiled(1, across).tiled(down, 1);
        }
        let mut result = Self::zeros(self.modulus(), Size::new(rows * down, cols * across));
        for row in 0..down {
            for col in 0..across {
                result.paste((row * rows, col * cols), self, (0, 0), self.size());
            }
        }
        result
    }

    pub fn rotated(&self, quarter_turns_clockwise: u32) -> Self {
        match quarter_turns_clockwise % 4 {
            0 => self.clone(),
            1 => self.flipped().transposed(),
            2 => self.flipped().mirrored(),
            _ => self.transposed().flipped(),
        }
    }

    /// Left and right change places.
    pub fn mirrored(&self) -> Self {
        let (stride, cols) = (self.stride(), self.cols());
        let mut result = Self::zeros(self.modulus(), self.size());
        let rows = (0..self.rows()).map(|row| row * stride..(row + 1) * stride);
        match result.packed_mut().zip(self.packed()) {
            Packed::Bits((target, source)) => {
                let mut reversed = Vec::with_capacity(stride);
                for row in rows {
                    reversed.clear();
                    reversed
                        .extend(source[row.clone()].iter().rev().map(|word| word.reverse_bits()));
                    runs::add_bit_run(&mut target[row], 0, &reversed, stride * 64 - cols, cols);
                }
            }
            Packed::Words((target, source)) => {
                target.copy_from_slice(source);
                rows.for_each(|row| target[row].reverse());
            }
        }
        result
    }

    /// Top and bottom change places.
    pub fn flipped(&self) -> Self {
        let mut result = self.clone();
        for row in 0..self.rows() / 2 {
            result.swap_rows(row, self.rows() - 1 - row);
        }
        result
    }

    /// What leaves by one edge comes back by the opposite one.
    pub fn shifted(&self, down: usize, right: usize) -> Self {
        let parts = |length: usize, shift: usize| {
            let shift = shift % length;
            [(shift, 0, length - shift), (0, length - shift, shift)]
        };
        let mut result = Self::zeros(self.modulus(), self.size());
        for (to_row, from_row, rows) in parts(self.rows(), down) {
            for (to_col, from_col, cols) in parts(self.cols(), right) {
                result.paste((to_row, to_col), self, (from_row, from_col), Size::new(rows, cols));
            }
        }
        result
    }

    /// With the columns of another grid, of as many rows, on the right.
    pub fn augmented(&self, right: &Self) -> Self {
        debug_assert_eq!(self.rows(), right.rows());
        let size = Size::new(self.rows(), self.cols() + right.cols());
        let mut result = Self::zeros(self.modulus(), size);
        result.paste((0, 0), self, (0, 0), self.size());
        result.paste((0, self.cols()), right, (0, 0), right.size());
        result
    }

    pub fn slice(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let size = Size::new(rows.len(), cols.len());
        let mut result = Self::zeros(self.modulus(), size);
        result.paste((0, 0), self, (rows.start, cols.start), size);
        result
    }

    /// Copies a block of the source onto a block of zeros.
    pub(super) fn paste(&mut self, to: Cell, source: &Self, from: Cell, size: Size) {
        debug_assert!(to.1 + size.cols <= self.cols() && from.1 + size.cols <= source.cols());
        let (target_stride, source_stride) = (self.stride(), source.stride());
        let starts = (0..size.rows)
            .map(|row| ((to.0 + row) * target_stride, (from.0 + row) * source_stride));
        match self.packed_mut().zip(source.packed()) {
            Packed::Bits((target, source)) => starts.for_each(|(target_row, source_row)| {
                let (target, source) = (&mut target[target_row..], &source[source_row..]);
                runs::add_bit_run(target, to.1, source, from.1, size.cols);
            }),
            Packed::Words((target, source)) => starts.for_each(|(target_row, source_row)| {
                target[target_row + to.1..][..size.cols]
                    .copy_from_slice(&source[source_row + from.1..][..size.cols]);
            }),
        }
    }
}

fn transpose_bits(target: &mut [u64], source: &[u64], Size { rows, cols }: Size) {
    let (target_stride, source_stride) = (rows.div_ceil(64), cols.div_ceil(64));
    for down in 0..target_stride {
        for across in 0..source_stride {
            let mut block = [0; 64];
            for (word, row) in block.iter_mut().zip(down * 64..rows) {
                *word = source[row * source_stride + across];
            }
            runs::transpose_bits(&mut block);
            for (&word, col) in block.iter().zip(across * 64..cols) {
                target[col * target_stride + down] = word;
            }
        }
    }
}

fn transpose_words(target: &mut [u32], source: &[u32], Size { rows, cols }: Size) {
    /// So many rows are read side by side that whole cache lines are written.
    const BAND: usize = 32;
    for top in (0..rows).step_by(BAND) {
        for col in 0..cols {
            for row in top..rows.min(top + BAND) {
                target[col * rows + row] = source[row * cols + col];
            }
        }
    }
}
