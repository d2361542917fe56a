//! Redacts a string that holds a YAML or JSON document, such as a chart's values.

use std::cell::Cell;

use super::inline::{self, Syntax, is_placeholder};
use super::names::contains_any;
use super::tree::Redactor;
use crate::base::document;
use crate::base::value::Value;

/// Strings inside strings are parsed down to this depth. Deeper ones are only scanned as text.
const MAX_EMBEDDING: usize = 2;

/// A text with none of these in it, in any case, is not worth parsing.
const HINTS: &[&str] = &[
    "pass",
    "pwd",
    "secret",
    "token",
    "key",
    "auth",
    "credential",
    "cookie",
    "dsn",
    "connection",
    "env",
    "exec",
    "httpheaders",
    "stringdata",
    "annotations",
];

impl Redactor<'_> {
    /// The document redacted and written out anew. That loses its layout, so it is done only if
    /// scanning it as text would miss something, such as the `value` of a `{name, value}` pair.
    pub(super) fn embedded(&self, key: &str, text: &str) -> Option<String> {
        let is_json = text.trim_start().starts_with(['{', '[']);
        if self.embedding == MAX_EMBEDDING
            || !(is_json || text.contains('\n'))
            || !text.contains(':')
            || !contains_any(&text.to_ascii_lowercase(), HINTS)
            || !self.scan_misses_something(key, text)
        {
            return None;
        }
        let inner = Redactor {
            embedding: self.embedding + 1,
            ..*self
        };
        let mut written = Vec::new();
        let mut is_changed = false;
        for document in parse(text)? {
            let redacted = inner.node(key, &document).unwrap_or(document.clone());
            is_changed |= redacted != document;
            written.push(if is_json {
                serde_json::to_string(&redacted).ok()?
            } else {
                serde_saphyr::to_string(&redacted).ok()?
            });
        }
        // `replace` may keep every value. The layout can then stay, unless a comment could hold more.
        if !is_changed && !text.contains('#') {
            return Some(text.to_owned());
        }
        Some(written.join(if is_json { "\n" } else { "---\n" }))
    }

    fn scan_misses_something(&self, key: &str, text: &str) -> bool {
        // The usual mask would read as a YAML alias.
        const SCANNED: &str = "Scanned0";
        let scanned = inline::redact(text, Syntax::Settings, &|_| SCANNED.to_owned());
        let Some(documents) = parse(scanned.as_deref().unwrap_or(text)) else {
            return false;
        };
        let missed = Cell::new(false);
        let note = |credential: &str| {
            // `Bearer ***` is as good as `***`.
            let is_scanned = credential.ends_with(SCANNED) && credential.matches(' ').count() <= 1;
            let is_variable = is_placeholder(credential) && credential.ends_with(['}', ')']);
            missed.set(missed.get() || !(is_scanned || is_variable));
            String::new()
        };
        let probe = Redactor {
            replace: &note,
            embedding: self.embedding + 1,
        };
        for document in &documents {
            probe.node(key, document);
        }
        missed.get()
    }
}

/// The documents in a text, if they are all maps or lists.
fn parse(text: &str) -> Option<Vec<Value>> {
    let documents = document::parse_without_aliases(text).ok()?;
    if documents.iter().any(Value::is_scalar) {
        return None;
    }
    Some(documents)
}
