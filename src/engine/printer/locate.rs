//! Finds the line and column of a problem in its file.
//!
//! Parsed values keep no positions, so the text is parsed again here, once there is a problem.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use super::{InExpression, Problem};
use crate::base::document::{Position, yaml_options};

/// The position of the problem's key in `text`, or of the wrong character in its expression. If the
/// key is not there, it is the position of the nearest key above it.
pub fn locate(text: &str, problem: &Problem) -> Option<Position> {
    let documents: Vec<Spanned<Node>> =
        serde_saphyr::from_multiple_with_options(text, yaml_options(text)).ok()?;
    let mut node = find_printer(&documents, &problem.printer)?;
    let mut position = start(node);
    for step in problem.path.split(['.', '[', ']']) {
        if step.is_empty() {
            continue;
        }
        // Of a key that is given twice, the last is the one that was read.
        let Some(child) = node.value.children.iter().rfind(|child| child.key == step) else {
            return Some(position);
        };
        position = child.key_position;
        node = &child.node;
    }
    let Some(within) = &problem.within else {
        return Some(position);
    };
    Some(inside_scalar(text, start(node), within).unwrap_or(position))
}

/// The Printer of this name among the documents, or else among the items of those that are Lists.
fn find_printer<'a>(documents: &'a [Spanned<Node>], name: &str) -> Option<&'a Spanned<Node>> {
    let mut candidates: Vec<&Spanned<Node>> = documents.iter().collect();
    for document in documents {
        if let Some(items) = document.value.child("items") {
            for item in &items.children {
                candidates.push(&item.node);
            }
        }
    }
    candidates
        .into_iter()
        .find(|candidate| candidate.value.is_printer_called(name))
}

/// The position in `text` of a character of an expression, which is the value of the YAML scalar
/// that starts at `scalar`.
///
/// Quoting and folding add characters and change white space, but keep the visible characters in
/// order. So those are matched one by one.
fn inside_scalar(text: &str, scalar: Position, within: &InExpression) -> Option<Position> {
    let line_start: usize = text
        .split_inclusive('\n')
        .take(scalar.line.saturating_sub(1))
        .map(str::len)
        .sum();
    let mut written = text
        .get(line_start..)?
        .char_indices()
        .skip(scalar.column.saturating_sub(1))
        .peekable();
    // An opening quote or a block indicator is not part of the value.
    if let Some((_, '\'' | '"' | '|' | '>')) = written.peek() {
        written.next();
    }
    let mut found = None;
    for sought in within.source.chars().take(within.offset + 1) {
        if !sought.is_whitespace() {
            let (index, _) = written.find(|(_, c)| *c == sought)?;
            found = Some(index);
        }
    }
    Some(Position::of(text, line_start + found?))
}

fn start<T>(spanned: &Spanned<T>) -> Position {
    Position {
        line: spanned.referenced.line() as usize,
        column: spanned.referenced.column() as usize,
    }
}

/// A YAML node: a scalar has text, and a map or a list has children.
#[derive(Default)]
struct Node {
    text: String,
    children: Vec<Child>,
}

struct Child {
    /// The key in a map, or the index in a list.
    key: String,
    key_position: Position,
    node: Spanned<Node>,
}

impl Node {
    fn child(&self, key: &str) -> Option<&Node> {
        let child = self.children.iter().find(|child| child.key == key)?;
        Some(&child.node.value)
    }

    /// The text of the scalar at these keys. It is empty if there is none.
    fn text_at(&self, keys: &[&str]) -> &str {
        let mut node = self;
        for key in keys {
            match node.child(key) {
                Some(child) => node = child,
                None => return "",
            }
        }
        &node.text
    }

    fn is_printer_called(&self, name: &str) -> bool {
        let is_printer = self.text_at(&["kind"]).contains("Printer")
            || self.text_at(&["apiVersion"]).contains("precis");
        is_printer && self.text_at(&["metadata", "name"]) == name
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
        while let Some(node) = access.next_element::<Spanned<Node>>()? {
            self.children.push(Child {
                key: self.children.len().to_string(),
                key_position: start(&node),
                node,
            });
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Node, A::Error> {
        while let Some((key, node)) = access.next_entry::<Spanned<String>, Spanned<Node>>()? {
            self.children.push(Child {
                key_position: start(&key),
                key: key.value,
                node,
            });
        }
        Ok(self)
    }
}
