//! An analysis in the formats that continuous integration reads.
//!
//! A path starts at the top of the repository. Standard input has none.

use std::fmt::Write;

use super::diagnostics::details;
use super::markup::escape;
use super::results::exercise_name;
use crate::diagnostic::{Diagnostic, Lines, Severity};
use crate::eval::{Analysis, Outcome, Verdict};

/// A workflow command for each diagnostic, which GitHub shows beside the line.
pub fn github_annotations(path: Option<&str>, analysis: &Analysis) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = path.map(|path| format!("file={},", property(path))).unwrap_or_default();
    let lines = Lines::new(&analysis.notebook.text);
    let mut text = String::new();
    for diagnostic in &analysis.diagnostics {
        let level = if diagnostic.severity == Severity::Hint {
            "notice"
        } else {
            diagnostic.severity.name()
        };
        let ((line, col), (end_line, end_col)) =
            (lines.position(diagnostic.span.start), lines.position(diagnostic.span.end));
        // GitHub takes columns only for an annotation on one line.
        let columns = if line == end_line {
            format!(",col={col},endColumn={end_col}")
        } else {
            String::new()
        };
        let (title, message) = (diagnostic.code.name(), data(&in_full(diagnostic)));
        let _ = writeln!(
            text,
            "::{level} {file}line={line},endLine={end_line}{columns},title={title}::{message}"
        );
    }
    text
}

/// A JUnit test suite, with a case for each exercise and one for the rest of the file.
pub fn junit_suite(path: Option<&str>, analysis: &Analysis) -> String {
    let lines = Lines::new(&analysis.notebook.text);
    let mut errors = vec![Vec::new(); analysis.exercises.len()];
    let mut other_errors = Vec::new();
    for error in
        analysis.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    {
        let exercise = analysis
            .statement_at(error.span.start)
            .and_then(|statement| analysis.evaluated[statement].exercise);
        match exercise.filter(|&exercise| analysis.exercises[exercise].id.is_some()) {
            Some(exercise) => errors[exercise].push(error),
            None => other_errors.push(error),
        }
    }
    let exercises = analysis.exercises.iter().zip(errors).filter_map(|(exercise, errors)| {
        let skipped = match exercise.task.and_then(|task| analysis.evaluated[task].outcome.as_ref())
        {
            Some(Outcome::Verdict {
                verdict: verdict @ (Verdict::Unanswered | Verdict::Review),
                ..
            }) => Some(verdict.name()),
            Some(_) => None,
            None => Some("not judged"),
        };
        Some((exercise_name(exercise)?, errors, skipped))
    });

    // Services link a case to its source by the attribute `file`.
    let file = path.map(|path| format!(" file=\"{}\"", escape(path))).unwrap_or_default();
    let (path, mut cases, mut counts) = (escape(path.unwrap_or("-")), String::new(), [0; 3]);
    for (name, errors, skipped) in
        exercises.chain([("outside exercises".to_owned(), other_errors, None)])
    {
        let (kind, body) = match (errors.first(), skipped) {
            (Some(first), _) => {
                let all: Vec<_> = errors
                    .iter()
                    .map(|error| {
                        format!("line {}: {}", lines.line(error.span.start), in_full(error))
                    })
                    .collect();
                (
                    1,
                    format!(
                        "<failure type=\"{}\" message=\"{}\">{}</failure>",
                        first.code.name(),
                        escape(&first.message),
                        escape(&all.join("\n"))
                    ),
                )
            }
            (None, Some(why)) => (2, format!("<skipped message=\"{why}\"/>")),
            (None, None) => (0, String::new()),
        };
        counts[kind] += 1;
        let _ = writeln!(
            cases,
            "    <testcase classname=\"{path}\" name=\"{}\"{file}>{body}</testcase>",
            escape(&name)
        );
    }
    let [passed, failures, skipped] = counts;
    let tests = passed + failures + skipped;
    format!(
        "  <testsuite name=\"{path}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\" skipped=\"{skipped}\">\n{cases}  </testsuite>\n"
    )
}

pub fn junit_document(suites: &[String]) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n{}</testsuites>\n",
        suites.concat()
    )
}

fn in_full(diagnostic: &Diagnostic) -> String {
    [vec![diagnostic.message.clone()], details(diagnostic)].concat().join("\n")
}
