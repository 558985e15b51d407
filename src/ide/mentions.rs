//! Every name in a file, with the place where it gets its meaning. This needs nothing worked out.

use std::collections::HashMap;
use std::rc::Rc;

use super::cursor::LINE_ENDS;
use crate::diagnostic::Span;
use crate::eval::{Analysis, Builtin};
use crate::syntax::tree::{
    Braces, Expr, ExprKind, Intent, MoveSet, Name, Reference, Setting, Spanned, Statement,
    StatementKind, TaskKind, Work, WorkKind,
};
use crate::syntax::{TokenKind, parse_work, tokens};

/// Names of different roles never hide each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A declared name or a built-in function.
    Value,
    MoveSet,
    /// A move of a table.
    Label,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention<'a> {
    pub name: &'a str,
    pub span: Span,
    pub role: Role,
    /// `None` for a name that is built in or unknown.
    pub definition: Option<Span>,
    /// Whether it stands in a `=>` line, where it has no bearing on what the file means.
    pub in_result: bool,
}

impl Mention<'_> {
    pub fn is_definition(&self) -> bool {
        self.definition == Some(self.span)
    }
}

/// The mentions of whatever is named at an offset, in the order of the file.
pub fn mentions(analysis: &Analysis, offset: usize) -> Vec<Mention<'_>> {
    let mut all = all_mentions(&analysis.notebook.text, analysis.statements());
    let Some(&here) = all.iter().find(|mention| mention.span.touches(offset)) else {
        return Vec::new();
    };
    all.retain(|other| {
        (other.role, other.definition, other.name) == (here.role, here.definition, here.name)
    });
    all
}

/// In the order of the file. The statements must be the first of it.
pub fn all_mentions<'a>(text: &'a str, statements: &'a [Statement]) -> Vec<Mention<'a>> {
    let mut walk = Walk { text, ..Walk::default() };
    statements.iter().for_each(|statement| walk.statement(statement));
    walk.found.sort_by_key(|mention| mention.span.start);
    walk.found
}

type Definitions<'a> = HashMap<&'a str, Span>;

#[derive(Default)]
struct Walk<'a> {
    text: &'a str,
    values: Definitions<'a>,
    move_sets: HashMap<&'a str, (Span, Rc<Definitions<'a>>)>,
    /// Those of the moves in force.
    labels: Rc<Definitions<'a>>,
    found: Vec<Mention<'a>>,
}

impl<'a> Walk<'a> {
    fn note(&mut self, role: Role, name: &'a str, span: Span, definition: Option<Span>) {
        self.found.push(Mention { name, span, role, definition, in_result: false });
    }

    fn define(&mut self, role: Role, name: &'a Name) {
        self.note(role, &name.value, name.span, Some(name.span));
    }

    fn statement(&mut self, statement: &'a Statement) {
        let mut sought = None;
        if let StatementKind::Task(task) = &statement.kind {
            if let TaskKind::FindWhere { name, .. } = &task.kind {
                self.define(Role::Value, name);
                sought = Some(name);
            }
            task.work.iter().for_each(|work| self.work(work));
            if let (TaskKind::Solve { .. }, Some(stored)) = (&task.kind, &statement.stored) {
                self.result(stored.span);
            }
        }
        for expr in statement.expressions() {
            self.expression(expr, sought);
        }
        let declared = match &statement.kind {
            StatementKind::Declaration(declaration) => &declaration.name,
            StatementKind::Setting(Setting::Moves { name, moves }) => {
                return self.moves(name.as_ref(), moves);
            }
            StatementKind::Unreadable(Intent::Declaration(name)) => {
                self.unreadable(statement, name.span.end);
                name
            }
            StatementKind::Unreadable(_) => {
                return self.unreadable(statement, statement.span.start);
            }
            _ => return,
        };
        self.define(Role::Value, declared);
        self.values.insert(&declared.value, declared.span);
    }

    fn expression(&mut self, expr: &'a Expr, sought: Option<&Name>) {
        let mut moves = std::collections::HashSet::new();
        expr.walk(&mut |part| {
            let (name, span, arguments) = match &part.kind {
                ExprKind::Name(name) => (name.as_str(), part.span, &[][..]),
                ExprKind::Call(name, arguments) => (name.value.as_str(), name.span, &arguments[..]),
                _ => return,
            };
            if let Some(&label) = self.labels.get(name).filter(|_| moves.contains(&span)) {
                return self.note(Role::Label, name, span, Some(label));
            }
            let sought = sought.filter(|sought| sought.value == name).map(|sought| sought.span);
            let definition = sought.or(self.values.get(name).copied());
            if let (None, Some(builtin)) = (definition, Builtin::named(name)) {
                moves.extend(builtin.moves_among(arguments).iter().map(|argument| argument.span));
            }
            self.note(Role::Value, name, span, definition);
        });
    }

    fn work(&mut self, work: &'a Work) {
        for (label, span) in pressed_labels(work) {
            self.note(Role::Label, label, span, self.labels.get(label).copied());
        }
    }

    /// Notes the labels that a stored solution presses.
    fn result(&mut self, stored: Span) {
        if self.labels.is_empty() {
            return;
        }
        let mut start = stored.start;
        for line in self.text[stored.range()].split_inclusive(LINE_ENDS) {
            // What follows `=>` is read as if the `>` were an opening brace.
            if let Some(opener) = line.find('>') {
                let braces =
                    Braces { span: Span::new(start + opener, start + line.len()), closed: false };
                for (label, span) in
                    pressed_labels(&parse_work(self.text, braces, WorkKind::Presses))
                {
                    let Some((&name, &definition)) = self.labels.get_key_value(label) else {
                        continue;
                    };
                    let (role, definition) = (Role::Label, Some(definition));
                    self.found.push(Mention { name, span, role, definition, in_result: true });
                }
            }
            start += line.len();
        }
    }

    fn moves(&mut self, name: Option<&'a Name>, moves: &'a Spanned<MoveSet>) {
        self.labels = match &moves.value {
            MoveSet::Named(used) => {
                let (definition, labels) = self.move_sets.get(&**used).cloned().unzip();
                self.note(Role::MoveSet, used, moves.span, definition);
                labels.unwrap_or_default()
            }
            MoveSet::Table(rows) => {
                let mut labels = Definitions::new();
                for Spanned { value, span } in rows.iter().map(|row| &row.label) {
                    if let Reference::Label(label) = value {
                        self.note(
                            Role::Label,
                            label,
                            *span,
                            Some(*labels.entry(label).or_insert(*span)),
                        );
                    }
                }
                labels.into()
            }
            MoveSet::Shape { .. } | MoveSet::Graph(_) => Rc::default(),
        };
        if let Some(name) = name {
            self.define(Role::MoveSet, name);
            self.move_sets.insert(&name.value, (name.span, self.labels.clone()));
        }
    }

    /// A line that is half written still mentions names, and a rename must not leave it behind.
    fn unreadable(&mut self, statement: &Statement, from: usize) {
        for token in tokens(self.text, std::slice::from_ref(statement)) {
            if token.kind == TokenKind::Name && token.span.start >= from {
                let name = &self.text[token.span.range()];
                self.note(Role::Value, name, token.span, self.values.get(name).copied());
            }
        }
    }
}

fn pressed_labels(work: &Work) -> impl Iterator<Item = (&str, Span)> {
    let presses = work.items.iter().flat_map(|item| item.value.presses());
    presses.filter_map(|press| match &press.value.target {
        Spanned { value: Reference::Label(label), span } => Some((&**label, *span)),
        _ => None,
    })
}
