//! The keys that tie the review file's rows to what they mark. They are a stored format.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::course::grade::{Class, Flag, Mark, Paper};
use crate::eval::student_id;

pub const PREFIX: &str = "v1-";
/// As a student it means everyone, and as an exercise the total.
pub const ALL: &str = "*";
const HASH_DIGITS: usize = 16;

/// Whom a row is about. Points for an earlier kind replace those for a later one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Student,
    Group,
    Everyone,
}

/// What the rows with one key mark.
pub struct Target {
    pub key: String,
    pub scope: Scope,
    /// What its `student` cell says.
    pub name: String,
    /// The index of the exercise, or `None` for the total.
    pub exercise: Option<usize>,
    /// Indices into the class. Two files of one student may hold the same answer.
    pub papers: Vec<usize>,
}

impl Target {
    /// A total has none.
    pub fn marks<'a>(&self, class: &'a Class) -> impl Iterator<Item = &'a Mark> {
        self.papers.iter().filter_map(|&paper| Some(&class.papers[paper].marks[self.exercise?]))
    }

    pub fn is_graded(&self, class: &Class) -> bool {
        self.papers.iter().any(|&paper| class.papers[paper].is_graded())
    }

    /// Whether puz gives it a row while it is open. A group's answer has one row for all its members.
    pub fn is_listed(&self, class: &Class) -> bool {
        let is_own = |&paper: &usize| class.papers[paper].group.is_none();
        self.is_answer() && (self.scope == Scope::Group || self.papers.iter().any(is_own))
    }

    /// Whether it is one answer, and so has no `*` in its row.
    pub fn is_answer(&self) -> bool {
        self.scope != Scope::Everyone && self.exercise.is_some()
    }
}

/// Everything in a class that a row can mark.
#[derive(Default)]
pub struct Keys {
    assignment: String,
    /// In the order of the class.
    pub targets: Vec<Target>,
    by_key: HashMap<String, usize>,
    /// By the first half of the key.
    by_subject: HashMap<String, Vec<usize>>,
}

impl Keys {
    pub fn of(class: &Class) -> Self {
        let mut keys = Self { assignment: class.master.assignment.clone(), ..Self::default() };
        let ids = class.master.exercises.iter().map(|exercise| exercise.id.as_str());
        let exercises: Vec<_> = ids.zip((0..).map(Some)).chain([(ALL, None)]).collect();
        let mut former = Vec::new();
        for (index, paper) in class.papers.iter().enumerate() {
            for &(id, exercise) in &exercises {
                let answer = exercise.map(|number| &paper.marks[number]);
                let mut add = |scope, name| {
                    let key = keys.key(scope, name, id, answer.map(|it| (&*paper.variant, it)));
                    let target = keys.target(key, scope, name, exercise);
                    keys.targets[target].papers.push(index);
                    target
                };
                let own = add(Scope::Student, &paper.student);
                if let Some(group) = &paper.group {
                    add(Scope::Group, &group.name);
                }
                for (name, line) in former_names(paper) {
                    let key = keys.key(Scope::Student, name, id, answer.map(|it| (line, it)));
                    former.push((key, own));
                }
            }
        }
        for (id, exercise) in exercises {
            let key = keys.key(Scope::Everyone, ALL, id, None);
            let target = keys.target(key, Scope::Everyone, ALL, exercise);
            keys.targets[target].papers.extend(0..class.papers.len());
        }
        for (key, target) in former {
            keys.by_key.entry(key).or_insert(target);
        }
        keys
    }

    /// The index of the target with this key, which is added if it is new.
    fn target(&mut self, key: String, scope: Scope, name: &str, exercise: Option<usize>) -> usize {
        *self.by_key.entry(key).or_insert_with_key(|key| {
            let (index, name) = (self.targets.len(), name.to_owned());
            self.by_subject.entry(subject_of(key).to_owned()).or_default().push(index);
            self.targets.push(Target { key: key.clone(), scope, name, exercise, papers: vec![] });
            index
        })
    }

    /// `answer` comes with the id whose random values it was judged by.
    fn key(
        &self,
        scope: Scope,
        name: &str,
        exercise: &str,
        answer: Option<(&str, &Mark)>,
    ) -> String {
        let answer = answer.map_or_else(
            || hash(&[]),
            |(variant, mark)| {
                hash(&[variant, &mark.answer.split_whitespace().collect::<Vec<_>>().join(" ")])
            },
        );
        format!("{}-{answer}", self.subject(scope, name, exercise))
    }

    fn subject(&self, scope: Scope, name: &str, exercise: &str) -> String {
        let hash = match scope {
            Scope::Student => hash(&[&self.assignment, name, exercise]),
            Scope::Group => hash(&[&self.assignment, "group", &student_id(name), exercise]),
            Scope::Everyone => hash(&[&self.assignment, "everyone", name, exercise]),
        };
        format!("{PREFIX}{hash}")
    }

    pub fn find(&self, key: &str) -> Option<&Target> {
        self.by_key.get(key).map(|&index| &self.targets[index])
    }

    /// Those about the same student and exercise as a sound key, whatever the answer.
    pub fn like(&self, key: &str) -> Vec<&Target> {
        let found = self.by_subject.get(subject_of(key)).into_iter().flatten();
        found.map(|&index| &self.targets[index]).collect()
    }

    /// Those that a row's `student` and `exercise` cells may mean.
    pub fn named(&self, student: &str, exercise: &str) -> Vec<&Target> {
        let name = student_id(student);
        let scopes = [Scope::Everyone, Scope::Student, Scope::Group].into_iter();
        let mut found = scopes.map(|scope| self.like(&self.subject(scope, &name, exercise)));
        found.find(|targets| !targets.is_empty()).unwrap_or_default()
    }
}

/// A stored key may have taken a file's `student` line for its values, or for its student too,
/// where that line is only another name for the sender.
fn former_names(paper: &Paper) -> Vec<(&str, &str)> {
    let Some(line) = paper.student_line.as_deref() else { return Vec::new() };
    let as_values = (line != paper.variant).then_some((paper.student.as_str(), line));
    let is_own = line != paper.student
        && !paper.has(Flag::StudentMismatch)
        && !paper.has(Flag::UnknownGroup)
        && paper.group.is_none()
        && !paper.is_anonymous;
    as_values.into_iter().chain(is_own.then_some((line, line))).collect()
}

pub fn is_sound(key: &str) -> bool {
    let hashes = key.strip_prefix(PREFIX).and_then(|rest| rest.split_once('-'));
    let is_hash = |it: &str| it.len() == HASH_DIGITS && u64::from_str_radix(it, 16).is_ok();
    hashes.is_some_and(|(subject, answer)| is_hash(subject) && is_hash(answer))
}

fn subject_of(key: &str) -> &str {
    &key[..PREFIX.len() + HASH_DIGITS]
}

fn hash(lines: &[&str]) -> String {
    let text: String = lines.join("\n").nfc().collect();
    blake3::hash(text.as_bytes()).to_hex()[..HASH_DIGITS].to_owned()
}
