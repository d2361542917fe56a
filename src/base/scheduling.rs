//! The rules by which Kubernetes keeps a Pod off a node: taints, the node selector and node affinity.

use super::selector::Selector;
use super::value::Value;

/// The first of these taints that keeps a Pod out. The `tolerations` of all the specs count.
pub fn untolerated<'a>(taints: &'a Value, specs: &[&Value]) -> Option<&'a Value> {
    taints
        .list()
        .iter()
        .find(|taint| taint["effect"].str() != "PreferNoSchedule" && !is_tolerated(taint, specs))
}

fn is_tolerated(taint: &Value, specs: &[&Value]) -> bool {
    for spec in specs {
        for toleration in spec["tolerations"].list() {
            if tolerates(toleration, taint) {
                return true;
            }
        }
    }
    false
}

fn tolerates(toleration: &Value, taint: &Value) -> bool {
    // An empty key or effect matches any.
    for field in ["key", "effect"] {
        if !toleration[field].is_empty() && toleration[field] != taint[field] {
            return false;
        }
    }
    toleration["operator"].str() == "Exists" || toleration["value"].str() == taint["value"].str()
}

/// Whether a Pod spec's node selector or required affinity rules out a node with these labels.
///
/// A requirement on a key that `labels` lacks is ignored, since they may be only some of a node's.
pub fn contradicts(pod: &Value, labels: &Value) -> bool {
    let node_selector = pod["nodeSelector"].retain(|key| labels.get(key).is_some());
    if !selects(&node_selector, labels) {
        return true;
    }
    let terms = affinity_terms(pod);
    !terms.is_empty() && !terms.iter().any(|term| term_allows(term, labels))
}

fn term_allows(term: &Value, labels: &Value) -> bool {
    let expressions = term["matchExpressions"].list().iter();
    let known = expressions.filter(|expression| labels.get(expression["key"].str()).is_some());
    let selector = Value::map([("matchExpressions", known.cloned().collect())]);
    selects(&selector, labels)
}

fn selects(selector: &Value, labels: &Value) -> bool {
    match Selector::from_value(selector) {
        Ok(selector) => selector.matches_labels(labels),
        Err(_) => false,
    }
}

/// The node affinity terms of a Pod spec. Its node must meet one of them.
pub fn affinity_terms(pod: &Value) -> &[Value] {
    pod.at("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms")
        .list()
}
