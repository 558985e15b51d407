//! What the screen of a round says.

use crate::diagnostic::Severity;
use crate::eval::{Question, Step, Verdict};
use crate::play::action::{Action, Tool};
use crate::play::controls::Pad;
use crate::play::feedback::Advice;
use crate::play::state::PlayState;
use crate::puzzle::rowops::Form;
use crate::render::markup::printable;
use crate::wording::{brief, counted, listed};

/// The steps so far against par. Only a length that is proven shortest is called par.
pub fn score(state: &PlayState) -> String {
    let par = match state.feedback.par() {
        _ if !state.round.has_par() => String::new(),
        None => " · finding par…".into(),
        Some(Advice::Known(length)) if length.is_proven() => format!(" · par {}", length.best),
        Some(Advice::Known(length)) => format!(" · best known {} (not proven)", length.best),
        Some(Advice::Impossible) => " · cannot be done".into(),
        Some(Advice::Unknown) => " · par unknown".into(),
        Some(Advice::Withheld) => String::new(),
    };
    format!("{} · {}{par}", state.round.grid().ring(), steps_so_far(state))
}

fn steps_so_far(state: &PlayState) -> String {
    let noun = if let Pad::Rows(_) = state.controls.pad { "step" } else { "press" };
    counted(state.round.count(), noun)
}

/// What to do next.
pub fn prompt(state: &PlayState) -> String {
    let controls = &state.controls;
    let factor = &controls.factor;
    let times = if factor.is_one() { String::new() } else { format!("{} times ", brief(factor)) };
    match (controls.pad, controls.tool, controls.picked.map(|row| row + 1)) {
        (Pad::Cells, ..) => {
            let digits = match controls.digit_keys() {
                0 | 1 => String::new(),
                last => format!(", or use 1 to {last}"),
            };
            let cell =
                state.round.question().look().name_of(controls.index(), state.round.grid().size());
            format!("Space presses {cell}. Move with the arrows{digits}, or click.")
        }
        (Pad::Moves, ..) if !state.round.move_names().is_empty() => {
            "Type a move's name and Enter, or use the arrows and Space, or click.".into()
        }
        (Pad::Moves, ..) => "Space presses the move in the list. Use the arrows, or click.".into(),
        (_, Tool::Add, None) => {
            format!("Add {times}which row? Use the arrows and Space, or click.")
        }
        (_, Tool::Add, Some(source)) => format!("Add {times}R{source} to which row?"),
        (_, Tool::Swap, None) => "Swap which row?".into(),
        (_, Tool::Swap, Some(first)) => format!("Swap R{first} with which row?"),
        (_, Tool::Scale, _) => format!("Multiply which row by {}?", brief(factor)),
    }
}

/// The end of what has been typed, with a caret.
pub fn typed_line(typed: &str, width: u16) -> String {
    let hidden = typed.chars().count().saturating_sub(usize::from(width) - 8);
    format!("type: {}_", printable(typed).chars().skip(hidden).collect::<String>())
}

/// What stands under the prompt when there is no notice.
pub fn aside(state: &PlayState) -> String {
    let round = &state.round;
    match round.question() {
        Question::Solve(solve) if state.typed.is_some() => {
            let name = brief(solve.moves.name_of(0));
            format!("moves with spaces between them; {name}^3 presses {name} three times")
        }
        _ if state.typed.is_some() && state.types_factor => "a factor, such as 2 or -3/2".into(),
        _ if state.typed.is_some() => format!("such as {}", listed(&examples(state), "or")),
        _ if round.is_over() => flaw(state).unwrap_or_default(),
        Question::Solve(solve) => {
            let goal = match solve.pictured_goal() {
                Some(_) => "off the goal",
                None if solve.game.has_any_goal() => "unlike the rest; make them all the same",
                None => "lit",
            };
            let cells = counted(solve.still_needed(round.grid().board()).weight(), "cell");
            format!("{cells} still {goal}")
        }
        Question::Reduce(reduce) => {
            let reduced = if reduce.form == Form::Reduced { "reduced " } else { "" };
            let last = match round.steps().last() {
                Some(Step::Operation(operation)) => format!("last step: {}; ", brief(operation)),
                _ => String::new(),
            };
            format!("{last}the goal is {reduced}row echelon form")
        }
        _ => String::new(),
    }
}

/// One of each kind of row operation that the game allows.
fn examples(state: &PlayState) -> Vec<String> {
    let controls = &state.controls;
    let all = [
        (true, if controls.adds_multiples() { "R2 -= 3 R1" } else { "R2 += R1" }),
        (controls.offers(Tool::Scale), "R1 *= -1"),
        (controls.offers(Tool::Swap), "R1 <-> R2"),
    ];
    all.into_iter().filter(|&(is_allowed, _)| is_allowed).map(|(_, it)| it.into()).collect()
}

/// What the judge holds against finished work.
fn flaw(state: &PlayState) -> Option<String> {
    let judgement = state.feedback.judgement()?.as_ref()?;
    let flaw = judgement.diagnostics.iter().find(|found| found.severity != Severity::Hint)?;
    let hint = flaw.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
    Some(format!("{}: {}{hint}", judgement.verdict.name(), flaw.message))
}

/// How a finished round went.
pub fn outcome(state: &PlayState) -> String {
    let verdict = state.feedback.judgement().map(|judged| judged.as_ref().map(|it| it.verdict));
    if state.round.claim().is_some() {
        return match verdict {
            None => "Checking whether it is impossible…",
            Some(Some(Verdict::Correct | Verdict::Partial)) => "Right: it is impossible!",
            Some(Some(Verdict::Wrong)) => {
                let undo = state.keys.name(Action::Undo);
                return format!("It can be done. Take the claim back with {undo}.");
            }
            Some(_) => "This is too large to tell whether it is impossible.",
        }
        .into();
    }
    let count = state.round.count();
    let against_par = match state.feedback.par() {
        Some(Advice::Known(length)) => match (count.checked_sub(length.best.into()), length) {
            (Some(0), _) if length.is_proven() => ": that is par".into(),
            (Some(over), _) if length.is_proven() => format!(": {over} over par"),
            (Some(0), _) => ": as good as the best known".into(),
            (Some(over), _) => format!(": {over} over the best known"),
            (None, _) => ": better than the best known".into(),
        },
        _ => String::new(),
    };
    let hints = match state.hints_taken {
        0 => String::new(),
        hints => format!(", with {}", counted(hints, "hint")),
    };
    let searches = verdict.is_none() && state.round.has_par();
    let waiting = if searches { " Looking for a shorter way…" } else { "" };
    format!("Solved in {}{against_par}{hints}!{waiting}", steps_so_far(state))
}
