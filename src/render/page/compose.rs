//! Turns a notebook's statements into the sections of a page.

use std::collections::HashMap;

use num_traits::{One, ToPrimitive};

use super::disclosure::{Disclosure, Told};
use super::model::{Block, Edition, Figure, Heading, Inline, Phrase, Section};
use crate::algebra::{Grid, Size};
use crate::diagnostic::{Code, Span};
use crate::eval::wording::listed;
use crate::eval::{Analysis, Exercise, Outcome, Solver, Value};
use crate::puzzle::game::Wrap;
use crate::render::drawing::Style;
use crate::syntax::tree::{
    Assist, Declaration, DeclarationKind, Expr, MoveSet, RowOpWord, Setting, StatementKind,
    TaskKind,
};
use crate::syntax::{TokenKind, tokens};

/// Yields the sections one by one, so that a page that grows too large is given up early.
pub struct Composer<'a> {
    pub analysis: &'a Analysis,
    pub edition: Edition,
    pub solver: &'a Solver,
    pub disclosure: Disclosure<'a>,
    /// In order. They may stand inside a statement, and are never shown.
    pub comments: Vec<Span>,
    /// For each declaration so far, whether it is drawn as a board.
    pub boards: HashMap<usize, bool>,
    has_boards: bool,
    next: usize,
}

impl<'a> Composer<'a> {
    pub fn new(analysis: &'a Analysis, edition: Edition, solver: &'a Solver) -> Self {
        let tokens = tokens(&analysis.notebook.text, &analysis.notebook.tree).into_iter();
        let has_boards = analysis.statements().iter().any(|statement| match &statement.kind {
            StatementKind::Declaration(declaration) => declaration.kind == DeclarationKind::Board,
            StatementKind::Task(task) => matches!(task.kind, TaskKind::Solve { .. }),
            _ => false,
        });
        Self {
            analysis,
            edition,
            solver,
            disclosure: Disclosure::new(analysis, edition),
            comments: tokens
                .filter(|token| token.kind == TokenKind::Comment)
                .map(|token| token.span)
                .collect(),
            boards: HashMap::new(),
            has_boards,
            next: 0,
        }
    }

    fn blocks(&mut self, index: usize) -> Vec<Block> {
        let evaluated = &self.analysis.evaluated[index];
        let mut blocks = match (&self.analysis.statements()[index].kind, &evaluated.outcome) {
            (StatementKind::Prose(line), _) => vec![Block::Prose(format!("{line}\n"))],
            (StatementKind::Setting(setting), _) => {
                Vec::from_iter(self.rule(index, setting).map(|rule| Block::Rules(vec![rule])))
            }
            (StatementKind::Declaration(declaration), _) => Vec::from_iter(
                self.declaration(index, declaration).map(|phrase| Block::Values(vec![phrase])),
            ),
            (StatementKind::Show(exprs), Some(Outcome::Show(values))) => {
                let phrases: Vec<_> = exprs
                    .iter()
                    .zip(values)
                    .filter_map(|(expr, value)| self.shown(index, expr, value))
                    .collect();
                Vec::from_iter((!phrases.is_empty()).then_some(Block::Values(phrases)))
            }
            (StatementKind::Show(exprs), _) => self.shown_in_handout(index, exprs),
            (StatementKind::Check(claim), &Some(Outcome::Check(holds)))
                if self.disclosure.tells_check(index, claim) =>
            {
                let mut phrase = vec![Inline::text(if holds { "✓ " } else { "✗ " })];
                phrase.extend(self.formula(index, claim));
                vec![Block::Line(phrase)]
            }
            (StatementKind::Survey(_), Some(Outcome::Survey(survey))) => {
                vec![Block::Survey(survey.clone())]
            }
            (StatementKind::Task(task), _) => self.task(index, task),
            _ => Vec::new(),
        };
        if self.edition == Edition::Preview {
            blocks.extend(evaluated.pending.then_some(Block::Pending));
            blocks.extend(self.problems(index));
        }
        blocks
    }

