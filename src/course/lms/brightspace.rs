//! D2L Brightspace.

use super::{Label, Sender, System, is_number};
use crate::course::sheets::{Layout, MarkColumn, Roster, Row};

pub struct Brightspace;

const SEPARATOR: &str = " - ";

impl System for Brightspace {
    /// For `USER-FOLDER - NAME - DATE`, which is a folder or has ` - FILE` after it. No export has
    /// the number USER. Some sites put an id before the name.
    fn label<'r>(&self, name: &str, roster: &'r Roster) -> Option<Label<'r>> {
        let (numbers, rest) = name.split_once(SEPARATOR)?;
        numbers.split_once('-').filter(|&(user, folder)| is_number(user) && is_number(folder))?;
        let fields: Vec<_> = rest.split(SEPARATOR).collect();
        let date = fields.iter().skip(1).position(|field| is_date(field))? + 1;
        // What follows the date is the student's to choose, and so says nothing.
        let (fields, whole) = (&fields[..date], fields[..date].join(SEPARATOR));
        // A group's name may hold the separator, and may have the uploader's after it.
        let mut starts = (1..=date).rev().map(|count| fields[..count].join(SEPARATOR));
        let team = starts.find_map(|name| roster.team(&name)).map(|it| Sender::Team(it, None));
        let by_id = || Some(Sender::Student(vec![roster.known_as(fields[0])?]));
        let by_field = || fields.iter().map(|it| Sender::named(it, roster)).find(Sender::is_known);
        let sender = team.or_else(by_id).or_else(by_field);
        Some(sender.unwrap_or_else(|| Sender::named(&whole, roster)).on_time())
    }

    fn receipt_for<'a>(&self, name: &'a str) -> Option<&'a str> {
        (name == "index.html").then_some("")
    }

    fn is_header(&self, row: &Row) -> bool {
        row.column("OrgDefinedId").is_some()
    }

    fn describe(&self, header: &Row, body: &[Row], layout: &mut Layout) {
        // Such as `hw1 Points Grade <Numeric MaxPoints:20 Weight:5>`.
        for index in header.filled() {
            let Some((title, about)) = header.cell(index).rsplit_once(" Points Grade") else {
                continue;
            };
            let maximum = about.split([' ', '>']).find_map(|it| it.strip_prefix("MaxPoints:"));
            let (titles, maximum) = (vec![title.to_owned()], maximum.map(String::from));
            layout.marks.push(MarkColumn { index, titles, maximum });
        }
        if !header.columns(&["OrgDefinedId", "End-of-Line Indicator"]).is_empty() {
            layout.ids.extend(header.column("OrgDefinedId"));
            layout.id_prefix = "#";
            layout.prefer(header.columns(&["Username", "OrgDefinedId"]), body);
        }
    }
}

/// Such as `Sep 3, 2026 920 PM`, in any language: a year and at least two more numbers.
fn is_date(field: &str) -> bool {
    let numbers: Vec<_> =
        field.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    numbers.len() > 2 && numbers.iter().any(|it| it.len() == 4 && it.starts_with("20"))
}
