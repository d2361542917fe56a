//! The flavors behind a LocalQueue, for users who may not read its ClusterQueue.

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

/// The annotation's value, from the specs of a ClusterQueue and of the ResourceFlavors that `flavor` finds by name.
pub fn annotation<'a>(
    queue: &'a Value,
    flavor: impl Fn(&str) -> Option<&'a Value>,
) -> Option<String> {
    let quotas = queue["resourceGroups"]
        .list()
        .iter()
        .flat_map(|group| group["flavors"].list());
    let describe = |quota: &'a Value| {
        let spec = flavor(quota["name"].str()).unwrap_or_default();
        Flavor {
            name: &quota["name"],
            node_labels: &spec["nodeLabels"],
            node_taints: as_texts(&spec["nodeTaints"], ["key", "value", "effect"]),
            topology_name: &spec["topologyName"],
            resources: as_texts(
                &quota["resources"],
                ["name", "nominalQuota", "borrowingLimit"],
            ),
        }
    };
    let flavors: Vec<_> = quotas.map(describe).collect();
    serde_json::to_string(&flavors)
        .ok()
        .filter(|_| !flavors.is_empty())
}

/// These keys of each element, where they are filled. A quota may be written as a number or as a string.
fn as_texts(list: &Value, keys: [&str; 3]) -> Value {
    let pick = |element: &Value| {
        let filled = keys.into_iter().filter(|key| !element[key].is_empty());
        Value::map(filled.map(|key| (key, element[key].to_string().into())))
    };
    list.list().iter().map(pick).collect()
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
        assert_eq!(
            annotation(&queue, |name| (name == "gpu").then_some(&gpu)).unwrap(),
            expected
        );
        assert_eq!(annotation(&value!({}), |_| None), None);
    }
}
