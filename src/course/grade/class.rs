//! All the papers together, and what only shows when they are.

use std::collections::HashSet;

use super::grader::ungraded;
use super::paper::{Flag, Paper};
use crate::course::master::Master;
use crate::course::points::Percentage;
use crate::course::sheets::Roster;
use crate::eval::student_id;
use crate::wording::counted;

pub struct Class<'a> {
    pub master: &'a Master,
    /// In order of student, and then of path.
    pub papers: Vec<Paper>,
}

impl<'a> Class<'a> {
    /// Everyone on the roster gets a paper.
    pub fn new(master: &'a Master, mut papers: Vec<Paper>, roster: Option<&Roster>) -> Self {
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
        let mut unknown = self.papers.iter().filter(|paper| paper.unknown_sender);
        if let Some(first) = unknown.next() {
            warnings.push(format!(
                "the roster does not know the sender of {}, such as {}, so a friend's file could go \
                 unnoticed; the course's own latest export is the best roster",
                counted(1 + unknown.count(), "file"),
                first.file_name()
            ));
        }
        warnings
    }
}
