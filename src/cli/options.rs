//! Flags that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::algebra::Effort;
use crate::eval::{Options, Solver};
use crate::syntax::tree::Assist;

#[derive(clap::Args)]
pub struct EffortFlag {
    /// Multiply the budget of every search by N
    #[arg(long, value_name = "N", default_value = "1")]
    pub effort: Effort,
}

impl EffortFlag {
    pub fn solver(&self) -> Solver {
        Solver::new(self.effort)
    }
}

#[derive(clap::Args)]
pub struct EvalFlags {
    /// Draw random values for this student, whatever the file's `student` line says
    #[arg(long, value_name = "ID")]
    pub student: Option<String>,
    /// How much to tell, whatever the file's `assist` line says
    #[arg(long, value_name = "LEVEL", value_parser = assist_level(), ignore_case = true)]
    pub assist: Option<Assist>,
    #[command(flatten)]
    pub effort: EffortFlag,
}

impl EvalFlags {
    pub fn options(&self) -> Options {
        Options { student: self.student.clone(), assist: self.assist, questions_only: false }
    }
}

pub fn assist_level() -> impl TypedValueParser<Value = Assist> {
    PossibleValuesParser::new(["full", "check", "none"]).map(|level| {
        match level.to_lowercase().as_str() {
            "full" => Assist::Full,
            "check" => Assist::Check,
            _ => Assist::None,
        }
    })
}
