//! Built-ins about the game that the settings describe.

use std::sync::Arc;

use super::{Call, MoveArguments, Subject, table};
use crate::algebra::{Grid, Matrix};
use crate::board::{Geometry, LayoutKind};
use crate::diagnostic::Code;
use crate::eval::cells::cell_index;
use crate::eval::failure::{Attempt, fail, fail_with_hint};
use crate::eval::number::{SAFE_BITS, too_many_digits};
use crate::eval::resolve::SettingSet;
use crate::eval::scope::expect_modular;
use crate::eval::searches::as_pattern;
use crate::eval::settings::Goal;
use crate::eval::value::Value;
use crate::puzzle::game::Game;
use crate::puzzle::shortest::Presses;
use crate::syntax::tree::{Reference, SettingKind};

table! { Game:
    goal [()] "The goal, as a board. Under `goal any` there is none."
        "mod 2\nsize 1x3\ngoal 1\ncheck goal == [1 1 1]" goal,
        reads = SettingSet::BOARD.and(SettingSet::of(&[SettingKind::Goal]));
    zeros [(), (r, c)] "A grid of zeros, of the board's size or with r rows and c columns."
        "mod 2\ncheck zeros(1, 3) == [0 0 0]" |call| filled(call, 0),
        reads_if_bare = SettingSet::BOARD, is_sized_by_values = true, fills_with = Some(0),
        subject = Some(Subject::EitherBySize);
    ones [(), (r, c)] "A grid of ones, of the board's size or with r rows and c columns."
        "mod 2\nsize 2x2\ncheck ones == [1 1; 1 1]" |call| filled(call, 1),
        reads_if_bare = SettingSet::BOARD, is_sized_by_values = true, fills_with = Some(1),
        subject = Some(Subject::EitherBySize);
    checkerboard [()] "The board of alternating zeros and ones, with 0 at r1c1."
        "mod 2\nsize 2x2\ncheck checkerboard == [0 1; 1 0]" checkerboard,
        reads = SettingSet::BOARD;
    cell [(r, c)] "The board with a single 1, in row r and column c."
        "mod 2\nsize 2x2\ncheck cell(1, 2) == [0 1; 0 0]" |call| Ok(one_cell(call)?.into()),
        reads = SettingSet::BOARD;
    cells [(k; ..)] "The board with a 1 in these cells. A cell is its number, its name such as r2c3, or a vertex of the graph; a set of numbers will do too."
        "mod 2\nsize 2x2\ncheck cells(1, r2c2) == [1 0; 0 1]" cells,
        reads = SettingSet::BOARD, moves = MoveArguments::All;
    move [(k), (r, c)] "What one press of a move adds to the board. A move is its number, its label or its cell."
        "mod 2\nsize 2x2\ncheck move(1) == [1 1; 1 0] and move(r2c2) == move(2, 2)" one_move,
        reads = SettingSet::GAME, moves = MoveArguments::Only;
    system [()] "The matrix of the game, with a row for each cell and a column for each move. Over Q it has the weights as they were written."
        "mod 2\nsize 1x3\ncheck system == [1 1 0; 1 1 1; 0 1 1]" system,
        reads = SettingSet::GAME,
        subject = Some(Subject::Matrices);
    press [(b, k; ..)] "The board b after these moves."
        "mod 2\ncheck press([0 0 0], 1, 3) == [1 0 1]" press,
        reads = SettingSet::GAME, moves = MoveArguments::AfterFirst;
    effect [(p), (p, k)] "What the press pattern p adds to a board. With k, the result is pressed as a pattern again, k times in all."
        "mod 2\ncheck effect([1 0 0]) == [1 1 0] and effect([1 0 0], 2) == [0 0 1]" effect,
        reads = SettingSet::GAME;
    tap [(b), (b, k)] "`b - effect(b)`, which mod 2 presses every lit cell at once; with k, that many times."
        "mod 2\ncheck tap([1 0 0]) == [0 1 0]" tap,
        reads = SettingSet::GAME;
    solvable [(b), ()] "Whether the board b can reach the goal; without b, whether every board can."
        "mod 2\nsize 1x2\ncheck solvable([1 1]) and not solvable" solvable,
        reads = SettingSet::PUZZLE;
    solutions [(b)] "How many press patterns take b to the goal."
        "mod 2\ncheck solutions([1 1]) == 2" solutions,
        reads = SettingSet::PUZZLE;
    fewest [(b)] "The least number of presses that take b to the goal."
        "mod 2\ncheck fewest(ones(5, 5)) == 15" |call| Ok(Value::integer(solution(call)?.sum())),
        reads = SettingSet::PUZZLE;
    solution [(b)] "A shortest press pattern that takes b to the goal."
        "mod 2\ncheck solution([1 1 1]) == [0 1 0]" |call| Ok(solution(call)?.into()),
        reads = SettingSet::PUZZLE, has_many_answers = true, gives_counts = true, is_shortest_pattern = true;
    reachable [()] "How many boards are solvable."
        "mod 2\nsize 4x4\ncheck reachable == 2^12" reachable,
        reads = SettingSet::GAME;
    quiet [(k)] "Row k of `kernel(system)` as a press pattern: one that changes nothing, also called a null grid."
        "mod 2\nsize 1x2\ncheck quiet(1) == [1 1]" quiet,
        reads = SettingSet::GAME, has_many_answers = true, gives_counts = true;
    dotgrid [(), (r, c)] "A shortest press pattern that changes only r1c1, or only the cell in row r and column c, by 1."
        "mod 2\nsize 3x3\ncheck effect(dotgrid(2, 2)) == cell(2, 2)" dotgrid,
        reads = SettingSet::GAME, has_many_answers = true, gives_counts = true, is_shortest_pattern = true;
    period [()] "The least k from 1 on with `effect(p, k) == p` for every pattern p."
        "mod 2\nsize 7x7 torus\ncheck period == 7" period,
        reads = SettingSet::GAME;
}

