//! Replacing a file never costs its text.

use std::fs;

use crate::support::{Folder, utf16};

const UNTIDY: &str = "mod  2\nshow 1\n";

#[test]
fn line_ends_and_encoding_are_kept() {
    let big_endian =
        |text: &str| utf16(text).chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
    let savers: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        utf16,
        big_endian,
    ];
    for save in savers {
        let folder = Folder::with("a.puz", save(&format!("> größe 🧩\n{UNTIDY}")));
        folder.puz(&["run", "--write", "a.puz"]).exits(0);
        folder.puz(&["fmt", "a.puz"]).exits(0);
        assert_eq!(folder.bytes("a.puz"), save("> größe 🧩\nmod 2\nshow 1\n=> 1\n"));
    }
}

#[test]
fn a_file_that_is_not_utf8_is_read_but_never_written() {
    let latin = b"> gr\xf6\xdfe\nshow  1\n";
    let folder = Folder::with("a.puz", latin);
    assert!(folder.puz(&["check", "a.puz"]).exits(0).stdout.starts_with("warning[not-utf8]"));
    for command in [&["run", "--write", "a.puz"][..], &["fmt", "a.puz"]] {
        assert!(folder.puz(command).exits(1).stderr.contains("a.puz was left as it is"));
        assert_eq!(folder.bytes("a.puz"), latin);
    }
}

#[test]
fn fmt_leaves_an_unreadable_statement_alone_and_says_so() {
    let output = Folder::new().puz_with_input(&["fmt", "-"], "mod  2\nslove   [1  1]\n").exits(1);
    assert_eq!(output.stdout, "mod 2\nslove   [1  1]\n");
    assert!(output.stderr.starts_with("error[syntax]"));
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = Folder::with("a.puz", UNTIDY);
    let mut permissions = fs::metadata(folder.path("a.puz")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.puz"), permissions).unwrap();
    assert_eq!(
        folder.puz(&["fmt", "a.puz"]).exits(2).stderr,
        "error: cannot write a.puz: it is read-only\n"
    );
    assert_eq!(folder.read("a.puz"), UNTIDY);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;
    use crate::support::PUZ;

    #[test]
    fn a_link_stays_a_link_and_permissions_are_kept() {
        let folder = Folder::with("real/a.puz", UNTIDY);
        fs::set_permissions(folder.path("real/a.puz"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real/a.puz", folder.path("link.puz")).unwrap();
        folder.puz(&["fmt", "link.puz"]).exits(0);
        assert!(folder.path("link.puz").is_symlink());
        assert_eq!(folder.read("real/a.puz"), "mod 2\nshow 1\n");
        assert_eq!(fs::metadata(folder.path("real/a.puz")).unwrap().mode() & 0o777, 0o640);
    }

    /// A cap on the size of files fails a write half-way as a full disk does, or kills the writer.
    #[test]
    fn a_full_disk_or_a_kill_in_mid_write_leaves_the_file_whole() {
        let text = "show 1\n".repeat(2000);
        for (on_signal, status) in [("''", Some(2)), ("-", None)] {
            let folder = Folder::with("a.puz", &text);
            let script = format!(
                "trap {on_signal} XFSZ; ulimit -c 0; ulimit -f 4; exec \"$0\" run --write a.puz"
            );
            let output = Command::new("sh")
                .args(["-c", &script, PUZ])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert_eq!(output.status.code(), status);
            assert!(folder.read("a.puz") == text);
        }
    }

    #[test]
    fn a_read_only_folder_is_reported() {
        let folder = Folder::with("locked/a.puz", UNTIDY);
        for name in ["", "locked"] {
            fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        }
        // Root may write anywhere, so it runs a copy of the binary as nobody.
        let is_root = fs::metadata(folder.path("locked")).unwrap().uid() == 0;
        assert!(Command::new("cp").arg(PUZ).arg(folder.path("puz")).status().unwrap().success());
        fs::set_permissions(folder.path("locked"), PermissionsExt::from_mode(0o555)).unwrap();
        let mut command = Command::new(folder.path("puz"));
        if is_root {
            command.uid(65534);
        }
        let output =
            command.args(["fmt", "locked/a.puz"]).current_dir(folder.path("")).output().unwrap();
        fs::set_permissions(folder.path("locked"), PermissionsExt::from_mode(0o755)).unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stderr),
            "error: cannot write locked/a.puz: permission denied\n"
        );
        assert_eq!(folder.read("locked/a.puz"), UNTIDY);
    }

    /// puz reads through a pipe, so the test knows when it is safe to put a new file in its place.
    #[test]
    fn a_file_that_changes_during_a_run_is_left_as_it_is() {
        let folder = Folder::with("newer.puz", "show 2\n");
        assert!(Command::new("mkfifo").arg(folder.path("a.puz")).status().unwrap().success());
        let child = folder.command(&["run", "--write", "a.puz"]).spawn().unwrap();
        let mut pipe = fs::OpenOptions::new().write(true).open(folder.path("a.puz")).unwrap();
        fs::rename(folder.path("newer.puz"), folder.path("a.puz")).unwrap();
        pipe.write_all(b"show 1\n").unwrap();
        drop(pipe);
        let complaint = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(
            complaint,
            "error: cannot write a.puz: it has changed since it was read, so it was left as it is\n"
        );
        assert_eq!(folder.read("a.puz"), "show 2\n");
    }
}
