//! `puz check`

use std::io;
use std::path::PathBuf;

use super::Finished;
use super::batch::{FileOutput, for_each_notebook};
use super::options::EvalFlags;
use super::output::wants_colour;
use super::repository::path_in_repository;
use crate::diagnostic::Lines;
use crate::eval::{Analysis, analyze};
use crate::render::diagnostics::Painter;
use crate::render::markup::printable;
use crate::render::{ci, json, results};

const EXAMPLES: &str = "\
Examples:
  puz check hw1.puz                          Check your own work
  puz check --json homework/                 Check a folder, for another program
  puz check --format junit . > report.xml    Check everything, for a CI service";

/// Print a notebook's diagnostics, and a verdict for each exercise
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Notebooks, folders to search for them, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    flags: EvalFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Text for a person
    Text,
    /// One JSON document
    Json,
    /// JUnit XML, with a test for each exercise
    Junit,
    /// Annotations for GitHub Actions
    Github,
}

impl Check {
    pub fn run(self) -> Finished {
        let format = if self.json { Format::Json } else { self.format };
        let document: Option<fn(&[String]) -> String> = match format {
            Format::Json => Some(json::document),
            Format::Junit => Some(ci::junit_document),
            Format::Text | Format::Github => None,
        };
        let solver = self.flags.effort.solver();
        for_each_notebook(&self.paths, &solver, document, |file| {
            let (path, analysis) =
                (file.name(), analyze(&file.notebook, &self.flags.options(), &solver));
            let mut output = FileOutput::new(&analysis.diagnostics);
            let in_repository =
                || (!file.is_standard_input()).then(|| path_in_repository(&file.path));
            match format {
                Format::Text => output.out = text(&path, &analysis).into(),
                Format::Github => {
                    output.out =
                        ci::github_annotations(in_repository().as_deref(), &analysis).into()
                }
                Format::Json => output.part = Some(json::file(&path, &analysis)),
                Format::Junit => {
                    output.part = Some(ci::junit_suite(in_repository().as_deref(), &analysis))
                }
            }
            output
        })
    }
}

fn text(path: &str, analysis: &Analysis) -> String {
    let painter = Painter {
        path,
        lines: &Lines::new(&analysis.notebook.text),
        colour: wants_colour(&io::stdout()),
    };
    let verdicts: String =
        results::verdicts(analysis).lines().map(|line| format!("  {line}\n")).collect();
    format!(
        "{}{}: {}\n{verdicts}",
        painter.screenful(&analysis.diagnostics),
        printable(path),
        results::tally(&analysis.diagnostics)
    )
}
