//! Counts the presses of a pattern plus some chosen rows mod 2, without building it.

use multiversion::multiversion;

use crate::algebra::{Grid, Packed};

/// One table holds every sum of this many rows.
const TABLE_BITS: usize = 4;
const TABLE: usize = 1 << TABLE_BITS;
/// This many words are added up at a time, in registers.
const RUN: usize = 16;

pub struct Counter {
    /// For each run of words, its tables. The first has the pattern added to every entry.
    tables: Vec<[[u64; RUN]; TABLE]>,
    tables_per_run: usize,
}

impl Counter {
    pub fn new(pattern: &Grid, rows: &[Grid]) -> Self {
        let run = |grid: &Grid, start: usize| -> [u64; RUN] {
            let Packed::Bits(words) = grid.packed() else { unreachable!("the modulus is 2") };
            std::array::from_fn(|at| words.get(start + at).copied().unwrap_or(0))
        };
        let mut tables = Vec::new();
        for start in (0..pattern.stride()).step_by(RUN) {
            for (index, rows) in rows.chunks(TABLE_BITS).enumerate() {
                let mut table = [if index == 0 { run(pattern, start) } else { [0; RUN] }; TABLE];
                for (bit, row) in rows.iter().enumerate() {
                    let row = run(row, start);
                    for below in 0..1 << bit {
                        table[1 << bit | below] = plus(table[below], &row);
                    }
                }
                tables.push(table);
            }
        }
        Self { tables, tables_per_run: rows.len().div_ceil(TABLE_BITS) }
    }

    /// The work of one count.
    pub fn work(&self) -> u64 {
        10 + 2 * (self.tables.len() + 2 * self.tables.len() / self.tables_per_run) as u64
    }

    pub fn presses(&self, choice: u128) -> u64 {
        presses(self, choice)
    }
}

#[inline(always)]
fn plus(one: [u64; RUN], other: &[u64; RUN]) -> [u64; RUN] {
    std::array::from_fn(|at| one[at] ^ other[at])
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn presses(counter: &Counter, choice: u128) -> u64 {
    let mut presses = 0;
    for tables in counter.tables.chunks_exact(counter.tables_per_run) {
        let (mut sum, mut rest) = ([0; RUN], choice);
        for table in tables {
            sum = plus(sum, &table[rest as usize % TABLE]);
            rest >>= TABLE_BITS;
        }
        for word in sum {
            presses += u64::from(word.count_ones());
        }
    }
    presses
}
