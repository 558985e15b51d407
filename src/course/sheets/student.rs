//! One row of a roster, and the names and ids that its student goes by.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::layout::Layout;
use super::sheet::{Row, squashed};
use crate::eval::student_id;

#[derive(PartialEq)]
pub struct Student {
    /// As the roster spells it.
    pub id: String,
    /// What its other columns of ids and addresses hold, in lower case.
    pub aliases: Vec<String>,
    /// The number in the names of Canvas's downloads.
    pub canvas_id: Option<String>,
    /// Such as `Participant 11`, from a Moodle worksheet.
    pub participant: Option<String>,
    /// The letters of the name, with the given name first and with it last.
    pub(super) names: Vec<String>,
    /// The [`words`] of the name.
    pub(super) words: Vec<String>,
}

impl Student {
    pub(super) fn read(row: &Row, layout: &Layout, id_column: usize) -> Result<Self> {
        let id = layout.id(row, id_column);
        ensure!(!id.is_empty(), "this student has no id; fill it in, or use --id-column");
        ensure!(!id.contains(['\r', '\n']), "an id runs over several lines; is a `\"` left open?");
        ensure!(
            !is_rounded_number(id),
            "a spreadsheet has rounded the id `{id}`; format the column as text, and export again"
        );
        let whole = layout.name.map_or("", |column| row.cell(column));
        let (given, family) = match layout.name_parts {
            Some((given, family)) => (row.cell(given), row.cell(family)),
            None => whole.split_once(',').map_or((whole, ""), |(family, given)| (given, family)),
        };
        let turned = given.rsplit_once(' ').filter(|_| family.is_empty());
        let (given, family) = turned.unwrap_or((given, family));
        let names = [[given, family], [family, given]].map(|parts| squashed(&parts.concat()));
        let aliases = layout.ids.iter().flat_map(|&it| [layout.id(row, it), row.cell(it)]);
        let mut aliases: Vec<_> = aliases.filter(|it| !it.is_empty()).map(student_id).collect();
        aliases.dedup();
        Ok(Self {
            id: id.to_owned(),
            aliases,
            canvas_id: layout.canvas_id.map(|column| unpadded(row.cell(column)).to_owned()),
            participant: layout.participant.map(|column| row.cell(column).to_owned()),
            names: names.into_iter().filter(|name| !name.is_empty()).collect(),
            words: [given, family].into_iter().flat_map(words).collect(),
        })
    }

    pub fn has_name(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether a name in a download fits this student's. It may differ in a middle name, be cut short,
    /// and have lost its spaces, its accents or every letter beyond ASCII.
    pub fn goes_by(&self, name: &str) -> bool {
        let name = squashed(name);
        let is_form_of = |own: &String| {
            *own == name
                || own.chars().filter(char::is_ascii).eq(name.chars())
                || !name.is_empty() && own.nfd().filter(char::is_ascii).eq(name.chars())
        };
        let is_cut_short = self.names.iter().any(|own| own.starts_with(&name))
            && self.words.iter().any(|word| name.len() > word.len() + 1 && name.starts_with(word));
        self.names.iter().any(is_form_of)
            || is_cut_short
            || self.words.iter().filter(|word| name.contains(*word)).count() > 1
            || name == squashed(&self.id)
    }

    /// The letters of a name that are in no word of this student's.
    pub(super) fn rest_of(&self, name: &str) -> String {
        self.words.iter().fold(squashed(name), |rest, word| rest.replacen(word, " ", 1))
    }

    /// Whether a name, as someone typed it, shares a word with this student's name or id.
    pub fn may_be_called(&self, typed: &str) -> bool {
        let own: Vec<_> = words(before_at(&self.id)).chain(self.words.clone()).collect();
        words(typed).any(|word| own.contains(&word))
    }
}

/// In lower case, and without initials.
fn words(name: &str) -> impl Iterator<Item = String> {
    name.split([' ', ',', '.', '-', '_']).map(squashed).filter(|word| word.len() > 1)
}

pub(super) fn before_at(address: &str) -> &str {
    address.split('@').next().unwrap_or_default()
}

/// A spreadsheet drops the zeros in front of a number, and pandas adds `.0` after it.
pub(super) fn unpadded(id: &str) -> &str {
    let digits = id.strip_suffix(".0").unwrap_or(id);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    Some(digits.trim_start_matches('0')).filter(|rest| is_number && !rest.is_empty()).unwrap_or(id)
}

/// Such as `1.23E+11`.
fn is_rounded_number(id: &str) -> bool {
    id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
