//! Turns a notebook's statements into the sections of a page.

use std::collections::HashMap;

use num_traits::{One, ToPrimitive};

use super::heat::HeatMap;
use super::markdown::heading_text;
use super::model::{Block, Edition, Header, Heading, Inline, Section};
use super::sheet::Sheet;
use crate::diagnostic::{Code, Span};
use crate::eval::{Analysis, Exercise, Outcome, Solver};
use crate::syntax::tree::{Declaration, DeclarationKind, StatementKind, TaskKind};
use crate::syntax::{TokenKind, tokens};

/// Yields the sections one by one, so that a page that grows too large is given up early.
pub struct Composer<'a> {
    pub analysis: &'a Analysis,
    pub edition: Edition,
    pub solver: &'a Solver,
    pub sheet: &'a Sheet<'a>,
    /// In order. They may stand inside a statement, and are never shown.
    pub comments: Vec<Span>,
    /// For each declaration, whether it is drawn as a board.
    pub boards: HashMap<usize, bool>,
    pub has_boards: bool,
    next: usize,
}

impl<'a> Composer<'a> {
    pub fn new(sheet: &'a Sheet, solver: &'a Solver) -> Self {
        let Sheet { analysis, edition, .. } = *sheet;
        let tokens = tokens(&analysis.notebook.text, analysis.statements()).into_iter();
        let has_boards = analysis.statements().iter().any(|statement| match &statement.kind {
            StatementKind::Declaration(declaration) => declaration.kind == DeclarationKind::Board,
            StatementKind::Task(task) => matches!(task.kind, TaskKind::Solve { .. }),
            _ => false,
        });
        let mut composer = Self {
            analysis,
            edition,
            solver,
            sheet,
            comments: tokens
                .filter(|token| token.kind == TokenKind::Comment)
                .map(|token| token.span)
                .collect(),
            boards: HashMap::new(),
            has_boards,
            next: 0,
        };
        for (index, statement) in analysis.statements().iter().enumerate() {
            let StatementKind::Declaration(Declaration { kind, value: formula, .. }) =
                &statement.kind
            else {
                continue;
            };
            let is_board = match kind {
                DeclarationKind::Let => composer.is_board(
                    index,
                    formula,
                    sheet.givens().declared_value(index).ok().flatten().as_ref(),
                ),
                _ => *kind == DeclarationKind::Board,
            };
            composer.boards.insert(index, is_board);
        }
        composer
    }

    pub fn header(&self) -> Header {
        let Analysis { settings, exercises, .. } = self.analysis;
        let title = self.analysis.statements().iter().find_map(|statement| match &statement.kind {
            StatementKind::Prose(line) => heading_text(line),
            _ => None,
        });
        let [assignment, student] = [&settings.assignment, &settings.student]
            .map(|name| name.as_deref().ok().filter(|name| !name.is_empty()));
        let labels = [
            (self.edition == Edition::Key).then(|| "Answer key".to_owned()),
            assignment.map(|name| format!("Assignment: {name}")),
            student.map(|name| format!("Student: {name}")),
        ];
        let has_exercises = exercises.iter().any(|exercise| exercise.id.is_some());
        Header {
            title,
            labels: labels.into_iter().flatten().collect(),
            asks_name: self.edition == Edition::Worksheet && has_exercises && student.is_none(),
            runs_on: student.is_some(),
        }
    }

    fn blocks(&self, index: usize) -> Vec<Block> {
        let evaluated = &self.analysis.evaluated[index];
        let mut blocks = match (&self.analysis.statements()[index].kind, &evaluated.outcome) {
            _ if !self.sheet.plan.keeps(index) => Vec::new(),
            (StatementKind::Prose(line), _) => vec![Block::Prose(format!("{line}\n"))],
            (StatementKind::Setting(setting), _) => {
                Vec::from_iter(self.rule(index, setting).map(|rule| Block::Rules(vec![rule])))
            }
            (StatementKind::Declaration(declaration), _) => Vec::from_iter(
                self.declaration(index, declaration).map(|phrase| Block::Values(vec![phrase])),
            ),
            (StatementKind::Show(exprs), _) => self.show(index, exprs),
            (StatementKind::Check(claim), &Some(Outcome::Check(holds))) => {
                let mut phrase = vec![Inline::text(if holds { "✓ " } else { "✗ " })];
                phrase.extend(self.claim(index, claim));
                vec![Block::Line(phrase)]
            }
            (StatementKind::Survey(_), Some(Outcome::Survey(survey))) => {
                vec![Block::Survey(HeatMap::of(survey))]
            }
            (StatementKind::Survey(_), None) => Vec::from_iter(self.stored_survey(index)),
            (StatementKind::Census, Some(Outcome::Census(census))) => self.census(census),
            (StatementKind::Census, None) => Vec::from_iter(self.stored_census(index)),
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
