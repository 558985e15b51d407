//! Everything that a student is shown and could copy into a task's braces.

use std::sync::Arc;

use num_rational::BigRational;

use super::plan::Form;
use super::term::Term;
use super::warnings::Version;
use crate::algebra::{Grid, Matrix};
use crate::board::Symbols;
use crate::diagnostic::Span;
use crate::eval::{Detail, GridValue, SpaceValue, Value, Wanted, work_from};
use crate::syntax::print::grid_inline;
use crate::syntax::tree::{
    Braces, Cells, Expr, ExprKind, GridLiteral, Item, Numeral, Row, Spanned, StatementKind, Task,
    Work, WorkKind,
};

/// A grid with more entries than this is a picture, which nobody copies as an answer.
const LARGEST_COPIED: usize = 1 << 16;
/// Nobody takes a larger grid apart into its vectors.
const LARGEST_RETYPED: usize = 400;
/// A student could try each grid of a set that has no more than this many.
const MOST_TRIED: u64 = 16;

pub struct Evidence {
    pub statement: usize,
    pub span: Span,
    pub content: Content,
}

pub enum Content {
    Value(Value),
    /// The moves that a formula such as `press(b, 1, 5)` lists, as a press pattern.
    Presses(Arc<Grid>),
    /// An example's work, or the tool's answer to it.
    Work(WorkKind, Box<Work>),
}

/// In the order of the file.
pub fn evidence(version: Version) -> Vec<Evidence> {
    let Version { plan, analysis, assist, .. } = version;
    let mut found = Vec::new();
    for (index, statement) in analysis.statements().iter().enumerate() {
        if !plan.keeps(index) {
            continue;
        }
        let mut add = |span, content| found.push(Evidence { statement: index, span, content });
        let terms = Term::all_in(&analysis.notebook, index).zip(plan.forms(index));
        let is_hidden = plan.hides_question(index, assist);
        for (term, &form) in terms.filter(|&(_, &form)| form != Form::Withheld && !is_hidden) {
            let is_body = analysis.links(index).is_function;
            if !is_body && shows_value(version, term, form) {
                value(version, term).into_iter().for_each(|value| add(term.expr.span, value));
            }
            if form == Form::Written && (is_body || !term.is_literal()) {
                parts(version, term).into_iter().for_each(|(span, part)| add(span, part));
            }
        }
        if let StatementKind::Task(task) = &statement.kind
            && analysis.exercise_id(index).is_none()
            && let Some(answer) = worked_answer(version, index, task)
        {
            add(task.head, answer);
        }
    }
    found
}

/// Whether a reader sees the value of an expression that is not withheld.
fn shows_value(Version { plan, analysis, .. }: Version, term: Term, form: Form) -> bool {
    let is_shown_above = term.declared_as().is_some_and(|declared| {
        declared.is_literal() || plan.forms(declared.statement) == [Form::Value]
    });
    match &analysis.statements()[term.statement].kind {
        _ if form == Form::Value || term.is_literal() => true,
        StatementKind::Declaration(_) => false,
        StatementKind::Task(task)
            if matches!(task.kind.work_kind(), WorkKind::Answer | WorkKind::Values) =>
        {
            false
        }
        _ => !is_shown_above,
    }
}

fn value(Version { analysis, solver, .. }: Version, term: Term) -> Option<Content> {
    let value = match &analysis.statements()[term.statement].kind {
        StatementKind::Declaration(it) if it.value.span == term.expr.span => {
            analysis.declared_value(term.statement)
        }
        _ => analysis.value_of(term.statement, term.expr, solver),
    };
    value.ok()?.map(Content::Value)
}

/// The grids and the presses that are written inside a formula.
fn parts(version: Version, term: Term) -> Vec<(Span, Content)> {
    let mut found = Vec::new();
    let mut presses = None;
    term.expr.walk(&mut |expr| match expr.kind {
        ExprKind::Grid(_) => {
            // One in a function or under a `with` is read as a student would copy it.
            let grid = version.analysis.value_of_literal(term.statement, expr, version.solver);
            found.extend(grid.map(|grid| (expr.span, Content::Value(grid))));
        }
        ExprKind::Blocks(_) if (Term { expr, ..term }).is_input() => {
            found.extend(value(version, Term { expr, ..term }).map(|grid| (expr.span, grid)));
        }
        _ => add_presses(version, Term { expr, ..term }, &mut presses),
    });
    found.extend(presses.map(|pattern| (term.expr.span, Content::Presses(Arc::new(pattern)))));
    found
}

