//! Writes a [`Value`], for programs and for people.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Value;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Float(number) => serializer.serialize_f64(*number),
            Self::Str(text) => serializer.serialize_str(text),
            Self::List(list) => serializer.collect_seq(&list.items),
            Self::Map(map) => {
                serializer.collect_map(map.items.iter().map(|(key, value)| (key.as_str(), value)))
            }
        }
    }
}

/// One line for people: scalars bare, a list comma-joined, a map as `key=value` pairs, and brackets around
/// whatever is nested.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => {}
            Self::Bool(truth) => write!(out, "{truth}")?,
            Self::Int(number) => write!(out, "{number}")?,
            Self::Float(number) => write!(out, "{number}")?,
            Self::Str(text) => out.write_str(text)?,
            Self::List(list) => {
                let mut comma = "";
                for item in &list.items {
                    out.write_str(comma)?;
                    write_nested(out, item)?;
                    comma = ", ";
                }
            }
            Self::Map(map) => {
                let mut comma = "";
                for (key, item) in &map.items {
                    write!(out, "{comma}{key}=")?;
                    write_nested(out, item)?;
                    comma = ", ";
                }
            }
        }
        Ok(())
    }
}

/// Inside a list or a map, a container needs brackets and an empty value needs to be spelled out.
fn write_nested(out: &mut fmt::Formatter<'_>, value: &Value) -> fmt::Result {
    match value {
        Value::List(_) => write!(out, "[{value}]"),
        Value::Map(_) => write!(out, "{{{value}}}"),
        Value::Null => out.write_str("null"),
        _ if value.is_empty() => out.write_str("\"\""),
        _ => write!(out, "{value}"),
    }
}
