//! Mathematics that is being put together. Pictures and code may stand between its symbols.

use crate::board::Look;
use crate::render::drawing::Style;
use crate::render::page::model::{DENSE_SIDE, Inline, Math, Phrase};
use crate::render::page::notation;
use crate::syntax::print::grid_inline;

/// A browser never breaks a formula, so one that is longer as it was typed is set in pieces.
const UNBROKEN: usize = 32;

/// How tightly a formula holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Loose,
    Sum,
    Product,
    /// It has an exponent or an index, or is a fraction.
    Factor,
    Atom,
}

pub struct Typeset {
    pub phrase: Phrase,
    pub binding: Binding,
}

impl Typeset {
    pub fn math(tex: impl Into<String>, source: impl Into<String>, binding: Binding) -> Self {
        Self { phrase: vec![Inline::math(tex, source)], binding }
    }

    /// As one formula. `None` if it holds words, a board, or code with signs in it.
    pub fn tex(&self) -> Option<String> {
        self.phrase.iter().try_fold(String::new(), |mut tex, inline| {
            let is_plain = |it: char| it.is_ascii_alphanumeric() || "(),_ ".contains(it);
            let next = match inline {
                Inline::Math(math) => math.tex.clone(),
                Inline::Code(code) if code.chars().all(is_plain) => {
                    format!("\\texttt{{{}}}", code.replace('_', "\\_"))
                }
                Inline::Figure(figure)
                    if figure.style != Style::Board
                        && figure.grid.rows().max(figure.grid.cols()) <= DENSE_SIDE =>
                {
                    figure.draw(DENSE_SIDE, notation::array)
                }
                _ => return None,
            };
            join(&mut tex, &next);
            Some(tex)
        })
    }

    pub fn has_figure(&self) -> bool {
        self.phrase.iter().any(|inline| matches!(inline, Inline::Figure(_)))
    }

    pub fn has_code(&self) -> bool {
        self.phrase.iter().any(|inline| matches!(inline, Inline::Code(_)))
    }

    /// Whether its first symbol passes a test.
    pub fn starts_with(&self, test: impl Fn(&str) -> bool) -> bool {
        matches!(self.phrase.first(), Some(Inline::Math(math)) if test(&math.tex))
    }

    pub fn push(&mut self, more: Phrase) {
        for inline in more {
            match (self.phrase.last_mut(), inline) {
                (Some(Inline::Math(last)), Inline::Math(Math { tex, source }))
                    if last.source.len() < UNBROKEN || !last.tex.ends_with("{}") =>
                {
                    join(&mut last.tex, &tex);
                    last.source += &source;
                }
                (_, inline) => self.phrase.push(inline),
            }
        }
    }

    /// The empty groups give the sign its spaces where a picture or code stands beside it.
    pub fn push_sign(&mut self, tex: &str, source: &str) {
        self.push(vec![Inline::math(format!("{{}}{tex}{{}}"), format!(" {source} "))]);
    }

    /// Braces stretch only around one formula, so a set that fits on a line is made one.
    pub fn braced(self) -> Phrase {
        let typed = |inline: &Inline| match inline {
            Inline::Math(math) => Some(math.source.clone()),
            Inline::Figure(figure)
                if figure.grid.size().area() <= DENSE_SIDE && figure.look == *Look::plain() =>
            {
                Some(grid_inline(&figure.grid, None))
            }
            _ => None,
        };
        let width = |inline: &Inline| match inline {
            Inline::Figure(figure) => figure.draw(DENSE_SIDE, |it| {
                it.column_widths(|entry| entry.stacked_width() + 3).iter().sum::<usize>() + 2
            }),
            other => typed(other).map_or(0, |it| it.len()),
        };
        if let Some(source) = self.phrase.iter().map(typed).collect::<Option<String>>()
            && self.phrase.iter().map(width).sum::<usize>() <= UNBROKEN
            && let Some(tex) = self.tex()
        {
            return vec![Inline::math(
                format!("\\left\\{{{tex}\\right\\}}"),
                format!("{{{source}}}"),
            )];
        }
        [vec![Inline::math("\\{", "{")], self.phrase, vec![Inline::math("\\}", "}")]].concat()
    }

    /// `source` is how what is inside was typed.
    pub fn parenthesized(self, source: &str) -> Self {
        if let Some(tex) = self.tex().filter(|tex| is_tall(tex)) {
            return Self::math(in_parentheses(&tex), format!("({source})"), Binding::Atom);
        }
        let mut whole = Self::math("(", "(", Binding::Atom);
        whole.push(self.phrase);
        whole.push(vec![Inline::math(")", ")")]);
        whole
    }
}

pub fn in_parentheses(tex: &str) -> String {
    if is_tall(tex) { format!("\\left({tex}\\right)") } else { format!("({tex})") }
}

pub fn is_tall(tex: &str) -> bool {
    ["\\frac", "\\begin", "\\sum"].iter().any(|command| tex.contains(command))
}

/// A sign needs no empty group on a side where it has a neighbour.
fn join(tex: &mut String, next: &str) {
    if tex.is_empty() {
        return tex.push_str(next);
    }
    tex.truncate(tex.strip_suffix("{}").map_or(tex.len(), str::len));
    tex.push(' ');
    tex.push_str(next.strip_prefix("{}").unwrap_or(next));
}
