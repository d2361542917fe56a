//! Conditions below the top of a status: one list for each listener, parent or member.

use super::conditions::{self, Condition};
use super::sign::{Sign, Weight};
use super::words::{among, words};
use crate::base::text::tree;
use crate::base::value::Value;
use crate::engine::model::State;

const DEEPEST: usize = 8;

pub struct Part {
    /// Its path, with a name in place of an index where it has one: `listeners[https]`.
    pub path: String,
    pub conditions: Vec<Condition>,
}

pub fn find(status: &Value) -> Vec<Part> {
    let mut parts = Vec::new();
    collect(status, "", 0, &mut parts);
    parts
}

/// Whether a key holds what was or what is wished for, not what is.
pub fn is_not_the_present(key: &str) -> bool {
    words(key).iter().any(|word| {
        among(
            word,
            "last previous prev old history desired target expected requested spec",
        )
    })
}

fn collect(node: &Value, path: &str, depth: usize, parts: &mut Vec<Part>) {
    if depth > 0 && node.get("conditions").is_some() {
        parts.push(Part {
            path: path.to_owned(),
            conditions: conditions::read(&node["conditions"]),
        });
    }
    if depth == DEEPEST {
        return;
    }
    for (key, child) in node.entries() {
        if !child.is_scalar() && key != "conditions" && !is_not_the_present(key) {
            collect(child, &tree::join(path, key), depth + 1, parts);
        }
    }
    for (index, child) in node
        .list()
        .iter()
        .enumerate()
        .filter(|(_, child)| child.is_map())
    {
        let references = child
            .entries()
            .iter()
            .filter(|(key, _)| key.ends_with("Ref"))
            .map(|(_, to)| to);
        let name = std::iter::once(child)
            .chain(references)
            .find_map(|holder| holder["name"].non_empty_str());
        collect(
            child,
            &format!("{path}[{}]", name.map_or(index.to_string(), str::to_owned)),
            depth + 1,
            parts,
        );
    }
}

impl Part {
    /// One part's trouble is the object's, but one part's health is not.
    pub fn signs(&self) -> impl Iterator<Item = Sign> {
        let mut signs = conditions::signs(&self.conditions);
        if signs.is_empty() {
            signs.push(Sign::new(
                (Weight::Minor, State::Unknown),
                "no condition says how it is",
                "",
            ));
        }
        signs.into_iter().map(|sign| {
            let (weight, state) = match sign.weight {
                Weight::Well => (Weight::Fair, State::Ready),
                Weight::Pause => (Weight::Minor, sign.state),
                weight => (weight, sign.state),
            };
            let fact = if sign.fact.is_empty() {
                "Ready=True"
            } else {
                &sign.fact
            };
            Sign::new(
                (weight, state),
                format!("{}: {fact}", self.path),
                &sign.message,
            )
        })
    }
}
