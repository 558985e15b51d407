//! The states that a search has seen, in the order in which it saw them.
//!
//! Keys lie end to end in one array, because their width is known only at run time and a separate
//! allocation for each would triple the memory.

use crate::algebra::{Budget, Stop};

/// The low half of a slot is a state's number plus one, and the high half is part of its hash.
const STATE_BITS: u64 = u32::MAX as u64;
/// About as many slots as stay in the processor's cache.
const CACHED_SLOTS: usize = 1 << 15;

pub(super) struct Table {
    width: usize,
    keys: Vec<u64>,
    parents: Vec<u32>,
    /// Open addressing, at most half full. Zero is an empty slot.
    slots: Vec<u64>,
}

impl Table {
    pub fn new(first: &[u64]) -> Self {
        let mut table =
            Self { width: first.len(), keys: Vec::new(), parents: Vec::new(), slots: vec![0; 128] };
        table.insert(first, 0);
        table
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes_with(self.len(), self.slots.len())
    }

    pub fn key(&self, state: usize) -> &[u64] {
        &self.keys[state * self.width..][..self.width]
    }

    /// What a look-up or an insertion costs, which grows as the table outgrows the caches.
    pub fn work_per_key(&self) -> u64 {
        let doublings = self.slots.len().ilog2().saturating_sub(CACHED_SLOTS.ilog2());
        20 + 12 * u64::from(doublings) + 2 * self.width as u64
    }

    /// A state that has one of these keys, which lie end to end.
    pub fn find_any(&self, keys: &[u64]) -> Option<usize> {
        self.warm(keys);
        keys.chunks_exact(self.width).find_map(|key| self.probe(key, hash(key)).ok())
    }

    /// The keys from this state back to the first.
    pub fn trail(&self, state: usize) -> Vec<Vec<u64>> {
        let parent = |&state: &usize| (state != 0).then(|| self.parents[state] as usize);
        std::iter::successors(Some(state), parent).map(|state| self.key(state).to_vec()).collect()
    }

    /// Prepares for `more` insertions, unless the table would outgrow `bytes`.
    pub fn make_room(&mut self, more: usize, bytes: usize, budget: &Budget) -> Result<bool, Stop> {
        let states = self.len() + more;
        let slots = (2 * states).next_power_of_two().max(self.slots.len());
        let growing = slots > self.slots.len();
        if self.bytes_with(states, slots + if growing { self.slots.len() } else { 0 }) > bytes {
            return Ok(false);
        }
        if growing {
            let old = std::mem::replace(&mut self.slots, vec![0; slots]);
            for chunk in old.chunks(1 << 16) {
                budget.advance(0)?;
                for &entry in chunk.iter().filter(|&&entry| entry != 0) {
                    let mut slot = self.home(entry);
                    while self.slots[slot] != 0 {
                        slot = (slot + 1) & (slots - 1);
                    }
                    self.slots[slot] = entry;
                }
            }
        }
        Ok(true)
    }

    /// Adds a state for each of these keys that is new.
    pub fn insert(&mut self, keys: &[u64], parent: usize) {
        self.warm(keys);
        for key in keys.chunks_exact(self.width) {
            let hash = hash(key);
            if let Err(slot) = self.probe(key, hash) {
                self.keys.extend(key.iter().copied());
                self.parents.push(parent as u32);
                self.slots[slot] = hash | self.len() as u64;
            }
        }
    }

    /// Reads the keys' slots with no branch between them, so that the cache misses overlap.
    fn warm(&self, keys: &[u64]) {
        if self.slots.len() > CACHED_SLOTS {
            let slots = keys.chunks_exact(self.width).map(|key| self.slots[self.home(hash(key))]);
            std::hint::black_box(slots.fold(0, |all, entry| all ^ entry));
        }
    }

    /// The state with this key, or else the empty slot for it.
    fn probe(&self, key: &[u64], hash: u64) -> Result<usize, usize> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(slot);
            }
            let state = (entry & STATE_BITS) as usize - 1;
            if entry & !STATE_BITS == hash && self.key(state).iter().eq(key) {
                return Ok(state);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    /// Taken from the top bits, so that growing the table reads and writes it in order.
    fn home(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    fn bytes_with(&self, states: usize, slots: usize) -> usize {
        states * (8 * self.width + 4) + 8 * slots
    }
}

fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64, word: &u64| {
        let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    key.iter().fold(0, mix) & !STATE_BITS
}
