//! What sound text means.

use super::{clean, tasks, without_spans};
use crate::syntax::grammar::{Rule, Source, is_blank};
use crate::syntax::tree::*;
use crate::syntax::{KEYWORDS, is_declarable};

fn only(text: &str) -> StatementKind {
    let [statement] = clean(text).statements.try_into().unwrap();
    statement.kind
}

fn shown(text: &str) -> Expr {
    let StatementKind::Show(mut values) = only(&format!("show {text}")) else { panic!("{text}") };
    values.remove(0)
}

fn bracketed(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Name(name) => name.clone(),
        ExprKind::Truth(truth) => truth.to_string(),
        ExprKind::Cell(cell) => format!("r{}c{}", cell.row, cell.col),
        ExprKind::Grid(grid) => rows(grid),
        ExprKind::Call(name, arguments) => {
            format!(
                "{}<{}>",
                name.value,
                arguments.iter().map(bracketed).collect::<Vec<_>>().join(" ")
            )
        }
        ExprKind::Parenthesized(inner) => bracketed(inner),
        ExprKind::Negate(inner) => format!("(-{})", bracketed(inner)),
        ExprKind::Not(inner) => format!("(not {})", bracketed(inner)),
        ExprKind::Generator(_) | ExprKind::Blocks(_) => {
            expr.parts().map(bracketed).collect::<Vec<_>>().join(" : ")
        }
        ExprKind::Chain(first, links) => {
            let links =
                links.iter().map(|(sign, part)| format!(" {:?} {}", sign.value, bracketed(part)));
            format!("({}{})", bracketed(first), links.collect::<String>())
        }
    }
}

fn numeral(numeral: &Numeral) -> String {
    match numeral {
        Numeral::Small(small) => small.to_string(),
        Numeral::Ratio(ratio) => format!("{}/{}", ratio.0, ratio.1),
    }
}

fn numerals(numerals: &[Numeral]) -> String {
    numerals.iter().map(numeral).collect::<Vec<_>>().join(" ")
}

fn rows(grid: &GridLiteral) -> String {
    let row = |row: &Row| match &row.cells {
        Cells::Picture(cells) => format!("drawn {cells:?}"),
        Cells::Digits(digits) => format!("digits {digits}"),
        Cells::Entries { entries, leading_zero: None } => numerals(entries),
        Cells::Entries { entries, .. } => format!("padded {}", numerals(entries)),
    };
    let bar = grid.bar.map(|bar| format!(" bar {bar}")).unwrap_or_default();
    grid.rows.iter().map(row).collect::<Vec<_>>().join("; ") + &bar
}

fn step(step: &RowStep) -> String {
    let sum = |terms: &[Term]| -> String {
        terms.iter().map(|term| format!(" {}R{}", numeral(&term.factor), term.row.value)).collect()
    };
    match step {
        RowStep::Swap(first, second) => format!("swap {} {}", first.value, second.value),
        RowStep::Scale(row, factor) => format!("scale {} {}", row.value, numeral(factor)),
        RowStep::Add(row, terms) => format!("add {}{}", row.value, sum(terms)),
        RowStep::Assign(row, terms) => format!("assign {}{}", row.value, sum(terms)),
        RowStep::Untargeted(terms) => format!("untargeted{}", sum(terms)),
    }
}

fn press(press: &Spanned<Press>) -> String {
    let target = match &press.value.target.value {
        Reference::Number(number) => number.to_string(),
        Reference::Cell(cell) => format!("({},{})", cell.row, cell.col),
        Reference::Label(label) => format!("`{label}`"),
    };
    format!("{target}^{}", press.value.times)
}

fn work(text: &str) -> String {
    let tree = clean(text);
    let items = &tasks(&tree).next().unwrap().work.as_ref().unwrap().items;
    let item = |item: &Spanned<Item>| match &item.value {
        Item::Presses(presses) => presses.iter().map(press).collect::<Vec<_>>().join(" "),
        Item::Pattern(grid) => format!("pattern {}", rows(grid)),
        Item::Grid(grid) => format!("grid {}", rows(grid)),
        Item::Impossible(Claim { witness: Some(grid), .. }) => format!("witness {}", rows(grid)),
        Item::Impossible(_) => "impossible".to_owned(),
        Item::RowStep(row_step) => step(row_step),
        Item::Number(number) => numeral(number),
        Item::Set { members, .. } => format!("{{{}}}", numerals(members)),
        other => format!("{other:?}"),
    };
    items.iter().map(item).collect::<Vec<_>>().join(" | ")
}

