//! Results as a handout's `=>` lines give them, since under `assist` nothing is worked out.

use super::answer::work_blocks;
use super::chart::BarChart;
use super::compose::Composer;
use super::heat::HeatMap;
use super::model::Block;
use crate::eval::{Question, stored_work};
use crate::syntax::tree::Task;

impl Composer<'_> {
    /// The heat map in a survey's `=>` lines, or their words if they hold no table.
    pub fn stored_survey(&self, index: usize) -> Option<Block> {
        let lines = &self.analysis.standing_result(index)?.lines;
        HeatMap::read(lines).map(Block::Survey).or_else(|| as_written(lines))
    }

    /// The chart of a census's `=>` lines, or their words if they hold no table.
    pub fn stored_census(&self, index: usize) -> Option<Block> {
        let lines = &self.analysis.standing_result(index)?.lines;
        BarChart::read(lines).map(Block::Census).or_else(|| as_written(lines))
    }

    /// A worked example's answer, with the working above it and the remarks below it.
    pub fn stored_answer(&self, index: usize, task: &Task) -> Option<Block> {
        // Outside an example, nothing proves that these lines do not answer an exercise.
        let is_trusted =
            self.analysis.exercise_at(index).is_some() || !self.sheet.plan.guards_exercises();
        let stored = self
            .analysis
            .standing_result(index)
            .filter(|_| is_trusted && self.analysis.is_worked_example(index))?;
        let (working, rest) =
            stored.lines.split_at(stored.lines.iter().take_while(|line| is_words(line)).count());
        let (remarks, answer): (Vec<_>, Vec<_>) = rest.iter().partition(|line| is_words(line));
        let drawn = match self.analysis.question(index) {
            Some(question @ (Question::Solve(_) | Question::Reduce(_))) => {
                let reading = question.read(&stored_work(
                    stored,
                    task.kind.work_kind(),
                    self.analysis.symbols_at(index),
                ));
                work_blocks(question, &reading.steps).filter(|_| reading.error.is_none())
            }
            _ => match self.analysis.stored_values(index, self.solver).as_deref() {
                Some([value]) => Some(vec![Block::Line(self.found(index, task, value))]),
                _ => None,
            },
        };
        let mut blocks = Vec::from_iter(as_written(working));
        blocks.extend(drawn.unwrap_or_else(|| Vec::from_iter(as_written(answer))));
        blocks.extend(as_written(remarks));
        Some(Block::Answer("Answer", blocks))
    }
}

/// Whatever in a result is not work is written as a line of comment.
fn is_words(line: &str) -> bool {
    line.starts_with('#')
}

/// Lines of a result, without the `#` before its words and without the comments that end a line.
fn as_written<'a>(lines: impl IntoIterator<Item = &'a String>) -> Option<Block> {
    let shown = |line: &'a String| match line.strip_prefix('#') {
        Some(words) => words.strip_prefix(' ').unwrap_or(words),
        None => line.split_once('#').map_or(line.as_str(), |(work, _)| work.trim_end()),
    };
    let lines: Vec<_> = lines.into_iter().map(shown).collect();
    (!lines.is_empty()).then(|| Block::Verbatim(lines.join("\n")))
}
