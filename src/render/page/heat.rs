//! A survey as a heat map.

use super::model::Figure;
use crate::algebra::{Grid, Modulus, Size};
use crate::eval::Survey;
use crate::render::drawing::Style;

/// Level 0 is nullity 0, and each level after it holds nullities up to twice as large.
pub const LEVELS: u32 = 6;
/// A survey with a longer side is a bitmap, without numbers.
const NUMBERED_SIDE: usize = 40;

pub fn level(nullity: usize) -> u32 {
    nullity.checked_ilog2().map_or(0, |power| power + 1).min(LEVELS - 1)
}

/// `None` for a survey that is small enough to be a table.
pub fn bitmap(survey: &Survey) -> Option<Figure> {
    let table = &survey.nullities;
    let (size, levels) = (Size::new(table.len(), table[0].len()), Modulus::new(LEVELS)?);
    (size.rows.max(size.cols) > NUMBERED_SIDE).then(|| {
        Figure::new(Grid::from_fn(levels, size, |row, col| level(table[row][col])), Style::Board)
    })
}

pub fn caption(survey: &Survey) -> String {
    let footnote =
        survey.footnote().map(|footnote| format!(" Note that {footnote}.")).unwrap_or_default();
    format!(
        "The nullity of each size up to {}×{}, with rows down and columns across. \
         Where it is 0 (white), every board can be solved.{footnote}",
        survey.nullities.len(),
        survey.nullities[0].len()
    )
}
