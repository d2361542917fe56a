//! From a field path to a line and column. The text is read again for this, and only after a mistake is found.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use crate::base::document::{Position, yaml_options};

/// Where `path` is in the Printer called `name`: its key, or the character of its expression that `within` names.
/// A path that leads nowhere gives the nearest place above it.
pub fn locate(
    text: &str,
    name: &str,
    path: &str,
    within: Option<(&str, usize)>,
) -> Option<Position> {
    let documents: Vec<Spanned<Node>> =
        serde_saphyr::from_multiple_with_options(text, yaml_options()).ok()?;
    let listed = documents
        .iter()
        .flat_map(|document| document.value.child("items"))
        .flat_map(|list| &list.value.children);
    let mut node = documents
        .iter()
        .chain(listed.map(|(_, _, item)| item))
        .find(|document| {
            let field = |path: &[&str]| {
                path.iter()
                    .try_fold(*document, |node, key| node.value.child(key))
            };
            let has = |key: &str, word: &str| {
                field(&[key]).is_some_and(|found| found.value.text.contains(word))
            };
            (has("kind", "Printer") || has("apiVersion", "precis"))
                && field(&["metadata", "name"]).map_or("", |found| &found.value.text) == name
        })?;
    let mut place = start(node);
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let Some((_, key_place, child)) = node.value.children.iter().rfind(|(key, ..)| key == step)
        else {
            return Some(place);
        };
        (place, node) = (*key_place, child);
    }
    Some(
        within
            .and_then(|(source, offset)| inside(text, start(node), source, offset))
            .unwrap_or(place),
    )
}

/// YAML's quoting and folding add and change characters but keep the visible ones in order, so follow those.
fn inside(text: &str, scalar: Position, source: &str, offset: usize) -> Option<Position> {
    let line_start: usize = text
        .split_inclusive('\n')
        .take(scalar.line.saturating_sub(1))
        .map(str::len)
        .sum();
    let mut raw = text
        .get(line_start..)?
        .char_indices()
        .skip(scalar.column.saturating_sub(1))
        .peekable();
    raw.next_if(|(_, c)| "'\"|>".contains(*c));
    let wanted = source
        .chars()
        .take(offset + 1)
        .filter(|c| !c.is_whitespace());
    let found = wanted
        .map(|sought| raw.find(|(_, c)| *c == sought))
        .last()??;
    Some(Position::of(text, line_start + found.0))
}

fn start<T>(spanned: &Spanned<T>) -> Position {
    Position {
        line: spanned.referenced.line() as usize,
        column: spanned.referenced.column() as usize,
    }
}

/// A YAML node. A list's elements are keyed by their index.
#[derive(Default)]
struct Node {
    text: String,
    children: Vec<(String, Position, Spanned<Node>)>,
}

impl Node {
    fn child(&self, sought: &str) -> Option<&Spanned<Node>> {
        self.children
            .iter()
            .find(|(key, ..)| key == sought)
            .map(|(.., child)| child)
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Node::default())
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node { text: value.to_string(), ..self })
        }
    )*};
}

impl<'de> Visitor<'de> for Node {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("YAML")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Node, A::Error> {
        while let Some(item) = access.next_element::<Spanned<Node>>()? {
            self.children
                .push((self.children.len().to_string(), start(&item), item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Node, A::Error> {
        while let Some((key, value)) = access.next_entry::<Spanned<String>, Spanned<Node>>()? {
            self.children.push((key.value.clone(), start(&key), value));
        }
        Ok(self)
    }
}
