//! An affine map mod 2, as one table for each byte of its argument.

use std::ops::BitXor;

pub struct Affine<T> {
    constant: T,
    tables: Vec<[T; 256]>,
}

impl<T: Copy + Default + BitXor<Output = T>> Affine<T> {
    /// Tabulates `map`, which must be affine, on arguments of so many bits.
    pub fn new(bits: usize, map: impl Fn(u64) -> T) -> Self {
        let constant = map(0);
        let mut tables = vec![[T::default(); 256]; bits.div_ceil(8)];
        for bit in 0..bits {
            let (table, step, image) = (&mut tables[bit / 8], 1 << (bit % 8), map(1 << bit));
            for below in 0..step {
                table[step + below] = table[below] ^ image ^ constant;
            }
        }
        Self { constant, tables }
    }

    pub fn at(&self, argument: u64) -> T {
        let parts = self.tables.iter().zip(argument.to_le_bytes());
        parts.fold(self.constant, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}
