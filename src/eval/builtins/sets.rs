//! Built-ins that make sets, and that go through a set or a generator.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use num_traits::Signed;

use super::{Call, table};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Span};
use crate::eval::failure::{Attempt, checked_size};
use crate::eval::generator::Turns;
use crate::eval::number::too_many_digits;
use crate::eval::resolve::SettingSet;
use crate::eval::scope::wrong_kind;
use crate::eval::set::{Set, order};
use crate::eval::set_operations::{SetBuilder, check_alike, check_finite};
use crate::eval::task::Wanted;
use crate::eval::value::Value;
use crate::syntax::tree::{Clause, Generator, Operator};

table! { Set:
    set [(), (x; ..)] "The set of these numbers, residues or grids, or of a generator's values."
        "check set(3, 1) == set(1, 3) and set(k % 2 for k in 1..9) == 0..1" set,
        takes_generator = true;
    residues [()] "The set of all residues mod m."
        "mod 3\ncheck count(residues) == 3" |call| Ok(Set::Residues(call.modulus()?).into());
    boards [()] "The set of all boards of the size that is set."
        "mod 2\nsize 2x2\ncheck count(boards) == 16" boards,
        reads = SettingSet::BOARD;
    matrices [(r, c)] "The set of all grids with r rows and c columns."
        "mod 2\ncheck count(A for A in matrices(2, 2) if invertible(A)) == 6" matrices,
        is_sized_by_values = true;
    all [] "Whether E is true in every turn. It stops at the first in which it is not."
        "check all(k * k >= k for k in 1..9)" |call| Ok(Value::Truth(!occurs(call, false)?)),
        takes_generator = true, is_universal = true;
    any [] "Whether E is true in some turn. It stops at the first in which it is."
        "check any(k * k == 49 for k in 1..9)" |call| Ok(Value::Truth(occurs(call, true)?)),
        takes_generator = true;
    count [(S)] "How many members the set S has, or how many turns a generator has."
        "check count(3..5) == 3 and count(k for k in 1..9 if k % 2 == 0) == 4" count,
        takes_generator = true;
    sum [(g)] "The sum of a generator's values or of a set's members. For a grid g, its entries added up as integers, which for a press pattern is its length."
        "mod 3\ncheck sum([2 0 2]) == 4 and sum(k^2 for k in 1..3) == 14" sum,
        takes_generator = true;
    min [(S), (a, b; ..)] "The least member of the set S, of several numbers, or of a generator's values."
        "check min(3, 1, 2) == 1 and min(k^2 for k in -2..2) == 0" |call| extreme(call, Ordering::Less),
        takes_generator = true;
    max [(S), (a, b; ..)] "The greatest member of the set S, of several numbers, or of a generator's values."
        "check max(set(3, 7)) == 7 and max(k^2 for k in -3..2) == 9" |call| extreme(call, Ordering::Greater),
        takes_generator = true;
    member [(S)] "The first member of the set S, or the first value of a generator."
        "check member(k for k in 1..1000 if k^2 > 50) == 8" member,
        takes_generator = true, chooses = Some(Wanted::Member);
    abs [(n)] "The number n without its sign."
        "check abs(-3) == 3" abs;
}

fn boards(call: &Call) -> Attempt<Value> {
    let modulus = call.modulus()?;
    Ok(Set::Grids(
        modulus,
        call.scope.settings.geometry(call.scope.at_hand.clone(), call.span)?.size,
    )
    .into())
}

fn matrices(call: &Call) -> Attempt<Value> {
    let modulus = call.modulus()?;
    Ok(Set::Grids(modulus, checked_size(call.natural(0)?, call.natural(1)?, call.span)?).into())
}

fn abs(call: &Call) -> Attempt<Value> {
    match call.value(0)? {
        Value::Number(number) => Ok(Value::Number(number.abs())),
        other => wrong_kind("a number", &other, call.span_of(0)),
    }
}

/// Goes through the values of the generator, or else through the arguments.
fn each_given(call: &Call, mut visit: impl FnMut(Value, Span) -> Attempt<()>) -> Attempt<()> {
    match call.generator() {
        Some(generator) => call.scope.each_value(generator, Turns::All, &mut |value| {
            visit(value, generator.value.span).map(Continue)
        }),
        None => {
            (0..call.count()).try_for_each(|index| visit(call.value(index)?, call.span_of(index)))
        }
    }
}

/// The one argument, which must be a set.
fn given_set(call: &Call) -> Attempt<Arc<Set>> {
    match call.value(0)? {
        Value::Set(set) => call.scope.reserve(set.bytes_to_make_member(), call.span).map(|()| set),
        other => wrong_kind("a set or a generator", &other, call.span_of(0)),
    }
}

