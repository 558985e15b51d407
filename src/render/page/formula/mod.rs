//! Expressions as a reader is shown them: in symbols and words, and as code where there are none.

mod symbols;
mod terms;
mod typeset;
mod value;
mod words;

use terms::Term;
pub use value::in_braces;
pub use words::listed;

use super::compose::Composer;
use super::model::{Inline, Phrase};
use crate::diagnostic::Span;
use crate::eval::{Meaning, Subject, Value};
use crate::syntax::tree::{Cells, Expr, ExprKind};
use crate::wording::clipped;

/// The most characters that are shown of code, a number or a set.
const LONGEST: usize = 2000;
/// An expression with more parts is shown as code, which can be cut short.
const MOST_PARTS: usize = 500;

/// Translates the parts of one expression.
struct Translator<'a> {
    composer: &'a Composer<'a>,
    statement: usize,
    are_boards: bool,
}

impl Translator<'_> {
    fn meaning(&self, expr: &Expr) -> Option<Meaning> {
        self.composer.analysis.links(self.statement).meaning_of(expr)
    }

    fn term(&self, expr: &Expr) -> Option<&'static Term> {
        let Meaning::Builtin(builtin) = self.meaning(expr)? else { return None };
        Term::of(builtin.name, expr.arguments().len()).filter(|_| expr.generator().is_none())
    }

    fn source(&self, expr: &Expr) -> String {
        self.composer.source(expr.span)
    }

    /// The picture of a grid that is written out.
    fn drawn(&self, expr: &Expr) -> Option<Phrase> {
        let Composer { analysis, solver, .. } = self.composer;
        let ExprKind::Grid(_) = expr.kind else { return None };
        let value = analysis.value_of(self.statement, expr, solver).ok()??;
        Some(self.composer.value(&value, self.are_boards))
    }

    /// The expression as it was written, with the grids in it drawn.
    fn code(&self, expr: &Expr) -> Phrase {
        let text = &self.composer.analysis.notebook.text;
        let code = |start, end| Inline::Code(self.composer.source(Span::new(start, end)));
        let space = |is_wanted: bool| is_wanted.then(|| Inline::text(" "));
        let (mut phrase, mut written) = (Vec::new(), expr.span.start);
        expr.walk(&mut |part| {
            if let Some(picture) = self.drawn(part) {
                phrase.push(code(written, part.span.start));
                phrase.extend(space(text[written..part.span.start].ends_with(' ')));
                phrase.extend(picture);
                phrase.extend(space(text[part.span.end..expr.span.end].starts_with(' ')));
                written = part.span.end;
            }
        });
        phrase.push(code(written, expr.span.end));
        phrase.retain(|inline| !matches!(inline, Inline::Code(code) if code.is_empty()));
        phrase
    }
}

impl Composer<'_> {
    /// In symbols, to stand beside an equals sign. A claim is in words, in parentheses.
    pub fn formula(&self, statement: usize, expr: &Expr) -> Phrase {
        self.translated(statement, expr, |it| match it.is_claim(expr) {
            true => words::bracketed(it.claim(expr, true)),
            false => it.symbols(expr).phrase,
        })
    }

    /// As a sentence without its full stop: "L is lower triangular".
    pub fn claim(&self, statement: usize, expr: &Expr) -> Phrase {
        self.translated(statement, expr, |it| it.claim(expr, true))
    }

    /// As an instruction without its full stop: "Find the rank of A".
    pub fn instruction(&self, statement: usize, expr: &Expr) -> Phrase {
        let (opening, rest) = match self.translator(statement, expr).is_claim(expr) {
            true => ("True or false: ", self.claim(statement, expr)),
            false => ("Find ", self.translated(statement, expr, |it| it.sought(expr))),
        };
        [vec![Inline::text(opening)], rest].concat()
    }

    fn translator(&self, statement: usize, expr: &Expr) -> Translator<'_> {
        Translator { composer: self, statement, are_boards: self.is_board(statement, expr, None) }
    }

    fn translated(
        &self,
        statement: usize,
        expr: &Expr,
        translate: impl FnOnce(&Translator) -> Phrase,
    ) -> Phrase {
        let (translator, mut parts) = (self.translator(statement, expr), 0);
        expr.walk(&mut |_| parts += 1);
        if parts > MOST_PARTS { translator.code(expr) } else { translate(&translator) }
    }

    /// Part of the notebook on one line. Its line ends separate rows or moves, as `;` does.
    pub fn source(&self, span: Span) -> String {
        let (mut line, mut depth) = (String::new(), 0_usize);
        for part in self
            .without_comments(span)
            .split(['\r', '\n'])
            .map(str::trim)
            .filter(|part| !part.is_empty())
        {
            if !line.is_empty() {
                let separates = depth > 0
                    && !line.ends_with(['[', '{', ';', ','])
                    && !part.starts_with([']', '}']);
                line += if separates { "; " } else { " " };
            }
            depth = (depth + part.matches(['[', '{']).count())
                .saturating_sub(part.matches([']', '}']).count());
            line += &part.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        clipped(&line, LONGEST)
    }

    pub fn without_comments(&self, span: Span) -> String {
        let (text, mut start) = (&self.analysis.notebook.text, span.start);
        let first = self.comments.partition_point(|comment| comment.start < span.start);
        let mut kept = String::new();
        for comment in self.comments[first..].iter().take_while(|comment| comment.end <= span.end) {
            kept += &text[start..comment.start];
            start = comment.end;
        }
        kept + &text[start..span.end]
    }

    /// Whether an expression is about boards, and not about matrices. The first name in it that
    /// says so decides, and otherwise whether its value has the size of the board.
    pub fn is_board(&self, statement: usize, expr: &Expr, value: Option<&Value>) -> bool {
        let size = self.analysis.settings_at(statement).own_geometry().map(|it| it.size);
        let fits = match value {
            Some(Value::Grid(value)) => size.map(|size| size == value.grid.size()),
            Some(Value::Set(set)) => size.map(|size| set.has_size(size)),
            _ => None,
        };
        let links = self.analysis.links(statement);
        let mut verdict = None;
        expr.walk(&mut |part| {
            verdict = verdict.or_else(|| match (&part.kind, links.meaning_of(part)) {
                (ExprKind::Grid(literal), _) => {
                    matches!(literal.rows[0].cells, Cells::Picture(_)).then_some(true)
                }
                (_, Some(Meaning::Builtin(builtin))) => match builtin.subject() {
                    Subject::Boards => Some(true),
                    Subject::Matrices => Some(false),
                    Subject::EitherBySize => fits,
                    Subject::Arguments => None,
                },
                (_, Some(Meaning::Declared(declaration))) => {
                    let is_board = self.boards.get(&declaration).copied();
                    is_board.filter(|&is_board| is_board || fits != Some(true))
                }
                _ => None,
            });
        });
        verdict.or(fits).unwrap_or(false)
    }
}