#[test]
fn operators_bind_as_in_mathematics() {
    for (text, meaning) in [
        ("1 + 2 * 3 - 4", "(1 Add (2 Multiply 3) Subtract 4)"),
        ("2^3^2", "(2 Power (3 Power 2))"),
        ("-2^2", "(-(2 Power 2))"),
        ("2^-1 * 3", "((2 Power (-1)) Multiply 3)"),
        ("-7 % 5", "((-7) Remainder 5)"),
        ("not a == b and c OR True", "(((not (a Equal b)) And c) Or true)"),
        ("a·b × c − d ≤ e", "(((a Multiply b Multiply c) Subtract d) LessOrEqual e)"),
        ("a<-1", "(a Less (-1))"),
        ("press(b, (2,3), r1c1, (4))", "press<b r2c3 r1c1 4>"),
        ("(a  # why\n  > b\n)", "(a Greater b)"),
        ("(1 +\ngoal)", "(1 Add goal)"),
        ("0.250 + 12. + .2", "(1/4 Add 12 Add 1/5)"),
        ("notable + order", "(notable Add order)"),
        ("gro\u{308}ße’", "größe'"),
    ] {
        assert_eq!(bracketed(&shown(text)), meaning, "{text}");
    }
}

#[test]
fn grids_are_read_in_every_form() {
    for (text, meaning) in [
        ("[1 0 -1; 2, 1/2, 0.50;]", "1 0 -1; 2 1/2 1/2"),
        ("[2/2 −3/0 99999999999999999999 1]", "2/2 -3/0 99999999999999999999/1 1"),
        ("[[1, 0], [0, 1]]", "1 0; 0 1"),
        ("[[1. 0.\n  2.]\n [0. 1. -3.]]", "1 0 2; 0 1 -3"),
        ("[1 2 | 0; 0 1|1]", "1 2 0; 0 1 1 bar 2"),
        ("[  # top\n1\t2  # [\n\n#\n=> 5 6\n3\u{A0}4\n]", "1 2; 3 4"),
        ("[#.#; ■ ○ ·]", "drawn [1, 0, 1]; drawn [1, 2, 0]"),
        ("[\n# . #\n###]", "drawn [1, 0, 1]; drawn [1, 1, 1]"),
        ("[010; 1; 01 1]", "digits 010; 1; padded 1 1"),
        ("[.5]", "1/2"),
    ] {
        assert_eq!(bracketed(&shown(text)), meaning, "{text}");
    }
}

#[test]
fn presses_and_answers_are_read() {
    for (text, meaning) in [
        ("solve b { PRESS 1 R2C2, (3,1) top 5^2 }", "1^1 (2,2)^1 (3,1)^1 `top`^1 5^2"),
        ("solve b { pressed r1c2x; press(1, 2) }", "`pressed`^1 `r1c2x`^1 | (1,2)^1"),
        (
            "solve b { press [\n 1 0\n 0 1\n]  # two\n > so\n [.#] }",
            "pattern 1 0; 0 1 | grid drawn [0, 1]",
        ),
        ("solve b {\n=> press 1\n=> }\n}", ""),
        ("solve b { impossible because [\n1\n1\n] }", "witness 1; 1"),
        ("solve b { 99999999999999999999 }", "18446744073709551615^1"),
        ("find x { -1 / 2 }", "-1/2"),
        ("find x { {2} }", "{2}"),
        ("find x { 3, 1 }", "{3 1}"),
        ("find x { None }", "{}"),
        ("find x { {} }", "{}"),
        ("find x { yes; impossible }", "Truth(true) | impossible"),
        ("explain { a {b} # c\n> d\nshow e\n}", "Text(\"a {b} # c\\n> d\\nshow e\")"),
        ("explain {\n}", ""),
    ] {
        assert_eq!(work(text), meaning, "{text}");
    }
}

#[test]
fn row_operations_are_read_as_textbooks_write_them() {
    for (text, meaning) in [
        ("R1 <-> r2, swap R_1, R_{3}; R₁ ↔ R₁₂", "swap 1 2 | swap 1 3 | swap 1 12"),
        ("R2 *= -2; R2 /= 2; R2 /= (2/3)", "scale 2 -2 | scale 2 1/2 | scale 2 3/2"),
        ("R2 += R1; R2 -= 2R1; R2 −= -1/2 R1 + R3", "add 2 1R1 | add 2 -2R1 | add 2 1/2R1 -1R3"),
        ("R2 = R2 + 2*R1", "assign 2 1R2 2R1"),
        ("R1 = (R1 - R2); R1 += (R2)", "assign 1 1R1 -1R2 | add 1 1R2"),
        ("R2 = -(R2); 4(R2) -> R2", "assign 2 -1R2 | assign 2 4R2"),
        ("R2 <- (1/2)R2", "assign 2 1/2R2"),
        ("R2 -> -R1 + R2", "assign 2 -1R1 1R2"),
        ("R1 − R2 → R1", "assign 1 1R1 -1R2"),
        ("R1 = 2 R1/2", "assign 1 2/2R1"),
        ("R1 -> R2; R1 <- R2", "assign 2 1R1 | assign 1 1R2"),
        ("R2 - R1; 2 R1 -> 3 R1", "untargeted 1R2 -1R1 | untargeted 2R1"),
    ] {
        assert_eq!(work(&format!("reduce M {{ {text} }}")), meaning, "{text}");
    }
}

