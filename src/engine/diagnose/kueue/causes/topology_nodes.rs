//! Looks at a flavor's Nodes for what keeps a pod set out of its topology, other than Kueue's jobs.
//!
//! It starts from all Nodes, idle, and takes away one thing at a time: the Nodes that lack a level's
//! label, those that are cordoned or down, and what Pods outside Kueue hold. The first that leaves
//! too little room is the cause.

use super::Case;
use super::domains::Request;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::Amounts;
use crate::base::text::{and_list, first_few};
use crate::engine::diagnose::kueue::capacity::{self, Health, Hosts, health};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::model::{Finding, Step};

pub const SMALLER: &str = "Submit it again with fewer or smaller Pods or a wider topology level, or \
                           ask an admin for more nodes.";

/// What one flavor's Nodes show.
#[derive(Clone)]
pub enum Survey {
    /// The Nodes, or the Pods on them, could not be read.
    Unread,
    /// The finding's message is a clause that goes on from Kueue's words.
    Fault(Box<Finding>),
    /// There would be room, but for Kueue's own jobs.
    Roomy,
}

/// The jobs of a namespace that ask for the same share one survey.
pub fn survey(case: &Case<'_>, flavor: &Object, request: &Request<'_>) -> Survey {
    let key = format!(
        "{:?} {} {}",
        case.workload.namespace(),
        flavor.name(),
        request.shape()
    );
    let survey = case.reader().memoize(&key, |reader| {
        let context = case.family.context.reading(reader);
        let family = Family::of_workload(&context, case.workload);
        survey_anew(
            &Case::new(&family, case.workload, case.effort),
            flavor,
            request,
        )
    });
    Survey::clone(&survey)
}

fn survey_anew(case: &Case<'_>, flavor: &Object, request: &Request<'_>) -> Survey {
    let Ok(mut hosts) = Hosts::of(case.reader(), flavor) else {
        return Survey::Unread;
    };
    if let Some(fault) = fault_of_nodes(case, flavor, request, &hosts) {
        return Survey::Fault(Box::new(fault));
    }
    hosts
        .hosts
        .retain(|host| host.health == Health::Usable && request.suits(&host.node, flavor));
    hosts.read_pods(case.reader());
    // Files that hold the Nodes and no Pod are taken to mean that there is none.
    if !hosts.has_pods && case.reader().snapshot.has_kind(&GroupKind::pod()) {
        return Survey::Unread;
    }
    match fault_of_pods(case, request, &hosts) {
        Some(fault) => Survey::Fault(Box::new(fault)),
        None => Survey::Roomy,
    }
}

fn fault_of_nodes(
    case: &Case<'_>,
    flavor: &Object,
    request: &Request<'_>,
    hosts: &Hosts,
) -> Option<Finding> {
    if hosts.hosts.is_empty() && hosts.unlabelled.is_empty() {
        return Some(no_nodes(flavor));
    }
    let mut labelled: Vec<&Object> = hosts.hosts.iter().map(|host| &host.node).collect();
    labelled.retain(|node| request.suits(node, flavor));
    let mut unlabelled: Vec<&Object> = hosts.unlabelled.iter().collect();
    unlabelled.retain(|node| request.suits(node, flavor));
    if labelled.is_empty() && unlabelled.is_empty() {
        return Some(none_suits());
    }
    if !request.fits(&labelled, &[]) {
        if request.fits_if_labelled(&labelled, &unlabelled) {
            return Some(lack_labels(
                &unlabelled,
                &capacity::levels(case.reader(), flavor),
            ));
        }
        return Some(too_small("it would not fit with every node idle either"));
    }
    let (usable, unavailable): (Vec<&Object>, Vec<&Object>) = labelled
        .into_iter()
        .partition(|node| health(node) == Health::Usable);
    if !request.fits(&usable, &[]) {
        return Some(out_of_service(request, &usable, unavailable));
    }
    None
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

fn lack_labels(nodes: &[&Object], levels: &[String]) -> Finding {
    let mut missing = Vec::new();
    for level in levels {
        if nodes.iter().any(|node| node.label(level).is_none()) {
            missing.push(level);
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
        let (state, verb) = match health(node) {
            Health::Cordoned => ("cordoned", "uncordon"),
            _ => ("not ready", "precis"),
        };
        clauses.push(format!("Node {} is {state}", node.name()));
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
                .filter(|node| health(node) != Health::Usable)
                .count()
        });
    if let Some([member, ..]) = best {
        unavailable.retain(|node| node.label(level) == member.label(level));
    }
}

/// `hosts` have room when they are idle.
fn fault_of_pods(case: &Case<'_>, request: &Request<'_>, hosts: &Hosts) -> Option<Finding> {
    let wanted = Amounts::of_pod(request.pod);
    let mut nodes = Vec::new();
    let (mut beside, mut lasting, mut passing) = (Vec::new(), Vec::new(), Vec::new());
    for host in &hosts.hosts {
        nodes.push(&host.node);
        for pod in &host.pods {
            if pod.is_queued
                || wanted
                    .iter()
                    .all(|(resource, _)| pod.takes(resource) == 0.0)
            {
                continue;
            }
            match &pod.object {
                pod if is_daemon(pod) => beside.push(pod),
                pod if is_lasting(pod) => lasting.push(pod),
                pod => passing.push(pod),
            }
        }
    }
    if !request.fits(&nodes, &beside) {
        return Some(too_small(
            "it would not fit on idle nodes either, beside their DaemonSets' Pods",
        ));
    }
    beside.extend(&lasting);
    if !request.fits(&nodes, &beside) {
        let message = describe_holders(case, request, lasting) + ", and will not end";
        let finding = Finding::blocked("TopologyHeldOutsideKueue", message)
            .with_label("nodes held outside Kueue")
            .advise(
                "The job is fine. Their owner or an admin must move those Pods or scale them down.",
            );
        return Some(finding);
    }
    beside.extend(&passing);
    if !request.fits(&nodes, &beside) {
        let message = describe_holders(case, request, passing);
        let finding = Finding::waiting("TopologyHeldOutsideKueue", message)
            .with_label("nodes held outside Kueue")
            .advise("The job is fine. It can start once those Pods have ended or are deleted.");
        return Some(finding);
    }
    None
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
        (-(shares.sum::<f64>() * 1000.0) as i64, pod.full_name())
    });
    let mut names = Vec::new();
    for pod in pods {
        let mut name = Reference::of(pod).seen_from(case.workload.namespace());
        if !case.may_name(pod) {
            name = "a Pod of another namespace".to_owned();
        }
        names.push(format!("{name} on {}", pod["spec"]["nodeName"]));
    }
    format!(
        "Pods outside Kueue take the room ({})",
        first_few(names, 2).join(", ")
    )
}
