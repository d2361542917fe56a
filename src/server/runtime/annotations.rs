//! Works out the changes that give an object the annotations that it should have.

use std::collections::BTreeMap;

use kube::core::Status;
use serde_json::json;

use super::metadata::LeanMeta;

/// The API server refuses an object whose annotations take more bytes than this.
pub const MOST_BYTES: usize = 256 << 10;

/// Our admission policy compares annotations one by one, and CEL takes quadratic time over that.
/// With tens of thousands, each of our patches would keep the API server busy until it timed out.
const MOST_ANNOTATIONS: usize = 1000;

/// New values by key. `None` removes the key.
pub type Changes = BTreeMap<String, Option<String>>;

/// The changes after which the annotations whose keys pass `is_managed` are exactly `wanted`.
///
/// If `wanted` does not fit, all managed annotations are removed: an old value would be untrue, and
/// the object must never be refused because of us. So too if we could not keep them up to date.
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
    if bytes > MOST_BYTES || object.skipped_annotations > MOST_ANNOTATIONS {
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

/// Refuses to patch an object that has too many annotations, in the way that admission would.
pub fn check_patchable(object: &LeanMeta) -> kube::Result<()> {
    if object.skipped_annotations <= MOST_ANNOTATIONS {
        return Ok(());
    }
    let message = format!("it has over {MOST_ANNOTATIONS} annotations, so ours may be wrong");
    let refusal = Status::failure(&message, "Invalid").with_code(422);
    Err(kube::Error::Api(refusal.boxed()))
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
