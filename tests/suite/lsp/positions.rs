//! The test editor counts positions in its own way, so that a fault in the server's way shows.

use std::ops::Range;

use serde_json::{Value, json};

use super::editor::Editor;

impl Editor {
    /// Every offset that starts a character or ends the text, with its line and column.
    fn places(&self) -> impl Iterator<Item = (usize, (u64, u64))> {
        let counts_bytes = self.server["positionEncoding"] == "utf-8";
        let characters = self.text.char_indices().chain([(self.text.len(), ' ')]);
        characters.scan((0, 0), move |next, (offset, character)| {
            let here = *next;
            let width = if counts_bytes { character.len_utf8() } else { character.len_utf16() };
            let ends_line =
                character == '\n' || character == '\r' && !self.text[offset..].starts_with("\r\n");
            *next = if ends_line { (here.0 + 1, 0) } else { (here.0, here.1 + width as u64) };
            Some((offset, here))
        })
    }

    pub fn position(&self, offset: usize) -> Value {
        let (_, (line, character)) = self.places().find(|place| place.0 == offset).unwrap();
        json!({ "line": line, "character": character })
    }

    pub fn range(&self, span: Range<usize>) -> Value {
        json!({ "start": self.position(span.start), "end": self.position(span.end) })
    }

    #[track_caller]
    pub fn offset(&self, position: &Value) -> usize {
        let wanted = (position["line"].as_u64().unwrap(), position["character"].as_u64().unwrap());
        self.places().find(|place| place.1 == wanted).expect("the position exists").0
    }

    pub fn span(&self, range: &Value) -> Range<usize> {
        self.offset(&range["start"])..self.offset(&range["end"])
    }

    pub fn covered(&self, range: &Value) -> &str {
        &self.text[self.span(range)]
    }
}
