//! Commands, typing and cancellations in any order, through an editor that applies every edit
//! blindly, at whatever positions it names, and is slow to report what it has done.

use std::collections::{BTreeSet, VecDeque};

use serde_json::{Value, json};

use super::editor::{Editor, capabilities};
use crate::support::Dice;

const SESSIONS: usize = 40;
const STEPS: usize = 40;

/// Its last task needs a search, and each of its edits changes the number of lines.
const NOTEBOOK: &str = "\
mod 2
let n = 6
show n  *  7
=> 1
=> 2 # note one
=> 3
> prose one



> prose two
solve [1 0 1 1 0 1] {
  press 1
  press 2
  press 2
  > prose three
}
> prose four
solve [1 1 1]
=> press 1 # note two
> prose five
size 30x30
show fewest(ones)
=> 4
=> 5
=> 6
> prose six
> prose seven
";

struct Session {
    editor: Editor,
    dice: Dice,
    /// The lines of the user's that must survive.
    written: Vec<String>,
    /// Commands that the server has not answered.
    running: BTreeSet<u64>,
    lenses: Vec<Value>,
    unapplied: VecDeque<Value>,
    unanswered: Vec<Value>,
    unreported: Vec<Value>,
    edits_applied: usize,
}

impl Session {
    fn pick(&mut self, items: &[Value]) -> Option<Value> {
        (!items.is_empty()).then(|| items[self.dice.below(items.len())].clone())
    }

    fn step(&mut self) {
        match self.dice.below(20) {
            0..=2 => {
                self.run(json!({ "command": "puz.writeResults", "arguments": [self.editor.uri] }))
            }
            3 => self.lenses = serde_json::from_value(self.ask("codeLens")).unwrap(),
            4 | 5 => {
                if let Some(mut lens) = self.pick(&self.lenses.clone()) {
                    self.run(lens["command"].take());
                }
            }
            6 => {
                if let Some(id) =
                    self.pick(&Vec::from_iter(self.running.iter().map(|id| json!(id))))
                {
                    self.editor.notify("$/cancelRequest", json!({ "id": id }));
                }
            }
            7..=10 => self.type_line(),
            11 | 12 => self.listen(),
            13 | 14 => self.apply_next(),
            15 => self.answer(),
            16 => self.report(),
            17 => self.choose_action(),
            _ => {
                self.editor.cursor = self.editor.text.find("let ").map_or(0, |start| start + 4);
                let method = ["formatting", "rename"][self.dice.below(2)];
                let edit = self.ask(method);
                self.apply(&edit);
            }
        }
    }

    fn type_line(&mut self) {
        let line = self.dice.below(self.editor.text.lines().count());
        let (place, new) =
            (json!({ "line": line, "character": 0 }), format!("> typed {}.", self.written.len()));
        self.apply(
            &json!([{ "range": { "start": place, "end": place }, "newText": format!("{new}\n") }]),
        );
        self.written.push(new);
    }

    /// The menu stays open while any command ends.
    fn choose_action(&mut self) {
        let offset = self.dice.below(self.editor.text.len());
        self.editor.cursor = offset;
        let actions: Option<Vec<_>> = serde_json::from_value(self.ask("codeAction")).unwrap();
        let Some(mut action) = self.pick(&actions.unwrap_or_default()) else { return };
        self.listen();
        self.catch_up();
        self.apply(&action["edit"]);
        if action["command"].is_object() {
            self.run(action["command"].take());
        }
    }

    fn run(&mut self, command: Value) {
        self.report();
        self.running.insert(self.editor.send("workspace/executeCommand", command));
    }

    /// The user waits for the answer, but the server's edits are still applied meanwhile.
    fn ask(&mut self, method: &str) -> Value {
        self.catch_up();
        self.editor.cursor = self.editor.cursor.min(self.editor.text.len());
        let id = self.editor.send(&format!("textDocument/{method}"), self.editor.params(method));
        loop {
            match self.hear() {
                mut response if response["id"] == id => return response["result"].take(),
                _ => self.catch_up(),
            }
        }
    }

