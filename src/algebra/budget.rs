//! How much a computation may do. It is counted in work and never in time, so that a file gives
//! the same output on every machine. One unit is about a nanosecond of one core.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Fractions, Size};

/// What a search for a shortest solution may spend: about two seconds.
const SEARCH_WORK: u64 = 2_000_000_000;
/// What a computation with one exact answer may spend: about a minute.
const EXACT_WORK: u64 = 60_000_000_000;

/// The multiple of the default budget.
pub type Effort = NonZeroU32;

/// What one computation may take.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Limits {
    effort: Effort,
    pub work: u64,
    /// The most entries of a grid that it may build, if that is less than any grid may have.
    entries: usize,
}

impl Limits {
    pub fn new(effort: Effort) -> Self {
        Self { effort, work: EXACT_WORK.saturating_mul(effort.get().into()), entries: usize::MAX }
    }

    /// Tighter limits: this much work at the default effort, and no grid of more bytes than this.
    pub fn within(self, work: u64, bytes: usize) -> Self {
        let work = work.saturating_mul(self.effort.get().into());
        Self { work, entries: bytes / size_of::<u32>(), ..self }
    }
}

/// Why a computation has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It needs more work than the effort allows.
    OverBudget,
    /// It needs a grid of more than 100 million entries, or than its [`Limits`] allow.
    TooLarge,
    /// It needs numbers of more than 100,000 digits.
    TooLong,
    /// It was cancelled, or the caller would not wait. This says nothing about the question.
    Interrupted,
}

/// Lets another thread follow and cancel a computation.
#[derive(Debug, Default)]
pub struct Watch {
    cancelled: AtomicBool,
    planned: AtomicU64,
    done: AtomicU64,
    /// The bits of the share that a loop has reported, which holds over the count of work.
    reported: AtomicU64,
}

impl Watch {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Says how far a loop has come, since the work of its later turns is not charged yet.
    pub fn report(&self, share: f64) {
        self.reported.store(share.max(f64::MIN_POSITIVE).to_bits(), Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The share of the work charged so far that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if let bits @ 1.. = self.reported.load(Relaxed) {
            return f64::from_bits(bits);
        }
        (self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64).min(1.0)
    }
}

/// Work is charged before it is done, so that a hopeless job is refused at once.
#[derive(Debug)]
pub struct Budget {
    search_left: u64,
    exact_left: u64,
    entries: usize,
    patience: u64,
    spent: u64,
    watch: Arc<Watch>,
}

impl Budget {
    pub fn new(effort: Effort) -> Self {
        Self::within(Limits::new(effort))
    }

    pub fn within(limits: Limits) -> Self {
        Self {
            search_left: SEARCH_WORK.saturating_mul(limits.effort.get().into()),
            exact_left: limits.work,
            entries: limits.entries,
            patience: u64::MAX,
            spent: 0,
            watch: Arc::default(),
        }
    }

    pub fn watched_by(self, watch: Arc<Watch>) -> Self {
        Self { watch, ..self }
    }

    /// Interrupts the computation once it asks for more than `patience` in all. One that finishes
    /// sooner gives the answer that it would give anyway.
    pub fn with_patience(self, patience: u64) -> Self {
        Self { patience, ..self }
    }

    /// A budget that a test can exhaust quickly.
    #[cfg(test)]
    pub fn with_search_work(self, search_left: u64) -> Self {
        Self { search_left, ..self }
    }

    /// Charges work that an exact answer cannot do without.
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.exact_left = self.exact_left.checked_sub(work).ok_or(Stop::OverBudget)?;
        self.plan(work)
    }

    /// Charges one short step, and reports it as done.
    pub fn spend_now(&mut self, work: u64) -> Result<(), Stop> {
        self.spend(work).and_then(|()| self.advance(work))
    }

    /// Refuses work that will be charged step by step, if it cannot all fit.
    pub fn check_work(&self, work: u64) -> Result<(), Stop> {
        if work <= self.exact_left { Ok(()) } else { Err(Stop::OverBudget) }
    }

    /// This size, if the computation may build a grid of it.
    pub fn room_for(&self, size: Size) -> Result<Size, Stop> {
        if size.area() > self.entries { Err(Stop::TooLarge) } else { size.within_limit() }
    }

    /// The same for a matrix of fractions, each of which takes the room of many residues.
    pub fn room_for_fractions(&self, size: Size) -> Result<Size, Stop> {
        self.room_for(Size::new(Fractions::bytes_for(size) / size_of::<u32>(), 1)).map(|_| size)
    }

    /// Whether there is room for so many numbers of so many bits.
    pub fn room_for_digits(&self, count: usize, bits: u64) -> Result<(), Stop> {
        let words = (count as u64).saturating_mul(bits / u64::from(u32::BITS));
        self.room_for(Size::new(usize::try_from(words).unwrap_or(usize::MAX), 1)).map(drop)
    }

    /// Charges work of a search, if it fits. If not, the search settles for the best that it has.
    pub fn try_search(&mut self, work: u64) -> Result<bool, Stop> {
        let Some(left) = self.search_left.checked_sub(work) else { return Ok(false) };
        self.search_left = left;
        self.plan(work).map(|()| true)
    }

    /// Runs a search that must leave `kept` of the search budget for later.
    pub fn keeping<T>(&mut self, kept: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let kept = kept.min(self.search_left);
        self.search_left -= kept;
        let found = search(self);
        self.search_left += kept;
        found
    }

    pub fn search_left(&self) -> u64 {
        self.search_left
    }

    /// All the work charged so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Reports charged work as done, from any thread. Long loops call it every few milliseconds,
    /// which is how they notice that they were cancelled.
    pub fn advance(&self, work: u64) -> Result<(), Stop> {
        self.watch.done.fetch_add(work, Relaxed);
        if self.watch.is_cancelled() { Err(Stop::Interrupted) } else { Ok(()) }
    }

    fn plan(&mut self, work: u64) -> Result<(), Stop> {
        self.spent = self.spent.saturating_add(work);
        if self.spent > self.patience {
            return Err(Stop::Interrupted);
        }
        self.watch.planned.fetch_add(work, Relaxed);
        self.advance(0)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Effort::MIN)
    }
}
