//! The scripts of a page, joined from their modules here so that building puz needs no Node.
//!
//! Joining drops each import, of values or of types, and each word `export`, and leaves one block. So a module comes
//! after those that it imports, and a name that two modules declare is a syntax error.

use std::sync::LazyLock;

macro_rules! modules {
    ($($name:literal)*) => { [$(include_str!(concat!($name, ".js"))),*] };
}

/// It plays the boards of any page, and defines `window.puzPage`.
pub static PAGE: LazyLock<String> = LazyLock::new(|| joined(&PLAYING));

/// The same, with all that takes answers and hands them in.
#[cfg(feature = "cli")]
pub static HOMEWORK: LazyLock<String> = LazyLock::new(|| {
    let homework = modules!(
        "homework/choice" "homework/words" "homework/grids" "homework/lists" "homework/answers"
        "homework/blake3" "homework/roster" "homework/store" "homework/submission" "homework/files"
        "homework/paper" "homework/hand-in" "homework/entrance"
    );
    joined(&[&PLAYING[..], &homework].concat())
});

const PLAYING: [&str; 13] = modules!(
    "dom" "rings" "arrows" "board" "fields" "presses" "checkpoints" "operations" "rows" "memory"
    "play" "fit" "mount"
);

fn joined(modules: &[&str]) -> String {
    let mut script = String::from("\"use strict\";\n{\n");
    let mut is_import = false;
    for line in modules.iter().flat_map(|module| module.lines()) {
        is_import |= line.starts_with("import ");
        if !is_import && !line.starts_with("/** @import ") {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
        is_import &= !line.ends_with(';');
    }
    script + "}\n"
}
