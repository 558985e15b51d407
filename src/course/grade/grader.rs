//! Marking one submission.

use super::attempts::{self, Attempt, Attempts};
use super::candidates::{Candidate, candidates};
use super::correction::HandedOut;
use super::differences::Comparer;
use super::identity::identify;
use super::oddities::{add_answer, raise_flags};
use super::origin::{Origin, Uploader};
use super::paper::{Flag, Mark, Paper};
use super::submission::Submission;
use super::text_box;
use super::unread::{ExampleAnswers, list_unread_text, list_unread_work};
use crate::course::handout::{Variant, answer_lines};
use crate::course::master::{Exercise, Master, errors_among, no_work};
use crate::course::sheets::Roster;
use crate::diagnostic::{Diagnostic, Lines, Severity, Span};
use crate::eval::{Audience, Failure, Judgement, Question, Solver, Value, Verdict, student_id};
use crate::render::diagnostics::Painter;
use crate::syntax::tree::{Assist, Work};
use crate::wording::{brief, counted};

/// How much is written for the student under each exercise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feedback {
    None,
    Mistakes,
    Solutions,
}

pub struct Grader<'a> {
    pub master: &'a Master,
    /// The master as it was handed out, if it has been corrected since.
    pub handed_out: Option<&'a HandedOut>,
    pub solver: &'a Solver,
    pub roster: Option<&'a Roster>,
    /// Who handed the files in, if Gradescope says.
    pub uploaders: &'a [Uploader],
    /// The level of the handouts. It changes no mark.
    pub assist: Assist,
    pub feedback: Feedback,
}

/// What one master makes of a submission. Each list has an entry for each of its exercises.
pub(super) struct Assessment<'a> {
    pub attempts: Attempts<'a>,
    pub marks: Vec<Mark>,
    /// How each question differs from the handout's, if it does.
    pub diffs: Vec<Option<String>>,
    faults: Vec<Diagnostic>,
}

