//! `puz play`
//!
//! [`input`] turns keys and clicks into actions, [`app`] carries them out, and [`view`] draws the
//! result. Only [`terminal`] knows of the terminal, and only [`book`] of files.

mod action;
mod adviser;
mod app;
mod book;
mod controls;
mod games;
mod input;
mod keys;
mod menu;
mod round;
mod sitting;
mod style;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod writing;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;

use super::options::EvalFlags;
use super::output::{print_aside, wants_colour};
use super::{Finished, Status, files};
use crate::diagnostic::{Lines, nearest};
use crate::render::diagnostics::Painter;
use app::App;
use book::Book;
use games::{BuiltIn, DealFlags};

const EXAMPLES: &str = "\
Games: merlin, lights-out, square-puzzle, parity-lights, sweep-the-board

Examples:
  puz play                                 Choose a game
  puz play lights-out --size 7x7 --mod 3   A larger board with three colours
  puz play hw1.puz                         Choose a task of a notebook
  puz play hw1.puz 2b                      Play exercise 2b, and save the moves as its work";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a built-in game, or a task of a notebook, in the terminal
    #[command(after_help = EXAMPLES)]
    Play(Play),
}

#[derive(clap::Args)]
pub struct Play {
    /// A notebook, or the name of a game
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,
    /// The id of an exercise in the notebook
    exercise: Option<String>,
    #[command(flatten)]
    deal: DealFlags,
    #[command(flatten)]
    eval: EvalFlags,
}

impl Command {
    pub fn run(self) -> Finished {
        let Self::Play(play) = self;
        let app = match play.path.as_deref() {
            None => Some(play.games(None)?),
            Some(path) => match game_called(path) {
                Some(game) => Some(play.games(Some(game))?),
                None => play.notebook(path)?,
            },
        };
        let Some(app) = app else { return Ok(Status::ErrorsInFile) };
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "`puz play` needs a terminal, and its input or output is not one; \
             to solve or check a notebook without one, use `puz run` or `puz check`"
        );
        terminal::play(app)
    }
}

impl Play {
    fn games(&self, game: Option<BuiltIn>) -> anyhow::Result<App> {
        ensure!(self.exercise.is_none(), "a built-in game has no exercises");
        App::of_games(&self.deal, game, self.eval.options(), self.eval.effort.solver())
    }

    /// `None` if errors in the notebook, which are then printed, leave nothing to play.
    fn notebook(&self, path: &Path) -> anyhow::Result<Option<App>> {
        ensure!(!files::is_standard_input(path), "`puz play` needs a file to save your moves in");
        if let Some(game) = game_like(path) {
            bail!("there is no file {}; did you mean the game {game}?", path.display());
        }
        let solver = self.eval.effort.solver();
        let book = Book::read(path, self.eval.options(), &solver)?;
        ensure!(
            self.deal.is_empty(),
            "`--size`, `--mod` and `--seed` are for the built-in games: a notebook sets its own"
        );
        let Some(start) = book.start(self.exercise.as_deref()).with_context(|| book.name())? else {
            let lines = Lines::new(&book.analysis.notebook.text);
            let colour = wants_colour(&io::stderr());
            let painter = Painter { path: &book.name(), lines: &lines, colour };
            print_aside(painter.screenful(&book.analysis.diagnostics));
            return Ok(None);
        };
        let skip_menu = self.exercise.is_some() || book.tasks().len() == 1;
        Ok(Some(App::of_notebook(book, start, skip_menu, solver)))
    }
}

/// A file of the same name comes first.
fn game_called(path: &Path) -> Option<BuiltIn> {
    BuiltIn::from_str(path.to_str()?, true).ok().filter(|_| !path.is_file())
}

/// The game whose name is near that of a file that does not exist.
fn game_like(path: &Path) -> Option<String> {
    let names: Vec<_> = BuiltIn::value_variants().iter().map(|game| game.name()).collect();
    let typed = path.to_str().filter(|_| !path.exists() && path.extension().is_none())?;
    let mut names = names.iter().map(String::as_str);
    nearest(typed, names.clone()).or(names.find(|name| name.starts_with(typed))).map(String::from)
}
