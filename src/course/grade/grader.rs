//! Marking one submission.

use super::attempts::{self, Attempt};
use super::differences::Comparer;
use super::identity::{Origin, Uploader, identify};
use super::oddities::{add_answer, raise_flags};
use super::paper::{Flag, Mark, Paper};
use super::submission::Submission;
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
    pub solver: &'a Solver,
    pub roster: Option<&'a Roster>,
    /// Who handed the files in, if Gradescope says.
    pub uploaders: &'a [Uploader],
    /// The level of the handouts. It changes no mark.
    pub assist: Assist,
    pub feedback: Feedback,
}

impl Grader<'_> {
    /// `content` is the file's bytes, or why they could not be had.
    pub fn grade(&self, origin: &Origin, content: Result<Vec<u8>, String>) -> Paper {
        let submission = content.and_then(|bytes| Submission::read(&bytes));
        let line = submission.as_ref().ok().and_then(|it| it.student.as_deref());
        let mut paper = identify(origin, line, self.roster, self.uploaders);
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
        let name = origin.parts.last().map_or("", String::as_str);
        // Whose random values it may hold. The empty id is that of the handout made for nobody.
        let variants = match line {
            Some(line) if line == paper.student || paper.has(Flag::StudentMismatch) => vec![line],
            Some(line) => vec![line, &paper.student],
            None => vec![&paper.student, ""],
        };
        let in_doubt = variants.len() > 1;
        let marked = self.mark_as_one_of(submission, &variants, name);
        if line.is_none_or(str::is_empty) {
            paper.flags.insert(Flag::NoStudent, "it has no `student` line with an id".into());
        }
        paper.flags.extend(marked.flags);
        paper =
            Paper { variant: marked.variant, marks: marked.marks, faults: marked.faults, ..paper };
        self.hold_if_in_doubt(&mut paper, in_doubt);
        paper
    }

    /// By the first variant whose questions the file has, or else by the first of all.
    fn mark_as_one_of(&self, submission: &Submission, variants: &[&str], name: &str) -> Paper {
        let mut papers = variants.iter().map(|variant| self.mark(submission, variant, name));
        let first = papers.next().expect("there is a variant");
        if !first.has(Flag::QuestionDiffers) {
            return first;
        }
        papers.find(|paper| !paper.has(Flag::QuestionDiffers)).unwrap_or(first)
    }

    fn hold_if_in_doubt(&self, paper: &mut Paper, variant_in_doubt: bool) {
        let values_unknown =
            variant_in_doubt && self.master.is_random() && paper.has(Flag::QuestionDiffers);
        let flag = match paper.has(Flag::StudentMismatch) {
            true => Flag::StudentMismatch,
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
            if mark.verdict == Verdict::Review || !mark.automatic.is_zero() {
                mark.held = true;
                if !mark.reasons.contains(&flag.name()) {
                    mark.reasons.push(flag.name());
                }
                mark.details.push(paper.flags[&flag].clone());
            }
        }
    }

    fn mark(&self, submission: &Submission, student: &str, file_name: &str) -> Paper {
        let Self { master, solver, .. } = *self;
        let analysis = master.questions_for(student, solver);
        let variant = Variant { master, analysis: &analysis, solver };
        let mut comparer = Comparer::new(variant, submission);
        let attempts = attempts::find(master, &submission.notebook, &mut comparer);
        let lines = Lines::new(&submission.notebook.text);
        let painter = Painter { path: file_name, lines: &lines, colour: false };
        let mut paper = Paper { variant: student.to_owned(), ..Paper::default() };
        paper.faults = errors_among(&analysis.diagnostics);
        for (number, exercise) in master.exercises.iter().enumerate() {
            let attempt = &attempts.by_exercise[number];
            let mut mark = self.judge(variant, exercise, attempt, &painter, &mut paper.faults);
            add_answer(&mut mark, &attempts, number, &lines);
            if !attempt.differences.is_empty() {
                mark.reasons.push(Flag::QuestionDiffers.name());
                mark.details.push(comparer.diff(&attempt.differences));
            }
            paper.marks.push(mark);
        }
        raise_flags(&mut paper, master, &attempts, &lines);
        paper
    }

    fn judge(
        &self,
        variant: Variant,
        exercise: &Exercise,
        attempt: &Attempt,
        painter: &Painter,
        faults: &mut Vec<Diagnostic>,
    ) -> Mark {
        let question = variant.analysis.evaluated[exercise.task].question.as_ref();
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
            Some(Ok(judgement)) => self.judged(exercise, question, &judgement, painter),
            Some(Err(failure)) => {
                if let Failure::Error(error) = failure {
                    faults.push(*error);
                }
                let message = "the question has a fault, so a person will mark it";
                let mark = Mark::new(exercise, Verdict::Review, message.into());
                Mark { reasons: vec![Flag::MasterFault.name()], ..mark }
            }
        };
        let is_true_or_false = matches!(question, Some(Question::Find(Ok(Value::Truth(_)))));
        mark.concealed = self.master.hides(exercise.task, self.assist)
            || self.assist == Assist::None
            || self.assist == Assist::Check && is_true_or_false;
        if self.feedback == Feedback::Solutions && mark.verdict != Verdict::Correct {
            let lines = answer_lines(variant, exercise.task);
            let is_own =
                !matches!(question, Some(Question::FindWhere { .. })) || !self.master.is_random();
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
        Judgement { verdict, count, diagnostics }: &Judgement,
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
            mark.details.extend(error.map(|error| diagnostics[error].message.clone()));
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