impl Grader<'_> {
    /// `content` is the file's bytes, or why they could not be had.
    pub fn grade(&self, origin: &Origin, content: Result<Vec<u8>, String>) -> Paper {
        let name = origin.parts.last().map_or("", String::as_str);
        // A browser may add `.html` to a notebook, which starts with no tag.
        let is_html =
            |bytes: &[u8]| name.ends_with(".html") && bytes.trim_ascii_start().starts_with(b"<");
        let content =
            content.map(|bytes| if is_html(&bytes) { text_box::text_of(&bytes) } else { bytes });
        let submission = content.and_then(|bytes| Submission::read(&bytes));
        let line = submission.as_ref().ok().and_then(|it| it.student.as_deref());
        let identity = identify(origin, line, self.roster, self.uploaders);
        let mut candidates = candidates(&identity, origin, self.roster).into_iter();
        let Candidate { paper, is_sure } = candidates.next().expect("there is a candidate");
        let submission = match &submission {
            Ok(submission) => submission,
            Err(why) => return ungraded(self.master, paper, Flag::Unreadable, why.clone()),
        };
        if let Some(other) = &submission.assignment
            && student_id(other) != student_id(&self.master.assignment)
        {
            let why =
                format!("this file is for `{}`, not `{}`", brief(other), self.master.assignment);
            return ungraded(self.master, paper, Flag::WrongAssignment, why);
        }
        // The first candidate whose questions the file has counts, or else the first of all.
        let mut paper = self.mark(submission, paper, name);
        if paper.has(Flag::QuestionDiffers) && self.is_random() {
            let mut others = candidates.map(|other| self.mark(submission, other.paper, name));
            paper = others.find(|other| !other.has(Flag::QuestionDiffers)).unwrap_or(paper);
        }
        if line.is_none_or(str::is_empty) {
            paper.flags.insert(Flag::NoStudent, "it has no `student` line with an id".into());
        }
        self.hold_if_in_doubt(&mut paper, !is_sure);
        paper
    }

    fn is_random(&self) -> bool {
        self.master.is_random() || self.handed_out.is_some_and(|old| old.master.is_random())
    }

    fn hold_if_in_doubt(&self, paper: &mut Paper, variant_in_doubt: bool) {
        let values_unknown =
            variant_in_doubt && self.is_random() && paper.has(Flag::QuestionDiffers);
        let flag = match paper.has(Flag::StudentMismatch) {
            true => Flag::StudentMismatch,
            false if paper.has(Flag::UnknownGroup) => Flag::UnknownGroup,
            false if values_unknown && paper.has(Flag::NoStudent) => Flag::NoStudent,
            false if values_unknown => Flag::QuestionDiffers,
            false => return,
        };
        for mark in &mut paper.marks {
            // Work that was judged by someone else's values may well be right.
            let was_judged = matches!(mark.verdict, Verdict::Wrong | Verdict::Partial);
            if values_unknown && was_judged {
                (mark.verdict, mark.automatic) = (Verdict::Review, Default::default());
                mark.message = "it is not known whose random values this file has".into();
                mark.feedback.clear();
            }
        }
        paper.hold(flag);
    }

    /// Fills in a paper's marks, by the random values of its variant.
    fn mark(&self, submission: &Submission, mut paper: Paper, file_name: &str) -> Paper {
        let lines = Lines::new(&submission.notebook.text);
        let painter = Painter { path: file_name, lines: &lines, colour: false };
        let assess = |master| self.assess(master, submission, &paper.variant, &painter);
        let mut assessment = assess(self.master);
        if let Some(old) = self.handed_out {
            old.merge(self.master, assess(&old.master), &mut assessment);
        }
        let Assessment { attempts, mut marks, diffs, faults } = assessment;
        let masters = [self.master].into_iter().chain(self.handed_out.map(|old| &old.master));
        ExampleAnswers::find(masters, &submission.notebook, &attempts).list(
            &mut marks,
            self.master,
            &paper.variant,
            self.solver,
            &lines,
        );
        for (mark, diff) in marks.iter_mut().zip(diffs) {
            if let Some(diff) = diff {
                mark.list(Flag::QuestionDiffers, diff);
            }
        }
        (paper.marks, paper.faults) = (marks, faults);
        raise_flags(&mut paper, self.master, &attempts, &lines);
        paper
    }

    fn assess<'s>(
        &self,
        master: &Master,
        submission: &'s Submission,
        student: &str,
        painter: &Painter,
    ) -> Assessment<'s> {
        let analysis = master.questions_for(student, self.solver);
        let variant = Variant { master, analysis: &analysis, solver: self.solver };
        let mut comparer = Comparer::new(variant, submission);
        let attempts = attempts::find(master, &submission.notebook, &mut comparer);
        let mut faults = errors_among(&analysis.diagnostics);
        let (mut marks, mut diffs) = (Vec::new(), Vec::new());
        for (number, exercise) in master.exercises.iter().enumerate() {
            let attempt = &attempts.by_exercise[number];
            let mut mark = self.judge(variant, exercise, attempt, painter, &mut faults);
            add_answer(&mut mark, &attempts, number, painter.lines);
            list_unread_text(&mut mark, attempt, painter.lines);
            marks.push(mark);
            let differs = !attempt.differences.is_empty();
            diffs.push(differs.then(|| comparer.diff(&attempt.differences)));
        }
        Assessment { attempts, marks, diffs, faults }
    }

    fn judge(
        &self,
        variant: Variant,
        exercise: &Exercise,
        attempt: &Attempt,
        painter: &Painter,
        faults: &mut Vec<Diagnostic>,
    ) -> Mark {
        let question = variant.analysis.question(exercise.task);
        let judge = |work: &Work| {
            variant.analysis.judge(exercise.task, work, Audience::Grader, self.solver)
        };
        let judged = match &attempt.work {
            Some(work) => Some(judge(work)),
            // A board that starts at its goal needs no work.
            None => attempt.present.then(|| judge(&no_work(Span::at(0)))),
        };
        let mut mark = match judged {
            None => {
                Mark::new(exercise, Verdict::Unanswered, "this exercise is not in the file".into())
            }
            Some(Ok(judgement)) => {
                let mut mark = self.judged(exercise, question, &judgement, painter);
                if let Some(work) = attempt.work.as_deref().filter(|_| judgement.unread) {
                    list_unread_work(
                        &mut mark,
                        variant,
                        exercise,
                        (work, &judgement),
                        painter.lines,
                    );
                }
                mark
            }
            Some(Err(failure)) => {
                if let Failure::Error(error) = failure {
                    faults.push(*error);
                }
                let message = "the question has a fault, so a person will mark it";
                let mark = Mark::new(exercise, Verdict::Review, message.into());
                Mark { reasons: vec![Flag::MasterFault.name()], ..mark }
            }
        };
        if mark.verdict != Verdict::Correct || matches!(question, Some(Question::FindWhere { .. }))
        {
            mark.work = attempt.work.as_deref().cloned();
        }
        let is_true_or_false = matches!(question, Some(Question::Find(Ok(Value::Truth(_)))));
        mark.concealed = variant.master.plan().hides_question(exercise.task, self.assist)
            || self.assist == Assist::None
            || self.assist == Assist::Check && is_true_or_false;
        if self.feedback == Feedback::Solutions && mark.verdict != Verdict::Correct {
            let lines = answer_lines(variant, exercise.task);
            let is_own =
                !question.is_some_and(Question::is_only_judged) || !variant.master.is_random();
            if !lines.is_empty() && is_own {
                mark.feedback += &format!("a right answer:\n  {}\n", lines.join("\n  "));
            }
        }
        mark
    }

    fn judged(
        &self,
        exercise: &Exercise,
        question: Option<&Question>,
        Judgement { verdict, count, diagnostics, .. }: &Judgement,
        painter: &Painter,
    ) -> Mark {
        let error = diagnostics.iter().position(|it| it.severity == Severity::Error);
        let steps = count.zip(question).map(|(count, it)| counted(count, it.step_noun()));
        let message = match (verdict, error) {
            (_, Some(error)) => diagnostics[error].message.clone(),
            (Verdict::Unanswered, _) => "there is no answer in the braces".into(),
            (Verdict::Review, _) => "a person marks this answer".into(),
            _ => steps.map_or("this is right".into(), |steps| format!("done in {steps}")),
        };
        let mut mark = Mark::new(exercise, *verdict, message);
        if *verdict == Verdict::Review {
            mark.reasons.push(verdict.name());
            mark.details.extend(diagnostics.first().map(|reason| reason.message.clone()));
        } else if self.feedback > Feedback::None && *verdict != Verdict::Unanswered {
            // The first slip, and what cost the points if that is another.
            let shown = diagnostics
                .iter()
                .take(1)
                .chain(error.filter(|&it| it > 0).map(|it| &diagnostics[it]));
            mark.feedback = shown.map(|diagnostic| painter.draw(diagnostic)).collect();
        }
        mark
    }
}

/// A paper with every exercise unanswered, for this reason.
pub(super) fn ungraded(master: &Master, mut paper: Paper, flag: Flag, why: String) -> Paper {
    let mark = |exercise| Mark::new(exercise, Verdict::Unanswered, why.clone());
    paper.marks = master.exercises.iter().map(mark).collect();
    paper.flags.insert(flag, why);
    paper
}
