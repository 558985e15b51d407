//! The one page that holds every student's handout.

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::{Handout, lookup};
use crate::course::Master;
use crate::eval::{Header, Notebook, Options, Solver, analyze};
use crate::render::page::{self, Kinds, MAX_PAGE_BYTES};
use crate::syntax::tree::{Setting, StatementKind};
use crate::wording::brief;

/// A phone has to hold this much, unpacked.
const MOST_UNPACKED_BYTES: usize = 4 * MAX_PAGE_BYTES;

pub struct Page<'a> {
    master: &'a Master,
    solver: &'a Solver,
    kinds: Kinds,
    /// The bytes of the longest id, to which all are padded.
    id_length: usize,
}

/// One student's share of the page. It is made from their handout, and so tells no more than that.
pub struct Version {
    record: Vec<u8>,
    title: Option<String>,
    body: String,
    /// The handout around its gaps. The first is for the id in quotes, and the others for work.
    text: Vec<String>,
    /// The task that stands before each gap for work.
    tasks: Vec<String>,
}

impl<'a> Page<'a> {
    /// Fails if a student could not type their id so as to tell it from another.
    pub fn new(master: &'a Master, students: &[&str], solver: &'a Solver) -> Result<Self> {
        let mut seen = HashMap::new();
        for id in students {
            if let Some(other) = seen.insert(lookup::folded(id), id) {
                bail!(
                    "a page ignores spaces in ids, so it cannot tell `{}` from `{}`",
                    brief(other),
                    brief(id)
                );
            }
        }
        let kinds = page::kinds(&master.questions_for(students[0], solver), solver);
        let id_length = students.iter().map(|id| id.len()).max().unwrap_or(0);
        Ok(Self { master, solver, kinds, id_length })
    }

    fn salt(&self) -> [u8; 32] {
        blake3::derive_key("puz page ids", self.master.assignment.as_bytes())
    }

    /// Tells the saved work of two courses that each have an `hw1`, and survives a corrected master.
    /// It is too short to test a guess at the seed by.
    fn course(&self) -> u16 {
        let seeds = self.master.statements().iter().filter_map(|statement| match &statement.kind {
            StatementKind::Setting(Setting::Seed(seed)) => Some(seed.as_str()),
            _ => None,
        });
        let hash = blake3::derive_key("puz page course", seeds.collect::<String>().as_bytes());
        u16::from_le_bytes([hash[0], hash[1]])
    }

    pub fn version(&self, handout: &Handout) -> Version {
        let notebook = Notebook::parse(handout.text.as_str());
        let analysis = analyze(&notebook, &Options::default(), self.solver);
        let (title, body) = page::homework_body(&analysis, &self.kinds, self.solver);
        let (whole, statements) = (&notebook.text, analysis.statements());
        let line = statements[Header::of(statements).student.expect("it has this line")].span;
        let (mut text, mut tasks) = (vec![format!("{}student ", &whole[..line.start])], Vec::new());
        let mut copied = line.end;
        for (index, statement) in statements.iter().enumerate() {
            if let Some(work) = statement.work().filter(|_| analysis.exercise_id(index).is_some()) {
                let inside = work.braces.inside();
                text.push(whole[copied..inside.start].to_owned());
                tasks.push(whole[statement.span.start..inside.start].to_owned());
                copied = inside.end;
            }
        }
        text.push(whole[copied..].to_owned());
        let record = lookup::record(&handout.student, self.id_length, &self.salt());
        Version { record, title, body, text, tasks }
    }

    /// `student` is the one whom the page is for, if it has no roster. That may be nobody.
    pub fn html(&self, mut versions: Vec<Version>, student: Option<&str>) -> Result<String> {
        let too_large = "the page would be too large; for text handouts, give a folder or a .zip";
        ensure!(versions.iter().all(|it| it.body.len() <= MAX_PAGE_BYTES), too_large);
        // The order of the roster must not show either.
        versions.sort_unstable_by(|one, other| one.record.cmp(&other.record));
        let mut pieces = Pieces::default();
        let listed = versions.iter().map(|Version { record, body, text, tasks, .. }| {
            json!({
                "record": BASE64_STANDARD.encode(record), "body": pieces.of(body.split_inclusive('\n')),
                "text": pieces.of(text.iter().map(String::as_str)),
                "tasks": pieces.of(tasks.iter().map(String::as_str)),
            })
        });
        let class = json!({
            "versions": listed.collect::<Vec<_>>(), "pieces": pieces.all, "salt": BASE64_STANDARD.encode(self.salt()),
            "assignment": self.master.assignment, "course": self.course(), "student": student,
        })
        .to_string();
        ensure!(class.len() <= MOST_UNPACKED_BYTES, too_large);
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(class.as_bytes())?;
        let title = versions[0].title.as_ref().unwrap_or(&self.master.assignment);
        let html = page::homework(title, &BASE64_STANDARD.encode(packed.finish()?));
        ensure!(html.len() <= MAX_PAGE_BYTES, too_large);
        Ok(html)
    }
}

/// Most lines are the same for everyone, and are kept once.
#[derive(Default)]
struct Pieces<'a> {
    all: Vec<&'a str>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Pieces<'a> {
    /// The place of each in `all`.
    fn of(&mut self, pieces: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let place = |piece| {
            *self.places.entry(piece).or_insert_with(|| {
                self.all.push(piece);
                self.all.len() - 1
            })
        };
        pieces.map(place).collect()
    }
}
