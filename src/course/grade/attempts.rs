//! Which braces of a submission answer which exercise.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::differences::{Comparer, Difference};
use super::strays::{afterwords, bare_braces, holds_work, strays};
use crate::course::master::Master;
use crate::diagnostic::Span;
use crate::eval::{Exercise, Notebook, Outline, loose_id};
use crate::syntax::parse_work;
use crate::syntax::tree::{Intent, Item, Spanned, Statement, StatementKind, Work, WorkKind};

/// What a submission has for one exercise of the master.
#[derive(Default)]
pub struct Attempt<'a> {
    /// Whether it has the heading.
    pub present: bool,
    pub repeated: bool,
    pub work: Option<Cow<'a, Work>>,
    pub differences: Vec<Difference>,
    /// What else under its heading may have been meant as the answer.
    pub strays: Vec<Span>,
    /// What the student wrote below the braces of an explanation.
    pub afterwords: Vec<Span>,
}

pub struct Attempts<'a> {
    /// One for each exercise of the master.
    pub by_exercise: Vec<Attempt<'a>>,
    /// Work that stands under the heading of no exercise.
    pub orphans: Vec<Span>,
    /// The task of each worked example, and the index of the exercise that comes next.
    pub examples: Vec<(usize, usize)>,
}

/// The statements under one heading.
struct Region {
    /// The index of its exercise in the master, if it has one.
    number: Option<usize>,
    statements: Range<usize>,
    /// The task of a worked example, which is not among those statements.
    example: Option<usize>,
}

/// A task that may be the exercise's own, and not a sentence or a scratch calculation.
struct Candidate<'a> {
    statements: Range<usize>,
    work: Option<Cow<'a, Work>>,
    /// Whether its keyword is that of the exercise.
    same_kind: bool,
    differences: Vec<Difference>,
}

pub fn find<'a>(master: &Master, notebook: &'a Notebook, comparer: &mut Comparer) -> Attempts<'a> {
    let statements = &notebook.tree.statements;
    let regions = regions(master, notebook);
    let mut by_exercise: Vec<_> = master.exercises.iter().map(|_| Attempt::default()).collect();
    for number in regions.iter().filter_map(|region| region.number) {
        let attempt = &mut by_exercise[number];
        attempt.repeated = std::mem::replace(&mut attempt.present, true);
    }
    let (mut orphans, mut seen) = (Vec::new(), vec![false; by_exercise.len()]);
    let (mut examples, mut next) = (Vec::new(), 0);
    for Region { number, statements: region, example } in regions {
        examples.extend(example.map(|task| (task, next)));
        let Some(number) = number else {
            let tasks = statements.get(region).unwrap_or_default().iter();
            orphans.extend(tasks.filter(|it| holds_work(notebook, it)).map(|it| it.span));
            continue;
        };
        next = number + 1;
        let next_is_missing = by_exercise.get(number + 1).is_some_and(|next| !next.present);
        let candidates = candidates(master, number, notebook, region.clone(), comparer);
        let (chosen, repeated) = choose(candidates, next_is_missing);
        let attempt = &mut by_exercise[number];
        attempt.repeated |= repeated;
        let judged = chosen.as_ref().map(|it| (it.statements.clone(), it.work.as_deref()));
        if let Some((own, Some(work))) = &judged
            && matches!(work.items[..], [Spanned { value: Item::Text(_), .. }])
        {
            attempt.afterwords = afterwords(master, notebook, own.end - 1..region.end, work);
        }
        attempt.strays.extend(strays(master, notebook, region, judged));
        if let Some(chosen) = chosen
            && (!std::mem::replace(&mut seen[number], true) || chosen.is_filled())
        {
            (attempt.work, attempt.differences) = (chosen.work, chosen.differences);
        }
    }
    for (number, attempt) in by_exercise.iter_mut().enumerate() {
        if attempt.present && !seen[number] {
            attempt.differences.push(Difference::missing(master.exercises[number].task));
        }
    }
    Attempts { by_exercise, orphans, examples }
}

