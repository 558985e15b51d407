//! Who may share work: a student with all their files, or a group that handed in one file.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::course::grade::{Flag, Paper};

pub struct Author<'a> {
    /// The students' ids.
    pub name: String,
    /// One paper for each file that was graded.
    pub files: Vec<&'a Paper>,
    /// The ids whose random values are this author's own.
    pub variants: BTreeSet<&'a str>,
}

/// Papers have one author if they have a student or a file in common, directly or through others.
pub fn of(papers: &[Paper]) -> Vec<Author<'_>> {
    let mut sharing = HashMap::<_, Vec<_>>::new();
    for (index, paper) in papers.iter().enumerate() {
        ties(paper).for_each(|tie| sharing.entry(tie).or_default().push(index));
    }
    let mut authors = Vec::new();
    for first in papers {
        let (mut own, mut unvisited) = (BTreeSet::new(), vec![first]);
        while let Some(paper) = unvisited.pop() {
            let tied = ties(paper).filter_map(|tie| sharing.remove(&tie)).flatten();
            unvisited.extend(tied.filter(|&index| own.insert(index)).map(|index| &papers[index]));
        }
        if !own.is_empty() {
            authors.push(author(own.into_iter().map(|index| &papers[index]).collect()));
        }
    }
    authors
}

#[derive(PartialEq, Eq, Hash)]
enum Tie<'a> {
    Student(&'a str),
    File(&'a str),
}

fn ties(paper: &Paper) -> impl Iterator<Item = Tie<'_>> {
    [Some(Tie::Student(&paper.student)), paper.path.as_deref().map(Tie::File)].into_iter().flatten()
}

fn author(mut papers: Vec<&Paper>) -> Author<'_> {
    let students: BTreeSet<_> = papers.iter().map(|paper| paper.student.as_str()).collect();
    let variants = papers.iter().map(|&paper| {
        let has_own_values = paper.is_graded() && !paper.has(Flag::StudentMismatch);
        if has_own_values { paper.variant.as_str() } else { paper.student.as_str() }
    });
    let (name, variants) = (Vec::from_iter(students).join(", "), variants.collect());
    let mut paths = HashSet::new();
    papers.retain(|paper| paper.is_graded() && paths.insert(paper.path.clone()));
    Author { name, files: papers, variants }
}
