//! CSV as spreadsheets save it, and written back in the same way.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use csv_core::ReadFieldResult;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Lines;
use crate::encoding::{self, Encoding};

const DELIMITERS: [u8; 3] = *b",;\t";
/// How far down a header is looked for, past titles and blank rows.
const ROWS_ABOVE_HEADER: usize = 20;
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub struct Sheet {
    /// Those above the header and the header too. None is blank.
    pub rows: Vec<Row>,
    /// The index of the header, if there is one.
    pub header: Option<usize>,
    /// As it was read.
    text: String,
    delimiter: u8,
    crlf: bool,
    /// `None` for a new file.
    encoding: Option<Encoding>,
}

#[derive(Clone, Default)]
pub struct Row {
    /// Where it starts in the file, counting from 1.
    pub line: usize,
    /// Where it starts in the text, in bytes.
    start: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn new(cells: Vec<String>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// Trimmed. A short row ends in empty cells.
    pub fn cell(&self, column: usize) -> &str {
        let invisible = |it: char| it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}');
        self.cells.get(column).map_or("", |cell| cell.trim_matches(invisible))
    }

    pub fn set(&mut self, column: usize, text: String) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text;
    }

    /// The columns in which it has something.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }

    /// The columns with this heading, whatever its letter case, spacing and punctuation.
    pub fn columns_named(&self, heading: &str) -> impl Iterator<Item = usize> {
        let wanted = squashed(heading);
        self.filled().filter(move |&column| squashed(self.cell(column)) == wanted)
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.columns_named(heading).next()
    }

    /// The columns with any of these headings, in the order of the headings.
    pub fn columns(&self, headings: &[&str]) -> Vec<usize> {
        headings.iter().flat_map(|heading| self.columns_named(heading)).collect()
    }

    pub fn is_comment(&self) -> bool {
        self.cell(0).starts_with("# ")
    }

    /// Its cells in quotes, for a message.
    pub fn quoted(&self) -> String {
        let cells = self.filled().map(|column| format!("`{}`", self.cell(column)));
        cells.collect::<Vec<_>>().join(", ")
    }
}

impl Sheet {
    pub fn new(header: Vec<String>) -> Self {
        let rows = vec![Row::new(header)];
        Self {
            rows,
            header: Some(0),
            text: String::new(),
            delimiter: b',',
            crlf: false,
            encoding: None,
        }
    }

    /// The delimiter is the one that gives the widest header, or without one the widest first row.
    pub fn read(bytes: &[u8], is_header: impl Fn(&Row) -> bool) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "it is a workbook; save it as CSV UTF-8");
        let (text, encoding) = encoding::decode(bytes);
        let lines = Lines::new(&text);
        if let Some(offset) = text.find(['\0', char::REPLACEMENT_CHARACTER]) {
            let is_sound = !encoding.lossy && !text[offset..].starts_with('\0');
            ensure!(is_sound, "line {} is not UTF-8; save it as CSV UTF-8", lines.line(offset));
        }
        let trial = |delimiter| {
            let top: Vec<_> = rows(&lines, delimiter).take(ROWS_ABOVE_HEADER).collect();
            let widths = top.iter().enumerate().filter(|(_, row)| is_header(row));
            // A title may be a single word that could also head a column.
            let header = widths.min_by_key(|(_, row)| row.filled().count() == 1);
            let width = header.map(|(_, row)| row).or(top.first()).map(|row| row.cells.len());
            (delimiter, header.map(|(index, _)| index), width)
        };
        let trials = DELIMITERS.map(trial).into_iter().rev();
        let (delimiter, header, _) = trials
            .max_by_key(|&(_, header, width)| (header.is_some(), width))
            .expect("there are delimiters");
        let rows = rows(&lines, delimiter).collect();
        let crlf = text.contains("\r\n");
        Ok(Self { rows, header, text, delimiter, crlf, encoding: Some(encoding) })
    }

    pub fn push(&mut self, cells: Vec<String>) {
        self.rows.push(Row::new(cells));
    }

    /// The index of the first row under the header.
    pub fn body_start(&self) -> usize {
        self.header.map_or(0, |header| header + 1)
    }

    pub fn body(&self) -> &[Row] {
        &self.rows[self.body_start()..]
    }

    /// The body, without comments and repeats of the header.
    pub fn records(&self) -> impl Iterator<Item = &Row> {
        let header = self.header.map(|header| &self.rows[header].cells);
        self.body().iter().filter(move |row| !row.is_comment() && Some(&row.cells) != header)
    }

    /// Fails if a row has slipped sideways, so that its cells are under the wrong headings.
    pub fn check_widths(&self) -> Result<()> {
        let Some(header) = self.header else { return Ok(()) };
        let width = self.rows[header].cells.len();
        for row in self.body() {
            ensure!(
                row.filled().all(|column| column < width),
                "line {} has more cells than the header; put a cell that holds `{}` in quotes",
                row.line,
                char::from(self.delimiter)
            );
        }
        Ok(())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let terminator =
            if self.crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(terminator)
            .flexible(true)
            .from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(&row.cells).expect("writing to memory succeeds");
        }
        let bytes = writer.into_inner().expect("writing to memory succeeds");
        self.encode(&String::from_utf8_lossy(&bytes))
    }

    /// The file as it was read, byte for byte, but for these numbers in one column of these rows.
    pub fn with_numbers(&self, column: usize, numbers: &BTreeMap<usize, String>) -> Vec<u8> {
        let (mut text, mut copied) = (String::new(), 0);
        let delimiter = char::from(self.delimiter);
        for (&row, number) in numbers {
            let cells = self.cell_ranges(&self.rows[row]);
            let end = cells[cells.len() - 1].end;
            let old = cells.get(column).cloned().unwrap_or(end..end);
            let is_quoted = self.text[old.clone()].starts_with('"') || number.contains(delimiter);
            let quote = if is_quoted { "\"" } else { "" };
            text += &self.text[copied..old.start];
            text.extend((cells.len()..=column).map(|_| delimiter));
            text.extend([quote, number, quote]);
            copied = old.end;
        }
        self.encode(&(text + &self.text[copied..]))
    }

    /// Where each cell of a row is in the text, with its quotes.
    fn cell_ranges(&self, row: &Row) -> Vec<Range<usize>> {
        let mut reader = csv_core::ReaderBuilder::new().delimiter(self.delimiter).build();
        let (mut ranges, mut start, mut end) = (Vec::new(), row.start, row.start);
        while ranges.len() < row.cells.len() {
            let (result, read, _) = reader.read_field(&self.text.as_bytes()[end..], &mut [0; 256]);
            end += read;
            if !matches!(result, ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull) {
                // The reader has taken the byte that ends the cell, unless the text ended it.
                ranges.push(start..end - read.min(1));
                start = end;
            }
        }
        ranges
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            Some(encoding) => encoding.encode(text),
            None if text.is_ascii() => text.into(),
            // Excel reads a file as UTF-8 only if it has the mark.
            None => format!("\u{feff}{text}").into(),
        }
    }
}

fn rows<'a>(lines: &'a Lines, delimiter: u8) -> impl Iterator<Item = Row> + 'a {
    let text = lines.text();
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().map(move |record| {
        let record = record.expect("text in memory can be read, and rows may differ in length");
        let after_last = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
        Row { line: lines.line(start), start, cells: record.iter().map(str::to_owned).collect() }
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// Only the letters and digits, in lower case.
pub fn squashed(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric()).collect()
}

/// A cell that no spreadsheet takes for a formula.
pub fn as_text(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`as_text`].
pub fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}
