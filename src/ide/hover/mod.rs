//! What is shown for the thing under the cursor.

mod claim;
mod moves;
mod space;
mod step;
mod task;
mod value;

use super::card::{Card, Markup};
use super::cursor::{covers, expressions_at, word_around};
use crate::diagnostic::Span;
use crate::eval::{Analysis, Solver};
use crate::puzzle::methods::Method;
use crate::syntax::TokenKind;
use crate::syntax::tree::{ExprKind, Setting, StatementKind, TaskKind};
use crate::syntax::{keyword, tokens};
use crate::wording::counted;

const SEARCHING: &str = "Still searching. Look again in a moment.";
const WORKING: &str = "Still working this out. Look again in a moment.";
const CENSUS_LINES: usize = 20;

/// One statement, and the card that is being written about a part of it.
struct Hovering<'a> {
    analysis: &'a Analysis,
    solver: &'a Solver,
    statement: usize,
    card: Card,
}

/// The span of the thing at an offset, and what there is to say of it.
pub fn hover(
    analysis: &Analysis,
    solver: &Solver,
    offset: usize,
    markup: Markup,
) -> Option<(Span, String)> {
    let word = word_around(&analysis.notebook.text, offset);
    // A cursor just after a word means that word.
    let ends_word = word.end == offset && word.start < offset;
    let offset = if ends_word { word.start } else { offset };
    let statement = analysis.statement_at(offset)?;
    if !covers(analysis.statements()[statement].span, offset) {
        return None;
    }
    let mut hovering = Hovering { analysis, solver, statement, card: Card::new(markup) };
    let target = hovering.target(offset);
    let keyword = hovering.keyword(word);
    Some((target.or(keyword)?, hovering.card.finish()?))
}

/// What is known of a task, as plain words.
pub fn describe_task(analysis: &Analysis, solver: &Solver, statement: usize) -> Option<String> {
    analysis.statements().get(statement)?;
    let mut hovering = Hovering { analysis, solver, statement, card: Card::new(Markup::Words) };
    hovering.task();
    hovering.card.finish()
}

impl Hovering<'_> {
    /// Describes what stands at an offset, and gives its span.
    fn target(&mut self, offset: usize) -> Option<Span> {
        let statement = &self.analysis.statements()[self.statement];
        if let Some(task) = self.analysis.task(self.statement)
            && !self.analysis.reveals_answers(self.statement)
            && let Some(answer) = task.kind.such_as().iter().find(|it| covers(it.span, offset))
        {
            self.card.say("The author's own answer, which `assist` keeps back.");
            return Some(answer.span);
        }
        let locals = &self.analysis.links(self.statement).locals;
        if let Some(&binder) = locals.iter().find(|&&binder| covers(binder, offset)) {
            self.local(binder);
            return Some(binder);
        }
        if let Some(expr) = expressions_at(statement, offset).pop() {
            // A generator has no value of its own, so its words are explained as keywords.
            if matches!(expr.kind, ExprKind::Generator(_)) {
                return None;
            }
            self.expression(expr, offset);
            return Some(expr.span);
        }
        match &statement.kind {
            StatementKind::Declaration(declaration) if covers(declaration.name.span, offset) => {
                self.declaration();
                Some(declaration.name.span)
            }
            StatementKind::Setting(Setting::Moves { moves, .. }) => Some(self.moves(moves, offset)),
            StatementKind::Setting(setting) => {
                self.computed_setting(setting);
                None
            }
            StatementKind::Census => {
                self.census();
                None
            }
            StatementKind::Task(task) if covers(task.keyword, offset) => {
                self.task();
                Some(task.keyword)
            }
            StatementKind::Task(task) => match &task.kind {
                TaskKind::Solve { method: Some(name), .. } if covers(name.span, offset) => {
                    let is_named =
                        |method: &Method| method.name().eq_ignore_ascii_case(&name.value);
                    self.card.say(Method::ALL.into_iter().find(is_named)?.summary());
                    Some(name.span)
                }
                TaskKind::Reduce { method: Some(name), .. } if covers(name.span, offset) => {
                    self.card.say("Clears one column after another, as a textbook does, and shows the matrix after each step.");
                    Some(name.span)
                }
                _ => self.step(task.work.as_ref()?, offset),
            },
            _ => None,
        }
    }

    fn computed_setting(&mut self, setting: &Setting) {
        if setting.expressions().is_empty() || !self.analysis.reveals_answers(self.statement) {
            return;
        }
        let after = self.analysis.settings_at(self.statement + 1);
        match (setting, &after.modulus, &after.size) {
            (Setting::Modulus(_), Ok(Some(modulus)), _) => {
                self.card.say(format!("This is `mod {modulus}`."));
            }
            (Setting::Size(..), _, Ok(Some(size))) => match &size.layout {
                Some(layout) => self.card.say(format!(
                    "This is {layout}, which has {}.",
                    counted(size.size.area(), "cell")
                )),
                None => self.card.say(format!("This is `size {size}`.")),
            },
            _ => {}
        }
    }

    fn census(&mut self) {
        if self.analysis.is_pending(self.statement) {
            self.card.say(WORKING);
        } else if let Some(outcome) = self.analysis.outcome(self.statement) {
            let mut lines = outcome.lines();
            if lines.len() > CENSUS_LINES {
                lines.splice(CENSUS_LINES - 2..lines.len() - 1, ["…".to_owned()]);
            }
            self.card.text(&lines.join("\n"));
        }
    }

    fn keyword(&mut self, word: Span) -> Option<Span> {
        let text = &self.analysis.notebook.text;
        let keyword = keyword(&text[word.range()])?;
        let statement = &self.analysis.statements()[self.statement..=self.statement];
        tokens(text, statement)
            .iter()
            .find(|token| token.span == word && token.kind == TokenKind::Keyword)?;
        self.card.keyword(keyword);
        Some(word)
    }
}
