//! Sections as a LaTeX document.

mod chart;
mod escape;
mod grid;
mod prose;
mod scene;

use std::collections::BTreeSet;
use std::fmt::Write;

use super::model::{Block, Content, Header, Heading, Inline, Panel, Phrase, Section};
use super::{MAX_PAGE_BYTES, Writer};
use crate::render::drawing::{EDGE, LIT, MARK, SECOND};

const PREAMBLE: &str = include_str!("preamble.tex");
/// The side of a cell in millimetres: on its own, and in a line of rules.
const CELL: f64 = 5.5;
const SMALL_CELL: f64 = 3.5;

#[derive(Default)]
pub struct Tex {
    body: String,
}

impl Writer for Tex {
    fn notebook(&mut self, header: &Header, sections: impl Iterator<Item = Section>) {
        if !self.body.is_empty() {
            self.body += "\\clearpage\\setcounter{page}{1}\n";
        }
        let labels: Vec<_> = header.labels.iter().map(|label| escape::text(label)).collect();
        let name = if header.asks_name { "\\hfill Name: \\rule{6cm}{.4pt}" } else { "" };
        if header.runs_on {
            let labels = labels.join("\\qquad ");
            let _ = writeln!(
                self.body,
                "\\pagestyle{{myheadings}}\\markright{{\\upshape\\small {labels}}}\\leavevmode"
            );
        } else if self.body.contains("\\markright") {
            self.body += "\\pagestyle{plain}\n";
        }
        if !header.runs_on && (header.asks_name || !labels.is_empty()) {
            let _ =
                writeln!(self.body, "{{\\small\\leavevmode {}{name}}}\n", labels.join("\\qquad "));
        }
        for section in sections {
            self.section(&section);
            if self.is_full() {
                break;
            }
        }
    }

    fn is_full(&self) -> bool {
        self.body.len() > MAX_PAGE_BYTES
    }

    fn finish(self) -> String {
        let mut tex = PREAMBLE.to_owned();
        // Not every installation has TikZ, so only a document with a layout or a graph asks for it.
        if self.body.contains(scene::OPENING) {
            tex += "\\usepackage{tikz}\n";
        }
        for (name, colour) in [("lit", LIT), ("second", SECOND), ("mark", MARK), ("edge", EDGE)] {
            let _ = writeln!(tex, "\\definecolor{{puz{name}}}{{HTML}}{{{colour:06X}}}");
        }
        for character in
            self.body.chars().filter(|character| !character.is_ascii()).collect::<BTreeSet<_>>()
        {
            let _ = writeln!(tex, "\\puzcharacter{{{character}}}{{{:04X}}}", u32::from(character));
        }
        // With nothing on its first page, a document gives no PDF at all.
        let body = if self.body.is_empty() { "\\null\n" } else { &self.body };
        format!("{tex}\n\\begin{{document}}\n{body}\\end{{document}}\n")
    }
}

impl Tex {
    fn section(&mut self, section: &Section) {
        let Some(Heading { label, title, points }) = &section.heading else {
            return self.blocks(&section.blocks);
        };
        let [title, points] =
            [title, points].map(|text| escape::text(text.as_deref().unwrap_or_default()));
        let _ = writeln!(
            self.body,
            "\\begin{{puzexercise}}{{{}}}{{{title}}}{{{points}}}",
            escape::text(label)
        );
        self.blocks(&section.blocks);
        self.body += "\\end{puzexercise}\n\n";
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Prose(markdown) => self.body += &prose::prose(markdown),
                Block::Rules(phrases) => self.flow("\\small\\sffamily ", phrases, SMALL_CELL),
                Block::Values(phrases) => self.flow("", phrases, CELL),
                Block::Line(phrase) => self.flow("", std::slice::from_ref(phrase), CELL),
                Block::Strip(panels) | Block::Play { still: panels, .. } => self.strip(panels),
                Block::Verbatim(text) => {
                    self.body += &format!("{}{}}}\n", prose::OPEN_VERBATIM, prose::verbatim(text))
                }
                Block::Words(text) | Block::Verdict(_, text) | Block::Problem(_, text) => {
                    self.body += &(escape::text(text) + "\n\n")
                }
                Block::Survey(survey) => self.captioned(&grid::survey(survey), &survey.caption()),
                Block::Census(chart) => self.captioned(&chart::bars(chart), &chart.caption),
                Block::Room(lines) => self.body += &format!("\\puzroom{{{lines}}}\n"),
                // Only an editor's preview waits for a search.
                Block::Pending | Block::Form(_) => {}
                Block::Answer(title, blocks) => {
                    let _ = writeln!(self.body, "\\begin{{puzanswer}}{{{title}}}");
                    self.blocks(blocks);
                    self.body += "\\end{puzanswer}\n";
                }
            }
        }
    }

    fn captioned(&mut self, figure: &str, caption: &str) {
        let caption = escape::text(caption);
        let _ =
            writeln!(self.body, "{figure}\\par\\nopagebreak{{\\footnotesize {caption}\\par}}\n");
    }

    fn flow(&mut self, font: &str, phrases: &[Phrase], cell: f64) {
        self.body += &format!("\\begin{{puzflow}}{font}%\n");
        for (place, phrase) in phrases.iter().enumerate() {
            self.body += if place > 0 { "\\puzgap\n" } else { "" };
            for inline in phrase {
                if self.is_full() {
                    return;
                }
                self.body += &inline_tex(inline, cell);
            }
        }
        self.body += "\n\\end{puzflow}\n";
    }

    fn strip(&mut self, panels: &[Panel]) {
        self.body += "\\nopagebreak\\begin{puzflow}%\n";
        for (place, Panel { arrow, content, caption }) in panels.iter().enumerate() {
            let drawn = match content {
                Content::Figure(figure) => grid::figure(figure, CELL),
                Content::Blank(board) => grid::blank(board),
            };
            let gap = if place > 0 { "\\puzgap" } else { "" };
            let _ = match arrow {
                Some(step) => {
                    writeln!(self.body, "\\puzstep{{{}}}{{{drawn}}}%", inline_tex(step, CELL))
                }
                None if caption.is_empty() => writeln!(self.body, "{gap}{drawn}%"),
                None => {
                    writeln!(self.body, "{gap}\\puzpanel{{{drawn}}}{{{}}}%", escape::text(caption))
                }
            };
        }
        self.body += "\\end{puzflow}\n";
    }
}

fn inline_tex(inline: &Inline, cell: f64) -> String {
    match inline {
        Inline::Math(math) if math.source == " = " => "\\nobreak${}={}$\\nobreak{}".to_owned(),
        Inline::Text(text) => escape::text(text),
        Inline::Code(code) => escape::code(code),
        Inline::Math(math) => escape::formula(&math.tex, false)
            .map_or_else(|| escape::code(&math.source), |tex| format!("\\({tex}\\)")),
        Inline::Figure(figure) => grid::figure(figure, cell),
    }
}
