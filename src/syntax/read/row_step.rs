//! Row operations, in each of the ways that textbooks write them.

use num_bigint::BigInt;

use super::literal::ratio;
use super::{Reader, Reading, seek, take};
use crate::syntax::grammar::{Pair, Pairs, Rule};
use crate::syntax::tree::{Numeral, RowRef, RowStep, Spanned, Term};

impl Reader<'_> {
    pub(super) fn row_step(self, pair: Pair) -> Reading<RowStep> {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        if rule == Rule::rewrite {
            return self.rewrite(parts);
        }
        let row = self.next_row(&mut parts)?;
        Ok(match rule {
            Rule::swap => RowStep::Swap(row, self.next_row(&mut parts)?),
            Rule::scaling => RowStep::Scale(row, self.factor(parts, 1)?),
            _ => {
                let sign = if take(&mut parts).as_rule() == Rule::minus_assign { -1 } else { 1 };
                RowStep::Add(row, self.terms(seek(&mut parts, Rule::sum), sign)?)
            }
        })
    }

    /// The side that is a bare row changes. If both are, it is the one that the arrow points at.
    fn rewrite(self, mut parts: Pairs) -> Reading<RowStep> {
        let left = seek(&mut parts, Rule::sum);
        let mut parts =
            parts.filter(|part| !matches!(part.as_rule(), Rule::open_round | Rule::close_round));
        let (Some(arrow), Some(right)) = (parts.next(), parts.next()) else {
            return Ok(RowStep::Untargeted(self.terms(left, 1)?));
        };
        let (head, tail) = match arrow.as_rule() {
            Rule::right_arrow => (right, left),
            _ => (left, right),
        };
        Ok(match (bare_row(&head), bare_row(&tail)) {
            (Some(row), _) => RowStep::Assign(self.row(&row)?, self.terms(tail, 1)?),
            (None, Some(row)) => RowStep::Assign(self.row(&row)?, self.terms(head, 1)?),
            (None, None) => RowStep::Untargeted(self.terms(tail, 1)?),
        })
    }

    fn row(self, pair: &Pair) -> Reading<RowRef> {
        Ok(Spanned { value: self.natural(pair)?, span: self.span(pair) })
    }

    fn next_row(self, parts: &mut Pairs) -> Reading<RowRef> {
        self.row(&seek(parts, Rule::row))
    }

    fn terms(self, sum: Pair, sign: i64) -> Reading<Vec<Term>> {
        sum.into_inner()
            .map(|term| {
                let mut parts = term.into_inner();
                Ok(Term {
                    factor: self.factor(parts.clone(), sign)?,
                    row: self.next_row(&mut parts)?,
                })
            })
            .collect()
    }

    /// The product of the signs and numbers among `parts`. Nothing is cancelled, since `2 R1/2` has
    /// no value mod 4.
    fn factor(self, parts: Pairs, sign: i64) -> Reading<Numeral> {
        let (mut numerator, mut denominator) = (BigInt::from(sign), BigInt::from(1));
        let mut divides = false;
        for part in parts {
            match part.as_rule() {
                Rule::minus => numerator = -numerator,
                Rule::divide | Rule::divide_assign => divides = true,
                Rule::numeral | Rule::number | Rule::last_number => {
                    let (above, below) = match self.numeral(&part)? {
                        Numeral::Small(small) => (small.into(), 1.into()),
                        Numeral::Ratio(ratio) => *ratio,
                    };
                    let (above, below) = if divides { (below, above) } else { (above, below) };
                    numerator *= above;
                    denominator *= below;
                }
                _ => {}
            }
        }
        Ok(ratio((numerator, denominator)))
    }
}

fn bare_row<'a>(sum: &Pair<'a>) -> Option<Pair<'a>> {
    let only_part =
        |pair: Pair<'a>| Some(pair.into_inner()).filter(|parts| parts.len() == 1)?.next();
    only_part(only_part(sum.clone())?)
}
