//! Built-ins that draw random values.

use std::sync::Arc;

use num_bigint::BigInt;

use super::{Call, Group, Subject, table};
use crate::algebra::{Grid, Matrix, Ring, Size};
use crate::diagnostic::Span;
use crate::eval::failure::{Attempt, Failure};
use crate::eval::resolve::{SettingSet, Use};
use crate::eval::scope::wrong_kind;
use crate::eval::set::Set;
use crate::eval::value::Value;
use crate::puzzle::game::Game;
use crate::puzzle::random::{self, Drawn, Origin, Request, Stream};
use crate::syntax::tree::SettingKind;
use crate::wording::counted;

/// Over the rationals, entries and the multiples of a space's directions are at most this large.
const LARGEST_INTEGER: u32 = 5;
/// The work of scaling and adding a direction, whose entries may be fractions.
const WORK_PER_BYTE: usize = 8;

table! { Random:
    random [(S)] "A member of the set S, each as likely as the others. From an infinite space, its `member` plus small integer multiples of its basis."
        "let k = random(2..6)\ncheck k in 2..6" member,
        subject = Some(Subject::Arguments);
    random_board [()] "Any board, each as likely as the others."
        "mod 2\nsize 3x3\nboard b = random_board\ncheck rows(b) == 3" any_board,
        reads = SettingSet::BOARD;
    random_solvable [(), (k)] "A board that can reach the goal; with k, one whose fewest presses are exactly k."
        "mod 2\nsize 5x5\nboard b = random_solvable(7)\ncheck fewest(b) == 7" solvable_board,
        reads = SettingSet::PUZZLE;
    random_unsolvable [()] "A board that cannot reach the goal."
        "mod 2\nsize 5x5\nboard b = random_unsolvable\ncheck not solvable(b)" unsolvable_board,
        reads = SettingSet::PUZZLE;
    random_matrix [(r, c), (r, c, rank), (r, c, rank, k)]
        "A matrix with r rows and c columns; of that rank, for a prime modulus or over Q, where it is fit for working by hand; and with k, one whose fewest row operations are exactly k."
        "mod 3\nmatrix M = random_matrix(3, 4, 2, 3)\ncheck rank(M) == 2 and fewestops(M) == 3" matrix,
        reads = SettingSet::of(&[SettingKind::RowOps]),
        subject = Some(Subject::Matrices);
}

fn request(call: &Call, size: Size, arguments: Vec<u64>) -> Attempt<Request> {
    let (origin, modulus) = (origin(call)?, call.ring()?.modulus());
    Ok(Request { origin, function: call.builtin.name, modulus, size, arguments })
}

fn origin(call: &Call) -> Attempt<Origin> {
    let (settings, links) = (call.scope.settings, call.scope.links);
    let draws = links.draws.as_ref().ok_or(Failure::Skipped)?;
    let earlier = links.uses_in(Span::new(0, call.span.start)).iter().filter_map(Use::builtin);
    let place = earlier.filter(|builtin| builtin.group == Group::Random).count() as u64;
    Ok(Origin {
        seed: settings.seed.clone()?.to_string(),
        assignment: settings.assignment.clone()?.to_string(),
        student: settings.student.clone()?.to_string(),
        exercise: draws.exercise.clone(),
        name: draws.name.clone(),
        occurrence: draws.occurrence,
        place: place + (u64::from(call.scope.refused_draws) << 32),
    })
}

fn member(call: &Call) -> Attempt<Value> {
    let set = match call.value(0)? {
        Value::Set(set) => set,
        other => return wrong_kind("a set", &other, call.span_of(0)),
    };
    if set.is_empty() {
        return call.undefined("this set is empty, so no member can be drawn");
    }
    let (function, size) = (call.builtin.name, Size::new(0, 0));
    let request =
        Request { origin: origin(call)?, function, modulus: None, size, arguments: Vec::new() };
    let mut stream = Stream::new(&request);
    Ok(match *set {
        Set::Listed(ref members) => members[stream.index(members.len())].clone(),
        Set::Range(ref first, ref last) => {
            let offset = stream.below_big((last - first + 1u8).magnitude());
            Value::integer(first + BigInt::from(offset))
        }
        Set::Residues(modulus) => Value::Residue(stream.below(modulus.get()), modulus),
        Set::Grids(modulus, size) => {
            call.spend_per_entry(call.room_for(size)?)?;
            stream.grid(modulus, size).into()
        }
        Set::Space(ref value) => {
            let space = &value.space;
            call.scope.spend_on(space.bytes().saturating_mul(WORK_PER_BYTE), call.span)?;
            let size = Size::new(1, space.directions().len().max(1));
            let multiples = uniform_matrix(&mut stream, space.ring(), size);
            let terms = space.directions().zip(multiples.row(0));
            let point = space.point().expect("it is not empty").clone();
            value.shaped(&terms.fold(point, |sum, (row, times)| sum.plus(&row.scaled(&times))))
        }
    })
}

