//! What puz says about a place in a file, as plain data.

mod code;
mod lines;
mod span;
mod suggest;

pub use code::{Code, Severity};
pub use lines::Lines;
pub use span::{Edit, Span, apply_edits};
pub use suggest::nearest;

use crate::algebra::Matrix;
use crate::board::Look;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    /// What is wrong: short, in lower case, without a full stop.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    pub comparison: Option<Box<Comparison>>,
    /// The grids that names stood for in the turn or the call that failed.
    pub figures: Vec<Figure>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub caption: String,
    pub grid: Matrix,
    pub is_board: bool,
    pub look: Look,
}

/// Two captioned grids of one size, to be drawn side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: (&'static str, Matrix),
    pub right: (&'static str, Matrix),
    /// Boards are drawn as pictures where the modulus allows, and matrices always as numbers.
    pub boards: bool,
    /// Whether the cells that differ are at fault, and so are marked.
    pub marked: bool,
    pub look: Look,
}

/// An evident cure, which an editor can apply.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (code.severity(), message.into());
        let (hint, comparison, figures, fixes) = Default::default();
        Self { code, severity, span, message, hint, comparison, figures, fixes }
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn with_fix(mut self, title: impl Into<String>, edit: Edit) -> Self {
        self.fixes.push(Fix { title: title.into(), edits: vec![edit] });
        self
    }

    pub fn with_comparison(mut self, comparison: Comparison) -> Self {
        self.comparison = Some(Box::new(comparison));
        self
    }

    /// Offers `word` in place of the text that the diagnostic points at.
    pub fn with_suggestion(self, word: &str) -> Self {
        let edit = Edit::replace(self.span, word);
        self.with_hint(format!("did you mean `{word}`?"))
            .with_fix(format!("Change to `{word}`"), edit)
    }
}
