//! Built-ins for any grid, and for making residues.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::{Call, Subject, table};
use crate::algebra::{Matrix, Ring, Size};
use crate::diagnostic::Code;
use crate::eval::failure::{Attempt, fail, fail_with_hint};
use crate::eval::number::{no_inverse, reduce};
use crate::eval::operators::same_size;
use crate::eval::scope::{expect_grid, wrong_kind};
use crate::eval::set::Set;
use crate::eval::set_operations::SetBuilder;
use crate::eval::space::SpaceValue;
use crate::eval::value::{GridValue, Value};
use crate::syntax::tree::ExprKind;
use crate::wording::{brief, counted};

table! { Grid:
    rows [(g)] "How many rows g has."
        "mod 2\ncheck rows([1 0 1]) == 1" |call| Ok(Value::integer(call.barred(0)?.grid.rows()));
    cols [(g)] "How many columns g has."
        "mod 2\ncheck cols([1 0 1]) == 3" |call| Ok(Value::integer(call.barred(0)?.grid.cols()));
    entry [(g, r, c)] "The entry of g in row r and column c: a residue, or over Q a number."
        "mod 5\ncheck entry([1 2; 3 4], 2, 1) == 3" entry;
    row [(g, i)] "Row i of g, as a grid of one row."
        "mod 5\ncheck row([1 2; 3 4], 2) == [3 4]" row,
        subject = Some(Subject::Matrices);
    column [(g, j)] "Column j of g, as a grid of one column."
        "mod 5\ncheck column([1 2; 3 4], 2) == [2; 4]" column,
        subject = Some(Subject::Matrices);
    weight [(g)] "How many entries of g are not 0."
        "mod 3\ncheck weight([2 0 2]) == 2" |call| Ok(Value::integer(call.matrix(0)?.weight()));
    vector [(g)] "The entries of g as one column, in reading order."
        "mod 5\ncheck vector([1 2; 3 4]) == [1; 2; 3; 4]" vector,
        subject = Some(Subject::Matrices);
    reshape [(g, r, c)] "The entries of g, in reading order, in r rows and c columns. For a space, the same with each member."
        "mod 5\ncheck reshape([1 2 3 4], 2, 2) == [1 2; 3 4]" reshape,
        is_sized_by_values = true,
        subject = Some(Subject::EitherBySize);
    tile [(g, down, across)] "Copies of g, so many down and so many across."
        "mod 2\ncheck tile([1 0], 2, 2) == [1 0 1 0; 1 0 1 0]" tile,
        is_sized_by_values = true;
    rotate [(g), (g, k)] "The grid g turned clockwise by one quarter turn, or by k."
        "mod 5\ncheck rotate([1 2; 3 4]) == [3 1; 4 2]" rotate;
    mirror [(g)] "The grid g with left and right exchanged."
        "mod 3\ncheck mirror([1 2 0]) == [0 2 1]" |call| Ok(call.source(0)?.mirrored().into());
    flip [(g)] "The grid g with top and bottom exchanged."
        "mod 3\ncheck flip([1; 2]) == [2; 1]" |call| Ok(call.source(0)?.flipped().into());
    shift [(g, down, right)] "The grid g moved down and right. What leaves one edge comes back at the other."
        "mod 3\ncheck shift([1 2 0], 0, 1) == [0 1 2]" shift;
    hadamard [(g, h)] "The product of g and h, entry by entry."
        "mod 5\ncheck hadamard([1 2], [3 4]) == [3 3]" hadamard,
        keeps_cells = true;
    dot [(g, h)] "The sum of the products of the entries of g and h: a residue, or over Q a number."
        "mod 5\ncheck dot([1 2], [3 4]) == 1" dot;
    convolve [(g, h)] "The cyclic convolution: counting from 0, entry (i, j) is the sum of g(k, l) times h(i - k, j - l)."
        "mod 5\ncheck convolve([1 2 3], [0 1 0]) == [3 1 2]"
        |call| call.ask("the convolution", pair(call)?, |(left, right), budget| left.convolved(right, budget)).map(|it| Matrix::clone(&it).into());
    correlate [(g, h)] "The cyclic correlation: counting from 0, entry (i, j) is the sum of g(k, l) times h(i + k, j + l)."
        "mod 5\ncheck correlate([0 1 0], [1 2 3]) == [2 3 1]"
        |call| call.ask("the correlation", pair(call)?, |(left, right), budget| left.correlated(right, budget)).map(|it| Matrix::clone(&it).into());
    congruent [(g, h)] "Whether rotations, reflections and cyclic shifts turn g into h."
        "mod 2\ncheck congruent([1 1 0], [1; 0; 1])" congruent;
    lift [(x)] "A grid or residue from another modulus or from Q, with its entries read under the present setting. A residue is read as 0 to m - 1, and a fraction is reduced mod m."
        "mod 2\nlet x = [1 0]\nmod 3\ncheck lift(x) + lift(x) == [2 0]" lift;
    residue [(n)] "The number n, reduced mod m."
        "mod 2\ncheck residue(1 + 1) == 0" residue;
}

/// Two grids of one size.
fn pair(call: &Call) -> Attempt<(Matrix, Matrix)> {
    let (left, right) = (call.matrix(0)?, call.matrix(1)?);
    same_size(&left, &right, call.span).map(|()| (left, right))
}

fn hadamard(call: &Call) -> Attempt<Value> {
    let (left, right) = pair(call)?;
    call.scope.reserve_entrywise(&left, right.bits(), call.span)?;
    Ok(left.hadamard(&right).into())
}

