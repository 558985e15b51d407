//! Moves a part of the tree to another place in the text.

use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{
    Cells, Change, Clause, Declaration, ExerciseHeading, Expr, ExprKind, Formula, Given,
    GridLiteral, Intent, Item, MoveSet, Part, Press, RowStep, Setting, Sides, Spanned, Statement,
    StatementKind, Task, TaskKind, Work,
};

pub trait Shift {
    /// Adds `by` to every offset within.
    fn shift(&mut self, by: isize);

    fn shifted(&self, by: isize) -> Self
    where
        Self: Clone,
    {
        let mut copy = self.clone();
        copy.shift(by);
        copy
    }
}

impl Shift for Span {
    fn shift(&mut self, by: isize) {
        *self = Self::new(self.start.strict_add_signed(by), self.end.strict_add_signed(by));
    }
}

impl<T: Shift> Shift for Option<T> {
    fn shift(&mut self, by: isize) {
        self.iter_mut().for_each(|part| part.shift(by));
    }
}

impl<T: Shift> Shift for [T] {
    fn shift(&mut self, by: isize) {
        self.iter_mut().for_each(|part| part.shift(by));
    }
}

/// For values that hold no span of their own.
fn shift_each<'a, T: 'a>(parts: impl IntoIterator<Item = &'a mut Spanned<T>>, by: isize) {
    parts.into_iter().for_each(|part| part.span.shift(by));
}

impl Shift for Diagnostic {
    fn shift(&mut self, by: isize) {
        self.span.shift(by);
        self.fixes.iter_mut().flat_map(|fix| &mut fix.edits).for_each(|edit| edit.span.shift(by));
    }
}

impl Shift for Statement {
    fn shift(&mut self, by: isize) {
        let Self { span, kind, secret, comment, stored, symbols: _ } = self;
        span.shift(by);
        kind.shift(by);
        secret.shift(by);
        comment.shift(by);
        stored.iter_mut().for_each(|stored| stored.span.shift(by));
    }
}

impl Shift for StatementKind {
    fn shift(&mut self, by: isize) {
        match self {
            Self::Comment
            | Self::Prose(_)
            | Self::StrayResult
            | Self::Census
            | Self::Example { title: _ } => {}
            Self::Setting(setting) => setting.shift(by),
            Self::Declaration(Declaration { kind: _, name, parameters, value, condition }) => {
                condition.shift(by);
                shift_each(parameters.iter_mut().flatten(), by);
                name.span.shift(by);
                value.shift(by);
            }
            Self::Show(values) => values.shift(by),
            Self::Check(claim) => claim.shift(by),
            Self::Survey(size) => size.span.shift(by),
            Self::Task(task) => task.shift(by),
            Self::Exercise(ExerciseHeading { id, title: _, points: _ }) => id.span.shift(by),
            Self::Unreadable(intent) => intent.shift(by),
        }
    }
}

impl Shift for Intent {
    fn shift(&mut self, by: isize) {
        match self {
            Self::Unknown | Self::Setting(_) | Self::Assist(_) | Self::Example => {}
            Self::Declaration(name) | Self::NamedMoves(name) => name.span.shift(by),
            Self::Exercise(id) => shift_each(id, by),
            Self::Task(braces) => braces.iter_mut().for_each(|braces| braces.span.shift(by)),
        }
    }
}

impl Shift for Setting {
    fn shift(&mut self, by: isize) {
        match self {
            Self::Modulus(Given::Written(modulus)) => modulus.span.shift(by),
            Self::Size(Sides::Written(size), _) => size.span.shift(by),
            Self::Size(Sides::Computed(sides), _) => sides.shift(by),
            Self::Size(Sides::Regular(expr, _) | Sides::Like(expr), _) => expr.shift(by),
            Self::Moves { name, moves } => {
                shift_each(name, by);
                moves.span.shift(by);
                moves.value.shift(by);
            }
            Self::Goal(expr) | Self::Modulus(Given::Computed(expr)) => expr.shift(by),
            Self::RowOps(words) => shift_each(words, by),
            Self::Size(Sides::Any, _)
            | Self::Rationals
            | Self::AnyGoal
            | Self::Symbols(_)
            | Self::Marking(_)
            | Self::Seed(_)
            | Self::Assignment(_)
            | Self::Student(_)
            | Self::Assist(_) => {}
        }
    }
}

impl Shift for MoveSet {
    fn shift(&mut self, by: isize) {
        match self {
            Self::Named(_) => {}
            Self::Shape { weights, at } => {
                match weights {
                    Given::Written(grid) => grid.shift(by),
                    Given::Computed(expr) => expr.shift(by),
                }
                shift_each(at, by);
            }
            Self::Graph { vertices, edges: _ } => shift_each(vertices, by),
            Self::Columns(matrix) => matrix.shift(by),
            Self::Table(rows) => {
                for row in rows {
                    row.label.span.shift(by);
                    match &mut row.change {
                        Change::Cells(cells) => shift_each(cells, by),
                        Change::Grid(grid) => grid.shift(by),
                    }
                }
            }
        }
    }
}

