//! Markdown as TeX.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Tag, TagEnd};

use super::super::markdown;
use super::escape;

/// LaTeX refuses lists and quotations that nest deeper, so those are flattened.
const DEEPEST: usize = 4;

#[derive(Default)]
struct Prose {
    tex: String,
    /// For each open list or quotation, the number of its next item, if it is numbered.
    lists: Vec<Option<u64>>,
    in_code: bool,
    in_table: bool,
    is_first_cell: bool,
}

pub fn prose(markdown: &str) -> String {
    let mut prose = Prose::default();
    for event in markdown::events(markdown) {
        let tex = prose.event(event);
        prose.tex += &tex;
    }
    prose.tex
}

/// Each line in a typewriter font, with its spaces kept.
pub fn verbatim(text: &str) -> String {
    text.lines().map(|line| format!("\\leavevmode{}\\par\n", escape::code(line))).collect()
}

pub const OPEN_VERBATIM: &str = "\\par\\smallskip{\\raggedright\\setlength\\parskip{0pt}%\n";

impl Prose {
    fn event(&mut self, event: Event) -> String {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag).to_owned(),
            Event::Text(text) if self.in_code => verbatim(&text),
            Event::Text(text) => escape::text(&text),
            Event::Code(code) => escape::code(&code),
            Event::InlineMath(formula) => math(&formula, false),
            Event::DisplayMath(formula) => math(&formula, !self.in_table),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\leavevmode\\newline\n".into(),
            Event::Rule => "\\par\\noindent\\hrulefill\\par\n".into(),
            _ => String::new(),
        }
    }

    fn start(&mut self, tag: Tag) -> String {
        match tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => "\\section*{\\LARGE ",
            Tag::Heading { level: HeadingLevel::H2, .. } => "\\section*{",
            Tag::Heading { .. } => "\\subsection*{",
            Tag::Emphasis => "\\emph{",
            Tag::Strong => "\\textbf{",
            Tag::Link { dest_url, .. } => {
                return format!("\\href{{{}}}{{", escape::address(&dest_url));
            }
            Tag::BlockQuote(_) => self.open_list(None, "\\begin{quote}\\relax\n"),
            Tag::List(first) => self.open_list(first, "\\begin{itemize}\n"),
            Tag::Item => match self.lists.last_mut() {
                Some(Some(number)) => {
                    *number += 1;
                    return format!("\\item[{}.] ", *number - 1);
                }
                _ => "\\item ",
            },
            Tag::CodeBlock(_) => {
                self.in_code = true;
                OPEN_VERBATIM
            }
            Tag::Table(alignments) => {
                self.in_table = true;
                let column = |alignment: &Alignment| match alignment {
                    Alignment::Center => 'c',
                    Alignment::Right => 'r',
                    Alignment::Left | Alignment::None => 'l',
                };
                return format!(
                    "\\puzfit{{\\begin{{tabular}}{{{}}}\\hline\n",
                    alignments.iter().map(column).collect::<String>()
                );
            }
            Tag::TableHead | Tag::TableRow => {
                self.is_first_cell = true;
                "{}"
            }
            Tag::TableCell if !std::mem::take(&mut self.is_first_cell) => " & ",
            _ => "",
        }
        .to_owned()
    }

    fn end(&mut self, tag: TagEnd) -> &'static str {
        match tag {
            TagEnd::Paragraph => "\n\n",
            TagEnd::Heading(_) => "}\n",
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link => "}",
            TagEnd::BlockQuote(_) => self.close_list("\\end{quote}\n"),
            TagEnd::List(_) => self.close_list("\\end{itemize}\n"),
            TagEnd::Item => "\n",
            TagEnd::CodeBlock => {
                self.in_code = false;
                "}\n"
            }
            TagEnd::Table => {
                self.in_table = false;
                "\\hline\\end{tabular}}\n\n"
            }
            TagEnd::TableHead => " \\\\ \\hline\n",
            TagEnd::TableRow => " \\\\\n",
            _ => "",
        }
    }

    fn open_list(&mut self, first: Option<u64>, opening: &'static str) -> &'static str {
        self.lists.push(first);
        if self.lists.len() <= DEEPEST { opening } else { "\\par\n" }
    }

    fn close_list(&mut self, closing: &'static str) -> &'static str {
        self.lists.pop();
        if self.lists.len() < DEEPEST { closing } else { "\\par\n" }
    }
}

/// A formula that may not be typeset is shown as it was written.
fn math(formula: &str, is_display: bool) -> String {
    match escape::formula(formula, is_display) {
        Some(formula) if is_display => format!("\\[{formula}\\]"),
        Some(formula) => format!("\\({formula}\\)"),
        None => escape::code(&format!("${formula}$")),
    }
}
