//! `puz fmt`

use std::path::PathBuf;

use super::Finished;
use super::batch::{FileOutput, for_each_notebook};
use crate::diagnostic::Lines;
use crate::eval::{Notebook, Solver};
use crate::syntax;

const EXAMPLES: &str = "\
Examples:
  puz fmt merlin.puz      Format a file in place
  puz fmt --check .       Show what would change in a folder
  puz fmt - < in.puz      Format standard input to standard output";

/// Align grids and tidy the layout of notebooks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Fmt {
    /// Notebooks, folders to search for them, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a diff and fail, instead of changing a file
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self) -> Finished {
        for_each_notebook(&self.paths, &Solver::default(), None, |file| {
            let text = syntax::format(&file.notebook.text);
            let mut output = FileOutput::new(&file.notebook.reading_errors());
            let mut notebook = file.notebook.clone();
            if self.check {
                output.expect(file, &text);
            } else {
                output.rewrite(file, &text);
                if text != notebook.text && file.is_whole() && output.trouble.is_none() {
                    // Lines have moved, and what is reported must point into the file as it is now.
                    notebook = Notebook::parse(text);
                }
            }
            output.draw_aside(file, &Lines::new(&notebook.text), &notebook.reading_errors());
            output
        })
    }
}
