//! What a task asks, as a sentence.

use super::compose::Composer;
use super::formula;
use super::kind::Kind;
use super::model::{Inline, Phrase};
use crate::eval::{Question, ReduceQuestion, SolveQuestion};
use crate::puzzle::rowops::{Allowed, Form};
use crate::syntax::tree::{Expr, Sought, Task, TaskKind, Unknown};
use crate::wording::listed;

impl Composer<'_> {
    /// `None` where the prose has to say what is asked.
    pub fn request(
        &self,
        index: usize,
        task: &Task,
        question: Option<&Question>,
    ) -> Option<Phrase> {
        let is_told = !self.sheet.hides_question(index);
        let mut phrase = match (&task.kind, question) {
            (_, Some(Question::Solve(solve))) => vec![Inline::Text(solve_request(task, solve))],
            (_, Some(Question::Reduce(reduce))) => vec![Inline::Text(reduce_request(task, reduce))],
            (TaskKind::Find(expr), _) if is_told => self.instruction(index, expr),
            (TaskKind::Find(expr), _) => vec![Inline::text(self.hidden_request(index, expr)?)],
            (TaskKind::FindWhere { unknowns, condition, .. }, _) if is_told => {
                let (find, such_that) = ([Inline::text("Find ")], [Inline::text(" such that ")]);
                [&find[..], &named(unknowns), &such_that, &self.claim(index, condition)].concat()
            }
            (kind, _) if !kind.sought().is_empty() => {
                let kinds: Vec<_> = kind.sought().into_iter().map(one).collect();
                vec![Inline::Text(format!("Find {}", listed(&kinds, "and")))]
            }
            _ => return None,
        };
        // After code or a picture, a full stop could be taken for a part of it.
        match phrase.last() {
            Some(Inline::Text(text)) if text.ends_with('.') => {}
            Some(Inline::Text(_) | Inline::Math(_)) => phrase.push(Inline::text(".")),
            _ => {}
        }
        Some(phrase)
    }

    /// The kind of answer alone.
    fn hidden_request(&self, index: usize, expr: &Expr) -> Option<&'static str> {
        let is_board = self.is_board(index, expr, None) && self.has_boards;
        Some(match Kind::of(self.analysis, index, expr)? {
            Kind::Truth => "Answer true or false.",
            Kind::Number => "Answer with a number.",
            Kind::Grid if is_board => "Answer with a grid.",
            Kind::Grid => "Answer with a matrix or a vector.",
            Kind::Basis => "Answer with a basis.",
            Kind::Numbers => "Answer with a set of numbers.",
            Kind::Grids if is_board => "Answer with a set of grids.",
            Kind::Grids => "Answer with a set of matrices or vectors.",
            Kind::Space => "Answer with a set of vectors, as a span or with parameters.",
        })
    }
}

fn one(kind: Sought) -> String {
    format!("a {}", kind.word())
}

/// As in "a number t and matrices L and U".
fn named(unknowns: &[Unknown]) -> Phrase {
    let group = |group: &[Unknown]| {
        let kind = match group[0].kind {
            kind if group.len() == 1 => one(kind),
            Sought::Matrix => "matrices".to_owned(),
            kind => format!("{}s", kind.word()),
        };
        let names = group.iter().map(|it| vec![Inline::name(&it.name.value)]).collect();
        [vec![Inline::Text(kind + " ")], formula::listed(names, "and")].concat()
    };
    formula::listed(unknowns.chunk_by(|a, b| a.kind == b.kind).map(group).collect(), "and")
}

fn solve_request(task: &Task, solve: &SolveQuestion) -> String {
    let aim = match solve.pictured_goal() {
        Some(_) => "Reach the goal",
        None if solve.game.has_any_goal() => "Make every cell the same",
        None => "Turn every cell to 0",
    };
    let method =
        solve.method.map(|method| format!(" by the {} method", method.name())).unwrap_or_default();
    let shortest = if task.optimal { " in as few presses as possible" } else { "" };
    let justify = if task.justify { " If it cannot be done, give a witness." } else { "" };
    format!("{aim}{method}{shortest}, mod {}.{justify}", solve.game.modulus())
}

fn reduce_request(task: &Task, reduce: &ReduceQuestion) -> String {
    let form =
        if reduce.form == Form::Reduced { "reduced row echelon form" } else { "row echelon form" };
    let shortest = if task.optimal { " in as few row operations as possible" } else { "" };
    let mut request =
        format!("Bring the matrix to {form}{shortest}, {}.", reduce.matrix.grid.ring());
    let Allowed { swap, scale, combine, .. } = reduce.allowed;
    if !(swap && scale && combine) {
        let add =
            if combine { "add a multiple of one row to another" } else { "add one row to another" };
        let allowed = [swap.then_some("swap two rows"), scale.then_some("scale a row"), Some(add)];
        let allowed: Vec<_> = allowed.into_iter().flatten().map(str::to_owned).collect();
        request += &format!(" You may only {}.", listed(&allowed, "or"));
    }
    request + if task.justify { " Write down the matrix that you end with." } else { "" }
}
