//! Summaries for scripts, as JSON or YAML.

use std::collections::HashMap;
use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::wrap::is_unsafe;
use crate::base::value::Value;
use crate::engine::model::{Block, Body, Cell, Entry, Summary, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot encode the output: {0}")]
pub struct EncodeError(String);

impl EncodeError {
    fn new(cause: impl std::error::Error) -> Self {
        Self(cause.to_string())
    }
}

/// The data as text that is safe to print on a terminal.
pub fn encode(data: &impl Serialize, format: Format) -> Result<String, EncodeError> {
    let text = match format {
        Format::Json => serde_json::to_string_pretty(data).map_err(EncodeError::new)? + "\n",
        Format::Yaml => serde_saphyr::to_string(data).map_err(EncodeError::new)?,
    };
    // The encoders escape only some of the unsafe characters.
    if !text.contains(needs_escape) {
        return Ok(text);
    }
    match format {
        Format::Json => Ok(escape_json(&text)),
        // Some of YAML's string styles have no escapes. JSON always has, and it is valid YAML.
        Format::Yaml => encode(data, Format::Json),
    }
}

/// Like [`encode`] for YAML, but never holds the whole text of a large tree.
pub fn write_yaml(tree: &Value, out: &mut impl fmt::Write) -> Result<(), EncodeError> {
    if has_unsafe_text(tree) {
        let text = encode(tree, Format::Yaml)?;
        return out.write_str(&text).map_err(EncodeError::new);
    }
    serde_saphyr::to_fmt_writer(out, tree).map_err(EncodeError::new)
}

fn has_unsafe_text(tree: &Value) -> bool {
    let mut entries = tree.entries().iter();
    tree.str().contains(needs_escape)
        || tree.list().iter().any(has_unsafe_text)
        || entries.any(|(key, value)| key.contains(needs_escape) || has_unsafe_text(value))
}

fn needs_escape(character: char) -> bool {
    !matches!(character, '\n' | '\t') && is_unsafe(character)
}

/// In JSON an unsafe character can only be in a string, where its escape means the same.
fn escape_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if needs_escape(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                escaped.push_str(&format!("\\u{unit:04x}"));
            }
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The summaries as one document: `{"items": [...]}`.
pub fn items(summaries: &[Summary]) -> impl Serialize {
    #[derive(serde::Serialize)]
    struct Items<'a> {
        items: &'a [Summary],
    }
    Items { items: summaries }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut item = serializer.serialize_map(None)?;
        item.serialize_entry("apiVersion", self.object["apiVersion"].str())?;
        item.serialize_entry("kind", self.object.kind())?;
        item.serialize_entry("namespace", self.object.namespace().unwrap_or_default())?;
        item.serialize_entry("name", self.object.name())?;
        item.serialize_entry("state", &self.finding.state)?;
        item.serialize_entry("message", &super::message(&self.finding))?;
        item.serialize_entry("next", &super::next(&self.finding))?;
        item.serialize_entry("workloads", &self.workloads)?;
        item.serialize_entry("fields", &Fields(&self.entries))?;
        item.serialize_entry("events", &self.events.table(self.events.limit))?;
        let hidden: Vec<&String> = self.hidden.iter().map(|unread| &unread.name).collect();
        item.serialize_entry("hidden", &hidden)?;
        let chain = super::chain::chain(&self.finding);
        let cause = if self.finding.state.is_well() {
            None
        } else {
            chain.last()
        };
        item.serialize_entry("cause", &cause)?;
        item.serialize_entry("chain", chain.get(1..).unwrap_or_default())?;
        if let Some(policies) = &self.policies {
            let policies: Vec<_> = policies.iter().map(super::policies::item).collect();
            item.serialize_entry("policies", &policies)?;
        }
        item.end()
    }
}

/// A map by label, in the Printer's order. A label that is used again gets a number.
struct Fields<'a>(&'a [Entry]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for Entry { label, body, .. } in self.0 {
            let number = uses.entry(label).or_default();
            *number += 1;
            if *number == 1 {
                map.serialize_entry(label, body)?;
            } else {
                map.serialize_entry(&format!("{label} {number}"), body)?;
            }
        }
        map.end()
    }
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(cell) => cell.raw.serialize(serializer),
            Self::Group(entries) => Fields(entries).serialize(serializer),
            Self::Table(table) => table.serialize(serializer),
            Self::Blocks { blocks, .. } => blocks.serialize(serializer),
        }
    }
}

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut block = serializer.serialize_map(Some(2))?;
        block.serialize_entry("title", &self.title)?;
        block.serialize_entry("fields", &Fields(&self.entries))?;
        block.end()
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.raw.is_null() {
            return self.raw.serialize(serializer);
        }
        let headings = &self.headings;
        serializer.collect_seq(self.rows.iter().map(|cells| Row { headings, cells }))
    }
}

/// A table's row, as a map by heading.
struct Row<'a> {
    headings: &'a [String],
    cells: &'a [Cell],
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let values = self.cells.iter().map(|cell| &cell.raw);
        serializer.collect_map(self.headings.iter().zip(values))
    }
}
