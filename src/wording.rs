//! Pieces of English that messages share.

use std::fmt::Display;

use crate::algebra::Matrix;
use crate::board::Look;

const CELLS_NAMED: usize = 6;
const ITEMS_NAMED: usize = 10;
const BRIEF_WIDTH: usize = 40;

/// "1 press", "2 presses".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = match noun {
        _ if count == N::from(1) => "",
        "entry" => return format!("{count} entries"),
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// "a, b, c", with a mark if the list is too long to give whole.
pub fn first_few(items: &[String]) -> String {
    let rest = if items.len() > ITEMS_NAMED { ", …" } else { "" };
    items[..items.len().min(ITEMS_NAMED)].join(", ") + rest
}

/// Names the cells in which two grids of one size differ.
pub fn differing_cells(left: &Matrix, right: &Matrix, look: &Look) -> String {
    let difference = left.minus(right);
    let places = difference.entries().enumerate().filter(|(_, entry)| !entry.is_zero());
    let mut names: Vec<_> =
        places.take(CELLS_NAMED).map(|(index, _)| look.name_of(index, left.size())).collect();
    let count = difference.weight();
    if count > names.len() as u64 {
        names.push(format!("{} more", count - names.len() as u64));
    }
    format!("{} {}", listed(&names, "and"), if count == 1 { "differs" } else { "differ" })
}

/// Text from the file or a long number, cut to a length that suits a message.
pub fn brief(text: impl Display) -> String {
    clipped(&text.to_string(), BRIEF_WIDTH)
}

/// At most `width` characters of a text, with a mark if more follow.
pub fn clipped(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "first", "second", and after the tenth "11th" or "22nd".
pub fn ordinal(number: usize) -> String {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    let ending = match (number % 100, number % 10) {
        (1..=10, _) if number <= 10 => return WORDS[number - 1].into(),
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
