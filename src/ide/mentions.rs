//! Every name in a file, with the place where it gets its meaning.

use std::collections::HashMap;
use std::ops::Range;

use super::bindings::bindings;
use super::cursor::LINE_ENDS;
use crate::board::Symbols;
use crate::diagnostic::Span;
use crate::eval::{Analysis, Meaning, Notebook};
use crate::syntax::tree::{
    Braces, Intent, Item, MoveSet, Reference, Setting, Spanned, Statement, StatementKind, Task,
    TaskKind, Work, WorkKind,
};
use crate::syntax::{Token, TokenKind, parse_work, tokens};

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
    let mut all = all_mentions(&analysis.notebook, 0..analysis.statements().len());
    let Some(&here) = all.iter().find(|mention| mention.span.touches(offset)) else {
        return Vec::new();
    };
    all.retain(|other| {
        (other.role, other.definition) == (here.role, here.definition)
            && (here.definition.is_some() || other.name == here.name)
    });
    all
}

/// The mentions in these statements, in the order of the file.
pub fn all_mentions(notebook: &Notebook, statements: Range<usize>) -> Vec<Mention<'_>> {
    let mut collector = Collector { notebook, found: Vec::new() };
    statements.for_each(|index| collector.statement(index));
    collector.found.sort_by_key(|mention| mention.span.start);
    collector.found
}

struct Collector<'a> {
    notebook: &'a Notebook,
    found: Vec<Mention<'a>>,
}

impl Collector<'_> {
    fn note(&mut self, role: Role, span: Span, definition: Option<Span>) {
        let name = &self.notebook.text[span.range()];
        self.found.push(Mention { name, span, role, definition, in_result: false });
    }

    /// Where a statement names the value or the move set that it defines.
    fn definition(&self, statement: usize) -> Option<Span> {
        self.notebook.tree.statements[statement].defined_name().map(|name| name.span)
    }

    fn statement(&mut self, index: usize) {
        let statement = &self.notebook.tree.statements[index];
        let links = &self.notebook.resolution()[index];
        for used in &links.uses {
            let (role, definition) = match used.meaning {
                Meaning::Declared(declaration) => (Role::Value, self.definition(declaration)),
                Meaning::Local(binder) => (Role::Value, Some(binder)),
                Meaning::Label(label) => (Role::Label, label),
                Meaning::MoveSet(named) => {
                    (Role::MoveSet, named.and_then(|it| self.definition(it)))
                }
                Meaning::Builtin(_)
                | Meaning::MisplacedDraw(_)
                | Meaning::Cell(_)
                | Meaning::Unknown => (Role::Value, None),
            };
            self.note(role, used.span, definition);
        }
        links.locals.iter().for_each(|&local| self.note(Role::Value, local, Some(local)));
        if let Some(name) = self.definition(index) {
            let role = if statement.sets().is_some() { Role::MoveSet } else { Role::Value };
            self.note(role, name, Some(name));
        }
        for (label, span) in statement.work().into_iter().flat_map(pressed_labels) {
            self.note(Role::Label, span, links.label(label));
        }
        if let StatementKind::Task(task) = &statement.kind {
            self.named_values(task);
        }
        match (&statement.kind, &statement.stored) {
            (StatementKind::Task(task), Some(stored))
                if matches!(task.kind, TaskKind::Solve { .. }) && links.has_labels() =>
            {
                self.result(stored.span, index);
            }
            (StatementKind::Setting(Setting::Moves { moves, .. }), _) => self.table(&moves.value),
            (StatementKind::Unreadable(intent), _) => self.unreadable(statement, intent, index),
            _ => {}
        }
    }

    /// Notes the labels that say which unknown each value of an answer is for.
    fn named_values(&mut self, task: &Task) {
        let unknowns = task.kind.unknowns();
        for item in task.work.iter().flat_map(|work| &work.items) {
            if let (Item::Named(label, _), Some(place)) =
                (&item.value, item.value.unknown_among(unknowns))
            {
                self.note(Role::Value, label.span, Some(unknowns[place].name.span));
            }
        }
    }

    /// Notes the labels that a table or a graph defines.
    fn table(&mut self, moves: &MoveSet) {
        let mut first = HashMap::new();
        for (label, span) in moves.labels() {
            self.note(Role::Label, span, Some(*first.entry(label).or_insert(span)));
        }
    }

    /// Notes the labels that a stored solution presses.
    fn result(&mut self, stored: Span, index: usize) {
        let (text, links) = (&self.notebook.text, &self.notebook.resolution()[index]);
        let mut start = stored.start;
        for line in text[stored.range()].split_inclusive(LINE_ENDS) {
            // What follows `=>` is read as if the `>` were an opening brace.
            if let Some(opener) = line.find('>') {
                let braces =
                    Braces { span: Span::new(start + opener, start + line.len()), closed: false };
                for (label, span) in
                    pressed_labels(&parse_work(text, braces, WorkKind::Presses, &Symbols::NONE))
                {
                    let (name, role, definition) =
                        (&text[span.range()], Role::Label, links.label(label));
                    let mention = Mention { name, span, role, definition, in_result: true };
                    self.found.extend(definition.map(|_| mention));
                }
            }
            start += line.len();
        }
    }

    /// A line that is half written still mentions names, and a rename must not leave it behind.
    fn unreadable(&mut self, statement: &Statement, intent: &Intent, index: usize) {
        let from = match intent {
            Intent::Declaration(name) | Intent::NamedMoves(name) => name.span.end,
            _ => statement.span.start,
        };
        let text = &self.notebook.text;
        let tokens = tokens(text, std::slice::from_ref(statement));
        let bindings = bindings(text, &tokens);
        for Token { span, kind } in tokens {
            if kind == TokenKind::Name && span.start >= from {
                let name = &text[span.range()];
                let binder = bindings.iter().find(|it| it.name == span).or_else(|| {
                    bindings
                        .iter()
                        .find(|it| it.holds_at(span.start) && text[it.name.range()] == *name)
                });
                let declaration = self.notebook.resolution().declaration_of(name, index);
                let definition = binder.map(|it| it.name).or_else(|| self.definition(declaration?));
                self.note(Role::Value, span, definition);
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
