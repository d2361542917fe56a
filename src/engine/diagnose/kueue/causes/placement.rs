//! Pods that the scheduler cannot place.

use super::Finding;
use crate::base::object::{GroupKind, Object};
use crate::base::resources::{Amounts, exceeds, spell};
use crate::base::selector::Selector;
use crate::base::text::quantity;
use crate::engine::diagnose::events;
use crate::engine::snapshot::{Query, Reader};

/// The scheduler's words for obstacles that go away as other Pods end, or as a node comes up.
const PASSING: [&str; 7] = [
    "Insufficient",
    "Too many pods",
    "free ports",
    "anti-affinity",
    "topology spread",
    "not-ready",
    "unreachable",
];

pub fn unschedulable(reader: &Reader<'_>, pod: &Object) -> Finding {
    let said = pod.condition("PodScheduled")["message"].str();
    // The scheduler goes on to say, at length, that preemption would not help.
    let said = [" no new claims to", " preemption:"]
        .iter()
        .fold(said, |said, tail| said.split(tail).next().unwrap_or(said));
    let message = format!("is unschedulable: {}", said.trim_end_matches(['.', ',']));
    let events = events::about(reader, pod).unwrap_or_default();
    let autoscaler = events
        .iter()
        .rfind(|event| event.reason.contains("ScaleUp") || event.reason == "Nominated");
    let resubmit =
        "Submit it again with Pods that fit a node, or ask an admin for nodes that fit them.";
    match (autoscaler.map(|event| (event.reason.as_str(), &event.message)), larger_than_any_node(reader, pod)) {
        (Some(("TriggeredScaleUp" | "Nominated", words)), _) => {
            Finding::waiting("waiting for a scale-up", format!("waits for a node scale-up ({words}); until then it {message}"))
                .then("Nothing to fix. It starts when the new node is ready.")
        }
        (Some(("FailedScaleUp" | "ScaleUpTimedOut", words)), _) => {
            Finding::blocked("scale-up failed", format!("{message}. A node scale-up failed: {words}")).then("An admin must find out why no node can be added.")
        }
        (_, Some(shortfall)) => Finding::blocked("Pod larger than any node", format!("{message}. {shortfall}")).then(resubmit),
        _ if PASSING.iter().any(|words| said.contains(words)) || !pod["status"]["nominatedNodeName"].is_empty() => {
            Finding::waiting("Pod unschedulable", message)
                .then("It starts when a node has room. If none will, ask an admin: the quota promises more than the nodes have.")
        }
        _ if said.to_lowercase().contains("claim") || said.contains("volume") => {
            Finding::blocked("Pod lacks a claim", message).then("Create or repair the claim; the Pod is then placed by itself.")
        }
        _ => Finding::blocked("Pod unschedulable", message).then(resubmit),
    }
}

/// Only the nodes that the Pod selects are read: without a selector that would be every node.
fn larger_than_any_node(reader: &Reader<'_>, pod: &Object) -> Option<String> {
    let labels = Selector::from_value(&pod["spec"]["nodeSelector"])
        .ok()
        .filter(|labels| !labels.is_empty())?;
    let nodes = reader
        .find(&Query {
            labels,
            ..Query::all(GroupKind::new("", "Node"))
        })
        .ok()?;
    let sizes: Vec<Amounts> = nodes
        .iter()
        .map(|node| Amounts::of(&node["status"]["allocatable"]))
        .collect();
    Amounts::of_pod(&pod["spec"])
        .iter()
        .find_map(|(resource, asked)| {
            let most = sizes
                .iter()
                .map(|size| size.get(resource))
                .reduce(f64::max)
                .filter(|most| exceeds(asked, *most))?;
            Some(format!(
                "It asks for {}, and the largest of its nodes has {}",
                spell(asked, resource),
                quantity::format(most)
            ))
        })
}
