//! The part of a terminal that a watch draws on, and the notes that it has printed.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::cli::console::Console;
use crate::engine::render;

pub struct Pane {
    /// The lines of standard error that the last poll gave. They are not repeated.
    notes: BTreeSet<String>,
    /// The text that may be redrawn. How many rows it takes changes with the terminal's width.
    drawn: String,
}

impl Pane {
    pub fn new(console: &Console) -> Self {
        Self {
            notes: console.notes(),
            drawn: String::new(),
        }
    }

    /// Prints those lines of a recording that the previous one did not have.
    pub fn print_new_notes(&mut self, recording: Console, console: &Console) {
        let before = std::mem::replace(&mut self.notes, recording.notes());
        for line in recording.into_transcript().lines() {
            if !before.contains(line) {
                console.note(line);
                self.drawn.clear();
            }
        }
    }

    pub fn warn(&mut self, message: impl Display, console: &Console) {
        let recording = Console::recording();
        recording.warn(message);
        self.print_new_notes(recording, console);
    }

    /// What to print to put `text` in the place of the last, if it fits a terminal.
    pub fn redraw(&mut self, text: &str, console: &Console) -> Option<String> {
        let size = console.terminal_size()?;
        if render::height(text, size.columns) >= size.rows {
            return None;
        }
        let erase = match render::height(&self.drawn, size.columns) {
            0 => String::new(),
            rows => format!("\r\x1b[{rows}A\x1b[J"),
        };
        text.clone_into(&mut self.drawn);
        Some(erase + text)
    }
}
