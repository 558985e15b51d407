//! The zip that Gradescope builds an autograder from.

use anyhow::Result;

use crate::course::zipped;

const SETUP: &str = include_str!("setup.sh");
const RUN: &str = include_str!("run_autograder.sh");

pub struct Autograder<'a> {
    pub program: &'a [u8],
    pub master: &'a [u8],
    pub handed_out: Option<&'a [u8]>,
    pub roster: Option<&'a [u8]>,
    /// More arguments for `puz grade`.
    pub arguments: Vec<String>,
}

impl Autograder<'_> {
    pub fn zip(mut self) -> Result<Vec<u8>> {
        let mut inputs = Vec::new();
        for (flag, name, content) in [
            ("roster", "roster.csv", self.roster),
            ("handed-out", "handed-out.puz", self.handed_out),
        ] {
            if let Some(content) = content {
                self.arguments.push(format!("--{flag}=source/{name}"));
                inputs.push((name, 0o644, content));
            }
        }
        let quoted = self.arguments.iter().map(|it| format!("'{}'", it.replace('\'', r"'\''")));
        // A checkout on Windows may have given the scripts CRLF.
        let [setup, run] = [SETUP, RUN].map(|script| script.replace("\r\n", "\n"));
        let run = run.replace("\"$@\"", &quoted.collect::<Vec<_>>().join(" "));
        let files = [
            ("setup.sh", 0o755, setup.as_bytes()),
            ("run_autograder", 0o755, run.as_bytes()),
            ("puz", 0o755, self.program),
            ("master.puz", 0o644, self.master),
        ];
        zipped(files.into_iter().chain(inputs))
    }
}
