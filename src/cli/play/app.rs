//! The whole state of play: going between the menu and the rounds, and losing no moves on the way.

use anyhow::Result;

use super::action::Action;
use super::book::Book;
use super::games::{BuiltIn, DealFlags};
use super::menu::Menu;
use super::round::Round;
use super::sitting::Sitting;
use super::writing::{EARLIER, task_text};
use crate::cli::Status;
use crate::eval::{Options, Solver};

pub struct App {
    pub menu: Menu,
    pub open: Option<Open>,
    pub dialog: Option<Dialog>,
    /// To be printed once the terminal is itself again.
    pub farewell: Vec<String>,
    /// Trouble, if the last attempt to save failed.
    pub status: Status,
    pub is_done: bool,
    /// `None` until the first game is dealt.
    book: Option<Book>,
    next_seed: u64,
    options: Options,
    solver: Solver,
}

/// The task that is being played.
pub struct Open {
    pub sitting: Sitting,
    /// Its text as the file should now have it,
    in_file: String,
    /// and as it was last kept, there or in a file of rescued moves.
    kept: String,
    /// Says where that is, if it is not in the notebook.
    refuge: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Help,
    /// Asks whether to save before going on.
    Leaving(Destination),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Menu,
    NextTask,
    Shell,
}

impl App {
    pub fn of_games(
        flags: &DealFlags,
        chosen: Option<BuiltIn>,
        options: Options,
        solver: Solver,
    ) -> Result<Self> {
        let games = flags.variants(chosen)?;
        let selected = games.iter().position(|variant| Some(variant.game) == chosen);
        let mut app = Self::new(Menu::of_games(games, selected.unwrap_or(0)), solver);
        (app.next_seed, app.options) = (flags.first_seed()?, options);
        if chosen.is_some() {
            app.deal()?;
            app.begin(0);
        }
        Ok(app)
    }

    /// `start` is a place among the book's tasks.
    pub fn of_notebook(book: Book, start: usize, skip_menu: bool, solver: Solver) -> Self {
        let mut app = Self::new(Menu::of_tasks(&book, start), solver);
        app.book = Some(book);
        if skip_menu {
            app.begin(start);
        }
        app
    }

    fn new(menu: Menu, solver: Solver) -> Self {
        Self {
            menu,
            open: None,
            dialog: None,
            farewell: Vec::new(),
            status: Status::Clean,
            is_done: false,
            book: None,
            next_seed: 0,
            options: Options::default(),
            solver,
        }
    }

    pub fn sitting(&self) -> Option<&Sitting> {
        self.open.as_ref().map(|open| &open.sitting)
    }

    /// Whether it plays the built-in games, and not a notebook's tasks.
    pub fn is_dealt(&self) -> bool {
        !self.menu.games.is_empty()
    }

    pub fn think(&mut self) {
        if let Some(open) = &mut self.open {
            open.sitting.think(&self.solver);
        }
    }

    pub fn act(&mut self, action: Action) {
        if let Some(dialog) = self.dialog {
            return self.answer(dialog, action);
        }
        let Some(Open { sitting, .. }) = &mut self.open else { return self.browse(action) };
        sitting.notice = None;
        match action {
            _ if sitting.typed.is_some() => sitting.act(action),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Save => _ = self.save(),
            Action::Back if sitting.controls.reset() => {}
            Action::Back => self.leave(Destination::Menu),
            Action::Next => self.leave(Destination::NextTask),
            Action::Quit => self.leave(Destination::Shell),
            _ => sitting.act(action),
        }
    }

    /// For an end that leaves no time to ask. The notebook is not touched.
    pub fn rescue_unsaved(&mut self) {
        if self.has_unsaved_moves() {
            self.rescue();
        }
    }

    /// For Ctrl-C, after which nobody wants a new file.
    pub fn list_unsaved(&mut self) {
        if let Some(sitting) = self.sitting().filter(|_| self.has_unsaved_moves()) {
            self.farewell
                .push(format!("these moves were not saved:\n{}", task_text(&sitting.round)));
        }
    }

    fn browse(&mut self, action: Action) {
        if matches!(action, Action::Quit | Action::Back) {
            self.is_done = true;
        } else if self.menu.act(action) {
            self.open_selected();
        }
    }

