//! A mistake in a Printer, and how it is reported.

use std::fmt;

use super::Origin;
use super::locate::locate;
use crate::base::document::Position;

/// One mistake in a Printer.
#[derive(Clone, Debug)]
pub struct Problem {
    pub printer: String,
    pub origin: Origin,
    /// Such as `spec.fields[0].expression`.
    pub path: String,
    pub within: Option<InExpression>,
    pub cause: String,
}

/// Where a mistake is inside an expression.
#[derive(Clone, Debug)]
pub struct InExpression {
    pub source: String,
    /// In characters from the start of `source`.
    pub offset: usize,
}

impl Problem {
    /// Where it is in the Printer's file, if there is a file.
    pub fn position(&self) -> Option<Position> {
        let (_, text) = self.origin.file.as_ref()?;
        locate(text, self)
    }

    /// Whether it is at a name in `extends` or `imports`, and so may go away when that Printer comes.
    pub fn is_about_another_printer(&self) -> bool {
        self.path == "spec.extends" || self.path.starts_with("spec.imports[")
    }

    /// The key and the cause, without the Printer's name.
    pub fn detail(&self) -> String {
        let Self { path, cause, .. } = self;
        match &self.within {
            Some(within) => format!("{path} at character {}: {cause}", within.offset + 1),
            None => format!("{path}: {cause}"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin.file, self.position()) {
            (Some((file, _)), Some(at)) => write!(out, "{file}:{}:{}: ", at.line, at.column)?,
            (Some((file, _)), None) => write!(out, "{file}: ")?,
            (None, _) => write!(out, "{} ", self.origin)?,
        }
        write!(out, "Printer {}: {}", self.printer, self.detail())
    }
}
