//! `puz play`, in a pseudo-terminal.
