//! What is known of a task as a whole.

use super::{Hovering, SEARCHING, WORKING};
use crate::eval::{Answer, Failure, Length, Question, why_irreducible};
use crate::ide::progress::{drawing, verdict};
use crate::puzzle::rowops::Reduction;
use crate::puzzle::shortest::Presses;
use crate::render::drawing::{Drawing, Style};
use crate::wording::counted;

impl Hovering<'_> {
    pub(super) fn task(&mut self) {
        let (analysis, statement) = (self.analysis, self.statement);
        if let Some(verdict) = verdict(analysis, statement) {
            self.card.say(format!("Your work: {verdict}."));
        }
        if analysis.question(statement).is_none() && analysis.is_pending(statement) {
            self.card.say(WORKING);
        }
        let Some(question) = analysis.revealed_question(statement) else { return };
        let Some(start) = question.start() else { return };
        let start = drawing(question, &start);
        match question.as_solve() {
            Some(solve) if solve.game.has_any_goal() => {
                self.card.grid(start);
                self.card.say("The goal is to make every cell the same.");
            }
            Some(solve) => {
                self.card.grids(&[("start", start), ("goal", drawing(question, &solve.goal))])
            }
            None => self.card.grid(start),
        }
        if let Ok(Some(count)) = analysis.solution_count(statement, self.solver)
            && count.bits() > 0
        {
            let solutions = match u128::try_from(&count) {
                Ok(count) => counted(count, "solution"),
                Err(_) => format!("at least 2^{} solutions", count.bits() - 1),
            };
            self.card.say(format!("Solvable, with {solutions}."));
        }
        match analysis.best_answer(statement, question, self.solver) {
            Ok(Some(answer)) => self.answer(question, &answer),
            Err(Failure::Pending) => self.card.say(SEARCHING),
            Err(Failure::Error(error)) => self.card.say(format!("No answer: {}.", error.message)),
            Ok(None) | Err(Failure::Skipped) => {}
        }
    }

    fn answer(&mut self, question: &Question, answer: &Answer) {
        if let Some(length @ Length { best, at_least }) = answer.length() {
            let steps = counted(best, question.step_noun());
            self.card.say(match length.is_proven() {
                _ if !answer.was_searched() => format!("It can be done in {steps}."),
                true => format!("The shortest solution has {steps}."),
                false => {
                    format!("The best solution found has {steps}; at least {at_least} are needed.")
                }
            });
        } else if let Answer::Presses(solve, presses) = answer
            && let Presses::Impossible { witness } = &**presses
        {
            let (start, goal) = (witness.dot(&solve.board), witness.dot(&solve.goal));
            self.card.say(format!(
                "Impossible. No press changes a board's dot product with a witness, and that is {start} for the start but {goal} for the goal."
            ));
            self.card.grid(
                Drawing::new(witness, Style::Matrix { bar: None }).with(&solve.look.for_counts()),
            );
        } else if let Answer::Reduction(reduce, reduction) = answer
            && let Reduction::Impossible(obstacle) = **reduction
        {
            let why = why_irreducible(obstacle, reduce.matrix.grid.ring());
            self.card.say(format!("Impossible: {why}."));
        }
    }
}
