//! `puz handout`

use super::class::*;
use crate::support::Folder;

fn master(body: &str) -> Folder {
    Folder::with("master.puz", format!("assignment \"hw\"\n{body}"))
}

/// Without the lines on top.
#[track_caller]
fn handout(body: &str, flags: &str) -> String {
    let text =
        run(&master(body), &format!("handout master.puz --student ada {flags}")).exits(0).stdout;
    text.split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn only_the_questions_are_left() {
    let body = "seed 7 # private\r\nmod 2\n# why\n\n> Prose # stays\ncheck true\nexample\nsolve [1] { # note\n  > so\n  1 # easy\n}\n\
        exercise 1\nboard b = [ # c\n  1 1 # d\n  # note\n]\nshow b # e\n=> old\nsolve b {\n  > hint\n  1\n}\n\
        exercise 2\nsolve [1]\n=> press 1\n\n=> stray\nexample\nfind 1 + 1\n";
    let output = run(&master(body), "handout master.puz --student Ada").exits(0);
    assert_eq!(
        output.stdout,
        "assignment \"hw\"\nstudent \"Ada\"\nassist check\n\nmod 2\n\n> Prose # stays\nexample\nsolve [1] {\n  > so\n  1\n}\n\
         exercise 1\nboard b = [\n  1 1\n]\nshow b\n=> [1 1]\nsolve b {\n\n}\n\
         exercise 2\nsolve [1] {\n\n}\n\nexample\nfind 1 + 1\n=> 2\n"
    );
}

#[test]
fn what_depends_on_a_secret_becomes_its_value() {
    let body = "mod 5\nsecret let s = 3\nsecret matrix G = [1 2 | 0]\nlet set = 1\n\
        let a = -s / 2\nlet r = residue(-s)\nlet t = s > 2\nlet p = pivots(G)\n\
        let n = pivots(0 * G)\nmatrix H = G\ngoal(s)\nshow a, s + 1\nexercise 1\nsolve(2 * G)to(s)optimal\nlet s = s\nshow s\n";
    let text = handout(body, "");
    assert_eq!(
        text,
        "mod 5\nlet set = 1\nlet a = -3/2\nlet r = residue(2)\nlet t = true\nlet p = Set(1)\n\
         let n = Set()\nmatrix H = [1 2 | 0]\ngoal 3\nshow a, 4\n=> -3/2, 4\n\
         exercise 1\nsolve [2 4 0] to 3 optimal {\n\n}\nlet s = 3\nshow s\n=> 3\n"
    );
}

#[test]
fn a_find_is_hidden_if_it_is_secret_or_uses_a_secret() {
    let body = "mod 2\nsecret let s = 3\nexercise 1\nsecret find 5\nexercise 2\nfind s + 1\n\
        exercise 3\nfind number x where x > s\nexercise 4\nfind number s where s > 1\nexercise 5\nfind 1 + 1\n";
    let finds = |flags| {
        let text = handout(body, flags);
        text.lines().filter_map(|it| it.strip_suffix(" {")).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(finds(""), "find ?; find ?; find number ?; find number s where s > 1; find 1 + 1");
    assert_eq!(finds("--assist none"), "find ?; find ?; find number ?; find number ?; find ?");
}

#[test]
fn a_matrix_with_the_rows_of_the_layout_stays_a_matrix() {
    let body = "seed \"s\"\nmod 5\nsize [_ 0 0; 0 0 _]\nmatrix A = random_matrix(2, 2)\n\
        let B = random_matrix(2, 2)\nsecret let C = A + B\nexercise 1\nfind det(A * B)\nexercise 2\nreduce C\n";
    let key = handout(body, "--key");
    assert_eq!(key.matches("reshape(").count(), 1, "{key}");
    let checked = Folder::with("key.puz", &key).puz(&["check", "key.puz"]).exits(0).stdout;
    assert_eq!(checked.matches(": correct").count(), 2, "{checked}");
}

#[test]
fn large_values_are_whole() {
    let text =
        handout("mod 2\nshow ones(70, 70), 10^500\nexercise 1\nfind -ones(70, 70)\n", "--key");
    assert_eq!(text.matches(&["1"; 70].join(" ")).count(), 140);
    assert_says(&text, &format!("=> 1{}\n", "0".repeat(500)));
}

#[test]
fn a_leak_is_refused() {
    for body in [
        "mod 2\nsolve [1]",
        "exercise 1\nfind (-5)",
        "exercise 1\nfind 1/2",
        "exercise 1\nfind set(1, 3)",
    ] {
        let output = run(&master(body), "handout master.puz --student ada").exits(1);
        assert_says(&output.stderr, "error[answer-leak]");
        assert_eq!(output.stdout, "");
    }
    assert_eq!(handout("exercise 1\nfind 5", "--assist none"), "exercise 1\nfind ? {\n\n}\n");
    let named = run(&master("let k = 5\nexercise 1\nfind k"), "handout master.puz").exits(0);
    assert_says(&named.stderr, "warning[answer-leak]");
    let nameless = run(&Folder::with("master.puz", "exercise 1\nexplain"), "handout master.puz");
    assert_says(&nameless.exits(1).stderr, "a master must name its assignment");
}

#[test]
fn nothing_is_written_if_one_version_fails() {
    let folder =
        master("mod 2\nmatrix M = random_matrix(1, 1)\ncheck invertible(M)\nexercise 1\nreduce M");
    folder.write("roster.txt", "a\nb\nc\nd\ne\nf\ng\nh\n");
    let output = run(&folder, "handout master.puz --roster roster.txt -o out").exits(1);
    assert_says(&output.stderr, "error[check-failed]");
    assert!(!output.stderr.contains("for 8 students") && !folder.path("out").exists());
}

#[test]
fn unequal_tasks_and_unseeded_secrets_are_warned_of() {
    let folder = master(
        "mod 2\nsize 1x2\nsecret let s = 1\nexercise 1\nboard b = random_board\nsolve b\nexercise 2\nsolve [1 0]\n",
    );
    folder.write("roster.txt", (0..24).map(|id| format!("s{id}\n")).collect::<String>());
    let warnings = run(&folder, "handout master.puz --roster roster.txt -o out").exits(0).stderr;
    for part in ["exercise 1 is impossible for", "exercise 1 is already solved for", "no `seed`"] {
        assert_says(&warnings, part);
    }
    assert!(!warnings.contains("exercise 2"));
}

/// The warnings for one exercise, in a class of this size.
fn warnings_for(exercise: &str, students: usize) -> String {
    let folder = master(&format!("seed 1\n{exercise}\n"));
    folder.write("roster.txt", (0..students).map(|id| format!("s{id}\n")).collect::<String>());
    let said = run(&folder, "handout master.puz --roster roster.txt -o out").exits(0).stderr;
    said.lines().filter_map(|line| line.strip_prefix("warning: ")).collect()
}

#[test]
fn a_random_exercise_with_one_answer_for_nearly_everyone_is_warned_of() {
    let rank = "mod 7\nmatrix M = random_matrix(3, 3)\nexercise 1\nlet N = M\nfind rank(N)";
    assert_eq!(
        warnings_for(rank, 30),
        "exercise 1 is random, but 28 of 30 students have the same answer: `3`"
    );
    assert_eq!(warnings_for(rank, 4), "");
    for (body, answer) in [
        ("mod 5\nmatrix M = random_matrix(2, 2, 2)\nfind rref(M)", ": `[1 0; 0 1]`"),
        ("mod 5\nmatrix M = random_matrix(3, 3, 2)\nsecret find 2", ": `2`"),
        ("mod 5\nmatrix M = random_matrix(3, 3, 2)\nfind inverse(M)", ": `impossible`"),
        ("mod 5\nmatrix M = random_matrix(3, 3, 0)\nreduce M", ": to do nothing"),
        ("mod 2\nsize 5x5\nboard b = random_unsolvable\nsolve b", ": `impossible`"),
        ("mod 2\nsize 2x5\nboard b = random_unsolvable\nsolve b justify", ""),
        ("mod 2\nsize 3x3\nboard b = random_solvable(9)\nsolve b", ""),
        (
            "mod 5\nmatrix M = random_matrix(2, 2)\nfind matrix x where M * x == 0 { [0; 0] }",
            ": the master's own",
        ),
    ] {
        assert_eq!(
            warnings_for(&format!("exercise 1\n{body}"), 10),
            format!("exercise 1 is random, but 10 of 10 students have the same answer{answer}"),
            "{body}"
        );
    }
}

#[test]
fn exercises_that_vary_or_are_not_random_are_not_warned_of() {
    let exercises = "mod 2\nsize 3x3\nboard g = random_board\ngoal g\n\
        exercise 1\nsolve ones\nexercise 2\nfind 6 * 7\nexercise 3\nfind weight(g)\n\
        exercise 4\nshow g\nexplain\nexercise 5\nmatrix M = random_matrix(3, 3, 3)\nreduce M";
    assert_eq!(warnings_for(exercises, 30), "");
}

#[test]
fn a_key_takes_from_the_master_what_the_tool_cannot_work_out() {
    let body = "exercise 1\nfind number x where x * x == 9 { -3 }\nexercise 2\nexplain {\n  # one\n\n  two\n}\n\
        exercise 3\nfind number x where x > 1\n";
    let output = run(&master(body), "handout master.puz --key").exits(0);
    assert_says(&output.stdout, "== 9 {\n  -3\n}\nexercise 2\nexplain {\n  # one\n\n  two\n}\n");
    assert_eq!(output.stderr, "warning: the key has no right answer to exercise 3\n");
}

#[test]
fn other_content_is_replaced_only_by_force() {
    let folder = course();
    folder.write("roster.txt", "ada\nbob\n").write("out/bob.puz", "mine");
    let line = "handout master.puz --roster roster.txt -o out";
    assert_says(&run(&folder, line).exits(2).stderr, "--force");
    assert!(folder.read("out/bob.puz") == "mine" && !folder.path("out/ada.puz").exists());
    run(&folder, &format!("{line} --force")).exits(0);
    run(&folder, line).exits(0);
    assert_eq!(folder.read("out/bob.puz"), run(&folder, "handout master.puz --student bob").stdout);
    run(&folder, "handout master.puz --student ada -o ./master.puz --force").exits(2);
    assert_eq!(folder.read("master.puz"), MASTER);
}

#[test]
fn no_id_leads_out_of_the_folder() {
    let folder = course();
    folder.write("roster.txt", "../up\n/abs\n..\n");
    run(&folder, "handout master.puz --roster roster.txt -o out").exits(0);
    run(&folder, "grade master.puz out --feedback notes").exits(0);
    for stem in ["%2E.%2Fup", "%2Fabs", "%2E."] {
        assert!(folder.path(&format!("out/{stem}.puz")).is_file());
        assert!(folder.path(&format!("notes/{stem}.txt")).is_file());
    }
}

#[test]
fn the_masters_own_work_tries_its_questions() {
    let body = "exercise 1\nfind 1 + 1 { 3 }\nexercise 2\nfind number x where x + 1 { 1 }\n";
    let warnings = run(&master(body), "handout master.puz").exits(0).stderr;
    assert_says(&warnings, "warning[wrong-answer]");
    assert_says(&warnings, "warning[type-mismatch]");
}

#[test]
fn a_question_that_spells_out_its_answer_is_warned_of() {
    let warnings = |task: &str| {
        let master = format!("assignment \"a\"\nmod 2\nsize 3x3\nexercise 1\n{task}\n");
        run(&Folder::with("m.puz", master), "handout m.puz").exits(0).stderr
    };
    for task in [
        "board b = press(zeros, 1, 5)\nsolve b",
        "board b = press(zeros, 1, 5)\nboard c = b\nsolve c",
        "solve move(1) + move(5)",
        "solve goal - effect(cell(1, 1))",
    ] {
        assert_eq!(warnings(task), "", "its value stands in for the formula");
    }
    for task in ["find number n where n == 12", "find number n where 12 == n"] {
        assert_says(&warnings(task), "states its own answer");
    }
    for task in [
        "let k = 12\nfind number n where n == k",
        "let k = 12\nlet n = k\nsecret find n",
        "secret let k = 12\nlet n = k + 1\nsecret find n",
    ] {
        assert_says(&warnings(task), "write `secret` before its declaration");
    }
    assert!(!warnings("secret let k = 12\nfind k").contains("answer-leak"));
    assert!(!warnings("secret board b = press(zeros, 1, 5)\nsolve b").contains("answer-leak"));
}

#[test]
fn a_worksheet_for_a_student_sets_the_authors_work_aside() {
    let master = "assignment \"a\"\nmod 2\nsize 3x3\nexercise 1\nboard b = random_solvable(3)\nsolve b { 1 }\n";
    let folder = Folder::with("m.puz", master);
    run(&folder, "render m.puz --student ada -o sheet.html").exits(0);
}

#[test]
fn handouts_and_worksheets_agree_that_a_fraction_is_its_own_answer() {
    let folder = Folder::with("m.puz", "assignment \"a\"\nexercise 1\nfind 41/43\n");
    assert_says(&run(&folder, "handout m.puz").exits(1).stderr, "answer-leak");
    run(&folder, "render m.puz -o sheet.html").exits(0);
    assert!(!folder.read("sheet.html").contains("41/43"));
}
