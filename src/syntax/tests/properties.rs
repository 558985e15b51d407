//! What holds of every text, tried on sound notebooks with random damage.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{clean, errors, tasks, without_spans};
use crate::algebra::{Grid, Modulus, Size};
use crate::board::Look;
use crate::diagnostic::{Span, apply_edits};
use crate::syntax::grammar::{LINE_ENDS, is_blank};
use crate::syntax::print::{Literal, append_work, grid_inline, quoted, replace_work};
use crate::syntax::tree::*;
use crate::syntax::{KEYWORDS, TokenKind, format, parse, reparse, tokens};

const NOTEBOOKS: &[&str] = &[
    "> Some *prose*.  \n# A comment\n\nshow [ # first\n  1 -2 | 1/2  # second\n\n  # third\n  3, 40 | 0.5\n]\n=> [1 0]",
    "board b = [\n  . # .\n  # # #\n]\nshow [[1, 0], [0, 1]], [[1. 0.]\n [0. 1.]], [010; 111]",
    "moves m = {\n  top: 1, r1c2 (2,1)  # three\n  > and\n  low: [1 0; 0 1]; 3: 4\n}",
    "check not (a # first\n  > -b^-2 * f(x, (1,2), 1/2) % 3) or größe' ≠ 2",
    "solve b to c by chase optimal {  # mine\n  > First:\n  press 1, r2c2 top 5^2; [.#; #.]\n  => press 3\n}",
    "reduce M justify {\n  R1 <-> R_{2}, R₂ *= -1/2\n  R2 - (1/2)R1/3 -> R2  # so\n  [1 0\n   0 1]\n}",
    "exercise 2a “Title” 1.5 points\nexplain {\n  In {0, 1}: # yes\n  > and show\n}\nfind x { {1, 3} }",
    "marking lenient\nsolve {{1, 0},\n {0, ½}} { Step 1: {1, 2} and then press 3. Press 4 (mod 2); no solution because it's (so) }",
    "reduce $\\left[\\begin{array}{c|c} 1 & - \\frac{1}{2} \\\\\n 0 & 1 \\end{array}\\right]$ {\n  2.R1 + R2 -> R2\n  1. R1 *= 2. R2 := ½ R2, then $R_1 \\to R_1 + R_2$.\n}",
    "find np.array([[1., 2.]]) { A^-1 = (1, 2)^T. }\nfind x { 1,024 }\nshow [\n#0#\n010\n], [## #; # ##], [1\t\t1; 1\t1\t]",
];

