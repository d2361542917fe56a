//! Summaries for scripts, as JSON or YAML.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::wrap::is_unsafe;
use crate::engine::model::{Block, Body, Cell, Entry, Summary, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot encode the output: {0}")]
pub struct EncodeError(String);

pub fn encode(data: &impl Serialize, format: Format) -> Result<String, EncodeError> {
    let text = match format {
        Format::Json => serde_json::to_string_pretty(data)
            .map(|json| json + "\n")
            .map_err(|error| error.to_string()),
        Format::Yaml => serde_saphyr::to_string(data).map_err(|error| error.to_string()),
    };
    let text = text.map_err(EncodeError)?;
    // The encoders escape only some unsafe characters. In JSON the others can stand only in strings, where an escape
    // means the same. YAML has styles with no escapes, but JSON is YAML too.
    let needs_escape = |c: char| !matches!(c, '\n' | '\t') && is_unsafe(c);
    if !text.contains(needs_escape) {
        return Ok(text);
    } else if format == Format::Yaml {
        return encode(data, Format::Json);
    }
    Ok(text
        .chars()
        .map(|c| {
            if needs_escape(c) {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.into()
            }
        })
        .collect())
}

/// `{"items": [...]}`.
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
        let is_at_fault = !self.finding.state.is_well();
        item.serialize_entry("cause", &chain.last().filter(|_| is_at_fault))?;
        item.serialize_entry("chain", chain.get(1..).unwrap_or_default())?;
        item.end()
    }
}

/// A map by label, in the Printer's order. A label that is used again gets a number.
struct Fields<'a>(&'a [Entry]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut uses = std::collections::HashMap::new();
        serializer.collect_map(self.0.iter().map(|entry| {
            let label = match *uses
                .entry(&entry.label)
                .and_modify(|uses| *uses += 1)
                .or_insert(1)
            {
                1 => entry.label.clone(),
                number => format!("{} {number}", entry.label),
            };
            (label, &entry.body)
        }))
    }
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(cell) => cell.raw.serialize(serializer),
            Self::Group(entries) => Fields(entries).serialize(serializer),
            Self::Table(table) => table.serialize(serializer),
            Self::Blocks(blocks, _) => blocks.serialize(serializer),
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
        serializer.collect_seq(self.rows.iter().map(|cells| Row(&self.headings, cells)))
    }
}

struct Row<'a>(&'a [String], &'a [Cell]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1.iter().map(|cell| &cell.raw)))
    }
}
