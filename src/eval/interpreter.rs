//! Runs a notebook from top to bottom.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::analysis::{Analysis, Evaluated, Options, Outcome};
use super::builtins::Group;
use super::configure::NamedMoves;
use super::exercises::Outline;
use super::failure::{Attempt, Failure};
use super::header::advise_on_header;
use super::names::Names;
use super::notation::advise_on_notation;
use super::notebook::Notebook;
use super::scope::{Declaring, Scope, expect_grid};
use super::settings::{Goal, Settings};
use super::solver::Solver;
use super::step::StepRun;
use super::task::Question;
use super::value::Value;
use crate::algebra::Grid;
use crate::diagnostic::{Code, Diagnostic, Edit};
use crate::syntax::print;
use crate::syntax::tree::{
    Assist, Declaration, DeclarationKind, Intent, SettingKind, Statement, StatementKind,
};

pub fn analyze(notebook: &Arc<Notebook>, options: &Options, solver: &Solver) -> Analysis {
    let statements = &notebook.tree.statements;
    let Outline { exercises, membership, errors } = Outline::of(statements);
    let mut interpreter = Interpreter {
        options,
        solver,
        text: &notebook.text,
        line_end: print::line_end(&notebook.text),
        settings: Arc::new(Settings::default().overridden(options)),
        names: Names::default(),
        named_moves: NamedMoves::default(),
        occurrences: HashMap::new(),
        memory: Memory::default(),
        diagnostics: [&notebook.tree.errors[..], &errors].concat(),
    };
    let mut evaluated = Vec::with_capacity(statements.len());
    for (index, (statement, exercise)) in statements.iter().zip(membership).enumerate() {
        let id = exercise.and_then(|exercise| exercises[exercise].id.as_deref());
        evaluated.push(Evaluated {
            exercise,
            ..interpreter.run(index, statement, id.unwrap_or_default())
        });
    }
    let Interpreter { names, settings, mut diagnostics, .. } = interpreter;
    let analysis = Analysis {
        notebook: notebook.clone(),
        evaluated,
        exercises,
        diagnostics: Vec::new(),
        names,
        settings,
    };
    diagnostics.extend(analysis.stale_results(solver));
    advise_on_header(notebook, &mut diagnostics);
    diagnostics.retain(|diagnostic| may_be_told(diagnostic, &analysis));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Analysis { diagnostics, ..analysis }
}

/// Whether this diagnostic may be shown. Under `assist none`, only those about reading may.
fn may_be_told(diagnostic: &Diagnostic, analysis: &Analysis) -> bool {
    let assist = analysis
        .statement_at(diagnostic.span.start)
        .map(|statement| analysis.evaluated[statement].settings.assist);
    assist != Some(Assist::None)
        || matches!(
            diagnostic.code,
            Code::Syntax
                | Code::RaggedGrid
                | Code::PackedRow
                | Code::DoubtfulGrid
                | Code::RepeatedHeader
                | Code::LimitExceeded
                | Code::NotUtf8
                | Code::UnknownName
        )
}

struct Interpreter<'a> {
    options: &'a Options,
    solver: &'a Solver,
    text: &'a str,
    line_end: &'static str,
    settings: Arc<Settings>,
    names: Names,
    named_moves: NamedMoves,
    /// How often each name has been declared in each exercise.
    occurrences: HashMap<(String, String), u64>,
    memory: Memory,
    diagnostics: Vec<Diagnostic>,
}

