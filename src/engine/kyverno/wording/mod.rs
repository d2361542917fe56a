//! A policy in words, as records that a Printer chooses its fields from.
//!
//! `policies`, `rules`, `cel_policies` and `exceptions` make the records, whose keys
//! `docs/kyverno.md` lists. Each of the other files has the words for one part of a policy.

mod actions;
mod cel;
mod cel_policies;
mod conditions;
mod context;
mod creations;
mod exceptions;
mod filters;
mod images;
mod jmespath;
mod operators;
mod patches;
mod paths;
mod patterns;
mod policies;
mod rules;

use std::fmt::Display;

use crate::base::redact;
use crate::base::selector::Selector;
use crate::base::text;
use crate::base::value::Value;

/// How many elements of a long list are shown.
const FEW: usize = 12;

/// Puts parts of policies into words.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// Whether nothing is to be cut or left out.
    pub is_wide: bool,
}

impl Wording {
    fn cut(self, long: String, limit: usize) -> String {
        if self.is_wide || long.len() <= limit {
            return long;
        }
        // A credential that is cut in two could not be recognised afterwards.
        text::cut(&redact::message(&long).unwrap_or(long), limit)
    }

    fn first(self, items: impl IntoIterator<Item = String>, limit: usize) -> Vec<String> {
        text::first_few(items, if self.is_wide { usize::MAX } else { limit })
    }

    /// The start of a list, joined with commas.
    fn few<'a>(self, items: impl IntoIterator<Item = &'a Value>) -> String {
        self.first(items.into_iter().map(spelled), FEW).join(", ")
    }
}

/// A value as it is written inside a list, where even an empty one shows.
fn spelled(value: &Value) -> String {
    match value.non_empty_str() {
        Some(text) => text.to_owned(),
        None => Value::from(vec![value.clone()]).to_string(),
    }
}

fn squashed(value: &Value) -> String {
    text::squash(&value.to_string())
}

/// A phrase, or nothing if there is nothing to say.
fn say(lead: &str, value: impl Display) -> String {
    match value.to_string() {
        value if value.is_empty() => value,
        value => format!("{lead}{value}"),
    }
}

/// A remark in parentheses, or nothing.
fn aside(value: impl Display) -> String {
    match value.to_string() {
        value if value.is_empty() => value,
        value => format!(" ({value})"),
    }
}

/// The parts that are not empty.
fn join_present(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(parts).join(separator)
}

/// Lines of which each but the first opens with a word such as "or".
fn chain(word: &str, mut lines: Vec<String>) -> Vec<String> {
    for line in lines.iter_mut().skip(1) {
        *line = format!("{word} {line}");
    }
    lines
}

/// A label selector as kubectl writes it. One that is not valid is shown as it stands.
fn labels(selector: &Value) -> String {
    match Selector::from_value(selector) {
        Ok(parsed) if selector.is_map() => parsed.to_string(),
        _ => selector.to_string(),
    }
}

/// Lines as a record's value, less the empty ones.
fn list(lines: Vec<String>) -> Value {
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}
