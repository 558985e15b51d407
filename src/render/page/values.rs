//! Declarations and `show`, as names and formulas with their values.

use super::compose::Composer;
use super::model::{Block, Inline, Phrase};
use crate::eval::{Outcome, Value};
use crate::render::disclosure::Form;
use crate::syntax::tree::{Declaration, Expr, ExprKind, StatementKind, is_literal};

/// So many other declarations may stand between one and the step that draws it.
const DECLARED_TOGETHER: usize = 4;

impl Composer<'_> {
    pub fn declaration(&self, index: usize, declaration: &Declaration) -> Option<Phrase> {
        let (name, formula) = (&declaration.name.value, &declaration.value);
        if let Some(parameters) = &declaration.parameters {
            let mut head = vec![Inline::name(name), Inline::math("(", "(")];
            for (place, parameter) in parameters.iter().enumerate() {
                head.extend((place > 0).then(|| Inline::text(", ")));
                head.push(Inline::name(&parameter.value));
            }
            head.extend([Inline::math(")", ")"), Inline::equals()]);
            return Some(head.into_iter().chain(self.formula(index, formula)).collect());
        }
        let is_given = self.sheet.plan.forms(index) == [Form::Value] || is_literal(formula);
        let source = if is_given { self.sheet.givens() } else { self.analysis };
        let value = source.declared_value(index).ok()?.filter(|value| {
            (is_given || self.sheet.draws_value(index, value)) && !self.is_drawn_next(index, name)
        });
        if is_given && value.is_none() {
            return None;
        }
        let mut phrase = vec![Inline::name(name)];
        if !is_given {
            phrase.push(Inline::equals());
            phrase.extend(self.formula(index, formula));
        }
        if let Some(value) = value {
            phrase.push(Inline::equals());
            phrase.extend(self.value(&value, self.boards[&index]));
        }
        Some(phrase)
    }

    /// Whether the step that follows draws this value under its name, so that once is enough.
    fn is_drawn_next(&self, index: usize, name: &str) -> bool {
        let statements = self.analysis.statements();
        let shown = (index + 1..statements.len()).filter(|&next| self.sheet.plan.keeps(next));
        let is_step =
            |&next: &usize| !matches!(statements[next].kind, StatementKind::Declaration(_));
        let Some(next) = shown.take(DECLARED_TOGETHER + 1).find(is_step) else {
            return false;
        };
        if self.analysis.declaration_of(name, next) != Some(index) {
            return false;
        }
        match &statements[next].kind {
            StatementKind::Show(exprs) => {
                self.analysis.outcome(next).is_some()
                    && exprs.iter().zip(self.sheet.plan.forms(next)).any(|(expr, &form)| {
                        form == Form::Written
                            && matches!(&expr.kind, ExprKind::Name(shown) if shown == name)
                    })
            }
            _ => self.analysis.question(next).is_some() && self.name_of_start(next) == Some(name),
        }
    }

    pub fn show(&self, index: usize, exprs: &[Expr]) -> Vec<Block> {
        let values = match self.analysis.outcome(index) {
            Some(Outcome::Show(values)) => Some(values.clone()),
            _ if self.analysis.reveals_answers(index) => return Vec::new(),
            _ => {
                self.analysis.stored_values(index, self.solver).filter(|it| it.len() == exprs.len())
            }
        };
        let forms = self.sheet.plan.forms(index);
        let phrases = exprs.iter().zip(forms).enumerate().filter_map(|(place, (expr, &form))| {
            self.shown(index, expr, form, values.as_ref().map(|values| &values[place]))
        });
        let phrases = Some(phrases.collect::<Vec<_>>()).filter(|phrases| !phrases.is_empty());
        // Lines that cannot be read as values cannot be parted from a withheld one among them.
        let stored = self.analysis.standing_result(index);
        let stored = stored.filter(|_| values.is_none() && !forms.contains(&Form::Withheld));
        let stored = stored.map(|stored| Block::Verbatim(stored.lines.join("\n")));
        phrases.map(Block::Values).into_iter().chain(stored).collect()
    }

    /// One expression of a `show`, with its value if that is known.
    fn shown(
        &self,
        index: usize,
        expr: &Expr,
        form: Form,
        value: Option<&Value>,
    ) -> Option<Phrase> {
        let drawn = value.map(|value| self.value(value, self.is_board(index, expr, Some(value))));
        match (form, drawn) {
            (Form::Withheld, _) | (Form::Value, None) => None,
            (Form::Written, None) => Some(self.formula(index, expr)),
            (Form::Written, Some(drawn)) if !is_literal(expr) => {
                let formula = self.formula(index, expr).into_iter();
                Some(formula.chain([Inline::equals()]).chain(drawn).collect())
            }
            (_, Some(drawn)) => Some(drawn),
        }
    }
}
