//! Built-ins that make spaces, and that measure them.

use std::sync::Arc;

use super::game::needed_change;
use super::{Call, Subject, table};
use crate::algebra::{Grid, Matrix, Size, Space};
use crate::board::Look;
use crate::diagnostic::Code;
use crate::eval::failure::{Attempt, fail, fail_with_hint};
use crate::eval::operators::scalar;
use crate::eval::resolve::{Meaning, SettingSet};
use crate::eval::scope::wrong_kind;
use crate::eval::searches::is_vector;
use crate::eval::set::Set;
use crate::eval::space::{Origin, SpaceValue, as_row, stacked};
use crate::eval::task::Wanted;
use crate::eval::value::Value;
use crate::puzzle::game::Reach;
use crate::syntax::tree::ExprKind;
use crate::wording::counted;

table! { Matrix:
    span [(v; ..)] "The space of all combinations of these vectors, which may be rows or columns."
        "over Q\ncheck [2 4] in span([1 2])" span, makes_space = true;
    rowspace [(A)] "The span of the rows of A."
        "mod 2\ncheck count(rowspace([1 1 0; 0 1 1])) == 4" |call| spanned(call, call.source(0)?, "the row space"), makes_space = true;
    colspace [(A)] "The span of the columns of A."
        "over Q\ncheck colspace([1 2; 3 6]) == span([1 3])" |call| spanned(call, call.source(0)?.transposed(), "the column space"), makes_space = true;
    nullspace [(A)] "The space of all x with `A * x == 0`."
        "over Q\ncheck nullspace([1 2]) == span([-2 1])" nullspace, makes_space = true;
    eigenspace [(A, t)] "The space of all x with `A * x == t * x`."
        "over Q\ncheck eigenspace([2 1; 0 3], 3) == span([1 1])" eigenspace, makes_space = true;
    solutionset [(A, b), (b)] "The space of all x with `A * x == b`, which may be empty. For a board b, the press patterns that solve it."
        "mod 4\ncheck count(solutionset([2 2], [2])) == 8" solutionset,
        makes_space = true, reads_if_single = SettingSet::PUZZLE, subject = Some(Subject::EitherBySize);
    dim [(S)] "The dimension of the space S. It needs a prime modulus, or Q."
        "over Q\ncheck dim(nullspace([1 2 3])) == 2" dimension;
    basis [(S)] "A matrix whose columns are a basis of the space S. It needs a prime modulus, or Q."
        "over Q\ncheck basis(span([2 4], [3 6])) == [1; 2]" basis,
        is_sized_by_values = true, chooses = Some(Wanted::Basis);
}

fn of_columns(space: Arc<Space>, origin: Origin) -> Value {
    Set::Space(SpaceValue {
        shape: Size::new(space.length(), 1),
        space,
        look: Look::default(),
        origin,
    })
    .into()
}

/// A row or a column, as a row. `whose` says what has `length` entries, if the length matters.
fn vector(call: &Call, index: usize, length: Option<usize>, whose: &str) -> Attempt<Matrix> {
    let (grid, span) = (call.source(index)?, call.span_of(index));
    if !is_vector(&grid) {
        let message = format!("this is {}, but one row or one column is needed here", grid.size());
        let hint =
            "for the span of a matrix's columns or rows, write `colspace(A)` or `rowspace(A)`";
        return match call.builtin.name {
            "span" => fail_with_hint(Code::SizeMismatch, span, message, hint),
            _ => fail(Code::SizeMismatch, span, message),
        };
    }
    match length.filter(|&length| length != grid.size().area()) {
        Some(length) => {
            let own = counted(grid.size().area(), "entry");
            fail(Code::SizeMismatch, span, format!("this has {own}, but {whose} has {length}"))
        }
        None => Ok(as_row(&grid)),
    }
}

fn span(call: &Call) -> Attempt<Value> {
    let mut rows: Vec<Matrix> = Vec::new();
    for index in 0..call.count() {
        rows.push(vector(call, index, rows.first().map(Matrix::cols), "the first vector")?);
    }
    call.spend_per_entry(call.new_size(rows.len() as u64, rows[0].cols() as u64)?)?;
    spanned(call, stacked(&rows), "the span")
}

fn spanned(call: &Call, rows: Matrix, noun: &'static str) -> Attempt<Value> {
    let space = call.ask(noun, rows, Space::spanned_by)?;
    Ok(of_columns(space, Origin { noun, test: None, matrix: None }))
}

