//! Sections as HTML.

use std::fmt::Write;
use std::slice::from_ref;

use pulldown_cmark::Event;

use super::chart::{Bar, BarChart, Count, LONGEST_BAR};
use super::heat::{self, HeatMap};
use super::model::{
    BITMAP_SIDE, Block, Content, DENSE_SIDE, DRAWN_SIDE, Edition, Figure, Header, Heading, Inline,
    Math, Panel, Phrase, Section,
};
use super::{MAX_PAGE_BYTES, STYLE, Writer, markdown, math, script};
use crate::algebra::Size;
use crate::render::markup::escape;
use crate::syntax::print::Literal;
use crate::wording::clipped;

/// The width that a bitmap aims at, in pixels.
const BITMAP_WIDTH: usize = 288;
/// A screen reader is told the entries of a grid with at most so many.
const SPOKEN_CELLS: usize = 100;
const SPOKEN_LENGTH: usize = 2000;

pub struct Html {
    /// An `<article>` for each notebook.
    pub text: String,
    edition: Edition,
    title: Option<String>,
}

impl Writer for Html {
    fn notebook(&mut self, header: &Header, sections: impl Iterator<Item = Section>) {
        self.title = self.title.take().or(header.title.clone());
        let class = if header.runs_on { "puz personal" } else { "puz" };
        let _ = write!(self.text, "<article class='{class}'><header>");
        header.labels.iter().for_each(|label| self.element("span", "about", label));
        if header.asks_name {
            self.element("span", "name", "Name:");
        }
        self.text += "</header>\n";
        for section in sections {
            self.section(&section);
            if self.is_full() {
                self.element("p", "pending", "the rest of this notebook is too large to show");
                break;
            }
        }
        self.text += "</article>\n";
    }

    fn is_full(&self) -> bool {
        self.text.len() > MAX_PAGE_BYTES
    }

    fn finish(self) -> String {
        let script = format!(
            "<script>\n{}</script>\n<script>puzPage.mount(document);</script>",
            *script::PAGE
        );
        shell(self.title.as_deref(), STYLE, &format!("<main>\n{}</main>\n{script}", self.text))
    }
}

/// A whole document. Its policy lets it load nothing, whatever is in it.
pub fn shell(title: Option<&str>, style: &str, body: &str) -> String {
    let title = escape(title.unwrap_or("puz"));
    format!(
        "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; \
         style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body class='page'>\n{body}\n</body>\n</html>\n"
    )
}

/// To stand between single quotes, which spare the many double ones of JSON.
fn attribute(json: &serde_json::Value) -> String {
    escape(&json.to_string()).replace("&quot;", "\"")
}

impl Html {
    pub fn new(edition: Edition) -> Self {
        Self { text: String::new(), edition, title: None }
    }

    fn section(&mut self, section: &Section) {
        let Some(Heading { label, title, points }) = &section.heading else {
            return self.blocks(&section.blocks);
        };
        let class = if points.is_some() { "exercise" } else { "example" };
        let _ = write!(self.text, "<section class='{class}'><h3><b>{}</b>", escape(label));
        title.iter().for_each(|title| self.element("span", "title", title));
        points.iter().for_each(|points| self.element("span", "points", points));
        self.text += "</h3>\n";
        self.blocks(&section.blocks);
        self.text += "</section>\n";
    }

    fn element(&mut self, tag: &str, class: &str, text: &str) {
        let _ = write!(self.text, " <{tag} class='{class}'>{}</{tag}>", escape(text));
    }

    fn within(&mut self, tag: &str, class: &str, content: impl FnOnce(&mut Self)) {
        let _ = write!(self.text, "<{tag} class='{class}'>");
        content(self);
        let _ = writeln!(self.text, "</{tag}>");
    }

