//! Printers as YAML for people to edit.

use serde::ser::{Serialize, Serializer};

use crate::base::document;
use crate::base::text::squash;
use crate::base::value::{Value, value};
use crate::engine::printer::Definition;
use crate::engine::render::{self, EncodeError, Format, is_unsafe, neutralise};

/// The order in which keys read best. Others follow by name.
#[rustfmt::skip]
const KEY_ORDER: &[&str] = &[
    "apiVersion", "name", "group", "kind", "metadata", "spec", "match", "extends", "imports", "hide",
    "functions", "related", "when", "state", "type", "params", "each", "eachExpression", "as",
    "keyAs", "limit", "variables", "titleExpression", "states", "columns", "fields",
];

/// Characters that do no harm to a terminal, but that YAML does not allow unescaped.
const NOT_IN_YAML: [char; 3] = ['\u{feff}', '\u{fffe}', '\u{ffff}'];

/// A Printer as it was written, comments and all, or else written out afresh.
pub fn printer_text(definition: &Definition) -> Result<String, EncodeError> {
    if let Some(text) = original_text(definition) {
        return Ok(text);
    }
    let document = definition
        .document
        .retain(|key| key != "status")
        .with("metadata", value!({"name": definition.name}));
    render::encode(&Ordered(&document), Format::Yaml)
}

/// The Printer's own document in its file, if there is one and it is safe to print as it is.
fn original_text(definition: &Definition) -> Option<String> {
    let (_, file) = definition.origin.file.as_ref()?;
    for part in file.replace("\r\n", "\n").split("\n---\n") {
        let part = part.trim_start_matches("---\n");
        if neutralise(part) == part && parses_to(part, &definition.document) {
            return Some(format!("{}\n", part.trim_end_matches('\n')));
        }
    }
    None
}

fn parses_to(text: &str, expected: &Value) -> bool {
    matches!(document::parse(text).as_deref(), Ok([only]) if only == expected)
}

/// Serialises a value with the keys of its maps in [`KEY_ORDER`].
struct Ordered<'a>(&'a Value);

impl Serialize for Ordered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::List(list) => serializer.collect_seq(list.items.iter().map(Ordered)),
            Value::Map(map) => {
                let mut entries = Vec::new();
                for (key, value) in &map.items {
                    entries.push((key.as_str(), Ordered(value)));
                }
                entries.sort_by_key(|(key, _)| key_rank(key));
                serializer.collect_map(entries)
            }
            scalar => scalar.serialize(serializer),
        }
    }
}

fn key_rank(key: &str) -> usize {
    let position = KEY_ORDER.iter().position(|known| *known == key);
    position.unwrap_or(KEY_ORDER.len())
}

/// A YAML scalar that reads back as this text, in a block or between braces.
pub fn scalar(text: &str) -> String {
    if needs_no_quotes(text) {
        return text.to_owned();
    }
    // Single quotes save escaping the double quotes and backslashes that paths and CEL often have.
    if text.contains(['"', '\\']) && !text.contains('\'') && text.chars().all(is_printable) {
        return format!("'{text}'");
    }
    let mut quoted = String::new();
    for c in serde_json::Value::from(text).to_string().chars() {
        if is_printable(c) {
            quoted.push(c);
        } else if c > '\u{ffff}' {
            quoted.push_str(&format!("\\U{:08x}", u32::from(c)));
        } else {
            quoted.push_str(&format!("\\u{:04x}", u32::from(c)));
        }
    }
    quoted
}

/// The parser has the last word, since a word such as `no` or `1e3` is not read as a string.
fn needs_no_quotes(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_alphanumeric() || " ._-/".contains(c))
        && parses_to(&format!("[{text}]"), &value!([text]))
}

fn is_printable(c: char) -> bool {
    !is_unsafe(c) && !NOT_IN_YAML.contains(&c)
}

/// A comment of one line, whatever line breaks or control characters the text has.
pub fn comment(text: &str) -> String {
    format!("# {}", squash(&neutralise(text)).replace(NOT_IN_YAML, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_reads_back_as_itself() {
        let odd = [
            "",
            "no",
            "1e3",
            " a",
            "a: b",
            "a, b}",
            "it's \"x\"",
            "a\\.b",
            "\u{1b}[2J\n\u{85}\u{202e}",
            "日本",
            "~",
        ];
        for text in odd
            .into_iter()
            .chain([".inf", "- a", "-", "null", ".spec.a"])
        {
            let line = format!("{{key: {}}} {}", scalar(text), comment(text));
            assert_eq!(
                document::parse(&format!("- {line}")).unwrap(),
                [value!([{"key": text}])],
                "{line}"
            );
            assert!(!line.contains(is_unsafe), "{line}");
        }
    }
}
