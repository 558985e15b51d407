//! Shows how far a long search has come, on a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::eval::Solver;

const PAUSE: Duration = Duration::from_millis(300);

/// Does `work`, which prints nothing, and meanwhile shows what `solver` is busy with.
pub fn with_progress<T>(solver: &Solver, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("working out {msg} {bar:30} {percent}%")
                .expect("the template is valid");
            let bar = ProgressBar::new(100).with_style(style);
            while finished.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                if let Some((what, share)) = solver.progress() {
                    bar.set_message(what);
                    bar.set_position((share * 100.0) as u64);
                }
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
