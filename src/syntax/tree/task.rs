//! Tasks, and the work in their braces.

use unicode_normalization::UnicodeNormalization;

use super::{Description, Expr, GridLiteral, Name, Natural, Numeral, Reference, Spanned};
use crate::diagnostic::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub struct Task {
    /// `solve`, `reduce`, `find` or `explain`.
    pub keyword: Span,
    /// From the keyword to the last word before the braces.
    pub head: Span,
    pub kind: TaskKind,
    pub optimal: bool,
    pub justify: bool,
    pub work: Option<Work>,
}

#[derive(Clone, Debug)]
pub enum TaskKind {
    Solve {
        board: Expr,
        to: Option<Expr>,
        /// `to any`
        to_any: bool,
        method: Option<Name>,
    },
    Reduce {
        matrix: Expr,
        to_echelon: bool,
        method: Option<Name>,
    },
    Find(Expr),
    FindWhere {
        /// At least one, and no two of the same name.
        unknowns: Vec<Unknown>,
        condition: Expr,
        /// The author's answer: none, or one expression for each unknown.
        such_as: Vec<Expr>,
    },
    /// `find ?`, `find board ?` or `find number ?, matrix ?`, with the kinds that it names.
    FindHidden(Vec<Sought>),
    Explain,
}

#[derive(Clone, Debug)]
pub struct Unknown {
    pub kind: Sought,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Board,
    Matrix,
    Number,
    Residue,
}

impl Sought {
    /// The word for it after `find`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Matrix => "matrix",
            Self::Number => "number",
            Self::Residue => "residue",
        }
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Self::Board | Self::Matrix)
    }
}

/// Which grammar the text in braces is read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkKind {
    Presses,
    RowOperations,
    Answer,
    /// A value for each of several unknowns.
    Values,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Braces {
    /// From `{` to `}`, or to the last thing written if `}` is missing.
    pub span: Span,
    pub closed: bool,
}

#[derive(Clone, Debug)]
pub struct Work {
    pub braces: Braces,
    /// Without the prose and comments among them.
    pub items: Vec<Spanned<Item>>,
    /// The prose lines among the items, each from its `>`.
    pub prose: Vec<Span>,
    /// The number in each note such as `(mod 3)`.
    pub moduli: Vec<Spanned<Natural>>,
    /// Whether it has a `=>` line, or something such as `(2)` or `-` that is read as arithmetic and
    /// may only mark a step.
    pub is_ambiguous: bool,
    /// The label before an answer, with its subscript as plain digits. `x = 2` may be an equation.
    pub label: Option<String>,
    /// Each number with two or more places after its point, as written. It may have been rounded.
    pub decimals: Vec<Spanned<String>>,
    /// The text of an answer with `0,5` and `1 1/2` each rewritten as one number, if it has any such.
    pub other_numerals: Option<String>,
    /// The `syntax` error for a missing `}`.
    pub unclosed: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Presses(Vec<Spanned<Press>>),
    /// A grid after the word `press`.
    Pattern(GridLiteral),
    /// A checkpoint, a pattern or an answer, by where it stands.
    Grid(GridLiteral),
    Impossible(Claim),
    RowStep(RowStep),
    /// A number, or the one member of a set.
    Number(Numeral),
    Truth(bool),
    /// `1, 3`, `{1, 3}`, `{2}`, `{}` or `none`.
    Set {
        members: Vec<Numeral>,
        /// What `{4}` or `1,024` means where one number is asked for.
        number: Option<Numeral>,
    },
    /// `{[1 0]}` or `[1 0], [0 1]`: a set of grids.
    Grids(Vec<GridLiteral>),
    /// It stands for all the work of a `find`.
    Description(Box<Description>),
    /// `L = [1 0; 2 1]`, where there are several unknowns. The value is a grid or a number.
    Named(Name, Box<Item>),
    /// All that the braces of `explain` hold, trimmed, if that is anything.
    Text(String),
    Unreadable(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub struct Press {
    pub target: Spanned<Reference>,
    pub times: Natural,
    /// Whether the word `press` stands before it in its item.
    pub after_keyword: bool,
}

/// That the task cannot be done.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub witness: Option<GridLiteral>,
    /// Whether words follow `because`.
    pub has_reason: bool,
    /// Whether it says `no solution` or the like in place of `impossible`.
    pub is_paraphrase: bool,
    /// What its words mean if they are all labels of moves. Empty if they cannot be.
    pub as_presses: Vec<Spanned<Press>>,
}

/// A row operation as written, elementary or not.
#[derive(Clone, Debug)]
pub enum RowStep {
    Swap(RowRef, RowRef),
    /// `R2 *= 2`; for `R2 /= 2` the factor is 1/2.
    Scale(RowRef, Numeral),
    /// `R2 += 2 R1`; for `-=` the terms are negated.
    Add(RowRef, Vec<Term>),
    /// `R2 = R2 - R1`, and the forms with arrows.
    Assign(RowRef, Vec<Term>),
    /// `R2 - R1`, or an arrow with a bare row on neither side: nothing says which row changes.
    Untargeted(Vec<Term>),
}

/// Counting from 1.
pub type RowRef = Spanned<Natural>;

#[derive(Clone, Debug)]
pub struct Term {
    pub factor: Numeral,
    pub row: RowRef,
}

impl TaskKind {
    pub fn work_kind(&self) -> WorkKind {
        match self {
            Self::Solve { .. } => WorkKind::Presses,
            Self::Reduce { .. } => WorkKind::RowOperations,
            _ if self.sought().len() > 1 => WorkKind::Values,
            Self::Find(_) | Self::FindWhere { .. } | Self::FindHidden(_) => WorkKind::Answer,
            Self::Explain => WorkKind::Text,
        }
    }