/// Adds the moves that a call lists to a pattern. They are read as a student's work would be.
fn add_presses(version: Version, call: Term, pattern: &mut Option<Grid>) {
    let Version { analysis, .. } = version;
    let links = &call.notebook.resolution()[call.statement];
    let Some((builtin, arguments)) = links.builtin_call(call.expr) else { return };
    let moves: &[Expr] = builtin.moves_among(arguments);
    let (Some(first), Some(last)) = (moves.first(), moves.last()) else { return };
    // A call that uses a parameter has no value, so it is tried on a board of the size in force.
    let size = match value(version, call) {
        Some(Content::Value(Value::Grid(board))) => Some(board.geometry()),
        _ => None,
    };
    let settings = analysis.settings_at(call.statement);
    let (Ok(game), Ok(names)) = (settings.game(size, last.span), &settings.moves) else {
        return;
    };
    let list = &call.notebook.text[first.span.to(last.span).range()];
    let work = work_from(&format!("press {list}"), WorkKind::Presses, &Symbols::NONE);
    let (modulus, size) = (game.modulus(), game.pattern_size());
    let pattern = pattern.get_or_insert_with(|| Grid::zeros(modulus, size));
    for press in work.items.iter().flat_map(|item| item.value.presses()) {
        if let Ok(index) = names.index_of(&press.value.target.value, &game, last.span)
            && pattern.size() == size
        {
            let (row, col) = (index / size.cols, index % size.cols);
            pattern.set(row, col, (pattern.get(row, col) + 1) % modulus.get());
        }
    }
}

/// What a task that is no exercise shows as its answer.
fn worked_answer(version: Version, index: usize, task: &Task) -> Option<Content> {
    let Version { analysis, solver, .. } = version;
    let kind = task.kind.work_kind();
    let work = match (analysis.question(index)?, &task.work) {
        (question, _) if let Some(value) = question.own_value() => {
            return value.clone().ok().map(Content::Value);
        }
        (_, Some(work)) => work.clone(),
        (question, None) => {
            let lines = analysis.best_answer(index, question, solver).ok()??.lines(Detail::Whole);
            work_from(&lines.join("\n"), kind, analysis.symbols_at(index))
        }
    };
    // That one task is impossible tells nothing about another.
    let is_claim = |item: &Spanned<Item>| matches!(item.value, Item::Impossible(_));
    (!work.items.iter().all(is_claim)).then_some(Content::Work(kind, work.into()))
}

impl Content {
    /// The work that a student could make of it for this kind of task.
    pub fn answers(&self, kind: WorkKind) -> Vec<Work> {
        let values = match (self, kind) {
            (Self::Work(own, work), _) if *own == kind => return vec![(**work).clone()],
            (Self::Work(..), _) | (_, WorkKind::Text | WorkKind::Values) => return Vec::new(),
            (Self::Value(value), _) if let Some(space) = value.as_space() => {
                return answers_from(space, kind);
            }
            (Self::Value(Value::Grid(value)), _) => both_signs(&value.grid),
            (Self::Value(whole @ Value::Set(set)), _)
                if set.member_kind() == Some(Value::GRID) && set.len() <= MOST_TRIED =>
            {
                set.members().chain((kind == WorkKind::Answer).then(|| whole.clone())).collect()
            }
            (Self::Presses(pattern), _) => {
                let length = (kind == WorkKind::Answer).then(|| Value::integer(pattern.sum()));
                both_signs(&pattern.clone().into()).into_iter().chain(length).collect()
            }
            (Self::Value(value), WorkKind::Answer) => vec![value.clone()],
            (Self::Value(_), _) => Vec::new(),
        };
        values.iter().filter_map(item).map(|item| work_of(vec![item])).collect()
    }

    /// The same for a task about a space, for which the rows or the columns of a grid may be listed.
    pub fn answers_about_space(&self, wanted: Wanted) -> Vec<Work> {
        let mut answers = self.answers(WorkKind::Answer);
        if let Self::Value(Value::Grid(GridValue { grid, .. })) = self
            && grid.size().area() <= LARGEST_RETYPED
            && wanted != Wanted::Member
        {
            for grid in [grid.clone(), grid.transposed()] {
                let rows = grid
                    .row_vectors()
                    .filter(|row| !row.is_zero())
                    .map(|row| grid_inline(&row, None));
                let list = rows.collect::<Vec<_>>().join(", ");
                let line = if wanted == Wanted::Space { format!("span({list})") } else { list };
                answers.push(work_from(&line, WorkKind::Answer, &Symbols::NONE));
            }
        }
        answers
    }