fn goal(call: &Call) -> Attempt<Value> {
    let goal = call.scope.settings.goal.clone()?;
    if matches!(goal, Goal::Any) {
        return call.undefined("any even board is a goal here, so there is no one goal");
    }
    goal.apply(call.modulus()?, &call.geometry()?, call.span).map(Value::from)
}

fn filled(call: &Call, entry: u32) -> Attempt<Value> {
    let ring = call.ring()?;
    let size = if call.count() == 0 { call.geometry()?.size } else { call.size()? };
    Ok(Matrix::filled(ring, size, entry).into())
}

fn checkerboard(call: &Call) -> Attempt<Value> {
    let (modulus, Geometry { size, layout }) = (call.modulus()?, call.geometry()?);
    if let Some(layout) = layout.as_ref().filter(|it| it.kind() != LayoutKind::Holes) {
        let message = format!("a checkerboard needs rows and columns, and the board is {layout}");
        return fail(Code::SizeMismatch, call.span, message);
    }
    call.spend_per_entry(size)?;
    let colour = |row, col| {
        let (row, col) = layout.as_ref().map_or((row, col), |layout| layout.place_of(col));
        ((row + col) % 2) as u32
    };
    Ok(Grid::from_fn(modulus, size, colour).into())
}

/// The board with a 1 in the cell that the arguments name, or in the first if there are none.
fn one_cell(call: &Call) -> Attempt<Grid> {
    let (modulus, geometry) = (call.modulus()?, call.geometry()?);
    let mut board = Grid::zeros(modulus, geometry.size);
    let cell = match call.count() {
        0 => 0,
        _ => cell_index(&call.cell(0)?, &geometry, "grid", call.span)?,
    };
    board.set(cell / board.cols(), cell % board.cols(), 1);
    Ok(board)
}

