//! Built-ins of linear algebra.

use std::sync::Arc;

use super::{Call, table};
use crate::algebra::Matrix;
use crate::diagnostic::Code;
use crate::eval::failure::{Attempt, fail};
use crate::eval::resolve::SettingSet;
use crate::eval::searches::why_irreducible;
use crate::eval::set::Set;
use crate::eval::value::{GridValue, Value};
use crate::puzzle::rowops::{Form, Obstacle, Reduction};
use crate::syntax::tree::SettingKind;

table! { Matrix:
    identity [(n)] "The identity matrix with n rows."
        "mod 2\ncheck identity(2) == [1 0; 0 1]" identity,
        is_sized_by_values = true;
    transpose [(g)] "The grid g with its rows as columns."
        "mod 3\ncheck transpose([1 2]) == [1; 2]" |call| Ok(call.source(0)?.transposed().into());
    augment [(g, h)] "The matrix g with h to its right, and a bar between them."
        "mod 3\ncheck augment([1; 0], [2; 1]) == [1 | 2; 0 | 1]" augment;
    det [(g)] "The determinant of a square matrix: a residue, or over Q a number."
        "mod 5\ncheck det([1 2; 3 4]) == 3" |call| Ok(Value::scalar(&call.scope.determinant(&call.matrix(0)?, call.span)?, call.ring()?));
    inverse [(g)] "The inverse of a square matrix."
        "mod 3\ncheck inverse([1 1; 0 1]) == [1 2; 0 1]" |call| Ok(call.scope.inverse(&call.matrix(0)?, call.span)?.into());
    invertible [(g)] "Whether g is square and has an inverse."
        "mod 6\ncheck invertible([2 3; 3 2]) and not invertible([2])" invertible;
    rank [(g)] "The number of pivots of g. It needs a prime modulus or Q."
        "mod 3\ncheck rank([1 2; 2 1]) == 1" |call| Ok(Value::integer(pivot_columns(call, call.matrix(0)?)?.len()));
    pivots [(g)] "The set of the columns of g that hold a pivot once it is reduced. It needs a prime modulus or Q."
        "mod 3\ncheck pivots([1 2 0; 0 0 1]) == set(1, 3)" |call| Ok(Value::set(pivot_columns(call, call.matrix(0)?)?.iter().map(|col| col + 1)));
    free [(g)] "The set of the columns without a pivot, leaving out those right of a bar. It needs a prime modulus or Q."
        "mod 3\ncheck free([1 2 | 1]) == set(2)" free;
    rref [(g)] "The reduced row echelon form of g. For a composite modulus there may be none."
        "mod 3\ncheck rref([0 2 1; 1 1 0]) == [1 0 1; 0 1 2]" rref;
    is_reduced [(g)] "Whether g is in reduced row echelon form."
        "mod 3\ncheck is_reduced([1 0; 0 1]) and not is_reduced([1 1; 0 1])" |call| Ok(Value::Truth(call.matrix(0)?.is_reduced()));
    is_echelon [(g)] "Whether g is in row echelon form, with any leading entries."
        "mod 3\ncheck is_echelon([2 1; 0 2])" |call| Ok(Value::Truth(call.matrix(0)?.is_echelon()));
    howell [(g)] "The Howell form of g, which every modulus has, without its zero rows. For a prime it is `rref` less its zero rows."
        "mod 4\ncheck howell([2 1]) == [2 1; 0 2]" howell,
        has_many_answers = true, is_sized_by_values = true;
    kernel [(g)] "The Howell form of all x with `g * x == 0`, written as rows. For a prime or Q that is a basis in reduced form."
        "mod 3\ncheck kernel([1 2]) == [1 1]" |call| call.ask("the kernel", call.matrix(0)?, |matrix, budget| matrix.kernel(budget)).map(|it| Matrix::clone(&it).into()),
        has_many_answers = true, is_sized_by_values = true;
    nullity [(g), ()] "The dimension of the kernel of g, or of `system`. For a composite modulus it is the largest over the prime factors."
        "mod 2\nsize 5x5\ncheck nullity == 2 and nullity([1 1]) == 1" nullity,
        reads_if_bare = SettingSet::GAME;
    equivalent [(g, h)] "Whether g and h have the same size and row operations turn one into the other, whatever `rowops` says."
        "mod 3\ncheck equivalent([1 2], [2 1])" equivalent;
    fewestops [(g)] "The least number of allowed row operations that reduce g."
        "mod 3\ncheck fewestops([0 2 1; 1 1 0]) == 2" fewest_operations,
        reads = SettingSet::of(&[SettingKind::RowOps]);
}