    fn problems(&self, index: usize) -> impl Iterator<Item = Block> {
        let (all, statements) = (&self.analysis.diagnostics, self.analysis.statements());
        let before = |index: usize| match statements.get(index) {
            Some(statement) => {
                all.partition_point(|diagnostic| diagnostic.span.start < statement.span.start)
            }
            None => all.len(),
        };
        all[before(index)..before(index + 1)]
            .iter()
            .filter(|diagnostic| diagnostic.code != Code::Unanswered)
            .map(|diagnostic| {
                let hint = diagnostic.hint.as_ref().map(|hint| format!(" ({hint})"));
                Block::Problem(
                    diagnostic.severity,
                    diagnostic.message.clone() + &hint.unwrap_or_default(),
                )
            })
    }

    /// `None` for a setting that is not a rule of the game.
    fn rule(&self, index: usize, setting: &Setting) -> Option<Phrase> {
        let after = self
            .analysis
            .evaluated
            .get(index + 1)
            .map_or(&self.analysis.settings, |next| &next.settings);
        Some(match setting {
            Setting::Modulus(_) => {
                let modulus = after.modulus.clone().ok()??;
                let mut phrase = vec![Inline::Text(format!("mod {modulus}"))];
                if self.has_boards && modulus.get() <= 3 {
                    for value in 0..modulus.get() {
                        let cell = Figure::new(
                            Grid::filled(modulus, Size::new(1, 1), value),
                            Style::Board,
                        );
                        let before = if value == 0 { ": " } else { ", " };
                        phrase.extend([
                            Inline::text(before),
                            Inline::Figure(cell),
                            Inline::Text(format!(" is {value}")),
                        ]);
                    }
                }
                phrase
            }
            Setting::Size(size, wrap) => {
                let surface = match wrap {
                    Wrap::Flat => "board",
                    Wrap::Cylinder => "cylinder",
                    Wrap::Torus => "torus",
                };
                vec![Inline::Text(format!("{}×{} {surface}", size.value.rows, size.value.cols))]
            }
            Setting::Moves { name, moves } => {
                let name =
                    name.as_ref().map(|name| format!("{} = ", name.value)).unwrap_or_default();
                let written = match &moves.value {
                    MoveSet::Named(name) => name.clone(),
                    _ => self.source(moves.span),
                };
                vec![Inline::text("moves "), Inline::Code(name + &written)]
            }
            Setting::Goal(goal) => {
                let shown = match self.analysis.value_of(index, goal, self.solver) {
                    Ok(Some(value)) => vec![self.value(&value, true)],
                    _ if self.disclosure.uses_secret(goal, index) => return None,
                    _ => self.formula(index, goal),
                };
                [Inline::text("goal ")].into_iter().chain(shown).collect()
            }
            Setting::RowOps(words) => {
                let word = |word| match word {
                    RowOpWord::Swap => "swap",
                    RowOpWord::Scale => "scale",
                    RowOpWord::Add => "add",
                    RowOpWord::Combine => "combine",
                };
                let words: Vec<_> =
                    words.iter().map(|found| word(found.value).to_owned()).collect();
                vec![Inline::Text(format!("row operations: {}", listed(&words, "and")))]
            }
            Setting::Seed(_)
            | Setting::Assignment(_)
            | Setting::Student(_)
            | Setting::Assist(_) => return None,
        })
    }

    fn declaration(&mut self, index: usize, declaration: &Declaration) -> Option<Phrase> {
        let (name, formula) = (&declaration.name.value, &declaration.value);
        let value = self.analysis.declared_value(index).ok()?;
        let is_board = match declaration.kind {
            DeclarationKind::Let => self.is_board(index, formula, value.as_ref()),
            kind => kind == DeclarationKind::Board,
        };
        self.boards.insert(index, is_board);
        let told = self.disclosure.declaration(index, formula);
        if told == Told::Nothing
            || told == Told::Value && (value.is_none() || self.is_drawn_by_task(index, name))
        {
            return None;
        }
        let mut phrase = vec![Inline::Code(name.clone())];
        if told != Told::Value {
            phrase.push(Inline::text(" = "));
            phrase.extend(self.formula(index, formula));
        }
        if let Some(value) = value.filter(|_| told != Told::Formula) {
            phrase.extend([Inline::text(" = "), self.value(&value, is_board)]);
        }
        Some(phrase)
    }

