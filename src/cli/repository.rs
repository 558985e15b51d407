//! A file's path as a CI service knows it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

/// Where GitHub and GitLab say that the checkout is, which need not have a `.git`.
const CHECKOUT_VARIABLES: [&str; 2] = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"];

/// The path from the top of the repository, with `/` between its parts and links followed.
/// A file outside every repository is named from the working directory, or else as it was given.
pub fn path_in_repository(path: &Path) -> String {
    let from_top = || {
        let (file, here) = (fs::canonicalize(path).ok()?, fs::canonicalize(".").ok()?);
        let checkouts = CHECKOUT_VARIABLES.map(|name| fs::canonicalize(env::var_os(name)?).ok());
        // The working directory's repository comes first, since the file may be in a submodule.
        let tops = [top_above(&here), top_above(&file)].into_iter().chain(checkouts).flatten();
        let inner = tops.chain([here]).find_map(|top| file.strip_prefix(top).ok())?;
        Some(inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    };
    from_top().unwrap_or_else(|| path.display().to_string())
}

fn top_above(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
}
