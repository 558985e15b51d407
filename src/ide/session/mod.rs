//! The state of one open notebook: its versions, what has been worked out, and the jobs that are
//! still wanted.
//!
//! A session has no threads and no clock. A front end drives it in four steps:
//!
//! 1. [`Session::edit`] takes a new text and gives a [`Snapshot`] of it.
//! 2. [`Snapshot::query`] answers from what is known so far, and queues slow work as jobs.
//! 3. [`Session::take_job`] hands out a job, which the front end runs where it likes.
//! 4. Once a job has finished, [`Snapshot::is_outdated`] holds and [`Snapshot::refresh`] takes in
//!    its answer.
//!
//! Each step may be taken from any thread.

mod jobs;
#[cfg(test)]
mod tests;

use std::mem;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use crate::algebra::Effort;
use crate::eval::{Analysis, Notebook, Options, Solver, analyze};
use crate::syntax;
use jobs::JobQueue;
pub use jobs::{PendingJobs, Priority, TakenJob};

pub struct Session {
    solver: Solver,
    jobs: Mutex<JobQueue>,
    latest: Mutex<Latest>,
}

/// What a session keeps from one version to the next. Versions count from 1.
struct Latest {
    /// The version of the last edit.
    edited: u64,
    /// The newest version that has been analysed.
    analysed: u64,
    /// The notebook of the analysed version. The next one is parsed only where it differs.
    notebook: Arc<Notebook>,
    /// The jobs that the analysed version lacks. They stay wanted until a newer version has been
    /// analysed, so that an edit does not restart a job that both versions need.
    analysis_jobs: PendingJobs,
    /// The jobs of the last query that lacked any. They stay wanted until the next edit, so that
    /// the query has its answer when it is made again.
    query_jobs: PendingJobs,
}

impl Session {
    pub fn new(effort: Effort) -> Arc<Self> {
        let latest = Latest {
            edited: 0,
            analysed: 0,
            notebook: Notebook::parse(""),
            analysis_jobs: PendingJobs::default(),
            query_jobs: PendingJobs::default(),
        };
        let solver = Solver::new(effort);
        Arc::new(Self { solver, jobs: Mutex::default(), latest: Mutex::new(latest) })
    }

    /// Starts a new version. Its text is not parsed or analysed until something is asked of it.
    pub fn edit(self: &Arc<Self>, text: String) -> Snapshot {
        let mut latest = self.latest.lock();
        latest.edited += 1;
        latest.query_jobs = PendingJobs::default();
        Snapshot { session: self.clone(), version: latest.edited, text, analysed: OnceLock::new() }
    }

    /// The session's solver, for a caller that can wait for every answer.
    pub fn blocking_solver(&self) -> &Solver {
        &self.solver
    }

    /// Calls `ask` with a solver that never works for long, and queues what that solver put off.
    pub fn defer<T>(&self, priority: Priority, ask: impl FnOnce(&Solver) -> T) -> (T, PendingJobs) {
        let solver = self.solver.deferring();
        let answer = ask(&solver);
        (answer, self.jobs.lock().add(solver.into_jobs(), priority))
    }

    /// Whether [`Self::take_job`] may have a job of this priority.
    pub fn has_queued_jobs(&self, priority: Priority) -> bool {
        self.jobs.lock().has_queued(priority)
    }

    /// The oldest job of this priority that is still wanted and that nobody has taken.
    pub fn take_job(&self, priority: Priority) -> Option<TakenJob> {
        self.jobs.lock().take(priority)
    }

    /// The keys of the jobs that are still wanted, for a front end that runs them in another session.
    #[cfg(feature = "web")]
    pub fn wanted_jobs(&self) -> Vec<crate::eval::Key> {
        self.jobs.lock().wanted()
    }

    /// Cancels every job, whoever still wants it. No job can be taken afterwards.
    pub fn close(&self) {
        self.jobs.lock().close();
    }
}

/// One version of a notebook. It answers from its own text, whatever edits have followed.
pub struct Snapshot {
    session: Arc<Session>,
    version: u64,
    text: String,
    analysed: OnceLock<Mutex<Arc<Analysed>>>,
}

