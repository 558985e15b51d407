//! The built-in games. Each deal is a small notebook, so it is played and saved as any other.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::document::Document;
use crate::algebra::{Budget, Effort, Size};
use crate::eval::{Options, Solver};
use crate::puzzle::rowops::obstacle_to;

const LONGEST_SIDE: usize = 200;
/// How many boards are drawn in search of one that is worth playing.
const TRIES: u64 = 200;

#[derive(clap::Args)]
#[command(next_help_heading = "Built-in games")]
pub struct DealFlags {
    /// Rows and columns, such as 4x6, or one side
    #[arg(long, value_parser = read_size)]
    size: Option<Size>,
    /// The number of colours
    #[arg(long = "mod", value_name = "M", value_parser = clap::value_parser!(u32).range(2..))]
    modulus: Option<u32>,
    /// Deal the same boards every time
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

impl DealFlags {
    pub fn is_empty(&self) -> bool {
        self.size.is_none() && self.modulus.is_none() && self.seed.is_none()
    }

    pub fn first_seed(&self) -> Result<u64> {
        let seed = self.seed.map_or_else(getrandom::u32, Ok);
        seed.map(u64::from).context("cannot draw a random seed")
    }

    /// Every game, as the flags have it. `chosen` must be able to take them.
    pub fn variants(&self, chosen: Option<BuiltIn>) -> Result<Vec<Variant>> {
        let variant = |&game: &BuiltIn| {
            let (size, modulus) = game.usual();
            ensure!(
                chosen != Some(game) || game.is_resizable() || self.size.unwrap_or(size) == size,
                "{} is played only on a {size} board",
                game.title()
            );
            ensure!(
                chosen != Some(game)
                    || !game.has_side()
                    || self.size.is_none_or(|it| it.rows == it.cols),
                "{} takes one number for its side, as in --size 4",
                game.title()
            );
            let size = self.size.filter(|_| game.is_resizable()).unwrap_or(size);
            Ok(Variant { game, size, modulus: self.modulus.unwrap_or(modulus) })
        };
        BuiltIn::value_variants().iter().map(variant).collect()
    }
}

fn read_size(text: &str) -> Result<Size, String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = side(rows).zip(side(cols)).map(|(rows, cols)| Size::new(rows, cols));
    size.ok_or_else(|| format!("write rows and columns from 1 to {LONGEST_SIDE}, as in 4x6"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BuiltIn {
    Merlin,
    LightsOut,
    SquarePuzzle,
    ParityLights,
    SweepTheBoard,
    Hexagon,
    Cube,
    RowAndColumn,
}

impl BuiltIn {
    /// The name that is typed in a command.
    pub fn name(self) -> String {
        self.to_possible_value().expect("no game is hidden").get_name().into()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Merlin => "Merlin's Magic Square",
            Self::LightsOut => "Lights Out",
            Self::SquarePuzzle => "The Square Puzzle",
            Self::ParityLights => "Parity Lights",
            Self::SweepTheBoard => "Sweep the Board",
            Self::Hexagon => "The Hexagon",
            Self::Cube => "The Cube",
            Self::RowAndColumn => "Row and Column",
        }
    }

    pub fn rules(self, modulus: u32) -> &'static str {
        match self {
            Self::Merlin => {
                "Match the goal. A corner changes its 2x2 block, an edge its side, \
                 and the centre the cross."
            }
            Self::LightsOut => {
                "Turn every light off. A press changes its cell and the four next to it."
            }
            Self::SquarePuzzle => {
                "Turn every light off. A press changes a cross, which wraps round the edges. \
                 On the 4x4 board, see what pressing all the lit cells does."
            }
            Self::ParityLights => {
                "Turn every light off. The board has no edges: left joins right, \
                 and top joins bottom."
            }
            Self::Hexagon => {
                "Turn every light off. A press changes its cell and the six around it."
            }
            Self::Cube => {
                "Turn every light off. A press changes its cell and the four next to it, also round \
                 the edges of the cube, which is shown unfolded."
            }
            Self::RowAndColumn => {
                "Turn every light off. A press changes its whole row and its whole column."
            }
            Self::SweepTheBoard if modulus == 2 => {
                "Make each row start with a ■ that is alone in its column, and further right \
                 than the one above. Empty rows go last. Two ■ cancel."
            }
            Self::SweepTheBoard if modulus == 3 => {
                "Make each row start with a ■ that is alone in its column, and further right \
                 than the one above. Empty rows go last. Two ■ make ○, two ○ make ■, \
                 and ■ cancels ○."
            }
            Self::SweepTheBoard => {
                "Make each row start with a 1 that is alone in its column, and further right \
                 than the one above. Empty rows go last."
            }
        }
    }

    fn usual(self) -> (Size, u32) {
        match self {
            Self::Merlin | Self::Hexagon | Self::Cube => (Size::new(3, 3), 2),
            Self::LightsOut | Self::ParityLights => (Size::new(5, 5), 2),
            Self::SquarePuzzle | Self::RowAndColumn => (Size::new(4, 4), 2),
            Self::SweepTheBoard => (Size::new(3, 4), 3),
        }
    }

    /// Whether its size is one side, and not rows and columns.
    fn has_side(self) -> bool {
        matches!(self, Self::Hexagon | Self::Cube)
    }

    pub fn is_resizable(self) -> bool {
        self != Self::Merlin
    }
}

/// A game at a size and a modulus.
#[derive(Clone, Copy)]
pub struct Variant {
    pub game: BuiltIn,
    pub size: Size,
    pub modulus: u32,
}

impl Variant {
    /// Its size in a word or two.
    pub fn extent(self) -> String {
        if self.game.has_side() {
            format!("side {}", self.size.rows)
        } else {
            self.size.to_string()
        }
    }

