//! Cuts down the Kueue objects of other teams, which a verdict reads because they share a queue.

use super::trim::without;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;

/// The fields of a Pod's spec that decide what it asks for and where it may run.
const SCHEDULING_FIELDS: &[&str] = &[
    "containers",
    "initContainers",
    "resources",
    "overhead",
    "nodeSelector",
    "tolerations",
    "affinity",
];

/// An object in a namespace that nobody asked about. One that is not Kueue's is left as it is.
pub fn of_another_team(object: &Object) -> Value {
    match (object.group(), object.kind()) {
        (KUEUE_GROUP, "Workload") => object.rewrite(&trim_workload_part),
        (KUEUE_GROUP, "LocalQueue") => without(object, &["annotations", "labels"]),
        _ => object.value().clone(),
    }
}

/// A verdict needs only a Workload's owner, priority, requests, placement and conditions.
fn trim_workload_part(key: &str, node: &Value) -> Option<Value> {
    if !node.is_map() {
        return None;
    }
    match key {
        "containers" | "initContainers" => Some(node.only(&["resources", "restartPolicy"])),
        "template" => Some(Value::map([("spec", node["spec"].only(SCHEDULING_FIELDS))])),
        "labels" | "annotations" => Some(node.retain(is_kueue_key)),
        _ => None,
    }
}

fn is_kueue_key(key: &str) -> bool {
    matches!(key.split_once('/'), Some((KUEUE_GROUP, _)))
}