fn set(call: &Call) -> Attempt<Value> {
    let mut builder = SetBuilder::new(call.scope);
    each_given(call, |member, span| builder.add(member, span))?;
    Ok(builder.finish())
}

/// Whether the generator's expression has this truth value in some turn.
fn occurs(call: &Call, wanted: bool) -> Attempt<bool> {
    let (generator, mut found) = (call.generator().expect("it has no other form"), false);
    call.scope.each_turn(generator, Turns::AsNeeded, &mut |scope| {
        found = scope.truth(&generator.value)? == wanted;
        Ok(if found { Break(()) } else { Continue(()) })
    })?;
    Ok(found)
}

fn count(call: &Call) -> Attempt<Value> {
    let Some(generator) = call.generator() else {
        let set = given_set(call)?;
        check_finite(&set, call.span)?;
        let count = set.count();
        return count.map_or_else(|| too_many_digits(call.span), |count| Ok(Value::integer(count)));
    };
    let (mut turns, mut is_truth) = (0u64, false);
    call.scope.each_turn(generator, Turns::All, &mut |scope| {
        is_truth = matches!(scope.evaluate(&generator.value)?, Value::Truth(_));
        turns += 1;
        Ok(if is_truth { Break(()) } else { Continue(()) })
    })?;
    if is_truth { Err(counted_truth(call, generator).into()) } else { Ok(Value::integer(turns)) }
}

/// Whoever counts a truth value means the turns in which it is true, and would get them all.
fn counted_truth(call: &Call, generator: &Generator) -> Diagnostic {
    let (condition, end) = (generator.value.span, call.span_of(0).end);
    let message = "`count` counts turns, whether this is true or false";
    let mut error = Diagnostic::new(Code::TypeMismatch, condition, message)
        .with_hint("move it to an `if`, as in `count(k for k in 1..9 if k > 2)`");
    if let (Some(written), Some(Clause::For(name, _))) =
        (call.scope.source(condition), generator.clauses.first())
    {
        // The name may belong to another modulus by the end of the clauses.
        let has_setting = generator.clauses.iter().any(|clause| matches!(clause, Clause::With(_)));
        let counted = if has_setting { "1" } else { &name.value };
        let edits =
            vec![Edit::replace(condition, counted), Edit::insert(end, format!(" if {written}"))];
        error.fixes.push(Fix { title: "Move it to `if`".into(), edits });
    }
    error
}

fn sum(call: &Call) -> Attempt<Value> {
    let (scope, mut total) = (call.scope, None);
    let mut add = |term: Value, span| {
        check_alike(None, &term, span)?;
        total = Some(match &total {
            Some(total) => scope.operate(Operator::Add, total, &term, span)?,
            None => term,
        });
        Ok(())
    };
    match call.generator().is_none().then(|| call.value(0)).transpose()? {
        None => each_given(call, add)?,
        Some(Value::Grid(value)) => {
            return scope.sum_of_entries(&value.grid, call.span).map(Value::Number);
        }
        Some(Value::Set(set)) => {
            scope
                .listed(set, call.span)?
                .members()
                .try_for_each(|member| add(member, call.span))?;
        }
        Some(other) => return wrong_kind("a grid, a set or a generator", &other, call.span_of(0)),
    }
    Ok(total.unwrap_or_else(|| Value::integer(0)))
}

/// The value that comes before all others, if `wanted` is `Less`, or after them.
fn extreme(call: &Call, wanted: Ordering) -> Attempt<Value> {
    let mut best: Option<Value> = None;
    if call.generator().is_none() && call.count() == 1 {
        let set = given_set(call)?;
        check_finite(&set, call.span)?;
        best = if wanted.is_lt() { set.first() } else { set.last() };
    } else {
        each_given(call, |value, span| {
            if call.generator().is_none() && !matches!(value, Value::Number(_)) {
                return wrong_kind("a number", &value, span);
            }
            check_alike(best.as_ref(), &value, span)?;
            if best.as_ref().is_none_or(|best| order(&value, best) == wanted) {
                best = Some(value);
            }
            Ok(())
        })?;
    }
    or_undefined(call, best)
}

fn member(call: &Call) -> Attempt<Value> {
    let Some(generator) = call.generator() else {
        return or_undefined(call, given_set(call)?.first());
    };
    let mut first = None;
    call.scope.each_value(generator, Turns::AsNeeded, &mut |value| {
        first = Some(value);
        Ok(Break(()))
    })?;
    or_undefined(call, first)
}

fn or_undefined(call: &Call, value: Option<Value>) -> Attempt<Value> {
    let why = if call.generator().is_some() {
        "this generator has no turns"
    } else {
        "this set is empty"
    };
    value.map_or_else(|| call.undefined(format!("{why}, so it has no `{}`", call.builtin.name)), Ok)
}
