//! A notebook as a page to read, print and play.
//!
//! `compose` turns an analysis into the format-free `model`, asking `disclosure` what may be told.
//! The writers see only that model, so they cannot give away what it leaves out.

mod answer;
mod bitmap;
mod compose;
mod disclosure;
mod formula;
mod heat;
mod html;
mod markdown;
mod math;
mod model;
mod play;
mod task;

use compose::Composer;
use html::Html;
pub use model::Edition;

use crate::algebra::Effort;
use crate::eval::{Analysis, Solver};

const MAX_PAGE_BYTES: usize = 32 << 20;
const STYLE: &str = include_str!("page.css");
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
    let solver = Solver::new(Effort::MIN).hurried();
    let mut html = Html { text: "<article class='puz'>\n".into(), edition: Edition::Preview };
    for section in Composer::new(analysis, Edition::Preview, &solver) {
        html.section(&section);
        if html.is_full() {
            html.element("p", "pending", "the rest of this notebook is too large to show");
            break;
        }
    }
    Preview { style: STYLE, script: SCRIPT, body: html.text + "</article>\n" }
}
