//! Expressions.

use num_rational::BigRational;

use super::{CellRef, GridLiteral, Name, Setting, Spanned};
use crate::diagnostic::Span;

/// Its depth is bounded by the limit on nesting, so it is safe to walk by recursion.
#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An integer or a decimal, without a sign. Among [`Blocks`], any number.
    Number(BigRational),
    Truth(bool),
    Grid(GridLiteral),
    /// A grid with a name or an expression among its entries, such as `[1 k]` or `[A | b]`.
    Blocks(Blocks),
    /// A declared name, a function without its parentheses, a move's label, or `r2c3`.
    Name(String),
    /// `(2, 3)`, which means something only where a move is wanted.
    Cell(CellRef),
    Call(Name, Vec<Expr>),
    Parenthesized(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied from the left. A list keeps a long sum shallow.
    /// A comparison or a power has one link; `a^b^c` nests to the right.
    Chain(Box<Expr>, Vec<(Spanned<Operator>, Expr)>),
    /// It stands only as the one argument of a call.
    Generator(Box<Generator>),
}

#[derive(Clone, Debug)]
pub struct Blocks {
    /// In reading order.
    pub entries: Vec<Expr>,
    pub rows: Vec<BlockRow>,
    /// The places among the entries of those that are holes. Each is a 0 there.
    pub holes: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct BlockRow {
    /// How many entries it has, which is at least one.
    pub length: usize,
    /// How many of them stand left of the bar.
    pub bar: Option<usize>,
}

impl Blocks {
    /// The entries of each row, with the place of its bar.
    pub fn rows(&self) -> impl Iterator<Item = (&[Expr], Option<usize>)> {
        let mut rest = &self.entries[..];
        self.rows.iter().filter_map(move |row| Some((rest.split_off(..row.length)?, row.bar)))
    }
}

/// `E for NAME in S`, with any more clauses. The first clause is always a `for`.
#[derive(Clone, Debug)]
pub struct Generator {
    pub value: Expr,
    pub clauses: Vec<Clause>,
}

/// Each holds for the clauses after it, and for the generator's expression.
#[derive(Clone, Debug)]
pub enum Clause {
    For(Name, Expr),
    If(Expr),
    With(Spanned<Setting>),
}

impl Clause {
    pub fn expressions(&self) -> &[Expr] {
        match self {
            Self::For(_, expr) | Self::If(expr) => std::slice::from_ref(expr),
            Self::With(setting) => setting.value.expressions(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl Operator {
    pub fn gives_truth(self) -> bool {
        use Operator::{Add, Divide, Multiply, Power, Range, Remainder, Subtract};
        !matches!(self, Range | Add | Subtract | Multiply | Divide | Remainder | Power)
    }
}

impl Expr {
    /// Visits this expression and all within it, each before its parts, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.parts().for_each(|part| part.walk(visit));
    }

    /// The expressions directly within it, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        let (first, links, clauses): (&[Expr], &[_], &[Clause]) = match &self.kind {
            ExprKind::Call(_, arguments) => (arguments, &[], &[]),
            ExprKind::Blocks(blocks) => (&blocks.entries, &[], &[]),
            ExprKind::Parenthesized(inner) | ExprKind::Negate(inner) | ExprKind::Not(inner) => {
                (std::slice::from_ref(inner), &[], &[])
            }
            ExprKind::Chain(first, links) => (std::slice::from_ref(first), links, &[]),
            ExprKind::Generator(it) => (std::slice::from_ref(&it.value), &[], &it.clauses),
            _ => (&[], &[], &[]),
        };
        let linked = links.iter().map(|(_, part)| part);
        first.iter().chain(linked).chain(clauses.iter().flat_map(Clause::expressions))
    }

    /// The arguments, if it is a call.
    pub fn arguments(&self) -> &[Expr] {
        if let ExprKind::Call(_, arguments) = &self.kind { arguments } else { &[] }
    }

    /// The generator that it is a call of, as in `all(… for …)`.
    pub fn generator(&self) -> Option<&Generator> {
        match self.arguments() {
            [Expr { kind: ExprKind::Generator(generator), .. }] => Some(generator),
            _ => None,
        }
    }

    /// The name that it is or calls, with its place.
    pub fn name(&self) -> Option<(&str, Span)> {
        match &self.kind {
            ExprKind::Name(name) => Some((name, self.span)),
            ExprKind::Call(name, _) => Some((&name.value, name.span)),
            _ => None,
        }
    }

    /// Whether it, or any expression within it, passes a test.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found = found || test(part));
        found
    }

    /// The other side, if this is `name == …` or `… == name`.
    pub fn equated_with(&self, name: &str) -> Option<&Expr> {
        let ExprKind::Chain(left, links) = &self.without_parentheses().kind else { return None };
        let [(Spanned { value: Operator::Equal, .. }, right)] = &links[..] else { return None };
        let is_name = |side: &Expr| matches!(&side.kind, ExprKind::Name(found) if found == name);
        if is_name(left) { Some(right) } else { is_name(right).then_some(left) }
    }

    pub fn without_parentheses(&self) -> &Expr {
        match &self.kind {
            ExprKind::Parenthesized(inner) => inner.without_parentheses(),
            _ => self,
        }
    }
}

/// Whether it could stand in a task's braces as it is.
pub fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Grid(_) => true,
        ExprKind::Negate(inner) | ExprKind::Parenthesized(inner) => is_literal(inner),
        ExprKind::Chain(first, links) => matches!(&links[..], [(operator, second)]
            if operator.value == Operator::Divide
                && is_literal(first)
                && matches!(second.kind, ExprKind::Number(_))
                && !matches!(first.kind, ExprKind::Grid(_))),
        ExprKind::Call(name, arguments) => {
            name.value.eq_ignore_ascii_case("set") && arguments.iter().all(is_literal)
        }
        _ => false,
    }
}
