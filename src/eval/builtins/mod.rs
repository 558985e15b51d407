//! The table of built-in functions. Evaluation, the editor and `docs/functions.md` all read it.

mod call;
mod census;
mod diagonal;
mod game;
mod grid;
mod matrix;
mod random;
mod sets;
mod spaces;

pub use call::Call;

use std::fmt;

use super::failure::{Attempt, Failure, fail_with_hint};
use super::resolve::SettingSet;
use super::task::Wanted;
use super::value::Value;
use crate::diagnostic::Code;
use crate::syntax::tree::{Assist, Expr};

pub struct Builtin {
    pub name: &'static str,
    pub group: Group,
    pub signatures: &'static [Signature],
    pub summary: &'static str,
    /// A whole notebook whose checks hold.
    pub example: &'static str,
    run: fn(&Call) -> Attempt<Value>,
    /// The settings that it reads beside the modulus.
    reads: SettingSet,
    /// Those that it also reads when it has no arguments.
    reads_if_bare: SettingSet,
    /// Those that it also reads when it has one argument.
    reads_if_single: SettingSet,
    moves: MoveArguments,
    /// Whether a generator may be its one argument.
    pub takes_generator: bool,
    /// Whether it claims something of every turn, so that a false claim has a counterexample.
    pub is_universal: bool,
    /// Whether the question that it answers has other right answers than the one it gives.
    pub has_many_answers: bool,
    /// What it chooses from the set that it is given, so that any other choice is as right.
    pub chooses: Option<Wanted>,
    /// Whether it gives a space, whose value says more than its formula does.
    pub makes_space: bool,
    /// Whether it gives a shortest press pattern, so that any as short would do as well.
    pub is_shortest_pattern: bool,
    /// Whether it gives a hardest board, so that any as hard would do as well.
    pub is_hardest_board: bool,
    /// Whether the size of its result does not follow from the sizes of its arguments.
    pub is_sized_by_values: bool,
    /// The entry that it puts in every cell, so that as a goal it fits every size.
    pub fills_with: Option<u32>,
    /// What it is about, if that is not what its group is about.
    subject: Option<Subject>,
    /// Whether each entry of its result belongs to the same cell as in its first argument.
    keeps_cells: bool,
    /// Whether its result is a press pattern, or a set of them.
    gives_counts: bool,
}

/// What a built-in is about, which decides how the grids of its expression are drawn.
#[derive(Clone, Copy)]
pub enum Subject {
    Boards,
    Matrices,
    /// Boards if its result has the board's size, and otherwise matrices.
    EitherBySize,
    /// Whatever its arguments are about.
    Arguments,
}

/// One way to call a built-in.
pub struct Signature {
    pub parameters: &'static [&'static str],
    /// Whether the last parameter may be repeated.
    pub repeats: bool,
}

/// Which arguments name moves, and so may be labels or cells.
#[derive(Clone, Copy)]
enum MoveArguments {
    None,
    /// The argument, if there is just one.
    Only,
    AfterFirst,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Game,
    Matrix,
    Grid,
    Set,
    Random,
}

/// Rows of `name [signatures] "summary" "example" function, property = value;`.
/// A signature that ends in `; ..` repeats its last parameter.
macro_rules! table {
    ($group:ident: $(
        $name:ident [$(($($parameter:ident),* $(; $more:tt)?)),*] $summary:literal $example:literal
        $run:expr $(, $property:ident = $value:expr)*;
    )*) => {
        pub static BUILTINS: &[super::Builtin] = &[$(super::Builtin {
            name: stringify!($name),
            group: super::Group::$group,
            signatures: &[$(super::Signature {
                parameters: &[$(stringify!($parameter)),*],
                repeats: !stringify!($($more)?).is_empty(),
            }),*],
            summary: $summary,
            example: $example,
            run: $run,
            $($property: $value,)*
            ..super::Builtin::PLAIN
        }),*];
    };
}
use table;

impl Builtin {
    /// The properties of a row of the table that names none.
    const PLAIN: Self = Self {
        name: "",
        group: Group::Grid,
        signatures: &[],
        summary: "",
        example: "",
        run: |_| Err(Failure::Skipped),
        reads: SettingSet::NONE,
        reads_if_bare: SettingSet::NONE,
        reads_if_single: SettingSet::NONE,
        moves: MoveArguments::None,
        takes_generator: false,
        is_universal: false,
        has_many_answers: false,
        chooses: None,
        makes_space: false,
        is_shortest_pattern: false,
        is_hardest_board: false,
        is_sized_by_values: false,
        fills_with: None,
        subject: None,
        keeps_cells: false,
        gives_counts: false,
    };

    pub fn all() -> impl Iterator<Item = &'static Self> {
        [
            game::BUILTINS,
            census::BUILTINS,
            matrix::BUILTINS,
            diagonal::BUILTINS,
            spaces::BUILTINS,
            grid::BUILTINS,
            sets::BUILTINS,
            random::BUILTINS,
        ]
        .into_iter()
        .flatten()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
    }

    /// Each form as it is written: `nullity`, `nullity(g)`.
    pub fn forms(&self) -> impl Iterator<Item = String> {
        let plain = self.signatures.iter().map(|signature| match signature.parameters {
            [] => self.name.to_owned(),
            _ => format!("{}({signature})", self.name),
        });
        plain.chain(self.takes_generator.then(|| format!("{}(E for x in S)", self.name)))
    }

    pub fn subject(&self) -> Subject {
        self.subject.unwrap_or(match self.group {
            Group::Game | Group::Random => Subject::Boards,
            Group::Matrix => Subject::Matrices,
            Group::Grid | Group::Set => Subject::Arguments,
        })
    }

    /// The settings that a call with so many arguments reads, beside the modulus.
    pub fn settings_read(&self, arguments: usize) -> SettingSet {
        let by_count = match arguments {
            0 => self.reads_if_bare,
            1 => self.reads_if_single,
            _ => SettingSet::NONE,
        };
        let origin =
            if self.group == Group::Random { SettingSet::ORIGIN } else { SettingSet::NONE };
        self.reads.and(by_count).and(origin)
    }

    /// The arguments that name moves, which are always the last ones.
    pub fn moves_among<'e>(&self, arguments: &'e [Expr]) -> &'e [Expr] {
        match (self.moves, arguments) {
            (MoveArguments::Only, [_]) | (MoveArguments::All, _) => arguments,
            (MoveArguments::AfterFirst, [_, moves @ ..]) => moves,
            _ => &[],
        }
    }

    pub fn accepts(&self, arguments: usize) -> bool {
        self.signatures.iter().any(|signature| signature.accepts(arguments))
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Signature {
    pub fn accepts(&self, arguments: usize) -> bool {
        arguments == self.parameters.len() || self.repeats && arguments > self.parameters.len()
    }
}

/// What stands between the parentheses, such as `b, k, …`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.parameters.join(", "), if self.repeats { ", …" } else { "" })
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
