//! Marking against a master that was corrected after it was handed out.

use std::cmp::Reverse;
use std::mem;

use anyhow::{Result, ensure};

use super::grader::Assessment;
use super::paper::{Flag, Mark};
use crate::course::master::Master;
use crate::eval::{Verdict, student_id};

/// The master as the students got it, but with the points of the corrected one.
pub struct HandedOut {
    pub master: Master,
    /// For each exercise of the corrected master, the index of the one with its id in this one.
    numbers: Vec<Option<usize>>,
}

impl HandedOut {
    pub fn new(mut master: Master, corrected: &Master) -> Result<Self> {
        ensure!(
            student_id(&master.assignment) == student_id(&corrected.assignment),
            "it is for `{}`, not `{}`",
            master.assignment,
            corrected.assignment
        );
        let mut numbers = Vec::new();
        for exercise in &corrected.exercises {
            let number = master.exercises.iter().position(|old| old.id == exercise.id);
            if let Some(number) = number {
                master.exercises[number].points = exercise.points.clone();
            }
            numbers.push(number);
        }
        Ok(Self { master, numbers })
    }

    /// Gives each exercise the better of its two marks. A question differs only if it is neither
    /// master's, since some students may have been given the corrected one.
    pub(super) fn merge<'a>(
        &self,
        corrected: &Master,
        mut old: Assessment<'a>,
        new: &mut Assessment<'a>,
    ) {
        new.attempts.orphans.retain(|span| old.attempts.orphans.contains(span));
        for (number, old_number) in self.numbers.iter().enumerate() {
            let (mark, attempt) = (&mut new.marks[number], &mut new.attempts.by_exercise[number]);
            let Some(old_number) = *old_number else {
                if !mem::replace(&mut attempt.present, true) {
                    let message = "this exercise was not in the handout, so a person will mark it";
                    *mark =
                        Mark::new(&corrected.exercises[number], Verdict::Review, message.into());
                    mark.reasons.push(Verdict::Review.name());
                    mark.details.push(message.into());
                }
                continue;
            };
            let (old_mark, old_diff) = (&mut old.marks[old_number], old.diffs[old_number].take());
            let concealed = mark.concealed || old_mark.concealed;
            let mut other = "as it was handed out";
            if merit(old_mark, old_diff.is_none()) > merit(mark, new.diffs[number].is_none()) {
                other = "as you corrected it";
                mem::swap(mark, old_mark);
                mem::swap(attempt, &mut old.attempts.by_exercise[old_number]);
            }
            // The student may have answered either question.
            if matches!(mark.verdict, Verdict::Wrong | Verdict::Partial)
                && old_mark.reasons.contains(&Flag::UnreadWork.name())
            {
                old_mark.details.retain(|detail| !mark.details.contains(detail));
                for detail in &old_mark.details {
                    mark.list(Flag::UnreadWork, format!("for the question {other}, {detail}"));
                }
            }
            mark.concealed = concealed;
            new.diffs[number] = new.diffs[number].take().and(old_diff);
        }
    }
}

/// Of two equal verdicts, the one on the question that the student saw has the right feedback.
fn merit(mark: &Mark, question_fits: bool) -> impl Ord + use<> {
    let worth = match mark.verdict {
        Verdict::Unanswered | Verdict::Wrong => 0,
        Verdict::Partial => 1,
        // A person may yet give it all the points.
        Verdict::Review => 2,
        Verdict::Correct => 3,
    };
    (worth, question_fits, Reverse(mark.reasons.len()))
}
