//! How the questions in a submission differ from those in its handout.

use std::cell::{LazyCell, OnceCell};
use std::collections::{HashMap, HashSet};

use similar::DiffableStr;

use super::canonical::canonical;
use super::submission::Submission;
use crate::board::Symbols;
use crate::course::handout::Variant;
use crate::course::questions::{History, Ingredient};
use crate::diff::compare;
use crate::eval::Notebook;
use crate::syntax;
use crate::syntax::tree::{Assist, Intent, StatementKind};
use crate::wording::clipped;

/// So much of one statement goes into a diff.
const LONGEST_QUOTE: usize = 4000;

/// A statement of a handout, and the one in its place in the submission.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    /// Its index in the master.
    ours: Option<usize>,
    theirs: Option<usize>,
    /// The index of the handout's layout.
    layout: usize,
}

impl Difference {
    /// For a statement of the master that the submission lacks.
    pub fn missing(ours: usize) -> Self {
        Self { ours: Some(ours), theirs: None, layout: 0 }
    }
}

/// A statement of the handout, and its canonical form once that is needed.
type Expected = (String, OnceCell<String>);

pub struct Comparer<'a> {
    variant: Variant<'a>,
    notebook: &'a Notebook,
    /// The level that the handout seems to have been made with.
    assist: Assist,
    history: History,
    /// The statements of each layout, with `find` hidden or not.
    expected: HashMap<(usize, usize, bool), Option<Expected>>,
    /// Whether two statements agree in a layout. Many exercises may rest on one.
    compared: HashMap<(usize, usize, usize), bool>,
    /// The submission's `show` statements, in canonical form.
    shown: Option<HashSet<String>>,
}

impl<'a> Comparer<'a> {
    pub fn new(variant: Variant<'a>, submission: &'a Submission) -> Self {
        let notebook = &*submission.notebook;
        Self {
            variant,
            notebook,
            assist: submission.assist.unwrap_or(variant.master.assist),
            history: History::of(notebook.tree.statements.iter().enumerate()),
            expected: HashMap::new(),
            compared: HashMap::new(),
            shown: None,
        }
    }

    /// For the question that a heading and a task of the submission ask in place of the master's
    /// exercise `number`. They are those from the layout that it is most like.
    pub fn differences(&mut self, number: usize, heading: usize, task: usize) -> Vec<Difference> {
        let mut fewest = self.differences_in(0, number, heading, task);
        for layout in 1..self.variant.master.layouts.len() {
            if fewest.is_empty() {
                break;
            }
            let found = self.differences_in(layout, number, heading, task);
            // Of two as far off, the one that explains a difference from the other fits better.
            let is_explained = |old: &Difference| found.iter().all(|it| it.ours != old.ours);
            if found.len() < fewest.len()
                || found.len() == fewest.len() && fewest.iter().any(is_explained)
            {
                fewest = found;
            }
        }
        fewest
    }

    fn differences_in(
        &mut self,
        layout: usize,
        number: usize,
        heading: usize,
        task: usize,
    ) -> Vec<Difference> {
        let master = self.variant.master;
        let exercise = &master.exercises[number];
        let mut pairs = vec![(Some(exercise.heading), Some(heading))];
        for ingredient in &master.layouts[layout].ingredients[number] {
            match *ingredient {
                Ingredient::InForce(ref slot, ours) => {
                    pairs.push((ours, self.history.in_force(slot, task)));
                }
                Ingredient::Shown(ours) if !self.is_shown(layout, ours) => {
                    pairs.push((Some(ours), None));
                }
                Ingredient::Shown(_) => {}
            }
        }
        pairs.push((Some(exercise.task), Some(task)));
        pairs.retain(|&pair| match pair {
            (Some(ours), Some(theirs)) => !self.agree(layout, ours, theirs),
            (ours, theirs) => ours.or(theirs).is_some(),
        });
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().map(|(ours, theirs)| Difference { ours, theirs, layout }).collect()
    }

    /// A `find` may be hidden or not, since grading does not depend on `assist`.
    fn agree(&mut self, layout: usize, ours: usize, theirs: usize) -> bool {
        if let Some(&known) = self.compared.get(&(layout, ours, theirs)) {
            return known;
        }
        let written = self.code(theirs);
        let written_form = LazyCell::new(|| canonical(&self.notebook.tree.statements[theirs]));
        let symbols = self.variant.analysis.symbols_at(ours);
        let mut matches = |assist: Assist| {
            let expected =
                self.expected.entry((layout, ours, assist == Assist::None)).or_insert_with(|| {
                    handed_out(self.variant, layout, ours, assist)
                        .map(|code| (code, OnceCell::new()))
                });
            // A statement that has no code is the master's fault, and is reported as such.
            expected.as_ref().is_none_or(|(code, form)| {
                code == written
                    || *form.get_or_init(|| canonical_of(code, symbols)) == *written_form
            })
        };
        let other = if self.assist == Assist::None { Assist::Check } else { Assist::None };
        let agree = matches(self.assist) || matches(other);
        self.compared.insert((layout, ours, theirs), agree);
        agree
    }

    fn is_shown(&mut self, layout: usize, ours: usize) -> bool {
        let statements = self.notebook.tree.statements.iter();
        let shown = self.shown.get_or_insert_with(|| {
            statements
                .filter(|it| matches!(it.kind, StatementKind::Show(_)))
                .map(canonical)
                .collect()
        });
        let code = handed_out(self.variant, layout, ours, self.assist);
        code.is_none_or(|code| {
            shown.contains(&canonical_of(&code, self.variant.analysis.symbols_at(ours)))
        })
    }

    /// A statement of the submission, without its work.
    fn code(&self, index: usize) -> &'a str {
        let statement = &self.notebook.tree.statements[index];
        let range = match &statement.kind {
            StatementKind::Task(task) => task.head.range(),
            StatementKind::Unreadable(Intent::Task(Some(braces))) => {
                statement.span.start..braces.span.start
            }
            _ => statement.span.range(),
        };
        self.notebook.text[range].trim_end()
    }

    /// Lines of the handout start with `-`, and those of the submission with `+`.
    pub fn diff(&self, differences: &[Difference]) -> String {
        let lines = |code: &str| {
            let code = clipped(code, LONGEST_QUOTE);
            code.lines().map(|line| format!("{line}\n")).collect::<String>()
        };
        let mut diff = String::from("the handout (-) and the submission (+) differ:\n");
        for &Difference { ours, theirs, layout } in differences {
            let ours = ours.and_then(|ours| handed_out(self.variant, layout, ours, self.assist));
            let ours = lines(&ours.unwrap_or_default());
            let theirs = lines(theirs.map_or("", |theirs| self.code(theirs)));
            let (ours, theirs) = (ours.tokenize_lines(), theirs.tokenize_lines());
            for operation in compare(&ours, &theirs, None) {
                let changes = operation.iter_changes(&ours, &theirs);
                diff.extend(changes.map(|it| format!("{}{}", it.tag(), it.value())));
            }
        }
        diff.trim_end().to_owned()
    }
}

/// A statement of the master as a handout of this layout has it, unless it has a fault.
fn handed_out(variant: Variant, layout: usize, index: usize, assist: Assist) -> Option<String> {
    variant.code(&variant.master.layouts[layout].plan, index, assist).ok()
}

fn canonical_of(code: &str, symbols: &Symbols) -> String {
    syntax::parse_under(code, symbols).statements.iter().map(canonical).collect()
}
