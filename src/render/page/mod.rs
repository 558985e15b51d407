//! A notebook as a page to read, print and play.
//!
//! `compose` turns an analysis into the format-free `model`, following the disclosure plan.
//! The writers see only that model, so they cannot give away what it leaves out.

mod answer;
mod bitmap;
mod census;
mod chart;
mod compose;
mod formula;
mod heat;
mod homework;
mod html;
mod kind;
mod markdown;
mod math;
mod model;
mod notation;
mod picture;
mod play;
mod raster;
mod request;
mod rules;
mod script;
mod sheet;
mod stored;
mod task;
#[cfg(test)]
mod tests;
mod tex;
mod values;

use compose::Composer;
#[cfg(feature = "cli")]
pub use homework::Kinds;
use html::Html;
pub use model::Edition;
use model::{Header, Section};
pub use picture::Picture;
pub use sheet::Sheet;
use tex::Tex;

use crate::algebra::Effort;
use crate::eval::{Analysis, Solver};

pub const MAX_PAGE_BYTES: usize = 32 << 20;
const STYLE: &str =
    concat!(include_str!("page.css"), include_str!("play.css"), include_str!("print.css"));

/// A notebook as its writer sees it, for an editor to show.
///
/// The editor loads `style` and `script` once. After each edit it puts `body` into an element and
/// calls `window.puzPage.mount(element)`. A press or a row operation then dispatches the event
/// `puz-step` on the document, with the detail `{statement, step}`. Large grids are `data:` images.
pub struct Preview {
    pub style: &'static str,
    pub script: &'static str,
    pub body: String,
}

/// It starts no search: what the analysis still waits for is shown as pending.
pub fn preview(analysis: &Analysis) -> Preview {
    let solver = Solver::new(Effort::MIN).deferring();
    let mut html = Html::new(Edition::Preview);
    let sheet = Sheet::new(analysis, Edition::Preview, None, &solver);
    add(&mut html, Composer::new(&sheet, &solver));
    Preview { style: STYLE, script: &script::PAGE, body: html.text }
}

/// One self-contained page of these notebooks, or `None` if it would pass [`MAX_PAGE_BYTES`].
pub fn html(sheets: &[Sheet], edition: Edition, solver: &Solver) -> Option<String> {
    document(Html::new(edition), sheets, solver)
}

/// As [`html`], as a LaTeX document.
pub fn tex(sheets: &[Sheet], solver: &Solver) -> Option<String> {
    document(Tex::default(), sheets, solver)
}

/// What each exercise of a master takes as its answer.
#[cfg(feature = "cli")]
pub fn kinds(master: &Analysis, solver: &Solver) -> Kinds {
    Composer::new(&Sheet::new(master, Edition::Key, None, solver), solver).kinds()
}

/// A handout's title, and its body with a form in each exercise. That does not name the student.
#[cfg(feature = "cli")]
pub fn homework_body(
    handout: &Analysis,
    kinds: &Kinds,
    solver: &Solver,
) -> (Option<String>, String) {
    let mut sheet = Sheet::new(handout, Edition::Worksheet, None, solver);
    sheet.kinds = Some(kinds);
    let (mut html, composer) = (Html::new(Edition::Worksheet), Composer::new(&sheet, solver));
    let header =
        Header { labels: Vec::new(), asks_name: false, runs_on: true, ..composer.header() };
    html.notebook(&header, composer);
    (header.title, html.text)
}

/// The page that shows one such body. `versions` is the script's type `Class`, gzipped and in base64.
#[cfg(feature = "cli")]
pub fn homework(title: &str, versions: &str) -> String {
    let body = format!(
        "<main><noscript>This page needs JavaScript. Open it in a web browser.</noscript></main>\n\
         <script type='text/plain' id='versions'>{versions}</script>\n<script>\n{}</script>",
        *script::HOMEWORK
    );
    html::shell(Some(title), &[STYLE, include_str!("homework.css")].concat(), &body)
}

/// A format that pages are written in.
trait Writer {
    /// Adds a notebook on a sheet of its own, and stops early once it is full.
    fn notebook(&mut self, header: &Header, sections: impl Iterator<Item = Section>);
    fn is_full(&self) -> bool;
    fn finish(self) -> String;
}

fn add(writer: &mut impl Writer, composer: Composer) {
    writer.notebook(&composer.header(), composer);
}

fn document(mut writer: impl Writer, sheets: &[Sheet], solver: &Solver) -> Option<String> {
    for sheet in sheets {
        add(&mut writer, Composer::new(sheet, solver));
        if writer.is_full() {
            return None;
        }
    }
    Some(writer.finish())
}
