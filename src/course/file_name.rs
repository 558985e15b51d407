//! Names for students' files.

use std::fmt::Write;

/// File systems allow 255 bytes, and a suffix must still fit.
const LONGEST_STEM: usize = 200;
const WINDOWS_DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// The id, with whatever could lead out of a folder, hide the file or upset a system written as `%XX`.
pub fn file_stem_for(id: &str) -> String {
    let mut stem = String::new();
    for (offset, character) in id.char_indices() {
        let is_unsafe = character.is_ascii_control()
            || r#"/\:*?"<>|%"#.contains(character)
            || offset == 0 && (character == '.' || is_device(id));
        if is_unsafe {
            let _ = write!(stem, "%{:02X}", u32::from(character));
        } else {
            stem.push(character);
        }
    }
    if stem.len() > LONGEST_STEM {
        stem.truncate(stem.floor_char_boundary(LONGEST_STEM));
        let _ = write!(stem, "-{}", &blake3::hash(id.as_bytes()).to_hex()[..16]);
    }
    stem
}

fn is_device(id: &str) -> bool {
    let first = id.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let port = first.strip_prefix("com").or(first.strip_prefix("lpt"));
    WINDOWS_DEVICES.contains(&first.as_str())
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_unsafe_changes() {
        let ids = ["zoë.b@x.edu", "../a", r"C:\a", "a%2Fb", "NUL", "com1.x", "connor"];
        let stems =
            ["zoë.b@x.edu", "%2E.%2Fa", "C%3A%5Ca", "a%252Fb", "%4EUL", "%63om1.x", "connor"];
        assert_eq!(ids.map(file_stem_for), stems);
        assert_eq!(file_stem_for(&"é".repeat(500)).len(), LONGEST_STEM + 17);
    }
}
