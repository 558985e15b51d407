//! The pass over a file that links each name to its meaning.

use std::collections::HashMap;
use std::sync::Arc;

use super::links::Labels;
use super::{Draws, Links, Meaning, Resolution, SettingSet, Use, last_before};
use crate::diagnostic::Span;
use crate::eval::builtins::{Builtin, Group};
use crate::eval::exercises::Outline;
use crate::eval::presets::preset_named;
use crate::syntax::tree::{
    CellRef, Clause, Declaration, DeclarationKind, Expr, ExprKind, Generator, Intent, MoveSet,
    Name, Setting, SettingKind, Sides, Sought, Spanned, Statement, StatementKind, TaskKind,
};

impl Resolution {
    pub fn of(statements: &[Statement]) -> Self {
        let mut resolver = Resolver {
            resolution: Self { outline: Outline::of(statements), ..Self::default() },
            labels: Some(Arc::default()),
            ..Resolver::default()
        };
        resolver.resolution.links.reserve(statements.len());
        statements.iter().for_each(|statement| resolver.statement(statement));
        resolver.resolution
    }
}

impl Links {
    /// For an expression that is not part of the file, and so can name only built-ins.
    pub(in crate::eval) fn of_foreign(expr: &Expr) -> Self {
        let mut resolver = Resolver::default();
        resolver.expression(expr);
        resolver.links.uses.sort_by_key(|it| it.span.start);
        resolver.links
    }
}

#[derive(Default)]
struct Resolver<'a> {
    /// It holds the statements so far.
    resolution: Resolution,
    /// Those of the statement at hand.
    links: Links,
    /// The names that are bound around the expression at hand, innermost last.
    locals: Vec<&'a Name>,
    /// Whether a random value can be drawn in the expression at hand.
    can_draw: bool,
    in_force: [Option<u32>; SettingKind::ALL.len()],
    /// The settings in force that change how any grid is read or shown, or what a solution is.
    pervasive: SettingSet,
    /// Whether the moves in force may give the board its size.
    moves_imply_size: bool,
    has_size: bool,
    labels: Labels,
    /// The labels of each statement that names a move set.
    named_labels: HashMap<usize, Labels>,
    /// How often each name has been declared in each exercise.
    occurrences: HashMap<(String, &'a str), u64>,
}

impl<'a> Resolver<'a> {
    fn index(&self) -> usize {
        self.resolution.links.len()
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.links = Links {
            reads: settings_read_by(&statement.kind),
            in_force: self.in_force,
            labels: self.labels.clone(),
            ..Links::default()
        };
        self.can_draw = false;
        match &statement.kind {
            StatementKind::Task(task) => {
                task.kind.unknowns().iter().for_each(|unknown| self.bind(&unknown.name))
            }
            StatementKind::Declaration(Declaration { parameters, .. }) => {
                parameters.iter().flatten().for_each(|parameter| self.bind(parameter));
                (self.links.is_function, self.can_draw) =
                    (parameters.is_some(), parameters.is_none());
            }
            _ => {}
        }
        statement.expressions().into_iter().for_each(|expr| self.expression(expr));
        self.private_expressions(statement);
        match &statement.kind {
            StatementKind::Declaration(declaration) => self.declare(&declaration.name),
            StatementKind::Unreadable(Intent::Declaration(name)) => self.declare(name),
            StatementKind::Setting(Setting::Moves { name, moves }) => {
                self.labels = self.move_set(moves);
                name.iter().for_each(|name| self.name_move_set(name));
            }
            StatementKind::Unreadable(Intent::NamedMoves(name)) => {
                self.labels = None;
                self.name_move_set(name);
            }
            StatementKind::Unreadable(Intent::Setting(SettingKind::Moves)) => self.labels = None,
            _ => {}
        }
        self.read_implied();
        if let StatementKind::Setting(setting) = &statement.kind {
            self.note_reach(setting);
        }
        if let Some(kind) = statement.sets() {
            self.in_force[kind as usize] = Some(self.index() as u32);
        }
        let mut links = std::mem::take(&mut self.links);
        links.declarations.sort_unstable();
        links.declarations.dedup();
        links.uses.sort_by_key(|it| it.span.start);
        if !links.is_function {
            links.settings = links.reads.iter().filter_map(|kind| links.in_force(kind)).collect();
        }
        links.is_secret = statement.secret.is_some()
            || links.is_function && links.rests_on().any(|it| self.resolution[it].is_secret);
        links.rests_on_hardest =
            links.uses.iter().filter_map(Use::builtin).any(|it| it.is_hardest_board)
                || links.rests_on().any(|source| self.resolution[source].rests_on_hardest);
        self.resolution.links.push(links);
    }

