//! A census on a page: its chart, and a hardest board to play.

use super::answer::goal_panel;
use super::chart::BarChart;
use super::compose::Composer;
use super::model::{Block, Edition, Figure};
use super::play::{self, Mode, Terms};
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
        let is_kept = self.edition != Edition::Preview && self.sheet.kinds.is_none();
        let mode = if is_kept { Mode::Page } else { Mode::Practice };
        let mut still = vec![Figure::board(task.board.clone(), &task.look).captioned("start")];
        still.extend(goal_panel(task));
        let terms = Terms { mode, optimal: false, justify: false, previews: true, typed: false };
        let start = Figure::board(task.board.clone(), &task.look);
        match play::game(&Question::Solve(task.clone()), &start, terms) {
            Some(game) => Block::Play { still, game, is_named: false },
            None => Block::Strip(still),
        }
    }
}
