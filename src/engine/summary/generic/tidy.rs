//! Takes out of a spec or a status what Kubernetes put there, and folds pod templates into a line.

use crate::base::text::{count, first_few, tree};
use crate::base::value::Value;

const CONTAINERS_SHOWN: usize = 4;

pub fn tidy(root: &Value) -> Value {
    root.rewrite(&without_noise).rewrite(&folded_pod_template)
}

/// A status without the ids in its references, which only a controller compares.
pub fn without_reference_ids(status: &Value) -> Value {
    status.rewrite(&|_, node| {
        if node.get("kind").is_none() || node.get("name").is_none() {
            return None;
        }
        node.without(&["apiVersion", "resourceVersion", "uid"])
    })
}

/// A map without its noise, or `None` if it has none.
fn without_noise(_key: &str, node: &Value) -> Option<Value> {
    if !node
        .entries()
        .iter()
        .any(|(key, value)| is_noise(key, value))
    {
        return None;
    }
    Some(node.retain(|key| !is_noise(key, &node[key])))
}

/// Whether a field is bookkeeping, or has the value that Kubernetes gives it by default.
fn is_noise(key: &str, value: &Value) -> bool {
    match key {
        // The verdict says when it lags.
        "observedGeneration" => true,
        "metadata" | "resources" | "securityContext" | "status" | "creationTimestamp" => {
            value.is_empty()
        }
        "paused" | "suspend" => value.is_false(),
        "minReadySeconds" => value.int() == Some(0),
        "progressDeadlineSeconds" => value.int() == Some(600),
        "revisionHistoryLimit" => value.int() == Some(10),
        "terminationGracePeriodSeconds" => value.int() == Some(30),
        "dnsPolicy" => value.str() == "ClusterFirst",
        "imagePullPolicy" => value.str() == "IfNotPresent",
        "schedulerName" => value.str() == "default-scheduler",
        "terminationMessagePath" => value.str() == "/dev/termination-log",
        "terminationMessagePolicy" => value.str() == "File",
        _ => false,
    }
}

/// A pod template as one line: `containers web (nginx:1.27; requests cpu=1); +3 more fields`.
/// `None` for anything else.
fn folded_pod_template(key: &str, template: &Value) -> Option<Value> {
    // The root has no key. It is what the reader came for, so it is never folded.
    if key.is_empty() || !is_pod_template(template) {
        return None;
    }
    let mut containers = Vec::new();
    let mut fields_shown = 0;
    for container in template["spec"]["containers"].list() {
        let (name, image) = (&container["name"], &container["image"]);
        let resources = &container["resources"];
        let bound = if resources["requests"].is_empty() {
            "limits"
        } else {
            "requests"
        };
        let amounts = &resources[bound];
        if amounts.is_empty() {
            containers.push(format!("{name} ({image})"));
        } else {
            containers.push(format!("{name} ({image}; {bound} {amounts})"));
        }
        fields_shown += amounts.entries().len() + if name.is_null() { 1 } else { 2 };
    }
    let mut text = format!(
        "containers {}",
        first_few(containers, CONTAINERS_SHOWN).join(", ")
    );
    let left_out = tree::leaves(template).len().saturating_sub(fields_shown);
    if left_out > 0 {
        text.push_str(&format!("; +{}", count(left_out, "more field")));
    }
    Some(text.into())
}

fn is_pod_template(node: &Value) -> bool {
    let containers = node["spec"]["containers"].list();
    !containers.is_empty()
        && containers
            .iter()
            .all(|container| container["image"].non_empty_str().is_some())
        && node
            .entries()
            .iter()
            .all(|(key, _)| key == "metadata" || key == "spec")
}
