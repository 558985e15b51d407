//! Runs every example in the docs.
//!
//! A `puz` block is a whole notebook, judged like a file of `tests/cases`. The `$ puz` lines of a
//! page's `console` blocks run in order, beside a copy of `samples`. Each must exit with 0, or as its
//! `# exit N` says, and print the lines under it, if there are any; `…` stands for any lines.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::language::cases::faults;
use crate::support::{Folder, files_under, report, repository, words};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths =
        [vec![repository("README.md")], files_under("docs", "md"), files_under("samples", "md")]
            .concat();
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let events: Vec<_> = pulldown_cmark::TextMergeStream::new(Parser::new(page)).collect();
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(code)]
            if **info == *language =>
        {
            Some(code.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["…", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => {
            actual.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &actual[1..])
        }
    }
}

#[test]
fn notebooks_give_what_they_show() {
    let mut count = 0;
    for (path, page) in pages() {
        for notebook in blocks(&page, "puz") {
            assert_eq!(
                faults(&notebook, &report(&notebook)),
                [""; 0],
                "{}:\n{notebook}",
                path.display()
            );
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn commands_print_what_they_show() {
    let mut count = 0;
    for (path, page) in pages() {
        let folder = Folder::with_copy_of("samples");
        for command in format!("\n{}", blocks(&page, "console").concat()).split("\n$ ").skip(1) {
            let lines: Vec<_> = command.trim_end().lines().collect();
            let (call, comment) = lines[0].split_once(" # ").unwrap_or((lines[0], ""));
            let status = comment.strip_prefix("exit ").map_or(0, |status| status.parse().unwrap());
            let arguments = call
                .strip_prefix("puz ")
                .unwrap_or_else(|| panic!("{}: `{call}` belongs in an `sh` block", path.display()));
            let printed = folder.puz(&words(arguments)).exits(status).stdout;
            let agrees = lines.len() == 1
                || matches(&lines[1..], &printed.trim_end().lines().collect::<Vec<_>>());
            assert!(agrees, "{}: `{call}` printed\n{printed}", path.display());
            count += 1;
        }
    }
    assert!(count > 0);
}

/// These are the terms that others have published. The benchmarks prove the rest.
#[test]
fn the_first_78_all_on_boards_take_the_presses_in_the_table() {
    let page = fs::read_to_string(repository("docs/all-on.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with('|')).skip(2);
    let terms = rows.flat_map(|row| row.split('|').skip(2).take(10));
    let checks: Vec<_> = (1..=78)
        .zip(terms)
        .map(|(side, term)| format!("check fewest(ones({side}, {side})) =={term}\n"))
        .collect();
    assert_eq!(checks.len(), 78);
    let notebook = format!("mod 2\n{}", checks.concat());
    assert_eq!(faults(&notebook, &report(&notebook)), [""; 0]);
}

#[test]
fn links_lead_to_files() {
    for (path, page) in pages() {
        for event in Parser::new(&page) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    path.parent().unwrap().join(file).exists(),
                    "{} links to {dest_url}",
                    path.display()
                );
            }
        }
    }
}
