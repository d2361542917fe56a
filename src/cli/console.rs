//! Standard output, standard error and the exit code.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};

use super::progress::Progress;
use crate::engine::render::{PIPE_WIDTH, Style, neutralise};

/// The exit code when something that was asked for could not be done.
const FAILURE: u8 = 1;
/// The exit code when the arguments make no sense.
const WRONG_CALL: u8 = 2;

#[derive(Default)]
pub struct Console {
    code: u8,
    /// If this is set, both streams are kept in it and nothing is written.
    transcript: Option<RefCell<String>>,
    notes: RefCell<BTreeSet<String>>,
    progress: RefCell<Option<Progress>>,
}

impl Console {
    /// A console that keeps its output, for a caller that has yet to decide whether to show it.
    pub fn recording() -> Self {
        Self {
            transcript: Some(RefCell::default()),
            ..Self::default()
        }
    }

    pub fn into_transcript(self) -> String {
        self.transcript.unwrap_or_default().into_inner()
    }

    /// Writes a recording to standard error, and takes over its exit code.
    pub fn replay(&mut self, recording: Self) {
        self.code = self.code.max(recording.code);
        for line in recording.into_transcript().lines() {
            self.note(line);
        }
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
        let width = match self.terminal_size() {
            Some(size) => size.columns,
            None => PIPE_WIDTH,
        };
        Style {
            width,
            wide,
            terminal,
            colour: terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }

    /// The size of standard output, if it is a terminal.
    pub fn terminal_size(&self) -> Option<TerminalSize> {
        let (width, height) = terminal_size::terminal_size_of(io::stdout())?;
        Some(TerminalSize {
            columns: width.0.into(),
            rows: height.0.into(),
        })
    }

    /// Shows what is going on, from a second after `since` until the next output.
    pub fn show_progress(&self, label: String, since: Instant) {
        self.progress.take();
        if self.transcript.is_none() {
            self.progress.replace(Some(Progress::start(label, since)));
        }
    }

    pub fn show_reading(&self) {
        self.show_progress("Reading...".to_owned(), Instant::now());
    }

    /// Writes to standard output, and returns whether anyone is still reading. The caller must have
    /// neutralised any control characters that came from an object.
    pub fn print(&mut self, text: &str) -> bool {
        if let Some(transcript) = &self.transcript {
            transcript.borrow_mut().push_str(text);
            return true;
        }
        self.progress.take();
        // The text has colours only where they are wanted. This lets old Windows consoles show
        // them.
        let mut out = AutoStream::always(io::stdout().lock());
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Ok(()) => return true,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            Err(error) => self.error(format!("cannot write the output: {error}")),
        }
        false
    }

    /// Standard output, for text that is made in many small parts.
    pub fn stream(&mut self) -> Stream<'_> {
        Stream {
            console: self,
            buffer: String::new(),
            has_reader: true,
        }
    }

    /// Writes one line to standard error.
    pub fn note(&self, message: impl Display) {
        let text = neutralise(&message.to_string()).replace('\n', " ");
        let text = text.trim_end();
        self.notes.borrow_mut().insert(text.to_owned());
        let line = format!("{text}\n");
        if let Some(transcript) = &self.transcript {
            return transcript.borrow_mut().push_str(&line);
        }
        // Dropping the progress line clears it. It comes back below the note.
        let progress = self.progress.take();
        let interrupted = progress.map(|progress| (progress.label.clone(), progress.since));
        // With standard error gone there is nobody left to tell.
        let _ = io::stderr().write_all(line.as_bytes());
        if let Some((label, since)) = interrupted {
            self.show_progress(label, since);
        }
    }

    /// The lines that went to standard error so far.
    pub fn notes(&self) -> BTreeSet<String> {
        self.notes.borrow().clone()
    }

    pub fn warn(&self, message: impl Display) {
        self.note(format_args!("warning: {message}"));
    }

    /// Says why something that was asked for was not printed, and makes the command fail.
    pub fn error(&mut self, message: impl Display) {
        self.note(format_args!("error: {message}"));
        self.fail();
    }

    /// Makes the command fail without a message, for when the output has said why.
    pub fn fail(&mut self) {
        self.code = self.code.max(FAILURE);
    }

    /// Says what is wrong with the arguments.
    pub fn wrong_call(&mut self, message: impl Display) {
        self.error(message);
        self.code = WRONG_CALL;
    }

    pub fn has_failed(&self) -> bool {
        self.code != 0
    }

    pub fn exit_code(&self) -> ExitCode {
        self.code.into()
    }
}

pub struct TerminalSize {
    pub columns: usize,
    pub rows: usize,
}

/// Prints what is written to it in large pieces. The last piece waits for [`flush`](Self::flush).
pub struct Stream<'a> {
    console: &'a mut Console,
    buffer: String,
    has_reader: bool,
}

impl Stream<'_> {
    pub fn flush(&mut self) {
        if self.has_reader {
            self.has_reader = self.console.print(&self.buffer);
        }
        self.buffer.clear();
    }
}

impl fmt::Write for Stream<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const PIECE: usize = 64 << 10;
        self.buffer.push_str(text);
        if self.buffer.len() >= PIECE {
            self.flush();
        }
        Ok(())
    }
}
