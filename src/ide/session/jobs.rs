//! The queue of a session's jobs. A job is wanted for as long as some [`PendingJobs`] holds it.
//! When the last one is dropped, the job leaves the queue, or is cancelled if it is running.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;

use crate::algebra::Watch;
use crate::eval::{Job, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The analysis needs the job.
    Low,
    /// A query needs the job, so it should not wait behind those of the analysis.
    High,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Returned,
    /// The job panicked, and would again.
    Failed,
}

/// A job, shared by all who want it.
struct SharedJob {
    /// This is empty once the job has been taken.
    job: Mutex<Option<Job>>,
    watch: Arc<Watch>,
    ending: Arc<OnceLock<Ending>>,
}

impl Drop for SharedJob {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

/// The jobs that an analysis or a query has to wait for.
#[derive(Default)]
pub struct PendingJobs {
    awaited: Vec<Arc<SharedJob>>,
    /// Jobs that had failed before they were asked for. Holding them keeps them from running again.
    failed: Vec<Arc<SharedJob>>,
}

impl PendingJobs {
    pub fn is_empty(&self) -> bool {
        self.awaited.is_empty()
    }

    pub fn any_finished(&self) -> bool {
        self.awaited.iter().any(|job| job.ending.get().is_some())
    }

    pub fn all_finished(&self) -> bool {
        self.awaited.iter().all(|job| job.ending.get().is_some())
    }
}

/// A job that a front end has taken from the queue. It does not keep the job wanted.
pub struct TakenJob {
    job: Job,
    watch: Arc<Watch>,
    ending: FailOnDrop,
}

impl TakenJob {
    /// What it works out, such as "the fewest presses".
    pub fn label(&self) -> &'static str {
        self.job.label
    }

    /// It is the same for the same work in another copy of the program.
    #[cfg(feature = "web")]
    pub fn key(&self) -> Key {
        self.job.key
    }

    /// Tells another thread how far it has come.
    pub fn watch(&self) -> Arc<Watch> {
        self.watch.clone()
    }

    /// Works out the answer and marks the job as finished. It returns early if it is cancelled.
    pub fn run(self) {
        self.job.run(self.watch);
        self.ending.0.get_or_init(|| Ending::Returned);
    }
}

/// Marks a job as failed if it panics or is never run, so that nothing waits for it for ever.
struct FailOnDrop(Arc<OnceLock<Ending>>);

impl Drop for FailOnDrop {
    fn drop(&mut self) {
        self.0.get_or_init(|| Ending::Failed);
    }
}

#[derive(Default)]
pub struct JobQueue {
    by_key: HashMap<Key, Weak<SharedJob>>,
    /// One queue for each [`Priority`]. A job that is in both goes to whoever takes it first.
    queues: [VecDeque<Weak<SharedJob>>; 2],
    is_closed: bool,
}

impl JobQueue {
    /// Queues these jobs. One that is wanted already is shared, and not run twice.
    pub fn add(&mut self, jobs: Vec<Job>, priority: Priority) -> PendingJobs {
        let mut pending = PendingJobs::default();
        if jobs.is_empty() {
            return pending;
        }
        self.by_key.retain(|_, job| job.strong_count() > 0);
        self.queues[priority as usize].retain(|job| job.strong_count() > 0);
        for job in jobs {
            let shared = self.share(job, priority);
            match shared.ending.get() {
                Some(Ending::Failed) => pending.failed.push(shared),
                _ => pending.awaited.push(shared),
            }
        }
        pending
    }

    #[cfg(feature = "web")]
    pub fn wanted(&self) -> Vec<Key> {
        self.by_key.iter().filter(|(_, job)| job.strong_count() > 0).map(|(&key, _)| key).collect()
    }

    pub fn has_queued(&self, priority: Priority) -> bool {
        !self.queues[priority as usize].is_empty()
    }

    pub fn take(&mut self, priority: Priority) -> Option<TakenJob> {
        std::iter::from_fn(|| self.queues[priority as usize].pop_front()).find_map(|queued| {
            let shared = queued.upgrade()?;
            let job = shared.job.lock().take()?;
            Some(TakenJob {
                job,
                watch: shared.watch.clone(),
                ending: FailOnDrop(shared.ending.clone()),
            })
        })
    }

    pub fn close(&mut self) {
        self.by_key.values().filter_map(Weak::upgrade).for_each(|job| job.watch.cancel());
        *self = Self { is_closed: true, ..Self::default() };
    }

    fn share(&mut self, job: Job, priority: Priority) -> Arc<SharedJob> {
        let key = job.key;
        let known = self.by_key.get(&key).and_then(Weak::upgrade);
        let needs_queueing = !self.is_closed && (known.is_none() || priority == Priority::High);
        let shared = known.unwrap_or_else(|| {
            let job = Mutex::new(Some(job));
            Arc::new(SharedJob { job, watch: Arc::default(), ending: Arc::default() })
        });
        self.by_key.insert(key, Arc::downgrade(&shared));
        if needs_queueing {
            self.queues[priority as usize].push_back(Arc::downgrade(&shared));
        }
        shared
    }
}
