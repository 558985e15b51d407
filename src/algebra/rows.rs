//! Row operations, and recognising the echelon forms that they lead to.

use super::{Grid, Packed, Size, runs};

impl Grid {
    pub fn swap_rows(&mut self, first: usize, second: usize) {
        if first == second {
            return;
        }
        let stride = self.stride();
        match self.packed_mut() {
            Packed::Bits(bits) => {
                let [first, second] = two_rows(bits, stride, [first, second]);
                first.swap_with_slice(second);
            }
            Packed::Words(words) => {
                let [first, second] = two_rows(words, stride, [first, second]);
                first.swap_with_slice(second);
            }
        }
    }

    pub fn scale_row(&mut self, row: usize, factor: u32) {
        let (modulus, stride) = (self.modulus(), self.stride());
        let span = row * stride..(row + 1) * stride;
        match (self.packed_mut(), factor % modulus.get()) {
            (_, 1) => {}
            (Packed::Bits(bits), _) => bits[span].fill(0),
            (Packed::Words(words), factor) => runs::scale(modulus, &mut words[span], factor),
        }
    }

    /// Adds `factor` times the source row to the target row.
    pub fn add_row(&mut self, target: usize, source: usize, factor: u32) {
        let factor = factor % self.modulus().get();
        if target == source {
            self.scale_row(target, factor + 1);
        } else {
            self.add_row_from(0, target, source, factor);
        }
    }

    /// As `add_row`, for another row that is 0 before column `start`.
    pub(super) fn add_row_from(&mut self, start: usize, target: usize, source: usize, factor: u32) {
        let (modulus, stride) = (self.modulus(), self.stride());
        match self.packed_mut() {
            Packed::Bits(bits) => {
                let [target, source] = two_rows(bits, stride, [target, source]);
                runs::add_bits(&mut target[start / 64..], &source[start / 64..], factor);
            }
            Packed::Words(words) => {
                let [target, source] = two_rows(words, stride, [target, source]);
                runs::add_multiple(modulus, &mut target[start..], &source[start..], factor);
            }
        }
    }

    /// The column of the row's first entry that is not 0.
    pub fn leading_column(&self, row: usize) -> Option<usize> {
        self.next_column(row, 0)
    }

    /// The first column from `start` on in which the row is not 0.
    pub(super) fn next_column(&self, row: usize, start: usize) -> Option<usize> {
        let span = row * self.stride()..(row + 1) * self.stride();
        match self.packed() {
            Packed::Bits(bits) => {
                let mut mask = u64::MAX << (start % 64);
                bits[span].iter().enumerate().skip(start / 64).find_map(|(index, word)| {
                    let word = word & std::mem::replace(&mut mask, u64::MAX);
                    (word != 0).then(|| index * 64 + word.trailing_zeros() as usize)
                })
            }
            Packed::Words(words) => {
                words[span][start..].iter().position(|&entry| entry != 0).map(|col| start + col)
            }
        }
    }

    pub(super) fn nonzero_columns(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.leading_column(row), move |col| self.next_column(row, col + 1))
    }

    /// The row and column of each leading entry of an echelon form.
    pub(super) fn leading_cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.rows()).scan(0, |col, row| {
            *col = self.next_column(row, *col)?;
            Some((row, *col))
        })
    }

    /// Whether each row starts to the right of the one above, with rows of zeros last.
    pub fn is_echelon(&self) -> bool {
        let starts = (0..self.rows()).map(|row| self.leading_column(row).unwrap_or(usize::MAX));
        starts.is_sorted_by(|above, below| above < below || *below == usize::MAX)
    }

    /// Whether it is in echelon form, and each leading entry is 1 and alone in its column.
    pub fn is_reduced(&self) -> bool {
        if !self.is_echelon() || self.leading_cells().any(|(row, col)| self.get(row, col) != 1) {
            return false;
        }
        let mut pivots = Self::zeros(self.modulus(), Size::new(1, self.cols()));
        self.leading_cells().for_each(|(_, col)| pivots.set(0, col, 1));
        self.hadamard(&pivots.tiled(self.rows(), 1)).weight() == pivots.weight()
    }
}

fn two_rows<T>(stored: &mut [T], stride: usize, rows: [usize; 2]) -> [&mut [T]; 2] {
    let spans = rows.map(|row| row * stride..(row + 1) * stride);
    stored.get_disjoint_mut(spans).expect("two different rows of the grid")
}
