//! A space, as its size and the vectors that make it.

use super::Hovering;
use crate::eval::{Parametric, SpaceValue};
use crate::render::drawing::{Drawing, Style};
use crate::wording::counted;

/// The most directions that are drawn.
const DRAWN: usize = 5;
/// Press patterns are wider than columns.
const PATTERNS_DRAWN: usize = 2;

impl Hovering<'_> {
    pub(super) fn space(&mut self, value: &SpaceValue) {
        let (space, ring) = (&value.space, value.space.ring());
        let Some(Parametric { point, terms }) = value.parametric() else {
            return self.card.say(format!("An empty set of vectors, {ring}"));
        };
        let (count, is_linear) = (terms.len(), space.holds_zero());
        let noun = if is_linear { "A space" } else { "A solution set" };
        self.card.say(match ring.is_field() {
            true => format!("{noun} of dimension {count}, {ring}"),
            false => format!("{noun} with {}, {ring}", counted(count, "direction")),
        });
        self.card.say(match (count, is_linear) {
            (0, _) => "It has one member:",
            (_, true) => "It is the span of:",
            (_, false) => "Its members are the point plus any multiples of the others:",
        });
        let most = if value.shape.cols == 1 { DRAWN } else { PATTERNS_DRAWN };
        let start = (count == 0 || !is_linear).then(|| ("point".to_owned(), point));
        let terms =
            terms.into_iter().take(most).zip(1..).map(|((name, row), place)| match is_linear {
                true => (format!("v{place}"), row),
                false => (format!("+ {name} times"), row),
            });
        let members: Vec<_> = (start.into_iter().chain(terms))
            .map(|(caption, row)| (caption, row.reshaped(value.shape)))
            .collect();
        let style = if value.shape.cols == 1 { Style::Matrix { bar: None } } else { Style::Board };
        let drawings: Vec<_> = members
            .iter()
            .map(|(caption, it)| (caption.as_str(), Drawing::new(it, style).with(&value.look)))
            .collect();
        self.card.grids(&drawings);
        if count > most {
            self.card.say(format!("…and {} more.", count - most));
        }
    }
}
