//! The names that a statement binds, the file's functions, and the counterexample of a `check`.

use super::Hovering;
use crate::diagnostic::{Code, Span};
use crate::render::drawing::{Drawing, Style};
use crate::syntax::tree::{Clause, ExprKind, Generator, StatementKind};
use crate::wording::{brief, clipped};

const DEFINITION_WIDTH: usize = 400;

impl Hovering<'_> {
    /// Describes the name that is bound at `binder`.
    pub(super) fn local(&mut self, binder: Span) {
        let (analysis, text) = (self.analysis, &self.analysis.notebook.text);
        let (statement, name) = (&analysis.statements()[self.statement], &text[binder.range()]);
        let mut found = None;
        for expr in statement.all_expressions() {
            expr.walk(&mut |part| {
                let ExprKind::Generator(generator) = &part.kind else { return };
                found = found.or(generator.clauses.iter().find_map(|clause| match clause {
                    Clause::For(name, set) if name.span == binder => Some((generator, set)),
                    _ => None,
                }));
            });
        }
        match (found, &statement.kind) {
            (Some((generator, set)), _) => {
                let written: Vec<_> = text[set.span.range()].split_whitespace().collect();
                self.card.say(format!("`{name}` goes through `{}`.", brief(written.join(" "))));
                if !self.counterexample(generator) {
                    self.value(analysis.value_of(self.statement, set, self.solver), None);
                }
            }
            (None, StatementKind::Declaration(draw)) if draw.name.span == binder => {
                self.card.say(format!("`{name}` is each value that is drawn, until one is kept."));
                self.declaration();
            }
            (None, StatementKind::Declaration(function)) => {
                self.card.say(format!("`{name}` is a parameter of `{}`.", function.name.value));
            }
            (None, _) => self.card.say(format!("`{name}` stands for the answer.")),
        }
    }

    /// Shows the function that a statement declares.
    pub(super) fn function(&mut self, statement: usize) {
        let span = self.analysis.statements()[statement].span;
        self.card.code(&clipped(&self.analysis.notebook.text[span.range()], DEFINITION_WIDTH));
        self.card.say("A function. It works under the settings of each call.");
    }

    /// Shows the turn of this generator in which the `check` failed, and says whether there is one.
    pub(super) fn counterexample(&mut self, generator: &Generator) -> bool {
        let claim = generator.value.span;
        let failure = self.analysis.diagnostics.iter().find(|it| {
            it.code == Code::CheckFailed
                && claim.touches(it.span.start)
                && claim.touches(it.span.end)
        });
        let Some(failure) = failure.filter(|_| self.analysis.reveals_answers(self.statement))
        else {
            return false;
        };
        self.card.say(format!("Counterexample: {}.", failure.message));
        for figure in &failure.figures {
            let style = if figure.is_board { Style::Board } else { Style::Matrix { bar: None } };
            self.card.say(format!("`{}` is", figure.caption));
            self.card.grid(Drawing::new(&figure.grid, style).with(&figure.look));
        }
        true
    }
}
