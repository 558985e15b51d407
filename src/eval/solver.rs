//! Runs the computations that may be slow, and remembers their answers by their inputs.
//!
//! A command waits for every answer. An editor cannot, so it asks through [`Solver::hurried`], which
//! turns whatever is slow into a [`Job`]; once the jobs have run, the same questions have answers.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::algebra::{Budget, Effort, Stop, Watch};

/// How long a hurried solver works on one question, and on all together: 0.3 ms and 3 ms.
const PATIENCE_EACH: u64 = 300_000;
const PATIENCE_IN_ALL: u64 = 3_000_000;
/// Past this, answers that were waited for are no longer remembered.
const MEMO_BYTES: usize = 256 << 20;
const BYTES_PER_ENTRY: usize = 256;
/// How many calls of [`Solver::age`] an unused answer outlives, if it was quick and if it was a job.
const QUICK_LIFETIME: u64 = 8;
const JOB_LIFETIME: u64 = 500;

/// A hash of a computation and its inputs, long enough that two never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key([u8; 32]);

type Answer = Result<Arc<dyn Any + Send + Sync>, Stop>;

struct Entry {
    answer: Answer,
    bytes: usize,
    last_used: u64,
    lifetime: u64,
}

#[derive(Default)]
struct Memo {
    entries: HashMap<Key, Entry>,
    bytes: usize,
    age: u64,
    running: Option<(&'static str, Arc<Watch>)>,
}

impl Memo {
    fn recall(&mut self, key: Key) -> Option<Answer> {
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = self.age;
        Some(entry.answer.clone())
    }

    fn remember(&mut self, key: Key, answer: Answer, bytes: usize, lifetime: u64) {
        let bytes = bytes + BYTES_PER_ENTRY;
        self.bytes += bytes;
        if let Some(old) =
            self.entries.insert(key, Entry { answer, bytes, last_used: self.age, lifetime })
        {
            self.bytes -= old.bytes;
        }
    }
}

/// A computation that a hurried solver would not wait for.
pub struct Job {
    pub key: Key,
    /// What it works out, such as "the fewest presses".
    pub label: &'static str,
    work: Box<dyn FnOnce(Arc<Watch>) + Send>,
}

impl Job {
    /// Works out the answer and gives it to the solver, unless `watch` is cancelled first.
    pub fn run(self, watch: Arc<Watch>) {
        (self.work)(watch);
    }
}

struct Hurry {
    patience: u64,
    jobs: HashMap<Key, (usize, Job)>,
}

pub struct Solver {
    effort: Effort,
    memo: Arc<Mutex<Memo>>,
    hurry: Option<Mutex<Hurry>>,
}

/// The memory that an answer holds, near enough to keep a limit.
pub trait Footprint {
    fn footprint(&self) -> usize {
        0
    }
}

impl Solver {
    /// A solver that waits for every answer.
    pub fn new(effort: Effort) -> Self {
        Self { effort, memo: Arc::default(), hurry: None }
    }

    /// A solver for one analysis or one request, which shares this one's answers and never works long.
    pub fn hurried(&self) -> Self {
        let hurry = Hurry { patience: PATIENCE_IN_ALL, jobs: HashMap::new() };
        Self { effort: self.effort, memo: self.memo.clone(), hurry: Some(Mutex::new(hurry)) }
    }

    /// What this hurried solver left undone, in the order in which it was asked.
    pub fn into_jobs(self) -> Vec<Job> {
        let mut jobs: Vec<_> = self
            .hurry
            .iter()
            .flat_map(|hurry| std::mem::take(&mut hurry.lock().jobs).into_values())
            .collect();
        jobs.sort_by_key(|&(order, _)| order);
        jobs.into_iter().map(|(_, job)| job).collect()
    }

    /// Forgets answers that have long gone unused. A server calls it once an edit.
    pub fn age(&self) {
        let memo = &mut *self.memo.lock();
        memo.age += 1;
        memo.entries.retain(|_, entry| memo.age - entry.last_used <= entry.lifetime);
        memo.bytes = memo.entries.values().map(|entry| entry.bytes).sum();
    }

    /// What is being waited for just now, and how far it has come, from 0 to 1.
    pub fn progress(&self) -> Option<(&'static str, f64)> {
        self.memo.lock().running.as_ref().map(|(label, watch)| (*label, watch.progress()))
    }

