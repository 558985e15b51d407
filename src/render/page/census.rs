//! A census on a page: its chart, and a hardest board to play.

use super::answer::goal_panel;
use super::chart::BarChart;
use super::compose::Composer;
use super::model::{Block, Edition, Figure};
use super::play::{self, Mode};
use crate::eval::{CensusResult, Question, SolveQuestion};
use crate::wording::counted;

impl Composer<'_> {
    pub fn census(&self, census: &CensusResult) -> Vec<Block> {
        let mut blocks = vec![Block::Census(BarChart::of(&census.counts))];
        if let Some(task) =
            census.hardest.as_ref().filter(|_| self.sheet.plan.shows_hardest_board())
        {
            let presses = counted(census.counts.len() - 1, "press");
            blocks.push(Block::sentence(format!("A hardest board, which needs {presses}:")));
            blocks.push(self.hardest_board(task));
        }
        blocks
    }

    fn hardest_board(&self, task: &SolveQuestion) -> Block {
        let mode = if self.edition == Edition::Preview { Mode::Practice } else { Mode::Page };
        let mut still = vec![Figure::board(task.board.clone(), &task.look).captioned("start")];
        still.extend(goal_panel(task));
        match play::game(&Question::Solve(task.clone()), &task.board.clone().into(), false, mode) {
            Some(game) => Block::Play { still, game },
            None => Block::Strip(still),
        }
    }
}