/// The solutions of `system * x == target`, for feedback in terms of the first argument, `matrix`.
fn solved(
    call: &Call,
    (noun, test): (&'static str, &'static str),
    matrix: Matrix,
    (system, target): (Matrix, Option<Matrix>),
) -> Attempt<Value> {
    let zero = || Matrix::filled(system.ring(), Size::new(1, system.rows()), 0);
    let target = target.unwrap_or_else(zero);
    let space = call.ask(noun, (system, target), |(system, target), budget| {
        Space::solutions(system, target, budget)
    })?;
    Ok(of_columns(
        space,
        Origin { noun, test: Some(test), matrix: visible_name(call).map(|name| (name, matrix)) },
    ))
}

/// What to call the first argument, unless a product with it could tell a student something hidden.
fn visible_name(call: &Call) -> Option<String> {
    let (argument, frame) = (&call.arguments[0], call.scope.frame);
    let is_open = |statement: usize| frame.notebook.tree.statements[statement].secret.is_none();
    call.scope.source(argument.span).filter(|_| is_open(frame.index))?;
    match (&argument.kind, call.scope.links.meaning_of(argument)) {
        (ExprKind::Grid(_), _) => Some("the matrix".into()),
        (ExprKind::Name(name), Some(Meaning::Declared(it))) if is_open(it) => Some(name.clone()),
        _ => None,
    }
}

fn nullspace(call: &Call) -> Attempt<Value> {
    let matrix = call.source(0)?;
    solved(
        call,
        ("the null space", "the matrix times it must be 0"),
        matrix.clone(),
        (matrix, None),
    )
}

fn eigenspace(call: &Call) -> Attempt<Value> {
    let (matrix, value) = (call.source(0)?, call.value(1)?);
    if matrix.rows() != matrix.cols() {
        let message =
            format!("only a square matrix has eigenspaces, and this is {}", matrix.size());
        return fail(Code::SizeMismatch, call.span_of(0), message);
    }
    let Some(value) = scalar(&value, matrix.ring(), call.span_of(1))? else {
        return wrong_kind("a number", &value, call.span_of(1));
    };
    let shifted = matrix.minus(&Matrix::identity(matrix.ring(), matrix.rows()).scaled(&value));
    solved(
        call,
        ("the eigenspace", "the matrix times it must be the eigenvalue times it"),
        matrix,
        (shifted, None),
    )
}

fn solutionset(call: &Call) -> Attempt<Value> {
    if call.count() == 1 {
        return solving_patterns(call);
    }
    let matrix = call.source(0)?;
    let target = vector(call, 1, Some(matrix.rows()), "each column of the matrix")?;
    solved(
        call,
        ("the solution set", "the matrix times it must be the right-hand side"),
        matrix.clone(),
        (matrix, Some(target)),
    )
}

fn solving_patterns(call: &Call) -> Attempt<Value> {
    let (game, change) = needed_change(call)?;
    let (noun, shape) = ("the solution set", game.pattern_size());
    let layout = game.layout().cloned();
    let space = call.ask(noun, (game, change), |(game, change), budget| {
        let zero = Matrix::from(Grid::zeros(game.modulus(), Size::new(1, game.move_count())));
        let Reach::Pattern(pattern) = game.solve(change, budget)? else {
            return Ok(Space::empty(zero.ring(), zero.cols()));
        };
        let quiet = game.quiet_basis(budget)?.map_or(zero, Matrix::from);
        Space::through(&as_row(&pattern.into()), &quiet, budget)
    })?;
    Ok(Set::Space(SpaceValue {
        space,
        shape,
        look: Look { layout, ..Look::default() },
        origin: Origin { noun, test: Some("pressing it must solve the board"), matrix: None },
    })
    .into())
}

/// The one argument, which must be a space over a field.
fn given_space(call: &Call) -> Attempt<Arc<Space>> {
    let value = call.value(0)?;
    match value.as_space() {
        Some(it) => call.field().map(|_| it.space.clone()),
        None => wrong_kind("a space, such as `nullspace(A)`,", &value, call.span_of(0)),
    }
}

fn dimension(call: &Call) -> Attempt<Value> {
    let space = given_space(call)?;
    match space.point() {
        Some(_) => Ok(Value::integer(space.directions().len())),
        None => call.undefined("this set is empty, so it has no dimension"),
    }
}

fn basis(call: &Call) -> Attempt<Value> {
    let space = given_space(call)?;
    if !space.holds_zero() {
        let message = "this set does not hold the zero vector, so it has no basis";
        let hint = "the directions of `solutionset(A, b)` are those of `nullspace(A)`";
        return fail_with_hint(Code::TypeMismatch, call.span_of(0), message, hint);
    }
    match space.basis() {
        Some(rows) => call.room_for(rows.size()).map(|_| rows.transposed().into()),
        None => call.undefined("this space holds only the zero vector, so its basis is empty"),
    }
}
