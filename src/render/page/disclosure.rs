//! What a worksheet may tell. Whatever could give an exercise away is decided here.

use std::collections::{HashMap, HashSet};

use super::model::Edition;
use crate::eval::{Analysis, Builtin, Group, Question, Value};
use crate::syntax::tree::{Assist, Expr, ExprKind, Operator, StatementKind, TaskKind};

/// Which sides of `name = formula = value` are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    Nothing,
    Formula,
    Value,
    Both,
}

pub struct Disclosure<'a> {
    analysis: &'a Analysis,
    keeps_secrets: bool,
    /// Whether there are exercises whose answers must be kept back.
    guarded: bool,
    /// The declarations that boards and matrices of exercises are built from.
    /// A formula such as `press(goal, 1, 5)` would solve them.
    ingredients: HashSet<usize>,
    /// The declarations that only an exercise's `find NAME` uses.
    answers: HashSet<usize>,
    /// The exercises' questions, by a text that equal questions share.
    questions: HashMap<String, Vec<&'a Question>>,
}

impl<'a> Disclosure<'a> {
    pub fn new(analysis: &'a Analysis, edition: Edition) -> Self {
        let keeps_secrets = edition == Edition::Worksheet;
        let mut disclosure = Self {
            analysis,
            keeps_secrets,
            guarded: keeps_secrets
                && analysis.exercises.iter().any(|exercise| exercise.id.is_some()),
            ingredients: HashSet::new(),
            answers: HashSet::new(),
            questions: HashMap::new(),
        };
        if disclosure.guarded {
            disclosure.trace_exercises();
        }
        disclosure
    }

    /// Goes from the last statement to the first, so that each declaration comes after its uses.
    fn trace_exercises(&mut self) {
        let analysis = self.analysis;
        let mut needed = HashSet::new();
        for (index, statement) in analysis.statements().iter().enumerate().rev() {
            let exprs = expressions(&statement.kind);
            let used: Vec<_> =
                exprs.iter().flat_map(|expr| self.declarations_in(expr, index)).collect();
            let task = analysis.task(index).filter(|_| analysis.exercise_id(index).is_some());
            if needed.contains(&index) {
                self.answers.remove(&index);
            }
            let passes_on = matches!(exprs[..], [only] if matches!(only.without_parentheses().kind, ExprKind::Name(_)));
            let kind = task.map(|task| &task.kind);
            let is_answer = match (kind, &exprs[..]) {
                (Some(TaskKind::Find(_)), _) => passes_on,
                (Some(TaskKind::FindWhere { .. }), [condition]) => {
                    self.states_answer(index, condition)
                }
                _ => passes_on && self.answers.contains(&index),
            };
            if is_answer {
                self.answers.extend(&used);
            } else {
                needed.extend(used.iter().copied());
            }
            if self.ingredients.contains(&index)
                || matches!(kind, Some(TaskKind::Solve { .. } | TaskKind::Reduce { .. }))
            {
                self.ingredients.extend(&used);
            }
            if let (Some(_), Some(question)) = (task, &analysis.evaluated[index].question) {
                self.questions.entry(self.likeness(question, &exprs)).or_default().push(question);
            }
        }
    }

    /// A `check` is the author's own test, and often states an answer.
    pub fn tells_check(&self, statement: usize, claim: &Expr) -> bool {
        !self.guarded && !self.uses_secret(claim, statement)
    }

    pub fn declaration(&self, statement: usize, formula: &Expr) -> Told {
        let is_given = self.is_given(formula, statement);
        match () {
            () if self.is_secret(statement) => Told::Nothing,
            () if is_given && self.answers.contains(&statement) => Told::Nothing,
            () if is_given || self.ingredients.contains(&statement) => Told::Value,
            () if self.guarded => Told::Formula,
            () => Told::Both,
        }
    }

    /// For one expression of a `show`.
    pub fn shown(&self, statement: usize, expr: &Expr, value: &Value) -> Told {
        let is_asked = |question: &&Question| matches!(question, Question::Find(Ok(answer)) if answer == value);
        match self.questions.get(&self.spelling(expr)) {
            Some(asked)
                if asked.iter().any(is_asked) && !matches!(expr.kind, ExprKind::Name(_)) =>
            {
                Told::Nothing
            }
            _ if is_literal(expr) || self.uses_secret(expr, statement) => Told::Value,
            _ => Told::Both,
        }
    }

    /// Whether the expression of a `find` may be shown.
    pub fn tells_question(&self, statement: usize, expr: &Expr) -> bool {
        if !self.keeps_secrets {
            return true;
        }
        let is_exercise = self.analysis.exercise_id(statement).is_some();
        let is_withheld = self.is_secret(statement)
            || self.analysis.evaluated[statement].settings.assist == Assist::None;
        !(is_withheld
            || self.uses_secret(expr, statement)
            || is_exercise && self.states_answer(statement, expr))
    }