impl Shift for Expr {
    fn shift(&mut self, by: isize) {
        self.span.shift(by);
        match &mut self.kind {
            ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Name(_) | ExprKind::Cell(_) => {}
            ExprKind::Grid(grid) => grid.shift(by),
            ExprKind::Blocks(blocks) => blocks.entries.shift(by),
            ExprKind::Call(name, arguments) => {
                name.span.shift(by);
                arguments.shift(by);
            }
            ExprKind::Parenthesized(inner) | ExprKind::Negate(inner) | ExprKind::Not(inner) => {
                inner.shift(by)
            }
            ExprKind::Generator(generator) => {
                generator.value.shift(by);
                generator.clauses.shift(by);
            }
            ExprKind::Chain(first, links) => {
                first.shift(by);
                for (operator, operand) in links {
                    operator.span.shift(by);
                    operand.shift(by);
                }
            }
        }
    }
}

impl Shift for Clause {
    fn shift(&mut self, by: isize) {
        match self {
            Self::For(name, set) => {
                name.span.shift(by);
                set.shift(by);
            }
            Self::If(condition) => condition.shift(by),
            Self::With(setting) => {
                setting.span.shift(by);
                setting.value.shift(by);
            }
        }
    }
}

impl Shift for GridLiteral {
    fn shift(&mut self, by: isize) {
        self.span.shift(by);
        self.doubt.iter_mut().for_each(|doubt| doubt.shift(by));
        for row in &mut self.rows {
            row.span.shift(by);
            if let Cells::Entries { leading_zero, entries: _ } = &mut row.cells {
                leading_zero.shift(by);
            }
        }
    }
}

impl Shift for Task {
    fn shift(&mut self, by: isize) {
        let Self { keyword, head, kind, optimal: _, justify: _, work } = self;
        keyword.shift(by);
        head.shift(by);
        work.shift(by);
        match kind {
            TaskKind::Solve { board, to, to_any: _, method } => {
                board.shift(by);
                to.shift(by);
                shift_each(method, by);
            }
            TaskKind::Reduce { matrix, to_echelon: _, method } => {
                matrix.shift(by);
                shift_each(method, by);
            }
            TaskKind::Find(value) => value.shift(by),
            TaskKind::FindWhere { unknowns, condition, such_as } => {
                shift_each(unknowns.iter_mut().map(|unknown| &mut unknown.name), by);
                such_as.shift(by);
                condition.shift(by);
            }
            TaskKind::FindHidden(_) | TaskKind::Explain => {}
        }
    }
}

impl Shift for Work {
    fn shift(&mut self, by: isize) {
        let Self {
            braces,
            items,
            prose,
            moduli,
            label: _,
            decimals,
            other_numerals: _,
            is_ambiguous: _,
            unclosed,
        } = self;
        shift_each(decimals, by);
        shift_each(moduli, by);
        braces.span.shift(by);
        prose.shift(by);
        unclosed.shift(by);
        for item in items {
            item.span.shift(by);
            item.value.shift(by);
        }
    }
}

impl Shift for Item {
    fn shift(&mut self, by: isize) {
        match self {
            Self::Number(_) | Self::Truth(_) | Self::Set { .. } | Self::Text(_) => {}
            Self::Presses(presses) => presses.shift(by),
            Self::Pattern(grid) | Self::Grid(grid) => grid.shift(by),
            Self::Impossible(claim) => {
                claim.witness.shift(by);
                claim.as_presses.shift(by);
            }
            Self::Grids(grids) => grids.shift(by),
            Self::Description(description) => {
                description.parts.shift(by);
                description.refusal.shift(by);
                for item in &mut description.plain {
                    item.span.shift(by);
                    item.value.shift(by);
                }
            }
            Self::Named(label, value) => {
                label.span.shift(by);
                value.shift(by);
            }
            Self::RowStep(step) => step.shift(by),
            Self::Unreadable(error) => error.shift(by),
        }
    }
}

impl Shift for Spanned<Part> {
    fn shift(&mut self, by: isize) {
        self.span.shift(by);
        if let Part::Value { labels, value } = &mut self.value {
            labels.shift(by);
            value.shift(by);
        }
    }
}

impl Shift for Spanned<Formula> {
    fn shift(&mut self, by: isize) {
        self.span.shift(by);
        match &mut self.value {
            Formula::Number(_) | Formula::Letter(_) | Formula::Word | Formula::Whole(_) => {}
            Formula::Grid(grid) => grid.shift(by),
            Formula::Tuple(parts)
            | Formula::Span(parts)
            | Formula::Sum(parts)
            | Formula::Product(parts) => parts.shift(by),
            Formula::Negated(inner) | Formula::Reciprocal(inner) => inner.shift(by),
        }
    }
}

impl Shift for Spanned<Press> {
    fn shift(&mut self, by: isize) {
        self.span.shift(by);
        self.value.target.span.shift(by);
    }
}

impl Shift for RowStep {
    fn shift(&mut self, by: isize) {
        match self {
            Self::Swap(first, second) => shift_each([first, second], by),
            Self::Scale(row, _) => row.span.shift(by),
            Self::Add(row, terms) | Self::Assign(row, terms) => {
                shift_each(terms.iter_mut().map(|term| &mut term.row).chain([row]), by)
            }
            Self::Untargeted(terms) => shift_each(terms.iter_mut().map(|term| &mut term.row), by),
        }
    }
}
