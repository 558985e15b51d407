//! The table of diagnostic codes. Their names are a promise; their wording is not.

/// How much a diagnostic matters. Only an error makes a command fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Something could be better.
    Hint,
    /// Something is probably not what its writer meant.
    Warning,
    /// Something is wrong.
    Error,
}

impl Severity {
    /// The word for it in messages and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $meaning:literal $example:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The usual severity. `justify` makes errors of some warnings.
            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),* }
            }

            /// What it means and what to do about it.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }

            /// A notebook that gets this diagnostic, where a short one can.
            pub fn example(self) -> Option<&'static str> {
                Some(match self { $(Self::$variant => $example),* }).filter(|text| !text.is_empty())
            }
        }
    };
}

codes! {
    Syntax "syntax" Error
        "A statement or an item of work cannot be read. Look for a misspelt keyword or a bracket that is never closed. The rest of the file is still checked."
        "slove [1 1 1]";
    UnknownName "unknown-name" Error
        "No name, function, move, move set or method is spelt this way. A name must be declared above the line that uses it, in the same letter case."
        "mod 2\nshow invers([1])";
    TypeMismatch "type-mismatch" Error
        "A value is of the wrong kind for its place, or a function has the wrong number of arguments."
        "mod 2\nshow [1 0] + 1";
    NoModulus "no-modulus" Error
        "Grids and games need a modulus. Put a line such as `mod 2` above the first one."
        "show [1 0]";
    NoSize "no-size" Error
        "This needs the size of the board. Put a line such as `size 5x5` above it."
        "mod 2\nshow nullity";
    ModulusMismatch "modulus-mismatch" Error
        "A grid or a residue was made under another modulus. `lift(x)` reads its entries under the present one."
        "mod 2\nlet x = [1 0]\nmod 3\nshow x + x";
    SizeMismatch "size-mismatch" Error
        "A grid does not have the size that its place needs: that of the board, of the goal or of another grid."
        "mod 2\nshow [1 0] + [1 0 1]";
    RaggedGrid "ragged-grid" Error
        "The rows of a grid have different numbers of entries."
        "mod 2\nshow [1 0; 1]";
    PackedRow "packed-row" Error
        "Digits without spaces are separate cells only in a board. In a matrix or an expression, put spaces between the entries."
        "mod 2\nmatrix M = [010; 111]";
    OutOfRange "out-of-range" Error
        "A number is too small or too large for its place, a row, cell or move does not exist, or a table, shape or list of row operations is not valid."
        "mod 2\nboard b = [1 2]";
    NeedsPrime "needs-prime" Error
        "Rank, pivots and free columns are defined only for a prime modulus. `howell`, `kernel` and `nullity` work for every modulus."
        "mod 4\nshow rank([2])";
    Undefined "undefined" Error
        "What was asked for does not exist, such as the inverse of a singular matrix."
        "mod 2\nshow inverse([1 1; 1 1])";
    Misplaced "misplaced" Error
        "This cannot stand here: a random value outside a declaration, `impossible` among other work, or an exercise without a task."
        "mod 2\nshow random_matrix(2, 2)";
    DuplicateExercise "duplicate-exercise" Error
        "Two exercises have the same id. Work is graded by id, so each needs its own."
        "exercise 1\nfind 2 { 2 }\nexercise 1\nfind 3 { 3 }";
    CheckFailed "check-failed" Error
        "The statement after `check` is false."
        "check 1 + 1 == 3";
    NotSolved "not-solved" Error
        "The presses do not end at the goal."
        "mod 2\nsolve [1 1 1] { press 1 }";
    NotReduced "not-reduced" Error
        "The row operations do not end at the form that the task asks for."
        "mod 2\nreduce [0 1; 1 1] { R1 <-> R2 }";
    NotElementary "not-elementary" Error
        "A step is not an elementary row operation. You may swap two rows, scale a row by a number that has an inverse, or add a multiple of one row to another."
        "mod 3\nreduce [2 0; 0 1] { R1 = R2 }";
    OperationNotAllowed "operation-not-allowed" Error
        "The `rowops` line above does not allow this kind of row operation."
        "mod 3\nrowops swap add\nreduce [2 0; 0 1] { R1 *= 2 }";
    WrongClaim "wrong-claim" Error
        "The work says `impossible`, but the task can be done."
        "mod 2\nsolve [1 1 1] { impossible }";
    WrongAnswer "wrong-answer" Error
        "The answer to a `find` is not right, or not of the right kind or size."
        "find 1 + 1 { 3 }";
    NotOptimal "not-optimal" Error
        "The work reaches the goal, but the task says `optimal` and there is a shorter way."
        "mod 2\nsolve [1 1 1] optimal { press 2 1 1 }";
    NoWitness "no-witness" Error
        "The task says `justify`, so `impossible` needs a witness: `impossible because [...]`, a grid whose dot product is 0 with every move and not 0 with the change that is needed."
        "mod 2\nsolve [1 0] justify { impossible }";
    NoCheckpoint "no-checkpoint" Error
        "The task says `justify`, so the matrix must be written out after the last row operation."
        "mod 2\nreduce [0 1; 1 0] justify { R1 <-> R2 }";
    BudgetExceeded "budget-exceeded" Error
        "The exact answer needs more work than the budget allows. `--effort N` multiplies the budget by N."
        "";
    LimitExceeded "limit-exceeded" Error
        "Something is above a fixed limit: a file of 32 MiB, nesting of 64, a grid of 100 million entries, 2 GiB of values, or an integer of 100,000 digits."
        "show 9^9^9";
    AnswerLeak "answer-leak" Error
        "A handout would give an answer away. Put each task in an exercise or an example, and write `secret` before a `find` whose question is its own answer."
        "";
    Crossword "crossword" Error
        "The file is an Across Lite crossword, which has the same extension. Open it with a crossword program."
        "";
    WrongCheckpoint "wrong-checkpoint" Warning
        "A grid in the work is not what the steps before it give. The work carries on from the true grid. Under `justify` this is an error, and so is the one slip that `marking lenient` forgives."
        "mod 2\nsolve [1 1 1] { press 2; [1 0 1] }";
    WrongWitness "wrong-witness" Warning
        "The board is impossible, but this grid does not prove it. Its dot product must be 0 with every move and not 0 with the change that is needed. Under `justify` this is an error."
        "mod 2\nsolve [1 0] { impossible because [1 0] }";
    Unanswered "unanswered" Warning
        "The braces of a task hold no work yet."
        "find 1 + 1 { }";
    DoubtfulGrid "doubtful-grid" Warning
        "A grid may not be read as it was meant: a row such as `#0#` is a comment, and neither a gap in a picture nor an empty cell between tabs is a 0. Write every cell."
        "mod 2\nshow [## #; # ##]";
    RepeatedHeader "repeated-header" Warning
        "A handout has a second `assignment` or `student` line. Only the handout's own counts when it is graded. To write your name in it, start the line with `>`."
        "assignment \"hw1\"\nstudent \"s01\"\nassist check\nstudent \"Ada\"";
    MethodStuck "method-stuck" Warning
        "The method does not apply to this game, or goes round in a circle. Leave out `by` to let puz solve the board its own way."
        "mod 2\nsolve [1 1] by inverse";
    OverlappingShape "overlapping-shape" Warning
        "The board is so narrow that two parts of a move wrap onto one cell, where they add up. Some books count such a cell once."
        "mod 2\nsize 2x3 torus\nsolve zeros";
    ManyAnswers "many-answers" Warning
        "The question has several right answers, but this `find` accepts only one. Use `find ... where` to accept them all."
        "mod 3\nfind kernel([1 2])";
    StaleResult "stale-result" Warning
        "The `=>` lines are no longer what the step above them gives. `puz run --write` refreshes them."
        "show 1 + 1\n=> 3";
    OptimumUnknown "optimum-unknown" Warning
        "The task says `optimal`, but the budget ran out before any length was proven shortest. Work that is as short as the best known counts as correct. `--effort N` searches longer."
        "";
    NotUtf8 "not-utf8" Warning
        "The file holds bytes that are not text, which were read as U+FFFD. puz never writes to such a file. Save it as UTF-8."
        "";
    CanBeShorter "can-be-shorter" Hint
        "The work is correct, and there is a shorter way."
        "mod 2\nsolve [1 1 1] { press 2 1 1 }";
}