    /// Whether a task's work and result may be shown. Outside an example, a master's tasks are
    /// its author's trials, and so is any task that asks what an exercise asks.
    pub fn tells_answer(&self, statement: usize) -> bool {
        let evaluated = &self.analysis.evaluated[statement];
        if self.is_secret(statement) && evaluated.exercise.is_none() {
            return false;
        }
        if !self.guarded || evaluated.exercise.is_some() {
            return !self.guarded || self.analysis.exercise_id(statement).is_none();
        }
        let is_master = evaluated.settings.assignment.as_ref().is_ok_and(|name| !name.is_empty());
        let repeats = evaluated.question.as_ref().is_some_and(|question| {
            let likeness =
                self.likeness(question, &expressions(&self.analysis.statements()[statement].kind));
            self.questions
                .get(&likeness)
                .is_some_and(|asked| asked.iter().any(|asked| same(asked, question)))
        });
        !is_master && !repeats
    }

    pub fn uses_secret(&self, expr: &Expr, statement: usize) -> bool {
        self.keeps_secrets
            && self.declarations_in(expr, statement).into_iter().any(|used| self.is_secret(used))
    }

    fn is_secret(&self, statement: usize) -> bool {
        self.keeps_secrets && self.analysis.statements()[statement].secret.is_some()
    }

    /// `find [1 0]`, `find x` after `let x = [1 0]`, or `find matrix x where x == [1 0]`.
    fn states_answer(&self, statement: usize, expr: &Expr) -> bool {
        let is_stated = |expr: &Expr| match &expr.without_parentheses().kind {
            ExprKind::Name(name) => {
                self.analysis.declaration_of(name, statement).is_some_and(|declaration| {
                    expressions(&self.analysis.statements()[declaration].kind)
                        .iter()
                        .any(|formula| self.is_given(formula, declaration))
                })
            }
            _ => is_literal(expr),
        };
        match (
            self.analysis.task(statement).map(|task| &task.kind),
            &expr.without_parentheses().kind,
        ) {
            (Some(TaskKind::FindWhere { name, .. }), ExprKind::Chain(left, links)) => {
                let is_sought = |expr: &Expr| matches!(&expr.kind, ExprKind::Name(found) if *found == name.value);
                matches!(&links[..], [(operator, right)] if operator.value == Operator::Equal
                    && (is_sought(left) && is_stated(right) || is_stated(left) && is_sought(right)))
            }
            _ => is_stated(expr),
        }
    }

    /// Whether a reader must be given its value, having nothing to work it out from.
    fn is_given(&self, expr: &Expr, statement: usize) -> bool {
        let mut is_random = false;
        expr.walk(&mut |part| {
            is_random |= builtin_of(self.analysis, part, statement)
                .is_some_and(|builtin| builtin.group == Group::Random);
        });
        is_random || is_literal(expr) || self.uses_secret(expr, statement)
    }

    fn declarations_in(&self, expr: &Expr, statement: usize) -> Vec<usize> {
        let mut found = Vec::new();
        expr.walk(&mut |part| {
            if let ExprKind::Name(name) = &part.kind {
                found.extend(self.analysis.declaration_of(name, statement));
            }
        });
        found
    }

    fn likeness(&self, question: &Question, exprs: &[&Expr]) -> String {
        match question.start() {
            Some(start) => format!("{} {}", start.size(), start.sum()),
            None => exprs.iter().map(|expr| self.spelling(expr)).collect(),
        }
    }

    fn spelling(&self, expr: &Expr) -> String {
        self.analysis.notebook.text[expr.without_parentheses().span.range()]
            .split_whitespace()
            .collect()
    }
}

/// For two questions of one likeness.
fn same(first: &Question, second: &Question) -> bool {
    match (first, second) {
        (Question::Solve(first), Question::Solve(second)) => {
            (&first.game, &first.board, &first.goal) == (&second.game, &second.board, &second.goal)
        }
        (Question::Reduce(first), Question::Reduce(second)) => {
            first.matrix.grid == second.matrix.grid
        }
        (Question::Find(first), Question::Find(second)) => first == second,
        (Question::FindWhere { .. }, Question::FindWhere { .. }) => true,
        _ => false,
    }
}

/// Those that a reader may be shown, which leaves out a `check`.
fn expressions(statement: &StatementKind) -> Vec<&Expr> {
    match statement {
        StatementKind::Declaration(declaration) => vec![&declaration.value],
        StatementKind::Show(exprs) => exprs.iter().collect(),
        StatementKind::Task(task) => match &task.kind {
            TaskKind::Solve { board, to, .. } => [board].into_iter().chain(to).collect(),
            TaskKind::Reduce { matrix: expr, .. }
            | TaskKind::Find(expr)
            | TaskKind::FindWhere { condition: expr, .. } => vec![expr],
            TaskKind::FindHidden(_) | TaskKind::Explain => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// The built-in that `expr` calls, unless a declared name hides it.
pub fn builtin_of(analysis: &Analysis, expr: &Expr, statement: usize) -> Option<&'static Builtin> {
    let name = match &expr.kind {
        ExprKind::Name(name) => name,
        ExprKind::Call(name, _) => &name.value,
        _ => return None,
    };
    Builtin::named(name).filter(|_| analysis.declaration_of(name, statement).is_none())
}

/// Whether it is a value written out, as an answer would be.
fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Grid(_) => true,
        ExprKind::Negate(inner) | ExprKind::Parenthesized(inner) => is_literal(inner),
        ExprKind::Call(name, members) => {
            name.value.eq_ignore_ascii_case("set") && members.iter().all(is_literal)
        }
        _ => false,
    }
}
