//! Looks at a flavor's Nodes for what keeps a pod set out of its topology, other than Kueue's jobs.
//!
//! It starts from all Nodes, idle, and takes away one thing at a time: the Nodes that lack a level's
//! label, those that are cordoned or down, and what Pods outside Kueue hold. The first that leaves
//! too little room is the cause.

use std::collections::HashSet;

use super::Case;
use super::domains::{Request, unavailability};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::Amounts;
use crate::base::selector::Selector;
use crate::base::text::{and_list, first_few};
use crate::engine::diagnose::kueue::keys;
use crate::engine::model::{Finding, Step};
use crate::engine::snapshot::{Gap, Query};

pub const SMALLER: &str = "Submit it again with fewer or smaller Pods or a wider topology level, or \
                           ask an admin for more nodes.";

/// What one flavor's Nodes show.
pub enum Survey {
    /// The Nodes, or the Pods on them, could not be read.
    Unread,
    /// The finding's message is a clause that goes on from Kueue's words.
    Fault(Finding),
    /// There would be room, but for Kueue's own jobs.
    Roomy,
}

pub fn survey(case: &Case<'_>, flavor: &Object, request: &Request<'_>) -> Survey {
    let topology = case.read("Topology", flavor["spec"]["topologyName"].str());
    let Some(all) = nodes_of(case, flavor) else {
        return Survey::Unread;
    };
    if all.is_empty() {
        return Survey::Fault(no_nodes(flavor));
    }
    let mut nodes: Vec<&Object> = all.iter().collect();
    nodes.retain(|node| request.suits(node, flavor));
    if nodes.is_empty() {
        return Survey::Fault(none_suits());
    }
    if !request.fits(&nodes, &[]) {
        return Survey::Fault(too_small("it would not fit with every node idle either"));
    }

    let levels = topology.as_ref().map(levels).unwrap_or_default();
    let (nodes, unlabelled): (Vec<&Object>, Vec<&Object>) = nodes
        .into_iter()
        .partition(|node| missing_level(node, &levels).is_none());
    if !request.fits(&nodes, &[]) {
        return Survey::Fault(lack_labels(&unlabelled, &levels));
    }

    let (nodes, unavailable): (Vec<&Object>, Vec<&Object>) = nodes
        .into_iter()
        .partition(|node| unavailability(node).is_none());
    if !request.fits(&nodes, &[]) {
        return Survey::Fault(out_of_service(request, &nodes, unavailable));
    }

    match outside_pods(case, request, &nodes) {
        Ok(pods) => by_outside_pods(case, request, &nodes, &pods),
        // Files that hold the Nodes and no Pod are taken to mean that there is none.
        Err(Gap::NotRead) => Survey::Roomy,
        Err(_) => Survey::Unread,
    }
}

fn nodes_of(case: &Case<'_>, flavor: &Object) -> Option<Vec<Object>> {
    let mut query = Query::all(GroupKind::new("", "Node"));
    query.labels = Selector::from_value(&flavor["spec"]["nodeLabels"]).ok()?;
    let mut nodes = case.reader().find(&query).ok()?;
    nodes.sort_by(|a, b| a.name().cmp(b.name()));
    Some(nodes)
}

fn levels(topology: &Object) -> Vec<&str> {
    let levels = topology["spec"]["levels"].list().iter();
    levels.map(|level| level["nodeLabel"].str()).collect()
}

fn missing_level<'a>(node: &Object, levels: &[&'a str]) -> Option<&'a str> {
    let mut levels = levels.iter().copied();
    levels.find(|level| node.label(level).is_none())
}

fn no_nodes(flavor: &Object) -> Finding {
    let message = format!("no Node has the labels of flavor {}", flavor.name());
    Finding::blocked("NoTopologyNodes", message)
        .with_label("the topology has no nodes")
        .advise("An admin must add such Nodes, or label them:")
        .run(Reference::of(flavor).without_group().command("precis", ""))
}

pub fn none_suits() -> Finding {
    Finding::blocked("NoTopologyNodeSuits", "")
        .with_label("no node of the topology suits")
        .advise(
            "Waiting will not help. Submit it again with tolerations and a node selector that suit \
             those nodes.",
        )
}

fn too_small(clause: &str) -> Finding {
    Finding::blocked("TopologyTooSmall", clause)
        .with_label("topology too small")
        .advise(format!("Waiting will not help. {SMALLER}"))
}

fn lack_labels(nodes: &[&Object], levels: &[&str]) -> Finding {
    let mut missing = Vec::new();
    for level in levels {
        if nodes.iter().any(|node| node.label(level).is_none()) {
            missing.push(*level);
        }
    }
    let message = format!(
        "Kueue counts only Nodes that have a label for every level, and {} is missing on {}",
        and_list(&missing),
        and_list(&first_few(
            nodes.iter().map(|node| node.name().to_owned()),
            3
        ))
    );
    Finding::blocked("TopologyLabelMissing", message)
        .with_label("Nodes lack a topology label")
        .advise("The job is fine. An admin must give those Nodes the label.")
}

