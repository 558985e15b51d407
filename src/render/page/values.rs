//! Declarations and `show`, as names and formulas with their values.

use super::compose::Composer;
use super::disclosure::Told;
use super::model::{Block, Inline, Phrase};
use crate::eval::{Outcome, Value};
use crate::syntax::tree::{Assist, Declaration, Expr, ExprKind, StatementKind};

/// So many other declarations may stand between one and the step that draws it.
const DECLARED_TOGETHER: usize = 4;

impl Composer<'_> {
    pub fn declaration(&self, index: usize, declaration: &Declaration) -> Option<Phrase> {
        let (name, formula) = (&declaration.name.value, &declaration.value);
        let told = self.disclosure.declaration(index, formula);
        let value = self
            .analysis
            .declared_value(index)
            .ok()?
            .filter(|_| told != Told::Formula && !self.is_drawn_next(index, name));
        if told == Told::Nothing || told == Told::Value && value.is_none() {
            return None;
        }
        let mut phrase = vec![Inline::Code(name.clone())];
        if told != Told::Value {
            phrase.push(Inline::text(" = "));
            phrase.extend(self.formula(index, formula));
        }
        if let Some(value) = value {
            phrase.extend([Inline::text(" = "), self.value(&value, self.boards[&index])]);
        }
        Some(phrase)
    }

    /// Whether the step that follows draws this value under its name, so that once is enough.
    fn is_drawn_next(&self, index: usize, name: &str) -> bool {
        let following = self.analysis.statements()[index + 1..].iter().take(DECLARED_TOGETHER);
        let next = index
            + 1
            + following
                .take_while(|next| matches!(next.kind, StatementKind::Declaration(_)))
                .count();
        if self.analysis.declaration_of(name, next) != Some(index) {
            return false;
        }
        let Some(evaluated) = self.analysis.evaluated.get(next) else { return false };
        match &self.analysis.statements()[next].kind {
            StatementKind::Show(exprs) => {
                evaluated.outcome.is_some()
                    && exprs
                        .iter()
                        .any(|expr| matches!(&expr.kind, ExprKind::Name(shown) if shown == name))
            }
            _ => {
                evaluated.question.is_some()
                    && self.name_of_start(next) == Some(name)
                    && self.disclosure.tells_task(next)
            }
        }
    }

    pub fn show(&self, index: usize, exprs: &[Expr]) -> Vec<Block> {
        let evaluated = &self.analysis.evaluated[index];
        let values = match &evaluated.outcome {
            Some(Outcome::Show(values)) => Some(values.clone()),
            _ if evaluated.settings.assist == Assist::Full => return Vec::new(),
            _ => self.stored_values(index).filter(|values| values.len() == exprs.len()),
        };
        let (phrases, stored): (Vec<_>, _) = match values {
            Some(values) => (
                exprs
                    .iter()
                    .zip(&values)
                    .filter_map(|(expr, value)| self.shown(index, expr, value))
                    .collect(),
                None,
            ),
            None => {
                let told = exprs.iter().filter(|expr| !self.disclosure.uses_secret(expr, index));
                (
                    told.map(|expr| self.formula(index, expr)).collect(),
                    self.analysis.statements()[index].stored.as_ref(),
                )
            }
        };
        let phrases = (!phrases.is_empty()).then_some(Block::Values(phrases));
        phrases
            .into_iter()
            .chain(stored.map(|stored| Block::Verbatim(stored.lines.join("\n"))))
            .collect()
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
}
