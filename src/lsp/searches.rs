//! Searches in the background. One runs for as long as anything holds it, and no longer.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::thread;

use parking_lot::Mutex;
use tokio::sync::watch;

use super::STACK_BYTES;
use crate::algebra::Watch;
use crate::eval::{Job, Key};

/// Two, so that one long search does not hold up the quick ones below it.
const ROUTINE_LANES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// The analysis needs it.
    Routine,
    /// Someone is waiting for it, so it does not queue behind routine searches.
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unfinished,
    Answered,
    /// It panicked, and would again.
    Failed,
}

pub struct Search {
    /// Until a lane takes it.
    job: Mutex<Option<Job>>,
    watch: Arc<Watch>,
    state: watch::Sender<State>,
}

impl Search {
    pub fn state(&self) -> State {
        *self.state.borrow()
    }

    pub async fn ended(&self) {
        let _ = self.state.subscribe().wait_for(|&state| state != State::Unfinished).await;
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

/// The label and the progress of each search that is running, oldest first.
pub type Running = Vec<(&'static str, Arc<Watch>)>;

/// The threads that run searches.
#[derive(Clone)]
pub struct Lanes {
    routine: Sender<Weak<Search>>,
    asked: Sender<Weak<Search>>,
    running: watch::Sender<Running>,
}

impl Lanes {
    pub fn start() -> anyhow::Result<Self> {
        let running = watch::Sender::default();
        let routine = open_lanes(ROUTINE_LANES, &running)?;
        Ok(Self { routine, asked: open_lanes(1, &running)?, running })
    }

    /// Changes whenever a search starts or ends.
    pub fn running(&self) -> watch::Receiver<Running> {
        self.running.subscribe()
    }
}

/// Lanes that share one queue. Each has a pool of its own, which leaves the global pool, and a core,
/// to the requests.
fn open_lanes(
    count: usize,
    running: &watch::Sender<Running>,
) -> anyhow::Result<Sender<Weak<Search>>> {
    let (sender, queue) = channel();
    let queue = Arc::new(Mutex::new(queue));
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().max(2) - 1);
    for _ in 0..count {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        let (queue, running) = (queue.clone(), running.clone());
        thread::Builder::new().spawn(move || run_lane(&queue, &pool, &running))?;
    }
    Ok(sender)
}

fn run_lane(
    queue: &Mutex<Receiver<Weak<Search>>>,
    pool: &rayon::ThreadPool,
    running: &watch::Sender<Running>,
) {
    for search in std::iter::from_fn(|| queue.lock().recv().ok()) {
        // The lane must not hold the search itself, or that would never be cancelled.
        let taken = search.upgrade().and_then(|search| {
            let job = search.job.lock().take()?;
            Some((job, search.watch.clone(), search.state.clone()))
        });
        let Some((job, watch, state)) = taken else { continue };
        running.send_modify(|running| running.push((job.label, watch.clone())));
        let outcome = catch_unwind(AssertUnwindSafe(|| pool.install(|| job.run(watch.clone()))));
        state.send_replace(if outcome.is_ok() { State::Answered } else { State::Failed });
        running.send_modify(|running| running.retain(|(_, other)| !Arc::ptr_eq(other, &watch)));
    }
}

/// The searches for one solver.
pub struct Searches {
    pub lanes: Lanes,
    by_key: Mutex<HashMap<Key, Weak<Search>>>,
}

impl Searches {
    pub fn new(lanes: Lanes) -> Self {
        Self { lanes, by_key: Mutex::default() }
    }

    /// A search for each job: the one that is already on its way, if there is one.
    pub fn start(&self, jobs: Vec<Job>, urgency: Urgency) -> Vec<Arc<Search>> {
        let mut by_key = self.by_key.lock();
        by_key.retain(|_, search| search.strong_count() > 0);
        let start = |job: Job| {
            let key = job.key;
            let known = by_key.get(&key).and_then(Weak::upgrade);
            let queue = match urgency {
                Urgency::Asked => Some(&self.lanes.asked),
                Urgency::Routine => known.is_none().then_some(&self.lanes.routine),
            };
            let search = known.unwrap_or_else(|| {
                let state = watch::Sender::new(State::Unfinished);
                Arc::new(Search { job: Mutex::new(Some(job)), watch: Arc::default(), state })
            });
            by_key.insert(key, Arc::downgrade(&search));
            if let Some(queue) = queue {
                queue.send(Arc::downgrade(&search)).expect("lanes last as long as their queue");
            }
            search
        };
        jobs.into_iter().map(start).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::{Budget, Stop};
    use crate::eval::Solver;

    /// Too much for a hurried solver.
    const WORK: u64 = 1_000_000_000;

    fn jobs(solver: &Solver, compute: fn(&(), &mut Budget) -> Result<usize, Stop>) -> Vec<Job> {
        let hurried = solver.hurried();
        assert_eq!(hurried.ask("a test", (), compute), Err(Stop::Interrupted));
        hurried.into_jobs()
    }

    fn endless((): &(), budget: &mut Budget) -> Result<usize, Stop> {
        budget.spend(WORK)?;
        loop {
            budget.advance(0)?;
            thread::yield_now();
        }
    }

    #[tokio::test]
    async fn a_search_is_shared_while_it_is_wanted_and_then_cancelled() {
        let (solver, searches) = (Solver::default(), Searches::new(Lanes::start().unwrap()));
        let mut running = searches.lanes.running();
        let first = searches.start(jobs(&solver, endless), Urgency::Routine);
        let watch = running.wait_for(|running| running.len() == 1).await.unwrap()[0].1.clone();
        let second = searches.start(jobs(&solver, endless), Urgency::Asked);
        assert!(Arc::ptr_eq(&first[0], &second[0]));

        drop(first);
        assert_eq!(Budget::default().watched_by(watch).advance(0), Ok(()));
        drop(second);
        running.wait_for(Vec::is_empty).await.unwrap();
    }

    #[tokio::test]
    async fn a_lane_outlives_a_panic() {
        let (solver, searches) = (Solver::default(), Searches::new(Lanes::start().unwrap()));
        let faulty = jobs(&solver, |(), budget| budget.spend(WORK).map(|()| panic!("a fault")));
        let sound = jobs(&solver, |(), budget| budget.spend(WORK).map(|()| 7));
        for (jobs, state) in [(faulty, State::Failed), (sound, State::Answered)] {
            let search = searches.start(jobs, Urgency::Asked).remove(0);
            search.ended().await;
            assert_eq!(search.state(), state);
        }
    }
}
