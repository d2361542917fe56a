//! Standard output, standard error and the exit code.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};

use crate::render::{PIPE_WIDTH, Style, neutralise};

#[derive(Default)]
pub struct Console {
    code: u8,
    /// Set when both streams are kept here instead of being written.
    transcript: Option<RefCell<String>>,
}

impl Console {
    pub fn recording() -> Self {
        Self { transcript: Some(RefCell::default()), ..Self::default() }
    }

    pub fn into_transcript(self) -> String {
        self.transcript.unwrap_or_default().into_inner()
    }

    /// Returns whether the text was kept.
    fn record(&self, text: &str) -> bool {
        self.transcript.as_ref().map(|transcript| transcript.borrow_mut().push_str(text)).is_some()
    }

    /// How text is laid out for this standard output.
    pub fn style(&self, wide: bool) -> Style {
        if self.transcript.is_some() {
            return Style { wide, ..Style::default() };
        }
        let terminal = io::stdout().is_terminal();
        let width = terminal_size::terminal_size_of(io::stdout()).map_or(PIPE_WIDTH, |(width, _)| width.0.into());
        Style { width, wide, terminal, colour: terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never }
    }

    /// Writes text that is safe already. Returns whether anyone is still reading.
    pub fn print(&mut self, text: &str) -> bool {
        if self.record(text) {
            return true;
        }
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
        let line = neutralise(&message.to_string()).replace('\n', " ") + "\n";
        if !self.record(&line) {
            // With standard error gone there is nobody left to tell.
            let _ = io::stderr().write_all(line.as_bytes());
        }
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
