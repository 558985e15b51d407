//! The ways of solving a board that courses teach. Each records its working as it goes.

mod chase;
mod dots;
mod matrix;
mod rounds;
mod search;
#[cfg(test)]
mod tests;
mod working;

use super::game::{Game, Moves, Reach};
use super::shortest::{Presses, shortest_presses};
use crate::algebra::{Budget, Grid, Modulus, Stop};
use working::Working;
pub use working::{Figure, Note};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Inverse,
    Elimination,
    Chase,
    Tap,
    DotGrid,
    Orbit,
    Powers,
    Checkerboard,
    Search,
    Relax,
}

impl Method {
    pub const ALL: [Self; 10] = [
        Self::Inverse,
        Self::Elimination,
        Self::Chase,
        Self::Tap,
        Self::DotGrid,
        Self::Orbit,
        Self::Powers,
        Self::Checkerboard,
        Self::Search,
        Self::Relax,
    ];

    /// The word after `by`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inverse => "inverse",
            Self::Elimination => "elimination",
            Self::Chase => "chase",
            Self::Tap => "tap",
            Self::DotGrid => "dotgrid",
            Self::Orbit => "orbit",
            Self::Powers => "powers",
            Self::Checkerboard => "checkerboard",
            Self::Search => "search",
            Self::Relax => "relax",
        }
    }

    /// Whether it counts on rows and columns that have every cell.
    fn needs_rectangle(self) -> bool {
        matches!(
            self,
            Self::Chase | Self::DotGrid | Self::Orbit | Self::Powers | Self::Checkerboard
        )
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Inverse => "Multiplies the change needed by the inverse of the game's matrix.",
            Self::Elimination => "Row-reduces the game's matrix beside the change needed.",
            Self::Chase => "Works out the first row, then clears each row from the one below.",
            Self::Tap => "Presses every cell that is off the goal, all at once, and repeats.",
            Self::DotGrid => "Adds up a shifted dot grid for each cell that must change.",
            Self::Orbit => "Finds the dot grid by applying `effect` to a dot until it returns.",
            Self::Powers => "Finds the period and the dot grid from factorial powers of `effect`.",
            Self::Checkerboard => "Taps the two colours of a checkerboard in turn.",
            Self::Search => "Tries every pattern, shortest first.",
            Self::Relax => "Presses each cell in turn until it is at its goal, and repeats.",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Worked {
    pub ending: Ending,
    pub working: Vec<Note>,
    /// For `tap` and `checkerboard`, the board after every round or turn, unless there are too
    /// many to keep.
    pub stages: Option<Vec<Grid>>,
}

#[derive(Clone, Debug)]
pub enum Ending {
    /// The pattern found, which need not be shortest.
    Solved(Grid),
    Impossible {
        witness: Grid,
    },
    /// The method does not apply or would never end. `solvable` is whether another could succeed.
    Stuck {
        why: String,
        solvable: bool,
    },
}

/// Takes `board` to `goal`, both of the game's size, in the way of `method`.
pub fn solve_by(
    method: Method,
    game: &Game,
    board: &Grid,
    goal: &Grid,
    budget: &mut Budget,
) -> Result<Worked, Stop> {
    if game.has_any_goal() {
        return solve_to_nearest_goal(method, game, board, budget);
    }
    let (change, working) = (goal.minus(board), Working::default());
    let mut lesson = Lesson { game, goal, change, budget, working, stages: None };
    let ending = match method {
        _ if let Some(layout) = game.layout().filter(|_| method.needs_rectangle()) => {
            lesson.stuck(format!("this method needs a full rectangle, and this is {layout}"))
        }
        Method::Inverse => matrix::by_inverse(&mut lesson),
        Method::Elimination => matrix::by_elimination(&mut lesson),
        Method::Chase => chase::by_chasing(&mut lesson),
        Method::Tap => rounds::by_tapping(&mut lesson),
        Method::DotGrid => dots::by_dot_grid(&mut lesson),
        Method::Orbit => dots::by_orbit(&mut lesson),
        Method::Powers => dots::by_powers(&mut lesson),
        Method::Checkerboard => rounds::by_checkerboard(&mut lesson),
        Method::Search => search::by_search(&mut lesson),
        Method::Relax => rounds::by_relaxing(&mut lesson),
    }?;
    Ok(Worked { ending, working: lesson.working.into_notes(), stages: lesson.stages })
}

/// A method needs one goal, so where any will do, it is given the one that takes the fewest presses.
fn solve_to_nearest_goal(
    method: Method,
    game: &Game,
    board: &Grid,
    budget: &mut Budget,
) -> Result<Worked, Stop> {
    let solution = match shortest_presses(game, &board.negated(), budget)? {
        // A search claims that its answer is the shortest, and so does its choice of goal.
        Presses::Found(found) if method == Method::Search && !found.is_optimal() => {
            return Err(Stop::OverBudget);
        }
        Presses::Found(found) => found,
        Presses::Impossible { witness } => {
            let ending = Ending::Impossible { witness };
            return Ok(Worked { ending, working: Vec::new(), stages: None });
        }
    };
    let goal = board.plus(&game.effect(&solution.pattern));
    let mut worked = solve_by(method, &game.with_any_goal(false), board, &goal, budget)?;
    let caption = format!("any goal will do, so aim at {} in every cell", goal.get(0, 0));
    worked.working.insert(0, Note { caption, figure: None });
    Ok(worked)
}

/// One board being solved by one method.
struct Lesson<'a> {
    game: &'a Game,
    goal: &'a Grid,
    /// The goal less the board: what the presses must add.
    change: Grid,
    budget: &'a mut Budget,
    working: Working,
    stages: Option<Vec<Grid>>,
}

impl Lesson<'_> {
    /// The proof that the board cannot be solved, if it cannot.
    fn witness(&mut self) -> Result<Option<Grid>, Stop> {
        Ok(match self.game.solve(&self.change, self.budget)? {
            Reach::Pattern(_) => None,
            Reach::Witness(witness) => Some(witness),
        })
    }

    /// The ending of a method that has shown that there is no solution.
    fn impossible(&mut self) -> Result<Ending, Stop> {
        let witness = self.witness()?.expect("a board without a solution has a witness");
        Ok(Ending::Impossible { witness })
    }

    fn stuck(&mut self, why: impl Into<String>) -> Result<Ending, Stop> {
        Ok(Ending::Stuck { why: why.into(), solvable: self.witness()?.is_none() })
    }

    /// Charges a short step that is about to be taken.
    fn charge(&mut self, work: u64) -> Result<(), Stop> {
        self.budget.spend(work)?;
        self.budget.advance(work)
    }
}

/// The work of one [`Game::effect`], with a little copying and comparing of boards.
fn effect_work(game: &Game) -> u64 {
    let size = game.size();
    let words = if game.modulus() == Modulus::TWO { size.cols.div_ceil(64) } else { size.cols };
    let pass = size.rows as u64 * (15 + words as u64);
    let work = match game.moves() {
        Moves::Shape(parts) => parts.len() as u64 * pass,
        Moves::RowCol => 10 * size.area() as u64,
        Moves::Table { moves, .. } => moves.iter().map(|cells| 40 + 20 * cells.len() as u64).sum(),
    };
    200 + 2 * pass + work
}
