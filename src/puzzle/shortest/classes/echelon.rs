//! Elimination mod 2 on vectors of up to 128 bits, which remembers how each row was made.

/// The numbers of the bits that are set.
pub fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The sum of the vectors whose numbers are set in `chosen`.
pub fn sum_of(vectors: &[u128], chosen: u128) -> u128 {
    ones(chosen).fold(0, |sum, index| sum ^ vectors[index])
}

#[derive(Clone, Copy)]
struct Row {
    /// The one bit that this row has and no other.
    pivot: u128,
    vector: u128,
    /// The sum of the tags of the vectors that add up to this row.
    tag: u128,
}

/// A reduced echelon form. Read as equations, a row's dot product with the unknown is the parity
/// of the given bits that its tag names.
#[derive(Clone, Default)]
pub struct Echelon {
    rows: Vec<Row>,
}

impl Echelon {
    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// Adds a vector. If it is a sum of earlier ones, this gives the sum of their tags instead.
    pub fn insert(&mut self, vector: u128, tag: u128) -> Option<u128> {
        let (mut rest, mut sum) = (vector, 0);
        for row in &self.rows {
            let mask = 0_u128.wrapping_sub(u128::from(vector & row.pivot != 0));
            rest ^= row.vector & mask;
            sum ^= row.tag & mask;
        }
        if rest == 0 {
            return Some(sum);
        }
        let new = Row { pivot: 1 << rest.trailing_zeros(), vector: rest, tag: sum ^ tag };
        for row in self.rows.iter_mut().filter(|row| row.vector & new.pivot != 0) {
            row.vector ^= new.vector;
            row.tag ^= new.tag;
        }
        self.rows.push(new);
        None
    }

    /// A solution of the equations when only this one of the given bits is set.
    pub fn solution(&self, given: usize) -> u128 {
        self.pivots_where(|row| row.tag >> given & 1 == 1)
    }

    /// A basis of the unknowns of `bits` bits whose dot product with every row is 0.
    pub fn kernel(&self, bits: usize) -> Vec<u128> {
        let pivots = self.pivots_where(|_| true);
        let free = (0..bits).map(|bit| 1 << bit).filter(|bit| bit & pivots == 0);
        free.map(|bit| bit | self.pivots_where(|row| row.vector & bit != 0)).collect()
    }

    fn pivots_where(&self, holds: impl Fn(&Row) -> bool) -> u128 {
        self.rows.iter().filter(|row| holds(row)).fold(0, |sum, row| sum | row.pivot)
    }
}

/// The dot product of `vector` with each of `rows`, as the bits of a number.
pub fn dots(rows: &[u128], vector: u128) -> u64 {
    rows.iter().rev().fold(0, |bits, row| bits << 1 | u64::from((row & vector).count_ones() & 1))
}
