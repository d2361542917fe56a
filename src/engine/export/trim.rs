//! What a saved snapshot leaves out of objects, since it is made to be passed on.

use crate::base::object::{GroupKind, MASK, Object};
use crate::base::redact;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;

/// Blanks env values, commands and arguments. A policy's pattern for containers is not a container, and stays.
pub fn blank_containers(object: &Value) -> Value {
    let blank = |value: &Value| value.rewrite(&|_, node| node.is_scalar().then(|| MASK.into()));
    let is_plain = |text: &str| !text.contains(['*', '?', '{', '(', '|']);
    object.rewrite(&|key, node| {
        let names = [&node["name"], &node["image"]]
            .into_iter()
            .filter_map(Value::non_empty_str);
        let is_container =
            node["image"].non_empty_str().is_some() || key.to_lowercase().ends_with("containers");
        let runs = ["command", "args"]
            .into_iter()
            .filter(|key| !node[key].is_empty());
        if matches!(key, "env" | "envs" | "envVars") && node.get("value").is_some() {
            Some(node.with("value", MASK))
        } else if is_container && names.clone().next().is_some() && names.into_iter().all(is_plain)
        {
            Some(runs.fold(node.clone(), |container, key| {
                container.with(key, blank(&node[key]))
            }))
        } else {
            None
        }
    })
}

/// An object that was only consulted. A foreign one is in a namespace that nobody asked about.
pub fn context(object: &Object, is_foreign: bool) -> Value {
    let object = &redact::object(object);
    match (object.group(), object.kind()) {
        _ if object.group_kind() == GroupKind::crd() => {
            without(object, &["schema", "annotations", "conversion"])
        }
        ("", "Node") => without(object, &["images", "addresses", "nodeInfo", "annotations"]),
        (KUEUE_GROUP, "Workload") if is_foreign => foreign_workload(object),
        (KUEUE_GROUP, "LocalQueue") if is_foreign => without(object, &["annotations", "labels"]),
        _ => object.value().clone(),
    }
}

fn without(object: &Value, keys: &[&str]) -> Value {
    let is_dropped = |key: &str| keys.contains(&key);
    object.rewrite(&|_, node| {
        node.entries()
            .iter()
            .any(|(key, _)| is_dropped(key))
            .then(|| node.retain(|key| !is_dropped(key)))
    })
}

/// Of another team's Workload a verdict needs its owner, priority, requests, placement and conditions.
fn foreign_workload(workload: &Value) -> Value {
    const POD: [&str; 6] = [
        "containers",
        "initContainers",
        "overhead",
        "nodeSelector",
        "tolerations",
        "affinity",
    ];
    workload.rewrite(&|key, node| match key {
        _ if !node.is_map() => None,
        "containers" | "initContainers" => {
            Some(node.retain(|key| matches!(key, "resources" | "restartPolicy")))
        }
        "template" => Some(Value::map([(
            "spec",
            node["spec"].retain(|key| POD.contains(&key)),
        )])),
        "labels" | "annotations" => Some(node.retain(|key| {
            key.split_once('/')
                .is_some_and(|(prefix, _)| prefix == KUEUE_GROUP)
        })),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn containers_lose_what_they_run_but_patterns_do_not() {
        let container = |secret: &str| value!({"containers": [{"name": "a", "args": [secret], "env": [{"name": "KEY", "value": secret}]}]});
        assert_eq!(blank_containers(&container("hunter2")), container(MASK));
        let pattern = value!({"containers": [{"name": "*", "command": ["!sh"]}]});
        assert_eq!(blank_containers(&pattern), pattern);
    }
}
