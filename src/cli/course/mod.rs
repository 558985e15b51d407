//! The commands of a course.

mod autograder;
mod grade;
mod handout;
mod inputs;
mod outputs;
mod submissions;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

pub use inputs::RosterFlags;

use crate::cli::Finished;
use crate::cli::output::print_aside;
use crate::render::markup::printable;

#[derive(clap::Subcommand)]
pub enum Command {
    Handout(handout::Handout),
    Grade(Box<grade::Grade>),
    Autograder(autograder::Autograder),
}

impl Command {
    pub fn run(self) -> Finished {
        match self {
            Self::Handout(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Autograder(command) => command.run(),
        }
    }
}

/// Does `work` on every core, with a progress bar if standard error is a terminal.
fn for_each<I: Sync, T: Send>(
    doing: &'static str,
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}");
    let bar = ProgressBar::new(items.len() as u64)
        .with_style(style.expect("the template is valid"))
        .with_message(doing);
    let done = items.par_iter().map(&work).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    done
}

fn warn(warning: impl AsRef<str>) {
    tell(format!("warning: {}", warning.as_ref()));
}

fn tell(news: impl AsRef<str>) {
    print_aside(printable(news.as_ref()) + "\n");
}
