//! Runs the notebooks in `tests/cases`, which say in comments what they expect:
//! `#! code` for an error or warning in that paragraph, and `#= verdict` for the task on that line.
//! Any other error or warning fails the case, and so does a `check` that was not worked out.

use std::fs;

use serde_json::Value;

use crate::support::{files_under, report};

fn marks<'a>(line: &'a str, sign: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(sign).skip(1).filter_map(|rest| rest.split_whitespace().next())
}

/// Whether no blank line stands between two lines.
fn same_paragraph(lines: &[&str], first: usize, second: usize) -> bool {
    lines[first.min(second) - 1..first.max(second).min(lines.len())]
        .iter()
        .all(|line| !line.trim().is_empty())
}

pub fn faults(text: &str, report: &Value) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let line_of = |entry: &Value| entry["line"].as_u64().unwrap() as usize;
    let mut unexpected: Vec<_> = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|diagnostic| diagnostic["severity"] != "hint")
        .collect();
    let mut faults = Vec::new();
    for (line, number) in lines.iter().zip(1..) {
        for code in marks(line, "#! ") {
            match unexpected.iter().position(|found| {
                found["code"] == code && same_paragraph(&lines, number, line_of(found))
            }) {
                Some(index) => drop(unexpected.remove(index)),
                None => faults.push(format!("{number}: expected {code}")),
            }
        }
        let result = report["results"]
            .as_array()
            .unwrap()
            .iter()
            .find(|result| line_of(result) == number)
            .unwrap_or(&Value::Null);
        if let Some(verdict) =
            marks(line, "#= ").next().filter(|&verdict| result["verdict"] != verdict)
        {
            faults.push(format!("{number}: expected {verdict}, got {}", result["verdict"]));
        }
        if line.to_lowercase().starts_with("check ")
            && !line.contains("#!")
            && result["holds"] != true
        {
            faults.push(format!("{number}: this check did not hold"));
        }
    }
    faults.extend(unexpected.iter().map(|found| {
        format!("{}: unexpected {}: {}", found["line"], found["code"], found["message"])
    }));
    faults
}

fn all_cases_pass(change: impl Fn(String) -> String) {
    let mut all = Vec::new();
    for path in files_under("tests/cases", "puz") {
        let text = change(fs::read_to_string(&path).unwrap());
        all.extend(
            faults(&text, &report(&text)).iter().map(|fault| format!("{}:{fault}", path.display())),
        );
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn as_written() {
    all_cases_pass(|text| text);
}

#[test]
fn after_formatting() {
    all_cases_pass(|text| puz::format(&text));
}

#[test]
fn as_a_word_processor_saves_them() {
    all_cases_pass(|text| {
        let mut opening = false;
        let curl = |character| match character {
            '"' => {
                opening = !opening;
                if opening { '“' } else { '”' }
            }
            other => other,
        };
        let text: String = text.trim_end().chars().map(curl).collect();
        text.replace('\n', "\r\n").replace("  ", "\u{a0}\t").replace('ö', "o\u{308}")
    });
}

#[test]
fn a_wrong_mark_is_noticed() {
    let text = "find 1 { 2 }   #= correct\n\ncheck true   #! syntax\n";
    assert_eq!(faults(text, &report(text)).len(), 3);
}
