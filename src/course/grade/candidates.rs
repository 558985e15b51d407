//! Whose random values a file may hold. Its questions decide among them.

use super::identity::Identity;
use super::origin::Origin;
use super::paper::{Flag, Paper};
use crate::course::sheets::Roster;
use crate::eval::student_id;
use crate::wording::brief;

/// The id of the handout that is made for nobody in particular.
const NOBODY: &str = "";

/// One account of whose file it is and whose random values it holds.
pub struct Candidate {
    /// It has no marks yet.
    pub paper: Paper,
    /// Whether to judge by these values even if the file's questions do not fit them.
    pub is_sure: bool,
}

/// There is at least one, and the likeliest is first.
pub fn candidates(identity: &Identity, origin: &Origin, roster: Option<&Roster>) -> Vec<Candidate> {
    let Identity { paper, owners } = identity;
    let by = |paper: &Paper, variant: &str, is_sure| Candidate {
        paper: Paper { variant: variant.to_owned(), ..paper.clone() },
        is_sure,
    };
    let mut own: Vec<_> = owners.iter().map(|owner| student_id(&owner.id)).collect();
    own.extend(paper.group.iter().map(|group| student_id(&group.name)));
    if own.is_empty() {
        own.push(paper.student.clone());
    }
    let by_own = |paper: &Paper| own.iter().map(|id| by(paper, id, false)).collect::<Vec<_>>();
    let one = |paper: &Paper, variant: &str, is_sure| vec![by(paper, variant, is_sure)];
    let lists = match (paper.student_line.as_deref(), roster.filter(|_| !owners.is_empty())) {
        (None, _) => vec![by_own(paper), one(paper, NOBODY, false)],
        (Some(NOBODY), _) => vec![one(paper, NOBODY, false), by_own(paper)],
        (Some(line), None) => {
            let others = hinted_ids(line, origin, roster).into_iter().filter(|id| id != line);
            let typed = with_typed_name(paper, line, false);
            let others =
                others.map(|id| by(&Paper { student: id.clone(), ..typed.clone() }, &id, false));
            let is_id = roster.map_or(!line.contains(' '), |it| it.known_as(line).is_some());
            vec![one(paper, line, is_id), others.collect(), one(paper, NOBODY, false)]
        }
        (Some(line), Some(_)) if own.iter().any(|id| id == line) => {
            vec![one(paper, line, true), one(paper, NOBODY, false)]
        }
        (Some(line), Some(roster)) if roster.is_blind || roster.known_as(line).is_some() => {
            vec![one(paper, line, paper.has(Flag::StudentMismatch)), by_own(paper)]
        }
        (Some(line), Some(roster)) => {
            let namesakes: Vec<_> = roster.with_name(line).collect();
            let is_own_name = owners.iter().any(|owner| namesakes.contains(owner));
            let typed = with_typed_name(paper, line, is_own_name);
            if is_own_name || namesakes.is_empty() && owners.iter().any(|it| it.may_be_called(line))
            {
                vec![by_own(&typed), one(paper, line, false), one(&typed, NOBODY, false)]
            } else {
                vec![one(paper, line, false), by_own(&typed), one(paper, NOBODY, false)]
            }
        }
    };
    lists.into_iter().flatten().collect()
}

/// Those whom a file's stem or a typed name may mean, where no sender is known.
fn hinted_ids(line: &str, origin: &Origin, roster: Option<&Roster>) -> Vec<String> {
    let Some(roster) = roster else { return vec![student_id(origin.stem())] };
    let students = roster.with_name(line).chain(origin.only_student_in_stem(roster));
    students.map(|student| student_id(&student.id)).collect()
}

/// The paper as it is if its sender typed a name over their id.
fn with_typed_name(paper: &Paper, line: &str, is_on_roster: bool) -> Paper {
    let mut paper = paper.clone();
    paper.flags.retain(|flag, _| !matches!(flag, Flag::StudentMismatch | Flag::UnknownStudent));
    if !is_on_roster {
        let note = format!("its `student` line says `{}`, which is not an id", brief(line));
        paper.flags.insert(Flag::NoStudent, note);
    }
    paper
}
