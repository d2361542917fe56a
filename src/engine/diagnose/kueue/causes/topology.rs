//! Pods that fit the quota, but cannot be placed close enough together.

use std::collections::BTreeMap;

use super::Case;
use crate::base::object::{GroupKind, Object};
use crate::base::resources::Amounts;
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::selector::Selector;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::quota::{self, QueueQuotas};
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::Query;

/// The prefix of Kubernetes' own taints, which come and go with a node's health.
const HEALTH_TAINTS: &str = "node.kubernetes.io/";

const REMEDY: &str = "Submit it again with fewer or smaller Pods or a wider topology level, or \
                      ask an admin for more nodes.";

/// Kueue's `words` are the same whether the nodes are busy or too few, so that is worked out here.
pub fn explain(case: &Case<'_>, pod_set: &str, words: &str) -> Finding {
    let set = case.workload.pod_set(pod_set);
    let pods = set["count"].int().unwrap_or(1);
    let message = match required_level(set) {
        Some(level) => {
            let pods = count(pods.max(0) as usize, "Pod");
            format!("it needs {pods} in one {level}, and {words}")
        }
        None => words.to_owned(),
    };
    if excludes_every_node(words) {
        return Finding::blocked("NoTopologyNodeSuits", message)
            .with_label("no node of the topology suits")
            .advise(
                "Waiting will not help. Submit it again with tolerations and a node selector that \
                 suit those nodes.",
            );
    }

    let topology = words.split('"').nth(1).unwrap_or_default();
    let flavors = flavors_of(case, topology);
    if let Some(room) = most_room_when_idle(case, &flavors, set)
        && room < set["minCount"].int().unwrap_or(pods)
    {
        let message = format!("{message}; it would not fit with every node idle either");
        return Finding::blocked("TopologyTooSmall", message)
            .with_label("topology too small")
            .advise(format!("Waiting will not help. {REMEDY}"));
    }
    match are_in_use(case, &flavors) {
        Some(true) => {
            let message = format!("{message}, while other jobs use those nodes");
            Finding::waiting("TopologyBusy", message)
                .with_label("no room in the topology")
                .inferred()
                .advise("Nothing to fix. Kueue holds it until enough nodes are free together.")
        }
        Some(false) => {
            let message = format!("{message}, though no other job uses those nodes");
            Finding::blocked("TopologyDoesNotFit", message)
                .with_label("does not fit the topology")
                .inferred()
                .advise(REMEDY)
        }
        None => Finding::new(State::Unknown, "TopologyPlacementFailed", message)
            .with_label("does not fit the topology")
            .incomplete()
            .advise(
                "It starts by itself only if the nodes are merely busy. An admin can see whether \
                 they are.",
            ),
    }
}

/// The node label whose value all Pods of a set must share, such as that of a rack.
fn required_level(set: &Value) -> Option<&str> {
    set.at("topologyRequest.required").non_empty_str()
}

/// Whether `Total nodes: 4; excluded: affinity: 1, taint "a": 3` leaves no node, even if all are idle.
fn excludes_every_node(words: &str) -> bool {
    let Some((_, counts)) = words.split_once("Total nodes: ") else {
        return false;
    };
    let Some((total, exclusions)) = counts.split_once("; excluded: ") else {
        return false;
    };
    let mut excluded = 0;
    for entry in exclusions.split(", ") {
        let is_permanent = ["taint", "affinity", "nodeSelector"]
            .iter()
            .any(|word| entry.starts_with(word));
        if is_permanent && !entry.contains(HEALTH_TAINTS) {
            let number = entry.rsplit(' ').next().unwrap_or_default();
            excluded += u64::from(number.parse::<u32>().unwrap_or_default());
        }
    }
    let total: u64 = total.parse().unwrap_or_default();
    total > 0 && excluded >= total
}

/// The ClusterQueue's flavors that use this topology or, if the name is empty, any topology.
fn flavors_of(case: &Case<'_>, topology: &str) -> Vec<Object> {
    let Some(quotas) = case.quotas() else {
        return Vec::new();
    };
    let all = Query::all(keys::kind("ResourceFlavor"));
    let found = case.reader().select(&all, |flavor| {
        uses_topology(flavor, topology) && has_flavor(&quotas, flavor)
    });
    found.unwrap_or_default()
}

fn uses_topology(flavor: &Object, topology: &str) -> bool {
    let own = flavor["spec"]["topologyName"].str();
    !own.is_empty() && (topology.is_empty() || own == topology)
}

fn has_flavor(quotas: &QueueQuotas, flavor: &Object) -> bool {
    quotas.iter().any(|quota| quota.flavor == flavor.name())
}

/// Whether any ClusterQueue has reserved quota of these flavors. `None` if that cannot be seen.
fn are_in_use(case: &Case<'_>, flavors: &[Object]) -> Option<bool> {
    if flavors.is_empty() {
        return None;
    }
    let all = Query::all(keys::kind("ClusterQueue"));
    let users = case.reader().select(&all, |queue| uses_any(queue, flavors));
    Some(!users.ok()?.is_empty())
}

fn uses_any(queue: &Object, flavors: &[Object]) -> bool {
    for quota in quota::declared(queue) {
        if quota.used > 0.0 && flavors.iter().any(|flavor| flavor.name() == quota.flavor) {
            return true;
        }
    }
    false
}

/// The most Pods of a set that any of these flavors could hold. `None` unless all can be seen.
fn most_room_when_idle(case: &Case<'_>, flavors: &[Object], set: &Value) -> Option<i64> {
    let mut most = None;
    for flavor in flavors {
        most = most.max(Some(room_when_idle(case, flavor, set)?));
    }
    most
}

/// An upper bound on how many Pods of a set the flavor's largest domain, such as a rack, could hold.
fn room_when_idle(case: &Case<'_>, flavor: &Object, set: &Value) -> Option<i64> {
    let mut query = Query::all(GroupKind::new("", "Node"));
    query.labels = Selector::from_value(&flavor["spec"]["nodeLabels"]).ok()?;
    let nodes = case.reader().find(&query).ok()?;
    let pod = set.at("template.spec");
    let requests = Amounts::of_pod(pod);
    let mut room_by_domain: BTreeMap<Option<&str>, f64> = BTreeMap::new();
    for node in &nodes {
        if !suits(node, pod, flavor) {
            continue;
        }
        let allocatable = Amounts::of(&node["status"]["allocatable"]);
        let mut room = f64::INFINITY;
        for (resource, asked) in requests.iter() {
            // The small addend keeps 0.3 / 0.1 from being rounded down to 2.
            room = room.min((allocatable.get(resource) / asked + 1e-9).floor());
        }
        let domain = required_level(set).and_then(|level| node.label(level));
        *room_by_domain.entry(domain).or_default() += room;
    }
    Some(room_by_domain.into_values().fold(0.0, f64::max) as i64)
}

/// Whether a Pod could run on a node, once that is healthy. Kueue adds the flavor's tolerations.
fn suits(node: &Object, pod: &Value, flavor: &Object) -> bool {
    let taints = node["spec"]["taints"].list().iter();
    let permanent = taints.filter(|taint| !taint["key"].str().starts_with(HEALTH_TAINTS));
    untolerated(&permanent.cloned().collect(), &[pod, &flavor["spec"]]).is_none()
        && !contradicts(pod, &node["metadata"]["labels"])
}
