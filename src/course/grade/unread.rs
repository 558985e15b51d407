//! Listing work that could not be judged as it was meant, so that it never earns 0 in silence.
//! What is found here goes into a row's details and not its answer, on which the row's key rests.

use std::collections::HashSet;

use super::attempts::{Attempt, Attempts};
use super::paper::{Flag, Mark};
use crate::course::handout::Variant;
use crate::course::master::{Exercise, Master};
use crate::diagnostic::{Lines, Severity, Span};
use crate::eval::{Audience, Judgement, Notebook, Solver, Verdict};
use crate::syntax::parse_work;
use crate::syntax::tree::Work;
use crate::wording::clipped;

/// So many characters of a student's text go into one detail.
const QUOTE_WIDTH: usize = 4000;

fn quote(lines: &Lines, spans: impl IntoIterator<Item = Span>) -> String {
    let pieces: Vec<_> = spans.into_iter().map(|span| lines.text()[span.range()].trim()).collect();
    clipped(&pieces.join("\n"), QUOTE_WIDTH)
}

/// The verdict on the part of some work that can be read.
fn readable_verdict(variant: Variant, exercise: &Exercise, work: &Work) -> Option<Verdict> {
    let Variant { analysis, solver, .. } = variant;
    let part = analysis.question(exercise.task)?.readable_part(work);
    Some(analysis.judge(exercise.task, &part, Audience::Grader, solver).ok()?.verdict)
}

/// Completes "it would …".
fn earning(exercise: &Exercise, verdict: Verdict) -> String {
    match verdict {
        Verdict::Review => "need a person".into(),
        _ => format!("earn {} of {}", exercise.points_for(verdict), exercise.points),
    }
}

/// Lists an exercise whose work the judge could not read.
pub fn list_unread_work(
    mark: &mut Mark,
    variant: Variant,
    exercise: &Exercise,
    (work, judgement): (&Work, &Judgement),
    lines: &Lines,
) {
    let diagnostics = || judgement.diagnostics.iter();
    let doubt = work.grids().find_map(|grid| grid.doubt.as_deref());
    let cause = doubt.or_else(|| diagnostics().find(|it| it.severity == Severity::Error));
    let cause = cause.map(|it| format!("line {}: {}; ", lines.line(it.span.start), it.message));
    let verdict = readable_verdict(variant, exercise, work).unwrap_or(Verdict::Review);
    let detail = format!("the part that puz can read would {}", earning(exercise, verdict));
    mark.list(Flag::UnreadWork, cause.unwrap_or_default() + &detail);
}

/// Lists an exercise whose answer has lost characters, or goes on below its braces.
pub fn list_unread_text(mark: &mut Mark, attempt: &Attempt, lines: &Lines) {
    if mark.verdict != Verdict::Correct && mark.answer.contains(char::REPLACEMENT_CHARACTER) {
        mark.list(
            Flag::UnreadWork,
            "some of its characters were lost, since the file is not UTF-8".into(),
        );
    }
    if let Some(first) = attempt.afterwords.first() {
        let words = quote(lines, attempt.afterwords.iter().copied());
        let line = lines.line(first.start);
        mark.list(
            Flag::UnreadWork,
            format!("the explanation may go on after its `}}`, on line {line}:\n{words}"),
        );
    }
}

/// A student's own work in the braces of worked examples.
pub struct ExampleAnswers<'a> {
    notebook: &'a Notebook,
    /// Each example's work, the items in it that are new, and the index of the next exercise.
    changed: Vec<(&'a Work, Vec<Span>, usize)>,
}

impl<'a> ExampleAnswers<'a> {
    /// `masters` are those from which the handout may have been made.
    pub fn find<'m>(
        masters: impl IntoIterator<Item = &'m Master>,
        notebook: &'a Notebook,
        attempts: &Attempts,
    ) -> Self {
        let squashed = |text: &str| text.split_whitespace().collect::<String>();
        let mut handed_out = Vec::new();
        for master in masters.into_iter().filter(|_| !attempts.examples.is_empty()) {
            handed_out.extend(master.example_works().map(|work| {
                let items = work.items.iter().map(|it| squashed(&master.without_asides(it.span)));
                items.collect::<HashSet<_>>()
            }));
        }
        let changed = attempts.examples.iter().filter_map(|&(task, next)| {
            let work = notebook.tree.statements[task].work()?;
            let new_beside = |known: &HashSet<String>| {
                let spans = work.items.iter().map(|item| item.span);
                spans.filter(|it| !known.contains(&squashed(&notebook.text[it.range()]))).collect()
            };
            let each = handed_out.iter().map(new_beside).chain([new_beside(&HashSet::new())]);
            Some((work, each.min_by_key(Vec::len).filter(|new| !new.is_empty())?, next))
        });
        Self { notebook, changed: changed.collect() }
    }

    /// Lists each exercise that such work would earn more in, or else the one after the example.
    pub fn list(
        &self,
        marks: &mut [Mark],
        master: &Master,
        student: &str,
        solver: &Solver,
        lines: &Lines,
    ) {
        if self.changed.is_empty() {
            return;
        }
        let variant = Variant { master, analysis: &master.questions_for(student, solver), solver };
        for (work, new, next) in &self.changed {
            let verdict_in = |exercise: &Exercise| {
                let kind = master.task(exercise).kind.work_kind();
                let whole = parse_work(
                    &self.notebook.text,
                    work.braces,
                    kind,
                    variant.analysis.symbols_at(exercise.task),
                );
                let mut own = whole.clone();
                own.items.retain(|item| {
                    let next = new.get(new.partition_point(|span| span.end < item.span.end));
                    next.is_some_and(|span| span.touches(item.span.end))
                });
                let verdicts = [whole, own].map(|it| readable_verdict(variant, exercise, &it));
                verdicts.into_iter().flatten().max_by_key(|&it| exercise.points_for(it))
            };
            let open = (0..marks.len()).filter(|&number| marks[number].verdict != Verdict::Correct);
            let tried: Vec<_> =
                open.filter_map(|it| Some((it, verdict_in(&master.exercises[it])?))).collect();
            let gains = |&(number, verdict): &(usize, Verdict)| {
                master.exercises[number].points_for(verdict) > marks[number].automatic
            };
            let mut listed: Vec<_> = tried.iter().copied().filter(gains).collect();
            if listed.is_empty() {
                listed.extend(tried.iter().find(|it| it.0 == *next.min(&(marks.len() - 1))));
            }
            for (number, verdict) in listed {
                let detail = format!(
                    "the braces of an example hold new work on line {}, which here would {}:\n{}",
                    lines.line(new[0].start),
                    earning(&master.exercises[number], verdict),
                    quote(lines, new.iter().copied())
                );
                marks[number].list(Flag::UnreadWork, detail);
            }
        }
    }
}
