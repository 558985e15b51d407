//! `puz handout`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::inputs::{MasterFile, RosterFlags, read_if_there};
use super::outputs::{create_folder, ensure_apart};
use super::{for_each, tell, warn};
use crate::cli::options::{EffortFlag, assist_level};
use crate::cli::{Finished, Status, files, output};
use crate::course::handout::{self, Page, Request};
use crate::course::{file_stem_for, zipped};
use crate::diagnostic::Severity;
use crate::syntax::tree::Assist;
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  puz handout hw1.puz --student ada                    See one student's file
  puz handout hw1.puz --roster class.csv -o hw1.html   One page on which everyone answers their own
  puz handout hw1.puz --roster class.csv -o handouts   Write handouts/ID.puz for everyone
  puz handout hw1.puz --student ada --key              See it with the answers filled in";

/// Make each student's file from a master
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Handout {
    /// The instructor's notebook
    master: PathBuf,
    /// Make the file of this one student
    #[arg(long, value_name = "ID", conflicts_with = "roster")]
    student: Option<String>,
    #[command(flatten)]
    roster: RosterFlags,
    /// How much the tools tell the student [default: the master's `assist` line, or check]
    #[arg(long, value_name = "LEVEL", value_parser = assist_level(), ignore_case = true)]
    assist: Option<Assist>,
    /// Fill in the answers
    #[arg(long)]
    key: bool,
    /// A .html page, a .zip archive, or else a text file or with a roster a folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files that hold something else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    effort: EffortFlag,
}

/// How the handouts are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Packing {
    Files,
    Archive,
    Page,
}

impl Packing {
    fn of(output: &Path) -> Self {
        match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if output.is_dir() => Self::Files,
            Some("zip") => Self::Archive,
            Some("html" | "htm") => Self::Page,
            _ => Self::Files,
        }
    }
}

fn file_name(student: &str) -> String {
    if student.is_empty() { "handout.puz".into() } else { file_stem_for(student) + ".puz" }
}

impl Handout {
    pub fn run(self) -> Finished {
        let output = self.output.as_deref().filter(|path| !files::is_standard_input(path));
        ensure!(
            self.roster.roster.is_none() || output.is_some(),
            "a roster makes a file for each student; name their folder, a .zip or a .html page with -o"
        );
        let packing = output.map_or(Packing::Files, Packing::of);
        ensure!(
            !self.key || packing != Packing::Page,
            "a page for students holds no answers; for a key, use `puz render --key`"
        );
        let (solver, roster) = (self.effort.solver(), self.roster.read()?);
        let Some(file) = MasterFile::read(&self.master)? else {
            return Ok(Status::ErrorsInFile);
        };
        let master = &file.master;
        let assist = self.assist.unwrap_or(master.assist);
        let leaks = handout::leaks(master, assist, &solver);
        file.draw(&leaks);
        if leaks.iter().any(|leak| leak.severity == Severity::Error) {
            return Ok(Status::ErrorsInFile);
        }

        let students = match &roster {
            Some(roster) => roster.students.iter().map(|student| student.id.as_str()).collect(),
            None => vec![self.student.as_ref().unwrap_or(&master.student).trim()],
        };
        ensure!(!students[0].contains(['\r', '\n']), "a student's id must be one line");
        let made = for_each("checking", &students, |&student| {
            handout::make(master, Request { student, assist, key: self.key }, &solver)
        });
        let faults = students.iter().zip(&made);
        let faults: Vec<_> =
            faults.filter_map(|(&id, it)| Some((id, &it.as_ref().err()?[..]))).collect();
        if !faults.is_empty() {
            file.draw_faults(&faults);
            tell("nothing was written");
            return Ok(Status::ErrorsInFile);
        }
        let handouts: Vec<_> = made.into_iter().flatten().collect();
        file.draw(&handout::master_warnings(master, &solver));
        handout::class_warnings(master, &handouts).into_iter().for_each(warn);
        if students == [""] && master.is_random() {
            warn("with no --student or --roster, everyone gets the same random values");
        }

        let Some(output) = output else {
            return output::print(&handouts[0].text).map(|()| Status::Clean);
        };
        let texts = handouts.iter().map(|it| (file_name(&it.student), it.text.as_bytes()));
        let texts: Vec<_> = texts.collect();
        match packing {
            Packing::Page => {
                let page = Page::new(master, &students, &solver)?;
                let versions = for_each("drawing", &handouts, |handout| page.version(handout));
                let html = page.html(versions, roster.is_none().then_some(students[0]))?;
                self.write(None, &[(output.to_owned(), html.as_bytes())])?;
            }
            Packing::Archive => {
                let zip = zipped(texts.iter().map(|(name, text)| (name.as_str(), 0o644, *text)))?;
                self.write(None, &[(output.to_owned(), &zip)])?;
            }
            Packing::Files if roster.is_some() || output.is_dir() => {
                let files: Vec<_> =
                    texts.iter().map(|(name, text)| (output.join(name), *text)).collect();
                self.write(Some(output), &files)?;
            }
            Packing::Files => self.write(None, &[(output.to_owned(), texts[0].1)])?,
        }
        if let Some(roster) = roster {
            let what = counted(handouts.len(), if self.key { "key" } else { "handout" });
            let column = roster.id_column.map(|heading| format!(", by the column `{heading}`"));
            tell(format!("{} has {what}{}", output.display(), column.unwrap_or_default()));
        }
        Ok(Status::Clean)
    }

    /// Looks at every file before it writes any.
    fn write(&self, folder: Option<&Path>, files: &[(PathBuf, &[u8])]) -> Result<()> {
        let paths = files.iter().map(|(path, _)| path);
        ensure_apart([&self.master].into_iter().chain(&self.roster.roster), paths)?;
        let mut changed = Vec::new();
        for (path, content) in files {
            let old = if path.is_file() { read_if_there(path)? } else { None };
            if old.as_deref() != Some(content) {
                ensure!(
                    old.is_none() || self.force,
                    "{} holds something else, so nothing was written; --force replaces it",
                    path.display()
                );
                changed.push((path, content));
            }
        }
        folder.map(create_folder).transpose()?;
        let written = for_each("writing", &changed, |(path, content)| {
            files::write_if(path, content, || {
                (self.force || !path.is_file()).then_some(()).context("it has appeared meanwhile")
            })
        });
        written.into_iter().collect()
    }
}
