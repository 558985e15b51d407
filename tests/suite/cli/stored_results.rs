//! `=>` lines: when they are written, kept and called stale.

use crate::support::Folder;

fn written(text: &str) -> String {
    Folder::new().puz_with_input(&["run", "--write", "-"], text).stdout
}

#[test]
fn results_go_under_steps_without_braces() {
    let before = "mod 3\nshow 1, 2  # both\n=> old\ncheck true\nsolve [2 2 2]\nfind 1 { 1 }\n=> 1\nfind set()\nfind inverse([0])";
    let after = "mod 3\nshow 1, 2  # both\n=> 1, 2\ncheck true\nsolve [2 2 2]\n=> press 2\nfind 1 { 1 }\nfind set()\n=> none\n\
                 find inverse([0])\n=> impossible\n=> # this matrix has no inverse mod 3: its determinant is 0";
    assert_eq!(written(before), after);
    assert_eq!(written(after), after);
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let folder = Folder::with("a.puz", "show 2\n=> 3\n");
    assert_eq!(
        folder.puz(&["run", "--check", "a.puz"]).exits(1).stdout,
        "--- a.puz\n+++ a.puz\n@@ -1,2 +1,2 @@\n show 2\n-=> 3\n+=> 2\n"
    );
    assert!(folder.puz(&["check", "a.puz"]).exits(0).stdout.starts_with("warning[stale-result]"));
    assert_eq!(folder.puz(&["run", "--write", "a.puz"]).exits(0).stderr, "");
    assert_eq!(folder.puz(&["run", "--check", "a.puz"]).exits(0).stdout, "");
}

#[test]
fn any_right_answer_that_is_as_short_stays() {
    let kept = [
        "solve [1 1]\n=> press 1",
        "solve [1 1]\n=> press 2",
        "solve [1 0 0 0 0]\n=> impossible because [1 1 0 1 1]",
        "reduce [0 1; 1 1]\n=> R1 += R2\n=> R2 += R1",
        "reduce [0 1; 1 1]\n=> R2 += R1\n=> R1 <-> R2",
        "find solution([1 1])\n=> [1 0]",
        "find solution([1 1])\n=> [0 1]",
        "show solution([1 1])\n=> [1 0]",
        "show solution([1 1])\n=> [0 1]",
    ];
    for text in kept.map(|text| format!("mod 2\n{text}\n")) {
        assert_eq!(written(&text), text);
    }
    let stale = [
        "solve [1 1]\n=> press 1 2 2",
        "solve [1 1]\n=> impossible",
        "solve [1 0]\n=> impossible because [1 0]",
        "solve [0 0]\n=> # 9 presses",
    ];
    for text in stale
        .into_iter()
        .chain(["show solution([1 1])\n=> [1 1]", "show solution([0 0])\n=> [1 1]"])
        .map(|text| format!("mod 2\n{text}\n"))
    {
        assert_ne!(written(&text), text);
    }
}

#[test]
fn a_step_that_fails_or_is_withheld_keeps_its_lines() {
    for text in ["show oops\n=> 5\n", "assist check\nshow 4\n=> 5\nfind 1 { 1 }\n=> 2\n"] {
        assert_eq!(written(text), text);
    }
}

#[test]
fn what_a_person_wrote_after_an_arrow_stays() {
    for text in [
        "explain { It is singular. }\n=> so it has no inverse\n",
        "check 2 > 1\n=> the board is solvable\n",
        "mod 2\nsolve [1 0 1] {\n  press 1\n=> press 3\n",
        "show 1\n=> 1  # as expected\n",
    ] {
        assert_eq!(written(text), text);
    }
}

#[test]
fn a_note_on_a_result_outlasts_its_refreshing() {
    for (step, before, after) in [
        ("show 1", "=> 2 # my note", "=> 1 # my note"),
        ("show 1", "=> 12  # as #1 says", "=> 1  # as #1 says"),
        (
            "show [1 0; 0 1]",
            "=> [\n=>   1 1 # top\n=>   0 1\n=> ]",
            "=> [\n=>   1 0 # top\n=>   0 1\n=> ]",
        ),
        ("show 1", "=> [ # first\n=>   1 1 # second\n=> ]", "=> 1\n# first\n# second"),
        ("show 1", "=> 2\n=> # my line", "=> 1\n# my line"),
        ("solve [1 1 1]", "=> # already at the goal # really?", "=> press 2 # really?"),
        ("show 1", "=> # my line\n=> 2", "=> 1\n# my line"),
        ("solve [1 1 1]", "=> # already at the goal\n=> # really?", "=> press 2\n# really?"),
        ("find 1", "=> impossible\n=> # My note on it", "=> 1\n# My note on it"),
        // These are cells of a picture, and comments that puz wrote.
        ("show 1", "=> [\n=>   # . #\n=>   . # #\n=> ]", "=> 1"),
        ("solve [1 1 1]", "=> # 9 steps, the best found\n=> press 1", "=> press 2"),
        ("find 1", "=> impossible\n=> # it has no inverse\n=> # mine", "=> 1\n# mine"),
    ] {
        let [before, after] = [before, after].map(|result| format!("mod 2\n{step}\n{result}\n"));
        assert_eq!(written(&before), after);
        assert_eq!(written(&after), after);
    }
}

#[test]
fn a_note_among_a_methods_working_is_kept_and_the_working_is_not() {
    let worked = written("mod 2\nsolve [1 0 1] by chase\n");
    assert_eq!(
        written(&worked.replacen("=> ", "=> # see page 3\n=> ", 1)),
        worked.clone() + "# see page 3\n"
    );
    assert_eq!(
        written(&worked.replace("[1 0 1] by chase", "[1 1 1]")),
        "mod 2\nsolve [1 1 1]\n=> press 2\n"
    );
}