fn dot(call: &Call) -> Attempt<Value> {
    let (left, right) = pair(call)?;
    if let Some(grid) = left.modular() {
        return Ok(Value::Residue(grid.dot(right.board()), grid.modulus()));
    }
    call.scope.reserve_entrywise(&left, right.bits(), call.span)?;
    call.scope.sum_of_entries(&left.hadamard(&right), call.span).map(Value::Number)
}

fn entry(call: &Call) -> Attempt<Value> {
    let grid = call.barred(0)?.grid;
    let (row, col) = call.place(1, grid.size())?;
    Ok(Value::scalar(&grid.entry(row, col), grid.ring()))
}

fn row(call: &Call) -> Attempt<Value> {
    let grid = call.source(0)?;
    let row = line(call, grid.rows(), "row")?;
    Ok(grid.row_vector(row).into())
}

fn column(call: &Call) -> Attempt<Value> {
    let grid = call.source(0)?;
    let col = line(call, grid.cols(), "column")?;
    Ok(grid.slice(0..grid.rows(), col..col + 1).into())
}

/// The place, from 0, of the row or column that the second argument names among so many.
fn line(call: &Call, count: usize, noun: &str) -> Attempt<usize> {
    let number = call.integer(1)?;
    if let Some(number) = number.to_usize().filter(|number| (1..=count).contains(number)) {
        return Ok(number - 1);
    }
    let message =
        format!("there is no {noun} {}: this grid has {}", brief(number), counted(count, noun));
    fail_with_hint(Code::OutOfRange, call.span_of(1), message, "they count from 1")
}

fn vector(call: &Call) -> Attempt<Value> {
    let grid = call.matrix(0)?;
    call.spend_per_entry(grid.size())?;
    Ok(grid.reshaped(call.room_for(Size::new(grid.size().area(), 1))?).into())
}

fn reshape(call: &Call) -> Attempt<Value> {
    let value = call.value(0)?;
    let entries = match value.as_space() {
        Some(space) => space.shape.area(),
        None => expect_grid(value.clone(), call.span_of(0))?.grid.size().area(),
    };
    let size = call.new_size(call.natural(1)?, call.natural(2)?)?;
    if size.area() != entries {
        return fail(
            Code::SizeMismatch,
            call.span,
            format!("a {size} grid needs {} entries, and this one has {}", size.area(), entries),
        );
    }
    Ok(match value.as_space() {
        Some(space) => Set::Space(SpaceValue { shape: size, ..space.clone() }).into(),
        None => expect_grid(value, call.span_of(0))?.grid.reshaped(size).into(),
    })
}

fn tile(call: &Call) -> Attempt<Value> {
    let (grid, down, across) = (call.matrix(0)?, call.natural(1)?, call.natural(2)?);
    call.new_size(
        down.saturating_mul(grid.rows() as u64),
        across.saturating_mul(grid.cols() as u64),
    )?;
    if grid.rational().is_some() {
        call.scope.check_room(grid.bytes().saturating_mul((down * across) as usize), call.span)?;
    }
    Ok(grid.tiled(down as usize, across as usize).into())
}

fn wrapped(count: &BigInt, cycle: usize) -> usize {
    count.mod_floor(&cycle.into()).to_usize().expect("a remainder is below the cycle")
}

fn rotate(call: &Call) -> Attempt<Value> {
    let grid = call.source(0)?;
    let turns = if call.count() == 2 { call.integer(1)? } else { BigInt::one() };
    Ok(grid.rotated(wrapped(&turns, 4) as u32).into())
}

fn shift(call: &Call) -> Attempt<Value> {
    let grid = call.source(0)?;
    Ok(grid
        .shifted(wrapped(&call.integer(1)?, grid.rows()), wrapped(&call.integer(2)?, grid.cols()))
        .into())
}

fn congruent(call: &Call) -> Attempt<Value> {
    let grids = (call.matrix(0)?, call.matrix(1)?);
    Ok(Value::Truth(*call.ask("whether they are congruent", grids, |(left, right), budget| {
        left.is_congruent(right, budget)
    })?))
}

fn lift(call: &Call) -> Attempt<Value> {
    call.ring()?;
    let argument = call.arguments[0].without_parentheses();
    let named =
        call.scope.named_value(argument).filter(|_| matches!(argument.kind, ExprKind::Name(_)));
    lifted(call, named.map_or_else(|| call.value(0), Result::<&Value, _>::cloned)?)
}

fn lifted(call: &Call, value: Value) -> Attempt<Value> {
    let ring = call.ring()?;
    match value {
        Value::Grid(value) => {
            call.spend_per_entry(call.room_for(value.grid.size())?)?;
            match (value.grid.lifted(ring), ring) {
                (Ok(grid), _) => Ok(Value::Grid(GridValue { grid, ..value })),
                (Err(entry), Ring::Mod(modulus)) => no_inverse(entry.denom(), modulus, call.span),
                (Err(_), Ring::Rationals) => unreachable!("every entry is a rational"),
            }
        }
        Value::Residue(residue, _) => Ok(Value::scalar(&ring.integer(residue.into()), ring)),
        Value::Set(set) if set.ring().is_some() => {
            let set = call.scope.listed(set, call.span)?;
            let mut lifted_set = SetBuilder::new(call.scope);
            set.members()
                .try_for_each(|member| lifted_set.add(lifted(call, member)?, call.span))?;
            Ok(lifted_set.finish())
        }
        other => wrong_kind("a grid or a residue", &other, call.span_of(0)),
    }
}

fn residue(call: &Call) -> Attempt<Value> {
    let modulus = call.modulus()?;
    match call.value(0)? {
        Value::Number(number) => Ok(Value::Residue(reduce(&number, modulus, call.span)?, modulus)),
        residue @ Value::Residue(..) => Ok(residue),
        other => wrong_kind("a number", &other, call.span_of(0)),
    }
}
