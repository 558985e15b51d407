//! What can be asked of an analysis afterwards. Each answer honours the `assist` level of its
//! statement, so that no caller has to. `Ok(None)` means that there is no answer, or none to tell.

use std::sync::Arc;

use num_bigint::BigUint;

use super::analysis::Analysis;
use super::failure::{Attempt, Failure};
use super::scope::Scope;
use super::solver::Solver;
use super::task::{Answer, Audience, Judgement, Question, ReduceQuestion};
use super::value::Value;
use crate::diagnostic::Span;
use crate::puzzle::rowops::{Operation, textbook_operations};
use crate::syntax::tree::{
    Assist, Declaration, DeclarationKind, Expr, ExprKind, Setting, StatementKind, Task, TaskKind,
    Work, is_literal,
};

impl Analysis {
    /// The scope of a statement and its span, if everything may be told there.
    fn open_scope<'a>(&'a self, statement: usize, solver: &'a Solver) -> Option<(Scope<'a>, Span)> {
        let scope = self.scope(statement, solver);
        (scope.settings.assist == Assist::Full).then(|| (scope, self.statements()[statement].span))
    }

    /// The index of the declaration that `name` refers to in a statement.
    pub fn declaration_of(&self, name: &str, statement: usize) -> Option<usize> {
        self.names.find(name, statement).map(|binding| binding.statement)
    }

    /// The declared names that a statement can use, in dictionary order.
    pub fn names_at(&self, statement: usize) -> impl Iterator<Item = &str> {
        self.names.visible(statement)
    }

    /// The value that a declaration gives its name. Under `assist`, only a literal is told, and a
    /// random value that is no secret, since a reader has nothing to work that out from.
    pub fn declared_value(&self, statement: usize) -> Attempt<Option<Value>> {
        let StatementKind::Declaration(declaration) = &self.statements()[statement].kind else {
            return Ok(None);
        };
        let evaluated = &self.evaluated[statement];
        let drawn = declaration.value.without_parentheses();
        let is_drawn = matches!(drawn.kind, ExprKind::Name(_) | ExprKind::Call(..))
            && evaluated.declaring.as_ref().is_some_and(|it| it.calls[0] == drawn.span.start)
            && self.statements()[statement].secret.is_none();
        let told =
            evaluated.settings.assist == Assist::Full || is_literal(&declaration.value) || is_drawn;
        self.names
            .find(&declaration.name.value, statement + 1)
            .filter(|_| told)
            .map(|binding| binding.value.clone())
            .transpose()
    }

    /// The value of any expression in a statement. Under `assist`, only a literal is told.
    pub fn value_of(
        &self,
        statement: usize,
        expr: &Expr,
        solver: &Solver,
    ) -> Attempt<Option<Value>> {
        let mut scope = self.scope(statement, solver);
        if let Some(Question::Solve(solve)) = &self.evaluated[statement].question {
            scope.board_size = Some(solve.board.size());
        }
        match &expr.kind {
            ExprKind::Name(name) if scope.settings.assist != Assist::Full => self
                .declaration_of(name, statement)
                .map_or(Ok(None), |declaration| self.declared_value(declaration)),
            _ if scope.settings.assist != Assist::Full && !is_literal(expr) => Ok(None),
            _ => {
                scope.resolve([expr])?;
                let is_board = stands_as_board(&self.statements()[statement].kind, expr);
                if is_board { scope.evaluate_board(expr) } else { scope.evaluate(expr) }.map(Some)
            }
        }
    }

    /// The tool's answer to a task's question, or to the same question from another start.
    /// For `solve` it is a shortest one, whatever method the task names.
    pub fn best_answer(
        &self,
        statement: usize,
        question: &Question,
        solver: &Solver,
    ) -> Attempt<Option<Answer>> {
        match self.open_scope(statement, solver) {
            Some((scope, span)) if question.start().is_some() => scope.shortest(question, span),
            Some((scope, span)) => scope.answer(question, span),
            None => Ok(None),
        }
    }

    /// How many press patterns solve the board of a `solve`.
    pub fn solution_count(&self, statement: usize, solver: &Solver) -> Attempt<Option<BigUint>> {
        match (self.open_scope(statement, solver), &self.evaluated[statement].question) {
            (Some((scope, span)), Some(Question::Solve(solve))) => {
                scope.count_solutions(&solve.game, solve.change(), span).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Gauss–Jordan elimination as a textbook does it, with a list of operations for each pivot.
    pub fn textbook_steps(
        &self,
        statement: usize,
        question: &ReduceQuestion,
        solver: &Solver,
    ) -> Attempt<Option<Vec<Vec<Operation>>>> {
        let Some((scope, span)) = self.open_scope(statement, solver) else { return Ok(None) };
        let inputs = (question.matrix.grid.clone(), question.allowed, question.form);
        let steps =
            scope.ask("the textbook steps", span, inputs, |(matrix, allowed, form), budget| {
                textbook_operations(matrix, *allowed, *form, budget)
            });
        steps.map(Arc::unwrap_or_clone)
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
        self.scope(statement, solver).judge(&task, question, work, &question.read(work), audience)
    }

    /// The value that the judge reads some work as, for the question of a `find`.
    pub fn given_value(&self, statement: usize, work: &Work, solver: &Solver) -> Option<Value> {
        let (scope, _) = self.open_scope(statement, solver)?;
        scope.given_value(self.task(statement)?, self.evaluated[statement].question.as_ref()?, work)
    }
}

fn stands_as_board(statement: &StatementKind, expr: &Expr) -> bool {
    match statement {
        StatementKind::Declaration(Declaration {
            kind: DeclarationKind::Board,
            value: board,
            ..
        })
        | StatementKind::Setting(Setting::Goal(board)) => board.span == expr.span,
        StatementKind::Task(task) => {
            matches!(&task.kind, TaskKind::Solve { board, to, .. } if [board].into_iter().chain(to).any(|board| board.span == expr.span))
        }
        _ => false,
    }
}