    /// Changes both sides, within the limits.
    pub fn grow(&mut self, by: isize) {
        let side = |side: usize| {
            side.checked_add_signed(by).filter(|side| (1..=LONGEST_SIDE).contains(side))
        };
        if let Some((rows, cols)) = side(self.size.rows).zip(side(self.size.cols)) {
            self.size = Size::new(rows, cols);
        }
    }

    /// Uses seeds from `seed` on, and leaves it at the first that is unused.
    pub fn deal(self, seed: &mut u64, options: &Options, solver: &Solver) -> Result<Document> {
        let mut documents = (0..TRIES).map(|_| {
            *seed += 1;
            Document::dealt(&self.game.name(), self.notebook(*seed - 1), options.clone(), solver)
        });
        let document = documents.find(is_worth_playing).with_context(|| {
            format!("no {} board mod {} is worth playing: try another", self.size, self.modulus)
        })?;
        document.start(None)?;
        Ok(document)
    }

    fn notebook(self, seed: u64) -> String {
        let Self { game, size, modulus } = self;
        let solve = |settings: &str| format!("{settings}\nboard start = random_solvable\nsolve");
        let task = match game {
            BuiltIn::Merlin => solve("size 3x3\nmoves merlin\ngoal [1 1 1; 1 0 1; 1 1 1]"),
            BuiltIn::LightsOut => solve(&format!("size {size}")),
            BuiltIn::SquarePuzzle | BuiltIn::ParityLights => solve(&format!("size {size} torus")),
            BuiltIn::Hexagon | BuiltIn::Cube => {
                solve(&format!("size {} {}", size.rows, game.name()))
            }
            BuiltIn::RowAndColumn => solve(&format!("size {size}\nmoves rowcol")),
            BuiltIn::SweepTheBoard => {
                // Past 3, swapping and adding cannot reach every determinant.
                let allowed = if modulus <= 3 { "swap add" } else { "swap scale combine" };
                let Size { rows, cols } = size;
                format!("rowops {allowed}\nmatrix start = random_matrix({rows}, {cols})\nreduce")
            }
        };
        let (title, rules) = (game.title(), game.rules(modulus));
        format!("seed {seed}\nmod {modulus}\n\nexample \"{title}\"\n> {rules}\n{task} start\n")
    }
}

/// Whether its task can be won, and is not won already.
fn is_worth_playing(document: &Document) -> bool {
    let tasks = document.tasks().into_iter();
    let mut questions = tasks.filter_map(|task| document.analysis.playable_question(task));
    questions.any(|question| {
        let is_won = question.start().is_some_and(|start| question.is_goal(&start));
        !is_won
            && question.as_reduce().is_none_or(|reduce| {
                let budget = &mut Budget::new(Effort::MIN);
                matches!(
                    obstacle_to(&reduce.matrix.grid, reduce.allowed, reduce.form, budget),
                    Ok(None)
                )
            })
    })
}
