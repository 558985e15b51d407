//! `puz render`

use crate::cli::Finished;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Finished {
        match self {}
    }
}
