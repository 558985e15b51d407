//! Gives the grammar's flat list of operators and operands its precedence.

use super::lettered::stranger;
use super::{Reader, Reading, seek, take};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::MAX_NESTING;
use crate::syntax::grammar::{Pair, Pairs, Rule};
use crate::syntax::mistake::too_deep;
use crate::syntax::tree::{Clause, Expr, ExprKind, Generator, Operator, Spanned};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Lowest,
    Or,
    And,
    Comparison,
    Range,
    Sum,
    Product,
    Power,
}

fn infix(rule: Rule) -> Option<(Operator, Level)> {
    Some(match rule {
        Rule::kw_or => (Operator::Or, Level::Or),
        Rule::kw_and => (Operator::And, Level::And),
        Rule::equal => (Operator::Equal, Level::Comparison),
        Rule::not_equal => (Operator::NotEqual, Level::Comparison),
        Rule::less => (Operator::Less, Level::Comparison),
        Rule::less_or_equal => (Operator::LessOrEqual, Level::Comparison),
        Rule::greater => (Operator::Greater, Level::Comparison),
        Rule::greater_or_equal => (Operator::GreaterOrEqual, Level::Comparison),
        Rule::kw_in => (Operator::In, Level::Comparison),
        Rule::range => (Operator::Range, Level::Range),
        Rule::plus => (Operator::Add, Level::Sum),
        Rule::minus => (Operator::Subtract, Level::Sum),
        Rule::times => (Operator::Multiply, Level::Product),
        Rule::divide => (Operator::Divide, Level::Product),
        Rule::remainder => (Operator::Remainder, Level::Product),
        Rule::power => (Operator::Power, Level::Power),
        _ => return None,
    })
}

fn next_infix(parts: &Pairs) -> Option<(Operator, Level)> {
    infix(parts.peek()?.as_rule())
}

fn deeper(depth: usize, span: Span) -> Reading<usize> {
    if depth < MAX_NESTING { Ok(depth + 1) } else { Err(too_deep(span).into()) }
}

impl Reader<'_> {
    pub(super) fn expression(self, pair: Pair) -> Reading<Expr> {
        self.nested_expression(pair, 0)
    }

    pub(super) fn nested_expression(self, pair: Pair, depth: usize) -> Reading<Expr> {
        self.tighter_than(Level::Lowest, &mut pair.into_inner(), depth)
    }

    /// An operand, and whatever operators that bind tighter than `floor` join to it.
    fn tighter_than(self, floor: Level, parts: &mut Pairs, depth: usize) -> Reading<Expr> {
        let mut first = self.operand(parts, depth)?;
        while let Some((_, level)) = next_infix(parts).filter(|&(_, level)| level > floor) {
            let (mut links, mut span) = (Vec::with_capacity(1), first.span);
            while let Some((value, _)) = next_infix(parts).filter(|&(_, next)| next == level) {
                let operator = Spanned { value, span: self.span(&take(parts)) };
                let operand = match level {
                    Level::Comparison if !links.is_empty() => return Err(chained(operator.span)),
                    Level::Power => {
                        self.tighter_than(Level::Product, parts, deeper(depth, operator.span)?)?
                    }
                    _ => self.tighter_than(level, parts, depth)?,
                };
                span = span.to(operand.span);
                links.push((operator, operand));
            }
            first = Expr { span, kind: ExprKind::Chain(Box::new(first), links) };
        }
        Ok(first)
    }

    pub(super) fn operand(self, parts: &mut Pairs, depth: usize) -> Reading<Expr> {
        let pair = take(parts);
        let mut span = self.span(&pair);
        let mut prefixed = |floor| -> Reading<Box<Expr>> {
            let inner = self.tighter_than(floor, parts, deeper(depth, span)?)?;
            span = span.to(inner.span);
            Ok(Box::new(inner))
        };
        let kind = match pair.as_rule() {
            Rule::minus => ExprKind::Negate(prefixed(Level::Product)?),
            Rule::kw_not => ExprKind::Not(prefixed(Level::And)?),
            Rule::number => ExprKind::Number(self.number(&pair)?),
            Rule::grid
                if let Some(stranger) = stranger(self.source, &pair, self.symbols)
                    && let Some(other) = stranger.reread() =>
            {
                let reader = Reader { source: stranger.source, ..self };
                return reader.operand(&mut Pairs::single(other), depth);
            }
            Rule::grid => ExprKind::Grid(self.grid(pair)?),
            Rule::blocks => ExprKind::Blocks(self.blocks(pair, deeper(depth, span)?)?),
            Rule::name => ExprKind::Name(self.name(&pair).value),
            Rule::cell => ExprKind::Cell(self.cell(pair)?),
            Rule::call => self.call(pair, depth)?,
            Rule::parenthesized => {
                let depth = deeper(depth, Span::new(span.start, span.start + 1))?;
                let inner = seek(&mut pair.into_inner(), Rule::expression);
                ExprKind::Parenthesized(Box::new(self.nested_expression(inner, depth)?))
            }
            truth => ExprKind::Truth(truth == Rule::kw_true),
        };
        Ok(Expr { span, kind })
    }

    fn call(self, pair: Pair, depth: usize) -> Reading<ExprKind> {
        let mut parts = pair.into_inner();
        let name = self.name(&take(&mut parts));
        let depth = deeper(depth, self.span(&take(&mut parts)))?;
        let mut arguments = Vec::new();
        let mut clauses = Vec::new();
        let (mut end, mut clause_depth) = (Span::default(), depth);
        for part in parts {
            match part.as_rule() {
                Rule::expression => arguments.push(self.nested_expression(part, depth)?),
                Rule::for_clause | Rule::if_clause | Rule::with_clause => {
                    end = self.tight_span(&part);
                    clause_depth = deeper(clause_depth, end)?;
                    clauses.push(self.clause(part, clause_depth)?);
                }
                _ => {}
            }
        }
        if !clauses.is_empty() {
            let value = arguments.remove(0);
            let span = value.span.to(end);
            let kind = ExprKind::Generator(Box::new(Generator { value, clauses }));
            arguments.push(Expr { span, kind });
        }
        Ok(ExprKind::Call(name, arguments))
    }

    fn clause(self, pair: Pair, depth: usize) -> Reading<Clause> {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        let first = parts.nth(1).expect("a clause goes on after its keyword");
        Ok(match rule {
            Rule::for_clause => {
                let set = self.nested_expression(seek(&mut parts, Rule::expression), depth)?;
                Clause::For(self.name(&first), set)
            }
            Rule::if_clause => Clause::If(self.nested_expression(first, depth)?),
            _ => {
                let (span, rule, mut parts) =
                    (self.tight_span(&first), first.as_rule(), first.into_inner());
                parts.next();
                Clause::With(Spanned { value: self.setting(rule, parts, depth)?, span })
            }
        })
    }
}

fn chained(operator: Span) -> Box<Diagnostic> {
    Diagnostic::new(Code::Syntax, operator, "comparisons cannot be chained")
        .with_hint("join two comparisons with `and`, as in `a < b and b < c`")
        .into()
}
