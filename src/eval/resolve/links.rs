//! What the names in one statement mean, and which statements it rests on.

use std::collections::HashMap;
use std::sync::Arc;

use super::SettingSet;
use crate::diagnostic::Span;
use crate::eval::builtins::Builtin;
use crate::syntax::tree::{CellRef, Expr, SettingKind};

#[derive(Clone, Debug, Default)]
pub struct Links {
    /// Every name in its expressions, and the name after `moves`, from left to right.
    pub uses: Vec<Use>,
    /// The names that it binds for itself, which are parameters, the names after `for`, and the unknowns
    /// of a `find … where`.
    pub locals: Vec<Span>,
    /// The statements that declare the values and the move sets that it names, in order.
    pub declarations: Vec<usize>,
    /// The lines that set the settings that it reads.
    pub settings: Vec<usize>,
    /// The settings that it reads, whether or not a line has set them.
    pub reads: SettingSet,
    /// Whether it declares a function, whose settings are read by the statements that call it.
    pub is_function: bool,
    /// Whether it is marked `secret`, or declares a function that names a secret. A function has no
    /// value that could stand in its place.
    pub is_secret: bool,
    /// `None` unless it is a declaration that draws a random value.
    pub draws: Option<Draws>,
    /// Whether it uses `hardest`, or rests on a statement that does.
    pub rests_on_hardest: bool,
    pub(super) in_force: [Option<u32>; SettingKind::ALL.len()],
    pub(super) labels: Labels,
}

/// Where the table or graph in force defines each of its labels. `None` if its line cannot be read.
pub(super) type Labels = Option<Arc<HashMap<String, Span>>>;

#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// With the index of the statement that declares it.
    Declared(usize),
    /// With the place in the same statement where it is bound.
    Local(Span),
    Builtin(&'static Builtin),
    /// A move of the table or graph in force, with the place of its label if that can be read.
    Label(Option<Span>),
    /// A name such as `r2c3`, where a move is wanted.
    Cell(CellRef),
    /// The name after `moves`, with the statement that defines it unless it is built in.
    MoveSet(Option<usize>),
    /// A random built-in where no value can be drawn: anywhere but in a declaration of a value, and
    /// in a generator.
    MisplacedDraw(&'static Builtin),
    Unknown,
}

/// What tells one random declaration from another.
#[derive(Clone, Debug, Hash)]
pub struct Draws {
    /// The id of its exercise, or nothing.
    pub exercise: String,
    pub name: String,
    /// How often the exercise has declared this name before.
    pub occurrence: u64,
}

impl Use {
    pub fn builtin(&self) -> Option<&'static Builtin> {
        if let Meaning::Builtin(builtin) = self.meaning { Some(builtin) } else { None }
    }
}

impl Links {
    /// What the name that starts at this offset means.
    pub fn meaning_at(&self, start: usize) -> Option<Meaning> {
        let place = self.uses.binary_search_by_key(&start, |it| it.span.start).ok()?;
        Some(self.uses[place].meaning)
    }

    /// What a name means, or the name of a call. `expr` is a part of this statement.
    pub fn meaning_of(&self, expr: &Expr) -> Option<Meaning> {
        self.meaning_at(expr.name()?.1.start)
    }

    /// The built-in that `expr` calls, with its arguments.
    pub fn builtin_call<'e>(&self, expr: &'e Expr) -> Option<(&'static Builtin, &'e [Expr])> {
        let Meaning::Builtin(builtin) = self.meaning_of(expr)? else { return None };
        Some((builtin, expr.arguments()))
    }

    /// The uses within a part of this statement.
    pub fn uses_in(&self, span: Span) -> &[Use] {
        let from = |offset| self.uses.partition_point(|it| it.span.start < offset);
        &self.uses[from(span.start)..from(span.end)]
    }

    /// Whether a part of this statement uses a name that is bound outside that part, and so has no
    /// value of its own.
    pub fn has_free_local(&self, span: Span) -> bool {
        self.uses_in(span).iter().any(
            |it| matches!(it.meaning, Meaning::Local(bound) if !span.range().contains(&bound.start)),
        )
    }

    pub fn names_declaration_in(&self, span: Span) -> bool {
        self.uses_in(span)
            .iter()
            .any(|it| matches!(it.meaning, Meaning::Declared(_) | Meaning::Local(_)))
    }

    pub fn has_unknown_name(&self) -> bool {
        self.uses.iter().any(|it| matches!(it.meaning, Meaning::Unknown))
    }

    /// The statements that it rests on directly.
    pub fn rests_on(&self) -> impl Iterator<Item = usize> {
        self.declarations.iter().chain(&self.settings).copied()
    }

    /// The line that holds for a setting as this statement starts, whether or not it reads it.
    pub fn in_force(&self, kind: SettingKind) -> Option<usize> {
        self.in_force[kind as usize].map(|statement| statement as usize)
    }

    /// Where the table or graph in force defines a label.
    pub fn label(&self, name: &str) -> Option<Span> {
        self.labels.as_ref()?.get(name).copied()
    }

    pub fn has_labels(&self) -> bool {
        self.labels.as_ref().is_some_and(|labels| !labels.is_empty())
    }

    /// Whether it is a declaration that draws a random value.
    pub fn is_random(&self) -> bool {
        self.draws.is_some()
    }
}