/// `healthy` are too few, and would do together with `unavailable`.
fn out_of_service(
    request: &Request<'_>,
    healthy: &[&Object],
    mut unavailable: Vec<&Object>,
) -> Finding {
    if let Some(level) = request.level {
        keep_one_domain(request, level, healthy, &mut unavailable);
    }
    let mut clauses = Vec::new();
    let mut commands = Vec::new();
    for node in &unavailable {
        let state = unavailability(node).unwrap_or_default();
        clauses.push(format!("Node {} is {state}", node.name()));
        let verb = match state {
            "cordoned" => "uncordon",
            _ => "precis",
        };
        commands.push(Step::Command(Reference::of(node).command(verb, "")));
    }
    let message = format!("it would fit, but {}", and_list(&first_few(clauses, 3)));
    let mut finding = Finding::waiting("TopologyNodeUnavailable", message)
        .with_label("a Node of the topology is out")
        .advise("The job is fine, and can start once they are back. An admin can see to that:");
    finding.steps.extend(commands.into_iter().take(2));
    finding
}

/// Leaves the unavailable Nodes of the domain that would do with the fewest of them.
fn keep_one_domain(
    request: &Request<'_>,
    level: &str,
    healthy: &[&Object],
    unavailable: &mut Vec<&Object>,
) {
    let mut all = [healthy, unavailable].concat();
    all.sort_by_key(|node| node.label(level));
    let best = all
        .chunk_by(|a, b| a.label(level) == b.label(level))
        .filter(|domain| request.fits(domain, &[]))
        .min_by_key(|domain| {
            domain
                .iter()
                .filter_map(|node| unavailability(node))
                .count()
        });
    if let Some([member, ..]) = best {
        unavailable.retain(|node| node.label(level) == member.label(level));
    }
}

/// The Pods on these Nodes that Kueue did not start, and that hold something that the job wants.
fn outside_pods(
    case: &Case<'_>,
    request: &Request<'_>,
    nodes: &[&Object],
) -> Result<Vec<Object>, Gap> {
    let names: HashSet<&str> = nodes.iter().map(|node| node.name()).collect();
    let wanted = Amounts::of_pod(request.pod);
    let mut pods = case.reader().select(&Query::all(GroupKind::pod()), |pod| {
        if !names.contains(pod["spec"]["nodeName"].str())
            || matches!(pod["status"]["phase"].str(), "Succeeded" | "Failed")
            || pod.annotation(keys::POD_WORKLOAD).is_some()
        {
            return false;
        }
        let held = Amounts::of_pod(&pod["spec"]);
        wanted.iter().any(|(resource, _)| held.get(resource) > 0.0)
    })?;
    pods.sort_by_key(Object::full_name);
    Ok(pods)
}

fn by_outside_pods(
    case: &Case<'_>,
    request: &Request<'_>,
    nodes: &[&Object],
    pods: &[Object],
) -> Survey {
    let (mut beside, others): (Vec<&Object>, Vec<&Object>) =
        pods.iter().partition(|pod| is_daemon(pod));
    if !request.fits(nodes, &beside) {
        return Survey::Fault(too_small(
            "it would not fit on idle nodes either, beside their DaemonSets' Pods",
        ));
    }
    let (lasting, passing): (Vec<&Object>, Vec<&Object>) =
        others.into_iter().partition(|pod| is_lasting(pod));
    beside.extend(&lasting);
    if !request.fits(nodes, &beside) {
        let message = format!(
            "{}, and will not end",
            describe_holders(case, request, lasting)
        );
        let finding = Finding::blocked("TopologyHeldOutsideKueue", message)
            .with_label("nodes held outside Kueue")
            .advise(
                "The job is fine. Their owner or an admin must move those Pods or scale them down.",
            );
        return Survey::Fault(finding);
    }
    beside.extend(&passing);
    if !request.fits(nodes, &beside) {
        let message = describe_holders(case, request, passing);
        let finding = Finding::waiting("TopologyHeldOutsideKueue", message)
            .with_label("nodes held outside Kueue")
            .advise("The job is fine. It can start once those Pods have ended or are deleted.");
        return Survey::Fault(finding);
    }
    Survey::Roomy
}

/// A static Pod is owned by its Node.
fn is_daemon(pod: &Object) -> bool {
    let owner = pod.controller().unwrap_or_default();
    matches!(owner["kind"].str(), "DaemonSet" | "Node")
}

/// Whether a Pod is a server's replica, which runs until someone scales it down.
fn is_lasting(pod: &Object) -> bool {
    let owner = pod.controller().unwrap_or_default();
    matches!(owner["kind"].str(), "ReplicaSet" | "StatefulSet")
        && pod["metadata"]["deletionTimestamp"].is_null()
}

/// Names first the Pods that take the largest share of what one of the job's Pods wants.
fn describe_holders(case: &Case<'_>, request: &Request<'_>, mut pods: Vec<&Object>) -> String {
    let wanted = Amounts::of_pod(request.pod);
    pods.sort_by_cached_key(|pod| {
        let held = Amounts::of_pod(&pod["spec"]);
        let shares = wanted.iter().map(|(name, amount)| held.get(name) / amount);
        -(shares.sum::<f64>() * 1000.0) as i64
    });
    let mut names = Vec::new();
    for pod in pods {
        let name = Reference::of(pod).seen_from(case.workload.namespace());
        names.push(format!("{name} on {}", pod["spec"]["nodeName"]));
    }
    format!(
        "Pods outside Kueue take the room ({})",
        first_few(names, 2).join(", ")
    )
}
