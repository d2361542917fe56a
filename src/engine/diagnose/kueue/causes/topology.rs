//! Pods that have quota but cannot be placed close enough together.

use std::collections::BTreeMap;

use super::{Case, Finding};
use crate::base::object::{GroupKind, Object};
use crate::base::resources::Amounts;
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::selector::Selector;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::{names, quota};
use crate::engine::model::State;
use crate::engine::snapshot::Query;

/// Kueue's words are the same whether the nodes are busy or too few, so that is worked out here.
pub fn explain(case: &Case<'_>, pod_set: &str, words: &str) -> Finding {
    let set = case.workload.pod_set(pod_set);
    let (level, pods) = (
        set.at("topologyRequest.required").non_empty_str(),
        set["count"].int().unwrap_or(1),
    );
    let needs = level.map(|level| {
        format!(
            "it needs {} in one {level}, and ",
            count(pods.max(0) as usize, "Pod")
        )
    });
    let message = format!("{}{words}", needs.unwrap_or_default());
    let remedy = "Submit it again with fewer or smaller Pods or a wider topology level, or ask an admin for more nodes.";
    if excludes_every_node(words) {
        return Finding::blocked("NoTopologyNodeSuits", message).with_label("no node of the topology suits").advise(
            "Waiting will not help. Submit it again with tolerations and a node selector that suit those nodes.",
        );
    }
    let flavors = flavors(case, words.split('"').nth(1).unwrap_or_default());

    let room: Option<Vec<i64>> = flavors
        .iter()
        .map(|flavor| room_when_idle(case, flavor, set, level))
        .collect();
    if room
        .as_ref()
        .and_then(|room| room.iter().max())
        .is_some_and(|most| *most < set["minCount"].int().unwrap_or(pods))
    {
        let finding = Finding::blocked(
            "TopologyTooSmall",
            format!("{message}; it would not fit with every node idle either"),
        )
        .with_label("topology too small");
        return finding.advise(format!("Waiting will not help. {remedy}"));
    }
    let all = Query::all(names::kind("ClusterQueue"));
    let users = (!flavors.is_empty()).then(|| {
        case.reader.select(&all, |queue| {
            let is_busy = |quota: &quota::Quota| {
                quota.used > 0.0 && flavors.iter().any(|flavor| flavor.name() == quota.flavor)
            };
            quota::declared(queue).iter().any(is_busy)
        })
    });
    match users.and_then(Result::ok).map(|users| users.is_empty()) {
        Some(false) => {
            Finding::waiting("TopologyBusy", format!("{message}, while other jobs use those nodes")).with_label("no room in the topology")
                .inferred()
                .advise("Nothing to fix. Kueue holds it until enough nodes are free together.")
        }
        Some(true) => {
            Finding::blocked("TopologyDoesNotFit", format!("{message}, though no other job uses those nodes")).with_label("does not fit the topology")
                .inferred()
                .advise(remedy)
        }
        None => Finding::new(State::Unknown, "TopologyDoesNotFit", message).with_label("does not fit the topology")
            .advise("It starts by itself only if the nodes are merely busy. An admin can see whether they are."),
    }
}

/// Whether `Total nodes: 4; excluded: affinity: 1, taint "a": 3` leaves no node, whatever runs on them.
fn excludes_every_node(words: &str) -> bool {
    let Some((total, excluded)) = words
        .split_once("Total nodes: ")
        .and_then(|(_, rest)| rest.split_once("; excluded: "))
    else {
        return false;
    };
    let is_lasting = |entry: &&str| {
        ["taint", "affinity", "nodeSelector"]
            .iter()
            .any(|word| entry.starts_with(word))
            && !entry.contains("node.kubernetes.io/")
    };
    let counts = excluded
        .split(", ")
        .filter(is_lasting)
        .filter_map(|entry| entry.rsplit(' ').next()?.parse::<u32>().ok());
    total
        .parse()
        .is_ok_and(|total: u64| total > 0 && counts.map(u64::from).sum::<u64>() >= total)
}

/// The ClusterQueue's flavors that use this topology.
fn flavors(case: &Case<'_>, topology: &str) -> Vec<Object> {
    let Some(ledger) = case.ledger() else {
        return Vec::new();
    };
    let is_meant = |flavor: &Object| {
        let own = flavor["spec"]["topologyName"].non_empty_str();
        own.is_some_and(|own| topology.is_empty() || own == topology)
            && ledger
                .quotas
                .iter()
                .any(|quota| quota.flavor == flavor.name())
    };
    case.reader
        .select(&Query::all(names::kind("ResourceFlavor")), is_meant)
        .unwrap_or_default()
}

/// An upper bound on how many of the Pods the largest domain could hold.
fn room_when_idle(
    case: &Case<'_>,
    flavor: &Object,
    set: &Value,
    level: Option<&str>,
) -> Option<i64> {
    let labels = Selector::from_value(&flavor["spec"]["nodeLabels"]).ok()?;
    let nodes = case
        .reader
        .find(&Query {
            labels,
            ..Query::all(GroupKind::new("", "Node"))
        })
        .ok()?;
    let pod = Amounts::of_pod(set.at("template.spec"));
    let mut domains: BTreeMap<Option<&str>, f64> = BTreeMap::new();
    let template = set.at("template.spec");
    let suits = |node: &&Object| {
        // Kubernetes' own taints come and go with a node's health.
        let lasting = node["spec"]["taints"]
            .list()
            .iter()
            .filter(|taint| !taint["key"].str().starts_with("node.kubernetes.io/"));
        untolerated(&lasting.cloned().collect(), &[template, &flavor["spec"]]).is_none()
            && !contradicts(template, &node["metadata"]["labels"])
    };
    for node in nodes.iter().filter(suits) {
        let has = Amounts::of(&node["status"]["allocatable"]);
        let fits = pod
            .iter()
            .map(|(resource, asked)| (has.get(resource) / asked + 1e-9).floor())
            .fold(f64::INFINITY, f64::min);
        *domains
            .entry(level.and_then(|level| node.label(level)))
            .or_default() += fits;
    }
    Some(domains.into_values().fold(0.0, f64::max) as i64)
}
