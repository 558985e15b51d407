//! Every action leaves its task as its title says, by the word of `puz check`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use super::editor::{Editor, strings};
use crate::support::{report, seeded};

/// The starts of the titles that the cases must bring up.
const TITLES: [&str; 12] = [
    "Insert optimal solution",
    "Insert `impossible` with its witness",
    "Insert `impossible`",
    "Insert the answer",
    "Finish optimally",
    "Hint",
    "Shorten",
    "Reduce in textbook order",
    "Insert a checkpoint after this line",
    "Insert a checkpoint after the last",
    "Correct this checkpoint",
    "Refresh this result",
];

fn grid(modulus: u32, rows: usize, cols: usize) -> impl Strategy<Value = String> + Clone {
    let row = prop::collection::vec((0..modulus).prop_map(|entry| entry.to_string()), cols);
    prop::collection::vec(row.prop_map(|row| row.join(" ")), rows)
        .prop_map(|rows| format!("[{}]", rows.join("; ")))
}

/// Settings and one task, with the cursor in its work if it has any.
fn notebook() -> impl Strategy<Value = String> {
    (2..=6_u32, 1..=2_usize, 2..=3_usize, 0..5).prop_flat_map(|(modulus, rows, cols, kind)| {
        let grid = grid(modulus, rows, cols);
        let (head, steps) = match kind {
            0 | 1 => ("solve @", vec!["1", "press 2", "2^2 1", "r1c1 # note", "press @"]),
            2 | 3 => {
                ("reduce @", vec!["R1 *= -1", "R1 <-> R2", "R2 += R1", "R1 -= R2", "R1 <-> R1"])
            }
            _ => ("find", vec!["1", "true"]),
        };
        let endings = match kind {
            0 | 1 => vec!["", " optimal", " justify", " to 1"],
            2 | 3 => vec!["", " optimal", " justify", " to echelon"],
            _ => vec![
                " rref(@)",
                " transpose(@)",
                " sum(@) / 3",
                " dot(@, @)",
                " is_reduced(@)",
                " set()",
            ],
        };
        let item = prop_oneof![8 => select(steps), 1 => select(vec!["@", "impossible", "> prose"])];
        let work = prop::option::weighted(0.85, prop::collection::vec(item, 0..5));
        (grid.clone(), grid, select(endings), work).prop_map(move |(start, other, ending, work)| {
            let head = format!("{head}{ending}").replace('@', &start);
            let rest =
                work.map_or("‸\n=> 99".into(), |items| format!(" {{\n‸{}\n}}", items.join("\n")));
            format!("mod {modulus}\n{head}{}\n", rest.replace('@', &other))
        })
    })
}

/// What `puz check` says of a notebook's one task.
struct Checked {
    result: Value,
    codes: Vec<String>,
}

impl Checked {
    fn new(text: &str) -> Self {
        let mut report = report(text);
        let codes = strings(report["diagnostics"].as_array().unwrap(), "/code");
        Self { result: report["results"].get_mut(0).map(Value::take).unwrap_or_default(), codes }
    }

    fn count(&self) -> u64 {
        self.result["count"].as_u64().filter(|_| self.result["verdict"].is_string()).unwrap_or(0)
    }

    fn has(&self, code: &str) -> usize {
        self.codes.iter().filter(|&other| other == code).count()
    }

    fn is_flawless(&self) -> bool {
        self.result["verdict"] == "correct" && self.codes.is_empty()
    }

    fn reaches_goal(&self) -> bool {
        self.result["verdict"] == "correct" || self.result["verdict"] == "partial"
    }
}

fn numbers(title: &str) -> Vec<u64> {
    title
        .split(|character: char| !character.is_ascii_digit())
        .filter_map(|run| run.parse().ok())
        .collect()
}

/// How many steps the editor says are still to go.
fn steps_left(editor: &mut Editor, text: &str) -> u64 {
    editor.open(text).cursor = text.find('\n').unwrap() + 1;
    let titles = editor.titles();
    let starting = |start| titles.iter().find(|title| title.starts_with(start));
    let done = Checked::new(text).reaches_goal();
    if done { 0 } else { numbers(starting("Finish").or(starting("Insert optimal")).unwrap())[0] }
}

fn is_kept(editor: &mut Editor, title: &str, old: &str, new: &str) -> bool {
    let (before, after, numbers) = (Checked::new(old), Checked::new(new), numbers(title));
    let starts = |start| title.starts_with(start);
    let no_more = |code| after.has(code) <= before.has(code);
    if starts("Insert optimal solution") {
        after.is_flawless() && after.count() == numbers[0]
    } else if starts("Insert `impossible`") {
        after.is_flawless()
            && new.contains("impossible")
            && new.contains("because") == title.contains("witness")
    } else if starts("Insert the answer") {
        after.is_flawless()
    } else if starts("Finish optimally") {
        after.reaches_goal()
            && after.count() == before.count() + numbers[0]
            && no_more("wrong-checkpoint")
    } else if starts("Hint") {
        after.count() == before.count() + 1
            && steps_left(editor, new) + 1 == steps_left(editor, old)
    } else if starts("Shorten") {
        [before.count(), after.count()] == numbers[..]
            && after.reaches_goal() == before.reaches_goal()
    } else if starts("Reduce in textbook order") {
        after.reaches_goal() && after.has("wrong-checkpoint") + after.has("no-checkpoint") == 0
    } else if starts("Insert a checkpoint") {
        new.len() > old.len()
            && after.count() == before.count()
            && no_more("wrong-checkpoint")
            && no_more("syntax")
    } else if starts("Correct this checkpoint") {
        after.has("wrong-checkpoint") + 1 == before.has("wrong-checkpoint")
    } else {
        starts("Refresh this result") && after.codes.is_empty() && new.contains("\n=> ")
    }
}

#[test]
fn every_action_does_what_its_title_says() {
    let state = RefCell::new((Editor::with(""), BTreeSet::new()));
    let outcome = TestRunner::new(seeded(400)).run(&notebook(), |text| {
        let (editor, seen) = &mut *state.borrow_mut();
        let actions = editor.open(&text).list("codeAction");
        let edited: Vec<_> = actions.iter().map(|action| editor.edited(&action["edit"])).collect();
        let old = editor.text.clone();
        for (title, new) in strings(&actions, "/title").into_iter().zip(edited) {
            prop_assert!(is_kept(editor, &title, &old, &new), "{title}\n{old}\n{new}");
            prop_assert!(!(new.contains('{') && new.contains("=> 99")), "{title}\n{new}");
            prop_assert!(new.contains("> prose") == old.contains("> prose"), "{title}\n{new}");
            seen.extend(TITLES.into_iter().find(|start| title.starts_with(start)));
        }
        editor.inbox.clear();
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!(state.into_inner().1, TITLES.into());
}