    /// The unknowns of a `find … where`. Other tasks have none.
    pub fn unknowns(&self) -> &[Unknown] {
        if let Self::FindWhere { unknowns, .. } = self { unknowns } else { &[] }
    }

    pub fn such_as(&self) -> &[Expr] {
        if let Self::FindWhere { such_as, .. } = self { such_as } else { &[] }
    }

    /// The kinds of value that it names after `find`.
    pub fn sought(&self) -> Vec<Sought> {
        match self {
            Self::FindHidden(kinds) => kinds.clone(),
            _ => self.unknowns().iter().map(|unknown| unknown.kind).collect(),
        }
    }
}

impl Work {
    pub fn empty(braces: Braces) -> Self {
        let (items, prose, moduli, label, decimals, other_numerals) = Default::default();
        Self {
            braces,
            items,
            prose,
            moduli,
            label,
            decimals,
            other_numerals,
            is_ambiguous: false,
            unclosed: None,
        }
    }

    pub fn grids(&self) -> impl Iterator<Item = &GridLiteral> {
        self.items.iter().flat_map(|item| {
            let several = match &item.value {
                Item::Grids(grids) => grids.iter().collect(),
                Item::Description(description) => description.grids(),
                _ => Vec::new(),
            };
            item.value.grid().into_iter().chain(several)
        })
    }
}

impl Item {
    /// The unknown that its label names, exactly or else but for capitals and subscripts.
    pub fn unknown_among(&self, unknowns: &[Unknown]) -> Option<usize> {
        let Self::Named(label, _) = self else { return None };
        let plain =
            |name: &str| name.nfkc().filter(|&it| it != '_').collect::<String>().to_lowercase();
        let names = || unknowns.iter().map(|unknown| &unknown.name.value);
        (names().position(|name| *name == label.value))
            .or_else(|| names().position(|name| plain(name) == plain(&label.value)))
    }

    pub fn grid(&self) -> Option<&GridLiteral> {
        match self {
            Self::Pattern(grid) | Self::Grid(grid) => Some(grid),
            Self::Impossible(claim) => claim.witness.as_ref(),
            Self::Named(_, value) => value.grid(),
            _ => None,
        }
    }

    /// What it means where one number is asked for.
    pub fn number(&self) -> Option<&Numeral> {
        match self {
            Self::Number(number) | Self::Set { number: Some(number), .. } => Some(number),
            _ => None,
        }
    }

    /// Every word or number in it that may name a move.
    pub fn presses(&self) -> &[Spanned<Press>] {
        match self {
            Self::Presses(presses) | Self::Impossible(Claim { as_presses: presses, .. }) => presses,
            _ => &[],
        }
    }
}

impl Braces {
    /// What stands between them.
    pub fn inside(self) -> Span {
        Span::new(self.span.start + 1, self.span.end - usize::from(self.closed))
    }
}
