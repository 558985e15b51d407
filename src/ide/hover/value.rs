//! The value of a name or of any part of an expression.

use super::{Hovering, WORKING};
use crate::diagnostic::Code;
use crate::eval::{Attempt, Failure, Meaning, Value};
use crate::ide::cursor::covers;
use crate::render::drawing::{Drawing, Style};
use crate::syntax::tree::{DeclarationKind, Expr, Setting, StatementKind, TaskKind};
use crate::wording::{clipped, counted};

const VALUE_WIDTH: usize = 200;
const MEMBERS_SHOWN: usize = 12;

impl Hovering<'_> {
    pub(super) fn expression(&mut self, expr: &Expr, offset: usize) {
        let (analysis, statement) = (self.analysis, self.statement);
        let links = analysis.links(statement);
        let is_on_name = expr.name().is_some_and(|(_, span)| covers(span, offset));
        let meaning = links.meaning_of(expr).filter(|_| is_on_name);
        let about = match meaning {
            Some(Meaning::Local(binder)) => return self.local(binder),
            Some(Meaning::Declared(it)) if !analysis.links(it).is_function => it,
            _ => statement,
        };
        // The check has found this false already, and its loop may be long.
        let is_refuted = links.builtin_call(expr).is_some_and(|(builtin, _)| builtin.is_universal)
            && expr.generator().is_some_and(|generator| self.counterexample(generator));
        if !is_refuted {
            self.value(
                analysis.value_of(statement, expr, self.solver),
                self.is_about_boards(about),
            );
        }
        match meaning {
            Some(Meaning::Builtin(builtin) | Meaning::MisplacedDraw(builtin)) => {
                self.card.builtin(builtin);
            }
            Some(Meaning::Declared(it)) if analysis.links(it).is_function => self.function(it),
            _ => {}
        }
    }

    pub(super) fn declaration(&mut self) {
        if self.analysis.links(self.statement).is_function {
            return self.function(self.statement);
        }
        let value = self.analysis.declared_value(self.statement);
        self.value(value, self.is_about_boards(self.statement));
    }

    /// `None` for a statement that may be about either boards or matrices.
    fn is_about_boards(&self, statement: usize) -> Option<bool> {
        match &self.analysis.statements()[statement].kind {
            StatementKind::Declaration(declaration) if declaration.kind != DeclarationKind::Let => {
                Some(declaration.kind == DeclarationKind::Board)
            }
            StatementKind::Setting(Setting::Goal(_)) => Some(true),
            StatementKind::Task(task) => match task.kind {
                TaskKind::Solve { .. } => Some(true),
                TaskKind::Reduce { .. } => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn value(&mut self, value: Attempt<Option<Value>>, is_board: Option<bool>) {
        match value {
            Ok(Some(Value::Grid(value))) => {
                let geometry = value.geometry();
                let own = self.analysis.settings_at(self.statement).own_geometry();
                let fits =
                    geometry.layout.is_some() || own.is_some_and(|it| it.size == geometry.size);
                let (noun, style) = match is_board {
                    Some(true) => ("board", Style::Board),
                    None if fits && value.bar.is_none() => ("grid", Style::Board),
                    None => ("grid", Style::Matrix { bar: value.bar }),
                    Some(false) => ("matrix", Style::Matrix { bar: value.bar }),
                };
                let what = geometry
                    .layout
                    .map_or_else(|| format!("{} {noun}", geometry.size), |it| it.to_string());
                self.card.say(format!("{what}, {}", value.grid.ring()));
                self.card.grid(Drawing::new(&value.grid, style).with(&value.look));
            }
            Ok(Some(ref value)) if let Some(space) = value.as_space() => self.space(space),
            Ok(Some(Value::Set(set))) => {
                let shown = set.description(str::to_owned).unwrap_or_else(|| {
                    let members = set.members().take(MEMBERS_SHOWN);
                    let members: Vec<_> = members.map(|member| member.to_string()).collect();
                    let more = if set.len() > MEMBERS_SHOWN as u64 { ", …" } else { "" };
                    format!("{{{}{more}}}", members.join(", "))
                });
                let size = match set.count().and_then(|count| u128::try_from(count).ok()) {
                    Some(count) => counted(count, "member"),
                    None => "more than 10^38 members".into(),
                };
                let modulus = set.ring().map(|it| format!(", {it}")).unwrap_or_default();
                self.card
                    .say(format!("`{}`, a set of {size}{modulus}", clipped(&shown, VALUE_WIDTH)));
            }
            Ok(Some(value)) => {
                let modulus = value.ring().map(|ring| format!(" {ring}"));
                let shown = clipped(&value.to_string(), VALUE_WIDTH);
                self.card.say(format!(
                    "`{shown}`, {}{}",
                    value.kind(),
                    modulus.unwrap_or_default()
                ));
            }
            Err(Failure::Pending) => self.card.say(WORKING),
            Err(Failure::Error(error))
                if matches!(error.code, Code::Undefined | Code::BudgetExceeded) =>
            {
                self.card.say(format!("No value: {}.", error.message));
            }
            Ok(None) | Err(_) => {}
        }
    }
}
