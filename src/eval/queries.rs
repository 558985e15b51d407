//! What can be asked of an analysis afterwards. Each answer honours the `assist` level of its
//! statement, so that no caller has to. `Ok(None)` means that there is no answer, or none to tell.

use std::sync::Arc;

use num_bigint::BigUint;

use super::analysis::Analysis;
use super::builtins::Group;
use super::failure::{Attempt, Failure};
use super::key::Key;
use super::resolve::{Links, Meaning, SettingSet, Use};
use super::scope::Scope;
use super::solver::Solver;
use super::task::{Answer, Audience, Judgement, Question, ReduceQuestion};
use super::value::Value;
use crate::diagnostic::Span;
use crate::puzzle::rowops::{RowOperation, textbook_reduction};
use crate::syntax::tree::{
    Assist, Clause, Declaration, DeclarationKind, Expr, ExprKind, Setting, SettingKind, Sides,
    Sought, Statement, StatementKind, Task, TaskKind, Work, is_literal,
};

impl Analysis {
    /// Works something out at a statement, given its span, if everything may be told there.
    fn if_told<T>(
        &self,
        statement: usize,
        solver: &Solver,
        work: impl FnOnce(&Scope, Span) -> Attempt<Option<T>>,
    ) -> Attempt<Option<T>> {
        if self.evaluated[statement].settings.assist != Assist::Full {
            return Ok(None);
        }
        self.in_scope(statement, solver, |scope| work(scope, self.statements()[statement].span))
    }

    /// The index of the declaration that `name` would refer to in a statement.
    pub fn declaration_of(&self, name: &str, statement: usize) -> Option<usize> {
        self.notebook.resolution().declaration_of(name, statement)
    }

    /// The declared names that a statement can use, in dictionary order.
    pub fn names_at(&self, statement: usize) -> impl Iterator<Item = &str> {
        self.notebook.resolution().names_at(statement)
    }

    /// The value that a declaration gives its name. Under `assist`, only a literal is told, and a
    /// random value that is no secret, since a reader has nothing to work that out from.
    pub fn declared_value(&self, statement: usize) -> Attempt<Option<Value>> {
        let StatementKind::Declaration(declaration) = &self.statements()[statement].kind else {
            return Ok(None);
        };
        let evaluated = &self.evaluated[statement];
        let call = self.links(statement).builtin_call(declaration.value.without_parentheses());
        let is_drawn = call.is_some_and(|(builtin, _)| builtin.group == Group::Random)
            && self.statements()[statement].secret.is_none();
        let told = evaluated.settings.assist == Assist::Full
            || is_literal(&declaration.value)
            || is_drawn && !self.is_authors_answer(statement);
        match &evaluated.product {
            Ok(product) if told => {
                Ok(product.value().map(|it| evaluated.settings.dressed(it.clone())))
            }
            Err(failure) if told => Err(failure.clone()),
            _ => Ok(None),
        }
    }

    /// Whether a `such as` names a declaration, though the condition before it does not.
    fn is_authors_answer(&self, declaration: usize) -> bool {
        (declaration..self.statements().len()).any(|index| {
            let Some(TaskKind::FindWhere { condition, such_as, .. }) =
                self.task(index).map(|task| &task.kind)
            else {
                return false;
            };
            let names_it = |expr: &Expr| {
                let mut uses = self.links(index).uses_in(expr.span).iter();
                uses.any(|it| matches!(it.meaning, Meaning::Declared(it) if it == declaration))
            };
            let is_name =
                |expr: &&Expr| matches!(expr.without_parentheses().kind, ExprKind::Name(_));
            such_as.iter().filter(is_name).any(names_it) && !names_it(condition)
        })
    }

