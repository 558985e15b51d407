//! `puz render`

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};

use super::course::RosterFlags;
use super::files::{self, NotebookFile, notebooks_at};
use super::options::EvalFlags;
use super::output::{print_aside, print_diagnostics};
use super::progress::with_progress;
use super::{Finished, Status};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::eval::{Analysis, Options, Question, Solver, analyze};
use crate::render::markup::printable;
use crate::render::page::{self, Edition, MAX_PAGE_BYTES, Picture, Sheet};
use crate::wording::{brief, first_few};

const EXAMPLES: &str = "\
Examples:
  puz render hw1.puz -o hw1.html                    A worksheet to play on screen, or to print
  puz render hw1.puz --key -o key.html              The same with its answers
  puz render hw1.puz --student ada -o ada.tex       One student's variant, for LaTeX
  puz render hw1.puz --roster class.csv -o all.tex  A whole class, each on a new sheet
  puz render notes.puz --grid fractal -o art.png    One grid as a picture";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a page, a LaTeX document or a picture from notebooks
    #[command(after_help = EXAMPLES)]
    Render(Render),
}

#[derive(clap::Args)]
pub struct Render {
    /// Notebooks, folders to search for them, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The file to write: .html or .tex for a page, .svg or .png for a picture
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Show the answers to the exercises
    #[arg(long)]
    key: bool,
    /// The declared grid that a picture shows
    #[arg(long, value_name = "NAME")]
    grid: Option<String>,
    #[command(flatten)]
    roster: RosterFlags,
    #[command(flatten)]
    flags: EvalFlags,
}

