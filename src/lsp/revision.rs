//! One version of a document, and what is known of it so far. A request holds on to the version
//! that it was made at, so no later edit can move the text under it.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use tokio::sync::watch;
use tower_lsp::lsp_types::Url;

use super::searches::{Lanes, Search, Searches, State, Urgency};
use super::text::Text;
use crate::algebra::Effort;
use crate::eval::{Analysis, Notebook, Options, Solver, analyze};
use crate::syntax;

/// What the versions of a document hand on to each other.
pub struct Memory {
    solver: Solver,
    pub searches: Searches,
    last_read: Mutex<Arc<Notebook>>,
}

impl Memory {
    pub fn new(effort: Effort, lanes: Lanes) -> Arc<Self> {
        Arc::new(Self {
            solver: Solver::new(effort),
            searches: Searches::new(lanes),
            last_read: Mutex::new(Notebook::parse("")),
        })
    }

    /// Runs something that never waits, and starts the searches that it would have waited for.
    pub fn hurry<T>(
        &self,
        urgency: Urgency,
        run: impl FnOnce(&Solver) -> T,
    ) -> (T, Vec<Arc<Search>>) {
        let hurried = self.solver.hurried();
        let answer = run(&hurried);
        (answer, self.searches.start(hurried.into_jobs(), urgency))
    }

    /// Parses only what differs from the text that was read last.
    fn read(&self, text: &str) -> Arc<Notebook> {
        let last = self.last_read.lock().clone();
        let tree = syntax::reparse(&last.text, &last.tree, text);
        let notebook = Arc::new(Notebook { text: text.to_owned(), tree });
        *self.last_read.lock() = notebook.clone();
        notebook
    }

    fn analyse(&self, notebook: &Arc<Notebook>) -> Arc<Findings> {
        let (analysis, searches) =
            self.hurry(Urgency::Routine, |solver| analyze(notebook, &Options::default(), solver));
        Arc::new(Findings { analysis, searches })
    }
}

pub struct Findings {
    pub analysis: Analysis,
    /// Those that the analysis lacks the answers of.
    searches: Vec<Arc<Search>>,
}

impl Findings {
    pub fn has_search(&self, state: State) -> bool {
        self.searches.iter().any(|search| search.state() == state)
    }

    /// Whether a better analysis will follow.
    pub fn is_provisional(&self) -> bool {
        self.searches.iter().any(|search| search.state() != State::Failed)
    }
}

pub struct Revision {
    pub uri: Url,
    pub version: i32,
    pub text: Text,
    pub memory: Arc<Memory>,
    findings: OnceLock<watch::Sender<Arc<Findings>>>,
    /// Searches that go on after the request that started them, for when it is made again.
    kept: Mutex<Vec<Arc<Search>>>,
}

impl Revision {
    pub fn new(uri: Url, version: i32, text: Text, memory: Arc<Memory>) -> Arc<Self> {
        Arc::new(Self {
            uri,
            version,
            text,
            memory,
            findings: OnceLock::new(),
            kept: Mutex::default(),
        })
    }

    /// The latest findings, and those that follow. The first call blocks to make the first.
    pub fn findings(&self) -> &watch::Sender<Arc<Findings>> {
        self.findings.get_or_init(|| {
            let memory = &self.memory;
            memory.solver.age();
            watch::Sender::new(memory.analyse(&memory.read(self.text.as_str())))
        })
    }

    /// Blocks to take in the answers of searches that have ended.
    pub fn analyse_again(&self) {
        let notebook = self.findings().borrow().analysis.notebook.clone();
        self.findings().send_replace(self.memory.analyse(&notebook));
    }

    /// Makes way for searches that someone waits for.
    pub fn drop_kept(&self) {
        self.kept.lock().clear();
    }

    /// Keeps these searches going until the next edit, in place of those that were kept before.
    pub fn keep(&self, searches: Vec<Arc<Search>>) {
        if !searches.is_empty() {
            *self.kept.lock() = searches;
        }
    }
}
