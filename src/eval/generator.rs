//! Going through the turns of a generator, such as `k^2 for k in 1..9 if k != 5`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::failure::{Attempt, Failure, fail_with_hint};
use super::loops::Loop;
use super::scope::{Local, Scope, wrong_kind};
use super::set_operations::check_finite;
use super::settings::Settings;
use super::value::Value;
use crate::diagnostic::{Code, Figure, Span};
use crate::syntax::tree::{Assist, Clause, Expr, Generator, Name};
use crate::wording::{brief, listed};

/// The least work of one turn, and that of a `with`.
const WORK_PER_TURN: u64 = 100;
const WORK_PER_SETTING: u64 = 300;

/// What is done in each turn, with the scope of that turn.
pub type Visit<'a> = &'a mut dyn FnMut(&Scope) -> Attempt<ControlFlow<()>>;

/// Whether a visit may end the loop early. If not, a loop that is too long is refused at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turns {
    All,
    AsNeeded,
}

struct Walk<'a> {
    turns: Turns,
    visit: Visit<'a>,
    /// The innermost name that is bound outside the generator.
    outside: Option<Span>,
}

impl Scope<'_> {
    pub fn each_turn(&self, generator: &Generator, turns: Turns, visit: Visit) -> Attempt<()> {
        let own = self.in_loop.is_none().then(Loop::default);
        let scope = Scope { in_loop: self.in_loop.or(own.as_ref()), ..self.clone() };
        let mut walk = Walk { turns, visit, outside: self.locals.map(|local| local.name.span) };
        walk.clauses(&scope, &generator.clauses, own.is_some().then_some((0.0, 1.0))).map(drop)
    }

    /// Goes through the values of a generator. They must belong to the modulus that holds outside it.
    pub fn each_value(
        &self,
        generator: &Generator,
        turns: Turns,
        visit: &mut dyn FnMut(Value) -> Attempt<ControlFlow<()>>,
    ) -> Attempt<()> {
        let (expr, outer) = (&generator.value, self.settings.ring_if_set());
        self.each_turn(generator, turns, &mut |scope| {
            let value = scope.evaluate(expr)?;
            match value.ring() {
                Some(ring) if outer.clone()? != Some(ring) => fail_with_hint(
                    Code::ModulusMismatch,
                    expr.span,
                    format!("this is made {ring}, which holds only inside the generator"),
                    format!("give a number here, or put `{ring}` on a line above"),
                ),
                _ => visit(value),
            }
        })
    }

    /// Adds to an error the values that the names bound since `outside` have in this scope.
    pub fn name_turn(&self, failure: Failure, outside: Option<Span>, place: &str) -> Failure {
        let Failure::Error(mut error) = failure else { return failure };
        let locals = std::iter::successors(self.locals, |local| local.outer);
        let mut bound: Vec<_> =
            locals.take_while(|local| Some(local.name.span) != outside).collect();
        // Under `assist`, they would tell computed values.
        bound.retain(|_| self.settings.assist == Assist::Full);
        bound.reverse();
        let values: Vec<_> = bound
            .iter()
            .map(|it| format!("{} = {}", brief(&it.name.value), brief(it.value)))
            .collect();
        match (place, &values[..]) {
            ("", []) => {}
            ("", _) => error.message += &format!(" (when {})", listed(&values, "and")),
            (_, []) => error.message += &format!(" ({place})"),
            _ => error.message += &format!(" ({place}, when {})", listed(&values, "and")),
        }
        let figures = bound.iter().filter_map(|local| match local.value {
            Value::Grid(value) => Some(Figure {
                caption: local.name.value.clone(),
                grid: value.grid.clone(),
                is_board: self.settings.board_size() == Some(value.grid.size()),
                look: self.settings.dressed_grid(value.clone()).look,
            }),
            _ => None,
        });
        error.figures.splice(0..0, figures);
        Failure::Error(error)
    }
}

/// Where a part of a loop starts and how long it is, as shares of the whole.
type Share = Option<(f64, f64)>;

impl Walk<'_> {
    fn clauses(
        &mut self,
        scope: &Scope,
        clauses: &[Clause],
        share: Share,
    ) -> Attempt<ControlFlow<()>> {
        let outside = self.outside;
        let in_turn = |failure| scope.name_turn(failure, outside, "");
        let Some((clause, rest)) = clauses.split_first() else {
            return (self.visit)(scope).map_err(in_turn);
        };
        match clause {
            Clause::For(name, set) => self.each_member(scope, name, set, rest, share),
            Clause::If(condition) => match scope.truth(condition).map_err(in_turn)? {
                true => self.clauses(scope, rest, share),
                false => Ok(Continue(())),
            },
            Clause::With(setting) => {
                scope.spend(WORK_PER_SETTING, setting.span).map_err(in_turn)?;
                let mut settings = Settings::clone(scope.settings);
                settings.set(scope.setting(&setting.value, setting.span).map_err(in_turn)?);
                self.clauses(&Scope { settings: &settings, ..scope.clone() }, rest, share)
            }
        }
    }

    fn each_member(
        &mut self,
        scope: &Scope,
        name: &Name,
        expr: &Expr,
        rest: &[Clause],
        share: Share,
    ) -> Attempt<ControlFlow<()>> {
        let outside = self.outside;
        let in_turn = |failure| scope.name_turn(failure, outside, "");
        let set = match scope.evaluate(expr).map_err(in_turn)? {
            Value::Set(set) => set,
            other => {
                return wrong_kind("a set, such as `1..9`,", &other, expr.span).map_err(in_turn);
            }
        };
        check_finite(&set, expr.span).map_err(in_turn)?;
        let (count, bytes) = (set.len(), set.bytes_to_make_member());
        let each = WORK_PER_TURN + 2 * bytes as u64;
        scope.check_room(2 * bytes, expr.span).map_err(in_turn)?;
        if self.turns == Turns::All {
            scope.check_work(each.saturating_mul(count), expr.span).map_err(in_turn)?;
        }
        scope.spend(each, expr.span).map_err(in_turn)?;
        for (done, member) in set.members().enumerate() {
            let local = Local { name, value: &member, outer: scope.locals };
            let scope = Scope { locals: Some(&local), ..scope.clone() };
            let share = share.map(|(start, length)| {
                let length = length / count as f64;
                (start + length * done as f64, length)
            });
            share.iter().for_each(|&(start, _)| scope.meter.report(start));
            scope.spend(each, expr.span).map_err(|it| scope.name_turn(it, outside, ""))?;
            if self.clauses(&scope, rest, share)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }
}
