//! Points, which are exact, and always have a decimal form.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

/// More digits than a spreadsheet keeps.
const LONGEST_TYPED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(BigRational);

impl Points {
    /// `number` was written as a decimal.
    pub fn new(number: BigRational) -> Self {
        Self(number)
    }

    /// A number as it is typed in a spreadsheet, with a decimal point or a decimal comma.
    pub fn parse(text: &str) -> Option<Self> {
        let text: String = text.nfkc().collect();
        let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((&text, ""));
        let digits = [whole, decimals].concat();
        if digits.len() > LONGEST_TYPED || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let scale = BigInt::from(10).pow(decimals.len() as u32);
        Some(Self(BigRational::new(digits.parse().ok()?, scale)))
    }

    /// A number that may have a sign before it.
    pub fn parse_signed(text: &str) -> Option<Self> {
        match text.strip_prefix(['-', '−', '–', '－']) {
            Some(rest) => Self::parse(rest.trim_start()).map(Neg::neg),
            None => Self::parse(text.strip_prefix(['+', '＋']).unwrap_or(text).trim_start()),
        }
    }

    /// With `+` before a gain.
    pub fn signed(&self) -> String {
        format!("{}{self}", if self.0.is_positive() { "+" } else { "" })
    }

    pub fn half(&self) -> Self {
        Self(&self.0 / BigInt::from(2))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.filter(|points| !points.is_zero()).map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_integer() {
            return self.0.fmt(f);
        }
        if self.0.is_negative() {
            return write!(f, "-{}", -self.clone());
        }
        // The denominator has no factors but 2 and 5, and fewer of each than it has bits.
        let places = self.0.denom().bits() as usize;
        let scaled = self.0.numer() * BigInt::from(10).pow(places as u32) / self.0.denom();
        let digits = "0".repeat(places) + &scaled.to_string();
        let (whole, decimals) = digits.split_at(digits.len() - places);
        write!(f, "{:0>1}.{}", whole.trim_start_matches('0'), decimals.trim_end_matches('0'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.numer().to_i64().filter(|_| self.0.is_integer()) {
            Some(whole) => whole.serialize(serializer),
            None => self.0.to_f64().serialize(serializer),
        }
    }
}

/// A share of some points, from 0% to 100%.
#[derive(Clone, Debug)]
pub struct Percentage(Points);

impl Percentage {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let number = text.trim().strip_suffix('%').and_then(|it| Points::parse(it.trim_end()));
        let number = number.filter(|number| number.0 <= BigInt::from(100).into());
        number.map(Self).ok_or("write a percentage from 0% to 100%, such as 20%")
    }

    pub fn of(&self, points: &Points) -> Points {
        Points(&points.0 * &self.0.0 / BigInt::from(100))
    }
}

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_stay_exact() {
        let parse = |text| Points::parse(text).unwrap();
        let sum: Points = ["0.1", "0,2", ".05", "10."].map(parse).into_iter().sum();
        assert_eq!([sum.to_string(), parse("0.05").half().to_string()], ["10.35", "0.025"]);
        assert_eq!(["", ".", "-1", "1/2", "1.2.3", "1e3"].map(Points::parse), [const { None }; 6]);
    }
}