    /// Adds the settings that those which the statement reads bring with them.
    fn read_implied(&mut self) {
        use SettingKind::{Goal, Modulus, Moves, Size, Symbols};
        let (reads, pervasive) = (self.links.reads, self.pervasive);
        let implied = [
            (Size, reads.contains(Modulus) && pervasive.contains(Size)),
            (Symbols, reads.contains(Modulus) && pervasive.contains(Symbols)),
            (Goal, reads.contains(Moves) && pervasive.contains(Goal)),
            (Moves, reads.contains(Modulus) && self.moves_imply_size && !self.has_size),
        ];
        for (kind, _) in implied.into_iter().filter(|&(_, is_read)| is_read) {
            self.read(SettingSet::of(&[kind]));
        }
    }

    fn note_reach(&mut self, setting: &Setting) {
        let is_pervasive = match setting {
            Setting::Size(sides, _) => {
                self.has_size = !matches!(sides, Sides::Any);
                matches!(sides, Sides::Regular(..) | Sides::Like(_))
            }
            Setting::Moves { moves, .. } => {
                self.moves_imply_size = match &moves.value {
                    MoveSet::Named(name) => self.resolution.move_sets.contains_key(name),
                    other => matches!(other, MoveSet::Graph { .. } | MoveSet::Columns(_)),
                };
                false
            }
            Setting::Symbols(symbols) => !symbols.is_empty(),
            other => matches!(other, Setting::AnyGoal),
        };
        self.pervasive = self.pervasive.with(setting.kind(), is_pervasive);
    }

    /// After `such as` the unknowns have no value, and after a draw its name is the value drawn.
    fn private_expressions(&mut self, statement: &'a Statement) {
        self.can_draw = false;
        if !self.links.is_function {
            self.locals.clear();
        }
        self.locals.extend(statement.defined_name());
        statement.private_expressions().iter().for_each(|expr| self.expression(expr));
        self.locals.clear();
    }

    fn bind(&mut self, name: &'a Name) {
        self.links.locals.push(name.span);
        self.locals.push(name);
    }

    fn declare(&mut self, name: &'a Name) {
        let (index, outline) = (self.index(), &self.resolution.outline);
        let exercise = outline.membership[index].and_then(|it| outline.exercises[it].id.clone());
        let exercise = exercise.unwrap_or_default();
        let count = self.occurrences.entry((exercise.clone(), &name.value)).or_default();
        let occurrence = std::mem::replace(count, *count + 1);
        if self.links.uses.iter().filter_map(Use::builtin).any(|it| it.group == Group::Random) {
            self.links.draws = Some(Draws { exercise, name: name.value.clone(), occurrence });
        }
        self.resolution.declarations.entry(name.value.clone()).or_default().push(index);
    }

    fn name_move_set(&mut self, name: &Name) {
        let index = self.index();
        self.named_labels.insert(index, self.labels.clone());
        self.resolution.move_sets.entry(name.value.clone()).or_default().push(index);
    }

    /// Gives the labels of these moves.
    fn move_set(&mut self, moves: &Spanned<MoveSet>) -> Labels {
        match &moves.value {
            MoveSet::Named(name) => {
                let named = self.resolution.move_sets.get(name);
                let definition = named.and_then(|it| last_before(it, self.index()));
                if definition.is_none() && preset_named(name).is_none() {
                    self.link(moves.span, Meaning::Unknown);
                    return None;
                }
                self.link(moves.span, Meaning::MoveSet(definition));
                if let Some(definition) = definition {
                    return self.named_labels[&definition].clone();
                }
            }
            MoveSet::Graph { .. } => {}
            _ => self.read(SettingSet::of(&[SettingKind::Modulus])),
        }
        let mut labels = HashMap::new();
        for (label, span) in moves.value.labels() {
            labels.entry(label.clone()).or_insert(span);
        }
        Some(Arc::new(labels))
    }

