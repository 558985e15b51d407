//! What the judge decides, and for whom.

use crate::diagnostic::{Diagnostic, Severity};
use crate::eval::failure::{Attempt, Failure};

/// The judgement on the work in a task's braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal, or the claim or answer is right.
    Correct,
    /// It is right in the end, but falls short of `optimal` or `justify`.
    Partial,
    /// It ends elsewhere, is false, or cannot be read.
    Wrong,
    /// The braces hold no work.
    Unanswered,
    /// A person must mark it.
    Review,
}

impl Verdict {
    /// The word for it in messages and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Partial => "partial",
            Self::Wrong => "wrong",
            Self::Unanswered => "unanswered",
            Self::Review => "review",
        }
    }
}

/// Who will read the judgement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Is told everything.
    Author,
    /// Is not told the shortest length, nor whether a guess at true or false is right.
    Student,
    /// Gets the real verdict, with messages that are fit to hand to a student, and no hints.
    Grader,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The presses or row operations, where the work is steps that could be carried out.
    pub count: Option<u128>,
    /// In the order of the work, with those about the work as a whole last.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the fault may be one of notation, so that a person should read the work.
    pub unread: bool,
}

impl Judgement {
    pub(super) fn new(verdict: Verdict, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { verdict, count: None, diagnostics: diagnostics.into_iter().collect(), unread: false }
    }

    pub(super) fn wrong(error: Diagnostic) -> Self {
        Self::new(Verdict::Wrong, [error])
    }

    /// Wrong as it is read, though it may be right as it was meant.
    pub(super) fn unread(error: Diagnostic) -> Self {
        Self { unread: true, ..Self::wrong(error) }
    }

    /// The tool could not decide, so nobody is marked wrong for it.
    pub(super) fn undecided(failure: Failure) -> Attempt<Self> {
        match failure {
            Failure::Error(error) => Ok(Self::new(Verdict::Review, [*error])),
            waiting => Err(waiting),
        }
    }

    /// Work that is right in the end is `partial` if any error was found on the way.
    pub(super) fn right_in_the_end(diagnostics: Vec<Diagnostic>) -> Self {
        let flawed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        Self::new(if flawed { Verdict::Partial } else { Verdict::Correct }, diagnostics)
    }
}