struct Analysed {
    analysis: Arc<Analysis>,
    /// Whether it waits for no job, so that no better analysis will follow.
    is_final: bool,
}

impl Snapshot {
    pub fn session(&self) -> &Arc<Session> {
        &self.session
    }

    /// The best analysis so far. The first call parses and analyses the text.
    pub fn analysis(&self) -> Arc<Analysis> {
        self.analysed().lock().analysis.clone()
    }

    /// Whether a job has finished that the analysis lacks. This never holds once a newer version
    /// has been analysed.
    pub fn is_outdated(&self) -> bool {
        self.check_jobs(PendingJobs::any_finished).unwrap_or(false)
    }

    /// Whether a job that the analysis lacks is still queued or running.
    pub fn is_working(&self) -> bool {
        !self.check_jobs(PendingJobs::all_finished).unwrap_or(true)
    }

    /// Analyses the text again, to take in the answers of the jobs that have finished.
    pub fn refresh(&self) {
        let analysed = self.analyse(&self.analysis().notebook);
        let old = mem::replace(&mut *self.analysed().lock(), analysed);
        // Freeing a large analysis takes a while, so it is done outside the lock.
        drop(old);
    }

    /// Answers from what is known so far. Any job that would have helped goes on afterwards.
    pub fn query<T>(&self, feature: impl FnOnce(&Analysis, &Solver) -> T) -> T {
        let analysis = self.analysis();
        let (answer, jobs) = self.session.defer(Priority::High, |it| feature(&analysis, it));
        if !jobs.is_empty() {
            self.keep_query_jobs(jobs);
        }
        answer
    }

    /// Answers only if the feature needs no job, and the analysis is final or `is_enough` for it.
    /// Otherwise it gives the jobs to wait for before trying again. If there are none, it is the
    /// analysis that has to be refreshed first.
    pub fn try_query<T>(
        &self,
        is_enough: impl FnOnce(&Analysis) -> bool,
        feature: impl FnOnce(&Analysis, &Solver) -> T,
    ) -> Result<T, PendingJobs> {
        let analysed = self.analysed().lock().clone();
        let Analysed { analysis, is_final } = &*analysed;
        let (answer, jobs) = self.session.defer(Priority::High, |it| feature(analysis, it));
        if jobs.is_empty() && (*is_final || is_enough(analysis)) {
            return Ok(answer);
        }
        // Nobody waits for the jobs of an earlier query, so they must not hold up this one.
        self.keep_query_jobs(PendingJobs::default());
        Err(jobs)
    }

    fn analysed(&self) -> &Mutex<Arc<Analysed>> {
        self.analysed.get_or_init(|| {
            self.session.solver.age();
            let last = self.session.latest.lock().notebook.clone();
            let tree = syntax::reparse(&last.text, &last.tree, &self.text);
            Mutex::new(self.analyse(&Arc::new(Notebook::new(self.text.clone(), tree))))
        })
    }

    fn analyse(&self, notebook: &Arc<Notebook>) -> Arc<Analysed> {
        let run = |solver: &Solver| Arc::new(analyze(notebook, &Options::default(), solver));
        let (analysis, jobs) = self.session.defer(Priority::Low, run);
        let is_final = jobs.is_empty();
        let mut latest = self.session.latest.lock();
        if self.version >= latest.analysed {
            (latest.analysed, latest.analysis_jobs) = (self.version, jobs);
            latest.notebook = notebook.clone();
        }
        Arc::new(Analysed { analysis, is_final })
    }

    fn check_jobs(&self, check: fn(&PendingJobs) -> bool) -> Option<bool> {
        let latest = self.session.latest.lock();
        (latest.analysed == self.version).then(|| check(&latest.analysis_jobs))
    }

    fn keep_query_jobs(&self, jobs: PendingJobs) {
        let mut latest = self.session.latest.lock();
        if latest.edited == self.version {
            latest.query_jobs = jobs;
        }
    }
}
