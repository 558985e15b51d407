//! A pseudo-terminal with the real binary in it, and an emulator that keeps its screen.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

use crate::support::{Folder, PUZ};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const END: &str = "\x1b[F";
pub const PAGE_DOWN: &str = "\x1b[6~";
/// Wait for its effect before the next key, or the two are read as one with Alt.
pub const ESCAPE: &str = "\x1b";

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    child: Box<dyn Child + Send + Sync>,
    first_modes: String,
}

impl Terminal {
    /// Runs `puz play` at 80 by 24.
    pub fn play(folder: &Folder, arguments: &[&str]) -> Self {
        Self::play_with_no_color(folder, arguments, "")
    }

    pub fn play_with_no_color(folder: &Folder, arguments: &[&str], no_color: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(PUZ);
        command.arg("play");
        command.args(arguments);
        command.cwd(folder.path(""));
        command.env("NO_COLOR", no_color);
        command.env("TMPDIR", folder.path("temporary"));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            keyboard,
            output,
            parser: Parser::default(),
            child,
            first_modes,
        }
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// Its lines, without the spaces at their ends.
    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.text().contains(text) {
            assert!(self.read_until(deadline), "it ended without {text:?}:\n{}", self.text());
        }
        self
    }

    /// The row and column of each place where a text of narrow characters starts.
    pub fn places_of(&self, text: &str) -> Vec<(u16, u16)> {
        let screen = self.text();
        let in_line = |(line, row): (&str, u16)| -> Vec<_> {
            line.match_indices(text)
                .map(|(at, _)| (row, line[..at].chars().count() as u16))
                .collect()
        };
        screen.lines().zip(0..).flat_map(in_line).collect()
    }

    pub fn click_at(&mut self, (row, col): (u16, u16)) -> &mut Self {
        assert_ne!(self.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        let (x, y) = (col + 1, row + 1);
        self.keys(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    /// Waits for a text, and clicks it.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let place = self.shows(text).places_of(text)[0];
        self.click_at(place)
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        let side = |length| NonZeroU16::new(length).unwrap();
        self.parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits for the end, and asserts that the terminal is as it was found.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.read_until(deadline) {}
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.first_modes);
        self.child.wait().unwrap()
    }

    #[track_caller]
    pub fn exits(&mut self, status: u32) -> &mut Self {
        assert_eq!(self.ends().exit_code(), status, "{}", self.text());
        self
    }

    /// Takes in more output, unless there will be no more.
    #[track_caller]
    fn read_until(&mut self, deadline: Instant) -> bool {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(bytes) => self.parser.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("it is stuck at:\n{}", self.text()),
        }
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