fn cells(call: &Call) -> Attempt<Value> {
    let (modulus, geometry) = (call.modulus()?, call.geometry()?);
    let mut board = Grid::zeros(modulus, geometry.size);
    let graph = call.scope.settings.moves.as_ref().ok().filter(|moves| moves.is_graph());
    for (index, argument) in call.arguments.iter().enumerate() {
        let mut light = |cell: Reference| {
            let vertex = match (&cell, graph) {
                (Reference::Label(name), Some(graph)) => graph.labelled(name),
                _ => None,
            };
            let cell = vertex.map_or(cell, |vertex| Reference::Number(vertex as u64 + 1));
            let cell = cell_index(&cell, &geometry, "board", argument.span)?;
            board.set(cell / board.cols(), cell % board.cols(), 1);
            Attempt::Ok(())
        };
        let number = |value| call.as_natural(value, index).map(Reference::Number);
        match call.scope.move_named(argument) {
            Some(cell) => light(cell)?,
            None => match call.value(index)? {
                Value::Set(set) => set.members().try_for_each(|member| light(number(member)?))?,
                value => light(number(value)?)?,
            },
        }
    }
    Ok(board.into())
}

fn move_at(call: &Call, index: usize, game: &Game) -> Attempt<usize> {
    let reference = match call.scope.move_named(&call.arguments[index]) {
        Some(reference) => reference,
        None => Reference::Number(call.natural(index)?),
    };
    call.scope.settings.moves.clone()?.index_of(&reference, game, call.span_of(index))
}

fn one_move(call: &Call) -> Attempt<Value> {
    let game = call.game()?;
    let index = match call.count() {
        1 => move_at(call, 0, &game)?,
        _ => call.scope.settings.moves.clone()?.index_of(&call.cell(0)?, &game, call.span)?,
    };
    call.room_for(game.size())?;
    Ok(game.move_grid(index).into())
}

fn system(call: &Call) -> Attempt<Value> {
    if call.scope.settings.over_rationals {
        return call.scope.rational_system(call.span).map(Value::from);
    }
    call.ask("the game's matrix", call.game()?, |game, budget| game.system(budget)).map(Value::from)
}

/// The first argument, and the game that is played on it.
fn board(call: &Call) -> Attempt<(Game, Arc<Grid>)> {
    let value = call.barred(0)?;
    call.scope.spend_on(value.grid.bytes(), call.span)?;
    let board = expect_modular(value.grid.clone(), call.span)?;
    Ok((call.scope.game_on(&value, call.span_of(0))?, board))
}

/// The game, and what must be added to the first argument to reach the goal.
pub(super) fn needed_change(call: &Call) -> Attempt<(Game, Grid)> {
    let (game, board) = board(call)?;
    call.scope.spend_on(2 * board.bytes(), call.span)?;
    let change = call.scope.settings.goal_of(&game, call.span)?.minus(&board);
    Ok((call.scope.settings.aimed(game), change))
}

fn press(call: &Call) -> Attempt<Value> {
    let (game, board) = board(call)?;
    call.room_for(game.size())?;
    let mut board = Arc::unwrap_or_clone(board);
    for index in 1..call.count() {
        game.press(&mut board, move_at(call, index, &game)?, 1);
    }
    Ok(board.into())
}

/// Pressing a board as a pattern needs a move for each cell.
fn check_repeatable(call: &Call, game: &Game) -> Attempt<()> {
    if game.pattern_size() == game.size() {
        return Ok(());
    }
    let message = format!(
        "`{}` presses a board as a pattern, but patterns are {} and boards are {}",
        call.builtin.name,
        game.pattern_size(),
        game.size()
    );
    fail_with_hint(
        Code::SizeMismatch,
        call.span,
        message,
        "it needs numbered moves, one for each cell",
    )
}

fn effect(call: &Call) -> Attempt<Value> {
    let (pattern, times) = (expect_modular(call.source(0)?, call.span)?, call.repeats(1)?);
    let game = call.scope.game(Some(call.first_geometry(pattern.size())), call.span)?;
    let pattern = as_pattern(pattern, &game, call.span_of(0))?;
    let Some(times) = times else {
        return call.scope.effect(&game, &pattern, call.span).map(Value::from);
    };
    check_repeatable(call, &game)?;
    call.ask("the effect", (game, pattern, times), |(game, pattern, times), budget| {
        game.effect_times(pattern, times, budget)
    })
    .map(Value::from)
}

