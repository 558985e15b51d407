//! Handouts, grading and gradebooks, as functions from text to data.