    /// The author's answer to a task with several unknowns, with this in the place of each in turn.
    pub fn partial_answers(&self, such_as: &[(String, Value)]) -> Vec<Work> {
        let Self::Value(shown @ (Value::Grid(_) | Value::Number(_) | Value::Residue(..))) = self
        else {
            return Vec::new();
        };
        let with_shown_at = |place| {
            let values = such_as.iter().enumerate();
            let items = values.map(|(at, (_, own))| item(if at == place { shown } else { own }));
            items.collect::<Option<_>>().map(work_of)
        };
        (0..such_as.len()).filter_map(with_shown_at).collect()
    }

    /// About how many coin tosses it would take to match it by chance.
    pub fn bits(&self) -> u64 {
        // Over the rationals, an entry is as likely as a digit.
        let of_grid = |grid: &Matrix| {
            grid.size().area() as u64
                * u64::from(grid.ring().modulus().map_or(10, |it| it.get()).ilog2())
        };
        match self {
            Self::Value(Value::Grid(value)) => of_grid(&value.grid),
            Self::Value(Value::Number(number)) => number.numer().bits() + number.denom().bits() - 1,
            Self::Value(Value::Residue(residue, _)) => (u32::BITS - residue.leading_zeros()).into(),
            Self::Value(value) if let Some(SpaceValue { space, .. }) = value.as_space() => space
                .point()
                .filter(|it| !it.is_zero())
                .into_iter()
                .chain(space.basis())
                .map(of_grid)
                .sum(),
            Self::Value(Value::Set(members)) => {
                members.members().take(LARGEST_COPIED).map(|it| Self::Value(it).bits()).sum()
            }
            Self::Value(Value::Truth(_)) => 1,
            // It also stands for its length, which is a small number.
            Self::Presses(_) => 0,
            Self::Work(_, work) => {
                work.items.iter().map(|item| 2 * item.value.presses().len().max(2) as u64).sum()
            }
        }
    }
}

/// A space that is shown tells itself, a basis and a member, which may be a press pattern.
fn answers_from(shown: &SpaceValue, kind: WorkKind) -> Vec<Work> {
    let space = &shown.space;
    let is_copied = (space.directions().len() + 1) * space.length() <= LARGEST_COPIED;
    let Some(point) = space.point().filter(|_| is_copied) else { return Vec::new() };
    let parts = [shown.shaped(point)].into_iter().chain(space.basis().cloned().map(Value::from));
    let whole =
        (kind == WorkKind::Answer).then(|| work_from(&shown.to_string(), kind, &Symbols::NONE));
    parts.flat_map(|part| Content::Value(part).answers(kind)).chain(whole).collect()
}

fn work_of(items: Vec<Item>) -> Work {
    let span = Span::at(0);
    let items = items.into_iter().map(|value| Spanned { value, span }).collect();
    Work { items, ..Work::empty(Braces { span, closed: true }) }
}

/// The presses that made a board undo it when they are negated, so a grid is tried both ways.
fn both_signs(grid: &Matrix) -> Vec<Value> {
    let negated =
        grid.modular().is_some_and(|grid| grid.modulus().get() > 2).then(|| grid.negated().into());
    [grid.clone().into()].into_iter().chain(negated).collect()
}

/// A value as the one item of an answer.
fn item(value: &Value) -> Option<Item> {
    let numeral = |number: BigRational| Numeral::Ratio(Box::new(number.into()));
    Some(match value {
        Value::Number(number) => Item::Number(numeral(number.clone())),
        Value::Residue(residue, _) => Item::Number(Numeral::Small((*residue).into())),
        Value::Truth(truth) => Item::Truth(*truth),
        Value::Set(set) if set.len() > LARGEST_COPIED as u64 => return None,
        Value::Set(set) => {
            let items = set.members().map(|member| item(&member)).collect::<Option<Vec<_>>>()?;
            match items.iter().map(|item| item.number().cloned()).collect() {
                Some(members) => Item::Set { members, number: None },
                None => Item::Grids(items.iter().filter_map(Item::grid).cloned().collect()),
            }
        }
        Value::Grid(value) if value.grid.size().area() > LARGEST_COPIED => return None,
        Value::Grid(value) => {
            let span = Span::at(0);
            let row = |row| {
                let entries = value.grid.row(row).map(Numeral::from).collect();
                Row {
                    span,
                    cells: Cells::Entries { entries, leading_zero: None },
                    holes: Vec::new(),
                }
            };
            let rows = (0..value.grid.rows()).map(row).collect();
            Item::Grid(GridLiteral {
                span,
                rows,
                bar: None,
                transposed: false,
                is_in_symbols: false,
                doubt: None,
            })
        }
    })
}
