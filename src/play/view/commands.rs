//! The commands that a game has, as buttons and as help.

use super::buttons::Button;
use crate::algebra::Modulus;
use crate::play::action::{Action, Tool};
use crate::play::controls::Pad;
use crate::play::state::PlayState;
use crate::wording::brief;

struct Command {
    action: Action,
    /// For its button.
    label: &'static str,
    help: &'static str,
}

/// Those that are needed most come first, since a small window has room for few.
fn commands(state: &PlayState, is_dealt: bool) -> impl Iterator<Item = Command> {
    let controls = &state.controls;
    let tool = |tool, label, help| (controls.offers(tool), Action::Use(tool), label, help);
    let has_hints = state.round.has_help();
    let (next, go_on) = match is_dealt {
        true => ("new board", "deal a new board"),
        false => ("next", "go to the next task"),
    };
    let typing = match controls.pad {
        Pad::Cells => "type presses, such as r1c1 or 1^2",
        Pad::Moves => "type moves, as in a notebook",
        Pad::Rows(_) => "type a row operation, such as R2 += R1",
    };
    let all = [
        (true, Action::Quit, "quit", "quit"),
        (true, Action::Help, "help", "show these keys"),
        (true, Action::Undo, "undo", "undo"),
        (true, Action::Redo, "redo", "redo"),
        (true, Action::Restart, "restart", "start again"),
        (has_hints, Action::Hint, "hint", "give a hint"),
        (true, Action::Save, "save", "save your moves in a notebook"),
        (true, Action::Next, next, go_on),
        tool(Tool::Add, "add", "add: choose the row to add, then the one that changes"),
        tool(Tool::Swap, "swap", "swap: choose two rows"),
        tool(Tool::Scale, "multiply", "multiply: choose a row"),
        (controls.offers_factors(), Action::More, "factor", "raise the factor; - lowers it"),
        (
            controls.offers_factors(),
            Action::StartFactor,
            "any factor",
            "type the factor, such as -3/2",
        ),
        (true, Action::StartTyping, "type", typing),
        (!is_dealt, Action::ClaimImpossible, "impossible", "claim that the task is impossible"),
        (true, Action::Back, "back", "go back to the menu"),
    ];
    let offered = all.into_iter().filter(|&(is_offered, ..)| is_offered);
    offered.map(|(_, action, label, help)| Command { action, label, help })
}

/// The commands that are of use just now.
pub fn buttons(state: &PlayState, is_dealt: bool) -> Vec<Button> {
    if state.typed.is_some() {
        return vec![
            Button::new(
                "Enter",
                if state.types_factor { "use it" } else { "play it" },
                Action::Choose,
            ),
            Button::new("Esc", "cancel", Action::Back),
        ];
    }
    let is_on = !state.round.is_over();
    let is_shown = |command: &Command| match command.action {
        Action::Redo => false,
        Action::Hint | Action::Use(_) | Action::ClaimImpossible => is_on,
        Action::More | Action::StartFactor => is_on && state.controls.has_factor(),
        Action::StartTyping => is_on || state.round.claim().is_some(),
        _ => true,
    };
    let button = |it: Command| Button::new(state.keys.name(it.action), it.label, it.action);
    commands(state, is_dealt).filter(is_shown).map(button).collect()
}

/// A line for each key of this game, and what its words and symbols mean.
pub fn help(state: &PlayState, is_dealt: bool) -> String {
    let (verb, thing) = match state.controls.pad {
        Pad::Cells => ("press", "cell"),
        Pad::Moves => ("press", "move"),
        Pad::Rows(_) => ("choose", "row"),
    };
    let directions = [(0, -1), (1, 0), (-1, 0), (0, 1)];
    let letters = directions.map(|(down, right)| state.keys.name(Action::Move(down, right)));
    let mut keys = vec![
        ("arrows".to_owned(), format!("move the cursor, as {} do", letters.join(" "))),
        ("Space, click".into(), format!("{verb} a {thing}")),
    ];
    if let last @ 2.. = state.controls.digit_keys() {
        keys.push((format!("1 to {last}"), format!("{verb} a {thing} by its number")));
    }
    if let Some(name) = state.round.move_names().first() {
        keys.push(("a name, Enter".into(), format!("press that move, such as {}", brief(name))));
    }
    let commands = commands(state, is_dealt).filter(|it| it.action != Action::Help);
    keys.extend(commands.map(|it| (state.keys.name(it.action), it.help.into())));

    let grid = state.round.grid();
    let legend = match grid.ring().modulus() {
        _ if !state.drawing().is_picture() => "",
        Some(Modulus::TWO) => "□ is 0 and ■ is 1. ",
        _ => "□ is 0, ■ is 1 and ○ is 2. ",
    };
    let has_par = state.round.has_help() && state.round.has_par();
    let par = if has_par { "Par is the fewest steps that can win." } else { "" };
    let lines: String = keys.iter().map(|(key, help)| format!("{key:15}{help}\n")).collect();
    format!("{lines}\n{legend}{par}").trim_end().to_owned()
}
