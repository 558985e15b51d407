//! What the page asks. `protocol.ts` has the same list, with the replies.

use serde::Deserialize;

use crate::ide::Help;

#[derive(Deserialize)]
pub struct Call {
    /// The notebook, if it has changed.
    pub text: Option<String>,
    pub request: Request,
}

/// Places count UTF-16 units.
#[derive(Deserialize)]
#[serde(tag = "method", rename_all = "camelCase")]
pub enum Request {
    Check,
    Decorations(Range),
    Hover {
        at: usize,
    },
    Complete {
        at: usize,
    },
    Actions(Range),
    Command {
        task: Option<ChosenTask>,
    },
    Step {
        statement: usize,
        step: String,
    },
    Format,
    Preview,
    IsMaster,
    TakeJob,
    RunJob,
    /// What `puz check --json` prints, so that a test can compare the two.
    Json {
        text: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
pub struct Range {
    pub from: usize,
    pub to: usize,
}

#[derive(Deserialize)]
pub struct ChosenTask {
    pub text: String,
    pub statement: usize,
    pub help: Help,
}
