//! One statement of the master, as a student's handout has it.

use crate::algebra::{Budget, Effort, Size};
use crate::course::master::{Exercise, Master};
use crate::diagnostic::Span;
use crate::eval::{Analysis, Attempt, Audience, Failure, GridValue, Solver, Value, Verdict};
use crate::render::disclosure::{Form, Plan};
use crate::syntax::tree::{Assist, Expr, StatementKind, TaskKind, Work};

/// Outside a declaration, a grid of up to this many entries is written on one line.
const INLINE_ENTRIES: usize = 25;

/// The master, worked out for one student.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    pub master: &'a Master,
    pub analysis: &'a Analysis,
    pub solver: &'a Solver,
}

impl Variant<'_> {
    /// What the grader would say of this work, unless the question has a fault.
    pub fn verdict(self, exercise: &Exercise, work: &Work) -> Option<Verdict> {
        let judgement = self.analysis.judge(exercise.task, work, Audience::Grader, self.solver);
        judgement.ok().map(|judgement| judgement.verdict)
    }

    /// Without its braces and its result.
    pub fn code(self, plan: &Plan, index: usize, assist: Assist) -> Attempt<String> {
        let master = self.master;
        let statement = &master.statements()[index];
        let span = match &statement.kind {
            StatementKind::Prose(line) if line.is_empty() => return Ok(">".into()),
            StatementKind::Prose(line) => return Ok(format!("> {line}")),
            StatementKind::Task(task) if plan.hides_question(index, assist) => {
                return Ok(hidden_find(&task.kind));
            }
            StatementKind::Show(exprs) if plan.forms(index).contains(&Form::Withheld) => {
                return self.shortened_show(index, exprs, plan.forms(index));
            }
            _ => statement.public_span(),
        };
        let (mut code, mut copied) = (String::new(), span.start);
        let exprs = statement.expressions().into_iter().zip(plan.forms(index));
        for (expr, _) in exprs.filter(|&(_, &form)| form == Form::Value) {
            code += master.without_asides(Span::new(copied, expr.span.start)).trim_end();
            code += " ";
            code += &self.literal(index, expr)?;
            copied = expr.span.end;
            if master.notebook.text[copied..span.end].starts_with(char::is_alphabetic) {
                code += " ";
            }
        }
        Ok(code + &master.without_asides(Span::new(copied, span.end)))
    }

    /// A `show` without the expressions that are withheld.
    fn shortened_show(self, index: usize, exprs: &[Expr], forms: &[Form]) -> Attempt<String> {
        let shown = exprs.iter().zip(forms).filter_map(|(expr, form)| match form {
            Form::Written => Some(Ok(self.master.without_asides(expr.span))),
            Form::Value => Some(self.literal(index, expr)),
            Form::Withheld => None,
        });
        Ok(format!("show {}", shown.collect::<Attempt<Vec<_>>>()?.join(", ")))
    }

    /// An expression for the same value that needs no declared name.
    fn literal(self, index: usize, expr: &Expr) -> Attempt<String> {
        let declares =
            matches!(self.master.statements()[index].kind, StatementKind::Declaration(_));
        let value = match declares {
            true => self.analysis.declared_value(index)?,
            false => self.analysis.value_of(index, expr, self.solver)?,
        };
        let is_matrix = self.master.statements()[index].kind.wants_matrix(expr);
        Ok(match value.ok_or(Failure::Skipped)? {
            Value::Grid(value) if is_matrix || !self.passes_for_board(&value, index) => {
                match declares || value.grid.size().area() > INLINE_ENTRIES {
                    true => value.literal().lines().join("\n"),
                    false => Value::Grid(value).to_string(),
                }
            }
            ref value if let Some(space) = value.as_space() => space
                .expression(|name| self.builtin(name, index), &mut Budget::new(Effort::MIN))
                .map_err(|stop| Failure::stopped(stop, "this space", expr.span))?,
            value => self.inline_literal(&value, index),
        })
    }

    /// Whether a matrix would be read back as a board of the layout.
    fn passes_for_board(self, GridValue { grid, bar, .. }: &GridValue, index: usize) -> bool {
        let size = self.analysis.settings_at(index).layout().and_then(|it| it.lookalike());
        bar.is_none() && Some(grid.size()) == size && grid.rows() > 1
    }

    fn inline_literal(self, value: &Value, index: usize) -> String {
        let builtin = |name| self.builtin(name, index);
        match value {
            Value::Residue(residue, _) => format!("{}({residue})", builtin("residue")),
            Value::Grid(matrix @ GridValue { grid, .. })
                if self.passes_for_board(matrix, index) =>
            {
                let Size { rows, cols } = grid.size();
                let entries = Value::Grid(grid.reshaped(Size::new(1, rows * cols)).into());
                format!("{}({entries}, {rows}, {cols})", builtin("reshape"))
            }
            Value::Set(set) => set.description(builtin).unwrap_or_else(|| {
                let members: Vec<_> =
                    set.members().map(|member| self.inline_literal(&member, index)).collect();
                format!("{}({})", builtin("set"), members.join(", "))
            }),
            value => value.to_string(),
        }
    }

    /// A declared name hides only the built-in of its own letter case.
    fn builtin(self, name: &str, index: usize) -> String {
        let mut spellings = (0..=name.len()).map(|end| name[..end].to_uppercase() + &name[end..]);
        let free = spellings.find(|word| self.analysis.declaration_of(word, index).is_none());
        free.unwrap_or_else(|| name.to_owned())
    }
}

impl Master {
    /// Part of its text, with LF line ends, and without comments and `=>` lines.
    pub(in crate::course) fn without_asides(&self, span: Span) -> String {
        let text = &self.notebook.text;
        let first = self.asides.partition_point(|aside| aside.start < span.start);
        let (mut kept, mut copied) = (String::new(), span.start);
        for aside in self.asides[first..].iter().take_while(|aside| aside.end <= span.end) {
            kept += text[copied..aside.start].trim_end();
            copied = aside.end;
        }
        kept += &text[copied..span.end];
        if kept.contains('\r') { kept.replace("\r\n", "\n").replace('\r', "\n") } else { kept }
    }
}

fn hidden_find(kind: &TaskKind) -> String {
    let kinds: Vec<_> = kind.sought().iter().map(|kind| format!("{} ?", kind.word())).collect();
    format!("find {}", if kinds.is_empty() { "?".into() } else { kinds.join(", ") })
}
