//! Cuts objects down to what the verdict on a queued job can depend on. What a container runs, and
//! with which environment, is never kept, so no verdict can quote it.

use crate::base::object::{Object, is_bookkeeping};
use crate::base::value::{Parser, Value};
use crate::engine::diagnose::kueue::keys::{self, KUEUE_GROUP};
use crate::engine::model::StoredVerdict;

const MOST_VALUES: usize = 50_000;

/// An annotation that steers a controller is short, and an object has few of them.
const LONGEST_ANNOTATION: usize = 256;
const MOST_ANNOTATIONS: usize = 32;

/// The fields of a Workload's Pod spec that decide what it asks for and where it may run.
const SCHEDULING_FIELDS: &[&str] = &[
    "affinity",
    "containers",
    "initContainers",
    "nodeSelector",
    "overhead",
    "priorityClassName",
    "resourceClaims",
    "resources",
    "tolerations",
];

/// Whether an object's JSON has so many values that parsing it could take tens of megabytes.
pub fn is_too_large(json: &str) -> bool {
    let marks = json
        .bytes()
        .filter(|byte| matches!(byte, b',' | b'[' | b'{'));
    marks.count() > MOST_VALUES
}

/// What is kept of an object. Its type is passed in, since a list's items may lack it. It is `None`
/// for one that is nested too deep.
pub fn parse(json: &str, api_version: &str, kind: &str) -> Option<Object> {
    let (value, _) = Parser::skipping(is_unused)
        .json_prefix(json.as_bytes())
        .ok()?;
    let value = value.with("apiVersion", api_version).with("kind", kind);
    let object = Object::new(value.rewrite(&annotations));
    if !keys::is_workload(&object) {
        return Some(object);
    }
    Some(Object::new(object.rewrite(&workload_part)))
}

/// An object with nothing but its owner references.
pub fn owners(json: &str) -> Value {
    let mut parser = Parser::skipping(|parent, key| match parent {
        "" => key != "metadata",
        "metadata" => key != "ownerReferences",
        _ => false,
    });
    parser.json_prefix(json.as_bytes()).unwrap_or_default().0
}

fn is_unused(parent: &str, key: &str) -> bool {
    match parent {
        "containers" | "initContainers" | "ephemeralContainers" => matches!(
            key,
            "args"
                | "command"
                | "env"
                | "envFrom"
                | "imagePullPolicy"
                | "lifecycle"
                | "terminationMessagePath"
                | "terminationMessagePolicy"
                | "volumeMounts"
        ),
        "metadata" => matches!(key, "managedFields" | "resourceVersion"),
        // With this, a Node's heartbeat changes nothing that is kept.
        "conditions" => matches!(key, "lastHeartbeatTime" | "lastProbeTime"),
        "status" => matches!(key, "images" | "nodeInfo" | "addresses"),
        _ => is_bookkeeping(parent, key),
    }
}

fn annotations(key: &str, node: &Value) -> Option<Value> {
    if key != "annotations" || !node.is_map() {
        return None;
    }
    let is_crowded = node.entries().len() > MOST_ANNOTATIONS;
    Some(node.retain(|key| {
        if matches!(key.split_once('/'), Some((KUEUE_GROUP, _))) {
            return true;
        }
        key != StoredVerdict::KEY && !is_crowded && node[key].str().len() <= LONGEST_ANNOTATION
    }))
}

fn workload_part(key: &str, node: &Value) -> Option<Value> {
    if !node.is_map() {
        return None;
    }
    match key {
        "containers" | "initContainers" => Some(node.only(&["name", "resources", "restartPolicy"])),
        "template" => Some(Value::map([("spec", node["spec"].only(SCHEDULING_FIELDS))])),
        _ => None,
    }
}
