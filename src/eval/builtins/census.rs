//! Built-ins about how many presses the boards of the game need.

use super::{Call, table};
use crate::eval::failure::Attempt;
use crate::eval::resolve::SettingSet;
use crate::eval::value::Value;

table! { Game:
    diameter [()] "The most presses that any solvable board needs."
        "mod 2\nsize 5x5\ncheck diameter == 15" diameter,
        reads = SettingSet::GAME;
    hardest [()] "A solvable board that needs the most presses. There can be many, and which one it gives is not promised."
        "mod 2\nsize 4x4\ncheck fewest(hardest) == diameter" hardest,
        reads = SettingSet::PUZZLE, has_many_answers = true, is_hardest_board = true;
    needing [(k)] "How many solvable boards need exactly k presses."
        "mod 2\nsize 5x5\ncheck needing(15) == 7350" needing,
        reads = SettingSet::GAME;
}

fn diameter(call: &Call) -> Attempt<Value> {
    call.scope.diameter(&call.aimed_game()?, call.span).map(Value::integer)
}

fn hardest(call: &Call) -> Attempt<Value> {
    let game = call.aimed_game()?;
    call.room_for(game.size())?;
    let goal = call.scope.settings.goal_of(&game, call.span)?;
    Ok(goal.minus(&call.scope.hardest(&game, call.span)?.change).into())
}

fn needing(call: &Call) -> Attempt<Value> {
    call.scope.needing(&call.aimed_game()?, call.natural(0)?, call.span).map(Value::integer)
}