impl Interpreter<'_> {
    fn run(&mut self, index: usize, statement: &Statement, exercise: &str) -> Evaluated {
        let (settings, told_before) = (self.settings.clone(), self.diagnostics.len());
        let mut evaluated = Evaluated {
            settings: settings.clone(),
            exercise: None,
            question: None,
            steps: Vec::new(),
            outcome: None,
            pending: false,
            declaring: None,
        };
        let scope = Scope {
            held: self.memory.bytes.into(),
            ..Scope::new(&settings, &self.names, index, self.solver)
        };
        let outcome = match &statement.kind {
            StatementKind::Setting(setting) => {
                let mut changed = Settings::clone(&settings);
                let outcome = changed.apply(setting, statement.span, &scope, &mut self.named_moves);
                self.memory.keep_goal(&changed);
                self.settings = Arc::new(changed.overridden(self.options));
                outcome
            }
            StatementKind::Declaration(declaration) => {
                let name = &declaration.name.value;
                let occurrence = next_occurrence(&mut self.occurrences, exercise, name);
                evaluated.declaring = declaring(&scope, declaration, exercise, occurrence);
                let value = declared_value(
                    &Scope { declaring: evaluated.declaring.as_ref(), ..scope },
                    declaration,
                );
                value.iter().for_each(|value| self.memory.keep(value));
                self.names.declare(
                    name,
                    index,
                    value.clone().map_err(|failure| failure.inherited()),
                );
                value.map(drop)
            }
            StatementKind::Unreadable(intent) => {
                self.spoil(intent, index, exercise);
                Ok(())
            }
            kind => {
                let run = StepRun {
                    scope: &scope,
                    options: self.options,
                    evaluated: &mut evaluated,
                    diagnostics: &mut self.diagnostics,
                };
                let outcome = run.run(kind);
                self.memory.keep_results(&evaluated);
                outcome
            }
        };
        match outcome {
            Err(Failure::Error(error)) => self.diagnostics.push(self.as_told(*error, statement)),
            Err(Failure::Pending) => evaluated.pending = true,
            Ok(()) | Err(Failure::Skipped) => {}
        }
        advise_on_notation(self.text, statement, &mut self.diagnostics, told_before);
        evaluated
    }

    /// Marks what an unreadable statement would have set, so that its users are skipped.
    fn spoil(&mut self, intent: &Intent, index: usize, exercise: &str) {
        let mut changed = Settings::clone(&self.settings);
        match intent {
            Intent::Declaration(name) => {
                next_occurrence(&mut self.occurrences, exercise, &name.value);
                return self.names.declare(&name.value, index, Err(Failure::Skipped));
            }
            Intent::NamedMoves(name) => {
                self.named_moves.define(&name.value, Err(Failure::Skipped));
                changed.spoil(SettingKind::Moves);
            }
            Intent::Setting(kind) => changed.spoil(*kind),
            // A slip in this line must not give the answers away.
            Intent::Assist(level) => changed.assist = changed.assist.min(*level),
            _ => return,
        }
        self.settings = Arc::new(changed.overridden(self.options));
    }

    /// Adds the cures that concern the statement as a whole, and leaves out what `assist` hides.
    fn as_told(&self, error: Diagnostic, statement: &Statement) -> Diagnostic {
        if error.code == Code::Undefined && self.settings.assist != Assist::Full {
            // The reason would tell a computed value.
            return Diagnostic::new(Code::Undefined, error.span, "this cannot be worked out");
        }
        let start = statement.span.start;
        let written = &self.text[statement.span.range()];
        let is_sentence = written.starts_with(char::is_uppercase)
            && written.chars().all(|c| c.is_alphabetic() || c == ' ');
        if error.code == Code::UnknownName && is_sentence && error.fixes.is_empty() {
            return error
                .with_hint("if this line is text, start it with `>`")
                .with_fix("Make this line text", Edit::insert(start, "> "));
        }
        let lines: &[&str] = match error.code {
            Code::NoModulus => &["mod 2", "mod 3"],
            Code::NoSize => &["size 3x3", "size 5x5"],
            _ => &[],
        };
        let start = statement.secret.map_or(statement.span.start, |secret| secret.start);
        lines.iter().fold(error, |error, line| {
            error.with_fix(
                format!("Add `{line}` above"),
                Edit::insert(start, format!("{line}{}", self.line_end)),
            )
        })
    }
}

fn next_occurrence(
    occurrences: &mut HashMap<(String, String), u64>,
    exercise: &str,
    name: &str,
) -> u64 {
    let count = occurrences.entry((exercise.to_owned(), name.to_owned())).or_default();
    std::mem::replace(count, *count + 1)
}

/// `None` if the declaration draws no random value.
fn declaring(
    scope: &Scope,
    declaration: &Declaration,
    exercise: &str,
    occurrence: u64,
) -> Option<Declaring> {
    let mut calls = Vec::new();
    declaration.value.walk(&mut |part| {
        if scope.builtin_call(part).is_some_and(|(builtin, _)| builtin.group == Group::Random) {
            calls.push(part.span.start);
        }
    });
    (!calls.is_empty()).then(|| Declaring {
        exercise: exercise.to_owned(),
        name: declaration.name.value.clone(),
        occurrence,
        calls,
    })
}

fn declared_value(
    scope: &Scope,
    Declaration { kind, value: expr, .. }: &Declaration,
) -> Attempt<Value> {
    scope.resolve([expr])?;
    match kind {
        DeclarationKind::Let => scope.evaluate(expr),
        DeclarationKind::Matrix => expect_grid(scope.evaluate(expr)?, expr.span).map(Value::Grid),
        DeclarationKind::Board => {
            let board = expect_grid(scope.evaluate_board(expr)?, expr.span)?;
            scope.settings.check_fits(&board.grid, expr.span).map(|()| Value::Grid(board))
        }
    }
}

/// The memory of the values that the analysis keeps. A grid that several share counts once.
#[derive(Default)]
struct Memory {
    bytes: usize,
    grids: HashSet<*const Grid>,
}

impl Memory {
    fn keep(&mut self, value: &Value) {
        match value {
            Value::Grid(value) => self.keep_grid(&value.grid),
            other => self.bytes += other.bytes(),
        }
    }

    fn keep_grid(&mut self, grid: &Arc<Grid>) {
        if self.grids.insert(Arc::as_ptr(grid)) {
            self.bytes += grid.bytes();
        }
    }

    fn keep_goal(&mut self, settings: &Settings) {
        if let Ok(Goal::Grid(goal)) = &settings.goal {
            self.keep_grid(goal);
        }
    }

    fn keep_results(&mut self, evaluated: &Evaluated) {
        match (&evaluated.question, &evaluated.outcome) {
            // The answer, or the board that wrong work ends at, is as large again.
            (Some(Question::Solve(solve)), _) => self.bytes += 3 * solve.board.bytes(),
            (Some(Question::Reduce(reduce)), _) => self.bytes += 2 * reduce.matrix.grid.bytes(),
            (Some(Question::Find(Ok(value))), _) => self.keep(value),
            (_, Some(Outcome::Show(values))) => values.iter().for_each(|value| self.keep(value)),
            _ => {}
        }
    }
}
