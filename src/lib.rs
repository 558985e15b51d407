//! A plain-text notebook language for linear puzzles over Z_m, such as Lights Out.
//!
//! This library checks and formats notebooks. The `puz` command does all the rest, and is behind
//! the default feature `cli`. Without that feature, the library also builds for WebAssembly.
//!
//! ```
//! let report = puz::check("mod 2\nexercise 1\nsolve [1 1 1] { press 1 }\n");
//! assert_eq!(report.problems()[0].code, "not-solved");
//! assert_eq!(report.verdict("1"), Some(puz::Verdict::Wrong));
//!
//! assert_eq!(puz::format("mod   2\n"), "mod 2\n");
//! ```

#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
// Only the command calls much of the core, so the build with `cli` is the one that finds unused code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod algebra;
mod board;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
mod cli;
#[cfg(feature = "cli")]
mod course;
mod diagnostic;
mod diff;
mod encoding;
mod eval;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
mod files;
mod ide;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
mod lsp;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods)]
mod play;
mod puzzle;
mod render;
mod report;
mod syntax;
#[cfg(feature = "web")]
mod web;
mod wording;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use eval::Verdict;
pub use render::json::Problem;
pub use report::{Report, check};

/// Lays a notebook out as `puz fmt` does. It means the same, and keeps every comment.
pub fn format(text: &str) -> String {
    syntax::format(text)
}
