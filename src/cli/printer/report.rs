//! The findings of `printer check`, laid out as a compiler would.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::document::{self, Position};
use crate::base::text::count;
use crate::engine::authoring::{Diagnostic, Severity};
use crate::engine::printer::Definition;
use crate::engine::render::{PIPE_WIDTH, neutralise};
use crate::source::files::{self, Cause};

/// The keys, or ends of keys, whose values are paths or expressions.
const CODE_KEYS: [&str; 5] = ["jsonPath:", "xpression:", "when:", "each:", "refs:"];
const QUOTES: &str = "put a path or an expression in quotes if it has [ ] { } , or \": \" in it";

#[derive(Default)]
pub struct Report {
    entries: Vec<Entry>,
    errors: usize,
}

/// One rendered finding. Entries sort by place, and those with no place come first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    file: String,
    line: usize,
    column: usize,
    text: String,
}

/// A position in a file.
struct Place<'a> {
    file: &'a str,
    text: &'a str,
    at: Position,
}

impl Place<'_> {
    fn line(&self) -> &str {
        self.text
            .lines()
            .nth(self.at.line.saturating_sub(1))
            .unwrap_or_default()
    }
}

impl Report {
    pub fn finding(&mut self, Diagnostic { severity, problem }: &Diagnostic) {
        match (&problem.origin.file, problem.position()) {
            (Some((file, text)), Some(at)) => {
                self.add_at(*severity, &problem.cause, &Place { file, text, at }, None)
            }
            _ => self.add(*severity, &problem.to_string()),
        }
    }

    /// Adds a file that could not be read. For a syntax error it is read again, to show the line.
    pub fn unreadable(&mut self, error: &files::Error) {
        let path = Path::new(&error.file);
        // A pipe cannot be read twice.
        if let Cause::Syntax(syntax) = &error.cause
            && path.is_file()
            && let Ok(text) = files::read_text(path)
        {
            let place = Place {
                file: &error.file,
                text: &text,
                at: syntax.position,
            };
            let has_code = CODE_KEYS.iter().any(|key| place.line().contains(key));
            let cause = format!("YAML: {}", syntax.cause);
            self.add_at(Severity::Error, &cause, &place, has_code.then_some(QUOTES));
        } else {
            self.add(Severity::Error, &error.to_string());
        }
    }

    /// kubectl lets the last of two equal keys win, and so do we. In a Printer that would silently
    /// drop the first, so it is an error here.
    pub fn repeated_keys(&mut self, printers: &[Arc<Definition>]) {
        let mut files = BTreeMap::new();
        for printer in printers {
            files.extend(printer.origin.file.clone());
        }
        for (file, text) in &files {
            if let Some(at) = document::repeated_key(text) {
                let cause = "this key is given twice, so the first is ignored";
                self.add_at(Severity::Error, cause, &Place { file, text, at }, None);
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// All the findings, and then a line of totals for this many Printers.
    pub fn finish(mut self, printers: usize) -> String {
        self.entries.sort();
        let mut text = String::new();
        for entry in &self.entries {
            text += &entry.text;
            text += "\n\n";
        }
        let printers = count(printers, "Printer");
        let errors = count(self.errors, "error");
        let notes = count(self.entries.len() - self.errors, "note");
        format!(
            "{}{printers} checked: {errors}, {notes}\n",
            neutralise(&text)
        )
    }

    fn add(&mut self, severity: Severity, message: &str) {
        self.errors += usize::from(severity == Severity::Error);
        let title = level(severity).primary_title(message.replace('\n', " "));
        self.entries.push(Entry {
            text: Renderer::plain().render(&[annotate_snippets::Group::with_title(title)]),
            ..Entry::default()
        });
    }

    /// Adds a finding that shows its line, with carets under the word at its position.
    fn add_at(&mut self, severity: Severity, cause: &str, place: &Place<'_>, help: Option<&str>) {
        self.errors += usize::from(severity == Severity::Error);
        let line = place.line();
        let start = match line.char_indices().nth(place.at.column.saturating_sub(1)) {
            Some((offset, _)) => offset,
            None => line.len(),
        };
        let after_word =
            line[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let caret = AnnotationKind::Primary.span(start..line.len() - after_word.len());
        let snippet = Snippet::source(line)
            .line_start(place.at.line)
            .path(place.file)
            .annotation(caret);
        let mut group = level(severity)
            .primary_title(cause.replace('\n', " "))
            .element(snippet);
        if let Some(help) = help {
            group = group.element(Level::HELP.message(help));
        }
        self.entries.push(Entry {
            file: place.file.to_owned(),
            line: place.at.line,
            column: place.at.column,
            text: Renderer::plain().term_width(PIPE_WIDTH).render(&[group]),
        });
    }
}

fn level(severity: Severity) -> Level<'static> {
    if severity == Severity::Error {
        Level::ERROR
    } else {
        Level::NOTE
    }
}
