//! What kind of value an expression has. It is told from the text alone, since a question that is
//! hidden must read the same whether or not it has an answer.

use crate::diagnostic::Span;
use crate::eval::{Analysis, Meaning};
use crate::syntax::tree::{Clause, DeclarationKind, Expr, ExprKind, Operator, StatementKind};

/// So many expressions are looked at, which also bounds the depth of the recursion.
const STEPS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Truth,
    /// A residue too.
    Number,
    Grid,
    Basis,
    Numbers,
    Grids,
    Space,
}

impl Kind {
    pub fn of(analysis: &Analysis, statement: usize, expr: &Expr) -> Option<Self> {
        Inference { analysis, locals: Vec::new(), steps: STEPS }.kind(statement, expr)
    }

    fn member(self) -> Self {
        match self {
            Self::Numbers => Self::Number,
            Self::Grids | Self::Space | Self::Basis => Self::Grid,
            other => other,
        }
    }
}

struct Inference<'a> {
    analysis: &'a Analysis,
    /// By the place where each is bound. A later one hides an earlier one.
    locals: Vec<(Span, Option<Kind>)>,
    steps: usize,
}

impl Inference<'_> {
    fn kind(&mut self, statement: usize, expr: &Expr) -> Option<Kind> {
        self.steps = self.steps.checked_sub(1)?;
        Some(match &expr.kind {
            ExprKind::Number(_) => Kind::Number,
            ExprKind::Truth(_) | ExprKind::Not(_) => Kind::Truth,
            ExprKind::Grid(_) | ExprKind::Blocks(_) => Kind::Grid,
            ExprKind::Cell(_) => return None,
            ExprKind::Parenthesized(inner) => self.kind(statement, inner)?,
            ExprKind::Negate(inner) => self.kind(statement, inner)?.member(),
            ExprKind::Chain(_, links) if links[0].0.value.gives_truth() => Kind::Truth,
            ExprKind::Chain(_, links) if links[0].0.value == Operator::Range => Kind::Numbers,
            ExprKind::Chain(..) => {
                for part in expr.parts() {
                    if self.kind(statement, part)? != Kind::Number {
                        return Some(Kind::Grid);
                    }
                }
                Kind::Number
            }
            ExprKind::Generator(generator) => {
                for clause in &generator.clauses {
                    if let Clause::For(name, set) = clause {
                        let member = self.kind(statement, set).map(Kind::member);
                        self.locals.push((name.span, member));
                    }
                }
                self.kind(statement, &generator.value)?
            }
            ExprKind::Name(_) | ExprKind::Call(..) => {
                match self.analysis.links(statement).meaning_of(expr)? {
                    Meaning::Builtin(builtin) => self.result(builtin.name, statement, expr)?,
                    Meaning::Declared(it) => self.declared(it, statement, expr.arguments())?,
                    Meaning::Local(bound) => self.locals.iter().rfind(|it| it.0 == bound)?.1?,
                    _ => return None,
                }
            }
        })
    }

    fn declared(&mut self, index: usize, caller: usize, arguments: &[Expr]) -> Option<Kind> {
        let StatementKind::Declaration(declaration) = &self.analysis.statements()[index].kind
        else {
            return None;
        };
        let kinds: Vec<_> = arguments.iter().map(|it| self.kind(caller, it)).collect();
        self.locals.extend(declaration.parameters.iter().flatten().map(|it| it.span).zip(kinds));
        match (declaration.kind, self.kind(index, &declaration.value)) {
            (DeclarationKind::Let, kind) | (_, kind @ Some(Kind::Basis)) => kind,
            _ => Some(Kind::Grid),
        }
    }

    fn result(&mut self, builtin: &str, statement: usize, call: &Expr) -> Option<Kind> {
        let mut first = || self.kind(statement, call.arguments().first()?);
        Some(match builtin {
            "all" | "any" | "congruent" | "equivalent" | "invertible" | "solvable" => Kind::Truth,
            _ if builtin.starts_with("is_") => Kind::Truth,
            "abs" | "cols" | "count" | "det" | "diameter" | "dim" | "dot" | "entry" | "fewest"
            | "fewestops" | "max" | "min" | "needing" | "nullity" | "period" | "rank"
            | "reachable" | "residue" | "rows" | "solutions" | "trace" | "weight" => Kind::Number,
            "eigenvalues" | "free" | "pivots" | "residues" => Kind::Numbers,
            "boards" | "matrices" => Kind::Grids,
            "colspace" | "eigenspace" | "nullspace" | "rowspace" | "solutionset" | "span" => {
                Kind::Space
            }
            "basis" => Kind::Basis,
            "set" if call.arguments().is_empty() || first()? == Kind::Number => Kind::Numbers,
            "set" => Kind::Grids,
            "sum" if call.generator().is_none() && first()? == Kind::Grid => Kind::Number,
            "member" | "random" | "sum" | "lift" => first()?.member(),
            "reshape" if first() == Some(Kind::Space) => Kind::Space,
            _ => Kind::Grid,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Kind;
    use crate::algebra::Effort;
    use crate::eval::{Builtin, Notebook, Options, Solver, Value, analyze};

    #[test]
    fn it_agrees_with_the_values_in_every_builtins_example() {
        let solver = Solver::new(Effort::MIN);
        let mut compared = 0;
        for builtin in Builtin::all() {
            let analysis = analyze(&Notebook::parse(builtin.example), &Options::default(), &solver);
            for (index, statement) in analysis.statements().iter().enumerate() {
                let mut parts = Vec::new();
                statement.expressions().iter().for_each(|it| it.walk(&mut |part| parts.push(part)));
                for part in parts.into_iter().filter(|part| part.name().is_some()) {
                    let Ok(Some(value)) = analysis.value_of(index, part, &solver) else { continue };
                    let allowed: &[_] = match value {
                        Value::Truth(_) => &[Kind::Truth],
                        Value::Number(_) | Value::Residue(..) => &[Kind::Number],
                        Value::Grid(_) => &[Kind::Grid, Kind::Basis],
                        Value::Set(set) if set.as_space().is_some() => &[Kind::Space],
                        Value::Set(set) if set.member_kind() == Some(Value::GRID) => &[Kind::Grids],
                        Value::Set(_) => &[Kind::Numbers],
                    };
                    let kind = Kind::of(&analysis, index, part);
                    assert!(kind.is_some_and(|it| allowed.contains(&it)), "{part:?} is {kind:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > Builtin::all().count());
    }
}
