//! Words, code and grids for a pop-up, in the markup that the editor can show.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::algebra::Size;
use crate::diagnostic::Diagnostic;
use crate::eval::Builtin;
use crate::render::drawing::{Drawing, diagnostic_lines, side_by_side};
use crate::syntax::Keyword;

/// How much of each grid is drawn when two stand side by side. More would not fit a pop-up in
/// VS Code, or in a terminal of 80 by 24, and the cell that matters could be out of sight.
const PICTURE_CROP: Size = Size::new(7, 9);
const TEXT_CROP: Size = Size::new(9, 11);
/// A layout is hard to make out in part, so it gets the room of an unfolded 3x3x3 cube.
const LAYOUT_CROP: Size = Size::new(9, 12);
/// The characters that a line of fractions may take.
const WIDTH: usize = 76;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    /// Sentences on one line, and no grids.
    Words,
    #[default]
    Plain,
    /// With grids as text.
    Markdown,
    /// Markdown with grids as SVG images.
    Pictures,
}

impl Markup {
    pub fn is_markdown(self) -> bool {
        matches!(self, Self::Markdown | Self::Pictures)
    }
}

pub struct Card {
    markup: Markup,
    blocks: Vec<String>,
}

impl Card {
    pub fn new(markup: Markup) -> Self {
        Self { markup, blocks: Vec::new() }
    }

    /// `None` if nothing was put on it.
    pub fn finish(self) -> Option<String> {
        (!self.blocks.is_empty())
            .then(|| self.blocks.join(if self.markup == Markup::Words { " " } else { "\n\n" }))
    }

    /// A paragraph. Only what stands in backticks is markup.
    pub fn say(&mut self, words: impl AsRef<str>) {
        let (mut paragraph, mut in_code) = (String::new(), false);
        for character in words.as_ref().chars() {
            in_code ^= character == '`';
            if self.markup.is_markdown() && !in_code && "\\*_[]<&$".contains(character) {
                paragraph.push('\\');
            }
            paragraph.push(character);
        }
        self.blocks.push(paragraph);
    }

    pub fn code(&mut self, code: &str) {
        self.fenced("puz", code);
    }

    /// Lines that keep their columns.
    pub fn text(&mut self, lines: &str) {
        self.fenced("text", lines);
    }

    fn fenced(&mut self, language: &str, lines: &str) {
        self.blocks.push(match self.markup {
            Markup::Words => return,
            Markup::Plain => lines.to_owned(),
            _ => format!("```{language}\n{lines}\n```"),
        });
    }

    pub fn grid(&mut self, mut drawing: Drawing) {
        drawing.crop.cols = fitting_columns(drawing);
        match self.markup {
            Markup::Pictures => self.blocks.push(image("grid", &drawing)),
            _ => self.fenced("text", &drawing.lines().join("\n")),
        }
        self.crop_note(&drawing);
    }

    /// Captioned grids side by side, which are all cropped alike. Wide fractions go one above the other.
    pub fn grids(&mut self, drawings: &[(&str, Drawing)]) {
        let crop = if self.markup == Markup::Pictures { PICTURE_CROP } else { TEXT_CROP };
        let crop =
            if drawings.iter().any(|(_, it)| it.layout().is_some()) { LAYOUT_CROP } else { crop };
        let fitting = drawings.iter().map(|&(_, it)| fitting_columns(Drawing { crop, ..it }));
        let crop = Size::new(crop.rows, fitting.min().unwrap_or(crop.cols));
        let drawings: Vec<_> = drawings
            .iter()
            .map(|&(caption, drawing)| (caption, Drawing { crop, ..drawing }))
            .collect();
        let width: usize = drawings.iter().map(|(_, drawing)| width_of_fractions(drawing)).sum();
        drawings.chunks(if width > WIDTH { 1 } else { usize::MAX }).for_each(|it| self.beside(it));
        drawings.iter().take(1).for_each(|(_, drawing)| self.crop_note(drawing));
    }

    fn beside(&mut self, drawings: &[(&str, Drawing)]) {
        if self.markup == Markup::Pictures {
            let row = |cell: &dyn Fn(&str, &Drawing) -> String| {
                let cells = drawings.iter().map(|(caption, drawing)| cell(caption, drawing));
                format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
            };
            let rows = [row(&|caption, _| caption.into()), row(&|_, _| ":-:".into()), row(&image)];
            self.blocks.push(rows.join("\n"));
        } else {
            let blocks: Vec<_> =
                drawings.iter().map(|(caption, drawing)| (*caption, drawing.lines())).collect();
            self.fenced("text", &side_by_side(&blocks).join("\n"));
        }
    }

    fn crop_note(&mut self, drawing: &Drawing) {
        let note = drawing.crop_note().filter(|_| self.markup != Markup::Words);
        self.blocks.extend(note.map(|note| format!("({note})")));
    }

    /// Says what the marks on grids mean: that of a change, and that of a `chosen` cell.
    pub fn legend(&mut self, chosen: Option<&str>) {
        let pictures = self.markup == Markup::Pictures;
        let (solid, dashed) = if pictures { ("solid:", "dashed:") } else { ("`[ ]`", "`( )`") };
        let chosen = chosen.map(|meaning| format!("{solid} {meaning}, ")).unwrap_or_default();
        self.say(format!("{chosen}{dashed} changed"));
    }

    /// Parts what follows from what is already there.
    fn rule(&mut self) {
        if !self.blocks.is_empty() {
            self.blocks.push("---".into());
        }
    }

    pub fn keyword(&mut self, keyword: &Keyword) {
        self.manual(&format!("`{}`", keyword.word), keyword.summary, keyword.example);
    }

    pub fn builtin(&mut self, builtin: &Builtin) {
        let forms: Vec<_> = builtin.forms().map(|form| format!("`{form}`")).collect();
        self.manual(&forms.join(", "), builtin.summary, builtin.example);
    }

    fn manual(&mut self, heading: &str, summary: &str, example: &str) {
        self.rule();
        self.say(format!("{heading}: {summary} For example:"));
        self.code(example);
    }
}

/// As text, with room for marks and a bar. It is 0 mod m, where the usual crop is narrow enough.
fn width_of_fractions(drawing: &Drawing) -> usize {
    match drawing.grid.ring().modulus() {
        Some(_) => 0,
        None => drawing.column_widths(|entry| entry.width() + 2).iter().sum::<usize>() + 3,
    }
}

/// How many columns of a drawing fit a pop-up.
fn fitting_columns(drawing: Drawing) -> usize {
    let Size { rows, cols: most } = drawing.crop;
    let fits = |&cols: &usize| {
        width_of_fractions(&Drawing { crop: Size::new(rows, cols), ..drawing }) <= WIDTH
    };
    (1..=most).rev().find(fits).unwrap_or(1)
}

fn image(caption: &str, drawing: &Drawing) -> String {
    format!("![{caption}](data:image/svg+xml;base64,{})", STANDARD.encode(drawing.svg()))
}

/// All that an editor says of a problem: what is wrong, its grids, and what to try.
pub fn message(diagnostic: &Diagnostic) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(diagnostic_lines(diagnostic));
    lines.extend(diagnostic.hint.iter().map(|hint| format!("hint: {hint}")));
    lines.join("\n")
}
