//! `puz run`

use std::path::PathBuf;

use anyhow::ensure;

use super::Finished;
use super::batch::{FileOutput, for_each_notebook};
use super::files::{NotebookFile, is_standard_input};
use super::options::EvalFlags;
use crate::diagnostic::{Code, Lines, apply_edits};
use crate::eval::{Notebook, Solver, analyze};
use crate::render::markup::printable;
use crate::render::{json, results};

const EXAMPLES: &str = "\
Examples:
  puz run merlin.puz               Print each step's result
  puz run --write merlin.puz       Put the results in the file
  puz run --effort 10 large.puz    Search ten times as long";

/// Work out a notebook and print each step's result
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// Notebooks, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Put the results in the file, as `=>` lines
    #[arg(long, conflicts_with = "check")]
    write: bool,
    /// Print a diff and fail if --write would change the file
    #[arg(long)]
    check: bool,
    /// Print one JSON document, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: EvalFlags,
}

impl Run {
    pub fn run(self) -> Finished {
        let two_outputs =
            self.write && self.json && self.paths.iter().any(|path| is_standard_input(path));
        ensure!(
            !two_outputs,
            "with standard input, --write and --json would both print to standard output; choose one"
        );
        let solver = self.flags.effort.solver();
        for_each_notebook(&self.paths, &solver, self.json.then_some(json::document), |file| {
            self.one(file, &solver)
        })
    }

    fn one(&self, file: &NotebookFile, solver: &Solver) -> FileOutput {
        let mut analysis = analyze(&file.notebook, &self.flags.options(), solver);
        let edits =
            if self.write || self.check { analysis.result_edits(solver) } else { Vec::new() };
        let refreshed = (!edits.is_empty()).then(|| apply_edits(&file.notebook.text, edits));
        let text = refreshed.as_ref().unwrap_or(&file.notebook.text);

        let mut output = FileOutput::new(&analysis.diagnostics);
        if self.write {
            output.rewrite(file, text);
            if refreshed.is_some() && file.is_whole() && output.trouble.is_none() {
                // Lines have moved, and what is reported must point into the file as it is now.
                analysis = analyze(&Notebook::parse(text), &self.flags.options(), solver);
            }
        } else if self.check {
            output.expect(file, text);
        }
        if self.json {
            return FileOutput { part: Some(json::file(&file.name(), &analysis)), ..output };
        }
        let lines = Lines::new(&analysis.notebook.text);
        if self.check {
            analysis.diagnostics.retain(|diagnostic| diagnostic.code != Code::StaleResult);
        } else if !(self.write && file.is_standard_input()) {
            let several = self.paths.len() > 1 || self.paths[0].is_dir();
            let heading =
                if several { format!("{}:\n", printable(&file.name())) } else { String::new() };
            output.out = (heading + &results::steps(&analysis, &lines)).into();
        }
        output.draw_aside(file, &lines, &analysis.diagnostics);
        output
    }
}
