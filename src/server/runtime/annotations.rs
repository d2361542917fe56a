//! Works out the changes that give an object the annotations that it should have.

use std::collections::BTreeMap;

use serde_json::json;

use super::metadata::LeanMeta;

/// The API server refuses an object whose annotations take more bytes than this.
pub const MOST_BYTES: usize = 256 << 10;

/// New values by key. `None` removes the key.
pub type Changes = BTreeMap<String, Option<String>>;

/// The changes after which the annotations whose keys pass `is_managed` are exactly `wanted`.
///
/// If `wanted` does not fit, all managed annotations are removed: an old value would be untrue, and
/// the object must never be refused because of us.
pub fn changes(
    object: &LeanMeta,
    is_managed: impl Fn(&str) -> bool,
    mut wanted: BTreeMap<String, String>,
) -> Changes {
    let mut bytes = object.skipped_annotation_bytes;
    for (key, value) in &wanted {
        bytes += key.len() + value.len();
    }
    for (key, value) in object.annotations.iter().flatten() {
        if !is_managed(key) {
            bytes += key.len() + value.len();
        }
    }
    if bytes > MOST_BYTES {
        wanted.clear();
    }

    let mut changes = Changes::new();
    for key in object.annotations.iter().flat_map(BTreeMap::keys) {
        if is_managed(key) && !wanted.contains_key(key) {
            changes.insert(key.clone(), None);
        }
    }
    for (key, value) in wanted {
        if object.annotation(&key) != Some(&value) {
            changes.insert(key, Some(value));
        }
    }
    changes
}

/// Like [`changes`], for a single key.
pub fn change(object: &LeanMeta, key: &str, value: Option<&str>) -> Changes {
    let mut wanted = BTreeMap::new();
    if let Some(value) = value {
        wanted.insert(key.to_owned(), value.to_owned());
    }
    changes(object, |other| other == key, wanted)
}

/// The changes as the operations of a JSON patch, which is how a webhook must give them.
pub fn json_patch(object: &LeanMeta, changes: &Changes) -> Vec<serde_json::Value> {
    if object.annotations.is_none() && !changes.is_empty() {
        return vec![json!({"op": "add", "path": "/metadata/annotations", "value": changes})];
    }
    let mut operations = Vec::new();
    for (key, value) in changes {
        let escaped = key.replace('~', "~0").replace('/', "~1");
        let path = format!("/metadata/annotations/{escaped}");
        operations.push(match value {
            Some(value) => json!({"op": "add", "path": path, "value": value}),
            None => json!({"op": "remove", "path": path}),
        });
    }
    operations
}
