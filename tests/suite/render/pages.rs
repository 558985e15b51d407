//! What a page shows.

use std::fs;
use std::path::PathBuf;

use super::{assert_holds, assert_lacks, body, rendered};
use crate::support::files_under;

#[test]
fn a_solution_is_a_strip_with_the_board_after_each_press() {
    let page = body("mod 3\nsolve [1 1 0 0 0 2 2]\n", &[]);
    let strip = page.split_once("strip steps").unwrap().1;
    let labels: Vec<_> =
        strip.split("aria-label='").skip(1).map(|rest| rest.split_once('\'').unwrap().0).collect();
    assert_eq!(labels, ["[1 1 0 0 0 2 2]", "[0 0 0 0 0 2 2]", "[0 0 0 0 0 0 0]"]);
    assert_holds(&page, &["3 presses, the fewest possible", "press 1^2 7"]);
}

#[test]
fn a_method_shows_its_working_and_claims_no_optimum() {
    let page = body("mod 2\nsolve [1 0 1] by inverse\n", &[]);
    assert_holds(&page, &["its inverse", "2 presses: "]);
    assert_lacks(&page, &["fewest"]);
}

#[test]
fn an_impossible_board_has_its_witness() {
    assert_holds(
        &body("mod 2\nsolve [1 0]\n", &[]),
        &["Impossible.", "aria-label='[1 1]'", "witness"],
    );
}

#[test]
fn a_matrix_has_its_bar() {
    assert_holds(&rendered("mod 5\nshow [1 2 | 3]\n", "tex", &[]), &["rr|r", "1 & 2 & 3"]);
    assert_holds(&body("mod 5\nreduce [1 2 | 3]\n", &[]), &["\"bar\":2", "M52 2V30"]);
}

#[test]
fn a_survey_is_a_heat_map() {
    let page = body("mod 2\nsurvey 5x5\n", &[]);
    let fourth_row = page.lines().find(|line| line.contains("scope='row'>4<")).unwrap();
    assert_eq!(fourth_row.matches("<td class='heat-0'>0</td>").count(), 4);
    assert_holds(fourth_row, &["<td class='heat-3'>4</td>"]);
}

#[test]
fn large_boards_and_numbers_keep_the_page_small() {
    let notebook = "mod 2\nsize 2500x2500\nshow ones, 10^9999\nsize 100x100\nsolve ones by chase\n";
    for extension in ["html", "tex"] {
        let page = rendered(notebook, extension, &[]);
        assert_holds(&page, &["cropped to r1c1–r2048c2048 of", "…"]);
        assert!(page.len() < 1 << 20, "{} bytes of {extension}", page.len());
    }
}

#[test]
fn every_sample_is_a_page_that_loads_nothing() {
    // The sample submissions have mistakes on purpose.
    let is_sound = |sample: &PathBuf| !sample.parent().unwrap().ends_with("submissions");
    for sample in files_under("samples", "puz").into_iter().filter(is_sound) {
        let page = rendered(&fs::read_to_string(sample).unwrap(), "html", &["--key"]);
        assert_holds(&page, &["<h1>", "default-src 'none'"]);
        assert_lacks(&page, &["src=", "url(", "@import", "<link", "class='unread'"]);
    }
}

#[test]
fn a_board_of_a_game_that_no_exercise_is_about_is_drawn() {
    let notebook = "mod 2\nsize 4x4\nboard q = quiet(1)\nsize 5x5\nboard r = quiet(1)\nexercise 1\nfind nullity\n";
    let body = body(notebook, &[]);
    let pictures = body.split("aria-label='").skip(1).map(|it| it.split_once('\'').unwrap().0);
    let rows: Vec<_> = pictures.map(|grid| grid.split(';').count()).collect();
    assert_eq!(rows, [1, 1, 4], "the two colours, and `q` but not `r`");
}

#[test]
fn colours_have_no_key_where_symbols_take_their_place() {
    let keys =
        |symbols| body(&format!("mod 2\n{symbols}solve [1 1]\n"), &[]).matches(" is 1").count();
    assert_eq!(["", "symbols \"XO\"\n"].map(keys), [1, 1]);
}

#[test]
fn a_board_in_symbols_keeps_them_while_it_is_reduced() {
    let body = body("symbols \"□■○\"\nmod 3\nreduce [○ □]\nmatrix M = [2 0]\nreduce M\n", &[]);
    assert_holds(&body, &["'[○ □]'", "'[■ □]'", r#""symbols":["□","■","○"]"#, "'[2 0]'"]);
}
