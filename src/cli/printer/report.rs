//! The findings of `printer check`, laid out as a compiler would.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::document::{self, Position};
use crate::base::text::count;
use crate::engine::authoring::{Finding, Severity};
use crate::engine::printer::Definition;
use crate::engine::render::{PIPE_WIDTH, neutralise};
use crate::source::files::{self, Cause};

const QUOTES: &str = "put a path or an expression in quotes if it has [ ] { } , or \": \" in it";

#[derive(Default)]
pub struct Report {
    /// The file, line and column, and the text.
    entries: Vec<((String, usize, usize), String)>,
    errors: usize,
}

impl Report {
    pub fn finding(&mut self, Finding { severity, problem }: &Finding) {
        match (&problem.origin.file, problem.position()) {
            (Some((file, text)), Some(at)) => {
                self.point(*severity, &problem.cause, (file, text, at), None)
            }
            _ => self.line(*severity, &problem.to_string()),
        }
    }

    pub fn unreadable(&mut self, error: &files::Error) {
        let Cause::Syntax(syntax) = &error.cause else {
            return self.line(Severity::Error, &error.to_string());
        };
        // A pipe cannot be read twice.
        let Some(Ok(text)) = Some(Path::new(&error.file))
            .filter(|path| path.is_file())
            .map(files::read_text)
        else {
            return self.line(Severity::Error, &error.to_string());
        };
        let line = text
            .lines()
            .nth(syntax.position.line.saturating_sub(1))
            .unwrap_or_default();
        let has_code = ["jsonPath:", "xpression:", "when:", "each:", "refs:"]
            .iter()
            .any(|key| line.contains(key));
        let cause = format!("YAML: {}", syntax.cause);
        self.point(
            Severity::Error,
            &cause,
            (&error.file, &text, syntax.position),
            has_code.then_some(QUOTES),
        );
    }

    /// kubectl lets the last of two equal keys win, and so do we. In a Printer that silently drops half of it.
    pub fn repeated_keys(&mut self, printers: &[Arc<Definition>]) {
        let files: BTreeMap<_, _> = printers
            .iter()
            .filter_map(|printer| printer.origin.file.clone())
            .collect();
        for (file, text) in &files {
            if let Some(at) = document::repeated_key(text) {
                self.point(
                    Severity::Error,
                    "this key is given twice, so the first is ignored",
                    (file, text, at),
                    None,
                );
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn finish(mut self, printers: usize) -> String {
        self.entries.sort();
        let (errors, notes) = (
            count(self.errors, "error"),
            count(self.entries.len() - self.errors, "note"),
        );
        let entries: String = self
            .entries
            .iter()
            .flat_map(|(_, text)| [text, "\n\n"])
            .collect();
        format!(
            "{}{} checked: {errors}, {notes}\n",
            neutralise(&entries),
            count(printers, "Printer")
        )
    }

    fn level(&mut self, severity: Severity) -> Level<'static> {
        self.errors += usize::from(severity == Severity::Error);
        if severity == Severity::Error {
            Level::ERROR
        } else {
            Level::NOTE
        }
    }

    fn line(&mut self, severity: Severity, message: &str) {
        let title = self
            .level(severity)
            .primary_title(message.replace('\n', " "));
        self.entries.push((
            Default::default(),
            Renderer::plain().render(&[annotate_snippets::Group::with_title(title)]),
        ));
    }

    /// Shows the line, with carets under the word at a position.
    fn point(
        &mut self,
        severity: Severity,
        cause: &str,
        (file, text, at): (&str, &str, Position),
        help: Option<&str>,
    ) {
        let line = text
            .lines()
            .nth(at.line.saturating_sub(1))
            .unwrap_or_default();
        let start = line
            .char_indices()
            .nth(at.column.saturating_sub(1))
            .map_or(line.len(), |(start, _)| start);
        let word = line[start..]
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default();
        let caret = AnnotationKind::Primary.span(start..start + word.len());
        let snippet = Snippet::source(line)
            .line_start(at.line)
            .path(file)
            .annotation(caret);
        let title = self.level(severity).primary_title(cause.replace('\n', " "));
        let group = title
            .element(snippet)
            .elements(help.map(|help| Level::HELP.message(help)));
        let text = Renderer::plain().term_width(PIPE_WIDTH).render(&[group]);
        self.entries
            .push(((file.to_owned(), at.line, at.column), text));
    }
}
