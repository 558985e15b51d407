//! Hashes that stand for a computation and its inputs.

use std::fmt;
use std::hash::{Hash, Hasher};

/// It is long enough that two computations never share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key([u8; 32]);

impl Key {
    pub fn of(inputs: &impl Hash) -> Self {
        let mut hasher = KeyHasher(blake3::Hasher::new());
        inputs.hash(&mut hasher);
        Self(hasher.0.finalize().into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        blake3::Hash::from(self.0).fmt(f)
    }
}

/// How many bytes [`Key::of`] would read. A grid is counted without being read.
pub fn hashed_bytes(inputs: &impl Hash) -> usize {
    let mut counter = ByteCounter(0);
    inputs.hash(&mut counter);
    counter.0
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

struct ByteCounter(usize);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
