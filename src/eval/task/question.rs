//! What a task asks, with every setting and name in it worked out.

use std::sync::Arc;

use super::choice::Choice;
use crate::algebra::{Grid, Matrix, Ring};
use crate::board::Look;
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::eval::failure::{Attempt, fail_with_hint};
use crate::eval::moves::MoveSet;
use crate::eval::scope::{Scope, expect_grid, expect_modular};
use crate::eval::settings::Goal;
use crate::eval::value::{GridValue, Value};
use crate::puzzle::game::Game;
use crate::puzzle::methods::Method;
use crate::puzzle::rowops::{Allowed, Form};
use crate::syntax::tree::{Marking, Name, Sought, Task, TaskKind};
use crate::wording::brief;

#[derive(Clone, Debug)]
pub enum Question {
    Solve(SolveQuestion),
    Reduce(ReduceQuestion),
    /// `find E`, with the value of E or the reason that it has none.
    Find(Result<Value, String>),
    /// `find basis(S)` or `find member(S)`, also through a name or a function.
    Choose(Choice),
    /// Its condition stays in the task.
    FindWhere {
        /// The name and the value of each unknown in the author's answer, if there is one.
        such_as: Vec<(String, Value)>,
    },
    FindHidden,
    Explain,
}

#[derive(Clone, Debug)]
pub struct SolveQuestion {
    pub game: Game,
    /// For the names of the moves.
    pub moves: Arc<MoveSet>,
    pub board: Arc<Grid>,
    /// It is all zeros if the game takes any goal.
    pub goal: Arc<Grid>,
    pub look: Look,
    pub method: Option<Method>,
}

#[derive(Clone, Debug)]
pub struct ReduceQuestion {
    pub matrix: GridValue,
    pub allowed: Allowed,
    pub form: Form,
    pub marking: Marking,
    /// Whether the answer follows a textbook's order, and shows the matrix after each step.
    pub by_elimination: bool,
}

impl SolveQuestion {
    /// What the presses must add to the board.
    pub fn change(&self) -> Grid {
        self.goal.minus(&self.board)
    }

    /// What a board still lacks. If any goal will do, that is the one which most cells have reached.
    pub fn still_needed(&self, board: &Grid) -> Grid {
        self.game.least_change(self.goal.minus(board))
    }

    /// The goal, if it takes a picture to tell it.
    pub fn pictured_goal(&self) -> Option<&Arc<Grid>> {
        let has_symbols = self.look.symbols_for(Ring::Mod(self.game.modulus())).is_some();
        Some(&self.goal)
            .filter(|goal| !self.game.has_any_goal() && (has_symbols || !goal.is_zero()))
    }
}

impl ReduceQuestion {
    /// Over the rationals no length can be proven least, and few operations are not enough.
    fn check_over_rationals(&self, task: &Task) -> Attempt<()> {
        if task.optimal {
            let message = "over Q, puz cannot tell whether a reduction is the shortest";
            return fail_with_hint(Code::NeedsModulus, task.head, message, "leave out `optimal`");
        }
        let lacking = match self.allowed {
            Allowed { combine: false, .. } => "combine",
            Allowed { scale: false, .. } if self.form == Form::Reduced => "scale",
            _ => return Ok(()),
        };
        let message = format!("over Q, this task needs `{lacking}` among the row operations");
        fail_with_hint(
            Code::NeedsModulus,
            task.head,
            message,
            "put `rowops swap scale combine` above it",
        )
    }
}

impl Question {
    /// The board or matrix that steps start from.
    pub fn start(&self) -> Option<Matrix> {
        match self {
            Self::Solve(question) => Some(question.board.clone().into()),
            Self::Reduce(question) => Some(question.matrix.grid.clone()),
            _ => None,
        }
    }

    /// Whether it is a `find … where` that the tool can judge, but not answer.
    pub fn is_only_judged(&self) -> bool {
        matches!(self, Self::FindWhere { such_as } if such_as.is_empty())
    }

    /// What one of its steps is called.
    pub fn step_noun(&self) -> &'static str {
        if matches!(self, Self::Solve(_)) { "press" } else { "row operation" }
    }

    /// Whether work that ends at `grid` has done the task.
    pub fn is_goal(&self, grid: &Matrix) -> bool {
        match self {
            Self::Solve(question) if question.game.has_any_goal() => {
                question.still_needed(grid.board()).is_zero()
            }
            Self::Solve(question) => grid.modular() == Some(&question.goal),
            Self::Reduce(question) => question.form.holds_of(grid),
            _ => false,
        }
    }

    /// The same question, asked of another board or matrix, such as the one that some work ends at.
    pub fn starting_at(&self, grid: Matrix) -> Self {
        let mut question = self.clone();
        match &mut question {
            Self::Solve(question) => {
                (question.board, question.method) = (grid.board().clone(), None)
            }
            Self::Reduce(question) => {
                // Mod m a pivot can take several steps, and the order does not resume among them.
                question.by_elimination &= grid.ring() == Ring::Rationals;
                question.matrix.grid = grid;
            }
            _ => {}
        }
        question
    }
}

