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
mod sheet;
mod stored;
mod task;
#[cfg(test)]
mod tests;
mod tex;
mod values;

use compose::Composer;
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
const SCRIPT: &str = include_str!("page.js");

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
    Preview { style: STYLE, script: SCRIPT, body: html.text }
}

/// One self-contained page of these notebooks, or `None` if it would pass [`MAX_PAGE_BYTES`].
pub fn html(sheets: &[Sheet], edition: Edition, solver: &Solver) -> Option<String> {
    document(Html::new(edition), sheets, solver)
}

/// As [`html`], as a LaTeX document.
pub fn tex(sheets: &[Sheet], solver: &Solver) -> Option<String> {
    document(Tex::default(), sheets, solver)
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
