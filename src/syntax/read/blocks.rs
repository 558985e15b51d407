//! Grids that have names or expressions among their entries.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::grid::{has_leading_zero, second_bar};
use super::{Reader, Reading, take};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::tree::{BlockRow, Blocks, Expr, ExprKind, Numeral, Operator, Spanned};

impl Reader<'_> {
    pub(super) fn blocks(self, pair: Pair, depth: usize) -> Reading<Blocks> {
        let mut blocks = Blocks { entries: Vec::new(), rows: Vec::new(), holes: Vec::new() };
        for parts in pair.into_inner().filter(|part| part.as_rule() == Rule::block_row) {
            let mut row = BlockRow { length: 0, bar: None };
            for part in parts.into_inner() {
                match part.as_rule() {
                    Rule::bar if row.bar.is_some() => return Err(second_bar(self.span(&part))),
                    Rule::bar => row.bar = Some(row.length),
                    Rule::block if part.as_str() == "_" => {
                        let kind = ExprKind::Number(BigRational::zero());
                        blocks.holes.push(blocks.entries.len());
                        blocks.entries.push(Expr { span: self.span(&part), kind });
                        row.length += 1;
                    }
                    Rule::block => {
                        blocks.entries.push(self.block(part, depth)?);
                        row.length += 1;
                    }
                    _ => {}
                }
            }
            blocks.rows.push(row);
        }
        Ok(blocks)
    }

    fn block(self, pair: Pair, depth: usize) -> Reading<Expr> {
        let (span, first) = (self.span(&pair), take(&mut pair.clone().into_inner()));
        if first.as_rule() != Rule::number_entry {
            return self.operand(&mut pair.into_inner(), depth);
        }
        if has_leading_zero(first.as_str()) {
            let message = "these digits would be read as one number here";
            let error = Diagnostic::new(Code::PackedRow, span, message);
            return Err(error.with_hint("put spaces between the entries, as in `[0 1 k]`").into());
        }
        let number = |number: BigRational| Expr { span, kind: ExprKind::Number(number) };
        let (numerator, denominator) = match self.numeral(&first)? {
            Numeral::Small(integer) => return Ok(number(BigInt::from(integer).into())),
            Numeral::Ratio(ratio) => *ratio,
        };
        if !denominator.is_zero() {
            return Ok(number(BigRational::new(numerator, denominator)));
        }
        // It is refused when it is worked out, as any division by zero is.
        let division = (Spanned { value: Operator::Divide, span }, number(denominator.into()));
        Ok(Expr { span, kind: ExprKind::Chain(Box::new(number(numerator.into())), vec![division]) })
    }
}
