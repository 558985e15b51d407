//! A task with the work that it has so far, and the ways to write more.

use crate::algebra::Matrix;
use crate::diagnostic::{Code, Diagnostic, Edit};
use crate::eval::{Analysis, Answer, Detail, Question, Solver, Step};
use crate::ide::cursor::LINE_ENDS;
use crate::syntax::print;
use crate::syntax::tree::{Item, Spanned, Task};

pub struct TaskWriter<'a> {
    pub analysis: &'a Analysis,
    pub solver: &'a Solver,
    pub statement: usize,
    pub task: &'a Task,
    pub question: &'a Question,
    pub steps: Vec<Spanned<Step>>,
    /// Where the work ends, if it is all steps that can be carried out, so that more can follow.
    pub end: Option<Matrix>,
}

impl<'a> TaskWriter<'a> {
    /// `None` unless the statement is a task with a sound question.
    pub fn at(analysis: &'a Analysis, solver: &'a Solver, statement: usize) -> Option<Self> {
        let question = analysis.question(statement)?;
        let task = analysis.task(statement)?;
        let reading = task.work.as_ref().map(|work| question.read(work)).unwrap_or_default();
        let end = question.replay(&reading.steps).filter(|_| reading.can_continue());
        Some(Self { analysis, solver, statement, task, question, steps: reading.steps, end })
    }

    pub fn text(&self) -> &'a str {
        &self.analysis.notebook.text
    }

    /// Where the work ends, if edits that are worked out from there may be offered.
    pub fn revealed_end(&self) -> Option<&Matrix> {
        self.analysis.revealed_question(self.statement).and(self.end.as_ref())
    }

    /// The tool's answer to this question, if it is known and may be told.
    pub fn answer(&self, question: &Question) -> Option<Answer> {
        self.analysis.best_answer(self.statement, question, self.solver).ok().flatten()
    }

    /// The task's first diagnostic with one of these codes.
    pub fn diagnostic(&self, codes: &[Code]) -> Option<&'a Diagnostic> {
        let span = self.analysis.statements()[self.statement].span;
        let mut all = self.analysis.diagnostics.iter();
        all.find(|one| codes.contains(&one.code) && span.touches(one.span.start))
    }

    /// A board or a matrix of this task, as a checkpoint.
    pub fn grid_lines(&self, grid: &Matrix) -> Vec<String> {
        self.question.checkpoint(grid).lines()
    }

    /// What cannot be read stays as prose, and so does a reason in words.
    pub fn replace(&self, lines: &[String]) -> Vec<Edit> {
        let words = self.task.work.iter().flat_map(|work| self.question.words_in(work));
        let words =
            words.flat_map(|span| self.text()[span.range()].split(LINE_ENDS).map(str::trim));
        let prose = words.filter(|line| !line.is_empty()).map(|line| format!("> {line}"));
        let lines: Vec<_> = prose.chain(lines.iter().cloned()).collect();
        self.without_result(print::replace_work(self.text(), self.task, &lines))
    }

    pub fn append(&self, lines: &[String]) -> Vec<Edit> {
        let items = self.task.work.as_ref().map_or(&[][..], |work| &work.items);
        // A grid is a pattern while it stands alone, and would turn into a checkpoint.
        if let ([Spanned { value: Item::Grid(_), .. }], [step], Some(solve)) =
            (items, &self.steps[..], self.question.as_solve())
            && let Step::Pattern(pattern) = &step.value
        {
            let pressed = if pattern.is_zero() {
                Vec::new()
            } else {
                solve.press_lines(pattern, Detail::Whole)
            };
            return self.replace(&[&pressed, lines].concat());
        }
        self.without_result(print::append_work(self.text(), self.task, lines))
    }

    /// A task that gets braces loses its result, unless `assist` could not write that again.
    fn without_result(&self, mut edit: Edit) -> Vec<Edit> {
        let statement = &self.analysis.statements()[self.statement];
        let is_lost = self.task.work.is_none() && self.analysis.reveals_answers(self.statement);
        match print::store_result(self.text(), statement, &[]).filter(|_| is_lost) {
            Some(removal) if removal.span.start == edit.span.end => {
                edit.span.end = removal.span.end;
                edit.text += &removal.text;
                vec![edit]
            }
            removal => [edit].into_iter().chain(removal).collect(),
        }
    }
}
