//! Changes to an object's own annotations.

use std::collections::BTreeMap;

use kube::api::ObjectMeta;
use serde_json::json;

use super::metadata::annotation;

/// The API server refuses an object whose annotations come to more.
pub const MOST_BYTES: usize = 256 << 10;

/// New values by key. `None` removes the key.
pub type Changes = BTreeMap<String, Option<String>>;

/// What makes the annotations that `is_managed` picks exactly `wanted`. If there is no room for those, there are to
/// be none: an old value would be untrue, and the object must never be refused because of us.
pub fn changes(
    object: &ObjectMeta,
    is_managed: impl Fn(&str) -> bool,
    mut wanted: BTreeMap<String, String>,
) -> Changes {
    let existing = || object.annotations.iter().flatten();
    let size = |(key, value): (&String, &String)| key.len() + value.len();
    let others: usize = existing()
        .filter(|(key, _)| !is_managed(key))
        .map(size)
        .sum();
    if others + wanted.iter().map(size).sum::<usize>() > MOST_BYTES {
        wanted.clear();
    }
    let unwanted = existing().filter(|(key, _)| is_managed(key) && !wanted.contains_key(*key));
    let mut changes: Changes = unwanted.map(|(key, _)| (key.clone(), None)).collect();
    wanted.retain(|key, value| annotation(object, key) != Some(value));
    changes.extend(wanted.into_iter().map(|(key, value)| (key, Some(value))));
    changes
}

/// [`changes`] for a single key.
pub fn change(object: &ObjectMeta, key: &str, value: Option<&str>) -> Changes {
    changes(
        object,
        |other| other == key,
        value
            .iter()
            .map(|&value| (key.to_owned(), value.to_owned()))
            .collect(),
    )
}

/// The changes as a webhook makes them.
pub fn json_patch(object: &ObjectMeta, changes: &Changes) -> Vec<serde_json::Value> {
    if object.annotations.is_none() && !changes.is_empty() {
        return vec![json!({"op": "add", "path": "/metadata/annotations", "value": changes})];
    }
    let operation = |(key, value): (&String, &Option<String>)| {
        let path = format!(
            "/metadata/annotations/{}",
            key.replace('~', "~0").replace('/', "~1")
        );
        match value {
            Some(value) => json!({"op": "add", "path": path, "value": value}),
            None => json!({"op": "remove", "path": path}),
        }
    };
    changes.iter().map(operation).collect()
}