fn identity(call: &Call) -> Attempt<Value> {
    let side = call.natural(0)?;
    Ok(Matrix::identity(call.ring()?, call.new_size(side, side)?.rows).into())
}

fn augment(call: &Call) -> Attempt<Value> {
    let (left, right) = (call.matrix(0)?, call.matrix(1)?);
    if left.rows() != right.rows() {
        return fail(
            Code::SizeMismatch,
            call.span,
            format!(
                "these grids need the same number of rows, but they are {} and {}",
                left.size(),
                right.size()
            ),
        );
    }
    call.new_size(left.rows() as u64, (left.cols() + right.cols()) as u64)?;
    Ok(Value::Grid(GridValue::barred(left.augmented(&right), Some(left.cols()))))
}

fn invertible(call: &Call) -> Attempt<Value> {
    let matrix = call.matrix(0)?;
    Ok(Value::Truth(
        matrix.rows() == matrix.cols()
            && matrix.ring().inverse(&call.scope.determinant(&matrix, call.span)?).is_some(),
    ))
}

fn pivot_columns(call: &Call, matrix: Matrix) -> Attempt<Arc<Vec<usize>>> {
    call.field()?;
    call.ask("the pivots", matrix, |matrix, budget| matrix.pivot_columns(budget))
}

fn free(call: &Call) -> Attempt<Value> {
    let GridValue { grid, bar, .. } = call.barred(0)?;
    let variables = bar.unwrap_or(grid.cols());
    call.scope.reserve(variables * Set::BYTES_PER_MEMBER, call.span)?;
    let pivots = pivot_columns(call, grid)?;
    Ok(Value::set(
        (0..variables).filter(|col| pivots.binary_search(col).is_err()).map(|col| col + 1),
    ))
}

fn rref(call: &Call) -> Attempt<Value> {
    let GridValue { grid, bar, .. } = call.barred(0)?;
    match &*call.ask("the reduced form", grid, |matrix, budget| matrix.rref(budget))? {
        Some(reduced) => Ok(Value::Grid(GridValue::barred(reduced.clone(), bar))),
        None => call.undefined(why_irreducible(Obstacle::NoReducedForm, call.ring()?)),
    }
}

fn howell(call: &Call) -> Attempt<Value> {
    call.modulus()?;
    let GridValue { grid, bar, .. } = call.barred(0)?;
    let grid = call.ask("the Howell form", grid, |matrix, budget| matrix.canonical(budget))?;
    let grid = Arc::unwrap_or_clone(grid);
    Ok(Value::Grid(GridValue::barred(grid, bar)))
}

fn nullity(call: &Call) -> Attempt<Value> {
    let nullity = match call.count() {
        0 => call.ask("the nullity", call.game()?, |game, budget| game.nullity(budget))?,
        _ => call.ask("the nullity", call.matrix(0)?, |matrix, budget| matrix.nullity(budget))?,
    };
    Ok(Value::integer(*nullity))
}

fn equivalent(call: &Call) -> Attempt<Value> {
    let (left, right) = (call.matrix(0)?, call.matrix(1)?);
    call.scope.note_comparison(&left, &right);
    let compare = |pair| {
        call.ask("whether they are equivalent", pair, |(left, right): &(Matrix, Matrix), budget| {
            left.is_equivalent(right, budget)
        })
    };
    Ok(Value::Truth(left.size() == right.size() && *compare((left, right))?))
}

fn fewest_operations(call: &Call) -> Attempt<Value> {
    call.modulus()?;
    let (matrix, allowed) = (call.matrix(0)?, call.scope.settings.row_operations.clone()?);
    match &*call.scope.fewest_operations(&matrix, allowed, Form::Reduced, call.span)? {
        Reduction::Impossible(obstacle) => {
            call.undefined(why_irreducible(*obstacle, matrix.ring()))
        }
        Reduction::Found(route) if route.is_optimal() => Ok(Value::integer(route.count())),
        Reduction::Found(route) => {
            super::unproven(call, "row operations", route.at_least, route.count())
        }
    }
}
