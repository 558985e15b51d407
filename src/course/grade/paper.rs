//! One submission's marks.

use std::collections::BTreeMap;

use crate::course::master::Exercise;
use crate::course::points::Points;
use crate::diagnostic::Diagnostic;
use crate::eval::Verdict;

/// Something about a submission that the instructor should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flag {
    Missing,
    Unreadable,
    WrongAssignment,
    MasterFault,
    StudentMismatch,
    DuplicateStudent,
    NoStudent,
    UnknownStudent,
    QuestionDiffers,
    MissingExercise,
    DuplicateExercise,
    StrayWork,
    Late,
}

impl Flag {
    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
            Self::WrongAssignment => "wrong-assignment",
            Self::MasterFault => "master-fault",
            Self::StudentMismatch => "student-mismatch",
            Self::DuplicateStudent => "duplicate-student",
            Self::NoStudent => "no-student",
            Self::UnknownStudent => "unknown-student",
            Self::QuestionDiffers => "question-differs",
            Self::MissingExercise => "missing-exercise",
            Self::DuplicateExercise => "duplicate-exercise",
            Self::StrayWork => "stray-work",
            Self::Late => "late",
        }
    }
}

#[derive(Clone, Default)]
pub struct Paper {
    /// In lower case.
    pub student: String,
    /// Whose random values it was judged by.
    pub variant: String,
    /// What its `student` line says, in lower case.
    pub student_line: Option<String>,
    /// `None` for a student who handed nothing in.
    pub path: Option<String>,
    /// Each with a sentence that the student may read.
    pub flags: BTreeMap<Flag, String>,
    /// One for each exercise of the master.
    pub marks: Vec<Mark>,
    /// The errors that the master has for this student.
    pub faults: Vec<Diagnostic>,
    /// Whether Canvas, Moodle or Gradescope named a sender whom the roster does not know.
    pub unknown_sender: bool,
}

#[derive(Clone)]
pub struct Mark {
    pub verdict: Verdict,
    pub max_points: Points,
    /// What the verdict earns.
    pub automatic: Points,
    /// Whether it does not count until a person has looked, since the file may be another's.
    pub held: bool,
    pub by_hand: Option<Points>,
    pub comment: String,
    pub message: String,
    /// What the student wrote for it.
    pub answer: String,
    /// Why a person should look at it, if one should.
    pub reasons: Vec<&'static str>,
    /// What that person needs to know. It is not for the student.
    pub details: Vec<String>,
    /// Where the work went wrong, if feedback was asked for.
    pub feedback: String,
    /// Whether the handout could not tell the student this verdict.
    pub concealed: bool,
}

impl Mark {
    pub(super) fn new(exercise: &Exercise, verdict: Verdict, message: String) -> Self {
        Self {
            verdict,
            max_points: exercise.points.clone(),
            automatic: match verdict {
                Verdict::Correct => exercise.points.clone(),
                Verdict::Partial => exercise.points.half(),
                Verdict::Wrong | Verdict::Unanswered | Verdict::Review => Points::default(),
            },
            held: false,
            by_hand: None,
            comment: String::new(),
            message,
            answer: String::new(),
            reasons: Vec::new(),
            details: Vec::new(),
            feedback: String::new(),
            concealed: false,
        }
    }

    pub fn points(&self) -> Points {
        match &self.by_hand {
            Some(points) => points.clone(),
            None if self.held => Points::default(),
            None => self.automatic.clone(),
        }
    }

    pub fn awaits_review(&self) -> bool {
        self.by_hand.is_none() && (self.held || self.verdict == Verdict::Review)
    }

    /// Whether it is listed for review, and nobody has entered its points.
    pub fn is_open(&self) -> bool {
        self.by_hand.is_none() && !self.reasons.is_empty()
    }

    pub fn pending(&self) -> Points {
        match self.verdict {
            _ if !self.awaits_review() => Points::default(),
            Verdict::Review => self.max_points.clone(),
            _ => self.automatic.clone(),
        }
    }

    pub fn is_passed(&self) -> bool {
        match &self.by_hand {
            Some(points) => *points == self.max_points,
            None => self.verdict == Verdict::Correct && !self.held,
        }
    }

    /// Whether points are lost, whatever a review that is still to come decides.
    pub fn is_missed(&self) -> bool {
        self.points().max(self.pending()) < self.max_points
    }
}

impl Paper {
    pub fn points(&self) -> Points {
        self.marks.iter().map(Mark::points).sum()
    }

    /// The points that await review.
    pub fn pending(&self) -> Points {
        self.marks.iter().map(Mark::pending).sum()
    }

    /// Without the folders, which are the instructor's.
    pub fn file_name(&self) -> &str {
        self.path.iter().flat_map(|path| path.rsplit(['/', '\\'])).next().unwrap_or_default()
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains_key(&flag)
    }

    pub fn flag_names(&self) -> Vec<&'static str> {
        self.flags.keys().map(|flag| flag.name()).collect()
    }

    /// Whether it is a notebook for this assignment.
    pub fn is_graded(&self) -> bool {
        ![Flag::Missing, Flag::Unreadable, Flag::WrongAssignment].iter().any(|&it| self.has(it))
    }

    /// Whether its total is a mark, and not just the lack of one.
    pub fn has_mark(&self) -> bool {
        self.is_graded() || self.marks.iter().any(|mark| mark.by_hand.is_some())
    }

    /// Whether points wait for a person to say whose they are.
    pub fn is_held(&self) -> bool {
        self.marks.iter().any(|mark| mark.held && mark.awaits_review())
    }
}
