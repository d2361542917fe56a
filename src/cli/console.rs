//! Standard output, standard error and the exit code.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};

use super::progress::Progress;
use crate::engine::render::{PIPE_WIDTH, Style, neutralise};

#[derive(Default)]
pub struct Console {
    code: u8,
    /// Set when both streams are kept here instead of being written.
    transcript: Option<RefCell<String>>,
    notes: RefCell<BTreeSet<String>>,
    progress: RefCell<Option<Progress>>,
}

impl Console {
    pub fn recording() -> Self {
        Self {
            transcript: Some(RefCell::default()),
            ..Self::default()
        }
    }

    pub fn into_transcript(self) -> String {
        self.transcript.unwrap_or_default().into_inner()
    }

    /// Says on standard error what a recording holds, and takes over its exit code.
    pub fn repeat(&mut self, said: Self) {
        self.code = self.code.max(said.code);
        said.into_transcript()
            .lines()
            .for_each(|line| self.note(line));
    }

    /// Returns whether the text was kept.
    fn record(&self, text: &str) -> bool {
        self.transcript
            .as_ref()
            .map(|transcript| transcript.borrow_mut().push_str(text))
            .is_some()
    }

    /// How text is laid out for this standard output.
    pub fn style(&self, wide: bool) -> Style {
        if self.transcript.is_some() {
            return Style {
                wide,
                ..Style::default()
            };
        }
        let terminal = io::stdout().is_terminal();
        let width = self
            .terminal_size()
            .map_or(PIPE_WIDTH, |(columns, _)| columns);
        Style {
            width,
            wide,
            terminal,
            colour: terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }

    /// The columns and rows of standard output, if it is a terminal.
    pub fn terminal_size(&self) -> Option<(usize, usize)> {
        terminal_size::terminal_size_of(io::stdout())
            .map(|(columns, rows)| (columns.0.into(), rows.0.into()))
    }

    /// Shows what is going on, from a second after `since` until the next output.
    pub fn show_progress(&self, label: String, since: Instant) {
        self.progress.take();
        self.progress.replace(
            self.transcript
                .is_none()
                .then(|| Progress::start(label, since)),
        );
    }

    pub fn show_reading(&self) {
        self.show_progress("Reading...".to_owned(), Instant::now());
    }

    /// Writes text that is safe already. Returns whether anyone is still reading.
    pub fn print(&mut self, text: &str) -> bool {
        if self.record(text) {
            return true;
        }
        self.progress.take();
        // The text has colours only where they are wanted. This lets old Windows consoles show them.
        let mut out = AutoStream::always(io::stdout().lock());
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Ok(()) => return true,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            Err(error) => self.error(format!("cannot write the output: {error}")),
        }
        false
    }

    pub fn note(&self, message: impl Display) {
        let line = neutralise(&message.to_string())
            .replace('\n', " ")
            .trim_end()
            .to_owned()
            + "\n";
        self.notes.borrow_mut().insert(line.trim_end().to_owned());
        if !self.record(&line) {
            let interrupted = self
                .progress
                .take()
                .map(|progress| (progress.label.clone(), progress.since));
            // With standard error gone there is nobody left to tell.
            let _ = io::stderr().write_all(line.as_bytes());
            interrupted
                .into_iter()
                .for_each(|(label, since)| self.show_progress(label, since));
        }
    }

    /// The lines that went to standard error so far.
    pub fn notes(&self) -> BTreeSet<String> {
        self.notes.borrow().clone()
    }

    pub fn warn(&self, message: impl Display) {
        self.note(format_args!("warning: {message}"));
    }

    /// Something that was asked for was not printed.
    pub fn error(&mut self, message: impl Display) {
        self.note(format_args!("error: {message}"));
        self.fail();
    }

    /// Like [`error`](Self::error), when the output has said why.
    pub fn fail(&mut self) {
        self.code = self.code.max(1);
    }

    pub fn wrong_call(&mut self, message: impl Display) {
        self.error(message);
        self.code = 2;
    }

    pub fn has_failed(&self) -> bool {
        self.code != 0
    }

    pub fn exit_code(&self) -> ExitCode {
        self.code.into()
    }
}
