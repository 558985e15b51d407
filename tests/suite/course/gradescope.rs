//! `puz grade --gradescope` and `puz autograder`.

use serde_json::{Value, json};

use super::class::*;
use crate::support::Folder;

const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";

/// The headers of a Linux program for x86-64, and then some names.
fn program(loader: Option<&str>, names: &str) -> Vec<u8> {
    let mut bytes = vec![0; 120];
    bytes[..6].copy_from_slice(b"\x7fELF\x02\x01");
    (bytes[18], bytes[32], bytes[54], bytes[56]) = (62, 64, 56, 1);
    if let Some(loader) = loader {
        (bytes[64], bytes[72], bytes[96]) = (3, 120, loader.len() as u8 + 1);
    }
    bytes.extend(format!("{}\0{names}\0", loader.unwrap_or_default()).bytes());
    bytes
}

fn upload(folder: &Folder, email: &str, text: &str) {
    let metadata = json!({"id": 1, "users": [{"email": email, "id": 7, "name": "Sample"}]});
    folder.write("submission_metadata.json", metadata.to_string()).write("submission/hw.puz", text);
}

fn of_tests(results: &Value, key: &str) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

#[test]
fn results_show_no_more_than_the_handout_would() {
    let folder = course();
    folder.write("master.puz", format!("{MASTER}exercise 5\nfind 1 < 2\n"));
    upload(&folder, "ada@example.org", &edited(&key(&folder, "ada"), "press 5", "press 5 1 1"));
    let results = |flags| {
        run(&folder, &format!("grade master.puz submission --gradescope out.json {flags}"))
            .exits(0);
        serde_json::from_str::<Value>(&folder.read("out.json")).unwrap()
    };
    let (usual, shown, later) = (results(""), "visible", "after_published");
    assert_eq!((&usual["score"], &usual["output_format"]), (&json!(7), &json!("text")));
    assert_eq!(of_tests(&usual, "number"), json!(["1", "2", "3", "4", "5"]));
    assert_eq!(of_tests(&usual, "score"), json!([1, 4, 1, 0, 1]));
    assert_eq!(
        of_tests(&usual, "status"),
        json!(["failed", "passed", "passed", "failed", "passed"])
    );
    assert_eq!(of_tests(&usual, "output_format"), json!(vec!["text"; 5]));
    assert_eq!(of_tests(&usual, "visibility"), json!([shown, later, shown, shown, later]));
    assert_eq!(of_tests(&results("--assist none"), "visibility"), json!(vec![later; 5]));
}

#[test]
fn a_program_that_will_not_run_there_is_refused() {
    let folder = course();
    let mut arm = program(None, "");
    arm[18] = 183;
    let cases = [
        (program(None, "GLIBC_2.39"), None),
        (program(Some(LOADER), "GLIBC_2.2.5\0GLIBC_2.35"), None),
        (program(Some(LOADER), "GLIBC_2.39"), Some("it needs glibc 2.39")),
        (program(Some("/lib/ld-musl-x86_64.so.1"), ""), Some("a dynamic loader")),
        (program(None, "")[..40].to_vec(), Some("not a program for Linux on x86-64")),
        (arm, Some("not a program for Linux on x86-64")),
        (b"MZ".to_vec(), Some("with --program")),
    ];
    for (bytes, refusal) in cases {
        folder.write("puz", bytes);
        let output = run(&folder, "autograder master.puz --program puz");
        assert_says(&output.exits(refusal.map_or(0, |_| 2)).stderr, refusal.unwrap_or_default());
    }
}

#[cfg(unix)]
#[test]
fn the_zip_grades_an_upload_and_always_leaves_results() {
    use std::fs;
    use std::process::Command;

    let (author, server) = (course(), Folder::new());
    author.write("puz", program(None, ""));
    author.write("class.csv", "Pupil's id,Email\nada,a@example.org\nbob,b@example.org\n");
    let ada = key(&author, "ada");
    author.write("old.puz", MASTER).write("master.puz", edited(MASTER, "6 * 7", "6 * 8"));
    let arguments = [
        "autograder",
        "master.puz",
        "--handed-out=old.puz",
        "--program",
        "puz",
        "--roster",
        "class.csv",
        "--id-column",
        "Pupil's id",
    ];
    author.puz(&arguments).exits(0);
    let zip = fs::File::open(author.path("autograder.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(server.path("source")).unwrap();
    assert_eq!(server.bytes("source/puz"), author.bytes("puz"));
    // The puz under test may be for another system than Gradescope's, so it takes its place only now.
    server.write("source/puz", format!("#!/bin/sh\nexec '{}' \"$@\"\n", crate::support::PUZ));

    let shell = |script| {
        let output = Command::new("sh").args(["-c", script]).current_dir(server.path("")).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    };
    shell("cp source/run_autograder . && source/setup.sh");
    let results = || {
        shell("./run_autograder");
        let results: Value = serde_json::from_str(&server.read("results/results.json")).unwrap();
        format!("{} {}", results["score"], results["output"].as_str().unwrap())
    };
    upload(&server, "A@example.org", &ada);
    assert_eq!(results(), "7 note: some points are still to be reviewed by a person\n");
    upload(&server, "b@example.org", &ada);
    assert_says(&results(), "0 note: its `student` line says `ada`, who did not hand it in");
    fs::remove_file(server.path("submission/hw.puz")).unwrap();
    assert_eq!(results(), "0 note: nothing was handed in\n");
    fs::remove_file(server.path("source/master.puz")).unwrap();
    assert_says(&results(), "0 The autograder did not finish");
}
