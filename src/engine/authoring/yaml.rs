//! Printers as YAML for people to edit.

use serde::ser::{Serialize, Serializer};

use crate::base::document;
use crate::base::value::{Value, value};
use crate::engine::printer::Definition;
use crate::engine::render::{self, EncodeError, Format, is_unsafe, neutralise};

/// The order in which keys read best. Others follow by name.
#[rustfmt::skip]
const KEY_ORDER: &[&str] = &[
    "apiVersion", "name", "group", "kind", "metadata", "spec", "match", "extends", "hide", "functions", "related",
    "when", "state", "type", "params", "each", "eachExpression", "as", "limit", "variables", "titleExpression",
    "states", "columns", "fields",
];

/// A Printer as it was written, comments and all, or else written out afresh.
pub fn printer_text(definition: &Definition) -> Result<String, EncodeError> {
    let file = definition
        .origin
        .file
        .as_ref()
        .map_or("", |(_, text)| text)
        .replace("\r\n", "\n");
    let is_it = |text: &&str| {
        document::parse(text).is_ok_and(|parsed| parsed == [definition.document.clone()])
    };
    let parts = file
        .split("\n---\n")
        .map(|part| part.trim_start_matches("---\n"));
    if let Some(text) = parts.filter(|part| neutralise(part) == *part).find(is_it) {
        return Ok(format!("{}\n", text.trim_end_matches('\n')));
    }
    let metadata = value!({"name": definition.name});
    let document = definition
        .document
        .retain(|key| key != "status")
        .with("metadata", metadata);
    render::encode(&Ordered(&document), Format::Yaml)
}

struct Ordered<'a>(&'a Value);

impl Serialize for Ordered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::List(list) => serializer.collect_seq(list.items.iter().map(Ordered)),
            Value::Map(map) => {
                let mut entries: Vec<_> = map
                    .items
                    .iter()
                    .map(|(key, value)| (key.as_str(), Ordered(value)))
                    .collect();
                entries.sort_by_key(|(key, _)| {
                    KEY_ORDER
                        .iter()
                        .position(|known| known == key)
                        .unwrap_or(usize::MAX)
                });
                serializer.collect_map(entries)
            }
            scalar => scalar.serialize(serializer),
        }
    }
}

/// A string that reads back as itself, in a block or between braces.
pub fn scalar(text: &str) -> String {
    let is_printable =
        |c: char| !is_unsafe(c) && !matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    let is_plain = text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || " ._-/".contains(c))
        && document::parse(&format!("[{text}]")).is_ok_and(|parsed| parsed == [value!([text])]);
    if is_plain {
        text.to_owned()
    } else if text.contains(['"', '\\']) && !text.contains('\'') && text.chars().all(is_printable) {
        format!("'{text}'")
    } else {
        let quoted = serde_json::Value::from(text).to_string();
        quoted
            .chars()
            .map(|c| {
                if is_printable(c) {
                    c.into()
                } else {
                    format!("\\u{:04x}", u32::from(c))
                }
            })
            .collect()
    }
}

/// Text on one line that stays inside a comment.
pub fn comment(text: &str) -> String {
    format!(
        "# {}",
        crate::base::text::squash(&neutralise(text))
            .replace(['\u{feff}', '\u{fffe}', '\u{ffff}'], "")
    )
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
