//! Giving a class the points and comments that people entered in the review file.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::keys::{Scope, Target};
use crate::course::grade::{Adjustment, Class};
use crate::course::master::Master;
use crate::course::points::Points;
use crate::wording::{brief, first_few};

struct Entry<'k> {
    target: &'k Target,
    points: Option<Points>,
    comment: String,
}

#[derive(Default)]
pub struct Entries<'k> {
    in_order: Vec<Entry<'k>>,
    /// The points that each exercise's key has so far.
    marks: HashMap<&'k str, Points>,
}

impl<'k> Entries<'k> {
    /// Takes the `points` and `comment` cells of one row.
    pub fn add(
        &mut self,
        master: &Master,
        target: &'k Target,
        written: &str,
        comment: &str,
    ) -> Result<()> {
        let (least, most) = match target.exercise {
            Some(number) => (Points::default(), master.exercises[number].points.clone()),
            None => (-master.max_points(), master.max_points()),
        };
        let points = Points::parse_signed(written).filter(|it| (&least..=&most).contains(&it));
        ensure!(
            points.is_some() || written.is_empty(),
            "the points are `{}`; write a number from {least} to {most}, or nothing",
            brief(written)
        );
        if let Some(points) = points.as_ref().filter(|_| target.exercise.is_some()) {
            let earlier = self.marks.entry(&target.key).or_insert_with(|| points.clone());
            ensure!(earlier == points, "a row above gives the same answer {earlier}; keep one");
        }
        self.in_order.push(Entry { target, points, comment: comment.replace("\r\n", "\n") });
        Ok(())
    }

    /// Returns its warnings.
    pub fn apply(mut self, class: &mut Class) -> Vec<String> {
        // Answers come first, since a mark by hand shows that its student handed something in.
        self.in_order.sort_by_key(|entry| (!entry.target.is_answer(), entry.target.scope));
        let mut warnings = Vec::new();
        for Entry { target, points, comment } in self.in_order {
            let mut with_less = Vec::new();
            for &paper in &target.papers {
                let paper = &mut class.papers[paper];
                if !target.is_answer() && !paper.has_mark() {
                    continue;
                }
                let Some(number) = target.exercise else {
                    let points = points.clone().unwrap_or_default();
                    paper.adjustments.push(Adjustment { points, comment: comment.clone() });
                    continue;
                };
                let mark = &mut paper.marks[number];
                mark.comment = [mark.comment.as_str(), &comment].join("\n").trim().to_owned();
                let Some(points) = &points else { continue };
                if target.scope != Scope::Everyone {
                    mark.by_hand.get_or_insert_with(|| points.clone());
                    continue;
                }
                if mark.by_hand.as_ref().is_some_and(|own| own < points) {
                    with_less.push(brief(&paper.student));
                }
                paper.set_for_everyone(number, points.clone());
            }
            if let Some(number) = target.exercise.filter(|_| !with_less.is_empty()) {
                warnings.push(format!(
                    "some get less for exercise {} than everyone else, since their own rows count: {}",
                    class.master.exercises[number].id,
                    first_few(&with_less)
                ));
            }
        }
        warnings
    }
}