    /// `compute` is a plain function, so that it can depend on nothing but `inputs`.
    /// [`Stop::Interrupted`] means that the answer is left to a job.
    pub fn ask<I, T>(
        &self,
        label: &'static str,
        inputs: I,
        compute: fn(&I, &mut Budget) -> Result<T, Stop>,
    ) -> Result<Arc<T>, Stop>
    where
        I: Hash + Send + 'static,
        T: Footprint + Send + Sync + 'static,
    {
        let key = Key::of(&(compute as usize, TypeId::of::<(I, T)>(), &inputs));
        let recalled = self.memo.lock().recall(key);
        let answer = recalled.unwrap_or_else(|| {
            self.work_out(key, label, move |budget| match compute(&inputs, budget) {
                Ok(answer) => (answer.footprint(), Ok(Arc::new(answer) as _)),
                Err(stop) => (0, Err(stop)),
            })
        });
        answer.map(|answer| answer.downcast().expect("the key holds the type"))
    }

    fn work_out(
        &self,
        key: Key,
        label: &'static str,
        compute: impl Fn(&mut Budget) -> (usize, Answer) + Send + 'static,
    ) -> Answer {
        let budget = Budget::new(self.effort);
        let Some(hurry) = &self.hurry else {
            let watch = Arc::<Watch>::default();
            self.memo.lock().running = Some((label, watch.clone()));
            let (bytes, answer) = compute(&mut budget.watched_by(watch));
            let mut memo = self.memo.lock();
            memo.running = None;
            if memo.bytes + bytes < MEMO_BYTES {
                memo.remember(key, answer.clone(), bytes, QUICK_LIFETIME);
            }
            return answer;
        };
        let mut hurry = hurry.lock();
        if hurry.jobs.contains_key(&key) {
            return Err(Stop::Interrupted);
        }
        if hurry.patience > 0 {
            let patience = hurry.patience.min(PATIENCE_EACH);
            let mut brief = Budget::new(self.effort).with_patience(patience);
            let (bytes, answer) = compute(&mut brief);
            hurry.patience -= brief.spent().min(patience);
            if !matches!(answer, Err(Stop::Interrupted)) {
                self.memo.lock().remember(key, answer.clone(), bytes, QUICK_LIFETIME);
                return answer;
            }
        }
        let memo = self.memo.clone();
        let work = Box::new(move |watch| {
            let (bytes, answer) = compute(&mut budget.watched_by(watch));
            if !matches!(answer, Err(Stop::Interrupted)) {
                memo.lock().remember(key, answer, bytes, JOB_LIFETIME);
            }
        });
        let order = hurry.jobs.len();
        hurry.jobs.insert(key, (order, Job { key, label, work }));
        Err(Stop::Interrupted)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Effort::MIN)
    }
}

impl Key {
    fn of(inputs: &impl Hash) -> Self {
        let mut hasher = KeyHasher(blake3::Hasher::new());
        inputs.hash(&mut hasher);
        Self(hasher.0.finalize().into())
    }
}

struct KeyHasher(blake3::Hasher);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(
            *self.0.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square_slowly(solver: &Solver, number: usize) -> Result<usize, Stop> {
        let answer = solver.ask("a square", number, |number, budget| {
            budget.spend(PATIENCE_IN_ALL).map(|()| number * number)
        });
        answer.map(|square| *square)
    }

    #[test]
    fn a_hurried_solver_has_the_answer_once_its_job_has_run() {
        let solver = Solver::default();
        let hurried = solver.hurried();
        assert_eq!(
            [3, 3, 4].map(|number| square_slowly(&hurried, number)),
            [Err(Stop::Interrupted); 3]
        );
        let [three, four] =
            <[Job; 2]>::try_from(hurried.into_jobs()).ok().expect("a job for each input");

        three.run(Arc::default());
        let cancelled = Arc::<Watch>::default();
        cancelled.cancel();
        four.run(cancelled);

        assert_eq!(square_slowly(&solver.hurried(), 3), Ok(9));
        assert_eq!(square_slowly(&solver.hurried(), 4), Err(Stop::Interrupted));
    }

    #[test]
    fn only_unused_answers_are_forgotten() {
        let solver = Solver::default();
        assert_eq!([3, 4].map(|number| square_slowly(&solver, number)), [Ok(9), Ok(16)]);
        for _ in 0..=QUICK_LIFETIME {
            solver.age();
            assert_eq!(square_slowly(&solver.hurried(), 3), Ok(9));
        }
        assert_eq!(square_slowly(&solver.hurried(), 4), Err(Stop::Interrupted));
    }
}