const SCRAPS: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "#",
    "# a",
    ";",
    ",",
    "|",
    "\n",
    "\n\n",
    "\r",
    "\r\n",
    " ",
    "  ",
    "\t",
    "\u{A0}",
    "\u{FEFF}",
    ">",
    "\n>",
    "=>",
    "\n=> ",
    "=",
    "-",
    "−",
    "^",
    "/",
    "*",
    ".",
    "\"",
    "“",
    "0",
    "12",
    "x",
    "é",
    "○",
    "?",
    ":",
    "R1",
    "\\",
    "$",
    "½",
    " and ",
    " then ",
    "\\begin{bmatrix}",
    "\\end{bmatrix}",
    "press ",
    "\nexercise 1\n",
    "\nexplain {",
    "secret ",
    "\0",
];

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Where, how many characters go, and what comes in their place.
type Damage = (Index, usize, &'static str);

fn damage(text: &str, (place, removed, scrap): Damage) -> String {
    let mut text: Vec<char> = text.chars().collect();
    let start = place.index(text.len() + 1);
    text.splice(start..text.len().min(start + removed), scrap.chars());
    text.into_iter().collect()
}

fn notebooks(most_parts: usize) -> impl Strategy<Value = String> {
    let examples: Vec<&str> = KEYWORDS.iter().map(|keyword| keyword.example).collect();
    let part = prop_oneof![3 => select(NOTEBOOKS), 1 => select(examples)];
    prop::collection::vec(part, 1..=most_parts).prop_map(|parts| parts.join("\n"))
}

fn damaged() -> impl Strategy<Value = String> {
    let changes = prop::collection::vec((any::<Index>(), 0..3_usize, select(SCRAPS)), 0..5);
    (notebooks(2), changes).prop_map(|(text, changes)| {
        changes.into_iter().fold(text, |text, change| damage(&text, change))
    })
}

/// Mostly keystrokes, with some cuts and pastes.
fn edits() -> impl Strategy<Value = Vec<Damage>> {
    let removed = prop_oneof![4 => 0..2_usize, 1 => 0..60_usize];
    let scrap = prop_oneof![5 => select(SCRAPS), 2 => Just(""), 1 => select(NOTEBOOKS)];
    prop::collection::vec((any::<Index>(), removed, scrap), 1..12)
}

#[track_caller]
fn assert_reparses(old: &str, new: &str) {
    let (quick, full) = (reparse(old, &parse(old), new), parse(new));
    assert_eq!(format!("{quick:?}"), format!("{full:?}"), "from {old:?} to {new:?}");
}

fn grids() -> impl Strategy<Value = (Grid, Option<usize>)> {
    (select(&[2, 3, 10, 11, 1000, u32::MAX][..]), 1..4_usize, 1..4_usize).prop_flat_map(
        |(m, rows, cols)| {
            let modulus = Modulus::new(m).unwrap();
            (prop::collection::vec(0..m, rows * cols), 0..cols).prop_map(move |(entries, bar)| {
                (
                    Grid::from_entries(modulus, Size::new(rows, cols), entries),
                    (bar > 0).then_some(bar),
                )
            })
        },
    )
}

fn assert_in_order(text: &str, spans: impl Iterator<Item = Span>) -> String {
    let (mut done, mut left_out) = (0, String::new());
    for span in spans {
        assert!(done <= span.start && !text[span.range()].is_empty(), "{span:?}");
        left_out.extend(text[done..span.start].chars().filter(|&it| !is_blank(it)));
        done = span.end;
    }
    left_out.extend(text[done..].chars().filter(|&it| !is_blank(it)));
    left_out
}

fn notes(text: &str) -> Vec<&str> {
    let kinds = [TokenKind::Comment, TokenKind::Prose, TokenKind::Result, TokenKind::Text];
    let notes = tokens(text, &parse(text).statements)
        .into_iter()
        .filter(|token| kinds.contains(&token.kind));
    notes.map(|token| &text[token.span.range()]).collect()
}

fn entries(row: &Row) -> Vec<u32> {
    match &row.cells {
        Cells::Digits(digits) => vec![digits.parse().unwrap()],
        Cells::Entries { entries, leading_zero: None } => (entries.iter())
            .map(|entry| match entry {
                Numeral::Small(small) => u32::try_from(*small).unwrap(),
                Numeral::Ratio(_) => panic!("{entry:?}"),
            })
            .collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_undamaged_notebooks_are_sound() {
    for notebook in NOTEBOOKS {
        clean(notebook);
    }
}

#[test]
fn reparsing_follows_an_edit_to_distant_lines() {
    let middle = "\nshow 1\nshow 2\n";
    for (above, old, new, below) in [
        ("show [1", "show 3", "show 3]", "show 4"),
        ("show 0", "show (3)", "show (3", "show 4)"),
        ("show (0", "exercise 1", "example", "show 4)"),
        ("explain {", "exercise 1", "exercise 1 x", "show 4"),
        ("explain {", "# a", "# }", "show 4"),
        ("show 0", "check a", "explain {", "show 4"),
        ("show 0", "show é\n=> 1", "show è\n\n=> 1", "=> 2"),
        ("# ACROSS&DOWN", "# ", "# \0", "show 4"),
    ] {
        let [old, new] = [old, new].map(|line| [above, line, below].join(middle));
        assert_reparses(&old, &new);
        assert_reparses(&new, &old);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..config() })]

    #[test]
    fn reparsing_gives_the_same_tree_as_parsing(mut text in notebooks(6), edits in edits()) {
        for edit in edits {
            let edited = damage(&text, edit);
            assert_reparses(&text, &edited);
            assert_reparses(&edited, &text);
            text = edited;
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn spans_are_sound(text in damaged()) {
        let tree = parse(&text);
        let spans = tree.statements.iter().flat_map(|statement| {
            [Some(statement.span), statement.comment, statement.stored.as_ref().map(|it| it.span)]
        });
        prop_assert_eq!(assert_in_order(&text, spans.flatten()), "");
        let unreadable = tree.statements.iter().filter(|it| matches!(it.kind, StatementKind::Unreadable(_)));
        for statement in unreadable {
            let errors = tree.errors.iter().filter(|error| statement.span.touches(error.span.start));
            prop_assert_eq!(errors.count(), 1);
        }
        for error in errors(&tree) {
            prop_assert!(!text[error.span.range()].is_empty() && error.hint.is_some());
            for fix in error.fixes {
                prop_assert_ne!(&apply_edits(&text, fix.edits), &text);
            }
        }
        let tokens = tokens(&text, &tree.statements);
        let left_out = assert_in_order(&text, tokens.iter().map(|token| token.span));
        prop_assert!(tokens.iter().all(|token| !text[token.span.range()].contains(LINE_ENDS)));
        // Only the commas in a grid's rows are no tokens.
        prop_assert!(!errors(&tree).is_empty() || left_out.chars().all(|it| it == ','), "{}", left_out);
    }

    #[test]
    fn formatting_keeps_meaning_and_is_idempotent(text in damaged()) {
        let formatted = format(&text);
        prop_assert_eq!(without_spans(&parse(&formatted)), without_spans(&parse(&text)));
        prop_assert_eq!(notes(&formatted), notes(&text));
        prop_assert_eq!(&format(&formatted), &formatted);
    }

    #[test]
    fn written_work_is_the_last_of_the_work(text in damaged()) {
        let tree = parse(&text);
        let Some(task) = tasks(&tree).next().filter(|task| task.kind.work_kind() != WorkKind::Text) else {
            return Ok(());
        };
        let lines = ["impossible".to_owned()];
        let sound = errors(&tree).is_empty();
        for (edit, replaces) in [(replace_work as fn(_, _, _) -> _, true), (append_work, false)] {
            let edited = apply_edits(&text, vec![edit(&text, task, &lines)]);
            let after = parse(&edited);
            let items = &tasks(&after).next().unwrap().work.as_ref().unwrap().items;
            if sound {
                let before = task.work.as_ref().map_or(0, |work| work.items.len());
                prop_assert_eq!(items.len(), if replaces { 1 } else { before + 1 });
                prop_assert_eq!(&edited[items.last().unwrap().span.range()], "impossible");
            }
        }
    }

    #[test]
    fn printed_grids_read_back_and_are_formatted((grid, bar) in grids()) {
        for lines in [vec![grid_inline(&grid, bar)], Literal { grid: &grid, bar, look: Look::plain() }.lines()] {
            let text = format!("solve {} {{\n  {}\n}}\n", lines.join("\n"), lines.join("\n  "));
            prop_assert_eq!(&format(&text), &text);
            let tree = clean(&text);
            let Some(Task { kind: TaskKind::Solve { board, .. }, work: Some(work), .. }) = tasks(&tree).next() else {
                panic!("{text}");
            };
            let (ExprKind::Grid(question), Item::Grid(answer)) = (&board.kind, &work.items[0].value) else {
                panic!("{text}");
            };
            let rows: Vec<Vec<u32>> = (0..grid.rows()).map(|row| grid.row(row).collect()).collect();
            for literal in [question, answer] {
                prop_assert_eq!(&literal.rows.iter().map(entries).collect::<Vec<_>>(), &rows);
                prop_assert_eq!(literal.bar, bar);
                let may_be_packed = literal.rows.iter().any(|row| matches!(row.cells, Cells::Digits(_)));
                prop_assert!(!may_be_packed || grid.modulus().get() > 10);
            }
        }
    }

    #[test]
    fn quoted_text_reads_back(characters in prop::collection::vec(select(&['a', ' ', '"', '“', '”', '„', '#', '{', '\\'][..]), 0..8)) {
        let text: String = characters.into_iter().collect();
        let tree = clean(&format!("student {}  # \"", quoted(&text)));
        prop_assert!(matches!(&tree.statements[0].kind, StatementKind::Setting(Setting::Student(read)) if *read == text));
    }
}