    fn blocks(&mut self, blocks: &[Block]) {
        blocks.iter().for_each(|block| self.block(block));
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Prose(prose) => self.prose(prose),
            Block::Rules(phrases) => self.phrases("rules", phrases),
            Block::Values(phrases) => self.phrases("values", phrases),
            Block::Line(phrase) => self.within("p", "line", |html| html.phrase(phrase)),
            Block::Strip(panels) => self.strip(panels),
            Block::Play { still, game, is_named } => {
                let (class, game) =
                    (if *is_named { "play named" } else { "play" }, attribute(game));
                let _ = write!(self.text, "<div class='{class}' data-game='{game}'>");
                self.strip(still);
                self.text += "</div>\n";
            }
            Block::Form(form) => {
                let _ =
                    writeln!(self.text, "<div class='form' data-form='{}'></div>", attribute(form));
            }
            Block::Verbatim(text) => self.element("pre", "verbatim", text),
            Block::Words(text) => self.element("p", "words", text),
            Block::Survey(survey) => self.within("figure", "survey", |html| html.survey(survey)),
            Block::Census(chart) => self.within("figure", "census", |html| html.chart(chart)),
            Block::Room(lines) => {
                self.within("div", "room", |html| html.text += &"<div></div>".repeat(*lines))
            }
            Block::Verdict(verdict, text) => {
                self.element("p", &format!("verdict {}", verdict.name()), text)
            }
            Block::Problem(severity, text) => {
                self.within("p", &format!("problem {}", severity.name()), |html| {
                    html.element("b", "severity", &format!("{}: ", severity.name()));
                    for (place, part) in text.split('`').enumerate() {
                        html.phrase(&[if place % 2 == 0 {
                            Inline::text(part)
                        } else {
                            Inline::Code(part.into())
                        }]);
                    }
                })
            }
            Block::Pending => self.element("p", "pending", "not worked out yet"),
            Block::Answer(title, blocks) => self.within("div", "answer", |html| {
                html.element("h4", "label", title);
                html.blocks(blocks);
            }),
        }
    }

    fn mathml(&self, formula: &str, is_display: bool) -> Option<String> {
        let mathml = math::mathml(formula, is_display)?;
        Some(match self.edition {
            // An editor forbids style attributes, so there the script applies them.
            Edition::Preview => mathml
                .replace("style=\"", "data-style=\"")
                .replace("displaydata-style", "displaystyle"),
            _ => mathml,
        })
    }

    /// Pointing at it shows how it is typed in a notebook.
    fn math(&mut self, Math { tex, source }: &Math) {
        let source = escape(source);
        self.text += &match self.mathml(tex, false) {
            Some(mathml) => format!("<span class='math formula' title='{source}'>{mathml}</span>"),
            None => format!("<code class='typed'>{source}</code>"),
        };
    }

    fn prose(&mut self, prose: &str) {
        let typeset = |formula: &str, is_display| {
            let unread = || format!("<code class='unread'>${}$</code>", escape(formula));
            let class = if is_display { "formula display" } else { "formula" };
            let boxed = |mathml| format!("<span class='{class}'>{mathml}</span>");
            Event::InlineHtml(self.mathml(formula, is_display).map_or_else(unread, boxed).into())
        };
        let mut html = String::new();
        pulldown_cmark::html::push_html(
            &mut html,
            markdown::events(prose).map(|event| match event {
                Event::InlineMath(formula) => typeset(&formula, false),
                Event::DisplayMath(formula) => typeset(&formula, true),
                event => event,
            }),
        );
        for cell in ["<th", "<td"] {
            html =
                html.replace(&format!("{cell} style=\"text-align: "), &format!("{cell} class=\""));
        }
        self.text += &html;
    }

    fn phrases(&mut self, class: &str, phrases: &[Phrase]) {
        self.within("div", class, |html| {
            for phrase in phrases {
                html.within("span", "phrase", |html| html.phrase(phrase));
            }
        });
    }

    fn phrase(&mut self, phrase: &[Inline]) {
        for inline in phrase {
            match inline {
                Inline::Text(text) => self.text += &escape(text),
                Inline::Code(code) => self.text += &format!("<code>{}</code>", escape(code)),
                Inline::Math(math) => self.math(math),
                Inline::Figure(figure) => self.figure(figure),
            }
        }
    }

    fn strip(&mut self, panels: &[Panel]) {
        let class =
            if panels.iter().any(|panel| panel.arrow.is_some()) { "strip steps" } else { "strip" };
        self.within("div", class, |html| panels.iter().for_each(|panel| html.panel(panel)));
    }

    fn panel(&mut self, Panel { arrow, content, caption }: &Panel) {
        let class = if matches!(content, Content::Blank(_)) { "blank" } else { "still" };
        self.within("figure", class, |html| {
            match arrow {
                Some(Inline::Code(step)) => html.element("code", "arrow", step),
                Some(step) => html.within("span", "arrow", |html| html.phrase(from_ref(step))),
                None => {}
            }
            match content {
                Content::Figure(figure) => html.figure(figure),
                Content::Blank(board) => html.text += &board.draw(DRAWN_SIDE, |it| it.blank_svg()),
            }
            if !caption.is_empty() {
                html.element("figcaption", "caption", caption);
            }
        });
    }

    fn figure(&mut self, figure: &Figure) {
        if self.is_full() {
            return;
        }
        let Size { rows, cols } = figure.grid.size();
        let spoken = if rows * cols <= SPOKEN_CELLS {
            escape(&clipped(&Literal::board(&figure.grid, &figure.look).inline(), SPOKEN_LENGTH))
        } else {
            let layout = figure.look.layout_for(figure.grid.size());
            layout.map_or_else(|| format!("a {rows} by {cols} grid"), ToString::to_string)
        };
        let (svg, note) = if figure.is_drawn() {
            (figure.draw(DRAWN_SIDE, |drawing| drawing.svg()), None)
        } else {
            let cell = (BITMAP_WIDTH / figure.side()).max(1);
            figure.draw(BITMAP_SIDE, |drawing| (drawing.bitmap_svg(cell), drawing.crop_note()))
        };
        let class =
            if figure.side() > DENSE_SIDE && figure.is_drawn() { "grid dense" } else { "grid" };
        let _ = write!(
            self.text,
            "<span class='{class}' role='img' aria-label='{spoken}'>{svg}</span>"
        );
        note.iter().for_each(|note| self.element("span", "caption", note));
    }

    /// The bars are SVG, since an editor forbids the style attributes that would size a box.
    fn chart(&mut self, chart: &BarChart) {
        self.text +=
            "<table><tr><th scope='col'>presses</th><th scope='col'>boards</th><td></td></tr>\n";
        for Bar { presses, boards, length } in &chart.bars {
            let boards = match boards {
                Count::Exact(digits) => digits.clone(),
                Count::Rounded(digits, power) => format!("{digits}×10<sup>{power}</sup>"),
            };
            let _ = writeln!(
                self.text,
                "<tr><th scope='row'>{presses}</th><td>{boards}</td><td class='bar'>\
                 <svg viewBox='0 0 {LONGEST_BAR} 1' preserveAspectRatio='none' aria-hidden='true'>\
                 <rect width='{length}' height='1'/></svg></td></tr>"
            );
        }
        self.text += "</table>";
        self.element("figcaption", "caption", &chart.caption);
    }

    fn survey(&mut self, survey: &HeatMap) {
        if let Some(figure) = survey.bitmap() {
            self.figure(&figure);
        } else {
            self.text += "<table><tr><td></td>";
            for col in 1..=survey.nullities[0].len() {
                let _ = write!(self.text, "<th scope='col'>{col}</th>");
            }
            for (row, label) in survey.nullities.iter().zip(1..) {
                let _ = write!(self.text, "</tr>\n<tr><th scope='row'>{label}</th>");
                for &nullity in row {
                    let _ = write!(
                        self.text,
                        "<td class='heat-{}'>{nullity}</td>",
                        heat::level(nullity)
                    );
                }
            }
            self.text += "</tr></table>";
        }
        self.element("figcaption", "caption", &survey.caption());
    }
}
