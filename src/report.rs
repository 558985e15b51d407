//! The library's view of an analysis.

use crate::diagnostic::Lines;
use crate::eval::{Analysis, Notebook, Options, Outcome, Solver, Verdict, analyze};
use crate::render::json::{self, Problem};

/// What [`check`] found in a notebook.
#[derive(Debug)]
pub struct Report(Analysis);

/// Runs a notebook as `puz check` does, at the default effort.
pub fn check(text: &str) -> Report {
    Report(analyze(&Notebook::parse(text), &Options::default(), &Solver::default()))
}

impl Report {
    /// Its errors, warnings and hints, in the order of the file.
    pub fn problems(&self) -> Vec<Problem> {
        let lines = Lines::new(&self.0.notebook.text);
        self.0.diagnostics.iter().map(|diagnostic| Problem::new(diagnostic, &lines)).collect()
    }

    /// The verdict on the exercise with this id, if there is one and its work was judged.
    pub fn verdict(&self, exercise: &str) -> Option<Verdict> {
        let task = self
            .0
            .exercises
            .iter()
            .find(|candidate| candidate.id.as_deref() == Some(exercise))?
            .task?;
        if let Some(Outcome::Verdict { verdict, .. }) = self.0.evaluated[task].outcome {
            Some(verdict)
        } else {
            None
        }
    }

    /// The document that `puz check --json -` prints for the notebook, with every step's result.
    pub fn to_json(&self) -> String {
        json::document(&[json::file("-", &self.0)])
    }
}
