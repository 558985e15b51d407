//! Runs a notebook from top to bottom. A statement is worked out again only if its text has changed,
//! or something that it rests on.

use std::collections::HashSet;
use std::sync::Arc;

use super::analysis::{Analysis, Evaluated, Options, Outcome};
use super::configure::student_id;
use super::failure::Failure;
use super::frame::{Frame, Product};
use super::header::advise_on_header;
use super::key::Key;
use super::notation::{advise_on_notation, line_above, offer_symbols};
use super::notebook::Notebook;
use super::resolve::SettingSet;
use super::settings::{Goal, SettingValue, Settings};
use super::solver::{Footprint, Solver};
use super::statement::{Computed, compute};
use super::task::Question;
use super::value::Value;
use crate::algebra::Matrix;
use crate::diagnostic::{Code, Diagnostic, Edit};
use crate::syntax::print;
use crate::syntax::tree::{Assist, Intent, SettingKind, Statement, StatementKind};

/// The memory above a statement is counted in steps of this size, so that a small change to it
/// does not make the statement a new one.
const MEMORY_STEP: usize = 256 << 20;

pub fn analyze(notebook: &Arc<Notebook>, options: &Options, solver: &Solver) -> Analysis {
    let outline = &notebook.resolution().outline;
    let mut interpreter = Interpreter {
        notebook,
        options,
        solver,
        line_end: print::line_end(&notebook.text),
        settings: Arc::new(overridden(Settings::default(), options)),
        evaluated: Vec::with_capacity(notebook.tree.statements.len()),
        memory: MemoryUse::default(),
        diagnostics: [&notebook.tree.errors[..], &outline.errors].concat(),
    };
    notebook.tree.statements.iter().for_each(|statement| interpreter.run(statement));
    let Interpreter { evaluated, settings, mut diagnostics, .. } = interpreter;
    let analysis = Analysis {
        notebook: notebook.clone(),
        evaluated,
        exercises: outline.exercises.clone(),
        diagnostics: Vec::new(),
        settings,
    };
    diagnostics.extend(analysis.stale_results(solver));
    diagnostics.extend(analysis.questions_on_hardest());
    offer_symbols(&analysis, &mut diagnostics);
    advise_on_header(notebook, &mut diagnostics);
    diagnostics.retain(|diagnostic| may_be_told(diagnostic, &analysis));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Analysis { diagnostics, ..analysis }
}

fn overridden(mut settings: Settings, options: &Options) -> Settings {
    if let Some(student) = &options.student {
        settings.student = Ok(student_id(student).into());
    }
    Settings { assist: options.assist.unwrap_or(settings.assist), ..settings }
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
    notebook: &'a Arc<Notebook>,
    options: &'a Options,
    solver: &'a Solver,
    line_end: &'static str,
    settings: Arc<Settings>,
    /// The statements so far.
    evaluated: Vec<Evaluated>,
    memory: MemoryUse,
    diagnostics: Vec<Diagnostic>,
}

