//! The flavors behind a Kueue LocalQueue, for users who may not read its ClusterQueue.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::value::Value;

pub const KEY: &str = "kubectl-precis.dev/flavors";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Flavor<'a> {
    name: &'a Value,
    #[serde(skip_serializing_if = "Value::is_empty")]
    node_labels: &'a Value,
    #[serde(skip_serializing_if = "Value::is_empty")]
    node_taints: Value,
    #[serde(skip_serializing_if = "Value::is_empty")]
    topology_name: &'a Value,
    #[serde(skip_serializing_if = "Value::is_empty")]
    resources: Value,
}

/// The annotation's value, from a ClusterQueue's spec and from the ResourceFlavors' specs by name.
/// It is `None` if the queue has no flavors.
pub fn annotation(queue: &Value, flavor_specs: &BTreeMap<String, Value>) -> Option<String> {
    let mut flavors = Vec::new();
    for group in queue["resourceGroups"].list() {
        for quota in group["flavors"].list() {
            let spec = flavor_specs.get(quota["name"].str()).unwrap_or_default();
            flavors.push(Flavor {
                name: &quota["name"],
                node_labels: &spec["nodeLabels"],
                node_taints: as_texts(&spec["nodeTaints"], ["key", "value", "effect"]),
                topology_name: &spec["topologyName"],
                resources: as_texts(
                    &quota["resources"],
                    ["name", "nominalQuota", "borrowingLimit"],
                ),
            });
        }
    }
    if flavors.is_empty() {
        return None;
    }
    serde_json::to_string(&flavors).ok()
}

/// The list with only these keys of each element, less those that are empty. Every value becomes a
/// string, because a quota may be written as a number or as a string.
fn as_texts(list: &Value, keys: [&str; 3]) -> Value {
    let mut elements = Vec::new();
    for element in list.list() {
        let mut entries = Vec::new();
        for key in keys {
            if !element[key].is_empty() {
                entries.push((key, Value::from(element[key].to_string())));
            }
        }
        elements.push(Value::map(entries));
    }
    Value::from_iter(elements)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn empty_keys_are_left_out_and_quotas_are_strings() {
        let queue = value!({"resourceGroups": [
            {"flavors": [{"name": "gpu", "resources": [{"name": "cpu", "nominalQuota": 8, "borrowingLimit": 0}]}]},
            {"flavors": [{"name": "missing", "resources": []}]},
        ]});
        let gpu = value!({"nodeLabels": {"a": "b"}, "nodeTaints": [{"key": "k", "value": "", "effect": "NoSchedule"}]});
        let expected = concat!(
            r#"[{"name":"gpu","nodeLabels":{"a":"b"},"nodeTaints":[{"effect":"NoSchedule","key":"k"}],"#,
            r#""resources":[{"borrowingLimit":"0","name":"cpu","nominalQuota":"8"}]},{"name":"missing"}]"#,
        );
        let specs = BTreeMap::from([("gpu".to_owned(), gpu)]);
        assert_eq!(annotation(&queue, &specs).unwrap(), expected);
        assert_eq!(annotation(&value!({}), &specs), None);
    }
}
