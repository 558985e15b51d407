//! Blackboard Learn.

use super::{Label, Sender, System, is_number};
use crate::course::points::Points;
use crate::course::sheets::{Layout, MarkColumn, Roster, Row};

pub struct Blackboard;

/// The ways to show a column in which its cells are not points.
const OTHER_DISPLAYS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];

impl System for Blackboard {
    /// For `TITLE_USERNAME_attempt_TIME_…`, where the title and the username may both hold `_`.
    fn label<'r>(&self, name: &str, roster: &'r Roster) -> Option<Label<'r>> {
        let head = before_attempt(name.strip_suffix(".txt").unwrap_or(name))?;
        let endings: Vec<_> = head.match_indices('_').map(|(at, _)| &head[at + 1..]).collect();
        let mut students: Vec<_> = endings.iter().filter_map(|it| roster.known_as(it)).collect();
        students.dedup();
        // The longest ending that the roster knows says whether it is a group's.
        let longest =
            endings.iter().find(|it| roster.known_as(it).is_some() || roster.team(it).is_some());
        let sender = match longest {
            Some(it) if roster.known_as(it).is_none() => Sender::Team(roster.team(it)?, None),
            Some(_) => Sender::Student(students),
            None => match *endings.last()? {
                // A username has no space in it, and a group's name often has.
                name if roster.has_usernames || name.contains(' ') => {
                    Sender::Unknown { name: name.to_owned(), number_of: None }
                }
                _ => Sender::Unverifiable,
            },
        };
        Some(sender.on_time())
    }

    fn receipt_for<'a>(&self, name: &'a str) -> Option<&'a str> {
        let start = name.strip_suffix(".txt")?;
        start.split('_').skip_while(|word| !is_time(word)).count().eq(&1).then_some(start)
    }

    fn is_header(&self, row: &Row) -> bool {
        row.filled().any(|column| split_heading(row.cell(column)).is_some())
    }

    fn describe(&self, header: &Row, body: &[Row], layout: &mut Layout) {
        for index in header.filled() {
            let Some((title, about)) = split_heading(header.cell(index)) else { continue };
            let maximum = about.split(' ').find(|word| Points::parse(word).is_some());
            if !OTHER_DISPLAYS.iter().any(|display| about.ends_with(display)) {
                let (titles, maximum) = (vec![title.to_owned()], maximum.map(String::from));
                layout.marks.push(MarkColumn { index, titles, maximum });
            }
        }
        let first_marks = header.filled().find(|&it| split_heading(header.cell(it)).is_some());
        if first_marks.is_none() && header.columns(&["Last Access", "Availability"]).len() < 2 {
            return;
        }
        // In any language, an export starts with the last name, the first name and the username.
        let by_place = first_marks.is_some_and(|first| first > 2) && layout.ids.is_empty();
        if by_place {
            layout.name_parts = Some((1, 0));
            layout.ids.push(2);
        }
        let usernames = if by_place { vec![2] } else { header.columns(&["Username"]) };
        layout.has_usernames = !usernames.is_empty();
        layout.prefer(usernames, body);
    }
}

/// `TITLE_USERNAME`. The word `attempt` after it may be in another language.
fn before_attempt(name: &str) -> Option<String> {
    let words: Vec<_> = name.split('_').collect();
    let time = words.iter().position(|word| is_time(word))?;
    // The whole download is called `gradebook_COURSE_TITLE_TIME`.
    let is_attempt =
        time > 2 && words[0] != "gradebook" && words[time - 1].chars().all(char::is_alphabetic);
    is_attempt.then(|| words[..time - 1].join("_"))
}

/// Such as `2026-09-03-21-15-00`.
fn is_time(word: &str) -> bool {
    word.split('-').all(is_number) && word.split('-').map(str::len).eq([4, 2, 2, 2, 2, 2])
}

/// `hw1 [Total Pts: 20 Score] |123` is `hw1` and `20 Score`.
fn split_heading(heading: &str) -> Option<(&str, &str)> {
    let (title, rest) = heading.rsplit_once('[')?;
    let (inside, after) = rest.split_once(']')?;
    let (words, about) = inside.split_once(':')?;
    let has_id = after.trim().strip_prefix('|').is_some_and(is_number);
    (has_id || words == "Total Pts").then_some((title, about.trim()))
}
