//! `puz explain`

use anyhow::anyhow;

use super::output::print;
use super::{Finished, Status};
use crate::diagnostic::{Code, Lines, nearest};
use crate::eval::{Notebook, Options, Solver, analyze};
use crate::render::diagnostics::Painter;

/// Say what a diagnostic's code means, with an example
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puz explain not-solved\n  puz explain              List every code"
)]
pub struct Explain {
    /// A code, as in `error[not-solved]`
    code: Option<String>,
}

impl Explain {
    pub fn run(self) -> Finished {
        let text = match self.code {
            Some(name) => explanation(code_named(&name)?),
            None => Code::ALL
                .iter()
                .map(|code| format!("{:22} {}\n", code.name(), code.severity().name()))
                .collect(),
        };
        print(text).map(|()| Status::Clean)
    }
}

fn code_named(name: &str) -> anyhow::Result<Code> {
    Code::ALL.iter().copied().find(|code| code.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        match nearest(name, Code::ALL.iter().map(|code| code.name())) {
            Some(other) => anyhow!("there is no code `{name}`; did you mean `{other}`?"),
            None => anyhow!("there is no code `{name}`; `puz explain` lists them"),
        }
    })
}

fn explanation(code: Code) -> String {
    let mut text = format!("{} ({})\n\n{}\n", code.name(), code.severity().name(), code.meaning());
    if let Some(example) = code.example() {
        let analysis = analyze(&Notebook::parse(example), &Options::default(), &Solver::default());
        let painter = Painter { path: "example.puz", lines: &Lines::new(example), colour: false };
        let indented: String = example.lines().map(|line| format!("    {line}\n")).collect();
        let drawn: String =
            analysis.diagnostics.iter().map(|diagnostic| painter.draw(diagnostic)).collect();
        text += &format!("\nFor example:\n\n{indented}\n{drawn}");
    }
    text
}
