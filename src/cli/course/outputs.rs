//! Keeping what a command writes apart from what it reads.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// One name for a file, however the path is written and whether or not the file is there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(in_folder).unwrap_or(path)
}

/// Fails if an output would replace an input or another output.
pub fn ensure_apart<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: std::collections::HashSet<_> =
        inputs.into_iter().map(|it| resolved(it)).collect();
    for output in outputs {
        ensure!(
            taken.insert(resolved(output)),
            "{} is used for two things, and one would replace the other; choose another name",
            output.display()
        );
    }
    Ok(())
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create the folder {}", path.display()))
}