    fn answer(&mut self, dialog: Dialog, action: Action) {
        match (dialog, action) {
            (Dialog::Help, _) | (_, Action::Back) => self.dialog = None,
            (Dialog::Leaving(destination), Action::Save | Action::Discard) => {
                self.dialog = None;
                if action == Action::Discard || self.save() {
                    self.go_to(destination);
                }
            }
            _ => {}
        }
    }

    fn leave(&mut self, destination: Destination) {
        match self.has_unsaved_moves() {
            true => self.dialog = Some(Dialog::Leaving(destination)),
            false => self.go_to(destination),
        }
    }

    fn go_to(&mut self, destination: Destination) {
        self.open = None;
        let is_notebook = !self.is_dealt();
        if let Some(book) = self.book.as_ref().filter(|_| is_notebook) {
            self.menu = Menu::of_tasks(book, self.menu.selected);
        }
        match destination {
            Destination::Shell => self.is_done = true,
            Destination::Menu => {}
            Destination::NextTask
                if self.menu.selected + 1 == self.menu.entries.len() && is_notebook =>
            {
                self.menu.notice = Some("that was the last task".into());
            }
            Destination::NextTask => {
                self.menu.selected += usize::from(is_notebook);
                self.open_selected();
            }
        }
    }

    fn open_selected(&mut self) {
        if !self.is_dealt() {
            return self.begin(self.menu.selected);
        }
        match self.deal() {
            Ok(()) => self.begin(0),
            Err(error) => self.menu.notice = Some(error.to_string()),
        }
    }

    fn deal(&mut self) -> Result<()> {
        let game = self.menu.games[self.menu.selected];
        self.book = Some(game.deal(&mut self.next_seed, &self.options, &self.solver)?);
        Ok(())
    }

    fn begin(&mut self, place: usize) {
        let Some(book) = &self.book else { return };
        let task = book.tasks()[place];
        let region = book.analysis.statements()[task].extent();
        let in_file = book.analysis.notebook.text[region.range()].to_owned();
        let round = Round::new(book.analysis.clone(), task);
        let kept = task_text(&round);
        self.open = Some(Open { sitting: Sitting::new(round), in_file, kept, refuge: None });
    }

    /// A dealt game is only worth asking about once it has been saved.
    fn has_unsaved_moves(&self) -> bool {
        self.book.as_ref().is_some_and(Book::is_on_disk)
            && self.open.as_ref().is_some_and(|open| task_text(&open.sitting.round) != open.kept)
    }

    /// Whether the notebook now has the moves.
    fn save(&mut self) -> bool {
        let (Some(open), Some(book)) = (&mut self.open, &mut self.book) else { return false };
        let (round, text) = (&open.sitting.round, task_text(&open.sitting.round));
        if text == open.in_file && book.is_on_disk() {
            open.sitting.say("there is nothing new to save");
            return true;
        }
        let (status, notice) = match book.save(round, &open.in_file, &text, &self.solver) {
            Ok(()) => {
                let saved = format!("saved in {}", book.name());
                let supersedes =
                    text.matches(EARLIER).count() > open.in_file.matches(EARLIER).count();
                let aside = if supersedes { "; the earlier work is now a comment" } else { "" };
                (open.in_file, open.kept, open.refuge) = (text.clone(), text, None);
                if self.farewell.last() != Some(&saved) {
                    self.farewell.push(saved.clone());
                }
                (Status::Clean, saved + aside)
            }
            Err(error) => {
                let why = format!("not saved: {error:#}");
                let refuge =
                    open.refuge.clone().filter(|_| open.kept == text).unwrap_or_else(|| {
                        self.farewell.push(why.clone());
                        self.rescue()
                    });
                (Status::Trouble, format!("{why}; {refuge}"))
            }
        };
        self.status = status;
        if let Some(open) = &mut self.open {
            open.sitting.say(notice);
        }
        status == Status::Clean
    }

    /// Keeps the moves outside the notebook, and says where.
    fn rescue(&mut self) -> String {
        let (Some(open), Some(book)) = (&mut self.open, &self.book) else { return String::new() };
        let text = task_text(&open.sitting.round);
        let (place, listing) = match book.rescue(&text) {
            Ok(path) => (format!("your moves are kept in {}", path.display()), None),
            Err(_) => ("your moves are printed when you quit".into(), Some(text.clone())),
        };
        self.farewell.push(listing.unwrap_or_else(|| place.clone()));
        (open.kept, open.refuge) = (text, Some(place.clone()));
        place
    }
}
