//! `puz lsp`

use crate::cli::{Finished, Status};
use crate::lsp::{self, Ending};

const EXAMPLES: &str = "\
Examples:
  puz lsp            The command to give an editor
  puz lsp --stdio    The same";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the language server for an editor, on standard input and output
    #[command(after_help = EXAMPLES)]
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long)]
        stdio: bool,
    },
}

impl Command {
    pub fn run(self) -> Finished {
        Ok(match lsp::serve()? {
            Ending::AfterShutdown => Status::Clean,
            // The protocol asks for status 1.
            Ending::Abrupt => Status::ErrorsInFile,
        })
    }
}
