//! Matrices of any size and modulus, as states of the search.
//!
//! Scaling a column by a unit, or adding it to one further right, moves no row's leading entry. So
//! on the way to an echelon form, matrices that differ by such steps share a key. If there is a
//! reduced form, all the echelon forms share its key.

use super::Space;
use super::renumbered::entry_bits;
use crate::algebra::{Grid, Modulus};
use crate::puzzle::rowops::bound::repeated_leads;
use crate::puzzle::rowops::{Form, Operation, Problem};

pub(super) struct Plain {
    modulus: Modulus,

    cols: usize,
    bits: usize,
    /// Empty if the goal is the reduced form, whose columns must stay as they are.
    parts: Vec<Part>,
    /// Entries in reading order.
    here: Vec<u32>,
    /// Each row's leading column, which for a zero row is past the last.
    leads: Vec<usize>,
    // Room to work in, so that a step allocates nothing.
    scratch: Vec<u32>,
    next_leads: Vec<usize>,
    taken: Vec<bool>,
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
            leads: Vec::new(),
            scratch: vec![0; size.area()],
            next_leads: vec![0; size.rows],
            taken: vec![false; size.cols],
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

    /// A lower bound on the way to an echelon form after `operation`, and 0 only at such a form.
    pub fn steps_needed_after(&mut self, operation: Operation) -> usize {
        let (modulus, cols, here) = (self.modulus, self.cols, &self.here);
        self.next_leads.copy_from_slice(&self.leads);
        match operation {
            Operation::Swap(first, second) => self.next_leads.swap(first, second),
            Operation::Scale { .. } => {}
            Operation::Add { target, source, factor } => {
                let (before, added) = (&here[target * cols..][..cols], &here[source * cols..]);
                let sums = before.iter().zip(added);
                self.next_leads[target] = lead(
                    sums.map(|(&entry, &added)| modulus.add(entry, modulus.mul(factor, added))),
                );
            }
        }
        let is_echelon =
            self.next_leads.is_sorted_by(|&upper, &lower| upper < lower || lower == cols);
        if is_echelon { 0 } else { repeated_leads(&self.next_leads, &mut self.taken).max(1) }
    }

    /// The work of [`Self::steps_needed_after`].
    pub fn glance_work(&self) -> u64 {
        (30 + 2 * self.leads.len() + self.cols) as u64
    }

    fn find_leads(&mut self) {
        let rows = self.here.chunks_exact(self.cols);
        self.leads.clear();
        self.leads.extend(rows.map(|row| lead(row.iter().copied())));
    }

    /// Stands at the matrix in the scratch space.
    fn settle(&mut self) {
        self.tidy_columns();
        self.here.copy_from_slice(&self.scratch);
        self.find_leads();
    }
}

impl Space for Plain {
    fn width(&self) -> usize {
        self.here.len().div_ceil(64 / self.bits)
    }

    fn work(&self) -> u64 {
        (self.here.len() * (2 + self.parts.len() * (4 + self.cols / 2)) + 4 * self.cols + 20) as u64
    }

    fn visit(&mut self, matrix: &Grid) {
        self.scratch = matrix.entries().collect();
        self.settle();
    }

    fn visit_key(&mut self, key: &[u64]) {
        unpack(key, self.bits, &mut self.here);
        self.find_leads();
    }

    fn step(&mut self, operation: Operation) {
        self.apply(operation);
        self.settle();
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
        repeated_leads(&self.leads, &mut vec![false; self.cols]) == 0
    }
}

fn lead(row: impl Iterator<Item = u32>) -> usize {
    row.take_while(|&entry| entry == 0).count()
}

fn unpack(key: &[u64], bits: usize, entries: &mut [u32]) {
    for (word, entries) in key.iter().zip(entries.chunks_mut(64 / bits)) {
        for (place, entry) in entries.iter_mut().enumerate() {
            *entry = (word >> (place * bits) & ((1 << bits) - 1)) as u32;
        }
    }
}
