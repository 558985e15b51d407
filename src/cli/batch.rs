//! Doing one thing to many notebooks, on every core, with the output in order.

use std::io;
use std::path::PathBuf;

use rayon::prelude::*;

use super::files::{NotebookFile, notebooks_at};
use super::output::{complain, diff, print, print_aside, wants_colour};
use super::progress::with_progress;
use super::{Finished, Status};
use crate::diagnostic::{Diagnostic, Lines, Severity};
use crate::eval::Solver;
use crate::render::diagnostics::Painter;

/// Output appears after this many files, so that a long batch shows signs of life.
const FILES_AT_ONCE: usize = 32;

/// What there is to say about one file.
pub struct FileOutput {
    pub status: Status,
    pub out: Vec<u8>,
    pub aside: String,
    /// Its part of a document about all the files.
    pub part: Option<String>,
    /// What went wrong after the rest was known.
    pub trouble: Option<anyhow::Error>,
}

impl FileOutput {
    pub fn new(diagnostics: &[Diagnostic]) -> Self {
        let failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        let status = if failed { Status::ErrorsInFile } else { Status::Clean };
        Self { status, out: Vec::new(), aside: String::new(), part: None, trouble: None }
    }

    pub fn draw_aside(&mut self, file: &NotebookFile, lines: &Lines, diagnostics: &[Diagnostic]) {
        self.aside += &Painter { path: &file.name(), lines, colour: wants_colour(&io::stderr()) }
            .screenful(diagnostics);
    }

    /// Gives the file a new text. That of standard input goes to standard output.
    pub fn rewrite(&mut self, file: &NotebookFile, text: &str) {
        let changed = text != file.notebook.text;
        if !file.is_whole() {
            if changed || file.is_standard_input() {
                self.aside += &format!(
                    "{} was left as it is, since it could not be read whole\n",
                    file.name()
                );
                self.status = Status::ErrorsInFile;
            }
        } else if file.is_standard_input() {
            self.trouble = file.encode(text).map(|bytes| self.out = bytes).err();
        } else if changed {
            self.trouble = file.replace(text).err();
        }
    }

    /// Fails, with a diff, if the file does not have this text.
    pub fn expect(&mut self, file: &NotebookFile, text: &str) {
        if text != file.notebook.text {
            self.out = diff(&file.name(), &file.notebook.text, text).into();
            self.status = Status::ErrorsInFile;
        }
    }
}

/// A file that cannot be read is reported, and the others are still done.
/// `document` puts the files' parts together, to be printed last.
pub fn for_each_notebook(
    paths: &[PathBuf],
    solver: &Solver,
    document: Option<fn(&[String]) -> String>,
    process: impl Fn(&NotebookFile) -> FileOutput + Sync,
) -> Finished {
    let mut status = Status::Clean;
    let mut files = Vec::new();
    for path in paths {
        match notebooks_at(path) {
            Ok(found) => files.extend(found),
            Err(error) => status = complain(&error),
        }
    }
    let mut parts = Vec::new();
    let one = |path: &PathBuf| NotebookFile::read(path).map(|file| process(&file));
    for group in files.chunks(FILES_AT_ONCE) {
        // One small file is done sooner than a pool of threads is started.
        let outputs: Vec<_> = with_progress(solver, || {
            if let [only] = group { vec![one(only)] } else { group.par_iter().map(one).collect() }
        });
        for output in outputs {
            let trouble = match output {
                Ok(output) => {
                    print(if document.is_none() { &output.out[..] } else { &[] })?;
                    print_aside(output.aside);
                    parts.extend(output.part);
                    status = status.max(output.status);
                    output.trouble
                }
                Err(error) => Some(error),
            };
            status = trouble.as_ref().map_or(status, complain);
        }
    }
    print(document.map(|document| document(&parts)).unwrap_or_default())?;
    Ok(status)
}
