//! Pinned values.
