//! Line and column numbers for byte offsets. A line ends in LF, CRLF or a lone CR.

use super::Span;

/// Characters are counted ahead in blocks of this many bytes, so that a long line costs no more.
const BLOCK: usize = 512;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    characters_before_block: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        let starts =
            [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        let running = bytes.chunks(BLOCK).scan(0, |total, block| {
            *total += characters(block);
            Some(*total)
        });
        Self { text, starts, characters_before_block: [0].into_iter().chain(running).collect() }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The line that holds an offset, counting from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    /// The line and the column in characters, both counting from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line(offset);
        (line, self.characters_before(offset) - self.characters_before(self.starts[line - 1]) + 1)
    }

    /// The line that holds an offset, without its line end.
    pub fn span_around(&self, offset: usize) -> Span {
        let line = self.line(offset);
        let (start, next) =
            (self.starts[line - 1], self.starts.get(line).copied().unwrap_or(self.text.len()));
        Span::new(start, start + self.text[start..next].trim_end_matches(['\r', '\n']).len())
    }

    fn characters_before(&self, offset: usize) -> usize {
        self.characters_before_block[offset / BLOCK]
            + characters(&self.text.as_bytes()[offset - offset % BLOCK..offset])
    }
}

/// Counts the bytes that start a character.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_characters_and_every_kind_of_line_end() {
        let text = format!("a\r\n£x\r{}y\n", "…".repeat(BLOCK));
        let lines = Lines::new(&text);
        let position = |needle| lines.position(text.find(needle).unwrap());
        assert_eq!([position('a'), position('x'), position('y')], [(1, 1), (2, 2), (3, BLOCK + 1)]);
        assert_eq!(lines.position(text.len()), (4, 1));
        assert_eq!(&text[lines.span_around(3).range()], "£x");
    }
}