/// An exercise reaches to the next heading, so that no scratch task can cut it short.
fn regions(master: &Master, notebook: &Notebook) -> Vec<Region> {
    let statements = &notebook.tree.statements;
    let headings = Outline::of(statements).exercises;
    let ids = master.exercises.iter().map(|exercise| &exercise.id).zip(0..);
    let mut numbers: HashMap<_, _> =
        ids.clone().map(|(id, number)| (loose_id(id), number)).collect();
    numbers.extend(ids.map(|(id, number)| (id.clone(), number)));
    let number_of = |heading: &Exercise| {
        let id = heading.id.as_ref()?;
        numbers.get(id).or_else(|| numbers.get(&loose_id(id))).copied()
    };
    // Such as "Exercise 2 was harder", "Example" between a heading and its task, or a line that
    // cut an explanation short.
    let may_be_sentence = |index: usize| {
        let statement = &statements[headings[index].heading];
        let interrupts = headings[..index].last().is_some_and(|above| above.task.is_none());
        matches!(statement.kind, StatementKind::Unreadable(_))
            || interrupts && notebook.text[statement.span.range()].starts_with('E')
            || headings[index].id.is_some()
                && statements[..headings[index].heading].last().is_some_and(is_open_explanation)
    };
    let sound = (0..headings.len()).filter(|&index| !may_be_sentence(index));
    let headed: HashSet<usize> = sound.filter_map(|index| number_of(&headings[index])).collect();

    let mut regions = vec![Region { number: None, statements: 0..statements.len(), example: None }];
    for (index, heading) in headings.iter().enumerate() {
        let number = number_of(heading);
        if may_be_sentence(index) && number.is_none_or(|number| headed.contains(&number)) {
            continue;
        }
        regions.last_mut().expect("there is a first region").statements.end = heading.heading;
        // A worked example's own work is nobody's answer.
        let example = heading.task.filter(|_| heading.id.is_none());
        let first = example.map_or(heading.heading, |task| task + 1);
        regions.push(Region { number, statements: first..statements.len(), example });
    }
    regions
}

fn is_open_explanation(statement: &Statement) -> bool {
    let StatementKind::Task(task) = &statement.kind else { return false };
    task.kind.work_kind() == WorkKind::Text
        && task.work.as_ref().is_some_and(|work| !work.braces.closed)
}

fn candidates<'a>(
    master: &Master,
    number: usize,
    notebook: &'a Notebook,
    region: Range<usize>,
    comparer: &mut Comparer,
) -> Vec<Candidate<'a>> {
    let (exercise, statements) = (&master.exercises[number], &notebook.tree.statements);
    let kind = master.task(exercise).kind.work_kind();
    let mut candidates = Vec::new();
    for index in region.clone() {
        let (mut end, mut same_kind) = (index + 1, true);
        // Work is read as its writer's editor read it, unless the `symbols` line has been lost.
        let own = &statements[index].symbols;
        let symbols =
            if own.is_empty() { &master.statements()[exercise.task].symbols } else { own };
        let read = |braces| Some(Cow::Owned(parse_work(&notebook.text, braces, kind, symbols)));
        let work = match &statements[index].kind {
            StatementKind::Unreadable(Intent::Task(Some(braces))) => read(*braces),
            StatementKind::Task(task) => {
                same_kind = task.kind.work_kind() == kind;
                let below = || statements.get(index + 1).and_then(|it| bare_braces(notebook, it));
                match &task.work {
                    Some(work) if same_kind && symbols == own => Some(Cow::Borrowed(work)),
                    Some(work) => read(work.braces),
                    None => below().inspect(|_| end += 1).and_then(read),
                }
            }
            _ => continue,
        };
        let differences = comparer.differences(number, region.start, index);
        candidates.push(Candidate { statements: index..end, work, same_kind, differences });
    }
    candidates
}

/// The task that is most like the question, and whether another just like it also has work. Of those
/// the last counts, unless it may belong to the next exercise, whose heading is gone.
fn choose(candidates: Vec<Candidate>, next_is_missing: bool) -> (Option<Candidate>, bool) {
    let rank = |it: &Candidate| {
        (it.same_kind, Reverse(it.differences.len()), it.is_filled() && !next_is_missing)
    };
    let best = candidates.iter().map(rank).max();
    let mut equals: Vec<_> = candidates.into_iter().filter(|it| Some(rank(it)) == best).collect();
    if next_is_missing {
        equals.truncate(1);
    }
    let repeated = equals.len() > 1 && equals[0].is_filled();
    (equals.pop(), repeated)
}

impl Candidate<'_> {
    fn is_filled(&self) -> bool {
        self.work.as_ref().is_some_and(|work| !work.items.is_empty())
    }
}
