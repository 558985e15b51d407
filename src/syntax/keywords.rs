//! The words of the language, for completion, hover, suggestions and the reference.

use super::grammar::{Rule, Source};

#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub word: &'static str,
    pub starts_statement: bool,
    pub summary: &'static str,
    /// A complete notebook without errors.
    pub example: &'static str,
}

const fn statement(word: &'static str, summary: &'static str, example: &'static str) -> Keyword {
    Keyword { word, starts_statement: true, summary, example }
}

const fn inner(word: &'static str, summary: &'static str, example: &'static str) -> Keyword {
    Keyword { word, starts_statement: false, summary, example }
}

#[rustfmt::skip]
pub const KEYWORDS: &[Keyword] = &[
    statement("mod", "Sets the modulus: how many states a cell has.",
        "mod 3\nshow [1 2] + [2 2]"),
    statement("size", "Sets the size of the board, as rows x columns.",
        "mod 2\nsize 5x5\nshow nullity"),
    statement("moves", "Sets what one press does: a named move set, a shape, a graph or a table.",
        "mod 2\nsize 3x3\nmoves merlin\nshow move(1)"),
    statement("goal", "Sets the board to reach: a grid, or one number for every cell.",
        "mod 2\ngoal 1\nsolve [0 0 0]"),
    statement("rowops", "Sets which row operations are allowed.",
        "mod 3\nrowops swap add\nreduce [0 1; 1 1]"),
    statement("marking", "Sets how the work of a `reduce` is marked: `strict` or `lenient`.",
        "mod 3\nmarking lenient\nreduce [1 1; 1 2] { [1 1; 0 1]; [1 0; 0 1] }"),
    statement("seed", "Sets the seed that random values come from.",
        "mod 2\nsize 3x3\nseed \"spring\"\nboard b = random_board\nshow b"),
    statement("assignment", "Names the assignment that this file belongs to.",
        "assignment \"hw3\""),
    statement("student", "Names the student whose file this is.",
        "student \"ada\""),
    statement("assist", "Sets how much puz tells a student: `full`, `check` or `none`.",
        "assist check\nfind 1 + 1 { 2 }"),
    statement("board", "Names a grid that fits the board.",
        "mod 2\nboard start = [010; 111; 010]\nsolve start"),
    statement("matrix", "Names a grid of any size.",
        "mod 5\nmatrix M = [1 2; 3 4]\nshow det(M)"),
    statement("let", "Names any value.",
        "let n = 2^5\nshow n - 1"),
    statement("secret", "Keeps a declaration, or the question of a `find`, out of handouts.",
        "secret let k = 7\nfind k + 1"),
    statement("show", "Prints values.",
        "mod 2\nshow 1 + 1, [1 0] + [1 1]"),
    statement("check", "Reports an error unless what follows is true.",
        "mod 2\ncheck [1 1] + [1 1] == 0"),
    statement("survey", "Prints the nullity of the game at every size up to this one.",
        "mod 2\nsurvey 5x5"),
    statement("solve", "Finds the fewest presses that reach the goal, or judges the presses in its braces.",
        "mod 2\nsolve [1 1 1] { press 2 }"),
    statement("reduce", "Finds the fewest row operations that reduce a matrix, or judges those in its braces.",
        "mod 2\nreduce [0 1; 1 0] { R1 <-> R2 }"),
    statement("find", "Works out a value, or judges the answer in its braces.",
        "mod 5\nfind det([1 2; 3 4]) { 3 }"),
    statement("explain", "Asks for an answer in words, for a person to mark.",
        "explain { Pressing twice adds 2, which is 0 mod 2. }"),
    statement("exercise", "Opens an exercise, which runs to the end of the next task.",
        "exercise 1 \"Warm-up\" 2 points\nfind 1 + 1 { 2 }"),
    statement("example", "Opens a worked example, whose work stays in handouts.",
        "mod 2\nexample \"One press\"\nsolve [1 1 1] { press 2 }"),
    inner("flat", "A board whose edges are not joined. This is the default.",
        "mod 2\nsize 3x3 flat\nshow move(1)"),
    inner("torus", "A board that joins left to right and top to bottom.",
        "mod 2\nsize 3x3 torus\nshow move(1)"),
    inner("cylinder", "A board that joins left to right.",
        "mod 2\nsize 3x3 cylinder\nshow move(1)"),
    inner("shape", "Moves that add a grid of weights around the pressed cell.",
        "mod 2\nsize 3x3\nmoves shape [1 0 1; 0 1 0; 1 0 1]\nshow move(5)"),
    inner("at", "Says which cell of a shape is the pressed one.",
        "mod 2\nsize 3x3\nmoves shape [1 1; 1 0] at r1c1\nshow move(1)"),
    inner("graph", "Moves that change a cell and the cells joined to it.",
        "mod 2\nsize 1x3\nmoves graph { 1-2 2-3 }\nshow system"),
    inner("swap", "The row operation that exchanges two rows.",
        "mod 2\nreduce [0 1; 1 0] { swap R1 R2 }"),
    inner("scale", "Allows multiplying a row by a number that has an inverse.",
        "mod 3\nrowops scale add\nreduce [2 0; 0 1] { R1 *= 2 }"),
    inner("add", "Allows adding one row, once, to another.",
        "mod 2\nrowops add\nreduce [1 1; 0 1] { R1 += R2 }"),
    inner("combine", "Allows adding any multiple of one row to another.",
        "mod 3\nrowops combine\nreduce [1 1; 0 1] { R1 += 2 R2 }"),
    inner("strict", "The marking that wants every row operation named. This is the default.",
        "mod 2\nmarking strict\nreduce [1 1; 0 1] { R1 += R2 }"),
    inner("lenient", "The marking that takes matrices without their row operations, and forgives one slip.",
        "mod 2\nmarking lenient\nreduce [1 1; 0 1] { [1 0; 0 1] }"),
    inner("full", "The level of `assist` that tells everything.",
        "assist full\nfind 1 + 1"),
    inner("none", "The empty set, as an answer; or the level of `assist` that tells only of errors in reading.",
        "mod 2\nfind free(identity(2)) { none }"),
    inner("points", "What an exercise is worth.",
        "exercise 1 2.5 points\nfind 1 + 1 { 2 }"),
    inner("point", "What an exercise is worth.",
        "exercise 1 1 point\nfind 1 + 1 { 2 }"),
    inner("to", "Gives one task a goal of its own.",
        "mod 2\nsolve [0 0 0] to [1 1 1]"),
    inner("by", "Solves a board by a named method, and shows the working.",
        "mod 2\nsolve [1 0 1; 0 1 0; 1 0 1] by chase"),
    inner("echelon", "After `to`, accepts any row echelon form.",
        "mod 3\nreduce [0 2; 1 1] to echelon { R1 <-> R2 }"),
    inner("optimal", "Gives full marks only to work that is as short as it can be.",
        "mod 2\nsolve [1 1 1] optimal { press 2 }"),
    inner("justify", "Gives full marks only to work with true checkpoints, or a witness for `impossible`.",
        "mod 2\nreduce [0 1; 1 0] justify { R1 <-> R2; [1 0; 0 1] }"),
    inner("where", "Accepts every answer that makes a condition true.",
        "find number n where n * n == 49 { -7 }"),
    inner("number", "After `find`, asks for an integer or a fraction.",
        "find number n where n % 5 == 0 { 10 }"),
    inner("residue", "After `find`, asks for a number mod m.",
        "mod 3\nfind residue x where 2 * x == 1 { 2 }"),
    inner("press", "Presses moves in turn, or a whole pattern at once.",
        "mod 2\nsolve [1 0 1] { press 1 r1c3 }"),
    inner("then", "Joins steps of work, as a comma does.",
        "mod 2\nsolve [1 0 1] { press 1, then 3 }"),
    inner("impossible", "Claims that the task cannot be done.",
        "mod 2\nsolve [1 0] { impossible }"),
    inner("because", "Gives a witness, which is a grid that proves a board impossible, or a reason in words.",
        "mod 2\nsolve [1 0] justify { impossible because [1 1] }"),
    inner("and", "True if both sides are. In work, it joins steps as a comma does.",
        "check 1 < 2 and 2 < 3"),
    inner("or", "True if either side is.",
        "check 1 > 2 or 2 > 1"),
    inner("not", "True if what follows is false.",
        "check not 1 > 2"),
    inner("true", "The truth value of what holds.",
        "find 1 < 2 { true }"),
    inner("false", "The truth value of what does not hold.",
        "find 1 > 2 { false }"),
    inner("yes", "As an answer, the same as `true`.",
        "find 1 < 2 { yes }"),
    inner("no", "As an answer, the same as `false`.",
        "find 1 > 2 { no }"),
];

/// The keyword that `word` is, in any letter case.
pub fn keyword(word: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.word.eq_ignore_ascii_case(word))
}

/// Whether `board`, `matrix` or `let` can declare this name.
pub fn is_declarable(name: &str) -> bool {
    Source::whole(name).parse(Rule::name).is_ok_and(|pairs| pairs.as_str() == name)
}
