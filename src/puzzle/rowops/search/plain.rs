//! Matrices of any size and modulus, as states of the search.
//!
//! Scaling a column by a unit, or adding it to one further right, moves no row's leading entry. So
//! on the way to an echelon form, matrices that differ by such steps share a key. If there is a
//! reduced form, all the echelon forms share its key.

use super::Space;
use super::renumbered::entry_bits;
use crate::algebra::{Grid, Modulus};
use crate::puzzle::rowops::{Form, Operation, Problem};

pub(super) struct Plain {
    modulus: Modulus,

    cols: usize,
    bits: usize,
    /// Empty if the goal is the reduced form, whose columns must stay as they are.
    parts: Vec<Part>,
    /// Entries in reading order.
    here: Vec<u32>,
    scratch: Vec<u32>,
}

/// A prime power of the modulus. Columns are tidied mod each, since only there must a column that
/// can become a pivot's have a unit in it.
struct Part {
    power: Modulus,
    /// 1 mod this power, and 0 mod the others.
    selector: u32,
}

impl Plain {
    pub fn new(problem: &Problem) -> Self {
        let (modulus, size) = (problem.modulus(), problem.core.size());
        let factors = if problem.form == Form::Echelon { modulus.factors() } else { Vec::new() };
        let part = |(prime, exponent): (u32, u32)| {
            let power = Modulus::new(prime.pow(exponent)).expect("a prime is at least 2");
            let others = modulus.get() / power.get();
            let inverse = power.inverse(others % power.get()).expect("the powers are coprime");
            Part { power, selector: others * inverse }
        };
        Self {
            modulus,

            cols: size.cols,
            bits: entry_bits(modulus) as usize,
            parts: factors.into_iter().map(part).collect(),
            here: vec![0; size.area()],
            scratch: vec![0; size.area()],
        }
    }

    fn apply(&mut self, operation: Operation) {
        let (modulus, cols, here) = (self.modulus, self.cols, &self.here);
        self.scratch.copy_from_slice(here);
        for col in 0..cols {
            let at = |row: usize| row * cols + col;
            match operation {
                Operation::Swap(first, second) => self.scratch.swap(at(first), at(second)),
                Operation::Scale { row, factor } => {
                    self.scratch[at(row)] = modulus.mul(factor, here[at(row)]);
                }
                Operation::Add { target, source, factor } => {
                    let added = modulus.mul(factor, here[at(source)]);
                    self.scratch[at(target)] = modulus.add(here[at(target)], added);
                }
            }
        }
    }

    /// Makes the first unit of each column 1, and the entries to the right of it 0.
    fn tidy_columns(&mut self) {
        let (modulus, cols) = (self.modulus, self.cols);
        for (Part { power, selector }, col) in
            self.parts.iter().flat_map(|part| (0..cols).map(move |col| (part, col)))
        {
            let unit = self.scratch.chunks_exact(cols).enumerate().find_map(|(row, entries)| {
                let inverse = match entries[col] {
                    0 => None,
                    1 => Some(1),
                    entry => power.inverse(entry % power.get()),
                };
                Some((row, inverse?))
            });
            let Some((pivot, inverse)) = unit else { continue };
            if inverse != 1 {
                let factor = modulus.add(1, modulus.mul(*selector, inverse - 1));
                for row in self.scratch.chunks_exact_mut(cols) {
                    row[col] = modulus.mul(row[col], factor);
                }
            }
            for later in col + 1..cols {
                let entry = self.scratch[pivot * cols + later];
                if entry != 0 {
                    let factor = modulus.mul(*selector, entry);
                    for row in self.scratch.chunks_exact_mut(cols) {
                        row[later] = modulus.sub(row[later], modulus.mul(factor, row[col]));
                    }
                }
            }
        }
    }

    /// Each row's leading column, which for a zero row is past the last.
    fn leads(&self, entries: &[u32]) -> impl Iterator<Item = usize> {
        let lead = |row: &[u32]| row.iter().take_while(|&&entry| entry == 0).count();
        entries.chunks_exact(self.cols).map(lead)
    }
}

impl Space for Plain {
    fn width(&self) -> usize {
        self.here.len().div_ceil(64 / self.bits)
    }

    fn work(&self) -> u64 {
        (self.here.len() * (2 + self.parts.len() * (8 + self.cols)) + 4 * self.cols + 20) as u64
    }

    fn visit(&mut self, matrix: &Grid) {
        self.scratch = matrix.entries().collect();
        self.tidy_columns();
        self.here.copy_from_slice(&self.scratch);
    }

    fn visit_key(&mut self, key: &[u64]) {
        unpack(key, self.bits, &mut self.here);
    }

    fn step(&mut self, operation: Operation) {
        self.apply(operation);
        self.tidy_columns();
        self.here.copy_from_slice(&self.scratch);
    }

    fn key_after(&mut self, operation: Operation, key: &mut [u64]) -> u64 {
        self.apply(operation);
        self.tidy_columns();
        for (word, entries) in key.iter_mut().zip(self.scratch.chunks(64 / self.bits)) {
            *word = entries.iter().rfold(0, |word, &entry| word << self.bits | u64::from(entry));
        }
        0
    }

    fn may_need_no_addition(&self) -> bool {
        let mut taken = vec![false; self.cols];
        let mut leads = self.leads(&self.here).filter(|&lead| lead < self.cols);
        leads.all(|lead| !std::mem::replace(&mut taken[lead], true))
    }

    fn is_goal(&mut self, key: &[u64]) -> bool {
        unpack(key, self.bits, &mut self.scratch);
        self.leads(&self.scratch).is_sorted_by(|&upper, &lower| upper < lower || lower == self.cols)
    }
}

fn unpack(key: &[u64], bits: usize, entries: &mut [u32]) {
    for (word, entries) in key.iter().zip(entries.chunks_mut(64 / bits)) {
        for (place, entry) in entries.iter_mut().enumerate() {
            *entry = (word >> (place * bits) & ((1 << bits) - 1)) as u32;
        }
    }
}
