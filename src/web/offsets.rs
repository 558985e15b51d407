//! Between the bytes that puz counts and the UTF-16 units that a browser does.

use serde_json::{Value, json};

use super::request::Range;
use crate::diagnostic::{Edit, Span};

/// The start of the text, then the start and the end of each character beyond ASCII, in bytes and in units.
pub struct Offsets {
    marks: Vec<(usize, usize)>,
    bytes: usize,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let (mut marks, mut excess) = (vec![(0, 0)], 0);
        for (start, character) in text.char_indices().filter(|(_, it)| !it.is_ascii()) {
            let end = start + character.len_utf8();
            marks.push((start, start - excess));
            excess += character.len_utf8() - character.len_utf16();
            marks.push((end, end - excess));
        }
        Self { marks, bytes: text.len() }
    }

    pub fn units(&self, offset: usize) -> usize {
        let (bytes, units) = self.marks[self.marks.partition_point(|it| it.0 <= offset) - 1];
        units + offset - bytes
    }

    /// A place inside a character, or past the end, means the one before it.
    pub fn bytes(&self, place: usize) -> usize {
        let mark = self.marks.partition_point(|it| it.1 <= place) - 1;
        let (bytes, units) = self.marks[mark];
        let is_inside = mark % 2 == 1;
        if is_inside { bytes } else { (bytes + place - units).min(self.bytes) }
    }

    pub fn span(&self, Range { from, to }: Range) -> Span {
        Span::new(self.bytes(from), self.bytes(to))
    }

    pub fn edits(&self, edits: Vec<Edit>) -> Value {
        let edit = |Edit { span, text }| json!({ "from": self.units(span.start), "to": self.units(span.end), "insert": text });
        edits.into_iter().map(edit).collect()
    }
}
