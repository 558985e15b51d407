//! `puz new`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::output::print;
use super::{Finished, Status, files};
use crate::syntax::print::quoted;

const NOTEBOOK: &str = include_str!("templates/notebook.puz");
const MASTER: &str = include_str!("templates/master.puz");

const EXAMPLES: &str = "\
Examples:
  puz new first.puz            A notebook to play with
  puz new --course hw1.puz     A problem set that differs for each student";

/// Start a notebook, or the master of a problem set
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct New {
    /// The file to make; `.puz` is added if it has no extension
    #[arg(default_value = "notebook.puz", value_name = "FILE")]
    path: PathBuf,
    /// Make a master with exercises and a fresh secret seed
    #[arg(long)]
    course: bool,
}

impl New {
    pub fn run(self) -> Finished {
        let path = if self.path.extension().is_some() {
            self.path
        } else {
            self.path.with_extension("puz")
        };
        let (text, next) = if self.course {
            (master(&path)?, "handout --student ID")
        } else {
            (NOTEBOOK.to_owned(), "run")
        };
        files::write_if(&path, text.as_bytes(), || {
            ensure!(path.symlink_metadata().is_err(), "it exists already; choose another name");
            Ok(())
        })?;
        print(format!("made {}; give it to `puz {next}` next\n", path.display()))
            .map(|()| Status::Clean)
    }
}

fn master(path: &Path) -> anyhow::Result<String> {
    let mut seed = [0; 16];
    getrandom::fill(&mut seed).context("cannot draw a random seed")?;
    let assignment = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(format!(
        "assignment {}\nseed \"{:032x}\"\n{MASTER}",
        quoted(&assignment),
        u128::from_le_bytes(seed)
    ))
}