impl Interpreter<'_> {
    /// Runs the next statement.
    fn run(&mut self, statement: &Statement) {
        let (index, told_before) = (self.evaluated.len(), self.diagnostics.len());
        let (key, computed) = self.computed(statement);
        self.memory.keep(&computed);
        let Computed { product, question, steps, outcome, diagnostics, .. } = computed;
        self.diagnostics.extend(diagnostics);
        let product = product.map_err(|failure| {
            let inherited = failure.inherited();
            if let Failure::Error(error) = failure {
                self.diagnostics.push(self.with_fixes(*error, statement));
            }
            inherited
        });
        let solve = question.as_ref().and_then(Question::as_solve);
        let layout = solve.map_or(self.settings.layout(), |solve| solve.game.layout());
        let told = (&mut self.diagnostics, told_before);
        advise_on_notation(&self.notebook.text, statement, layout.map(Arc::as_ref), told);
        let settings = self.settings.clone();
        if let Some(kind) = statement.sets() {
            let mut changed = Settings::clone(&settings);
            match (&product, &statement.kind) {
                // A slip in this line must not give the answers away.
                (_, StatementKind::Unreadable(Intent::Assist(level))) => {
                    changed.assist = changed.assist.min(*level);
                }
                (Ok(Product::Setting(value)), _) => changed.set(value.clone()),
                (Ok(_), _) => unreachable!("a setting's line gives a setting"),
                (Err(failure), _) => changed.fail(kind, failure.clone()),
            }
            self.settings = Arc::new(overridden(changed, self.options));
        }
        self.evaluated.push(Evaluated {
            settings,
            exercise: self.notebook.resolution().outline.membership[index],
            question,
            steps,
            outcome,
            pending: matches!(product, Err(Failure::Pending)),
            product,
            key,
        });
    }

    fn computed(&self, statement: &Statement) -> (Key, Computed) {
        let (index, start) = (self.evaluated.len(), statement.span.start);
        match statement.kind {
            StatementKind::Unreadable(_) => {
                return (Key::default(), Computed::empty(start, Err(Failure::Skipped)));
            }
            StatementKind::Comment
            | StatementKind::Prose(_)
            | StatementKind::StrayResult
            | StatementKind::Exercise(_)
            | StatementKind::Example { .. } => {
                return (Key::default(), Computed::empty(start, Ok(Product::Nothing)));
            }
            _ => {}
        }
        let held = self.memory.bytes / MEMORY_STEP * MEMORY_STEP;
        let key = self.key(statement, held);
        let computed = self.solver.recall(key).unwrap_or_else(|| {
            let frame = Frame::new(self.notebook, index, &self.settings_read(), &self.evaluated);
            let (frame, questions_only) = (Frame { held, ..frame }, self.options.questions_only);
            self.solver
                .run(key, move |solver, meter| compute(&frame.scope(solver, meter), questions_only))
        });
        (key, Arc::unwrap_or_clone(computed).moved_to(start))
    }

    /// A hash of the next statement and of everything that its result depends on.
    fn key(&self, statement: &Statement, held: usize) -> Key {
        let (text, links) =
            (&self.notebook.text, &self.notebook.resolution()[self.evaluated.len()]);
        let sources: Vec<_> = (links.rests_on().map(|source| &self.evaluated[source]))
            .map(|source| (source.product.is_ok().then_some(source.key), source.pending))
            .collect();
        // A master's work is taken out of its tree, but stays in its text. A fix for work may
        // reach into the comment after it.
        let work = statement.work().map(|work| {
            (work.braces.span.range().len(), statement.comment.map(|it| &text[it.range()]))
        });
        let draws = links.draws.as_ref().map(|draws| (draws, self.settings.student.as_ref().ok()));
        // The suggestion for a misspelt name may be any name in the file.
        let place = links.has_unknown_name().then(|| (self.notebook.id(), statement.span.start));
        let manner = (self.settings.assist as u8, self.options.questions_only, self.line_end, held);
        let drawn_by = self.drawn_by().iter().map(|kind| links.in_force(kind));
        let picture: Vec<_> = drawn_by.map(|line| Some(self.evaluated[line?].key)).collect();
        let written = (&text[statement.span.range()], &statement.symbols);
        Key::of(&(written, work, sources, draws, place, manner, picture))
    }

    /// The settings that decide how a graph's boards are drawn, though no value rests on them.
    fn drawn_by(&self) -> SettingSet {
        match self.settings.has_graph() {
            true => SettingSet::of(&[SettingKind::Size, SettingKind::Moves]),
            false => SettingSet::NONE,
        }
    }

    /// The settings for the next statement. A debug build takes away those that the resolver says it
    /// does not read, so that every test also checks the resolver.
    fn settings_read(&self) -> Arc<Settings> {
        let links = &self.notebook.resolution()[self.evaluated.len()];
        if !cfg!(debug_assertions) || links.has_unknown_name() {
            return self.settings.clone();
        }
        let mut settings = Settings::clone(&self.settings);
        let unread = SettingKind::ALL
            .into_iter()
            .filter(|&kind| !links.reads.and(self.drawn_by()).contains(kind));
        unread.for_each(|kind| settings.fail(kind, Failure::Skipped));
        Arc::new(settings)
    }

    /// Adds the fixes that concern the statement as a whole, and leaves out what `assist` hides.
    fn with_fixes(&self, error: Diagnostic, statement: &Statement) -> Diagnostic {
        if error.code == Code::Undefined && self.settings.assist != Assist::Full {
            // The reason would tell a computed value.
            return Diagnostic::new(Code::Undefined, error.span, "this cannot be worked out");
        }
        let start = statement.span.start;
        let written = &self.notebook.text[statement.span.range()];
        let is_sentence = written.starts_with(char::is_uppercase)
            && written.chars().all(|c| c.is_alphabetic() || c == ' ');
        if error.code == Code::UnknownName && is_sentence && error.fixes.is_empty() {
            return error
                .with_hint("if this line is text, start it with `>`")
                .with_fix("Make this line text", Edit::insert(start, "> "));
        }
        let lines: &[&str] = match error.code {
            Code::NoModulus => &["mod 2", "mod 3", "over Q"],
            Code::NoSize => &["size 3x3", "size 5x5"],
            _ => &[],
        };
        let fixes = lines.iter().map(|line| line_above(&self.notebook.text, statement, line));
        Diagnostic { fixes: error.fixes.into_iter().chain(fixes).collect(), ..error }
    }
}

/// The memory of the values that the analysis keeps. A grid that several share counts once.
#[derive(Default)]
struct MemoryUse {
    bytes: usize,
    grids: HashSet<usize>,
}

impl MemoryUse {
    fn keep(&mut self, computed: &Computed) {
        match (&computed.product, &computed.question, &computed.outcome) {
            (Ok(Product::Value(value)), ..) | (_, Some(Question::Find(Ok(value))), _) => {
                self.keep_value(value);
            }
            (Ok(product @ Product::Choice(_)), ..) => self.bytes += product.footprint(),
            (Ok(Product::Setting(SettingValue::Goal(Goal::Grid(goal, _)))), ..) => {
                self.keep_grid(&goal.clone().into())
            }
            (.., Some(Outcome::Show(values))) => values.iter().for_each(|it| self.keep_value(it)),
            (.., Some(Outcome::Census(census))) => self.bytes += census.bytes(),
            (_, Some(question), _) => self.bytes += question.footprint(),
            _ => {}
        }
    }

    fn keep_value(&mut self, value: &Value) {
        match value {
            Value::Grid(value) => self.keep_grid(&value.grid),
            other => self.bytes += other.bytes(),
        }
    }

    fn keep_grid(&mut self, grid: &Matrix) {
        if self.grids.insert(grid.address()) {
            self.bytes += grid.bytes();
        }
    }
}
