//! An immutable JSON tree that is cheap to clone and never panics on a missing or retyped field.
//!
//! This file builds and reads one. `parser` reads it from text, `codec` writes it, and `edit` makes changed copies.

mod codec;
mod edit;
mod parser;

use std::ops::Index;
use std::sync::Arc;

use jiff::Timestamp;
use smol_str::SmolStr;

pub use self::parser::{KEPT_DEPTH, Parser};

/// Any JSON value. Map keys are sorted, as the API server sends them, so that a file and a cluster print alike.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(SmolStr),
    List(Arc<Items<Value>>),
    Map(Arc<Items<(SmolStr, Value)>>),
}

/// A container's items, with the size of the whole tree, so that work on it can be charged before it is done.
#[derive(Debug, PartialEq)]
pub struct Items<T> {
    size: usize,
    pub items: Vec<T>,
}

#[cfg(test)]
thread_local! {
    /// How many fields this thread has read. It measures work where a clock would be unreliable.
    pub static FIELDS_READ: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

static NULL: Value = Value::Null;

/// How many bytes of text count as one node in [`Value::size`].
pub const BYTES_PER_NODE: usize = 16;

/// Builds a [`Value`] with the syntax of `serde_json::json!`.
macro_rules! value {
    ($($json:tt)+) => { $crate::base::value::Value::from(serde_json::json!($($json)+)) };
}
pub(crate) use value;

impl Value {
    /// A map of these entries. Of two with one key the last wins, as in kubectl.
    pub fn map<K: Into<SmolStr>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        let mut items: Vec<(SmolStr, Value)> = entries
            .into_iter()
            .map(|(key, value)| (key.into(), value))
            .collect();
        if !items.is_sorted_by(|a, b| a.0 < b.0) {
            // The sort is stable and `dedup_by` keeps the first, which after reversing is the last.
            items.reverse();
            items.sort_by(|a, b| a.0.cmp(&b.0));
            items.dedup_by(|a, b| a.0 == b.0);
        }
        items.shrink_to_fit();
        let mut size: usize = 1;
        for (key, value) in &items {
            size = size
                .saturating_add(value.size())
                .saturating_add(key.len() / BYTES_PER_NODE);
        }
        Self::Map(Arc::new(Items { size, items }))
    }

    /// The number of nodes in the tree, long strings counting as several.
    pub fn size(&self) -> usize {
        match self {
            Self::Str(text) => 1 + text.len() / BYTES_PER_NODE,
            Self::List(list) => list.size,
            Self::Map(map) => map.size,
            _ => 1,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        #[cfg(test)]
        FIELDS_READ.set(FIELDS_READ.get() + 1);
        let entries = self.entries();
        let found = entries
            .binary_search_by(|(name, _)| name.as_str().cmp(key))
            .ok()?;
        Some(&entries[found].1)
    }

    /// The value at a path such as `status.phase`, or null.
    pub fn at(&self, dotted: &str) -> &Value {
        let mut value = self;
        for key in dotted.split('.') {
            value = &value[key];
        }
        value
    }

    /// The text of a string; empty for anything else.
    pub fn str(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a string that is not empty.
    pub fn non_empty_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// A boolean, or the `True` and `False` that conditions and labels use for one.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            Self::Str(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Self::Str(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        self.truth() == Some(true)
    }

    pub fn is_false(&self) -> bool {
        self.truth() == Some(false)
    }

    pub fn time(&self) -> Option<Timestamp> {
        self.as_str()?.parse().ok()
    }

    /// The elements of a list; none for anything else.
    pub fn list(&self) -> &[Value] {
        match self {
            Self::List(list) => &list.items,
            _ => &[],
        }
    }

    /// The elements of a list, or a lone value as a list of one.
    pub fn one_or_many(&self) -> &[Value] {
        match self {
            Self::Null | Self::List(_) => self.list(),
            one => std::slice::from_ref(one),
        }
    }

    /// The entries of a map, by key; none for anything else.
    pub fn entries(&self) -> &[(SmolStr, Value)] {
        match self {
            Self::Map(map) => &map.items,
            _ => &[],
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(_))
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Map(_))
    }

    /// Null, an empty string, an empty list or an empty map.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Str(text) => text.is_empty(),
            Self::List(list) => list.items.is_empty(),
            Self::Map(map) => map.items.is_empty(),
            _ => false,
        }
    }

    /// This value, or the other when this is empty.
    pub fn or<'a>(&'a self, other: &'a Value) -> &'a Value {
        if self.is_empty() { other } else { self }
    }
}

impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&NULL)
    }
}

impl Default for &Value {
    fn default() -> Self {
        &NULL
    }
}

impl From<Vec<Value>> for Value {
    fn from(mut items: Vec<Value>) -> Self {
        items.shrink_to_fit();
        let mut size: usize = 1;
        for item in &items {
            size = size.saturating_add(item.size());
        }
        Self::List(Arc::new(Items { size, items }))
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items
            .into_iter()
            .map(Into::into)
            .collect::<Vec<Value>>()
            .into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Str(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Str(text.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<f64> for Value {
    /// A whole number becomes an integer, as `1.0` and `1e3` do in kubectl.
    fn from(number: f64) -> Self {
        const EXACT: f64 = (1_u64 << 53) as f64;
        if number.fract() == 0.0 && number.abs() <= EXACT {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }
}

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        serde_json::from_value(json).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_and_retyped_fields_read_as_empty() {
        let object = value!({"spec": {"items": 3}});
        assert!(object.at("spec.items.name").is_null());
        assert!(object.at("spec.items").list().is_empty());
        assert_eq!(object.at("status.phase").str(), "");
    }

    #[test]
    fn the_last_of_two_keys_wins() {
        let map = Value::map([("b", 1.into()), ("a", 2.into()), ("b", Value::Int(3))]);
        assert_eq!(map, value!({"a": 2, "b": 3}));
    }

    #[test]
    fn rewrite_reaches_list_elements_under_their_key() {
        let edited = value!({"a": [1, 2], "b": [1]}).rewrite(&|key, value| {
            value
                .int()
                .filter(|_| key == "a")
                .map(|number| (number * 10).into())
        });
        assert_eq!(edited, value!({"a": [10, 20], "b": [1]}));
    }
}
