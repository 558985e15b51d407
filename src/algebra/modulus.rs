//! The modulus, and arithmetic on single residues.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// The m of Z_m, from 2 to 2^32 − 1. Residues are plain `u32`s below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus(u32);

impl Modulus {
    pub const TWO: Self = Self(2);

    pub fn new(m: u32) -> Option<Self> {
        (m >= 2).then_some(Self(m))
    }

    pub fn get(self) -> u32 {
        self.0
    }

    pub fn reduce(self, n: i64) -> u32 {
        n.rem_euclid(i64::from(self.0)) as u32
    }

    pub fn reduce_big(self, n: &BigInt) -> u32 {
        n.mod_floor(&BigInt::from(self.0)).to_u32().expect("a remainder is below the modulus")
    }

    /// The numerator times the inverse of the denominator, if that has one.
    pub fn reduce_fraction(self, numerator: &BigInt, denominator: &BigInt) -> Option<u32> {
        Some(self.mul(self.reduce_big(numerator), self.inverse(self.reduce_big(denominator))?))
    }

    pub fn add(self, a: u32, b: u32) -> u32 {
        let gap = self.0 - b;
        if a >= gap { a - gap } else { a + b }
    }

    pub fn sub(self, a: u32, b: u32) -> u32 {
        if a >= b { a - b } else { a + (self.0 - b) }
    }

    pub fn neg(self, a: u32) -> u32 {
        self.sub(0, a)
    }

    pub fn mul(self, a: u32, b: u32) -> u32 {
        (u64::from(a) * u64::from(b) % u64::from(self.0)) as u32
    }

    pub fn is_unit(self, a: u32) -> bool {
        a.gcd(&self.0) == 1
    }

    pub fn inverse(self, a: u32) -> Option<u32> {
        let bezout = i64::from(a).extended_gcd(&i64::from(self.0));
        (bezout.gcd == 1).then(|| self.reduce(bezout.x))
    }

    /// Each prime factor with its exponent, smallest first.
    pub fn factors(self) -> Vec<(u32, u32)> {
        let mut factors = Vec::new();
        let mut rest = self.0;
        let mut prime = 2;
        while prime <= rest / prime {
            let mut exponent = 0;
            while rest.is_multiple_of(prime) {
                rest /= prime;
                exponent += 1;
            }
            if exponent > 0 {
                factors.push((prime, exponent));
            }
            prime += 1;
        }
        if rest > 1 {
            factors.push((rest, 1));
        }
        factors
    }

    pub fn is_prime(self) -> bool {
        self.factors() == [(self.0, 1)]
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
