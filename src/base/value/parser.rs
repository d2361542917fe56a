//! Builds a [`Value`] from any serde format, with one allocation of the right size for each container.

use std::collections::HashSet;
use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use smol_str::SmolStr;

use super::Value;

/// A `SmolStr` holds this many bytes without an allocation.
const INLINE: usize = 23;

/// How many levels of an answer are kept. It leaves room for the List of a saved snapshot, which
/// must be readable as a file.
pub const KEPT_DEPTH: usize = 90;
/// What stands in for a list or a map below [`KEPT_DEPTH`].
const TOO_DEEP: &str = "(nested too deeply to read)";

/// Parses documents. Those that one parser reads share the memory of their long keys.
#[derive(Default)]
pub struct Parser {
    /// The contents of the containers that are still open.
    items: Vec<Value>,
    entries: Vec<(SmolStr, Value)>,
    keys: HashSet<SmolStr>,
    skip: Option<fn(&str, &str) -> bool>,
    /// How many more levels may be opened. With `None`, only the format's reader sets a limit.
    levels_left: Option<usize>,
}

impl Parser {
    /// A parser that drops each entry for which `skip(key of its map, its own key)` is true.
    pub fn skipping(skip: fn(&str, &str) -> bool) -> Self {
        Self {
            skip: Some(skip),
            ..Self::default()
        }
    }

    /// The JSON value that these bytes start with, and its length. What is nested below
    /// [`KEPT_DEPTH`] is cut off, so that one such object does not cost a whole list.
    pub fn json_prefix(&mut self, bytes: &[u8]) -> serde_json::Result<(Value, usize)> {
        self.items.clear();
        self.entries.clear();
        self.levels_left = Some(KEPT_DEPTH);
        let mut json = serde_json::Deserializer::from_slice(bytes);
        let value = Node {
            parser: self,
            place: Place::Under(""),
        }
        .deserialize(&mut json)?;
        Ok((value, json.into_iter::<IgnoredAny>().byte_offset()))
    }

    fn shared_key(&mut self, text: &str) -> SmolStr {
        if let Some(key) = self.keys.get(text) {
            return key.clone();
        }
        let key = SmolStr::from(text);
        self.keys.insert(key.clone());
        key
    }

    fn skips(&self, place: Place<'_>, key: &str) -> bool {
        match (self.skip, place) {
            (Some(skip), Place::Under(parent)) => skip(parent, key),
            _ => false,
        }
    }
}

impl Value {
    /// Whether [`Parser::json_prefix`] has cut something off.
    pub fn is_cut_off(&self) -> bool {
        match self {
            Self::Str(text) => text == TOO_DEEP,
            Self::List(_) => self.list().iter().any(Self::is_cut_off),
            _ => self.entries().iter().any(|(_, value)| value.is_cut_off()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Node {
            parser: &mut Parser::default(),
            place: Place::Under(""),
        }
        .deserialize(deserializer)
    }
}

/// The serde visitor for one value.
struct Node<'a> {
    parser: &'a mut Parser,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    /// The key of a map's entry.
    Key,
    /// A value, with the nearest key above it.
    Under(&'a str),
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_> {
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
        Ok(match self.place {
            Place::Key if text.len() > INLINE => Value::Str(self.parser.shared_key(text)),
            _ => text.into(),
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let Self { parser, place } = self;
        let levels_left = parser.levels_left;
        if levels_left == Some(0) {
            IgnoredAny.visit_seq(access)?;
            return Ok(TOO_DEEP.into());
        }
        parser.levels_left = levels_left.map(|levels| levels - 1);
        let start = parser.items.len();
        while let Some(item) = access.next_element_seed(Node { parser, place })? {
            parser.items.push(item);
        }
        parser.levels_left = levels_left;
        Ok(parser.items.drain(start..).collect())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let Self { parser, place } = self;
        let levels_left = parser.levels_left;
        if levels_left == Some(0) {
            IgnoredAny.visit_map(access)?;
            return Ok(TOO_DEEP.into());
        }
        parser.levels_left = levels_left.map(|levels| levels - 1);
        let start = parser.entries.len();
        while let Some(key) = access.next_key_seed(Node {
            parser,
            place: Place::Key,
        })? {
            // YAML keys need not be strings. Like kubectl, spell the others as JSON does.
            let key = match key {
                Value::Str(text) => text,
                Value::Bool(_) | Value::Int(_) | Value::Float(_) => key.to_string().into(),
                _ => {
                    return Err(A::Error::custom(
                        "a key must be a string (is this an unrendered {{ template }}?)",
                    ));
                }
            };
            if parser.skips(place, &key) {
                access.next_value::<IgnoredAny>()?;
            } else {
                let value = access.next_value_seed(Node {
                    parser,
                    place: Place::Under(&key),
                })?;
                parser.entries.push((key, value));
            }
        }
        parser.levels_left = levels_left;
        Ok(Value::map(parser.entries.drain(start..)))
    }
}
