//! A task on a page: what it asks, its board, and its answer or the room for one.

use super::answer::{answer_blocks, goal_panel, start_figure, work_blocks};
use super::compose::Composer;
use super::formula::in_braces;
use super::kind::Kind;
use super::model::{Block, Content, Edition, Figure, Inline, Panel, Phrase};
use super::play::{self, Mode, Terms};
use crate::eval::{Outcome, Question, Value, Verdict};
use crate::render::{disclosure, results};
use crate::syntax::tree::{
    Cells, Expr, ExprKind, GridLiteral, Item, Numeral, Sought, Task, TaskKind, Work, WorkKind,
};
use crate::wording::clipped;

/// The longest side of a board that gets a blank copy to write presses in.
const BLANK_SIDE: usize = 12;
/// The most characters that are shown of work as it was written.
const LONGEST_WORK: usize = 20_000;

impl Composer<'_> {
    pub fn task(&self, index: usize, task: &Task) -> Vec<Block> {
        let question = self.analysis.question(index);
        let is_open = self.sheet.leaves_open(index);
        let mut blocks = Vec::from_iter(self.request(index, task, question).map(Block::Line));
        blocks.extend(question.and_then(|question| self.board(index, task, question, is_open)));
        if is_open {
            blocks.extend(self.sheet.kinds.map(|kinds| Block::Form(self.form(index, task, kinds))));
            blocks.push(Block::Room(room(task, question)));
        } else {
            blocks.extend(self.answers(index, task, question));
            blocks.extend(self.stored_answer(index, task));
        }
        blocks
    }

    /// The name of the board or matrix that a task starts from, if it is given by a name alone.
    pub fn name_of_start(&self, index: usize) -> Option<&str> {
        let (TaskKind::Solve { board: start, .. } | TaskKind::Reduce { matrix: start, .. }) =
            &self.analysis.task(index)?.kind
        else {
            return None;
        };
        let ExprKind::Name(name) = &start.kind else { return None };
        let is_declared = self.analysis.declaration_of(name, index).is_some();
        (is_declared && self.sheet.plan.forms(index)[0] == disclosure::Form::Written)
            .then_some(name)
    }

    fn board(
        &self,
        index: usize,
        task: &Task,
        question: &Question,
        is_open: bool,
    ) -> Option<Block> {
        let evaluated = &self.analysis.evaluated[index];
        let in_editor = self.edition == Edition::Preview;
        let mut start = start_figure(question)?;
        let name = self.name_of_start(index);
        let (mut caption, mut named_start) = (name.unwrap_or("start"), None);
        if in_editor && evaluated.steps.iter().any(|step| step.value.length() > 0) {
            // The lines below may speak of it by its name.
            named_start = name.map(|name| start.clone().captioned(name));
            start.grid = question.replay(&evaluated.steps)?;
            caption = "after your work";
        }
        let terms = Terms {
            mode: self.mode(index, question, is_open),
            optimal: task.optimal,
            justify: task.justify,
            previews: self.analysis.previews_steps(index),
            // Those matrices are what `justify` marks, so the page must not work them out.
            typed: is_open && task.justify && matches!(question, Question::Reduce(_)),
        };
        let is_played = terms.previews || matches!(terms.mode, Mode::Answer);
        let game = is_played.then(|| play::game(question, &start, terms)).flatten();
        let is_named = name.is_some() && named_start.is_none();
        let mut still = vec![start.captioned(caption)];
        still.extend(named_start);
        if let Question::Solve(solve) = question {
            still.extend(goal_panel(solve));
            let board = Figure::board(solve.goal.clone(), &solve.look);
            if is_open && solve.game.has_move_for_each_cell() && board.side() <= BLANK_SIDE {
                let (content, caption) = (Content::Blank(board), "your presses".into());
                still.push(Panel { arrow: None, content, caption });
            }
        }
        Some(match game {
            Some(game) => Block::Play { still, game, is_named },
            None => Block::Strip(still),
        })
    }

    /// What becomes of the steps that are made on a task's board.
    fn mode(&self, index: usize, question: &Question, is_open: bool) -> Mode {
        if self.sheet.kinds.is_some() {
            return if is_open { Mode::Answer } else { Mode::Practice };
        }
        if self.edition != Edition::Preview {
            return Mode::Page;
        }
        if self.analysis.is_worked_example(index) {
            return Mode::Practice;
        }
        let work = self.analysis.task(index).and_then(|task| task.work.as_ref());
        let reading = work.map(|work| question.read(work)).unwrap_or_default();
        match reading.error {
            _ if reading.can_continue() => Mode::Written(index),
            Some(_) => Mode::Locked("Correct the mistake in this task's braces, then play on."),
            None => Mode::Locked("Your work says “impossible”. Delete that to play on."),
        }
    }

    /// The work in the braces with its verdict, and the tool's answer where that is wanted.
    fn answers(&self, index: usize, task: &Task, question: Option<&Question>) -> Vec<Block> {
        let evaluated = &self.analysis.evaluated[index];
        let mut blocks = Vec::new();
        let work = task.work.as_ref().filter(|work| !work.items.is_empty());
        let verdict = match evaluated.outcome {
            Some(Outcome::Verdict { verdict, .. }) => Some(verdict),
            _ => None,
        };
        let is_right = matches!(verdict, Some(Verdict::Correct | Verdict::Review));
        let answer = match (&evaluated.outcome, question) {
            (Some(Outcome::Answer(answer)), _) => Some(answer.clone()),
            (_, Some(question)) if self.edition == Edition::Key && !is_right => {
                self.analysis.best_answer(index, question, self.solver).ok().flatten()
            }
            _ => None,
        };
        // In a student's key, the author's work may be for other random values.
        let work = work.filter(|_| answer.is_none());
        if let Some(work) = work {
            let title =
                if self.edition != Edition::Preview && is_right { "Answer" } else { "Work" };
            blocks.push(Block::Answer(title, self.work(index, task, work, question)));
        }
        if let Some((verdict, text)) = verdict.zip(results::verdict(self.analysis, index))
            && (self.edition == Edition::Preview || work.is_some() && !is_right)
        {
            blocks.push(Block::Verdict(verdict, text));
        }
        blocks.extend(answer.map(|answer| {
            Block::Answer("Answer", answer_blocks(&answer, |value| self.found(index, task, value)))
        }));
        blocks
    }

    /// The tool's answer to a `find`.
    pub fn found(&self, index: usize, task: &Task, value: &Value) -> Phrase {
        match (&task.kind, value) {
            (TaskKind::Find(expr), Value::Grid(basis))
                if Kind::of(self.analysis, index, expr) == Some(Kind::Basis) =>
            {
                self.basis(&basis.grid)
            }
            _ => self.answer_value(index, task, value),
        }
    }

    /// Drawn as a board if that is what was asked for.
    fn answer_value(&self, index: usize, task: &Task, value: &Value) -> Phrase {
        let is_board = match &task.kind {
            TaskKind::Find(expr) => self.is_board(index, expr, Some(value)),
            kind => {
                kind.sought().contains(&Sought::Board) && !kind.sought().contains(&Sought::Matrix)
            }
        };
        self.value(value, is_board)
    }

    /// One part of the answer to a `find`, typeset as it was written. `None` for what could be
    /// misread, such as rows that may be packed digits.
    fn written(&self, index: usize, task: &Task, item: &Item) -> Option<Phrase> {
        let grid = |literal: &GridLiteral| {
            let is_plain = literal.rows.iter().all(|row| !matches!(row.cells, Cells::Digits(_)));
            let expr = Expr { span: literal.span, kind: ExprKind::Grid(literal.clone()) };
            let value =
                self.analysis.value_of_literal(index, is_plain.then_some(&expr)?, self.solver)?;
            Some(self.answer_value(index, task, &value))
        };
        match item {
            Item::Grid(literal) => grid(literal),
            Item::Grids(literals) => {
                Some(in_braces(literals.iter().map(grid).collect::<Option<Vec<_>>>()?, 0))
            }
            Item::Number(Numeral::Small(integer)) => {
                Some(self.value(&Value::integer(*integer), false))
            }
            Item::Named(name, value) => {
                let label = vec![Inline::name(&name.value), Inline::equals()];
                Some([label, self.written(index, task, value)?].concat())
            }
            _ => None,
        }
    }

    fn work(
        &self,
        index: usize,
        task: &Task,
        work: &Work,
        question: Option<&Question>,
    ) -> Vec<Block> {
        let text = &self.analysis.notebook.text;
        let prose: Vec<_> = work
            .prose
            .iter()
            .map(|line| text[line.range()].trim_start_matches('>').trim())
            .collect();
        let mut blocks =
            Vec::from_iter((!prose.is_empty()).then(|| Block::Prose(prose.join("\n"))));
        let steps = &self.analysis.evaluated[index].steps;
        match (&work.items[0].value, question.and_then(|question| work_blocks(question, steps))) {
            (Item::Text(words), _) => {
                let lines: Vec<_> = words.lines().map(str::trim).collect();
                return vec![Block::Words(clipped(&lines.join("\n"), LONGEST_WORK))];
            }
            (_, Some(drawn)) => blocks.extend(drawn),
            _ if matches!(task.kind.work_kind(), WorkKind::Answer | WorkKind::Values)
                && let Some(phrases) =
                    work.items.iter().map(|it| self.written(index, task, &it.value)).collect() =>
            {
                blocks.push(Block::Values(phrases));
            }
            _ => {
                let items: Vec<_> =
                    work.items.iter().map(|item| self.without_comments(item.span)).collect();
                blocks.push(Block::Verbatim(clipped(&items.join("\n"), LONGEST_WORK)));
            }
        }
        blocks
    }
}

/// It depends on the question alone, since its size must not hint at the answer.
fn room(task: &Task, question: Option<&Question>) -> usize {
    match (&task.kind, question) {
        (_, Some(Question::Reduce(reduce))) => (3 * reduce.matrix.grid.rows()).clamp(6, 18),
        (TaskKind::Solve { .. }, _) => {
            if task.justify {
                4
            } else {
                2
            }
        }
        (TaskKind::Explain, _) => 5,
        _ => 3,
    }
}
