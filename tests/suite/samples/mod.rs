//! The samples run without an error or a warning, and are stored fresh and formatted.

use crate::support::{Folder, repository};

#[test]
fn notebooks_are_clean_fresh_and_formatted() {
    let notebooks =
        std::fs::read_dir(repository("samples")).unwrap().map(|entry| entry.unwrap().path());
    let notebooks: Vec<_> = notebooks
        .filter(|path| path.extension().is_some_and(|extension| extension == "puz"))
        .collect();
    assert!(!notebooks.is_empty());
    for path in notebooks {
        for command in ["run", "fmt"] {
            let output = Folder::new().puz(&[command, "--check", path.to_str().unwrap()]).exits(0);
            assert_eq!(output.stdout + &output.stderr, "", "{}", path.display());
        }
    }
}
