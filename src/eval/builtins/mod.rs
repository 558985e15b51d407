//! The table of built-in functions. Evaluation, the editor and `docs/functions.md` all read it.

mod call;
mod game;
mod grid;
mod matrix;
mod random;

pub use call::Call;

use super::failure::{Attempt, fail_with_hint};
use super::value::Value;
use crate::diagnostic::Code;
use crate::syntax::tree::{Assist, Expr};

pub struct Builtin {
    pub name: &'static str,
    pub group: Group,
    /// The parameters of each form, such as `["p", "p, k"]`. A last `…` repeats the one before it.
    pub signatures: &'static [&'static str],
    pub summary: &'static str,
    /// A whole notebook whose checks hold.
    pub example: &'static str,
    run: fn(&Call) -> Attempt<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Game,
    Matrix,
    Grid,
    Random,
}

/// Rows of `name [signatures] "summary" "example" function;`.
macro_rules! table {
    ($group:ident: $($name:ident $signatures:tt $summary:literal $example:literal $run:expr;)*) => {
        pub static BUILTINS: &[super::Builtin] = &[$(super::Builtin {
            name: stringify!($name),
            group: super::Group::$group,
            signatures: &$signatures,
            summary: $summary,
            example: $example,
            run: $run,
        }),*];
    };
}
use table;

impl Builtin {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [game::BUILTINS, matrix::BUILTINS, grid::BUILTINS, random::BUILTINS].into_iter().flatten()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
    }

    /// Each form as it is written: `nullity`, `nullity(g)`.
    pub fn forms(&self) -> impl Iterator<Item = String> {
        self.signatures.iter().map(|&parameters| match parameters {
            "" => self.name.to_owned(),
            _ => format!("{}({parameters})", self.name),
        })
    }

    /// Whether the question that it answers has other right answers than the one it gives.
    pub fn has_many_answers(&self) -> bool {
        matches!(self.name, "kernel" | "howell" | "solution" | "quiet" | "dotgrid")
    }

    /// The arguments that name moves, and so may be labels or cells.
    pub fn moves_among<'e>(&self, arguments: &'e [Expr]) -> &'e [Expr] {
        match (self.name, arguments) {
            ("move", [_]) => arguments,
            ("press", [_, moves @ ..]) => moves,
            _ => &[],
        }
    }

    fn accepts(&self, arguments: usize) -> bool {
        self.signatures.iter().any(|parameters| {
            let count = parameters.split_terminator(',').count();
            if parameters.ends_with('…') { arguments >= count - 1 } else { arguments == count }
        })
    }
}

/// The error for a least number of steps that the search could not settle.
fn unproven<T>(call: &Call, steps: &str, at_least: u64, at_most: u64) -> Attempt<T> {
    let message = format!("the budget ran out before the fewest {steps} were proven");
    let hint = if call.scope.settings.assist == Assist::Full {
        format!(
            "the number is from {at_least} to {at_most}; `--effort 10` searches ten times as long"
        )
    } else {
        "`--effort 10` searches ten times as long".to_owned()
    };
    fail_with_hint(Code::BudgetExceeded, call.span, message, hint)
}