    /// Waits for the next edit, if any command may still bring one.
    fn listen(&mut self) {
        while self.unapplied.is_empty() && !self.running.is_empty() {
            self.catch_up();
            self.hear();
        }
    }

    /// Takes the next response, or puts the next edit aside and gives `null`.
    fn hear(&mut self) -> Value {
        let is_edit = |message: &Value| message["method"] == "workspace/applyEdit";
        let message =
            self.editor.receive(|message| is_edit(message) || message["method"].is_null());
        if is_edit(&message) {
            self.unapplied.push_back(message);
            return Value::Null;
        }
        self.running.remove(&message["id"].as_u64().unwrap());
        message
    }

    fn catch_up(&mut self) {
        while !self.unapplied.is_empty() {
            self.apply_next();
        }
        self.answer();
        self.report();
    }

    fn apply_next(&mut self) {
        if let Some(request) = self.unapplied.pop_front() {
            self.apply(&request["params"]["edit"]);
            self.unanswered.push(request["id"].clone());
            self.edits_applied += 1;
        }
    }

    /// Applies the parts of an edit from the last to the first, as Neovim does.
    fn apply(&mut self, edit: &Value) {
        let parts = edit.get("changes").map_or(edit, |changes| &changes[&self.editor.uri]);
        for part in parts.as_array().into_iter().flatten().rev() {
            let [start, end] =
                ["start", "end"].map(|side| nearest(&self.editor.text, &part["range"][side]));
            self.unreported
                .push(json!({ "range": self.editor.range(start..end), "text": part["newText"] }));
            self.editor.text.replace_range(start..end, part["newText"].as_str().unwrap());
        }
    }

    fn answer(&mut self) {
        for id in std::mem::take(&mut self.unanswered) {
            self.editor.respond(&id, json!({ "applied": true }));
        }
    }

    /// Reports the changes so far, cut into messages anywhere.
    fn report(&mut self) {
        while !self.unreported.is_empty() {
            let count = 1 + self.dice.below(self.unreported.len());
            self.editor.report(self.unreported.drain(..count).collect());
        }
    }

    fn play(&mut self) {
        self.editor.open(NOTEBOOK);
        let theirs = NOTEBOOK
            .lines()
            .filter_map(|line| line.find("> prose").or(line.find('#')).map(|start| &line[start..]));
        self.written =
            theirs.chain(["mod 2", "size 30x30", "show fewest(ones)"]).map(String::from).collect();
        self.lenses.clear();
        (0..STEPS).for_each(|_| self.step());
        while !self.running.is_empty() {
            self.listen();
            self.catch_up();
        }
        // Formatting gets its answer only when no edit is in flight.
        while self.ask("formatting").is_null() {}
    }
}

/// The offset of a position in an ASCII text, or of the nearest place before it.
fn nearest(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start + column.min(text[start..].lines().next().map_or(0, str::len))
}

#[test]
fn no_order_of_commands_typing_and_cancellations_loses_a_line() {
    let mut abilities = capabilities();
    abilities["workspace"]["workspaceEdit"] = json!({});
    let mut session = Session {
        editor: Editor::start(abilities, Value::Null),
        dice: Dice::new(0),
        written: Vec::new(),
        running: BTreeSet::new(),
        lenses: Vec::new(),
        unapplied: VecDeque::new(),
        unanswered: Vec::new(),
        unreported: Vec::new(),
        edits_applied: 0,
    };
    session.editor.applies_edits = false;
    for number in 0..SESSIONS {
        session.editor.uri = format!("untitled:{number}");
        session.play();
        let text = &session.editor.text;
        for written in &session.written {
            let is_it = |line: &&str| {
                line.trim() == written || written.starts_with('#') && line.ends_with(written)
            };
            assert_eq!(
                text.lines().filter(is_it).count(),
                1,
                "`{written}` in session {number}:\n{text}"
            );
        }
    }
    let said = session.editor.inbox.iter().filter_map(|one| one["params"]["message"].as_str());
    let misplaced = said.filter(|message| message.contains("taken back")).count();
    println!("{} edits were applied, and {misplaced} taken back", session.edits_applied);
    assert!(session.edits_applied >= SESSIONS && misplaced > 0, "the sessions had too few races");
}
