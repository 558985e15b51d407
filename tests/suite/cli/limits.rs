//! What is above a limit is refused, and the rest of the file still runs.

use crate::support::Folder;

fn codes(text: &str) -> Vec<&'static str> {
    puz::check(text).problems().iter().map(|problem| problem.code).collect()
}

#[test]
fn each_limit_is_refused() {
    let nested = format!("show {}1{}", "(".repeat(65), ")".repeat(65));
    let long = format!("show {}", "7".repeat(100_001));
    let held = format!("mod 3\n{}", "let a = zeros(10000, 10000)\n".repeat(6));
    let unfinished =
        format!("mod 3\nsize 10000x10000\nshow {}zeros{}", "zeros + (".repeat(8), ")".repeat(8));
    let built = [
        "size 10001x10000",
        "mod 2\nsize 10000x10000\nmoves graph { 1-2 }\nshow move(1)",
        "mod 2\nshow tile([1 1], 10000, 5001)",
        "mod 2\nsize 101x100\nshow system",
        "mod 2\nshow ones(20000, 1) * ones(1, 20000)",
    ];
    let numbers = [
        "show 10^100000",
        "show (1/3)^(10^30)",
        "show 10^60000 * 10^60000",
        "mod 3\nsize 1000x1000\nshow reachable",
    ];
    for text in [&nested[..], &long, &held, &unfinished].into_iter().chain(built).chain(numbers) {
        assert_eq!(
            codes(&format!("{text}\ncheck false")),
            ["limit-exceeded", "check-failed"],
            "{:.60}",
            text
        );
    }
}

#[test]
fn a_grid_for_which_there_is_no_room_is_refused_however_it_is_made() {
    let full = format!("mod 3\nsize 10000x10000\n{}", "let a = zeros\n".repeat(5));
    let ways = "ones; checkerboard; random_board; move(1); -a; a + a; 2 * a; transpose(a); \
                rotate(a); vector(a); lift(a); hadamard(a, a); press(a, 1); effect(a); tap(a)";
    let lines: Vec<_> = ways.split("; ").map(|way| format!("let b = {way}\n")).collect();
    let text = format!("{full}{}check rows(a) == cols(a) and -[1] == [2]", lines.concat());
    assert_eq!(codes(&text), vec!["limit-exceeded"; lines.len()]);
}

#[test]
fn the_limits_themselves_are_allowed() {
    let nested = format!("check {}true{}", "(".repeat(64), ")".repeat(64));
    let shared = format!("mod 3\nlet a = zeros(10000, 10000)\n{}", "let b = a\n".repeat(9));
    for text in [
        &nested[..],
        &shared,
        "check 10^99999 * 9 > 0",
        "check 3^2000 / 3^1999 + 1/3 == 10/3",
        "check (-1)^(10^30 + 1) == -1",
    ] {
        assert_eq!(codes(text), [""; 0], "{text:.60}");
    }
}

#[test]
fn a_file_above_the_limit_is_refused_and_left_alone() {
    let text = format!("show  1\n{}", " ".repeat(32 << 20));
    let folder = Folder::with("a.puz", &text);
    for command in [&["check", "a.puz"][..], &["run", "--write", "a.puz"], &["fmt", "a.puz"]] {
        let output = folder.puz(command).exits(1);
        assert!(
            (output.stdout + &output.stderr)
                .contains("error[limit-exceeded]: this file is larger than 32 MiB")
        );
    }
    assert!(folder.read("a.puz") == text);
}

#[test]
fn a_result_too_big_to_read_is_summarised_in_text_and_whole_in_json() {
    let folder = Folder::with("a.puz", "mod 2\nshow ones(100, 100)\n");
    let expected = "2  show ones(100, 100)\n   => # a 100x100 grid with 10000 entries other than 0 (`--json` has it whole)\n";
    assert_eq!(folder.puz(&["run", "a.puz"]).exits(0).stdout, expected);
    assert_eq!(
        folder.puz(&["run", "--json", "a.puz"]).json()["files"][0]["results"][0]["values"][0],
        serde_json::json!(vec![vec![1; 100]; 100])
    );
}