    fn expression(&mut self, expr: &'a Expr) {
        // Even a name or a comparison reads the modulus, to check that its grids still fit it.
        self.read(SettingSet::of(&[SettingKind::Modulus]));
        if let ExprKind::Generator(generator) = &expr.kind {
            return self.generator(generator);
        }
        let Some((name, span)) = expr.name() else {
            return expr.parts().for_each(|part| self.expression(part));
        };
        let meaning = self.value_named(name);
        self.link(span, meaning);
        let arguments = expr.arguments();
        let mut first_move = arguments.len();
        if let Meaning::Builtin(builtin) = meaning {
            self.read(builtin.settings_read(arguments.len()));
            first_move -= builtin.moves_among(arguments).len();
        }
        if let Meaning::Declared(declaration) = meaning
            && self.resolution[declaration].is_function
        {
            self.read(self.resolution[declaration].reads);
        }
        arguments[..first_move].iter().for_each(|argument| self.expression(argument));
        arguments[first_move..].iter().for_each(|argument| self.move_or_expression(argument));
    }

    fn generator(&mut self, generator: &'a Generator) {
        let outside = (self.locals.len(), self.labels.clone(), self.can_draw);
        self.can_draw = false;
        for clause in &generator.clauses {
            clause.expressions().iter().for_each(|expr| self.expression(expr));
            match clause {
                Clause::For(name, _) => self.bind(name),
                Clause::With(Spanned { value: Setting::Moves { moves, .. }, .. }) => {
                    self.labels = self.move_set(moves);
                }
                Clause::If(_) | Clause::With(_) => {}
            }
        }
        self.expression(&generator.value);
        self.locals.truncate(outside.0);
        (self.labels, self.can_draw) = (outside.1, outside.2);
    }

    /// Where a move is wanted, a label hides a declared name, and a declared name hides a cell.
    fn move_or_expression(&mut self, expr: &'a Expr) {
        let ExprKind::Name(name) = &expr.kind else { return self.expression(expr) };
        let is_declared =
            matches!(self.value_named(name), Meaning::Declared(_) | Meaning::Local(_));
        let meaning = match &self.labels {
            // If the moves cannot be read, any name might have been a label.
            None if !is_declared => Meaning::Label(None),
            Some(labels) if let Some(&label) = labels.get(name) => Meaning::Label(Some(label)),
            _ if !is_declared && let Some(cell) = CellRef::named(name) => Meaning::Cell(cell),
            _ => return self.expression(expr),
        };
        self.link(expr.span, meaning);
    }

    fn value_named(&self, name: &str) -> Meaning {
        let local = self.locals.iter().rev().find(|local| local.value == name);
        (local.map(|local| Meaning::Local(local.span)))
            .or_else(|| self.resolution.declaration_of(name, self.index()).map(Meaning::Declared))
            .or_else(|| {
                Builtin::named(name).map(|builtin| match builtin.group {
                    Group::Random if !self.can_draw => Meaning::MisplacedDraw(builtin),
                    _ => Meaning::Builtin(builtin),
                })
            })
            .unwrap_or(Meaning::Unknown)
    }

    fn link(&mut self, span: Span, meaning: Meaning) {
        if let Meaning::Declared(statement) | Meaning::MoveSet(Some(statement)) = meaning {
            self.links.declarations.push(statement);
        }
        self.links.uses.push(Use { span, meaning });
    }

    fn read(&mut self, settings: SettingSet) {
        self.links.reads = self.links.reads.and(settings);
    }
}

/// The settings that a statement reads whatever its expressions are.
fn settings_read_by(statement: &StatementKind) -> SettingSet {
    use SettingKind::{Marking, Modulus, RowOps};
    match statement {
        StatementKind::Declaration(it) if it.kind == DeclarationKind::Board => SettingSet::BOARD,
        StatementKind::Survey(_) => SettingSet::GAME,
        StatementKind::Census => SettingSet::PUZZLE,
        StatementKind::Task(task) => match &task.kind {
            TaskKind::Solve { to: None, to_any: false, .. } => SettingSet::PUZZLE,
            TaskKind::Solve { .. } => SettingSet::GAME,
            TaskKind::Reduce { .. } => SettingSet::of(&[Modulus, RowOps, Marking]),
            TaskKind::FindWhere { .. } if task.kind.sought().contains(&Sought::Board) => {
                SettingSet::BOARD
            }
            _ => SettingSet::of(&[Modulus]),
        },
        _ => SettingSet::NONE,
    }
}