    /// The value of a part of a statement, unless it uses a name that is bound around it, or a
    /// setting that a `with` or a call decides. Under `assist`, only a literal is told.
    pub fn value_of(
        &self,
        statement: usize,
        expr: &Expr,
        solver: &Solver,
    ) -> Attempt<Option<Value>> {
        let (evaluated, links) = (&self.evaluated[statement], self.links(statement));
        if evaluated.settings.assist != Assist::Full && !is_literal(expr) {
            return match (&expr.kind, links.meaning_of(expr)) {
                (ExprKind::Name(_), Some(Meaning::Declared(it))) => self.declared_value(it),
                _ => Ok(None),
            };
        }
        if links.has_free_local(expr.span) || self.reads_varying_setting(statement, expr) {
            return Ok(None);
        }
        // The parts of a draw that was repeated have no one value.
        if let StatementKind::Declaration(declaration) = &self.statements()[statement].kind
            && declaration.condition.is_some()
            && links
                .uses_in(expr.span)
                .iter()
                .filter_map(Use::builtin)
                .any(|it| it.group == Group::Random)
        {
            let is_whole = expr.span == declaration.value.span;
            return if is_whole { self.declared_value(statement) } else { Ok(None) };
        }
        let at_hand =
            evaluated.question.as_ref().and_then(Question::as_solve).map(|it| it.game.geometry());
        let is_board = stands_as_board(&self.statements()[statement].kind, expr);
        let key = Key::of(&("a part", evaluated.key, expr.span, &at_hand));
        let value = solver.recall(key).unwrap_or_else(|| {
            let (frame, expr) = (self.frame(statement), expr.clone());
            solver.run(key, move |solver, meter| {
                let scope = Scope { at_hand: at_hand.clone(), ..frame.scope(solver, meter) };
                scope.check_names([&expr])?;
                match &frame.statement().kind {
                    StatementKind::Setting(Setting::Size(Sides::Like(whole), _))
                        if whole.span == expr.span =>
                    {
                        scope.model_board(&expr)
                    }
                    _ if is_board => scope.evaluate_board(&expr).map(Value::into_board),
                    kind if kind.wants_matrix(&expr) => {
                        scope.evaluate_matrix(&expr).map(Value::Grid)
                    }
                    _ => scope.evaluate(&expr),
                }
            })
        });
        // The grid of a `size` or of some moves is no board of the game that it replaces.
        let is_rule = self.statements()[statement].sets().is_some_and(|it| it != SettingKind::Goal);
        let value = Arc::unwrap_or_clone(value)?;
        Ok(Some(if is_rule { value } else { evaluated.settings.dressed(value) }))
    }

    /// Whether a part reads a setting that may differ from the one in force at its statement.
    fn reads_varying_setting(&self, statement: usize, expr: &Expr) -> bool {
        let links = self.links(statement);
        let varying = match links.is_function {
            true => SettingKind::ALL.to_vec(),
            false => settings_changed_around(&self.statements()[statement], expr.span),
        };
        let modulus = SettingSet::of(&[SettingKind::Modulus]);
        !varying.is_empty()
            && expr.any(&|part| {
                let reads = match links.meaning_of(part) {
                    Some(Meaning::Builtin(builtin)) => {
                        builtin.settings_read(part.arguments().len()).and(modulus)
                    }
                    Some(Meaning::Declared(it)) if self.links(it).is_function => {
                        self.links(it).reads
                    }
                    _ if matches!(part.kind, ExprKind::Grid(_) | ExprKind::Blocks(_)) => modulus,
                    _ => SettingSet::NONE,
                };
                reads.iter().any(|kind| varying.contains(&kind))
            })
    }

    /// The value that a literal from elsewhere would have in a statement.
    pub fn value_of_literal(
        &self,
        statement: usize,
        expr: &Expr,
        solver: &Solver,
    ) -> Option<Value> {
        let links = is_literal(expr).then(|| Links::of_foreign(expr))?;
        self.in_scope(statement, solver, |scope| {
            Scope { links: &links, ..scope.clone() }
                .evaluate(expr)
                .ok()
                .map(|it| scope.settings.dressed(it))
        })
    }

