//! Keeps users' text from being taken for TeX. In mathematics only listed commands pass.

use super::super::math::mathml;

/// TeX reads a line into a buffer of fixed size, and breaks a line of print only where it may.
const LONGEST_LINE: usize = 1000;
const LONGEST_WORD: usize = 40;

/// Characters that text fonts lack, each followed by its name in mathematics.
const SYMBOLS: &str = include_str!("symbols.txt");
/// The commands of LaTeX and the AMS packages that only typeset.
const COMMANDS: &str = include_str!("commands.txt");
const ENVIRONMENTS: [&str; 10] = [
    "aligned", "array", "bmatrix", "Bmatrix", "cases", "gathered", "matrix", "pmatrix", "vmatrix",
    "Vmatrix",
];

pub fn text(text: &str) -> String {
    escaped(text, false)
}

/// In a typewriter font, with no ligatures.
pub fn code(code: &str) -> String {
    format!("\\texttt{{{}}}", escaped(code, true))
}

fn escaped(text: &str, is_code: bool) -> String {
    let (mut escaped, mut word) = (String::new(), 0);
    for (place, character) in text.chars().enumerate() {
        word = if character.is_whitespace() { 0 } else { word + 1 };
        if word > 0 && word % LONGEST_WORD == 0 {
            escaped += "\\allowbreak{}";
        }
        if place % LONGEST_LINE == LONGEST_LINE - 1 {
            escaped += "%\n{}";
        }
        match character {
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '{' | '}' | '$' | '&' | '#' | '%' | '_' => escaped.extend(['\\', character]),
            // After a command, a bracket would open its optional argument.
            '[' | ']' => escaped.extend(['{', character, '}']),
            '-' | ',' | '`' | '\'' if is_code => escaped.extend([character, '{', '}']),
            _ if character.is_whitespace() => escaped += if is_code { "\\ " } else { " " },
            _ if character.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => match symbol(character) {
                Some(name) => escaped += &format!("\\ensuremath{{{name}}}"),
                None => escaped.push(character),
            },
        }
    }
    escaped
}

/// Whether every TeX engine can print it.
pub fn has_glyphs(text: &str) -> bool {
    text.chars().all(|character| character <= 'ÿ' || symbol(character).is_some())
}

fn symbol(character: char) -> Option<&'static str> {
    if character.is_ascii() {
        return None;
    }
    SYMBOLS.split_whitespace().find_map(|entry| entry.strip_prefix(character))
}

/// For `\href`. Whatever TeX could act on is percent-encoded.
pub fn address(address: &str) -> String {
    let byte = |byte: u8| match byte {
        b'%' | b'#' | b'&' => format!("\\{}", char::from(byte)),
        _ if byte.is_ascii_alphanumeric() || b"-._/:?=@+,;!()*".contains(&byte) => {
            char::from(byte).to_string()
        }
        _ => format!("\\%{byte:02X}"),
    };
    address.bytes().map(byte).collect()
}

/// `None` unless it is sound mathematics that holds only commands that typeset.
pub fn formula(formula: &str, is_display: bool) -> Option<String> {
    // `^^5c` is another way to write a backslash.
    if formula.contains("^^") {
        return None;
    }
    let (mut checked, mut rest) = (String::new(), formula);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '\\' => rest = command(rest, &mut checked)?,
            '%' | '#' | '$' => return None,
            _ if character.is_whitespace() => checked.push(' '),
            _ if character.is_ascii_graphic() => checked.push(character),
            _ => match symbol(character) {
                Some(name) => checked += &format!("\\ensuremath{{{name}}}"),
                None => checked += &format!("\\text{{{}}}", text(&character.to_string())),
            },
        }
    }
    mathml(formula, is_display).map(|_| checked)
}

/// Copies the command that `rest` starts with, after its backslash, and returns what follows it.
fn command<'a>(rest: &'a str, checked: &mut String) -> Option<&'a str> {
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, rest) = rest.split_at_checked(letters.max(1))?;
    if matches!(name, "begin" | "end") {
        let (environment, rest) = rest.strip_prefix('{')?.split_once('}')?;
        // A formula is in mathematics already, where only the inner forms may stand.
        let environment = match environment.trim_end_matches('*') {
            "align" => "aligned",
            "gather" | "equation" => "gathered",
            _ => environment,
        };
        *checked += &format!("\\{name}{{{environment}}}");
        return ENVIRONMENTS.contains(&environment).then_some(rest);
    }
    *checked += &format!("\\{name}");
    let is_symbol = || {
        SYMBOLS
            .split_whitespace()
            .any(|entry| entry.split_once('\\').is_some_and(|(_, known)| known == name))
    };
    (name == " " || COMMANDS.split_whitespace().any(|known| known == name) || is_symbol())
        .then_some(rest)
}