impl Scope<'_> {
    /// Checks the names in a task's question, without working it out.
    pub fn check_task_names(&self, task: &Task) -> Attempt<()> {
        match &task.kind {
            TaskKind::Solve { board, to, method, .. } => {
                method.as_ref().map(method_named).transpose()?;
                self.check_names([board].into_iter().chain(to))
            }
            TaskKind::Reduce { matrix, method, .. } => {
                method.as_ref().map(check_elimination).transpose()?;
                self.check_names([matrix])
            }
            TaskKind::Find(expr) => self.check_names([expr]),
            TaskKind::FindWhere { condition, such_as, .. } => {
                self.check_names([condition].into_iter().chain(such_as))
            }
            TaskKind::FindHidden(_) | TaskKind::Explain => Ok(()),
        }
    }

    pub fn question(&self, task: &Task) -> Attempt<Question> {
        Ok(match &task.kind {
            TaskKind::Solve { board, to, to_any, method } => {
                let span = board.span;
                let value = expect_grid(self.evaluate_board(board)?, span)?;
                let board = expect_modular(value.grid.clone(), task.keyword)?;
                let game = self.game_on(&value, span)?;
                // The goal, the change that is needed and the replayed work are as large as the board.
                self.spend_on(3 * board.bytes(), span)?;
                let geometry = game.geometry();
                let (aim, span) = match to {
                    Some(to) => (
                        Scope { at_hand: Some(geometry.clone()), ..self.clone() }
                            .evaluate_goal(to)?,
                        to.span,
                    ),
                    None if *to_any => (Goal::Any, span),
                    None => (self.settings.goal.clone()?, span),
                };
                let goal = aim.apply(game.modulus(), &geometry, span)?;
                let method = method.as_ref().map(method_named).transpose()?;
                Question::Solve(SolveQuestion {
                    game: game.with_any_goal(matches!(aim, Goal::Any)),
                    look: self.settings.look_of(&geometry),
                    moves: self.settings.moves.clone()?,
                    board,
                    goal,
                    method,
                })
            }
            TaskKind::Reduce { matrix, to_echelon, method } => {
                let question = ReduceQuestion {
                    allowed: self.settings.row_operations.clone()?,
                    matrix: self.settings.dressed_grid(self.evaluate_matrix(matrix)?),
                    form: if *to_echelon { Form::Echelon } else { Form::Reduced },
                    marking: self.settings.marking,
                    by_elimination: method.is_some(),
                };
                if self.settings.over_rationals {
                    question.check_over_rationals(task)?;
                }
                Question::Reduce(question)
            }
            TaskKind::Find(expr) => self.value_question(expr)?,
            TaskKind::FindWhere { unknowns, .. } => {
                for unknown in unknowns {
                    match unknown.kind {
                        Sought::Number => {}
                        Sought::Residue => drop(self.settings.modulus(task.head)?),
                        Sought::Board | Sought::Matrix => drop(self.settings.ring(task.head)?),
                    }
                }
                Question::FindWhere { such_as: self.such_as(task)? }
            }
            TaskKind::FindHidden(_) => Question::FindHidden,
            TaskKind::Explain => Question::Explain,
        })
    }

    /// What a sound question should be warned of.
    pub fn caution(&self, task: &Task, question: &Question) -> Option<Diagnostic> {
        match (&task.kind, question) {
            (_, Question::Solve(question)) if question.game.overlaps() => {
                let message = format!(
                    "on a {} board, a press reaches one cell from both sides, and changes it twice",
                    question.game.size()
                );
                Some(
                    Diagnostic::new(Code::OverlappingShape, task.keyword, message)
                        .with_hint("use a larger board, or list the moves in a table"),
                )
            }
            (TaskKind::Find(expr), _) => {
                let (builtin, _) = self
                    .links
                    .builtin_call(expr.without_parentheses())
                    .filter(|(builtin, _)| builtin.has_many_answers)?;
                let message = format!(
                    "there can be other right answers than the one that `{}` gives",
                    builtin.name
                );
                let hint = match builtin.name {
                    _ if builtin.is_hardest_board => "find board b where fewest(b) == diameter",
                    "kernel" => "find basis(nullspace(A))",
                    _ => "find matrix x where …",
                };
                let warning = Diagnostic::new(Code::ManyAnswers, expr.span, message);
                Some(warning.with_hint(format!("to accept them all, write `{hint}`")))
            }
            _ => None,
        }
    }
}

fn check_elimination(method: &Name) -> Attempt<()> {
    let only = Method::Elimination.name();
    if method.value.eq_ignore_ascii_case(only) {
        return Ok(());
    }
    let message = format!("`reduce` has no method called `{}`", brief(&method.value));
    Err(Diagnostic::new(Code::UnknownName, method.span, message).with_suggestion(only).into())
}

fn method_named(name: &Name) -> Attempt<Method> {
    Method::ALL
        .iter()
        .copied()
        .find(|method| method.name().eq_ignore_ascii_case(&name.value))
        .ok_or_else(|| {
            let names: Vec<_> = Method::ALL.iter().map(|method| method.name()).collect();
            let error = Diagnostic::new(
                Code::UnknownName,
                name.span,
                format!("there is no method called `{}`", brief(&name.value)),
            );
            match nearest(&name.value, names.iter().copied()) {
                Some(word) => error.with_suggestion(word).into(),
                None => error.with_hint(format!("the methods are {}", names.join(", "))).into(),
            }
        })
}