    /// The tool's answer to a task's question, or to the same question from another start.
    /// For `solve`, and under `optimal`, it is a shortest one, whatever method the task names.
    pub fn best_answer(
        &self,
        statement: usize,
        question: &Question,
        solver: &Solver,
    ) -> Attempt<Option<Answer>> {
        let is_optimal = self.task(statement).is_some_and(|task| task.optimal);
        self.if_told(statement, solver, |scope, span| match question {
            Question::Solve(_) => scope.shortest(question, span),
            Question::Reduce(_) if is_optimal => scope.shortest(question, span),
            _ => scope.answer(question, span),
        })
    }

    /// How many press patterns solve the board of a `solve`.
    pub fn solution_count(&self, statement: usize, solver: &Solver) -> Attempt<Option<BigUint>> {
        let Some(Question::Solve(solve)) = &self.evaluated[statement].question else {
            return Ok(None);
        };
        self.if_told(statement, solver, |scope, span| {
            scope.count_solutions(&solve.game, solve.change(), span).map(Some)
        })
    }

    /// Gauss–Jordan elimination as a textbook does it, with a list of operations for each pivot.
    pub fn textbook_steps(
        &self,
        statement: usize,
        question: &ReduceQuestion,
        solver: &Solver,
    ) -> Attempt<Option<Vec<Vec<RowOperation>>>> {
        let inputs = (question.matrix.grid.clone(), question.allowed, question.form);
        self.if_told(statement, solver, |scope, span| {
            let steps =
                scope.ask("the textbook steps", span, inputs, |(matrix, allowed, form), budget| {
                    textbook_reduction(matrix, *allowed, *form, budget)
                });
            steps.map(Arc::unwrap_or_clone)
        })
    }

    /// Judges work from elsewhere against the question of a task in this notebook. Remarks on the
    /// work as a whole point at its opening brace.
    pub fn judge(
        &self,
        statement: usize,
        work: &Work,
        audience: Audience,
        solver: &Solver,
    ) -> Attempt<Judgement> {
        let (Some(task), Some(question)) =
            (self.task(statement), &self.evaluated[statement].question)
        else {
            return Err(Failure::Skipped);
        };
        let brace = Span::new(work.braces.span.start, work.braces.span.start + 1);
        let task = Task { keyword: brace, work: None, kind: task.kind.clone(), ..*task };
        self.in_scope(statement, solver, |scope| {
            scope.judge(&task, question, work, &question.read(work), audience)
        })
    }

    /// The value that the judge reads some work as, for the question of a `find`.
    pub fn given_value(&self, statement: usize, work: &Work, solver: &Solver) -> Option<Value> {
        let (task, question) =
            (self.task(statement)?, self.evaluated[statement].question.as_ref()?);
        self.if_told(statement, solver, |scope, _| Ok(scope.given_value(task, question, work)))
            .ok()?
    }
}

/// The settings of the `with` clauses that hold for a part of a statement.
fn settings_changed_around(statement: &Statement, part: Span) -> Vec<SettingKind> {
    let mut changed = Vec::new();
    for expr in statement.all_expressions() {
        expr.walk(&mut |around| {
            let ExprKind::Generator(generator) = &around.kind else { return };
            let holds = |span: Span| span.touches(part.start) && span.touches(part.end);
            for clause in &generator.clauses {
                if let Clause::With(setting) = clause
                    && (holds(generator.value.span)
                        || holds(Span::new(setting.span.end, around.span.end)))
                {
                    changed.push(setting.value.kind());
                }
            }
        });
    }
    changed
}

fn stands_as_board(statement: &StatementKind, expr: &Expr) -> bool {
    match statement {
        StatementKind::Declaration(Declaration {
            kind: DeclarationKind::Board,
            value: board,
            ..
        })
        | StatementKind::Setting(Setting::Goal(board)) => board.span == expr.span,
        StatementKind::Task(task) if let TaskKind::Solve { board, to, .. } = &task.kind => {
            [board].into_iter().chain(to).any(|board| board.span == expr.span)
        }
        StatementKind::Task(task) => (task.kind.unknowns().iter().zip(task.kind.such_as()))
            .any(|(unknown, answer)| unknown.kind == Sought::Board && answer.span == expr.span),
        _ => false,
    }
}
