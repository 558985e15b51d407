//! What a file says, with the place of every part.

mod description;
mod expression;
mod literal;
mod setting;
mod task;

pub use description::*;
pub use expression::*;
pub use literal::*;
pub use setting::*;
pub use task::*;

use num_rational::BigRational;

use crate::board::Symbols;
use crate::diagnostic::{Diagnostic, Span};

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// In order. Everything but white space belongs to one of them.
    pub statements: Vec<Statement>,
    /// Errors outside braces. Those in work stay with it, since only its first bad item is reported.
    pub errors: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// Without its trailing comment and its `=>` lines.
    pub span: Span,
    pub kind: StatementKind,
    /// The word `secret`, before a declaration or a `find`.
    pub secret: Option<Span>,
    /// The comment at the end of its last line.
    pub comment: Option<Span>,
    /// The `=>` lines directly under a step.
    pub stored: Option<StoredResult>,
    /// Those that it was read under.
    pub symbols: Symbols,
}

impl Statement {
    /// Those of the function that it declares, if it declares one.
    pub fn parameters(&self) -> Option<&[Name]> {
        let StatementKind::Declaration(declaration) = &self.kind else { return None };
        declaration.parameters.as_deref()
    }

    /// Its outermost expressions, from left to right, without those that only its author sees.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            StatementKind::Setting(setting) => setting.expressions().iter().collect(),
            StatementKind::Check(expr) => vec![expr],
            StatementKind::Declaration(declaration) => vec![&declaration.value],
            StatementKind::Show(exprs) => exprs.iter().collect(),
            StatementKind::Task(task) => match &task.kind {
                TaskKind::Solve { board, to, .. } => [board].into_iter().chain(to).collect(),
                TaskKind::Reduce { matrix: expr, .. }
                | TaskKind::Find(expr)
                | TaskKind::FindWhere { condition: expr, .. } => vec![expr],
                TaskKind::FindHidden(_) | TaskKind::Explain => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// The expressions at its end that only its author sees: the condition after a random value, or
    /// the answers after `such as`.
    pub fn private_expressions(&self) -> &[Expr] {
        match &self.kind {
            StatementKind::Declaration(declaration) => declaration.condition.as_slice(),
            StatementKind::Task(task) => task.kind.such_as(),
            _ => &[],
        }
    }

    pub fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.expressions().into_iter().chain(self.private_expressions())
    }

    /// Its span without `secret` before a task, a task's braces, and what only its author sees.
    pub fn public_span(&self) -> Span {
        let span = if let StatementKind::Task(task) = &self.kind { task.head } else { self.span };
        match (self.expressions().last(), self.private_expressions()) {
            (Some(last), [_, ..]) => Span::new(span.start, last.span.end),
            _ => span,
        }
    }

    /// The name of the value or the move set that it defines, or was meant to.
    pub fn defined_name(&self) -> Option<&Name> {
        match &self.kind {
            StatementKind::Declaration(Declaration { name, .. })
            | StatementKind::Setting(Setting::Moves { name: Some(name), .. })
            | StatementKind::Unreadable(Intent::Declaration(name) | Intent::NamedMoves(name)) => {
                Some(name)
            }
            _ => None,
        }
    }

    /// The symbols that the next statement is read under.
    pub fn symbols_after(&self) -> &Symbols {
        match &self.kind {
            StatementKind::Setting(Setting::Symbols(symbols)) => symbols,
            _ => &self.symbols,
        }
    }

    /// The setting that it sets, or was meant to.
    pub fn sets(&self) -> Option<SettingKind> {
        match &self.kind {
            StatementKind::Setting(setting) => Some(setting.kind()),
            StatementKind::Unreadable(Intent::Setting(kind)) => Some(*kind),
            StatementKind::Unreadable(Intent::NamedMoves(_)) => Some(SettingKind::Moves),
            StatementKind::Unreadable(Intent::Assist(_)) => Some(SettingKind::Assist),
            _ => None,
        }
    }

    /// Its span, with its trailing comment and its `=>` lines.
    pub fn extent(&self) -> Span {
        let last = self.stored.as_ref().map(|stored| stored.span).or(self.comment);
        self.span.to(last.unwrap_or(self.span))
    }

    pub fn work(&self) -> Option<&Work> {
        if let StatementKind::Task(task) = &self.kind { task.work.as_ref() } else { None }
    }

    /// Every grid that is written in it, those in its work too.
    pub fn grids(&self) -> Vec<&GridLiteral> {
        let mut grids = Vec::new();
        for expr in self.all_expressions() {
            expr.walk(&mut |part| {
                if let ExprKind::Grid(grid) = &part.kind {
                    grids.push(grid);
                }
            });
        }
        if let StatementKind::Setting(Setting::Moves { moves, .. }) = &self.kind {
            match &moves.value {
                MoveSet::Shape { weights: Given::Written(weights), .. } => grids.push(weights),
                MoveSet::Table(rows) => {
                    grids.extend(rows.iter().filter_map(|row| match &row.change {
                        Change::Grid(grid) => Some(grid),
                        Change::Cells(_) => None,
                    }))
                }
                _ => {}
            }
        }
        grids.extend(self.work().into_iter().flat_map(Work::grids));
        grids
    }
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Comment,
    /// One line, without its `>` and the space after that.
    Prose(String),
    /// `=>` lines that stand under no step.
    StrayResult,
    Setting(Setting),
    Declaration(Declaration),
    Show(Vec<Expr>),
    Check(Expr),
    Survey(Spanned<Dimensions>),
    Census,
    Task(Box<Task>),
    Exercise(ExerciseHeading),
    Example {
        title: Option<String>,
    },
    Unreadable(Intent),
}

impl StatementKind {
    /// Whether the statement itself says that this, one of its expressions, is a matrix.
    pub fn wants_matrix(&self, expr: &Expr) -> bool {
        let matrix = match self {
            Self::Declaration(Declaration { kind: DeclarationKind::Matrix, value, .. }) => value,
            Self::Task(task) if let TaskKind::Reduce { matrix, .. } = &task.kind => matrix,
            Self::Setting(Setting::Moves { moves, .. })
                if let MoveSet::Columns(matrix) = &moves.value =>
            {
                matrix
            }
            _ => return false,
        };
        matrix.span == expr.span
    }
}

#[derive(Clone, Debug)]
pub struct StoredResult {
    /// From the first `=>` to the end of the last line, without its line end.
    pub span: Span,
    /// Each line, without its `=>`, the space after that, and trailing spaces.
    pub lines: Vec<String>,
}

/// What a statement that cannot be read was evidently meant to be, so that what depends on it is
/// skipped without a second error.
#[derive(Clone, Debug)]
pub enum Intent {
    Unknown,
    Declaration(Name),
    Setting(SettingKind),
    /// An `assist` line, with the level that is safe to take it for.
    Assist(Assist),
    /// `moves NAME = …`
    NamedMoves(Name),
    /// With its id, if that much can be read.
    Exercise(Option<Name>),
    Example,
    /// With its braces, if they can be found: a grader needs the work, not the question.
    Task(Option<Braces>),
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub name: Name,
    /// Only a function has them, and then `value` is its body.
    pub parameters: Option<Vec<Name>>,
    pub value: Expr,
    /// What follows `where`. A random value is drawn again until this holds.
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    Board,
    Matrix,
    Let,
}

#[derive(Clone, Debug)]
pub struct ExerciseHeading {
    pub id: Name,
    pub title: Option<String>,
    pub points: Option<BigRational>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// In Unicode's composed form, with its letter case as written.
pub type Name = Spanned<String>;
