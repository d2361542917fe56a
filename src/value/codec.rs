//! Serde support for [`Value`].

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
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
            Self::Map(map) => serializer.collect_map(map.items.iter().map(|(key, value)| (key.as_str(), value))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value that JSON can hold (quote it to make it a string)")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items: Vec<Value> = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = access.next_key::<Value>()? {
            // YAML keys need not be strings. Like kubectl, spell the others as JSON does.
            let key = match key {
                Value::Str(text) => text,
                Value::Bool(_) | Value::Int(_) | Value::Float(_) => key.to_string().into(),
                _ => return Err(A::Error::custom("a key must be a string (is this an unrendered {{ template }}?)")),
            };
            entries.push((key, access.next_value()?));
        }
        Ok(Value::map(entries))
    }
}

/// One line for people: scalars bare, a list comma-joined, a map as `key=value` pairs, and brackets around
/// whatever is nested.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nested = |out: &mut fmt::Formatter<'_>, value: &Value| match value {
            Self::List(_) => write!(out, "[{value}]"),
            Self::Map(_) => write!(out, "{{{value}}}"),
            Self::Null => out.write_str("null"),
            _ if value.is_empty() => out.write_str("\"\""),
            _ => write!(out, "{value}"),
        };
        let comma = |position: usize| if position == 0 { "" } else { ", " };
        match self {
            Self::Null => Ok(()),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) => write!(out, "{number}"),
            Self::Str(text) => out.write_str(text),
            Self::List(list) => list.items.iter().enumerate().try_for_each(|(position, item)| {
                out.write_str(comma(position))?;
                nested(out, item)
            }),
            Self::Map(map) => map.items.iter().enumerate().try_for_each(|(position, (key, item))| {
                write!(out, "{}{key}=", comma(position))?;
                nested(out, item)
            }),
        }
    }
}