fn uniform(call: &Call, size: Size) -> Attempt<Value> {
    let mut stream = Stream::new(&request(call, size, Vec::new())?);
    call.spend_per_entry(size)?;
    Ok(uniform_matrix(&mut stream, call.ring()?, size).into())
}

fn uniform_matrix(stream: &mut Stream, ring: Ring, size: Size) -> Matrix {
    match ring {
        Ring::Mod(modulus) => stream.grid(modulus, size).into(),
        Ring::Rationals => {
            Matrix::from_fn(ring, size, |_, _| ring.integer(stream.within(LARGEST_INTEGER)))
        }
    }
}

fn for_hand(call: &Call, size: Size, rank: u64) -> Attempt<Value> {
    call.scope.spend((4 * size.area() as u64).saturating_mul(rank + 1), call.span)?;
    let mut stream = Stream::new(&request(call, size, vec![rank])?);
    let (rows, ring) = (random::matrix_for_hand(&mut stream, size, rank as usize), Ring::Rationals);
    Ok(Matrix::from_fn(ring, size, |row, col| ring.integer(rows[row][col])).into())
}

fn any_board(call: &Call) -> Attempt<Value> {
    call.modulus()?;
    uniform(call, call.geometry()?.size)
}

/// The request, whose arguments are all counts, with the game and the goal.
fn board_request(call: &Call) -> Attempt<(Request, Game, Arc<Grid>)> {
    let game = call.aimed_game()?;
    let goal = call.scope.settings.goal_of(&game, call.span)?;
    let arguments = (0..call.count()).map(|index| call.natural(index)).collect::<Attempt<_>>()?;
    Ok((request(call, game.size(), arguments)?, game, goal))
}

fn solvable_board(call: &Call) -> Attempt<Value> {
    let drawn =
        call.ask("a random board", board_request(call)?, |(request, game, goal), budget| {
            let stream = &mut Stream::new(request);
            match request.arguments[..] {
                [presses] => random::solvable_in(stream, game, goal, presses, budget),
                _ => Ok(Drawn::Met(random::solvable_board(stream, game, goal))),
            }
        })?;
    met(call, &drawn, "board of this game", "press")
}

fn unsolvable_board(call: &Call) -> Attempt<Value> {
    let drawn =
        call.ask("a random board", board_request(call)?, |(request, game, goal), budget| {
            random::unsolvable_board(&mut Stream::new(request), game, goal, budget)
        })?;
    Arc::unwrap_or_clone(drawn).map_or_else(
        || call.undefined("every board of this game is solvable"),
        |board| Ok(board.into()),
    )
}

fn matrix(call: &Call) -> Attempt<Value> {
    let size = call.size()?;
    if call.count() == 2 {
        return uniform(call, size);
    }
    let arguments =
        (2..call.count()).map(|index| call.natural(index)).collect::<Attempt<Vec<_>>>()?;
    call.field()?;
    let highest_rank = size.rows.min(size.cols);
    if arguments[0] > highest_rank as u64 {
        return call.undefined(format!("a {size} matrix has a rank of at most {highest_rank}"));
    }
    if let (Ring::Rationals, &[rank]) = (call.ring()?, &arguments[..]) {
        return for_hand(call, size, rank);
    }
    let prime = call.modulus()?;
    let steps = arguments
        .get(1)
        .map(|&steps| call.scope.settings.row_operations.clone().map(|allowed| (steps, allowed)))
        .transpose()?;
    let drawn = call.ask(
        "a random matrix",
        (request(call, size, arguments)?, prime, steps),
        |(request, prime, steps), budget| {
            let (stream, rank) = (&mut Stream::new(request), request.arguments[0] as usize);
            match *steps {
                Some(steps) => {
                    random::reducible_in(stream, *prime, request.size, rank, steps, budget)
                }
                None => random::matrix_of_rank(stream, *prime, request.size, rank, budget)
                    .map(Drawn::Met),
            }
        },
    )?;
    met(call, &drawn, "matrix of this size and rank", "row operation")
}

fn met(call: &Call, drawn: &Drawn, thing: &str, step: &str) -> Attempt<Value> {
    match drawn {
        Drawn::Met(grid) => Ok(grid.clone().into()),
        Drawn::AtMost(most) => {
            call.undefined(format!("no {thing} needs more than {}", counted(*most, step)))
        }
    }
}
