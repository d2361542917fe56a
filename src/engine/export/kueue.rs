//! Cuts down the Kueue objects of other teams, which a verdict reads because they share a queue.

use super::trim::without;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::{KUEUE_GROUP, QUEUE_NAME};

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

/// Whether a summary that uses this object may have looked at who holds a quota or a Node.
pub fn defines_quota(object: &Object) -> bool {
    object.is(KUEUE_GROUP, "ClusterQueue") || object.is(KUEUE_GROUP, "ResourceFlavor")
}

/// An object in a namespace that nobody asked about. One that is nothing to Kueue is left as it is.
pub fn of_another_team(object: &Object, is_about_quota: bool) -> Value {
    match (object.group(), object.kind()) {
        ("", "Pod") if is_about_quota && object.true_condition("Ready").is_some() => {
            ready_pod(object)
        }
        _ if is_about_quota
            && object.group() != KUEUE_GROUP
            && object.label(QUEUE_NAME).is_some() =>
        {
            object.rewrite(&trim_template)
        }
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

/// Of a job that holds quota, a verdict needs the status and the deadline, but not what it runs.
fn trim_template(key: &str, node: &Value) -> Option<Value> {
    if key != "template" || node["spec"]["containers"].is_null() {
        return None;
    }
    let template = Value::map([("template", node.clone())]).rewrite(&trim_workload_part);
    Some(template["template"].clone())
}

/// A Pod that is well counts only by its Node and its requests. Its labels may tie it to its job.
fn ready_pod(pod: &Object) -> Value {
    let spec = pod["spec"].only(&[SCHEDULING_FIELDS, &["nodeName"]].concat());
    let annotations = pod["metadata"]["annotations"].retain(is_kueue_key);
    pod.with("metadata", pod["metadata"].with("annotations", annotations))
        .with("spec", spec.rewrite(&trim_workload_part))
        .with("status", pod["status"].only(&["phase", "conditions"]))
}

fn is_kueue_key(key: &str) -> bool {
    matches!(key.split_once('/'), Some((KUEUE_GROUP, _)))
}
