//! The choices between a task's braces. They follow from its game and its size, never its answer.

use super::CompletionKind;
use super::offers::Offers;
use crate::eval::{Question, ReduceQuestion, SolveQuestion};

const MOST_LISTED: usize = 400;

impl Offers<'_> {
    /// `task` is the task's keyword, and `last` the word before the cursor.
    pub fn work(&mut self, task: &str, last: &str) {
        let question = self.analysis.question(self.statement);
        let own = question.and_then(|it| Some((it.start()?.size(), it.look().clone())));
        let (size, look) = own.unwrap_or_else(|| self.board());
        match (task, last) {
            ("solve", "impossible") => return self.keywords(&["because"]),
            ("solve", "because") => return self.blank_grid((size, look.for_counts())),
            ("solve", "press") | ("reduce", _) => {}
            ("solve", _) => self.keywords(&["press"]),
            ("find", "{") => self.keywords(&["true", "false", "none"]),
            _ => return,
        }
        if let Some(solve) = question.and_then(Question::as_solve) {
            self.moves(solve);
        } else if let Some(reduce) = question.and_then(Question::as_reduce) {
            self.rows(reduce);
        }
        // A grid after `press`, or alone in the braces of a `solve`, counts presses.
        let is_pattern = task == "solve" && matches!(last, "press" | "{");
        self.blank_grid((size, if is_pattern { look.for_counts() } else { look }));
        if last == "{" {
            self.keywords(&["impossible"]);
        }
    }

    fn moves(&mut self, solve: &SolveQuestion) {
        let cells = solve.game.geometry();
        let go_by_cells = solve.game.has_move_for_each_cell() && solve.moves.labels().is_empty();
        for index in 0..solve.game.move_count().min(MOST_LISTED) {
            let name = solve.moves.name_of(index);
            if go_by_cells {
                let cell = cells.name_of(index);
                self.add(CompletionKind::Choice, cell).detail = Some(format!("move {name}"));
            } else {
                self.add(CompletionKind::Choice, name);
            }
        }
    }

    fn rows(&mut self, reduce: &ReduceQuestion) {
        let (allowed, matrix) = (reduce.allowed, &reduce.matrix.grid);
        for row in 1..=matrix.rows().min(MOST_LISTED) {
            self.add(CompletionKind::Choice, format!("R{row}"));
        }
        let (has_pairs, has_multiples) =
            (matrix.rows() > 1, matrix.ring().modulus().is_none_or(|it| it.get() > 2));
        let templates = [
            (has_pairs && allowed.swap, "swap", "R1 <-> R2", "R${1:1} <-> R${2:2}"),
            (has_multiples && allowed.scale, "scale", "R1 *= -1", "R${1:1} *= ${2:-1}"),
            (has_pairs, "add", "R2 += R1", "R${1:2} += R${2:1}"),
            (
                has_pairs && has_multiples && allowed.combine,
                "combine",
                "R2 += 2 R1",
                "R${1:2} += ${2:2} R${3:1}",
            ),
        ];
        for (_, label, plain, snippet) in templates.into_iter().filter(|&(fits, ..)| fits) {
            let item = self.add(CompletionKind::Template, label);
            (item.detail, item.plain, item.snippet) =
                (Some(plain.into()), plain.into(), snippet.into());
        }
    }
}