    /// Whether the next statement starts from this board or matrix, and so draws it under its name.
    fn is_drawn_by_task(&self, index: usize, name: &str) -> bool {
        let next = index + 1;
        self.analysis.evaluated.get(next).is_some_and(|evaluated| evaluated.question.is_some())
            && self.name_of_start(next) == Some(name)
            && self.shows_task(next)
    }

    fn shown(&self, index: usize, expr: &Expr, value: &Value) -> Option<Phrase> {
        let mut phrase = match self.disclosure.shown(index, expr, value) {
            Told::Nothing => return None,
            Told::Value => Vec::new(),
            _ => self.formula(index, expr).into_iter().chain([Inline::text(" = ")]).collect(),
        };
        phrase.push(self.value(value, self.is_board(index, expr, Some(value))));
        Some(phrase)
    }

    /// Under `assist` nothing is worked out, and a handout has the values in `=>` lines.
    fn shown_in_handout(&self, index: usize, exprs: &[Expr]) -> Vec<Block> {
        let evaluated = &self.analysis.evaluated[index];
        if evaluated.settings.assist == Assist::Full {
            return Vec::new();
        }
        let told = exprs.iter().filter(|expr| !self.disclosure.uses_secret(expr, index));
        let formulas = told.map(|expr| match self.analysis.value_of(index, expr, self.solver) {
            Ok(Some(value)) => self.shown(index, expr, &value).unwrap_or_default(),
            _ => self.formula(index, expr),
        });
        let stored = self.analysis.statements()[index].stored.as_ref();
        [Block::Values(formulas.collect())]
            .into_iter()
            .chain(stored.map(|stored| Block::Verbatim(stored.lines.join("\n"))))
            .collect()
    }

    /// Whether a blank line stands between a statement and the one before it.
    fn follows_gap(&self, index: usize) -> bool {
        let statements = self.analysis.statements();
        let gap = &self.analysis.notebook.text
            [statements[index - 1].span.end..statements[index].span.start];
        gap.matches('\n').count().max(gap.matches('\r').count()) > 1
    }
}

impl Iterator for Composer<'_> {
    type Item = Section;

    fn next(&mut self) -> Option<Section> {
        let evaluated = &self.analysis.evaluated;
        let exercise = evaluated.get(self.next)?.exercise;
        let mut blocks = Vec::new();
        while evaluated.get(self.next).is_some_and(|next| next.exercise == exercise) {
            let index = self.next;
            self.next += 1;
            for block in self.blocks(index) {
                match (blocks.last_mut(), block) {
                    (Some(Block::Prose(text)), Block::Prose(line)) => {
                        text.extend(self.follows_gap(index).then_some('\n'));
                        text.push_str(&line);
                    }
                    (Some(Block::Rules(phrases)), Block::Rules(more))
                    | (Some(Block::Values(phrases)), Block::Values(more)) => phrases.extend(more),
                    (_, block) => blocks.push(block),
                }
            }
            if self.analysis.task(index).is_some() {
                break;
            }
        }
        Some(Section {
            heading: exercise.map(|exercise| heading(&self.analysis.exercises[exercise])),
            blocks,
        })
    }
}

fn heading(exercise: &Exercise) -> Heading {
    let noun = if exercise.points.is_one() { "point" } else { "points" };
    Heading {
        label: exercise.id.as_ref().map_or("Example".to_owned(), |id| format!("Exercise {id}")),
        title: exercise.title.clone(),
        points: exercise
            .id
            .as_ref()
            .and(exercise.points.to_f64())
            .map(|points| format!("{points} {noun}")),
    }
}
