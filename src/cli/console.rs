//! Standard output, standard error and the exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};

use crate::render::{PIPE_WIDTH, Style, neutralise};

#[derive(Default)]
pub struct Console {
    code: u8,
}

impl Console {
    /// How text is laid out for this standard output.
    pub fn style(&self, wide: bool) -> Style {
        let terminal = io::stdout().is_terminal();
        let width = terminal_size::terminal_size_of(io::stdout()).map_or(PIPE_WIDTH, |(width, _)| width.0.into());
        Style { width, wide, terminal, colour: terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never }
    }

    /// Writes text that is safe already. Returns whether anyone is still reading.
    pub fn print(&mut self, text: &str) -> bool {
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
        // With standard error gone there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", neutralise(&message.to_string()).replace('\n', " "));
    }

    pub fn warn(&self, message: impl Display) {
        self.note(format_args!("warning: {message}"));
    }

    /// Something that was asked for was not printed.
    pub fn error(&mut self, message: impl Display) {
        self.note(format_args!("error: {message}"));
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
