//! All the papers together, and what only shows when they are.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::grader::ungraded;
use super::paper::{Flag, Paper, Unchecked};
use crate::course::master::Master;
use crate::course::points::Percentage;
use crate::course::sheets::Roster;
use crate::eval::student_id;
use crate::wording::{brief, counted};

pub struct Class<'a> {
    pub master: &'a Master,
    /// In order of student, and then of path.
    pub papers: Vec<Paper>,
}

impl<'a> Class<'a> {
    /// Everyone on the roster gets a paper.
    pub fn new(master: &'a Master, mut papers: Vec<Paper>, roster: Option<&Roster>) -> Self {
        hold_shared_handouts(&mut papers);
        copy_for_members(&mut papers);
        let present: HashSet<_> = papers.iter().map(|paper| paper.student.clone()).collect();
        let listed = roster.iter().flat_map(|it| &it.students).map(|it| student_id(&it.id));
        for student in listed.filter(|student| !present.contains(student)) {
            let paper = Paper { student, ..Paper::default() };
            papers.push(ungraded(master, paper, Flag::Missing, "nothing was handed in".into()));
        }
        papers.sort_by(|a, b| (&a.student, &a.path).cmp(&(&b.student, &b.path)));
        for own in papers.chunk_by_mut(|a, b| a.student == b.student).filter(|own| own.len() > 1) {
            let note = format!("there are {} files for this student", own.len());
            for paper in own {
                paper.flags.insert(Flag::DuplicateStudent, note.clone());
            }
        }
        Self { master, papers }
    }

    /// Returns a warning if no file is late.
    pub fn penalize_late(&mut self, penalty: &Percentage) -> Option<String> {
        let mut warning = Some(
            "no file is flagged `late`, so nobody has a penalty; only the names of Canvas's \
             downloads say who is late",
        );
        for paper in self.papers.iter_mut().filter(|paper| paper.has(Flag::Late)) {
            paper.late_penalty = Some(penalty.clone());
            warning = None;
        }
        warning.map(String::from)
    }

    pub fn by_student(&self) -> Vec<Vec<&Paper>> {
        let groups = self.papers.chunk_by(|a, b| a.student == b.student);
        groups.map(|own| own.iter().collect()).collect()
    }

    pub fn graded(&self) -> impl Iterator<Item = &Paper> {
        self.papers.iter().filter(|paper| paper.is_graded())
    }

    /// What casts doubt on many marks at once.
    pub fn warnings(&self) -> Vec<String> {
        let count = |flag| self.papers.iter().filter(|paper| paper.has(flag)).count();
        let (graded, differing) = (self.graded().count(), count(Flag::QuestionDiffers));
        let mut warnings = Vec::new();
        if differing > 1 && 2 * differing > graded {
            warnings.push(format!(
                "THE MASTER HAS CHANGED since the handouts were made, it seems: {differing} of \
                 {graded} files have other questions. If you corrected it, name the old one with \
                 --handed-out. Do not use these marks until you know why"
            ));
        }
        if count(Flag::WrongAssignment) > graded.max(1) {
            warnings
                .push("most files are for another assignment; is this the right master?".into());
        }
        for why in [Unchecked::NoRoster, Unchecked::NotOnRoster, Unchecked::NoSender] {
            let mut papers = self.papers.iter().filter(|paper| paper.unchecked == Some(why));
            let Some(first) = papers.next() else { continue };
            let files =
                format!("{}, such as {}", counted(1 + papers.count(), "file"), first.file_name());
            let cause = match why {
                Unchecked::NoRoster => {
                    format!("there is no --roster to check the sender of {files}")
                }
                Unchecked::NotOnRoster => format!("the roster does not know the sender of {files}"),
                Unchecked::NoSender => format!("no sender can be told from the path of {files}"),
            };
            let cure = match why {
                Unchecked::NoSender => "",
                _ => "; the course's own latest export is the best roster",
            };
            warnings.push(format!(
                "{cause}, so the `student` line decides, and a friend's or a group's file could go \
                 unnoticed{cure}"
            ));
        }
        warnings
    }
}

/// Every member of a group gets a paper with the group's marks.
fn copy_for_members(papers: &mut Vec<Paper>) {
    let mut copies = Vec::new();
    for paper in papers.iter_mut() {
        let others = paper.group.as_mut().map(|group| mem::take(&mut group.others));
        copies
            .extend(others.into_iter().flatten().map(|student| Paper { student, ..paper.clone() }));
    }
    papers.extend(copies);
}

/// Where names are hidden, a friend's file shows only when two senders hand in the same handout.
fn hold_shared_handouts(papers: &mut [Paper]) {
    let is_checked = |paper: &Paper| paper.is_anonymous && !paper.variant.is_empty();
    let sender = |paper: &Paper| match &paper.group {
        Some(group) => group.name.clone(),
        None => paper.participant_name().unwrap_or_else(|| paper.student.clone()),
    };
    let mut senders = HashMap::<_, HashSet<_>>::new();
    for paper in papers.iter().filter(|paper| is_checked(paper)) {
        senders.entry(paper.variant.clone()).or_default().insert(sender(paper));
    }
    for paper in papers.iter_mut().filter(|it| is_checked(it) && senders[&it.variant].len() > 1) {
        let note =
            format!("someone else also handed in the handout of `{}`", brief(&paper.variant));
        paper.flags.insert(Flag::StudentMismatch, note);
        paper.hold(Flag::StudentMismatch);
        if let Some(name) = paper.participant_name() {
            paper.student = name;
        }
    }
}
