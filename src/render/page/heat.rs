//! A survey as a heat map.

use std::sync::Arc;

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

pub struct HeatMap {
    /// At least one row, all of one length.
    pub nullities: Arc<Vec<Vec<usize>>>,
    footnote: Option<String>,
}

impl HeatMap {
    pub fn of(survey: &Survey) -> Self {
        Self { nullities: survey.nullities.clone(), footnote: survey.footnote().map(Into::into) }
    }

    /// From a survey's `=>` lines: the columns' numbers, a rule, the rows, and perhaps a footnote.
    pub fn read(lines: &[String]) -> Option<Self> {
        let numbers = |line: &String| -> Option<Vec<usize>> {
            let entries = line.split('#').next()?.split_once('|')?.1;
            entries.split_whitespace().map(|entry| entry.parse().ok()).collect()
        };
        let [heading, _rule, rest @ ..] = lines else { return None };
        let cols = numbers(heading).filter(|labels| !labels.is_empty())?.len();
        let (footnotes, rows): (Vec<_>, Vec<_>) = rest.iter().partition(|it| it.starts_with('#'));
        let nullities: Vec<_> = rows
            .into_iter()
            .map(|row| numbers(row).filter(|row| row.len() == cols))
            .collect::<Option<_>>()?;
        let footnote = footnotes.first().map(|line| line[1..].trim().to_owned());
        (!nullities.is_empty()).then(|| Self { nullities: nullities.into(), footnote })
    }

    /// `None` for a survey that is small enough to be a table.
    pub fn bitmap(&self) -> Option<Figure> {
        let table = &self.nullities;
        let (size, levels) = (Size::new(table.len(), table[0].len()), Modulus::new(LEVELS)?);
        (size.rows.max(size.cols) > NUMBERED_SIDE).then(|| {
            let shades = Grid::from_fn(levels, size, |row, col| level(table[row][col]));
            Figure::new(shades, Style::Board)
        })
    }

    pub fn caption(&self) -> String {
        let footnote = self.footnote.as_ref().map(|footnote| format!(" Note that {footnote}."));
        format!(
            "The nullity of each size up to {}×{}, with rows down and columns across. \
             Where it is 0 (white), every board can be solved.{}",
            self.nullities.len(),
            self.nullities[0].len(),
            footnote.unwrap_or_default()
        )
    }
}
