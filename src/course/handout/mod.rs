//! A student's file, made from the master.

mod audit;
mod key;
mod lookup;
mod page;
mod statement;
mod variety;

pub use audit::{class_warnings, leaks, master_warnings};
pub(super) use key::answer_lines;
pub use page::Page;
pub(super) use statement::Variant;

use super::master::{Master, errors_among};
use crate::diagnostic::{Code, Diagnostic, Lines, Span};
use crate::eval::{Attempt, Detail, Failure, Notebook, Options, Outcome, Solver, analyze};
use crate::render::disclosure::Form;
use crate::syntax::print;
use crate::syntax::tree::{Assist, StatementKind};
use audit::Finding;
use variety::AnswerId;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub student: &'a str,
    pub assist: Assist,
    /// Whether the answers are filled in.
    pub key: bool,
}

pub struct Handout {
    pub student: String,
    pub text: String,
    /// What is notable about its exercises, each given by its index.
    findings: Vec<(usize, Finding)>,
    /// One for each exercise.
    answers: Vec<Option<AnswerId>>,
}

/// Fails with the errors that the master has for this student.
pub fn make(
    master: &Master,
    request: Request,
    solver: &Solver,
) -> Result<Handout, Vec<Diagnostic>> {
    let analysis = master.run_for(request.student, solver);
    if analysis.has_errors() {
        return Err(errors_among(&analysis.diagnostics));
    }
    let variant = Variant { master, analysis: &analysis, solver };
    let text = write(variant, request).map_err(|failure| match failure {
        Failure::Error(error) => vec![*error],
        Failure::Skipped | Failure::Pending => unreachable!("these follow an error, or a hurry"),
    })?;
    let notebook = Notebook::parse(text.as_str());
    read_back(&notebook, solver)?;
    let findings = audit::findings(variant, request.key.then_some(&*notebook));
    let answers = master.exercises.iter().map(|it| variety::answer_id(variant, it)).collect();
    Ok(Handout { student: request.student.to_owned(), text, findings, answers })
}

fn write(variant: Variant, request: Request) -> Attempt<String> {
    let master = variant.master;
    let level = request.assist.name();
    let mut text = format!(
        "assignment {}\nstudent {}\nassist {level}\n",
        print::quoted(&master.assignment),
        print::quoted(request.student)
    );
    let lines = Lines::new(&master.notebook.text);
    let (mut last_line, mut wants_gap) = (0, true);
    for (index, statement) in master.statements().iter().enumerate() {
        wants_gap |= lines.line(statement.span.start) > last_line + 1;
        last_line = lines.line(statement.stored.as_ref().map_or(statement.span, |it| it.span).end);
        if master.plan().keeps(index) && !matches!(statement.kind, StatementKind::Check(_)) {
            text += if std::mem::take(&mut wants_gap) { "\n" } else { "" };
            text += &whole_statement(variant, index, request)?;
            text += "\n";
        }
    }
    Ok(text)
}

/// With its braces or its result.
fn whole_statement(variant: Variant, index: usize, request: Request) -> Attempt<String> {
    let Variant { master, analysis, .. } = variant;
    let statement = &master.statements()[index];
    let code = variant.code(master.plan(), index, request.assist)?;
    Ok(match &statement.kind {
        StatementKind::Task(_) if analysis.exercise_id(index).is_some() => {
            let work = if request.key { answer_lines(variant, index) } else { Vec::new() };
            let lines: Vec<_> =
                work.iter().map(|line| format!("  {line}").trim_end().to_owned()).collect();
            let hidden = analysis
                .question(index)
                .filter(|_| master.plan().hides_question(index, request.assist));
            let kind = hidden.and_then(|question| question.about_space());
            let kind = kind.map(|(wanted, _)| format!("> {}\n", wanted.request()));
            format!("{}{code} {{\n{}\n}}", kind.unwrap_or_default(), lines.join("\n"))
        }
        StatementKind::Task(task) if let Some(work) = &task.work => {
            format!("{code} {}", master.without_asides(work.braces.span))
        }
        _ => {
            let (outcome, forms) = (&analysis.evaluated[index].outcome, master.plan().forms(index));
            let result = outcome.iter().flat_map(|outcome| whole_lines(outcome, forms));
            result.fold(code, |text, line| text + format!("\n=> {line}").trim_end())
        }
    })
}

/// A student cannot have the tool work out what a summary would leave out.
fn whole_lines(outcome: &Outcome, forms: &[Form]) -> Vec<String> {
    match outcome {
        Outcome::Show(values) => {
            let shown = values.iter().zip(forms).filter(|&(_, &form)| form != Form::Withheld);
            let values: Vec<_> = shown.map(|(value, _)| value.clone()).collect();
            if values.iter().any(|value| value.lines(Detail::Readable)[0].starts_with('#')) {
                values.iter().flat_map(|value| value.lines(Detail::Whole)).collect()
            } else {
                Outcome::Show(values).lines()
            }
        }
        Outcome::Answer(answer) => answer.lines(Detail::Whole),
        _ => outcome.lines(),
    }
}

/// Values take more room written out, so a handout can break a limit that its master keeps.
fn read_back(handout: &std::sync::Arc<Notebook>, solver: &Solver) -> Result<(), Vec<Diagnostic>> {
    let options = Options { student: None, assist: Some(Assist::Check), questions_only: true };
    match errors_among(&analyze(handout, &options, solver).diagnostics).first() {
        None => Ok(()),
        Some(error) => {
            let message = format!("the handout could not be read back: {}", error.message);
            let hint = (error.code == Code::LimitExceeded).then(|| "use smaller values".into());
            Err(vec![Diagnostic { hint, ..Diagnostic::new(error.code, Span::at(0), message) }])
        }
    }
}
