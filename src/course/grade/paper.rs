//! One submission's marks.

use std::collections::BTreeMap;

use crate::course::master::Exercise;
use crate::course::points::{Percentage, Points};
use crate::diagnostic::Diagnostic;
use crate::eval::Verdict;
use crate::syntax::tree::Work;

/// Something about a submission that the instructor should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flag {
    Missing,
    Unreadable,
    WrongAssignment,
    MasterFault,
    StudentMismatch,
    UnknownGroup,
    DuplicateStudent,
    NoStudent,
    UnknownStudent,
    QuestionDiffers,
    MissingExercise,
    DuplicateExercise,
    StrayWork,
    UnreadWork,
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
            Self::UnknownGroup => "unknown-group",
            Self::DuplicateStudent => "duplicate-student",
            Self::NoStudent => "no-student",
            Self::UnknownStudent => "unknown-student",
            Self::QuestionDiffers => "question-differs",
            Self::MissingExercise => "missing-exercise",
            Self::DuplicateExercise => "duplicate-exercise",
            Self::StrayWork => "stray-work",
            Self::UnreadWork => "unread-work",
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
    /// The flag for which whatever it earns is held back.
    pub held_for: Option<Flag>,
    /// The share of its exercises' points that it loses for being late.
    pub late_penalty: Option<Percentage>,
    pub adjustments: Vec<Adjustment>,
    /// The errors that the master has for this student.
    pub faults: Vec<Diagnostic>,
    pub group: Option<Group>,
    /// Whether Moodle hid its sender's name, so that anyone's `student` line would pass.
    pub is_anonymous: bool,
    /// The number that Moodle gave for that name, if the roster does not have it.
    pub participant: Option<String>,
    pub unchecked: Option<Unchecked>,
}

/// The students who handed a file in together.
#[derive(Clone)]
pub struct Group {
    pub name: String,
    /// The members who have yet to get their copy of the paper.
    pub others: Vec<String>,
}

/// Why a file's `student` line could not be compared with its sender.
#[derive(Clone, Copy, PartialEq)]
pub enum Unchecked {
    NoRoster,
    NotOnRoster,
    NoSender,
}

/// Points that a person adds to a total, or takes from it.
#[derive(Clone)]
pub struct Adjustment {
    pub points: Points,
    pub comment: String,
}

#[derive(Clone)]
pub struct Mark {
    pub verdict: Verdict,
    pub max_points: Points,
    /// What the verdict earns, or what a person has set for everyone.
    pub automatic: Points,
    pub set_for_everyone: bool,
    /// Whether it does not count until a person has looked, since the file may be another's.
    pub held: bool,
    pub by_hand: Option<Points>,
    pub comment: String,
    pub message: String,
    /// What the student wrote for it.
    pub answer: String,
    /// The work, if it may be compared with a classmate's.
    pub work: Option<Work>,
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
            automatic: exercise.points_for(verdict),
            set_for_everyone: false,
            held: false,
            by_hand: None,
            comment: String::new(),
            message,
            answer: String::new(),
            work: None,
            reasons: Vec::new(),
            details: Vec::new(),
            feedback: String::new(),
            concealed: false,
        }
    }

    /// Lists it for review.
    pub(super) fn list(&mut self, reason: Flag, detail: String) {
        if !self.reasons.contains(&reason.name()) {
            self.reasons.push(reason.name());
        }
        self.details.push(detail);
    }

    pub fn points(&self) -> Points {
        match &self.by_hand {
            Some(points) => points.clone(),
            None if self.held => Points::default(),
            None => self.automatic.clone(),
        }
    }

    /// Whether its points are a person's.
    pub fn is_reviewed(&self) -> bool {
        self.by_hand.is_some() || self.set_for_everyone && !self.held
    }

    pub fn awaits_review(&self) -> bool {
        !self.is_reviewed() && (self.held || self.verdict == Verdict::Review)
    }

    /// Whether it is listed for review, and nobody has entered its points.
    pub fn is_open(&self) -> bool {
        !self.is_reviewed() && !self.reasons.is_empty()
    }

    pub fn pending(&self) -> Points {
        match self.verdict {
            _ if !self.awaits_review() => Points::default(),
            Verdict::Review if !self.set_for_everyone => self.max_points.clone(),
            _ => self.automatic.clone(),
        }
    }

    pub fn is_passed(&self) -> bool {
        match self.is_reviewed() {
            true => self.points() == self.max_points,
            false => self.verdict == Verdict::Correct && !self.held,
        }
    }

    /// Whether points are lost, whatever a review that is still to come decides.
    pub fn is_missed(&self) -> bool {
        self.points().max(self.pending()) < self.max_points
    }
}

impl Paper {
    /// The total so far.
    pub fn points(&self) -> Points {
        // A bonus waits with the rest while the file may be another's.
        let waits = |points: &Points| *points > Points::default() && self.is_held();
        let adjustments = self.adjustments.iter().map(|it| it.points.clone());
        self.total(self.earned(), adjustments.filter(|points| !waits(points)).sum())
    }

    /// How much the total would rise if all that awaits review were granted.
    pub fn pending(&self) -> Points {
        let pending: Points = self.marks.iter().map(Mark::pending).sum();
        self.total(self.earned() + pending, self.adjustment()) - self.points()
    }

    fn earned(&self) -> Points {
        self.marks.iter().map(Mark::points).sum()
    }

    fn total(&self, earned: Points, adjustment: Points) -> Points {
        let penalty = self.penalty_on(&earned);
        (earned - penalty + adjustment).max(Points::default())
    }

    fn penalty_on(&self, earned: &Points) -> Points {
        self.late_penalty.as_ref().map(|share| share.of(earned)).unwrap_or_default()
    }

    /// The points that it has lost for being late.
    pub fn penalty(&self) -> Points {
        self.penalty_on(&self.earned())
    }

    pub fn adjustment(&self) -> Points {
        self.adjustments.iter().map(|it| it.points.clone()).sum()
    }

    /// Makes all that it earns wait for a person, for the reason that one of its flags gives.
    pub fn hold(&mut self, flag: Flag) {
        self.held_for = Some(flag);
        for mark in self.marks.iter_mut().filter(|mark| !mark.held) {
            if mark.awaits_review() || !mark.automatic.is_zero() {
                mark.held = true;
                mark.list(flag, self.flags[&flag].clone());
            }
        }
    }

    /// Gives an exercise the points that everyone gets. That does not settle whose file it is.
    pub fn set_for_everyone(&mut self, number: usize, points: Points) {
        let mark = &mut self.marks[number];
        (mark.automatic, mark.set_for_everyone) = (points, true);
        if let Some(flag) = self.held_for {
            self.hold(flag);
        }
    }

    pub fn participant_name(&self) -> Option<String> {
        self.participant.as_ref().map(|number| format!("participant {number}"))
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
