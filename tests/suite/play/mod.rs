//! `puz play`, in a pseudo-terminal.

#![cfg(unix)]

mod endings;
mod games;
mod keys;
mod refusals;
mod saving;
mod screen;
mod tasks;
mod terminal;

use crate::support::Folder;

/// Merlin, won by pressing 3 and 6.
const MERLIN: &str = "\
mod 2
size 3x3
moves merlin
goal [1 1 1; 1 0 1; 1 1 1]

exercise 1 \"Two presses\"
> Light the ring.
solve [1 0 1; 1 1 1; 1 1 0] optimal {
  > My work:
}
";

fn merlin_with(work: &str) -> String {
    MERLIN.replace("My work:\n", &format!("My work:\n  {work}\n"))
}

/// What `puz check` says of each task with work.
fn verdicts(folder: &Folder, name: &str) -> Vec<String> {
    let report = folder.puz(&["check", "--json", name]).json();
    let results = report["files"][0]["results"].as_array().unwrap().iter();
    results.filter_map(|result| Some(result["verdict"].as_str()?.to_owned())).collect()
}

/// The text of each file of rescued moves.
fn rescued(folder: &Folder) -> Vec<String> {
    let paths = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}
