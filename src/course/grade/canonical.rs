//! A statement as a text that is the same however it is spaced, laid out or commented.

use crate::eval::Builtin;
use crate::syntax::tree::{
    Cells, Change, Clause, Expr, ExprKind, Given, GridLiteral, MoveSet, Numeral, Reference,
    Setting, Sides, Spanned, Statement, StatementKind, TaskKind,
};

/// It leaves out a task's work and an exercise's title.
pub fn canonical(statement: &Statement) -> String {
    let frame = match &statement.kind {
        StatementKind::Setting(setting) => setting_frame(setting),
        StatementKind::Declaration(it) => {
            let parameters =
                it.parameters.iter().map(|names| joined(names, |name| name.value.clone()));
            format!("{:?} {}{}", it.kind, it.name.value, parameters.collect::<String>())
        }
        StatementKind::Show(_) => "show".into(),
        StatementKind::Exercise(heading) => {
            format!("exercise {}", heading.points.as_ref().map_or("1".into(), ToString::to_string))
        }
        StatementKind::Task(task) => {
            format!("{} {:?}", task_frame(&task.kind), (task.optimal, task.justify))
        }
        _ => String::new(),
    };
    format!("{frame} {}", joined(statement.all_expressions(), expression))
}

fn joined<T>(parts: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    format!("({})", parts.into_iter().map(write).collect::<Vec<_>>().join(" "))
}

fn setting_frame(setting: &Setting) -> String {
    match setting {
        Setting::Modulus(Given::Written(modulus)) => format!("mod {:?}", modulus.value),
        Setting::Modulus(Given::Computed(_)) => "mod".into(),
        Setting::Size(Sides::Written(size), wrap) => format!("size {:?} {wrap:?}", size.value),
        Setting::Size(Sides::Regular(_, kind), _) => format!("size {kind:?}"),
        Setting::Size(_, wrap) => format!("size {wrap:?}"),
        Setting::Moves { name, moves } => {
            format!("moves {:?} {}", name.as_ref().map(|name| &name.value), move_set(&moves.value))
        }
        Setting::Goal(_) => "goal".into(),
        Setting::RowOps(words) => joined(words, |word| format!("{:?}", word.value)),
        other => format!("{other:?}"),
    }
}

fn task_frame(kind: &TaskKind) -> String {
    match kind {
        TaskKind::Solve { method, to_any, .. } => {
            format!("solve {to_any} {}", joined(method, |method| method.value.to_lowercase()))
        }
        TaskKind::Reduce { to_echelon, method, .. } => {
            let method = method.iter().map(|method| format!(" {}", method.value.to_lowercase()));
            format!("reduce {to_echelon}{}", method.collect::<String>())
        }
        TaskKind::Find(_) => "find".into(),
        TaskKind::FindWhere { unknowns, .. } => {
            format!("find {}", joined(unknowns, |it| format!("{:?} {}", it.kind, it.name.value)))
        }
        TaskKind::FindHidden(kinds) => format!("find {kinds:?} ?"),
        TaskKind::Explain => "explain".into(),
    }
}

fn move_set(moves: &MoveSet) -> String {
    let reference = |reference: &Spanned<Reference>| format!("{:?}", reference.value);
    match moves {
        MoveSet::Named(name) => name.to_lowercase(),
        MoveSet::Shape { weights: Given::Written(weights), at } => {
            grid(weights) + &joined(at, reference)
        }
        MoveSet::Shape { at, .. } => joined(at, reference),
        MoveSet::Graph { vertices, edges } => format!("{} {edges:?}", joined(vertices, reference)),
        MoveSet::Columns(_) => "columns".into(),
        MoveSet::Table(rows) => joined(rows, |row| match &row.change {
            Change::Cells(cells) => reference(&row.label) + &joined(cells, reference),
            Change::Grid(change) => reference(&row.label) + &grid(change),
        }),
    }
}

fn expression(expr: &Expr) -> String {
    let word = |name: &str| Builtin::named(name).map_or(name, |builtin| builtin.name).to_owned();
    match &expr.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Truth(truth) => truth.to_string(),
        ExprKind::Grid(literal) => grid(literal),
        ExprKind::Blocks(blocks) => {
            joined(blocks.rows(), |(row, bar)| format!("[{} {bar:?}]", joined(row, expression)))
                + &joined(&blocks.holes, usize::to_string)
        }
        ExprKind::Name(name) => word(name),
        ExprKind::Cell(cell) => format!("{cell:?}"),
        ExprKind::Call(name, arguments) => word(&name.value) + &joined(arguments, expression),
        ExprKind::Parenthesized(inner) => expression(inner),
        ExprKind::Negate(inner) => format!("(- {})", expression(inner)),
        ExprKind::Not(inner) => format!("(not {})", expression(inner)),
        ExprKind::Generator(generator) => {
            let clauses = joined(&generator.clauses, |clause| {
                let frame = match clause {
                    Clause::For(name, _) => format!("for {}", name.value),
                    Clause::If(_) => "if".into(),
                    Clause::With(setting) => setting_frame(&setting.value),
                };
                frame + &joined(clause.expressions(), expression)
            });
            expression(&generator.value) + &clauses
        }
        ExprKind::Chain(first, links) => {
            let rest =
                joined(links, |(sign, part)| format!("{:?} {}", sign.value, expression(part)));
            format!("({} {rest})", expression(first))
        }
    }
}

fn grid(literal: &GridLiteral) -> String {
    let rows = joined(&literal.rows, |row| match &row.cells {
        Cells::Picture(cells) => joined(cells, u8::to_string),
        Cells::Digits(digits) => joined(digits.chars(), String::from),
        Cells::Entries { entries, .. } => joined(entries, |entry| match entry {
            Numeral::Small(integer) => integer.to_string(),
            Numeral::Ratio(ratio) => format!("{}/{}", ratio.0, ratio.1),
        }),
    });
    let holes = joined(&literal.rows, |row| joined(&row.holes, usize::to_string));
    format!("[{rows} {:?} {holes}]", literal.bar)
}