#[derive(Clone, Copy)]
enum Format<'a> {
    Html,
    Tex,
    Svg { grid: &'a str },
    Png { grid: &'a str },
}

impl Command {
    pub fn run(self) -> Finished {
        let Self::Render(render) = self;
        render.run()
    }
}

impl Render {
    fn run(self) -> Finished {
        let format = self.format()?;
        let paths = self
            .paths
            .iter()
            .map(|path| notebooks_at(path))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        ensure!(
            self.grid.is_none() || paths.len() == 1,
            "a picture is made from one notebook, and not from {}",
            paths.len()
        );
        let (solver, roster) = (self.flags.effort.solver(), self.roster.read()?);
        ensure!(
            roster.is_none() || self.flags.student.is_none() && self.grid.is_none(),
            "--roster makes sheets for a whole class, so it goes with neither --student nor --grid"
        );
        let students: Vec<_> = match &roster {
            Some(roster) => roster.students.iter().map(|it| Some(it.id.as_str())).collect(),
            None => vec![self.flags.student.as_deref()],
        };
        let files: Vec<_> =
            paths.iter().map(|it| NotebookFile::read(it)).collect::<Result<_, _>>()?;
        let versions: Vec<_> = students
            .iter()
            .flat_map(|&student| files.iter().map(move |file| (file, student)))
            .collect();
        let mut teller = Teller::default();
        let analyses: Vec<_> = versions
            .iter()
            .map(|&(file, student)| self.analysis(file, student, &solver, &mut teller))
            .collect();
        if analyses.iter().any(Analysis::has_errors) {
            if !teller.at_fault.is_empty() {
                print_aside(
                    printable(&format!("there are errors for {}", first_few(&teller.at_fault)))
                        + "\n",
                );
            }
            print_aside(format!(
                "{} was not written: fix the errors first\n",
                printable(&self.output.display().to_string())
            ));
            return Ok(Status::ErrorsInFile);
        }
        let edition = if self.key { Edition::Key } else { Edition::Worksheet };
        let mut sheets = Vec::new();
        for (&(file, student), analysis) in versions.iter().zip(&analyses) {
            let sheet = with_progress(&solver, || Sheet::new(analysis, edition, student, &solver));
            if self.grid.is_none() {
                teller.draw(file, &with_progress(&solver, || sheet.warnings(&solver)));
            }
            sheets.push(sheet);
        }
        let bytes = with_progress(&solver, || contents(format, &sheets, edition, &solver))?;
        files::write(&self.output, &bytes).map(|()| Status::Clean)
    }

    fn format(&self) -> anyhow::Result<Format<'_>> {
        let extension =
            self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (extension.as_str(), self.grid.as_deref()) {
            ("html" | "htm", None) => Format::Html,
            ("tex", None) => Format::Tex,
            ("svg", Some(grid)) => Format::Svg { grid },
            ("png", Some(grid)) => Format::Png { grid },
            ("svg" | "png", None) => bail!("a picture shows one grid; name it with --grid NAME"),
            ("html" | "htm" | "tex", Some(_)) => {
                bail!("--grid makes a picture, so the output must end in .svg or .png")
            }
            ("pdf", _) => {
                bail!("for a PDF, render to .html and print it, or to .tex and compile it")
            }
            _ => bail!("the output must end in .html, .tex, .svg or .png"),
        })
    }

    /// Prints its errors and warnings, but for those about empty braces and `=>` lines: a page
    /// has room in place of the first, and fresh results in place of the second.
    fn analysis(
        &self,
        file: &NotebookFile,
        student: Option<&str>,
        solver: &Solver,
        teller: &mut Teller,
    ) -> Analysis {
        let options = Options { student: student.map(str::to_owned), ..self.flags.options() };
        let mut analysis = with_progress(solver, || analyze(&file.notebook, &options, solver));
        analysis.diagnostics.retain(|diagnostic| {
            diagnostic.severity != Severity::Hint
                && !matches!(diagnostic.code, Code::Unanswered | Code::StaleResult)
        });
        if student.is_some() {
            self.excuse_work(&mut analysis);
        }
        let is_variant = student.is_some() && analysis.is_random();
        if is_variant {
            analysis.notebook = Arc::new(analysis.notebook.without_results());
        }
        if analysis.withholds_results() && self.flags.assist.is_none() && (is_variant || self.key) {
            teller.warn(format!(
                "warning: the `assist` line of {} keeps worked-out values and answers off the page; \
                 for those, add `--assist full`\n",
                printable(&file.name())
            ));
        }
        teller.draw(file, &analysis.diagnostics);
        if let Some(student) =
            student.filter(|_| analysis.has_errors() && self.roster.roster.is_some())
        {
            teller.at_fault.push(format!("`{}`", brief(student)));
        }
        analysis
    }

    /// The author's work is for the author's values. A worksheet does not show it, and a key has the
    /// tool's answer in its place, unless the tool can only judge that kind of task.
    fn excuse_work(&self, analysis: &mut Analysis) {
        let mut diagnostics = std::mem::take(&mut analysis.diagnostics);
        diagnostics.retain_mut(|diagnostic| {
            let judged = analysis
                .statement_at(diagnostic.span.start)
                .filter(|&at| analysis.exercise_id(at).is_some() && analysis.verdict(at).is_some());
            let Some(at) = judged else { return true };
            diagnostic.severity = Severity::Warning;
            self.key && analysis.question(at).is_some_and(Question::is_only_judged)
        });
        analysis.diagnostics = diagnostics;
    }
}

/// Says each thing once, for however many students it holds.
#[derive(Default)]
struct Teller {
    drawn: HashSet<(String, Code, usize, usize)>,
    warnings: HashSet<String>,
    /// The students on a roster whose version has an error.
    at_fault: Vec<String>,
}

impl Teller {
    fn draw(&mut self, file: &NotebookFile, diagnostics: &[Diagnostic]) {
        let key = |it: &Diagnostic| (file.name(), it.code, it.span.start, it.span.end);
        let new: Vec<_> =
            diagnostics.iter().filter(|it| !self.drawn.contains(&key(it))).cloned().collect();
        self.drawn.extend(new.iter().map(key));
        print_diagnostics(file, &new);
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.insert(warning.clone()) {
            print_aside(warning);
        }
    }
}

fn contents(
    format: Format,
    sheets: &[Sheet],
    edition: Edition,
    solver: &Solver,
) -> anyhow::Result<Vec<u8>> {
    let picture = |grid| Picture::of(&sheets[0], grid, solver).map_err(|why| anyhow!(why));
    let page = match format {
        Format::Html => page::html(sheets, edition, solver),
        Format::Tex => page::tex(sheets, solver),
        Format::Svg { grid } => return Ok(picture(grid)?.svg().into()),
        Format::Png { grid } => return Ok(picture(grid)?.png()),
    };
    page.map(String::into_bytes).with_context(|| {
        format!("the page would be larger than {} MiB; render less at once", MAX_PAGE_BYTES >> 20)
    })
}
