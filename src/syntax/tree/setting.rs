//! Settings.

use super::{Dimensions, Expr, GridLiteral, Name, Numeral, Reference, Spanned};
use crate::board::{Edge, LayoutKind, Symbols};
use crate::diagnostic::Span;
use crate::puzzle::game::Wrap;

#[derive(Clone, Debug)]
pub enum Setting {
    Modulus(Given<Spanned<Numeral>>),
    /// `over Q`, which stands in the place of a modulus.
    Rationals,
    Size(Sides, Wrap),
    Moves {
        name: Option<Name>,
        moves: Spanned<MoveSet>,
    },
    Goal(Expr),
    /// `goal any`
    AnyGoal,
    Symbols(Symbols),
    RowOps(Vec<Spanned<RowOpWord>>),
    Marking(Marking),
    /// The text, or an integer in decimal without leading zeros: `seed 7` is `seed "7"`.
    Seed(String),
    Assignment(String),
    Student(String),
    Assist(Assist),
}

/// A part of a setting, which is written out or else worked out on its line.
#[derive(Clone, Debug)]
pub enum Given<T> {
    Written(T),
    Computed(Expr),
}

#[derive(Clone, Debug)]
pub enum Sides {
    Written(Spanned<Dimensions>),
    /// The rows and the columns.
    Computed(Box<[Expr; 2]>),
    /// A side and a layout, as in `size 3 hexagon`.
    Regular(Box<Expr>, LayoutKind),
    /// A grid whose size and holes the board has.
    Like(Box<Expr>),
    /// `size any`, which leaves the size to the board at hand.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    Modulus,
    Size,
    Moves,
    Goal,
    RowOps,
    Seed,
    Assignment,
    Student,
    Marking,
    Assist,
    Symbols,
}

impl SettingKind {
    pub const ALL: [Self; 11] = {
        use SettingKind::*;
        [Modulus, Size, Moves, Goal, RowOps, Seed, Assignment, Student, Marking, Assist, Symbols]
    };
}

impl Setting {
    /// The expressions that its line works out, from left to right.
    pub fn expressions(&self) -> &[Expr] {
        match self {
            Self::Goal(expr)
            | Self::Modulus(Given::Computed(expr))
            | Self::Moves {
                moves:
                    Spanned {
                        value:
                            MoveSet::Shape { weights: Given::Computed(expr), .. }
                            | MoveSet::Columns(expr),
                        ..
                    },
                ..
            } => std::slice::from_ref(expr),
            Self::Size(Sides::Computed(sides), _) => &sides[..],
            Self::Size(Sides::Regular(expr, _) | Sides::Like(expr), _) => {
                std::slice::from_ref(expr)
            }
            _ => &[],
        }
    }

    pub fn kind(&self) -> SettingKind {
        match self {
            Self::Modulus(_) | Self::Rationals => SettingKind::Modulus,
            Self::Size(..) => SettingKind::Size,
            Self::Moves { .. } => SettingKind::Moves,
            Self::Goal(_) | Self::AnyGoal => SettingKind::Goal,
            Self::Symbols(_) => SettingKind::Symbols,
            Self::RowOps(_) => SettingKind::RowOps,
            Self::Marking(_) => SettingKind::Marking,
            Self::Seed(_) => SettingKind::Seed,
            Self::Assignment(_) => SettingKind::Assignment,
            Self::Student(_) => SettingKind::Student,
            Self::Assist(_) => SettingKind::Assist,
        }
    }
}

#[derive(Clone, Debug)]
pub enum MoveSet {
    /// A built-in move set, or one that an earlier line named.
    Named(String),
    Shape {
        weights: Given<GridLiteral>,
        at: Option<Spanned<Reference>>,
    },
    Graph {
        /// Every mention of one, from left to right.
        vertices: Vec<Spanned<Reference>>,
        /// Each joins two places in that list.
        edges: Vec<Edge>,
    },
    Table(Vec<TableRow>),
    /// A matrix with a column for each move.
    Columns(Expr),
}

impl MoveSet {
    /// Each name that it gives to a move, wherever it is written.
    pub fn labels(&self) -> impl Iterator<Item = (&String, Span)> {
        let (vertices, rows): (&[_], &[_]) = match self {
            Self::Graph { vertices, .. } => (vertices, &[]),
            Self::Table(rows) => (&[], rows),
            _ => (&[], &[]),
        };
        let mentions = vertices.iter().chain(rows.iter().map(|row| &row.label));
        mentions.filter_map(|it| match &it.value {
            Reference::Label(label) => Some((label, it.span)),
            _ => None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct TableRow {
    pub label: Spanned<Reference>,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub enum Change {
    Cells(Vec<Spanned<Reference>>),
    Grid(GridLiteral),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowOpWord {
    Swap,
    Scale,
    Add,
    Combine,
}

/// How the work of a `reduce` is marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marking {
    #[default]
    Strict,
    /// A matrix may stand for operations that are not named, and one slip is forgiven.
    Lenient,
}

/// How much a student is told, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Assist {
    /// Only errors in reading.
    None,
    /// Previews of their own work and its verdict, but no solution, answer or computed value.
    Check,
    /// Everything.
    #[default]
    Full,
}

impl Assist {
    /// The word for it after `assist`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Check => "check",
            Self::None => "none",
        }
    }
}