fn tap(call: &Call) -> Attempt<Value> {
    let (game, board) = board(call)?;
    check_repeatable(call, &game)?;
    call.room_for(game.size())?;
    let Some(times) = call.repeats(1)? else {
        let mut tapped = call.scope.effect(&game, &board, call.span)?;
        tapped.negate();
        tapped.add_multiple(&board, 1);
        return Ok(tapped.into());
    };
    call.ask("the taps", (game, board, times), |(game, board, times), budget| {
        game.tap_times(board, times, budget)
    })
    .map(Value::from)
}

fn solvable(call: &Call) -> Attempt<Value> {
    if call.count() == 0 {
        return Ok(Value::Truth(*call.ask(
            "whether every board is solvable",
            call.aimed_game()?,
            |game, budget| game.all_solvable(budget),
        )?));
    }
    let (game, change) = needed_change(call)?;
    call.scope.can_reach(&game, change, call.span).map(Value::Truth)
}

fn solutions(call: &Call) -> Attempt<Value> {
    let (game, change) = needed_change(call)?;
    call.scope.count_solutions(&game, change, call.span).map(Value::integer)
}

fn solution(call: &Call) -> Attempt<Grid> {
    let (game, change) = needed_change(call)?;
    proven_pattern(call, &game, change, "this board cannot reach the goal, so it has no solution")
}

fn dotgrid(call: &Call) -> Attempt<Value> {
    proven_pattern(
        call,
        &call.game()?,
        one_cell(call)?,
        "no presses change that cell alone, so it has no dot grid",
    )
    .map(Value::from)
}

fn proven_pattern(call: &Call, game: &Game, change: Grid, why_none: &str) -> Attempt<Grid> {
    match &*call.scope.fewest_presses(game, change, call.span)? {
        Presses::Impossible { .. } => call.undefined(why_none),
        Presses::Found(solution) if solution.is_optimal() => Ok(solution.pattern.clone()),
        Presses::Found(solution) => {
            super::unproven(call, "presses", solution.at_least, solution.count())
        }
    }
}

fn reachable(call: &Call) -> Attempt<Value> {
    let count = call.ask("the number of solvable boards", call.aimed_game()?, |game, budget| {
        // There are at least m^(moves − nullity), and a power far above the limit takes minutes.
        let too_long =
            |digits: usize| digits as u64 * u64::from(game.modulus().get().ilog2()) > SAFE_BITS;
        if too_long(game.move_count()) && too_long(game.move_count() - game.nullity(budget)?) {
            return Ok(None);
        }
        game.reachable_count(budget).map(Some)
    })?;
    Arc::unwrap_or_clone(count)
        .map_or_else(|| too_many_digits(call.span), |count| Ok(Value::integer(count)))
}

fn quiet(call: &Call) -> Attempt<Value> {
    let game = call.game()?;
    let Some(index) = call.natural(0)?.checked_sub(1) else {
        return fail_with_hint(
            Code::OutOfRange,
            call.span_of(0),
            "there is no quiet pattern 0",
            "they count from 1",
        );
    };
    let inputs = (game, usize::try_from(index).unwrap_or(usize::MAX));
    match Arc::unwrap_or_clone(
        call.ask("the quiet pattern", inputs, |(game, index), budget| game.quiet(*index, budget))?,
    ) {
        Some(pattern) => Ok(pattern.into()),
        None if index == 0 => {
            call.undefined("this game has no quiet pattern: every pattern changes the board")
        }
        None => call.undefined("this game does not have that many independent quiet patterns"),
    }
}

fn period(call: &Call) -> Attempt<Value> {
    let game = call.game()?;
    check_repeatable(call, &game)?;
    match Arc::unwrap_or_clone(call.ask("the period", game, |game, budget| game.period(budget))?) {
        Some(period) => Ok(Value::integer(period)),
        None => call.undefined(
            "this game has no period: a quiet pattern has no effect, so it never comes back",
        ),
    }
}