#[test]
fn other_spellings_mean_the_same() {
    for (plain, other) in [
        ("size 3x4 torus", "SIZE\u{2003}3 × 4\u{200B}Torus"),
        ("seed \"7\"", "seed 007"),
        ("student \"ada\"", "student “ada”"),
        ("rowops swap add", "rowops swap, add"),
        ("moves graph { 1-2 2-3 }", "moves graph {\n  1 – 2,  # first\n  2-3\n}"),
        ("moves m = { a: 1 (1,2); b: [1 0] }", "moves m={\n  a: 1, r1c2\n  > then\n  b: [1,0];\n}"),
        ("exercise 2.1 \"a\" 1.5 points", "Exercise 2.1 “a” 1.50 point"),
        ("solve b optimal justify", "solve b justify optimal"),
        ("mod 2\nshow [1\n0]\n=> 1\n", "\u{FEFF}mod 2\r\nshow [1\r0]\r\n  => 1  "),
    ] {
        assert_eq!(without_spans(&clean(plain)), without_spans(&clean(other)), "{other}");
    }
}

#[test]
fn a_task_knows_its_parts() {
    let text =
        "secret find board x where x == y   { [1] }  # why\n=> a\n=>\n\n=> b\nmod 2\n=> c\n>  d ";
    let tree = clean(text);
    let (statement, task) = (&tree.statements[0], tasks(&tree).next().unwrap());
    assert_eq!(&text[statement.secret.unwrap().range()], "secret");
    assert_eq!(&text[task.head.range()], "find board x where x == y");
    assert_eq!(&text[task.work.as_ref().unwrap().braces.span.range()], "{ [1] }");
    assert_eq!(&text[statement.comment.unwrap().range()], "# why");
    assert_eq!(statement.stored.as_ref().unwrap().lines, ["a", ""]);
    assert!(matches!(
        tree.statements[1..].iter().map(|statement| &statement.kind).collect::<Vec<_>>()[..],
        [StatementKind::StrayResult, _, StatementKind::StrayResult, StatementKind::Prose(line)]
            if line == " d "
    ));
}

#[test]
fn the_words_of_find_are_names_elsewhere() {
    let kind = |text| tasks(&clean(text)).next().unwrap().kind.clone();
    assert!(matches!(kind("find residue(2)"), TaskKind::Find(_)));
    assert!(matches!(kind("find number"), TaskKind::Find(_)));
    assert_eq!(kind("find number ?, matrix ?").sought(), [Sought::Number, Sought::Matrix]);
    assert!(matches!(kind("find ? { }"), TaskKind::FindHidden(kinds) if kinds.is_empty()));
}

#[test]
fn only_reserved_words_cannot_be_declared() {
    for name in ["x", "_", "size", "r1c2", "größe'", "型", "total", "into"] {
        assert!(is_declarable(name), "{name}");
    }
    for name in ["", "to", "For", "2x", "a b", "a-b", "x ", "'x"] {
        assert!(!is_declarable(name), "{name}");
    }
}

#[test]
fn the_table_of_keywords_is_that_of_the_grammar() {
    let mut in_grammar: Vec<&str> = include_str!("../../../grammar/puz.pest")
        .lines()
        .filter_map(|line| line.strip_prefix("kw_")?.split(' ').next())
        .chain(["point"])
        .collect();
    let mut in_table: Vec<&str> = KEYWORDS.iter().map(|keyword| keyword.word).collect();
    in_grammar.sort_unstable();
    in_table.sort_unstable();
    assert_eq!(in_table, in_grammar);
    for keyword in KEYWORDS {
        // These three may be names at the start of a line, so each needs what follows it.
        let next = match keyword.word {
            "over" => "Q",
            "symbols" => "\"XO\"",
            _ => "strict",
        };
        let line = format!("{} {next}", keyword.word);
        let starts_statement = Source::whole(&line).parse(Rule::keyword_line).is_ok();
        // So may `census`, which has nothing after it to tell it by.
        assert_eq!(
            keyword.starts_statement && keyword.word != "census",
            starts_statement,
            "{}",
            keyword.word
        );
        assert!(keyword.example.contains(keyword.word), "{}", keyword.word);
        clean(keyword.example);
    }
}

#[test]
fn spaces_are_those_of_the_grammar() {
    for character in ('\0'..='\u{3100}').chain(['\u{FEFF}']) {
        let in_grammar = Source::whole(&character.to_string()).loose_tokens().next().is_none();
        assert_eq!(is_blank(character), in_grammar, "{character:?}");
    }
}
